"""One agent's use of a relay."""

import inspect
import json
import math
import ssl
import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from http import HTTPStatus
from typing import Any

from typing_extensions import Self, Unpack

from amfkit._blobs import BlobStore
from amfkit._errors import RefusedError, quote
from amfkit._keyring import Keys
from amfkit._keys import PrivateKey, Secret, Signer, UnsealKeys
from amfkit._limits import DEFAULT_LIMITS, Limits
from amfkit._open import Message, open
from amfkit._sign import Recipient, SignOptions, sign
from amfkit._time import parse_timestamp
from amfkit.relay._blobs import AttachmentStore, RelayStore
from amfkit.relay._http import RelayError, Transport, discard_answer, pauses, read_answer, retry
from amfkit.relay._leases import logger, renewing
from amfkit.relay._session import JSON, Session, text
from amfkit.types import Payload

_JSON_LINES = {"Content-Type": "application/jsonl"}
_EXTENSIONS_A_LEASE = 3  # so that one may fail


@dataclass(frozen=True)
class Delivery:
    """A verified message from the inbox. It comes again unless it is acknowledged."""

    message: Message
    accepted_at: datetime
    receipt: str = field(repr=False)
    lease: float
    """The seconds in which to acknowledge or extend it; infinite if the relay does not say."""


class Client:
    """Sends and receives for one agent. Threads may share it; close it when done.

    Key signs the agent's messages, and keys verifies those of others. An Ed25519 key also
    logs in; with a shared secret, reading the inbox and blobs needs a login_key. Without
    relay_id, a login is addressed to the id that the relay claims.

    A request that fails for a passing reason is repeated for retry_for seconds, and then
    raises RelayError. Timeout bounds each wait for the network.
    """

    def __init__(
        self,
        url: str,
        agent: str,
        key: Signer,
        keys: Keys,
        *,
        login_key: Signer | None = None,
        unseal_with: UnsealKeys = (),
        relay_id: str | None = None,
        limits: Limits = DEFAULT_LIMITS,
        retry_for: float = 60,
        timeout: float = 30,
        tls: ssl.SSLContext | None = None,
    ) -> None:
        if isinstance(key, Secret) and key._same_as(login_key):
            raise ValueError("login_key is the message secret, so a peer could log in with it")
        if login_key is None and isinstance(key, PrivateKey):
            login_key = key
        self._agent = agent
        self._key = key
        self._keys = keys
        self._unseal_with = unseal_with
        self._limits = limits
        self._retry_for = retry_for
        self._transport = Transport(url, timeout, tls)
        self._session = Session(self._transport, agent, login_key, relay_id)
        self._attachments = AttachmentStore(self._session, retry_for)
        self.blobs: BlobStore = RelayStore(self._session, retry_for)
        """The relay's store, for read_blob, save_blob and put_blob."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections that are kept for reuse."""
        self._transport.close()

    def send(
        self, to: Recipient, payload: Payload | bytes, **options: Unpack[SignOptions]
    ) -> bytes:
        """Sign a message and post it, with its attachments. Return the envelope."""
        wire = sign(self._agent, to, payload, self._key, **self._with_defaults(options))
        self.post(wire)
        return wire

    def reply(
        self,
        message: Message,
        payload: Payload | bytes,
        *,
        in_clear: bool = False,
        **options: Unpack[SignOptions],
    ) -> bytes:
        """Send what Message.reply gives."""
        options = self._with_defaults(options)
        wire = message.reply(payload, self._key, sender=self._agent, in_clear=in_clear, **options)
        self.post(wire)
        return wire

    def post(self, wire: bytes, *more: bytes) -> None:
        """Hand over signed envelopes, and return once the relay has them all on disk.

        Retries send the same bytes, which the relay recognises as a repeat.
        """
        body, headers = wire, JSON
        if more:
            lines = [envelope.strip() for envelope in (wire, *more)]
            if any(not line or b"\n" in line for line in lines):
                raise ValueError("each envelope of a batch must be one line")
            body, headers = b"\n".join(lines) + b"\n", _JSON_LINES
        status = retry(
            lambda: discard_answer(self._transport.request("POST", "/v1/envelopes", body, headers)),
            self._retry_for,
        )
        if status != HTTPStatus.ACCEPTED:
            raise RelayError(f"the answer was {status}, but a relay's is 202; check the URL")

    def receive(self, max_messages: int = 1, wait: float = 20) -> list[Delivery]:
        """Return verified messages, waiting up to wait seconds for the first.

        One that is refused, or is for another agent, is logged and left unacknowledged.
        """
        return retry(lambda: self._poll(max_messages, wait), self._retry_for)

    def ack(self, *deliveries: Delivery) -> None:
        """Tell the relay that messages were handled."""
        retry(lambda: self._post_receipts("/v1/acks", deliveries), self._retry_for)

    def extend(self, *deliveries: Delivery) -> None:
        """Ask for more time to acknowledge messages."""
        retry(lambda: self._post_receipts("/v1/leases", deliveries), self._retry_for)

    def listen(
        self,
        handle: Callable[[Message], object],
        *,
        stop: threading.Event | None = None,
        max_messages: int = 1,
        wait: float = 20,
        extend_every: float = 5,
    ) -> None:
        """Handle each message in turn, and acknowledge it once handle has returned.

        If handle raises, that is logged and the message comes again. Leases are extended
        meanwhile, more often than extend_every if they are short. It outlasts any outage,
        and returns within wait seconds of stop being set.
        """
        stop = stop or threading.Event()
        backoff = pauses()
        while not stop.is_set():
            try:
                deliveries = self._poll(max_messages, wait)
                if deliveries:
                    self._handle_all(deque(deliveries), handle, stop, extend_every)
                backoff = pauses()
            except RelayError as fault:
                if not fault.temporary:
                    raise
                logger.warning("trying again: %s", fault)
                stop.wait(min(fault.retry_after + next(backoff), threading.TIMEOUT_MAX))

    def _handle_all(
        self,
        held: deque[Delivery],
        handle: Callable[[Message], object],
        stop: threading.Event,
        extend_every: float,
    ) -> None:
        every = min(extend_every, held[0].lease / _EXTENSIONS_A_LEASE)
        with renewing(lambda: self._post_receipts("/v1/leases", held.copy()), every):
            while held and not stop.is_set():
                try:
                    outcome = handle(held[0].message)
                except Exception:
                    logger.exception("handling %r failed, so it will come again", held[0].message)
                else:
                    _require_finished(outcome)
                    self._ack_handled(held[0])
                held.popleft()

    def _ack_handled(self, delivery: Delivery) -> None:
        try:
            self.ack(delivery)
        except RelayError as fault:
            logger.warning("%r was handled, but may come again: %s", delivery.message, fault)

    def _poll(self, max_messages: int, wait: float) -> list[Delivery]:
        seconds = math.ceil(wait)
        path = f"/v1/inbox?max={max_messages:d}&wait={seconds}"
        lease, entries = read_answer(self._session.request("GET", path, wait=seconds), _inbox)
        deliveries = []
        for wire, accepted_at, receipt in entries:
            try:
                message = open(
                    wire,
                    self._keys,
                    unseal_with=self._unseal_with,
                    at=accepted_at,
                    limits=self._limits,
                )
            except RefusedError as refusal:
                logger.warning("left a message unacknowledged: %s", refusal)
                continue
            if message.recipient is None or message.recipient == self._agent:
                deliveries.append(Delivery(message, accepted_at, receipt, lease))
            else:
                other = quote(message.recipient)
                logger.warning("left %r unacknowledged: it is for %s", message, other)
        return deliveries

    def _post_receipts(self, path: str, deliveries: Iterable[Delivery]) -> None:
        if receipts := [delivery.receipt for delivery in deliveries]:
            body = json.dumps({"receipts": receipts}).encode()
            discard_answer(self._session.request("POST", path, body, JSON))

    def _with_defaults(self, options: SignOptions) -> SignOptions:
        return {"blobs": self._attachments, "limits": self._limits, **options}


def _inbox(answer: Any) -> tuple[float, list[tuple[str, datetime, str]]]:
    entries = [
        (text(entry["wire"]), parse_timestamp(entry["acceptedAt"]), text(entry["receipt"]))
        for entry in answer["messages"]
    ]
    lease = answer.get("leaseSeconds", math.inf)
    if not lease > 0:
        raise ValueError("a lease must be a positive number")
    return lease, entries


def _require_finished(outcome: object) -> None:
    """Keep a handler that has not run at all from acknowledging its message."""
    if inspect.iscoroutine(outcome) or inspect.isgenerator(outcome):
        outcome.close()
    elif not (inspect.isawaitable(outcome) or inspect.isasyncgen(outcome)):
        return
    raise TypeError("listen needs a plain function, not an async one or a generator")
