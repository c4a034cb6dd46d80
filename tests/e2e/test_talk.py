"""The spoken conversation on a real PulseAudio, and the marks that a reply loses on every path."""

# ruff: noqa: F811

import json
import threading
from functools import cache

import pytest

from harness.audio import SoundServer, fan, from_wav, loud_seconds, silence, speech, to_wav
from harness.engines import VARIABLES
from harness.hob import wait_until
from harness.model_server import Response, call, event, say, stream
from harness.ports import free_port
from harness.script import Play, tap
from harness.speech import OpenAI
from serving import Served, serve
from test_hub_bodies import hub, invite  # noqa: F401
from test_uplink import alone  # noqa: F401

PHRASE = "Hello there, Marmalade"
WRITTEN = "[happy] Run **this**, with a[rest]:\n```sh\n# all\nls *a* [sad]\n```\n[END]"
PLAIN = "Run this, with a[rest]:\n# all\nls *a* [sad]"


@pytest.fixture
def room(hob):
    with SoundServer() as sound:
        hob.env |= sound.variables | {"HOB_KEYSTORE": "file"}
        yield sound


@pytest.fixture
def engines(hob):
    service = OpenAI()
    hob.env |= service.variables
    yield service
    service.close()
    assert service.complaints == []


def spoken(engines):
    return [each.text for each in engines.spoken]


def letter_by_letter(text):
    return stream(*({"content": letter} for letter in text))


def haltingly(engines):
    """A reply whose end is written only once its first sentence has gone to the voice."""

    def chunks():
        yield event({"content": "[hap"}) + event({"content": "py] It is **noon**. "})
        wait_until(lambda: engines.spoken, "the first sentence")
        yield from say("Enjoy it. [END]").chunks

    return Response(chunks())


def converse(hob, room, sound):
    """What `hob listen` prints."""
    command = hob.start("listen")
    while (line := command.stderr.readline()) != "Listening…\n":
        assert line
    room.await_listener()
    room.play(sound)
    output, errors = command.communicate(timeout=120)
    assert command.returncode == 0, errors
    return output


def teach(hob, tmp_path):
    takes = [tmp_path / f"{speed}.wav" for speed in (140, 150, 160)]
    for take in takes:
        take.write_bytes(to_wav(silence(0.5) + speech(PHRASE, speed=int(take.stem)) + silence(0.5)))
    hob.output("wake", "teach", *takes)


def test_marks_are_not_shown_or_kept_and_code_is_whole(alone, server):
    server.script(letter_by_letter(WRITTEN), say("[wave] [END]"), say("Yes."))

    assert alone.output("ask", "how?") == f"{PLAIN}\n"
    assert alone.output("ask", "thanks") == "\n"
    alone.output("ask", "still there?")

    kept = [m["content"] for m in server.requests[-1].messages if m["role"] == "assistant"]
    assert kept == [PLAIN, "…"]
    assert "[happy]" not in alone.output("history")


def test_listen_needs_no_instance_and_speaks_early(alone, server, room, engines):
    engines.transcripts.append("What time is it?")
    server.script(haltingly(engines))

    assert converse(alone, room, speech("What time?")) == "It is noon. Enjoy it.\n"
    assert " · spoken] What time is it?" in server.requests[0].messages[-1]["content"]
    assert spoken(engines) == ["It is noon.", "Enjoy it."]


def test_listen_without_a_sound_server_says_so(alone):
    alone.env["PULSE_SERVER"] = "unix:/dev/null"
    done = alone.run("listen")

    assert done.returncode == 1
    assert "sound" in done.stderr


@pytest.mark.full
def test_a_hubs_reply_is_spoken_early_and_cleaned_once(hub, alone, server, room, engines):
    invite(hub, alone, "desk")
    engines.transcripts.append("What time is it?")
    server.script(haltingly(engines), letter_by_letter(WRITTEN))

    with hub.serving():
        assert converse(alone, room, speech("What time?")) == "It is noon. Enjoy it.\n"
        assert alone.output("ask", "how?") == f"{PLAIN}\n"
    assert spoken(engines) == ["It is noon.", "Enjoy it."]
    marked = [" · spoken] " in request.messages[-1]["content"] for request in server.requests]
    assert marked == [True, False]


def test_a_program_has_words_spoken(alone, room, engines):
    alone.env["HOB_PORT"] = str(port := free_port())
    with alone.running(), room.recording() as speakers:
        driver = Served(alone, port).driver()
        assert driver.call("tts.speak", text="[wave] *Hi*") == {"spoken": True, "chars": 11}
        wait_until(lambda: loud_seconds(speakers.sound()), "the sound")
        assert room.hob_streams() == 0

        alone.output("config", "set", "mute", "on")
        alone.output("stop")
        assert driver.call("tts.speak", text="Hush")["note"] == "Hob is muted."
    assert spoken(engines) == ["Hi"]


@pytest.mark.full
def test_a_secret_is_scrubbed_before_it_is_cut_into_sentences(alone, room, engines):
    alone.output("vault", "add", "Bank", stdin="quince_jam. plum")
    with serve(alone) as served:
        assert served.driver().call("tts.speak", text="quince_jam. plum is the one")["spoken"]
    assert spoken(engines) == ["secret is the one"]


@pytest.mark.full
def test_nothing_is_spoken_into_a_call_that_hob_did_not_know_of(alone, room, engines):
    with serve(alone) as served:
        driver = served.driver()
        with room.call():
            for _ in range(2):
                assert "in a call" in driver.call("tts.speak", text="One. Two. Three.")["note"]
        wait_until(lambda: driver.call("tts.speak", text="Four.")["spoken"], "the call's end")


@pytest.mark.full
def test_hob_ends_cleanly_in_the_middle_of_an_answer(alone, server, room, engines):
    engines.transcripts.append("Tell me a story.")
    server.script(say("Once upon a time, a fox lived by the river. " * 99))

    with serve(alone) as served:
        command = alone.start("listen")
        room.await_listener()
        room.say("Tell me a story")
        wait_until(lambda: len(engines.spoken) >= 3, "the story to be under way")
        served.driver().ask("tts.speak", text="And this waits behind it.")
    command.communicate(timeout=30)
    assert len(engines.spoken) < 99


@cache
def at_24_khz(text):
    """The same voice as the person's, only resampled."""
    samples = memoryview(speech(text)).cast("h")
    return b"".join(
        samples[i * 2 // 3].to_bytes(2, "little", signed=True) for i in range(len(samples) * 3 // 2)
    )


@pytest.mark.full
def test_noise_and_its_own_echo_start_no_turn(alone, server, room, engines):
    engines.hear, engines.voice = lambda _: "Thank you.", at_24_khz
    server.script(say("You are welcome. It was no trouble at all, so ask me again at any time."))
    room.echo()

    assert converse(alone, room, silence(2) + fan(3)) == ""
    assert server.requests == []
    converse(alone, room, speech("Thank you"))
    assert len(server.requests) == len(engines.heard) == 1


@pytest.mark.full
def test_the_person_interrupts_through_the_echo(alone, server, room, engines):
    engines.transcripts += ["Tell me a story.", "What about Rome?"]
    engines.voice = at_24_khz
    server.script(say("Once upon a time, a fox lived by the river. " * 20), say("Fine. [END]"))
    room.echo()

    def interrupt():
        wait_until(lambda: len(engines.spoken) >= 5, "the story to be under way")
        room.say("Wait, what about Rome?", voice="en-us+f3")

    person = threading.Thread(target=interrupt)
    person.start()
    converse(alone, room, speech("Tell me a story"))
    person.join()
    assert "What about Rome?" in server.requests[1].messages[-1]["content"]
    assert "cut your last answer short" in server.requests[1].messages[-1]["content"]
    assert "cut your last" not in server.requests[0].messages[-1]["content"]
    assert len(engines.spoken) < 20


@pytest.mark.full
def test_a_promise_and_a_question_are_spoken_once_a_phrase_is_taught(
    alone, server, room, engines, tmp_path
):
    engines.transcripts += ["Make tea.", "Green."]
    server.script(
        call("ask_user", question="[curious] Which?", buttons=["Black", "Green"]),
        say("On it. [END]"),
    )

    with alone.running():
        assert room.hob_streams() == 0
        teach(alone, tmp_path)
        room.await_listener()
        room.play(silence(1) + speech(f"{PHRASE} make some tea"))
        wait_until(lambda: len(engines.spoken) == 2, "the question")
        wait_until(lambda: not room.hob_streams("sink-inputs"), "its end")
        room.say("Green")
        wait_until(lambda: len(engines.spoken) == 3, "the answer")

        server.script(say("Your tea is ready."))
        alone.call("todo", what="Tea", at="in 2 seconds")
        wait_until(lambda: len(engines.spoken) == 4, "the promise", 90)
    choices = "Black, Green, or something else?"
    assert spoken(engines) == ["Which?", choices, "On it.", "Your tea is ready."]
    assert server.requests[1].results[0]["button"] == "Green"


@pytest.mark.full
@pytest.mark.timeout(600)
def test_from_the_phrase_through_an_app_to_the_speakers(hob, server, room, form, tmp_path):
    """With the real whisper.cpp, and no mock but the model."""
    play = Play([tap("Two"), lambda _: say("[happy] I pressed the **second** button. [END]")], {})
    server.script(play)
    hob.env |= VARIABLES | {"HOB_VOICE_LANG": "en"}
    request = tmp_path / "request.wav"  # The smallest Whisper mishears espeak-ng.
    hob.output("say", "Please press the second button.", "--out", request)
    teach(hob, tmp_path)

    with hob.running(), room.recording() as speakers:
        room.await_listener()
        room.play(silence(1) + speech(PHRASE) + from_wav(request.read_bytes()))
        wait_until(lambda: "I pressed" in hob.output("history"), "the answer", 300)
        wait_until(lambda: not room.hob_streams("sink-inputs"), "its end", 120)
        (tmp_path / "heard.wav").write_bytes(to_wav(speakers.catch_up()))
        heard = hob.output("transcribe", tmp_path / "heard.wav").lower()

    assert "second button" in json.dumps(server.requests[0].messages[-1]).lower()
    assert form.events("clicked") == [["Two"]]
    assert "the second button" in heard
    assert "happy" not in heard
