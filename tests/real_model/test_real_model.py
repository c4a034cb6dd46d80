"""The real llama-server with a real model, under ./check full."""

import json
import os
import signal
from pathlib import Path

import pytest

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
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [int(pid) for children in lists for pid in children.read_text().split()]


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
