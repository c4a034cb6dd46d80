"""Runs the built program, in a home of its own."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("TEST_PROGRAM", ROOT / "build" / "hob"))

T = TypeVar("T")


def wait_until(condition: Callable[[], T], what: str, seconds: float = 30) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.02)
    return result


def line_of(outline: str, label: str, role: str = r"\w+") -> str:
    """The first line of an outline with that label and role, which are patterns."""
    found = re.search(rf"^ *(e\d+\*?\|(?:{role})\|(?:{label})\|.*)$", outline, re.MULTILINE)
    if not found:
        raise LookupError(f"no {role} {label!r} in:\n{outline}")
    return found[1]


def eid_of(outline: str, label: str, role: str = r"\w+") -> str:
    return line_of(outline, label, role).split("|")[0].rstrip("*")


class Hob:
    def __init__(self, home: Path, program: Path = PROGRAM, **variables: str) -> None:
        self.home = home
        self.program = program
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("HOB_")}
        # GCC 12's leak check misreads the thread-local data of modules such as TLS, and crashes.
        inherited.setdefault("ASAN_OPTIONS", "intercept_tls_get_addr=0")
        self.env = {**inherited, "HOB_HOME": str(home), **variables}

    def start(self, *arguments: str, **options: Any) -> "subprocess.Popen[str]":
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(
            [self.program, *arguments], env=self.env, encoding="utf-8", **(pipes | options)
        )

    def run(self, *arguments: str, stdin: str = "") -> "subprocess.CompletedProcess[str]":
        done = subprocess.run(
            [self.program, *arguments],
            env=self.env,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        # A sanitizer's report exits with 1, which many tests expect for other reasons.
        if done.returncode not in (0, 1, 2) or re.search(
            r"Sanitizer|runtime error|CRITICAL|WARNING \*\*", done.stderr
        ):
            raise AssertionError(f"hob {arguments} broke ({done.returncode}):\n{done.stderr}")
        return done

    def output(self, *arguments: str, stdin: str = "") -> str:
        done = self.run(*arguments, stdin=stdin)
        if done.returncode != 0:
            raise AssertionError(f"hob {arguments} failed:\n{done.stdout[:2000]}{done.stderr}")
        return done.stdout

    def call(self, name: str, /, **arguments: Any) -> dict[str, Any]:
        return dict(json.loads(self.output("call", name, "-", stdin=json.dumps(arguments))))

    def refusal(self, name: str, /, **arguments: Any) -> str:
        """What a call that must fail says."""
        done = self.run("call", name, "-", stdin=json.dumps(arguments))
        if done.returncode != 1:
            raise AssertionError(f"{name} should have failed, and gave:\n{done.stdout[:2000]}")
        return str(json.loads(done.stdout)["error"]) if done.stdout else done.stderr

    def pending(self) -> list[dict[str, Any]]:
        """A running instance's approvals. Polling with the command takes a whole core."""
        folder = os.open(self.home / "state", os.O_PATH)
        try:
            with socket.socket(socket.AF_UNIX) as connection:
                connection.connect(f"/proc/self/fd/{folder}/control.sock")
                with connection.makefile("rb") as lines:
                    lines.readline()
                    connection.sendall(b'{"op": "approvals"}\n')
                    return list(json.loads(lines.readline())["result"])
        finally:
            os.close(folder)

    def screen(self) -> str:
        return str(self.call("get_screen_element").get("elements", ""))

    def find(self, label: str, role: str = r"\w+") -> str:
        return eid_of(self.screen(), label, role)

    def tap(self, label: str, role: str = r"\w+", **more: Any) -> dict[str, Any]:
        return self.call("tap_screen_element", eid=self.find(label, role), **more)

    @contextmanager
    def running(self) -> Iterator["subprocess.Popen[str]"]:
        """With an instance that serves the commands."""
        instance = self.start("run", "--no-ball")
        try:
            if not instance.stdout or not instance.stdout.readline().startswith("ready"):
                raise AssertionError("hob run did not get ready")
            yield instance
        finally:
            ended = instance.poll() is not None
            instance.terminate()
            errors = instance.communicate(timeout=30)[1]
            if errors and (failure := sys.exception()):
                failure.add_note(f"hob run said:\n{errors}")
        # Instances that run side by side all want the default port.
        if "HOB_PORT" not in self.env:
            errors = re.sub(r".*\b9008\b.*hob config set port.*\n", "", errors)
        is_broken = re.search("Sanitizer|runtime error", errors)
        if is_broken or (not ended and (instance.returncode != 0 or errors)):
            raise AssertionError(f"hob run ended badly ({instance.returncode}):\n{errors}")
