"""The ball as a person meets it on X11, and the ball's program with a script in Hob's place."""

import json
import os
import socket
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.hob import PROGRAM, ROOT, Hob, wait_until
from harness.vitals import children

FACE = {"mood": "calm", "look": "hob", "outfit": "none", "theme": "light", "lang": "en"}


@dataclass
class Box:
    x: int
    y: int
    width: int
    height: int

    def at(self, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
        return self.x + int(self.width * across), self.y + int(self.height * down)


def xdotool(*arguments: object) -> str:
    command = ["xdotool", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def panes(title: str) -> list[Box]:
    """The windows of that title which show."""
    found = []
    for window in xdotool("search", "--onlyvisible", "--name", f"^{title}$").split():
        lines = xdotool("getwindowgeometry", "--shell", window).split()
        if size := dict(line.lower().split("=") for line in lines):
            found.append(Box(*(int(size[key]) for key in ("x", "y", "width", "height"))))
    return found


def pane(title: str = "Hob") -> Box:
    return wait_until(lambda: panes(title), f"the window {title!r}", 60)[0]


def pids_of_ball(instance: "subprocess.Popen[str]") -> list[int]:
    return children(instance.pid, "hob-ball")


@contextmanager
def with_ball(hob: Hob, start_check: str = "off") -> Iterator["subprocess.Popen[str]"]:
    """`hob run`, whose ball must not complain either."""
    # Neither the first-run guide nor a nudge is to come up over the desktop.
    (hob.home / "state").mkdir(mode=0o700, parents=True, exist_ok=True)
    (hob.home / "state" / "welcomed").touch()
    hob.env["HOB_START_CHECK"] = start_check
    instance = hob.start("run")
    try:
        if not instance.stdout or not instance.stdout.readline().startswith("ready"):
            raise AssertionError("hob run did not get ready")
        yield instance
    finally:
        instance.terminate()
        errors = instance.communicate(timeout=30)[1]
    if any(sign in errors for sign in ("Sanitizer", "runtime error", "CRITICAL", "WARNING")):
        raise AssertionError(f"hob run ended badly:\n{errors}")


class Reader:
    """What a screen reader finds in the ball's windows."""

    def __init__(self, env: Mapping[str, str]) -> None:
        command = ["/usr/bin/python3", str(ROOT / "tests/e2e/fixtures/read_ball.py")]
        self.process = subprocess.Popen(
            command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()

    def nodes(self) -> list[dict[str, Any]]:
        if not self.process.stdin or not self.process.stdout:
            raise AssertionError("the reader has no pipes")
        print(file=self.process.stdin, flush=True)
        return list(json.loads(self.process.stdout.readline()))

    def texts(self) -> list[str]:
        return [node["name"] for node in self.nodes() if node["role"] == "label"]

    def expect(self, text: str) -> None:
        wait_until(lambda: text in self.texts(), repr(text), 60)

    def control(self, name: str) -> Box:
        """Once it can be used."""

        def usable() -> list[dict[str, Any]]:
            named = (node for node in self.nodes() if node["name"] == name)
            return [node for node in named if node["role"] != "label" and node["sensitive"]]

        return Box(*wait_until(usable, f"the control {name!r}", 60)[0]["box"])


class Puppeteer:
    """Runs hob-ball, and holds Hob's end of its line."""

    def __init__(self, place: Path, env: Mapping[str, str] = os.environ) -> None:
        self.line, far = socket.socketpair()
        command = ["sh", "-c", 'exec "$@" 3<&0 </dev/null', "sh", PROGRAM.with_name("hob-ball")]
        with far:
            self.process = subprocess.Popen(
                [*map(str, command), str(place)], stdin=far.fileno(), env=env
            )
        self.line.settimeout(60)
        self.replies = self.line.makefile("rb")
        self.shown = self.hear().get("shown")

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        self.replies.close()
        self.line.close()

    def tell(self, event: str, **data: object) -> None:
        self.line.sendall(json.dumps({"event": event, "data": data}).encode() + b"\n")

    def wear(self, **face: object) -> None:
        self.tell("face", **(FACE | face))

    def hear(self) -> dict[str, Any]:
        """The next message, apart from those for the pointer's arrival."""
        while (message := dict(json.loads(self.replies.readline())))["op"] == "touch":
            continue
        return message
