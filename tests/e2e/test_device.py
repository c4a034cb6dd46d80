"""A Linux computer's device.* tools, against python-dbusmock, PulseAudio and a sysfs of our own."""

import json
import subprocess
import time
from contextlib import contextmanager

import pytest

from harness import audio
from harness.computer import CLIENT, GEOCLUE, Computer, table
from harness.dog import Machine
from harness.hob import wait_until
from harness.model_server import call, say
from staging import FIXTURES, PYTHON
from test_seats import sway  # noqa: F401

NETWORK = "org.freedesktop.NetworkManager"
HINT = "x-kde-passwordManagerHint"


@pytest.fixture
def computer(hob, tmp_path):
    if not Machine.is_possible():
        pytest.skip("no mount namespace can be made here")
    hob.env |= {"HOB_KEYSTORE": "file", "TZ": "UTC"}
    with Computer(tmp_path / "machine", hob) as made:
        yield made


def soft_error(hob, name, /, **arguments):
    done = hob.run("call", name, json.dumps(arguments))
    assert done.returncode == 1
    return json.loads(done.stdout)["error"]


def rows(hob):
    done = hob.run("doctor", "--json")
    return {row["id"]: row for row in json.loads(done.stdout)}


def test_a_body_offers_what_it_can_serve(hob):
    def offered():
        return {tool["name"] for tool in json.loads(hob.output("tools", "--json"))}

    anywhere = {"get_battery", "set_volume", "get_location", "read_sensors", "get_permissions"}
    at_a_screen = {"read_clipboard", "camera_turn", "camera_stop", "scan_code"}
    assert anywhere | at_a_screen <= offered()
    del hob.env["DISPLAY"]
    assert offered() & (anywhere | at_a_screen) == anywhere
    hob.env["HOB_BODY"] = "none"
    assert not offered() & (anywhere | at_a_screen)


def test_what_is_missing_is_a_soft_error(computer, hob):
    hob.env["PULSE_SERVER"] = "unix:/dev/null"
    assert "no battery" in soft_error(hob, "get_battery")
    assert "no backlight" in soft_error(hob, "set_brightness", brightness=9)
    assert "PulseAudio" in soft_error(hob, "set_volume")
    assert "GeoClue" in soft_error(hob, "get_location")
    assert "No camera" in soft_error(hob, "scan_code")
    assert hob.call("read_sensors") == {"light_lux": "no sensor", "accel_mps2": "no sensor"}
    hob.env["HOB_LANG"] = "zh"
    assert "没有电池" in soft_error(hob, "get_battery")


def test_the_kernel_stands_in_for_the_services(computer, hob):
    for name, percent, size in [("BAT0", 100, 20), ("BAT1", 20, 60)]:
        computer.show(
            f"class/power_supply/{name}",
            type="Battery",
            status="Discharging",
            capacity=percent,
            energy_full=size,
        )
    computer.show("class/power_supply/mouse", type="Battery", scope="Device", capacity=1)
    computer.show("class/power_supply/AC", type="Mains", online=0)
    assert hob.call("get_battery") == {"percent": 40, "charging": False, "plugged": False}

    chips = "bus/iio/devices/iio:device"
    computer.show(f"{chips}0", in_illuminance_raw=250, in_illuminance_scale=0.5)
    axes = {"in_accel_x_raw": 10, "in_accel_y_raw": 0, "in_accel_z_raw": -981}
    computer.show(f"{chips}1", **axes, in_accel_scale=0.01, mount_matrix="0,1,0; 1,0,0; 0,0,-1")
    assert hob.call("read_sensors") == {"light_lux": [125], "accel_mps2": [0, 0.1, 9.81]}

    panel = computer.show("class/backlight/panel", type="raw", max_brightness=100, brightness=100)
    assert hob.call("set_brightness", brightness=-5)["brightness"] == 3
    assert (panel / "brightness").read_text() == "1\n", "never black"

    computer.show("class/dmi/id", sys_vendor="Example", product_name="Slate 13")
    facts = hob.call("device_facts")
    assert (facts["brand"], facts["model"], "android" in facts) == ("Example", "Slate 13", False)
    assert 0 < facts["ram_avail_mb"] <= facts["ram_total_mb"]
    assert facts["os"]


def test_the_battery_from_upower(computer, hob):
    computer.start_bus()
    upower = computer.template("upower", "org.freedesktop.UPower")
    assert "no battery" in soft_error(hob, "get_battery")
    for state, on_battery, charging in [(2, "true", False), (4, "false", True)]:
        upower.call("SetupDisplayDevice", 2, state, 86.6, 40, 80, 2.5, 3600, 0, "true", "x", 1)
        upower.set("org.freedesktop.UPower", OnBattery=on_battery)
        assert hob.call("get_battery") == {"percent": 87, "charging": charging, "plugged": charging}


@pytest.mark.full
def test_online_means_that_networkmanager_reaches_the_internet(computer, hob):
    def status():
        return tuple(hob.call("get_device_status").values())

    computer.start_bus()
    manager = computer.template("networkmanager", NETWORK)
    paths = []
    for kind in ("wireguard", "802-11-wireless"):
        paths.append(f"/org/freedesktop/NetworkManager/ActiveConnection/{len(paths)}")
        active = f"{NETWORK}.Connection.Active"
        manager.call("AddObject", paths[-1], active, table(Type=repr(kind)), "[]")
    manager.set(NETWORK, ActiveConnections=f"@ao {paths}")
    assert status() == (True, "wifi", "available")
    manager.set(NETWORK, State="uint32 60", Connectivity="uint32 2")
    assert status() == (False, "wifi", "available"), "behind a captive portal"


@pytest.mark.full
def test_without_networkmanager_a_route_counts(computer, hob):
    def status(*commands):
        script = " && ".join([*commands, 'exec "$0" call get_device_status'])
        command = ["unshare", "-Urn", "sh", "-c", script, hob.program]
        return tuple(json.loads(subprocess.check_output(command, env=hob.env)).values())

    computer.show("class/net/wlan0", uevent="DEVTYPE=wlan", carrier=1)
    computer.show("class/net/wlan0/device", uevent="")
    assert status() == (False, "none", "unavailable")
    assert status("ip link set lo up", "ip route add default dev lo") == (True, "wifi", "available")


@pytest.mark.full
def test_brightness_through_logind(computer, hob):
    computer.show("class/backlight/a_gpu", type="raw", max_brightness=7, brightness=7)
    panel = computer.show(
        "class/backlight/acpi", type="firmware", max_brightness=1000, brightness=0
    )
    computer.start_bus()
    logind = computer.template("logind", "org.freedesktop.login1")
    session, code = "/org/freedesktop/login1/session/auto", f"open('{panel}/brightness', 'w')"
    methods = f"""[('SetBrightness', 'ssu', '', "with {code} as f: f.write(str(int(args[2])))")]"""
    logind.call("AddObject", session, "org.freedesktop.login1.Session", "{}", methods)
    assert hob.call("set_brightness", brightness=128) == {"brightness": 128}
    assert "[<'backlight'>, <'acpi'>, <uint32 502>]" in logind.call("GetCalls", path=session)
    assert hob.call("set_brightness") == {"brightness": 128}


@pytest.mark.full
def test_light_from_the_sensor_proxy(computer, hob):
    computer.start_bus()
    proxy = computer.template("iio-sensors-proxy", "net.hadess.SensorProxy")
    for name, value in [("HasAmbientLight", "true"), ("LightLevel", "320.0")]:
        proxy.call("SetInternalProperty", "net.hadess.SensorProxy", name, f"<{value}>")
    assert hob.call("read_sensors", timeout_ms=50)["light_lux"] == [320]


def test_the_volume_of_a_real_pulseaudio(hob):
    def volume(**arguments):
        result = hob.call("set_volume", **arguments)
        return result["volume"], result["muted"]

    with audio.SoundServer() as sound:
        hob.env |= sound.variables
        sound.pactl("set-sink-volume", "speakers", "130%")
        assert hob.call("set_volume") == {"volume": 130, "max": 100, "muted": False}
        assert volume(level=900) == (100, False)
        assert volume(level=5, mute=True) == (100, True)
        assert "yes" in sound.pactl("get-sink-mute", "speakers")
        assert volume(level=35) == (35, False)
        assert " 35%" in sound.pactl("get-sink-volume", "speakers")


def add_fix(geoclue, number, latitude, seconds):
    path, when = f"/org/freedesktop/GeoClue2/Location/{number}", f"(uint64 {seconds}, uint64 0)"
    fix = table(Latitude=latitude, Longitude="-0.1276", Accuracy="25.0", Timestamp=when)
    geoclue.call("AddObject", path, f"{GEOCLUE}.Location", fix, "[]")
    geoclue.set(f"{GEOCLUE}.Client", CLIENT, Location=f"objectpath '{path}'")


def refuse_start(geoclue):
    code = (
        "raise dbus.exceptions.DBusException('no', name='org.freedesktop.DBus.Error.AccessDenied')"
    )
    geoclue.call("AddMethod", f"{GEOCLUE}.Client", "Start", "''", "''", f'"{code}"', path=CLIENT)


def test_location_from_geoclue(computer, hob):
    computer.start_bus()
    geoclue = computer.geoclue()
    assert "No location" in soft_error(hob, "get_location", timeout_ms=50)

    add_fix(geoclue, 1, "48.5", 1_700_000_000)
    stale = hob.call("get_location", timeout_ms=50)
    assert (stale["lat"], stale["time"], "note" in stale) == (48.5, "2023-11-14 22:13:20", True)

    geoclue.call("ClearCalls", path=CLIENT)
    waiting = hob.start("call", "get_location", '{"timeout_ms": 60000}')
    wait_until(lambda: "Start" in geoclue.call("GetCalls", path=CLIENT), "the client to start")
    add_fix(geoclue, 2, "51.5072", int(time.time()))
    fresh = json.loads(waiting.communicate()[0])
    assert (fresh["lat"], fresh["lng"], fresh["accuracy_m"]) == (51.5072, -0.1276, 25)

    refuse_start(geoclue)
    assert soft_error(hob, "get_location") == "permission denied: location"


@pytest.mark.full
def test_permissions_are_only_asked_for(computer, hob):
    def request(*ids, **more):
        return hob.call("request_permissions", ids=ids, **more)

    computer.start_bus()
    geoclue = computer.geoclue()
    hob.output("config", "set", "camera", "off")
    assert [row["id"] for row in hob.call("get_permissions")["missing"]] == ["camera"]
    assert request("location")["confirm_needed"] is False
    assert "location, camera" in hob.refusal("request_permissions", ids=["sms"])

    answer = request("camera", confirm=True)
    assert (answer["mode"], answer["result"]) == ("settings", "no_dialog")
    assert "hob config unset camera" in answer["say"]
    assert soft_error(hob, "camera_turn") == "permission denied: camera"

    geoclue.set(f"{GEOCLUE}.Manager", AvailableAccuracyLevel="uint32 0")
    proposal = request("location", "calendar")
    assert (proposal["confirm_needed"], proposal["ids"]) == (True, ["location"])
    assert "Start" not in geoclue.call("GetCalls", path=CLIENT)
    assert request("location", confirm=True) == {"mode": "handoff", "result": "granted"}
    refuse_start(geoclue)
    assert request("location", confirm=True)["result"] == "denied"


@pytest.mark.full
def test_the_doctor_finds_the_parts(computer, hob):
    computer.show("class/backlight/panel", type="raw", max_brightness=100, brightness=100)
    for number, name, index in [(0, "Laptop IR Camera", 0), (1, "Webcam", 1), (2, "Webcam", 0)]:
        computer.show(f"class/video4linux/video{number}", name=name, index=index)
        (computer.machine.dev / f"video{number}").symlink_to("null")
    found = rows(hob)
    assert "the network, a backlight. Not here: a battery" in found["device"]["detail"]
    assert (found["location"]["level"], found["camera"]["level"]) == ("note", "ok")
    assert "/dev/video2" in found["camera"]["detail"]
    assert "The camera does not work" in soft_error(hob, "camera_turn")

    hob.env["HOB_CAMERA"] = "/dev/video9"
    assert rows(hob)["camera"]["level"] == "warn"


@contextmanager
def copied(hob, text, *forms):
    """By a GTK app, which also offers these forms."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([PYTHON, FIXTURES / "copier.py", *forms], env=hob.env, **pipes) as app:
        try:
            app.stdin.write(text.encode())
            app.stdin.close()
            assert app.stdout.readline() == b"ready\n"
            yield
        finally:
            app.kill()


def test_the_clipboard_is_private_scrubbed_and_never_a_password(hob, server):
    hob.env["HOB_KEYSTORE"] = "file"
    hob.output("vault", "add", "Bank", stdin="correct-horse-9")
    server.script(call("read_clipboard"), say("Done."))
    with copied(hob, "Zoë 你好\ncorrect-horse-9", "UTF8_STRING"):
        hob.output("ask", "What did I copy?")
    assert server.requests[-1].results[-1]["text"] == "Zoë 你好\n[secret]"
    assert json.loads(hob.output("history", "--json"))[-1]["marks"] == 3, "outside text, private"

    with copied(hob, "hunter2", "UTF8_STRING", HINT):
        assert "password manager" in soft_error(hob, "read_clipboard")


@pytest.mark.full
def test_other_things_on_the_clipboard(hob):
    assert hob.call("read_clipboard")["text"] == ""
    with copied(hob, "x", "image/png"):
        assert "not text" in soft_error(hob, "read_clipboard")
    with copied(hob, "é" * 400_000, "UTF8_STRING"):
        long = hob.call("read_clipboard")
        assert (long["text"], long["chars"]) == ("é" * 16_000, 400_000)
    with copied(hob, "x" * 3_000_000, "UTF8_STRING"):
        assert "over 1 MB" in soft_error(hob, "read_clipboard")


@pytest.mark.full
@pytest.mark.usefixtures("sway")
def test_the_clipboard_on_wayland(hob):
    def copy(*arguments):
        before = hob.run("call", "read_clipboard").stdout
        subprocess.run(["wl-copy", *arguments], env=hob.env, check=True)
        wait_until(lambda: hob.run("call", "read_clipboard").stdout != before, "the clipboard")

    del hob.env["DISPLAY"]
    assert hob.call("read_clipboard")["text"] == ""
    copy("Zoë 你好")
    assert hob.call("read_clipboard") == {"text": "Zoë 你好", "chars": 6}
    copy("--type", HINT, "secret")
    assert "password manager" in soft_error(hob, "read_clipboard")
