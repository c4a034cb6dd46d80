"""`hob hook install` and `uninstall`, and the doctor's rows for them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
}


@pytest.fixture
def home(hob, tmp_path):
    """The person's, with no agent in it or on their PATH."""
    folder = tmp_path / "Zoë's home"
    (folder / "bin").mkdir(parents=True)
    for variable in "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME":
        hob.env.pop(variable, None)
    hob.home = folder / "my $hob"
    hob.env |= {"HOME": str(folder), "PATH": str(folder / "bin"), "HOB_HOME": str(hob.home)}
    return folder


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def states(hob, *words):
    return {r["agent"]: r["state"] for r in json.loads(hob.output("hook", *words, "--json"))}


def rows(hob):
    findings = json.loads(hob.run("doctor", "--json", "--part", "quick").stdout)
    return {f["id"]: f for f in findings if f["id"].startswith("hooks.")}


def shell(command, stdin):
    """As an agent runs it: with nothing of Hob's environment."""
    env = {"PATH": os.defpath}
    done = subprocess.run(command, shell=True, env=env, input=stdin, text=True, capture_output=True)
    return done.returncode, done.stdout


def test_only_the_agents_found_get_hooks_and_all_is_put_back(hob, home):
    assert "No coding agent" in hob.run("hook", "install").stderr
    original = '{\n    // Mine\n    "temperature": 0.10,\n    "名": []\n}\n'
    target = save(home / "dotfiles" / "gemini.json", original)
    target.chmod(0o640)
    link = home / FILES["gemini"]
    link.parent.mkdir()
    link.symlink_to(target)
    (home / ".codex").mkdir()

    said = hob.output("hook", "install")
    assert "until you trust them" in said
    assert f"{link}.before-hob" in said
    assert states(hob) == {"claude": "absent", "codex": "untrusted", "gemini": "installed"}
    assert '"timeout": 10000\n' in target.read_text()
    again = json.loads(hob.output("hook", "install", "--json"))
    assert [report["changed"] for report in again] == [False, False]

    assert states(hob, "uninstall") == {"codex": "absent", "gemini": "absent"}
    assert target.read_text() == Path(f"{link}.before-hob").read_text() == original
    assert link.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o640
    assert not (home / ".claude").exists()


def test_the_agents_own_variables_say_where(hob, home):
    hob.env |= {"CLAUDE_CONFIG_DIR": f"{home}/a", "CODEX_HOME": f"{home}/b"}
    hob.env["GEMINI_CLI_HOME"] = f"{home}/c"
    save(home / "b" / "hooks.json", '\ufeff{"hooks": {}}')
    hob.output("hook", "install", *FILES)
    for name in "a/settings.json", "b/hooks.json", "c/.gemini/settings.json":
        assert json.loads((home / name).read_text())["hooks"]["SessionStart"]


@pytest.mark.parametrize(
    ("content", "mode", "cause"),
    [
        (b'{\n"a": 1,\n}', 0o644, "Line 3"),
        (b"{} // Mine", 0o644, "comments"),
        ("{}".encode("utf-16"), 0o644, "UTF-8"),
        (b"{}", 0o444, "read-only"),
    ],
)
def test_a_file_that_cannot_be_edited_is_left_and_stops_no_other(hob, home, content, mode, cause):
    path = save(home / FILES["claude"], content)
    path.chmod(mode)
    done = hob.run("hook", "install", "claude", "codex")
    assert done.returncode == 1
    assert cause in done.stderr
    assert [each.read_bytes() for each in path.parent.iterdir()] == [content]
    assert (home / FILES["codex"]).exists()


def test_an_unknown_name_changes_nothing(hob, home):
    done = hob.run("hook", "install", "claude", "cursor")
    assert done.returncode == 1
    assert "cursor" in done.stderr
    assert not (home / ".claude").exists()


def test_the_doctor_sees_hooks_that_would_not_run(hob, home):
    save(home / FILES["claude"], '{"disableAllHooks": true}')
    built, hob.program = hob.program, home / "old build" / "hob"
    hob.program.parent.mkdir()
    for name in "hob", "hob-hook":
        shutil.copy(built.with_name(name), hob.program.parent)
    hob.output("hook", "install", "gemini")
    shutil.rmtree(hob.program.parent)
    hob.program = built
    hob.output("hook", "install", "claude", "codex")

    found = rows(hob)
    assert {row["level"] for row in found.values()} == {"warn"}
    assert "turn them off" in found["hooks.claude"]["detail"]
    assert "trust" in found["hooks.codex"]["detail"]
    assert "old build/hob-hook, which has gone" in found["hooks.gemini"]["detail"]
    # Gemini would take any other status for a refusal.
    (group,) = json.loads((home / FILES["gemini"]).read_text())["hooks"]["BeforeTool"]
    assert shell(group["hooks"][0]["command"], "{}") == (0, "")

    trust = f'[hooks.state."{home / FILES["codex"]}:permission_request:0:0"]\ntrusted_hash = "x"\n'
    save(home / ".codex" / "config.toml", trust + "[other]\nenabled = false\n")
    assert states(hob, "install", "codex", "gemini") == {
        "codex": "installed",
        "gemini": "installed",
    }
    save(home / ".codex" / "config.toml", trust + "[features]\na = 1\nhooks = false\n")
    assert states(hob)["codex"] == "disabled"


@pytest.mark.full
@pytest.mark.parametrize(
    ("config", "state", "detail"),
    [
        ("\ufeff[ hooks . state . \"NOTE\" ]\r\n'trusted_hash' = 'x'", "installed", ""),
        ('hooks.state = { "NOTE" = { trusted_hash = "x" } }', "installed", ""),
        ('[hooks.state]\n"NOTE" = { trusted_hash = "x", enabled = false }', "disabled", ""),
        ('features.hooks = false\n[hooks.state."NOTE"]\ntrusted_hash = "x"', "disabled", ""),
        ('about = """\n[features]\nhooks = false\n"""', "untrusted", "until you trust"),
        ('[hooks.state."/shopNOTE"]\ntrusted_hash = "x"', "untrusted", "until you trust"),
        ("a = 1\nmodel = “mine”", "untrusted", "config.toml: What begins on line 2"),
        ("#" * (4 << 20), "untrusted", "until you trust"),
        ("#" * (4 << 20) + "\n", "untrusted", "config.toml must be a file of at most 4 MB"),
    ],
    ids=["windows", "inline", "off", "dotted", "text", "project", "broken", "largest", "too-large"],
)
def test_codexs_config_is_read_however_it_is_written(hob, home, config, state, detail):
    note = f"{home / FILES['codex']}:permission_request:0:0"
    save(home / ".codex" / "config.toml", config.replace("NOTE", note))
    (report,) = json.loads(hob.output("hook", "install", "codex", "--json"))

    assert report["state"] == state
    assert detail in report["detail"]


@pytest.mark.full
def test_hooks_that_codex_would_ignore_do_not_pass_for_installed(hob, home):
    hob.output("hook", "install", "codex")
    path = home / FILES["codex"]
    installed = path.read_text()

    save(path, "\ufeff" + installed)
    assert "byte order mark" in hob.output("hook")
    hob.output("hook", "install", "codex")
    assert path.read_text() == installed

    for slip, theirs in [
        ("timeout", {"command": "lint", "timeout": "30"}),
        ("timeout", {"command": "lint", "timeout": 30.0}),
        ("command", {"timeout": 30}),
        ("type", {"type": "http"}),
    ]:
        settings = json.loads(installed)
        settings["hooks"]["Stop"].append({"hooks": [{"type": "command"} | theirs]})
        save(path, json.dumps(settings))
        assert f"“hooks.Stop[1].hooks[0].{slip}”" in hob.output("hook")
