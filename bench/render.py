#!/usr/bin/env python3
"""Times a cold 720p render against FFmpeg encoding the same pictures again.

Both run in one sitting on the same cores, so the ratio says what Skit adds to the
encoder's own work, whatever the machine. Exits 1 where a limit is passed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MOST_RATIO = 2.5
MOST_MEMORY_MB = 500
POLL_SEC = 0.02
ENCODE = "-an -c:v libx264 -preset veryfast -crf 20 -tune animation -f null -"


@dataclass(frozen=True)
class Cost:
    wall_sec: float
    cpu_sec: float
    memory_mb: float

    def __str__(self) -> str:
        return f"{self.wall_sec:7.2f} s {self.cpu_sec:7.2f} CPU s {self.memory_mb:5.0f} MB"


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


def measure(command: Sequence[str | Path]) -> Cost:
    started = time.monotonic()
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    peak_bytes = 0
    while True:
        ended, status, usage = os.wait4(process.pid, os.WNOHANG)
        if ended:
            break
        peak_bytes = max(peak_bytes, resident_bytes(process.pid))
        time.sleep(POLL_SEC)
    wall_sec = time.monotonic() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command[0]} failed with status {process.returncode}")
    # The kernel's own peak is for one process only, but cannot fall between two looks.
    peak_bytes = max(peak_bytes, usage.ru_maxrss * 1024)
    return Cost(wall_sec, usage.ru_utime + usage.ru_stime, peak_bytes / 1e6)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "script", nargs="?", type=Path, default=ROOT / "examples/marigold/kettle.fountain"
    )
    parser.add_argument("--skit", type=Path, default=ROOT / "build/skit")
    parser.add_argument("--cores", type=int, default=2, help="for both programs (default 2)")
    arguments = parser.parse_args()
    if arguments.cores < 1:
        parser.error("--cores must be at least 1")
    if not arguments.skit.is_file():
        parser.error(f"there is no {arguments.skit}; run scripts/build first")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    cores = sorted(os.sched_getaffinity(0))[: arguments.cores]
    os.sched_setaffinity(0, cores)
    with tempfile.TemporaryDirectory() as folder:
        film = Path(folder, "out.mp4")
        options = ["--size", "1280x720", "--no-cache", "--jobs", str(len(cores))]
        render = measure([arguments.skit, "render", arguments.script, "-o", film, *options])
        encode = measure(["ffmpeg", "-v", "error", "-i", film, *ENCODE.split()])

    ratio = render.wall_sec / encode.wall_sec
    print(f"{arguments.script.name} at 1280x720 on {len(cores)} cores")
    print(f"skit render {render}")
    print(f"ffmpeg      {encode}")
    print(f"ratio       {ratio:7.2f}   {render.cpu_sec / encode.cpu_sec:7.2f}")
    passed = ratio <= MOST_RATIO and render.memory_mb <= MOST_MEMORY_MB
    print(f"{'within' if passed else 'OVER'} the limits of {MOST_RATIO} and {MOST_MEMORY_MB} MB")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
