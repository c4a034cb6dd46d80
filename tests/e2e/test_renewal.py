"""Settings that a living Hob takes up by opening anew, and what it brings up as it starts."""

import json
import subprocess
import threading
from contextlib import contextmanager

import pytest

from harness import card as cards
from harness.bodies import Hub
from harness.hob import wait_until
from harness.model_server import call, refuse, say
from harness.notifications import notification_server


def has_screen(hob):
    return "get_screen_element" in hob.output("tools")


def test_the_body_and_the_language_change_without_a_restart(living):
    living.call("remember", name="boiler", type="user", description="The boiler is in the loft")
    assert has_screen(living)

    living.output("config", "set", "body", "none")
    assert not has_screen(living)
    assert "boiler" in living.output("notes")

    living.output("config", "set", "lang", "zh")
    living.env["HOB_LANG"] = "en"  # So the Chinese is the instance's, and not the command's.
    assert "没有" in living.run("allow", "nothing").stderr
    living.output("config", "unset", "lang")
    living.output("config", "unset", "body")
    assert living.run("allow", "nothing").stderr.replace("“", "").replace("”", "").isascii()
    assert has_screen(living)


def test_a_new_body_waits_for_the_turn_and_a_watcher_stays(living, server):
    release = threading.Event()
    server.script(lambda request: release.wait(60) and say("Finished."))
    with living.start("approvals", "--watch") as watcher:
        try:
            asking = living.start("ask", "Take your time")
            wait_until(lambda: server.requests, "the turn")
            living.output("config", "set", "body", "none")
            assert has_screen(living)
            release.set()
            assert asking.communicate(timeout=60)[0] == "Finished.\n"
            wait_until(lambda: not has_screen(living), "the new body")

            server.script(call("ask_user", question="Tea or coffee?"), say("Right."))
            asking = living.start("ask", "Ask me")
            assert any("Tea or coffee?" in line for line in watcher.stderr)
            living.output("stop")
            asking.communicate(timeout=60)
        finally:
            release.set()
            watcher.terminate()


def test_a_hub_is_still_a_hub(hob):
    hub = Hub(hob)
    with hub.serving():
        hob.output("config", "set", "keystore", "file")
        assert hub.join("tablet").hear("Hi") == "Hello."


def test_wipe_all_is_a_factory_reset(unconfigured):
    unconfigured.output("config", "set", "max_steps", "7")
    unconfigured.output("config", "set", "llm_api_key", stdin="sk-old\n")
    unconfigured.output("wipe", "--all", "--yes")

    assert unconfigured.output("config", "get", "max_steps") == "25\n"
    assert unconfigured.output("config", "get", "llm_api_key") == ""


@contextmanager
def on_the_desktop(hob):
    with hob.start("run", stderr=subprocess.DEVNULL) as instance:
        try:
            assert instance.stdout.readline().startswith("ready")
            yield
        finally:
            instance.terminate()
    assert instance.returncode == 0


def dunst(*words):
    return subprocess.check_output(["dunstctl", *words], text=True).strip()


@pytest.mark.full
def test_one_nudge_leads_to_the_self_check(hob, server, headless):
    def remembered():
        path = hob.home / "state" / "health.json"
        return json.loads(path.read_text()) if path.exists() else {}

    del hob.env["HOB_START_CHECK"]
    server.listing = refuse(401, "Bad key")
    with notification_server():
        dunst("set-paused", "true")  # Or the nudge could expire while the browser starts.
        with on_the_desktop(hob):
            tab = cards.Card(headless, hob)
            tab.open("data").evaluate(
                "async () => (await import('./hob.js')).on('card.open', (e) => window.asked = e)"
            )
            dunst("set-paused", "false")
            wait_until(lambda: dunst("count", "displayed") == "1", "the nudge")
            dunst("action")
            wait_until(lambda: tab.page.evaluate("window.asked?.view") == "check", "the card")
            tab.close()
        first = remembered()["nudged"]
        assert "backend:fail" in first["signature"]

        # The check has ended once it has put this back.
        (hob.home / "state" / "health.json").write_text(json.dumps({"nudged": first}))
        with on_the_desktop(hob):
            wait_until(lambda: remembered().get("probes_fail"), "the check")
        assert remembered()["nudged"] == first

        server.listing = refuse(404, "Not Found")
        with on_the_desktop(hob):
            wait_until(lambda: "backend" not in str(remembered()), "the change")
        assert "probes_fail" not in remembered()
    assert server.requests == []
