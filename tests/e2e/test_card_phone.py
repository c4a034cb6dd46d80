"""The card's view of the phone link."""

import subprocess

import pytest
from playwright.sync_api import expect

from harness import card_lists as ui
from harness.link_phone import Pairing, pair
from harness.ports import free_port
from harness.relay import ACCESS, relay_running
from harness.relay_phone import Ticket

DEVICE = "<b>小米 14"


@pytest.fixture
def hob(hob):
    hob.env["HOB_LINK_PORT"] = str(free_port())
    return hob


def scan(page):
    """As a camera would: from the pixels of the whole page."""
    expect(page.get_by_role("img", name="The pairing code")).to_be_visible()
    read = subprocess.run(
        ["zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", "png:-"],
        input=page.screenshot(),
        capture_output=True,
        check=True,
    )
    return read.stdout.decode().strip()


def test_a_phone_scans_the_code_and_is_revoked(card):
    page = card.open("phone")
    expect(page.get_by_text("No phone is paired")).to_be_visible()
    ui.press(page, "Pair a phone")
    ui.press(page.get_by_role("dialog"), "Turn on and pair")
    pairing = Pairing.from_link(scan(page))
    assert pairing.token not in page.content()

    with pairing.connect(device=DEVICE) as phone:
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(ui.rows(page, DEVICE)).to_contain_text("Connected")
        ui.press(ui.rows(page), "Revoke")
        ui.submit(page, "Revoke")
        expect(page.get_by_text("No phone is paired")).to_be_visible()
        phone.last_words()


@pytest.mark.full
def test_a_code_is_copied_cancelled_and_kept_from_hob(card, open_form):
    card.hob.output("config", "set", "link", "on")
    card.hob.output("config", "set", "theme", "dark")
    card.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page = card.open("phone")
    ui.press(page, "Pair a phone")
    link = scan(page)
    card.check("phone-pairing")
    ui.press(page, "Copy the link")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link
    ui.submit(page, "Cancel")
    with Pairing.from_link(link).dial() as phone:
        expect(page.locator(".view [aria-busy]")).to_have_count(0)
        phone.send("hello", v=1, token=Pairing.from_link(link).token, device="Late")
        assert phone.receive()["code"] == "auth"

    ui.press(page, "Pair a phone")
    token = Pairing.from_link(scan(page)).token
    open_form("3")
    hold = '{"x":1,"y":999,"duration_ms":30000}'
    with card.hob.start("call", "long_press_by_coordinates", hold):
        expect(page.get_by_role("dialog")).to_have_count(0)
        for op, args in [("link", {"do": "pair"}), ("agents.install", {"agent": "nobody"})]:
            assert "using the screen" in card.request(op, **args)["error"]
        assert "link" not in card.request("link.status", do="pair")
        card.hob.output("stop")
    expect(ui.rows(page)).to_contain_text("Not scanned yet")

    # As if the person had pasted it somewhere.
    open_form("3")
    field = card.hob.find("Passenger", "Entry")
    card.hob.call("type_text", eid=field, text=token)
    assert token not in card.hob.screen()
    assert "[secret]" in card.hob.screen()


@pytest.mark.full
def test_the_switches_decide_what_a_phone_gets(card):
    def setting(key):
        return card.hob.output("config", "get", key).strip()

    card.hob.output("config", "set", "link", "on")
    pairing = pair(card.hob, "Pixel")
    page = card.open("phone")
    with pairing.connect():
        expect(ui.rows(page)).to_contain_text("Connected")
        card.check("phone")

    page.get_by_role("link", name="Sharing").click()
    for name in ("Session details", "Changed files", "Chat", "Changed files"):
        page.get_by_role("switch", name=name, exact=True).click()
    expect(page.get_by_role("switch", name="Talk to Hob from a phone")).not_to_be_checked()
    assert setting("link_share") == "chat,details"
    with pairing.connect(caps=["details", "diffs"]) as phone:
        assert phone.welcome["caps"] == ["details"]
    card.check("phone-sharing")
    card.hob.output("config", "set", "link_share", "recap")
    expect(page.get_by_role("switch", name="Chat", exact=True)).not_to_be_checked()

    page.get_by_role("link", name="Services").click()
    page.get_by_role("switch", name="n8n").click()
    page.get_by_role("textbox", name="n8n key").fill("n8n-private-key")
    page.keyboard.press("Enter")
    expect(page.get_by_placeholder("Stored. Type to replace it")).to_have_value("")
    assert setting("link_services") == "n8n"
    ui.speak_chinese(card)
    card.check("phone-services-zh")
    page.get_by_role("link", name="共享").click()
    card.check("phone-sharing-zh")


@pytest.mark.full
def test_a_relay_is_set_up_and_a_phone_comes_through_it(card):
    card.hob.output("config", "set", "link", "on")
    pair(card.hob, "Old phone")
    page = card.open("phone")
    with relay_running() as relay:
        for label, value in (("Relay's address", relay.url), ("Relay's access key", ACCESS)):
            page.get_by_label(label, exact=True).fill(value)
            page.get_by_label(label, exact=True).press("Enter")
        expect(ui.rows(page, "Old phone")).to_contain_text("Pair it again to use the relay")
        ui.press(page, "Pair a phone")
        with Ticket.from_link(scan(page)).connect():
            expect(ui.rows(page, "Far phone")).to_contain_text("Through the relay")
            card.check("phone-relay")
