"""What someone with only a phone does in the card, with a stand-in for the Java shell."""

import re
import urllib.request

import pytest
from playwright.sync_api import expect

from harness import card as cards
from harness.hob import wait_until
from harness.model_server import refuse
from harness.script import do, field
from phones import play
from test_app_face import told
from test_app_screen import BANK, SECRET, phone

pytestmark = pytest.mark.full

BACK = "!dispatchEvent(new Event('cardback', {cancelable: true}))"


@pytest.fixture
def app(headless, hob):
    with phone(hob) as (screen, shell):
        tab = cards.Card(headless, hob)
        tab.page.set_viewport_size({"width": 360, "height": 740})
        yield screen, shell, tab
        tab.close()


def test_a_password_saved_under_an_apps_name_is_typed_there_unasked(app, hob, server):
    screen, _, tab = app
    page = tab.open("vault")
    page.get_by_role("button", name="New entry").click()
    expect(page.locator(f"option[value='{BANK}']")).to_have_attribute("label", "Bank")
    for label, text in {"Label": "Savings", "User name": "ada", "Password": SECRET}.items():
        page.get_by_label(label, exact=True).fill(text)
    page.get_by_label("Apps", exact=True).fill("bank")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".entry")).to_contain_text(BANK)

    script = play(
        hob,
        server,
        do("list_vault"),
        do("get_vault", entry="Savings", field="username"),
        do("fill_secret", entry="Savings", eid=field("Password")),
        answer="deny",
    )
    assert (script.errors(), script.questions, screen.password) == ([], [], SECRET)
    assert b"ada" in server.requests[-1].raw
    assert SECRET.encode() not in server.requests[-1].raw


def test_no_advice_names_a_command(app, hob, server):
    _, shell, tab = app
    shell.tell("face.ball", op="hello", shown="overlay")
    page = tab.open("chat")
    server.script(lambda _: refuse(401, "Bad key"))
    page.get_by_role("textbox").fill("Hello")
    page.get_by_role("button", name="Send").click()
    expect(page.locator(".view.chat .banner.bad a")).to_have_text("Settings › API key")
    wait_until(lambda: "See Settings, in the card." in str(told(shell, "caption")), "the subtitle")
    assert not re.search("hob [a-z]", str(shell.sent("face.ball")))

    reword = "async (text) => (await import('./advice.js')).plainAdvice(text)"
    expired = "It has expired. “hob approvals” lists what waits."
    assert page.evaluate(reword, expired) == "It has expired."
    elsewhere = "“hob link pair” on the other computer prints it."
    assert page.evaluate(reword, elsewhere) == elsewhere
    assert "request_folder" not in hob.output("tools")


def test_a_backup_that_was_not_saved_is_not_claimed_and_a_saved_one_outlives_a_reset(app, hob):
    _, shell, tab = app
    files = []

    def save(order):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(order["address"]) as offer:
            files.append({"name": order["name"], "mimeType": "text/plain", "buffer": offer.read()})
        return {"saved": len(files) > 1}

    shell.handlers["face.save"] = save
    hob.call("remember", name="fruit", description="Likes quince", type="user")
    page = tab.open("data")
    for outcome, claims in (("Not saved", 0), ("Saved", 1)):
        page.get_by_role("button", name="Export…").click()
        page.get_by_role("radio", name="Readable").check()
        page.get_by_role("button", name="Download").click()
        expect(page.get_by_text(outcome, exact=True)).to_be_visible()
        expect(page.locator("dialog")).to_have_count(0)
        expect(page.get_by_text("Exported:")).to_have_count(claims)

    page.get_by_role("button", name="Reset…").click()
    expect(page.locator("dialog")).not_to_contain_text("GNOME")
    page.get_by_role("textbox").fill("erase")
    page.get_by_role("button", name="Erase everything").click()
    expect(page.locator(".view.welcome")).to_be_visible()
    assert "quince" not in str(hob.call("recall", query="fruit"))

    with tab.open("data").expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import…").click()
    chooser.value.set_files(files[1])
    page.locator("dialog button[type=submit]").click()
    expect(page.get_by_text("Imported:")).to_be_visible()
    assert "quince" in str(hob.call("recall", query="fruit"))


def test_back_goes_through_the_guide_and_does_not_skip_it(app):
    page = app[2].open("welcome")
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("heading", name="How shall I look?")).to_be_visible()
    assert page.evaluate(BACK)
    expect(page.get_by_role("heading", name="Hello, I am Hob")).to_be_visible()
    assert not page.evaluate(BACK)


def test_the_card_follows_the_systems_language(app):
    _, shell, tab = app
    page = tab.open("settings")
    for name, title in (("zh_CN", "设置"), ("en_US", "Settings")):
        shell.tell("system.language", name=name)
        expect(page.locator(".view.settings h1")).to_have_text(title)


def test_quitting_is_confirmed_and_told_to_the_shell(app):
    _, shell, tab = app
    page = tab.open("chat")
    page.get_by_role("button", name="Menu", exact=True).click()
    page.get_by_role("button", name="Quit Hob").click()
    tab.check("android-quit")
    assert not shell.sent("system.quit")
    page.locator("dialog").get_by_role("button", name="Quit Hob").click()
    shell.expect("system.quit")
    assert shell.core.wait(30) == 0
