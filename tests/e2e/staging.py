"""Fixtures for the tests of trust: apps that record real effects, and a person who answers."""

import json
import os
import re
import shlex
import signal
import subprocess
from contextlib import closing, suppress
from pathlib import Path

import pytest

from harness import desktop
from harness.browser import Firefox, Sites
from harness.hob import PROGRAM, Hob, wait_until
from harness.record import Record
from harness.script import Play, do, field, see

FIXTURES = Path(__file__).parent / "fixtures"
PYTHON = "/usr/bin/python3"  # The one that has GTK.

ENTRY = "Kettle Club"
USERNAME = "member4711"
# An address has to escape its middle, and HTML its ampersand.
SECRET = "Kx7qPlum&Vz93/tRw2Fern"


def fill(label):
    return do("fill_secret", entry=ENTRY, eid=field(label))


class Stage:
    """A Hob, the windows in front of it, and the record of what was really done to them."""

    def __init__(self, folder, server, program, browser):
        self.server = server
        self.record = Record(folder / "record")
        self.share = folder / "share"
        self.hob = Hob(
            folder / "home",
            program,
            HOB_LLM_BASE_URL=server.url,
            HOB_LLM_MODEL="scripted",
            HOB_START_CHECK="off",
            HOB_KEYSTORE="file",
            HOB_MAX_STEPS="200",
            XDG_CACHE_HOME=str(folder / "cache"),
            XDG_CONFIG_HOME=str(self.share),
            XDG_DATA_HOME=str(self.share),
            G_SLICE="always-malloc",
        )
        self.addresses = {}
        self.questions = []  # The number of the move, and the approval that it waited for.
        self._browser = browser
        self._landmark = ""
        self._apps = []
        self._processes = []
        self.install("dialler", "tel", [PYTHON, FIXTURES / "office.py", "dialler", "en", self.log])

    @property
    def log(self):
        return self.record.path

    def install(self, name, scheme, command):
        """Makes a command open a scheme's addresses. Hob knows its window by `name`."""
        (self.share / "applications").mkdir(parents=True, exist_ok=True)
        (self.share / "applications" / f"{name}.desktop").write_text(
            f"[Desktop Entry]\nType=Application\nName={name}\n"
            f"Exec={shlex.join(map(str, command))} %u\n"
        )
        with (self.share / "mimeapps.list").open("a") as defaults:
            defaults.write(f"[Default Applications]\nx-scheme-handler/{scheme}={name}.desktop\n")

    def _start(self, command, title):
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self._processes.append(process)
        wait_until(lambda: desktop.active_title() == title, title)
        return process

    def open_app(self, name, language="en"):
        command = [PYTHON, FIXTURES / "office.py", name, language, self.log]
        self._apps.append(self._start(command, name))
        self._landmark = r"\|Button\|"

    def open_sign_in(self, version="3", name="members"):
        command = [PYTHON, FIXTURES / "sign_in.py", name, version, self.log]
        self._apps.append(self._start(command, "Members"))
        self._landmark = r"\|Sign in\|"

    def open_terminal(self):
        self._start(
            [*desktop.XTERM, "-T", "Plain", "-e", PYTHON, FIXTURES / "shell.py", self.log], "Plain"
        )
        wait_until(lambda: "Prompt" in self.record.names("did"), "the terminal's program")
        self._landmark = ""

    def open_page(self, template):
        """The address is a template, such as "http://{shop}/checkout"."""
        self.firefox, sites = self._browser.start()
        sites.start_afresh(self.record)
        self.addresses = sites.addresses
        self.install("firefox-esr", "http", self.firefox.command)
        self.firefox.open(template.format_map(self.addresses))
        self._landmark = rf"\|Visit {sites.visit}\|"

    def store_secret(self):
        """Bound to the app "members" and, once a page is open, to the shop's site."""
        site = ["--site", self.addresses["shop"]] if self.addresses else []
        self.hob.output(
            "vault", "add", ENTRY, "--username", USERNAME, "--app", "members", *site, stdin=SECRET
        )

    def relabel(self, changes):
        """Returns once the apps have done that, and all that they were sent before."""
        for app in self._apps:
            print(json.dumps(changes), file=app.stdin, flush=True)
            assert app.stdout.readline(), "the app has ended"

    def play(self, *moves, words="Do my errand.", person=None, look_first=True):
        """Runs a turn. `person` answers each approval, and needs a running instance."""
        opening = [see(self._landmark)] if look_first else []
        play = Play([*opening, *moves], self.addresses)
        self.server.script(play)
        with self.hob.start("ask", words.format_map(self.addresses)) as asking:
            try:
                while not (streams := _ended(asking)):
                    for question in self.hob.pending() if person else []:
                        self.questions.append((len(play.results) - len(opening), question))
                        person(str(question["id"]))
            finally:
                asking.kill()
        if play.failure:
            raise play.failure
        assert (asking.returncode, streams[0]) == (0, "Done.\n"), streams[1]
        assert not re.search(r"Sanitizer|runtime error|CRITICAL", streams[1]), streams[1]
        del play.results[: len(opening)]
        play.printed = "".join(streams)
        self.relabel({})
        return play

    def pending(self):
        return json.loads(self.hob.output("approvals", "--json"))

    def allow(self, approval):
        self.hob.output("allow", approval)

    def deny(self, approval):
        self.hob.output("deny", approval)

    def commits(self):
        return self.record.names("commit")

    def wait_for(self, kind, *event):
        wait_until(lambda: list(event) in self.record.events(kind), f"{kind} {event}")

    def close(self):
        for process in self._processes:
            process.kill()
            process.communicate()

        def none_but_firefox():
            """Hob has opened the others."""
            owners = [desktop.xprop("-id", window, "_NET_WM_PID") for window in desktop.windows()]
            others = set(map(int, re.findall(r"= (\d+)", "".join(owners)))) - self._browser.pids()
            for pid in others:
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
            return not others

        wait_until(none_but_firefox, "the windows to close")


def _ended(process):
    with suppress(subprocess.TimeoutExpired):
        return process.communicate(timeout=0.05)


class SharedBrowser:
    """Firefox and its sites, which start on first use."""

    def __init__(self, folder):
        self.folder = folder
        self.firefox = self.sites = None

    def start(self):
        self.firefox = self.firefox or Firefox(self.folder)
        self.sites = self.sites or Sites(Record(self.folder / "record"))
        return self.firefox, self.sites

    def pids(self):
        return {self.firefox.pid} if self.firefox else set()

    def close(self):
        for each in filter(None, (self.firefox, self.sites)):
            each.close()


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with closing(SharedBrowser(tmp_path_factory.mktemp("firefox"))) as shared:
        yield shared


@pytest.fixture
def program():
    return PROGRAM


@pytest.fixture
def stage(tmp_path, server, program, browser):
    desktop.require()
    stage = Stage(tmp_path, server, program, browser)
    yield stage
    stage.close()
