"""Times hob-hook from its start to its end, in turns with a program that does nothing, and a
request's way to a phone and back. Fails if a 95th percentile is over its limit."""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory, TemporaryFile

from harness.agent_events import Agent, Json
from harness.hob import PROGRAM, Hob
from harness.link_phone import LinkPhone, pair
from harness.ports import free_port
from run_notebook import require

HOOK = [str(PROGRAM.with_name("hob-hook")), "claude"]
BASELINE = "`/bin/true`"
ABSENT = "`hob-hook`, with Hob not running"
TELLING = "`hob-hook`, with nothing to ask and a phone connected"
IN_CORE = "`hob hook claude`, the same"
PING = "A ping from the phone, and its answer"
THERE = "From the hook's start to the phone"
BACK = "From the phone's decision to the hook's end"
LIMITS_MS = {ABSENT: 5, TELLING: 5, THERE: 10, BACK: 10}
PAUSE_SECONDS = 0.05  # Agents fire their hooks at an idle Hob.


def ms_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def start_hook(
    command: list[str], hob: Hob, event: Json
) -> "tuple[subprocess.Popen[bytes], float]":
    with TemporaryFile() as stdin:
        stdin.write(json.dumps(event).encode())
        stdin.seek(0)
        time.sleep(PAUSE_SECONDS)
        start = time.perf_counter()
        return subprocess.Popen(command, env=hob.env, stdin=stdin, stdout=subprocess.PIPE), start


def time_run(command: list[str], hob: Hob, event: Json) -> float:
    hook, start = start_hook(command, hob, event)
    output = hook.communicate()[0]
    taken = ms_since(start)
    require((hook.returncode, output) == (0, b""), f"{command} had an opinion")
    return taken


def time_approval(hob: Hob, phone: LinkPhone, event: Json) -> tuple[float, float]:
    hook, start = start_hook(HOOK, hob, event)
    approval = phone.expect("approval")
    there = ms_since(start)
    time.sleep(PAUSE_SECONDS)
    start = time.perf_counter()
    phone.decide(approval, "allow")
    output = hook.communicate()[0]
    back = ms_since(start)
    require(b'"allow"' in output, "the hook did not allow")
    return there, back


def measure(folder: Path, rounds: int) -> dict[str, list[float]]:
    hob = Hob(folder / "home", HOB_PORT=str(free_port()), HOB_BODY="none", HOB_KEYSTORE="file")
    hob.env |= {"HOB_LINK": "on", "HOB_LINK_PORT": str(free_port()), "HOB_LINK_SHARE": "details"}
    hob.env |= {"HOB_START_CHECK": "off", "HOB_NOTIFY": "off"}
    agent, times = Agent(hob), defaultdict[str, list[float]](list)

    with hob.running(), pair(hob).connect(caps=["details"]) as phone:
        for number in range(rounds):
            call = {"tool_name": "Bash", "tool_input": {"command": f"make test-{number}"}}
            event = agent.event("PreToolUse", **call)
            times[BASELINE].append(time_run(["/bin/true"], hob, event))
            times[ABSENT].append(time_run(HOOK, Hob(folder / "empty"), event))
            times[TELLING].append(time_run(HOOK, hob, event))
            times[IN_CORE].append(time_run([str(PROGRAM), "hook", "claude"], hob, event))
            phone.sync()
            time.sleep(PAUSE_SECONDS)
            start = time.perf_counter()
            phone.sync()
            times[PING].append(ms_since(start))
            there, back = time_approval(hob, phone, agent.event("PermissionRequest", **call))
            times[THERE].append(there)
            times[BACK].append(back)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    rounds = parser.parse_args().rounds
    with TemporaryDirectory() as folder:
        times = measure(Path(folder), rounds)

    p95 = {name: quantiles(each, n=20, method="inclusive")[-1] for name, each in times.items()}
    print("| What | Median (ms) | 95th percentile (ms) | Worst (ms) | Limit (ms) |")
    print("|---|--:|--:|--:|--:|")
    for name, each in times.items():
        figures = " | ".join(f"{ms:.2f}" for ms in (median(each), p95[name], max(each)))
        print(f"| {name} | {figures} | {LIMITS_MS.get(name, '')} |")
    if over := [name for name, limit in LIMITS_MS.items() if p95[name] > limit]:
        sys.exit(f"Over the limit: {'; '.join(over)}.")


if __name__ == "__main__":
    main()
