"""A phone, written from the specification of link protocol v1. It rejects what the Android app
would reject, and whatever is past a limit that the computer promises to keep."""

import hashlib
import json
import re
import socket
import ssl
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from harness.hob import Hob

Message = dict[str, Any]

LINE_BYTES = 65536
CAPS = ["chat", "details", "answers", "prefs", "diffs", "usage", "recap", "services"]
STATES = (
    "idle working thinking searching approval question error finished ratelimit sleeping dizzy"
).split()
SESSION_FIELDS = {"pillId", "agent", "state", "statusText", "stepIndex", "stepCount", "updatedAt"}
NEEDS = {"question": "answers", "diff": "diffs", "refused": "reasons"} | {
    name: name for name in ("prefs", "usage", "recap", "services")
}


def fingerprint(*fields: str) -> str:
    return hashlib.sha256("\x1f".join(fields).encode()).hexdigest()


def _has_null(value: Any) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return value is None or any(map(_has_null, inner))


def _check_session(session: Message, caps: list[str]) -> None:
    optional = {"steps", "finalLine", "project", "color"} if "details" in caps else set()
    optional |= {"files"} if "diffs" in caps else set()
    assert SESSION_FIELDS <= set(session) <= SESSION_FIELDS | optional
    assert session["pillId"]
    assert session["state"] in STATES
    assert max(len(session["agent"]), len(session.get("project", ""))) <= 64
    steps, files = session.get("steps", []), session.get("files", [])
    assert max(len(steps), len(files)) <= 20
    assert max(map(len, [session["statusText"], session.get("finalLine", ""), *steps])) <= 200
    assert all(len(file["name"]) <= 80 and "/" not in file["name"] for file in files)


def _check(message: Message, caps: list[str]) -> None:
    kind = message["type"]
    needs = "chat" if kind.startswith("chat") else NEEDS.get(kind)
    assert needs is None or needs in caps, f"{kind} was not negotiated"
    assert not _has_null(message)
    if kind in ("approval", "question", "approvalResolved"):
        assert re.fullmatch("[0-9a-f]{64}", message["fingerprint"])
    if kind == "sessions":
        assert len(message["sessions"]) <= 16
        for session in message["sessions"]:
            _check_session(session, caps)
    elif kind == "approval":
        assert {"pillId", "createdAt", "truncated"} <= set(message)
        assert len(message["tool"]) <= 64
        assert len(message["command"]) <= 500
    elif kind == "question":
        assert 1 <= len(message["questions"]) <= 4
        assert all(1 <= len(question["options"]) <= 8 for question in message["questions"])
    elif kind == "diff":
        assert 0 <= message["part"] < message["parts"] <= 4
        assert len(message["lines"]) <= 100
        assert all(len(text) <= 400 for _, text in message["lines"])


@dataclass(frozen=True)
class Pairing:
    host: str
    port: int
    fp: str
    token: str
    name: str

    @classmethod
    def from_link(cls, link: str) -> "Pairing":
        parts = urlsplit(link.strip())
        fields = dict(parse_qsl(parts.query))
        assert (parts.scheme, parts.netloc, fields["v"]) == ("coucou", "pair", "1")
        assert len(link) < 2048
        assert re.fullmatch("[0-9a-f]{64}", fields["fp"])
        assert re.fullmatch("[A-Za-z0-9_-]{16,128}", fields["token"])
        return cls(
            fields["host"], int(fields["port"]), fields["fp"], fields["token"], fields["name"]
        )

    def knock(self, source: str = "127.0.0.1") -> socket.socket:
        """TCP alone, always to this machine, from one of its addresses."""
        target = "::1" if ":" in source else "127.0.0.1"
        return socket.create_connection((target, self.port), 30, (source, 0))

    def dial(self, source: str = "127.0.0.1", version: ssl.TLSVersion | None = None) -> "LinkPhone":
        """With TLS, but before the hello."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        if version:
            context.set_ciphers("DEFAULT:@SECLEVEL=0")
            context.minimum_version = context.maximum_version = version
        with self.knock(source) as tcp:
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            tls = context.wrap_socket(tcp)
        assert hashlib.sha256(tls.getpeercert(binary_form=True) or b"").hexdigest() == self.fp
        return LinkPhone(tls)

    def connect(
        self, caps: Iterable[str] = (), source: str = "127.0.0.1", device: str = "Test phone"
    ) -> "LinkPhone":
        phone = self.dial(source)
        phone.send("hello", v=1, token=self.token, device=device, caps=list(caps))
        phone.welcome = phone.receive()
        assert phone.welcome["type"] == "welcome", phone.welcome
        phone.sessions = phone.receive()["sessions"]
        return phone


def pair(hob: Hob, name: str | None = None) -> Pairing:
    return Pairing.from_link(hob.output("link", "pair", *(["--name", name] if name else [])))


class LinkPhone:
    def __init__(self, tls: ssl.SSLSocket) -> None:
        self.tls = tls
        self.lines = tls.makefile("rb")
        self.welcome: Message = {}
        self.sessions: list[Message] = []  # The latest list that has been read.
        self.transcript = b""

    def __enter__(self) -> "LinkPhone":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.lines.close()
        self.tls.close()

    def send(self, kind: str, /, **fields: Any) -> None:
        self.tls.sendall(json.dumps({"type": kind, **fields}, ensure_ascii=False).encode() + b"\n")

    def decide(self, approval: Message, decision: str) -> None:
        self.send("decision", fingerprint=approval["fingerprint"], decision=decision)

    def receive(self) -> Message:
        line = self.lines.readline()
        if not line:
            raise EOFError("the computer hung up")
        self.transcript += line
        message: Message = json.loads(line.decode())
        assert len(line) - 1 <= (56 * 1024 if message["type"] == "sessions" else LINE_BYTES)
        _check(message, self.welcome.get("caps", []))
        self.sessions = (
            message.get("sessions", []) if message["type"] == "sessions" else self.sessions
        )
        return message

    def expect(self, kind: str, where: Callable[[Message], object] = lambda _: True) -> Message:
        """Passes over other lines."""
        while (message := self.receive())["type"] != kind or not where(message):
            pass
        return message

    def sync(self) -> list[Message]:
        """All that comes before the answer to a ping."""
        self.send("ping")
        return list(iter(self.receive, {"type": "pong"}))

    def last_words(self) -> list[Message]:
        """All that comes before the computer hangs up."""
        messages = []
        with self, suppress(EOFError, ConnectionError, ssl.SSLEOFError):
            while True:
                messages.append(self.receive())
        return messages
