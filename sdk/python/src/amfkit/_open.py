"""Opening, and the verified message that it gives."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NoReturn

from typing_extensions import Unpack

from amfkit._errors import quote
from amfkit._keyring import Keys, seal_key_of, verify
from amfkit._keys import SealKey, Signer, UnsealKeys
from amfkit._limits import DEFAULT_LIMITS, Limits, check_size
from amfkit._parse import parse
from amfkit._schema import validate
from amfkit._seal import is_sealed, unseal
from amfkit._sign import SignOptions, sign
from amfkit._stringify import SIGNED_MEMBERS, signed_text, wire_text
from amfkit.types import Payload

_DEFINED = frozenset(("amf", *SIGNED_MEMBERS, "signature"))


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Message:
    """An envelope whose signature was verified. Only open makes one. It prints no payload."""

    id: str
    sender: str
    """With a shared secret, anyone who holds it could have named this sender."""
    recipient: str | None
    """None for a broadcast."""
    sent_at: str
    """By the sender's clock, as it was signed. parse_timestamp gives the instant."""
    payload: Payload
    """Changing it does not change wire."""
    signature: str
    sealed: bool
    """Whether the payload travelled encrypted."""
    signed_text: bytes
    """What the signature covers. For a sealed message it holds the box."""
    digest: bytes
    """The SHA-256 of signed_text, which is equal just for repeats of one message."""
    unsigned_members: dict[str, Any]
    """The envelope's unknown members. Anyone on the way could have written them."""
    _reply_key: SealKey | None

    def __new__(cls) -> "Message":
        raise TypeError("only amfkit.open makes a Message")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Message cannot be pickled or copied; pass on its wire, and open that")

    def __repr__(self) -> str:
        return f"<amfkit.Message {quote(self.id)} from {quote(self.sender)}>"

    @property
    def wire(self) -> bytes:
        """The envelope to store or forward: what was signed, still sealed, and the signature."""
        return wire_text(self.signed_text, self.signature)

    def reply(
        self,
        payload: Payload | bytes,
        key: Signer,
        *,
        sender: str | None = None,
        in_clear: bool = False,
        **options: Unpack[SignOptions],
    ) -> bytes:
        """Sign a message from this one's recipient, or from sender, to this one's sender.

        The reply to a sealed message is sealed too: with seal_to, or else to the sender's
        key in the Keyring that opened it. With neither it is an error, unless in_clear.
        """
        sender = self.recipient if sender is None else sender
        if sender is None:
            raise ValueError("a broadcast does not say who is replying; pass sender")
        if self.sealed and "seal_to" not in options and not in_clear:
            if self._reply_key is None:
                raise ValueError(
                    "the message was sealed, but no key is known to seal a reply to "
                    f"{quote(self.sender)}; pass seal_to or in_clear"
                )
            options["seal_to"] = self._reply_key
        return sign(sender, self.sender, payload, key, **options)


def open(
    wire: bytes | str,
    keys: Keys,
    *,
    unseal_with: UnsealKeys = (),
    keep_sealed: bool = False,
    at: datetime | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Message:
    """Parse, validate and verify one envelope, or raise RefusedError.

    A sealed message needs unseal_with, or keep_sealed to verify it unread. The expiry of
    keys is judged at present, or at a time that you trust: never the message's sent_at.

    It keeps no state, so it does not notice a message that is repeated, old, or
    addressed to another agent.
    """
    if isinstance(wire, str):
        wire = wire.encode(errors="surrogatepass")  # which parse refuses, as not UTF-8
    envelope = parse(wire, limits)
    validate(envelope, "envelope.json")
    signed = signed_text(envelope)
    check_size(len(signed), limits)
    digest = hashlib.sha256(signed).digest()
    sender, payload = envelope["sender"], envelope["payload"]
    verify(keys, sender, digest, envelope["signature"], at)
    sealed = is_sealed(payload)
    if sealed and not keep_sealed:
        payload = unseal(envelope, unseal_with, limits)

    message = object.__new__(Message)
    vars(message).update(
        id=envelope["id"],
        sender=sender,
        recipient=envelope["recipient"],
        sent_at=envelope["sentAt"],
        payload=payload,
        signature=envelope["signature"],
        sealed=sealed,
        signed_text=signed,
        digest=digest,
        unsigned_members={name: envelope[name] for name in envelope if name not in _DEFINED},
        _reply_key=seal_key_of(keys, sender) if sealed else None,
    )
    return message
