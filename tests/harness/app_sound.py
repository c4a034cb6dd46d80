"""The stand-in shell's sound, speech engines and USB. The microphone has no clock: it gives what a
test says, when it says it."""

import base64
import math
import os
import select
import threading
import time
import tty
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from harness.app_shell import AppShell, Message, RefusalError, app_shell
from harness.audio import RATE
from harness.dog import Dog
from harness.hob import Hob, wait_until

BATCH_BYTES = RATE // 10 * 2
TICK_S = 0.02


def encode(data: bytes) -> str:
    return base64.b64encode(data).decode()


def tone(rate: int, seconds: float = 0.2, hertz: int = 440) -> list[float]:
    return [math.sin(2 * math.pi * hertz * i / rate) / 2 for i in range(int(rate * seconds))]


def usb_device(vendor: int, product: int, *classes: int) -> Message:
    interfaces = [{"id": number, "class": each} for number, each in enumerate(classes)]
    path = f"/dev/bus/usb/001/{product % 100:03}"
    return {"path": path, "vendor": vendor, "product": product, "interfaces": interfaces}


class Handset:
    """A test may set the first few at any time."""

    shell: AppShell

    def __init__(self) -> None:
        self.takes_sound = True
        self.is_permitted = self.grants = True
        self.plays = True  # Otherwise sound stays in the speaker's queue.
        self.transcripts: deque[str | int] = deque()  # Or the recogniser's errors.
        self.voice = {"rate": 16000, "channels": 1, "bits": 16, "pcm": encode(b"\0\x10" * 800)}
        self.dog: Dog | None = None

        self.microphone: Message | None = None
        self.session: Message | None = None
        self.focus = "none"
        self.played: dict[int, bytes] = {}
        self.fed: dict[int, bytes] = {}
        self._port: tuple[int, int] | None = None
        self._senses = False
        self._is_over = threading.Event()

    @property
    def handlers(self) -> dict[str, Callable[[Message], Any]]:
        return {
            "audio.permit": self._permit,
            "audio.status": lambda _: {"permitted": self.is_permitted},
            "speech.recogniser": lambda _: {"present": True, "takes_sound": self.takes_sound},
            "speech.voice": lambda _: {"engine": "org.example.voice"},
            "speech.speak": self._speak,
            "dog.open": self._open,
        }

    @property
    def spoken(self) -> list[str]:
        return [each["text"] for each in self.shell.sent("speech.speak")]

    def say(self, sound: bytes) -> None:
        microphone = wait_until(
            lambda: (self.is_permitted and self.microphone) or {}, "the microphone"
        )
        sound += bytes(-len(sound) % BATCH_BYTES)
        for at in range(0, len(sound), BATCH_BYTES):
            batch = encode(sound[at : at + BATCH_BYTES])
            self.shell.tell("audio.frames", id=microphone["id"], pcm=batch)

    def await_focus(self, kind: str) -> None:
        wait_until(lambda: self.focus == kind, f"the focus {kind}")

    def conclude(self, session: int) -> None:
        heard = self.transcripts.popleft() if self.transcripts else 7  # No match.
        if isinstance(heard, str):
            self.shell.tell("speech.text", id=session, text=heard, final=True)
        self.shell.tell("speech.ended", id=session, error=0 if isinstance(heard, str) else heard)

    def attach(self, *devices: Message) -> None:
        self.shell.tell("dog.gear", devices=devices, rotation=True, accelerometer=True)

    def detach(self) -> None:
        if port := self._port:
            self.shell.tell("dog.lost", id=port[0])
        self.attach()

    def _permit(self, _: Message) -> None:
        self.is_permitted = self.grants
        if not self.grants:
            raise RefusalError("denied: No.")

    def _speak(self, params: Message) -> None:
        sound = base64.b64decode(str(self.voice["pcm"]))
        for piece in (sound[:101], sound[101:]):
            self.shell.tell("speech.sound", id=params["id"], **self.voice | {"pcm": encode(piece)})

    def _open(self, params: Message) -> None:
        if not self.dog:
            raise RefusalError("denied: No.")
        wait_until(lambda: not self._port, "the last port to close")
        descriptor = os.open(self.dog.link, os.O_RDWR | os.O_NOCTTY)
        tty.setraw(descriptor)
        self._port = (params["id"], descriptor)

    def _hear_audio(self, kind: str, data: Message) -> None:
        if kind == "focus":
            self.focus = data["kind"]
        elif kind == "record":
            self.microphone = data
            if not self.is_permitted:
                self.shell.tell("audio.trouble", id=data["id"], why="denied")
        elif kind == "release":
            self.microphone = None
        elif kind == "write":
            sound = self.played.get(data["id"], b"") + base64.b64decode(data["pcm"])
            self.played[data["id"]] = sound
            heard = len(sound) // 2 if self.plays else 1
            self.shell.tell("audio.position", id=data["id"], samples=heard)
        elif kind == "drain" and self.plays:
            self.shell.tell("audio.ended", id=data["id"])

    def _hear_speech(self, kind: str, data: Message) -> None:
        if kind == "listen":
            if self.session:
                self.shell.tell("speech.ended", id=data["id"], error=8)  # Busy.
            self.session, self.fed[data["id"]] = data, b""
            self.shell.tell("speech.ready", id=data["id"])
        elif kind == "feed":
            self.fed[data["id"]] += base64.b64decode(data["pcm"])
        elif kind == "finish":
            self.conclude(data["id"])
        elif kind == "close":
            self.session = None

    def _hear_dog(self, kind: str, data: Message) -> None:
        if kind == "sense":
            self._senses = data["on"]
        elif kind == "write" and self._port:
            os.write(self._port[1], base64.b64decode(data["bytes"]))
        elif kind == "close" and self._port:
            os.close(self._port[1])
            self._port = None

    def _sense(self, dog: Dog) -> None:
        yaw, roll = math.radians(dog.yaw) / 2, math.radians(dog.roll) / 2
        cos, sin = math.cos(yaw), math.sin(yaw)
        level, lean = math.cos(roll), math.sin(roll)
        rotation = [cos * level, cos * lean, sin * lean, sin * level]
        self.shell.tell("dog.sample", rotation=rotation, force=[0, 0, 9.81])

    def _attend(self) -> None:
        parts = {"audio": self._hear_audio, "speech": self._hear_speech, "dog": self._hear_dog}
        seen, sensed_at = 0, 0.0
        while not self._is_over.wait(0.002):
            for frame in self.shell.received[seen:]:
                seen += 1
                part, _, kind = frame.get("kind", "").partition(".")
                if part in parts:
                    with suppress(OSError):
                        parts[part](kind, frame["data"])
            with suppress(OSError):
                if (port := self._port) and select.select([port[1]], [], [], 0)[0]:
                    self.shell.tell("dog.read", id=port[0], bytes=encode(os.read(port[1], 32)))
            if self.dog and self._senses and time.monotonic() > sensed_at + TICK_S:
                sensed_at = time.monotonic()
                self._sense(self.dog)

    @contextmanager
    def running(self, hob: Hob) -> Iterator[AppShell]:
        attendant = threading.Thread(target=self._attend, daemon=True)
        try:
            with app_shell(hob, self.handlers) as self.shell:
                attendant.start()
                yield self.shell
        finally:
            self._is_over.set()
