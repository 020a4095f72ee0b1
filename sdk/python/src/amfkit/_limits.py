"""The bounds on an envelope."""

from dataclasses import dataclass

from amfkit._errors import RefusedError


@dataclass(frozen=True)
class Limits:
    """Bounds an envelope, both when it is signed and when it is opened."""

    max_size: int = 16 << 20
    """The length of the longest envelope, in bytes."""
    max_depth: int = 1000
    """How deep arrays and objects may nest, the envelope included."""


DEFAULT_LIMITS = Limits()


def check_size(size: int, limits: Limits) -> None:
    if size > limits.max_size:
        raise RefusedError(
            "malformed", f"the envelope is above the size limit of {limits.max_size} bytes"
        )


def too_deep(limits: Limits) -> str:
    return f"arrays and objects nest deeper than the limit of {limits.max_depth}"
