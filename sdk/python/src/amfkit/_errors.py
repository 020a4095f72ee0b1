"""The refusal of a message, and how text from one is shown."""

from typing import Literal, TypeAlias

Reason: TypeAlias = Literal["malformed", "schema", "signature", "unseal"]
"""The check that refused a message, by its name in the protocol."""


class RefusedError(ValueError):
    """The refusal to open or to sign a message. No other error is a verdict on one."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}"


class UnknownSenderError(RefusedError):
    """The reason is "signature", because there is no key for the sender."""


class KeyExpiredError(RefusedError):
    """The reason is "signature", because only an expired key matches."""


def printable(text: str, longest: int = 500) -> str:
    """Make text from elsewhere short, and safe for a terminal or a log."""
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:longest])
    return shown + "..." if len(text) > longest else shown


def quote(text: str) -> str:
    return f'"{printable(text, 100)}"'
