"""The card's own window, in the real WebKit; `hob card`; and the launcher."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import desktop
from harness.ball import with_ball, xdotool
from harness.hob import wait_until
from harness.model_server import say
from harness.own_windows import box_of, whole_screen, windows_of
from harness.ports import free_port
from serving import Served
from test_pages import WAYS_OUT, Listener

RED, GREEN = (255, 0, 0), (0, 255, 0)


@pytest.fixture
def browsed(hob, tmp_path):
    """The file in which the default browser notes what it was given."""
    share, noted = tmp_path / "share" / "applications", tmp_path / "browsed"
    share.mkdir(parents=True)
    noted.touch()
    (tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >>{noted}\n')
    (tmp_path / "browser").chmod(0o700)
    (share / "web.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Web\nExec={tmp_path}/browser %u\n"
    )
    (share / "mimeapps.list").write_text(
        "[Default Applications]\nx-scheme-handler/https=web.desktop\n"
        "x-scheme-handler/http=web.desktop\n"
    )
    hob.env["XDG_DATA_HOME"] = str(share.parent)
    return noted


def card_window():
    return wait_until(lambda: windows_of("hob-card", "Hob"), "the card", 90)[0]


def click(window, x, y):
    """Places below zero count from the right."""
    left, top, right, _ = box_of(window)
    xdotool("mousemove", (left if x >= 0 else right) + x, top + y, "click", 1)


def colour_in(window):
    _, _, right, bottom = box_of(window)
    return whole_screen().getpixel((right - 100, bottom - 100))


def await_colour(window, colour):
    wait_until(lambda: colour_in(window) == colour, f"the colour {colour}", 90)


def shoot(name):
    if folder := os.environ.get("CARD_SHOTS"):
        whole_screen().crop(box_of(card_window())).save(f"{folder}/window-{name}.png")


@pytest.mark.full
@pytest.mark.timeout(400)
def test_a_page_in_the_window(hob, browsed, tmp_path):
    listeners = {way: Listener() for way in WAYS_OUT.keys() - {"refresh"}}
    ways = "".join(WAYS_OUT[way].replace("URL", each.url) for way, each in listeners.items())
    source = f"""<body style="background: red"><script>document.body.style.background = "lime"
        </script><a href="https://trains.example/" style="display: block; height: 90px">Go</a>
        <div style="height: 60px; overflow: hidden">{ways}</div>"""
    port = free_port()
    hob.env["HOB_PORT"] = str(port)
    with with_ball(hob):
        guest = Served(hob, port).driver()
        hob.call("show_html", html=source, title="Trains")
        window = card_window()
        await_colour(window, RED)
        shoot("caged")
        click(window, 400, 160)

        click(window, -82, 38)
        wait_until(lambda: desktop.active_title() == "Save as", "the file chooser", 90)
        saved = tmp_path / "saved.html"
        chooser = windows_of("hob-card", "Save as")[0]
        xdotool("key", "ctrl+a", "type", saved)
        _, _, right, bottom = box_of(chooser)

        def is_saved():
            # GTK ignores Save while it is still completing what was typed.
            if desktop.active_title() == "Save as":
                xdotool("mousemove", right - 50, bottom - 25, "click", 1, "sleep", 0.5)
            return saved.exists()

        wait_until(is_saved, "the file")
        assert "<iframe sandbox" in wait_until(saved.read_text, "its content")
        assert saved.stat().st_mode & 0o777 == 0o600
        assert not any(each.connections for each in listeners.values())
        assert browsed.read_text() == ""

        wait_until(lambda: desktop.active_title() == "Hob", "the chooser to close")
        click(window, -60, 88)
        wait_until(lambda: colour_in(window) != RED, "the question")
        shoot("leave")
        xdotool("key", "Tab", "Return")
        await_colour(window, GREEN)
        wait_until(lambda: listeners["script"].connections, "the page's request")
        click(window, 400, 160)
        assert wait_until(browsed.read_text, "the browser") == "https://trains.example/\n"

        xdotool("key", "ctrl+w")
        assert guest.next(kind="page.closed")["data"]["title"] == "Trains"
        guest.socket.shutdown()
        hob.output("card")
        assert card_window() == window
    wait_until(lambda: not windows_of("hob-card"), "the window to end with Hob")
    for each in listeners.values():
        each.close()


COPY_A_RED_PICTURE = """
import gi
gi.require_versions({"Gtk": "3.0", "Gdk": "3.0"})
from gi.repository import Gdk, GdkPixbuf, Gtk
picture = GdkPixbuf.Pixbuf.new(GdkPixbuf.Colorspace.RGB, False, 8, 80, 80)
picture.fill(0xFF0000FF)
Gtk.Clipboard.get(Gdk.SELECTION_CLIPBOARD).set_image(picture)
print(flush=True)
Gtk.main()
"""


@pytest.mark.full
@pytest.mark.timeout(400)
def test_a_picture_is_pasted_into_the_window(hob, server):
    def colours():
        shot = whole_screen().crop(box_of(card_window()))
        return {colour for _, colour in shot.getcolors(shot.width * shot.height)}

    server.script(say("Red."))
    owner = subprocess.Popen(["/usr/bin/python3", "-c", COPY_A_RED_PICTURE], stdout=subprocess.PIPE)
    try:
        owner.stdout.readline()
        with with_ball(hob):
            hob.output("card", "chat")
            wait_until(lambda: len(colours()) > 500, "the chat", 90)
            xdotool("key", "ctrl+v")
            wait_until(lambda: RED in colours(), "the picture", 90)
            xdotool("key", "Return")
            [request] = wait_until(lambda: server.requests, "the request", 90)
            assert request.messages[-1]["content"][-1]["type"] == "image_url"
    finally:
        owner.terminate()
        owner.communicate()


def test_without_webkit_the_browser_gets_the_card_and_no_command_line_the_code(
    hob, browsed, tmp_path
):
    hob.program = shutil.copy(hob.program, tmp_path / "hob")
    with hob.running():
        assert "in your browser" in hob.run("card", "todos").stderr
        signpost = Path(
            wait_until(browsed.read_text, "the browser").strip().removeprefix("file://")
        )
        assert "/card/#todos?code=" in signpost.read_text()
        assert signpost.stat().st_mode & 0o777 == 0o600


def test_with_no_hob_and_no_display_it_says_so(hob):
    assert "hob run" in hob.run("card", "--url").stderr
    del hob.env["DISPLAY"]
    assert "no display" in hob.run("card").stderr


def test_the_launcher_starts_hob_and_opens_the_check_when_it_is_unwell(hob, browsed, tmp_path):
    hob.program = shutil.copy(hob.program, tmp_path / "hob")
    assert hob.output("launcher") == "off\n"
    assert hob.output("launcher", "on") == "on\n"
    [entry] = (tmp_path / "share/applications").glob("hob*.desktop")
    assert Path(re.search("^Icon=(.*)", entry.read_text(), re.M)[1]).read_bytes()[1:4] == b"PNG"

    def launch(**variables):
        browsed.write_text("")
        subprocess.run(["gio", "launch", entry], env=hob.env | variables, check=True)
        return Path(
            wait_until(browsed.read_text, "the card").strip().removeprefix("file://")
        ).read_text()

    assert "hob quit" in hob.run("card").stderr
    try:
        wait_until(browsed.read_text, "the first card")
        assert "/card/#?code=" in launch()
        assert "/card/#check?code=" in launch(HOB_BODY="nonsense")
    finally:
        action = re.search(r"Action quit]\n.*^Exec=([^\n]*)", entry.read_text(), re.M | re.S)[1]
        ended = subprocess.run(action, shell=True, env=hob.env, capture_output=True, check=True)
    assert ended.stderr == b"Hob has ended.\n"
    assert hob.run("quit").stderr == "Hob is not running.\n"
    assert hob.output("launcher", "off") == "off\n"
    assert not entry.exists()
