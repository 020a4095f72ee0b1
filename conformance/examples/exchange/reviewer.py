"""The reviewer unseals the coder's task, and answers the planner under the shared secret."""

import os
import sys

import amfkit

coder = amfkit.PublicKey.load("coder.pem.pub")
key = amfkit.UnsealKey.load("reviewer.pem")
secret = amfkit.Secret(os.environ["AMF_SECRET"])

task = amfkit.open(sys.stdin.buffer.read(), coder, unseal_with=[key])
output = {"reviewed": task.payload["input"], "sealed": task.sealed}
result = amfkit.task_result(task.payload["taskId"], "success", output)
sys.stdout.buffer.write(amfkit.sign("reviewer", "planner", result, secret))
