"""Values in normal form: as json.loads would read them from the signed text.

In that form a whole number below 1e21 is an int that a double holds, any other number
is a finite float, and array-index names come first in a dict.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from amfkit._errors import RefusedError, printable, quote
from amfkit._limits import Limits, too_deep

_ARRAY_INDEX = re.compile(r"0|[1-9][0-9]{0,9}")
_LARGEST_ARRAY_INDEX = 2**32 - 2
_EXACT_INTEGERS = 2**53
_SPELT_WITH_EXPONENT = 1e21
_SURROGATE = re.compile("[\ud800-\udfff]")


class UnfitError(Exception):
    """A value that the signed text cannot hold. Whoever catches it knows its place."""


def normal_float(number: float) -> int | float:
    if not math.isfinite(number):
        raise UnfitError("the number is NaN, infinite, or beyond the range of a double")
    if not number.is_integer() or abs(number) >= _SPELT_WITH_EXPONENT:
        return number
    # ECMAScript pads the shortest digits with zeros, where int() gives the exact ones.
    return int(number) if abs(number) <= _EXACT_INTEGERS else int(Decimal(repr(number)))


def normal_integer(number: int | Decimal) -> int | float:
    """Refuse to round an integer, which may be an id or an amount."""
    if -_EXACT_INTEGERS <= number <= _EXACT_INTEGERS:
        return int(number)
    try:
        double = float(number)
    except OverflowError:
        double = math.inf
    if math.isinf(double):
        raise UnfitError("the integer is beyond the range of a double; send it as a string")
    if (signed := int(Decimal(repr(double)))) != number:
        raise UnfitError(
            f"the integer {number} would be signed as {signed}, "
            "because AMF's numbers are doubles; send it as a string"
        )
    return normal_float(double)


def normal_order(members: dict[str, Any]) -> dict[str, Any]:
    if not members or min(members) >= ":":  # ":" follows the digits
        return members
    indexes = [
        name
        for name in members
        if _ARRAY_INDEX.fullmatch(name) and int(name) <= _LARGEST_ARRAY_INDEX
    ]
    return {name: members[name] for name in sorted(indexes, key=int)} | members


def repeated(name: str) -> UnfitError:
    return UnfitError(f"the member name {quote(name)} is repeated")


def normalize(value: object, limits: Limits, convert: Callable[[object], object]) -> Any:
    """Copy a caller's value into normal form. Convert replaces what is not JSON.

    It keeps its own stack, because Python's is shallower than the protocol's limit.
    """
    root = [value]
    stack: list[tuple[Any, Iterator[Any]]] = [(root, iter([0]))]
    path: list[object] = []
    least_size = 0
    try:
        while stack:
            container, places = stack[-1]
            for place in places:
                path[len(stack) - 1 :] = [place]
                item = container[place] = _shallow_copy(container[place], convert)
                # Shared parts can make a small value stand for an endless text.
                least_size += len(item) + 1 if isinstance(item, str) else 1
                least_size += len(place) if isinstance(place, str) else 0
                if least_size > limits.max_size:
                    raise UnfitError(f"this passes the size limit of {limits.max_size} bytes")
                if isinstance(item, dict | list):
                    if len(stack) > limits.max_depth:
                        raise UnfitError(too_deep(limits) + ", or one contains itself")
                    stack.append((item, iter(item if isinstance(item, dict) else range(len(item)))))
                    break
            else:
                stack.pop()
    except UnfitError as fault:
        steps = (str(step).replace("~", "~0").replace("/", "~1") for step in path[1:])
        raise RefusedError("malformed", f"/{printable('/'.join(steps))}: {fault}") from None
    return root[0]


def _shallow_copy(value: object, convert: Callable[[object], object]) -> object:
    if isinstance(value, str):
        return _normal_string(value)
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        return normal_integer(int(value))
    if isinstance(value, float):
        return normal_float(float(value))
    if isinstance(value, list | tuple):
        return list(value)
    if not isinstance(value, Mapping):
        return _shallow_copy(convert(value), convert)
    members = {}
    for key, item in value.items():
        if not isinstance(key, str):
            raise UnfitError(f"a member name must be a str, not {type(key).__name__}")
        if (name := _normal_string(key)) in members:
            raise repeated(name)
        members[name] = item
    return normal_order(members)


def _normal_string(text: str) -> str:
    text = str.__str__(text)  # the value of a subclass, such as an enum, and not its name
    if text.isascii() or not _SURROGATE.search(text):
        return text
    # Python keeps the halves of a pair apart; to every reader they are one character.
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
