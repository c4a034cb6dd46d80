"""The simulated dog on the Android app's USB, with a stand-in for the shell."""

import base64
from contextlib import closing

import pytest

from harness.app_sound import Handset, usb_device
from harness.dog import Dog
from harness.hob import wait_until

CH340 = usb_device(0x1A86, 0x7523, 0xFF)
MODEM = usb_device(0x12D1, 0x1506, 2, 10)
FAR = '{"motion": "forward", "seconds": 30}'
LINE_CODING = (115200).to_bytes(4, "little") + bytes([0, 0, 8])


@pytest.fixture
def phone(hob, tmp_path):
    hob.env["HOB_BODY"] = "none"
    handset = Handset()
    with closing(Dog(tmp_path / "dongle")) as handset.dog:
        handset.dog.plug()
        yield handset


def attach(hob, phone, *devices):
    phone.attach(*devices)
    wait_until(
        lambda: "not attached" not in hob.run("call", "dog_status").stderr, "the dog's tools"
    )


def walk(hob, dog):
    """A busy machine can make the simulated dongle miss its deadline."""
    wait_until(lambda: hob.run("call", "dog_move", FAR).returncode == 0, "a move")
    assert dog.motion == "K"


def test_a_dongle_is_found_and_the_dog_moves_and_stops(hob, phone):
    with phone.running(hob) as shell:
        phone.attach(MODEM)
        assert "not attached" in hob.refusal("dog_status")
        attach(hob, phone, MODEM, CH340)
        assert not shell.sent("dog.open")
        walk(hob, phone.dog)
        hob.run("call", "dog_stop")
        phone.dog.await_rest()
    assert shell.sent("dog.open")[0]["path"] == CH340["path"]
    order = [each.get("data") for each in shell.received]
    assert order.index({"id": 1, "moving": True}) < order.index({"id": 1, "bytes": "Sw=="})


@pytest.mark.full
def test_a_turn_is_measured_and_a_fall_stops_it(hob, phone):
    with phone.running(hob):
        attach(hob, phone, CH340)
        assert hob.call("dog_sense")["telemetry"]["distance_cm"] == 57
        hob.call("dog_turn", motion="left", degrees=40, gait=False)
        turn = wait_until(lambda: hob.call("dog_status").get("last_turn"), "the turn's end")
        assert turn["reached"]
        assert phone.dog.yaw > 25

        walk(hob, phone.dog)
        phone.dog.roll = 70
        phone.dog.await_rest()
        wait_until(lambda: "tipped over" in hob.output("inbox"), "the letter")


@pytest.mark.full
def test_a_dog_that_was_unplugged_in_motion_is_stopped_at_its_return(hob, phone):
    with phone.running(hob) as shell:
        attach(hob, phone, CH340)
        walk(hob, phone.dog)
        phone.dog.unplug()
        phone.detach()
        assert shell.expect("dog.close") == {"id": 1, "stopped": False}
        assert phone.dog.moves
        phone.dog.plug()
        phone.attach(CH340 | {"path": "/dev/bus/usb/001/099"})
        phone.dog.await_rest()


@pytest.mark.full
def test_each_bridge_is_set_to_115200_and_raises_dtr_last(hob, phone):
    # Of each: its device, a transfer that sets the rate, the last, and the bytes to skip.
    cdc = (0x21, 0x20, 0, 0, LINE_CODING), (0x21, 0x22, 3, 0, b"")
    bridges = [
        (CH340, (0x40, 0x9A, 0x1312, 0xCC83, b""), (0x40, 0xA4, 0xFF9F, 0, b""), 0),
        (usb_device(0x1A86, 0x55D4, 2, 10), *cdc, 0),
        (usb_device(0x0403, 0x6001, 0xFF), (0x40, 3, 26, 0, b""), (0x40, 1, 0x303, 0, b""), 2),
        (
            usb_device(0x10C4, 0xEA60, 0xFF),
            (0x41, 0x1E, 0, 0, LINE_CODING[:4]),
            (0x41, 7, 0x303, 0, b""),
            0,
        ),
        (usb_device(0x067B, 0x2303, 0xFF), *cdc, 0),
        (usb_device(0x2341, 0x0043, 2, 10), *cdc, 0),
    ]
    phone.dog = None

    with phone.running(hob) as shell:
        for device, rate, last, skipped in bridges:
            attach(hob, phone, device)
            done = hob.run("call", "dog_sense")
            assert "allow it when Android asks" in done.stdout + done.stderr
            plan = shell.sent("dog.open")[-1]
            setup = [
                (*(one[key] for key in ("type", "request", "value", "index")), data)
                for one in plan["setup"]
                for data in [base64.b64decode(one["data"])]
            ]
            assert rate in setup
            assert (plan["path"], setup[-1], plan["status_bytes"]) == (
                device["path"],
                last,
                skipped,
            )
