"""The ball and its prompts, used with a real pointer and keyboard. test_aside.py has Hob's own."""

# ruff: noqa: F811

import json
import os
import signal
import subprocess
from contextlib import closing, contextmanager

import pytest
from PIL import ImageGrab

from harness import desktop, seat
from harness.audio import speech
from harness.ball import (
    Puppeteer,
    Reader,
    pane,
    panes,
    pids_of_ball,
    with_ball,
    xdotool,
)
from harness.hob import wait_until
from harness.model_server import call, say
from harness.own_windows import windows_of
from harness.script import tap
from harness.vitals import command_line
from test_gnome import shell  # noqa: F401
from test_seats import rows_of, sway  # noqa: F401
from test_talk import engines, room  # noqa: F401

BODY = (0.5, 0.6)
APPROVAL = {"kind": "approval", "text": "Click “Pay”", "asker": "your request", "expires_ms": 0}
DARK_PAPER = (0x20, 0x1C, 0x19)


@pytest.fixture(autouse=True)
def pointer_out_of_the_way():
    yield
    xdotool("mousemove", 0, 0)


@pytest.fixture
def reader(hob):
    with closing(Reader(hob.env)) as reading:
        yield reading


@pytest.fixture
def puppeteer(hob, tmp_path):
    with closing(Puppeteer(tmp_path / "place.json", hob.env)) as ball:
        ball.wear()
        yield ball


def click(point, *options):
    xdotool("mousemove", *point, "click", *options or [1])


def drag(start, end):
    middle = [(a + b) // 2 for a, b in zip(start, end, strict=True)]
    steps = ["mousemove", *middle, "sleep", 0.3, "mousemove", *end]
    xdotool("mousemove", *start, "mousedown", 1, *steps, "mouseup", 1)


@contextmanager
def in_background(hob, *arguments):
    with hob.start(*arguments) as command:
        try:
            yield command
        finally:
            command.kill()


def asking(hob, name, **arguments):
    return in_background(hob, "call", name, json.dumps(arguments | {"timeout_ms": 600_000}))


def result_of(command):
    return json.loads(command.communicate(timeout=30)[0])


def paper_of(title):
    corner = pane(title).at(0.5, 0.04)
    return ImageGrab.grab().getpixel(corner)


def focus_prompt(title):
    xdotool("search", "--onlyvisible", "--name", title, "windowactivate")
    wait_until(lambda: desktop.active_title() == title, "the prompt to have the keyboard")


def test_it_is_remembered_comes_back_and_ends_with_hob(hob):
    with with_ball(hob) as instance:
        home = pane()
        drag(home.at(*BODY), (400, 300))
        wait_until(lambda: pane().at(*BODY) == (400, 300), "the ball to be put down")
        wait_until((hob.home / "state/ball.json").exists, "its place to be kept")
        click((400, 300), 5)
        wait_until(lambda: hob.output("config", "get", "ball") == "ember\n", "the next look")
        assert "no compositor" in rows_of(hob)["ball"]["detail"]

        (first,) = pids_of_ball(instance)
        os.kill(first, signal.SIGKILL)
        (second,) = wait_until(lambda: set(pids_of_ball(instance)) - {first}, "a new ball")
        assert pane().at(*BODY) == (400, 300)
        instance.kill()
        wait_until(lambda: not command_line(second), "the ball to end")


@pytest.mark.full
def test_a_ball_that_cannot_show_is_reported(hob):
    hob.env |= {"HOB_BODY": "none", "GDK_BACKEND": "wayland"}
    with with_ball(hob):
        wait_until(lambda: "cannot open the display" in rows_of(hob)["ball"]["detail"], "the row")


@pytest.mark.full
def test_a_ball_that_keeps_dying_is_given_up(hob):
    with with_ball(hob) as instance:
        killed = set()
        for _ in range(5):
            (pid,) = wait_until(lambda: set(pids_of_ball(instance)) - killed, "a ball")
            os.kill(pid, signal.SIGKILL)
            killed.add(pid)
        wait_until(lambda: "kept ending" in rows_of(hob)["ball"]["detail"], "Hob to give up")
        assert pids_of_ball(instance) == []


def test_gestures_and_what_falls_through(hob, puppeteer, tmp_path):
    with seat.swatch(hob, tmp_path) as app:
        two = pane("Swatch").at(0.5, 0.25)
        drag(pane().at(*BODY), two)
        wait_until(lambda: pane().at(*BODY) == two, "the ball to cover a button")

        click(two)
        assert puppeteer.hear() == {"op": "listen"}
        click(two, 3)
        assert puppeteer.hear() == {"op": "card"}
        xdotool("mousedown", 1)
        assert puppeteer.hear() == {"op": "card"}
        xdotool("mouseup", 1, "click", 4)
        assert puppeteer.hear() == {"op": "look", "step": -1}
        assert app.events("mouse") == []
        assert desktop.active_title() == "Swatch"

        # Inside its window, on its ear.
        click(pane().at(0.17, 0.4))
        wait_until(lambda: app.events("clicked"), "the click to reach the app")


@pytest.mark.full
def test_a_place_that_is_gone_or_garbled_is_no_harm(hob, tmp_path):
    width, height = ImageGrab.grab().size
    for kept in ('{"x": 9000, "y": -9000}', '{"x": 1e99', '{"x": 9223372036854775807, "y": 0}'):
        (tmp_path / "place.json").write_text(kept)
        with closing(Puppeteer(tmp_path / "place.json", hob.env)) as ball:
            ball.wear()
            box = pane()
            assert 0 <= box.x <= width - box.width
            assert 0 <= box.y <= height - box.height
        wait_until(lambda: not panes("Hob"), "the ball to go")


def test_a_task_glows_stops_and_is_subtitled(hob, server, reader):
    server.script(call("wait_for_screen", seconds=20))
    with with_ball(hob):
        body = pane().at(*BODY)
        with in_background(hob, "ask", "Wait.") as task:
            wait_until(lambda: len(panes("Hob's glow")) == 4 and server.requests, "the glow")

            def is_stopped():
                click(body, "--repeat", 3, "--delay", 20, 1)
                return task.poll() is not None

            wait_until(is_stopped, "the stop")
            assert "three times" in task.stderr.read()
        wait_until(lambda: not panes("Hob's glow"), "the glow to end")

        server.script(say("It is **noon**, 1 < 2 &amp; 你好. " * 9))
        hob.output("ask", "When?")
        reader.expect(("It is noon, 1 < 2 &amp; 你好. " * 9).strip())

        hob.output("scenes", "save", "tutor", "--title", "<i>法语", "--prompt", "Teach.")
        hob.output("scenes", "enter", "tutor")
        reader.expect("<i>法语")
        hob.output("scenes", "exit")
        wait_until(lambda: not panes("Hob's chip"), "the chip to go")


def test_a_hidden_ball_takes_no_clicks_and_keeps_its_prompts(hob, reader):
    def await_ball(shows):
        def state():
            under = xdotool("mousemove", *body, "getmouselocation", "--shell")
            return ImageGrab.grab().getpixel(body) != bare, "WINDOW=0" in under

        wait_until(lambda: state() == (shows, shows), f"the ball's showing to be {shows}")

    desk = ImageGrab.grab()
    with with_ball(hob):
        body = pane().at(0.5, 0.45)
        bare = desk.getpixel(body)
        await_ball(True)
        hob.output("config", "set", "show_ball", "busy")
        await_ball(False)
        with asking(hob, "ask_user", question="Tea?", buttons=["Green"]) as tea:
            await_ball(True)
            hob.output("config", "set", "show_ball", "never")
            await_ball(False)
            click(reader.control("Green").at())
            assert "Green" in result_of(tea).values()


@pytest.mark.full
def test_a_folded_card_comes_back_if_the_ball_hides(hob, server, tmp_path):
    def meanwhile(_request):
        folded.append(not windows_of("hob-card"))
        return say("Done.")

    folded = []
    hob.output("config", "set", "show_ball", "busy")
    server.script(call("get_screen_element"), meanwhile)
    with with_ball(hob), seat.swatch(hob, tmp_path):
        hob.output("card", "settings")
        wait_until(lambda: windows_of("hob-card"), "the card", 90)
        hob.output("ask", "Look.")
        assert folded == [True]
        wait_until(lambda: windows_of("hob-card"), "the card to come back", 90)


def test_a_click_starts_a_conversation(hob, server, room, engines):
    engines.transcripts.append("What time is it?")
    server.script(say("It is noon. [END]"))
    with with_ball(hob):
        click(pane().at(*BODY))
        room.await_listener()
        room.play(speech("What time?"))
        wait_until(lambda: engines.spoken, "the answer")
        assert "What time is it?" in server.requests[0].messages[-1]["content"]


def test_an_approval_is_shown_in_full_and_recorded(stage, reader):
    def person(_):
        if not stage.hob.pending():
            return
        allow = reader.control("Allow")
        shown = "\n".join(reader.texts())
        for part in ("Click “Pay now”", "your request", "checkout", "Total: $25.00", "Always: "):
            assert part in shown
        assert desktop.active_title() == "checkout"
        click(allow.at())
        wait_until(lambda: not stage.hob.pending(), "the answer")

    stage.open_app("checkout")
    with with_ball(stage.hob):
        stage.play(tap("Pay now"), person=person)
        assert stage.commits() == ["Pay now"]
        assert json.loads(stage.hob.output("log", "--json"))[-1]["approved_by"] == "prompt"
        assert "on the desktop" in stage.hob.output("log")


def test_questions_queue_follow_the_settings_and_go_when_answered_elsewhere(hob, reader):
    with with_ball(hob), asking(hob, "ask_user", question="Tea?", buttons=["<b>Green"]) as tea:
        reader.control("<b>Green")
        with asking(hob, "alert_user", text="The kettle boils.") as alert:
            wait_until(lambda: any("1 more" in text for text in reader.texts()), "the count")
            click(reader.control("Or type an answer, then Enter").at())
            wait_until(lambda: desktop.active_title() == "Hob asks", "the keyboard")
            xdotool("type", "with milk")

            hob.output("config", "set", "lang", "zh")
            hob.output("config", "set", "theme", "dark")
            wait_until(lambda: paper_of("Hob 想问你") == DARK_PAPER, "the dark")
            xdotool("type", ", please")
            xdotool("key", "Return")
            assert result_of(tea)["heard"] == "with milk, please"

            reader.expect("The kettle boils.")
            hob.output("allow", hob.pending()[0]["id"])
            assert result_of(alert)["read"]
            wait_until(lambda: not desktop.windows(), "the prompt to go")


@pytest.mark.full
def test_clicks_that_are_on_their_way_do_not_answer(puppeteer, reader):
    puppeteer.tell("approval.open", id="first", **APPROVAL)
    allow = reader.control("Allow").at()
    puppeteer.tell("approval.open", id="second", **APPROVAL)

    # The next prompt opens in the same place, under a pointer that goes on clicking.
    xdotool("mousemove", *allow)
    with subprocess.Popen(["xdotool", "click", "--repeat", "9999", "--delay", "40", "1"]) as hand:
        try:
            assert puppeteer.hear() == {"op": "answer", "id": "first", "allow": True}
            puppeteer.tell("approval.close", id="first")
            pane("Hob needs your approval")
            xdotool("sleep", 1.5)
        finally:
            hand.terminate()
    xdotool("mouseup", 1)

    click(reader.control("Deny").at())
    assert puppeteer.hear() == {"op": "answer", "id": "second", "allow": False}


def test_keys_answer_only_after_the_typing_has_paused(puppeteer, reader):
    puppeteer.tell("approval.open", id="first", **APPROVAL)
    reader.control("Allow")
    focus_prompt("Hob needs your approval")

    # Someone types on, unaware of the prompt. The ball reads it all at once, however slow we are.
    puppeteer.process.send_signal(signal.SIGSTOP)
    xdotool("key", "y", "Tab", "Tab", "Return", "e", "s", "space", "Return")
    puppeteer.process.send_signal(signal.SIGCONT)

    def has_answered():
        xdotool("key", "x", "Tab", "sleep", 1, "key", "Return")
        return not desktop.windows()

    wait_until(has_answered, "the keyboard's answer")
    assert puppeteer.hear() == {"op": "answer", "id": "first", "allow": False}


@pytest.mark.full
def test_a_compositor_that_comes_later_is_used(hob):
    with with_ball(hob):
        pane()
        with subprocess.Popen(["xcompmgr"]) as compositor:
            try:
                wait_until(lambda: "through X11" in rows_of(hob)["ball"]["detail"], "soft edges")
                pane()
            finally:
                compositor.kill()


@pytest.mark.full
@pytest.mark.parametrize("scale", [1, 2])
def test_on_sway(hob, sway, tmp_path, scale):
    def cursor(*commands):
        sway(*(f"seat - cursor {each}" for each in commands))

    sway(f"output * scale {scale}")
    place = tmp_path / "place.json"
    place.write_text('{"x": 100, "y": 100}')
    # Hob's seat brings the pointer that a headless sway lacks.
    with (
        hob.running(),
        seat.swatch(hob, tmp_path) as app,
        closing(Puppeteer(place, hob.env)) as ball,
    ):
        hob.tap("One", "Button")
        assert ball.shown == "layer"
        ball.wear(busy=True, scene="Tutor")
        ball.tell("caption", text="Hello", speaker="hob", is_final=True)
        with closing(Reader(hob.env)) as reading:
            reading.expect("Hello")

        cursor("set 172 186", "press button1", "release button1")
        assert ball.hear() == {"op": "listen"}
        # swaymsg sends no motion, so the hand is that of a Hob whose ball this is not.
        x, y = 172 * scale * 1000 // 1280, 186 * scale * 1000 // 960
        hob.call("swipe_by_coordinates", x1=x, y1=y, x2=x + 125 * scale, y2=y + 125 * scale)
        wait_until(lambda: json.loads(place.read_text())["x"] != 100, "the drop")
        assert json.loads(place.read_text()) == pytest.approx({"x": 260, "y": 220}, abs=3)
        assert hob.call("list_windows")["windows"][0]["title"] == "Swatch"
        assert app.events("clicked") == ["One"]


@pytest.mark.full
@pytest.mark.timeout(400)
def test_on_gnome_without_xwayland_it_is_a_window(shell, tmp_path):
    with (
        closing(Puppeteer(tmp_path / "place.json", shell.hob.env)) as ball,
        closing(Reader(shell.env)) as reading,
    ):
        assert ball.shown == "window"
        ball.wear(busy=True, recording=True)
        ball.tell("caption", text="Hello", speaker="hob", is_final=True)
        ball.tell("approval.open", id="first", **APPROVAL)
        for text in ("Recording", "Hello", "Click “Pay”"):
            reading.expect(text)
        told = shell.call("org.hob.Shell", "/org/hob/Shell", "org.hob.Shell.Windows")
        assert '"hob-ball"' in told
