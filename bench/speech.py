#!/usr/bin/env python3
"""How much of the demo's finished mix Whisper gets right, with each voice engine.

It needs torch and transformers, and scripts/setup-piper for the Piper row:

    bench/speech.py [SCRIPT] [--engine built_in|piper] [--model openai/whisper-base]

It exits with 1 where an engine is over its limit.
"""

import argparse
import array
import importlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SCRIPT = ROOT / "examples" / "marigold" / "kettle.fountain"
LIMITS = {"built_in": 0.10, "piper": 0.05}
RATE = 16000
WINDOW_SEC = 28  # Whisper hears 30 s at a time.
DIGITS = "zero one two three four five six seven eight nine".split()


def output_of(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def make_film(script: Path, engine: str, folder: Path) -> tuple[Any, "array.array[float]"]:
    """The Timeline, and the sound as it is decoded from the mp4."""
    shutil.copytree(script.parent, folder, dirs_exist_ok=True)
    show = json.loads(script.with_name("show.json").read_text(encoding="utf-8"))
    (folder / "show.json").write_text(json.dumps({**show, "voiceEngine": engine}))
    skit, stored, film = ROOT / "build" / "skit", folder / "a.timeline.json", folder / "a.mp4"
    output_of(skit, "compile", script, "--show", folder / "show.json", "-o", stored)
    output_of(skit, "render", stored, "--size", "32x18", "--draft", "-o", film)
    mono = ("-ac", "1", "-ar", str(RATE), "-f", "f32le", "-")
    sound = array.array("f", output_of("ffmpeg", "-v", "error", "-i", film, *mono))
    return json.loads(stored.read_text(encoding="utf-8")), sound


def lines_of(timeline: Any) -> list[tuple[float, float, str]]:
    return [
        (
            (scene["startFrame"] + line["startFrame"]) / timeline["fps"],
            (scene["startFrame"] + line["endFrame"]) / timeline["fps"],
            line["text"],
        )
        for scene in timeline["scenes"]
        for line in scene.get("lines", [])
    ]


def cuts_between(lines: list[tuple[float, float, str]]) -> list[int]:
    """The samples at which the film is cut into windows, none of them inside a line."""
    cuts = [0.0]
    for (_, ended, _), (start, end, _) in zip(lines, lines[1:], strict=False):
        if end - cuts[-1] > WINDOW_SEC:
            cuts.append(max((ended + start) / 2, start - 1))
    return [round(cut * RATE) for cut in cuts]


def transcribe(model: str, sound: "array.array[float]", cuts: list[int]) -> str:
    transformers = importlib.import_module("transformers")
    processor = transformers.WhisperProcessor.from_pretrained(model)
    whisper = transformers.WhisperForConditionalGeneration.from_pretrained(model)
    text = []
    for start, end in zip(cuts, [*cuts[1:], len(sound)], strict=True):
        heard = processor(sound[start:end].tolist(), sampling_rate=RATE, return_tensors="pt")
        tokens = whisper.generate(heard.input_features, language="en", task="transcribe")
        text += processor.batch_decode(tokens, skip_special_tokens=True)
    return " ".join(text)


def words_of(text: str) -> list[str]:
    """Without the differences of spelling that no ear could tell apart."""
    words = re.findall(r"\w+", text.lower().replace("'", "").replace("into", "in to"))
    return [DIGITS[int(word)] if re.fullmatch(r"\d", word) else word for word in words]


def word_errors(said: list[str], heard: list[str]) -> int:
    above = list(range(len(heard) + 1))
    for i, word in enumerate(said):
        row = [i + 1]
        for j, other in enumerate(heard):
            row.append(min(above[j] + (word != other), above[j + 1] + 1, row[j] + 1))
        above = row
    return above[-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("script", nargs="?", type=Path, default=SCRIPT, help="beside a show.json")
    parser.add_argument("--engine", choices=LIMITS, action="append")
    parser.add_argument("--model", default="openai/whisper-base")
    options = parser.parse_args()
    passed = True
    for engine in options.engine or LIMITS:
        with tempfile.TemporaryDirectory() as folder:
            timeline, sound = make_film(options.script, engine, Path(folder))
        lines = lines_of(timeline)
        transcript = transcribe(options.model, sound, cuts_between(lines))
        said = words_of(" ".join(text for _, _, text in lines))
        errors = word_errors(said, words_of(transcript))
        print(f"{engine}: {errors} errors in {len(said)} words, {errors / len(said):.1%}")
        print(f"  {transcript.strip()}")
        passed &= errors / len(said) < LIMITS[engine]
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
