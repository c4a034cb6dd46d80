"""Measures what the ball's making way adds to a tap and to a picture."""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from harness import ball, seat
from harness.hob import Hob
from harness.mcp_client import RawClient, tool_call
from harness.ports import free_port
from harness.wire import Driver

Work = Callable[[], object]

ROWS = ("A tap, to its outline", "A tap and its picture", "A picture")
DEAF_AND_PERMEABLE = 12  # See base/aside.h.
PAUSE_SECONDS = 0.5  # After which the ball is back, and has to be asked again.


@contextmanager
def living(home: Path, has_ball: bool) -> Iterator[Hob]:
    hob = Hob(home, HOB_PORT=str(free_port()), HOB_LLM_MODEL="none")
    hob.env["HOB_LLM_BASE_URL"] = f"http://127.0.0.1:{free_port()}"
    with ball.with_ball(hob) if has_ball else hob.running():
        yield hob


@contextmanager
def works_of(hob: Hob) -> Iterator[list[Work]]:
    """One for each of ROWS."""
    eid = hob.find("Check")
    guest = Driver(f"ws://127.0.0.1:{hob.env['HOB_PORT']}", hob.output("token").strip())
    client = RawClient(hob, "--pictures", "never")
    yield [
        partial(client.ask, tool_call(1, "tap_screen_element", eid=eid)),
        partial(guest.call, "screen.tap_id", eid=eid),
        partial(guest.call, "screen.screenshot"),
    ]
    guest.socket.close()
    client.finish()


def time_ms(work: Work) -> float:
    time.sleep(PAUSE_SECONDS)
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def measure(folder: Path, rounds: int) -> None:
    """The two Hobs take turns, so that the machine's load falls on both alike."""
    with (
        living(folder / "bare", False) as bare,
        living(folder / "faced", True) as faced,
        seat.swatch(bare, folder, SWATCH_CHECK="1") as app,
        works_of(bare) as without_ball,
        works_of(faced) as with_ball,
    ):
        ball.pane()
        print(f"{'Median, ms':<22} {'No ball':>8} {'With it':>8}")
        for name, *works in zip(ROWS, without_ball, with_ball, strict=True):
            times = [list(map(time_ms, works)) for _ in range(rounds)]
            medians = [f"{statistics.median(each):8.1f}" for each in zip(*times, strict=True)]
            print(f"{name:<22}", *medians, flush=True)
        if len(app.events("clicked")) != 4 * rounds:
            raise SystemExit("not every tap arrived")


def measure_exchange(folder: Path, rounds: int) -> str:
    """All that a tap waits for, without the noise of the rest of it."""
    with closing(ball.Puppeteer(folder / "place.json")) as puppeteer:
        puppeteer.wear()
        ball.pane()

        def exchange(flags: int) -> float:
            start = time.perf_counter()
            puppeteer.line.sendall(json.dumps({"op": "aside", "flags": flags}).encode() + b"\n")
            puppeteer.hear()
            return time.perf_counter() - start

        times = []
        for _ in range(rounds):
            exchange(0)
            time.sleep(PAUSE_SECONDS / 5)
            times.append(exchange(DEAF_AND_PERMEABLE))
    return f"{'Asking it':<22} {'':8} {statistics.median(times) * 1000:8.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=21)
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), rounds)
        print(measure_exchange(Path(folder), rounds))


if __name__ == "__main__":
    main()
