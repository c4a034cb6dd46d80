"""Many turns of one living Hob, with a scripted model. Fails if its last fifth costs more than its
second. The first fifth fills what is bounded: the conversation, the caches and the lists."""

import argparse
import base64
import os
import random
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from harness import desktop, vitals
from harness.hob import ROOT, Hob, eid_of, wait_until
from harness.lines import as_card, exchange, request
from harness.model_server import ModelServer, Request, Response, Step, call, event, refuse, say
from harness.ports import free_port
from harness.wire import Driver

PARTS = 5
ROUND = 100  # Turns: each kind as often as MIX says, and one that types.
NOTES = 150
REFUSED = 4
WORDS = (
    "garden train ticket invoice dentist Tuesday parcel recipe sister landlord bicycle meeting "
    "budget passport library concert 火车 发票 花园 会议"
).split()

# By how much each figure may rise: a share of itself, and an amount.
SLACK = {
    "Resident MB": (0, 1),
    "Descriptors": (0, 2),
    "Threads": (0, 1),
    "Mean request, KB": (0.1, 0),
    "Largest request, KB": (0.25, 0),
    "Processor ms a turn": (0.25, 0),
}


class Soak:
    """Each kind of turn checks that it went as it was scripted."""

    def __init__(self, hob: Hob, server: ModelServer) -> None:
        self.hob = hob
        self.token = hob.output("token").strip()
        self.dice = random.Random(15)
        self.steps: list[Step] = []
        self.sizes: list[int] = []
        self.compactions = 0
        self.server = server
        server.script(self.reply)

    def reply(self, asked: Request) -> Response:
        self.server.requests.clear()
        if b"data:image" not in asked.raw:
            self.sizes.append(len(asked.raw))
        if "[Housekeeping" in str(asked.messages[-1]["content"]):
            self.compactions += 1
            return say(self.prose(100))
        step = self.steps.pop(0) if self.steps else say(self.prose(60))
        return step if isinstance(step, Response) else step(asked)

    def prose(self, most: int) -> str:
        return " ".join(self.dice.choices(WORDS, k=self.dice.randint(3, most))) + "."

    def turn(self, *steps: Step, ending: str = "result", failures: int = 0) -> None:
        self.steps = list(steps)
        failed = []
        for message in exchange(self.hob, "ask", text=self.prose(30)):
            kind, data = message.get("event"), message.get("data", {})
            if kind == "approval.open":
                request(self.hob, "answer", id=data["id"], allow=not failures)
            elif kind == "tool.end" and data.get("error"):
                failed.append(data)
        if ending not in message or len(failed) != failures or self.steps:
            raise AssertionError(f"a turn went otherwise: {message}, {failed}")

    def talk(self) -> None:
        self.turn()

    def note(self) -> None:
        name = f"note-{self.dice.randrange(NOTES)}"
        self.turn(call("remember", name=name, description=self.prose(12), type="user"))

    def recall(self) -> None:
        self.turn(call("recall", query=self.prose(4)))

    def todo(self) -> None:
        def close(asked: Request) -> Response:
            return call("todos", action="done", id=asked.results[-1]["id"])

        self.turn(call("todo", what=self.prose(8), at="in 3 hours"), close)

    def approval(self) -> None:
        scene = {"name": "tutor", "title": "Tutor", "summary": self.prose(6)}
        denied = self.dice.random() < 0.5
        self.turn(call("save_scene", prompt=self.prose(20), **scene), failures=denied)

    def look(self) -> None:
        self.turn(call("get_screen_element"))

    def typing(self) -> None:
        def fill(asked: Request) -> Response:
            field = eid_of(asked.results[-1]["elements"], "Passenger", "Entry")
            return call("type_text", eid=field, text=self.dice.choice(WORDS[:16]))

        self.turn(call("get_screen_element"), fill)

    def screenshot(self) -> None:
        self.turn(call("take_screenshot"))

    def bad_call(self) -> None:
        self.turn(call("tap_screen_element", eid="e99999999"), failures=1)

    def refusal(self) -> None:
        self.turn(refuse(402, "Out of credit."), ending="error")

    def stop(self) -> None:
        stopped = threading.Event()

        def halting() -> Iterator[bytes]:
            yield event({"content": self.prose(10)})
            request(self.hob, "stop")
            stopped.wait()

        self.turn(Response(halting()), ending="error")
        stopped.set()

    def card(self, **more: list[str]) -> None:
        reply = as_card(self.hob, "chat.ask", text=self.prose(30), **more)
        if "error" in reply or "error" in (reply := as_card(self.hob, "chat.history")):
            raise AssertionError(f"the card failed: {reply}")

    def photo(self) -> None:
        file = self.dice.choice(sorted((ROOT / "docs/images").glob("*.png")))
        self.card(photos=[base64.b64encode(file.read_bytes()).decode()])

    def guest(self) -> None:
        """It listens to a turn, makes a call, and vanishes without a goodbye."""
        driver = Driver(f"ws://127.0.0.1:{self.hob.env['HOB_PORT']}", self.token)
        self.turn()
        driver.call("list_windows")
        assert driver.socket.sock
        driver.socket.sock.close()

    def rest(self) -> None:
        """The next request would stop a compaction, as it does when the person makes no pause."""
        wait_until(lambda: not as_card(self.hob, "state")["result"]["busy"], "the compaction")


MIX: dict[Callable[[Soak], None], int] = {
    Soak.talk: 40,
    Soak.note: 10,
    Soak.recall: 8,
    Soak.todo: 6,
    Soak.approval: 4,
    Soak.look: 10,
    Soak.screenshot: 2,
    Soak.bad_call: 3,
    Soak.refusal: 2,
    Soak.stop: 2,
    Soak.card: 6,
    Soak.photo: 1,
    Soak.guest: 5,
}


def live_through(soak: Soak, pid: int, rounds: int) -> dict[str, float]:
    soak.sizes, soak.compactions = [], 0
    busy, times, samples = vitals.busy_seconds(pid), [], []

    def take(kinds: list[Callable[[Soak], None]]) -> None:
        for kind in soak.dice.sample(kinds, len(kinds)):
            start = time.monotonic()
            kind(soak)
            times.append(time.monotonic() - start)
            if soak.dice.random() < 0.25:
                soak.rest()

    # Together, since the card takes no request for some seconds after Hob's input.
    take([Soak.typing] * rounds)
    wait_until(lambda: as_card(soak.hob, "answer").get("code") != REFUSED, "the card")
    for _ in range(rounds):
        take(list(Counter(MIX).elements()))
        samples.append(
            (vitals.resident_mb(pid), vitals.count(pid, "fd"), vitals.count(pid, "task"))
        )
    memory, descriptors, threads = map(median, zip(*samples, strict=True))
    return {
        "Resident MB": memory,
        "Descriptors": descriptors,
        "Threads": threads,
        "Mean request, KB": mean(soak.sizes) / 1000,
        "Largest request, KB": max(soak.sizes) / 1000,
        "Processor ms a turn": (vitals.busy_seconds(pid) - busy) * 1000 / len(times),
        "Median turn, ms": median(times) * 1000,
        "Compactions": soak.compactions,
    }


def grown(before: dict[str, float], after: dict[str, float]) -> list[str]:
    return [
        name
        for name, (share, amount) in SLACK.items()
        if after[name] > before[name] * (1 + share) + amount
    ]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/soak", description=__doc__)
    parser.add_argument("--turns", type=int, default=10_000)
    rounds = max(1, parser.parse_args().turns // (PARTS * ROUND))
    folder = Path(os.environ["DESKTOP_DIR"])
    form = ROOT / "tests/e2e/fixtures/form.py"
    subprocess.Popen(["/usr/bin/python3", form, "3", folder / "form.log"])
    wait_until(lambda: desktop.active_title() == "Form", "the form")

    parts: list[dict[str, float]] = []
    with closing(ModelServer()) as server:
        hob = Hob(folder / "hob", HOB_LLM_BASE_URL=server.url, HOB_LLM_MODEL="scripted")
        hob.env |= {"HOB_PORT": str(free_port()), "HOB_KEYSTORE": "file"}
        with hob.running() as instance:
            soak = Soak(hob, server)
            for part in range(1, PARTS + 1):
                parts.append(live_through(soak, instance.pid, rounds))
                if part == 1:
                    print(f"| Turns | {' | '.join(parts[0])} |\n|---{'|---' * len(parts[0])}|")
                figures = " | ".join(f"{round(figure, 1):g}" for figure in parts[-1].values())
                print(f"| {part * rounds * ROUND:,} | {figures} |", flush=True)
    if server.complaints or not parts[-1]["Compactions"]:
        sys.exit(f"The conversation was malformed, or never compacted: {server.complaints}")
    if names := grown(parts[1], parts[-1]):
        sys.exit(f"These grew: {'; '.join(names)}")


if __name__ == "__main__":
    main()
