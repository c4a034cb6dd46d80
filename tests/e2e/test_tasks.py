"""Whole tasks in real apps, with a scripted model that sees only what Hob shows it."""

import re

import pytest

from harness.hob import eid_of, line_of, wait_until
from harness.model_server import call, say


def tap(label, role=r"\w+"):
    return lambda request: call("tap_screen_element", eid=eid_of(request.screen, label, role))


def test_the_calculator_shows_the_result(hob, server):
    def read_result(request):
        return say("It is " + re.search(r'\|Text\|.*value="(\d+)"', request.screen)[1])

    buttons = [tap(label, "Button") for label in "128×46="]
    server.script(call("launch_app", label="Calculator"), *buttons, read_result)

    done = hob.run("ask", "Open the calculator and work out 128 times 46")

    assert (done.returncode, done.stdout) == (0, "It is 5888\n")
    assert "Opening “Calculator”" in done.stderr
    assert len(server.requests) == 9, "a step costs one model call"
    assert 'value="5888"' in line_of(hob.screen(), "", "Text")


def test_a_file_saved_in_mousepad_is_right_on_disk(hob, server, tmp_path):
    text = 'Hi 你好 😀 é\n\tsecond line: "$HOME" | 100% \\n'
    path = tmp_path / "名字 é.txt"
    server.script(
        call("launch_app", label="Mousepad"),
        call("type_text", text=text),
        tap("File", "Menu"),
        tap(r"Save As\.\.\.", "MenuItem"),
        call("type_text", text=str(path)),
        tap("Save", "Button"),
        say("Saved."),
    )

    assert hob.output("ask", "Write a note") == "Saved.\n"
    assert [r for r in server.requests[-1].results if "error" in r] == []
    assert server.requests[-1].screen.split("|")[2].endswith("é.txt - Mousepad")
    assert path.read_bytes() == text.encode()


@pytest.mark.full
def test_enter_in_a_dialog_returns_what_follows_and_records_the_text(hob, server, tmp_path):
    path = tmp_path / "list.txt"
    server.script(
        call("launch_app", label="No such app"),
        call("launch_app", label="Mousepad"),
        call("type_text", text="milk"),
        call("press_keys", keys="ctrl+s"),
        call("type_text", text=str(path), submit=True),
        say("Saved."),
    )
    hob.output("ask", "Write a list")

    assert server.requests[-1].results[-1].get("window_changed")
    assert path.read_text() == "milk"
    log = hob.output("log")
    assert "Opening “No such app”" in log
    assert "Type into “Name:”, and press Enter" in log


def test_a_file_added_to_in_a_qt_editor_is_right_on_disk(hob, tmp_path):
    path = tmp_path / "note.txt"
    hob.call("launch_app", label="featherpad")
    hob.call("type_text", text="Hi 😀")

    assert hob.call("type_text", text=" 你好 é😀", append=True)["text"] == "Hi 😀 你好 é😀"
    hob.call("press_keys", keys="ctrl+s")
    hob.call("type_text", text=str(path))
    hob.call("submit_input")
    wait_until(lambda: path.exists() and path.stat().st_size, "the file")
    assert path.read_text().removesuffix("\n") == "Hi 😀 你好 é😀"


def test_a_calculator_without_a_field_takes_keys(hob):
    hob.call("launch_app", pkg="galculator")

    assert "press_keys" in hob.refusal("type_text", text="1")
    assert 'value="4600"' in hob.call("press_keys", keys="1 0 0 * 4 6 =")["elements"]


def test_a_gtk4_popover_is_tapped_where_it_is(hob):
    hob.call("launch_app", label="Calculator")
    hob.tap("Basic", "Button")

    assert "|Button|Keyboard|" in hob.tap("Keyboard", "MenuItem")["elements"]
    hob.tap("Keyboard", "Button")
    assert "|Button|Basic|" in hob.tap("Basic", "MenuItem")["elements"]
