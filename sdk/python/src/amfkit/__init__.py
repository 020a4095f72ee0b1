"""Build, sign and open messages in AMF, the Agent Message Format.

A sender builds a payload and calls sign. A receiver calls open, which parses, validates
and verifies the bytes, and returns a Message that holds only what was signed.
amfkit.types has the type of every JSON shape, and amfkit.relay a client for amf-relay.
"""

from amfkit._blobs import (
    Attachment,
    BlobError,
    BlobStore,
    DirectoryStore,
    put_blob,
    read_blob,
    save_blob,
)
from amfkit._errors import KeyExpiredError, Reason, RefusedError, UnknownSenderError
from amfkit._keyring import Agent, Expiring, Key, Keyring, Keys
from amfkit._keys import PrivateKey, PublicKey, SealKey, Secret, Signer, UnsealKey
from amfkit._limits import Limits
from amfkit._open import Message, open
from amfkit._payloads import ABSENT, error, event, heartbeat, task_request, task_result
from amfkit._sign import BROADCAST, Recipient, SignOptions, sign
from amfkit._time import parse_timestamp

__all__ = [
    "ABSENT",
    "BROADCAST",
    "Agent",
    "Attachment",
    "BlobError",
    "BlobStore",
    "DirectoryStore",
    "Expiring",
    "Key",
    "KeyExpiredError",
    "Keyring",
    "Keys",
    "Limits",
    "Message",
    "PrivateKey",
    "PublicKey",
    "Reason",
    "Recipient",
    "RefusedError",
    "SealKey",
    "Secret",
    "SignOptions",
    "Signer",
    "UnknownSenderError",
    "UnsealKey",
    "error",
    "event",
    "heartbeat",
    "open",
    "parse_timestamp",
    "put_blob",
    "read_blob",
    "save_blob",
    "sign",
    "task_request",
    "task_result",
]
