"""The private desktop that scripts/desktop.sh makes."""

import os
import re
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

from harness.hob import wait_until

# As root, xterm sets its program's groups, which an ordinary user's namespace forbids.
XTERM = ["xterm"]
if "deny" in Path("/proc/self/setgroups").read_text():
    XTERM = ["unshare", "--map-user=1000", "--map-group=1000", *XTERM]


def require() -> None:
    """Windows are about to be closed and typed into, so this must not be anyone's real desktop."""
    if "DESKTOP_DIR" not in os.environ:
        raise RuntimeError("run this inside scripts/desktop.sh, as ./check does")


def xprop(*arguments: str) -> str:
    return subprocess.run(["xprop", *arguments], capture_output=True, text=True, check=False).stdout


def windows() -> list[str]:
    return re.findall(r"0x[0-9a-f]+", xprop("-root", "_NET_CLIENT_LIST"))


def active_title() -> str:
    active = re.findall(r"0x[0-9a-f]{2,}", xprop("-root", "_NET_ACTIVE_WINDOW"))
    title = (
        re.search(r'"(.*)"', xprop("-id", active[0], "_NET_WM_NAME", "WM_NAME")) if active else None
    )
    return title[1] if title else ""


def close_all() -> None:
    """Ends the apps that have a window on the private desktop."""
    require()

    def none_left() -> bool:
        for window in windows():
            for pid in re.findall(r"= (\d+)", xprop("-id", window, "_NET_WM_PID")):
                with suppress(ProcessLookupError):
                    os.kill(int(pid), signal.SIGKILL)
        return not windows()

    # Openbox may still be reloading the keymap, once for each key that was borrowed.
    wait_until(none_left, "the windows to close", seconds=90)
