"""The same controls in every toolkit, used as a model would use them."""

import json
import os
import re
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from harness import desktop
from harness.browser import Firefox
from harness.chromium import Chromium
from harness.hob import eid_of, line_of, wait_until

FIXTURES = Path(__file__).parent / "fixtures"
PYTHON = "/usr/bin/python3"  # The one that has the toolkits.
PAGE = (FIXTURES / "controls.html").as_uri()
COMMANDS = {
    "gtk3": [PYTHON, FIXTURES / "controls_gtk.py", "3"],
    "gtk4": [PYTHON, FIXTURES / "controls_gtk.py", "4"],
    "qt": [PYTHON, FIXTURES / "controls_qt.py"],
}
full = pytest.mark.full


def in_full(*cases):
    return [pytest.param(case, marks=full) for case in cases]


def seeing(hob, pattern):
    """The outline, once it has the pattern."""
    outline = ""

    def found():
        nonlocal outline
        # An app that is starting may not answer.
        looked = hob.run("call", "get_screen_element")
        outline = json.loads(looked.stdout or "{}").get("elements", looked.stderr)
        return re.search(pattern, outline)

    try:
        wait_until(found, pattern, seconds=60)
    except TimeoutError:
        pytest.fail(f"no {pattern} in:\n{outline}")
    return outline


def tap(hob, label, role=r"\w+", **more):
    outline = seeing(hob, rf"\*\|(?:{role})\|(?:{label})\|")
    eid = re.search(rf"(e\d+)\*\|(?:{role})\|(?:{label})\|", outline)[1]
    hob.call("tap_screen_element", eid=eid, **more)


@contextmanager
def running(command, title, **variables):
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(command, env={**os.environ, **variables}, **quiet) as process:
        try:
            wait_until(lambda: title in desktop.active_title(), title, seconds=120)
            yield
        finally:
            process.kill()


@contextmanager
def showing_controls(hob, folder, toolkit, scale="1", page=PAGE):
    if toolkit in COMMANDS:
        with running(
            COMMANDS[toolkit],
            "Controls",
            GDK_SCALE=scale,
            QT_SCALE_FACTOR=scale,
            GSK_RENDERER="cairo",
        ):
            seeing(hob, "Did nothing")
            yield
        return
    with pytest.MonkeyPatch.context() as patch:
        if toolkit == "firefox":
            patch.setenv("GDK_SCALE", scale)
            browser = Firefox(folder)
        else:
            browser = Chromium(folder, f"--force-device-scale-factor={scale}")
    with closing(browser):
        browser.open(page)
        seeing(hob, "Did nothing")
        yield


def use_combo_box(hob):
    outline = hob.screen()
    assert re.search(r'\|ComboBox\|Colour\|.*(value="Green"|\n.*\|Green\|)', outline)
    assert not re.search(r"\|Blue\||\|Menu\|\|", outline)
    tap(hob, "Colour", "ComboBox")
    tap(hob, "Blue")
    seeing(hob, "Did Blue")
    seeing(hob, r'\|ComboBox\|Colour\|.*(value="Blue"|\n.*\|Blue\|.*\n(?!.*\|Red\|))')


def use_slider(hob):
    outline = hob.screen()
    slider = eid_of(outline, "Volume", "Slider")
    assert 'value="10"' in line_of(outline, "Volume", "Slider")
    for bad in ("51", "loud", "", "nan"):
        assert "from 0 to 50" in hob.refusal("type_text", eid=slider, text=bad)
    assert hob.call("type_text", eid=slider, text="35")["text"] == "35"
    seeing(hob, "Did 35")


def use_modal_dialog(hob):
    tap(hob, "Ask", "Button")
    tap(hob, "Certainly", "Button")
    seeing(hob, "Did Certainly")


def use_file_dialog(hob, folder, toolkit):
    (folder / "receipt.txt").touch()
    tap(hob, "Receipt[^|]*", "Button")
    seeing(hob, r"^e\d+\|\w+\|(Open File|File Upload)")
    if toolkit != "qt":
        hob.call("press_keys", keys="ctrl+l")
    seeing(hob, r"\|Entry\|.*focused")
    hob.call("type_text", text=str(folder / "receipt.txt"), submit=True)
    seeing(hob, r"Did receipt\.txt")


def use_writer(hob):
    seeing(hob, r"\|Text\|.*focused")
    hob.call("type_text", text="Dear Zoë,")
    hob.call("type_text", text=" thank you", append=True)
    seeing(hob, 'value="Dear Zoë, thank you"')
    tap(hob, "Bold", "Toggle")
    seeing(hob, r"\|Toggle\|Bold\|.*checked")
    tap(hob, "Tools", "Menu")
    tap(hob, r"Word Count\.\.\.")
    seeing(hob, r"\|Dialog\|Word Count\|")


@pytest.mark.parametrize("toolkit", ["gtk3", *in_full("gtk4", "qt", "firefox", "chromium")])
def test_combo_boxes_sliders_and_modal_dialogs(living, tmp_path, toolkit):
    with showing_controls(living, tmp_path, toolkit):
        use_combo_box(living)
        use_slider(living)
        use_modal_dialog(living)


@full
@pytest.mark.parametrize(
    ("toolkit", "scale"),
    [(toolkit, "2") for toolkit in (*COMMANDS, "firefox", "chromium")]
    + [("qt", "1.5"), ("chromium", "1.5")],
)
def test_taps_land_on_a_scaled_screen(living, tmp_path, toolkit, scale):
    with showing_controls(living, tmp_path, toolkit, scale):
        use_combo_box(living)
        use_modal_dialog(living)


@full
@pytest.mark.parametrize("toolkit", COMMANDS)
def test_a_menu_comes_first_and_its_item_fires(living, tmp_path, toolkit):
    with showing_controls(living, tmp_path, toolkit):
        outline = living.screen()
        assert outline.index("|Kettle|") < outline.index("|Did nothing|")
        tap(living, "Kettle")
        tap(living, "Boil")
        seeing(living, "Did Boil")


@full
@pytest.mark.parametrize("toolkit", [*COMMANDS, "firefox"])
def test_a_file_is_chosen_by_typing_its_path(living, tmp_path, toolkit):
    with showing_controls(living, tmp_path, toolkit):
        use_file_dialog(living, tmp_path, toolkit)


@full
def test_chromiums_unlisted_file_dialog_is_worked_as_the_hint_says(living, tmp_path):
    (tmp_path / "receipt.txt").touch()
    with showing_controls(living, tmp_path, "chromium"):
        tap(living, "Receipt[^|]*", "Button")
        wait_until(lambda: "Open File" in desktop.active_title(), "the dialog", seconds=60)
        look = living.call("get_screen_element")
        assert "elements" not in look
        assert re.search(r"ctrl\+l.*type_text.*alt\+o", look["hint"])
        living.call("press_keys", keys="ctrl+l")
        living.call("type_text", text=str(tmp_path / "receipt.txt"))
        living.call("press_keys", keys="alt+o")
        seeing(living, r"Did receipt\.txt")


@pytest.mark.parametrize("toolkit", ["gtk3", *in_full("qt")])
def test_a_table_of_40000_cells_lists_those_that_show(living, tmp_path, toolkit):
    with showing_controls(living, tmp_path, toolkit):
        outline = living.screen()
        table = line_of(outline, "", "Table")
        assert "more-below" in table
        assert "more-above" not in table
        assert re.search(r"\|Model\|.*\n.*\|Price\|.*\n.*\|Whistler\|.*\n.*\|\$25\|", outline)

        living.call("scroll", direction="down", eid=eid_of(outline, "", "Table"))
        assert "Whistler" not in seeing(living, r"\|Table\|.*more-above more-below")
        tap(living, r"\$9", "Cell")
        living.call("press_keys", keys="ctrl+End")
        assert "more-below" not in line_of(seeing(living, "Kettle 20000"), "", "Table")


@full
def test_a_table_that_gtk4_does_not_tell_is_called_drawn(living, tmp_path):
    with showing_controls(living, tmp_path, "gtk4"):
        assert "drawn" in line_of(living.screen(), "", "Table")


@full
@pytest.mark.parametrize("toolkit", ["firefox", "chromium"])
def test_a_page_is_read_in_order_and_says_where_it_goes_on(living, tmp_path, toolkit):
    with showing_controls(living, tmp_path, toolkit):
        outline = seeing(living, r"\|Page\|Controls\|.*more-below")
        assert re.findall(r"\|(First|Second|Third)\|", outline) == ["First", "Second", "Third"]
        assert "more-below" in line_of(outline, "Towns")
        assert "more-above" not in outline
        assert "password filled" in line_of(outline, "PIN", "Entry")
        assert "hunter2" not in outline + living.call("read_text")["text"]

        assert "|Tea or no Tea today|" in outline
        assert re.search(r"\*\|Text\|Day\|(?!.*disabled)", outline)
        assert re.search(r'\|Spinner\|Year.*value="2020"', outline)
        assert (
            living.call("type_text", eid=eid_of(outline, "Cups", "Spinner"), text="4")["text"]
            == "4"
        )
        assert 'value="4"' in line_of(living.screen(), "Cups", "Spinner")
        tap(living, "Tea")
        seeing(living, "Did tea")

        tap(living, "terms", "Link")
        page = line_of(seeing(living, r"\|The end\|"), "Controls", "Page")
        assert "more-above" in page
        assert "more-below" not in page


@full
def test_a_field_in_a_closed_combo_box_takes_text(living, tmp_path):
    """Firefox 140's address bar is made so too."""
    page = tmp_path / "combo.html"
    page.write_text(
        '<p>Did nothing<div role="combobox" aria-expanded="false"><input aria-label="Town"></div>'
    )
    with showing_controls(living, tmp_path, "firefox", page=page.as_uri()):
        living.call("type_text", eid=living.find("Town", "Entry"), text="Leeds")
        seeing(living, r'\|Entry\|Town\|.*value="Leeds"')


@full
@pytest.mark.parametrize("toolkit", ["firefox", "chromium"])
def test_a_search_crosses_a_blank_stretch(living, tmp_path, toolkit):
    with showing_controls(living, tmp_path, toolkit):
        for words in ("The end", "Whistler"):
            assert living.call("find_element", text=words)["found"][0]["label"] == words


@full
@pytest.mark.parametrize(
    ("toolkit", "scale"), [("firefox", "1"), ("chromium", "1"), ("chromium", "2")]
)
def test_a_tap_presses_its_element_or_nothing(living, tmp_path, toolkit, scale):
    with showing_controls(living, tmp_path, toolkit, scale, (FIXTURES / "overlaps.html").as_uri()):
        refusal = living.refusal("tap_screen_element", eid=living.find("Sunk", "Button"))
        assert re.search(r"Button .*Raised.* lies over", refusal)
        assert "Did nothing" in living.screen()
        for label in ("Half", "Raised", "Lid", "Clipped", "Round"):
            tap(living, label, "Button")
            seeing(living, f"Did {label}")
        for clicks in (2, 3):
            living.tap("Count", clicks=clicks)
            seeing(living, f"Did {clicks} clicks")
        # Its options open over a field.
        tap(living, "Colour", "ComboBox")
        tap(living, "Blue")
        seeing(living, "Chose Blue")


@full
@pytest.mark.parametrize("toolkit", ["firefox", "chromium"])
def test_a_tap_in_a_frame_heeds_the_page_around_it(living, tmp_path, toolkit):
    with showing_controls(living, tmp_path, toolkit, page=(FIXTURES / "framed.html").as_uri()):
        seeing(living, r"\|Button\|Covered\|")
        refusal = living.refusal("tap_screen_element", eid=living.find("Covered", "Button"))
        assert re.search(r"Button .*Banner.* lies over", refusal)
        tap(living, "Open", "Button")
        seeing(living, "Did Open")


@full
@pytest.mark.parametrize("scale", ["1", "2"])
def test_of_very_many_rows_chromium_lists_all_that_show(living, tmp_path, scale):
    def rows_in(outline):
        return [int(number) for number in re.findall(r"\|Link\|Row (\d+)\|", outline)]

    rows = [f'<p id="{n}"><a href="#{(n + 600) % 1000}">Row {n}</a></p>' for n in range(1000)]
    fixed = "position: fixed; left: 200px; width: 90px; height: 30px; top"
    rows[300] += f'<button style="{fixed}: 20px">Banner</button>'
    rows[850] += f'<button style="{fixed}: 90px" aria-label="Icon"></button>'
    page = tmp_path / "rows.html"
    page.write_text(f"<!doctype html><title>Rows</title><p>Did nothing{''.join(rows)}")

    with showing_controls(living, tmp_path, "chromium", scale, page.as_uri()):
        for first in (0, 600, 200):
            outline = seeing(living, rf"(?s)(?=.*\|Icon\|)(?=.*\|Banner\|).*\|Row {first}\|")
            shown = rows_in(outline)
            assert shown == list(range(first, first + len(shown)))
            line = line_of(outline, "Rows", "Page")
            assert ("more-above" in line, "more-below" in line) == (first > 0, True)

            # The next row would be outside the page.
            ys = [int(y) for y in re.findall(r"\|Link\|Row \d+\|\[\d+,(\d+)", outline)]
            middle = int(re.search(r",(\d+)\]", line)[1])
            assert abs((ys[0] + ys[-1]) / 2 - middle) <= ys[1] - ys[0]
            tap(living, f"Row {first}", "Link")


def test_a_window_that_takes_the_focus_during_typing_gets_no_key(living, tmp_path):
    log = tmp_path / "keys"
    with running([PYTHON, FIXTURES / "thief.py", log], "Victim", NO_AT_BRIDGE="1"):
        pressed = 0
        for _ in range(5):
            living.call("focus_window", title="Victim")
            refusal = living.refusal("type_text", text="ab" * 2000)
            pressed += int(re.search(r"took the focus after (\d+) keys", refusal)[1])
        wait_until(lambda: len(log.read_text()) == pressed, "the keys to be read")
    assert "t" not in log.read_text()


def test_an_app_without_accessibility_is_told_its_remedy(hob):
    with running(COMMANDS["gtk3"], "Controls", NO_AT_BRIDGE="1"):
        hint = hob.call("get_screen_element")["hint"]
    assert re.match(r"controls lists no elements.*launch_app.*NO_AT_BRIDGE", hint)


@full
def test_chromium_without_accessibility_is_named_and_no_screen_reader_starts(hob, tmp_path):
    with closing(Chromium(tmp_path, accessible=False)):
        hint = hob.call("get_screen_element")["hint"]
    assert re.match(r"(?i)chromium.* lists no elements.*ACCESSIBILITY_ENABLED=1", hint)

    status = "--session -d org.a11y.Bus -o /org/a11y/bus -m org.freedesktop.DBus.Properties.Get"
    asked = ["gdbus", "call", *status.split(), "org.a11y.Status", "ScreenReaderEnabled"]
    assert "false" in subprocess.check_output(asked, text=True)


@full
def test_gtk2_lists_its_files_and_menu_items(living, tmp_path):
    (tmp_path / "files" / "Letters").mkdir(parents=True)
    with running(["pcmanfm", tmp_path / "files"], "files", GTK_MODULES="gail:atk-bridge"):
        assert "Parent Folder" not in re.findall(r"MenuItem\|([^|]*)", seeing(living, "Letters"))
        tap(living, "Letters", "Icon", clicks=2)
        seeing(living, r"\|Window\|Letters\|")
        tap(living, "Go", "Menu")
        tap(living, "Parent Folder", "MenuItem")
        seeing(living, r"\|Window\|files\|")


def office_command(folder, argument):
    settings = folder / "office" / "user" / "registrymodifications.xcu"
    settings.parent.mkdir(parents=True)
    settings.write_text(
        '<oor:items xmlns:oor="http://openoffice.org/2001/registry">'
        '<item oor:path="/org.openoffice.Office.Common/Misc">'
        '<prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item></oor:items>'
    )
    profile = f"-env:UserInstallation={(folder / 'office').as_uri()}"
    return ["soffice", profile, "--nologo", argument]


@full
@pytest.mark.timeout(400)
def test_a_sheet_is_read_and_filled_by_address(living, tmp_path):
    def go_to(address):
        name_box = re.search(r'(e\d+)\*\|Entry\|.*value="[A-Z]+\d+"', living.screen())[1]
        living.call("type_text", eid=name_box, text=address, submit=True)
        seeing(living, rf"\|Cell\|{address}\|.*focused")

    with running(office_command(tmp_path, "--calc"), "Calc"):
        outline = seeing(living, r"\|Cell\|A1\|.*focused")
        assert "partial" in line_of(outline, r"Sheet Sheet1 A1:\w+", "Table")
        assert outline.count("|Cell|") == outline.count("|Menu|File|") == 1
        for text in ("Kettles", "Ket", "21"):
            assert living.call("type_text", text=text)["text"] == text
        assert living.call("type_text", text="=A3*2")["text"] == "42"

        living.call("type_text", eid=living.find("A3", "Cell"), text="50")
        seeing(living, r'\|Cell\|A4\|.*value="100"')
        assert "A1: Kettles\nA2: Ket\nA3: 50" in living.call("read_text")["text"]
        assert living.call("read_text", eid=living.find("A1", "Cell"))["text"] == "Kettles"

        assert "at most 5000" in living.refusal("type_text", text="a" * 5001)
        go_to("AB900000")
        living.call("type_text", text="Zoë 你好")
        seeing(living, r'\|Cell\|AB900000\|.*value="Zoë 你好"')


@full
def test_writer_takes_text_and_its_tool_bar_is_hit(living, tmp_path):
    with running(office_command(tmp_path, "--writer"), "Writer"):
        use_writer(living)
