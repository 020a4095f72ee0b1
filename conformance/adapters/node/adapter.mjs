// The conformance adapter of the TypeScript implementation, for Node and Deno.
//
//   amf conformance -- node adapter.mjs [MODULE]
//   amf conformance -- deno run --allow-read adapter.mjs [MODULE]
//
// MODULE is the path or specifier of an ES module that exports createEnvelope
// and verifyEnvelope. The default is @godman-protocols/amf.
import { Buffer } from 'node:buffer';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import process from 'node:process';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

// Standard output belongs to the runner, whatever the module logs.
console.log = console.info = console.debug = console.error;

async function load(name) {
  if (existsSync(name)) return import(pathToFileURL(name).href);
  try {
    return await import(name);
  } catch (error) {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    // import() looks beside this file, but the package may be installed in the working directory.
    return import(pathToFileURL(createRequire(resolve('package.json')).resolve(name)).href);
  }
}

const name = process.argv[2] ?? '@godman-protocols/amf';
let amf;
try {
  amf = await load(name);
  for (const needed of ['createEnvelope', 'verifyEnvelope']) {
    if (typeof amf[needed] !== 'function') throw new Error(`it exports no function ${needed}`);
  }
} catch (error) {
  console.error(`cannot load ${name}: ${error.message}\nInstall it, or give the path of its ES module as the first argument.`);
  process.exit(1);
}

const parse = (base64) => JSON.parse(Buffer.from(base64, 'base64').toString('utf8'));

const operations = {
  hello: () => ({ result: 'ready', name: `${name} (${'Deno' in globalThis ? 'Deno' : 'Node'})`, features: ['hmac'] }),

  async sign({ id, sender, recipient, sentAt, payload, secret }) {
    const envelope = await amf.createEnvelope(sender, recipient, parse(payload), secret, { id, sentAt });
    return { result: 'signed', wire: Buffer.from(JSON.stringify(envelope)).toString('base64') };
  },

  async open({ wire, secret }) {
    return { result: (await amf.verifyEnvelope(parse(wire), secret)) ? 'opened' : 'refused' };
  },
};

async function answer(request) {
  try {
    return await operations[request.op](request);
  } catch (error) {
    // Throwing is how JSON.parse and the implementation refuse.
    return { result: 'refused', detail: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  process.stdout.write(`${JSON.stringify({ seq: request.seq, ...(await answer(request)) })}\n`);
}
