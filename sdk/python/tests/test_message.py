import json
import pickle
import re
import uuid
from datetime import datetime, timedelta, timezone

import pytest
from support import REPOSITORY, SECRET, refused, sign_data

import amfkit

PING = amfkit.event("ping")


def test_defaults():
    message = amfkit.open(sign_data(1), SECRET)
    assert uuid.UUID(message.id).version == 4
    assert re.fullmatch(r".{19}\.\d{3}Z", message.sent_at)
    age = datetime.now(timezone.utc) - amfkit.parse_timestamp(message.sent_at)
    assert timedelta(0) <= age < timedelta(minutes=1)


def test_absent_is_not_null():
    assert amfkit.event("t") == {"type": "event", "topic": "t"}
    assert amfkit.event("t", None) == {"type": "event", "topic": "t", "data": None}


@pytest.mark.parametrize(
    ("build", "arguments"),
    [
        (amfkit.task_request, ("t", "do", 1)),
        (amfkit.task_result, ("t", "success", 1)),
        (amfkit.event, ("t", 1)),
        (amfkit.heartbeat, ("alive",)),
        (amfkit.error, ("code", "words")),
    ],
)
def test_metadata_comes_last(build, arguments):
    assert build(*arguments, metadata={"hops": 1}).popitem() == ("metadata", {"hops": 1})


def test_reserved_topic():
    with refused("schema", "reserved"):
        amfkit.event("amf.sealed")


@pytest.mark.parametrize(
    ("to", "payload", "detail"),
    [
        ("", PING, "/recipient: "),
        (None, PING, "/recipient: .*BROADCAST"),
        ("b", amfkit.heartbeat("alive", load=1.5), "/payload/load: .* 1$"),
        ("b", amfkit.heartbeat("alive", load=True), "/payload/load: .*number"),
        ("b", amfkit.task_request("t", "d", deadline="2026-04-14T10:00:00"), "deadline: .*no zone"),
        ("b", {"type": ["event"]}, '/payload: .*"type" is one of task-request, '),
        ("b", {"type": "event"}, "/payload: .*topic"),
    ],
)
def test_schema_refusals(to, payload, detail):
    with refused("schema", detail):
        amfkit.sign("a", to, payload, SECRET)


def test_a_pattern_does_not_end_before_a_line_feed():
    with refused("schema", "/signature: a signature is 64"):
        amfkit.open(sign_data(1)[:-2] + b'\\n"}', SECRET)


@pytest.mark.parametrize(
    "text",
    [
        "0000-02-29T00:00:00Z",
        "2024-02-29t10:00:00.123456789012z",
        "1998-12-31T15:59:60-08:00",
        "2026-01-01T00:59:60+01:00",
    ],
)
def test_valid_timestamps(text):
    assert amfkit.open(sign_data(1, sent_at=text), SECRET).sent_at == text


@pytest.mark.parametrize(
    "text",
    [
        "1900-02-29T00:00:00Z",
        "2026-04-31T00:00:00Z",
        "2026-04-14T24:00:00Z",
        "2026-04-14T23:58:60Z",
        "2026-04-14T10:00:00+24:00",
        "2026-04-14T10:00:00Z\n",
        "2026-04-1\u09eaT10:00:00Z",
    ],
)
def test_invalid_timestamps(text):
    with refused("schema", "/sentAt: this is not a real date"):
        sign_data(1, sent_at=text)


def test_datetimes():
    instant = amfkit.parse_timestamp("1998-12-31T15:59:60.1239-08:00")
    assert instant == datetime(1999, 1, 1, 0, 0, 0, 123900, timezone.utc)
    assert b'"sentAt":"1999-01-01T00:00:00.123Z"' in sign_data(1, sent_at=instant)
    with pytest.raises(ValueError, match="no zone"):
        sign_data(1, sent_at=instant.replace(tzinfo=None))
    with pytest.raises(ValueError, match="outside the years"):
        amfkit.parse_timestamp("9999-12-31T23:59:60Z")


def test_a_message_holds_only_what_was_signed():
    wire = sign_data({"password": "hunter2"}, id="m\x1b[2J")
    message = amfkit.open(json.dumps(json.loads(wire) | {"admin": True}), SECRET)
    message.payload["data"].clear()
    assert message.wire == wire
    assert message.unsigned_members == {"admin": True}
    assert repr(message) == '<amfkit.Message "m\\x1b[2J" from "a">'
    with pytest.raises(TypeError, match="only amfkit"):
        amfkit.Message()
    with pytest.raises(TypeError, match="pass on its wire"):
        pickle.dumps(message)


def test_a_refusal_crosses_processes():
    refusal = pickle.loads(pickle.dumps(amfkit.KeyExpiredError("signature", "old")))
    assert (type(refusal), str(refusal)) == (amfkit.KeyExpiredError, "signature: old")


def test_reply():
    reply = amfkit.open(amfkit.open(sign_data(1), SECRET).reply(PING, SECRET), SECRET)
    assert (reply.sender, reply.recipient) == ("b", "a")
    broadcast = amfkit.open(amfkit.sign("a", amfkit.BROADCAST, PING, SECRET), SECRET)
    with pytest.raises(ValueError, match="pass sender"):
        broadcast.reply(PING, SECRET)
    assert amfkit.open(broadcast.reply(PING, SECRET, sender="c"), SECRET).sender == "c"


@pytest.mark.parametrize("page", ["docs/python.md", "sdk/python/README.md"])
def test_the_first_example_of_the_docs(page, monkeypatch, capsys):
    monkeypatch.setenv("AMF_SECRET", "example")
    text = (REPOSITORY / page).read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", text, re.DOTALL)[1], {})
    assert capsys.readouterr().out == "{'order': 7}\n"
