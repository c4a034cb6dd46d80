"""Each limit in docs/limits.md that a command can reach, under caps on memory and time."""

import json
import os
import re
import resource
import struct
import subprocess
import wave
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, repeat
from pathlib import Path

import pytest

from harness.hob import ROOT
from harness.model_server import Response, calls, event, say, stream, tool_call

KIB, MIB = 1 << 10, 1 << 20
# With the sanitizers, which take some 60 MB, and cannot start under a limit on address space.
MOST_MB = 500
MOST_CPU_SECONDS = 60
FILE = "input"


def capped(hob, *arguments, stdin=subprocess.DEVNULL):
    """What the command says. Past either cap it is killed, and the test fails."""
    options = f"{hob.env['ASAN_OPTIONS']}:hard_rss_limit_mb={MOST_MB}:quarantine_size_mb=16"
    process = subprocess.Popen(
        [hob.program, *arguments],
        env=hob.env | {"ASAN_OPTIONS": options},
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    resource.prlimit(process.pid, resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))
    with process.stdout:
        said = process.stdout.read().decode(errors="replace")
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode in (0, 1, 2), said[-2000:]
    assert not re.search("Sanitizer|runtime error|CRITICAL", said), said[-2000:]
    assert usage.ru_maxrss < MOST_MB * KIB
    return process.returncode, said


@dataclass
class Limit:
    most: int
    command: str
    make: Callable[[int], str | bytes | dict]  # An input of that size.
    refusal: str
    path: str = FILE  # Where the input is put. It is the standard input too, and $ in the command.

    def attempt(self, hob, size):
        made = self.make(size)
        made = json.dumps(made) if isinstance(made, dict) else made
        path = Path(self.path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(made.encode() if isinstance(made, str) else made)
        with path.open() as stdin:
            words = (made if word == "$" else word for word in self.command.split())
            return capped(hob, *words, stdin=stdin)


def letters(size):
    return "a" * size


def padded(text, filler=" "):
    return lambda size: text.ljust(size, filler)


def nested(levels):
    """An object, with lists in it."""
    return '{"a":' + "[" * (levels - 1) + "]" * (levels - 1) + "}"


def dump(inside):
    return f'<hierarchy rotation="0"><node bounds="[0,0][9,9]">{inside}</node></hierarchy>'


def note(**more):
    return {"name": "n", "description": "d", "type": "user"} | more


def scene(**more):
    return {"name": "s", "title": "S", "summary": "s", "prompt": "p"} | more


def servers(size):
    return {"mcpServers": {f"s{n}": {"command": "true"} for n in range(size)}}


def link(size):
    start = f"coucou://pair?v=2&host=127.0.0.1&port=1&fp={'0' * 64}&token={letters(16)}&name="
    return start.ljust(size, "a")


def sound(rate, samples):
    with wave.open("sound.wav", "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(struct.pack("h", 0) * samples)
    return Path("sound.wav").read_bytes()


def path_of(size):
    return (f"{Path.cwd()}/files" + "/abcdefghi" * 100)[: size - 1] + "z"


def sparse_pdf(size):
    Path("a.pdf").write_text("%PDF-1.4\n")
    os.truncate("a.pdf", size)
    return ""


def export(size):
    row = '{"id": 1'.ljust(size - 1) + "}"
    return f'{{"format": "hob-export", "version": 1, "tables": {{"notes": [{row}]}}}}'


def crowded(size, tables=0):
    more = {f"m{n}": 0 for n in range(size - 3)}
    empty = {f"t{n}": [] for n in range(tables)}
    return {"format": "hob-export", "version": 1, "tables": empty} | more


LIMITS = {
    "request": Limit(100_000, "ask", letters, "at most 100000 characters"),
    "chat-line": Limit(400_000, "chat", padded("a"), "at most 400000 bytes"),
    "arguments": Limit(MIB, "call recall -", padded('{"query":"a"}'), "at most 1048576 bytes"),
    "nesting": Limit(64, "call recall -", nested, "at most 64 levels"),
    "speech": Limit(32 * KIB, "say -", padded(""), "at most 32768 bytes"),
    "secret": Limit(8192, "vault add Bank", letters, "at most 8192 bytes"),
    "setting": Limit(4096, "config set llm_model $", letters, "at most 4096 bytes"),
    "settings-file": Limit(
        MIB, "config list", padded("#"), "at most 1 MB", "home/config/settings.conf"
    ),
    "calendars": Limit(
        32, "config set calendars $", lambda n: ",".join(f"/{i}" for i in range(n)), "32"
    ),
    "chat-models": Limit(
        16, "config set link_chat_models $", lambda n: ",".join(map(str, range(n))), "at most 16"
    ),
    "token-name": Limit(64, "token add $", letters, "1 to 64 characters"),
    "pairing-link": Limit(2047, "link join - --yes", link, "no pairing link"),
    "relay-keys": Limit(MIB, f"relay --key-file {FILE}", padded("#"), "at most 1 MB"),
    "servers": Limit(100, "toolbox", servers, "at most 100 servers", "home/config/mcp.json"),
    "servers-file": Limit(MIB, "toolbox", padded("{}"), "at most 1 MB", "home/config/mcp.json"),
    "agent-settings": Limit(
        4 * MIB, "hook uninstall claude", padded("{}"), "at most 4 MiB", "claude/settings.json"
    ),
    "vault-bytes": Limit(5_000_000, f"vault import {FILE}", letters, "larger than 5 MB"),
    "vault-rows": Limit(
        20_000,
        f"vault import {FILE}",
        lambda n: "name,url,username,password\n" + ",,,\n" * (n - 1),
        "more than 20000 rows",
    ),
    "dump-bytes": Limit(16 * MIB, "outline -", padded(dump("")), "at most 16 MB"),
    "dump-elements": Limit(20_000, "outline -", lambda n: dump("<node/>" * (n - 1)), "20000"),
    "dump-levels": Limit(
        250, "outline -", lambda n: dump("<node>" * (n - 1) + "</node>" * (n - 1)), "250"
    ),
    "note-name": Limit(100, "call remember -", lambda n: note(name=letters(n)), "at most 100 "),
    "note-text": Limit(
        10_000, "call remember -", lambda n: note(content=letters(n)), "at most 10000"
    ),
    "todo": Limit(2000, "todos add $ --at +5m", letters, "1 to 2000 characters"),
    "time": Limit(100, "todos add Go --at $", lambda n: "in" + "5m".rjust(n - 2), "at most 100"),
    "cron": Limit(400, "todos add Go --cron $", lambda n: "0" + "9 * * *".rjust(n - 1), "400"),
    "cron-rate": Limit(4, "todos add Go --cron $", lambda n: f"*/{60 // n} * * * *", "15 min"),
    "years-ahead": Limit(100, "todos add Go --at $", lambda n: f"in {n * 366 - 1} days", "100 y"),
    "scene-prompt": Limit(3000, "scenes save s --prompt -", letters, "Shorten it to 3000"),
    "scene-apps": Limit(
        12,
        "call save_scene -",
        lambda n: scene(trigger_apps=[f"app{i}" for i in range(n)]),
        "at most 12 names",
    ),
    "page": Limit(500_000, "call show_html -", lambda n: {"html": letters(n)}, "at most 500000"),
    "buttons": Limit(
        8,
        "call ask_user -",
        lambda n: {"question": "?", "buttons": list(map(str, range(n))), "timeout_ms": 1000},
        "up to 8 labels",
    ),
    "typing": Limit(
        100_000, "call type_text -", lambda n: {"text": letters(n), "eid": "e1"}, "at most 100000"
    ),
    "taps": Limit(20, "call tap_screen_elements -", lambda n: {"eids": ["e1"] * n}, "1 to 20"),
    "steps": Limit(20, "call do_steps -", lambda n: {"steps": [{}] * n}, "1 to 20"),
    "path": Limit(900, "call trash_files -", lambda n: {"paths": [path_of(n)]}, "too long a path"),
    "document": Limit(200 * MIB, "ask --file a.pdf Read", sparse_pdf, "over 200 MB"),
    "export-row": Limit(64 * MIB, f"import {FILE}", export, "over 64 MB"),
    "export-members": Limit(100, f"import {FILE}", crowded, "over 100 members"),
    "export-tables": Limit(100, f"import {FILE}", lambda n: crowded(3, n), "over 100 members"),
    "attached": Limit(
        1_000_000, "ask --file a.txt Read", letters, "over 1000000 characters", "a.txt"
    ),
    "text-file": Limit(16 * MIB, "ask --file a.txt Read", letters, "over 16 MB", "a.txt"),
    "pattern": Limit(
        500, "call list_files -", lambda n: {"path": "files", "pattern": letters(n)}, "500 bytes"
    ),
    "query": Limit(500, "call search_files -", lambda n: {"query": letters(n)}, "500 bytes"),
    "event-text": Limit(
        4000,
        "call add_calendar_event -",
        lambda n: {"title": letters(n), "begin_ms": 2 << 40},
        "to 4000",
    ),
    "batch": Limit(
        500,
        "call trash_files -",
        lambda n: {"paths": [f"files/{i}" for i in range(n)]},
        "1 to 500 changes",
    ),
    "take": Limit(
        15 * 16_000, f"wake teach {FILE} {FILE} {FILE}", lambda n: sound(16_000, n), "15 seconds"
    ),
    "sample-rate": Limit(
        768_000, f"wake teach {FILE} {FILE} {FILE}", lambda n: sound(n, 100), "to 768000"
    ),
}


@pytest.fixture
def hob(hob, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "files").mkdir()
    hob.env |= {
        "HOB_KEYSTORE": "file",
        "HOB_FOLDERS": str(tmp_path / "files"),
        "CLAUDE_CONFIG_DIR": str(tmp_path / "claude"),
    }
    return hob


@pytest.mark.full
@pytest.mark.parametrize("limit", LIMITS.values(), ids=LIMITS)
def test_a_limit_is_exact(hob, limit):
    status, said = limit.attempt(hob, limit.most + 1)
    assert status != 0
    assert limit.refusal in said
    assert limit.refusal not in limit.attempt(hob, limit.most)[1]


@pytest.mark.full
@pytest.mark.parametrize("source", ["yes", "cat /dev/zero"])
@pytest.mark.parametrize(
    "command",
    [
        "ask",
        "call recall -",
        "say -",
        "outline -",
        "toolbox add -",
        "link join - --yes",
        "scenes save s --prompt -",
        "vault import /dev/stdin",
        "import /dev/stdin",
        "transcribe -",
        "ask --file /dev/stdin Read",
        "relay --key-file /dev/stdin",
    ],
)
def test_an_endless_input_is_refused(hob, command, source):
    with subprocess.Popen(source.split(), stdout=subprocess.PIPE) as feeder:
        status, said = capped(hob, *command.split(), stdin=feeder.stdout)
    assert status != 0
    assert "hob: " in said


@pytest.mark.full
@pytest.mark.parametrize("command", ["chat", "vault add Bank"])
def test_an_endless_line_is_refused(hob, command):
    with open("/dev/zero") as zeros:
        assert capped(hob, *command.split(), stdin=zeros)[0] != 0


@pytest.mark.full
def test_a_request_takes_four_files(hob):
    Path("a.txt").write_text("Hello")
    assert capped(hob, "ask", *["--file=a.txt"] * 4, "Read")[0] == 0
    assert "at most 4" in capped(hob, "ask", *["--file=a.txt"] * 5, "Read")[1]


@pytest.mark.full
def test_a_text_that_is_too_long_to_write_goes_back_to_the_model(hob, server):
    server.script(calls(("write_file", {"path": "a.txt", "text": letters(MIB + 1)})), say("Oh."))
    assert capped(hob, "ask", "--quiet", "Write") == (0, "Oh.\n")
    assert "over 1048576 bytes" in server.requests[-1].results[0]["error"]


@pytest.mark.full
def test_a_listing_goes_down_64_folders(hob):
    Path("files" + "/a" * 70).mkdir(parents=True)
    listed = hob.call("list_files", path=str(Path("files").resolve()), recursive=True)
    assert listed["total"] == 64


@pytest.mark.full
def test_a_converter_that_hangs_is_killed(hob, tmp_path):
    Path("a.pdf").write_text("%PDF-1.4\n")
    Path("pdftotext").write_text(f"#!/bin/sh\necho $$ >{tmp_path}/pid\nexec sleep 600\n")
    Path("pdftotext").chmod(0o755)
    hob.env["PATH"] = f"{tmp_path}:{hob.env['PATH']}"

    assert "over 30 seconds" in capped(hob, "ask", "--file=a.pdf", "Read")[1]
    assert not Path("/proc", Path("pid").read_text().strip()).exists()


def deep_call(levels):
    function = {"name": "recall", "arguments": nested(levels)}
    return stream({"tool_calls": [{"index": 0, "id": "a", "function": function}]})


def endless_calls():
    return Response(event({"tool_calls": [tool_call("recall", index=n)]}) for n in count())


REPLIES = {
    "event": (lambda: Response(repeat(b"a" * MIB)), "over 4 MB"),
    "reply": (lambda: Response(repeat(b":" + b"a" * MIB + b"\n")), "over 64 MB"),
    "error-body": (lambda: Response(repeat(b"Forbidden. " * KIB), status=403), "403"),
    "calls": (lambda: calls(*[("todos", {})] * 129), "over 128 calls"),
    "endless-calls": (endless_calls, "over 128 calls"),
    "calls-in-one-event": (
        lambda: stream({"tool_calls": [{"index": n, "id": f"{n}"} for n in range(100_000)]}),
        "over 128 calls",
    ),
}


@pytest.mark.full
@pytest.mark.parametrize(("reply", "refusal"), REPLIES.values(), ids=REPLIES)
def test_a_reply_is_bounded(hob, server, reply, refusal):
    server.script(lambda request: reply())
    status, said = capped(hob, "ask", "Hello")
    assert status == 1
    assert refusal in said


@pytest.mark.full
def test_calls_that_are_written_as_text_are_bounded_too(hob, server):
    server.script(say('{"name": "recall"}' * 129), say("They were made."))
    assert "They were made." not in capped(hob, "ask", "Hello")[1]
    assert len(server.requests) == 1


@pytest.mark.full
@pytest.mark.parametrize("levels", [65, 2047, 100_000])
def test_a_models_deep_call_goes_back_to_it_and_spoils_no_conversation(hob, server, levels):
    server.script(deep_call(levels), say("Sorry."))
    assert capped(hob, "ask", "--quiet", "Hello") == (0, "Sorry.\n")
    assert "Send the call again" in server.requests[-1].results[0]["error"]
    hob.output("ask", "Again")
    assert "Sorry." in server.requests[-1].raw.decode()


def test_the_table_names_tests_that_exist():
    rows = re.findall(r"^\|.*\|(.*)\|$", (ROOT / "docs/limits.md").read_text(), re.MULTILINE)
    named = {name for cell in rows for name in re.findall("`(.*?)`", cell)}
    tests = [*ROOT.glob("tests/e2e/test_*.py"), *ROOT.glob("tests/**/test-*.c")]
    tests += ROOT.glob("android/test/**/*Test.java")
    known = {path.stem for path in tests} | set(LIMITS) | set(REPLIES)
    assert named - known == set()
    assert "–" not in "".join(rows)
    assert set(LIMITS) | set(REPLIES) <= named
