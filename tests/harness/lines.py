"""A running Hob's two private lines, with no program in between: a command's and the card's."""

import json
import os
import socket
from collections.abc import Iterator
from contextlib import closing
from typing import Any
from urllib.parse import urlsplit

from harness.hob import Hob
from harness.wire import PATIENCE_S, Json, connect


def exchange(hob: Hob, op: str, /, **members: Any) -> Iterator[Json]:
    """The events of one request on the control socket, and then its result or error."""
    folder = os.open(hob.home / "state", os.O_PATH)
    with socket.socket(socket.AF_UNIX) as line, line.makefile("rb") as replies:
        line.settimeout(PATIENCE_S)
        line.connect(f"/proc/self/fd/{folder}/control.sock")
        os.close(folder)
        replies.readline()
        line.sendall(json.dumps({"op": op, **members}).encode() + b"\n")
        while "event" in (reply := json.loads(replies.readline())):
            yield reply
    yield reply


def request(hob: Hob, op: str, /, **members: Any) -> Any:
    *_, reply = exchange(hob, op, **members)
    if "error" in reply:
        raise AssertionError(f"{op} failed: {reply['error']}")
    return reply["result"]


def as_card(hob: Hob, op: str, /, **arguments: Any) -> Json:
    """Signs in as a tab, makes one request, and leaves. Returns the reply."""
    address = urlsplit(request(hob, "card")["address"])
    url = f"ws://{address.netloc}/card/socket?{address.fragment.partition('?')[2]}"
    with closing(connect(url, origin=f"http://{address.netloc}")) as tab:
        tab.send(json.dumps({"id": 1, "op": op, "args": arguments}))
        while "id" not in (frame := json.loads(tab.recv())):
            continue
        return dict(frame)
