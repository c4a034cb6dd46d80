"""Headless GNOME Shell on Wayland, with the real portals, whose dialogs a person answers."""

import ast
import json
from contextlib import contextmanager

import pytest

from harness import seat
from harness.ball import with_ball
from harness.browser import PREFERENCES
from harness.gnome import Gnome
from harness.hob import ROOT, Hob, line_of, wait_until

FIXTURES = ROOT / "tests/e2e/fixtures"
MONITORS = ("1280x800", "1920x1200")
SIDE_BY_SIDE = [(0, 0, 1), (1280, 0, 1)]
EXTENSION = ("org.hob.Shell", "/org/hob/Shell")

pytestmark = pytest.mark.timeout(400)


def hob_in(session, home):
    hob = Hob(home)
    hob.env = {k: v for k, v in hob.env.items() if k.startswith(("HOB_", "ASAN_"))} | session.env
    return hob


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gnome")
    session = Gnome(folder)
    try:
        session.hob = hob_in(session, folder / "hob")
        assert session.hob.output("gnome", "install") == "waiting\n"
        session.log_in(*MONITORS)
        session.arrange(*SIDE_BY_SIDE)
        yield session
        assert "extensions/hob@hob" not in session.log.read_text()
    finally:
        session.close()


@contextmanager
def running(shell, *command):
    with shell.start(*command) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def answering(shell, button):
    with running(shell, "/usr/bin/python3", FIXTURES / "consent.py", button) as person:
        yield
        assert person.wait(30) == 0


@contextmanager
def allowed(shell, folder):
    """A running Hob that may press and look, and the app."""
    hob = shell.hob
    with hob.running(), seat.swatch(hob, folder) as app:
        with answering(shell, "Share"):
            assert "has now allowed" in hob.refusal("press_keys", keys="space")
        assert app.events("clicked") == []
        wait_until(lambda: "|Words|" in hob.screen(), "the app to be in front again")
        yield hob, app


@pytest.fixture
def keyboard(shell, tmp_path):
    """Another Hob, as the person's keyboard. With none at all, no app hears that it is in front."""
    presser = hob_in(shell, tmp_path / "presser")
    with presser.running():
        with seat.swatch(presser, tmp_path), answering(shell, "Share"):
            presser.refusal("press_keys", keys="F1")
        yield presser


def rows_of(hob):
    return {row["id"]: row for row in json.loads(hob.run("doctor", "--json").stdout)}


@pytest.mark.full
def test_with_the_extension(shell, tmp_path):
    with allowed(shell, tmp_path) as (hob, app):
        seat.read_click_type_and_shoot(hob, app)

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

        rows = rows_of(hob)
        assert {rows[each]["level"] for each in ("windows", "input", "capture")} == {"ok"}
        assert hob.output("gnome") == "running\n"


@pytest.mark.full
@pytest.mark.parametrize(
    ("features", "monitors"),
    [
        pytest.param("[]", [(0, 0, 1), (1280, 0, 2)], id="doubled"),
        pytest.param("['scale-monitor-framebuffer']", [(0, 0, 1), (1280, 0, 1.5)], id="fractional"),
    ],
)
def test_on_a_scaled_monitor(shell, tmp_path, features, monitors):
    shell.set("mutter", "experimental-features", features)
    shell.arrange(*monitors)
    try:
        with allowed(shell, tmp_path) as (hob, app):
            seat.read_click_type_and_shoot(hob, app)
    finally:
        shell.set("mutter", "experimental-features", "[]")
        shell.arrange(*SIDE_BY_SIDE)


@pytest.mark.full
def test_what_the_layout_lacks_is_pasted_and_the_clipboard_comes_back(shell, tmp_path):
    page, profile = tmp_path / "page.html", tmp_path / "profile"
    page.write_text("<title>Page</title><label>Note <input autofocus></label>")
    profile.mkdir()
    (profile / "user.js").write_text(
        "".join(f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    )
    with (
        allowed(shell, tmp_path) as (hob, _),
        running(shell, "firefox-esr", "--profile", profile, page),
    ):
        wait_until(
            lambda: "|Entry|Note|" in hob.run("call", "screen.ui_tree").stdout, "Firefox", 180
        )
        note = hob.find("Note", "Entry")
        assert hob.call("type_text", eid=note, text="Mine!")["via"] == "keys"
        hob.call("press_keys", keys="ctrl+a ctrl+c")
        assert hob.call("type_text", eid=note, text="你好 😀")["via"] == "clipboard"
        hob.call("press_keys", keys="ctrl+v")
        wait_until(lambda: "你好 😀Mine!" in hob.screen(), "what had been copied")


@pytest.mark.full
def test_a_gtk_4_app_is_clicked_where_it_is(shell, tmp_path):
    log = tmp_path / "form.log"
    with (
        allowed(shell, tmp_path) as (hob, _),
        running(shell, "/usr/bin/python3", FIXTURES / "form.py", "4", log),
    ):
        wait_until(lambda: "|Passenger|" in hob.screen(), "the form")
        hob.tap("Two", "Button")
        wait_until(lambda: log.exists() and log.read_text() == '["clicked", "Two"]\n', "the click")


@pytest.mark.full
@pytest.mark.parametrize(("layout", "keys"), [("de", "z y @ Ü ß"), ("ru", "д Я 1")])
def test_keys_are_exact_in_another_layout(shell, tmp_path, layout, keys):
    shell.set("desktop.input-sources", "sources", f"[('xkb', '{layout}')]")
    try:
        with allowed(shell, tmp_path) as (hob, app):
            hob.call("type_text", eid=hob.find("Words", "Entry"), text="old")
            hob.call("press_keys", keys=f"ctrl+a {keys}")
            app.expect("text", keys.replace(" ", ""))
            assert "layout lacks" in hob.refusal("press_keys", keys="你")
    finally:
        shell.set("desktop.input-sources", "sources", "[('xkb', 'us')]")


@pytest.mark.full
def test_leave_to_look_is_asked_once_and_can_be_refused_or_wiped(shell, tmp_path):
    hob = hob_in(shell, tmp_path / "home")
    tokens = hob.home / "state/portal.json"
    with seat.swatch(hob, tmp_path):
        with answering(shell, "Cancel"):
            assert "did not allow" in hob.refusal("take_screenshot")
        with answering(shell, "Share"):
            seat.picture(hob)
        wait_until(lambda: "|Words|" in hob.screen(), "the app to be in front again")
        assert seat.colour_at(hob, "Red") == (255, 0, 0)

    assert tokens.stat().st_mode & 0o777 == 0o600
    assert "is remembered" in rows_of(hob)["capture"]["detail"]
    hob.output("wipe", "--yes")
    assert not tokens.exists()


@pytest.mark.full
def test_remembered_sharing_ends_when_idle_and_resumes_unasked(shell, tmp_path):
    def is_shared():
        return "Stream/Output/Video" in shell.run("pw-cli", "list-objects", "Node")

    hob = hob_in(shell, tmp_path / "home")
    with hob.running():
        with answering(shell, "Share"):
            size = seat.picture(hob).size
        assert is_shared()
        wait_until(lambda: not is_shared(), "the sharing to end", 120)
        assert seat.picture(hob).size == size


@pytest.mark.full
@pytest.mark.parametrize("call", [("press_keys", '{"keys": "F1"}'), ("take_screenshot",)])
def test_a_stop_closes_the_dialog_so_that_hob_cannot_answer_it(shell, tmp_path, call):
    def is_asking():
        return "xdg-desktop-portal-gnome" in shell.call(*EXTENSION, "org.hob.Shell.Windows")

    hob = hob_in(shell, tmp_path / "home")
    with hob.running(), hob.start("call", *call):
        wait_until(is_asking, "the dialog")
        hob.output("stop")
        wait_until(lambda: not is_asking(), "the dialog to close")


@pytest.mark.full
def test_the_top_bars_button_takes_the_leave_back(shell, tmp_path):
    with allowed(shell, tmp_path) as (hob, app):
        # The news comes with the first picture after it, which may be the click's own.
        told = hob.call("tap_by_coordinates", x=968, y=13).get("shot_error", "")
        wait_until(
            lambda: "has ended" in (told or hob.run("call", "take_screenshot").stderr), "the news"
        )
        with answering(shell, "Cancel"):
            assert "did not allow" in hob.refusal("tap_screen_element", eid=hob.find("Two"))
        assert app.events("clicked") == []


@pytest.mark.full
def test_the_ball_stays_on_top_and_is_no_window_to_switch_to(shell, tmp_path):
    def stack():
        told = shell.call(*EXTENSION, "org.hob.Shell.Windows")
        return [window["class"] for window in json.loads(told[2:-4])["windows"]]

    script = (
        "import gi; gi.require_version('Gtk', '3.0'); from gi.repository import GLib;"
        "GLib.set_prgname('hob-ball'); from gi.repository import Gtk;"
        "Gtk.Window().show(); Gtk.main()"
    )
    with running(shell, "/usr/bin/python3", "-c", script):
        wait_until(lambda: stack() == ["hob-ball"], "the ball")
        with seat.swatch(shell.hob, tmp_path):
            shell.hob.call("focus_window", title="Swatch")
            assert stack() == ["hob-ball", "swatch"]
            assert shell.hob.call("list_windows")["count"] == 1


@pytest.mark.full
def test_the_stop_shortcut_ends_a_call(shell, keyboard, tmp_path):
    with seat.swatch(keyboard, tmp_path), shell.hob.running():
        waiting = shell.hob.start("call", "wait_for_screen", '{"seconds": 20}')

        def stopped():
            keyboard.run("call", "press_keys", '{"keys": "super+alt+Escape"}')
            return waiting.poll() is not None

        wait_until(stopped, "the stop")
        assert "stopped" in "".join(waiting.communicate()).lower()


@pytest.mark.full
def test_without_the_extension_elements_are_pressed_and_points_are_not(shell, keyboard, tmp_path):
    assert shell.hob.output("gnome", "remove") == "absent\n"
    try:
        wait_until(lambda: rows_of(shell.hob)["windows"]["level"] == "warn", "the extension to go")
        assert "hob gnome install" in rows_of(shell.hob)["windows"]["fix"]
        with allowed(shell, tmp_path) as (hob, app):
            x, y = json.loads(line_of(hob.screen(), "Two").split("|")[3])
            assert "cannot be aimed" in hob.refusal("tap_by_coordinates", x=x, y=y)
            hob.tap("Three")
            hob.call("type_text", eid=hob.find("Words", "Entry"), text="Zoë 你好")
            hob.call("press_keys", keys="End !")

            app.expect("text", "Zoë 你好!")
            assert (app.events("clicked"), app.events("mouse")) == (["Three"], [])
            assert (255, 0, 0) in set(seat.picture(hob).getdata())
    finally:
        shell.hob.output("gnome", "install")
        wait_until(lambda: shell.hob.output("gnome") == "running\n", "the extension")


@pytest.mark.full
def test_a_newer_portal_is_asked_about_input_only_once(shell, tmp_path):
    hob, log = hob_in(shell, tmp_path / "home"), tmp_path / "portal.log"

    def calls(method):
        lines = map(json.loads, log.read_text().splitlines())
        return [arguments for name, arguments in lines if name == method]

    with (
        running(shell, "/usr/bin/python3", FIXTURES / "portal.py", log),
        seat.swatch(hob, tmp_path),
    ):
        wait_until(lambda: "version 2" in rows_of(hob)["input"]["detail"], "the stand-in")
        assert not log.exists()
        assert "has now allowed" in hob.refusal("tap_screen_element", eid=hob.find("Three"))
        assert calls("NotifyPointerButton") == []
        hob.tap("Three")

    first, second = (options for (options,) in calls("SelectDevices"))
    assert (first["persist_mode"], first.get("restore_token")) == (2, None)
    assert second == first | {"restore_token": calls("Start")[0]}
    assert all("persist_mode" not in options for (options,) in calls("SelectSources"))
    assert calls("NotifyPointerButton") == [[{}, 272, 1], [{}, 272, 0]]


@pytest.mark.full
def test_a_newer_shell_gets_a_module_and_keeps_the_shortcuts(hob, tmp_path):
    hob.env["XDG_DATA_HOME"] = str(tmp_path)
    code = tmp_path / "gnome-shell/extensions/hob@hob/extension.js"
    program = tmp_path / "bin/gnome-shell"
    program.parent.mkdir()
    hob.env["PATH"] = f"{program.parent}:{hob.env['PATH']}"

    program.write_text("#!/bin/sh\necho GNOME Shell 44.2\n")
    program.chmod(0o755)
    hob.output("gnome", "install", "--talk", "ctrl+alt+space")
    assert "function init" in code.read_text()

    program.write_text("#!/bin/sh\necho GNOME Shell 46.0\n")
    assert hob.output("gnome") == "stale\n"
    report = json.loads(hob.output("gnome", "install", "--json"))
    assert (report["state"], report["talk"]) == ("waiting", "<Control><Alt>space")
    assert "export default" in code.read_text()
    hob.output("gnome", "remove")
    assert not code.parent.exists()


@pytest.mark.parametrize("keys", ["h", "shift+h", "ctrl+a ctrl+b", "nonsense", ""])
def test_a_shortcut_must_not_take_a_plain_key(hob, keys):
    done = hob.run("gnome", "install", "--talk", keys)

    assert done.returncode == 2
    assert "super+alt+h" in done.stderr


@pytest.mark.full
def test_the_ball_and_the_card_make_way(shell, tmp_path):
    hob = shell.hob

    def windows():
        report = shell.call(*EXTENSION, "org.hob.Shell.Windows")
        return {each["class"]: each for each in json.loads(ast.literal_eval(report)[0])["windows"]}

    (hob.home / "state").mkdir(parents=True, exist_ok=True)
    (hob.home / "state/welcomed").touch()
    with with_ball(hob), seat.swatch(hob, tmp_path) as app:
        with answering(shell, "Share"):
            hob.refusal("press_keys", keys="F1")
        ball = wait_until(lambda: windows().get("hob-ball"), "the ball")
        left, top, width, height = ball["buffer"]
        x, y = left + width // 2, top + height // 2
        at = ("org.hob.Shell.WindowAt", str(x), str(y))
        wait_until(lambda: f" {ball['id']}," in shell.call(*EXTENSION, *at), "the ball on top")
        assert [each["title"] for each in hob.call("list_windows")["windows"]] == ["Swatch"]

        hob.call("tap_by_coordinates", x=x * 1000 // 3200, y=y * 1000 // 1200)
        wait_until(lambda: app.events("mouse"), "the click on what lies under the ball")

        def is_without_ball():
            shot = seat.picture(hob)
            red, _, blue = shot.getpixel(((x + 20) * shot.width / 3200, y * shot.height / 1200))
            return red - blue < 50

        wait_until(is_without_ball, "a picture without the ball")
        hob.output("card")
        wait_until(lambda: "hob-card" in windows(), "the card")
        hob.tap("One")
        app.expect("mouse", "One")
        assert "hob-card" not in windows()
