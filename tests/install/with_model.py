"""Runs a command in a new network namespace, beside a model that can do the README's task."""

import os
import re
import subprocess
import sys

from harness.model_server import ModelServer, Request, Response, call, say

MOVES = [
    call("launch_app", label="Calculator"),
    call("type_text", text="128*46"),
    call("submit_input"),
]


def answer(request: Request) -> Response:
    if b"128 times 46" not in request.raw:
        return say("Hello.")
    if len(request.results) < len(MOVES):
        return MOVES[len(request.results)]
    shown = re.search(r'value="(\d+)"', request.screen)
    return say(shown[1] if shown else f"No result shows: {request.results}")


subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
server = ModelServer()
server.script(answer)
sys.exit(subprocess.call(sys.argv[1:], env={**os.environ, "HOB_LLM_BASE_URL": server.url}))
