"""What a command costs: wall time, processor time and peak memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

POLL_SEC = 0.02
Command = Sequence[str | Path]

# x264's own settings for a film, as FFmpeg's options.
ENCODE = "-an -c:v libx264 -preset veryfast -crf 20 -tune animation".split()


@dataclass(frozen=True)
class Cost:
    wall_sec: float
    cpu_sec: float
    memory_mb: float
    printed: str = ""


def resident_bytes(pid: int) -> int:
    """Of a process and all under it. A page that they share counts once for each."""
    process = Path("/proc", str(pid))
    try:
        pages = int((process / "statm").read_text().split()[1])
        children = [
            int(child)
            for task in (process / "task").iterdir()
            for child in (task / "children").read_text().split()
        ]
    except (FileNotFoundError, ProcessLookupError):
        return 0  # It ended while we looked.
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(map(resident_bytes, children))


def measure(command: Command, stdin: int = subprocess.DEVNULL) -> Cost:
    """Its complaints are shown only if it fails, which ends the benchmark."""
    with tempfile.TemporaryFile("w+") as printed, tempfile.TemporaryFile("w+") as complaints:
        started = time.monotonic()
        process = subprocess.Popen(command, stdin=stdin, stdout=printed, stderr=complaints)
        peak_bytes = 0
        while True:
            ended, status, usage = os.wait4(process.pid, os.WNOHANG)
            if ended:
                break
            peak_bytes = max(peak_bytes, resident_bytes(process.pid))
            time.sleep(POLL_SEC)
        wall_sec = time.monotonic() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        printed.seek(0)
        complaints.seek(0)
        if process.returncode:
            sys.exit(f"{complaints.read()}{command[0]} failed with status {process.returncode}")
        # The kernel's own peak is for one process only, but cannot fall between two looks.
        peak_bytes = max(peak_bytes, usage.ru_maxrss * 1024)
        return Cost(wall_sec, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6, printed.read())
