"""Keys that sign, verify, seal and unseal. Those that are secret never print or pickle."""

import hmac
import os
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar, NoReturn, TypeAlias

import nacl.exceptions
import nacl.public
import nacl.signing
from nacl.bindings import crypto_scalarmult
from typing_extensions import Self

from amfkit._errors import RefusedError
from amfkit._keyfile import Kind, find_key

ED25519_PREFIX = "ed25519:"
_ED25519_CONTEXT = b"AMF-Ed25519-v1\x00"
_KEY_SIZE = 32

# The y coordinates of the Ed25519 points whose order divides 8.
_FIELD_PRIME = 2**255 - 19
_ORDER_8_Y = 0x05FC536D880238B13933C6D305ACDFD5F098EFF289F4C345B027B2C28F95E826
_SMALL_ORDER_Y = {0, 1, _FIELD_PRIME - 1, _ORDER_8_Y, _FIELD_PRIME - _ORDER_8_Y}


class _Hidden:
    __slots__ = ()

    def __repr__(self) -> str:
        return f"amfkit.{type(self).__name__}(hidden)"

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"{self!r} cannot be pickled or copied; load the key where it is used")


class Secret(_Hidden):
    """A shared secret, which signs and verifies with HMAC-SHA256. Whoever has it can forge."""

    __slots__ = ("_mac",)

    def __init__(self, secret: str | bytes) -> None:
        if not secret:
            raise ValueError("the secret is empty")
        try:
            key = secret.encode() if isinstance(secret, str) else secret
        except UnicodeEncodeError:
            raise ValueError("the secret has a lone surrogate; pass it as bytes") from None
        self._mac = hmac.new(key, digestmod="sha256")

    def _sign(self, digest: bytes) -> str:
        mac = self._mac.copy()
        mac.update(digest)
        return mac.hexdigest()

    def _verifies(self, digest: bytes, signature: str) -> bool:
        return hmac.compare_digest(self._sign(digest), signature)

    def _same_as(self, other: object) -> bool:
        return isinstance(other, Secret) and self._verifies(b"", other._sign(b""))


class _CurveKey:
    __slots__ = ()
    _kind: ClassVar[Kind]

    def __init__(self, raw: bytes) -> None:
        if not isinstance(raw, bytes) or len(raw) != _KEY_SIZE:
            name = type(self).__name__
            raise ValueError(f"{name} takes {_KEY_SIZE} bytes; for text, use {name}.parse")

    @classmethod
    def parse(cls, content: bytes | str) -> Self:
        """Read a key in PEM. A public key may also be 64 hex digits."""
        return cls(find_key(content, cls._kind))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a key file, such as "amf keygen" and "openssl genpkey" write."""
        if "-----BEGIN" in str(path):  # the error for a missing file would quote the key
            raise ValueError(f"load takes a path; for a key's text, use {cls.__name__}.parse")
        try:
            return cls.parse(Path(path).read_bytes())
        except ValueError as fault:
            raise ValueError(f"{path}: {fault}") from None


class _Public(_CurveKey):
    __slots__ = ("_raw",)

    def __init__(self, raw: bytes) -> None:
        super().__init__(raw)
        self._raw = raw

    def hex(self) -> str:
        """Return the key as a keyring file holds it."""
        return self._raw.hex()

    def __repr__(self) -> str:
        return f"amfkit.{type(self).__name__}.parse({self.hex()!r})"


class _Private(_Hidden, _CurveKey):
    __slots__ = ()

    @classmethod
    def generate(cls) -> Self:
        """Make a random key that lasts as long as the process. "amf keygen" saves one."""
        return cls(os.urandom(_KEY_SIZE))


class PublicKey(_Public):
    """Verifies Ed25519 signatures."""

    __slots__ = ("_key",)
    _kind = Kind.PUBLIC

    def __init__(self, raw: bytes) -> None:
        super().__init__(raw)
        if int.from_bytes(raw, "little") % 2**255 % _FIELD_PRIME in _SMALL_ORDER_Y:
            raise ValueError("the Ed25519 public key is of small order, so anyone could sign")
        self._key = nacl.signing.VerifyKey(raw)

    def _verifies(self, digest: bytes, signature: str) -> bool:
        if not signature.startswith(ED25519_PREFIX):
            return False
        try:
            raw = bytes.fromhex(signature.removeprefix(ED25519_PREFIX))
            self._key.verify(_ED25519_CONTEXT + digest, raw)
        except nacl.exceptions.BadSignatureError:
            return False
        return True


class PrivateKey(_Private):
    """Signs with Ed25519. Its attribute public verifies."""

    __slots__ = ("_key", "public")
    _kind = Kind.PRIVATE

    def __init__(self, seed: bytes) -> None:
        super().__init__(seed)
        self._key = nacl.signing.SigningKey(seed)
        self.public = PublicKey(bytes(self._key.verify_key))

    def _sign(self, digest: bytes) -> str:
        return ED25519_PREFIX + self._key.sign(_ED25519_CONTEXT + digest).signature.hex()


class SealKey(_Public):
    """An agent's X25519 public key, to which payloads are sealed."""

    __slots__ = ("_box",)
    _kind = Kind.SEAL

    def __init__(self, raw: bytes) -> None:
        super().__init__(raw)
        try:
            crypto_scalarmult(bytes(_KEY_SIZE), raw)  # with any scalar, fails just for small order
        except nacl.exceptions.CryptoError:
            raise ValueError(
                "the X25519 public key is of small order, so anyone could open what is sealed to it"
            ) from None
        self._box = nacl.public.SealedBox(nacl.public.PublicKey(raw))

    def _seal(self, plaintext: bytes) -> bytes:
        return self._box.encrypt(plaintext)


class UnsealKey(_Private):
    """An agent's X25519 private key, which opens what was sealed to its attribute public."""

    __slots__ = ("_box", "public")
    _kind = Kind.UNSEAL

    def __init__(self, raw: bytes) -> None:
        super().__init__(raw)
        key = nacl.public.PrivateKey(raw)
        self._box = nacl.public.SealedBox(key)
        self.public = SealKey(bytes(key.public_key))


Signer: TypeAlias = Secret | PrivateKey
UnsealKeys: TypeAlias = UnsealKey | Sequence[UnsealKey]


def unseal_bytes(box: bytes, keys: UnsealKeys) -> bytes:
    """Open a NaCl sealed box with the first of keys that fits."""
    if not keys:
        raise RefusedError("unseal", "the content is sealed, and no key was given to unseal it")
    for key in [keys] if isinstance(keys, UnsealKey) else keys:
        try:
            return key._box.decrypt(box)
        except nacl.exceptions.CryptoError:
            continue
    raise RefusedError("unseal", "the box does not open: it is damaged, or sealed to another key")
