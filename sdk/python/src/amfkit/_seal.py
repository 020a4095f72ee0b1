"""Sealed payloads."""

import base64
from collections.abc import Mapping
from typing import Any, cast

from amfkit._errors import RefusedError, quote
from amfkit._keyring import Keyring, seal_key_of
from amfkit._keys import SealKey, UnsealKeys, unseal_bytes
from amfkit._limits import Limits
from amfkit._parse import parse
from amfkit._schema import validate, validate_payload
from amfkit._stringify import HEADER_MEMBERS, SIGNED_MEMBERS, signed_text
from amfkit.types import Event, Payload

_TOPIC = "amf.sealed"
_NO_BROADCAST = "a broadcast cannot be sealed"


def is_sealed(payload: Mapping[str, Any]) -> bool:
    return bool(payload["type"] == "event" and payload["topic"] == _TOPIC)


def find_seal_key(seal_to: SealKey | Keyring | None, recipient: str | None) -> SealKey:
    if recipient is None:
        raise RefusedError("unseal", _NO_BROADCAST)
    key = seal_to if isinstance(seal_to, SealKey) else seal_key_of(seal_to, recipient)
    if key is None:
        raise RefusedError("unseal", f"there is no X25519 key to seal to {quote(recipient)}")
    return key


def seal(envelope: Mapping[str, Any], key: SealKey) -> Event:
    """Return the payload that stands in for that of a valid envelope."""
    if is_sealed(envelope["payload"]):
        raise RefusedError("unseal", "the payload is sealed already")
    box = base64.b64encode(key._seal(signed_text(envelope))).decode()
    return Event(type="event", topic=_TOPIC, data={"box": box})


def refuse_clear_blobs(payload: object) -> None:
    """Refuse a reference to content that is readable in its store."""
    pending = [payload]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            pending += value.values()
            if "digest" in value and not value.get("sealed") and _is_blob_reference(value):
                raise RefusedError(
                    "unseal",
                    f"the payload refers to the blob {value['digest']}, which is stored unsealed; "
                    "seal it when it is stored, or pass allow_clear_blobs=True if it is public",
                )


def _is_blob_reference(value: object) -> bool:
    try:
        validate(value, "blob-reference.json")
    except RefusedError:
        return False
    return True


def unseal(envelope: Mapping[str, Any], keys: UnsealKeys, limits: Limits) -> Payload:
    """Return the real payload of a verified envelope."""
    if envelope["recipient"] is None:
        raise RefusedError("unseal", _NO_BROADCAST)
    plaintext = unseal_bytes(_decode_box(envelope["payload"].get("data")), keys)
    try:
        inner = parse(plaintext, limits)
        _check_binding(inner, envelope)
        validate_payload(inner["payload"])
    except RefusedError as refusal:
        if refusal.reason == "unseal":
            raise
        reason = refusal.reason
    else:
        return cast(Payload, inner["payload"])
    # Details quote the plaintext, and errors end up in logs and in answers that are not sealed.
    raise RefusedError(reason, "the content of the box is not a valid message")


def _decode_box(data: object) -> bytes:
    text = data.get("box") if isinstance(data, dict) else None
    if not isinstance(text, str):
        raise RefusedError("unseal", 'the data of a sealed payload must be {"box":BASE64}')
    try:
        box = base64.b64decode(text)
    except ValueError:
        box = b""
    if base64.b64encode(box).decode() != text:
        raise RefusedError("unseal", "the box is not padded standard base64")
    return box


def _check_binding(inner: Any, outer: Mapping[str, Any]) -> None:
    for name in SIGNED_MEMBERS:
        if not isinstance(inner, dict) or name not in inner:
            raise RefusedError("unseal", f'in the box, the required member "{name}" is missing')
    for name in HEADER_MEMBERS:
        if inner[name] != outer[name]:
            raise RefusedError("unseal", f"the box was sealed for an envelope with another {name}")
