"""The same for the sound server and the speech engines, in the middle of a conversation."""

# ruff: noqa: F811

import pytest

from harness import vitals
from harness.audio import loud_seconds, silence, speech
from harness.engines import VARIABLES
from harness.hob import wait_until
from harness.model_server import say
from test_recovery import kill, surviving
from test_talk import PHRASE, converse, engines, room, spoken, teach  # noqa: F401
from test_uplink import alone  # noqa: F401

pytestmark = pytest.mark.full

STORY = "Once upon a time, a fox lived by the river. " * 99


def begin(hob, room):
    command = hob.start("listen")
    assert "Listening…\n" in command.stderr
    room.await_listener()
    return command


def complaint_of(command):
    return command.communicate(timeout=120)[1]


def test_the_sound_server_while_hob_listens(alone, server, room, engines):
    with surviving(alone):
        command = begin(alone, room)
        room.stop()
        assert "sound server" in complaint_of(command)

        room.start()
        engines.transcripts.append("Hello?")
        assert converse(alone, room, speech("Hello")) == "Hello.\n"
        assert spoken(engines)[-1] == "Hello."


def test_the_sound_server_while_hob_speaks(alone, server, room, engines):
    engines.transcripts += ["Tell me a story.", "Hello?"]
    server.script(say(STORY), say("Hello. [END]"))
    with surviving(alone):
        command = begin(alone, room)
        room.say("Tell me a story")
        wait_until(lambda: len(engines.spoken) >= 3, "the story to be under way")
        room.stop()
        assert "sound server" in complaint_of(command)

        room.start()
        with room.recording() as speakers:
            assert converse(alone, room, speech("Hello")) == "Hello.\n"
            assert loud_seconds(speakers.catch_up())


def test_the_wake_phrase_is_heard_on_a_new_sound_server(alone, server, room, engines, tmp_path):
    engines.transcripts.append("Make tea.")
    with surviving(alone):
        teach(alone, tmp_path)
        room.await_listener()
        room.stop()
        room.start()
        room.await_listener()
        room.play(silence(1) + speech(f"{PHRASE} make some tea"))
        wait_until(lambda: spoken(engines) == ["Hello."], "the answer")


@pytest.mark.parametrize("working_calls", [0, 1], ids=["hearing", "speaking"])
def test_a_cloud_engine(alone, server, room, engines, working_calls):
    engines.hear = lambda _: "Hello?"
    engines.faults += [None] * working_calls + ["drop"] * 20
    with surviving(alone):
        command = begin(alone, room)
        room.say("Hello")
        assert "127.0.0.1" in complaint_of(command)

        engines.faults.clear()
        assert converse(alone, room, speech("Hello")) == "Hello.\n"
        assert spoken(engines)[-1] == "Hello."


def test_the_local_voice(alone, server, room, engines):
    alone.env["HOB_SPEAK_PROVIDER"] = "system"
    engines.hear = lambda _: "Tell me a story."
    server.script(say("Once upon a time, a fox lived by the river. " * 4 + "[END]"))
    with surviving(alone) as instance, room.recording() as speakers:
        command = begin(alone, room)
        room.say("Tell me a story")
        wait_until(lambda: loud_seconds(speakers.sound()), "the story to be under way")
        kill(*vitals.children(instance.pid, "hob-speaker"))
        errors = complaint_of(command)
        # Between two sentences, it is started again and nothing is lost.
        assert "The voice espeak-ng stopped" in errors or loud_seconds(speakers.catch_up()) > 5

        before = loud_seconds(speakers.catch_up())
        server.script(say("The end. [END]"))
        assert converse(alone, room, speech("Go on")) == "The end.\n"
        assert loud_seconds(speakers.catch_up()) > before


@pytest.mark.timeout(400)
def test_whisper(alone, server, room):
    alone.env |= VARIABLES | {"HOB_MUTE": "on", "HOB_VOICE_LANG": "en"}
    with surviving(alone) as instance:
        assert converse(alone, room, speech("What time is it?")) == "Hello.\n"
        (first,) = vitals.children(instance.pid, "whisper-server")
        command = begin(alone, room)
        rested = vitals.busy_seconds(first)
        room.say("Where is the station?")
        wait_until(lambda: vitals.busy_seconds(first) > rested + 0.05, "it to be at work")
        kill(first)

        assert command.communicate(timeout=300)[0] == "Hello.\n"
        assert len(server.requests) == 2
