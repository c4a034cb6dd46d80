"""The core as the Android app starts it, with a stand-in for the Java shell."""

import base64
import re
import socket
import threading
from contextlib import closing, suppress
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from harness import card as cards
from harness.app_shell import RefusalError, app_shell
from harness.hob import ROOT


def test_the_manual_gives_a_reason_for_each_permission():
    manifest = (ROOT / "android/app/AndroidManifest.xml").read_text()
    asked = set(re.findall(r'<uses-permission android:name="[\w.]+\.(\w+)"', manifest))
    manual = (ROOT / "docs/android.md").read_text()
    assert asked == set(re.findall(r"`([A-Z_]{6,})`", manual))


def test_the_core_serves_until_its_pipe_ends(hob):
    with app_shell(hob) as shell:
        assert hob.pending() == []
    assert shell.core.returncode == 0


def test_names_keys_and_wakefulness_come_from_the_shell(hob, server):
    hob.env["HOB_LLM_BASE_URL"] = server.url.replace("127.0.0.1", "model.test")
    handlers = {
        "system.resolve": lambda _: ["127.0.0.1"],
        "keys.probe": lambda _: None,
        "keys.seal": lambda params: {"sealed": params["clear"][::-1]},
        "keys.open": lambda params: {"clear": params["sealed"][::-1]},
    }
    with app_shell(hob, handlers) as shell:
        assert hob.output("ask", "Hello").strip() == "Hello."
        assert shell.expect("system.resolve")["name"] == "model.test"
        assert shell.expect("system.proxy") == {"host": "model.test", "secure": False}
        assert shell.expect("system.busy") == {"active": True}
        sealed = shell.expect("keys.seal")
    assert (hob.home / f"data/keyring/{sealed['id']}.sealed").read_text() == sealed["clear"][::-1]
    assert "value" not in (hob.home / "data/keys.json").read_text()


def paper(name):
    text = base64.b64encode(f"All about {name}".encode()).decode()
    return {"name": name, "type": "text/plain", "base64": text}


@pytest.mark.full
def test_what_is_shared_is_attached_and_not_sent(hob, server, headless):
    waiting = [paper("quince.txt")]
    with app_shell(hob, {"system.take": lambda _: waiting.pop() if waiting else {}}) as shell:
        card = cards.Card(headless, hob)
        page = card.open("chat")
        expect(page.locator(".papers")).to_contain_text("quince.txt")
        waiting.append(paper("medlar.txt"))
        shell.tell("system.shared")
        expect(page.locator(".papers")).to_contain_text("medlar.txt")
        assert not server.requests
        page.get_by_role("button", name="Send").click()
        expect(page.get_by_text("Hello.")).to_be_visible()
        card.close()
    assert b"All about medlar.txt" in server.requests[0].raw


@pytest.mark.full
def test_the_cards_port_is_never_free_while_hob_reopens(hob, headless):
    reopened, taken = threading.Event(), threading.Event()

    def covet(port):
        while not reopened.wait(0.001):
            with suppress(OSError), socket.create_server(("127.0.0.1", port)):
                taken.set()

    with app_shell(hob), closing(cards.Card(headless, hob)) as card:
        port = urlsplit(card.open("chat").url).port
        threading.Thread(target=covet, args=[port], daemon=True).start()
        card.page.evaluate(
            """async () => {
                const { on, request } = await import("./hob.js");
                const back = new Promise((resolve) => on("hello", resolve));
                await request("data.reset", { ticket: "t" });
                await back;
            }"""
        )
        reopened.set()
        assert not taken.is_set()
        assert card.request("state")["android"]


@pytest.mark.full
def test_the_self_check_tries_the_keystore(hob, headless):
    def fail(_):
        raise RefusalError("Android's Keystore failed.")

    with app_shell(hob) as shell:
        card = cards.Card(headless, hob)
        card.open("chat")
        for level, handlers in {
            "warn": {},
            "fail": {"keys.probe": lambda _: None, "keys.try": fail},
            "ok": {"keys.try": lambda _: None},
        }.items():
            shell.handlers |= handlers
            findings = card.request("check.run", part="probes")
            assert [row["level"] for row in findings if row["id"] == "keystore"] == [level]
        card.close()
