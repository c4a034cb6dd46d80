"""Counts the context switches of all of Hob's threads while nothing is asked of it. Each row is a
process of its own, and all are counted in the same minutes. Fails if any Hob wakes."""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from harness import desktop, vitals
from harness.audio import SoundServer
from harness.ball import with_ball
from harness.hob import ROOT, Hob, wait_until
from harness.model_server import ModelServer, call, say
from harness.ports import free_port
from harness.speech import OpenAI

BASELINES = {
    "An empty GLib main loop": "from gi.repository import GLib; GLib.MainLoop().run()",
    "Python's `http.server`": (
        "from http.server import *; HTTPServer(('127.0.0.1', 0), None).serve_forever()"
    ),
}


class Household:
    def __init__(self, stack: ExitStack) -> None:
        self.stack = stack
        self.folder = Path(os.environ["DESKTOP_DIR"])
        self.model = stack.enter_context(closing(ModelServer()))
        self.engines = stack.enter_context(closing(OpenAI()))
        self.room = stack.enter_context(SoundServer())

    def settle_in(self, name: str, use: "Use", **variables: str) -> int:
        """A Hob with its ball, as it starts at login, which has then been used."""
        hob = Hob(self.folder / name, HOB_LLM_BASE_URL=self.model.url, HOB_LLM_MODEL="scripted")
        hob.env |= {"HOB_PORT": str(free_port()), "HOB_KEYSTORE": "file", **variables}
        hob.env |= self.room.variables | self.engines.variables
        if "HOB_LINK" in variables:
            hob.output("call", "todo", '{"what": "Water the fern", "at": "in 5 hours"}')
        instance = self.stack.enter_context(with_ball(hob, start_check="on"))
        self.model.script(say("It is noon. [END]"))
        use(self, hob)
        return instance.pid

    def start(self, hob: Hob) -> None:
        pass

    def turn(self, hob: Hob) -> None:
        hob.output("ask", "What time is it?")

    def look(self, hob: Hob) -> None:
        self.model.script(call("get_screen_element", with_shot=True), say("A form."))
        hob.output("ask", "What do you see?")

    def speak(self, hob: Hob) -> None:
        self.engines.transcripts.append("What time is it?")
        with hob.start("listen") as command:
            assert command.stderr
            assert "Listening…\n" in command.stderr
            self.room.await_listener()
            self.room.say("What time is it?")
            assert "noon" in command.communicate(timeout=120)[0]

    def open_card(self, hob: Hob) -> None:
        hob.output("card", "chat")

    def everything(self, hob: Hob) -> None:
        for use in (self.turn, self.speak, self.look, self.open_card):
            use(hob)


Use = Callable[[Household, Hob], None]

USES: dict[str, Use] = {
    "after its start": Household.start,
    "after a turn": Household.turn,
    "after a look": Household.look,
    "after a spoken turn": Household.speak,
    "with the card open": Household.open_card,
}


def start_all(stack: ExitStack) -> dict[str, int]:
    house = Household(stack)
    form = ROOT / "tests/e2e/fixtures/form.py"
    subprocess.Popen(["/usr/bin/python3", form, "3", house.folder / "form.log"])
    wait_until(lambda: desktop.active_title() == "Form", "the form")

    pids = {}
    for name, use in USES.items():
        pids[f"Hob, {name}"] = house.settle_in(use.__name__, use)
    link = {"HOB_LINK": "on", "HOB_LINK_PORT": str(free_port())}
    pids["Hob with a todo and the link on, after all those"] = house.settle_in(
        "linked", Household.everything, **link
    )
    for name, source in BASELINES.items():
        baseline = subprocess.Popen(["/usr/bin/python3", "-c", source])
        stack.callback(baseline.kill)
        pids[name] = baseline.pid
    return pids


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/idle", description=__doc__)
    parser.add_argument("--settle", type=int, default=75, help="seconds before the count")
    parser.add_argument("--seconds", type=int, default=120, help="of the count")
    options = parser.parse_args()

    with ExitStack() as stack:
        pids = start_all(stack)
        time.sleep(options.settle)
        before = {name: vitals.switches(pid) for name, pid in pids.items()}
        time.sleep(options.seconds)
        after = {name: vitals.switches(pid) for name, pid in pids.items()}

    print(f"| Process | Threads | Context switches in {options.seconds} s |\n|---|---|---|")
    restless = []
    for name in pids:
        # A thread that has ended woke at least once.
        wakes = dict.fromkeys(before[name], 1) | {
            thread: count - before[name].get(thread, 0) for thread, count in after[name].items()
        }
        print(f"| {name} | {len(after[name])} | {sum(wakes.values())} |")
        if name not in BASELINES:
            restless += [f"{name}: {thread}, {n} times" for thread, n in wakes.items() if n]
    if restless:
        sys.exit("\n".join(["These threads woke:", *restless]))


if __name__ == "__main__":
    main()
