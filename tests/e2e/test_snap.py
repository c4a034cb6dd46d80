"""Taps that just miss, in a real window that lists no controls."""

import json

import pytest
from PIL import Image, ImageChops

from harness.hob import line_of, wait_until
from harness.script import do
from staging import FIXTURES, PYTHON
from test_sight import picture
from test_toolkits import running


@pytest.fixture
def below(stage):
    """Gives a point that lies about 12 pixels under a shape."""
    with running([PYTHON, FIXTURES / "drawn.py", stage.log], "drawn"):
        outline = wait_until(lambda: "Pay now" in (now := stage.hob.screen()) and now, "the shapes")

        def point(label):
            x, y = json.loads(line_of(outline, label).split("|")[3])
            return {"x": x, "y": y + 20}

        yield point


def pressed(stage, count):
    wait_until(lambda: len(stage.record.names("did")) >= count, "the presses")
    return stage.record.names("did")


def test_a_snapped_tap_is_judged_by_what_it_presses(stage, below):
    play = stage.play(
        do("tap_by_coordinates", **below("Pay now")),
        do("tap_by_coordinates", **below("Square")),
        look_first=False,
    )

    assert ["approval" in error for error in play.errors()] == [True]
    assert pressed(stage, 1) == ["Square"]
    assert play.results[1][0]["snapped_from"] == "{x},{y}".format_map(below("Square"))


@pytest.mark.full
def test_the_approval_names_what_the_tap_snapped_to(stage, below):
    with stage.hob.running():
        tap = do("tap_by_coordinates", **below("Pay now"))
        stage.play(tap, person=stage.allow, look_first=False)

    assert "“Pay now”" in stage.questions[0][1]["text"]
    assert pressed(stage, 1) == ["Pay now"]


@pytest.mark.full
@pytest.mark.parametrize("how", [{"snap": False}, {"button": "right"}])
def test_the_background_can_be_meant(stage, below, how):
    result = stage.hob.call("tap_by_coordinates", **below("Square"), **how)

    assert "snapped_to" not in result
    assert pressed(stage, 1) == ["Background"]


@pytest.mark.full
def test_a_window_with_no_tree_at_all_snaps(stage):
    with running([PYTHON, FIXTURES / "drawn.py", stage.log], "drawn", NO_AT_BRIDGE="1"):

        def square():
            shot = picture(stage.hob.call("take_screenshot", grid=False))
            blue = Image.new("RGB", shot.size, "#2040c0")
            return ImageChops.difference(shot, blue).convert("L").point(lambda v: v == 0).getbbox()

        _, top, right, bottom = wait_until(square, "the square")
        x, y = (right + 8) * 1000 // 1280, (top + bottom) * 500 // 720

        assert "snapped_to" in stage.hob.call("tap_by_coordinates", x=x, y=y)
        assert pressed(stage, 1) == ["Square"]
