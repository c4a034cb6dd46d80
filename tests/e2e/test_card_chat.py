"""The card's conversation."""

import base64
import io
import json
import threading
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from PIL import Image
from playwright.sync_api import expect

from harness import card as cards
from harness.clock import Clock
from harness.model_server import Response, call, event, refuse, say


@pytest.fixture
def hob(hob):
    hob.env |= {"HOB_BODY": "none", "HOB_KEYSTORE": "file"}
    return hob


def send(page, text):
    page.get_by_label("Your request").fill(text)
    page.keyboard.press("Enter")


def halting(first, rest, release):
    def chunks():
        yield event({"content": first})
        while not release.wait(0.1):
            yield b": keep-alive\n\n"
        yield from say(rest).chunks

    return Response(chunks())


def photo(name, size):
    file = io.BytesIO()
    Image.radial_gradient("L").resize(size).convert("RGB").save(file, "JPEG")
    return {"name": name, "mimeType": "image/jpeg", "buffer": file.getvalue()}


def test_a_turn_streams_shows_its_steps_and_is_kept(card, server):
    release = threading.Event()
    server.script(
        call("recall", query="tea"),
        halting("[happy] Noted: ", "<b>green</b> tea.", release),
    )
    page = card.open("chat")
    card.check("chat-empty")
    send(page, cards.MARKUP)
    expect(page.locator(".answer")).to_have_text("Noted:")
    expect(page.get_by_role("button", name="Stop", exact=True)).to_be_visible()
    release.set()
    page.get_by_text("1 step").click()
    expect(page.locator(".work li")).to_have_count(1)
    expect(page.locator(".answer")).to_have_text("Noted: <b>green</b> tea.")
    card.check("chat")

    page.reload()
    expect(page.locator(".bubble")).to_contain_text(cards.MARKUP)
    expect(page.locator(".answer")).to_have_text("Noted: <b>green</b> tea.")
    page.get_by_role("button", name="Start afresh").click()
    expect(page.get_by_text("What shall we do?")).to_be_visible()
    page.get_by_role("button", name="Show earlier").click()
    page.get_by_role("button", name="Erase this exchange").click()
    page.get_by_role("button", name="Erase", exact=True).click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert json.loads(card.hob.output("history", "--json")) == []


def test_stop_ends_a_turn_and_a_failed_request_comes_back(card, server):
    release = threading.Event()
    server.script(halting("Once upon ", "a time.", release), refuse(401, "bad key"), say("Hello."))
    page = card.open("chat")
    send(page, "a story")
    expect(page.locator(".answer")).to_have_text("Once upon")
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.get_by_text("Stopped from the card.")).to_be_visible()
    release.set()

    send(page, "再试一次")
    expect(page.locator(".exchange .banner")).to_contain_text("key")
    expect(page.get_by_label("Your request")).to_have_value("再试一次")
    card.hob.output("ask", "from a terminal")
    expect(page.locator(".exchange").last).to_contain_text("from a terminal")
    expect(page.locator(".answer").last).to_have_text("Hello.")


@pytest.mark.full
def test_a_request_that_never_had_its_turn_comes_back(card):
    def turn_down(tab):
        def pass_on(text):
            frame = json.loads(text)
            if frame.get("op") == "chat.ask":
                tab.send(json.dumps({"id": frame["id"], "error": "Stopped.", "code": 6}))
            else:
                hob.send(text)

        hob = tab.connect_to_server()
        tab.on_message(pass_on)

    # A request waits only while the turn before it winds down, which is too short to aim at.
    card.page.route_web_socket("**/card/socket?*", turn_down)
    page = card.open("chat")
    send(page, "a long request")
    expect(page.locator(".toast")).to_have_text("Stopped.")
    expect(page.get_by_label("Your request")).to_have_value("a long request")


@pytest.mark.full
def test_an_import_replaces_what_the_chat_shows(card, server, tmp_path):
    server.script(say("Hello."))
    card.hob.output("ask", "from here")
    page = card.open("chat")
    expect(page.locator(".bubble")).to_contain_text("from here")

    file = tmp_path / "other.json"
    card.hob.output("export", file)
    other = json.loads(file.read_text().replace("from here", "from elsewhere"))
    for row in (row for rows in other["tables"].values() for row in rows if "ts" in row):
        row["ts"] -= 60000
    file.write_text(json.dumps(other))
    card.open("data").locator(".data input[type=file]").set_input_files(file)
    page.get_by_role("button", name="Replace and import").click()
    expect(page.locator(".data")).to_contain_text("Imported:")
    expect(card.open("chat").locator(".bubble")).to_contain_text("from elsewhere")


def test_photos_reach_a_model_that_sees_and_are_not_kept(card, server):
    server.script(say("A ring."))
    page = card.open("chat")
    picker = page.locator(".composer input[type=file]")
    picker.set_input_files({"name": "a.heic", "mimeType": "image/heic", "buffer": b"no picture"})
    expect(page.get_by_text("“a.heic” is no picture")).to_be_visible()
    picker.set_input_files([photo("a.jpg", (2800, 2100)), photo("b.jpg", (30, 40))])
    expect(page.get_by_alt_text("Photo 2")).to_be_visible()
    send(page, "what is this?")
    expect(page.locator(".answer")).to_have_text("A ring.")
    sent = [p["image_url"]["url"] for p in server.requests[0].messages[-1]["content"][1:]]
    sizes = [Image.open(io.BytesIO(base64.b64decode(url.split(",")[1]))).size for url in sent]
    assert sizes == [(1400, 1050), (30, 40)]
    assert card.request("chat.ask", text="x", photos=["AAAA"])["code"] == "invalid"

    page.reload()
    expect(page.get_by_text("Photos: 2")).to_be_visible()
    card.hob.output("config", "set", "llm_vision", "off")
    picker.set_input_files(photo("c.jpg", (300, 200)))
    expect(page.get_by_alt_text("Photo 1")).to_be_visible()
    send(page, "and this?")
    expect(page.get_by_text("This model cannot see photos")).to_be_visible()
    expect(page.get_by_role("button", name="Remove photo 1")).to_be_visible()
    card.check("chat-photos")
    assert len(server.requests) == 1


def test_an_empty_chat_offers_scenes(card):
    page = card.open("chat")
    first = card.request("scenes.presets")[0]
    page.get_by_role("button", name=first["title"]).click()
    expect(page.get_by_role("link", name=first["title"])).to_be_visible()
    assert card.request("scenes.list")["active"] == first["name"]
    page.get_by_role("button", name="Leave the scene").click()
    expect(page.get_by_role("link", name=first["title"])).to_be_hidden()


def test_a_folded_topic_becomes_a_card(headless, hob, server):
    clock = Clock(hob, datetime(2027, 3, 1, 9, 0, tzinfo=ZoneInfo("Europe/Oslo")))
    fold = {"from_turn": 1, "to_turn": 2, "title": "<b>Plums</b>", "summary": "All about them."}
    hello, show = say("Hello."), call("show_html", html="<p>Plums", title="Kinds of plum")
    revise = call("show_html", html="<p>More plums", revise=1)
    folding = call("use_tool", name="fold_topic", arguments=fold)
    server.script(hello, show, hello, revise, hello, hello, folding, say("Ok."))
    with hob.running():
        card = cards.Card(headless, hob)
        page = card.open("chat")
        for words in ("good morning", "plums", "more plums", "the weather"):
            clock.advance(seconds=1)
            hob.output("ask", words)
        page.wait_for_url("**#pages/2/shown")
        card.open("chat")
        clock.advance(minutes=20)
        expect(page.locator(".topic summary").first).to_contain_text("<b>Plums</b>")
        expect(page.locator(".bubble:visible")).to_have_text(
            ["You: good morning", "You: the weather"]
        )
        page.get_by_text("All about them.").click()
        expect(page.locator(".topic .bubble:visible")).to_have_text(
            ["You: plums", "You: more plums"]
        )
        expect(page.locator(".topic > .row a")).to_have_attribute("href", "#pages/2")
        page.get_by_role("button", name="Go on with it").click()
        expect(page.get_by_label("Your request")).to_have_value(
            "Read back topic 1, and let us go on with it. "
        )
        card.check("chat-topic")
        card.close()


@pytest.mark.full
def test_a_long_record_comes_in_pages_with_no_exchange_torn(card, server):
    server.script(refuse(401, "bad key"), *[say("Yes.")] * 80)
    page = card.open("chat")
    for i in range(-1, 70):
        card.request("chat.ask", text=f"request {i}")
    page.reload()
    expect(page.locator(".answer").last).to_be_in_viewport()
    for count in (60, 71):
        page.get_by_role("button", name="Show earlier").click()
        expect(page.locator(".exchange")).to_have_count(count)
    expect(page.locator(".bubble")).to_have_text([f"You: request {i}" for i in range(-1, 70)])
    expect(page.locator(".answer")).to_have_text([""] + ["Yes."] * 70)


ADVICE = {
    "Set it with: hob config set port NUMBER (HTTP 401)": "Set it with: Settings › Port (HTTP 401)",
    "Correct llm_model, or run `hob setup`.": "Correct “Model”, or open Settings › Model.",
    "No sound. Run “hob doctor”.": "No sound. Open Self-check.",
    "First run: hob export FILE": "First open Your data",
    "Plug it in, or run: hob config unset dog_port\nSo.": (
        "Plug it in, or open Settings › Robot dog's port\nSo."
    ),
}
LEFT_ALONE = [
    "The card has no place for it, so run: hob mcp --config",
    "Run “hob doctor --exercise”, or “hob config set constructor”.",
    "“llm_model” is a note, /tmp/llm_model and llm_model.txt are files, stop_meeting is a tool.",
]


def test_advice_for_a_terminal_leads_to_the_cards_own_views(card, server):
    server.script(refuse(401, "bad key"))
    page = card.open("chat")
    reworded = page.evaluate(
        "async (texts) => texts.map((await import('./advice.js')).plainAdvice)",
        [*ADVICE, *LEFT_ALONE],
    )
    assert reworded == [*ADVICE.values(), *LEFT_ALONE]

    send(page, "hello")
    page.get_by_role("link", name="Settings › API key").click()
    expect(page.locator("[data-key=llm_api_key] input")).to_be_focused()
