"""A phone chats with the computer's models, and with Hob."""

import json
import threading
from datetime import UTC, datetime

import pytest

from harness.clock import Clock
from harness.hob import wait_until
from harness.link_phone import pair
from harness.model_server import Response, call, event, refuse, say, stream
from harness.ports import free_port

MODEL, HOB = "server/scripted", "hob/hob"
KEY = "sk-0123456789abcdefghij"


@pytest.fixture
def sharing(linked):
    linked.env |= {"HOB_KEYSTORE": "file", "HOB_BODY": "none"}
    linked.output("config", "set", "link_share", "chat")
    return linked


@pytest.fixture
def held():
    """A reply that begins, and goes on only once `held.go` is set."""

    def chunks():
        yield event({"content": "Once upon a time there was a phone"})
        step.go.wait(60)
        yield from stream({"content": ". The end."}).chunks

    def step(_request):
        return Response(chunks())

    step.go = threading.Event()
    yield step
    step.go.set()


def outcome(phone, name="a"):
    """What the phone ends up showing, or the reason for which it does not."""
    text = ""
    while True:
        message = phone.receive()
        if message.get("id") != name:
            continue
        if message["type"] == "chatError":
            return message["reason"]
        if message["type"] == "chatDone":
            return message.get("text", text)
        assert len(message["text"].encode()) <= 8192
        text += message["text"]


def ask(phone, text, model=MODEL, name="a"):
    phone.send("chatSend", id=name, model=model, text=text)
    return outcome(phone, name)


def begin(phone, model=MODEL):
    phone.send("chatSend", id="a", model=model, text="A story, please")
    assert phone.expect("chatDelta")["text"].startswith("Once upon")


def offered(phone):
    phone.send("chatModels")
    return [model["id"] for model in phone.expect("chatModels")["models"]]


def words(request):
    return [message["content"] for message in request.messages if message["role"] != "system"]


def test_a_conversation_is_text_alone_and_is_not_kept(sharing, server):
    sharing.env["HOB_LINK_CHAT_MODELS"] = "scripted, big/one"
    sharing.output("notes", "add", "key", "The spare key is under the fern")
    server.script(say("Oslo."), say("汉" * 10000), call("recall", query="key"), say("Hello."))
    with sharing.running(), pair(sharing).connect(["chat"]) as phone:
        assert offered(phone) == [MODEL, "server/big/one"]
        assert ask(phone, "Hi", HOB) == "not_allowed"
        assert ask(phone, "Norway's capital?") == "Oslo."
        assert ask(phone, "More", "server/big/one") == "汉" * 10000
        assert ask(phone, "Use a tool") == "provider"
        phone.send("chatReset")
        assert ask(phone, "Anew") == "Hello."
        assert json.loads(sharing.output("history", "--json")) == []

    assert [request.body["model"] for request in server.requests[:2]] == ["scripted", "big/one"]
    assert words(server.requests[1]) == ["Norway's capital?", "Oslo.", "More"]
    assert words(server.requests[3]) == ["Anew"]
    assert not any("tools" in r.body or b"fern" in r.raw for r in server.requests)


def test_one_answer_runs_at_a_time_beside_hobs_own_turn(sharing, server, held):
    server.script(held, say("Hob's own."), held, held, say("Hello."))
    with sharing.running():
        pairing = pair(sharing)
        with pairing.connect(["chat"]) as phone, pair(sharing, "Two").connect(["chat"]) as other:
            begin(phone)
            assert ask(other, "Hi", name="b") == "busy"
            assert sharing.output("ask", "Hi").strip() == "Hob's own."
            other.send("chatCancel", id="a")
            phone.send("chatCancel", id="b")
            assert not [m for m in other.sync() + phone.sync() if m["type"] == "chatError"]
            phone.send("chatCancel", id="a")
            assert outcome(phone) == "canceled"
            assert b"Hob's own" not in phone.transcript

            begin(phone)
            phone.send("chatReset")
            assert outcome(phone) == "canceled"

            begin(phone)
            phone.send("bye")
            phone.last_words()
            assert ask(other, "Now?", name="b") == "Hello."
            assert b"Once upon" not in other.transcript
    assert words(server.requests[-1]) == ["Now?"]


def test_no_key_secret_or_providers_text_reaches_the_phone(sharing, server):
    sharing.output("vault", "add", "Bank", stdin="hunter2-hunter2\n")
    echo = stream({"content": f"It is {KEY[:9]}"}, {"content": f"{KEY[9:]}, hunter2-hunter2."})
    server.script(*[refuse(401, f"Wrong key {KEY}")] * 2, refuse(402, f"Broke: {KEY}"), echo)
    with sharing.running(), pair(sharing).connect(["chat"]) as phone:
        assert ask(phone, "Hi") == "no_key"
        sharing.output("config", "set", "llm_api_key", stdin=KEY)
        assert ask(phone, "Hi") == "auth"
        assert ask(phone, "Hi") == "provider"
        assert ask(phone, "Is it hunter2-hunter2?") == "It is [secret], [secret]."
    assert not any(part in phone.transcript for part in (b"sk-0", b"Wrong", b"Broke", b"hunter"))
    assert words(server.requests[-1]) == ["Is it [secret]?"]


def test_twelve_sends_are_taken_in_ten_minutes(sharing, server):
    clock = Clock(sharing, datetime(2027, 3, 14, 9, 0, tzinfo=UTC))
    with sharing.running():
        pairing = pair(sharing)
        with pairing.connect(["chat"]) as phone:
            assert ask(phone, "First") == "Hello."
            clock.advance(seconds=599)
            assert ask(phone, " ") == "empty"
            assert [ask(phone, "Hi") for _ in range(12)] == ["Hello."] * 11 + ["rate"]
        with pairing.connect(["chat"]) as phone:
            assert ask(phone, "Hi") == "rate"
            clock.advance(seconds=1)
            assert [ask(phone, "Hi") for _ in range(2)] == ["Hello.", "rate"]
    assert len(server.requests) == 13


def test_hob_answers_with_a_phones_rights(sharing, server):
    sharing.output("config", "set", "link_chat_hob", "on")
    server.script(
        say("At the desk."), call("list_vault"), call("list_topics"), say("[happy] Done.")
    )
    with sharing.running(), pair(sharing).connect(["chat"]) as phone:
        sharing.output("ask", "Between us")
        assert offered(phone) == [HOB, MODEL]
        phone.send("chatSend", id="a", model=HOB, text="What did we talk of?")
        approval = phone.expect("approval")
        assert [question["caller"] for question in sharing.pending()] == ["phone_turn"]
        phone.decide(approval, "allow")
        assert outcome(phone) == "Done."
        vault, topics = server.requests[-1].results
        assert "from the phone" in vault["error"]
        assert "error" not in topics
        assert b"Between us" not in server.requests[-1].raw

        assert ask(phone, "And then?", HOB) == "Done."
        assert b"What did we talk of?" in server.requests[-1].raw
        phone.send("chatReset")
        assert ask(phone, "Anew", HOB) == "Done."
        assert b"What did we talk of?" not in server.requests[-1].raw
        assert "your phone" in sharing.output("log")


@pytest.mark.full
def test_hob_finishes_the_desks_turn_first_and_stops_for_the_phone(sharing, server, held):
    sharing.output("config", "set", "link_chat_hob", "on")
    server.script(held, say("Yours."), call("list_topics"), say("Hello."))
    with sharing.running(), pair(sharing).connect(["chat"]) as phone:
        with sharing.start("ask", "A story") as desk:
            wait_until(lambda: server.requests, "the desk's request")
            phone.send("chatSend", id="a", model=HOB, text="Never mind")
            phone.send("chatCancel", id="a")
            assert outcome(phone) == "canceled"
            phone.send("chatSend", id="a", model=HOB, text="Mine")
            phone.sync()
            held.go.set()
            assert "The end." in desk.communicate()[0]
        assert outcome(phone) == "Yours."
        assert b"Once upon" not in phone.transcript

        phone.send("chatSend", id="a", model=HOB, text="Topics?")
        phone.expect("approval")
        phone.send("chatCancel", id="a")
        phone.expect("approvalResolved")
        assert sharing.pending() == []
    assert len(server.requests) == 3


@pytest.mark.full
def test_a_switch_stops_the_answer_and_the_conversation(sharing, server, held):
    server.script(say("Oslo."), held, held, say("Hello."))
    with sharing.running():
        pairing = pair(sharing)
        with pairing.connect(["chat"]) as phone:
            assert ask(phone, "Norway's capital?") == "Oslo."
            begin(phone)
            sharing.output("config", "set", "link_chat_models", "none")
            assert outcome(phone) == "not_allowed"
        sharing.output("config", "unset", "link_chat_models")
        sharing.pending()
        with pairing.connect(["chat"]) as phone:
            begin(phone)
            sharing.output("config", "set", "link_share", "none")
            assert outcome(phone) == "off"
        sharing.output("config", "set", "link_share", "chat")
        sharing.pending()
        with pairing.connect(["chat"]) as phone:
            assert ask(phone, "Anew") == "Hello."
            assert words(server.requests[-1]) == ["Anew"]
            server.script(held)
            begin(phone)


@pytest.mark.full
def test_a_conversation_that_is_too_long_loses_its_start(sharing, server):
    full = refuse(400, "This model's maximum context length is 4096 tokens")
    server.script(say("1"), say("2"), full, say("3"))
    with sharing.running(), pair(sharing).connect(["chat"]) as phone:
        assert [ask(phone, text) for text in "abc"] == ["1", "2", "3"]
    assert words(server.requests[-1]) == ["b", "2", "c"]


@pytest.mark.full
@pytest.mark.parametrize("reason", ["unreachable", "rate"])
def test_a_model_that_cannot_be_asked(sharing, server, reason):
    if reason == "rate":
        sharing.env |= {"HOB_LLM_PAID": "on", "HOB_DAILY_TOKENS": "10"}
    else:
        sharing.env["HOB_LLM_BASE_URL"] = f"http://127.0.0.1:{free_port()}/v1"
    with sharing.running(), pair(sharing).connect(["chat"]) as phone:
        assert ask(phone, "Hi") == reason
    assert server.requests == []
