"""skit clip, with Blender as an independent reader of what it writes."""

import json
import math
import shutil
import struct
import subprocess
from pathlib import Path

import jsonschema
import pytest

NOD = [[0.0, 0.0], [0.08, 0.0], [0.62, 1.06], [0.8, 0.97], [1.0, 1.0]]
SLACKEN = [[0.0, 0.0], [0.2, 0.0], [0.85, 1.0]]


def death(base, turn="X54 Y-3 Z-5"):
    layers = [
        {"add": {"to": "head", "turn": turn, "once": True, "keys": NOD}},
        {"add": {"to": "upper_arm.R", "turn": "X4", "once": True, "keys": SLACKEN}},
    ]
    row = {"name": "die", "base": base, "hold": 0, "frames": 36, "loop": False}
    return {"clips": [{**row, "check": "seated_death", "layers": layers}]}


@pytest.fixture
def table(tmp_path):
    def write(content):
        path = tmp_path / "clips.json"
        path.write_text(json.dumps(content))
        return path

    return write


def poses(skit, *args):
    return [json.loads(line) for line in skit("clip", "sample", *args).stdout.splitlines()]


def glb_parts(path):
    data = path.read_bytes()
    (size,) = struct.unpack_from("<I", data, 12)
    return json.loads(data[20 : 20 + size]), data[28 + size :]


def test_sample_prints_37_poses_of_a_stock_clip(skit, table):
    lines = poses(skit, table({"clips": []}), "die_wounded_seated")
    assert [line["frame"] for line in lines] == list(range(37))
    first, last = lines[0]["joints"], lines[-1]["joints"]
    assert len(first) == 21
    moved = {name for name in first if first[name] != last[name]}
    assert moved == {"head", "upper_arm.R", "forearm.R", "hand.R"}
    assert math.hypot(*last["head"]["rotation"]) == pytest.approx(1, abs=1e-5)


def test_bench_prints_its_measures_and_fails_when_a_check_does(skit, table):
    assert "pass" in skit("clip", "bench", table(death("idle_wounded_seated"))).stdout
    run = skit("clip", "bench", table(death("idle_wounded_seated", "X20")), status=1)
    assert "20.0 degrees" in run.stdout
    assert "clips.json:/clips/0: error[bench.head_drop]" in run.stderr


def test_every_stock_clip_is_benched(skit, table):
    printed = skit("clip", "bench", table({}), "--stock").stdout
    for row in skit.json("list", "gestures") + skit.json("list", "gaits"):
        assert f"\n{row['id']}: " in "\n" + printed


@pytest.mark.parametrize(
    "words", [["bench"], ["dance", "t.json"], ["sample", "t.json"], ["build", "t.json"]]
)
def test_wrong_words_are_bad_usage(skit, words):
    assert "clip" in skit("clip", *words, status=2).stderr


def test_a_fault_in_the_table_or_the_rig_writes_nothing(skit, table, tmp_path):
    out, rig = tmp_path / "out.glb", tmp_path / "rig.glb"
    run = skit("clip", "build", table(death("idle_wounded_seatd")), "-o", out, status=1)
    assert "idle_wounded_seated" in run.stderr
    skit("clip", "build", table({}), "-o", rig)
    rig.write_bytes(rig.read_bytes()[:-9])
    run = skit("clip", "build", table({}), "--rig", rig, "-o", out, status=1)
    assert "gltf.cut_off" in run.stderr
    assert not out.exists()


def test_the_schema_takes_one_check_or_several_and_a_joints_map(skit):
    schema = skit.json("schema", "clips")
    jsonschema.validate(death("idle"), schema)
    row = {"name": "a", "check": ["floor", "pops"]}
    jsonschema.validate({"joints": {"hand.L": "paw"}, "clips": [row]}, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"clips": [{"name": "a", "check": "flor"}]}, schema)


def test_rig_says_what_was_mapped(skit, table, shared):
    found = skit.json("clip", "rig", table({}), "--rig", shared / "corpus/rigs/kaykit_knight.glb")
    assert found["humanoid"] and found["joints"]["forearm.L"] == "lowerarm.l"
    assert "neck" not in found["joints"] and "Sit_Floor_Idle" in found["animations"]


def test_a_strip_shows_the_head_drop_from_the_front_and_the_side(skit, table, tmp_path):
    out = tmp_path / "strip.png"
    skit("clip", "strip", table({}), "die_wounded_seated", "-o", out)

    def patch(column, view, top):
        crop = f"crop=250:110:{20 + 262 * column}:{84 + 250 * view + top}"
        command = ["ffmpeg", "-v", "error", "-i", out, "-vf", crop, "-f", "rawvideo", "-"]
        return subprocess.run(command, capture_output=True, check=True).stdout

    for view in (0, 1):
        assert patch(0, view, 0) != patch(5, view, 0)
        assert len(set(patch(0, view, 140))) > 50
    assert patch(0, 0, 140) != patch(0, 1, 140)


def test_a_real_rig_is_written_back_whole(skit, table, shared, tmp_path):
    rig, out = shared / "corpus/rigs/kaykit_knight.glb", tmp_path / "out.glb"
    skit("clip", "build", table(death("Sit_Floor_Idle")), "--rig", rig, "-o", out)
    (before, old_bytes), (after, new_bytes) = glb_parts(rig), glb_parts(out)
    assert new_bytes.startswith(old_bytes)
    for key in before.keys() - {"buffers"}:
        grows = key in ("accessors", "bufferViews", "animations")
        assert (after[key][: len(before[key])] if grows else after[key]) == before[key]
    assert after["animations"][-1]["name"] == "die"


def placed(by, point):
    """A point, turned by a quaternion and then moved."""

    def cross(a, b):
        return [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]

    *axis, w = by["rotation"]
    once = cross(axis, point)
    parts = zip(by["position"], point, once, cross(axis, once), strict=True)
    return [move + p + 2 * (w * a + b) for move, p, a, b in parts]


def in_blender(tmp_path, glb, clip, frames):
    blender = shutil.which("blender")
    if not blender:
        pytest.skip("Blender is not installed")
    told = tmp_path / "poses.json"
    script = Path(__file__).with_name("blender_poses.py")
    command = [blender, "-b", "--python-exit-code", "1", "-P", script, "--", glb, clip, told]
    command += map(str, frames)
    # Blender finds its Python by the PATH, and must find the system's.
    env = {"PATH": "/usr/bin:/bin", "HOME": str(tmp_path)}
    run = subprocess.run(command, capture_output=True, text=True, env=env, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    return json.loads(told.read_text())


def expect_blender_to_agree(skit, tmp_path, clips, rig_options):
    out, frames = tmp_path / "out.glb", [0, 11, 22, 36]
    skit("clip", "build", clips, *rig_options, "-o", out)
    theirs = in_blender(tmp_path, out, "die", frames)
    rig = skit.json("clip", "rig", clips, *rig_options)
    ours = poses(skit, clips, "die", *rig_options)
    worst = 0
    for frame, pose in zip(frames, theirs["poses"], strict=True):
        places = {name.lower(): place for name, place in pose.items()}
        assert len(places) == len(ours[frame]["joints"])
        for name, joint in ours[frame]["joints"].items():
            place = placed(rig["scene"], places[rig["joints"].get(name, name).lower()])
            worst = max(worst, math.dist(joint["position"], place))
    print(f"Blender's joints are within {worst * 1000:.3f} mm of ours")
    assert worst < 0.001
    return theirs


def test_blender_opens_the_stock_figure_sitting_on_the_floor(skit, table, tmp_path):
    theirs = expect_blender_to_agree(skit, tmp_path, table(death("idle_wounded_seated")), [])
    assert theirs["lowest"] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(
    ("rig", "base", "animations", "images"),
    [
        ("quaternius_ual.gltf", "Sitting_Idle_Loop", 46, 0),
        ("kaykit_knight.glb", "Sit_Floor_Idle", 76, 1),
        ("cesium_man.gltf", "idle_wounded_seated", 1, 1),
    ],
)
def test_blender_agrees_within_1_mm(skit, table, shared, tmp_path, rig, base, animations, images):
    clips, options = table(death(base)), ["--rig", shared / "corpus/rigs" / rig]
    skit("clip", "bench", clips, *options)
    theirs = expect_blender_to_agree(skit, tmp_path, clips, options)
    assert len(theirs["animations"]) == animations + 1
    assert [min(size) > 0 for size in theirs["images"]] == [True] * images
