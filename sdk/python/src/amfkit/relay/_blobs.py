"""The relay as a store of blobs."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from http import HTTPStatus
from http.client import HTTPResponse
from typing import IO
from urllib.parse import urlencode

from amfkit._blobs import Readable, hex_digits
from amfkit.relay._http import RelayError, discard_answer, network_faults, retry
from amfkit.relay._session import Session


class RelayStore:
    def __init__(self, session: Session, retry_for: float) -> None:
        self._session = session
        self._retry_for = retry_for

    def put(self, digest: str, content: IO[bytes], readers: Sequence[str]) -> None:
        path = _path(digest)
        if readers:
            path += "?" + urlencode({"for": readers}, doseq=True, errors="surrogatepass")
        headers = {
            "Content-Type": "application/octet-stream",
            "Content-Length": str(content.seek(0, os.SEEK_END)),
        }
        retry(
            lambda: discard_answer(self._session.request("PUT", path, content, headers)),
            self._retry_for,
        )

    @contextmanager
    def get(self, digest: str) -> Iterator[Readable]:
        path = _path(digest)
        with ExitStack() as stack:
            try:
                response = retry(
                    lambda: stack.enter_context(self._session.request("GET", path)), self._retry_for
                )
            except RelayError as fault:
                if fault.status != HTTPStatus.NOT_FOUND:
                    raise
                raise FileNotFoundError(f"the relay has no blob {digest} for this agent") from fault
            yield _Download(response)


class AttachmentStore(RelayStore):
    """For what is attached while sending. The relay shows a blob only to named readers."""

    def put(self, digest: str, content: IO[bytes], readers: Sequence[str]) -> None:
        if not readers:
            raise ValueError(
                "nobody could read an Attachment of a broadcast; "
                "store it with put_blob, name its readers, and send the reference"
            )
        super().put(digest, content, readers)


class _Download:
    """Tells a broken connection from a blob that is short."""

    def __init__(self, response: HTTPResponse) -> None:
        self._response = response

    def read(self, size: int, /) -> bytes:
        with network_faults():
            chunk = self._response.read(size)
            if not chunk and self._response.length:
                raise ConnectionResetError("the download was cut short")
        return chunk


def _path(digest: str) -> str:
    return f"/v1/blobs/sha256:{hex_digits(digest)}"
