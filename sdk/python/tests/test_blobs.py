import io

import pytest
from support import SECRET, refused, sign_data

import amfkit

ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # FIPS 180's example
REFERENCE = {"digest": f"sha256:{ABC}", "size": 3, "mediaType": "text/plain"}


@pytest.fixture
def store(tmp_path):
    return amfkit.DirectoryStore(tmp_path / "store")


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def test_layout(store, tmp_path):
    for content in (b"abc", io.BytesIO(b"abc")):
        assert amfkit.put_blob(store, content, "text/plain") == REFERENCE
    assert files_in(tmp_path) == [tmp_path / "store" / "sha256" / "ba" / ABC]
    assert amfkit.read_blob(store, REFERENCE) == b"abc"


@pytest.mark.parametrize(
    ("stored", "cause"), [(b"ab", "shorter"), (b"abcd", "longer"), (b"abd", "another digest")]
)
def test_damage_is_an_error_and_changes_no_file(store, tmp_path, stored, cause):
    store.put(REFERENCE["digest"], io.BytesIO(stored), [])
    target = tmp_path / "target"
    target.write_bytes(b"before")
    with pytest.raises(amfkit.BlobError, match=cause):
        amfkit.read_blob(store, REFERENCE)
    with pytest.raises(amfkit.BlobError, match=cause):
        amfkit.save_blob(store, REFERENCE, target)
    assert sorted(path.read_bytes() for path in files_in(tmp_path)) == [stored, b"before"]


def test_bad_references(store):
    with refused("schema", "/digest"):
        amfkit.read_blob(store, REFERENCE | {"digest": "sha256:../other"})
    with pytest.raises(amfkit.BlobError, match="hex digits"):
        store.get("sha256:../other")
    with pytest.raises(amfkit.BlobError, match="max_size is 2"):
        amfkit.read_blob(store, REFERENCE, max_size=2)
    with pytest.raises(FileNotFoundError):
        amfkit.read_blob(store, REFERENCE)


def test_an_attachment_becomes_a_reference(store, tmp_path):
    (tmp_path / "source").write_bytes(b"abc")
    data = {"files": [amfkit.Attachment(tmp_path / "source", "text/plain")]}
    message = amfkit.open(sign_data(data, blobs=store), SECRET)
    assert message.payload["data"] == {"files": [REFERENCE]}
    amfkit.save_blob(store, REFERENCE, tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == b"abc"
    with refused("malformed", "/payload/data/files/0: an Attachment needs a store"):
        sign_data(data)
    with pytest.raises(TypeError, match="Path"):
        amfkit.Attachment("source", "text/plain")


def test_an_attachment_of_a_sealed_message_is_sealed(store, tmp_path):
    key = amfkit.UnsealKey.generate()
    wire = sign_data(amfkit.Attachment(b"hunter2", "text/plain"), blobs=store, seal_to=key.public)
    reference = amfkit.open(wire, SECRET, unseal_with=key).payload["data"]
    [stored] = [path.read_bytes() for path in files_in(tmp_path)]
    assert b"hunter2" not in stored
    assert (reference["sealed"], reference["size"]) == (True, len(stored))
    amfkit.save_blob(store, reference, tmp_path / "copy", unseal_with=key)
    assert (tmp_path / "copy").read_bytes() == b"hunter2"
    with refused("unseal"):
        amfkit.read_blob(store, reference)


def test_a_sealed_message_refuses_a_clear_blob():
    key = amfkit.UnsealKey.generate()
    with refused("unseal"):
        sign_data({"files": [REFERENCE]}, seal_to=key.public)
    wire = sign_data([REFERENCE], seal_to=key.public, allow_clear_blobs=True)
    assert amfkit.open(wire, SECRET, unseal_with=key).payload["data"] == [REFERENCE]


def test_the_limit_on_sealing_is_that_on_unsealing(store, monkeypatch):
    monkeypatch.setattr("amfkit._blobs._MAX_IN_MEMORY", 3)
    key = amfkit.UnsealKey.generate()
    reference = amfkit.put_blob(store, b"abc", "text/plain", seal_to=key.public)
    assert amfkit.read_blob(store, reference, unseal_with=key, max_size=3) == b"abc"
    with pytest.raises(amfkit.BlobError, match="limited to 3 bytes"):
        amfkit.put_blob(store, b"abcd", "text/plain", seal_to=key.public)


def test_a_store_needs_a_path():
    with pytest.raises(ValueError, match="empty"):
        amfkit.DirectoryStore("")
