"""A running Hob with its WebSocket server on a free port."""

import json
from contextlib import contextmanager

from harness.ports import free_port
from harness.wire import Driver


class Served:
    def __init__(self, hob, port):
        self.hob = hob
        self.port = port
        self.url = f"ws://127.0.0.1:{port}"
        self.token = hob.output("token").strip()
        self.drivers = []

    def driver(self, token=None, url=None, **options):
        self.drivers.append(Driver(url or self.url, token or self.token, **options))
        return self.drivers[-1]

    def add_token(self, name, scopes):
        return self.hob.output("token", "add", name, "--scope", scopes).strip()

    def approvals(self):
        return json.loads(self.hob.output("approvals", "--json"))

    def finding(self):
        findings = json.loads(self.hob.run("doctor", "--json").stdout)
        return next(each for each in findings if each["id"] == "server")


@contextmanager
def serve(hob, **variables):
    port = free_port()
    hob.env |= {"HOB_PORT": str(port), **variables}
    served = Served(hob, port)
    with hob.running() as served.instance:
        yield served
    for driver in served.drivers:
        driver.socket.shutdown()
