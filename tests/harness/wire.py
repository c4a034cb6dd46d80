"""Clients of the WebSocket server, on Python's websocket-client."""

import json
from collections import deque
from itertools import count
from typing import Any

import websocket

Json = dict[str, Any]

PATIENCE_S = 60


def connect(url: str, **options: Any) -> websocket.WebSocket:
    # The library checks UTF-8 in Python, which takes seconds for a picture.
    return websocket.create_connection(
        url, PATIENCE_S, http_no_proxy=["*"], skip_utf8_validation=True, **options
    )


def one_shot(url: str, method: str, **params: Any) -> Json:
    """As Andee's body.py: one request, one frame read whatever it is, and no header of its own."""
    method = method if "." in method else f"screen.{method}"
    peer = connect(url)
    peer.send(json.dumps({"type": "request", "id": "cli-1", "method": method, "params": params}))
    frame: Json = json.loads(peer.recv())
    peer.close()
    return frame


class Driver:
    """A connection that stays. Frames that come before the wanted one are kept in `unread`."""

    def __init__(self, url: str, token: str, **options: Any) -> None:
        self.socket = connect(url, header=[f"Authorization: Bearer {token}"], **options)
        self.unread: deque[Json] = deque()
        self._ids = count(1)

    def send(self, **frame: Any) -> None:
        self.socket.send(json.dumps(frame))

    def ask(self, method: str, /, **params: Any) -> str:
        """Returns the request's id, without waiting."""
        request_id = f"r{next(self._ids)}"
        self.send(type="request", id=request_id, method=method, params=params)
        return request_id

    def next(self, **wanted: Any) -> Json:
        """The first frame that has those members."""
        while not (found := [each for each in self.unread if wanted.items() <= each.items()]):
            self.unread.append(json.loads(self.socket.recv()))
        self.unread.remove(found[0])
        return found[0]

    def call(self, method: str, /, **params: Any) -> Any:
        response = self.next(id=self.ask(method, **params))
        if "error" in response:
            raise AssertionError(f"{method} failed: {response['error']}")
        return response["result"]

    def refusal(self, method: str, /, **params: Any) -> str:
        response = self.next(id=self.ask(method, **params))
        if "result" in response:
            raise AssertionError(f"{method} should have failed, and gave {response}")
        return str(response["error"])

    def goodbye(self) -> tuple[int, str]:
        """Reads on to the server's close frame, and returns its code and reason."""
        peer: Any = self.socket  # These two methods have no types.
        while (frame := peer.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
            pass
        peer.shutdown()
        return int.from_bytes(frame.data[:2], "big"), frame.data[2:].decode()
