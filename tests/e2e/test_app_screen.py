"""The android body's rules, against a stand-in for the shell."""

import json
import threading
from contextlib import contextmanager

import pytest

from harness.app_shell import app_shell
from harness.hob import wait_until
from harness.script import centre, do, field, tap, type_into
from phones import play

BANK = "org.example.bank"
OWN = {"pkg": "hob.app", "label": "Hob"}
PAY = "Pay €20"
SECRET = "Kx7qPlum&Vz93"


class Screen:
    """A form, whose field for a password has the focus."""

    def __init__(self):
        self.app = BANK
        self.password = ""
        self.withheld = False
        self.display = {"width": 1000, "height": 2000, "awake": True}
        self.display |= {"connection": 1, "enabled": True}
        self.status = {"connection": 1, "input_method": True, "spare": "current"}
        self.changes = 0
        self.changed = threading.Condition()

    def turn_to(self, app):
        with self.changed:
            self.app = app
            self.changes += 1
            self.changed.notify_all()

    def change(self, params):
        with self.changed:
            self.changed.wait_for(lambda: self.changes != params["after"])
            return self.changes

    def tree(self, _):
        root = f'<node key="1" package="{self.app}"'
        form = f"""{root} bounds="[0,0][1000,2000]">
            <node key="2" class="EditText" hint="Password" password="true" focused="true"
                  editable="true" text="{"*" * len(self.password)}" bounds="[0,200][1000,400]"/>
            <node key="3" class="Button" text="{PAY}" clickable="true" bounds="[0,600][1000,800]"/>
            </node>"""
        return {**OWN, "xml": f"<hierarchy>{root + '/>' if self.withheld else form}</hierarchy>"}

    def windows(self, _):
        window = {"id": hash(self.app) % 1000, "pkg": self.app, "bounds": [0, 0, 1000, 2000]}
        return {**OWN, "windows": [window | {"application": True, "front": True, "visible": True}]}

    def field(self, _):
        return {"text": "", "length": len(self.password), "password": True, "focused": True}

    def commit(self, params):
        self.password = params["text"]
        return True

    def enable_tree_helper(self, _):
        self.withheld = False
        return True


@contextmanager
def phone(hob):
    screen = Screen()
    served = ("change", "tree", "windows", "field", "commit", "enable_tree_helper")
    handlers = {f"screen.{name}": getattr(screen, name) for name in served} | {
        "screen.display": lambda _: screen.display,
        "screen.status": lambda _: screen.status,
        "screen.settle": lambda _: True,
        "screen.touch": lambda _: True,
        "screen.set_text": lambda _: False,
        "screen.wake": lambda _: screen.display.update(awake=True),
        "device.apps": lambda _: {BANK: "Bank", "org.example.maps": "Maps", "hob.app": "Hob"},
        "device.start": lambda params: screen.turn_to(params.get("launch", "org.example.browser")),
    }
    hob.env |= {"HOB_NOTIFY": "off", "HOB_KEYSTORE": "file"}
    with app_shell(hob, handlers) as shell:
        yield screen, shell


def test_paying_is_asked_about(hob, server):
    with phone(hob) as (_, shell):
        denied = play(hob, server, do("tap_by_coordinates", **centre(PAY)), answer="deny")
        assert shell.sent("screen.touch") == []
        allowed = play(hob, server, tap(PAY), answer="allow")

    for question in (*denied.questions, *allowed.questions):
        assert all(words in question for words in (f"Tap “{PAY}”", BANK, "spend money"))
    assert (len(denied.questions), len(allowed.questions)) == (1, 1)
    assert shell.sent("screen.touch") == [
        {"x": 500, "y": 700, "legs": [[500, 700, 40]], "count": 1}
    ]


@pytest.mark.full
def test_a_secret_is_filled_in_its_own_app_and_never_broadcast(hob, server):
    fill = do("fill_secret", entry="Bank", eid=field("Password"))
    with phone(hob) as (screen, shell):
        hob.output("vault", "add", "Bank", "--app", BANK, stdin=SECRET)
        screen.turn_to("org.example.bank.lookalike")
        play(hob, server, fill, answer="deny")
        assert screen.password == ""

        screen.turn_to(BANK)
        assert play(hob, server, fill, answer="allow").errors() == []
        assert screen.password == SECRET

        screen.password = ""
        screen.status["input_method"] = False
        script = play(hob, server, fill, type_into("Password", "hunter2"), answer="allow")

    assert ["nothing was typed" in error for error in script.errors()] == [True, True]
    assert shell.sent("screen.spare") == []
    assert SECRET not in str([request.raw for request in server.requests])


@pytest.mark.full
def test_turning_on_miuis_helper_is_announced(hob, server):
    with phone(hob) as (screen, _):
        screen.withheld = True
        screen.status |= {"tree_helper": "off", "may_write_settings": True}
        script = play(hob, server)

    assert PAY in script.screen
    assert "turned on MIUI's accessibility helper" in script.printed


@pytest.mark.full
def test_apps_are_opened_even_with_the_service_off(hob):
    with phone(hob) as (screen, shell):
        assert hob.call("launch_app", label="Maps")["launched"] == screen.app == "org.example.maps"
        assert "only for the person" in hob.refusal("launch_app", label="Hob")

        screen.display |= {"connection": 0, "enabled": False}
        hob.call("open_url", url="HTTPS://example.org/A")
        assert shell.sent("device.start")[-1]["data"] == "https://example.org/A"

        screen.display["locked"] = True
        hob.refusal("launch_app", label="Bank")
        assert len(shell.sent("device.start")) == 2


@pytest.mark.full
def test_only_an_unlocked_screen_is_woken(hob):
    with phone(hob) as (screen, shell):
        screen.display |= {"awake": False, "locked": True}
        assert "unlock" in json.dumps(hob.call("get_screen_element"))
        assert shell.sent("screen.wake") == shell.sent("screen.tree") == []

        screen.display["locked"] = False
        assert PAY in hob.screen()


@pytest.mark.full
def test_a_scene_starts_with_its_app(hob):
    with phone(hob) as (screen, shell):
        hob.output(
            "scenes", "save", "road", "--prompt", "Be brief.", "--trigger", "org.example.maps"
        )
        shell.expect("screen.change", 2)
        screen.turn_to("org.example.maps")

        def active():
            return [
                one["name"] for one in json.loads(hob.output("scenes", "--json")) if one["active"]
            ]

        assert wait_until(active, "the scene") == ["road"]


@pytest.mark.full
def test_nothing_is_read_until_the_app_beneath_the_card_shows(hob):
    with phone(hob) as (screen, shell):
        shell.tell("face.wanted", view="chat")
        shell.expect("face.card")
        shell.tell("face.card", op="up")
        fronts = iter([{"pkg": "hob.app"}, {"visible": False}, {"visible": False}])

        def windows(params):
            reply = screen.windows(params)
            reply["windows"][0] |= next(fronts, {})
            return reply

        def folds():
            return [one for one in shell.sent("face.card") if one.get("flags")]

        shell.handlers["screen.windows"] = windows
        with hob.start("call", "get_screen_element") as looking:
            shell.tell("face.card", **wait_until(folds, "the fold")[0])
            assert PAY in looking.communicate()[0]

    asked = [one.get("method") for one in shell.received]
    assert asked[: asked.index("screen.tree")].count("screen.windows") == 4
