"""Times dog_stop from a guest's sending it to the dongle's reading it, while a model call and a
screen tool are in flight, in turns with a bare relay. Fails if one stop in 100 takes over 10 ms."""

import argparse
import multiprocessing
import os
import random
import select
import socket
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median, quantiles
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from harness import desktop
from harness.dog import Dog
from harness.hob import Hob, wait_until
from harness.model_server import ModelServer, Response, event
from harness.ports import free_port
from harness.wire import Driver, Json
from run_notebook import require

MAX_MS = 10
RELAY = "A bare relay from a socket to the port"
SCREEN_TOOLS: dict[str, Json] = {"wait_for_screen": {"seconds": 0.05}, "take_screenshot": {}}


def relay(connection: socket.socket, link: Path) -> None:
    port = os.open(link, os.O_RDWR | os.O_NOCTTY)
    while byte := connection.recv(1):
        os.write(port, byte)
        os.read(port, 4096)


def ramble(over: threading.Event) -> Iterator[bytes]:
    while not over.wait(0.02):
        yield event({"content": "word "})


def time_stop(dog: Dog, send: Callable[[], object]) -> float:
    dog.hearing.clear()
    before, start = len(dog.heard), time.monotonic()
    send()
    require(dog.hearing.wait(10), "the dongle heard nothing")
    at, byte = dog.heard[before]
    require(byte == "J", f"the dongle heard {byte}")
    return (at - start) * 1000


class Rig:
    def __init__(self, stack: ExitStack) -> None:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        self.dog = stack.enter_context(closing(Dog(folder / "dongle")))
        self.other_dog = stack.enter_context(closing(Dog(folder / "other")))
        self.dog.plug()
        self.other_dog.plug()
        self.to_relay, relays_end = socket.socketpair()
        process = multiprocessing.Process(target=relay, args=[relays_end, self.other_dog.link])
        process.start()
        stack.callback(process.terminate)

        server, port = stack.enter_context(closing(ModelServer())), free_port()
        hob = Hob(folder / "home", HOB_PORT=str(port), HOB_DOG_PORT=str(self.dog.link))
        hob.env |= {"HOB_LLM_BASE_URL": server.url, "HOB_LLM_MODEL": "scripted"}
        hob.env |= {"HOB_KEYSTORE": "file", "HOB_NOTIFY": "off", "HOB_MUTE": "on"}
        token = hob.output("token").strip()
        stack.enter_context(hob.running())
        stack.callback(desktop.close_all)
        hob.call("launch_app", label="Calculator")
        self.guest, self.looker = (Driver(f"ws://127.0.0.1:{port}", token) for _ in range(2))

        over = threading.Event()
        server.script(Response(ramble(over)))
        self.turn = hob.start("ask", "Tell me a long story", stdout=DEVNULL, stderr=DEVNULL)
        stack.callback(self.turn.terminate)
        stack.callback(over.set)
        wait_until(lambda: server.requests, "the model call")

    def stop_during(self, tool: str) -> float | None:
        """None if the tool had already ended."""
        require(self.guest.call("dog.move", motion="forward", seconds=30)["sent"], "no move")
        look = self.looker.ask(tool, **SCREEN_TOOLS[tool])
        time.sleep(random.uniform(0.001, 0.02))
        in_flight = not select.select([self.looker.socket], [], [], 0)[0]
        taken = time_stop(self.dog, lambda: self.guest.ask("dog.stop"))

        require(self.guest.next(type="response")["result"]["stopped"], "no stop")
        require("result" in self.looker.next(id=look), f"{tool} failed")
        require(self.turn.poll() is None, "the model call has ended")
        return taken if in_flight else None

    def stop_by_relay(self) -> float:
        time.sleep(random.uniform(0.001, 0.02))
        return time_stop(self.other_dog, lambda: self.to_relay.send(b"J"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stops", type=int, default=200, help="for each row")
    stops = parser.parse_args().stops
    times: dict[str, list[float]] = defaultdict(list)

    with ExitStack() as stack:
        rig = Rig(stack)
        for _ in range(stops):
            for tool in SCREEN_TOOLS:
                if (taken := rig.stop_during(tool)) is not None:
                    times[f"Hob, during a model call and `{tool}`"].append(taken)
            times[RELAY].append(rig.stop_by_relay())
    require(len(times) == len(SCREEN_TOOLS) + 1, "a screen tool was never in flight")

    p99 = {name: quantiles(each, n=100, method="inclusive")[-1] for name, each in times.items()}
    print("| Route | Stops | Median (ms) | 99th percentile (ms) | Worst (ms) |")
    print("|---|--:|--:|--:|--:|")
    for name, each in times.items():
        print(f"| {name} | {len(each)} | {median(each):.2f} | {p99[name]:.2f} | {max(each):.2f} |")
    if any(value > MAX_MS for name, value in p99.items() if name != RELAY):
        sys.exit(f"Stops take over {MAX_MS} ms.")


if __name__ == "__main__":
    main()
