"""ECMAScript's JSON.stringify for values in normal form, and the texts made with it."""

import json
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

HEADER_MEMBERS = ("id", "sender", "recipient", "sentAt")
SIGNED_MEMBERS = (*HEADER_MEMBERS, "payload")

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode

# In normal form, the only numbers that json spells otherwise have these exponents.
_SMALL_EXPONENT = re.compile(r"e-0[5-9](?![^,\]}])")
_STRING_OR_SMALL_NUMBER = re.compile(
    r'"[^"\\]*(?:\\.[^"\\]*)*"|(?<![0-9.])([0-9](?:\.[0-9]+)?)e-0([5-9])'
)


def stringify(value: object) -> bytes:
    try:
        text = _encode(value)
    except RecursionError:
        text = "".join(_pieces(value))
    if _SMALL_EXPONENT.search(text):
        text = _STRING_OR_SMALL_NUMBER.sub(_respell, text)
    # Only lone surrogates fail to encode, and this escapes them as ECMAScript does.
    return text.encode("utf-8", "backslashreplace")


def signed_text(envelope: Mapping[str, Any]) -> bytes:
    return stringify({name: envelope[name] for name in SIGNED_MEMBERS})


def wire_text(signed: bytes, signature: str) -> bytes:
    return b'{"amf":"0.1",%b,"signature":"%b"}' % (signed[1:-1], signature.encode())


def _respell(match: re.Match[str]) -> str:
    digits, exponent = match.groups()
    if digits is None:
        return match[0]
    return f"{digits}e-{exponent}" if exponent >= "7" else format(Decimal(match[0]), "f")


def _pieces(root: object) -> Iterator[str]:
    """Encode what nests past Python's recursion limit."""
    stack: list[tuple[Iterator[tuple[str, object]], str]] = [(iter([("", root)]), "")]
    while stack:
        for lead, value in stack[-1][0]:
            yield lead
            if isinstance(value, dict | list):
                opening, closing = "{}" if isinstance(value, dict) else "[]"
                yield opening
                stack.append((_children(value), closing))
                break
            yield _encode(value)
        else:
            yield stack.pop()[1]


def _children(container: dict[str, Any] | list[Any]) -> Iterator[tuple[str, object]]:
    """Yield each value with the text that comes before it."""
    for index, child in enumerate(container):
        comma = "," if index else ""
        if isinstance(container, dict):
            yield f"{comma}{_encode(child)}:", container[child]
        else:
            yield comma, child
