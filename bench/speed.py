#!/usr/bin/env python3
"""Measures a render's speed and memory against its targets, as ratios within one run.

docs/performance.md says what each row does. It exits with 1 where a target is missed.
"""

import argparse
import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import godot_film
from cost import ENCODE, Cost, measure

ROOT = Path(__file__).resolve().parent.parent
LONG_EXCERPT_SEC = 150
SHORT_EXCERPT_SEC = 65
GODOT_EXCERPT_SEC = 20
LEAST_EDITED_SEC = 300
COUNTING = "One Two Three Four Five Six Seven Eight Nine Ten".split()


@dataclass(frozen=True)
class Result:
    measure: str
    figure: float
    target: float
    detail: str
    at_least: bool = False
    sound: bool = True  # Whatever else the row asks for holds.

    @property
    def met(self) -> bool:
        within = self.figure >= self.target if self.at_least else self.figure <= self.target
        return within and self.sound

    def __str__(self) -> str:
        target = f"{'at least' if self.at_least else 'at most'} {self.target:g}"
        verdict = "met" if self.met else "MISSED"
        return f"  {self.measure:24}{self.figure:7.2f}  {target:13} {verdict:7}{self.detail}"


def compared(a: Cost, b: Cost) -> str:
    times = f"{a.wall_sec:.1f} s / {b.wall_sec:.1f} s"
    return f"{times}, {a.cpu_sec / b.cpu_sec:.2f} by CPU time, {a.memory_mb:.0f} MB"


class Script:
    """A screenplay, and the renders of it that rows share."""

    def __init__(self, path: Path, show: Path, folder: Path, options: argparse.Namespace):
        self.path, self.show, self.options = path, show, options
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        self.renders: dict[tuple[str, ...], tuple[Cost, Path]] = {}

    def command(self, verb: str, *more: str | Path) -> list[str | Path]:
        show: list[str | Path] = ["--show", self.show] if self.show.is_file() else []
        return [self.options.skit, verb, self.path, *show, *more]

    def render(self, film: Path, *more: str) -> Cost:
        """With the cache beside `film`."""
        where: list[str | Path] = ["-o", film, "--cache", film.with_name("cache")]
        return measure(self.command("render", *where, "--jobs", str(self.options.cores), *more))

    def cold(self, *more: str) -> tuple[Cost, Path]:
        if more not in self.renders:
            film = Path(tempfile.mkdtemp(dir=self.folder), "film.mp4")
            self.renders[more] = self.render(film, *more), film
        return self.renders[more]

    @functools.cached_property
    def timeline(self) -> Any:
        stored = self.folder / "a.timeline.json"
        measure(self.command("compile", "--no-cache", "-o", stored))
        return json.loads(stored.read_text(encoding="utf-8"))

    @property
    def length_sec(self) -> float:
        return float(self.timeline["frames"] / self.timeline["fps"])

    @functools.cached_property
    def lines(self) -> list[str]:
        return self.path.read_text(encoding="utf-8-sig").split("\n")

    def lines_of(self, kind: str) -> list[int]:
        """Where each such element starts, counted from 0."""
        parsed = json.loads(measure([self.options.skit, "parse", self.path]).printed)
        return [element["line"] - 1 for element in parsed["elements"] if element["type"] == kind]

    def rewritten(self, lines: list[str]) -> "Script":
        script = Script(self.path, self.show, self.folder, self.options)
        script.path = script.folder / self.path.name
        script.path.write_text("\n".join(lines), encoding="utf-8")
        return script

    def opening(self, most_sec: float) -> "Script":
        """The scenes that end by then, and at least one."""
        if self.options.whole or self.length_sec <= most_sec:
            return self
        last_frame = most_sec * self.timeline["fps"]
        later = [scene for scene in self.timeline["scenes"][1:] if scene["endFrame"] > last_frame]
        said = [cue["sourceLine"] for s in later for cue in s["cues"] if cue.get("sourceLine")]
        cuts = [line for line in self.lines_of("heading") if said and line < min(said)]
        return self.rewritten(self.lines[: cuts[-1]]) if cuts else self

    def repeated(self, times: int) -> "Script":
        """Each copy's speeches start with its number, so none is a take or a shot of another's."""
        spoken, start = set(self.lines_of("dialogue")), self.lines_of("heading")[0]
        lines = self.lines[:start]
        for word in COUNTING[:times]:
            copy = [f"{word}. {s}" if i in spoken else s for i, s in enumerate(self.lines)]
            lines += [*copy[start:], ""]
        return self.rewritten(lines)

    @functools.cached_property
    def once_and_tenfold(self) -> tuple["Script", "Script"]:
        excerpt = self.opening(SHORT_EXCERPT_SEC)
        return excerpt.repeated(1), excerpt.repeated(10)


def against_ffmpeg(script: Script, name: str, *size: str) -> Result:
    render, film = script.cold(*size)
    transcode = measure(["ffmpeg", "-v", "error", "-i", film, *ENCODE, "-f", "null", "-"])
    detail = f"{compared(render, transcode)}, {script.length_sec:.0f} s of film"
    return Result(f"{name} over FFmpeg", render.wall_sec / transcode.wall_sec, 1.3, detail)


def row_720p(script: Script) -> Iterator[Result]:
    yield against_ffmpeg(script, "720p")


def row_1080p(script: Script) -> Iterator[Result]:
    yield against_ffmpeg(script.opening(LONG_EXCERPT_SEC), "1080p", "--size", "1920x1080")


def row_godot(script: Script) -> Iterator[Result]:
    total = script.timeline["frames"]
    count = min(total, GODOT_EXCERPT_SEC * script.timeline["fps"])
    first = (total - count) // 2
    stored = script.folder / "a.timeline.json"
    sample = [script.options.skit, "sample", stored, "--frames", f"{first}:{first + count}"]
    samples = [json.loads(line) for line in measure(sample).printed.splitlines()]
    film = script.folder / "godot.mp4"
    theirs = count / godot_film.render(script.timeline, samples, film).wall_sec
    probe = "ffprobe -v error -show_entries stream=nb_frames -of csv=p=0".split()
    if int(subprocess.check_output([*probe, film])) != count:
        sys.exit("Godot did not draw every frame")
    if script.options.keep:
        shutil.copy(film, script.options.keep / f"{script.path.stem}.godot.mp4")
    ours = total / script.cold()[0].wall_sec
    detail = f"{ours:.0f} / {theirs:.0f} frames a second"
    yield Result("speed over Godot's", ours / theirs, 3, detail, at_least=True)


def row_edit(script: Script) -> Iterator[Result]:
    if script.length_sec < LEAST_EDITED_SEC:
        script = script.once_and_tenfold[1]
    cold, film = script.cold()
    lines = script.lines.copy()
    first = script.lines_of("dialogue")[0]
    lines[first] = f"Now, let me think about this for a moment. {lines[first]}"
    warm = script.rewritten(lines).render(film.with_name("edited.mp4"), "--stats")
    stats = json.loads(warm.printed)
    scenes = sorted({segment["scene"] for segment in stats["encoded"]})
    detail = f"{compared(warm, cold)}, {script.length_sec:.0f} s of film"
    detail += f", {stats['reused']} of {stats['segments']} segments kept, scenes {scenes} encoded"
    sound = len(scenes) == 1 and script.length_sec >= LEAST_EDITED_SEC
    yield Result("an edit over cold", warm.wall_sec / cold.wall_sec, 0.15, detail, sound=sound)


def row_draft(script: Script) -> Iterator[Result]:
    draft, film = script.cold("--draft")[0], script.cold()[0]
    yield Result("draft over default", draft.wall_sec / film.wall_sec, 0.35, compared(draft, film))


def row_tenfold(script: Script) -> Iterator[Result]:
    short, long = script.once_and_tenfold
    once, tenfold = short.cold()[0], long.cold()[0]
    lengths = f"{long.length_sec:.0f} s / {short.length_sec:.0f} s of film"
    detail = f"{compared(tenfold, once)}, {lengths}"
    yield Result("ten times: time", tenfold.wall_sec / once.wall_sec, 11, detail)
    detail = f"{tenfold.memory_mb:.0f} MB / {once.memory_mb:.0f} MB"
    yield Result("ten times: memory", tenfold.memory_mb / once.memory_mb, 1.5, detail)


def row_memory(script: Script) -> Iterator[Result]:
    cost = script.cold()[0]
    yield Result("peak memory, MB", cost.memory_mb, 600, f"{cost.wall_sec:.1f} s")


ROWS: dict[str, Callable[[Script], Iterator[Result]]] = {
    "720p": row_720p,
    "1080p": row_1080p,
    "godot": row_godot,
    "edit": row_edit,
    "draft": row_draft,
    "tenfold": row_tenfold,
    "memory": row_memory,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    demo = ROOT / "examples" / "marigold" / "kettle.fountain"
    parser.add_argument("scripts", nargs="*", type=Path, default=[demo], help="in Fountain")
    parser.add_argument("--row", choices=ROWS, action="append", help="only this; may be repeated")
    parser.add_argument("--whole", action="store_true", help="no excerpts for 1080p and tenfold")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="where to keep Godot's films")
    parser.add_argument("--skit", type=Path, default=ROOT / "build" / "skit")
    parser.add_argument("--cores", type=int, default=2, help="for every program (default 2)")
    options = parser.parse_args()
    options.row = options.row or list(ROWS)
    options.skit = options.skit.resolve()
    if not 1 <= options.cores <= len(os.sched_getaffinity(0)):
        parser.error(f"--cores must be from 1 to {len(os.sched_getaffinity(0))}")
    if not options.skit.is_file():
        parser.error(f"there is no {options.skit}; run scripts/build first")
    for script in options.scripts:
        if not script.is_file() or script.suffix == ".fdx":
            parser.error(f"{script} is not a screenplay in Fountain")
    if options.keep and not options.keep.is_dir():
        parser.error(f"{options.keep} is not a folder")
    if "godot" in options.row and not godot_film.is_installed():
        parser.error("the godot row needs: sudo apt install godot3 xvfb xauth")
    return options


def main() -> int:
    options = parse_arguments()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: options.cores])
    met = True
    for path in options.scripts:
        print(f"{path.name} on {options.cores} cores", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            script = Script(path, path.with_name("show.json"), Path(folder), options)
            # Mesa compiles the shaders once for a machine, which is no part of a cold render.
            script.cold("--frames", "0:2")
            for row in options.row:
                for result in ROWS[row](script):
                    print(result, flush=True)
                    met &= result.met
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
