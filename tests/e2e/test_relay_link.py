"""The link through a relay: Hob as the computer, and Hob at both ends."""

import json
import os
import re
import signal
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from queue import Queue
from threading import Thread

import pytest
from websockets.sync.server import serve

from harness.agent_events import Agent, Request
from harness.hob import Hob, wait_until
from harness.lan import Lan
from harness.link_phone import Pairing
from harness.ports import free_port
from harness.relay import ACCESS, make_certificate, proxy_running, relay_running
from harness.relay_phone import Ticket, encode
from test_link_client import at_terminal


@pytest.fixture(scope="module")
def relay():
    with relay_running("--rate=0") as running:
        yield running


@pytest.fixture
def far(linked, relay):
    linked.env |= {"HOB_LINK_RELAY": relay.url, "HOB_LINK_RELAY_KEY": ACCESS}
    return linked


def pair(hob, *options):
    return Ticket.from_link(hob.output("link", "pair", *options))


def phones(hob):
    return json.loads(hob.output("link", "list", "--json"))


def findings(hob):
    rows = json.loads(hob.run("doctor", "--json").stdout)
    return [(row["level"], row["detail"]) for row in rows if row["id"].startswith("link.relay")]


def test_a_phone_from_afar_allows_a_command_and_is_revoked(far):
    with far.running():
        ticket = pair(far)
        with ticket.connect(["relay"]) as phone:
            assert phone.welcome["caps"] == ["relay"]
            request = Agent(far).ask("Bash", command="make 测试")
            approval = phone.expect("approval")
            assert approval["command"] == "make 测试"
            phone.decide(approval, "allow")
            assert request.decision() == {"behavior": "allow"}

            (listed,) = phones(far)
            assert (listed["relay"], listed["connected"]) == ("carrying", True)
            assert ticket.key not in json.dumps(listed)
            far.output("link", "revoke", "phone")
            assert phone.last_words()[-1]["message"] == "unpaired"
    assert not any(ticket.key in file.read_text() for file in far.home.rglob("*.json"))


@pytest.mark.full
def test_a_room_carries_only_its_own_phone_and_squatters_make_way(far):
    one, two = pair(far), pair(far)
    assert (one.room, one.key) != (two.room, two.key)
    squatter = replace(one, key=encode(os.urandom(32))).sit("phone")
    with far.running():
        assert squatter.recv_frame().data[2:] == b"join proof"
        with replace(one, token=two.token).connect() as impostor:
            assert impostor.welcome["code"] == "auth"
        with one.connect() as first, two.connect() as second:
            assert first.welcome["type"] == second.welcome["type"] == "welcome"


@pytest.mark.full
def test_a_replayed_init_ends_nothing_and_a_fault_is_told_at_once(far):
    ticket = pair(far)
    with far.running():
        with ticket.connect() as phone:
            phone.tunnel.seat.send_binary(phone.tunnel.init)
            assert [message["type"] for message in phone.sync()] == ["sessions"]
            frame = phone.tunnel.seal(b'{"type":"ping"}')
            phone.tunnel.seat.send_binary(frame + b"\0")
            assert phone.last_words() == []
        with ticket.connect() as older, ticket.connect() as newer:
            assert older.welcome == newer.welcome
            newer.sync()
        wait_until(lambda: phones(far)[0]["relay"] == "waiting", "the phone to have left")


@pytest.mark.full
def test_a_burst_is_paced_under_the_rate_of_the_relay(far):
    ticket = pair(far)
    with far.running(), ticket.connect() as phone:
        for number in range(75):
            request = Agent(far).ask("Bash", command=f"make {number}")
            request.question()
            request.close()
        for number in range(75):
            assert phone.expect("approval")["command"] == f"make {number}"
        phone.sync()


@pytest.mark.full
def test_a_new_access_key_reaches_the_phones_that_can_take_it(linked, tmp_path):
    new, keys = linked.output("relay", "key").strip(), tmp_path / "keys"
    keys.write_text(f"{ACCESS}\n{new}\n")
    with relay_running(f"--key-file={keys}") as relay, linked.running():
        linked.output("config", "set", "link_relay", relay.url)
        assert "link_relay_key" in linked.run("link", "pair").stderr
        linked.output("config", "set", "link_relay_key", stdin=ACCESS)
        near, away, plain = (linked.output("link", "pair") for _ in range(3))
        with (
            Ticket.from_link(near).connect(["relay"]) as phone,
            Ticket.from_link(plain).connect() as old,
        ):
            for key in (new, ACCESS, new):
                linked.output("config", "set", "link_relay_key", stdin=key)
                assert phone.expect("relayAccess") == {"type": "relayAccess", "access": key}
            old.sync()
            assert new.encode() not in old.transcript
        keys.write_text(new)
        relay.process.send_signal(signal.SIGHUP)

        with Pairing.from_link(away).connect(["relay"]) as phone:
            assert phone.expect("relayAccess")["access"] == new
        with replace(Ticket.from_link(away), access=new).connect(["relay"]) as phone:
            assert phone.welcome["type"] == "welcome"


@pytest.mark.full
def test_an_access_key_that_may_have_been_lost_is_sent_again_but_not_for_ever(linked, relay):
    def keys_on_connecting():
        phones(linked)  # It waits for the keystore.
        with pairing.connect(["relay"]) as phone:
            return [line["access"] for line in phone.sync() if line["type"] == "relayAccess"]

    new = linked.output("relay", "key").strip()
    linked.output("config", "set", "link_relay", relay.url)
    linked.output("config", "set", "link_relay_key", stdin=ACCESS)
    pairing = Pairing.from_link(linked.output("link", "pair"))
    with linked.running():
        assert keys_on_connecting() == []
    linked.output("config", "set", "link_relay_key", stdin=new)
    with linked.running():
        assert [keys_on_connecting() for _ in range(6)] == [[new]] * 5 + [[]]
        with pairing.connect(["relay"]) as phone:
            linked.output("config", "set", "link_relay_key", stdin=ACCESS)
            assert phone.expect("relayAccess")["access"] == ACCESS
        phones(linked)
    linked.output("config", "set", "link_relay_key", stdin=new)
    with linked.running():
        assert keys_on_connecting() == [new], "it was changed back while the phone was away"


@pytest.mark.full
def test_the_computer_comes_back_after_the_relay_and_the_doctor_says_what_is_wrong(linked):
    port = free_port()
    linked.output("link", "pair", "--name", "early")
    assert findings(linked) == []
    linked.env |= {"HOB_LINK_RELAY": f"ws://127.0.0.1:{port}", "HOB_LINK_RELAY_KEY": ACCESS}
    ticket = pair(linked)
    with linked.running():
        assert "cannot be reached" in findings(linked)[0][1]
        assert [phone["relay"] for phone in phones(linked)] == ["unpaired", "failed"]
        for _ in range(2):
            with relay_running(port=port), ticket.connect() as phone:
                assert phone.welcome["type"] == "welcome"
                assert [level for level, _ in findings(linked)] == ["ok", "note"]
    with relay_running(port=port):
        linked.env["HOB_LINK_RELAY_KEY"] = "x" * 43
        assert "does not take the access key" in findings(linked)[0][1]


@contextmanager
def another_relay(hob, headers):
    """Lets anyone in, with those headers. Gives a queue of what it is sent."""
    heard = Queue()

    def listen(seat):
        for message in seat:
            heard.put(message)

    def respond(_seat, _request, response):
        response.headers.update(headers)

    with serve(listen, "127.0.0.1", 0, subprotocols=["coucou.v1"], process_response=respond) as it:
        Thread(target=it.serve_forever, daemon=True).start()
        url = f"ws://127.0.0.1:{it.socket.getsockname()[1]}"
        hob.env |= {"HOB_LINK_RELAY": url, "HOB_LINK_RELAY_KEY": ACCESS}
        yield heard


@pytest.mark.full
def test_a_waiting_computer_sends_the_text_ping(linked):
    with another_relay(linked, {}) as heard:
        pair(linked)
        with linked.running():
            assert heard.get(timeout=60) == "ping"


@pytest.mark.full
@pytest.mark.parametrize(
    "headers", [{"Sec-WebSocket-Extensions": "permessage-deflate"}, {"X-Long": "x" * 8192}]
)
def test_an_extension_or_too_long_an_answer_is_refused(linked, headers):
    with another_relay(linked, headers):
        pair(linked)
        assert "no working relay" in findings(linked)[0][1]


@pytest.mark.full
def test_the_address_is_kept_in_the_form_that_phones_accept(hob):
    for typed, kept in {
        "https://Relay.Example.org:443/": "wss://relay.example.org",
        "wss://relay.example.org:8443": "wss://relay.example.org:8443",
        "ws://[::1]:8787": "ws://[::1]:8787",
    }.items():
        hob.output("config", "set", "link_relay", typed)
        assert hob.output("config", "get", "link_relay").strip() == kept
    for bad in ("ws://example.org", "wss://example.org/v1", "wss://a@b", "wss://b:70000", "b"):
        assert hob.run("config", "set", "link_relay", bad).returncode == 2
    assert hob.run("config", "set", "link_relay_key", stdin="short").returncode == 2


@pytest.mark.full
def test_a_joined_hob_follows_a_new_access_key_from_afar(linked, tmp_path):
    new, keys = linked.output("relay", "key").strip(), tmp_path / "keys"
    keys.write_text(f"{ACCESS}\n{new}\n")
    pocket = Hob(tmp_path / "pocket", HOB_PORT="off", HOB_START_CHECK="off", HOB_KEYSTORE="file")
    with relay_running(f"--key-file={keys}") as relay, linked.running():
        linked.output("config", "set", "link_relay_key", stdin=ACCESS)
        linked.output("config", "set", "link_relay", relay.url)
        link = linked.output("link", "pair", "--host", "127.0.0.1")
        pocket.output(
            "link", "join", "--yes", stdin=re.sub(r"port=\d+", f"port={free_port()}", link)
        )
        with pocket.running():
            wait_until(lambda: status(pocket).get("route") == "relay", "the relay")
            linked.output("config", "set", "link_relay_key", stdin=new)
            files = pocket.home.rglob("*.json")
            (store,) = [file for file in files if Ticket.from_link(link).key in file.read_text()]
            wait_until(lambda: new in store.read_text(), "the new key")
        keys.write_text(new)
        relay.process.send_signal(signal.SIGHUP)
        with pocket.running():
            wait_until(lambda: status(pocket).get("route") == "relay", "the relay again", 100)


def status(hob):
    return Request(hob, op="joined", do="status").result()


@pytest.mark.full
@pytest.mark.timeout(600)
def test_the_link_moves_to_the_relay_and_back_and_an_approval_is_answered_once(linked, tmp_path):
    """The relay is on a second network, behind HAProxy, whose certificate both machines trust."""
    certificate = make_certificate(tmp_path, "10.8.0.1")
    pocket = Hob(tmp_path / "pocket")
    pocket.env = linked.env | {"HOB_HOME": str(pocket.home), "HOB_LINK": "off", "HOB_PORT": "off"}
    linked.env |= {"HOB_LINK_RELAY": "wss://10.8.0.1", "HOB_LINK_RELAY_KEY": ACCESS}

    with Lan(tmp_path) as lan, ExitStack() as stack:
        desk, phone = lan.machine("desk", "10.7.0.2"), lan.machine("phone", "10.7.0.3")
        cloud = lan.machine("cloud")
        for number, machine in enumerate((cloud, desk, phone), 1):
            lan.attach(machine, f"10.8.0.{number}", "eth1")
            machine.run("mount", "--bind", str(certificate), "/etc/ssl/certs/ca-certificates.crt")
        with cloud.inside():
            relays = [stack.enter_context(relay_running("--proxy=127.0.0.1")) for _ in range(2)]
            stack.enter_context(proxy_running("haproxy", certificate, 443, relays))
        stack.enter_context(desk.adopt(linked).running())
        stack.enter_context(phone.adopt(pocket).running())
        pocket.output(
            "link", "join", "--yes", linked.output("link", "pair", "--host", "10.7.0.2").strip()
        )
        assert status(pocket)["route"] == "local"
        request = Agent(linked).ask("Bash", command="make deploy")
        (approval,) = wait_until(pocket.pending, "the approval")

        # The decision is lost on the local network, which is how the phone finds out.
        lan.cut(phone)
        assert at_terminal(pocket, "allow", approval["id"]) == 0
        wait_until(lambda: not linked.pending(), "the decision", 100)
        assert request.decision() == {"behavior": "allow"}
        assert status(pocket)["route"] == "relay"
        assert phones(linked)[0]["relay"] == "carrying"

        request = Agent(linked).ask("Bash", command="make clean")
        wait_until(pocket.pending, "the second approval")
        lan.mend(phone)
        wait_until(lambda: status(pocket).get("route") == "local", "the way back", 200)
        wait_until(lambda: phones(linked)[0]["relay"] == "waiting", "the phone to leave the room")
        (approval,) = pocket.pending()
        pocket.output("deny", approval["id"])
        assert request.decision()["behavior"] == "deny"

        assert pocket.pending() == linked.pending() == []
        record = json.loads(linked.output("log", "--json"))
        assert [entry.get("approved_by") for entry in record] == ["phone", None]


@pytest.mark.full
def test_the_checks_do_not_compete_with_the_link_for_its_seat(far, tmp_path):
    pocket = Hob(tmp_path / "pocket")
    pocket.env = far.env | {"HOB_HOME": str(pocket.home), "HOB_LINK": "off", "HOB_PORT": "off"}
    with far.running():
        pocket.output("link", "join", "--yes", far.output("link", "pair", "--host", "127.0.0.1"))
    with pocket.running():
        last = json.loads(pocket.run("link", "check", "--json").stdout)["checks"][-1]
    assert (last["level"], last["detail"]) == ("fail", "The computer does not answer through it.")
