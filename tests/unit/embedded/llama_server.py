#!/usr/bin/env python3
"""Stands in for llama-server. $STAND_IN_SERVER says how it misbehaves; it records each run."""

import argparse
import json
import os
import signal
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import TCPServer


class Handler(BaseHTTPRequestHandler):
    """Is loading when first asked, and prints every path that it is asked for."""

    loaded = False

    def do_GET(self) -> None:
        self.send_response(HTTPStatus.OK if Handler.loaded else HTTPStatus.SERVICE_UNAVAILABLE)
        self.end_headers()
        Handler.loaded = True


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--host")
    parser.add_argument("--port", type=int)
    parser.add_argument("--device")
    options, _ = parser.parse_known_args()
    fault = os.environ.get("STAND_IN_SERVER")

    record = {"command": " ".join(sys.argv), "environment": dict(os.environ), "pid": os.getpid()}
    Path(os.environ["STAND_IN_RECORDS"], "server.json").write_text(json.dumps(record))
    print("starting with the key", os.environ["LLAMA_API_KEY"], flush=True)

    if fault == "fails" or (fault == "fails on the GPU" and options.device != "none"):
        sys.exit("E error loading model: out of memory\nI cleaning up\nE exiting after an error")
    if fault == "hangs":
        signal.pause()
    TCPServer((options.host, options.port), Handler).serve_forever()


if __name__ == "__main__":
    main()
