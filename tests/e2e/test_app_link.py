"""Approvals, notifications and pairing in the Android app's core, with a stand-in for its shell."""

# ruff: noqa: F811

import base64
import json
import os
import re

import pytest
from playwright.sync_api import expect

from harness import card as cards
from harness.agent_events import Request
from harness.app_shell import app_shell
from harness.bodies import Hub
from harness.hob import Hob, wait_until
from harness.link_desktop import session
from harness.model_server import say
from test_app_device import granting
from test_commands import Terminal
from test_link_client import BRANCH, CHECKS, at_terminal, computer  # noqa: F401

YES, NO = {"confirmed": True}, {"confirmed": False}


@pytest.fixture
def shell(hob):
    hob.env["HOB_KEYSTORE"] = "file"
    with app_shell(hob, {"link.confirm": lambda _: YES, "lock.confirm": lambda _: YES}) as shell:
        yield shell


@pytest.fixture
def joined(shell, computer):
    shell.tell("link.opened", link=computer.link())
    assert shell.expect("notice.over") == {"text": "Joined Léa's PC."}
    return shell


@pytest.fixture
def phone_card(headless, hob, shell):
    tab = cards.Card(headless, hob)
    yield tab
    tab.close()


@pytest.fixture
def hub(hob, tmp_path):
    other = Hob(tmp_path / "hub")
    other.env = hob.env | {"HOB_HOME": str(other.home), "HOB_KEYSTORE": "file"}
    hub = Hub(other)
    with hub.serving():
        yield hub


def next_of(shell, name, cause):
    count = len(shell.sent(name))
    cause()
    return shell.expect(name, count + 1)


def labels(notice):
    return [action["label"] for action in notice["actions"]]


def press(shell, notice, reply):
    """Returns what the person is then told."""
    act = {"key": notice["key"], "reply": reply}
    return next_of(shell, "notice.over", lambda: shell.tell("notice.act", **act)).get("text")


def test_only_the_lock_allows_a_computers_request(hob, joined, computer):
    notice = next_of(joined, "notice.show", lambda: computer.ask_approval("npm test"))
    assert (notice["text"], notice["origin"]) == ("Bash: npm test", "on Léa's PC")
    assert joined.sent("system.status")[-1] == {"text": "Connected to Léa's PC"}
    assert joined.sent("link.watch")[-1]["beat_ms"] == 4 * 60 * 1000

    joined.handlers["lock.confirm"] = lambda _: NO
    assert at_terminal(hob, "allow", notice["key"]) == 1
    for by in ("prompt", "screen_lock"):
        answer = {"id": notice["key"], "allow": True, "by": by}
        assert Request(hob, op="pocket", do="answer", **answer).result() == {}
    assert (len(joined.sent("lock.confirm")), computer.applied) == (2, [])

    joined.handlers["lock.confirm"] = lambda _: YES
    assert press(joined, notice, {"allow": True}) is None
    assert wait_until(lambda: computer.applied, "the decision")[0]["decision"] == "allow"
    assert joined.expect("notice.hide") == {"key": notice["key"]}


def test_a_yes_is_offered_only_beside_all_that_it_is_for(joined, computer):
    def shown(ask, what):
        return next_of(joined, "notice.show", lambda: ask(what))

    assert labels(shown(computer.ask_approval, "true\n" * 8 + "rm -r ~")) == ["Deny", "Open"]
    assert labels(shown(computer.ask_approval, "删" * 200)) == ["Deny", "Open"]
    assert labels(shown(computer.ask_question, BRANCH)) == ["main", "next"]
    assert labels(shown(computer.ask_question, CHECKS)) == ["Open"]

    cut = shown(computer.ask_approval, "x" * 501)
    assert labels(cut) == ["Deny"]
    assert "only be denied" in press(joined, cut, {"allow": True})
    assert (joined.sent("lock.confirm"), computer.applied) == ([], [])


@pytest.mark.full
def test_a_hubs_approval_takes_the_lock_like_hobs_own(hob, shell):
    asking = hob.start("call", "ask_user", json.dumps({"question": "Forget?", "by_hand": True}))
    notice = shell.expect("notice.show")
    shell.handlers["lock.confirm"] = lambda _: {"no_lock": True}
    assert "answer in Hob's card" in press(shell, notice, {"text": "Yes"})

    shell.handlers["lock.confirm"] = lambda _: YES
    press(shell, notice, {"text": "Yes"})
    assert json.loads(asking.communicate()[0])["button"] == "Yes"


@pytest.mark.full
def test_a_reminder_is_a_notification(hob, shell, server):
    server.script(say("Your tea is ready."))
    hob.output("todos", "add", "Tea", "--at", "in 1 second")
    notice = shell.expect("notice.show")
    assert (notice["text"], notice["is_urgent"]) == ("Your tea is ready.", True)
    assert notice["view"] == "todos/inbox"


@pytest.mark.full
def test_the_phones_card_joins_answers_and_leaves(phone_card, shell, computer):
    page = phone_card.open("computer")
    expect(page.get_by_role("button", name="Scan the code")).to_be_visible()
    phone_card.check("phone-joining")
    computer.show(session(project="shop"))
    page.get_by_label("Pairing link").fill(computer.link())
    page.keyboard.press("Enter")
    expect(page.get_by_text("shop")).to_be_visible()
    assert shell.expect("link.confirm")["title"] == "Join Léa's PC?"

    computer.ask_approval("npm test")
    expect(page.get_by_role("button", name="Allow")).to_be_enabled()
    phone_card.check("phone-approval")
    shell.handlers["lock.confirm"] = lambda _: {"no_lock": True}
    page.get_by_role("button", name="Allow").click()
    expect(page.get_by_text("no screen lock")).to_be_visible()
    assert computer.applied == []
    shell.handlers["lock.confirm"] = lambda _: YES
    page.get_by_role("button", name="Allow").click()
    wait_until(lambda: computer.applied, "the decision")

    phone_card.open("computer/chat").get_by_label("Your message").fill("Two")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Your message")).to_have_value("Two\n")

    shell.handlers["link.standing"] = lambda _: {"has_lock": False}
    rows = {row["id"]: row for row in phone_card.request("check.run", part="quick")}
    assert (rows["link.joined"]["level"], rows["link.lock"]["level"]) == ("ok", "warn")

    phone_card.open("computer/connection").get_by_role("button", name="Leave").click()
    page.get_by_role("dialog").get_by_role("button", name="Leave").click()
    expect(page.get_by_text("No computer is joined")).to_be_visible()
    wait_until(lambda: shell.sent("link.watch")[-1] == {}, "the heartbeat's end")


@pytest.mark.full
def test_the_hubs_card_shows_a_code_that_the_phone_joins(headless, hob, shell, hub, server):
    tab = cards.Card(headless, hub.hob)
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = tab.open("phone/hub")

    def show_code():
        page.get_by_role("button", name="Add a phone").click()
        page.get_by_role("button", name="Show the code").click()
        page.get_by_role("button", name="Copy the link").click()
        expect(page.get_by_text("Copied.")).to_be_visible()
        link = page.evaluate("navigator.clipboard.readText()")
        return re.sub("host=[^&]*", "host=127.0.0.1", link)

    cancelled = show_code()
    tab.check("hub-code")
    page.get_by_role("button", name="Cancel").click()
    wait_until(lambda: "phone" not in hub.hob.output("token", "list"), "the code's end")
    shell.tell("link.opened", link=cancelled)
    assert shell.expect("link.confirm", 2)["title"] == "Not joined"

    shell.tell("link.opened", link=show_code())
    expect(page.get_by_text("is paired.")).to_be_visible()
    tab.check("hub-devices")
    server.script(say("Hello from the hub."))
    assert hob.output("config", "get", "brain") == "hub\n"
    assert hob.output("ask", "Hello?") == "Hello from the hub.\n"

    page.get_by_role("button", name="Forget").click()
    page.get_by_role("dialog").get_by_role("button", name="Forget").click()
    expect(page.get_by_text("No device thinks here")).to_be_visible()
    assert "phone" not in hub.hob.output("token", "list")
    tab.close()


@pytest.mark.full
def test_the_camera_reads_a_hubs_code(phone_card, shell, hob, hub):
    hub.hob.output("config", "set", "listen", "0.0.0.0")
    rows = json.loads(hub.hob.output("hub", "add", "phone", "--host", "127.0.0.1", "--json"))["qr"]
    blank = ["0" * len(rows)] * 4
    wide = ["0000" + row + "0000" for row in blank + rows + blank]
    greys = b"".join(
        b"".join(b"\0" * 4 if bit == "1" else b"\xff" * 4 for bit in row) * 4 for row in wide
    )
    side = 4 * len(wide)
    frame = {"greys_base64": base64.b64encode(greys).decode(), "width": side, "height": side}
    shell.handlers |= {
        "device.granted": granting,
        "camera.list": lambda _: [{"id": "0", "front": False}],
        "camera.view": lambda _: {"lit": True},
        "camera.greys": lambda _: frame,
    }
    wait_until(lambda: "wss://" in Request(hub.hob, op="hub", do="list").result()["url"], "TLS")

    phone_card.open("computer")
    assert phone_card.request("pairing.scan") == {"joined": "hub"}
    assert hob.output("config", "get", "hub_url") == f"wss://127.0.0.1:{hub.port}\n"


@pytest.mark.full
def test_hub_add_draws_a_code_on_a_terminal(hob):
    hob.env["HOB_LISTEN"] = "0.0.0.0"
    terminal = Terminal(hob, "hub", "add", "phone")
    try:
        terminal.expect("▀")
        assert terminal.process.wait(timeout=30) == 0
    finally:
        os.close(terminal.master)
