"""The command line: usage, the instance, the terminal, languages and installing."""

import fcntl
import json
import os
import pty
import re
import select
import shutil
import signal
import subprocess
import termios

import pytest

from harness.hob import ROOT, Hob
from harness.model_server import call, say

COMMANDS = ["run", "ask", "chat", "stop", "call", "tools", "config", "setup", "doctor"]


def test_options_take_utf_8_in_any_locale(hob):
    hob.env |= {"LC_ALL": "C", "HOB_KEYSTORE": "file"}
    hob.output("notes", "add", "tea", "Tea", "--content", "绿茶")
    assert json.loads(hob.output("notes", "show", "tea", "--json"))["content"] == "绿茶"

    for words in ["notes", "--content"], ["toolbox", "--allow"]:
        done = hob.run(*words, os.fsdecode(b"\xff"))
        assert (done.returncode, "not UTF-8" in done.stderr) == (2, True), words


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(hob, command):
    assert f"hob {command}" in hob.output(command, "--help")
    assert f"  {command} " in hob.output("--help")
    assert hob.run(command, "--nonsense").returncode == 2


@pytest.mark.parametrize(
    "words",
    [
        ["frobnicate"],
        ["ask"],
        ["ask", " "],
        ["call"],
        ["call", "scroll", "{"],
        ["call", "scroll", "[]"],
        ["stop", "now"],
        ["config", "get"],
        ["config", "set", "colour", "red"],
        ["config", "set", "max_steps", "0"],
        ["config", "set", "llm_base_url", "localhost:11434"],
        ["setup", "skynet"],
    ],
)
def test_bad_usage_exits_2_and_says_why(hob, words):
    done = hob.run(*words)

    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("hob: ")


def test_a_request_comes_from_words_or_standard_input(hob, server):
    hob.env["LC_ALL"] = "C"
    server.script(say("好 \x1b]0;title\x07"))

    assert hob.output("ask", "--", "-5", "times 三") == "好 ]0;title\n"
    hob.output("ask", stdin="\ufeffpiped\n")
    assert [r.messages[-1]["content"].split("] ")[1] for r in server.requests] == [
        "-5 times 三",
        "piped",
    ]
    assert "at most" in hob.run("ask", stdin="x" * 500_000).stderr


def test_without_a_display_hob_answers_and_says_what_is_missing(hob, server):
    advice = "./run demo"
    hob.env["DISPLAY"] = ""
    done = hob.run("ask", "hello")
    tools = [tool["name"] for tool in json.loads(hob.output("tools", "--json"))]

    assert (done.returncode, done.stdout) == (0, "Hello.\n")
    assert advice in done.stderr
    assert advice in hob.refusal("take_screenshot")
    assert "get_screen_element" not in tools
    assert "launch_app" not in tools


def test_one_instance_lives_in_a_home_however_deep(hob, tmp_path):
    hob.env["HOB_HOME"] = str(tmp_path / ("deep" * 40))
    with hob.running() as instance:
        second = hob.run("run")
        instance.kill()
        instance.wait()

    assert second.returncode == 1
    assert "already running" in second.stderr
    with hob.running():
        assert hob.output("ask", "hello") == "Hello.\n"


def test_commands_that_start_together_all_succeed(hob):
    started = [hob.start("call", "list_windows") for _ in range(8)]

    assert [json.loads(each.communicate()[0])["count"] for each in started] == [0] * 8


def test_a_running_instance_takes_up_a_new_model(unconfigured, server):
    with unconfigured.running():
        unconfigured.output("config", "set", "llm_base_url", server.url + "/chat/completions/")
        assert unconfigured.output("ask", "hello") == "Hello.\n"


def test_a_commands_variables_reach_the_running_instance(living, server):
    living.env["HOB_LLM_MODEL"] = "for-this-once"
    living.output("ask", "summarise", "-", stdin="some text")
    assert server.requests[0].body["model"] == "for-this-once"
    assert server.requests[0].messages[1]["content"].endswith("summarise\n\nsome text")

    living.env["HOB_BODY"] = "none"
    assert "body is linux" in living.run("ask", "hello").stderr


def test_a_suspended_instance_does_not_hang_a_command(hob):
    with hob.running() as instance:
        instance.send_signal(signal.SIGSTOP)
        done = hob.run("stop")
        instance.send_signal(signal.SIGCONT)

    assert done.returncode == 1
    assert "suspended" in done.stderr


class Terminal:
    def __init__(self, hob, *words):
        self.master, slave = pty.openpty()
        self.seen = b""
        hob.env["TERM"] = "xterm"
        self.process = hob.start(
            *words,
            **dict.fromkeys(("stdin", "stdout", "stderr"), slave),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def expect(self, text, then=""):
        start = len(self.seen)
        while text.encode() not in self.seen[start:]:
            assert select.select([self.master], [], [], 30)[0], self.seen
            self.seen += os.read(self.master, 1)
        os.write(self.master, then.encode())


def test_a_chat_shows_progress_and_survives_ctrl_c(hob, server):
    server.script(call("wait_for_screen", seconds=20), say("Still here."))
    terminal = Terminal(hob, "chat")

    terminal.expect("> ", then="wait\n")
    terminal.expect("Waiting", then="\x03")
    terminal.expect("interrupted")
    terminal.expect("> ", then="two\nlines\n")
    terminal.expect("Still here.")
    terminal.expect("> ", then="\x04")
    assert terminal.process.wait() == 0
    assert server.requests[-1].messages[-1]["content"].endswith("two\nlines")
    assert "may or may not" in server.requests[-1].results[0]["error"]


def test_setup_guides_and_never_echoes_the_key(unconfigured, server):
    terminal = Terminal(unconfigured, "setup")

    terminal.expect("[1]:", then="9\n")
    terminal.expect("Address:", then=server.url + "\n")
    terminal.expect("Model:", then="mine\n")
    terminal.expect("none): ", then="sk-private\n")
    terminal.expect("The model answers.")
    assert terminal.process.wait() == 0
    assert b"sk-private" not in terminal.seen
    assert server.requests[0].headers["Authorization"] == "Bearer sk-private"


def test_an_installed_hob_works_elsewhere_and_in_chinese(hob, tmp_path, monkeypatch):
    install = ["meson", "install", "--quiet", "--no-rebuild", "--destdir", tmp_path / "root"]
    subprocess.run([*install, "-C", ROOT / "build"], check=True)
    installed = Hob(tmp_path / "elsewhere", next((tmp_path / "root").rglob("bin/hob")))
    installed.env = {**hob.env, "HOB_LANG": "zh", "LC_ALL": "C"}
    monkeypatch.chdir(tmp_path)

    assert re.fullmatch(r"hob \d+\.\d+\.\d+\n", installed.output("--version"))
    assert installed.output("ask", "hello") == "Hello.\n"
    assert "命令" in installed.run("frobnicate").stderr


def test_the_demo_does_the_task_and_leaves_a_picture(hob, server):
    server.script(
        call("launch_app", label="Calculator"),
        call("type_text", text="128*46"),
        call("submit_input"),
        lambda request: say(re.search(r'value="(\d+)"', request.screen)[1]),
    )
    del hob.env["DISPLAY"]
    hob.env["DESKTOP_OFFLINE"] = "0"  # It stays in the tests' own network, with the server.
    done = subprocess.run([ROOT / "run", "demo"], env=hob.env, capture_output=True, text=True)

    assert (done.returncode, done.stdout) == (0, "5888\n"), done.stderr
    assert (ROOT / "build" / "demo.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("file", "include", "allowed"),
    [
        ("mind/a.c", "tools/tool.h", True),
        ("tools/a.c", "mind/mind.h", False),
        ("tools/a.c", "model/model.h", False),
        ("mind/a.c", "body/linux/linux.h", False),
        ("base/a.c", "../app/app.h", False),
    ],
)
def test_the_include_check_can_fail(tmp_path, file, include, allowed):
    (tmp_path / file).parent.mkdir()
    (tmp_path / file).write_text(f'#include "{include}"\n')

    assert (subprocess.call([ROOT / "scripts/check-includes.sh", tmp_path]) == 0) == allowed


def test_without_apt_run_names_the_packages(tmp_path):
    for tool in ("bash", "dirname", "readlink"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    done = subprocess.run(
        [ROOT / "run", "--version"], env={"PATH": str(tmp_path)}, capture_output=True, text=True
    )

    assert (done.returncode, done.stdout) == (1, "")
    assert all(name in done.stderr for name in ("libsoup3-devel", "Arch:", "libsoup-3.0-dev"))


@pytest.mark.parametrize("verb", ["forget", "remove", "delete"])
def test_any_usual_verb_removes(hob, verb):
    hob.output("notes", "add", "tea", "They take it black")
    hob.output("todos", "add", "Tea", "--at", "in 1 hour")
    hob.output("todos", "add", "Cake", "--at", "in 2 hours")
    hob.output("notes", verb, "tea")
    hob.output("todos", verb, "t1", "t2")

    for listing in ("notes", "todos", "inbox"):
        assert json.loads(hob.output(listing, "list", "--json")) == []


def test_a_request_shows_only_its_own_steps(living, server):
    def meanwhile(_):
        living.output("notes", "add", "tea", "They take it black")
        return call("list_windows")

    server.script(meanwhile, say("Done."))

    assert living.run("ask", "Look.").stderr == "· Listing the windows\n"
