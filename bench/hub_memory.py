"""The memory of `hob hub` with idle bodies, beside a Python `websockets` server with the same."""

import argparse
import asyncio
import inspect
import json
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from harness.bodies import Body, Hub
from harness.hob import PROGRAM, Hob
from harness.ports import free_port
from harness.wire import Json

COUNTS = (0, 10, 100, 1000)


async def baseline(port: int) -> None:
    """Does the least that a hub must, and holds identical tool lists once, as Hob does."""
    bodies: dict[str, str] = {}

    async def attend(peer: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            async for text in peer:
                data = json.loads(text)["data"]
                if "tools" in data:
                    bodies[data["device_id"]] = sys.intern(json.dumps(data["tools"]))
                else:
                    await peer.send(json.dumps({"type": "message", "turn": data["turn"]}))
                del text, data

    async with serve(attend, "127.0.0.1", port, compression=None, ping_interval=None):
        print("ready", flush=True)
        await asyncio.Future()


def resident_mb(pid: int) -> float:
    found = re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert found
    return int(found[1]) / 1024


def fill(pid: int, connect: Callable[[str], Body], tools: list[Json]) -> list[float]:
    bodies: list[Body] = []
    figures = []
    for count in COUNTS:
        while len(bodies) < count:
            bodies.append(connect(f"body-{len(bodies):08x}"))
            bodies[-1].register(tools=tools)
            bodies[-1].sync()
        figures.append(resident_mb(pid))
    for body in bodies:
        body.sync()  # Fails if any was dropped on the way.
    for body in bodies:
        body.vanish()
    return figures


def measure_hob(hob: Hob, tools: list[Json]) -> list[float]:
    hub = Hub(hob)
    token = hub.token("bench")
    with hub.serving() as process:
        return fill(process.pid, lambda name: Body(hub.url, token, name), tools)


def measure_python(tools: list[Json]) -> list[float]:
    port = free_port()
    # Without the harness, whose imports are not the server's to pay for.
    source = "import asyncio, json, sys\nfrom websockets.asyncio.server import *\n"
    source += "from contextlib import suppress\nfrom websockets import ConnectionClosed\n"
    source += f"{inspect.getsource(baseline)}\nasyncio.run(baseline({port}))"
    with subprocess.Popen([sys.executable, "-c", source], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout
            assert process.stdout.readline()
            return fill(process.pid, lambda name: Body(f"ws://127.0.0.1:{port}", "", name), tools)
        finally:
            process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", type=Path, default=PROGRAM)
    program = parser.parse_args().program
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    with tempfile.TemporaryDirectory() as folder:
        hob = Hob(Path(folder), program, HOB_KEYSTORE="file")
        hob.env["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={folder}/bus"
        tools = json.loads(hob.output("tools", "--json"))
        ours, theirs = measure_hob(hob, tools), measure_python(tools)

    size = len(json.dumps(tools)) / 1024
    print(f"Resident memory. Each body registers {len(tools)} tools, in {size:.0f} KiB.\n")
    print("| Idle bodies | `hob hub` | Python `websockets` |\n|---|---|---|")
    for count, hob_mb, python_mb in zip(COUNTS, ours, theirs, strict=True):
        print(f"| {count:,} | {hob_mb:.1f} MB | {python_mb:.1f} MB |")


if __name__ == "__main__":
    main()
