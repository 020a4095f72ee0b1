"""Requests that need a token: logging in, and doing so again."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from http.client import HTTPResponse
from typing import Any

from amfkit._keys import Signer
from amfkit._sign import sign
from amfkit.relay._http import Body, RelayError, Transport, read_answer
from amfkit.types import Event

JSON = {"Content-Type": "application/json"}


class Session:
    """One agent's token, which all threads share."""

    def __init__(
        self, transport: Transport, agent: str, key: Signer | None, relay_id: str | None
    ) -> None:
        self._transport = transport
        self._agent = agent
        self._key = key
        self._relay_id = relay_id
        self._lock = threading.Lock()
        self._token: str | None = None

    @contextmanager
    def request(
        self,
        method: str,
        path: str,
        body: Body = None,
        headers: Mapping[str, str] | None = None,
        wait: float = 0,
    ) -> Iterator[HTTPResponse]:
        """Like Transport.request. The relay's 401, not our clock, says that a token has ended."""
        with ExitStack() as stack:

            def attempt(token: str) -> HTTPResponse:
                authorized = {**(headers or {}), "Authorization": f"Bearer {token}"}
                request = self._transport.request(method, path, body, authorized, wait)
                return stack.enter_context(request)

            token = self._token_other_than(None)
            try:
                response = attempt(token)
            except RelayError as fault:
                if fault.status != HTTPStatus.UNAUTHORIZED:
                    raise
                response = attempt(self._token_other_than(token))
            yield response

    def _token_other_than(self, ended: str | None) -> str:
        with self._lock:
            if self._token is None or self._token == ended:
                self._token = self._log_in()
            return self._token

    def _log_in(self) -> str:
        if self._key is None:
            raise ValueError(
                "a message secret cannot log in to a relay, because peers hold it too; "
                "pass the agent's login secret or Ed25519 key as login_key"
            )
        relay_id = self._relay_id or read_answer(
            self._transport.request("GET", "/healthz"), lambda health: text(health["id"])
        )
        login = sign(self._agent, relay_id, Event(type="event", topic="amf.relay.login"), self._key)
        return read_answer(self._transport.request("POST", "/v1/tokens", login, JSON), _token)


def text(member: object) -> str:
    if not isinstance(member, str) or not member:
        raise TypeError("expected a string")
    return member


def _token(answer: Any) -> str:
    token = text(answer["token"])
    if not (token.isascii() and token.isprintable()):  # http.client would quote it in an error
        raise ValueError("the token is not fit for a header")
    return token
