#!/usr/bin/env python3
"""Stands in for micromamba. $STAND_IN_INSTALLER says how it misbehaves; it records each run."""

import argparse
import os
import signal
import sys
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--prefix", type=Path)
    parser.add_argument("--root-prefix", type=Path)
    options, rest = parser.parse_known_args()
    fault = os.environ.get("STAND_IN_INSTALLER")

    with Path(os.environ["STAND_IN_RECORDS"], "installs").open("a") as record:
        print(*rest, file=record)
    if fault == "has no GPU build" and "cpu" not in rest[-1]:
        sys.exit("error libmamba Could not solve for environment specs")

    options.root_prefix.mkdir(exist_ok=True)
    (options.prefix / "bin").mkdir(parents=True)  # Like the real one, it refuses leftovers.
    (options.prefix / "bin/llama-server").symlink_to(
        Path(__file__).resolve().with_name("llama_server.py")
    )

    if fault == "fails late":
        sys.exit("critical libmamba Multiple errors occurred:\n    Download error (6)")
    if fault == "hangs":
        signal.pause()


if __name__ == "__main__":
    main()
