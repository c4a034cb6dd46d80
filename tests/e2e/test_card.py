"""The card's sign-in, its guards, and the frame around its views."""

import http.client
import json
import re
from urllib.parse import urlsplit

import pytest
import websocket
from playwright.sync_api import expect

from harness import card as cards
from harness.hob import ROOT, wait_until
from harness.model_server import call, say
from harness.ports import free_port
from harness.script import tap

SIGNED_OUT = 4401


def address(hob):
    parts = urlsplit(hob.output("card", "--url").strip())
    return parts.netloc, parts.fragment.split("code=")[1]


def get(host, path, method="GET", **headers):
    connection = http.client.HTTPConnection(host, timeout=30)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


def knock(netloc, query, **options):
    """The session's secret, or the code that it was sent away with."""
    line = websocket.create_connection(
        f"ws://{netloc}/card/socket?{query}", timeout=30, http_no_proxy=["*"], **options
    )
    kind, data = line.recv_data()
    line.close()
    if kind == websocket.ABNF.OPCODE_CLOSE:
        return int.from_bytes(data[:2])
    return json.loads(data)["data"]["session"]


def test_a_code_signs_in_once_and_a_session_ends_with_hob(hob):
    assert "hob run" in hob.run("card", "--url").stderr
    with hob.running():
        host, code = address(hob)
        token = hob.output("token").strip()
        for query in ("", "code=", f"session={code}", f"code={code[:-1]}", f"token={token}"):
            assert knock(host, query) == SIGNED_OUT
        session = knock(host, f"code={code}")
        assert knock(host, f"code={code}") == SIGNED_OUT
        assert knock(host, f"session={session}") == session
        assert get(host, f"/?token={session}").status == 401
    with hob.running():
        assert knock(address(hob)[0], f"session={session}") == SIGNED_OUT


def test_another_host_or_origin_is_refused_and_spends_no_code(living):
    host, code = address(living)
    port = host.split(":")[1]
    for name in (f"shop.example:{port}", f"127.0.0.1.example:{port}", "127.0.0.1", "localhost:1"):
        assert get(host, "/card/", Host=name).status == 403
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            knock(host, f"code={code}", host=name, origin=f"http://{name}")
    for origin in ("null", "http://shop.example", "http://127.0.0.1:1", f"https://{host}"):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            knock(host, f"code={code}", origin=origin)
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        knock(host, f"code={code}", suppress_origin=True)
    assert knock(f"localhost:{port}", f"code={code}") != SIGNED_OUT


def test_http_serves_the_cards_files_and_nothing_else(living):
    host, _ = address(living)
    web = ROOT / "web"
    for file in web.rglob("*"):
        if file.suffix in (".js", ".css", ".svg", ".html"):
            assert get(host, f"/card/{file.relative_to(web)}").status == 200, file
    policy = get(host, "/card/").headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert get(host, "/card").headers["Location"].endswith("/card/")
    assert get(host, "/card/", "POST").status == 405
    for path in ("/card/meson.build", "/card/views", "/card/offer/", "/card/%2e%2e/etc/passwd"):
        assert get(host, path).status in (400, 401, 404)


def test_with_no_port_of_the_servers_it_takes_one(hob):
    hob.env["HOB_PORT"] = "off"
    with hob.running():
        host, code = address(hob)
        assert knock(host, f"code={code}") != SIGNED_OUT
        assert get(host, f"/?token={hob.output('token').strip()}").status == 403


def test_a_tab_stays_signed_in_but_another_is_not(card):
    url = card.hob.output("card", "--url", "todos").strip()
    page = card.page
    page.goto(url)
    expect(page.get_by_role("heading", name="Todos", exact=True)).to_be_visible()
    assert "code" not in page.url
    page.reload()
    expect(page.get_by_role("heading", name="Todos", exact=True)).to_be_visible()
    assert card.request("no.such")["code"] == "invalid"

    port = free_port()
    card.hob.output("config", "set", "port", str(port))
    expect(page).to_have_url(f"http://127.0.0.1:{port}/card/#todos")
    expect(page.get_by_role("heading", name="Todos", exact=True)).to_be_visible()

    card.page = card.context.new_page()
    card.page.goto(page.url)
    expect(card.page.get_by_text("This tab is not signed in")).to_be_visible()
    card.check("signed-out")
    card.page.goto(card.hob.output("card", "--url", "chat").strip())
    expect(card.page.get_by_label("Your request")).to_be_visible()


def test_a_draft_outlasts_hobs_end_and_a_new_sign_in(headless, hob):
    hob.env["HOB_PORT"] = str(free_port())
    card = cards.Card(headless, hob)
    with hob.running():
        page = card.open("chat")
        page.get_by_label("Your request").fill("half a thought")
    with hob.running():
        expect(page.get_by_text("This tab is no longer signed in")).to_be_visible()
        page.goto(hob.output("card", "--url", "settings").strip())
        expect(page.locator(".setting[data-key=lang]")).to_be_visible()
        expect(page.locator(".toast, .notices .banner:visible")).to_have_count(0)
        expect(card.open("chat").get_by_label("Your request")).to_have_value("half a thought")
        card.close()


@pytest.mark.full
def test_a_state_that_an_event_has_overtaken_is_asked_for_again(card):
    overtaken = []

    def end_a_turn_under_the_first(tab):
        def pass_on(text):
            frame = json.loads(text)
            if "questions" in frame.get("result", {}) and not overtaken:
                overtaken.append(frame)
                frame["result"]["busy"] = True
                tab.send(json.dumps({"event": "turn.end", "data": {}}))
            tab.send(json.dumps(frame))

        tab.connect_to_server().on_message(pass_on)

    card.page.route_web_socket("**/card/socket?*", end_a_turn_under_the_first)
    expect(card.open("todos").locator(".masthead")).to_contain_text("Ready")
    assert overtaken


def test_it_works_by_keyboard_and_switches_language_under_an_edit(card):
    page = card.open("chat")
    page.keyboard.type("half a thought")
    card.hob.output("config", "set", "lang", "zh")
    expect(page.get_by_role("link", name="对话")).to_be_visible()
    expect(page.get_by_label("你的请求")).to_have_value("half a thought")
    expect(page.get_by_label("你的请求")).to_be_focused()
    card.check("chat-empty-zh")

    card.hob.output("config", "set", "lang", "en")
    page.set_viewport_size({"width": 390, "height": 780})
    page.get_by_role("button", name="Menu", exact=True).focus()
    for key in ("Enter", "Tab", "Tab"):
        page.keyboard.press(key)
    card.check("menu")
    page.keyboard.press("Enter")
    expect(page.locator(".view.pages")).to_be_focused()
    page.go_back()
    expect(page.get_by_label("Your request")).to_have_value("half a thought")


def test_a_question_is_answered_in_the_card(card, server):
    server.script(
        call(
            "ask_user", question=cards.MARKUP, timeout_ms=110000, buttons=["Tea", "<b>Coffee</b>"]
        ),
        say("Ok."),
    )
    page = card.open("chat")
    asking = card.hob.start("ask", "a drink")
    question = page.get_by_role("group", name="Hob says")
    expect(question).to_contain_text("<b>bold</b>")
    card.check("question")
    question.get_by_role("button", name="<b>Coffee</b>").click()
    assert asking.communicate()[0] == "Ok.\n"
    assert "<b>Coffee</b>" in json.dumps(server.requests[-1].results)
    expect(question).to_be_hidden()


@pytest.mark.full
def test_a_question_is_answered_over_an_open_sheet(card, server):
    server.script(
        call("ask_user", question="Which?", buttons=["Tea", "Coffee"], timeout_ms=110000),
        say("Ok."),
    )
    page = card.open("files")
    page.get_by_role("button", name="Grant a folder").first.click()
    folder = page.get_by_role("dialog").get_by_label("Folder", exact=True)
    folder.fill("~/half typed")
    asking = card.hob.start("ask", "a drink")
    question = page.get_by_role("group", name="Hob says")
    expect(question).to_be_visible()
    card.check("question-over-sheet")
    question.get_by_role("button", name="Tea").click()
    assert asking.communicate()[0] == "Ok.\n"
    expect(folder).to_have_value("~/half typed")

    page.keyboard.press("Escape")
    expect(page.locator("main > .questions")).to_have_count(1)


@pytest.mark.full
@pytest.mark.parametrize(("width", "height"), [cards.DESK, cards.PHONE])
def test_a_long_sheet_covers_neither_stop_nor_a_question(card, server, width, height):
    server.script(call("ask_user", question="Which?", buttons=["Tea", "Coffee"], timeout_ms=110000))
    page = card.open("scenes")
    page.set_viewport_size({"width": width, "height": height})
    asking = card.hob.start("ask", "a drink")
    stop, tea = (page.get_by_role("button", name=name) for name in ("Stop the task", "Tea"))
    expect(tea).to_be_visible()
    usual_place = stop.bounding_box()

    page.get_by_role("button", name="New scene").click()
    sheet = page.get_by_role("dialog")
    sheet.get_by_label("Title").fill("Half typed")
    assert sheet.evaluate("sheet => (sheet.scrollTo(0, 1e6), sheet.scrollTop)") > 100
    expect(tea).to_be_in_viewport(ratio=1)
    assert stop.bounding_box() == usual_place
    card.check("stop-over-sheet")
    page.set_viewport_size({"width": width, "height": height})
    stop.click()
    assert "Stopped from the card" in asking.communicate()[1]
    expect(sheet.get_by_label("Title")).to_have_value("Half typed")
    page.keyboard.press("Escape")
    expect(page.locator(".rail > .halt")).to_have_count(1)


@pytest.mark.full
def test_a_question_closes_the_menu_that_would_hide_it(card, server):
    server.script(
        call("ask_user", question="Which?", buttons=["Tea", "Coffee"], timeout_ms=110000),
        say("Ok."),
    )
    page = card.open("chat")
    page.set_viewport_size({"width": cards.PHONE[0], "height": cards.PHONE[1]})
    page.get_by_role("button", name="Menu", exact=True).click()
    asking = card.hob.start("ask", "a drink")
    page.get_by_role("button", name="Tea").click()
    assert asking.communicate()[0] == "Ok.\n"


@pytest.mark.full
def test_a_toast_stands_clear_of_what_is_attached(card):
    page = card.open("chat")
    files = [("a.txt", b"Words"), ("b.bin", bytes(64))]
    page.locator(".composer input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files]
    )
    expect(page.locator(".composer .chip")).to_have_count(1)
    expect(page.locator(".toast.bad")).to_be_visible()
    card.check("toast")
    toast, composer = (page.locator(each).bounding_box() for each in (".toast", ".composer"))
    assert toast["y"] + toast["height"] <= composer["y"]


def test_an_approval_is_shown_whole_and_allowed(headless, stage):
    stage.open_app("checkout")

    def allow(_):
        approval = page.get_by_role("group", name="Hob needs your approval, for your request")
        expect(approval).to_contain_text("Total: $25.00")
        card.check("approval")
        approval.get_by_role("button", name="Allow", exact=True).click()
        expect(approval).to_be_hidden()

    with stage.hob.running():
        card = cards.Card(headless, stage.hob)
        page = card.open("chat")
        stage.play(tap("Pay now"), person=allow)
        stage.wait_for("commit", "Pay now")
        assert json.loads(stage.hob.output("log", "--json"))[-1]["approved_by"] == "card"
        card.close()


def test_while_hob_drives_only_reading_and_stop_are_served(card, form):
    page = card.open("chat")
    holding = card.hob.start(
        "call", "long_press_by_coordinates", '{"x":1,"y":999,"duration_ms":30000}'
    )
    expect(page.get_by_text("Until it is done, the card changes nothing")).to_be_visible()
    for op, args in [("chat.ask", {"text": "hi"}), ("answer", {"id": "x", "allow": True})]:
        assert "using the screen" in card.request(op, **args)["error"]
    assert card.request("chat.history")["items"] == []
    page.get_by_role("button", name="Stop the task").click()
    assert "Stopped from the card" in holding.communicate()[1]
    wait_until(lambda: card.request("chat.afresh") == {}, "the card to be given back")


def test_nothing_that_changes_something_is_called_harmless():
    rows = re.findall(
        r'\{ "([\w.]+)", \.is_harmless = TRUE',
        "".join(file.read_text() for file in (ROOT / "src/app/card").glob("*.c")),
    )
    changing = r"add|save|set|remove|erase|delete|forget|revoke|answer|ask|import|reset|enter|allow"
    assert "chat.history" in rows
    assert [op for op in rows if re.search(rf"(^|[._])({changing})($|_)", op)] == []
