"""Clicking and typing, judged by what the app itself logs."""

import re
import subprocess
from contextlib import nullcontext
from itertools import pairwise

import pytest

from harness import desktop
from harness.hob import eid_of, line_of, wait_until
from harness.script import do


def centre_of(outline, label):
    x, y = re.search(r"\[(\d+),(\d+)\]", line_of(outline, label)).groups()
    return {"x": int(x), "y": int(y)}


@pytest.mark.parametrize("version", ["3", "4"])
@pytest.mark.parametrize("scale", ["1", "2"])
def test_the_third_button_fires(hob, open_form, monkeypatch, version, scale):
    monkeypatch.setenv("GDK_SCALE", scale)
    form = open_form(version)

    assert hob.tap("Three")["completed"]
    assert form.events("clicked") == [["Three"]]


def test_a_vanished_element_is_not_tapped_at_its_old_place(hob, form):
    fragile = hob.find("Fragile")
    after = hob.tap("Replace")

    assert after["screen_changed"]
    assert eid_of(after["elements"], "Trap") != fragile
    assert "no longer on the screen" in hob.refusal("tap_screen_element", eid=fragile)
    assert "Do not guess" in hob.refusal("tap_screen_element", eid="e9999")
    assert form.events("clicked") == [["Replace"]]


def test_a_button_that_now_says_something_else_is_not_tapped(hob, form, tmp_path):
    cancel = hob.find("Cancel")
    behind_its_back = type(hob)(tmp_path / "other")
    behind_its_back.tap("Rename")
    wait_until(lambda: "|Delete|" in behind_its_back.screen(), "the new label")

    assert 'now reads "Delete"' in hob.refusal("tap_screen_element", eid=cancel)
    assert form.events("clicked") == [["Rename"]]


def test_covered_and_disabled_elements_are_not_tapped(hob, form):
    one = hob.find("One")

    assert "disabled" in hob.refusal("tap_screen_element", eid=hob.find("Disabled"))
    hob.tap("Cover")
    assert "lies over" in hob.refusal("tap_screen_element", eid=one)
    assert form.events("clicked") == [["Cover"]]


def test_right_and_double_clicks(hob, form):
    hob.tap("Pad", button="right")
    hob.tap("Pad", clicks=2)
    # The window manager holds each press back until it has seen it.
    wait_until(lambda: len(form.events("button-release")) == 3, "the double click")

    assert [button for button, *_ in form.events("button-press")] == [3, 1, 1]
    assert len(form.events("2button-press")) == 1


@pytest.mark.full
@pytest.mark.parametrize("is_living", [False, True])
def test_separate_taps_are_no_double_click(hob, form, is_living):
    with hob.running() if is_living else nullcontext():
        pad = hob.find("Pad")
        hob.call("tap_screen_element", eid=pad, clicks=2)
        hob.call("tap_screen_element", eid=pad)
        hob.call("tap_screen_elements", eids=[pad, pad])
        hob.call("tap_by_coordinates", **centre_of(hob.screen(), "Pad"))
        hob.call("drag", from_eid=pad, to_x=100, to_y=200)
    wait_until(lambda: len(form.events("button-release")) == 7, "the presses")

    times = [press[3] for press in form.events("button-press")]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    assert gaps[1] >= 800
    assert min(gaps[2:]) >= 500
    assert len(form.events("2button-press")) == 1


@pytest.mark.full
def test_the_model_taps_one_key_twice_in_a_batch(stage, form):
    keys = [stage.hob.find(label) for label in ("One", "One", "Three")]
    play = stage.play(do("tap_screen_elements", eids=keys), look_first=False)

    assert play.errors() == []
    wait_until(lambda: form.events("clicked") == [["One"], ["One"], ["Three"]], "the clicks")


def test_holds_and_strokes(hob, form):
    pad = centre_of(hob.screen(), "Pad")
    hob.call("long_press_screen_element", eid=hob.find("Pad"))
    hob.call("long_press_by_coordinates", **pad, duration_ms=900)
    swipe = hob.call("swipe_by_coordinates", x1=pad["x"], y1=pad["y"], x2=100, y2=200)
    hob.call("drag", from_eid=hob.find("Pad"), to_x=1000, to_y=1000)

    presses, releases = form.events("button-press"), form.events("button-release")
    held = [up[3] - down[3] for down, up in zip(presses, releases, strict=True)]
    assert held[0] >= 590
    assert held[1] >= 890
    assert swipe["to"] == "192,216"
    assert [release[1:3] for release in releases[2:]] == [[192, 216], [1919, 1079]]


def test_a_stopped_hold_lets_go(living, form):
    pad = centre_of(living.screen(), "Pad")
    arguments = f'{{"x": {pad["x"]}, "y": {pad["y"]}, "duration_ms": 30000}}'
    holding = living.start("call", "long_press_by_coordinates", arguments)
    wait_until(lambda: form.events("button-press"), "the press")

    assert living.run("stop").stderr == "Stopped.\n"
    assert "hob stop" in holding.communicate()[1]
    wait_until(lambda: form.events("button-release"), "the release", seconds=10)


def test_the_fourth_blind_tap_on_a_spot_is_refused(hob, form):
    pad = centre_of(hob.screen(), "Pad")
    results = [hob.call("tap_by_coordinates", **pad) for _ in range(3)]

    assert not results[-1]["screen_changed"]
    assert "png_base64" in results[-1]["miss_shot"]
    assert "same spot" in hob.refusal("tap_by_coordinates", **pad)
    assert "at most 1000" in hob.refusal("tap_by_coordinates", x=1001, y=5)
    assert len(form.events("button-release")) == 3
    assert hob.tap("Pad")["completed"], "an element is exempt"


def test_a_cell_of_a_zoom_lands_inside_that_zoom(hob, form):
    assert "no recent zoom" in hob.refusal("tap_by_coordinates", cell="d6")
    hob.call("zoom_screen_region", **centre_of(hob.screen(), "Two"), w=40, h=16)
    hob.call("tap_by_coordinates", cell="d6", part="右下")

    assert form.events("clicked") == [["Two"]]


@pytest.mark.parametrize("version", ["3", "4"])
def test_typing_replaces_appends_and_submits(hob, open_form, version):
    form = open_form(version)
    field = hob.find("Passenger", "Entry")
    hob.call("type_text", eid=field, text="old")
    hob.call("type_text", text="Zoë 你好")
    hob.call("type_text", text=" 😀", append=True)

    assert form.events("text")[-1] == ["Passenger", "Zoë 你好 😀"]
    assert form.events("submitted") == []
    assert "line break" in hob.refusal("type_text", text="a\nb")
    hob.call("submit_input")
    assert form.events("submitted") == [["Passenger"]]
    hob.call("type_text", text="")
    assert form.events("text")[-1] == ["Passenger", ""]


def test_text_that_the_app_cuts_is_reported_and_not_typed_again(hob, form):
    error = hob.refusal("type_text", eid=hob.find("Code", "Entry"), text="123456")

    assert "but: 1234." in error
    assert form.events("text") == [["Code", "1234"]]


def test_typing_needs_a_field(hob, form):
    assert "No text field has the focus" in hob.refusal("type_text", text="x")
    assert "takes no text" in hob.refusal("type_text", eid=hob.find("One"), text="x")
    assert "is no key" in hob.refusal("press_keys", keys="Enter hello")
    assert form.events("clicked") == []


def keymap():
    return subprocess.run(["xmodmap", "-pke"], capture_output=True, check=True).stdout


@pytest.fixture(params=["us", "de", "fr", "ru", pytest.param("se", marks=pytest.mark.full)])
def layout(request):
    subprocess.run(["setxkbmap", request.param], check=True)
    yield
    subprocess.run(["setxkbmap", "us"], check=True)


def test_keys_are_exact_in_any_script_and_layout(hob, tmp_path, layout):
    """xterm has no elements, so every character is a key. There are more than spare keys."""
    text = "zy@$ÉßQ! Hi 😀 é " + "".join(map(chr, range(0x4E00, 0x4E30)))
    got = tmp_path / "got"
    with subprocess.Popen([*desktop.XTERM, "-T", "Plain", "-e", f"head -n 1 >{got}"]):
        # Until its program runs, xterm throws input away.
        wait_until(lambda: got.exists() and desktop.active_title() == "Plain", "xterm")
        before = keymap()
        assert hob.call("type_text", text=text)["via"] == "keys"
        hob.call("submit_input")

    assert got.read_text() == text + "\n"
    assert keymap() == before


def test_shortcuts_work_under_any_layout(hob, form, layout):
    hob.call("type_text", eid=hob.find("Passenger", "Entry"), text="old")
    hob.call("press_keys", keys="Ctrl+A 你 Z é Home shift+Right Delete")

    assert form.events("text")[-1] == ["Passenger", "Zé"]
