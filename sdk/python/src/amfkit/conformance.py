"""The adapter for the conformance runner: amf conformance -- python -m amfkit.conformance"""

import base64
import json
import platform
import sys
from typing import Any

import amfkit
from amfkit._stringify import signed_text


def _sign(request: dict[str, Any]) -> dict[str, object]:
    options = amfkit.SignOptions(id=request["id"], sent_at=request["sentAt"])
    key: amfkit.Signer
    try:
        if "secret" in request:
            key = amfkit.Secret(request["secret"])
        else:
            key = amfkit.PrivateKey(bytes.fromhex(request["ed25519Seed"]))
        if "x25519Public" in request:
            options["seal_to"] = amfkit.SealKey.parse(request["x25519Public"])
    except ValueError as fault:
        return {"result": "refused", "detail": str(fault)}
    payload = base64.b64decode(request["payload"])
    to = amfkit.BROADCAST if request["recipient"] is None else request["recipient"]
    wire = amfkit.sign(request["sender"], to, payload, key, **options)
    return {"result": "signed", "wire": base64.b64encode(wire).decode()}


def _open(request: dict[str, Any]) -> dict[str, object]:
    key: amfkit.Key
    if "secret" in request:
        key = amfkit.Secret(request["secret"])
    else:
        key = amfkit.PublicKey.parse(request["ed25519Public"])
    private = request.get("x25519Private")
    unseal_with = [amfkit.UnsealKey(bytes.fromhex(private))] if private else []
    message = amfkit.open(base64.b64decode(request["wire"]), key, unseal_with=unseal_with)
    given = {
        "id": message.id,
        "sender": message.sender,
        "recipient": message.recipient,
        "sentAt": message.sent_at,
        "payload": message.payload,
    }
    return {"result": "opened", "signedText": base64.b64encode(signed_text(given)).decode()}


def _answer(request: dict[str, Any]) -> dict[str, object]:
    if request["op"] == "hello":
        name = f"amfkit on Python {platform.python_version()}"
        return {"result": "ready", "name": name, "features": ["hmac", "strict", "ed25519", "seal"]}
    try:
        response = {"sign": _sign, "open": _open}[request["op"]](request)
    except amfkit.RefusedError as refusal:
        response = {"result": "refused", "reason": refusal.reason, "detail": refusal.detail}
    except Exception as fault:
        response = {"result": "failed", "detail": f"{type(fault).__name__}: {fault}"}
    return response | {"seq": request["seq"]}


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        print(json.dumps(_answer(json.loads(line))), flush=True)
