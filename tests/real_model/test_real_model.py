"""The real llama-server with a real model, under ./check full."""

import json
import os
import signal

import pytest

from harness import vitals
from harness.hob import Hob, wait_until

QUESTION = "What is the capital of France?"


@pytest.fixture
def hob(tmp_path):
    return Hob(
        tmp_path,
        XDG_CACHE_HOME=os.environ["TEST_CACHE"],
        HOB_LLM_MODEL=os.environ["TEST_MODEL"],
        HOB_BODY="none",
        LLAMA_ARG_N_PREDICT="40",
    )


def servers_of(process):
    return vitals.children(process.pid, "llama-server")


@pytest.mark.timeout(1200)
def test_the_engine_is_installed_on_first_use(hob):
    """The one test with the network. It stops Hob as soon as the model begins to load."""
    asking = hob.start("ask", QUESTION)
    assert any(line.startswith("Loading") for line in asking.stderr)
    asking.send_signal(signal.SIGINT)
    asking.communicate()

    levels = {row["id"]: row["level"] for row in json.loads(hob.run("doctor", "--json").stdout)}
    assert (levels["brain"], levels["engine"]) == ("ok", "ok")


@pytest.mark.timeout(900)
def test_the_model_answers_stays_warm_and_is_unloaded_when_idle(hob):
    with hob.running() as instance:
        assert "Paris" in hob.output("ask", QUESTION)
        warm = servers_of(instance)
        hob.output("config", "set", "llm_idle_seconds", "1")
        assert len(warm) == 1

        assert "Loading" not in hob.run("ask", QUESTION).stderr
        wait_until(lambda: servers_of(instance) == [], "the model to be unloaded")


def kill_at_work(asking, instance, before=None):
    """Waits for a server that is not `before`, and for its first thought."""
    (pid,) = wait_until(lambda: set(servers_of(instance)) - {before}, "a server", 120)
    wait_until(lambda: vitals.busy_seconds(pid) > 3 or asking.poll() is not None, "its work", 300)
    os.kill(pid, signal.SIGKILL)
    return pid


@pytest.mark.timeout(900)
def test_a_server_that_is_killed_at_work_is_started_again_but_only_once(hob):
    with hob.running() as instance:
        asking = hob.start("ask", QUESTION)
        kill_at_work(asking, instance, kill_at_work(asking, instance))
        assert "stopped (Killed" in asking.communicate()[1]

        asking = hob.start("ask", QUESTION)
        kill_at_work(asking, instance)
        answer, errors = asking.communicate()
        assert errors.count("so Hob starts it again") == 2
        assert "Paris" in answer
