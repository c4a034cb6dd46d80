"""`hob hub`, and bodies for it on Python's websocket-client."""

import json
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from harness.hob import Hob, wait_until
from harness.ports import free_port
from harness.wire import Driver, Json, connect


def tool(name: str, **more: Any) -> Json:
    """As Andee declares one."""
    parameters = {"type": "object", "properties": {}, "required": []}
    return {"name": name, "method": name, "description": name, "parameters": parameters} | more


class Hub:
    def __init__(self, hob: Hob) -> None:
        self.hob = hob
        self.port = free_port()
        self.url = f"ws://127.0.0.1:{self.port}"
        self.tokens: dict[str, str] = {}
        self.joined: list[Body] = []
        hob.env["HOB_HUB_PORT"] = str(self.port)

    @contextmanager
    def serving(self) -> Iterator["subprocess.Popen[str]"]:
        process = self.hob.start("hub")
        try:
            if not process.stdout or not process.stdout.readline().startswith("ready"):
                raise AssertionError("hob hub did not get ready")
            yield process
        finally:
            killed = process.poll() is not None
            while self.joined:
                self.joined.pop().vanish()
            process.terminate()
            errors = process.communicate(timeout=30)[1]
        if not killed and (process.returncode != 0 or errors):
            raise AssertionError(f"hob hub ended badly ({process.returncode}):\n{errors}")

    def token(self, name: str) -> str:
        if name not in self.tokens:
            self.tokens[name] = json.loads(self.hob.output("hub", "add", name, "--json"))["token"]
        return self.tokens[name]

    def bodies(self) -> dict[str, Json]:
        listed = json.loads(self.hob.output("hub", "bodies", "--json"))
        return {each["name"]: each for each in listed}

    def await_body(self, name: str, connected: bool = True) -> None:
        wait_until(lambda: self.bodies().get(name, {}).get("connected") is connected, name)

    def join(self, name: str, tools: Sequence[Json] | None = None, **more: Any) -> "Body":
        """Returns once the hub has read its registration."""
        body = Body(self.url, self.token(name), f"body-{name}")
        self.joined.append(body)
        usual = [tool("get_screen_element"), tool("tap_screen_element"), tool("ask_user")]
        body.register(device_name=name, tools=usual if tools is None else tools, **more)
        body.sync()
        return body

    def boss(self, instruction: str, wait: bool = True) -> list[Json]:
        """Does what boss.py does, but for its pause. Returns the frames that it would print."""
        with closing(connect(f"{self.url}/?token={self.token('boss')}")) as peer:
            identity = {"device_id": "body-ops-7f2a"}
            data = identity | {"device_name": "ops-inject", "tools": []}
            peer.send(json.dumps({"type": "register", "data": data}))
            event = {"type": "event", "kind": "asr.final", "data": {"text": instruction}}
            peer.send(json.dumps(event | identity))
            frames: list[Json] = []
            while wait and not any(len(each["content"]) > 300 for each in frames):
                frames += [each for each in [json.loads(peer.recv())] if each.get("content")]
            return frames


class Body(Driver):
    def __init__(self, url: str, token: str, device_id: str, **options: Any) -> None:
        super().__init__(url, token, **options)
        self.device_id = device_id

    def register(self, **data: Any) -> None:
        self.send(type="register", data={"device_id": self.device_id} | data)

    def event(self, kind: str, **data: Any) -> None:
        self.send(type="event", kind=kind, device_id=self.device_id, data=data)

    def say(self, text: str, **more: Any) -> None:
        self.event("asr.final", text=text, ts=int(time.time() * 1000), **more)

    def notify(self, text: str) -> None:
        self.event("notification", pkg="chat", app="Chat", title="Mallory", text=text, count=1)

    def sync(self) -> None:
        """Waits until the hub has read all that was sent: it refuses blank words at once."""
        self.say("", turn=-1)
        self.next(turn=-1)

    def answer(self) -> str:
        return str(self.next(type="message")["content"])

    def hear(self, text: str, **more: Any) -> str:
        self.say(text, **more)
        return self.answer()

    def serve(self, method: str, /, **result: Any) -> Json:
        """Answers the next request for that tool, and returns it."""
        request = self.next(type="request", method=method)
        self.send(type="response", id=request["id"], result=result)
        return request

    def frames(self) -> list[Json]:
        """All that has come and was not asked for."""
        self.sync()
        return list(self.unread)

    def vanish(self) -> None:
        """Without a close frame."""
        if self.socket.sock:
            self.socket.sock.close()
