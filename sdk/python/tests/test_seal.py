import base64
import json
import traceback

import pytest
from support import SECRET, refused, sign_data

import amfkit

A, B = amfkit.UnsealKey.generate(), amfkit.UnsealKey.generate()
KEYRING = amfkit.Keyring(
    {"a": amfkit.Agent([SECRET], A.public), "b": amfkit.Agent([SECRET], B.public)}
)
PRIVATE = amfkit.event("private-topic", metadata={"private-name": 1})
HEADER = {"id": "m", "sender": "a", "recipient": "b", "sentAt": "2026-04-14T10:00:00Z"}


def envelope_with(data, to="b"):
    payload = {"type": "event", "topic": "amf.sealed", "data": data}
    return amfkit.sign("a", to, payload, SECRET, id="m", sent_at=HEADER["sentAt"])


def box_of(inner):
    text = inner if isinstance(inner, str) else json.dumps(inner)
    return base64.b64encode(B.public._seal(text.encode())).decode()


def test_round_trip():
    wire = amfkit.sign("a", "b", PRIVATE, SECRET, seal_to=KEYRING)
    assert b"private-" not in wire
    message = amfkit.open(wire, SECRET, unseal_with=[A, B])
    assert (message.payload, message.sealed, message.wire) == (PRIVATE, True, wire)
    assert amfkit.open(wire, SECRET, keep_sealed=True).payload["topic"] == "amf.sealed"
    with refused("unseal", "no key was given"):
        amfkit.open(wire, SECRET)


def test_nothing_is_sent_in_the_clear_by_mistake():
    with refused("unseal", "broadcast"):
        amfkit.sign("a", amfkit.BROADCAST, PRIVATE, SECRET, seal_to=B.public)
    for seal_to in (None, amfkit.Keyring({}), B):
        with refused("unseal", 'no X25519 key to seal to "b"'):
            sign_data(1, seal_to=seal_to)
    with pytest.raises(TypeError, match="sealto"):
        sign_data(1, sealto=B.public)


def test_a_box_is_not_sealed_twice():
    sealed = json.loads(sign_data(1, seal_to=B.public))["payload"]
    with refused("unseal", "sealed already"):
        amfkit.sign("a", "b", sealed, SECRET, seal_to=B.public)


def test_the_reply_to_a_sealed_message_is_sealed():
    wire = sign_data(1, seal_to=B.public)
    reply = amfkit.open(wire, KEYRING, unseal_with=B).reply(PRIVATE, SECRET)
    assert amfkit.open(reply, SECRET, unseal_with=A).sealed

    message = amfkit.open(wire, SECRET, unseal_with=B)
    with pytest.raises(ValueError, match="pass seal_to or in_clear"):
        message.reply(PRIVATE, SECRET)
    assert not amfkit.open(message.reply(PRIVATE, SECRET, in_clear=True), SECRET).sealed


def test_broken_boxes():
    good = box_of(HEADER | {"payload": PRIVATE})
    assert amfkit.open(envelope_with({"box": good}), SECRET, unseal_with=B).payload == PRIVATE
    boxes = [1, "", "é", "AB==", good + "\n", box_of([]), box_of(HEADER)]
    for data in [None, *({"box": box} for box in boxes)]:
        with refused("unseal"):
            amfkit.open(envelope_with(data), SECRET, unseal_with=B)
    to_all = {"box": box_of(HEADER | {"recipient": None, "payload": PRIVATE})}
    with refused("unseal", "broadcast"):
        amfkit.open(envelope_with(to_all, amfkit.BROADCAST), SECRET, unseal_with=B)


def test_a_refusal_does_not_quote_the_plaintext():
    wire = envelope_with({"box": box_of('{"hunter2":1,"hunter2":2}')})
    with refused("malformed") as caught:
        amfkit.open(wire, SECRET, unseal_with=B)
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))
