import json
import subprocess
import sys

import pytest
from support import SECRET, refused, vector_lines, vectors

import amfkit

BUILDERS = {
    "task-request": amfkit.task_request,
    "task-result": amfkit.task_result,
    "event": amfkit.event,
    "heartbeat": amfkit.heartbeat,
    "error": amfkit.error,
}
ARGUMENTS = {"taskId": "task_id", "relatedMessageId": "related_message_id"}


def sign_like(envelope, payload, key):
    to = envelope["recipient"] or amfkit.BROADCAST
    return amfkit.sign(
        envelope["sender"], to, payload, key, id=envelope["id"], sent_at=envelope["sentAt"]
    )


@pytest.mark.parametrize("case", vectors("sign"))
def test_sign(case):
    secret = amfkit.Secret(case["secret"])
    members = json.loads(case["payload"])
    payloads = [case["payload"].encode(), dict(members)]
    if case.get("builder"):
        build = BUILDERS[members.pop("type")]
        payloads.append(build(**{ARGUMENTS.get(name, name): members[name] for name in members}))
    for payload in payloads:
        assert sign_like(case, payload, secret) == case["wire"].encode()
    message = amfkit.open(case["wire"], secret)
    assert message.signed_text == case["canonical"].encode()
    assert message.signature == case["signature"]
    assert message.wire == case["wire"].encode()


@pytest.mark.parametrize("case", vectors("verify", "extensions"))
def test_open(case):
    wire = bytes.fromhex(case["wireHex"]) if "wireHex" in case else case["wire"].encode()
    if "ed25519Public" in case:
        key = amfkit.PublicKey.parse(case["ed25519Public"])
    else:
        key = amfkit.Secret(case["secret"])
    private = case.get("x25519Private")
    unseal_with = [amfkit.UnsealKey(bytes.fromhex(private))] if private else []
    if case["want"] != "ok":
        with refused(case["want"]):
            amfkit.open(wire, key, unseal_with=unseal_with)
        return

    message = amfkit.open(wire, key, unseal_with=unseal_with)
    want = json.loads(case["canonical"])
    got = [message.id, message.sender, message.recipient, message.sent_at, message.payload]
    assert repr(got) == repr(list(want.values()))  # unlike ==, it sees order and 1.0
    assert message.sealed == bool(private)
    if not private:
        assert message.signed_text == case["canonical"].encode()
    if "ed25519Seed" in case:
        signer = amfkit.PrivateKey(bytes.fromhex(case["ed25519Seed"]))
        assert sign_like(want, want["payload"], signer) == wire


@pytest.mark.parametrize(("size", "count"), [("small", 500), ("medium", 200), ("large", 6)])
def test_traffic(size, count):
    wires = vector_lines(f"traffic-{size}")
    assert len(wires) == count
    for wire in wires:
        assert sign_like(json.loads(wire), amfkit.open(wire, SECRET).payload, SECRET) == wire


def test_adapter_answers_each_request():
    header = {"id": "m", "sender": "a", "recipient": None, "sentAt": "2026-04-14T10:00:00Z"}
    requests = [
        {"op": "hello", "protocol": 1},
        {"op": "open", "seq": 1, "wire": "e30=", "secret": "k"},
        {"op": "sign", "seq": 2, **header, "payload": "e30=", "secret": ""},
        {"op": "dance", "seq": 3},
    ]
    output = subprocess.check_output(
        [sys.executable, "-m", "amfkit.conformance"],
        input="".join(json.dumps(request) + "\n" for request in requests).encode(),
    )
    answers = [json.loads(line) for line in output.splitlines()]
    assert [(answer["result"], answer.get("seq"), answer.get("reason")) for answer in answers] == [
        ("ready", None, None),
        ("refused", 1, "schema"),
        ("refused", 2, None),
        ("failed", 3, None),
    ]
