"""Binary content: bytes stay in a store, and a message holds a reference to them."""

import hashlib
import io
import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Protocol, TypeAlias

from amfkit._errors import quote
from amfkit._keys import SealKey, UnsealKeys, unseal_bytes
from amfkit._schema import validate
from amfkit.types import BlobReference

_DIGEST = re.compile(r"sha256:([0-9a-f]{64})")
_CHUNK_SIZE = 1 << 16
_SPOOLED_IN_MEMORY = 8 << 20
_MAX_IN_MEMORY = 256 << 20  # as in the Go package, which could not unseal more
_BOX_OVERHEAD = 48

Content: TypeAlias = bytes | IO[bytes]


class BlobError(ValueError):
    """Stored bytes do not match their reference, or are too large to hold in memory."""


class Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


class BlobStore(Protocol):
    """Holds bytes by digest. It need check nothing: read_blob and save_blob do."""

    def put(self, digest: str, content: IO[bytes], readers: Sequence[str]) -> None:
        """Store all of a seekable stream. A store with access control admits readers."""

    def get(self, digest: str) -> AbstractContextManager[Readable]:
        """Open stored bytes, or raise FileNotFoundError."""


class DirectoryStore:
    """A store in a folder, which holds each blob at sha256/<first two digits>/<all digits>."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        if not folder:
            raise ValueError("the path of the blob store is empty")
        self._folder = Path(folder).absolute()

    def put(self, digest: str, content: IO[bytes], readers: Sequence[str]) -> None:
        path = self._path(digest)
        path.parent.mkdir(parents=True, exist_ok=True)
        with _replacing(path) as file:
            shutil.copyfileobj(content, file)

    def get(self, digest: str) -> IO[bytes]:
        return self._path(digest).open("rb")

    def _path(self, digest: str) -> Path:
        digits = hex_digits(digest)
        return self._folder / "sha256" / digits[:2] / digits


@dataclass(frozen=True)
class Attachment:
    """Content to stand anywhere in input, output or data.

    Signing stores it, sealed if the message is, and signs its reference in its place.
    """

    content: bytes | os.PathLike[str] = field(repr=False)
    media_type: str

    def __post_init__(self) -> None:
        # A str could be the content or the name of a file, and a wrong guess sends that file.
        if not isinstance(self.content, bytes | os.PathLike):
            raise TypeError("an Attachment's content is bytes, or a pathlib.Path to read")

    def _store(self, store: BlobStore, key: SealKey | None, readers: list[str]) -> BlobReference:
        source = self.content
        with io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            return put_blob(store, file, self.media_type, seal_to=key, readers=readers)


def put_blob(
    store: BlobStore,
    content: Content,
    media_type: str,
    *,
    seal_to: SealKey | None = None,
    readers: Sequence[str] = (),
) -> BlobReference:
    """Store content and return its reference. It is streamed, unless it is sealed."""
    if isinstance(readers, str):
        raise TypeError("readers is a list of agents, not one str")
    stream = io.BytesIO(content) if isinstance(content, bytes) else content
    if seal_to is not None:
        stream = io.BytesIO(seal_to._seal(_read_to_seal(stream)))
    # The copy is what gets hashed and stored, even if the source changes or cannot seek.
    with tempfile.SpooledTemporaryFile(_SPOOLED_IN_MEMORY) as copy:
        hasher = hashlib.sha256()
        while chunk := stream.read(_CHUNK_SIZE):
            hasher.update(chunk)
            copy.write(chunk)
        digest = f"sha256:{hasher.hexdigest()}"
        reference = BlobReference(digest=digest, size=copy.tell(), mediaType=media_type)
        copy.seek(0)
        store.put(digest, copy, readers)
    if seal_to is not None:
        reference["sealed"] = True
    return reference


def read_blob(
    store: BlobStore,
    reference: BlobReference,
    *,
    unseal_with: UnsealKeys = (),
    max_size: int = _MAX_IN_MEMORY,
) -> bytes:
    """Return the content of a reference, only if size and digest match."""
    validate(reference, "blob-reference.json")
    size = reference["size"] - (_BOX_OVERHEAD if reference.get("sealed") else 0)
    if size > max_size:
        raise BlobError(f"the content has {size} bytes, but max_size is {max_size}")
    stored = io.BytesIO()
    _copy_checked(store, reference, stored)
    content = stored.getvalue()
    return unseal_bytes(content, unseal_with) if reference.get("sealed") else content


def save_blob(
    store: BlobStore,
    reference: BlobReference,
    path: str | os.PathLike[str],
    *,
    unseal_with: UnsealKeys = (),
    max_size: int = _MAX_IN_MEMORY,
) -> None:
    """Stream the content of a reference to a file, which changes only if all of it matches.

    A sealed blob has to be held in memory, and only that is bound by max_size.
    """
    validate(reference, "blob-reference.json")
    with _replacing(Path(path)) as file:
        if reference.get("sealed"):
            file.write(read_blob(store, reference, unseal_with=unseal_with, max_size=max_size))
        else:
            _copy_checked(store, reference, file)


def hex_digits(digest: str) -> str:
    """Return the digits of a digest, which are safe in a path."""
    if (match := _DIGEST.fullmatch(digest)) is None:
        raise BlobError(f'{quote(digest)} is not "sha256:" and 64 lower-case hex digits')
    return match[1]


def _read_to_seal(stream: IO[bytes]) -> bytes:
    content = io.BytesIO()
    while chunk := stream.read(_CHUNK_SIZE):
        content.write(chunk)
        if content.tell() > _MAX_IN_MEMORY:
            raise BlobError(f"content to be sealed is limited to {_MAX_IN_MEMORY} bytes")
    return content.getvalue()


def _copy_checked(store: BlobStore, reference: BlobReference, target: IO[bytes]) -> None:
    digest, left = reference["digest"], int(reference["size"])
    hasher = hashlib.sha256()
    with store.get(digest) as source:
        while left >= 0 and (chunk := source.read(min(left + 1, _CHUNK_SIZE))):
            left -= len(chunk)
            hasher.update(chunk)
            target.write(chunk)
    if left:
        comparison = "shorter" if left > 0 else "longer"
        raise BlobError(f"the blob {digest} is {comparison} than {reference['size']} bytes")
    if hasher.hexdigest() != hex_digits(digest):
        raise BlobError(f"the bytes stored as {digest} have another digest")


@contextmanager
def _replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file, for its owner alone, that appears whole or not at all."""
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
