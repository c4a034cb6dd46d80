"""The card's settings, self-check, data and first-run guide."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness import card as cards
from harness.card import MARKUP
from harness.model_server import refuse, say
from harness.ports import free_port

KEY = "sk-never-shown-again"


@pytest.fixture
def fresh(headless, unconfigured, tmp_path):
    """A tab on a Hob with no model."""
    unconfigured.env |= {"HOB_SWEEP": "off", "XDG_CONFIG_HOME": str(tmp_path / "config")}
    with unconfigured.running():
        tab = cards.Card(headless, unconfigured)
        yield tab
        tab.close()


def row(page, key):
    return page.locator(f".setting[data-key={key}]")


def value(card, key):
    return card.hob.output("config", "get", "--reveal", key).strip()


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def test_settings_apply_at_once_and_show_what_is_in_play(fresh):
    page = fresh.open("settings")
    steps = row(page, "max_steps")
    expect(row(page, "llm_gpu")).to_be_visible()
    expect(row(page, "llm_api_key")).to_be_hidden()
    assert page.get_by_role("search").bounding_box() == page.get_by_role("searchbox").bounding_box()
    expect(row(page, "sweep")).to_contain_text("HOB_SWEEP")
    expect(row(page, "sweep").get_by_role("switch")).to_be_disabled()
    assert fresh.request("settings.set", key="sweep", value="on")["code"] == "refused"

    enter(row(page, "llm_base_url").get_by_role("textbox"), "http://127.0.0.1:9/v1/")
    expect(row(page, "llm_base_url").get_by_role("textbox")).to_have_value("http://127.0.0.1:9/v1")
    expect(row(page, "llm_gpu")).to_be_hidden()
    enter(row(page, "llm_api_key").locator("input"), KEY)
    expect(row(page, "llm_api_key").locator("input")).to_have_value("")
    assert value(fresh, "llm_api_key") == KEY
    assert KEY not in json.dumps(fresh.request("settings.list"))
    assert KEY not in (fresh.hob.home / "config" / "settings.conf").read_text()
    row(page, "llm_api_key").get_by_role("button").click()
    expect(row(page, "llm_api_key")).to_contain_text("Cleared")
    assert value(fresh, "llm_api_key") == ""

    enter(steps.get_by_role("textbox"), MARKUP)
    expect(steps.get_by_role("alert")).to_contain_text(f"“Steps in a turn” cannot be “{MARKUP}”")
    fresh.check("settings-error")

    # An edit that has not been sent outlasts a change of language, and the next error follows it.
    steps.get_by_role("textbox").fill("999")
    fresh.hob.output("config", "set", "lang", "zh")
    expect(page.get_by_role("heading", name="设置", exact=True)).to_be_visible()
    expect(steps).to_contain_text("步数")
    expect(steps.get_by_role("textbox")).to_have_value("999")
    page.keyboard.press("Enter")
    expect(steps.get_by_role("alert")).to_contain_text(re.compile("不能.*999"))
    enter(steps.get_by_role("textbox"), "40")
    expect(steps.get_by_role("alert")).to_be_hidden()
    assert value(fresh, "max_steps") == "40"

    page.get_by_role("searchbox").fill("hub_port")
    expect(page.locator(".setting:visible")).to_have_count(1)


@pytest.mark.full
def test_settings_by_keyboard_and_across_a_new_body_and_port(fresh, server):
    page = fresh.open("settings")
    expect(row(page, "lang")).to_be_visible()
    fresh.check("settings")
    fresh.open("settings/theme")
    expect(row(page, "theme").get_by_role("radio", name="Automatic")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(row(page, "theme").get_by_role("button", name="Clear")).to_be_visible()
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(row(page, "theme").get_by_role("radio", name="Automatic")).to_be_checked()

    page.evaluate("async () => (await import('./hob.js')).on('ready', () => window.back = true)")
    row(page, "notify_apps").get_by_role("textbox").fill("half typ")
    fresh.hob.output("config", "set", "body", "none")
    page.wait_for_function("() => window.back")
    expect(row(page, "body").get_by_role("combobox")).to_have_value("none")
    expect(row(page, "notify_apps").get_by_role("textbox")).to_have_value("half typ")

    press(page, "Change…")
    page.get_by_role("radio", name="DeepSeek").check()
    press(page, "Save and test")
    expect(page.get_by_role("dialog")).to_contain_text("needs an API key")
    fresh.check("settings-model")
    page.get_by_role("radio", name="Another server").check()
    page.get_by_role("dialog").get_by_label("Server's address").fill(server.url)
    page.get_by_role("dialog").get_by_role("textbox", name="Model").fill("scripted")
    press(page, "Save and test")
    expect(page.locator(".in-use")).to_contain_text("The model answers.")
    fresh.check("settings-tested")

    port = free_port()
    enter(fresh.open("settings/port").locator("[data-key=port] input"), str(port))
    page.wait_for_url(re.compile(f":{port}/"))
    row(page, "lang").get_by_role("radio", name="中文").check()
    expect(row(page, "theme")).to_contain_text("主题")
    fresh.check("settings-zh")


def test_the_self_check_is_the_doctors_list_with_buttons_that_work(fresh, server):
    hob = fresh.hob
    hob.output("setup", "other", "--url", server.url, "--model", "scripted", "--no-check")
    hob.call("todo", what="Water the fern", at="in 5 hours")
    server.script(refuse(401, MARKUP))
    page = fresh.open("check")
    expect(page.locator(".verdict")).to_contain_text("Something is not working")

    shown = page.locator(".finding[data-id]").evaluate_all(
        "rows => rows.map((row) => [row.dataset.id, row.classList[1]])"
    )
    listed = json.loads(hob.run("doctor", "--json").stdout)
    assert sorted(shown) == sorted([each["id"], each["level"]] for each in listed)
    expect(page.locator("[data-id=voice] code")).to_have_text("hob say Hello")
    expect(page.locator(".finding.ok .button, [data-id=voice] .button")).to_have_count(0)
    fresh.check("check")

    server.script(say("Hello."))
    expect(page.locator("[data-id=backend] a")).to_have_attribute("href", "#settings/llm_api_key")
    press(page.locator("[data-id=todos]"), "Start Hob at login")
    expect(page.locator(".finding.ok[data-id=backend]")).to_be_visible()
    assert hob.output("autostart") == "on\n"
    assert fresh.request("check.act", action="wipe")["code"] == "invalid"


def export(page, tmp_path, passphrase=None):
    press(page, "Export…")
    if passphrase:
        page.get_by_label("Passphrase", exact=True).fill(passphrase)
        page.get_by_label("The same again").fill(passphrase)
    else:
        page.get_by_role("radio", name="Readable").check()
    with page.expect_download() as download:
        press(page, "Download")
    path = tmp_path / download.value.suggested_filename
    download.value.save_as(path)
    return path


def test_export_import_and_factory_reset(fresh, tmp_path):
    hob = fresh.hob
    hob.call("remember", name="boiler", type="user", description="The boiler is in the loft")
    page = fresh.open("data")
    path = export(page, tmp_path)
    expect(page.locator(".data")).to_contain_text(re.compile("Exported: .*1 note"))
    exported = json.loads(path.read_text())
    exported["tables"]["grants"] = [{"id": 1, "app": "Shop", "control": MARKUP}]
    path.write_text(json.dumps(exported))

    hob.call("remember", name="key", type="user", description="The spare key is under the mat")
    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_role("dialog")).to_contain_text("This erases what Hob has here: notes")
    expect(page.get_by_role("dialog")).to_contain_text(f"“{MARKUP}” in Shop")
    fresh.check("data-import")
    press(page, "Replace and import")
    expect(page.locator(".data")).to_contain_text(re.compile("Imported: .*1 note"))
    notes = hob.output("notes")
    assert ("boiler" in notes, "spare key" in notes) == (True, False)
    assert json.loads(hob.output("grants", "--json")) == []

    hob.output("config", "set", "max_steps", "7")
    hob.output("config", "set", "llm_api_key", stdin=KEY)
    press(page, "Reset…")
    enter(page.get_by_label("to confirm"), "yes")
    expect(page.get_by_role("dialog")).to_contain_text("Nothing was erased")
    enter(page.get_by_label("to confirm"), "erase")
    expect(page.get_by_role("heading", name="Hello, I am Hob")).to_be_visible()
    assert "boiler" not in hob.output("notes")
    assert (value(fresh, "max_steps"), value(fresh, "llm_api_key")) == ("25", "")


@pytest.fixture
def with_key_file(hob):
    hob.env["HOB_KEYSTORE"] = "file"


@pytest.mark.full
def test_a_sealed_export_bad_files_and_clearing_the_chat(with_key_file, card, tmp_path):
    hob = card.hob
    hob.output("config", "set", "port", str(free_port()))
    hob.output("vault", "add", "Bank", "--app", "Shop", stdin="hunter2-hunter2\n")
    hob.output("ask", "Remember me")
    page = card.open("data")
    card.check("data")
    path = export(page, tmp_path, "open sesame")
    assert b"Remember me" not in path.read_bytes()

    press(page, "Clear…")
    page.get_by_role("radio", name="Erase it all").check()
    card.check("data-clear")
    press(page, "Clear the chat")
    expect(page.locator(".data")).to_contain_text("has been erased")
    assert "Remember me" not in hob.output("history", "--all")

    # The port is one of the settings that go, and the tab must find Hob all the same.
    press(page, "Reset…")
    card.check("data-reset")
    enter(page.get_by_label("to confirm"), "erase")
    expect(page.get_by_role("heading", name="Hello, I am Hob")).to_be_visible()
    assert json.loads(hob.output("vault", "list", "--json")) == []

    card.open("data")
    for junk in (b"", b"\xff" * (7 << 20), path.read_bytes()[:30]):
        page.locator("input[type=file]").set_input_files(
            {"name": "junk.json", "mimeType": "application/json", "buffer": junk}
        )
        expect(page.locator(".data .banner.bad")).to_contain_text("export")
        expect(page.get_by_role("button", name="Import…")).not_to_have_attribute(
            "aria-busy", "true"
        )
    assert card.request("data.upload", ticket="t", offset=5, base64="")["code"] == "not_found"

    page.locator("input[type=file]").set_input_files(path)
    enter(page.get_by_label("Passphrase"), "wrong")
    expect(page.get_by_role("dialog")).to_contain_text("The passphrase is wrong")
    enter(page.get_by_label("Passphrase"), "open sesame")
    expect(page.get_by_role("dialog")).to_contain_text("1 vault entry")
    press(page, "Import")
    expect(page.locator(".data")).to_contain_text("Imported:")
    assert "Remember me" in hob.output("history", "--all")
    assert "Bank" in hob.output("vault", "list")

    hob.output("config", "set", "lang", "zh")
    press(page, "导出…")
    card.check("data-export-zh")


def test_the_guide_comes_once_and_sets_hob_up(fresh, server):
    def step(title):
        press(page, "Next")
        expect(page.get_by_role("heading", name=title)).to_be_focused()

    page = fresh.page
    page.goto(fresh.hob.output("card", "--url").strip())
    expect(page.get_by_role("heading", name="Hello, I am Hob")).to_be_visible()
    step("How shall I look?")
    page.get_by_role("radio", name="Moss").check()
    step("What shall I think with?")
    page.get_by_role("radio", name="Another server").check()
    page.get_by_label("Server's address").fill(server.url)
    page.get_by_role("textbox", name="Model").fill("scripted")
    server.script(refuse(401, "Bad key"))
    press(page, "Next")
    expect(page.locator(".finding.fail")).to_contain_text("Bad key")
    fresh.check("welcome-model")
    server.script(say("Hello."))
    page.get_by_label("API key").fill(KEY)
    step("Shall we talk aloud?")
    page.get_by_role("radio", name="Only written").check()
    step("I am the ball")
    step("I ask before it counts")
    press(page, "Start talking")

    expect(page.locator(".view.chat")).to_be_visible()
    assert [value(fresh, key) for key in ("ball", "mute", "llm_api_key")] == ["moss", "on", KEY]
    assert fresh.request("welcome.state")["is_due"] is False


@pytest.mark.full
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_each_step_of_the_guide_is_accessible(fresh, lang):
    page = fresh.open("welcome")
    page.get_by_role("radio", name={"en": "English", "zh": "中文"}[lang]).check()
    expect(page.locator("html")).to_have_attribute("lang", re.compile(lang))
    for step in range(6):
        expect(page.locator(".welcome > section").nth(step)).to_be_visible()
        fresh.check(f"welcome-{step}-{lang}")
        page.locator(".welcome footer .primary").press("Enter")

    fresh.open("check")
    expect(page.locator(".finding[data-id=store]")).to_be_visible()
    fresh.check(f"check-{lang}")
