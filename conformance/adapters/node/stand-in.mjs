// A STAND-IN for @godman-protocols/amf, not that package. It is written from
// docs/protocol.md with the same two functions, so that the adapter can be
// tested where the package is absent. Like the package, it checks no shape.
import { createHash, createHmac, randomUUID } from 'node:crypto';

const signedMembers = ['id', 'sender', 'recipient', 'sentAt', 'payload'];

function signatureOf(message, secret) {
  const signedText = JSON.stringify(Object.fromEntries(signedMembers.map((name) => [name, message[name]])));
  return createHmac('sha256', secret).update(createHash('sha256').update(signedText).digest()).digest('hex');
}

export function createEnvelope(sender, recipient, payload, secret, { id = randomUUID(), sentAt = new Date().toISOString() } = {}) {
  const message = { id, sender, recipient, sentAt, payload };
  return { amf: '0.1', ...message, signature: signatureOf(message, secret) };
}

export const verifyEnvelope = (envelope, secret) => signatureOf(envelope, secret) === envelope.signature;
