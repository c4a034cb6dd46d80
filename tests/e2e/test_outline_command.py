"""hob outline, also on the real screens of TEST_ANDROID_DUMPS where that folder is there."""

import json
import math

import pytest

from harness.hob import Hob
from harness.outlines import DUMPS, controls_of, lines_of

REAL = sorted(DUMPS.glob("*.xml"))
DIALOG = """<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\r
<hierarchy rotation="0"><node class="android.widget.FrameLayout" package="org.example"
 bounds="[100,800][900,1200]"><node class="android.widget.Button" text="Tom & 你好 | x"
 clickable="true" bounds="[500,1100][700,1200]"/></node></hierarchy>UI hierchary dumped to: /dev/tty
"""
OUTLINE = "e0|Dialog||[500,500]\n  e1*|Button|Tom & 你好 ¦ x|[600,575]\n"


@pytest.fixture
def hob(tmp_path):
    yield Hob(tmp_path / "home")
    assert not (tmp_path / "home").exists()


def says(line, control):
    if control.is_password:
        return "password" in line.state.split()
    if control.is_field:
        return f'value="{control.words}"' in line.state
    cut = line.label.endswith("…") and control.words.startswith(line.label[:-1])
    return cut or control.words in line.label


def ancestors(member):
    while member := member.parent:
        yield member


@pytest.mark.parametrize("path", REAL, ids=lambda path: path.name)
def test_each_control_of_a_real_screen_is_there_in_its_place(hob, path):
    outline = hob.output("outline", path)
    lines, controls = lines_of(outline), controls_of(path.read_bytes())
    own = {}

    assert controls
    for control in controls:
        holder = own.get(control.parent)
        fitting = [
            line
            for line in lines
            if line not in own.values()
            and math.dist(line.centre, control.centre) < 2.5
            and line.clickable == control.clickable
            and says(line, control)
            and line.parent
        ]
        if fitting:
            own[control] = fitting[0]
            above = [line for line in ancestors(fitting[0]) if line in own.values()]
            assert above == [own[each] for each in ancestors(control) if each in own]
        else:
            # Words may be the label of the control that they are drawn in.
            assert not control.clickable, control
            assert holder.clickable, control
            assert says(holder, control), control
        assert not (control.is_password and control.words and control.words in outline)
    assert all(line in own.values() for line in lines if line.clickable)


@pytest.mark.skipif(not REAL, reason="there are no real screens here")
def test_the_outlines_of_real_screens_are_a_tenth_of_their_xml(hob):
    outlined = sum(len(hob.output("outline", path).encode()) for path in REAL)
    assert outlined * 10 <= sum(path.stat().st_size for path in REAL)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_people_save_it(hob, tmp_path, encoding):
    path = tmp_path / "window dump.xml"
    path.write_bytes(DIALOG.encode(encoding))
    assert hob.output("outline", "--size", "1000x2000", path) == OUTLINE


def test_standard_input_and_json(hob):
    result = json.loads(hob.output("outline", "--json", "--size=1000x2000", "-", stdin=DIALOG))
    assert (result["pkg"], result["elements"] + "\n") == ("org.example", OUTLINE)


def test_a_screen_without_words_is_said_to_be_so(hob):
    done = hob.run("outline", "-", stdin='<hierarchy><node bounds="[0,0][9,9]"/></hierarchy>')
    assert done.returncode == 0
    assert "only a screenshot shows it" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "words"),
    [
        (["-"], DIALOG[:200], 1, "cut short"),
        (["-"], "ERROR: could not get idle state.\n", 1, "never stood still"),
        (["/dev/zero"], "", 1, "at most 16 MB"),
        (["/"], "", 1, "Cannot read /"),
        (["missing.xml"], "", 1, "Cannot read missing.xml"),
        ([], "", 2, "Name a screen dump"),
        (["--size", "big", "-"], "", 2, "--size 1080x2400"),
    ],
)
def test_what_is_no_dump_gives_no_outline(hob, arguments, stdin, status, words):
    done = hob.run("outline", *arguments, stdin=stdin)
    assert (done.returncode, done.stdout) == (status, "")
    assert words in done.stderr
