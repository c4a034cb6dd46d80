"""The ball, the card and the self-check on the phone, with a stand-in for the Java shell."""

import base64
import re
import subprocess
import urllib.request

import pytest
from playwright.sync_api import expect

from harness import card as cards
from harness.app_shell import app_shell
from harness.hob import PROGRAM, wait_until

GRANTED = {"service": True, "overlay": True, "notifications": True, "battery": True}
VIEWS = ["chat", "pages", "meetings", "notebook", "todos", "scenes", "vault", "computer"]
VIEWS += ["looks", "wake", "trust", "settings", "check", "data"]


def told(shell, event):
    return [one["data"] for one in shell.sent("face.ball") if one.get("event") == event]


def opened(shell, **wish):
    """The card's address, once Android has brought it up."""

    def addresses():
        return [one["address"] for one in shell.sent("face.card") if one.get("quietly")]

    before = len(addresses())
    shell.tell("face.wanted", **wish)
    return wait_until(lambda: addresses()[before:], "the card's address")[0]


def portrait(order):
    options = [f"--{name}={order[name]}" for name in ("size", "look", "mood", "outfit")]
    png = subprocess.check_output([PROGRAM.with_name("hob-portrait"), *options])
    return {"png": base64.b64encode(png).decode()}


@pytest.fixture
def grants():
    return {"may_be_restricted": True}


@pytest.fixture
def phone(headless, unconfigured, grants):
    handlers = {
        "face.grants": lambda _: grants,
        "face.settings": lambda _: None,
        "face.portrait": portrait,
    }
    with app_shell(unconfigured, handlers) as shell:
        tab = cards.Card(headless, unconfigured)
        tab.page.goto(opened(shell, grants=grants))
        yield shell, tab
        tab.close()


def test_the_icon_the_ball_and_its_prompt(hob):
    with app_shell(hob) as shell:
        assert "/card/#?code=" in opened(shell, grants=GRANTED)
        for missing in ("service", "overlay"):
            assert "/card/#check?code=" in opened(shell, grants=GRANTED | {missing: False})
        assert "/card/#todos?code=" in opened(shell, view="todos")

        shell.tell("face.ball", op="hello", shown="overlay")
        assert told(shell, "face")[0]["outfit"] != "auto"
        shell.tell("face.ball", op="look", step=1)
        wait_until(lambda: told(shell, "face")[-1]["look"] == "ember", "the next look")

        wish = '{"question": "Tea?", "buttons": ["Yes", "No"]}'
        asking = hob.start("call", "ask_user", wish)
        prompt = wait_until(lambda: told(shell, "approval.open"), "the prompt")[0]
        buttons = {button["label"]: button["message"] for button in prompt["buttons"]}
        assert list(buttons) == ["Yes", "No", "Type an answer", "Skip"]
        assert buttons["Type an answer"] == {"op": "card"}
        shell.tell("face.ball", **buttons["No"])
        assert '"No"' in asking.communicate()[0]


@pytest.mark.full
def test_the_self_check_has_the_phones_rows_and_mends_them(phone, grants):
    shell, tab = phone
    expect(tab.page.locator(".view.welcome")).to_be_visible()
    page = tab.open("check")
    expect(page.locator(".verdict")).to_contain_text("Something is not working")
    ids = page.locator(".finding[data-id]").evaluate_all("all => all.map(row => row.dataset.id)")
    assert {"accessibility", "restricted", "overlay", "battery", "brain"} <= set(ids)
    assert not {"ball", "desktop", "instance", "engine", "hooks"} & set(ids)
    expect(page.locator(".view.check")).not_to_contain_text(re.compile(r"hob \w|hob\.db"))
    tab.check("android-check")

    screens = {
        "accessibility": "ACCESSIBILITY_SETTINGS",
        "restricted": "APPLICATION_DETAILS_SETTINGS",
        "overlay": "action.MANAGE_OVERLAY_PERMISSION",
        "battery": "REQUEST_IGNORE_BATTERY_OPTIMIZATIONS",
    }
    for count, (row, action) in enumerate(screens.items(), 1):
        page.locator(f"[data-id={row}] button").click()
        assert shell.expect("face.settings", count) == {"action": f"android.settings.{action}"}
    assert "no such action" in tab.request("check.act", action="autostart")["error"]

    grants |= GRANTED
    page.evaluate("dispatchEvent(new Event('cardresumed'))")
    expect(page.locator(".finding.ok[data-id=overlay]")).to_be_visible()
    expect(page.locator("[data-id=restricted]")).to_have_count(0)


@pytest.mark.full
def test_the_guide_offers_a_server_a_hub_and_speech(phone, server):
    _, tab = phone
    page = tab.page

    def onward(title, name):
        page.get_by_role("button", name="Next").click()
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        expect(page.locator(".welcome > section:visible :is(li, .tile)").first).to_be_visible()
        tab.check(f"android-welcome-{name}")

    expect(page.get_by_text("I live on this phone.")).to_be_visible()
    onward("How shall I look?", "look")
    onward("Will you let me in?", "grants")
    onward("What shall I think with?", "model")
    expect(page.get_by_role("button", name="Scan my computer's code")).to_be_visible()
    expect(page.get_by_text("Built-in model")).to_have_count(0)
    page.get_by_role("radio", name="Another server").check()
    page.get_by_label("Server's address").fill(server.url)
    page.get_by_role("textbox", name="Model").fill("scripted")
    onward("Shall we talk aloud?", "voice")
    assert tab.hob.output("config", "get", "llm_base_url").strip() == server.url
    page.get_by_role("combobox", name="Engine that hears").select_option("volcengine")
    expect(page.locator("[data-key=volcengine_api_key]")).to_be_visible()
    onward("I am the ball above your apps", "gestures")
    onward("I ask before it counts", "promises")
    expect(page.get_by_text("Start Hob at login")).to_have_count(0)


@pytest.mark.full
def test_every_view_suits_a_phone(phone):
    _, tab = phone
    expect(tab.page.locator(".view.welcome")).to_be_visible()
    links = tab.page.locator(".rail nav a").evaluate_all("all => all.map(a => a.hash.slice(1))")
    assert links == VIEWS
    for view in VIEWS:
        page = tab.open(view)
        if view == "settings":
            expect(page.locator("[data-key=theme]")).to_contain_text("as the phone has them")
            expect(page.locator("[data-key=evolution]")).to_be_hidden()
        if view in ("chat", "settings", "data"):
            tab.check(f"android-{view}")
        assert "hob " not in page.locator(f".view.{view}").inner_text()


@pytest.mark.full
def test_back_leaves_a_dialog_then_the_view_then_the_card(phone):
    _, tab = phone
    expect(tab.page.locator(".view.welcome")).to_be_visible()
    page = tab.open("data")
    back = "!dispatchEvent(new Event('cardback', {cancelable: true}))"
    page.get_by_role("button", name="Export…").click()
    expect(page.locator("dialog")).to_be_visible()
    assert page.evaluate(back)
    expect(page.locator("dialog")).to_have_count(0)
    assert page.evaluate(back)
    expect(page.locator(".view.chat")).to_be_visible()
    assert not page.evaluate(back)


@pytest.mark.full
def test_an_export_is_saved_by_the_shell(phone):
    shell, tab = phone
    saved = {}

    def save(order):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(order["address"]) as offer:
            saved[order["name"]] = offer.read()
        return {"saved": True}

    shell.handlers["face.save"] = save
    expect(tab.page.locator(".view.welcome")).to_be_visible()
    page = tab.open("data")
    page.get_by_role("button", name="Export…").click()
    for field in page.locator("dialog input[type=password]").all():
        field.fill("correct horse battery")
    page.get_by_role("button", name="Download").click()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    [(name, content)] = saved.items()
    assert name.endswith(".sealed")
    assert content

    assert tab.request("android.save", name="a.txt", text="你好") == {"saved": True}
    assert saved["a.txt"].decode() == "你好"
    assert "error" in tab.request("android.save", name="a", path="@example.invalid/")
