// node envelope.mjs open|sign SECRET ENVELOPES times AMF v0.2 as docs/protocol.md
// defines it, with no validation.
import { createHash, createHmac, randomUUID, timingSafeEqual } from "node:crypto";
import { readPacked, serve } from "./serve.mjs";

const [job, secret, path] = process.argv.slice(2);

function mac(id, sender, recipient, sentAt, payload) {
  const digest = createHash("sha256").update(JSON.stringify({ id, sender, recipient, sentAt, payload })).digest();
  return createHmac("sha256", secret).update(digest);
}

function open(text) {
  const { id, sender, recipient, sentAt, payload, signature } = JSON.parse(text);
  const given = Buffer.from(signature, "hex");
  const right = mac(id, sender, recipient, sentAt, payload).digest();
  return given.length === right.length && timingSafeEqual(given, right);
}

function sign({ sender, recipient, payload }, id = randomUUID(), sentAt = new Date().toISOString()) {
  const signature = mac(id, sender, recipient, sentAt, payload).digest("hex");
  return JSON.stringify({ amf: "0.1", id, sender, recipient, sentAt, payload, signature });
}

const texts = readPacked(path);
const envelopes = texts.map((text) => JSON.parse(text));
for (const [i, envelope] of envelopes.entries()) {
  if (sign(envelope, envelope.id, envelope.sentAt) !== texts[i]) throw new Error(`envelope ${i + 1} is signed otherwise`);
  if (!open(sign(envelope))) throw new Error(`envelope ${i + 1} does not open once signed anew`);
  if (open(JSON.stringify({ ...envelope, id: "forged" }))) throw new Error(`a forgery of envelope ${i + 1} opens`);
}

await serve(job === "open" ? { texts, work: open } : { texts, inputs: envelopes, work: (envelope) => sign(envelope) });
