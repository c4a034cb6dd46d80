"""What the kernel knows of a process."""

import re
from contextlib import suppress
from pathlib import Path


def _of_each_thread(pid: int, file: str) -> dict[int, str]:
    texts = {}
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):
            texts[int(thread.name)] = (thread / file).read_text()
    return texts


def command_line(pid: int | str) -> bytes:
    """Empty once it has ended."""
    try:
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    except (FileNotFoundError, ProcessLookupError):
        return b""


def children(pid: int, program: str) -> list[int]:
    """Those that still run, and have that in their command line."""
    every = " ".join(_of_each_thread(pid, "children").values()).split()
    return [int(child) for child in every if program.encode() in command_line(child)]


def switches(pid: int) -> dict[str, int]:
    """How often each thread has left a processor, by its name and id."""
    return {
        f"{status.split()[1]} {thread}": sum(map(int, re.findall(r"switches:\s+(\d+)", status)))
        for thread, status in _of_each_thread(pid, "status").items()
    }


def busy_seconds(pid: int) -> float:
    """Of the threads that live."""
    return sum(int(text.split()[0]) for text in _of_each_thread(pid, "schedstat").values()) / 1e9


def resident_mb(pid: int) -> float:
    kibibytes = re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes[0]) * 1024 / 1e6


def count(pid: int, folder: str) -> int:
    """Of "fd", the descriptors, or of "task", the threads."""
    return len(list(Path(f"/proc/{pid}/{folder}").iterdir()))
