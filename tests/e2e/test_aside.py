"""Hob's own windows get out of its way, and it cannot press them. xdotool is the person."""

import json
import os
import re
import signal
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from harness import ball as balls
from harness import desktop, seat
from harness.ball import xdotool
from harness.browser import Firefox
from harness.hob import ROOT, Hob, line_of, wait_until
from harness.model_server import call, say
from harness.own_windows import box_of, whole_screen, windows_of
from harness.ports import free_port
from serving import Served
from test_seats import float_at, sway  # noqa: F401

UNMANAGED = "0"  # What xdotool calls a window that the window manager does not know.
GREY = (0x60, 0x60, 0x60)
UTF_8 = {"LC_ALL": "C.UTF-8"}
DEAF_AND_PERMEABLE = 12  # See base/aside.h.


def units(point):
    screen = whole_screen()
    return {"x": point[0] * 1000 // screen.width, "y": point[1] * 1000 // screen.height}


def centre(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def place_of(hob, label, size):
    x, y = json.loads(line_of(hob.screen(), label).split("|")[3])
    return x * size[0] // 1000, y * size[1] // 1000


def put_under(hob, label, point):
    """Moves the app so that its element lies there."""
    [window] = windows_of("swatch")
    left, top = 0, 0

    def move():
        xdotool("windowmove", window, left, top)
        wait_until(lambda: box_of(window)[:2] == (left + dx, top + dy), "the app to move")

    extents = desktop.xprop("-id", window, "_NET_FRAME_EXTENTS")
    dx, _, dy, _ = map(int, re.findall(r"\d+", extents))
    move()
    x, y = place_of(hob, label, whole_screen().size)
    left, top = point[0] - x, point[1] - y
    move()


def titles(hob):
    return [window["title"] for window in hob.call("list_windows")["windows"]]


def window_under(point):
    return re.search(r"WINDOW=(\d+)", xdotool("mousemove", *point, "getmouselocation", "--shell"))[
        1
    ]


@contextmanager
def compositor():
    with subprocess.Popen(["xcompmgr"]) as process:
        try:
            check = (
                "import gi; gi.require_version('Gdk', '3.0'); from gi.repository import Gdk;"
                "exit(not Gdk.Screen.get_default().is_composited())"
            )
            python = ["/usr/bin/python3", "-c", check]
            wait_until(lambda: subprocess.run(python, check=False).returncode == 0, "xcompmgr")
            yield
        finally:
            process.terminate()


@contextmanager
def with_ball(hob):
    """A Hob that shows its ball and serves guests."""
    port = free_port()
    hob.env["HOB_PORT"] = str(port)
    served = Served(hob, port)
    with balls.with_ball(hob) as served.instance:
        yield served
    for driver in served.drivers:
        driver.socket.shutdown()


def await_ball():
    [ball] = wait_until(lambda: windows_of("hob-ball", "Hob"), "the ball")
    return centre(box_of(ball))


def screen_reader(hob, verb):
    command = ["/usr/bin/python3", ROOT / "tests/e2e/fixtures/screen_reader.py", verb, "Allow"]
    return json.loads(subprocess.check_output(command, env=hob.env, timeout=120))


def await_rest(point):
    wait_until(lambda: window_under(point) == UNMANAGED, "the ball to take clicks again")


def picture_under_the_ball(hob, spot):
    put_under(hob, "Red", spot)
    assert titles(hob) == ["Swatch"]
    wait_until(lambda: seat.colour_at(hob, "Red") == (255, 0, 0), "red through the ball")
    wait_until(lambda: whole_screen().getpixel(spot) != (255, 0, 0), "the ball to be back")


def press_own_allow(served, server, app, spot):
    hob = served.hob

    # What lies under the ball is judged as if the ball were not there.
    put_under(hob, "Delete", spot)
    await_rest(spot)
    asker = served.driver()
    asked = asker.ask("screen.tap", **units(spot))
    [question] = wait_until(hob.pending, "the approval")
    assert "Delete" in question["text"]

    allow = screen_reader(hob, "find")
    [prompt] = windows_of("hob-ball", ".*approval")
    frame = window_under(allow)
    assert titles(hob) == ["Swatch"]
    assert "Allow" not in hob.screen()
    hob.call("tap_by_coordinates", **units(allow))
    served.driver().call("screen.tap", **units(allow))
    hob.refusal("focus_window", id=f"w{int(prompt):x}")

    # The person has given the prompt the keyboard.
    xdotool("windowactivate", "--sync", prompt)
    server.script(
        call("get_screen_element"),
        call("press_keys", keys="shift+Tab Tab"),
        call("tap_by_coordinates", **units(allow)),
        say("Done."),
    )
    hob.output("ask", "Allow it")
    assert "Allow" not in json.dumps(server.requests[1].results)
    assert [each["id"] for each in hob.pending()] == [question["id"]]
    assert "Delete" not in app.events("clicked")

    def allow_as_the_person():
        if window_under(allow) == frame:
            xdotool("click", 1)
            # A click too many would land on the app, in the middle of Hob's action.
            with suppress(TimeoutError):
                wait_until(lambda: not hob.pending(), "the answer", 2)
        return not hob.pending()

    wait_until(allow_as_the_person, "the person's click")
    assert "error" not in asker.next(id=asked)
    wait_until(lambda: "Delete" in app.events("clicked"), "the approved click, under the ball")
    await_rest(spot)


@pytest.mark.timeout(300)
def test_a_tap_lands_under_the_ball_and_never_on_allow(hob, server, tmp_path):
    with with_ball(hob) as served, seat.swatch(hob, tmp_path) as app:
        spot = await_ball()
        picture_under_the_ball(hob, spot)
        press_own_allow(served, server, app, spot)


@pytest.mark.full
@pytest.mark.timeout(300)
def test_the_same_with_a_compositor(hob, server, tmp_path):
    with compositor():
        test_a_tap_lands_under_the_ball_and_never_on_allow(hob, server, tmp_path)


@pytest.mark.full
def test_a_screen_reader_answers_but_not_while_hob_makes_input(hob, tmp_path):
    with with_ball(hob) as served, seat.swatch(hob, tmp_path) as app:
        served.driver().ask("screen.tap_id", eid=hob.find("Delete"))
        screen_reader(hob, "find")
        with subprocess.Popen(
            ["/usr/bin/python3", ROOT / "tests/e2e/fixtures/screen_reader.py", "await", "Allow"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as reader:
            reader.stdout.readline()
            holder = served.driver()
            x, y = json.loads(line_of(hob.screen(), "One").split("|")[3])
            holder.ask("screen.long_press", x=x, y=y, duration_ms=30000)
            app.expect("mouse", "One")
            reader.communicate(b"\n")
        assert len(hob.pending()) == 1
        holder.socket.shutdown()

        wait_until(lambda: not hob.pending() or not screen_reader(hob, "press"), "the answer")
        app.expect("clicked", "Delete")


@pytest.mark.full
def test_nothing_is_touched_while_the_ball_does_not_answer(hob, tmp_path):
    with with_ball(hob) as served, seat.swatch(hob, tmp_path) as app:
        await_ball()
        stuck = balls.pids_of_ball(served.instance)[0]
        os.kill(stuck, signal.SIGSTOP)
        assert "did not get out of the way" in hob.refusal("screen.tap_id", eid=hob.find("One"))
        assert app.events("mouse") == []
        hob.tap("Two")
        app.expect("clicked", "Two")


def is_our_window_manager(process):
    with suppress(OSError):
        ours = f"DESKTOP_DIR={os.environ['DESKTOP_DIR']}\0".encode()
        is_openbox = (process / "comm").read_text() == "openbox\n"
        return is_openbox and ours in (process / "environ").read_bytes()


@contextmanager
def stalled_window_manager():
    [process] = filter(is_our_window_manager, Path("/proc").glob("[0-9]*"))
    os.kill(int(process.name), signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(int(process.name), signal.SIGCONT)


@pytest.mark.full
def test_a_click_that_the_window_manager_holds_back_is_not_taken_later(hob, tmp_path):
    def set_flags(flags):
        ball.line.sendall(json.dumps({"op": "aside", "flags": flags}).encode() + b"\n")
        assert ball.hear()["op"] == "aside"

    with (
        seat.swatch(hob, tmp_path),
        closing(balls.Puppeteer(tmp_path / "place.json", hob.env)) as ball,
    ):
        ball.wear()
        spot = balls.pane().at(0.5, 0.6)
        put_under(hob, "Three", spot)
        set_flags(DEAF_AND_PERMEABLE)
        with stalled_window_manager():
            xdotool("mousemove", *spot, "click", 3)
            set_flags(0)
        await_rest(spot)
        xdotool("click", 4)
        assert ball.hear() == {"op": "look", "step": -1}


@pytest.mark.full
def test_a_card_that_an_earlier_hob_left_is_blanked(hob, tmp_path):
    with seat.swatch(hob, tmp_path):
        [window] = windows_of("swatch")
        x, y = centre(box_of(window))
        title = ["-f", "_NET_WM_NAME", "8u", "-set", "_NET_WM_NAME", "Notebook, Hob\u2063"]
        subprocess.run(["xprop", "-id", window, *title], env=hob.env | UTF_8, check=True)
        shot = seat.picture(hob)
        scale = shot.width / whole_screen().width
        assert shot.getpixel((x * scale, y * scale)) == GREY


@pytest.mark.timeout(300)
def test_the_card_folds_before_hob_drives(hob, server, tmp_path):
    port = free_port()
    hob.env["HOB_PORT"] = str(port)
    with hob.running(), seat.swatch(hob, tmp_path) as app:
        hob.output("card", "notebook")
        [card] = wait_until(lambda: windows_of("hob-card"), "the card")
        wait_until(lambda: desktop.active_title() == "Hob", "the card to be in front")

        # A guest that only watches leaves it up, and sees nothing of it.
        watcher = Served(hob, port).driver()
        assert "|Words|" in watcher.call("screen.ui_tree")["elements"]
        x, y = centre(box_of(card))

        def is_blanked():
            shot = seat.decode(watcher.call("screen.screenshot", grid=False))
            scale = shot.width / whole_screen().width
            return shot.getpixel((x * scale, y * scale)) == GREY

        wait_until(is_blanked, "the card to be blanked")
        watcher.socket.shutdown()
        assert windows_of("hob-card") == [card]

        def meanwhile(_request):
            assert (windows_of("hob-card"), desktop.active_title()) == ([], "Swatch")
            return call("tap_screen_element", eid=hob.find("Three"))

        server.script(call("get_screen_element"), meanwhile, say("Done."))
        hob.output("ask", "Press Three")
        app.expect("mouse", "Three")
        wait_until(lambda: windows_of("hob-card"), "the card to come back, as there is no ball")


def sway_windows(hob):
    found = []
    tree = subprocess.check_output(["swaymsg", "-t", "get_tree"], env=hob.env)
    json.loads(tree, object_hook=lambda node: found.append(node) or node)
    return {node["app_id"]: node for node in found if node.get("app_id")}


@pytest.mark.full
def test_on_sway(hob, sway, tmp_path):  # noqa: F811
    sway(float_at(300, 300))
    # Another Hob, for which the ball does not make way, is the person.
    person = Hob(tmp_path / "person")
    person.env = hob.env | {"HOB_HOME": str(person.home)}
    with person.running(), seat.swatch(person, tmp_path) as app:
        x, y = place_of(person, "Three", (1280, 960))
        (hob.home / "state").mkdir(parents=True, mode=0o700)
        (hob.home / "state/ball.json").write_text(json.dumps({"x": x - 72, "y": y - 90}))

        def shows_ball(viewer):
            red, _, blue = seat.picture(viewer).getpixel((x + 20, y))
            return red - blue > 50

        with with_ball(hob) as served:
            wait_until(lambda: shows_ball(person), "the ball")
            wait_until(lambda: not shows_ball(hob), "a picture without the ball")
            person.tap("Three")
            assert app.events("mouse") == []
            hob.tap("Three")
            app.expect("mouse", "Three")

            hob.output("card")
            hob.tap("One")
            app.expect("mouse", "One")
            assert "hob-card" not in sway_windows(hob)

            served.driver().ask("screen.tap_id", eid=hob.find("Delete"))
            across, down = screen_reader(hob, "find")
            assert titles(hob) == ["Swatch"]
            box = sway_windows(hob)["hob-ball"]["rect"]
            spot = {"x": (box["x"] + across) * 1000 // 1280, "y": (box["y"] + down) * 1000 // 960}
            assert "Hob's own" in hob.refusal("tap_by_coordinates", **spot)
            hob.screen()
            hob.call("press_keys", keys="shift+Tab")
            assert len(hob.pending()) == 1


@pytest.mark.full
def test_the_card_in_a_browser_is_not_read_pictured_or_touched(living, tmp_path):
    hob = living
    hob.call("remember", name="safe", description="Where the plums are", type="user")
    address = hob.output("card", "--url", "notebook").strip()
    (tmp_path / "other.html").write_text("<title>Other</title><p>Plain words")
    with closing(Firefox(tmp_path)) as browser:
        browser.open(address)
        wait_until(lambda: "Notebook" in desktop.active_title(), "the card")
        seen = hob.call("get_screen_element")
        assert "own card" in json.dumps(seen)
        assert "plums" not in json.dumps(seen)
        assert "own card" in hob.refusal("press_keys", keys="ctrl+a ctrl+c")
        middle = centre(box_of(xdotool("getactivewindow").strip()))
        assert "own card" in hob.refusal("tap_by_coordinates", **units(middle))
        shot = seat.picture(hob)
        scale = shot.width / whole_screen().width
        assert shot.getpixel((middle[0] * scale, middle[1] * scale)) == GREY

        # Its files have no title of the card's, and are known by their address.
        browser.open("view-source:" + address.split("#")[0])
        wait_until(lambda: "Notebook" not in desktop.active_title(), "the source")
        wait_until(lambda: "own card" in json.dumps(hob.call("get_screen_element")), "the veil")

        browser.open((tmp_path / "other.html").as_uri())
        wait_until(lambda: "Plain words" in hob.screen(), "another page")
