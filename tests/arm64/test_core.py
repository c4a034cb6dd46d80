"""The core of the Android app under qemu. The host's program is its client."""

import re
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.request import urlretrieve

import pytest
from playwright.sync_api import expect

from harness import card as cards
from harness.app_shell import app_shell
from harness.card_lists import press
from harness.hob import ROOT, Hob
from harness.model_server import ModelServer, call, say
from harness.ports import free_port

BUILD = ROOT / "build" / "android"
LIBRARIES = Path((BUILD / "libraries").read_text().strip())
LIST = Path(__file__).with_name("android-11-calls.txt")
ALLOWED = set(re.sub("#.*", "", LIST.read_text()).split())
NUMBERS = re.findall(
    r"#define __NR_(\w+)\s+(\d+)", (LIBRARIES / "include/bits/syscall.h").read_text()
)
NAMES = {int(number): name for name, number in NUMBERS}
HANDLERS = {
    "system.resolve": lambda query: ["127.0.0.1"] if query["name"].endswith(".test") else [],
    "device.battery": lambda _: {"level": 57, "scale": 100, "status": 3, "plugged": 0},
}

pytestmark = pytest.mark.timeout(600)


def traced(program, folder):
    """A script that runs the program, and leaves each thread's system calls in the folder."""
    folder.mkdir()
    script = folder.with_suffix(".sh")
    options = f"-d trace:guest_user_syscall,tid -D '{folder}/%d'"
    script.write_text(f"#!/bin/sh\nexec qemu-aarch64 {options} '{program}' \"$@\"\n")
    script.chmod(0o700)
    return script


def calls_in(folder):
    numbers = set()
    for log in folder.iterdir():
        numbers.update(re.findall(r"num=(0x[0-9a-f]+)", log.read_text()))
    return {NAMES.get(int(number, 16), number) for number in numbers}


@contextmanager
def model_server(folder, name):
    """Over HTTPS, as NAME.test, with a certificate from the authority in NAME/ca.pem."""
    folder = folder / name
    folder.mkdir()
    common = "openssl req -x509 -nodes -newkey rsa:2048"
    for words in (
        "-subj /CN=Authority -keyout ca.key -out ca.pem",
        f"-subj /CN={name} -keyout key.pem -out server.pem -CA ca.pem -CAkey ca.key"
        f" -addext subjectAltName=DNS:{name}.test -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{common} {words}".split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "server.pem", folder / "key.pem")
    server = ModelServer(context)
    server.url = server.url.replace("127.0.0.1", f"{name}.test")
    try:
        yield server
    finally:
        server.close()


@pytest.fixture
def server(tmp_path):
    with model_server(tmp_path, "model") as scripted:
        yield scripted


@pytest.fixture
def hob(tmp_path, server):
    client = Hob(tmp_path / "home", XDG_CACHE_HOME=str(tmp_path / "cache"))
    settings = {"llm_base_url": server.url, "llm_model": "scripted", "port": str(free_port())}
    for key, value in (settings | {"start_check": "off", "keystore": "file"}).items():
        client.output("config", "set", key, value)
    return client


@pytest.fixture
def phone(tmp_path, hob):
    """The core, with only the app's variables. Its system calls are checked afterwards."""
    core = Hob(hob.home, traced(BUILD / "hob", tmp_path / "calls"))
    core.env = {
        "HOB_HOME": str(hob.home),
        "HOME": str(tmp_path),
        "TMPDIR": str(tmp_path),
        "XDG_RUNTIME_DIR": str(tmp_path),
        "SSL_CERT_FILE": str(tmp_path / "model" / "ca.pem"),
        "GIO_USE_NETWORK_MONITOR": "base",
        "GIO_USE_VFS": "local",
    }
    yield core
    calls = calls_in(tmp_path / "calls")
    assert "ppoll" in calls
    assert calls - ALLOWED == set()
    assert "execve" not in calls


def test_a_whole_turn_over_https(hob, phone, server):
    server.script(
        call("get_battery"),
        call("remember", name="charger", type="user", description="充电器在抽屉里"),
        say("It is at 57%."),
    )
    with app_shell(phone, HANDLERS) as shell:
        assert hob.output("ask", "How is the battery?").strip() == "It is at 57%."
        assert "charger" in str(hob.call("recall", query="抽屉"))
    assert shell.sent("system.resolve")[0]["name"] == "model.test"
    assert "57" in str(server.requests[-1].results[0])


@pytest.mark.parametrize("fault", ["authority", "name"])
def test_a_false_certificate_is_refused(hob, phone, server, tmp_path, fault):
    with model_server(tmp_path, "stranger") as stranger, app_shell(phone, HANDLERS):
        url = stranger.url if fault == "authority" else server.url.replace("model", "other")
        hob.output("config", "set", "llm_base_url", url)
        done = hob.run("ask", "Hello")
    assert done.returncode == 1
    assert "certificate" in done.stderr
    assert server.requests == stranger.requests == []


def test_with_no_server_it_asks_for_one(hob, phone):
    hob.output("config", "unset", "llm_base_url")
    with app_shell(phone, HANDLERS):
        assert "it needs a model server or a hub" in hob.run("ask", "Hello").stderr


def test_the_card_exports_imports_and_speaks_chinese(hob, phone, tmp_path):
    export = tmp_path / "export.json"

    def save(offer):
        urlretrieve(offer["address"], export)
        return {"saved": True}

    with app_shell(phone, HANDLERS | {"face.save": save}), cards.chromium() as browser:
        hob.call("remember", name="boiler", type="user", description="The boiler is in the loft")
        card = cards.Card(browser, hob)
        page = card.open("data")
        press(page, "Export…")
        page.get_by_role("radio", name="Readable").check()
        press(page, "Download")
        expect(page.get_by_text("Saved", exact=True)).to_be_visible()
        page.locator("input[type=file]").set_input_files(export)
        press(page, "Replace and import")
        expect(page.locator(".data")).to_contain_text(re.compile("Imported: .*1 note"))

        hob.output("config", "set", "lang", "zh")
        expect(page.locator(".data")).to_contain_text("导出")
        refusal = card.request("files.convert", name="a.pdf", base64="JVBERi0xLjQK")
        assert "在手机上" in refusal["error"]
        card.close()
    assert "accept4" in calls_in(tmp_path / "calls")


def test_the_unit_tests_made_only_allowed_calls():
    calls = calls_in(BUILD / "calls")
    assert {"getrandom", "renameat2"} <= calls
    assert calls - ALLOWED == set()


def test_the_comparison_catches_musls_own_accept(tmp_path):
    source = "#include <sys/socket.h>\nint main(void) { accept(-1, 0, 0); }"
    program = tmp_path / "control"
    command = [LIBRARIES / "cc", "-x", "c", "-o", program, "-"]
    subprocess.run(command, input=source, text=True, check=True)
    subprocess.run([traced(program, tmp_path / "calls")], check=True)
    assert calls_in(tmp_path / "calls") - ALLOWED == {"accept"}


def test_it_is_a_static_pie_for_large_pages():
    headers = subprocess.check_output(["readelf", "-hldW", BUILD / "hob"], text=True)
    assert re.search(r"Type: +DYN", headers)
    assert not re.search("INTERP|NEEDED|TEXTREL", headers)
    assert set(re.findall(r"LOAD .* (0x\w+)$", headers, re.MULTILINE)) == {"0x4000"}
