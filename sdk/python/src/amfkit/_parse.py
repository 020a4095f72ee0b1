"""Strict reading of JSON into normal form."""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from itertools import accumulate
from typing import Any, NoReturn

from amfkit._errors import RefusedError
from amfkit._limits import Limits, check_size, too_deep
from amfkit._values import UnfitError, normal_float, normal_integer, normal_order, repeated

_ALWAYS_EXACT_DIGITS = 15
_EXPONENT_DIGITS = 18  # as in the Go package
_LONG_EXPONENT = re.compile(rf"[eE][+-]?0*[1-9][0-9]{{{_EXPONENT_DIGITS}}}")
_SPACE = re.compile(r"[ \t\n\r]*")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


def _read_float(literal: str) -> int | float:
    if len(literal) > _EXPONENT_DIGITS and _LONG_EXPONENT.search(literal):
        raise UnfitError(f"the exponent is above the limit of {_EXPONENT_DIGITS} digits")
    return normal_float(float(literal))


def _read_rounded_integer(literal: str) -> int | float:
    return int(literal) if len(literal) <= _ALWAYS_EXACT_DIGITS else _read_float(literal)


def _read_exact_integer(literal: str) -> int | float:
    return normal_integer(Decimal(literal))


def _read_constant(literal: str) -> NoReturn:
    raise UnfitError(f"{literal} is not JSON")


def _read_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise UnfitError
    return normal_order(members)


def _decoder(read_integer: Callable[[str], int | float]) -> json.JSONDecoder:
    return json.JSONDecoder(
        object_pairs_hook=_read_object,
        parse_float=_read_float,
        parse_int=read_integer,
        parse_constant=_read_constant,
    )


_ROUNDING = _decoder(_read_rounded_integer)
_EXACT = _decoder(_read_exact_integer)


def parse(data: bytes, limits: Limits, *, exact_integers: bool = False) -> Any:
    """Read one JSON value, or refuse it as malformed."""
    check_size(len(data), limits)
    if _nests_deeper(data, limits.max_depth):
        raise RefusedError("malformed", too_deep(limits))
    decoder = _EXACT if exact_integers else _ROUNDING
    try:
        text = data.decode()
        try:
            return decoder.decode(text)
        except (RecursionError, UnfitError):
            pass
        return _StepwiseReader(text, decoder).read()
    except UnicodeDecodeError as fault:
        detail = f"byte {fault.start}: the text is not UTF-8"
    except json.JSONDecodeError as fault:
        cause = fault.msg.removesuffix(" at").removesuffix(" starting")
        if text.startswith("\ufeff"):
            cause = "JSON must not begin with a byte-order mark"
        elif not text.strip():
            cause = "the text is empty"
        detail = f"line {fault.lineno}, column {fault.colno}: {cause}"
    raise RefusedError("malformed", detail)


def file_text(content: bytes) -> str:
    """Decode a file as an editor may have saved it: in UTF-16, or with a byte-order mark."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise ValueError("the file is not text in UTF-8 or UTF-16") from None


def _nests_deeper(data: bytes, limit: int) -> bool:
    """Tell before json recurses, since a raised recursion limit lets it overflow the C stack."""
    if data.count(b"[") + data.count(b"{") <= limit:
        return False
    structure = data.replace(b"\\\\", b"").replace(b'\\"', b"").translate(None, _NOT_STRUCTURE)
    brackets = b"".join(structure.replace(b'""', b"").split(b'"')[::2])
    steps = memoryview(brackets.translate(_DEPTH_STEPS)).cast("b")
    return any(map(limit.__lt__, accumulate(steps)))


class _StepwiseReader:
    """Does slowly what json cannot: nest past the recursion limit, and place a hook's fault."""

    def __init__(self, text: str, decoder: json.JSONDecoder) -> None:
        self._text = text
        self._decoder = decoder
        self._at = 0

    def read(self) -> Any:
        try:
            value = self._value()
        except UnfitError as fault:
            self._fail(str(fault))
        if self._peek():
            self._fail("Extra data")
        return value

    def _value(self) -> Any:
        unfinished: list[Any] = []
        names: list[str] = []
        while True:
            if self._take("["):
                value: Any = []
                if not self._take("]"):
                    unfinished.append(value)
                    continue
            elif self._take("{"):
                value = {}
                if not self._take("}"):
                    unfinished.append(value)
                    names.append(self._name(value))
                    continue
            else:
                value, self._at = self._decoder.raw_decode(self._text, self._at)
            while unfinished and self._add(unfinished[-1], value, names):
                value = unfinished.pop()
                if isinstance(value, dict):
                    value = normal_order(value)
            if not unfinished:
                return value

    def _add(self, container: list[Any] | dict[str, Any], value: Any, names: list[str]) -> bool:
        """Put value into container, and tell whether that ends there."""
        if isinstance(container, list):
            container.append(value)
        else:
            container[names.pop()] = value
        if self._take("]" if isinstance(container, list) else "}"):
            return True
        self._expect(",")
        if isinstance(container, dict):
            names.append(self._name(container))
        return False

    def _name(self, members: dict[str, Any]) -> str:
        if self._peek() != '"':
            self._fail("Expecting property name enclosed in double quotes")
        name, end = self._decoder.raw_decode(self._text, self._at)
        if name in members:
            raise repeated(name)
        self._at = end
        self._expect(":")
        return str(name)

    def _peek(self) -> str:
        if space := _SPACE.match(self._text, self._at):
            self._at = space.end()
        return self._text[self._at : self._at + 1]

    def _take(self, char: str) -> bool:
        found = self._peek() == char
        self._at += found
        return found

    def _expect(self, char: str) -> None:
        if not self._take(char):
            self._fail(f"Expecting '{char}' delimiter")

    def _fail(self, cause: str) -> NoReturn:
        raise json.JSONDecodeError(cause, self._text, self._at)
