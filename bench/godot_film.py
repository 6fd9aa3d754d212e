"""Has Godot draw frames of a Timeline, with its sets, cast and cameras, into FFmpeg's x264."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cost import ENCODE, Cost, measure

PROJECT = Path(__file__).resolve().parent / "godot"
GODOT = "godot3 --video-driver GLES2 --audio-driver Dummy --fixed-fps 24".split()
START_UP_SEC = 120
SHAPES = {"box": "box", "slab": "box", "panel": "box", "frame": "box"}
SHAPES |= {"ball": "ball", "disc": "ball", "cylinder": "cylinder"}
PAINT_M = 0.004
ORIGIN = {"position": [0, 0, 0], "turnDeg": [0, 0, 0]}

Json = dict[str, Any]


def is_installed() -> bool:
    return all(map(shutil.which, ("godot3", "xvfb-run")))


def room_of(stage: Json) -> Iterator[Json]:
    """The floor, and indoors the walls and ceiling, which are seen only from inside."""
    (across, deep), high = stage["sizeM"], stage.get("ceilingM")
    sides = [("floor", [0, 0, 0], [-90, 0, 0], [200, 200])]
    if high:
        sides += [
            ("ceiling", [0, high, 0], [90, 0, 0], [across, deep]),
            ("wall", [0, high / 2, -deep / 2], [0, 0, 0], [across, high]),
            ("wall", [0, high / 2, deep / 2], [0, 180, 0], [across, high]),
            ("wall", [-across / 2, high / 2, 0], [0, 90, 0], [deep, high]),
            ("wall", [across / 2, high / 2, 0], [0, -90, 0], [deep, high]),
        ]
    for color, position, turn, size in sides:
        yield {"shape": "wall", "owner": ORIGIN, "position": position, "turnDeg": turn} | {
            "sizeM": [*size, 1],
            "color": stage["decor"].get(color, "#A0A0A0"),
        }


def pieces_of(element: Json, furniture: Json, decor: Json) -> Iterator[Json]:
    """Those that one of Godot's plain meshes can stand for, each once and with square corners."""
    owner = {"position": element["position"], "turnDeg": [0, element.get("facingDeg", 0), 0]}
    own_size = furniture["sizeM"]
    stretch = [a / b for a, b in zip(element.get("sizeM", own_size), own_size, strict=True)]
    for order, piece in enumerate(furniture.get("pieces", [])):
        if piece["shape"] not in SHAPES:
            continue
        color = piece.get("color") or element.get("color") or furniture.get("color", "wood")
        size, (x, y, z) = piece["sizeM"], piece.get("position", [0, 0, 0])
        if piece["shape"] == "frame":  # It becomes a plate behind the paint that it surrounds.
            size, z = [*size[:2], PAINT_M / 2], z - size[2] / 2 + PAINT_M
        yield {
            "shape": SHAPES[piece["shape"]],
            "owner": owner,
            "position": [a * b for a, b in zip([x, y, z], stretch, strict=True)],
            "turnDeg": piece.get("turnDeg", [0, 0, 0]),
            "sizeM": [a * b for a, b in zip([*size, PAINT_M * (order + 1)], stretch, strict=False)],
            "color": (color if color.startswith("#") else decor.get(color, "#B58E6A"))[:7],
        }


def plan_of(timeline: Json, samples: list[Json]) -> Json:
    kinds = {row["id"]: row for row in timeline["library"].get("furniture", [])}
    sets = {}
    for scene in timeline["scenes"]:
        if any(sample["scene"] == scene["id"] for sample in samples):
            stage = scene["set"]
            sets[scene["id"]] = [*room_of(stage)] + [
                piece
                for element in stage.get("elements", []) + stage.get("dressing", [])
                for piece in pieces_of(element, kinds[element["kind"]], stage["decor"])
            ]
    frames = [
        sample | {"actors": {a["id"]: a for a in sample["actors"] if a["visible"]}}
        for sample in samples
    ]
    cast = {
        person["id"]: person["look"]["colors"]
        for person in timeline["library"].get("characters", [])
        if any(person["id"] in frame["actors"] for frame in frames)
    }
    return {"sets": sets, "cast": cast, "frames": frames}


def render(timeline: Json, samples: list[Json], film: Path) -> Cost:
    """The wall time runs from Godot's first frame to the finished file, so start-up is left out.

    The processor time and the memory are FFmpeg's alone.
    """
    plan = film.with_suffix(".json")
    plan.write_text(json.dumps(plan_of(timeline, samples)), encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(START_UP_SEC)
        told = {"FILM_PLAN": str(plan), "FILM_PORT": str(listener.getsockname()[1])}
        told |= {"XDG_DATA_HOME": str(film.parent)}
        screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24"]
        with film.with_suffix(".log").open("w+") as log:
            godot = subprocess.Popen(
                [*screen, *GODOT, "--path", PROJECT],
                env=os.environ | told,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
            try:
                with listener.accept()[0] as frames:
                    raw = "-f rawvideo -pix_fmt rgb24 -s 1280x720 -r 24 -i - -vf vflip".split()
                    output: list[str | Path] = [*ENCODE, "-pix_fmt", "yuv420p", "-y", film]
                    cost = measure(["ffmpeg", "-v", "error", *raw, *output], frames.fileno())
                godot.wait()
            except TimeoutError:
                log.seek(0)
                sys.exit(f"{log.read()}Godot drew nothing")
            finally:
                if godot.poll() is None:
                    os.killpg(godot.pid, signal.SIGTERM)
            log.seek(0)
            if "SCRIPT ERROR" in (said := log.read()):
                sys.exit(f"{said}Godot did not draw what it was asked to")
    return cost
