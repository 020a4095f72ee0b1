"""RFC 3339 timestamps."""

import calendar
import re
from datetime import datetime, timedelta, timezone

from amfkit._errors import quote

_TIMESTAMP = re.compile(
    r"(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])[Tt]([01]\d|2[0-3]):([0-5]\d):([0-5]\d|60)"
    r"(?:\.(\d+))?(?:[Zz]|([+-])([01]\d|2[0-3]):([0-5]\d))",
    re.ASCII,
)
_MINUTES_A_DAY = 24 * 60


def is_timestamp(text: str) -> bool:
    return _match(text) is not None


def parse_timestamp(text: str) -> datetime:
    """Return the instant of an RFC 3339 timestamp, to the microsecond.

    A leap second becomes the first second of the next day. Years outside 1 to 9999,
    which datetime cannot hold, raise ValueError, as does any other text.
    """
    if (match := _match(text)) is None:
        raise ValueError(f"{quote(text)} is not a timestamp in RFC 3339")
    year, month, day, hour, minute, second = map(int, match.groups()[:6])
    microseconds = int((match[7] or "")[:6].ljust(6, "0"))
    zone = timezone(timedelta(minutes=_offset(match)))
    try:
        whole_minute = datetime(year, month, day, hour, minute, tzinfo=zone)
        return whole_minute + timedelta(seconds=second, microseconds=microseconds)
    except (OverflowError, ValueError):
        raise ValueError(f"{quote(text)} is outside the years that datetime holds") from None


def timestamp(instant: datetime | str) -> str:
    """Write a datetime as JavaScript does, and leave text as it stands."""
    if not isinstance(instant, datetime):
        return instant
    utc = aware(instant).astimezone(timezone.utc)
    return utc.isoformat(timespec="milliseconds").removesuffix("+00:00") + "Z"


def aware(instant: datetime) -> datetime:
    if instant.utcoffset() is None:
        raise ValueError("the datetime has no zone, so it is ambiguous; give it a tzinfo")
    return instant


def now() -> datetime:
    return datetime.now(timezone.utc)


def _match(text: str) -> re.Match[str] | None:
    if (match := _TIMESTAMP.fullmatch(text)) is None:
        return None
    if match[3] > "28" and int(match[3]) > calendar.monthrange(int(match[1]), int(match[2]))[1]:
        return None
    if match[6] == "60":
        next_minute_in_utc = int(match[4]) * 60 + int(match[5]) - _offset(match) + 1
        if next_minute_in_utc % _MINUTES_A_DAY:
            return None
    return match


def _offset(match: re.Match[str]) -> int:
    sign, hours, minutes = match.group(8, 9, 10)
    return int(sign + "1") * (int(hours) * 60 + int(minutes)) if sign else 0
