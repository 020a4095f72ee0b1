// A conformance adapter for the extensions that shares no code with Go: Ed25519
// is Node's crypto, checked again by libsodium, and boxes are libsodium's.
// It is a test peer, not an SDK: it validates nothing. Run `npm ci` here first.
import { createHash, createHmac, createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { createInterface } from 'node:readline';
import sodium from 'libsodium-wrappers';

await sodium.ready;

const hex = (digits) => Buffer.from(digits, 'hex');
const parse = (bytes) => JSON.parse(Buffer.from(bytes).toString());
const base64 = (data) => Buffer.from(data).toString('base64');
const signedText = ({ id, sender, recipient, sentAt, payload }) => JSON.stringify({ id, sender, recipient, sentAt, payload });
const digest = (message) => createHash('sha256').update(signedText(message)).digest();
const withContext = (message) => Buffer.concat([Buffer.from('AMF-Ed25519-v1\0'), digest(message)]);

// RFC 8410's DER for an Ed25519 key, up to its 32 bytes.
const privateKey = (seed) => createPrivateKey({ key: hex(`302e020100300506032b657004220420${seed}`), format: 'der', type: 'pkcs8' });
const publicKey = (key) => createPublicKey({ key: hex(`302a300506032b6570032100${key}`), format: 'der', type: 'spki' });

function signatureOf(message, { secret, ed25519Seed }) {
  if (secret !== undefined) return createHmac('sha256', secret).update(digest(message)).digest('hex');
  return `ed25519:${sign(null, withContext(message), privateKey(ed25519Seed)).toString('hex')}`;
}

function isAuthentic(envelope, { secret, ed25519Public }) {
  if (secret !== undefined) return envelope.signature === signatureOf(envelope, { secret });
  const digits = /^ed25519:([0-9a-f]{128})$/.exec(envelope.signature)?.[1];
  if (digits === undefined) return false;
  const byNode = verify(null, withContext(envelope), publicKey(ed25519Public), hex(digits));
  return byNode && sodium.crypto_sign_verify_detached(hex(digits), withContext(envelope), hex(ed25519Public));
}

function seal(message, key) {
  if (message.recipient === null) throw new Error('a broadcast cannot be sealed');
  return { type: 'event', topic: 'amf.sealed', data: { box: base64(sodium.crypto_box_seal(signedText(message), key)) } };
}

function unseal(envelope, key) {
  const box = Buffer.from(envelope.payload.data.box, 'base64');
  const content = sodium.crypto_box_seal_open(box, sodium.crypto_scalarmult_base(key), key);
  const inner = parse(content);
  if (signedText({ ...envelope, payload: inner.payload }) !== signedText(inner)) throw new Error('the box is of another envelope');
  return content;
}

const operations = {
  hello: () => ({ result: 'ready', name: "Node's crypto and libsodium", features: ['hmac', 'ed25519', 'seal'] }),

  sign({ id, sender, recipient, sentAt, payload, x25519Public, ...keys }) {
    const message = { id, sender, recipient, sentAt, payload: parse(Buffer.from(payload, 'base64')) };
    if (x25519Public) message.payload = seal(message, hex(x25519Public));
    return { result: 'signed', wire: base64(JSON.stringify({ amf: '0.1', ...message, signature: signatureOf(message, keys) })) };
  },

  open({ wire, x25519Private, ...keys }) {
    const envelope = parse(Buffer.from(wire, 'base64'));
    if (!isAuthentic(envelope, keys)) return { result: 'refused', reason: 'signature' };
    return { result: 'opened', signedText: base64(x25519Private ? unseal(envelope, hex(x25519Private)) : signedText(envelope)) };
  },
};

function answer(request) {
  try {
    return operations[request.op](request);
  } catch (error) {
    return { result: 'refused', detail: String(error) };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify({ seq: request.seq, ...answer(request) }));
}
