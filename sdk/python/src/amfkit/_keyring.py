"""Keys by sender, and the check of a signature against them."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeAlias

from amfkit._errors import KeyExpiredError, RefusedError, UnknownSenderError, quote
from amfkit._keys import ED25519_PREFIX, PublicKey, SealKey, Secret
from amfkit._limits import DEFAULT_LIMITS
from amfkit._parse import file_text, parse
from amfkit._schema import validate
from amfkit._time import aware, now, parse_timestamp
from amfkit.types import KeyringAgent, KeyringFile, KeyringKey


@dataclass(frozen=True)
class Expiring:
    """A key that is good until not_after, by the verifier's clock."""

    key: Secret | PublicKey
    not_after: datetime

    def __post_init__(self) -> None:
        aware(self.not_after)


Key: TypeAlias = Secret | PublicKey | Expiring
"""Verifies signatures of one algorithm, whatever a message claims."""


@dataclass(frozen=True)
class Agent:
    """What a keyring knows of one agent."""

    keys: Sequence[Key] = ()
    """Verify the agent's messages. There are several while one replaces another."""
    seal_key: SealKey | None = None
    login_secret: Secret | None = None
    """Logs the agent in to a relay, and verifies no message."""


class Keyring(Mapping[str, Agent]):
    """Agents by id. One agent's key never verifies another's message."""

    def __init__(self, agents: Mapping[str, Agent]) -> None:
        self._agents = dict(agents)
        self._unset: dict[str, list[str]] = {}

    @classmethod
    def load(
        cls, path: str | os.PathLike[str], environ: Mapping[str, str] = os.environ
    ) -> "Keyring":
        """Read a keyring file, and the secrets that it names from the environment."""
        try:
            return cls.parse(Path(path).read_bytes(), environ)
        except ValueError as fault:
            raise ValueError(f"{path}: {fault}") from None

    @classmethod
    def parse(cls, content: bytes, environ: Mapping[str, str] = os.environ) -> "Keyring":
        """Read the content of a keyring file."""
        try:
            file: KeyringFile = parse(file_text(content).encode(), DEFAULT_LIMITS)
            validate(file, "keyring.json")
        except RefusedError as fault:
            raise ValueError(f"invalid keyring: {fault.detail}") from None
        keyring = cls({})
        loader = _Loader(environ)
        for name, entry in file["agents"].items():
            try:
                keyring._agents[name], keyring._unset[name] = loader.agent(entry)
            except ValueError as fault:
                raise ValueError(f"agent {quote(name)}: {fault}") from None
        return keyring

    def __getitem__(self, agent: str) -> Agent:
        return self._agents[agent]

    def __iter__(self) -> Iterator[str]:
        return iter(self._agents)

    def __len__(self) -> int:
        return len(self._agents)


Keys: TypeAlias = Key | Keyring | Callable[[str], Sequence[Key] | None]
"""One key for every sender, a keyring, or a look-up by the sender, who is not yet verified."""


class _Loader:
    def __init__(self, environ: Mapping[str, str]) -> None:
        self._environ = environ
        self._for_login: dict[str, bool] = {}

    def agent(self, entry: KeyringAgent) -> tuple[Agent, list[str]]:
        """Also return the unset variables: a shared file may name other machines' secrets."""
        keys, unset = [], []
        for listed in entry.get("keys", []):
            if key := self._key(listed):
                keys.append(key)
            else:
                unset.append(listed["secretEnv"])
        seal_key = SealKey.parse(entry["x25519"]) if "x25519" in entry else None
        login = entry.get("loginSecretEnv")
        login_secret = self._secret(login, for_login=True) if login else None
        return Agent(tuple(keys), seal_key, login_secret), unset

    def _key(self, listed: KeyringKey) -> Key | None:
        key: Secret | PublicKey | None
        if "ed25519" in listed:
            key = PublicKey.parse(listed["ed25519"])
        else:
            key = self._secret(listed["secretEnv"], for_login=False)
        if key and "notAfter" in listed:
            return Expiring(key, parse_timestamp(listed["notAfter"]))
        return key

    def _secret(self, variable: str, *, for_login: bool) -> Secret | None:
        if not (text := self._environ.get(variable)):
            return None
        if self._for_login.setdefault(text, for_login) != for_login:
            raise ValueError(
                f"the secret in {variable} serves for both messages and logins, "
                "so a peer could log in with it"
            )
        return Secret(text.encode(errors="surrogateescape"))


def seal_key_of(keys: object, agent: str) -> SealKey | None:
    return keys[agent].seal_key if isinstance(keys, Keyring) and agent in keys else None


def verify(keys: Keys, sender: str, digest: bytes, signature: str, at: datetime | None) -> None:
    """Refuse a signature that no current key of the sender verifies."""
    by_secret = not signature.startswith(ED25519_PREFIX)
    candidates = _keys_of(keys, sender)
    expired, tried = None, False
    for candidate in candidates:
        key = candidate.key if isinstance(candidate, Expiring) else candidate
        tried |= isinstance(key, Secret) == by_secret
        if not key._verifies(digest, signature):
            continue
        if not isinstance(candidate, Expiring) or aware(at or now()) <= candidate.not_after:
            return
        expired = candidate.not_after

    if expired:
        detail = f"the sender's key has expired: it was good until {expired.isoformat()}"
        raise KeyExpiredError("signature", detail)
    unset = keys._unset.get(sender) if isinstance(keys, Keyring) else None
    if not candidates and not unset:
        raise UnknownSenderError("signature", f"there is no key for the sender {quote(sender)}")
    if unset and by_secret:
        detail = f"the keyring takes the sender's secret from {unset[0]}, which is not set"
    elif tried:
        detail = "the signature does not match: the message was changed, or signed with another key"
    elif by_secret:
        detail = "the signature is by a shared secret, but the key is an Ed25519 key"
    else:
        detail = "the signature is by Ed25519, but the key is a shared secret"
    raise RefusedError("signature", detail)


def _keys_of(keys: Keys, sender: str) -> Sequence[Key]:
    if isinstance(keys, Key):
        return (keys,)
    if isinstance(keys, Keyring):
        return keys[sender].keys if sender in keys else ()
    if callable(keys):
        return keys(sender) or ()
    raise TypeError(f"a Secret, a PublicKey or a Keyring verifies, not a {type(keys).__name__}")
