"""Validation against the schema files that ship with the package."""

import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import Any

import fastjsonschema

from amfkit._errors import RefusedError, printable
from amfkit._time import is_timestamp

_BASE_URL = "https://amfkit.github.io/amfkit/schema/"
_PAYLOAD = "envelope.json#/$defs/payload"


def validate(value: object, schema: str, place: str = "") -> None:
    """Refuse a value that fails a schema, such as "keyring.json". Place is where it stands."""
    try:
        _validator(schema)(value)
    except fastjsonschema.JsonSchemaValueException as fault:
        place += "".join(f"/{step}" for step in fault.path[1:])
        cause = _explain(fault, place)
    else:
        return
    raise RefusedError("schema", printable(f"{place}: {cause}" if place else cause))


def validate_payload(payload: object) -> None:
    validate(payload, _PAYLOAD, "/payload")


def _load(url: str) -> Any:
    """Stand in for the validator's own loader, which would fetch the URL."""
    return json.loads((files("amfkit") / "schemas" / url.removeprefix(_BASE_URL)).read_bytes())


@cache
def _validator(schema: str) -> Callable[[object], object]:
    validator: Callable[[object], object] = fastjsonschema.compile(
        {"$ref": _BASE_URL + schema},
        handlers={"https": _load},
        formats={"date-time": is_timestamp},
        use_default=False,
    )
    return validator


@cache
def _payload_schemas() -> dict[str, str]:
    """Return the file of each payload by its type."""
    names = [branch["$ref"] for branch in _load("envelope.json")["$defs"]["payload"]["oneOf"]]
    return {_load(name)["properties"]["type"]["const"]: name for name in names}


def _explain(fault: Any, place: str) -> str:
    """Say in the protocol's terms what the schemas say with patterns and oneOf."""
    title = fault.definition.get("title")
    if title == "Payload":
        return _explain_payload(fault.value, place)
    if title == "Timestamp" and fault.rule != "type":
        if is_timestamp(fault.value + "Z"):
            return (
                "the timestamp has no zone, so it is ambiguous; "
                'end it with "Z" for UTC, or an offset such as "+02:00"'
            )
        return 'this is not a real date and time in RFC 3339, such as "2026-04-14T10:00:00.000Z"'
    if place == "/signature" and fault.rule == "pattern":
        return 'a signature is 64 lower-case hex digits, or "ed25519:" and 128 of them'
    if title == "KeyringKey" and fault.rule == "oneOf":
        return 'a key has exactly one of "ed25519" and "secretEnv"'
    return "the value" + str(fault.message).removeprefix(fault.name)


def _explain_payload(payload: object, place: str) -> str:
    schemas = _payload_schemas()
    tag = payload.get("type") if isinstance(payload, dict) else None
    if isinstance(tag, str) and tag in schemas:
        validate(payload, schemas[tag], place)  # raises the fault of the branch that the tag chose
    return f'a payload is an object whose "type" is one of {", ".join(schemas)}'
