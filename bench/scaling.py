#!/usr/bin/python3
"""Times build/skit on large inputs of two sizes, and prints a table.

Work that is in proportion to its input grows no faster than the input does.
"""

import argparse
import itertools
import json
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from cost import Command, Cost, measure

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
SYLLABLES = [a + b for a in "BDKLMPRTVZ" for b in "AEO"]
NAMES = ["".join(parts) for parts in itertools.product(SYLLABLES, repeat=3)]


@dataclass(frozen=True)
class Case:
    name: str  # With a place for the size.
    size: int
    times: int
    prepare: Callable[[int, Path], Command]  # Writes the input of a size into a folder.


def run_on(verb: str, text: str, folder: Path) -> Command:
    script = folder / "large.fountain"
    script.write_text(text, encoding="utf-8")
    return [SKIT, verb, script]


def script_of(parts: list[str], count: int) -> str:
    return OPENING + "".join(itertools.islice(itertools.cycle(parts), count))


def paragraph(sentences: int, folder: Path) -> Command:
    return run_on("direct", script_of(SENTENCES, sentences), folder)


def scene(cues: int, folder: Path) -> Command:
    return run_on("compile", script_of(TWO_CUES_EACH, cues // 2), folder)


def people(scenes: int, folder: Path) -> Command:
    speeches = (f"INT. HALL - DAY\n\n{NAMES[i // 8]}\nYes.\n\n" for i in range(scenes))
    return run_on("direct", "".join(speeches), folder)


def places(scenes: int, folder: Path) -> Command:
    visits = (f"INT. {name} - DAY\n\nADA waves.\n\n" for name in NAMES[:scenes])
    return run_on("direct", "".join(visits), folder)


def rewrite(edits: int, folder: Path) -> Command:
    """Each line is reworded in the Episode, and given a gesture. The script then gains one."""
    speeches = "".join(f"ADA\nYes, {name}.\n\n" for name in NAMES[: edits // 2])
    path = folder / "large.episode.json"
    measure([*run_on("direct", OPENING + speeches, folder), "-o", path])
    episode = json.loads(path.read_text(encoding="utf-8"))
    cues = episode["scenes"][0]["cues"]
    for line in [cue for cue in cues if cue["type"] == "line"]:
        line["text"] += " No."
        wave = {"type": "gesture", "character": "ada", "gesture": "wave"}
        cues.append({**wave, "id": f"wave-{line['id']}", "at": {"with": line["id"]}})
    path.write_text(json.dumps(episode), encoding="utf-8")
    return [*run_on("direct", f"{OPENING}BO\nWell?\n\n{speeches}", folder), "-o", path]


def edit(scenes: list[list[str]], ops: list[dict[str, object]], folder: Path) -> Command:
    """Of an Episode that has only pauses, with these ids, and so is quickly compiled."""
    rows = [
        {"id": f"s{i}", "cues": [{"type": "pause", "id": name, "durationSec": 0.1} for name in ids]}
        for i, ids in enumerate(scenes)
    ]
    episode, batch = folder / "large.episode.json", folder / "ops.json"
    episode.write_text(json.dumps({"schemaVersion": "1.6", "scenes": rows}), encoding="utf-8")
    batch.write_text(json.dumps(ops), encoding="utf-8")
    return [SKIT, "edit", episode, batch]


def batch_on_a_scene(count: int, folder: Path) -> Command:
    ids = NAMES[: max(count, 4)]
    ops: list[dict[str, object]] = []
    for a, b, c, d in zip(*(ids[i::4] for i in range(4)), strict=False):
        ops += [
            {"op": "add_cue", "type": "pause", "durationSec": 0.1, "before": a},
            {"op": "retime_cue", "id": b, "at": {"after": c}},
            {"op": "move_cue", "id": d, "before": ids[0]},
            {"op": "remove_cue", "id": c, "force": True},
        ]
    return edit([ids], ops, folder)


def batch_on_scenes(count: int, folder: Path) -> Command:
    scenes = [[f"{name}{i}" for i in range(5)] for name in NAMES[:count]]
    return edit(scenes, [{"op": "remove_cue", "id": ids[0]} for ids in scenes], folder)


def pronunciations(count: int, folder: Path) -> Command:
    """Every word is said alike, so there is only one line to speak."""
    words = NAMES[:count]
    show = {"pronunciations": [{"word": word, "say": "yes"} for word in words]}
    (folder / "show.json").write_text(json.dumps(show), encoding="utf-8")
    speeches = "".join(f"ADA (V.O.)\n{f'{word} ' * 10}\n\n" for word in words)
    return run_on("compile", OPENING + speeches, folder)


def long_line(sentences: int, folder: Path) -> Command:
    timeline = folder / "large.timeline.json"
    text = f"INT. HALL - DAY\n\nADA\n{'Is it? ' * sentences}\n"
    measure([*run_on("compile", text, folder), "-o", timeline])
    return [SKIT, "sample", timeline, "-o", folder / "frames.jsonl"]


CASES = [
    Case("One paragraph of {:,} sentences", 2000, 4, paragraph),
    Case("One scene of about {:,} cues", 5000, 3, scene),
    Case("{:,} scenes, with a new speaker in every eighth", 2000, 4, people),
    Case("{:,} scenes, each in a new place", 1000, 4, places),
    Case("A rewrite of a scene with {:,} edits", 4000, 4, rewrite),
    Case("A batch of {:,} ops, on a scene of as many cues", 4000, 4, batch_on_a_scene),
    Case("A batch of {:,} ops that name no scene, on as many scenes", 2000, 4, batch_on_scenes),
    Case("{:,} pronunciations, and as many lines", 2000, 4, pronunciations),
    Case("Every frame of one line of {:,} sentences", 700, 4, long_line),
]


def repeated(script: Path) -> Case:
    text = script.read_text(encoding="utf-8-sig") + "\n\n"
    name = script.name.replace("{", "{{").replace("}", "}}")
    return Case(name, 1, 10, lambda times, folder: run_on("direct", text * times, folder))


def cost_of(case: Case, size: int) -> tuple[Command, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        command = case.prepare(size, Path(folder))
        return command, measure(command)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="*", type=Path, help="timed alone and ten times over")
    parser.add_argument("--shrink", type=int, default=1, help="divides the sizes, for a quick run")
    options = parser.parse_args()
    if options.shrink < 1:
        parser.error("--shrink must be 1 or more")
    for script in options.scripts:
        if not script.is_file():
            parser.error(f"there is no {script}")

    print("| Input | Command | Takes | Made larger by | Takes | Time grows by |")
    print("|---|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        measure(scene(2, Path(cache)))  # Speaks the line.
        for case in [*CASES, *map(repeated, options.scripts)]:
            size = max(case.size // options.shrink, 1)
            (command, less), (_, more) = cost_of(case, size), cost_of(case, size * case.times)
            print(
                f"| {case.name.format(size)} | `{command[1]}` "
                f"| {less.cpu_sec:.1f} s, {less.memory_mb:.0f} MB | {case.times} "
                f"| {more.cpu_sec:.1f} s, {more.memory_mb:.0f} MB "
                f"| {more.cpu_sec / less.cpu_sec:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
