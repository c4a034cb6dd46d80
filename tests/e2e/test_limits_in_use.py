"""The limits in docs/limits.md that take a running Hob, a screen or a peer to reach."""

# ruff: noqa: F811

import json
import os
import resource
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import websocket

from harness import desktop
from harness.agent_events import Agent, sessions
from harness.audio import silence
from harness.hob import wait_until
from harness.link_phone import pair
from harness.model_server import call, calls, say
from harness.relay import ACCESS, relay_running
from harness.relay_phone import OFFLINE, Ticket
from serving import serve
from test_card import SIGNED_OUT, address
from test_files import docs, errand  # noqa: F401
from test_hub import clock, held, hub, idle  # noqa: F401
from test_link_chat import HOB, ask, sharing, words  # noqa: F401
from test_link_client import computer, joined  # noqa: F401
from test_phone_helper import jar, jvm  # noqa: F401
from test_talk import engines, room  # noqa: F401
from test_toolbox import box  # noqa: F401
from test_uplink import alone  # noqa: F401

pytestmark = pytest.mark.full


@contextmanager
def window(command, title):
    with subprocess.Popen(command) as process:
        try:
            wait_until(lambda: desktop.active_title() == title, title)
            yield
        finally:
            process.kill()


def test_a_desktop_takes_5000_keys(living, tmp_path):
    typed = tmp_path / "typed"
    with window([*desktop.XTERM, "-T", "Keys", "-e", f"stty raw -echo; exec cat >{typed}"], "Keys"):
        wait_until(typed.exists, "the terminal's program")
        living.screen()
        assert "at most 5000" in living.refusal("type_text", text="b" * 5001)
        living.call("type_text", text="a" * 5000)
        wait_until(lambda: typed.read_text() == "a" * 5000, "the keys")


@pytest.mark.parametrize("most", [2000, 1000], ids=["adb", "helper"])
def test_a_phone_takes_so_many_keys(handset, phone, most, request):
    if most == 1000:
        request.getfixturevalue("jvm").set_text_works = lambda *_: False
        handset.env["HOB_ADB_HELPER"] = str(request.getfixturevalue("jar"))
    phone.android.open("notes")
    phone.android.focus = "note"

    assert f"at most {most}" in handset.refusal("type_text", text="b" * (most + 1))
    assert phone.android.fields["note"] == ""
    assert handset.call("type_text", text="a" * most)["performed"]
    assert phone.android.fields["note"] == "a" * most


LONG_LIST = """
import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
rows = Gtk.Box(orientation=Gtk.Orientation.VERTICAL)
for number in range(500):
    rows.add(Gtk.Label(label=f"Row {number}"))
Gtk.Window(title="List", default_height=100, child=Gtk.ScrolledWindow(child=rows)).show_all()
Gtk.main()
"""


def test_a_search_of_a_long_list_ends(living):
    with window(["/usr/bin/python3", "-c", LONG_LIST], "List"):
        wait_until(lambda: "Row 0" in living.screen(), "the rows")
        start = time.monotonic()
        result = json.loads(living.run("call", "find_element", '{"text": "Row 499"}').stdout)

    assert "call again to go on" in result["error"]
    assert result["scrolls"] == 60 or (result["scrolls"] < 60 and time.monotonic() > start + 30)


def open_tab(host, query):
    url = f"ws://{host}/card/socket?{query}"
    tab = websocket.create_connection(url, timeout=30, http_no_proxy=["*"])
    return tab, json.loads(tab.recv())["data"]["session"]


def ask_card(tab, number, op):
    tab.send(json.dumps({"id": number, "op": op, "args": {}}))


def next_reply(tab):
    while "event" in (frame := json.loads(tab.recv())):
        pass
    return frame


def test_the_33rd_tab_signs_the_oldest_out(living):
    host, code = address(living)
    oldest, session = open_tab(host, f"code={code}")
    others = [open_tab(host, f"session={session}")[0] for _ in range(31)]
    ask_card(oldest, 1, "agents.board")
    assert "result" in next_reply(oldest)

    others.append(open_tab(host, f"session={session}")[0])
    while (frame := oldest.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    oldest.shutdown()
    assert int.from_bytes(frame.data[:2]) == SIGNED_OUT
    for tab in others:
        ask_card(tab, 1, "agents.board")
        assert "result" in next_reply(tab)
        tab.close()


def test_a_tab_has_128_requests_waiting(living):
    host, code = address(living)
    with closing(open_tab(host, f"code={code}")[0]) as tab:
        for number in range(1, 130):
            ask_card(tab, number, "agents.look_on")
        refusal = next_reply(tab)
        assert (refusal["id"], "Too many requests" in refusal["error"]) == (129, True)

        tab.send(json.dumps({"cancel": 1}))
        assert next_reply(tab)["id"] == 1
        ask_card(tab, 130, "agents.board")
        assert "result" in next_reply(tab)


def test_256_events_wait_for_the_vault(living):
    """A pipe in the vault's place holds them up, as a locked keyring would."""
    vault, claude = living.home / "data" / "vault.sealed", Agent(living)
    vault.parent.mkdir(exist_ok=True)
    os.mkfifo(vault)
    with vault.open("r+b", buffering=0):
        try:
            for number in range(1, 258):
                claude.fire("UserPromptSubmit", prompt=f"Task {number}")
        finally:
            vault.unlink()

    assert sessions(living)["integration_claude"]["steps"][-1] == "Task 256"
    claude.fire("UserPromptSubmit", prompt="Later")
    assert sessions(living)["integration_claude"]["steps"][-1] == "Later"


def test_a_joined_computer_has_64_requests_waiting(joined, computer):
    def commands():
        return [question["agent"]["command"] for question in joined.pending()]

    asked = [f"echo {number}" for number in range(65)]
    for command in asked[:64]:
        computer.ask_approval(command)
    wait_until(lambda: commands() == asked[:64], "all of them")
    computer.ask_approval(asked[64])

    wait_until(lambda: commands() == asked[1:], "the oldest to go")
    assert computer.of_type("decision") == []


def test_a_relay_without_a_free_file_lets_callers_wait():
    def sit():
        return Ticket.random(relay.url, ACCESS).sit("pc")

    with relay_running("--rate=0") as relay, ExitStack() as stack:
        pid = relay.process.pid
        resource.prlimit(pid, resource.RLIMIT_NOFILE, (32, 32))
        free = 32 - len(os.listdir(f"/proc/{pid}/fd"))
        seats = [stack.enter_context(closing(sit())) for _ in range(free)]
        assert free >= 16
        late = stack.enter_context(socket.create_connection(("127.0.0.1", relay.port), 1))
        late.sendall(b"GET /nowhere HTTP/1.1\r\nHost: relay\r\n\r\n")
        with pytest.raises(TimeoutError):
            late.recv(1)
        seats[0].send_binary(b"Still served?")
        assert seats[0].recv() == OFFLINE

        seats[0].close()
        late.settimeout(30)
        assert late.recv(12).startswith(b"HTTP/1.1 4")


def test_a_hub_has_8_of_a_bodys_notifications_waiting(hub, server, held):
    phone = hub.join("phone")
    server.script(held, *[say("Seen.")] * 8)
    phone.say("Hello")
    held.reached.wait(30)
    for number in range(8):
        phone.notify(f"Message {number}")
    assert "too many" not in json.dumps(phone.frames())
    phone.notify("One more")
    assert "too many" in json.dumps(phone.frames())


def test_a_turn_keeps_the_pages_of_8_results(hob, server, docs):
    paths = [docs / f"{number}.txt" for number in range(9)]
    for path in paths:
        path.write_text('"' * 12000)  # Its escapes make the result too long for a page.
    server.script(
        calls(*[("read_file", {"path": str(path)}) for path in paths]),
        calls(*[("read_more", {"result": result, "page": 2}) for result in (1, 2)]),
        say("Read."),
    )
    hob.output("ask", "Read them")

    gone, kept = server.requests[-1].results[-2:]
    assert ("error" in gone, "error" in kept) == (True, False)


def test_a_script_is_written_only_if_all_of_it_can_be_shown(hob, server, docs):
    writes = [call("write_file", path=f"{n}.sh", text="true\n" * n) for n in (1001, 1000)]
    server.script(*writes, say("Written."))
    with hob.running():
        question, _ = errand(hob, "Write them")

    assert "over 1000 lines" in server.requests[-1].results[0]["error"]
    assert question["details"] == ["1000.sh", *["+ true"] * 1000]
    assert [path.name for path in docs.iterdir()] == ["1000.sh"]


def test_the_last_100_batches_can_be_undone(hob, docs):
    with hob.running():
        for number in range(101):
            hob.call("write_file", path=f"{number}.txt", text="a")
        batches = json.loads(hob.output("files", "--json"))["batches"]

    assert [batch["id"] for batch in batches] == list(range(101, 1, -1))


def test_20_contacts_are_given_from_3_levels_of_folders(hob, tmp_path):
    def save(levels, *names):
        folder = tmp_path.joinpath("book", *["in"] * levels)
        folder.mkdir(parents=True, exist_ok=True)
        cards = (f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\nTEL:555\nEND:VCARD\n" for name in names)
        (folder / "a.vcf").write_text("".join(cards))

    hob.env |= {"HOB_BODY": "none", "HOB_CONTACTS": str(tmp_path / "book")}
    save(3, *[f"Ann {number}" for number in range(20)])
    save(4, "Ann Deep")
    found = hob.call("search_contacts", query="Ann")
    assert (found["count"], found.get("note")) == (20, None)

    save(0, "Ann Other")
    found = hob.call("search_contacts", query="Ann")
    assert (found["count"], "first of 21" in found["note"]) == (20, True)


def test_a_hub_keeps_20_messages_for_a_body_that_is_away(idle, clock, server):
    answers = [f"Answer {number}" for number in range(21)]
    server.script(*map(say, answers))
    with idle.serving():
        idle.join("phone").vanish()
        idle.await_body("phone", connected=False)
        for number in range(21):
            idle.hob.output("todos", "add", f"Task {number}", "--at", "in 5 minutes")
        clock.advance(minutes=5)
        wait_until(lambda: answers[-1] in idle.hob.output("inbox", "--all"), "the last answer")

        assert [frame["content"] for frame in idle.join("phone").frames()] == answers[1:]


def test_an_inbox_item_has_20000_characters(hob, clock, server):
    server.script(say("汉" * 20_000), say("字" * 20_001))
    with hob.running():
        for what in "Write", "Write more":
            hob.output("todos", "add", what, "--at", "in 5 minutes")
        clock.advance(minutes=5)
        wait_until(lambda: "字" in hob.output("inbox", "--all"), "both answers")
        items = json.loads(hob.output("inbox", "--all", "--json"))

    assert [item["text"] for item in items] == ["汉" * 20_000, "字" * 19_999 + "…"]


def test_a_phones_chat_remembers_20_turns_in_96_kib(sharing, clock, server):
    with sharing.running(), pair(sharing).connect(["chat"]) as phone:
        for number in range(22):
            clock.advance(minutes=1)
            assert ask(phone, str(number)) == "Hello."
        assert words(server.requests[20])[::2] == [str(number) for number in range(21)]
        assert words(server.requests[21])[::2] == [str(number) for number in range(1, 22)]

        for more, kept in (0, ["a", "b", "c"]), (1, ["b", "c"]):
            clock.advance(minutes=10)
            phone.send("chatReset")
            server.script(say("x" * ((96 << 10) - 3 + more)), say("y"), say("z"))
            assert [ask(phone, text)[0] for text in "abc"] == ["x", "y", "z"]
            assert words(server.requests[-1])[::2] == kept


def test_hob_remembers_10_turns_of_a_phones_chat(sharing, server):
    sharing.env["HOB_LINK_CHAT_HOB"] = "on"
    with sharing.running(), pair(sharing).connect(["chat"]) as phone:
        for number in range(12):
            assert ask(phone, f"Say {number}.", HOB) == "Hello."

    assert b"Say 0." in server.requests[10].raw
    assert [b"Say %d." % number in server.requests[11].raw for number in (0, 1)] == [False, True]


@pytest.fixture
def detours():
    """A site whose /N is N redirects away from a refusal with status 403."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            left = int(self.path[1:])
            self.send_response(307 if left else 403)
            self.send_header("Location", f"/{left - 1}")
            self.end_headers()

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}"
        http.shutdown()


def test_an_mcp_server_redirects_a_request_3_times(hob, box, detours):
    """There are two: the handshake goes on from where the probe for a revision was left."""
    box.write(near={"url": f"{detours}/6"}, far={"url": f"{detours}/7"})
    assert "HTTP 403" in hob.refusal("near__order")
    assert "at most 3 times" in hob.refusal("far__order")


def test_a_calendar_redirects_5_times(hob, detours):
    for count, result in (5, "status 403"), (6, "redirects too often"):
        hob.env |= {"HOB_BODY": "none", "HOB_CALENDARS": f"{detours}/{count}"}
        assert result in hob.refusal("get_calendar")


def test_100_sentences_wait_to_be_spoken(alone, room, engines):
    engines.voice = lambda _: silence(40)
    with serve(alone) as served:
        driver = served.driver()
        assert driver.call("tts.speak", text="A fox lived by the river. " * 99)["spoken"]
        hundredth = driver.ask("tts.speak", text="So did an otter.")
        assert "Too much is waiting" in driver.call("tts.speak", text="And a heron.")["note"]

        alone.output("stop")
        assert "Too much" not in driver.next(id=hundredth)["result"]["note"]
        assert driver.call("tts.speak", text="And a heron.")["spoken"]
