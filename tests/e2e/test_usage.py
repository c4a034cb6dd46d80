"""What is made from the table of commands, and what an installed Hob needs."""

import os
import pty
import re
import select
import shutil
import subprocess

import pytest

from harness.hob import PROGRAM, ROOT, Hob

COMPLETIONS = ROOT / "data" / "completions"
SHELLS = {
    "bash": (["bash", "--norc"], f"source {COMPLETIONS}/hob.bash"),
    "zsh": (["zsh", "-f"], f"fpath+={COMPLETIONS}; autoload compinit; compinit -u -D"),
    "fish": (["fish", "--no-config"], f"source {COMPLETIONS}/hob.fish"),
}


def offers(hob, line):
    lines = hob.output("--complete", *line.split(" ")).splitlines()
    return " ".join(each.split("\t")[0] for each in lines)


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.full)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("config --json ", "list get set unset"),
        ("config set llm_api ", "chat responses anthropic"),
        ("mcp --pictures=", "--pictures=needed --pictures=always --pictures=never"),
        ("notes -n 5 ", "list search show add edit forget"),
        ("hook install claude ", "claude codex gemini"),
        slow("help tod", "todos"),
        slow("config get hub_p", "hub_port"),
        slow("config set port ", "off"),
        slow("config set colour ", ""),
        slow("config list ", ""),
        slow("card wel", "welcome"),
        slow("link re", "revoke retry"),
        slow("notes --type f", "feedback failure"),
        slow("setup oll", "ollama"),
        slow("say --look m", "moss magpie"),
        slow("transcribe --lang ", "en zh"),
        slow("pages save 3 ", ":files"),
        slow("files grant ", ":folders"),
        slow("doctor --", "--json --exercise --help"),
        slow("ask -- --", ""),
        slow("frobnicate ", ""),
    ],
)
def test_what_may_come_next(hob, line, expected):
    assert offers(hob, line) == expected


@pytest.mark.full
def test_tools_are_completed_only_by_a_running_hob(hob):
    assert offers(hob, "call launch") == ""
    with hob.running():
        assert offers(hob, "call launch") == "launch_app"


@pytest.mark.full
@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes_in_a_real_shell(hob, tmp_path, shell):
    command, setup = SHELLS[shell]
    (tmp_path / "bin").mkdir()
    (tmp_path / "holiday").mkdir()
    (tmp_path / "holdings.txt").touch()
    (tmp_path / "my report.pdf").touch()
    # It completes as Hob does, but only shows the line that is then run.
    (tmp_path / "bin/hob").write_text(
        f'#!/bin/sh\n[ "$1" = --complete ] && exec {PROGRAM} "$@"\necho "ran <$*>"\n'
    )
    (tmp_path / "bin/hob").chmod(0o755)
    env = {**hob.env, "PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "TERM": "vt100"}
    master, slave = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), slave)
    process = subprocess.Popen(["setsid", "--ctty", *command], env=env, cwd=tmp_path, **streams)

    def run(keys):
        os.write(master, f"{keys}\r".encode())
        seen = b""
        while not (ran := re.search(rb"ran <(.*)>", seen)):
            assert select.select([master], [], [], 60)[0], seen
            seen += os.read(master, 4096)
        return ran[1].decode().rstrip("/")

    try:
        run(f"{setup}; hob")
        assert run("hob conf\tuns\tmax_s\t") == "config unset max_steps"
        assert run("hob config set theme da\t") == "config set theme dark"
        assert run("hob setup --no-c\t--api=ant\t") == "setup --no-check --api=anthropic"
        assert run("hob ask --file my\t") == "ask --file my report.pdf"
        assert run("hob ask --file=hold\t") == "ask --file=holdings.txt"
        assert run("hob files grant hol\t") == "files grant holiday"
    finally:
        process.kill()
        process.wait()
        os.close(master)
        os.close(slave)


def test_the_manual_page_has_every_command_and_setting(hob):
    page = hob.output("--manual")
    commands, settings = offers(hob, "").split(), offers(hob, "config get ").split()

    assert {"ask", "doctor", "max_steps"} < {*commands, *settings}
    assert re.findall(r'^\.SS "hob (\w+)', page, re.MULTILINE) == commands
    assert [key for key in settings if f'.B "{key}' not in page] == []


@pytest.mark.full
def test_the_android_apps_command_is_not_offered(hob):
    assert "android" not in offers(hob, "").split()
    assert "Android app" in hob.output("android", "--help")


@pytest.mark.full
def test_the_steps_of_a_removal_say_only_what_is_left(hob, tmp_path):
    (tmp_path / "system/applications").mkdir(parents=True)
    (tmp_path / "system/applications/hob.desktop").touch()
    hob.env |= {
        "HOME": str(tmp_path),
        "XDG_DATA_HOME": str(tmp_path),
        "XDG_DATA_DIRS": str(tmp_path / "system"),
    }

    assert "install" not in hob.run("hook", "uninstall").stderr
    assert "install" not in hob.run("gnome", "remove").stderr
    assert "icon of its own" in hob.run("launcher", "off").stderr
    erased, left = hob.run("wipe", "--all", "--yes").stderr.split("Left:")
    assert "API keys" in erased
    assert "API keys" not in left


def test_the_package_is_built_with_the_libraries_that_run_installs():
    script = 'source scripts/packages.sh && echo "${BUILD_PACKAGES[@]}"'
    listed = subprocess.check_output(["bash", "-c", script], cwd=ROOT, text=True)
    libraries = re.compile(r"\blib\S+-dev\b")

    control = (ROOT / "debian/control").read_text()
    assert {"libc6-dev", *libraries.findall(control)} == set(libraries.findall(listed))


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "address", "maintainer"),
    [
        ("", "", "The Hob project <nobody@hob.invalid>"),
        ("Zoë & Co/op", "z@b.example", "Zoë & Co/op <z@b.example>"),
        ("", "Builder <z@b.example>", "Builder <z@b.example>"),
    ],
)
def test_the_builder_is_the_maintainer_of_the_package(tmp_path, name, address, maintainer):
    for folder in ("scripts", "debian"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    # Nothing is missing, and the package is only what it would have been made from.
    for program, script in {
        "dpkg-query": 'shift 3; printf "%s installed\\n" "$@"',
        "dpkg-buildpackage": "cat debian/control debian/changelog >../hob_0_all.deb",
    }.items():
        (tmp_path / program).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / program).chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "DEBFULLNAME": name, "DEBEMAIL": address}

    path = subprocess.check_output([tmp_path / "scripts/deb.sh"], env=env, text=True)
    package = (tmp_path / path.strip()).read_text()
    assert f"\nMaintainer: {maintainer}\n" in package
    assert f"\n -- {maintainer}  " in package


def test_an_enabled_unit_takes_the_place_of_the_autostart_entry(hob, tmp_path):
    del hob.env["HOB_HOME"]
    hob.env |= {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE")}
    hob.output("autostart", "on")
    wants = tmp_path / "systemd/user/graphical-session.target.wants"
    wants.mkdir(parents=True)
    (wants / "hob.service").touch()

    assert hob.output("autostart", "on") == "on\n"
    assert not (tmp_path / "autostart/hob.desktop").exists()
    refused = hob.run("autostart", "off")
    assert (refused.returncode, refused.stdout) == (1, "on\n")
    assert "systemctl --user disable hob.service" in refused.stderr


@pytest.mark.full
def test_a_replaced_program_goes_on_but_loads_no_module_of_its_successor(hob, tmp_path):
    program = tmp_path / "hob"
    shutil.copy(PROGRAM, program)
    (tmp_path / "hob-pulse.so").symlink_to(PROGRAM.with_name("hob-pulse.so"))
    installed = Hob(hob.home, program)
    installed.env = {**hob.env, "HOB_SPEAK_PROVIDER": "system"}

    with installed.running():
        program.unlink()
        shutil.copy(PROGRAM, program)
        assert installed.output("ask", "hello") == "Hello.\n"
        assert "old one is still running" in installed.run("doctor").stdout
        assert "updated while it ran" in installed.run("listen").stderr
