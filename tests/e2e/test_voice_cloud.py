"""The cloud's speech engines, against strict servers on loopback."""

import json
import wave

import pytest

from harness import audio
from harness.ports import free_port
from harness.speech import KEY, Google, OpenAI, Volcengine, sound_of

LOOKS = ("hob", "ember", "moss", "pebble", "wisp", "magpie")


@pytest.fixture(params=[OpenAI, Google, Volcengine])
def service(request, hob):
    mock = request.param()
    hob.env |= mock.variables
    yield mock
    mock.close()
    assert mock.complaints == []


@pytest.fixture(scope="module")
def words():
    return audio.speech("What time is it in Oslo?")


@pytest.fixture
def transcribe(hob, tmp_path, words):
    (tmp_path / "in.wav").write_bytes(audio.to_wav(words))
    return lambda: hob.run("transcribe", str(tmp_path / "in.wav"))


@pytest.fixture
def say(hob, tmp_path):
    def run(text="Hello there."):
        (tmp_path / "out.wav").unlink(missing_ok=True)
        return hob.run("say", text, "--out", str(tmp_path / "out.wav"))

    return run


def only(*kinds):
    return pytest.mark.parametrize("service", kinds, indirect=True)


def variable(service, ending):
    return next(name for name in service.variables if name.endswith(ending))


def assert_fails(done, words):
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr
    assert "7Qm2" not in done.stderr


def test_it_hears(hob, service, transcribe, words):
    hob.env["HOB_VOICE_LANG"] = "zh"
    service.transcripts.append("奥斯陆现在几点？")
    assert transcribe().stdout == "奥斯陆现在几点？\n"
    assert words[len(words) // 8 * 2 : len(words) // 4 * 2] in service.heard[0]
    expected = {OpenAI: ["zh"], Google: ["cmn-Hans-CN"], Volcengine: []}
    assert service.languages == expected[type(service)]


def test_it_speaks_but_never_a_secret(hob, service, say, tmp_path):
    hob.env["HOB_KEYSTORE"] = "file"
    hob.output("vault", "add", "Bank", stdin="quince-marmalade")
    assert say("Zoë 的密码是 quince-marmalade").returncode == 0
    (spoken,) = service.spoken
    assert spoken.text.startswith("Zoë 的密码是")
    assert "quince" not in spoken.text
    with wave.open(str(tmp_path / "out.wav")) as file:
        assert file.getframerate() == 24000
        assert file.readframes(file.getnframes()) == sound_of(spoken.text)


def test_a_wrong_key_and_a_spent_quota_are_named(hob, service, say, transcribe):
    service.faults.append("quota")
    assert_fails(say(), "a quota or a rate limit")
    name = variable(service, "_KEY")
    hob.env[name] = f"{KEY}-old"
    assert_fails(transcribe(), f"hob config set {name[4:].lower()}")


@only(Volcengine)
def test_doctor_follows_the_engine_and_finds_its_key_in_the_keystore(hob, service):
    def levels():
        findings = json.loads(hob.run("doctor", "--json").stdout)
        return [each["level"] for each in findings if each["id"] in ("voice_key", "voice_host")]

    del hob.env["HOB_VOLCENGINE_API_KEY"]
    assert levels() == ["warn"]
    hob.output("config", "set", "volcengine_api_key", stdin=KEY)
    assert levels() == ["ok", "ok"]
    assert KEY not in hob.output("config", "list")


@pytest.mark.full
def test_each_look_has_its_voice(hob, service, say):
    for look in LOOKS:
        hob.env["HOB_BALL"] = look
        assert say().returncode == 0
    assert len({each.voice for each in service.spoken}) == len(LOOKS)
    hob.env["HOB_CLOUD_VOICE"] = "nobody"
    assert_fails(say(), "Invalid voice nobody")


@pytest.mark.full
@pytest.mark.parametrize(
    ("fault", "words_of_it"),
    [
        ("quota", "a quota"),
        ("drop", "Check the network"),
        ("flood", "too much"),
        ("garble", "Check"),
    ],
)
def test_a_server_that_misbehaves(service, say, transcribe, fault, words_of_it):
    service.faults.extend([fault] * 9)
    assert_fails(say(), words_of_it)
    assert_fails(transcribe(), words_of_it)


@pytest.mark.full
def test_no_network(hob, service, say, transcribe):
    hob.env[variable(service, "_URL")] = f"http://127.0.0.1:{free_port()}"
    assert_fails(say(), "Cannot connect to 127.0.0.1")
    assert_fails(transcribe(), "Cannot connect to 127.0.0.1")


@pytest.mark.full
@only(Volcengine)
def test_a_final_that_never_comes(service, transcribe):
    service.faults.append("stall")
    assert_fails(transcribe(), "did not answer in time")


@pytest.mark.full
@only(Google)
def test_google_needs_its_project(hob, service, transcribe):
    hob.env["HOB_GOOGLE_PROJECT"] = "999"
    assert_fails(transcribe(), "Permission denied on resource project 999")
    del hob.env["HOB_GOOGLE_PROJECT"]
    assert_fails(transcribe(), "hob config set google_project")


@pytest.mark.full
@only(OpenAI)
def test_a_server_of_ones_own_needs_no_key_and_gets_long_text_in_pieces(hob, service, say):
    service.key = None
    del hob.env["HOB_OPENAI_SPEECH_KEY"]
    text = " ".join(f"word{n}" for n in range(600))
    assert say(text).returncode == 0
    assert " ".join(each.text for each in service.spoken) == text
