"""Reading the screen: outlines, pictures, long texts, windows and apps."""

import base64
import io
import json
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageStat

from harness import desktop
from harness.hob import eid_of, line_of, wait_until

SCREEN_TOOLS = {
    "get_screen_element": "screen.ui_tree",
    "tap_screen_element": "screen.tap_id",
    "tap_by_coordinates": "screen.tap",
    "long_press_screen_element": "screen.long_press_id",
    "long_press_by_coordinates": "screen.long_press",
    "swipe_by_coordinates": "screen.swipe",
    "type_text": "screen.type",
    "submit_input": "screen.submit_input",
    "wait_for_screen": "screen.wait",
    "zoom_screen_region": "screen.look_region",
    "take_screenshot": "screen.screenshot",
    "system_action": "screen.global",
}


def picture(shot):
    return Image.open(io.BytesIO(base64.b64decode(shot["png_base64"])))


def centre_of(outline, label):
    return map(int, re.search(r"\[(\d+),(\d+)\]", line_of(outline, label)).groups())


def test_the_screen_tools_keep_their_names_and_methods(hob):
    tools = {tool["name"]: tool["method"] for tool in json.loads(hob.output("tools", "--json"))}

    assert tools.items() >= SCREEN_TOOLS.items()


def test_an_empty_desktop_says_what_to_do(hob):
    result = hob.call("screen.ui_tree")

    assert result["empty"]
    assert "launch_app" in result["hint"]


def test_screen_text_breaks_no_line_and_no_column(hob, form):
    result = hob.call("get_screen_element")

    assert result["pkg"] == "form"
    for line in result["elements"].splitlines():
        assert re.fullmatch(r"( {2})*e\d+\*?\|\w+\|[^|]*\|\[\d+,\d+\](\|[^|]+)?", line)
    assert "|Label|x¦y e99*¦Button¦Pay¦[1,1]|" in result["elements"]


@pytest.mark.parametrize("version", ["3", "4"])
def test_a_password_never_shows(hob, open_form, version):
    form = open_form(version)
    field = hob.find("Password", "Entry")
    results = [
        hob.call("get_screen_element", verbose=True),
        hob.call("read_text"),
        hob.refusal("read_text", eid=field),
        hob.call("type_text", eid=field, text="hunter3-é"),
        hob.call("type_text", text="!", append=True),
        hob.call("get_screen_element", verbose=True),
    ]

    assert "hunter" not in json.dumps(results)
    assert form.events("text")[-1] == ["Password", "hunter3-é!"]
    assert line_of(hob.screen(), "Password", "Entry").endswith("filled")


def test_a_screenshot_has_the_grid_and_the_screens_size(hob, form):
    shot = hob.call("take_screenshot")
    plain = picture(hob.call("take_screenshot", grid=False))

    assert (shot["width"], shot["height"]) == (1920, 1080)
    assert picture(shot).size == (1280, 720)
    assert plain.getpixel((160, 5)) == (0, 0, 0)
    assert picture(shot).getpixel((160, 5))[0] > 80
    assert "|Button|One|" in shot["elements"]

    corners = [hob.call("zoom_screen_region", x=999, y=999, w=w, h=20) for w in (20, 20, 40)]
    assert corners[0]["shot_id"] == corners[1]["shot_id"] != corners[2]["shot_id"]


def test_a_zoom_shows_what_the_screenshot_cannot(hob, form):
    """Stripes of one pixel: 26 of them cross a zoom of 52 pixels, each sharp."""
    x, y = centre_of(hob.screen(), "Stripes")
    zoom = hob.call("zoom_screen_region", x=x, y=y, w=27, h=40)
    row = picture(zoom).convert("L").crop((0, 10, 1280, 11)).tobytes()
    shot = picture(hob.call("take_screenshot", grid=False)).convert("L")
    left, top = x * 1280 // 1000, y * 720 // 1000

    assert 25 <= len(re.findall(rb"[\x00-\x30]+[\x31-\xcf]*[\xd0-\xff]", row)) <= 27
    assert ImageStat.Stat(shot.crop((left - 15, top, left + 15, top + 1))).extrema[0][0] > 0x30
    assert zoom["region"] == {"left": x - 13, "top": y - 20, "right": x + 14, "bottom": y + 20}


def test_a_long_text_is_read_in_pages(living):
    text = "".join(f"Line {n} 你好 😀\n" for n in range(900))
    living.call("launch_app", label="Mousepad")
    assert f"chars={len(text)}" in living.call("type_text", text=text)["elements"]

    field = living.find("", "Text")
    pages = [living.call("read_text", eid=field)]
    while "next_offset" in pages[-1]:
        pages.append(living.call("read_text", eid=field, offset=pages[-1]["next_offset"]))

    assert len(pages) > 2
    assert "".join(page["text"] for page in pages) == text


def test_scrolling_shows_other_rows_and_keeps_the_numbers(hob, form):
    before = hob.screen()
    after = hob.call("scroll", direction="down", amount=100)["elements"]

    assert "Row 100" not in before
    wait_until(lambda: "|Row 100|" in hob.screen(), "the end of the list")
    assert eid_of(after, "Two") == eid_of(before, "Two")
    assert "no longer on the screen" in hob.refusal(
        "tap_screen_element", eid=eid_of(before, "Row 1")
    )
    assert "Row 1\nRow 2\n" in hob.call("read_text")["text"]


def test_waiting_looks_afterwards(hob, form):
    result = hob.call("wait_for_screen", seconds=0.2)

    assert result["waited_ms"] == 200
    assert "|Button|One|" in result["elements"]
    assert picture(result["shot"]).size == (1280, 720)
    assert "more than 0" in hob.refusal("wait_for_screen", seconds=0)


def test_windows_are_listed_and_focused(hob, form):
    hob.call("launch_app", pkg="org.xfce.mousepad.desktop")
    windows = hob.call("list_windows")["windows"]

    assert [(w["title"][-4:], w["active"]) for w in windows] == [("epad", True), ("Form", False)]
    assert hob.call("focus_window", title="form")["now_pkg"] == "form"
    assert hob.call("system_action", action="home")["now_pkg"] == ""
    assert len(hob.call("system_action", action="recents")["windows"]) == 2
    assert hob.call("focus_window", id=windows[0]["id"])["now_pkg"] == "mousepad"
    assert "No window fits" in hob.refusal("focus_window", title="nothing like it")


def test_back_closes_a_menu(hob):
    hob.call("launch_app", label="mousepad")

    assert "|MenuItem|Quit|" in hob.tap("File", "Menu")["elements"]
    assert "Quit" not in hob.call("system_action", action="back")["elements"]


def test_an_app_without_elements_is_shown_as_a_picture(hob):
    with subprocess.Popen([*desktop.XTERM, "-T", "Plain", "-e", "cat"]) as terminal:
        wait_until(lambda: desktop.active_title() == "Plain", "xterm")
        result = hob.call("get_screen_element")
        terminal.kill()

    assert result["empty"]
    assert result["shot_auto"]
    assert "xterm lists no elements" in result["hint"]


def test_an_app_that_hangs_is_named(hob, form):
    result = hob.tap("Hang")

    assert result["completed"]
    assert "form is not responding" in result["elements_hint"]
    assert picture(hob.call("take_screenshot")).size == (1280, 720)


def install_entry(hob, tmp_path, name, lines):
    folder = tmp_path / "share" / "applications"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName={name}\n{lines}"
    )
    hob.env["XDG_DATA_HOME"] = hob.env["XDG_CONFIG_HOME"] = str(tmp_path / "share")


def test_an_address_reaches_its_app_as_one_argument_and_no_key_does(hob, tmp_path):
    browser = tmp_path / "browser"
    xterm = shlex.join(desktop.XTERM)
    browser.write_text(
        f'#!/bin/sh\n{{ echo "$#" "$1"; env; }} >{tmp_path}/got\nexec {xterm} -e cat\n'
    )
    browser.chmod(0o755)
    install_entry(hob, tmp_path, "Browser", f"Exec={browser} %u\n")
    (tmp_path / "share" / "mimeapps.list").write_text(
        "[Default Applications]\nx-scheme-handler/https=Browser.desktop\n"
    )
    hob.env["HOB_LLM_API_KEY"] = "sk-private"
    url = "https://example.org/?q=$(id);a=`id`&b='c'"

    assert hob.call("open_url", url=url)["opened"] == url
    got = (tmp_path / "got").read_text()
    assert got.splitlines()[0] == f"1 {url}"
    assert "sk-private" not in got
    assert f"\nPWD={Path(os.environ['HOME'])}\n" in got


@pytest.mark.parametrize("url", ["file:///etc/hostname", "javascript:1", "example.org", "--help"])
def test_other_addresses_are_refused(hob, url):
    assert "starts with https://" in hob.refusal("open_url", url=url)


def test_apps_that_are_missing_or_broken_are_reported(hob, tmp_path):
    install_entry(hob, tmp_path, "Broken", "Exec=false\n")
    apps = hob.call("list_installed_apps")

    assert {"label": "Calculator", "pkg": "org.gnome.Calculator"} in apps["apps"]
    assert apps["count"] == len(apps["apps"])
    assert "Mousepad" in hob.refusal("launch_app", label="No Such App")
    assert "has shown no window" in hob.refusal("launch_app", label="Broken")
