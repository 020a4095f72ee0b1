import json
import pickle
import subprocess
from datetime import datetime, timedelta, timezone

import pytest
from support import SECRET, refused, sign_data, tool

import amfkit

PING = amfkit.event("ping")
KEY = amfkit.PrivateKey(bytes(range(32)))
EXPIRY = datetime(2020, 1, 1, tzinfo=timezone.utc)
AGENTS = {
    "a": {
        "keys": [
            {"ed25519": KEY.public.hex(), "notAfter": "2020-01-01T01:00:00+01:00"},
            {"secretEnv": "A_SECRET"},
        ],
        "loginSecretEnv": "A_LOGIN",
    },
    "b": {},
}
ENVIRON = {"A_SECRET": "conformance-secret-do-not-use", "A_LOGIN": "login"}


def keyring(agents=AGENTS, environ=ENVIRON):
    return amfkit.Keyring.parse(json.dumps({"agents": agents}).encode(), environ)


@pytest.fixture(scope="module")
def key_files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    for algorithm in ("ed25519", "x25519", "ed448"):
        path = folder / algorithm
        subprocess.check_call([tool("openssl"), "genpkey", "-algorithm", algorithm, "-out", path])
        subprocess.check_call(["openssl", "pkey", "-in", path, "-pubout", "-out", f"{path}.pub"])
    return folder


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "private", "public"),
    [
        ("ed25519", amfkit.PrivateKey, amfkit.PublicKey),
        ("x25519", amfkit.UnsealKey, amfkit.SealKey),
    ],
)
def test_key_files(key_files, name, private, public, encoding):
    want = public.load(key_files / f"{name}.pub").hex()
    text = "\n" + (key_files / f"{name}.pub").read_text() + (key_files / name).read_text()
    content = text.replace("\n", "\r\n").encode(encoding)
    assert private.parse(content).public.hex() == want
    assert public.parse(content).hex() == want
    assert public.parse(f"{want}\r\n".encode(encoding)).hex() == want


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("ed25519.pub", "an Ed25519 public key"),
        ("x25519", "an X25519 private key"),
        ("ed448", "holds no Ed25519 or X25519 key"),
    ],
)
def test_a_file_of_another_kind(key_files, name, found):
    with pytest.raises(ValueError, match=f"{name}: expected an Ed25519 private key.*{found}"):
        amfkit.PrivateKey.load(key_files / name)


@pytest.mark.parametrize(
    ("make", "argument", "cause"),
    [
        (amfkit.Secret, "", "empty"),
        (amfkit.Secret, "\ud83d", "lone surrogate"),
        (amfkit.PrivateKey, bytes(64), "takes 32 bytes"),
        (amfkit.PrivateKey.parse, "00" * 32, "no PEM block"),
        (amfkit.SealKey, bytes(32), "small order"),
        (amfkit.PublicKey, bytes(32), "small order"),
        (amfkit.PublicKey.parse, "ee" + "ff" * 31, "small order"),
        (
            amfkit.PublicKey.parse,
            "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
            "small order",
        ),
    ],
)
def test_unusable_keys(make, argument, cause):
    with pytest.raises(ValueError, match=cause):
        make(argument)


@pytest.mark.parametrize("kind", [amfkit.Secret, amfkit.PrivateKey, amfkit.UnsealKey])
def test_keys_never_print(kind):
    key = kind(b"s" * 32)
    assert {repr(key), str(key), f"{key}"} == {f"amfkit.{kind.__name__}(hidden)"}
    with pytest.raises(TypeError):
        vars(key)
    with pytest.raises(TypeError, match="cannot be pickled"):
        pickle.dumps(key)


def test_text_in_place_of_a_key_is_not_shown():
    with pytest.raises(TypeError, match=r"not a str$"):
        amfkit.sign("a", "b", PING, "hunter2")
    with pytest.raises(TypeError, match=r"not a str$"):
        amfkit.open(sign_data(1), "hunter2")


def test_a_key_in_place_of_its_path_is_not_shown():
    pem = "-----BEGIN PRIVATE KEY-----\nhunter2\n-----END PRIVATE KEY-----\n"
    with pytest.raises(ValueError, match=r"^load takes a path; .*PrivateKey\.parse$"):
        amfkit.PrivateKey.load(pem)


def test_a_look_up_may_answer_none():
    with pytest.raises(amfkit.UnknownSenderError):
        amfkit.open(sign_data(1), {"b": [SECRET]}.get)


def test_the_key_decides_the_algorithm():
    with refused("signature", "but the key is an Ed25519 key"):
        amfkit.open(sign_data(1), KEY.public)
    with refused("signature", "but the key is a shared secret"):
        amfkit.open(amfkit.sign("a", "b", PING, KEY), SECRET)


def test_keys_verify_only_their_own_agent():
    assert amfkit.open(sign_data(1), keyring()).sender == "a"
    assert amfkit.open(sign_data(1), {"a": [KEY.public, SECRET]}.get).sender == "a"
    for sender in ("b", "stranger"):
        with pytest.raises(amfkit.UnknownSenderError, match=sender):
            amfkit.open(amfkit.sign(sender, "a", PING, SECRET), keyring())
    with refused("signature", "does not match"):
        amfkit.open(amfkit.sign("a", "b", PING, keyring()["a"].login_secret), keyring())


def test_expiry_goes_by_the_verifiers_clock():
    backdated = amfkit.sign("a", "b", PING, KEY, sent_at="2019-01-01T00:00:00Z")
    assert amfkit.open(backdated, keyring(), at=EXPIRY).payload == PING
    for at in (None, EXPIRY + timedelta(microseconds=1)):
        with pytest.raises(amfkit.KeyExpiredError):
            amfkit.open(backdated, keyring(), at=at)


def test_an_unset_variable_is_named():
    with refused("signature", "A_SECRET, which is not set"):
        amfkit.open(sign_data(1), keyring(environ={"A_SECRET": ""}))


@pytest.mark.parametrize(
    ("agents", "cause"),
    [
        ({"a": {"keys": [{"secretEnv": "A", "notafter": ""}]}}, "/agents/a/keys/0: .*notafter"),
        ({"a": {"keys": [{}]}}, "exactly one of"),
        ({"": {}}, "/agents: "),
        ({"a": {"x25519": "00" * 32}}, 'agent "a": .*small order'),
        (AGENTS | {"b": {"loginSecretEnv": "A_SECRET"}}, "both messages and logins"),
    ],
)
def test_invalid_keyrings(agents, cause):
    with pytest.raises(ValueError, match=cause):
        keyring(agents)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_keyring_files(tmp_path, encoding):
    path = tmp_path / "key ring.json"
    path.write_text(json.dumps({"agents": AGENTS}, indent=2), encoding, newline="\r\n")
    assert list(amfkit.Keyring.load(path, ENVIRON)) == ["a", "b"]
