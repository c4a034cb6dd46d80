"""What Hob depends on is killed while it is in use. Hob says so, and goes on with no restart."""

# ruff: noqa: F811

import json
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from harness import vitals
from harness.ball import Reader, pane, pids_of_ball, with_ball
from harness.hob import ROOT, wait_until
from harness.model_server import say
from harness.own_windows import windows_of
from harness.phone import AdbServer
from harness.ports import free_port
from test_ball import asking, result_of
from test_settings import findings
from test_uplink import alone  # noqa: F401

pytestmark = pytest.mark.full

# With "stall", it sends half a reply and waits to be killed.
MODEL = """
import sys, time
from harness import model_server as m
def halting():
    yield m.event({"content": "The answer is"})
    print("stalled", flush=True)
    time.sleep(600)
http = m.ThreadingHTTPServer
m.ThreadingHTTPServer = lambda address, handler: http((address[0], int(sys.argv[1])), handler)
m.ModelServer().script(m.Response(halting()) if sys.argv[2] == "stall" else m.say("Back."))
print("ready", flush=True)
time.sleep(600)
"""

# It knows no services, and so starts no keyring of its own accord.
BARE_BUS = """<busconfig><type>session</type><listen>{}</listen><policy context="default">
<allow own="*"/><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/>
</policy></busconfig>"""


@contextmanager
def started(*command, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def surviving(hob):
    """Commands would work without the instance too, so it must be seen to live."""
    with hob.running() as instance:
        yield instance
        assert instance.poll() is None, instance.stderr.read()


def kill(pid):
    os.kill(pid, signal.SIGKILL)
    wait_until(lambda: not vitals.command_line(pid), "the process to end")


def test_the_model_server(alone):
    port = str(free_port())
    alone.env["HOB_LLM_BASE_URL"] = f"http://127.0.0.1:{port}/v1"

    with surviving(alone):
        with started(sys.executable, "-c", MODEL, port, "stall", cwd=ROOT / "tests") as model:
            model.stdout.readline()
            command = alone.start("ask", "What is the answer?")
            assert model.stdout.readline() == "stalled\n"
        output, errors = command.communicate(timeout=60)
        assert (command.returncode, output) == (1, "")
        assert f"127.0.0.1:{port}" in errors

        with started(sys.executable, "-c", MODEL, port, "well", cwd=ROOT / "tests") as model:
            model.stdout.readline()
            assert alone.output("ask", "And now?") == "Back.\n"


class OwnDesktop:
    """One more desktop, since the other tests need the buses of theirs."""

    def __init__(self, env, log):
        self.env = env
        self.log = log

    def pids(self, words):
        mark = f"DESKTOP_DIR={self.env['DESKTOP_DIR']}\0".encode()
        pids = [int(each.name) for each in Path("/proc").glob("[0-9]*")]
        named = (pid for pid in pids if words.encode() in vitals.command_line(pid))
        return [pid for pid in named if mark in Path(f"/proc/{pid}/environ").read_bytes()]

    def kill(self, words):
        (pid,) = self.pids(words)
        kill(pid)

    @contextmanager
    def form(self, hob):
        script = ROOT / "tests/e2e/fixtures/form.py"
        with started("/usr/bin/python3", script, "3", self.log, env=self.env):
            wait_until(lambda: "Passenger" in hob.run("call", "screen.ui_tree").stdout, "the form")
            yield

    def listeners(self):
        def call(*words):
            return subprocess.check_output(["gdbus", "call", *words], env=self.env, text=True)

        bus = ["-d", "org.a11y.Bus", "-o", "/org/a11y/bus", "-m", "org.a11y.Bus.GetAddress"]
        address = call("--session", *bus).split("'")[1]
        name = "org.a11y.atspi.Registry"
        path = "/org/a11y/atspi/registry"
        return call("-a", address, "-d", name, "-o", path, "-m", f"{name}.GetRegisteredEvents")


@pytest.fixture
def own(hob, tmp_path):
    tell = "import json, os, sys; print(json.dumps(dict(os.environ)), flush=True); sys.stdin.read()"
    command = [ROOT / "scripts/desktop.sh", sys.executable, "-c", tell]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=hob.env | {"DESKTOP_OFFLINE": "0"}, **pipes) as process:
        hob.env = json.loads(process.stdout.readline())
        yield OwnDesktop(hob.env, tmp_path / "form.log")


def types(hob, text):
    typed = hob.call("type_text", eid=hob.find("Passenger", "Entry"), text=text)
    return f'value="{text}"' in typed["elements"]


def test_the_accessibility_registry(hob, own):
    with surviving(hob), own.form(hob):
        own.kill("at-spi2-registryd")

        wait_until(lambda: "Passenger" in hob.screen(), "the form to be listed again")
        assert types(hob, "Zoë")

        with own.form(hob):
            wait_until(lambda: hob.screen() and "TextChanged" in own.listeners(), "Hob to listen")
            assert types(hob, "Ana")


def test_the_accessibility_bus(hob, own):
    with surviving(hob):
        with own.form(hob):
            old = hob.find("Passenger", "Entry")
            own.kill("accessibility.conf")
            wait_until(lambda: "was restarted" in str(hob.call("screen.ui_tree")), "the reason")

        with own.form(hob):
            assert hob.refusal("type_text", eid=old, text="astray")
            assert types(hob, "Zoë")
            assert findings(hob)["accessibility"]["level"] == "ok"


def test_the_session_bus_leaves_the_screen_usable(hob, own):
    with surviving(hob), own.form(hob):
        hob.output("ask", "Hello")
        own.kill("--session")

        assert hob.output("ask", "Still there?") == "Hello.\n"
        assert "png_base64" in hob.call("take_screenshot")


@contextmanager
def session_bus(hob):
    config = hob.home.with_name("bus.conf")
    config.write_text(BARE_BUS.format(hob.env["DBUS_SESSION_BUS_ADDRESS"]))
    with started("dbus-daemon", f"--config-file={config}", "--print-address") as bus:
        bus.stdout.readline()
        yield


@contextmanager
def keyring(hob):
    command = ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"]
    with started(*command, env=hob.env) as daemon:
        daemon.stdin.write("password")
        daemon.stdin.close()
        wait = ["gdbus", "wait", "--session", "--timeout=30", "org.freedesktop.secrets"]
        subprocess.run(wait, env=hob.env, check=True)
        wait_until(lambda: findings(hob)["keystore"]["level"] == "ok", "the keyring")
        yield


@pytest.fixture
def keeper(alone, tmp_path):
    alone.env["XDG_DATA_HOME"] = alone.env["XDG_RUNTIME_DIR"] = str(tmp_path)
    # libsecret 0.20 never frees the reply that holds a secret.
    alone.env["ASAN_OPTIONS"] += ":detect_leaks=0"
    return alone


def uses_its_key(hob, server):
    hob.output("ask", "Hello")
    return server.requests[-1].headers["Authorization"] == "Bearer sk-private"


def test_the_keyring(keeper, server):
    with session_bus(keeper), surviving(keeper):
        with keyring(keeper):
            keeper.output("config", "set", "llm_api_key", stdin="sk-private\n")
            assert uses_its_key(keeper, server)
        assert "Unlock the keyring" in keeper.run("ask", "Hello").stderr

        for _ in range(2):  # The second time, Hob has not seen it go.
            with keyring(keeper):
                assert uses_its_key(keeper, server)


def test_the_session_bus_with_its_keyring(keeper, server):
    with surviving(keeper):
        with session_bus(keeper), keyring(keeper):
            keeper.output("config", "set", "llm_api_key", stdin="sk-private\n")
            assert uses_its_key(keeper, server)
        assert "Unlock the keyring" in keeper.run("ask", "Hello").stderr

        with session_bus(keeper), keyring(keeper):
            assert uses_its_key(keeper, server)


def test_the_ball(hob):
    with with_ball(hob) as instance, closing(Reader(hob.env)) as reader:
        pane()
        kill(*pids_of_ball(instance))
        reader.expect("The ball had ended, so Hob started it again.")

        with asking(hob, "ask_user", question="Tea?") as command:
            reader.expect("Tea?")
            kill(*pids_of_ball(instance))
            wait_until(lambda: pids_of_ball(instance), "a new ball")
            reader.expect("Tea?")
            hob.output("answer", str(hob.pending()[0]["id"]), "Yes")
            assert result_of(command)["button"] == "Yes"


def test_the_cards_window_during_a_turn(hob, server):
    def after_the_kill(_):
        (pid,) = vitals.children(instance.pid, "hob-card")
        kill(pid)
        wait_until(lambda: not Path(f"/proc/{pid}").exists(), "its line to close")
        return say("Done.")

    with with_ball(hob) as instance:
        hob.output("card", "chat")
        server.script(after_the_kill)
        done = hob.run("ask", "Go on.")
        assert done.stdout == "Done.\n"
        assert "The card's window has ended" in done.stderr

        wait_until(lambda: not windows_of("hob-card", "Hob"), "the window to go")
        hob.output("card", "chat")
        assert wait_until(lambda: windows_of("hob-card", "Hob"), "a new window", 90)


def test_the_adb_server_during_a_tap(handset, phone, tmp_path):
    def tap_and_kill(call):
        tap(call)
        doomed.close()

    shared, doomed = phone.server, AdbServer(tmp_path)
    phone.unplug()
    phone.server = doomed
    phone.plug()
    # Hob starts the next server itself.
    handset.env |= doomed.variables | {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    handset.env |= {"ADB_USB": "0", "ADB_MDNS": "0"}
    tap = phone.programs["input"]
    try:
        with surviving(handset):
            eid = handset.find("Settings")
            phone.install("input", tap_and_kill)

            assert "may or may not have been done" in handset.refusal("tap_screen_element", eid=eid)
            assert "is not connected" in handset.refusal("get_screen_element")
            phone.plug()
            assert "|Display|" in handset.screen()
            assert len(phone.android.happened("tap")) == 1
    finally:
        phone.server = shared
        if doomed.answers():
            doomed.ask("host:kill")


def test_a_command_waits_quietly_while_no_descriptor_is_free(alone):
    with surviving(alone) as instance:
        alone.output("todos")
        taken = {int(path.name) for path in Path(f"/proc/{instance.pid}/fd").iterdir()}
        usual = resource.prlimit(instance.pid, resource.RLIMIT_NOFILE)
        resource.prlimit(instance.pid, resource.RLIMIT_NOFILE, (max(taken) + 1, usual[1]))
        with ExitStack() as stack:
            folder = os.open(alone.home / "state", os.O_PATH)
            stack.callback(os.close, folder)
            # More than enough to fill the gaps below the limit.
            for _ in range(max(taken) + 1):
                caller = stack.enter_context(socket.socket(socket.AF_UNIX))
                caller.connect(f"/proc/self/fd/{folder}/control.sock")
            wait_until(lambda: vitals.count(instance.pid, "fd") > max(taken), "none to be free")
            before = vitals.busy_seconds(instance.pid)
            time.sleep(1)
            spent = vitals.busy_seconds(instance.pid) - before
            resource.prlimit(instance.pid, resource.RLIMIT_NOFILE, usual)

            assert spent < 0.2
            caller.settimeout(30)
            assert caller.recv(1) == b"{"
