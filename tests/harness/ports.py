"""Ports for programs that must be told one before they start."""

import os
import socket
from contextlib import suppress
from itertools import cycle, islice

# Below those that the kernel hands out, so that no other socket takes one in the meantime.
PORTS = range(20000, 32768)

# Processes that share a network start at different places.
_candidates = islice(cycle(PORTS), os.getpid() * 101 % len(PORTS), None)


def free_port() -> int:
    """Free on every address: the link listens on all, and a closed connection holds its port."""
    for port in islice(_candidates, len(PORTS)):
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("0.0.0.0", port))
            return port
    raise RuntimeError("no port is left")
