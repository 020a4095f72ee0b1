"""What several test files share."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

import amfkit

REPOSITORY = Path(__file__).resolve().parents[3]
SECRET = amfkit.Secret("conformance-secret-do-not-use")


def vector_lines(name):
    return (REPOSITORY / "conformance" / "vectors" / f"{name}.jsonl").read_bytes().splitlines()


def vectors(*names):
    cases = [json.loads(line) for name in names for line in vector_lines(name)]
    return [pytest.param(case, id=case["name"]) for case in cases]


def tool(name):
    """Find a program. CI must have it; elsewhere its absence skips the test."""
    if path := shutil.which(name):
        return path
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop(f"{name} is not installed")


@contextmanager
def refused(reason, match=None):
    with pytest.raises(amfkit.RefusedError, match=match) as caught:
        yield caught
    assert caught.value.reason == reason


def sign_data(data, **options):
    return amfkit.sign("a", "b", amfkit.event("t", data), SECRET, **options)
