"""A relay in memory, written from the protocol, that can be told to misbehave."""

import json
import threading
import uuid
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import amfkit

HANG_UP = "hang up"
CUT_SHORT = "cut short"


class MockRelay(ThreadingHTTPServer):
    def __init__(self, login_keys):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.login_keys = login_keys
        self.requests = []  # (path, body)
        self.faults = defaultdict(list)  # by path: HANG_UP, CUT_SHORT or (status, headers)
        self.logins = set()
        self.tokens = {}
        self.inboxes = defaultdict(dict)
        self.blobs = {}
        self.inbox_members = {}  # beside "messages"
        self.leased = threading.Event()

    def deliver(self, agent, wire, accepted_at="2026-04-14T10:00:00.123456789Z"):
        receipt = str(uuid.uuid4())
        entry = {"receipt": receipt, "acceptedAt": accepted_at, "wire": wire.decode()}
        self.inboxes[agent][receipt] = entry
        return receipt

    def bodies(self, path):
        return [body for requested, body in self.requests if requested == path]

    def answer(self, method, path, query, agent, body):
        if path == "/healthz":
            return 200, {"id": "relay"}
        if path == "/v1/tokens":
            return self.log_in(body)
        if path == "/v1/envelopes":
            for wire in body.splitlines():
                self.deliver(json.loads(wire)["recipient"], wire)
            return 202, {}
        if agent is None:
            return 401, {"title": "Unauthorized"}
        if path == "/v1/inbox":
            messages = list(self.inboxes[agent].values())[: int(query["max"][0])]
            return 200, {**self.inbox_members, "messages": messages}
        if path == "/v1/acks":
            for receipt in json.loads(body)["receipts"]:
                del self.inboxes[agent][receipt]
        elif path == "/v1/leases":
            self.leased.set()
        elif method == "PUT":
            self.blobs[path] = body, [agent, *query.get("for", [])]
        else:
            content, readers = self.blobs.get(path, (b"", []))
            return (200, content) if agent in readers else (404, {"title": "Not Found"})
        return 200, {}

    def log_in(self, body):
        try:
            login = amfkit.open(body, self.login_keys)
        except amfkit.RefusedError as refusal:
            return 401, {"detail": str(refusal)}
        expected = ("relay", {"type": "event", "topic": "amf.relay.login"})
        if (login.recipient, login.payload) != expected or login.id in self.logins:
            return 401, {"detail": "not a fresh login to this relay"}
        self.logins.add(login.id)
        token = str(uuid.uuid4())
        self.tokens[f"Bearer {token}"] = login.sender
        return 200, {"token": token, "expiresAt": "2100-01-01T00:00:00Z"}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def respond(self):
        relay, url = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        relay.requests.append((url.path, body))
        fault = relay.faults[url.path].pop(0) if relay.faults[url.path] else None
        if isinstance(fault, tuple):
            (status, headers), answer = fault, {"detail": "as \x1b[2Jordered"}
        else:
            agent, headers = relay.tokens.get(self.headers["Authorization"]), {}
            status, answer = relay.answer(self.command, url.path, parse_qs(url.query), agent, body)
        self.close_connection = fault in (HANG_UP, CUT_SHORT)
        if fault == HANG_UP:
            return
        content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content[:-1] if fault == CUT_SHORT else content)

    do_GET = do_POST = do_PUT = respond

    def log_message(self, *_):
        pass
