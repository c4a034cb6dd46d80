"""The core as the Android app starts it, with a stand-in for the Java shell."""

from harness.app_shell import app_shell


def test_the_core_serves_until_its_pipe_ends(hob):
    with app_shell(hob) as shell:
        assert hob.pending() == []
    assert shell.core.returncode == 0
