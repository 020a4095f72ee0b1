"""The Python agent of run.sh. It answers a blob with one in capitals, until the work is done."""

import os
import threading

import amfkit
from amfkit.relay import Client

done = threading.Event()
relay = Client(
    os.environ["AMF_RELAY"],
    "shouter",
    amfkit.Secret(os.environ["SHOUTER_SECRET"]),
    amfkit.Keyring.load("keyring.json"),
    login_key=amfkit.Secret(os.environ["SHOUTER_LOGIN"]),
)


def handle(message):
    payload = message.payload
    if payload["type"] == "task-request":
        text = amfkit.read_blob(relay.blobs, payload["input"])
        print(f"shouter (Python): a task from {message.sender}, with a blob of {len(text)} bytes")
        loud = amfkit.Attachment(text.upper(), "text/plain")
        relay.reply(message, amfkit.task_result(payload["taskId"], "success", loud))
    elif payload.get("topic") == "work.done":
        print(f"shouter (Python): {message.sender} broadcast work.done")
        done.set()


with relay:
    relay.listen(handle, stop=done)
