#!/usr/bin/python3
"""bench/scaling.py [SCRIPT] times build/skit on large inputs of two sizes, and prints a table.

Work that is in proportion to its input grows no faster than the input does. With a Fountain SCRIPT,
that is timed too, alone and ten times over.
"""

import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SKIT = Path(__file__).resolve().parents[1] / "build" / "skit"
OPENING = "INT. KITCHEN - DAY\n\nADA and BO stand here. A mug is on the table.\n\n"
SENTENCES = ["Ada waves. ", "Bo takes the mug. ", "Everyone floats. ", "They land. ", "It is old. "]
TWO_CUES_EACH = [
    "ADA\n(sad)\nYes.\n\n",
    "Ada picks up the mug.\n\n",
    "Ada puts the mug down.\n\n",
    "Bo walks to the window.\n\n",
    "Bo exits.\n\n",
    "Bo enters.\n\n",
]


def script_of(parts: list[str], count: int) -> str:
    return OPENING + "".join(itertools.islice(itertools.cycle(parts), count))


def measure(command: str, text: str, folder: Path) -> tuple[float, int]:
    """Seconds of processor time, and the most memory in MB."""
    script = folder / "large.fountain"
    script.write_text(text)
    child = subprocess.Popen(
        [SKIT, command, script],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "XDG_CACHE_HOME": str(folder)},
    )
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"skit {command} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main() -> None:
    cases = [
        (
            "One paragraph of 2,000 sentences",
            "direct",
            4,
            [script_of(SENTENCES, n) for n in (2000, 8000)],
        ),
        (
            "One scene of about 5,000 cues",
            "compile",
            3,
            [script_of(TWO_CUES_EACH, n) for n in (2500, 7500)],
        ),
    ]
    for path in map(Path, sys.argv[1:]):
        text = path.read_text() + "\n\n"
        cases.append((path.name, "direct", 10, [text, text * 10]))

    print("| Input | Command | Takes | Made larger by | Takes | Time grows by |")
    print("|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        measure("compile", script_of(TWO_CUES_EACH, 1), Path(folder))  # Speaks the line.
        for name, command, times, texts in cases:
            (sec, mb), (more_sec, more_mb) = (measure(command, t, Path(folder)) for t in texts)
            print(
                f"| {name} | `{command}` | {sec:.1f} s, {mb} MB | {times} "
                f"| {more_sec:.1f} s, {more_mb} MB | {more_sec / sec:.1f} |"
            )


if __name__ == "__main__":
    main()
