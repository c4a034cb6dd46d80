"""Settings, keys, setup and the self-check."""

import json
import subprocess

import pytest

from harness.hob import wait_until
from harness.model_server import Response, document, refuse


def findings(hob):
    return {row["id"]: row for row in json.loads(hob.run("doctor", "--json").stdout)}


def files_holding(hob, text):
    files = [path for path in hob.home.rglob("*") if path.is_file()]
    return [path for path in files if text.encode() in path.read_bytes()]


def test_a_setting_is_set_overridden_and_unset(hob):
    hob.output("config", "set", "max_steps", "7")
    assert hob.output("config", "get", "max_steps") == "7\n"

    hob.env["HOB_MAX_STEPS"] = "9"
    rows = {row["key"]: row for row in json.loads(hob.output("config", "list", "--json"))}
    assert (rows["max_steps"]["value"], rows["max_steps"]["source"]) == ("9", "environment")
    assert "overrides" in hob.run("config", "unset", "max_steps").stderr

    hob.env["HOB_MAX_STEPS"] = "many"
    assert "HOB_MAX_STEPS" in hob.run("ask", "hello").stderr
    del hob.env["HOB_MAX_STEPS"]
    assert hob.output("config", "get", "max_steps") == "25\n"


def test_with_no_keyring_the_key_is_in_one_private_file_and_doctor_warns(hob, server):
    hob.output("config", "set", "llm_api_key", stdin="sk-private\r\n")
    hob.output("ask", "hello")

    assert server.requests[0].headers["Authorization"] == "Bearer sk-private"
    [file] = files_holding(hob, "sk-private")
    assert (file.name, file.stat().st_mode & 0o777) == ("keys.json", 0o600)
    assert "sk-private" not in hob.output("config", "list") + hob.output("doctor")
    assert findings(hob)["keystore"]["level"] == "warn"

    hob.output("config", "unset", "llm_api_key")
    assert files_holding(hob, "sk-private") == []
    hob.env["HOB_KEYSTORE"] = "system"
    assert "No keyring" in hob.run("config", "set", "llm_api_key", stdin="sk-2\n").stderr


@pytest.fixture
def keyring(hob, tmp_path):
    """A real GNOME Keyring, on a session bus of its own."""
    hob.env["XDG_DATA_HOME"] = hob.env["XDG_RUNTIME_DIR"] = str(tmp_path)
    del hob.env["DISPLAY"]  # Or this bus would start an accessibility bus for the shared screen.
    # libsecret 0.20 never frees the reply that holds a secret.
    (tmp_path / "leaks").write_text("leak:g_dbus_message_new_from_blob\n")
    hob.env["LSAN_OPTIONS"] = (
        f"suppressions={tmp_path}/leaks:fast_unwind_on_malloc=0:print_suppressions=0"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": hob.env}
    with subprocess.Popen(["dbus-daemon", "--session", "--print-address"], **pipes) as bus:
        hob.env["DBUS_SESSION_BUS_ADDRESS"] = bus.stdout.readline().strip()
        command = ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"]
        with subprocess.Popen(command, **pipes) as daemon:
            daemon.stdin.write("password")
            daemon.stdin.close()
            wait = ["gdbus", "wait", "--session", "--timeout=30", "org.freedesktop.secrets"]
            subprocess.run(wait, env=hob.env, check=True)
            wait_until(lambda: findings(hob)["keystore"]["level"] == "ok", "the keyring")
            yield bus
            daemon.kill()
        bus.kill()


def test_with_a_keyring_the_key_is_in_no_file(hob, server, keyring):
    hob.output("config", "set", "llm_api_key", stdin="sk-private\n")
    hob.output("ask", "hello")

    assert server.requests[-1].headers["Authorization"] == "Bearer sk-private"
    assert files_holding(hob, "sk-private") == []

    keyring.kill()
    assert "keyring" in hob.run("ask", "hello").stderr
    assert findings(hob)["keystore"]["level"] == "fail"


def test_setup_saves_a_preset_and_carries_no_key_to_another_server(unconfigured):
    hob = unconfigured
    assert hob.run("setup", "openai", "--no-check").returncode == 2
    assert hob.output("config", "get", "llm_base_url") == ""

    hob.output("setup", "deepseek", "--no-check", stdin="sk-private\n")
    assert hob.output("config", "get", "llm_base_url") == "https://api.deepseek.com\n"
    assert hob.output("config", "get", "--reveal", "llm_api_key") == "sk-private\n"

    hob.output("setup", "ollama", "--no-check", "--model", "mine")
    assert hob.output("config", "get", "llm_model") == "mine\n"
    assert files_holding(hob, "sk-private") == []

    assert "not downloaded yet" in hob.output("setup", "embedded")
    assert hob.output("config", "get", "llm_base_url") == ""


def test_doctor_has_the_same_findings_in_any_language(hob):
    english = findings(hob)
    hob.env["HOB_LANG"] = "zh"
    chinese = findings(hob)

    assert hob.run("doctor").returncode == 0
    assert all(row.keys() == {"id", "level", "detail", "fix"} for row in english.values())
    assert {english[each]["level"] for each in ("display", "accessibility", "backend")} == {"ok"}
    for name, row in english.items():
        assert chinese[name]["level"] == row["level"]
        assert chinese[name]["detail"] != row["detail"]


@pytest.mark.parametrize(
    ("response", "lists", "cause"),
    [
        (refuse(404, "Not Found"), False, "address"),
        (Response([b"<html></html>"], 200, {"Content-Type": "text/html"}), False, "address"),
        (refuse(401, "No"), True, "key"),
        (refuse(402, "No"), True, "credit"),
        (refuse(400, "Model Not Exist"), True, "model"),
        (refuse(404, "Not Found"), True, "model"),
    ],
)
def test_the_probe_tells_the_causes_apart(hob, server, response, lists, cause):
    server.script(response)
    if lists:
        server.listing = document({"data": [{"id": "real-one"}]})
    backend = findings(hob)["backend"]

    assert (backend["level"], backend["cause"]) == ("fail", cause)
    assert ("real-one" in backend["fix"]) == (cause == "model")
    assert hob.run("doctor").returncode == 1


@pytest.mark.parametrize(
    ("variables", "finding", "level"),
    [
        ({"DISPLAY": ""}, "display", "warn"),
        ({"DISPLAY": ":987"}, "display", "fail"),
        ({"WAYLAND_DISPLAY": "wayland-0"}, "display", "fail"),
        ({"HOB_BODY": "none"}, "display", "note"),
        ({"AT_SPI_BUS_ADDRESS": "unix:path=/nonexistent"}, "accessibility", "fail"),
        ({"HOB_LLM_VISION": "maybe"}, "settings", "fail"),
        ({"HOB_LLM_BASE_URL": ""}, "brain", "fail"),
    ],
)
def test_doctor_finds_what_is_wrong_and_has_a_fix(hob, variables, finding, level):
    hob.env.update(variables)
    row = findings(hob)[finding]

    assert row["level"] == level
    assert row["fix"]


@pytest.mark.parametrize(
    ("line", "value"),
    [("# later", ""), ("a\t# note", "a\n"), ('"a #1" # note', "a #1\n"), ("a#1", "a#1\n")],
)
def test_a_comment_after_a_value_is_no_part_of_it_and_is_kept(unconfigured, line, value):
    file = unconfigured.home / "config" / "settings.conf"
    file.parent.mkdir(parents=True)
    file.write_text(f"llm_model = {line}\n")
    assert unconfigured.output("config", "get", "llm_model") == value

    unconfigured.output("config", "set", "llm_model", "b #2")
    assert unconfigured.output("config", "get", "llm_model") == "b #2\n"
    assert ("# " in file.read_text()) == ("# " in line)


def test_pasted_spaces_and_any_line_ends_are_read(unconfigured):
    file = unconfigured.home / "config" / "settings.conf"
    file.parent.mkdir(parents=True)
    file.write_bytes("# Mine\r\u3000max_steps\xa0=\xa040\rllm_model = a\xa0=\xa0b\r\n".encode())

    rows = json.loads(unconfigured.output("config", "list", "--json"))
    read = {row["key"]: row["value"] for row in rows if row["source"] == "file"}
    assert read == {"max_steps": "40", "llm_model": "a\xa0=\xa0b"}


def test_why_there_is_no_screen_follows_a_change_of_language(hob):
    del hob.env["DISPLAY"]
    hob.output("config", "set", "lang", "zh")
    with hob.running():
        assert "屏幕" in hob.refusal("get_screen_element")
        hob.output("config", "set", "lang", "en")
        assert "There is no display" in hob.refusal("get_screen_element")
        assert "There is no display" in hob.run("tools").stderr
