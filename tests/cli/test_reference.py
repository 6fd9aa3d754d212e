"""The look: frames of a frozen Timeline against pictures that somebody has seen and accepted.

After a change to the look, renew them with SKIT_RENEW=1 (docs/rendering.md), and look at them.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[1] / "reference"
FROZEN = FOLDER / "frozen.timeline.json"
WIDTH, HEIGHT = 320, 180
FRAMES = {"title": 30, "pan": 200, "float": 369, "night": 448}

# Drivers round differently, and may put a pixel's four samples elsewhere. That changes the pixels
# along an edge, but hardly the mean of a block. These are in levels out of 255.
BLOCK_PX = 4
MOST_IN_A_BLOCK, MOST_OVERALL = 20, 1.0


def blocks(png):
    flags = "area+accurate_rnd+full_chroma_int"
    scale = f"format=rgb24,scale=iw/{BLOCK_PX}:ih/{BLOCK_PX}:flags={flags}"
    command = ["ffmpeg", "-v", "error", "-i", png, "-vf", scale, "-f", "rawvideo", "-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def looks_like(png, name):
    pairs = zip(blocks(png), blocks(FOLDER / f"{name}.png"), strict=True)
    errors = [abs(seen - wanted) for seen, wanted in pairs]
    return max(errors) <= MOST_IN_A_BLOCK and sum(errors) / len(errors) <= MOST_OVERALL


def draw(skit, timeline, name, png):
    skit("still", timeline, "--frame", FRAMES[name], "--size", f"{WIDTH}x{HEIGHT}", "-o", png)
    return png


@pytest.mark.parametrize("name", FRAMES)
def test_the_look_has_not_changed(skit, tmp_path, name):
    png = draw(skit, FROZEN, name, tmp_path / f"{name}.png")
    if os.environ.get("SKIT_RENEW"):
        shutil.copy(png, FOLDER)
    assert looks_like(png, name), f"compare {png} with {FOLDER / png.name}"


def lose_the_goggles(timeline):
    otto = next(row for row in timeline["library"]["characters"] if row["id"] == "otto")
    otto["look"]["hat"] = "none"


def darken_the_walls(timeline):
    timeline["scenes"][0]["set"]["decor"]["wall"] = "#99B9AB"


@pytest.mark.parametrize("spoil", [lose_the_goggles, darken_the_walls])
def test_a_small_change_is_caught(skit, tmp_path, spoil):
    timeline = json.loads(FROZEN.read_text())
    spoil(timeline)
    spoilt = tmp_path / "spoilt.timeline.json"
    spoilt.write_text(json.dumps(timeline))
    assert not looks_like(draw(skit, spoilt, "float", tmp_path / "float.png"), "float")


def test_the_grain_of_another_driver_is_let_through(tmp_path):
    grainy = tmp_path / "grainy.png"
    noise = ["-vf", "format=gbrp,noise=alls=3"]
    subprocess.run(["ffmpeg", "-v", "error", "-i", FOLDER / "pan.png", *noise, grainy], check=True)
    assert looks_like(grainy, "pan")


def test_the_validation_layer_has_nothing_to_say_of_a_pan_past_pictures(skit, tmp_path):
    log, settings = tmp_path / "validation.log", tmp_path / "layer.txt"
    settings.write_text(
        f"khronos_validation.log_filename = {log}\n"
        "khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG\n"
        "khronos_validation.report_flags = error,warn,perf\n"
        "khronos_validation.enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT\n"
    )
    layer = {
        "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
        "VK_LAYER_SETTINGS_PATH": str(settings),
    }
    skit("strip", FROZEN, "--size", "160x90", "-o", tmp_path / "strip.png", env=layer)
    assert log.read_text() == ""
