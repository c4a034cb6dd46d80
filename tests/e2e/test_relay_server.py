"""`hob relay`, alone and behind the proxies."""

import http.client
import os
import signal
import socket
import ssl
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest
from websocket import ABNF, WebSocketBadStatusException

from harness.ports import free_port
from harness.relay import ACCESS, make_certificate, proxy_running, relay_running
from harness.relay_phone import OFFLINE, ONLINE, Ticket, encode


@pytest.fixture(scope="module")
def relay():
    with relay_running("--rate=0") as running:
        yield running


@pytest.fixture
def ticket(relay):
    return Ticket.random(relay.url, ACCESS)


def fill(ticket, **options):
    pc, phone = ticket.sit("pc", **options), ticket.sit("phone", **options)
    assert (pc.recv(), phone.recv()) == (ONLINE, ONLINE)
    return pc, phone


def farewell(seat):
    while (frame := seat.recv_frame()).opcode != ABNF.OPCODE_CLOSE:
        pass
    seat.shutdown()
    return int.from_bytes(frame.data[:2]), frame.data[2:].decode()


def status_of(ticket, role="pc", **options):
    try:
        ticket.sit(role, **options).shutdown()
    except WebSocketBadStatusException as refusal:
        return refusal.status_code
    return 101


def test_two_seats_hear_each_other_and_of_each_other(ticket):
    pc = ticket.sit("pc")
    pc.send("ping")
    pc.send_binary(b"for nobody")
    assert (pc.recv(), pc.recv()) == ("pong", OFFLINE)
    phone = ticket.sit("phone")
    assert (pc.recv(), phone.recv()) == (ONLINE, ONLINE)

    largest = os.urandom(66000)
    pc.send_binary(largest)
    phone.send_frame(ABNF.create_frame(b"in ", ABNF.OPCODE_BINARY, fin=0))
    phone.send_frame(ABNF.create_frame(b"parts", ABNF.OPCODE_CONT))
    assert (phone.recv(), pc.recv()) == (largest, b"in parts")

    newer = ticket.sit("phone")
    assert farewell(phone) == (1000, "replaced")
    assert (pc.recv(), newer.recv()) == (ONLINE, ONLINE)
    newer.close()
    assert pc.recv() == OFFLINE


def test_bad_requests_get_their_status(relay, ticket):
    proof = f"coucou.join.{encode(bytes(32))}"
    stranger = replace(ticket, access="x" * 43)
    assert status_of(stranger, "tablet") == status_of(replace(stranger, room="short")) == 404
    assert status_of(stranger) == 401
    for offers in ("coucou.v1", proof, f"coucou.v1, {proof}, {proof}", f"coucou.v1, {proof}A"):
        assert status_of(ticket, header={"Sec-WebSocket-Protocol": offers}) == 400
    assert status_of(ticket, header={"Cookie": "x" * 9000}) == 400

    web = http.client.HTTPConnection("127.0.0.1", relay.port)
    web.request("GET", "/")
    assert web.getresponse().read() == b"Coucou link relay"


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ([bytes(66001)], (1009, "")),
        (["hello"], (1003, "binary only")),
        ([b"x"] * 600, (1008, "rate")),
    ],
    ids=["size", "text", "rate"],
)
def test_a_seat_that_breaks_a_rule_is_told_which(ticket, messages, expected):
    pc, phone = fill(ticket)
    for message in messages:
        phone.send(message, ABNF.OPCODE_TEXT if isinstance(message, str) else ABNF.OPCODE_BINARY)

    assert farewell(phone) == expected
    assert len(list(iter(pc.recv, OFFLINE))) in (range(60, 600) if len(messages) > 1 else [0])


@pytest.mark.full
def test_what_is_malformed_ends_only_its_own_connection(relay, ticket):
    start = f"GET /v1/room/{ticket.room}?role=pc HTTP/1.1".encode()
    heads = [
        b"",
        b"GET",
        b"GET / HTTP/",
        b"GET / HTTP/9.9",
        b"\x16\x03\x01\xff",
        b"POST / HTTP/1.1",
    ]
    lines = [b":", b" folded", b"Authorization:", b"A\rB: \xff", b"Content-Type: ;", b"Expect: x"]
    for head in heads + [start + b"\r\n" + line for line in lines]:
        with socket.create_connection(("127.0.0.1", relay.port), 30) as tcp:
            tcp.sendall(head + b"\r\n\r\n")
            assert tcp.makefile("rb").readline().startswith(b"HTTP/1.1 40"), head

    mask = bytes(4)
    frames = {
        b"\x82\x00": 1002,  # Not masked.
        b"\xc2\x80" + mask: 1002,  # Compressed.
        b"\x83\x80" + mask: 1002,  # Of no known kind.
        b"\x80\x80" + mask: 1002,  # Continues nothing.
        b"\x82\xff\x7f" + b"\xff" * 7 + mask + b"x": 1009,
        b"\x81\x81" + mask + b"\xff": 1007,
        b"\x02\x80" + mask + (b"\x00\x80" + mask) * 300: 1008,
    }
    pc = ticket.sit("pc")
    for frame, code in frames.items():
        phone = ticket.sit("phone")
        phone.sock.sendall(frame)
        assert farewell(phone)[0] == code, frame
        assert (pc.recv(), pc.recv()) == (ONLINE, OFFLINE)
    phone = ticket.sit("phone")
    phone.sock.sendall(b"\x82\xff" + b"\xff" * 8 + mask)  # No length at all, and no goodbye.
    assert (pc.recv(), pc.recv()) == (ONLINE, OFFLINE)


def test_a_room_needs_the_proof_of_those_in_it_and_then_forgets_it(ticket):
    other = replace(ticket, key=encode(os.urandom(32)))
    pc = ticket.sit("pc")
    assert farewell(other.sit("pc")) == farewell(other.sit("phone")) == (1008, "join proof")
    pc.close()
    fill(other)


@pytest.mark.full
def test_a_peer_that_does_not_read_is_dropped(ticket):
    pc, phone = fill(ticket, sockopt=[(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)])
    for _ in range(30):
        pc.send_binary(bytes(66000))
    assert pc.recv() == OFFLINE
    phone.shutdown()


def test_limits_by_address_believe_only_a_trusted_proxy():
    def statuses(ticket, source, *chains):
        def knock(chain):
            tcp = socket.create_connection(("127.0.0.1", relay.port), 30, (source, 0))
            return status_of(ticket, socket=tcp, header={"X-Forwarded-For": chain})

        return [knock(chain) for chain in chains]

    with relay_running("--rate=1", "--proxy=127.0.0.2/31") as relay:
        ticket = Ticket.random(relay.url, ACCESS)
        assert statuses(ticket, "127.0.0.1", "192.0.2.1", "192.0.2.2") == [101, 429]
        assert statuses(
            ticket, "127.0.0.2", "192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1, 127.0.0.3"
        ) == [101, 101, 429]
        assert statuses(ticket, "127.0.0.2", "2001:db8::1", "2001:db8::2") == [101, 429]


def test_keys_come_from_a_file_that_is_read_again(hob, tmp_path):
    new = hob.output("relay", "key").strip()
    keys = tmp_path / "keys"
    keys.write_text(f"\ufeff# Until all have the new one\r\n{ACCESS}\r\n\r\n{new}  # New")
    with relay_running(f"--key-file={keys}") as relay:
        old = Ticket.random(relay.url, ACCESS)
        pc, phone = old.sit("pc"), replace(old, access=new).sit("phone")
        keys.write_text(new)
        relay.process.send_signal(signal.SIGHUP)

        assert farewell(pc) == (1008, "access key changed")
        assert (phone.recv(), phone.recv()) == (ONLINE, OFFLINE)
        assert status_of(old) == 401
    assert not hob.home.exists()


@pytest.mark.full
def test_a_relay_that_cannot_start_says_why(hob, relay, tmp_path):
    assert "hob relay key" in hob.run("relay").stderr
    (tmp_path / "keys").write_text(f"{ACCESS}\nshort\n")
    assert "Line 2" in hob.run("relay", f"--key-file={tmp_path}/keys").stderr
    hob.env["ACCESS_KEY"] = ACCESS
    assert "cannot listen" in hob.run("relay", f"--port={relay.port}").stderr
    for option in ("--proxy=everyone", "--listen=here", "--port=70000", "keys"):
        assert hob.run("relay", option).returncode == 2


@pytest.mark.full
def test_those_who_say_nothing_are_few_and_soon_gone():
    with relay_running() as relay, ExitStack() as stack:
        address = ("127.0.0.1", relay.port)
        seat = Ticket.random(relay.url, ACCESS).sit("pc")
        start = time.monotonic()
        idle = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(65)]
        assert idle[-1].recv(1) == b""
        other = socket.create_connection(address, 30, ("127.0.0.2", 0))
        assert status_of(Ticket.random(relay.url, ACCESS), socket=other) == 101
        assert idle[0].recv(1) == b""
        assert time.monotonic() - start >= 10
        seat.send("ping")
        assert seat.recv() == "pong"


@pytest.mark.full
@pytest.mark.parametrize("proxy", ["haproxy", "nginx"])
def test_a_proxy_shares_the_rooms_between_two_relays(proxy, tmp_path):
    certificate, port = make_certificate(tmp_path), free_port()

    def fill_from(source):
        ticket = Ticket.random(f"wss://127.0.0.1:{port}", ACCESS)
        return [sit(ticket, role, source) for role in ("pc", "phone")]

    def sit(ticket, role, source):
        tcp = socket.create_connection(("127.0.0.1", port), 30, (source, 0))
        wrapped = context.wrap_socket(tcp, server_hostname="127.0.0.1")
        forged = {"X-Forwarded-For": f"192.0.2.{os.urandom(1)[0]}"}
        return ticket.sit(role, socket=wrapped, header=forged)

    context = ssl.create_default_context(cafile=certificate)
    options = ("--proxy=127.0.0.1", "--rate=4")
    with (
        relay_running(*options) as one,
        relay_running(*options) as two,
        proxy_running(proxy, certificate, port, [one, two]),
    ):
        rooms = [fill_from(f"127.0.1.{number}") for number in range(1, 61)]
        for number, (pc, phone) in enumerate(rooms):
            assert (pc.recv(), phone.recv()) == (ONLINE, ONLINE)
            phone.send_binary(bytes([number]) * 65690)
            assert pc.recv() == bytes([number]) * 65690
        assert all(len(os.listdir(f"/proc/{r.process.pid}/fd")) > 16 for r in (one, two))

        with pytest.raises(WebSocketBadStatusException, match="429"):
            rooms += [fill_from("127.0.2.1") for _ in range(9)]


@pytest.mark.full
@pytest.mark.parametrize(("host", "bound"), [("127.0.0.2", "127.0.0.2"), ("desk", "127.0.0.1")])
def test_the_environment_of_coucous_relay_is_read(hob, host, bound):
    hob.env |= {"ACCESS_KEY": ACCESS, "HOST": host, "PORT": str(free_port())}
    with hob.start("relay") as process:
        ready = process.stdout.readline()
        process.terminate()
    assert f"ws://{bound}:{hob.env['PORT']}," in ready
    hob.env["PORT"] = "http"
    assert "PORT" in hob.run("relay").stderr
