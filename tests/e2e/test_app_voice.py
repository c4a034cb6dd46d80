"""Conversations, the wake phrase and meetings in the Android app, with a stand-in for its shell."""

import array
import json

import pytest

from harness.app_sound import Handset, encode, tone
from harness.audio import fan, silence, speech
from harness.hob import wait_until
from harness.model_server import say
from harness.speech import OpenAI, Volcengine

PHRASE = "Hello there, Marmalade"


@pytest.fixture
def phone(hob):
    hob.env |= {"HOB_BODY": "none", "HOB_KEYSTORE": "file", "HOB_FOLLOW_UP_SECONDS": "0"}
    return Handset()


def utterance(text, speed=150):
    return silence(1) + speech(text, speed=speed) + silence(1)


def finish(command):
    output, errors = command.communicate(timeout=60)
    assert command.returncode == 0, errors
    return output


def converse(hob, phone, text):
    command = hob.start("listen")
    phone.say(utterance(text))
    return command


def last_request(server):
    return server.requests[-1].messages[-1]["content"]


def inbox(hob):
    return hob.output("inbox")


def test_a_conversation_with_the_phones_own_engines(hob, server, phone):
    phone.transcripts.append("What time is it?")
    server.script(say("It is noon. 好的。"))

    with phone.running(hob) as shell:
        assert finish(converse(hob, phone, "What time?")) == "It is noon. 好的。\n"
        wait_until(lambda: not phone.microphone, "the microphone to close")
        phone.await_focus("none")
    assert "What time is it?" in last_request(server)
    said = [(each["text"], each["language"]) for each in shell.sent("speech.speak")]
    assert said == [("It is noon.", "en"), ("好的。", "zh")]
    assert speech("What time?")[:16000] in phone.fed[1]
    assert shell.sent("audio.record")[0]["cancels_echo"]
    assert [each["kind"] for each in shell.sent("audio.focus")] == ["duck", "none"]


def test_before_android_13_the_recogniser_listens_by_itself(hob, server, phone):
    hob.env["HOB_FOLLOW_UP_SECONDS"] = "5"
    phone.takes_sound = False
    phone.transcripts.append("Hello")
    server.script(say("Hi."))

    def session(number):
        phone.say(silence(0.1))
        return phone.session and phone.session["id"] == number

    with phone.running(hob) as shell:
        command = hob.start("listen")
        for number in (1, 2):  # The request, and a follow-up in which nothing is said.
            wait_until(lambda number=number: session(number), "the recogniser")
            phone.conclude(number)
        assert finish(command) == "Hi.\n"

        meeting = hob.start("meetings", "start")
        phone.await_focus("exclusive")
        phone.say(fan(0.2))
        assert "Choose a cloud engine" in meeting.communicate(timeout=60)[1]
    assert [each["fed"] for each in shell.sent("speech.listen")] == [False, False]
    assert not shell.sent("speech.feed")


@pytest.mark.full
@pytest.mark.parametrize("cloud", [OpenAI, Volcengine])
def test_a_conversation_with_a_cloud_engine(hob, server, phone, cloud):
    service = cloud()
    hob.env |= service.variables
    service.transcripts.append("What time is it?")
    server.script(say("It is noon."))

    try:
        with phone.running(hob) as shell:
            assert finish(converse(hob, phone, "What time?")) == "It is noon.\n"
    finally:
        service.close()
    assert service.voice("It is noon.") in b"".join(phone.played.values())
    assert not shell.sent("speech.listen") + shell.sent("speech.speak") + service.complaints


@pytest.mark.full
@pytest.mark.parametrize(
    ("rate", "channels", "bits"), [(22050, 1, 16), (48000, 2, 32), (8000, 1, 8), (24000, 1, 16)]
)
def test_a_voice_of_any_format_keeps_its_pitch(hob, server, phone, rate, channels, bits):
    samples = [each for each in tone(rate) for _ in range(channels)]
    sound = {
        8: bytes(round(128 + 128 * each) for each in samples),
        16: array.array("h", (round(32768 * each) for each in samples)).tobytes(),
        32: array.array("f", samples).tobytes(),
    }[bits]
    phone.voice = {"rate": rate, "channels": channels, "bits": bits, "pcm": encode(sound)}
    phone.transcripts.append("Hum")
    server.script(say("Hmm."))

    with phone.running(hob):
        finish(converse(hob, phone, "Hum for me"))
    played = array.array("h", phone.played[max(phone.played)])[-4700:]
    wanted = [32768 * each for each in tone(24000, 0.3)]
    errors = [
        max(abs(a - b) for a, b in zip(played, wanted[shift:], strict=False)) for shift in range(60)
    ]
    assert min(errors) < 1200  # Half a sample out of step is 950.


@pytest.mark.full
@pytest.mark.parametrize("news", ["audio.ousted", "audio.call"])
def test_an_answer_that_loses_the_sound_goes_to_the_inbox(hob, server, phone, news):
    hob.env["HOB_FOLLOW_UP_SECONDS"] = "5"
    phone.transcripts.append("Tell me a story.")
    server.script(say("Once upon a time."))

    with phone.running(hob) as shell:
        teach(hob, phone)
        wake(phone)
        phone.plays = False
        phone.say(utterance("Tell me a story"))
        shell.expect("audio.drain", 2)
        shell.tell(news, active=True)
        wait_until(lambda: "Once upon a time." in inbox(hob), "the letter")
        phone.await_focus("none")
        assert len(shell.sent("audio.close")) == len(shell.sent("audio.open"))


def teach(hob, phone):
    command = hob.start("wake", "teach")
    for take, speed in enumerate((140, 150, 160), 1):
        wait_until(lambda take=take: len(phone.shell.sent("audio.record")) >= take, "a take")
        phone.await_focus("exclusive")
        phone.say(silence(0.5) + speech(PHRASE, speed=speed) + silence(1))
    finish(command)
    phone.await_focus("none")
    wait_until(lambda: len(phone.shell.sent("audio.record")) > 3, "the wait for the phrase")


def wake(phone):
    phone.say(silence(1.5) + speech(PHRASE) + silence(1))
    phone.shell.expect("audio.close")  # The chime's end.


@pytest.mark.full
def test_the_wake_phrase_is_taught_and_rests_during_a_call(hob, server, phone):
    phone.transcripts.append("What time is it?")
    server.script(say("Noon."))

    with phone.running(hob) as shell:
        teach(hob, phone)
        assert (phone.microphone["frames"], phone.microphone["cancels_echo"]) == (5, False)
        shell.tell("audio.call", active=True)
        phone.say(utterance(PHRASE) + utterance("Do not listen"))
        shell.tell("audio.call", active=False)
        wake(phone)
        phone.say(utterance("What time?"))
        wait_until(lambda: phone.spoken == ["Noon."], "the answer")
        phone.await_focus("none")
        assert phone.microphone
    assert len(shell.sent("speech.listen")) == 1


@pytest.mark.full
def test_the_permission_is_asked_for_when_it_is_needed(hob, server, phone):
    phone.is_permitted = phone.grants = False
    phone.transcripts.append("Hello")
    server.script(say("Hi."))

    with phone.running(hob):
        assert "may not use the microphone" in hob.run("listen").stderr
        wait_until(lambda: not phone.microphone, "the microphone to close")
        phone.grants = True
        assert finish(converse(hob, phone, "Hello there")) == "Hi.\n"


@pytest.mark.full
@pytest.mark.parametrize(
    ("error", "words"), [(-1, "no speech recogniser"), (2, "its server"), (4, "error 4")]
)
def test_the_recognisers_errors_are_explained(hob, phone, error, words):
    phone.transcripts.append(error)

    with phone.running(hob):
        assert words in converse(hob, phone, "Hello there").communicate(timeout=60)[1]


@pytest.mark.full
def test_a_busy_recogniser_is_given_the_sound_again(hob, server, phone):
    phone.transcripts += [8, 11, "Hello"]
    server.script(say("Hi."))

    with phone.running(hob):
        assert finish(converse(hob, phone, "Hello there")) == "Hi.\n"
    assert phone.fed[1] == phone.fed[3] != b""


def test_a_call_ends_a_meeting_and_its_minutes_are_written(hob, server, phone):
    phone.transcripts += ["We ship the quinces", "on Friday."]
    server.script(say("Done."))

    with phone.running(hob) as shell:
        command = hob.start("meetings", "start", "Planning")
        phone.say(speech("We ship"))
        finish(command)
        assert phone.focus == "exclusive"
        phone.say(silence(31) + speech("on Friday"))
        shell.tell("audio.call", active=True)
        wait_until(lambda: server.requests, "the request for minutes")
        meeting = json.loads(hob.output("meetings", "show", "--json"))
        phone.await_focus("none")
    assert meeting["stopped_by"] == "focus"
    assert "quinces" in last_request(server)
    assert "on Friday." in last_request(server)
    assert len(phone.fed) == 2


@pytest.mark.full
def test_a_meeting_needs_the_focus_and_cannot_have_the_speakers(hob, phone):
    with phone.running(hob) as shell:
        assert "what other apps play" in hob.refusal("start_meeting", speakers=True)
        wait_until(lambda: not phone.microphone and phone.focus == "none", "the end of that")

        command = hob.start("meetings", "start")
        phone.await_focus("exclusive")
        shell.tell("audio.ousted")
        assert "taken over the sound" in command.communicate(timeout=60)[1]
        assert hob.call("meeting_status") == {"recording": False}
