"""Hob as the phone: against a desktop that is written from the specification, and against Hob."""

# ruff: noqa: F811

import json
import os
import signal
import ssl
from contextlib import closing
from datetime import UTC, datetime

import pytest

from harness import seat
from harness.agent_events import Agent, Request
from harness.ball import with_ball
from harness.clock import Clock
from harness.hob import Hob, line_of, wait_until
from harness.link_desktop import STAND_IN, LinkDesktop, session
from harness.link_phone import pair
from harness.model_server import call, say
from harness.ports import free_port
from test_ball import click, pointer_out_of_the_way, reader  # noqa: F401
from test_commands import Terminal
from test_talk import engines, room, spoken  # noqa: F401

CLAUDE = "integration_claude"
FILES = [{"id": 7, "name": "cart.py", "added": 250, "removed": 1}]
WEEK = {"week": "2026-10-05", "minutes": 340, "sessions": 12, "files": 40, "added": 900}
WEEK |= {"removed": 210, "commands": 55, "allowed": 20, "denied": 3, "topAgent": "Claude Code"}
CARD = {
    "id": "integration_stripe",
    "title": "Stripe",
    "headline": "12.50 EUR",
    "reason": "Payments",
}
PANELS = {
    "prefs": {"outfit": "beanie"},
    "services": {"services": [CARD | {"items": [{"label": "Payment", "detail": "+9.00 · 2m"}]}]},
    "usage": {"claude": {"fiveHour": {"pct": 42, "resetsAt": 9_000_000_000_000}}},
    "recap": WEEK,
}
BRANCH = {"question": "Which branch?", "options": [{"label": "main"}, {"label": "next"}]}
CHECKS = BRANCH | {"question": "Which checks?", "multiSelect": True}


@pytest.fixture
def computer(tmp_path):
    with LinkDesktop(tmp_path, quirks=STAND_IN) as desktop:
        desktop.show(
            session(project="shop", steps=["Reads · a.py", "Edits · cart.py"], files=FILES)
        )
        yield desktop


@pytest.fixture
def joined(living, computer):
    living.output("link", "join", computer.link(), "--yes")
    return living


def status(hob):
    return Request(hob, op="joined", do="status").result()


def status_once(hob, condition):
    return wait_until(lambda: condition(state := status(hob)) and state, "the link's status")


def waiting(hob, count=1):
    return wait_until(lambda: len(pending := hob.pending()) == count and pending, "the requests")


def at_terminal(hob, *words):
    terminal = Terminal(hob, *words)
    try:
        return terminal.process.wait(timeout=30)
    finally:
        os.close(terminal.master)


def test_joining_and_status_need_no_running_hob(hob, computer):
    computer.panels = PANELS
    done = hob.run("link", "join", computer.link(), stdin="y\n")
    assert done.returncode == 0
    assert "the computer “Léa's PC”" in done.stderr

    state = json.loads(hob.output("link", "status", "--json"))
    assert (state["connected"], state["route"]) == (True, "local")
    assert state["sessions"] == computer.sessions
    assert (state["usage"], state["recap"], state["outfit"]) == (PANELS["usage"], WEEK, "beanie")
    assert state["services"] == PANELS["services"]["services"]
    assert computer.token not in json.dumps(state)
    assert json.loads(hob.output("agents", "--json"))["computer"]["sessions"] == computer.sessions
    assert f"[{computer.sessions[0]['pillId']}]" in hob.output("agents").split("Léa's PC")[1]

    computer.stop()
    state = json.loads(hob.output("link", "status", "--json"))
    assert (state["connected"], state["loss"]["why"]) == (False, "unreachable")
    assert state["sessions"] == computer.sessions
    assert not any(b"cart.py" in p.read_bytes() for p in hob.home.rglob("*") if p.is_file())


def test_another_certificate_never_gets_the_token(hob, computer):
    done = hob.run("link", "join", computer.link(fp=computer.fingerprint[:16] + "0" * 48), "--yes")
    assert done.returncode == 1
    assert "certificate" in done.stderr
    assert computer.heard == []
    assert json.loads(hob.output("link", "status", "--json")) == {"joined": False}


def test_allowing_takes_a_terminal_and_happens_once(joined, computer):
    fingerprint = computer.ask_approval("npm test")
    computer.send("approval", **computer.pending[fingerprint])
    computer.ask_approval("x" * 501)
    whole, cut = waiting(joined, 2)

    piped = joined.run("allow", whole["id"])
    assert piped.returncode == 1
    assert "interactive terminal" in piped.stderr
    assert at_terminal(joined, "allow", cut["id"]) == 1
    assert at_terminal(joined, "allow", whole["id"]) == 0
    joined.output("deny", cut["id"])
    wait_until(lambda: not computer.pending, "both decisions")
    assert [message["decision"] for message in computer.of_type("decision")] == ["allow", "deny"]
    logged = json.loads(joined.output("log", "--json"))
    assert {(entry["outcome"], entry["app"]) for entry in logged} == {
        (outcome, "Claude Code · Léa's PC") for outcome in ("allowed", "denied")
    }


def test_a_decision_that_was_lost_is_applied_once(joined, computer):
    computer.ask_approval("npm test")
    (request,) = waiting(joined)
    computer.go_deaf()
    assert at_terminal(joined, "allow", request["id"]) == 0
    computer.drop()
    wait_until(lambda: computer.applied, "the decision")
    assert [message["decision"] for message in computer.of_type("decision")] == ["allow"]
    assert joined.pending() == []


def test_two_hobs(linked, tmp_path):
    linked.env["HOB_LINK_SHARE"] = "details,diffs"
    phone = Hob(tmp_path / "phone", HOB_PORT=str(free_port()), HOB_START_CHECK="off")
    with linked.running(), phone.running():
        phone.output("link", "join", "--yes", stdin=linked.output("link", "pair"))
        claude = Agent(linked)
        claude.use("Edit", file_path="/home/me/shop/a.py", old_string="old", new_string="new")
        with closing(claude.ask("Bash", command="make")) as asked:
            assert at_terminal(phone, "allow", waiting(phone)[0]["id"]) == 0
            assert asked.decision() == {"behavior": "allow"}
        assert "-old\n+new\n" in phone.output("link", "diff", "Claude Code", "a.py")

        linked.output("link", "revoke", "--all")
        assert status_once(phone, lambda s: s["state"] == "stopped")["loss"]["why"] == "auth"


@pytest.mark.full
@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"token": "x" * 32}, 1, "does not accept this pairing"),
        ({"port": 1}, 1, "port 1 of 127.0.0.1, was not joined. The computer cannot be reached"),
        ({"token": "short"}, 2, "“token” is missing or damaged"),
        ({"room": "A" * 22}, 2, "“relay” is missing"),
    ],
)
def test_a_failed_join_keeps_the_last(hob, computer, changes, code, words):
    hob.output("link", "join", computer.link(), "--yes")
    done = hob.run("link", "join", computer.link(name="Other", **changes), "--yes")
    assert done.returncode == code
    assert words in done.stderr
    assert "Connected to “Léa's PC”" in hob.output("link", "status")


@pytest.mark.full
def test_nothing_is_sent_without_a_yes_or_to_another_version(hob, computer):
    assert "--yes" in hob.run("link", "join", computer.link()).stderr
    assert hob.run("link", "join", computer.link(), stdin="n\n").returncode == 1
    assert computer.handshakes == 0
    computer.version = 2
    assert "another version" in hob.run("link", "join", computer.link(), "--yes").stderr


@pytest.mark.full
def test_a_link_is_read_from_a_file_as_mail_left_it(hob, computer):
    link = computer.link()
    hob.output("link", "join", "--yes", stdin=f"\ufeff\r\n<{link[:72]}\r\n{link[72:]}>\r\n")
    assert "Connected to “Léa's PC”" in hob.output("link", "status")


@pytest.mark.full
def test_tls_1_2_and_no_capabilities(hob, computer):
    computer.context.maximum_version = ssl.TLSVersion.TLSv1_2
    computer.offers = []
    hob.output("link", "join", computer.link(fp=computer.fingerprint.upper()), "--yes")
    assert "does not share “diffs”" in hob.run("link", "diff", CLAUDE).stderr
    assert "does not share “chat”" in hob.run("link", "chat", "hello").stderr


@pytest.mark.full
def test_the_views_are_safe_on_a_terminal(hob, computer):
    computer.panels = PANELS
    computer.sessions.append(session("agent_x", agent="\x1b[2JX", state="new", statusText="a\nb"))
    computer.ask_approval("ls\x1b[2K")
    lines = [["@", "@@ 1"], ["?", "\x1b]0;x\x07same"]] + [["+", f"line {n}"] for n in range(250)]
    computer.diffs[CLAUDE, 7] = FILES[0] | {"lines": lines}
    hob.output("link", "join", computer.link(), "--yes")

    shown = hob.output("link", "status")
    for part in (
        "Claude Code · shop: working",
        "X: idle\n  │ a b",
        "Stripe: 12.50 EUR",
        "42% used",
    ):
        assert part in shown
    assert "5 h 40 min" in shown
    assert "  │ Reads · a.py" in hob.output("link", "show", CLAUDE)
    diff = hob.run("link", "diff", CLAUDE, "7")
    assert diff.stdout.startswith("cart.py  +250 −1\n@@ 1\n ]0;xsame\n+line 0\n")
    assert diff.stdout.endswith("+line 197\n")
    assert "longer than shown" in diff.stderr
    assert "\x1b" not in shown + diff.stdout
    assert "no longer has" in hob.run("link", "diff", CLAUDE, "8").stderr


@pytest.mark.full
def test_a_window_that_is_over_counts_as_unused(hob, computer):
    codex = {"fiveHour": {"pct": 100, "resetsAt": 1}, "plan": "plus", "resetCredits": 2}
    week = {key: value for key, value in WEEK.items() if key != "topAgent"}
    computer.panels = {"usage": PANELS["usage"] | {"codex": codex}, "recap": week}
    hob.output("link", "join", computer.link(), "--yes")
    shown = hob.output("link", "status")
    assert "Codex plus, five hours: 0% used\nCodex plus, free resets: 2\n" in shown
    assert "5 h 40 min\n" in shown
    usage = hob.call("get_agents")["other_computer"]["usage"]
    assert usage["codex"] == codex | {"fiveHour": {"pct": 0}}
    assert usage["claude"]["fiveHour"]["resets"].startswith("2255-03")


@pytest.mark.full
def test_sessions_go_by_name_and_requests_show_as_they_are(hob, computer):
    twins = [session(pill, agent="Codex", statusText="Working") for pill in ("a", "b")]
    computer.sessions += twins
    computer.ask_approval("cd /tmp\nrm " + "x" * 500)
    hob.output("link", "join", computer.link(), "--yes")
    assert "Reads · a.py" in hob.output("link", "show", "claude")
    assert "Several sessions" in hob.run("link", "show", "codex").stderr
    assert hob.output("link", "show", "b") == "[b] Codex: working\n"
    shown = hob.output("link", "status")
    assert "from Claude Code:\n  │ Bash: cd /tmp\n  │ rm xxx" in shown
    assert "longer than shown" in shown


@pytest.mark.full
def test_chat(joined, computer):
    assert joined.output("link", "chat", "你好", "there\x1b") == "You said: 你好 there\n"
    assert joined.output("link", "chat", "--new", stdin="") == ""
    assert joined.output("link", "chat", "--model", "echo", "/rewrite").endswith("\nAnew\n")
    assert "provider could not answer" in joined.run("link", "chat", "/error").stderr
    assert joined.run("link", "chat", stdin="x" * 4001).returncode == 2
    assert "no such model" in joined.run("link", "chat", "-m", "other", "hi").stderr

    with joined.start("link", "chat", "/slow") as slow:
        assert slow.stdout.read(9) == "You said:"
        assert "still coming" in joined.run("link", "chat", "hi").stderr
        slow.send_signal(signal.SIGINT)
    wait_until(lambda: computer.of_type("chatCancel"), "the cancellation")
    assert len(computer.of_type("chatReset")) == 1


@pytest.mark.full
def test_a_watching_terminal_answers(joined, computer):
    watch = Terminal(joined, "approvals", "--watch")
    computer.ask_question(BRANCH, CHECKS)
    watch.expect("on Léa's PC")
    assert joined.run("answer", waiting(joined)[0]["id"], "1", "1").returncode == 1
    watch.expect("question 1 of 2", then="2\n")
    watch.expect("question 2 of 2", then="1,2\n")
    wait_until(lambda: computer.applied, "the answer")
    assert computer.applied[0]["picks"] == [["next"], ["main", "next"]]

    computer.ask_approval("x" * 501)
    watch.expect("longer than shown")
    watch.expect("n = deny", then="y\n")
    watch.expect("n = deny", then="n\n")
    wait_until(lambda: not computer.pending, "the denial")
    watch.process.terminate()
    watch.process.wait()


@pytest.mark.full
def test_no_terminal_allows_while_hob_makes_input(joined, computer, tmp_path):
    with seat.swatch(joined, tmp_path) as app:
        watch = Terminal(joined, "approvals", "--watch")
        computer.ask_approval("npm test")
        watch.expect("Allow?")
        x, y = json.loads(line_of(joined.screen(), "One").split("|")[3])
        press = json.dumps({"x": x, "y": y, "duration_ms": 30000})
        with joined.start("call", "long_press_by_coordinates", press):
            app.expect("mouse", "One")
            os.write(watch.master, b"y\n")
            watch.expect("may have typed that itself")
            (request,) = waiting(joined)
            assert at_terminal(joined, "allow", request["id"]) == 1
            with closing(Agent(joined).ask("Bash", command="make")):
                assert "may have typed" in joined.run("allow", waiting(joined, 2)[1]["id"]).stderr
            joined.output("stop")
    assert computer.of_type("decision") == []

    watch.expect("Allow?")
    wait_until(lambda: at_terminal(joined, "allow", request["id"]) == 0, "the terminal to count")
    wait_until(lambda: computer.applied, "the decision")
    assert [message["decision"] for message in computer.of_type("decision")] == ["allow"]
    watch.process.terminate()
    watch.process.wait()


@pytest.mark.full
def test_a_link_that_was_only_read_is_scrubbed_and_so_is_the_record(joined, computer):
    declined = "d" * 32
    joined.run("link", "join", computer.link(token=declined), stdin="n\n")
    computer.ask_approval(f"echo {declined} {computer.token}")
    joined.output("deny", waiting(joined)[0]["id"])
    (entry,) = wait_until(lambda: json.loads(joined.output("log", "--json")), "the record")
    assert entry["details"] == ["echo [secret] [secret]"]


@pytest.mark.full
def test_the_ball_allows_only_what_it_shows_whole(hob, computer, reader):
    computer.ask_approval("npm test")
    hob.output("link", "join", computer.link(), "--yes")
    with with_ball(hob):
        reader.expect("on Léa's PC")
        click(reader.control("Allow").at())
        wait_until(lambda: computer.applied, "the decision")

        computer.ask_approval("echo " * 101)
        reader.expect("The command is longer than shown. Allow it on that computer.")
        deny = reader.control("Deny")
        assert "Allow" not in [node["name"] for node in reader.nodes()]
        click(deny.at())
        wait_until(lambda: not computer.pending, "the denial")
    assert [message["decision"] for message in computer.applied] == ["allow", "deny"]


@pytest.mark.full
def test_requests_go_when_they_no_longer_wait(joined, computer):
    first, second = computer.ask_approval("one"), computer.ask_approval("two")
    computer.ask_approval("three")
    kept = waiting(joined, 3)[2]
    computer.resolve(first)
    waiting(joined, 2)
    del computer.pending[second]
    computer.drop()
    assert waiting(joined, 1) == [kept]
    computer.stop()
    wait_until(lambda: not joined.pending(), "the last to go")
    assert computer.of_type("decision") == []


@pytest.mark.full
def test_requests_are_not_passed_on(linked, computer):
    with linked.running(), pair(linked).connect() as phone:
        linked.output("link", "join", computer.link(), "--yes")
        computer.ask_approval("npm test")
        waiting(linked)
        assert [message for message in phone.sync() if message["type"] == "approval"] == []


@pytest.mark.full
def test_bad_lines_are_skipped_and_a_long_one_drops_the_link(joined, computer):
    computer.send_raw(
        b'{"type":\nnull\n\r\n{"type":"launch"}\n{"type":"sessions","sessions":[1]}\n'
    )
    computer.send("prefs", outfit="crown")
    assert status_once(joined, lambda s: s.get("outfit"))["sessions"] == computer.sessions
    assert len(computer.of_type("hello")) == 1
    computer.send_raw(b"x" * 70000)
    wait_until(lambda: len(computer.of_type("hello")) == 2, "another connection")


@pytest.mark.full
def test_a_loss_says_why_and_a_new_address_is_probed(joined, computer, tmp_path):
    computer.drop("closed", "the phone link was turned off")
    computer.stop()
    assert "turned off" in status_once(joined, lambda s: not s["connected"])["loss"]["text"]
    assert "closed the connection" in joined.run("link", "retry").stdout
    assert "link.joined" in joined.run("doctor", "--json").stdout

    with LinkDesktop(tmp_path) as stranger:
        refused = joined.run("link", "address", "127.0.0.1", str(stranger.port))
        assert "does not match" in refused.stderr
        assert stranger.heard == []
    computer.listen(0)
    assert "Connected" in joined.output("link", "address", "localhost", str(computer.port))
    assert status(joined)["host"] == "localhost"


@pytest.mark.full
def test_a_dead_connection_is_found_by_a_ping(joined, computer):
    computer.go_deaf()
    assert "Connected" in joined.output("link", "retry")
    assert len(computer.of_type("hello")) == 2


@pytest.mark.full
def test_after_sleep_it_tries_at_once_and_old_requests_are_gone(hob, computer):
    clock = Clock(hob, datetime(2027, 3, 1, tzinfo=UTC))
    with hob.running():
        hob.output("link", "join", computer.link(), "--yes")
        old = computer.ask_approval("npm test")
        waiting(hob)
        del computer.pending[old]
        computer.go_deaf()
        clock.advance(seconds=121)
        wait_until(lambda: not hob.pending(), "the request to expire")
        # Silence alone would take a minute.
        wait_until(lambda: len(computer.of_type("hello")) == 2, "another connection", 45)


@pytest.mark.full
def test_hob_says_that_an_agent_waits(hob, room, engines, computer):
    hob.env["HOB_SAY_WAITING"] = "on"
    computer.ask_approval("npm test")
    computer.ask_approval("make")
    with hob.running():
        hob.output("link", "join", computer.link(), "--yes")
        wait_until(lambda: spoken(engines), "the words")
    assert spoken(engines) == ["Claude Code is waiting for you on Léa's PC."]


@pytest.mark.full
def test_the_checks_come_in_order_and_name_nothing(hob, computer):
    def levels():
        done = hob.run("link", "check", "--json")
        for private in (computer.token, computer.fingerprint[:16], "Léa", "127.0.0.1"):
            assert private not in done.stdout
        return done.returncode, {c["id"]: c["level"] for c in json.loads(done.stdout)["checks"]}

    hob.output("link", "join", computer.link(), "--yes")
    code, found = levels()
    assert list(found) == ["network", "address", "announcement", "certificate", "pairing", "relay"]
    assert (code, found["address"], found["certificate"], found["pairing"]) == (0, "ok", "ok", "ok")
    computer.token = "y" * 32
    code, found = levels()
    assert (code, found["certificate"], found["pairing"]) == (1, "ok", "fail")
    computer.stop()
    code, found = levels()
    assert (code, found["address"], found["certificate"]) == (1, "fail", "skipped")


@pytest.mark.full
def test_a_new_access_key_is_stored(joined, computer):
    relay = {"relay": "ws://127.0.0.1:1", "room": "A" * 22, "key": "B" * 43, "access": "C" * 43}
    joined.output("link", "join", computer.link(**relay), "--yes")
    computer.send("relayAccess", access="D" * 43)
    (keys,) = joined.home.rglob("keys.json")
    wait_until(lambda: "D" * 43 in keys.read_text(), "the new key")


@pytest.mark.full
def test_hob_says_how_the_agents_are_getting_on(hob, server, computer):
    assert "get_agents" not in hob.output("tools")
    computer.show(session(statusText=f"Runs · echo {computer.token}"))
    hob.output("link", "join", computer.link(), "--yes")
    server.script(call("get_agents"), say("It is running the tests."))
    hob.output("ask", "How is Claude getting on?")
    (there,) = server.requests[-1].results[-1]["other_computer"]["sessions"]
    assert (there["state"], there["statusText"]) == ("working", "Runs · echo [secret]")


@pytest.mark.full
def test_the_tool_comes_with_an_agent_here(living):
    assert "get_agents" not in living.output("tools")
    Agent(living).use("Bash", command="make")
    wait_until(lambda: "get_agents" in living.output("tools"), "the tool")
    assert living.call("get_agents")["here"]["sessions"][0]["lastSteps"] == ["Runs · make"]


@pytest.mark.full
@pytest.mark.parametrize("command", [("link", "leave"), ("wipe", "--yes")])
def test_the_token_is_deleted(hob, computer, command):
    hob.output("link", "join", computer.link(), "--yes")
    hob.output(*command)
    assert json.loads(hob.output("link", "status", "--json")) == {"joined": False}
    token = computer.token.encode()
    assert not any(token in p.read_bytes() for p in hob.home.rglob("*") if p.is_file())


@pytest.mark.full
def test_leaving_withdraws_what_waits(joined, computer):
    computer.ask_approval("npm test")
    waiting(joined)
    joined.output("link", "leave")
    wait_until(lambda: not computer.visits and not joined.pending(), "the link to end")
    assert computer.heard[-1] == {"type": "bye"}
    assert "get_agents" not in joined.output("tools")
