"""Who may connect to the WebSocket server, and what a careless client can do to it."""

import hashlib
import json
import re
import shutil
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from websocket import ABNF, WebSocketBadStatusException, WebSocketException

from harness.hob import wait_until
from harness.ports import free_port
from harness.wire import Driver, connect
from serving import Served, serve

MIB = 1 << 20
TRIVIAL = {"method": "tts.speak", "params": {"text": "x"}}


@pytest.fixture
def served(hob):
    # The sanitizer would keep freed memory, which some tests measure.
    options = hob.env.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=1"
    with serve(hob, HOB_BODY="none", ASAN_OPTIONS=options) as running:
        yield running


def works(driver):
    return driver.call("tts.speak", text="x")["chars"] == 1


def status_of(url, **options):
    try:
        connect(url, **options).close()
    except WebSocketBadStatusException as refusal:
        return refusal.status_code
    except (OSError, WebSocketException):
        return None
    return 101


def peak_mib(served):
    status = Path(f"/proc/{served.instance.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def test_tokens_are_named_listed_and_kept_from_exports(hob, tmp_path):
    hob.env["HOB_KEYSTORE"] = "file"
    guest = hob.output("token")
    assert re.fullmatch(r"\w{40,}\n", guest)
    assert hob.output("token") == guest

    added = json.loads(hob.output("token", "add", "厨房", "-s", "Look, say", "--json"))
    listed = json.loads(hob.output("token", "list", "--json"))
    assert [(each["name"], each["scopes"]) for each in listed] == [
        ("guest", ["look", "act", "say", "extension"]),
        ("厨房", ["look", "say"]),
    ]
    assert "look, say" in hob.output("token", "list")
    file = hob.home / "data" / "tokens.json"
    assert file.stat().st_mode & 0o777 == 0o600
    assert added["token"] not in file.read_text()

    for status, *arguments in [
        (1, "add", "厨房"),
        (1, "revoke", "nobody"),
        (2, "add", "guest"),
        (2, "add", "two\nlines"),
        (2, "add", "x", "--scope", "root"),
        (2, "add", "x", "--scope", ""),
        (2, "--scope", "look"),
        (2, "revoke"),
    ]:
        done = hob.run("token", *arguments)
        assert (done.returncode, done.stdout) == (status, ""), arguments

    hob.output("export", str(tmp_path / "me.json"))
    assert guest.strip() not in (tmp_path / "me.json").read_text()
    hob.output("token", "revoke", "guest")
    assert hob.output("token") != guest
    hob.output("wipe", "--yes")
    assert not file.exists()


def test_a_linked_file_is_followed_to_its_target(served, tmp_path):
    file = served.hob.home / "data" / "tokens.json"
    file.symlink_to(shutil.move(file, tmp_path / "kept.json"))
    driver = served.driver()
    assert works(driver)

    served.hob.output("token", "revoke", "guest")
    assert file.is_symlink()
    assert driver.goodbye() == (1008, "The token was revoked.")


def test_nothing_gets_in_without_a_good_token(served):
    url, body = served.url, served.add_token("phone", "body")

    assert status_of(url) == 401
    assert status_of(url, origin="https://evil.example") == 401
    assert status_of(f"{url}/?token=") == 401
    assert status_of(f"{url}/?token={served.token[:-1]}") == 401
    assert status_of(url, header=[f"Authorization: Basic {served.token}"]) == 401
    assert status_of(f"{url}/?token={body}") == 403
    assert status_of(f"{url}/?a=b&token={served.token}") == 101

    file = served.hob.home / "data" / "tokens.json"
    newer = json.dumps(json.loads(file.read_text()) | {"version": 2})
    file.write_text(newer)
    assert status_of(f"{url}/?token={served.token}") == 401
    assert "newer Hob" in served.hob.run("token", "add", "more").stderr
    assert file.read_text() == newer

    file.write_text("{broken")
    assert status_of(f"{url}/?token={served.token}") == 401
    assert "damaged" in served.hob.run("token").stderr
    assert "damaged" in served.hob.run("doctor").stdout
    assert file.read_text() == "{broken"


def test_frames_that_are_not_understood_are_dropped(served):
    driver = served.driver()

    for text in ("", "{", "[]", "null", '"request"', "{}", '{"type":7}', "[" * 100_000):
        driver.socket.send(text)
    driver.socket.send_binary(json.dumps({"type": "request", **TRIVIAL}).encode())
    driver.send(type="response", id="nobody's", result=1)
    driver.send(type="register", role="other")
    driver.send(type="message", content="Hello")

    assert works(driver)
    assert not driver.unread


@pytest.mark.parametrize(
    ("raw", "code"),
    [(b"\x81\x82\0\0\0\0\xff\xfe", 1007), (b"\x81\x02{}", 1002), (b"\x83\x80\0\0\0\0", 1002)],
    ids=["not UTF-8", "not masked", "unknown opcode"],
)
def test_breaking_the_protocol_ends_only_that_connection(served, raw, code):
    other, broken = served.driver(), served.driver()

    broken.socket.sock.sendall(raw)

    assert broken.goodbye()[0] == code
    assert works(other)


def test_a_message_over_the_limit_is_refused_whole_or_in_fragments(served):
    other, whole, fragmented, announced = (served.driver() for _ in range(4))
    refusal = (1009, "A message may be 1 MiB at most.")
    request = json.dumps({"type": "request", "id": "big", **TRIVIAL})

    whole.socket.send(request.ljust(MIB))
    assert "result" in whole.next(id="big")
    whole.socket.send(request.ljust(MIB + 1))
    assert whole.goodbye() == refusal

    before = peak_mib(served)
    piece = ABNF.create_frame(b" " * 60_000, ABNF.OPCODE_CONT, fin=0).format()
    fragmented.socket.send_frame(ABNF.create_frame("{", ABNF.OPCODE_TEXT, fin=0))
    with suppress(ConnectionError):
        fragmented.socket.sock.sendall(piece * 1000)
    assert fragmented.goodbye() == refusal
    assert peak_mib(served) - before < 20

    announced.socket.sock.sendall(b"\x81\xff" + (1 << 62).to_bytes(8, "big") + bytes(4))
    assert announced.goodbye() == refusal
    assert works(other)


@pytest.mark.parametrize(
    "frame",
    [
        ABNF.create_frame(json.dumps({"type": "request", "id": "x" * 50_000}), ABNF.OPCODE_TEXT),
        ABNF.create_frame("x" * 125, ABNF.OPCODE_PING),
    ],
    ids=["responses", "pongs"],
)
def test_a_client_that_never_reads_is_dropped(served, frame):
    other, deaf = served.driver(), served.driver()
    raw = frame.format()
    before = peak_mib(served)

    with pytest.raises(ConnectionError):
        deaf.socket.sock.sendall(raw * (200 * MIB // len(raw)))

    assert peak_mib(served) - before < 40
    assert works(other)


def test_200_clients_at_once_and_a_limit_beyond(served):
    before = peak_mib(served)
    with ThreadPoolExecutor(200) as pool:
        drivers = list(pool.map(lambda _: served.driver(), range(200)))
        assert all(pool.map(works, drivers))
    assert peak_mib(served) - before < 40

    drivers += [served.driver() for _ in range(56)]
    assert status_of(f"{served.url}/?token={served.token}") == 503
    assert works(drivers[0])
    drivers[-1].socket.close()
    wait_until(lambda: status_of(f"{served.url}/?token={served.token}") == 101, "a free place")


def test_stalled_handshakes_keep_nobody_out(served):
    with ExitStack() as stack:
        stalled = []
        for i in range(300):
            stalled.append(
                stack.enter_context(socket.create_connection(("127.0.0.1", served.port)))
            )
            stalled[-1].sendall(b"GET / HTTP/1.1\r\nHost: x" * (i % 2))

        assert works(served.driver())
        assert stalled[0].recv(1) == b""


def test_a_stranger_cannot_fill_memory_with_a_request(served):
    before = peak_mib(served)
    for head in (b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 999999999\r\n\r\n", b"GET /"):
        with (
            socket.create_connection(("127.0.0.1", served.port)) as peer,
            suppress(ConnectionError),
        ):
            peer.sendall(head + b"x" * (80 * MIB))

    assert works(served.driver())
    assert peak_mib(served) - before < 20


def test_a_busy_port_is_told_of_and_moving_needs_no_restart(hob):
    hob.env["HOB_BODY"] = "none"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        hob.output("config", "set", "port", str(port))
        served = Served(hob, port)
        assert served.finding()["level"] == "warn"

        with hob.running() as instance:
            assert f"Port {port} of 127.0.0.1 is taken" in instance.stderr.readline()
            assert "is taken" in served.finding()["detail"]
            assert hob.output("ask", "Hello") == "Hello.\n"

            url = f"ws://127.0.0.1:{free_port()}"
            hob.output("config", "set", "port", url.split(":")[-1])
            wait_until(lambda: status_of(url) == 401, "the new port")
            driver = served.driver(url=url)
            hob.output("config", "set", "lang", "en")
            assert url in served.finding()["detail"]
            assert works(driver)

            hob.output("config", "set", "port", "off")
            assert driver.goodbye()[0] == 1001
            assert status_of(url) is None


@pytest.fixture
def own_address():
    """One that is not loopback's, where no other machine can reach it."""
    links = subprocess.run(["ip", "-o", "link", "show", "up"], capture_output=True, check=True)
    if len(links.stdout.splitlines()) != 1:
        pytest.skip("needs a private network namespace")
    subprocess.run(["ip", "address", "add", "192.0.2.7/32", "dev", "lo"], check=True)
    yield "192.0.2.7"
    subprocess.run(["ip", "address", "del", "192.0.2.7/32", "dev", "lo"], check=True)


def test_beyond_loopback_there_is_tls(hob, own_address):
    with serve(hob, HOB_BODY="none", HOB_LISTEN="0.0.0.0") as served:
        place = f"{own_address}:{served.port}"
        trust = ssl.create_default_context(cadata=hob.output("token", "certificate", "--pem"))
        driver = served.driver(url=f"wss://{place}", sslopt={"context": trust})

        fingerprint = hashlib.sha256(driver.socket.sock.getpeercert(binary_form=True)).hexdigest()
        assert hob.output("token", "certificate") == f"{fingerprint}\n"
        assert fingerprint in served.finding()["detail"]
        assert "PRIVATE" not in hob.output("token", "certificate", "--json")

        driver.socket.send(json.dumps({"type": "request", "id": "big", **TRIVIAL}).ljust(MIB))
        assert "result" in driver.next(id="big")
        assert "loopback" in driver.refusal("debug.say", text="Hello")
        assert status_of(f"wss://{place}", sslopt={"context": trust}) == 401
        assert status_of(f"wss://{place}/?token={served.token}") is None
        assert status_of(f"ws://{place}/?token={served.token}") == 400
        assert works(served.driver())

        with ExitStack() as stack:
            for _ in range(100):
                stalled = stack.enter_context(socket.create_connection((own_address, served.port)))
                stalled.sendall(b"\x16\x03\x01\x02\x00\x01")
            late = Driver(f"wss://{place}", served.token, sslopt={"context": trust})
            with closing(late.socket):
                assert works(late)
            assert len(list(Path(f"/proc/{served.instance.pid}/task").iterdir())) < 20


def test_by_default_only_loopback_is_served_and_tls_stays_unloaded(served, own_address):
    assert works(served.driver())
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((own_address, served.port))
    assert "libgiognutls" not in Path(f"/proc/{served.instance.pid}/maps").read_text()
