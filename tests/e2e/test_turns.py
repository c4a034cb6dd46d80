"""The mind's loop, against scripted model servers."""

import json
import re
import signal
import threading

import pytest

from harness.hob import Hob, eid_of, line_of, wait_until
from harness.model_server import (
    Response,
    call,
    calls,
    document,
    event,
    refuse,
    say,
    stream,
    tool_call,
)


def images_in(request):
    return [
        part
        for message in request.messages
        if isinstance(message["content"], list)
        for part in message["content"]
        if part["type"] == "image_url"
    ]


def tool_names(request):
    return [tool["function"]["name"] for tool in request.body.get("tools", [])]


def test_the_prefix_is_constant_and_the_history_only_grows(living, server):
    server.script(call("list_windows"), say("One."), say("Two."))

    assert living.output("chat", stdin="first\r\n\nsecond\n") == "One.\nTwo.\n"
    first, _, last = server.requests
    assert re.fullmatch(
        r"\[now \d{4}-\d\d-\d\d \w{3} \d\d:\d\d\] first", first.messages[1]["content"]
    )
    assert last.messages[:2] == first.messages
    assert last.body["tools"] == first.body["tools"]
    assert len(first.raw) <= 13000


def test_further_tools_are_loaded_wrapped_or_called_directly(hob, server):
    server.script(
        call("load_tools", group="windows"),
        call("use_tool", name="list_windows", arguments={}),
        call("list_installed_apps"),
        call("no_such_tool"),
        call("scroll", direction="sideways"),
        say("Done."),
    )
    hob.output("ask", "go")

    loaded, windows, apps, unknown, invalid = server.requests[-1].results
    assert "list_windows" not in tool_names(server.requests[-1])
    assert "list_windows" in [tool["name"] for tool in loaded["tools"]]
    assert windows == {"count": 0, "windows": []}
    assert apps["count"] > 0
    assert "unknown tool" in unknown["error"]
    assert "up, down, left, right" in invalid["error"]


def test_the_step_cap_ends_with_the_models_answer(hob, server):
    hob.env["HOB_MAX_STEPS"] = "2"
    server.script(call("list_windows"), call("get_screen_element"), say("I got half way."))

    result = json.loads(hob.output("ask", "--json", "go"))
    assert result == {"answer": "I got half way.", "ended": "step_cap", "steps": 2}
    assert server.requests[-1].body["tool_choice"] == "none"


def test_a_model_that_only_repeats_is_cut_off_with_an_answer(hob, server):
    server.script(call("list_windows"))

    assert "kept repeating" in hob.output("ask", "go")
    assert ["error" in r for r in server.requests[-1].results] == [False, False, False, True]


def test_repeats_that_change_the_screen_are_progress(hob, server):
    zeros = [call("press_keys", keys="0") for _ in range(5)]
    server.script(
        call("launch_app", label="Calculator"), call("press_keys", keys="1"), *zeros, say("Ok")
    )

    assert hob.output("ask", "go") == "Ok\n"
    assert line_of(server.requests[-1].screen, "", "Text").endswith('value="100000"')


def test_after_a_failed_action_the_steps_other_actions_do_not_run(hob, server, form):
    steps = [("tap_screen_element", {"eid": "e999"}), ("press_keys", {"keys": "space"})]
    server.script(calls(*steps, ("list_windows", {})), say("Oh."))
    hob.output("ask", "go")

    _, skipped, read = server.requests[-1].results
    assert "Not run" in skipped["error"]
    assert read["count"] == 1
    assert form.events("clicked") == []


def test_keys_do_not_follow_the_person_into_another_window(hob, server, form, tmp_path):
    person = Hob(tmp_path / "person")

    def think_while_the_person_switches(request):
        person.call("launch_app", label="Mousepad")
        return call("type_text", text="meant for the form")

    server.script(call("get_screen_element"), think_while_the_person_switches, say("Oh."))
    hob.output("ask", "go")

    assert "Another window" in server.requests[-1].results[-1]["error"]
    assert "meant" not in person.screen()


def test_a_step_cannot_tap_a_label_that_its_own_first_tap_changed(hob, server, form):
    def both(request):
        eids = [eid_of(request.screen, label) for label in ("Rename", "Cancel")]
        return calls(*[("tap_screen_element", {"eid": eid}) for eid in eids])

    server.script(call("get_screen_element"), both, say("Oh."))
    hob.output("ask", "go")

    assert 'now reads "Delete"' in server.requests[-1].results[-1]["error"]
    assert form.events("clicked") == [["Rename"]]


def test_pictures_follow_the_results_and_are_rationed(hob, server):
    step = calls(("take_screenshot", {}), ("list_windows", {}))
    server.script(step, step, step, step, say("Seen."))
    hob.output("ask", "look")

    assert [m["role"] for m in server.requests[1].messages[-3:]] == ["tool", "tool", "user"]
    assert server.requests[1].results[0]["png_base64"] == "<image attached>"
    assert [len(images_in(request)) for request in server.requests] == [0, 1, 2, 2, 2]


def test_a_model_without_vision_gets_no_picture_and_is_told(hob, server):
    hob.env["HOB_LLM_VISION"] = "off"
    server.script(call("take_screenshot"), call("get_screen_element", with_shot=True), say("Ok"))
    hob.output("ask", "look")

    last = server.requests[-1]
    assert "cannot see images" in last.messages[0]["content"]
    assert "take_screenshot" not in tool_names(last)
    assert all("cannot see" in json.dumps(result) for result in last.results)
    assert images_in(last) == []


def test_a_refused_picture_teaches_hob_that_the_model_is_blind(hob, server):
    def text_only(request):
        return refuse(400, "unknown variant `image_url`") if images_in(request) else say("Ok")

    server.script(call("take_screenshot"), text_only)

    assert hob.output("ask", "look") == "Ok\n"
    assert "cannot see images" in server.requests[-1].messages[-1]["content"]
    hob.output("ask", "again")
    assert "take_screenshot" not in tool_names(server.requests[-1])


def test_reasoning_and_signatures_go_back_unchanged(living, server):
    signature = {"google": {"thought_signature": "c2ln+/="}}
    signed = {**tool_call("list_windows"), "extra_content": signature}
    del signed["index"]
    server.script(
        stream(
            {"reasoning_content": "想 "}, {"reasoning_content": "hard\n"}, {"tool_calls": [signed]}
        ),
        stream({"reasoning_content": "done"}, {"content": "One."}),
        say("Two."),
    )
    living.output("ask", "first")
    living.output("ask", "second")

    replies = [m for m in server.requests[-1].messages if m["role"] == "assistant"]
    assert [m["reasoning_content"] for m in replies] == ["想 hard\n", "done"]
    assert replies[0]["tool_calls"][0]["extra_content"] == signature


@pytest.mark.parametrize(
    ("arguments", "runs"),
    [({"group": "windows"}, True), ('"{\\"group\\":\\"windows\\"}"', True), ('{"group":', False)],
)
def test_arguments_in_any_shape(hob, server, arguments, runs):
    first = {"function": {"name": "load_tools", "arguments": arguments}, "index": 0}
    second = {"function": {"name": "list_windows", "arguments": ""}, "index": 1}
    server.script(stream({"tool_calls": [first, second]}), say("Ok"))
    hob.output("ask", "go")

    loaded, windows = server.requests[-1].results
    assert ("tools" in loaded) == runs
    assert windows["count"] == 0


def test_a_call_written_as_text_runs_and_one_in_prose_does_not(hob, server):
    written = '{"name":"list_windows","arguments":{}}'
    server.script(say(written), say(f"You could send {written} yourself."))
    done = hob.run("ask", "go")

    assert done.stdout == f"You could send {written} yourself.\n"
    assert server.requests[-1].results == [{"count": 0, "windows": []}]
    assert written not in done.stderr


def test_max_tokens_is_renamed_once_and_remembered(hob, server):
    complaint = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
    server.script(lambda r: refuse(400, complaint) if "max_tokens" in r.body else say("Ok"))
    hob.output("ask", "one")
    hob.output("ask", "two")
    hob.env["HOB_LLM_MODEL"] = "another"
    hob.output("ask", "three")

    renamed = ["max_completion_tokens" in request.body for request in server.requests]
    assert renamed == [False, True, True, False, True]


def test_a_stop_in_mid_call_leaves_a_paired_history_and_repeats_nothing(living, server):
    server.script(
        calls(("wait_for_screen", {"seconds": 20}), ("launch_app", {"label": "Mousepad"}))
    )
    asking = living.start("ask", "wait")
    wait_until(lambda: server.requests, "the request")
    server.script(say("Hello."))
    wait_until(lambda: living.run("stop").stderr == "Stopped.\n", "the stop")

    assert "Stopped by “hob stop”" in asking.communicate()[1]
    assert asking.returncode == 1
    assert living.output("ask", "hello") == "Hello.\n"
    assert living.call("list_windows")["count"] == 0


def test_an_overflow_shrinks_the_history_and_keeps_it_paired(hob, server):
    full = refuse(400, "This model's maximum context length is 4096 tokens.")
    steps = [call("load_tools", group=group) for group in ("pointer", "windows", "drag")]
    server.script(*steps, full, say("Fits."))

    assert hob.output("ask", "go") == "Fits.\n"
    assert len(server.requests[-1].raw) < len(server.requests[-2].raw)
    server.script(full)
    assert "too long" in hob.run("ask", "go").stderr


def test_retry_after_is_waited_for(hob, server):
    server.script(refuse(429, "Slow down", {"Retry-After": "3"}), say("Now."))

    assert hob.output("ask", "go") == "Now.\n"
    assert server.requests[1].at - server.requests[0].at >= 3


def test_a_long_wait_is_reported_and_a_short_one_can_be_cancelled(hob, server):
    server.script(refuse(429, "Slow down", {"Retry-After": "3600"}))
    assert "3600 seconds" in hob.run("ask", "go").stderr

    server.script(refuse(429, "Slow down", {"Retry-After": "119"}))
    asking = hob.start("ask", "go")
    assert "wait 119 s" in asking.stderr.readline()
    asking.send_signal(signal.SIGINT)
    assert "Stopped" in asking.communicate(timeout=30)[1]
    assert len(server.requests) == 2


def test_a_stream_survives_any_chunking_and_keep_alives(hob, server):
    body = b": OPENROUTER PROCESSING\n\n" + b"".join(stream({"content": "你好 😀"}).chunks)
    server.script(Response([bytes([byte]) for byte in body.replace(b"\n", b"\r\n")]))

    assert hob.output("ask", "go") == "你好 😀\n"


def test_a_server_that_does_not_stream_is_understood(hob, server):
    server.script(document({"choices": [{"message": {"content": "Whole."}}]}))

    assert hob.output("ask", "go") == "Whole.\n"


def test_a_broken_stream_is_retried_and_its_half_call_never_runs(hob, server):
    half = event({"tool_calls": [tool_call("launch_app", {"label": "Mousepad"})]})
    server.script(Response([half], hang_up=True), refuse(503, "Overloaded"), say("Ok"))

    assert hob.output("ask", "go") == "Ok\n"
    assert server.requests[-1].results == []


def held_open(release, *chunks):
    yield from chunks
    while not release.wait(0.2):
        yield b": keep-alive\n\n"


@pytest.fixture
def release():
    flag = threading.Event()
    yield flag
    flag.set()


def test_a_server_that_never_closes_or_never_speaks_does_not_hang_hob(hob, server, release):
    server.script(Response(held_open(release, *say("Ok").chunks)), Response(held_open(release)))

    assert hob.output("ask", "go") == "Ok\n"
    hob.env["HOB_LLM_TIMEOUT"] = "1"
    assert "llm_timeout" in hob.run("ask", "go").stderr


@pytest.mark.parametrize("how", ["ctrl-c", "stop", "newer"])
def test_a_turn_that_is_streaming_can_be_ended(hob, server, release, how):
    server.script(Response(held_open(release, event({"content": "So"}))), say("Newer."))
    asking = hob.start("ask", "go")
    wait_until(lambda: server.requests, "the request")
    if how == "ctrl-c":
        asking.send_signal(signal.SIGINT)
    else:
        assert hob.output(*{"stop": ["stop"], "newer": ["ask", "no"]}[how]) in ("", "Newer.\n")

    output, errors = asking.communicate(timeout=30)
    assert (asking.returncode, output) == (1, "")
    assert {"ctrl-c": "interrupted", "stop": "hob stop", "newer": "newer request"}[how] in errors


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (refuse(401, "Incorrect API key provided: sk-private"), "refused the API key"),
        (refuse(402, "Insufficient Balance"), "no credit"),
        (document({"error": {"code": "insufficient_quota", "message": "Pay"}}, 429), "no credit"),
        (refuse(404, "The model `scripted` does not exist"), "no model named “scripted”"),
        (document([{"error": {"message": "Bad \x1b[2J thing"}}], 400), "Bad [2J thing"),
        (Response([b"<html>Welcome</html>"], 200, {"Content-Type": "text/html"}), "llm_base_url"),
        (Response([], 307, {"Location": "/elsewhere"}), "llm_base_url"),
        (
            Response([b'data: {"error":{"code":502,"message":"Upstream died"}}\n\n']),
            "Upstream died",
        ),
        (stream({"content": "x"}, finish="content_filter"), "content filter"),
        (say(""), "empty reply"),
    ],
)
def test_every_failure_is_a_sentence_that_names_the_cause(hob, server, response, words):
    hob.env["HOB_LLM_API_KEY"] = "sk-private"
    server.script(response)
    done = hob.run("ask", "go")

    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr
    assert "sk-private" not in done.stderr
    assert {request.path for request in server.requests} == {"/v1/chat/completions"}


def test_a_server_that_is_not_there_is_named(hob, server):
    server.close()

    assert "Cannot connect to 127.0.0.1" in hob.run("ask", "go").stderr
