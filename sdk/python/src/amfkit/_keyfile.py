"""Reading of key files, as "amf keygen" and OpenSSL write them (RFC 8410)."""

import base64
import binascii
import re
from enum import Enum

from amfkit._errors import quote
from amfkit._parse import file_text

_HEX = re.compile(r"[0-9a-fA-F]{64}")
_BLOCK = re.compile(r"-----BEGIN ([A-Z0-9 ]+)-----([^-]*)-----END \1-----")
# With these algorithms DER has no choices, apart from what may follow a private key.
_PKCS8 = rb"\x30(?:[\x2e-\x7f]|\x81.)\x02\x01[\x00\x01]\x30\x05\x06\x03%b\x04\x22\x04\x20(.{32}).*"
_SPKI = rb"\x30\x2a\x30\x05\x06\x03%b\x03\x21\x00(.{32})"
_ED25519_OID = rb"\x2b\x65\x70"
_X25519_OID = rb"\x2b\x65\x6e"


class Kind(Enum):
    PRIVATE = "an Ed25519 private key, which signs"
    PUBLIC = "an Ed25519 public key, which verifies"
    UNSEAL = "an X25519 private key, which unseals"
    SEAL = "an X25519 public key, which seals"


_ENCODINGS = {
    Kind.PRIVATE: _PKCS8 % _ED25519_OID,
    Kind.PUBLIC: _SPKI % _ED25519_OID,
    Kind.UNSEAL: _PKCS8 % _X25519_OID,
    Kind.SEAL: _SPKI % _X25519_OID,
}


def find_key(content: bytes | str, wanted: Kind) -> bytes:
    """Return the 32 bytes of the first key of a kind. A public key may also be in hex."""
    text = content if isinstance(content, str) else file_text(content)
    if wanted in (Kind.PUBLIC, Kind.SEAL) and _HEX.fullmatch(text.strip()):
        return bytes.fromhex(text.strip())
    found = "no PEM block"
    for label, body in _BLOCK.findall(text):
        found = f"a PEM block of type {quote(label)} that holds no Ed25519 or X25519 key"
        if label == "ENCRYPTED PRIVATE KEY":
            found = 'a key under a passphrase; "openssl pkey" removes that'
        try:
            der = base64.b64decode("".join(body.split()).encode(errors="replace"), validate=True)
        except binascii.Error:
            found = "a PEM block that is not base64"
            continue
        for kind, encoding in _ENCODINGS.items():
            if match := re.fullmatch(encoding, der, re.DOTALL):
                if kind is wanted:
                    return match[1]
                found = kind.value
    raise ValueError(f"expected {wanted.value}, but found {found}")
