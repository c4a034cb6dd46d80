"""The same hands and eyes on X11 and on headless sway. test_gnome.py has GNOME Shell."""

import json
import os
import re
import signal
import subprocess
import sys

import pytest

from harness import desktop, seat
from harness.hob import ROOT, line_of, wait_until
from harness.model_server import call, say
from test_toolkits import (
    COMMANDS,
    office_command,
    seeing,
    tap,
    use_combo_box,
    use_file_dialog,
    use_modal_dialog,
    use_writer,
)

TELL_AND_STAY = "import json, os; print(json.dumps(dict(os.environ)), flush=True); os.read(0, 1)"
UNUSUAL = "zy@$ÉßQ! Hi 😀 é " + "".join(map(chr, range(0x4E00, 0x4E60)))


@pytest.fixture
def sway(hob):
    """Puts Hob in a sway session of its own, and gives a way to command sway."""
    with subprocess.Popen(
        [ROOT / "scripts/desktop.sh", sys.executable, "-c", TELL_AND_STAY],
        env=hob.env | {"DESKTOP_KIND": "sway", "DESKTOP_OFFLINE": "0", "DESKTOP_SIZE": "1280x960"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as session:
        hob.env = json.loads(session.stdout.readline())

        def command(*commands):
            for each in commands:
                subprocess.run(["swaymsg", "-q", "--", each], env=hob.env, check=True)

        yield command


def float_at(x, y):
    return f'for_window [title="Swatch"] "floating enable, move absolute position {x} {y}"'


def rows_of(hob):
    return {row["id"]: row for row in json.loads(hob.run("doctor", "--json").stdout)}


def approvals_of(hob):
    return json.loads(hob.output("approvals", "--json"))


def test_on_x11(living, tmp_path):
    with seat.swatch(living, tmp_path) as app:
        seat.read_click_type_and_shoot(living, app)


def test_on_sway(hob, sway, tmp_path):
    sway(float_at(800, 500))
    with hob.running(), seat.swatch(hob, tmp_path) as app:
        seat.read_click_type_and_shoot(hob, app)
        hob.call("press_keys", keys="ctrl+a É ß 你 😀")
        app.expect("text", "Éß你😀")


SECOND_MONITOR = ["create_output", "output HEADLESS-1 pos 0 0"]
SETTINGS = {
    "tiled": ({}, []),
    "doubled": ({}, ["output * scale 2", float_at(200, 60)]),
    "fractional": ({}, ["output * scale 1.5", float_at(400, 200)]),
    "turned": ({}, ["output * transform 90", float_at(500, 700)]),
    "left of the origin": (
        {},
        [*SECOND_MONITOR, "output HEADLESS-2 mode 1600x1200 scale 2 pos -800 -100"]
        + ["focus output HEADLESS-2", float_at(-500, -50)],
    ),
    "own title bar": ({"GTK_CSD": "1"}, [float_at(800, 500)]),
    "xwayland": ({"GDK_BACKEND": "x11"}, [float_at(800, 500)]),
    "xwayland doubled": ({"GDK_BACKEND": "x11"}, ["output * scale 2", float_at(200, 60)]),
}


@pytest.mark.full
@pytest.mark.parametrize("setting", SETTINGS)
def test_on_sway_with_other_monitors_and_windows(hob, sway, tmp_path, setting):
    variables, commands = SETTINGS[setting]
    sway(*commands)
    with hob.running(), seat.swatch(hob, tmp_path, **variables) as app:
        seat.read_click_type_and_shoot(hob, app)


@pytest.mark.full
def test_an_x11_app_left_of_the_origin_is_pressed_through_its_elements(hob, sway, tmp_path):
    sway(*SETTINGS["left of the origin"][1])
    with seat.swatch(hob, tmp_path, GDK_BACKEND="x11") as app:
        hob.tap("Three")
        app.expect("clicked", "Three")


@pytest.mark.full
def test_menus_wheels_and_windows_on_sway(hob, sway, tmp_path):
    sway(float_at(800, 500))
    with hob.running(), seat.swatch(hob, tmp_path) as app:
        hob.tap("Paint")
        wait_until(lambda: "|Gloss|" in hob.screen(), "the menu")
        hob.tap("Gloss")
        app.expect("chosen", "Gloss")

        hob.call("scroll", eid=hob.find("Row 2"), direction="down")
        wait_until(lambda: "|Row 2|" not in hob.screen(), "the rows to move")

        hob.call("type_text", eid=hob.find("Words", "Entry"), text="thief")
        wait_until(lambda: len(hob.call("list_windows")["windows"]) == 2, "the second window")
        hob.call("focus_window", title="Swatch")
        assert "|Words|" in hob.screen()


@pytest.mark.full
@pytest.mark.parametrize("toolkit", COMMANDS)
def test_menus_and_drop_downs_of_each_toolkit_on_sway(hob, sway, tmp_path, toolkit):
    sway("output * scale 2")
    env = hob.env | {"QT_QPA_PLATFORM": "wayland", "GSK_RENDERER": "cairo"}
    with hob.running(), subprocess.Popen(COMMANDS[toolkit], env=env) as app:
        try:
            tap(hob, "Kettle")
            tap(hob, "Boil")
            seeing(hob, r"(?s)\A(?!.*\|Boil\|).*Did Boil")
            use_combo_box(hob)
            use_modal_dialog(hob)
            sway("output * scale 1")
            use_file_dialog(hob, tmp_path, toolkit)
        finally:
            app.kill()


@pytest.mark.full
def test_writer_on_sway(hob, sway, tmp_path):
    command = office_command(tmp_path, "--writer")
    env = hob.env | {"SAL_USE_VCLPLUGIN": "gtk3"}
    with hob.running(), subprocess.Popen(command, env=env, process_group=0) as app:
        try:
            use_writer(hob)
        finally:
            os.killpg(app.pid, signal.SIGKILL)


@pytest.mark.full
def test_keys_are_exact_in_xwayland_whatever_the_layout(hob, sway, tmp_path):
    got = tmp_path / "got"
    sway("input * xkb_layout ru")
    command = [*desktop.XTERM, "-T", "Plain", "-e", f"head -n 1 >{got}"]
    with hob.running(), subprocess.Popen(command, env=hob.env) as terminal:
        try:
            wait_until(lambda: got.exists() and hob.call("list_windows")["windows"], "xterm")
            hob.call("type_text", text=UNUSUAL)
            hob.call("submit_input")
            terminal.wait(30)
        finally:
            terminal.kill()

    assert got.read_text() == UNUSUAL + "\n"


@pytest.mark.full
def test_without_positions_elements_are_pressed_and_points_are_not(hob, server, sway, tmp_path):
    sway(float_at(800, 500))
    del hob.env["SWAYSOCK"]
    with hob.running():
        # An app says that it has the focus only where there is a keyboard.
        hob.call("press_keys", keys="Escape")
        with seat.swatch(hob, tmp_path) as app:
            x, y = json.loads(line_of(hob.screen(), "Two").split("|")[3])
            assert "cannot be aimed" in hob.refusal("tap_by_coordinates", x=x, y=y)
            hob.tap("Three")
            hob.call("type_text", eid=hob.find("Words", "Entry"), text="Zoë")
            hob.call("press_keys", keys="End !")

            server.script(call("tap_screen_element", eid=hob.find("Delete")), say("Done."))
            with hob.start("ask", "Tidy up.") as asking:
                [question] = wait_until(lambda: approvals_of(hob), "the gate's question")
                hob.output("deny", question["id"])
                asking.communicate()

            app.expect("text", "Zoë!")
            assert (app.events("clicked"), app.events("mouse")) == (["Three"], [])


@pytest.mark.full
def test_doctor_names_the_route_and_what_it_lacks(hob, sway):
    sway("output * scale 1.5")
    rows = rows_of(hob)
    del hob.env["SWAYSOCK"]

    assert re.search(r"wlroots.* 1280 by 960 .* 150%", rows["display"]["detail"])
    assert {rows[each]["level"] for each in ("windows", "input", "capture")} == {"ok"}
    assert "SWAYSOCK" in rows_of(hob)["windows"]["fix"]


def test_a_missing_compositor_is_named_and_xwayland_is_not_taken_for_the_screen(hob):
    hob.env["WAYLAND_DISPLAY"] = "wayland-gone"

    assert "wayland-gone" in hob.refusal("take_screenshot")
    assert rows_of(hob)["display"]["level"] == "fail"
