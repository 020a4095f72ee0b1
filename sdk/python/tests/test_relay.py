import json
import ssl
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta, timezone
from email.utils import format_datetime

import pytest
from mock_relay import CUT_SHORT, HANG_UP, MockRelay
from support import SECRET, sign_data, tool

import amfkit
from amfkit.relay import Client, RelayError

ODD = "odd &for=b/*"
KEYS = {agent: amfkit.PrivateKey.generate() for agent in ("a", "b", ODD)}
BOXES = {agent: amfkit.UnsealKey.generate() for agent in KEYS}
KEYRING = amfkit.Keyring(
    {agent: amfkit.Agent([KEYS[agent].public, SECRET], BOXES[agent].public) for agent in KEYS}
)
LOGIN = amfkit.Secret("login")
PING = amfkit.event("ping")


@contextmanager
def serving(tls=None):
    with MockRelay(lambda agent: [KEYS[agent].public, LOGIN]) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def relay():
    with serving() as server:
        yield server


@pytest.fixture
def connect(relay):
    with ExitStack() as stack:

        def connect(agent, key=None, keys=KEYRING, **options):
            client = Client(relay.url, agent, key or KEYS[agent], keys, **options)
            return stack.enter_context(client)

        yield connect


@pytest.fixture
def pauses(monkeypatch):
    """Make sleeping move the clock at once, and record it."""
    slept, monotonic = [], time.monotonic
    monkeypatch.setattr(time, "sleep", slept.append)
    monkeypatch.setattr(time, "monotonic", lambda: monotonic() + sum(slept))
    return slept


def test_a_sealed_task_with_a_blob_and_its_result(relay, connect):
    a, b = connect("a", unseal_with=BOXES["a"]), connect("b", unseal_with=BOXES["b"])
    task = amfkit.task_request("t", "Count", amfkit.Attachment(b"abc", "text/plain"))
    a.send("b", task, seal_to=KEYRING)
    [delivery] = b.receive()
    content = amfkit.read_blob(b.blobs, delivery.message.payload["input"], unseal_with=BOXES["b"])
    b.reply(delivery.message, amfkit.task_result("t", "success", len(content)))
    assert relay.inboxes["b"]
    b.ack(delivery)
    assert b.receive() == []
    [result] = a.receive()
    assert (result.message.payload["output"], result.message.sealed) == (3, True)
    assert len(relay.logins) == 2


def test_a_batch(relay, connect):
    wires = [sign_data(1), sign_data(2)]
    connect("a").post(wires[0] + b"\n", wires[1])
    assert [delivery.message.wire for delivery in connect("b").receive(10)] == wires
    with pytest.raises(ValueError, match="one line"):
        connect("a").post(wires[0], b"{\n}")


def test_retries_send_the_same_bytes_and_honour_retry_after(relay, connect, pauses):
    date = format_datetime(datetime.now(timezone.utc) + timedelta(seconds=40), usegmt=True)
    relay.faults["/v1/envelopes"] = [
        HANG_UP,
        (429, {"Retry-After": "7"}),
        (503, {"Retry-After": date}),
        (502, {"Retry-After": "soon"}),
    ]
    wire = connect("a").send("b", PING)
    assert relay.bodies("/v1/envelopes") == [wire] * 5
    for pause, (least, most) in zip(pauses, [(0, 0.1), (7, 8), (20, 41), (0.4, 0.8)], strict=True):
        assert least <= pause <= most


def test_retries_end(relay, connect, pauses):
    relay.faults["/v1/envelopes"] = [(503, {})] * 100
    with pytest.raises(RelayError, match="503") as caught:
        connect("a", retry_for=30).send("b", PING)
    assert caught.value.temporary
    assert 15 < sum(pauses) <= 30


@pytest.mark.parametrize("status", [200, 307, 400, 401, 404, 409, 413, 422])
def test_only_202_is_success(relay, connect, status):
    relay.faults["/v1/envelopes"] = [(status, {"Location": relay.url + "/healthz"})]
    with pytest.raises(RelayError, match=str(status)) as caught:
        connect("a").send("b", PING)
    assert str(caught.value).isprintable()
    assert len(relay.requests) == 1


def test_a_kept_connection_that_died_is_replaced(relay, connect):
    a = connect("a", retry_for=0)
    a.send("b", PING)
    relay.faults["/v1/envelopes"] = [HANG_UP]
    wire = a.send("b", PING)
    assert relay.bodies("/v1/envelopes")[1:] == [wire, wire]


def test_logging_in_again(relay, connect, pauses):
    relay.faults["/v1/tokens"] = [CUT_SHORT]  # the login is used up, and its token lost
    b = connect("b", SECRET, login_key=LOGIN)
    assert b.receive() == []
    relay.tokens.clear()
    reference = amfkit.put_blob(b.blobs, b"abc", "text/plain")
    assert amfkit.read_blob(b.blobs, reference) == b"abc"
    assert len(relay.logins) == 3


def test_refused_logins(relay, connect):
    with pytest.raises(RelayError, match="401: signature"):
        connect("b", login_key=KEYS["a"]).listen(print)
    with pytest.raises(RelayError, match="401: not a fresh login to this relay"):
        connect("b", relay_id="another").receive()
    relay.faults["/v1/inbox"] = [(401, {})] * 3
    with pytest.raises(RelayError, match="401"):
        connect("b").receive()
    assert len(relay.logins) == 2


def test_a_message_secret_never_logs_in(relay, connect):
    connect("a", SECRET).send("b", PING)
    with pytest.raises(ValueError, match="login_key"):
        connect("b", SECRET).receive()
    with pytest.raises(ValueError, match="is the message secret"):
        connect("b", LOGIN, login_key=amfkit.Secret("login"))
    assert relay.bodies("/v1/tokens") == []


def test_messages_are_verified_as_of_their_acceptance(relay, connect, caplog):
    keys = amfkit.Expiring(SECRET, datetime(2020, 1, 1, tzinfo=timezone.utc))
    in_time, late = "2019-12-31T23:59:59Z", "2020-01-01T00:00:01Z"
    relay.deliver("b", sign_data("waited"), in_time)
    relay.deliver("b", sign_data("late", sent_at=in_time), late)
    relay.deliver("b", sign_data("good").replace(b"good", b"evil"), in_time)
    relay.deliver("b", amfkit.sign("a", "c", PING, SECRET), in_time)
    relay.deliver(
        "b", amfkit.sign("a", amfkit.BROADCAST, amfkit.event("t", "all"), SECRET), in_time
    )
    deliveries = connect("b", keys=keys).receive(10)
    assert [delivery.message.payload["data"] for delivery in deliveries] == ["waited", "all"]
    assert len(caplog.records) == 3
    assert relay.bodies("/v1/acks") == []


def test_an_answer_that_is_no_inbox(relay, connect):
    relay.faults["/v1/inbox"] = [(200, {})]
    with pytest.raises(RelayError, match="not that of an AMF relay"):
        connect("b").receive()


def test_listen_acknowledges_only_what_was_handled(relay, connect):
    receipts = {data: relay.deliver("b", sign_data(data)) for data in ("bad", "good", "unread")}
    relay.faults["/v1/inbox"] = [(503, {}), HANG_UP]
    stop = threading.Event()

    def handle(message):
        if message.payload["data"] == "bad":
            raise RuntimeError
        stop.set()

    connect("b", retry_for=0).listen(handle, stop=stop, max_messages=3)
    assert list(relay.inboxes["b"]) == [receipts["bad"], receipts["unread"]]


@pytest.mark.parametrize(("inbox", "every"), [({}, 0.01), ({"leaseSeconds": 0.03}, 3600)])
def test_listen_extends_the_leases_of_all_that_it_holds(relay, connect, inbox, every):
    relay.inbox_members = inbox
    receipts = [relay.deliver("b", sign_data(n)) for n in range(2)]
    stop = threading.Event()

    def handle(_):
        relay.leased.wait(30)
        stop.set()

    connect("b").listen(handle, stop=stop, max_messages=2, extend_every=every)
    assert json.loads(relay.bodies("/v1/leases")[0]) == {"receipts": receipts}


@pytest.mark.parametrize("lease", [0, -1, "30", None, float("nan")])
def test_a_lease_is_a_positive_number(relay, connect, lease):
    relay.inbox_members = {"leaseSeconds": lease}
    with pytest.raises(RelayError, match="not that of an AMF relay"):
        connect("b").receive()


def test_extend(relay, connect):
    receipt, b = relay.deliver("b", sign_data(1)), connect("b")
    b.extend(*b.receive())
    assert [json.loads(body) for body in relay.bodies("/v1/leases")] == [{"receipts": [receipt]}]


def test_listen_refuses_a_handler_that_does_not_run(relay, connect):
    async def handle(_):
        pass

    relay.deliver("b", sign_data(1))
    with pytest.raises(TypeError, match="async"):
        connect("b").listen(handle)
    assert relay.inboxes["b"]


def test_blobs(relay, connect):
    content = bytes(range(256)) * 40_000  # more than is spooled in memory
    reference = amfkit.put_blob(connect("a").blobs, content, "a/b", readers=[ODD])
    assert amfkit.read_blob(connect(ODD).blobs, reference) == content
    with pytest.raises(FileNotFoundError):
        amfkit.read_blob(connect("b").blobs, reference)
    relay.faults["/v1/blobs/" + reference["digest"]] = [CUT_SHORT]
    with pytest.raises(RelayError, match="cut short"):
        amfkit.read_blob(connect("a").blobs, reference)


def test_an_attachment_that_nobody_could_read_is_not_broadcast(relay, connect):
    payload = amfkit.event("t", amfkit.Attachment(b"chart", "a/b"))
    with pytest.raises(ValueError, match="name its readers"):
        connect("a").send(amfkit.BROADCAST, payload)
    assert relay.requests == []


def test_tls(tmp_path):
    certificate, key = tmp_path / "certificate", tmp_path / "key"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=relay -addext subjectAltName=IP:127.0.0.1"
    subprocess.check_call([tool("openssl"), *request.split(), "-keyout", key, "-out", certificate])
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with serving(tls) as relay:
        url, trust = (
            relay.url.replace("http", "https"),
            ssl.create_default_context(cafile=certificate),
        )
        with Client(url, "a", KEYS["a"], KEYRING, tls=trust) as client:
            assert client.receive() == []
        with pytest.raises(RelayError, match="certificate") as caught:
            Client(url, "a", KEYS["a"], KEYRING).receive()
        assert not caught.value.temporary
        with pytest.raises(ValueError, match="does not begin with https"):
            Client(relay.url, "a", KEYS["a"], KEYRING, tls=trust)
