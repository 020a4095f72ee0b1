"""Signing."""

import hashlib
import uuid
from datetime import datetime
from enum import Enum
from functools import partial
from typing import Final, TypeAlias, TypedDict

from typing_extensions import Unpack

from amfkit._blobs import Attachment, BlobStore
from amfkit._errors import RefusedError
from amfkit._keyring import Keyring
from amfkit._keys import SealKey, Signer
from amfkit._limits import DEFAULT_LIMITS, Limits, check_size
from amfkit._parse import parse
from amfkit._schema import validate
from amfkit._seal import find_seal_key, refuse_clear_blobs, seal
from amfkit._stringify import signed_text, wire_text
from amfkit._time import now, timestamp
from amfkit._values import UnfitError, normalize
from amfkit.types import Payload

_BLANK_SIGNATURE = "0" * 64


class _Everyone(Enum):
    BROADCAST = "broadcast"


BROADCAST: Final = _Everyone.BROADCAST
"""Addresses every agent. None does not, so that a failed look-up cannot broadcast."""

Recipient: TypeAlias = str | _Everyone


class SignOptions(TypedDict, total=False):
    """The keyword arguments of whatever signs."""

    id: str
    """By default a random UUID."""
    sent_at: datetime | str
    """By default the present. Text is signed as it stands."""
    seal_to: SealKey | Keyring
    """Encrypts the payload to this key, or to the recipient's key in this keyring.

    None is refused, so that a failed look-up cannot send a message in the clear.
    """
    blobs: BlobStore
    """Where each Attachment is stored."""
    allow_clear_blobs: bool
    """Lets a sealed payload refer to blobs that are not sealed."""
    limits: Limits


def sign(
    sender: str,
    to: Recipient,
    payload: Payload | bytes,
    key: Signer,
    **options: Unpack[SignOptions],
) -> bytes:
    """Return a signed envelope, byte for byte as the TypeScript implementation writes it.

    It is addressed to an agent, or BROADCAST. The payload is a dict, or JSON text as bytes.

    Raises RefusedError for whatever open would refuse, and for a value that would not
    arrive as it was given: NaN, infinity, or an integer that a double turns into another.
    """
    # A misspelt seal_to must not send a message in the clear.
    if unknown := options.keys() - SignOptions.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    if not isinstance(key, Signer):
        raise TypeError(f"a Secret or a PrivateKey signs, not a {type(key).__name__}")
    if to is None:
        raise RefusedError("schema", "/recipient: name an agent, or amfkit.BROADCAST")
    recipient = None if isinstance(to, _Everyone) else to
    limits = options.get("limits", DEFAULT_LIMITS)
    seal_key = find_seal_key(options["seal_to"], recipient) if "seal_to" in options else None
    if isinstance(payload, bytes):
        payload = parse(payload, limits, exact_integers=True)
    draft = {
        "amf": "0.1",
        "id": options["id"] if "id" in options else str(uuid.uuid4()),
        "sender": sender,
        "recipient": recipient,
        "sentAt": timestamp(options["sent_at"] if "sent_at" in options else now()),
        "payload": payload,
        "signature": _BLANK_SIGNATURE,
    }
    envelope = normalize(draft, limits, partial(_attach, options.get("blobs"), seal_key, recipient))
    validate(envelope, "envelope.json")
    if seal_key is not None:
        if not options.get("allow_clear_blobs"):
            refuse_clear_blobs(envelope["payload"])
        envelope["payload"] = seal(envelope, seal_key)
    signed = signed_text(envelope)
    wire = wire_text(signed, key._sign(hashlib.sha256(signed).digest()))
    check_size(len(wire), limits)
    return wire


def _attach(
    store: BlobStore | None, seal_key: SealKey | None, recipient: str | None, value: object
) -> object:
    if not isinstance(value, Attachment):
        raise UnfitError(f"a value of type {type(value).__name__} is not JSON")
    if store is None:
        raise UnfitError("an Attachment needs a store; pass one as blobs")
    return value._store(store, seal_key, [recipient] if recipient else [])
