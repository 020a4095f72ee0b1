// The planner knows only AMF v0.2. "ask" writes a task; "read" verifies the result.
// In your own program, import from '@godman-protocols/amf'.
import { text } from 'node:stream/consumers';
import { createEnvelope, verifyEnvelope } from '../../adapters/node/stand-in.mjs';

const secret = process.env.AMF_SECRET;

if (process.argv[2] === 'ask') {
  const task = { type: 'task-request', taskId: 't-1', description: 'Review', input: { patch: 'a <b> & 😀', risk: 1e-7 } };
  console.log(JSON.stringify(createEnvelope('planner', 'coder', task, secret)));
} else {
  const envelope = JSON.parse(await text(process.stdin));
  if (!verifyEnvelope(envelope, secret)) throw new Error('the signature does not match');
  console.log(`${envelope.sender}: ${JSON.stringify(envelope.payload.output)}`);
}
