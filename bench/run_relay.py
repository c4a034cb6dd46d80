"""Fills a relay with rooms, and times a frame from seat to seat, in turns with a direct connection.
Then the same for two relays behind HAProxy. Fails if a room costs more than its limit."""

import argparse
import os
import re
import resource
import socket
import ssl
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import Any

from harness.ports import free_port
from harness.relay import ACCESS, Relay, make_certificate, proxy_running, relay_running
from harness.relay_phone import ONLINE, Ticket
from run_notebook import require

Pair = tuple[socket.socket, socket.socket]

SMALLEST, LARGEST = 154, 65690
LIMIT_KB = 64
PAUSE_SECONDS = 0.002  # A frame finds the relay idle.
ROOM_PAUSE_SECONDS = 0.04  # One seat may send 30 a second.


def resident_kb(relays: Sequence[Relay]) -> int:
    texts = [Path(f"/proc/{relay.process.pid}/status").read_text() for relay in relays]
    return sum(int(re.findall(r"VmRSS:\s*(\d+)", text)[0]) for text in texts)


def open_room(urls: Sequence[str], **options: Any) -> Pair:
    ticket = Ticket.random(urls[0], ACCESS)
    pc = ticket.sit("pc", **options)
    phone = Ticket(urls[-1], ticket.room, ticket.key, ACCESS).sit("phone", **options)
    require((pc.recv(), phone.recv()) == (ONLINE, ONLINE), "two seats did not meet")
    assert pc.sock
    assert phone.sock
    return pc.sock, phone.sock


def open_direct() -> Pair:
    with socket.create_server(("127.0.0.1", 0)) as server:
        near = socket.create_connection(server.getsockname(), 30)
        far = server.accept()[0]
    near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    far.settimeout(30)
    return near, far


def time_frame(pair: Pair, size: int) -> float:
    """In microseconds. The mask is zero, so that Python spends no time on it."""
    payload = os.urandom(size)
    length = b"\xfe" + size.to_bytes(2) if size < 1 << 16 else b"\xff" + size.to_bytes(8)
    frame, received = b"\x82" + length + bytes(4) + payload, b""
    start = time.perf_counter()
    pair[0].sendall(frame)
    while not received.endswith(payload):
        piece = pair[1].recv(1 << 17)
        require(bool(piece), "a seat was closed")
        received += piece
    return (time.perf_counter() - start) * 1e6


def report_delay(name: str, rooms: Sequence[Pair], frames: int, memory: str = "") -> None:
    direct = open_direct()
    for size in (SMALLEST, LARGEST):
        through, straight = [], []
        for number in range(frames):
            time.sleep(max(PAUSE_SECONDS, ROOM_PAUSE_SECONDS / len(rooms)))
            through.append(time_frame(rooms[number * len(rooms) // frames], size))
            time.sleep(PAUSE_SECONDS)
            straight.append(time_frame(direct, size))
        p99 = quantiles(through, n=100, method="inclusive")[-1]
        times = (median(straight), median(through), median(through) - median(straight), p99)
        figures = " | ".join(f"{us:.0f}" for us in times)
        print(f"| {name} | {len(rooms)} | {memory} | {size} | {figures} |", flush=True)


def measure(
    name: str, relays: Sequence[Relay], urls: Sequence[str], count: int, frames: int, **options: Any
) -> float:
    """Returns the memory of a room, once each has carried the largest frame both ways."""
    rooms = [open_room(urls, **options)]
    report_delay(name, rooms, min(frames, 100))
    before = resident_kb(relays)
    rooms += [open_room(urls, **options) for _ in range(count - 1)]
    for pc, phone in rooms:
        time_frame((pc, phone), LARGEST)
        time_frame((phone, pc), LARGEST)
    room_kb = (resident_kb(relays) - before) / (count - 1)
    report_delay(name, rooms, frames, f"{room_kb:.1f}")
    for room in rooms:
        for seat in room:
            seat.close()
    return room_kb


def measure_behind_haproxy(count: int, frames: int, most_files: int) -> float:
    """HAProxy needs four descriptors for a room. If it cannot have them, each seat gets its own."""
    ports = [free_port() for _ in range(1 if 4 * count + 1000 < most_files else 2)]
    with TemporaryDirectory() as folder, ExitStack() as stack:
        certificate = make_certificate(Path(folder))
        relays = [stack.enter_context(relay_running("--rate=0")) for _ in range(2)]
        seats = 2 * count // len(ports) + 100
        for port in ports:
            stack.enter_context(proxy_running("haproxy", certificate, port, relays, seats))
        return measure(
            f"Two relays behind HAProxy (processes: {len(ports)}), with TLS",
            relays,
            [f"wss://127.0.0.1:{port}" for port in ports],
            count,
            frames,
            sslopt={"context": ssl.create_default_context(cafile=certificate)},
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=5000)
    parser.add_argument("--frames", type=int, default=1000)
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    require(most_files > 2 * options.rooms + 1000, "the limit on open files is too low")

    print(
        "| What | Rooms | KB a room | Frame (bytes) | Direct, median (µs) | Relayed, median (µs) "
        "| Added (µs) | Relayed, 99th percentile (µs) |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    with relay_running("--rate=0") as relay:
        alone = measure("One relay", [relay], [relay.url], options.rooms, options.frames)
    shared = measure_behind_haproxy(options.rooms, options.frames, most_files)
    require(max(alone, shared) <= LIMIT_KB, f"a room costs more than {LIMIT_KB} KB")


if __name__ == "__main__":
    main()
