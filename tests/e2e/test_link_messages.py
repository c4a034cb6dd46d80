"""Link protocol v1's messages: capabilities, sessions, approvals, questions, diffs and panels."""

import json
from datetime import UTC, datetime

import pytest

from harness.agent_events import Agent, report
from harness.clock import Clock
from harness.hob import wait_until
from harness.link_phone import CAPS, fingerprint, pair
from harness.model_server import call, say
from test_agents import CLAUDE, QUESTIONS, RECAP, work_a_week

RECONNECT = {"type": "error", "code": "closed", "message": "settings changed"}


@pytest.fixture
def pairing(linked):
    linked.env["HOB_LINK_SHARE"] = "all"
    with linked.running():
        yield pair(linked)


def news(phone):
    return [line for line in phone.sync() if line["type"] != "sessions"]


def resolved(request):
    return {"type": "approvalResolved", "fingerprint": request["fingerprint"]}


def session_when(phone, holds):
    def find():
        return next((s for s in phone.sessions if s["pillId"] == CLAUDE and holds(s)), None)

    if not find():
        phone.expect("sessions", lambda _: find())
    return find()


def test_a_capability_needs_both_the_switch_and_the_phone(linked):
    def change(key, value, phone):
        linked.output("config", "set", key, value)
        assert phone.last_words()[-1] == RECONNECT
        return pairing.connect(CAPS[::-1])

    with linked.running():
        pairing = pair(linked)
        phone = pairing.connect([*CAPS, "relay", "launch"])
        assert phone.welcome["caps"] == ["prefs"]
        assert phone.sync() == [{"type": "prefs", "outfit": "auto"}]
        for kind in ("chatModels", "chatSend", "getDiff", "answer"):
            phone.send(kind, id="a", text="Hi", model="a/b", pillId=CLAUDE, fileId=0)
        linked.output("config", "set", "outfit", "beanie")
        assert phone.receive() == {"type": "prefs", "outfit": "beanie"}

        phone = change("link_share", "all", phone)
        assert phone.welcome["caps"] == CAPS[:-1]
        phone = change("link_services", "n8n", phone)
        assert phone.welcome["caps"] == CAPS
        phone.send("chatModels")
        assert phone.expect("chatModels")["models"]
        phone = change("link_prefs", "off", phone)
        assert "prefs" not in phone.welcome["caps"]
        with phone, pairing.connect() as old:
            assert "caps" not in old.welcome


def test_without_details_a_phone_learns_nothing_of_the_work(linked, pairing):
    claude = Agent(linked, cwd="/home/me/private-folder")
    with pairing.connect() as plain, pairing.connect(["details"]) as detailed:
        assert [session["pillId"] for session in plain.sessions] == ["agent_hob"]
        claude.fire("UserPromptSubmit", prompt="private prompt")
        claude.use("Bash", command="private command")
        claude.use("Write", file_path="/home/me/private.txt", content="contents")
        claude.fire("StopFailure")

        session = session_when(detailed, lambda s: s["state"] == "error")
        assert session["steps"][:2] == ["private prompt", "Runs · private command"]
        assert (session["project"], session["color"]) == ("private-folder", "#F5F6F8")
        assert session["statusText"] == session["steps"][session["stepIndex"]]
        assert session_when(plain, lambda s: s["state"] == "error")["statusText"] == "Failed"
        assert b"private" not in plain.transcript
        assert b"/home" not in detailed.transcript
        assert b"contents" not in detailed.transcript


def test_the_first_answer_wins_and_every_phone_is_told(linked, pairing):
    claude = Agent(linked)
    with pairing.connect() as one, pair(linked).connect() as two:
        requests = [claude.ask("Bash", command=f"make {n}") for n in range(3)]
        asked = [request.question() for request in requests]
        offers = {line["command"]: line for line in news(one)}
        first, second, third = (offers[f"make {n}"] for n in range(3))
        assert news(two) == list(offers.values())
        assert first == {
            "type": "approval",
            "pillId": CLAUDE,
            "fingerprint": fingerprint(CLAUDE, "s1", "Bash", "make 0", asked[0]["id"]),
            "tool": "Bash",
            "command": "make 0",
            "createdAt": pytest.approx(asked[0]["expires_ms"] - 110_000, abs=30_000),
            "truncated": False,
        }

        for word in ("always", "Allow", True):
            one.decide(first, word)
        one.decide({"fingerprint": "0" * 64}, "allow")
        assert news(one) == []
        one.decide(second, "deny")
        assert two.expect("approvalResolved") == resolved(second)
        two.decide(second, "allow")
        two.decide(first, "allow")
        assert news(two) == [resolved(first)]
        linked.output("deny", asked[2]["id"])
        one.decide(third, "allow")

        assert news(one) == [resolved(second), resolved(first), resolved(third)]
    assert [request.decision()["behavior"] for request in requests] == ["allow", "deny", "deny"]
    assert json.loads(linked.output("log", "--json"))[1]["approved_by"] == "phone"


def test_what_a_phone_cannot_show_it_cannot_allow(linked, pairing):
    with pairing.connect() as phone, pairing.connect(["reasons"]) as curious:
        request = Agent(linked).ask("Write", file_path="/a", content="😀" * 500)
        approval = phone.expect("approval")
        assert (approval["command"], approval["truncated"]) == ("/a\n" + "😀" * 497, True)

        phone.decide(approval, "allow")
        assert news(phone) == []
        curious.decide(approval, "allow")
        assert curious.expect("refused")["reason"] == "truncated"
        phone.decide(approval, "deny")
        assert request.decision()["behavior"] == "deny"


def test_a_request_outlives_the_connection_and_comes_again_in_order(linked, pairing):
    claude = Agent(linked)
    with pairing.connect(["answers"]) as phone:
        asking = claude.ask("AskUserQuestion", questions=QUESTIONS)
        question = phone.expect("question")
        request = claude.ask("Bash", command="ls")
        approval = phone.expect("approval")
        phone.send("bye")
        phone.last_words()

    with pairing.connect(["prefs", "answers"]) as phone:
        assert phone.sync()[:3] == [approval, question, {"type": "prefs", "outfit": "auto"}]
        phone.decide(approval, "allow")
        assert request.decision() == {"behavior": "allow"}
        asking.close()
        phone.expect("approvalResolved", lambda line: line == resolved(question))


@pytest.mark.parametrize("command", ["config set link off", "link revoke Pixel"])
def test_a_request_is_handed_back_once_no_phone_can_come(linked, command):
    del linked.env["HOB_LINK"]
    linked.output("config", "set", "link", "on")
    with linked.running(), pair(linked, "Pixel").connect() as phone:
        request = Agent(linked).ask("Bash", command="ls")
        phone.expect("approval")
        linked.output(*command.split())

        wait_until(lambda: not linked.pending(), "the request to be handed back")
        assert request.decision() is None


def test_an_answer_must_match_its_question_exactly(linked, pairing):
    with pairing.connect(["answers"]) as phone, pairing.connect() as other:
        request = Agent(linked).ask("AskUserQuestion", questions=QUESTIONS)
        question = phone.expect("question")
        mark = question["fingerprint"]
        assert mark == fingerprint(
            CLAUDE, "s1", "AskUserQuestion", "Branch?\nChecks?", request.question()["id"]
        )

        other.send("answer", fingerprint=mark, picks=[["main"], ["a"]])
        other.decide(question, "allow")
        phone.decide(question, "deny")
        for picks in (
            None,
            [["main"]],
            ["main", "a"],
            [["Main"], ["a"]],
            [["main", "开发"], ["a"]],
            [["main"], []],
            [["main"], ["a", "a"]],
            [["main"], ["a"], ["a"]],
        ):
            phone.send("answer", fingerprint=mark, picks=picks)
        assert news(other) == news(phone) == []

        phone.send("answer", fingerprint=mark, picks=[["开发"], ["a", "b"]])
        assert (news(phone), news(other)) == ([resolved(question)], [])
    assert request.decision()["updatedInput"]["answers"] == {
        "Branch?": "开发",
        "Checks?": ["a", "b"],
    }


def test_hob_itself_asks_the_phone(linked, pairing, server):
    scene = {"name": "away", "title": "Away", "summary": "Out", "prompt": "Be\u200d brief."}
    server.script(
        call("ask_user", question="Which?", buttons=["2", "1"]),
        call("save_scene", **scene, act_in=["chatter"]),
        say("Saved."),
    )
    with pairing.connect(["answers"]) as phone, linked.start("ask", "Make a scene") as asking:
        question = phone.expect("question")
        options = [{"label": label, "description": ""} for label in "21"]
        assert question["questions"] == [
            {"question": "Which?", "multiSelect": False, "options": options}
        ]
        phone.send("answer", fingerprint=question["fingerprint"], picks=[["my own words"]])
        phone.send("answer", fingerprint=question["fingerprint"], picks=[["1"]])

        approval = phone.expect("approval")
        [waiting] = linked.pending()
        assert (approval["pillId"], approval["tool"]) == ("agent_hob", "save_scene")
        for shown in (waiting["text"], waiting["warning"], *waiting["details"], "your request"):
            assert shown.replace("\u200d", "‹U+200D›") in approval["command"]
        assert "Be‹U+200D› brief." in approval["command"]
        phone.decide(approval, "allow")
        assert asking.communicate()[0] == "Saved.\n"

    assert server.requests[1].results[0]["button"] == "1"
    assert "on your phone" in linked.output("log")


def test_an_approval_that_leaves_text_out_is_truncated(linked, pairing, server, tmp_path):
    (folder := tmp_path / "desk").mkdir()
    linked.output("config", "set", "folders", str(folder))
    server.script(call("write_file", path=str(folder / "list.txt"), text="a\n" * 99), say("No."))

    with pairing.connect() as phone, linked.start("ask", "Write my list") as asking:
        approval = phone.expect("approval")
        assert (len(approval["command"]) < 500, approval["truncated"]) == (True, True)
        phone.decide(approval, "deny")
        assert asking.communicate()[0] == "No.\n"
    assert list(folder.iterdir()) == []


def test_after_115_seconds_a_decision_is_too_late(linked):
    clock = Clock(linked, datetime(2027, 3, 1, tzinfo=UTC))
    with linked.running(), pair(linked).connect() as phone:
        timely, late = (Agent(linked).ask("Bash", command=word) for word in ("timely", "late"))
        offers = {line["command"]: line for line in (phone.expect("approval") for _ in range(2))}
        clock.advance(seconds=115)
        phone.decide(offers["timely"], "allow")
        assert timely.decision() == {"behavior": "allow"}

        clock.advance(milliseconds=2)
        phone.decide(offers["late"], "allow")
        assert news(phone) == [resolved(offers["timely"]), resolved(offers["late"])]
        assert len(linked.pending()) == 1
        late.close()


def test_diffs_come_on_request_and_at_a_rate(linked):
    linked.env["HOB_LINK_SHARE"] = "diffs"
    clock = Clock(linked, datetime(2027, 3, 1, tzinfo=UTC))

    def fetch(file, pill=CLAUDE):
        phone.send("getDiff", pillId=pill, fileId=file)
        return news(phone)

    with linked.running(), (pairing := pair(linked)).connect(["diffs"]) as phone:
        Agent(linked).use("Write", file_path="/src/诗.txt", content=("文" * 300 + "\n") * 205)
        [file] = session_when(phone, lambda s: "files" in s)["files"]
        assert file == {
            "id": file["id"],
            "name": "诗.txt",
            "added": 205,
            "removed": 0,
            "isNew": True,
        }

        with pairing.connect(["diffs"]) as other:
            parts = fetch(file["id"])
            assert news(other) == []
        assert [(part["part"], part["truncated"]) for part in parts] == [
            (n, True) for n in range(3)
        ]
        lines = [line for part in parts for line in part["lines"]]
        assert lines == [["@", "@@ 1"], *[["+", "文" * 300]] * 199]

        assert fetch(-1) == fetch(0.5) == fetch("0") == fetch(0, "") == fetch(0, "é" * 33) == []
        for _ in range(19):
            [gone] = fetch(99)
            assert (gone["gone"], gone["lines"], gone["parts"]) == (True, [], 1)
        assert fetch(99) == []
        clock.advance(seconds=10)
        assert fetch(99) == [gone]


@pytest.mark.full
def test_changes_are_grouped_and_sent_only_if_they_differ(linked, pairing):
    claude = Agent(linked)
    with pairing.connect(["details"]) as phone:
        for number in range(60):
            claude.fire("PreToolUse", tool_name="Bash", tool_input={"command": f"make {number}"})
        session = session_when(phone, lambda s: s["statusText"].endswith("make 59"))
        assert len(session["steps"]) == session["stepCount"] == 20

        pairing.connect().close()
        claude.fire("StopFailure")
        session_when(phone, lambda s: s["state"] == "error")
    lines = phone.transcript.splitlines()
    assert len(set(lines)) == len(lines) < 60


@pytest.mark.full
def test_a_crowd_of_sessions_in_any_script_fits_a_line(linked, pairing):
    for number in range(17):
        agent = Agent(linked, session=f"s{number}", cwd="/" + "😀" * 70)
        for edit in range(21):
            agent.use("Write", file_path=f"/{edit}" + "😀" * 90, content="x")
    report(linked)

    with pairing.connect(CAPS) as phone:
        assert len(phone.sessions) == 16
        assert phone.sessions[-1]["files"][-1]["name"].startswith("20" + "😀" * 77)


@pytest.mark.full
def test_the_recap_comes_when_the_week_ends_and_names_a_project_only_with_details(linked):
    linked.env["HOB_LINK_SHARE"] = "recap,details"
    clock = Clock(linked, datetime(2027, 1, 3, 23, 30, tzinfo=UTC))
    with linked.running():
        work_a_week(linked, clock)
        Agent(linked).fire("Stop")
        pairing = pair(linked)
        with pairing.connect(["recap"]) as phone:
            assert news(phone) == []
            clock.advance(minutes=11)
            recap = phone.expect("recap", lambda line: line["sessions"] == RECAP["sessions"])
            assert recap == {"type": "recap", **RECAP}
        with pairing.connect(["recap", "details"]) as phone:
            assert phone.expect("recap")["project"] == "shop"
