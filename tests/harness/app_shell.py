"""A stand-in for the Android app's Java shell, at the other end of `hob android`."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from harness.hob import Hob, wait_until

Message = dict[str, Any]


class RefusalError(Exception):
    """Raised by a handler, to answer with an error."""


class AppShell:
    def __init__(self, hob: Hob, handlers: dict[str, Callable[[Message], Any]]) -> None:
        self.handlers = handlers
        self.received: list[Message] = []
        self.core = hob.start("android")
        self.lock = threading.Lock()
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _send(self, frame: Message) -> None:
        with self.lock, suppress(BrokenPipeError, ValueError):
            print(json.dumps(frame), file=self.core.stdin, flush=True)

    def _answer(self, request: Message) -> None:
        reply = {"type": "response", "id": request["id"]}
        handler = self.handlers.get(request["method"])
        try:
            if handler:
                reply["result"] = handler(request.get("params", {}))
            else:
                reply["error"] = f"missing: This app does not know {request['method']}."
        except RefusalError as refusal:
            reply["error"] = str(refusal)
        self._send(reply)

    def _read(self) -> None:
        for line in self.core.stdout or ():
            self.received.append(frame := json.loads(line))
            if frame["type"] == "request":
                threading.Thread(target=self._answer, args=(frame,), daemon=True).start()

    def tell(self, kind: str, /, **data: Any) -> None:
        self._send({"type": "event", "kind": kind, "data": data})

    def sent(self, name: str) -> list[Message]:
        """The parameters or data of each request or event of that name, so far."""
        named = [one for one in self.received if name in (one.get("method"), one.get("kind"))]
        return [one.get("params", one.get("data", {})) for one in named]

    def expect(self, name: str, count: int = 1) -> Message:
        wait_until(lambda: len(self.sent(name)) >= count, f"{name} from the core")
        return self.sent(name)[count - 1]

    def hang_up(self) -> str:
        """Closes the pipe, as the app's end does, and returns what the core logged."""
        with self.lock, suppress(BrokenPipeError):
            if self.core.stdin:
                self.core.stdin.close()
        log = self.core.stderr.read() if self.core.stderr else ""
        self.core.wait()
        self.reader.join()
        return log


@contextmanager
def app_shell(
    hob: Hob, handlers: dict[str, Callable[[Message], Any]] | None = None
) -> Iterator[AppShell]:
    """With a core that also serves the commands."""
    shell = AppShell(hob, handlers or {})
    try:
        shell.expect("ready")
        yield shell
    finally:
        log = shell.hang_up()
    if shell.core.returncode != 0 or "Sanitizer" in log or "CRITICAL" in log:
        raise AssertionError(f"the core ended badly ({shell.core.returncode}):\n{log}")
