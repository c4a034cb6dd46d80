"""Times a trivial call to Hob's server beside a Python websockets echo. Fails if Hob is slower."""

import argparse
import asyncio
import json
import multiprocessing
import socket
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from websocket import WebSocket
from websockets.asyncio.server import ServerConnection, serve

from harness.hob import Hob
from harness.ports import free_port
from harness.wire import connect
from run_notebook import busy_ms, p95, require

BATCH = 100
CALLS = {
    "tts.speak": {"text": "Hello"},  # Muted, so it is answered at once.
    "load_tools": {"group": "person"},  # A tool: the dispatcher, the schema and the gate.
    "list_pages": {},  # Not trivial, and only for comparison: two more threads and the database.
}


def run_echo(listening: socket.socket) -> None:
    async def echo(peer: ServerConnection) -> None:
        async for message in peer:
            await peer.send(message)

    async def forever() -> None:
        async with serve(echo, sock=listening, compression=None) as server:
            await server.serve_forever()

    asyncio.run(forever())


class Contender:
    def __init__(self, name: str, pid: int, peer: WebSocket, method: str, proof: str) -> None:
        self.name, self.pid, self.peer, self.proof = name, pid, peer, proof
        frame = {"type": "request", "id": "1", "method": method, "params": CALLS[method]}
        self.request = json.dumps(frame)
        self.times_us: list[float] = []
        self.busy_us = 0.0

    def run_batch(self) -> None:
        before = busy_ms(self.pid)
        for _ in range(BATCH):
            start = time.perf_counter()
            self.peer.send(self.request)
            reply = self.peer.recv()
            self.times_us.append((time.perf_counter() - start) * 1e6)
            require(self.proof in json.loads(reply), f"{self.name} answered {reply!r}")
        self.busy_us += (busy_ms(self.pid) - before) * 1000

    def row(self) -> str:
        figures = median(self.times_us), p95(self.times_us), self.busy_us / len(self.times_us)
        return f"| {self.name} | " + " | ".join(f"{each:.0f}" for each in figures) + " |"


def start_hob(stack: ExitStack) -> list[Contender]:
    port = free_port()
    home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    hob = Hob(home, HOB_PORT=str(port), HOB_BODY="none", HOB_KEYSTORE="file", HOB_NOTIFY="off")
    hob.env["HOB_MUTE"] = "on"
    url = f"ws://127.0.0.1:{port}/?token={hob.output('token').strip()}"
    instance = stack.enter_context(hob.running())
    peer = stack.enter_context(closing(connect(url)))
    return [Contender(f"Hob, `{each}`", instance.pid, peer, each, "result") for each in CALLS]


def start_echo(stack: ExitStack) -> Contender:
    listening = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    process = multiprocessing.Process(target=run_echo, args=[listening])
    process.start()
    stack.callback(process.terminate)
    peer = stack.enter_context(closing(connect(f"ws://127.0.0.1:{listening.getsockname()[1]}")))
    return Contender("Python `websockets` echo", process.pid or 0, peer, "list_pages", "method")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=20_000, help="for each server")
    calls = parser.parse_args().calls

    with ExitStack() as stack:
        echo, hob = start_echo(stack), start_hob(stack)
        # In turns, so that whatever else the machine does falls on both.
        for _ in range(max(1, calls // BATCH)):
            for contender in (*hob, echo):
                contender.run_batch()

    print("| Server | Round trip, median (µs) | 95th percentile (µs) | Its processor time (µs) |")
    print("|---|---|---|---|", *(each.row() for each in (*hob, echo)), sep="\n")
    if any(median(each.times_us) >= median(echo.times_us) for each in hob[:2]):
        sys.exit("Hob is not the faster.")


if __name__ == "__main__":
    main()
