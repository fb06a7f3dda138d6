"""Processor time, from Linux's /proc. Unlike a delay, it hardly grows on a busy machine."""

import os
from contextlib import suppress
from pathlib import Path


def _status(pid: int | str) -> list[str]:
    """The fields of /proc/PID/stat from the third on. The second, a name, may hold spaces."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def parent_of(pid: int) -> int:
    return int(_status(pid)[1])


def cpu_seconds(root: int) -> dict[int, float]:
    """For a process and each of its children. Those that have ended count with their parent."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            fields = _status(folder.name)
            if root in (int(folder.name), int(fields[1])):
                found[int(folder.name)] = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    return found


def cpu_seconds_since(before: dict[int, float], root: int) -> list[float]:
    now = cpu_seconds(root)
    return [now.get(pid, 0) - before.get(pid, 0) for pid in now | before]
