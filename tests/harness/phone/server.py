"""The real adb server, with a port and a home of its own."""

import os
import socket
import subprocess
from pathlib import Path

from harness.hob import wait_until
from harness.ports import free_port


def network_is_private() -> bool:
    """The server dials the emulators' ports, and must find nobody's there."""
    return [name for _, name in socket.if_nameindex() if name not in TUNNELS] == ["lo"]


# A kernel with these modules puts an unconnected one in every network.
TUNNELS = {
    "tunl0",
    "sit0",
    "ip6tnl0",
    "gre0",
    "gretap0",
    "erspan0",
    "ip_vti0",
    "ip6_vti0",
    "ip6gre0",
}


class AdbServer:
    def __init__(self, home: Path) -> None:
        if not network_is_private():
            raise RuntimeError("adb is only run in a private network: use ./check")
        self.port = free_port()
        self.variables = {"ANDROID_ADB_SERVER_PORT": str(self.port)}
        env = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home)}
        self.process = subprocess.Popen(
            ["adb", "-P", str(self.port), "nodaemon", "server"],
            env=env | {"ADB_MDNS": "0", "ADB_USB": "0", "ADB_LOCAL_TRANSPORT_MAX_PORT": "5553"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        wait_until(self.answers, "the adb server")

    def answers(self) -> bool:
        try:
            return bool(self.ask("host:version"))
        except ConnectionError:
            return False

    def send(self, request: str) -> socket.socket:
        connection = socket.create_connection(("127.0.0.1", self.port))
        connection.sendall(f"{len(request):04x}{request}".encode())
        return connection

    def ask(self, request: str) -> str:
        with self.send(request) as connection, connection.makefile() as answer:
            return answer.read()[8:]

    def state_of(self, serial: str) -> str | None:
        return dict(line.split("\t") for line in self.ask("host:devices").splitlines()).get(serial)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
