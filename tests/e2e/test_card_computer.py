"""The card of a Hob that has joined a computer, which is a second Hob."""

# ruff: noqa: F811

import json
import re

import pytest
from playwright.sync_api import expect

from harness import card_lists as ui
from harness.agent_events import Agent, Request
from harness.card import MARKUP
from harness.hob import Hob, wait_until
from harness.link_desktop import LinkDesktop
from harness.link_phone import Pairing
from harness.model_server import refuse, say
from harness.ports import free_port
from harness.relay import ACCESS, relay_running
from test_link_chat import held  # noqa: F401
from test_link_client import PANELS
from test_link_services import vendors  # noqa: F401
from test_pleas import QUESTIONS


@pytest.fixture
def computer(hob, tmp_path):
    """Not yet running."""
    other = Hob(tmp_path / "computer")
    other.env = hob.env | {
        "HOB_HOME": str(other.home),
        "HOB_KEYSTORE": "file",
        "HOB_LINK": "on",
        "HOB_LINK_PORT": str(free_port()),
        "HOB_LINK_SHARE": "all",
    }
    return other


def link_of(computer):
    return computer.output("link", "pair", "--host", "127.0.0.1").strip()


def paste(page, link):
    page.get_by_label("Pairing link").last.fill(link)
    page.keyboard.press("Enter")


def join(card, computer, view="computer"):
    link = link_of(computer)
    assert card.hob.run("link", "join", "--yes", link).returncode == 0
    return card.open(view), Pairing.from_link(link)


def face(hob):
    return Request(hob, op="face").result()["face"]


def standing(page):
    return page.locator(".standing").get_by_role("status")


def test_a_computer_is_joined_followed_and_left(card, computer):
    with computer.running():
        link = link_of(computer)
        pairing = Pairing.from_link(link)
        page = card.open("computer")
        paste(page, link)
        expect(page.get_by_role("dialog", name=f"Join {pairing.name}?")).to_be_visible()
        assert pairing.token not in page.content()
        ui.submit(page, "Join")
        expect(standing(page)).to_have_text("Connected")

        asked = Agent(computer).ask("Bash", command="rm -r build")
        plea = page.locator(".question")
        expect(plea).to_contain_text(f"on {pairing.name}")
        expect(plea.get_by_role("button", name="Allow")).to_have_count(0)
        expect(page.locator(".session", has_text="Claude Code")).to_contain_text("Needs approval")
        ui.press(plea, "Deny")
        assert asked.decision()["behavior"] == "deny"

        card.open("computer/connection")
        ui.press(page, "Leave")
        ui.submit(page, "Leave")
        expect(page.get_by_text("No computer is joined")).to_be_visible()


@pytest.mark.full
def test_a_bad_link_says_why_and_a_cancelled_one_connects_to_nothing(card, computer):
    page = card.open("computer")
    card.check("computer-none")
    paste(page, "https://example.org/")
    expect(page.get_by_role("alert").filter(has_text="link")).to_be_visible()
    link = link_of(computer)
    paste(page, link)
    ui.press(page.get_by_role("dialog"), "Join")
    expect(page.get_by_role("dialog").get_by_role("alert")).not_to_be_empty()
    card.check("computer-join")
    ui.submit(page, "Cancel")
    with computer.running():
        paste(page, link)
        ui.submit(page, "Cancel")
        assert not json.loads(computer.output("link", "list", "--json"))[0].get("seen_at")
    assert card.request("joined.status") == {"joined": False}


@pytest.mark.full
def test_the_board_and_the_requests_in_both_languages(card, computer, vendors):
    computer.env = card.hob.env | computer.env | {"HOB_LINK_SERVICES": "stripe,github"}
    with computer.running():
        page, _ = join(card, computer)
        agent = Agent(computer)
        agent.fire("UserPromptSubmit", prompt="Fix the cart.")
        agent.use("Edit", file_path="/home/me/shop/cart.py", old_string="a\n", new_string=MARKUP)
        agent.fire("Stop", last_assistant_message="The cart adds up.")
        expect(page.locator(".computer .final")).to_have_text("The cart adds up.")
        expect(page.locator(".computer .service").first).to_contain_text("12.50 EUR")
        card.check("computer")
        ui.press(page, "cart.py +1 −1")
        expect(page.get_by_role("dialog").locator("ins")).to_have_text(f"+{MARKUP}")
        page.keyboard.press("Escape")

        asked = agent.ask("Bash", command="make deploy")
        expect(page.locator(".question")).to_contain_text("at the ball")
        (waiting,) = card.hob.pending()
        assert card.request("answer", id=waiting["id"], allow=True)["code"] == "refused"
        long = Agent(computer, "codex").ask("Bash", command="echo hello; " * 60)
        expect(page.locator(".question").last).to_contain_text("Allow it on that computer")
        card.check("computer-approvals")
        for request in (asked, long):
            page.get_by_role("button", name="Deny").first.click()
            assert request.decision()["behavior"] == "deny"
            expect(page.locator(".question")).to_have_count(int(request is asked))

        question = agent.ask("AskUserQuestion", questions=QUESTIONS)
        expect(page.get_by_role("radio", name="Postgres")).to_be_disabled()
        ui.speak_chinese(card)
        card.check("computer-question-zh")
        question.close()
        expect(page.locator(".question")).to_have_count(0)


@pytest.mark.full
def test_a_loss_is_explained_and_its_report_is_copied(card, computer):
    card.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with computer.running():
        page, pairing = join(card, computer)
        expect(standing(page)).to_have_text("Connected")
    expect(page.locator(".standing")).to_contain_text("Connection lost")
    page.get_by_role("link", name="Can't connect?").click()
    expect(page.locator(".finding.fail").first).to_be_visible()
    ui.press(page, "Copy the report")
    expect(page.get_by_text("Copied.")).to_be_visible()
    report = page.evaluate("navigator.clipboard.readText()")
    assert report == page.locator(".computer pre").text_content() != ""
    assert not any(secret in report for secret in (pairing.token, pairing.fp[:16], pairing.host))
    card.check("computer-lost")

    computer.env["HOB_LINK_PORT"] = str(free_port())
    with computer.running():
        ui.press(page, "Change the address")
        ui.type_in(page, {"Port": computer.env["HOB_LINK_PORT"]})
        ui.submit(page)
        expect(standing(page)).to_have_text("Connected")
        card.check("computer-connection")

        computer.output("link", "revoke", "--all")
        expect(standing(page)).to_have_text("Not connected")
        ui.speak_chinese(card)
        expect(page.locator(".standing p")).to_contain_text("配对")
        card.check("computer-revoked-zh")
        ui.press(page.locator(".standing"), "重新配对")
        page.get_by_role("dialog").get_by_label("配对链接").fill(link_of(computer))
        page.keyboard.press("Enter")
        ui.submit(page, "加入")
        expect(standing(page)).to_have_text("已连接")


@pytest.mark.full
def test_a_chat_streams_stops_and_gives_back_what_failed(card, computer, server, held):
    with computer.running():
        page, _ = join(card, computer, "computer/chat")
        box, log = page.get_by_label("Your message"), page.locator(".talk [role=log]")

        def ask(text, step):
            server.script(step)
            expect(page.locator(".talk").get_by_role("button", name="Send")).to_be_visible()
            box.fill(text)
            box.press("Enter")

        ask("What is markup?", say(MARKUP))
        expect(log.locator(".answer")).to_have_text(MARKUP)
        ask("A story, please", held)
        expect(log).to_contain_text("Once upon")
        page.locator(".talk").get_by_role("button", name="Stop").click()
        expect(log).to_contain_text("Stopped.")
        held.go.set()
        ask("And now?", refuse(401, "no"))
        expect(log.locator(".banner.bad")).to_be_visible()
        expect(box).to_have_value("And now?")
        card.check("computer-chat")
        ui.press(page, "Start afresh")
        expect(log).to_be_hidden()


@pytest.mark.full
def test_the_computers_outfit_is_worn_until_one_is_chosen(card, computer):
    def expect_worn(outfit):
        expect(page.locator(".masthead img")).to_have_attribute("data-shows", re.compile(outfit))
        assert face(card.hob)["outfit"] == outfit

    computer.output("config", "set", "outfit", "crown")
    with computer.running():
        page, _ = join(card, computer, "looks")
        expect_worn("crown")
        page.get_by_role("radio", name="Scarf").check()
        expect_worn("scarf")
        follows = page.get_by_label("Wear the same as my computer")
        expect(follows).not_to_be_checked()
        computer.output("config", "set", "outfit", "beanie")
        wait_until(lambda: face(card.hob)["computer_outfit"] == "beanie", "the news")
        expect_worn("scarf")
        follows.check()
        expect_worn("beanie")
        card.check("computer-outfit")

        Agent(computer).fire("UserPromptSubmit", prompt="Fix the cart.")
        assert wait_until(lambda: face(card.hob).get("agents"), "the chip") == [
            {"doing": "working", "count": 1, "name": "Claude Code"}
        ]
        assert face(card.hob)["agents_away"]
        card.hob.output("link", "leave")
        expect_worn("auto")
        assert "agents" not in face(card.hob)


@pytest.mark.full
def test_usage_and_the_recap_come_and_go(card, tmp_path):
    with LinkDesktop(tmp_path) as desktop:
        desktop.panels = PANELS
        card.hob.output("link", "join", "--yes", desktop.link())
        view = card.open("computer").locator(".computer")
        for part in ("42%", "5 h 40 min", "+900 −210", "20 / 3", "Mostly with Claude Code"):
            expect(view).to_contain_text(part)
        card.check("computer-figures")
        desktop.send("usage", codex={"sevenDay": {"pct": 100, "resetsAt": 1}})
        expect(view.locator("strong", has_text="%")).to_have_text("0%")
        for kind, heading in (("usage", "Plan usage"), ("recap", "Weekly recap")):
            desktop.send(kind)
            expect(view.get_by_role("heading", name=heading)).to_be_hidden()


@pytest.mark.full
def test_the_relay_shows_as_the_route(card, computer):
    with relay_running() as relay:
        computer.env |= {"HOB_LINK_RELAY": relay.url, "HOB_LINK_RELAY_KEY": ACCESS}
        with computer.running():
            card.hob.output("link", "join", "--yes", f"{link_of(computer)}&port={free_port()}")
            page = card.open("computer/connection")
            expect(page.locator(".standing")).to_contain_text("Through the relay")
            expect(page.get_by_text("Used when the local network fails")).to_be_visible()
            assert ACCESS not in page.content()
            card.check("computer-relay")
