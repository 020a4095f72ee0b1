"""HTTP to one relay: kept connections, errors and retries. It follows no redirect."""

import json
import random
import ssl
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import timezone
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import IO, Any, TypeAlias, TypeVar
from urllib.parse import urlsplit

from amfkit._errors import printable
from amfkit._time import now

_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 5.0
_LONGEST_PROBLEM = 16 << 20
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}

_T = TypeVar("_T")
Body: TypeAlias = bytes | IO[bytes] | None


class RelayError(Exception):
    """The relay refused a request, or could not be reached or understood."""

    def __init__(
        self,
        message: str,
        *,
        status: int | None = None,
        problem: Mapping[str, Any] | None = None,
        temporary: bool = False,
        retry_after: float = 0,
    ) -> None:
        super().__init__(printable(message))
        self.status = status
        """The HTTP status, or None if there was no refusal."""
        self.problem = problem or {}
        """The refusal's application/problem+json."""
        self.temporary = temporary
        """Whether the same request may succeed later."""
        self.retry_after = retry_after
        """The seconds for which the relay asked to be left alone."""


class Transport:
    """Makes requests from any number of threads."""

    def __init__(self, url: str, timeout: float, tls: ssl.SSLContext | None) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
            raise ValueError("a relay's URL is http:// or https://, a host, and no user name")
        if tls is not None and parts.scheme == "http":
            raise ValueError("tls is given, but the relay's URL does not begin with https://")
        self._host = parts.hostname
        self._port = parts.port or (443 if parts.scheme == "https" else 80)
        self._prefix = parts.path.rstrip("/")
        self._tls = (tls or ssl.create_default_context()) if parts.scheme == "https" else None
        self._timeout = timeout
        self._idle: deque[HTTPConnection] = deque()

    def close(self) -> None:
        while connection := self._take_idle():
            connection.close()

    @contextmanager
    def request(
        self,
        method: str,
        path: str,
        body: Body = None,
        headers: Mapping[str, str] | None = None,
        wait: float = 0,
    ) -> Iterator[HTTPResponse]:
        """Yield a successful response. The relay may hold it back for wait seconds."""
        with network_faults():
            connection, response = self._exchange(method, path, body, headers or {}, wait)
        reusable = False
        try:
            if not HTTPStatus.OK <= response.status < HTTPStatus.MULTIPLE_CHOICES:
                with network_faults():
                    raise _refusal(response)
            yield response
            reusable = response.isclosed() and not response.will_close
        finally:
            response.close()
            if reusable:
                self._idle.append(connection)
            else:
                connection.close()

    def _exchange(
        self, method: str, path: str, body: Body, headers: Mapping[str, str], wait: float
    ) -> tuple[HTTPConnection, HTTPResponse]:
        while True:
            kept = self._take_idle()
            connection = kept or self._new_connection()
            try:
                if not kept:
                    connection.connect()
                connection.sock.settimeout(self._timeout + wait)
                if body is not None and not isinstance(body, bytes):
                    body.seek(0)
                # A relay that refuses early stops reading, and its answer says why.
                with suppress(ConnectionError, ssl.SSLEOFError):
                    connection.request(method, self._prefix + path, body, dict(headers))
                return connection, connection.getresponse()
            except BaseException as fault:
                connection.close()
                if not (kept and isinstance(fault, ConnectionError | ssl.SSLError)):
                    raise

    def _take_idle(self) -> HTTPConnection | None:
        try:
            return self._idle.pop()
        except IndexError:
            return None

    def _new_connection(self) -> HTTPConnection:
        if self._tls:
            return HTTPSConnection(self._host, self._port, timeout=self._timeout, context=self._tls)
        return HTTPConnection(self._host, self._port, timeout=self._timeout)


@contextmanager
def network_faults() -> Iterator[None]:
    try:
        yield
    except (OSError, HTTPException) as fault:
        lasting = isinstance(fault, ssl.SSLCertVerificationError)
        raise RelayError(f"no answer from the relay: {fault}", temporary=not lasting) from fault


def read_answer(request: AbstractContextManager[HTTPResponse], read: Callable[[Any], _T]) -> _T:
    """Return what read makes of a response's JSON."""
    with request as response, network_faults():
        content = response.read()
    try:
        return read(json.loads(content))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise RelayError("the answer is not that of an AMF relay; check the URL") from None


def discard_answer(request: AbstractContextManager[HTTPResponse]) -> int:
    """Return the status of a response."""
    with request as response, network_faults():
        response.read()
    return response.status


def pauses() -> Iterator[float]:
    """Yield growing pauses, with jitter so that clients do not return all at once."""
    pause = _FIRST_PAUSE
    while True:
        yield random.uniform(pause / 2, pause)
        pause = min(2 * pause, _LONGEST_PAUSE)


def retry(attempt: Callable[[], _T], seconds: float) -> _T:
    """Repeat an attempt while it fails for a passing reason, starting none after seconds."""
    deadline = time.monotonic() + seconds
    backoff = pauses()
    while True:
        try:
            return attempt()
        except RelayError as fault:
            pause = fault.retry_after + next(backoff)
            if not fault.temporary or time.monotonic() + pause > deadline:
                raise
        time.sleep(pause)


def _refusal(response: HTTPResponse) -> RelayError:
    try:
        problem = json.loads(response.read(_LONGEST_PROBLEM))
    except (ValueError, RecursionError):
        problem = None
    if not isinstance(problem, dict):  # as from a proxy
        problem = {}
    cause = problem.get("detail") or problem.get("title") or response.reason
    return RelayError(
        f"the relay answered {response.status}: {cause}",
        status=response.status,
        problem=problem,
        temporary=response.status in _PASSING_STATUSES,
        retry_after=_seconds(response.getheader("Retry-After", "")),
    )


def _seconds(retry_after: str) -> float:
    """Read either form of Retry-After: whole seconds, or a date."""
    if retry_after.isdecimal():
        return float(retry_after)
    try:
        date = parsedate_to_datetime(retry_after)
    except ValueError:
        return 0
    return max(0, (date.replace(tzinfo=date.tzinfo or timezone.utc) - now()).total_seconds())
