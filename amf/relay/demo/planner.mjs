// The Node agent of run.sh. It needs only fetch and the two functions of AMF v0.2.
// This import is a stand-in: in your own code, it is '@godman-protocols/amf'.
import { createEnvelope, verifyEnvelope } from '../../../conformance/adapters/node/stand-in.mjs';

const { AMF_RELAY, PLANNER_SECRET, PLANNER_LOGIN, COUNTER_SECRET, SHOUTER_SECRET } = process.env;
const me = 'planner';
const workers = new Map([['counter', COUNTER_SECRET], ['shouter', SHOUTER_SECRET]]);

async function call(method, path, { token, body } = {}) {
  const response = await fetch(AMF_RELAY + path, { method, body, headers: token ? { authorization: `Bearer ${token}` } : {} });
  if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
  return response;
}

const envelope = (to, payload, secret) => JSON.stringify(createEnvelope(me, to, payload, secret));
const send = (to, payload) => call('POST', '/v1/envelopes', { body: envelope(to, payload, PLANNER_SECRET) });

async function digestOf(bytes) {
  const sum = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return `sha256:${Array.from(sum, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

const { id: relayId } = await (await call('GET', '/healthz')).json();
const login = envelope(relayId, { type: 'event', topic: 'amf.relay.login' }, PLANNER_LOGIN);
const { token } = await (await call('POST', '/v1/tokens', { body: login })).json();

async function download({ digest, size }) {
  if (!/^sha256:[0-9a-f]{64}$/.test(digest)) throw new Error('the reference has no digest');
  const bytes = await (await call('GET', `/v1/blobs/${digest}`, { token })).arrayBuffer();
  if (bytes.byteLength !== size || (await digestOf(bytes)) !== digest) throw new Error('the blob does not match');
  return new TextDecoder().decode(bytes);
}

const text = new TextEncoder().encode('agents in any runtime reach each other');
const input = { digest: await digestOf(text), size: text.length, mediaType: 'text/plain' };
const readers = new URLSearchParams([...workers.keys()].map((worker) => ['for', worker]));
await call('PUT', `/v1/blobs/${input.digest}?${readers}`, { token, body: text });
for (const worker of workers.keys()) {
  await send(worker, { type: 'task-request', taskId: `for-${worker}`, description: 'Do your trick', input });
}

const awaited = new Set(workers.keys());
while (awaited.size > 0) {
  const { messages } = await (await call('GET', '/v1/inbox?max=10&wait=60', { token })).json();
  if (messages.length === 0) throw new Error(`no answer from ${[...awaited].join(' and ')}`);
  for (const { wire, receipt } of messages) {
    const message = JSON.parse(wire);
    const secret = workers.get(message.sender);
    if (!secret || !verifyEnvelope(message, secret) || message.recipient !== me) throw new Error('a message does not verify');
    const { output } = message.payload;
    console.log(`planner (Node): ${message.sender} answers ${output.digest ? await download(output) : output}`);
    awaited.delete(message.sender);
    await call('POST', '/v1/acks', { token, body: JSON.stringify({ receipts: [receipt] }) });
  }
}
await send(null, { type: 'event', topic: 'work.done' });
