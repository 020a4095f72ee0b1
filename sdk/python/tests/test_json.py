"""Where Python's json differs from ECMAScript's."""

import enum
import json
import math
import random
import struct
import subprocess
import sys

import pytest
from support import SECRET, refused, sign_data, tool, vector_lines

import amfkit
from amfkit import _parse, _stringify

NAMES = ["", "a", "0", "7", "10", "01", "-1", "4294967294", "4294967295", "\u0663", "1\n", "é"]
PIECES = ['"', "\\", "[", "}", "\ud83d", "\ude00", "😀", "\x00", "\x7f", "\u2028", "1e-07,", "/"]


def random_value(rng, depth=0):
    match rng.randrange(8 if depth < 4 else 6):
        case 0:
            number = struct.unpack("d", rng.randbytes(8))[0]
            return number if math.isfinite(number) else -0.0
        case 1:
            return float(f"{rng.randrange(-999, 999)}e{rng.randrange(-13, 24)}")
        case 2:
            return rng.randrange(-(2**53), 2**53) >> rng.randrange(54)
        case 3 | 4:
            return "".join(rng.choices(PIECES, k=rng.randrange(5)))
        case 5:
            return rng.choice([None, True, False])
        case 6:
            return [random_value(rng, depth + 1) for _ in range(rng.randrange(4))]
    return {name: random_value(rng, depth + 1) for name in rng.sample(NAMES, rng.randrange(5))}


def data_text(wire):
    return wire.partition(b'"data":')[2].rpartition(b'},"signature"')[0]


def nested(depth, core):
    return b'[{"a":' * (depth // 2) + core + b"}]" * (depth // 2)


def event_text(data):
    return b'{"type":"event","topic":"t","data":%b}' % data


def test_signed_text_is_that_of_node():
    rng = random.Random(1)
    values = [random_value(rng) for _ in range(5000)]
    texts = [json.dumps(value).encode() for value in values]
    script = """for (const line of fs.readFileSync(0, "utf8").split("\\n"))
        console.log("%s", JSON.stringify(JSON.parse(line)))"""
    output = subprocess.check_output([tool("node"), "-e", script], input=b"\n".join(texts))
    for value, text, want in zip(values, texts, output.splitlines(), strict=True):
        wire = sign_data(value)
        assert data_text(wire) == want
        respelt = wire.replace(b'"data":' + want, b'"data":' + text)
        assert repr(amfkit.open(respelt, SECRET).payload["data"]) == repr(json.loads(want))


def test_paths_for_deep_values_agree_with_json():
    def outcome(read, text):
        try:
            return repr(read(text))
        except (json.JSONDecodeError, _parse.UnfitError):
            return "refused"

    def read_stepwise(text):
        return _parse._StepwiseReader(text, _parse._ROUNDING).read()

    rng = random.Random(2)
    for _ in range(5000):
        text = json.dumps(random_value(rng), indent=rng.choice([None, 1]))
        value = _parse._ROUNDING.decode(text)
        assert "".join(_stringify._pieces(value)) == _stringify._encode(value)
        at = rng.randrange(len(text))
        mutant = text[:at] + rng.choice(["", *'[]{},:"0 \\']) + text[at + rng.randrange(2) :]
        for candidate in (text, mutant):
            assert outcome(read_stepwise, candidate) == outcome(_parse._ROUNDING.decode, candidate)


def test_mutated_envelopes_are_refused_or_unchanged():
    rng = random.Random(3)
    for wire in vector_lines("traffic-small"):
        for _ in range(10):
            at = rng.randrange(len(wire))
            mutant = wire[:at] + rng.randbytes(rng.randrange(2)) + wire[at + rng.randrange(3) :]
            try:
                message = amfkit.open(mutant, SECRET)
            except amfkit.RefusedError:
                continue
            assert message.wire == wire


class Colour(str, enum.Enum):
    RED = "red"


@pytest.mark.parametrize(
    ("value", "want"),
    [
        (
            [1.0, -0.0, 1e21, 1e-7, 1.5e-6, -1e-5, 1e-10],
            b"[1,0,1e+21,1e-7,0.0000015,-0.00001,1e-10]",
        ),
        ([2.0**60, 10**20, 10**21], b"[1152921504606847000,100000000000000000000,1e+21]"),
        (["1e-07,", 1e-7], b'["1e-07,",1e-7]'),
        ("\ude00\ud83d\ude00", '"\\ude00😀"'.encode()),
        ({"b": 1, "10": 2, "9": 3, "09": 4}, b'{"9":3,"10":2,"b":1,"09":4}'),
        ({Colour.RED: (Colour.RED, True)}, b'{"red":["red",true]}'),
    ],
)
def test_spelling(value, want):
    assert data_text(sign_data(value)) == want


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (math.nan, "NaN"),
        (-math.inf, "infinite"),
        (2**53 + 1, "9007199254740993 would be signed as 9007199254740992"),
        (2**60, "would be signed as 1152921504606847000"),
        pytest.param(10**5000, "beyond the range", id="huge"),
        (b"x", "bytes is not JSON"),
        ({1: 2}, "must be a str, not int"),
        ({"😀": 1, "\ud83d\ude00": 2}, "repeated"),
    ],
)
def test_signing_names_the_value_that_it_refuses(value, cause):
    with refused("malformed", f"/payload/data/a~1b/1: .*{cause}"):
        sign_data({"first": [[0]], "a/b": [{}, value]})


@pytest.mark.parametrize("zero", [b"1e-999999999999999999", b"0e+00000000000000000000001"])
def test_exponents_within_the_limit(zero):
    wire = sign_data([0]).replace(b"[0]", b"[%b]" % zero)
    assert amfkit.open(wire, SECRET).payload["data"] == [0]


@pytest.mark.parametrize(
    ("text", "detail"),
    [
        (b'{"a":1,\n "\\u0061":2}', 'line 2, column 2: the member name "a" is repeated'),
        (b"[0, 1e999]", "line 1, column 5: .*beyond the range"),
        (b"[0e1000000000000000000]", "column 2: the exponent is above the limit of 18 digits"),
        (b"[1E-1000000000000000000]", "the exponent is above the limit"),
        pytest.param(b"9" * 5000, "beyond the range", id="huge"),
        (b"\r\n", "the text is empty"),
        (b"[-Infinity]", "-Infinity is not JSON"),
        (b"\xef\xbb\xbf{}", "byte-order mark"),
        (b'"\xed\xa0\xbd"', "byte 1: the text is not UTF-8"),
        ('"\ud83d"', "not UTF-8"),
    ],
)
def test_opening_names_place_and_cause(text, detail):
    with refused("malformed", detail):
        amfkit.open(text, SECRET)


def test_signing_text_refuses_to_round_an_integer():
    with refused("malformed", "column 36: the integer 9007199254740993"):
        amfkit.sign("a", "b", event_text(b"9007199254740993"), SECRET)


@pytest.mark.parametrize("limit", [8, 1000, 30_000])
def test_depth_limit(limit):
    limits = amfkit.Limits(max_depth=limit)
    data = nested(limit - 2, b'"[[\\"[\\\\"')
    wire = amfkit.sign("a", "b", event_text(data), SECRET, limits=limits)
    assert data_text(wire) == data
    assert amfkit.open(wire, SECRET, limits=limits).wire == wire
    with refused("malformed", "nest deeper"):
        amfkit.open(wire, SECRET, limits=amfkit.Limits(max_depth=limit - 1))
    with refused("malformed", "nest deeper"):
        amfkit.sign("a", "b", event_text(b"[%b]" % data), SECRET, limits=limits)


def test_a_raised_recursion_limit_does_not_crash():
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(10**8)
    try:
        with refused("malformed", "nest deeper"):
            amfkit.open(b"[" * 10**6, SECRET)
    finally:
        sys.setrecursionlimit(before)


def test_size_limit():
    wire = sign_data("x" * 500)
    exact, tight = amfkit.Limits(max_size=len(wire)), amfkit.Limits(max_size=len(wire) - 1)
    amfkit.open(sign_data("x" * 500, limits=exact), SECRET, limits=exact)
    with refused("malformed", "size limit"):
        amfkit.open(wire, SECRET, limits=tight)
    with refused("malformed", "size limit"):
        sign_data("x" * 500, limits=tight)


def test_endless_values_are_refused():
    loop = []
    loop.append(loop)
    with refused("malformed", "contains itself"):
        sign_data(loop)
    doubling = [{"x" * 10_000: 0}]
    for _ in range(60):
        doubling = [doubling, doubling]
    with refused("malformed", "size limit"):
        sign_data(doubling)
