import json
import subprocess
from pathlib import Path

import pytest

from harness import card as cards
from harness import desktop
from harness.hob import Hob, wait_until
from harness.model_server import ModelServer
from harness.ports import free_port
from phones import adb_server, handset, phone, resident  # noqa: F401
from staging import browser, program, stage  # noqa: F401


@pytest.fixture
def server():
    scripted = ModelServer()
    yield scripted
    scripted.close()
    assert scripted.complaints == []


@pytest.fixture
def hob(tmp_path, server):
    desktop.require()
    yield Hob(
        tmp_path / "home",
        HOB_LLM_BASE_URL=server.url,
        HOB_LLM_MODEL="scripted",
        HOB_START_CHECK="off",
        XDG_CACHE_HOME=str(tmp_path / "cache"),
        G_SLICE="always-malloc",
    )
    desktop.close_all()


@pytest.fixture
def unconfigured(hob):
    del hob.env["HOB_LLM_BASE_URL"], hob.env["HOB_LLM_MODEL"]
    return hob


@pytest.fixture
def living(hob):
    with hob.running():
        yield hob


@pytest.fixture
def linked(hob):
    """With the phone link on, but not yet running."""
    hob.env |= {"HOB_LINK": "on", "HOB_LINK_PORT": str(free_port())}
    return hob


# Playwright keeps an event loop running, which other modules' clients must not meet.
@pytest.fixture(scope="module")
def headless():
    with cards.chromium() as chromium:
        yield chromium


@pytest.fixture
def card(headless, living):
    tab = cards.Card(headless, living)
    yield tab
    tab.close()


class Form:
    """The fixture app, and the log of what happened to it."""

    def __init__(self, version, log):
        self.log = log
        log.touch()
        script = Path(__file__).parent / "fixtures" / "form.py"
        self.process = subprocess.Popen(["/usr/bin/python3", script, version, log])
        wait_until(lambda: desktop.active_title() == "Form", "the form")

    def events(self, kind):
        all_events = map(json.loads, self.log.read_text().splitlines())
        return [event[1:] for event in all_events if event[0] == kind]


@pytest.fixture
def open_form(hob, tmp_path):
    forms = []

    def start(version):
        forms.append(Form(version, tmp_path / f"form{len(forms)}.log"))
        wait_until(lambda: "Passenger" in hob.screen(), "the form's elements")
        return forms[-1]

    yield start
    for form in forms:
        form.process.kill()
        form.process.wait()


@pytest.fixture
def form(open_form):
    return open_form("3")
