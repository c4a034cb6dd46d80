"""Plays MiniWoB++ with scripted solvers, through Hob's tools. It measures the body, not a model."""

import argparse
import json
import os
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from harness import desktop
from harness.browser import Firefox
from harness.chromium import Chromium
from harness.hob import Hob, wait_until
from harness.ports import free_port
from harness.wire import Driver
from wob.player import Json, Player, Stuck
from wob.referee import Referee, task_names
from wob.solvers import SOLVERS, UNSOLVED

BROWSERS: dict[str, type[Chromium] | type[Firefox]] = {"chromium": Chromium, "firefox": Firefox}
REWARD_WAIT_S = 3


@dataclass
class Episode:
    task: str
    seed: int
    reward: float | None
    stuck: str | None
    calls: int
    approvals: int
    seconds: float

    @property
    def solved(self) -> bool:
        return self.reward == 1


class Person:
    """Allows whatever Hob asks, and counts."""

    def __init__(self, hob: Hob) -> None:
        self.approvals = 0
        self._hob = hob
        self._watch = hob.start("approvals", "--watch", stderr=subprocess.STDOUT)
        threading.Thread(target=self._answer, daemon=True).start()

    def _answer(self) -> None:
        for line in self._watch.stdout or ():
            if asked := re.match(r"\[(\w+)\] Hob needs your approval", line):
                self.approvals += 1
                self._hob.run("allow", asked[1])

    def close(self) -> None:
        self._watch.terminate()
        self._watch.wait()


class Arena:
    def __init__(self, driver: Driver, person: Person, referee: Referee, verbose: bool) -> None:
        self.driver, self.person, self.referee, self.verbose = driver, person, referee, verbose

    def call(self, name: str, arguments: Json) -> Json:
        response = self.driver.next(id=self.driver.ask(name, **arguments))
        self.driver.unread.clear()
        result: Json = response.get("result") or {"error": str(response["error"])}
        if self.verbose:
            print(f"  {name} {json.dumps(arguments)} {result.get('error', '')}", file=sys.stderr)
        return result

    def enter(self, task: str, seed: int) -> Player:
        title = self.referee.begin(task, seed)

        def seated() -> Player | None:
            player = Player(self.call)
            player.attempt("get_screen_element")
            return player if f"|Page|{title}|" in player.outline and player.elements else None

        wait_until(lambda: desktop.active_title().startswith(f"{title} "), f"the page of {task}")
        player = wait_until(seated, f"the elements of {task}")
        assert player
        return player

    def play(self, task: str, seed: int) -> Episode:
        player, stuck = self.enter(task, seed), None
        start, approvals = time.monotonic(), self.person.approvals
        try:
            SOLVERS[task](player)
        except (Stuck, LookupError, ValueError, StopIteration) as error:
            stuck = f"{type(error).__name__}: {error}"
        seconds = round(time.monotonic() - start, 2)
        reward = self.referee.reward(REWARD_WAIT_S)
        if reward != 1 and self.verbose:
            print(player.outline[player.outline.find("|Page|") :], file=sys.stderr)
        if reward is None:  # A menu that was left open would hide the next page.
            self.call("press_keys", {"keys": "Escape"})
        approvals = self.person.approvals - approvals
        return Episode(task, seed, reward, stuck, player.calls, approvals, seconds)


@contextmanager
def arena(browser: str, verbose: bool) -> Iterator[Arena]:
    """The solvers are guests of the WebSocket server, so every action goes through the gate."""
    desktop.require()
    folder = Path(os.environ["DESKTOP_DIR"], f"miniwob-{os.getpid()}")
    folder.mkdir()
    port, referee = free_port(), Referee()
    hob = Hob(folder / "hob", HOB_PORT=str(port), HOB_BODY="linux", HOB_KEYSTORE="file")
    token = hob.output("token").strip()
    with hob.running(), closing(Person(hob)) as person, closing(BROWSERS[browser](folder)) as app:
        app.open(referee.lobby)
        driver = Driver(f"ws://127.0.0.1:{port}", token)
        yield Arena(driver, person, referee, verbose)
        driver.socket.close()


def describe(episodes: list[Episode]) -> str:
    count = len(episodes)
    failures = [
        f"seed {each.seed}: {each.stuck or f'reward {each.reward}'}"
        for each in episodes
        if not each.solved
    ]
    return (
        f"{episodes[0].task:30} {count - len(failures):3}/{count:<3}"
        f" {sum(each.calls for each in episodes) / count:5.1f} calls"
        f" {sum(each.seconds for each in episodes) / count:5.1f} s"
        f" {sum(each.approvals for each in episodes):3} approvals  {'; '.join(failures)}"
    ).rstrip()


def summarise(played: dict[str, list[Episode]], everything: bool) -> None:
    episodes = [each for some in played.values() for each in some]
    failed = [task for task, some in played.items() if not all(each.solved for each in some)]
    print(f"\nKinds solved on every seed: {len(played) - len(failed)} of {len(played)} played")
    print(f"Episodes solved: {sum(each.solved for each in episodes)} of {len(episodes)}")
    print(f"Approvals: {sum(each.approvals for each in episodes)}")
    print(f"Kinds that failed: {', '.join(failed) or 'none'}")
    if everything:
        print(f"Kinds without a solver, of the suite's {len(task_names())}:")
        for reason, tasks in UNSOLVED.items():
            print(f"  {reason}: {', '.join(tasks)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", metavar="TASK", help="by default, all with a solver")
    parser.add_argument("--seeds", type=int, default=10, help="episodes of each kind (10)")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--browser", choices=BROWSERS, default="chromium")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write every episode there")
    parser.add_argument("--verbose", action="store_true", help="show calls, and failures' screens")
    options = parser.parse_args()
    if unknown := [task for task in options.tasks if task not in SOLVERS]:
        parser.error(f"no solver for {', '.join(unknown)}. There are: {', '.join(sorted(SOLVERS))}")
    if options.seeds < 1:
        parser.error("--seeds must be at least 1")

    seeds = range(options.first_seed, options.first_seed + options.seeds)
    played: dict[str, list[Episode]] = {}
    with arena(options.browser, options.verbose) as ring:
        for task in options.tasks or sorted(SOLVERS):
            played[task] = list(map(partial(ring.play, task), seeds))
            print(describe(played[task]), flush=True)
    summarise(played, everything=not options.tasks)
    if options.json:
        options.json.write_text(json.dumps([asdict(e) for some in played.values() for e in some]))


if __name__ == "__main__":
    main()
