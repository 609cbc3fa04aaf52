"""Times whole processes, each with a cache folder of the caller's choosing."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

DICEPRESS = (sys.executable, "-m", "dicepress")
CACHE_VARIABLES = ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA")


class Measure(NamedTuple):
    seconds: float
    megabytes: float | None = None  # the peak, where the system tells it


def start(command, folder: Path, output) -> subprocess.Popen:
    """The cache lies in `folder`, whichever of these variables the system heeds."""
    cache = dict.fromkeys(CACHE_VARIABLES, str(folder / "cache"))
    return subprocess.Popen(
        list(map(str, command)), cwd=folder, env=os.environ | cache, stdout=output, stderr=output
    )


def finish(process: subprocess.Popen) -> float | None:
    """Wait for it, and return its peak memory."""
    if not hasattr(os, "wait4"):
        process.wait()
        return None
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def memory_in_all(command, folder: Path) -> float:
    """The sum of each process's peak, workers included. Sampling it is too slow for a timed run."""
    process, peaks = start(command, folder, subprocess.DEVNULL), {}
    while process.poll() is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            for each in (parent, *parent.children(recursive=True)):
                peaks[each.pid] = max(peaks.get(each.pid, 0), each.memory_info().rss)
        time.sleep(0.01)
    return sum(peaks.values()) / 1e6


def timed(command, folder: Path) -> Measure:
    with TemporaryFile() as output:
        began = time.perf_counter()
        process = start(command, folder, output)
        megabytes = finish(process)
        seconds = time.perf_counter() - began
        if process.returncode:
            output.seek(0)
            said = output.read().decode(errors="replace")
            raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{said}")
    return Measure(seconds, megabytes)
