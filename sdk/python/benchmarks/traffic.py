"""Time opening and signing beside json with hmac, on the three traffic files.

The baseline checks the signature and nothing else. Each figure is the best of several
rounds, which alternate between the contenders so that a busy machine slows all alike.
"""

import hashlib
import hmac
import json
import platform
import time
from pathlib import Path

import amfkit

VECTORS = Path(__file__).resolve().parents[3] / "conformance" / "vectors"
SECRET_BYTES = b"conformance-secret-do-not-use"
SECRET = amfkit.Secret(SECRET_BYTES)
ROUNDS = 200

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def plain_signature(envelope):
    signed = {name: envelope[name] for name in ("id", "sender", "recipient", "sentAt", "payload")}
    digest = hashlib.sha256(encode(signed).encode()).digest()
    return hmac.digest(SECRET_BYTES, digest, "sha256").hex()


def plain_open(wire):
    envelope = json.loads(wire)
    if not hmac.compare_digest(plain_signature(envelope), envelope["signature"]):
        raise ValueError("the signature does not match")


def plain_sign(envelope):
    encode(envelope | {"signature": plain_signature(envelope)}).encode()


def sdk_open(wire):
    amfkit.open(wire, SECRET)


def sdk_sign(envelope):
    sender, to = envelope["sender"], envelope["recipient"] or amfkit.BROADCAST
    amfkit.sign(
        sender, to, envelope["payload"], SECRET, id=envelope["id"], sent_at=envelope["sentAt"]
    )


def microseconds_each(function, inputs):
    started = time.process_time()
    for item in inputs:
        function(item)
    return (time.process_time() - started) / len(inputs) * 1e6


def main():
    print(f"Python {platform.python_version()}, microseconds of CPU time a message")
    print(f"{'':12}{'json+hmac':>10}{'amfkit':>10}{'ratio':>7}")
    for size in ("small", "medium", "large"):
        wires = (VECTORS / f"traffic-{size}.jsonl").read_bytes().splitlines()
        envelopes = [json.loads(wire) for wire in wires]
        for verb, contenders, inputs in (
            ("open", (plain_open, sdk_open), wires),
            ("sign", (plain_sign, sdk_sign), envelopes),
        ):
            rounds = [[microseconds_each(f, inputs) for f in contenders] for _ in range(ROUNDS)]
            plain, sdk = map(min, zip(*rounds, strict=True))
            print(f"{verb} {size:7}{plain:10.1f}{sdk:10.1f}{sdk / plain:7.2f}")


if __name__ == "__main__":
    main()
