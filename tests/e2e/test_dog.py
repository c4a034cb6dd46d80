"""The built program and a simulated dog, on a pseudo-terminal."""

import functools
import json
import os
import signal
import subprocess
import threading
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.card import Card
from harness.clock import Clock
from harness.dog import MOTIONS, Dog, Machine
from harness.hob import wait_until
from harness.mcp_client import RawClient, request, text_of, tool_call
from harness.model_server import call, say
from harness.scripted_hub import ScriptedHub
from serving import serve

VERBS = ("move", "sequence", "turn", "stop", "status", "sense", "calibrate", "speed", "pose")
TOOLS = {f"dog_{verb}" for verb in VERBS}
FAR = {"motion": "forward", "seconds": 30}


@pytest.fixture
def alone(hob, tmp_path):
    """With no body, and off the desktop's bus, where its popups would cover later tests."""
    hob.env |= {"HOB_BODY": "none", "HOB_KEYSTORE": "file", "HOB_PORT": "off", "HOB_SWEEP": "off"}
    hob.env["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={tmp_path}/bus"
    return hob


@pytest.fixture
def dog(alone, tmp_path):
    with closing(Dog(tmp_path / "dongle")) as dog:
        dog.plug()
        alone.env["HOB_DOG_PORT"] = str(dog.link)
        yield dog


@pytest.fixture
def machine(alone, tmp_path):
    if not Machine.is_possible():
        pytest.skip("no mount namespace can be made here")
    return Machine(tmp_path / "machine", alone)


def needs_prompt_replies(test):
    """A failure says nothing of Hob if the machine held the simulated dongle up past its time."""

    @functools.wraps(test)
    def judged(**fixtures):
        began = time.monotonic()
        try:
            test(**fixtures)
        except Exception as failure:
            if Dog.starved_at > began and "Sanitizer" not in str(failure):
                pytest.skip(f"the simulated dongle got no processor in time, and then: {failure}")
            raise

    return judged


def motions(dog):
    return [byte for byte in dog.wire if byte in MOTIONS]


def offered(hob):
    return {tool["name"] for tool in json.loads(hob.output("tools", "--json"))} & TOOLS


def findings(hob):
    found = json.loads(hob.run("doctor", "--json").stdout)
    return {each["id"]: each["level"] for each in found if each["id"].startswith("dog")}


def walk(hob, dog):
    """Again if need be, since a busy machine can make the dongle's reply late."""
    wait_until(lambda: hob.run("call", "dog_move", json.dumps(FAR)).returncode == 0, "a move")
    assert dog.motion == "K"


@needs_prompt_replies
def test_the_nine_tools(hob, dog):
    with serve(hob) as served:
        guest = served.driver()
        status = guest.call("dog.status")
        assert (status["attached"], status["open"], status["banner"]) == (True, False, None)
        assert status["telemetry"]["battery_pct"] is None

        moved = guest.call("dog.move", **FAR)
        assert moved.items() >= {"sent": True, "ack": "OK", "stops_by_itself": True}.items()
        assert guest.call("dog.speed", level="fast")["applied"]
        assert guest.call("dog.pose", stance="high")["pose"] == "raised"
        sensed = guest.call("dog.sense")
        assert (sensed["motion"], sensed["telemetry"]["distance_cm"]) == ("wheeled forward", 57)
        assert guest.call("dog.calibrate")["moving"]
        assert "K3P?" in dog.wire
        assert dog.wire.startswith("J")

        stopped = guest.call("dog.stop", stray=1)
        assert (stopped["stopped"], stopped["was_moving"]) == (True, "wheeled forward")
        assert not dog.moves

        steps = [
            {"motion": way, "seconds": 0.05, "gait": True} for way in ("back", "pause", "left")
        ]
        assert guest.call("dog.sequence", steps=steps)["steps"] == 3
        wait_until(lambda: "D" in dog.wire, "the last step")
        dog.await_rest()
        status = guest.call("dog.status")
        assert (status["banner"], status["speed"], status["pose"]) == ("READY", "fast", "normal")

        heard = motions(dog)
        for method, arguments, why in [
            ("dog.move", {"motion": "forward", "seconds": 0}, "more than 0"),
            ("dog.move", {"motion": "forward", "seconds": 30.5}, "at most 30"),
            ("dog.move", {"motion": "pause", "seconds": 1}, "must be one of"),
            ("dog.sequence", {"steps": []}, "1 to 240"),
            ("dog.sequence", {"steps": [FAR] * 241}, "1 to 240"),
            ("dog.sequence", {"steps": [FAR] * 5}, "120 seconds"),
            ("dog.sequence", {"steps": [FAR, "back"]}, "Step 2"),
            ("dog.sequence", {"steps": [FAR, None]}, "Step 2"),
            ("dog.turn", {"motion": "left", "degrees": 721}, "at most 720"),
        ]:
            assert why in guest.refusal(method, **arguments)
        assert motions(dog) == heard


@needs_prompt_replies
def test_faults_of_the_radio_the_dongle_and_the_cable(hob, dog):
    with hob.running():
        walk(hob, dog)
        dog.lost_frames = 3
        hob.run("call", "dog_stop")
        dog.await_rest()

        dog.lost_acks = 1000
        assert "acknowledge" in hob.refusal("dog_move", **FAR)
        dog.await_rest()
        dog.lost_acks = 0

        walk(hob, dog)
        dog.reply_delay_s = 2
        assert "did not answer" in hob.refusal("dog_move", **FAR)
        dog.reply_delay_s = 0
        dog.await_rest()

        walk(hob, dog)
        dog.reset()
        dog.await_rest()
        assert hob.call("dog_status")["aborted_by"] == "reset"

        walk(hob, dog)
        dog.unplug()
        wait_until(lambda: hob.run("call", "dog_status").returncode == 1, "the loss to show")
        wait_until(lambda: "may be moving" in hob.output("inbox", "--all"), "the warning")
        status = json.loads(hob.run("call", "dog_status").stdout)
        assert (status["moving"], status["attached"], status["open"]) == (None, False, False)
        assert "switch it off" in hob.refusal("dog_stop")
        assert dog.moves

        dog.heard.clear()
        dog.plug()
        dog.await_rest()
        assert dog.wire.startswith("J")

        walk(hob, dog)
        assert "Stopped" in hob.run("stop").stderr
        dog.await_rest()


@needs_prompt_replies
def test_a_broken_radio_is_not_blamed_on_the_dog(hob, dog):
    dog.banner, dog.is_switched_on = "ERR: NRF24L01 not responding", False
    assert "wiring" in hob.refusal("dog_sense")


@pytest.mark.parametrize("name", ["SIGTERM", "SIGABRT", "SIGKILL"])
@needs_prompt_replies
def test_the_dog_stops_however_hob_ends(hob, dog, name):
    with hob.running() as instance:
        walk(hob, dog)
        dog.lost_frames = 2
        instance.send_signal(getattr(signal, name))
        instance.wait()
        dog.await_rest()


@pytest.mark.full
def test_the_dog_stops_while_hob_is_suspended(hob, dog):
    with hob.running() as instance:
        walk(hob, dog)
        instance.send_signal(signal.SIGSTOP)
        try:
            dog.await_rest()
        finally:
            instance.send_signal(signal.SIGCONT)
        assert hob.call("dog_status")["aborted_by"] == "suspended"


@needs_prompt_replies
def test_a_lone_command_answers_and_then_stays_for_its_motion(hob, dog):
    hob.env["HOB_DOG_SPEED"] = "slow"
    assert hob.call("dog_sequence", steps=[{"motion": m, "seconds": 0.1} for m in ("back", "left")])
    assert "M" in dog.wire.split("1L")[1]
    assert not dog.moves

    command = hob.start("call", "dog_move", json.dumps(FAR), start_new_session=True)
    wait_until(lambda: dog.moves, "the move")
    assert command.stdout.readline()
    assert dog.moves
    os.killpg(command.pid, signal.SIGINT)
    command.communicate(timeout=20)
    assert not dog.moves


@needs_prompt_replies
def test_a_turn_that_is_interrupted_takes_its_motion_with_it(hob, server, dog):
    over = threading.Event()
    server.script(
        call("dog_move", **FAR),
        say("Off I go."),
        call("dog_move", motion="back", seconds=30),
        lambda _: over.wait() and say("Too late."),
    )
    with hob.running():
        hob.output("ask", "Walk")
        assert dog.motion == "K"
        declared = json.dumps(server.requests[0].body["tools"])
        assert "dog (dog_move" in declared
        assert '"name": "dog_' not in declared

        command = hob.start("ask", "Come back")
        wait_until(lambda: len(server.requests) == 4, "the second move")
        assert dog.motion == "L"
        command.send_signal(signal.SIGINT)
        command.communicate()
        dog.await_rest()
    over.set()


def test_a_todo_asks_before_it_moves_the_dog(hob, server, dog):
    clock = Clock(hob, datetime(2027, 3, 10, 10, 0, tzinfo=UTC))
    server.script(
        call("todo", what="Patrol", at="in 4 minutes"),
        say("Yes."),
        call("dog_move", **FAR),
        say("."),
    )
    with hob.running():
        hob.output("ask", "Patrol in four minutes")
        clock.advance(minutes=4)
        (question,) = wait_until(hob.pending, "the approval")
        assert (question["text"], dog.wire) == ("Move the robot dog", "")
        hob.output("deny", str(question["id"]))
        wait_until(lambda: len(server.requests) == 4, "the refusal")
        assert "said no" in server.requests[-1].results[-1]["error"]
    assert dog.wire == ""


def test_a_stop_withdraws_a_move_that_awaits_approval(hob, server, dog):
    clock = Clock(hob, datetime(2027, 3, 10, 10, 0, tzinfo=UTC))
    server.script(call("dog_move", **FAR), say("."))
    with hob.running():
        hob.call("todo", what="Patrol", at="in 4 minutes")
        clock.advance(minutes=4)
        wait_until(hob.pending, "the approval")
        hob.call("dog_stop")
        assert hob.pending() == []
        wait_until(lambda: len(server.requests) == 2, "the refusal")
        assert "a stop came first" in server.requests[-1].results[-1]["error"]
    assert not motions(dog)


@needs_prompt_replies
def test_a_hubs_stop_overtakes_its_queue_whatever_its_rights(hob, dog):
    with closing(ScriptedHub()) as hub:
        hob.env |= {"HOB_BRAIN": "hub", "HOB_HUB_URL": hub.url}
        with hob.running():
            assert "dog_sequence" in json.dumps(hub.expect("register"))
            assert hub.call("dog_move", **FAR)["result"]["sent"]

            strangers = {"caller": "notification_turn"}
            hub.send("request", id="asks", method="dog_move", params=FAR, **strangers)
            wait_until(hob.pending, "the approval")
            hub.send("request", id="queued", method="dog_move", params=FAR)
            hub.send("request", id="stop", method="dog_stop", params={}, **strangers)
            answers = {each["id"]: each for each in (hub.expect("response") for _ in range(3))}
            assert answers["stop"]["result"]["stopped"]
            assert answers["asks"]["error"] == answers["queued"]["error"]
            assert "a stop came first" in answers["queued"]["error"]
            assert not dog.moves
            wait_until(lambda: not hob.pending(), "the approval to be withdrawn")


@needs_prompt_replies
def test_a_stop_voids_the_moves_that_wait(hob, dog):
    dog.reply_delay_s = 0.2  # So that they would take 25 s.
    with serve(hob) as served:
        guest = served.driver()
        moves = [guest.ask("dog.move", **FAR) for _ in range(128)]  # All that may wait.
        assert guest.call("dog.stop")["stopped"]
        heard = motions(dog)
        void = ["stop came first" in json.dumps(guest.next(id=move)) for move in moves]
        assert void[-1]
        assert void == sorted(void)
        assert motions(dog) == heard
        assert not dog.moves


@needs_prompt_replies
def test_a_setting_that_reopens_hob_waits_for_the_dog(hob, dog):
    del hob.env["HOB_BODY"]
    hob.output("config", "set", "body", "none")
    with hob.running():
        walk(hob, dog)
        hob.output("config", "unset", "body")
        assert hob.call("dog_status")["moving"]
        assert hob.call("dog_stop")["stopped"]
        wait_until(lambda: not hob.call("dog_status")["open"], "Hob to reopen")
        walk(hob, dog)


@needs_prompt_replies
def test_mcp(hob, dog):
    client = RawClient(hob)
    tools = {each["name"]: each for each in client.ask(request(1, "tools/list"))["result"]["tools"]}
    assert tools.keys() >= TOOLS
    assert not tools["dog_stop"]["annotations"]["destructiveHint"]
    assert not client.ask(tool_call(3, "dog_status"))["result"]["isError"]
    assert json.loads(text_of(client.ask(tool_call(2, "dog_move", **FAR))))["sent"]
    assert "Stopped" in hob.run("stop").stderr
    dog.await_rest()
    client.finish()


@needs_prompt_replies
def test_hob_stop_says_stopped_only_if_the_dog_does(hob, dog):
    with hob.running():
        walk(hob, dog)
        dog.lost_frames = 10**6
        failed = hob.run("stop")
        assert (failed.returncode, dog.moves) == (1, True)
        assert "may be moving" in failed.stderr

        dog.lost_frames = 0
        wait_until(lambda: "now acknowledged" in hob.output("inbox", "--all"), "the all-clear")
        assert not dog.moves

        walk(hob, dog)
        dog.reset()
        wait_until(lambda: "restarted" in hob.output("inbox", "--all"), "the reason")


@needs_prompt_replies
def test_a_lone_command_waits_for_the_cable(hob, dog):
    command = hob.start("call", "dog_move", json.dumps(FAR))
    assert json.loads(command.stdout.readline())["sent"]
    dog.unplug()
    assert "may be moving" in command.stderr.readline()
    assert "keeps trying" in command.stderr.readline()
    dog.plug()
    assert "now acknowledged" in command.stderr.readline()
    command.communicate(timeout=30)
    assert not dog.moves


def test_numbers_come_back_as_they_were_given(hob, dog):
    moved = hob.run("call", "dog_move", '{"motion": "back", "seconds": 0.3}')
    assert '"seconds": 0.3,' in moved.stdout


def test_a_port_that_is_none(alone, tmp_path):
    assert "whole path" in alone.run("config", "set", "dog_port", "ttyUSB0").stderr
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Sam")
    alone.output("config", "set", "dog_port", str(letter))
    assert "as a serial port" in alone.refusal("dog_move", **FAR)
    assert letter.read_text() == "Dear Sam"
    assert findings(alone)["dog"] == "warn"


@needs_prompt_replies
def test_a_change_of_port_stops_the_first_dog(alone, tmp_path):
    with closing(Dog(tmp_path / "a")) as first, closing(Dog(tmp_path / "b")) as second:
        with alone.running():
            first.plug()
            second.plug()
            alone.output("config", "set", "dog_port", str(first.link))
            walk(alone, first)
            heard = motions(first)
            first.reply_delay_s = 1  # So that the next move comes while it is being stopped.
            alone.output("config", "set", "dog_port", str(second.link))
            walk(alone, second)
            assert motions(first) == heard
            assert not first.moves
        assert not second.moves


@needs_prompt_replies
def test_plugging_in_offers_the_tools(hob, machine):
    with closing(Dog(machine.dev / "ttyUSB1")) as dog, closing(ScriptedHub()) as hub:
        machine.add_bridge("ttyUSB0", "12d1", "1506")
        assert findings(hob) == {}
        hob.env |= {"HOB_BRAIN": "hub", "HOB_HUB_URL": hub.url}
        with hob.running():
            assert "dog_move" not in json.dumps(hub.expect("register"))
            assert "not attached" in hob.refusal("dog_status")

            machine.add_bridge("ttyUSB1", "1a86", "7523")
            dog.plug()
            assert "dog_move" in json.dumps(hub.expect("register"))
            assert offered(hob) == TOOLS
            assert hob.call("dog_status")["device"] == "1a86:7523"
            assert "no orientation sensor" in hob.refusal("dog_turn", motion="left", degrees=90)
            hob.output("stop")
            assert not hob.call("dog_status")["open"]

            walk(hob, dog)
            machine.remove_bridge("ttyUSB1")
            dog.unplug()
            wait_until(lambda: not offered(hob), "the tools to go")
            machine.add_bridge("ttyUSB1", "1a86", "7523")
            dog.plug()
            dog.await_rest()


@needs_prompt_replies
def test_a_device_is_opened_with_libserialport(hob, machine, tmp_path):
    shim, lines = tmp_path / "modem-lines.so", tmp_path / "lines"
    source = Path(__file__).parent / "fixtures/modem-lines.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", shim, source], check=True)
    hob.env |= {"LD_PRELOAD": str(shim), "MODEM_LINES": str(lines)}
    hob.env["ASAN_OPTIONS"] += ":verify_asan_link_order=0"
    with closing(Dog(tmp_path / "dongle")) as dog:
        dog.plug()
        machine.add_bridge("ttyUSB0", "0403", "6001")
        machine.disguise(dog, "ttyUSB0")
        assert hob.call("dog_move", motion="right", seconds=0.1)["sent"]
        assert lines.read_text() == "DTR RTS"
        assert "NJ" in dog.wire


@pytest.mark.full
@pytest.mark.parametrize("pitch", [0, 90], ids=["flat", "upright"])
@needs_prompt_replies
def test_a_turn_and_a_fall_by_the_iio_sensor(hob, machine, dog, pitch):
    machine.mount_tablet(dog, pitch)
    assert findings(hob) == {"dog": "ok", "dog_sensor": "ok"}
    with serve(hob) as served:
        guest = served.driver()
        assert guest.call("dog.calibrate")["calibrated"]
        assert guest.call("dog.turn", motion="right", degrees=90)["started"]
        turn = wait_until(lambda: guest.call("dog.status")["last_turn"], "the turn's end")
        assert turn["stopped_by"] == "reached"
        assert dog.yaw == pytest.approx(-90, abs=10)
        assert turn["turned_deg"] == pytest.approx(-dog.yaw, abs=10)

        walk(hob, dog)
        dog.roll = 80
        dog.await_rest()
        assert guest.call("dog.status")["aborted_by"] == "fallen"
        wait_until(lambda: "tipped over" in hob.output("inbox", "--all"), "the news")

    dog.roll = 0
    alone = hob.run("call", "dog_turn", '{"motion": "left", "degrees": 20}')
    assert "° of 20°" in alone.stderr


@pytest.mark.full
def test_the_card_stops_the_dog_and_so_does_a_reset(hob, dog, headless):
    with serve(hob), closing(Card(headless, hob)) as card:
        walk(hob, dog)
        page = card.open("chat")
        stop = page.get_by_role("button", name="Stop the task")
        expect(page.get_by_text("Moving the dog")).to_be_visible()
        stop.click()
        dog.await_rest()
        expect(stop).to_be_hidden()

        walk(hob, dog)
        expect(stop).to_be_visible()
        card.request("data.reset", ticket="t")
        dog.await_rest()
