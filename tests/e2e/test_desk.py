"""Sharing the desk with a person: their hands, their lock, and the log of taps."""

import json
import os
import subprocess
from contextlib import contextmanager

import pytest

from harness.hob import wait_until
from harness.model_server import call, say
from staging import FIXTURES, PYTHON


@contextmanager
def fixture(name, *arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([PYTHON, FIXTURES / name, *arguments], text=True, **pipes) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            yield process
        finally:
            process.kill()


def start_waiting_tap(hob, label):
    tapping = hob.start("call", "tap_screen_element", json.dumps({"eid": hob.find(label)}))
    assert "Hob is waiting" in tapping.stderr.readline()
    return tapping


def test_a_tap_waits_for_the_persons_hand(hob, form):
    with fixture("hand.py"):
        tapping = start_waiting_tap(hob, "One")
        assert form.events("clicked") == []
    tapping.communicate()
    assert (tapping.returncode, form.events("clicked")) == (0, [["One"]])

    with fixture("hand.py"):
        tapping = start_waiting_tap(hob, "Two")
        form.process.kill()
    assert "the screen changed" in "".join(tapping.communicate())


@pytest.fixture
def saver(hob, tmp_path):
    hob.env["DBUS_SYSTEM_BUS_ADDRESS"] = os.environ["DBUS_SESSION_BUS_ADDRESS"]
    log = tmp_path / "saver.log"
    log.touch()
    with fixture("saver.py", log) as process:
        process.events = lambda: sorted(log.read_text().splitlines())
        yield process


def test_screen_tools_refuse_while_locked_and_others_work(saver, living, form):
    def turn(who, state):
        print(who, state, file=saver.stdin, flush=True)
        saver.stdout.readline()

    one = living.find("One")
    for who in ("saver", "logind"):
        turn(who, "on")
        assert "locked" in living.refusal("get_screen_element")
        assert "locked" in living.refusal("take_screenshot")
        assert "locked" in living.refusal("tap_screen_element", eid=one)
        assert "locked" in living.refusal("press_keys", keys="Tab")
        assert living.call("list_installed_apps")
        turn(who, "off")
        assert "Passenger" in living.screen()
    assert form.events("clicked") == []


# Another desktop's Hob may be unable to tell whose locker this is, and then assumes its own.
@pytest.mark.alone
def test_no_key_goes_to_a_locker_that_announces_nothing(living, form):
    with subprocess.Popen(["i3lock", "--nofork"]) as locker:
        try:
            assert "locked" in living.refusal("press_keys", keys="Tab")
            assert "locked" in living.output("doctor", "--json")
        finally:
            locker.kill()
    assert "Passenger" in living.screen()


def test_the_display_is_kept_awake_for_a_turn_that_uses_it(saver, living, server):
    seen = []
    server.script(
        say("Hello."),
        call("get_screen_element"),
        lambda _: seen.extend(saver.events()) or say("Done."),
    )

    living.output("ask", "Hello")
    assert saver.events() == []
    living.output("ask", "Look")

    assert seen == ["idle held", "saver held"]
    wait_until(lambda: {"idle freed", "saver freed"} < set(saver.events()), "their release")


def test_taps_are_logged_only_on_request_and_wiped(hob, form):
    def logged():
        return sorted(hob.home.rglob("grounding/*"))

    hob.tap("One")
    assert logged() == []

    hob.output("config", "set", "grounding", "on")
    hob.tap("Two")
    entry, picture = logged()
    assert json.loads(entry.read_text())["under"][-1]["label"] == "Two"
    assert picture.read_bytes().startswith(b"\x89PNG")

    for number in range(400):
        entry.with_name(f"20200101-000000-{number:06}.json").touch()
    hob.call("tap_screen_elements", eids=[hob.find("Three")])
    assert len(logged()) == 400
    assert entry.exists()

    hob.output("wipe", "--yes")
    assert logged() == []
