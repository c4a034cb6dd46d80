"""`hob link`, the link's switch and keys, and its rows of the self-check."""

import json
import re
import socket
import subprocess
from pathlib import Path

import pytest

from harness.hob import wait_until
from harness.link_phone import Pairing, pair
from harness.ports import free_port
from test_commands import Terminal
from test_settings import keyring  # noqa: F401

UNPAIRED = {"type": "error", "code": "auth", "message": "unpaired"}
TURNED_OFF = {"type": "error", "code": "closed", "message": "the phone link was turned off"}


def phones(hob):
    return {phone["name"]: phone for phone in json.loads(hob.output("link", "list", "--json"))}


def finding(hob, name):
    return next(row for row in json.loads(hob.run("doctor", "--json").stdout) if row["id"] == name)


def is_refused(pairing):
    phone = pairing.dial()
    phone.send("hello", v=1, token=pairing.token)
    return phone.last_words()[-1]["code"] == "auth"


def test_while_it_is_off_nothing_listens_and_tls_is_not_loaded(hob):
    hob.env["HOB_LINK_PORT"] = str(free_port())
    done = hob.run("link", "pair")
    pairing = Pairing.from_link(done.stdout)
    assert "hob config set link on" in done.stderr

    with hob.running() as instance:
        assert list(phones(hob)) == ["phone"]
        with pytest.raises(ConnectionRefusedError):
            pairing.knock()
        assert not re.search("giognutls|qrencode", Path(f"/proc/{instance.pid}/maps").read_text())

        hob.output("config", "set", "link", "on")
        phones(hob)
        phone = pairing.connect()
        hob.output("config", "set", "link", "off")
        assert phone.last_words()[-1] == TURNED_OFF
        phones(hob)
        with pytest.raises(ConnectionRefusedError):
            pairing.knock()


def test_each_phone_has_a_token_of_its_own(linked):
    old, tablet = pair(linked, "Léa"), pair(linked, "tablet")
    with linked.running():
        first, other = old.connect(device="Pixel\n8"), tablet.connect()
        listed = phones(linked)["Léa"]
        assert (listed["device"], listed["connected"]) == ("Pixel 8", True)
        assert set(listed) == {"id", "name", "device", "paired_at", "seen_at", "connected"}

        new = pair(linked, "Léa")
        assert first.last_words()[-1] == UNPAIRED
        assert is_refused(old)
        assert other.sync() == []
        linked.output("link", "revoke", "TABLET")
        assert other.last_words()[-1] == UNPAIRED
        last = new.connect()
    assert last.last_words()[-1] == TURNED_OFF

    assert old.fp == new.fp
    assert re.fullmatch(r"\w{8}  Léa +Test phone +last seen .*\n", linked.output("link", "list"))
    for file in linked.home.rglob("*"):
        assert not file.is_file() or new.token.encode() not in file.read_bytes()


@pytest.mark.full
def test_revoking_by_id_and_all_and_by_a_wipe(linked):
    first, _ = pair(linked), pair(linked)
    linked.output("link", "remove", phones(linked)["phone-2"]["id"])
    assert linked.run("link", "revoke", "phone-2").returncode == 1
    assert json.loads(linked.output("link", "revoke", "--all", "--json")) == {"revoked": ["phone"]}

    with linked.running():
        assert is_refused(first)
        pair(linked).connect().close()
    linked.output("wipe", "--yes")

    assert phones(linked) == {}
    assert pair(linked).fp != first.fp


@pytest.mark.full
def test_damaged_keys_stop_the_link_until_it_starts_afresh(linked):
    pair(linked)
    file = linked.home / "data" / "keys.json"
    file.write_text(file.read_text().replace("BEGIN", "BEG"))

    with linked.running() as instance:
        assert "hob link revoke --all" in instance.stderr.readline()
        linked.output("link", "revoke", "--all")
        pair(linked).connect().close()


@pytest.mark.full
def test_bad_usage(hob):
    for words in (
        ["link", "join-up"],
        ["link", "revoke"],
        ["link", "revoke", "a", "--all"],
        ["link", "pair", "--name", " "],
        ["link", "pair", "--name", "x" * 65],
        ["link", "pair", "--host", "a&token=b"],
        ["config", "set", "link_share", "details,secrets"],
    ):
        assert hob.run(*words).returncode == 2
    assert phones(hob) == {}
    assert Pairing.from_link(hob.output("link", "pair", "--host", "pc.lan")).host == "pc.lan"
    hob.output("config", "set", "link_share", "Usage, chat")
    assert hob.output("config", "get", "link_share") == "chat,usage\n"


def scan(screen, picture):
    """Reads the QR code that a terminal shows."""
    lines = re.findall(r"231m([ ▀▄█]+)\x1b", screen)
    rows = [[block in dark for block in line] for line in lines for dark in ("▀█", "▄█")]
    pixels = bytes(
        0 if dark else 255 for row in rows for _ in range(4) for dark in row for _ in range(4)
    )
    picture.write_bytes(f"P5 {4 * len(rows[0])} {4 * len(rows)} 255\n".encode() + pixels)
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", picture]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def test_on_a_terminal_pair_sets_it_up_and_draws_a_qr_code(hob, tmp_path):
    hob.env |= {"HOME": str(tmp_path), "HOB_LINK_PORT": str(free_port()), "PATH": "/usr/bin"}
    for variable in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"):
        hob.env.pop(variable, None)
    (tmp_path / ".claude").mkdir()
    terminal = Terminal(hob, "link", "pair")

    terminal.expect("local network? [Y/n]", then="\n")
    terminal.expect("settings.json. [Y/n]", then="y\n")
    for answer in "nyy" + "n" * 4:
        terminal.expect("[y/N]", then=answer + "\n")
    terminal.expect("hob run")
    assert terminal.process.wait() == 0

    link = re.search(r"coucou://\S+", terminal.seen.decode())[0]
    assert scan(terminal.seen.decode(), tmp_path / "code.pgm") == link
    assert "hob-hook" in (tmp_path / ".claude" / "settings.json").read_text()
    with hob.running(), Pairing.from_link(link).connect(["chat", "details", "answers"]) as phone:
        assert phone.welcome["caps"] == ["details", "answers"]


@pytest.mark.full
def test_ctrl_d_skips_the_questions(hob):
    terminal = Terminal(hob, "link", "pair")
    terminal.expect("[Y/n]", then="\x04")
    terminal.expect("The link is off")

    assert terminal.process.wait() == 0
    assert b"[y/N]" not in terminal.seen
    assert hob.run("config", "get", "link_share").stdout.strip() == ""


@pytest.mark.full
def test_a_port_that_is_taken_is_reported_and_waited_for(linked):
    pairing = pair(linked)
    with (
        socket.create_server(("127.0.0.1", pairing.port)) as squatter,
        linked.running() as instance,
    ):
        assert "link_port" in instance.stderr.readline()
        assert finding(linked, "link")["level"] == "warn"
        for command in (["link", "pair"], ["config", "set", "link_share", "details"]):
            assert f"Cannot listen on port {pairing.port}" in linked.run(*command).stderr
        squatter.close()

        wait_until(lambda: finding(linked, "link")["level"] != "warn", "the port")
        with pairing.connect():
            assert "Connected: 1" in finding(linked, "link.phones")["detail"]


@pytest.mark.full
def test_any_port_will_do_in_place_of_the_usual_one(linked):
    del linked.env["HOB_LINK_PORT"]
    assert pair(linked).port == 47821
    with socket.create_server(("127.0.0.1", 47821)):
        with linked.running():
            pairing = pair(linked)
            pairing.connect().close()
            assert f"port {pairing.port}, and not on 47821" in finding(linked, "link")["detail"]
        with linked.running():
            pairing.connect().close()


@pytest.mark.full
def test_a_setting_is_in_force_when_its_command_returns(linked):
    del linked.env["HOB_LINK"]
    pairing = pair(linked)
    linked.output("config", "set", "link_share", "relay, details, prefs")
    assert linked.output("config", "get", "link_share") == "details\n"
    with linked.running():
        for _ in range(5):
            linked.output("config", "set", "link", "on")
            with pairing.connect(caps=["details", "relay"]) as phone:
                assert phone.welcome["caps"] == ["details"]
            linked.output("config", "unset", "link")
            with pytest.raises(ConnectionRefusedError):
                pairing.knock()


@pytest.mark.full
def test_the_keys_are_in_the_keyring_and_without_it_the_link_does_not_start(linked, keyring):  # noqa: F811
    pairing = pair(linked, "Léa")
    with linked.running():
        pairing.connect().close()
    assert not re.search("PRIVATE|Léa", (linked.home / "data" / "keys.json").read_text())

    keyring.kill()
    with linked.running() as instance:
        wait_until(lambda: "phone link is not running" in instance.stderr.readline(), "the report")
        with pytest.raises(ConnectionRefusedError):
            pairing.knock()
        assert "keyring" in finding(linked, "link")["detail"]
