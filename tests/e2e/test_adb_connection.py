"""Finding the phone, losing it and finding it again, through the real adb server."""

import json
import socket
import threading

import pytest

from harness.hob import wait_until
from harness.phone import Phone
from harness.phone.android import NOTES
from harness.ports import free_port


def rows(hob, *options):
    return {row["id"]: row for row in json.loads(hob.run("doctor", "--json", *options).stdout)}


@pytest.fixture
def second(adb_server, tmp_path):
    other = Phone(adb_server, tmp_path / "second")
    other.android.open("notes")
    yield other
    other.close()


def test_doctor_knows_a_ready_phone(handset, phone):
    found = rows(handset)

    levels = {name: found[name]["level"] for name in ("adb", "phone", "display", "lock", "helper")}
    assert levels == {"adb": "ok", "phone": "ok", "display": "ok", "lock": "ok", "helper": "note"}
    assert phone.serial in found["phone"]["detail"]
    assert "1080 by 2400" in found["display"]["detail"]
    assert "accessibility" not in found


@pytest.mark.parametrize(
    ("state", "trouble", "fix"),
    [
        (None, "No phone is connected", "turn on USB debugging"),
        ("unauthorized", "has not allowed this computer", "Allow USB debugging?"),
        ("offline", "offline", "Plug it in again"),
    ],
)
def test_each_state_has_its_words_and_passes(resident, phone, state, trouble, fix):
    phone.unplug()
    if state:
        phone.plug(state)

    for tool in ("get_screen_element", "list_installed_apps"):
        assert trouble in (refusal := resident.refusal(tool))
        assert fix in refusal
    row = rows(resident)["phone"]
    assert (row["level"], trouble in row["detail"], fix in row["fix"]) == ("fail", True, True)

    phone.unplug()
    phone.plug()
    assert "|Settings|" in resident.screen()


def test_of_several_phones_one_must_be_named(handset, phone, second):
    second.plug()

    refusal = handset.refusal("get_screen_element")
    assert all(word in refusal for word in (phone.serial, second.serial, "adb:SERIAL"))
    assert "Several phones" in rows(handset)["phone"]["detail"]

    handset.env["ANDROID_SERIAL"] = second.serial
    assert handset.call("get_screen_element")["pkg"] == NOTES
    handset.env["HOB_BODY"] = f"adb:{phone.serial}"
    assert handset.call("get_screen_element")["pkg"] != NOTES
    handset.env["HOB_BODY"] = "adb:R58M"
    assert "R58M is not connected, only" in handset.refusal("get_screen_element")


def test_a_phone_is_never_exchanged_for_another(resident, phone, second):
    resident.screen()
    second.plug()
    assert "|Settings|" in resident.screen()

    phone.unplug()
    assert f"{phone.serial} is not connected" in resident.refusal("system_action", action="home")
    assert second.calls == []


def test_a_tap_that_the_cable_cut_off_is_not_repeated(resident, phone):
    def tap_and_drop(call):
        tap(call)
        phone.unplug()

    tap = phone.programs["input"]
    eid = resident.find("Settings")
    phone.install("input", tap_and_drop)

    assert "may or may not have been done" in resident.refusal("tap_screen_element", eid=eid)
    assert "is not connected" in resident.refusal("get_screen_element")

    phone.plug()
    assert "|Display|" in resident.screen()
    assert len(phone.android.happened("tap")) == 1


def test_a_locked_phone_is_neither_read_nor_touched(resident, phone):
    eid = resident.find("Settings")
    phone.android.locked, phone.android.awake = True, False

    seen = resident.call("get_screen_element")
    assert "locked" in seen["hint"]
    assert not {"elements", "shot"} & set(seen)
    for tool, arguments in {
        "tap_screen_element": {"eid": eid},
        "type_text": {"text": "1234"},
        "system_action": {"action": "home"},
        "launch_app": {"label": "Notes"},
        "take_screenshot": {},
    }.items():
        assert "locked" in resident.refusal(tool, **arguments)
    assert phone.android.events == [("key", 224)]
    assert rows(resident)["lock"]["level"] == "warn"

    phone.android.locked = False
    assert resident.call("tap_screen_element", eid=eid)["screen_changed"]


def test_a_screen_that_timed_out_is_woken(handset, phone):
    phone.android.awake = False
    assert "|Settings|" in handset.screen()


def test_stop_overtakes_a_phone_that_hangs(resident, phone):
    released = threading.Event()
    phone.install("uiautomator", lambda _: released.wait() and 0)

    with resident.start("call", "get_screen_element") as looking:
        wait_until(lambda: phone.ran("uiautomator"), "the dump")
        resident.output("stop")
        assert "Stopped" in looking.communicate()[1]
    released.set()


def test_the_server_is_started_and_outlives_the_command(handset, tmp_path):
    port = free_port()
    handset.env |= {"ANDROID_ADB_SERVER_PORT": str(port), "HOME": str(tmp_path), "ADB_USB": "0"}
    handset.env["TMPDIR"] = str(tmp_path)

    refusal = handset.refusal("get_screen_element")

    with socket.create_connection(("127.0.0.1", port)) as started:
        started.sendall(b"0009host:kill")
        assert started.recv(4) == b"OKAY"
    assert "No phone is connected" in refusal


def test_a_missing_adb_and_a_bad_port_are_named(handset, tmp_path):
    handset.env |= {"ANDROID_ADB_SERVER_PORT": str(free_port()), "PATH": str(tmp_path)}
    assert "adb is not installed" in handset.refusal("get_screen_element")
    assert rows(handset)["adb"]["level"] == "fail"

    handset.env["ANDROID_ADB_SERVER_PORT"] = "70000"
    assert "is not a port" in handset.refusal("get_screen_element")


@pytest.mark.parametrize("wanted", ["linux", "none", "adb:other"])
def test_another_body_than_the_running_one_is_refused(resident, phone, wanted):
    resident.env["HOB_BODY"] = wanted

    assert f"HOB_BODY is {wanted}, but the running" in resident.refusal("get_screen_element")
    assert phone.calls == []


@pytest.mark.parametrize("variable", ["ANDROID_SERIAL", "ANDROID_ADB_SERVER_PORT"])
def test_another_phone_than_the_running_hobs_is_refused(resident, phone, variable):
    resident.screen()
    resident.env["ANDROID_SERIAL"] = phone.serial
    assert "|Settings|" in resident.screen()

    resident.env[variable] = "1"
    assert f"{variable} is 1, but the running" in resident.refusal("system_action", action="home")
    assert phone.android.events == []


def test_the_helper_is_a_setting(handset, tmp_path):
    del handset.env["HOB_ADB_HELPER"]
    assert "auto, off, FILE.jar" in handset.run("config", "set", "adb_helper", "no").stderr

    handset.output("config", "set", "adb_helper", "OFF")
    assert "turned off" in rows(handset)["helper"]["detail"]
    handset.output("config", "set", "adb_helper", str(tmp_path / "gone.jar"))
    assert "Cannot read Hob's helper" in rows(handset)["helper"]["detail"]


def test_a_helper_that_cannot_start_is_tried_once(handset, phone, tmp_path):
    (tmp_path / "helper.jar").write_bytes(b"PK")
    handset.env["HOB_ADB_HELPER"] = str(tmp_path / "helper.jar")
    phone.install("app_process", lambda call: call.fail("Aborted", 134))

    with handset.running():
        assert handset.tap("Settings")["screen_changed"]

    assert len(phone.ran("app_process")) == 1
    assert len(phone.android.happened("tap")) == 1


def test_the_exercise_is_harmless_and_impersonal(handset, phone):
    del handset.env["HOB_BODY"]
    phone.android.open("notes")

    report = handset.output("doctor", "--exercise")

    for step in ("android", "shell", "apps", "launch", "tree", "capture", "touch", "keys"):
        assert f"ok    {step} " in report
    assert "Example Simulated, Android 14 (API 34)" in report
    assert not any(word in report for word in (phone.serial, "Note", "example.", "Section"))
    assert {event[0] for event in phone.android.events} == {"swipe", "key"}
    assert phone.android.screen == "home"


def test_the_exercise_reports_what_fails(handset, phone, second):
    denial = "java.lang.SecurityException: Injecting events requires INJECT_EVENTS permission"
    phone.install("input", lambda call: call.fail(denial, 255))
    found = rows(handset, "--exercise")
    assert (found["tree"]["level"], found["touch"]["level"]) == ("ok", "fail")
    assert "USB debugging (Security settings)" in found["touch"]["detail"]

    second.plug()
    assert rows(handset, "--exercise")["phone"]["detail"].endswith("SERIAL, SERIAL.")
