"""Builders of the five payloads. Each writes its members in the protocol's order."""

from datetime import datetime
from enum import Enum
from typing import Any, Final

from amfkit._errors import RefusedError
from amfkit._time import timestamp
from amfkit.types import (
    ErrorPayload,
    Event,
    Heartbeat,
    HeartbeatStatus,
    Metadata,
    TaskRequest,
    TaskResult,
    TaskStatus,
)

_RESERVED_PREFIX = "amf."


class _Absent(Enum):
    ABSENT = "absent"


ABSENT: Final = _Absent.ABSENT
"""Leaves input, output or data out. None is JSON's null, which makes another message."""


def task_request(
    task_id: str,
    description: str,
    input: Any = ABSENT,
    *,
    deadline: datetime | str | None = None,
    metadata: Metadata | None = None,
) -> TaskRequest:
    """Build a request that the recipient carry out a task."""
    payload = TaskRequest(type="task-request", taskId=task_id, description=description)
    if input is not ABSENT:
        payload["input"] = input
    if deadline is not None:
        payload["deadline"] = timestamp(deadline)
    if metadata is not None:
        payload["metadata"] = metadata
    return payload


def task_result(
    task_id: str,
    status: TaskStatus,
    output: Any = ABSENT,
    *,
    error: str | None = None,
    metadata: Metadata | None = None,
) -> TaskResult:
    """Build the outcome of a task."""
    payload = TaskResult(type="task-result", taskId=task_id, status=status)
    if output is not ABSENT:
        payload["output"] = output
    if error is not None:
        payload["error"] = error
    if metadata is not None:
        payload["metadata"] = metadata
    return payload


def event(topic: str, data: Any = ABSENT, *, metadata: Metadata | None = None) -> Event:
    """Build a notice. Topics that begin with "amf." are reserved for extensions."""
    if topic.startswith(_RESERVED_PREFIX):
        raise RefusedError(
            "schema",
            f'/payload/topic: topics that begin with "{_RESERVED_PREFIX}" '
            "are reserved for the protocol",
        )
    payload = Event(type="event", topic=topic)
    if data is not ABSENT:
        payload["data"] = data
    if metadata is not None:
        payload["metadata"] = metadata
    return payload


def heartbeat(
    status: HeartbeatStatus, *, load: float | None = None, metadata: Metadata | None = None
) -> Heartbeat:
    """Build an agent's report on its health. Load runs from 0 to 1."""
    payload = Heartbeat(type="heartbeat", status=status)
    if load is not None:
        payload["load"] = load
    if metadata is not None:
        payload["metadata"] = metadata
    return payload


def error(
    code: str,
    message: str,
    *,
    related_message_id: str | None = None,
    metadata: Metadata | None = None,
) -> ErrorPayload:
    """Build the report of a fault: code is for programs, message for people."""
    payload = ErrorPayload(type="error", code=code, message=message)
    if related_message_id is not None:
        payload["relatedMessageId"] = related_message_id
    if metadata is not None:
        payload["metadata"] = metadata
    return payload
