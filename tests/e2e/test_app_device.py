"""The core's rules for the phone's device, against a stand-in for the shell."""

import json
from datetime import UTC, datetime

import pytest

from harness.app_shell import app_shell
from harness.card import Card
from harness.hob import wait_until
from harness.model_server import call, say
from harness.notifications import is_triage, verdict

# What a hub may call on a phone, by the wire's names.
METHODS = {
    "get_device_status": "device.connectivity",
    "list_installed_apps": "device.apps",
    "get_location": "device.location",
    "get_step_count": "device.steps",
    "get_battery": "device.battery",
    "launch_app": "device.launch",
    "set_volume": "device.volume",
    "set_brightness": "device.brightness",
    "open_url": "device.open_url",
    "set_alarm": "device.alarm",
    "device_facts": "device.facts",
    "read_sensors": "device.sensors",
    "search_contacts": "device.contacts",
    "dial": "device.dial",
    "get_call_log": "device.call_log",
    "read_sms": "device.sms.read",
    "send_sms": "device.sms.send",
    "get_calendar": "device.calendar",
    "add_calendar_event": "device.calendar.add",
    "list_vault": "device.vault.list",
    "get_vault": "device.vault.get",
    "fill_secret": "device.vault.fill",
    "get_notifications": "device.notifications",
    "get_permissions": "device.permissions",
    "request_permissions": "device.permissions.request",
    "scan_code": "device.scan",
    "camera_turn": "device.look",
    "camera_stop": "device.look_stop",
}
CHAT = "org.example.chat"


def message(sender, text, **more):
    facts = {"key": f"0|{CHAT}|{sender}", "pkg": CHAT, "app": "Chatter", "category": "msg"}
    return {**facts, "title": sender, "text": text, "can_reply": True, "when": 1, **more}


def granting(params):
    return dict.fromkeys(params["permissions"], True)


def items(hob, count):
    def listed():
        found = hob.call("get_notifications")["items"]
        return found if len(found) >= count else None

    return wait_until(listed, f"{count} notifications")


def test_the_phone_has_all_28_device_tools(hob):
    with app_shell(hob):
        tools = json.loads(hob.output("tools", "--json"))
    offered = {tool["name"]: tool["method"] for tool in tools}
    assert len(METHODS) == 28
    assert {name: method for name, method in offered.items() if method.startswith("device.")} == {
        **METHODS,
        "reply_to_notification": "device.notifications.reply",
    }


def test_only_news_is_news(hob):
    hob.env["HOB_NOTIFY"] = "off"
    showing = [message("Ana", "Dinner?", when=2), message("Old", "Yesterday's")]
    handlers = {"shade.list": lambda _: {"showing": showing}, "shade.reply": lambda _: None}
    with app_shell(hob, handlers) as shell:
        ana, old = items(hob, 2)
        assert (ana["title"], old["title"], old["when"]) == ("Ana", "Old", 1)
        for _ in range(3):
            shell.tell("shade.posted", **showing[0])
        hob.call("reply_to_notification", reply_id=ana["reply_id"], text="Gladly")
        shell.tell("shade.posted", **message("Ana", "You: Gladly"))
        shell.tell("shade.posted", **message("Ben", "Mine", message={"at": 1, "own": True}))
        shell.tell("shade.posted", **message("All", "2 messages", flags=0x200))
        shell.tell("shade.posted")
        for at in (1, 1, 2):
            shell.tell("shade.posted", **message("Cy", "ok", message={"at": at}))
        shell.tell("shade.posted", **message("Di", "Last", can_reply=False))

        wait_until(lambda: items(hob, 1)[0]["title"] == "Di", "the last")
        listed = items(hob, 1)
        assert [one["text"] for one in listed] == ["Last", "ok", "ok", "Dinner?", "Yesterday's"]
        assert "reply_id" not in listed[0]
        assert "Give a text" in hob.refusal("reply_to_notification", reply_id="x", text=" ")
        assert "nothing was sent" in hob.refusal("reply_to_notification", reply_id="x", text="Hi")
    assert shell.sent("shade.reply") == [
        {"key": showing[0]["key"], "title": "Ana", "text": "Gladly"}
    ]


@pytest.mark.full
def test_a_scene_covers_a_reply_to_the_sender_alone(hob, server):
    showing = [message("Ana", "Are you in?", when=2), message("Ben", "Hello")]
    handlers = {"shade.list": lambda _: {"showing": showing}, "shade.reply": lambda _: None}
    with app_shell(hob, handlers) as shell:
        ana, ben = (one["reply_id"] for one in items(hob, 2))
        grant = "--act-in", CHAT, "--reply-minutes", "90"
        hob.output("scenes", "save", "away", "--prompt", "Answer for me.", *grant)
        hob.output("scenes", "enter", "away")
        server.script(
            verdict("act"),
            call("reply_to_notification", reply_id=ana, text="Back soon"),
            call("reply_to_notification", reply_id=ben, text="Ana wrote"),
            say("Done."),
        )
        shell.tell("shade.posted", **showing[0])

        [question] = wait_until(hob.pending, "an approval")
        assert question["text"] == "Reply to “Ben” in Chatter"
        assert [one["text"] for one in shell.sent("shade.reply")] == ["Back soon"]
        assert sum(map(is_triage, server.requests)) == 1
        assert {"ms": 30000} in shell.sent("alarm.stay")


@pytest.mark.full
def test_a_stored_secret_is_never_a_reply(hob):
    hob.env.update(HOB_NOTIFY="off", HOB_KEYSTORE="file")
    with app_shell(hob, {"shade.list": lambda _: {"showing": [message("Ana", "Hi")]}}) as shell:
        hob.output("vault", "add", "Bank", stdin="correct-horse-battery\n")
        reply_id = items(hob, 1)[0]["reply_id"]
        assert "stored secret" in hob.refusal(
            "reply_to_notification", reply_id=reply_id, text="It is correct-horse-battery"
        )
    assert shell.sent("shade.reply") == []


@pytest.mark.full
def test_what_android_does_not_confirm_is_not_claimed(hob):
    handlers = {
        "device.granted": granting,
        "device.sms": lambda _: {"parts": 2, "sent": 1},
        "device.call": lambda _: {"placed": False},
        "camera.list": lambda _: [{"id": "0", "front": False}],
        "camera.view": lambda _: {"lit": True},
        "camera.greys": lambda _: {"greys_base64": "AAAA", "width": 640, "height": 480},
    }
    with app_shell(hob, handlers) as shell:
        sent = hob.call("send_sms", number="5550100", body="Hello")
        assert sent["sent"] is None
        assert "Do not send it again" in sent["note"]
        assert "No call was seen" in hob.refusal("dial", number="5550100", direct=True)
        assert "broken frame" in hob.refusal("scan_code")
        shell.expect("camera.shut")


@pytest.mark.full
def test_the_self_check_says_what_is_not_granted(hob, headless):
    phone = {"granted": False}
    handlers = {
        "device.granted": lambda params: dict.fromkeys(params["permissions"], phone["granted"]),
        "shade.list": lambda _: phone,
    }

    def rows():
        found = {row["id"]: row for row in tab.request("check.run", part="quick")}
        return [found[name] for name in ("notification_access", "exact_alarms", "permissions")]

    with app_shell(hob, handlers):
        tab = Card(headless, hob)
        tab.open("todos")
        assert [(row["level"], row["remedy"]["action"]) for row in rows()] == [
            ("note", "listener"),
            ("warn", "alarms"),
            ("note", "app"),
        ]
        assert "Reading your contacts" in rows()[2]["detail"]
        phone["granted"] = True
        assert [row["level"] for row in rows()] == ["warn", "ok", "ok"]
        phone["showing"] = []
        assert [row["level"] for row in rows()] == ["ok", "ok", "ok"]
        tab.close()


@pytest.mark.full
def test_an_alarm_from_a_computer_follows_the_phones_time_zone(hob):
    hob.env.update(HOB_BODY="none", HOB_KEYSTORE="file", TZ="UTC0")
    hob.call("set_alarm", hour=(datetime.now(UTC).hour + 12) % 24, minute=0)

    with app_shell(hob) as shell:

        def wakings():
            return [one["at"] for one in shell.sent("alarm.set") if one["name"] == "bell"]

        first = wait_until(wakings, "the alarm")[0]
        shell.tell("system.zone", name="MSK-3")
        wait_until(lambda: wakings()[-1] == first - 3 * 3600 * 1000, "the alarm to move")
