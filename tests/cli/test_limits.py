"""The limits in docs/limits.md. Past one, the refusal is quick and gives the limit."""

import base64
import json
import re
import resource
import struct
import subprocess
from pathlib import Path

import pytest

MB = 1 << 20
HALL = "INT. HALL - DAY\n\n"


@pytest.fixture
def capped(skit, tmp_path):
    """Runs the command with 1 GB of memory and 10 s of processor time."""

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1024 * MB, 1024 * MB))
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))

    def run(*args):
        return subprocess.run(
            [skit.path, *args],
            capture_output=True,
            text=True,
            env=skit.env,
            cwd=tmp_path,
            preexec_fn=cap,
            check=False,
        )

    return run


def rows(count, **fields):
    return [{"id": f"x{i}", **fields} for i in range(count)]


def episode(characters=1, sets=0, scenes=1, **scene):
    return {
        "schemaVersion": "1.6",
        "characters": rows(characters),
        "sets": rows(sets, base="room"),
        "scenes": rows(scenes, **{"set": "room", "cues": rows(1, type="pause"), **scene}),
    }


def names(count):
    syllables = [a + b for a in "BDKLMPRTVZ" for b in "AEO"]
    return [syllables[i % 30] + syllables[i // 30 % 30] + syllables[i // 900] for i in range(count)]


def speakers(count):
    return "".join(f"{HALL}{name}\nYes.\n\n" for name in names(count))


def rig(**members):
    return {"asset": {"version": "2.0"}, "nodes": [{}], **members}


def animated_rig(seconds):
    time = base64.b64encode(struct.pack("<f", seconds)).decode()
    return rig(
        buffers=[{"byteLength": 4, "uri": f"data:application/octet-stream;base64,{time}"}],
        bufferViews=[{"buffer": 0, "byteLength": 4}],
        accessors=[
            {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 1},
            {"componentType": 5126, "type": "VEC3", "count": 1},
        ],
        animations=[
            {
                "samplers": [{"input": 0, "output": 1}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
            }
        ],
    )


def chain(count):
    return [
        {"name": f"c{i}", "base": f"c{i + 1}" if i < count else "walk"} for i in range(count + 1)
    ]


SCRIPT = ("a.fountain", "direct", "a.fountain")
FDX = ("a.fdx", "parse", "a.fdx")
EPISODE = ("a.episode.json", "compile", "a.episode.json")
TABLE = ("a.json", "clip", "build", "a.json", "-o", "out.glb")
RIG = (
    "a.gltf",
    "clip",
    "rig",
    str(Path(__file__).parents[2] / "data/clips/postures.json"),
    "--rig",
    "a.gltf",
)

PAST_A_LIMIT = {
    "fountain": (SCRIPT, "script.too_large", 8, lambda: "a\n" * (4 * MB + 1)),
    "fdx": (FDX, "script.too_large", 32, lambda: "<a/>" * (8 * MB + 1)),
    "json nesting": (EPISODE, "json.too_deep", 32, lambda: "[" * MB),
    "json values": (EPISODE, "json.too_large", 20000000, lambda: "[" + "{}," * 10**7),
    "gltf values": (RIG, "json.too_large", 20000000, lambda: "[" + "{}," * 10**7),
    "xml nesting": (FDX, "script.bad_xml", 256, lambda: "<a>" * MB),
    "scenes in a script": (SCRIPT, "script.too_many", 10000, lambda: HALL * 10001),
    "sets in a script": (
        SCRIPT,
        "script.too_many",
        4096,
        lambda: "".join(f"INT. {name} - DAY\n\n" for name in names(4200)),
    ),
    "people in a script": (SCRIPT, "script.too_many", 1024, lambda: speakers(1100)),
    "cues in a script": (SCRIPT, "script.too_many", 20000, lambda: HALL + "ADA\nYes.\n\n" * 20001),
    "scenes": (EPISODE, "json.too_many", 10000, lambda: episode(scenes=10001)),
    "sets": (EPISODE, "json.too_many", 4096, lambda: episode(sets=4097)),
    "characters": (EPISODE, "json.too_many", 1024, lambda: episode(characters=1025)),
    "cues": (EPISODE, "json.too_many", 20000, lambda: episode(cues=rows(20001, type="pause"))),
    "people on stage": (
        EPISODE,
        "scene.too_many",
        32,
        lambda: episode(characters=33, cast=[{"character": f"x{i}"} for i in range(33)]),
    ),
    "props": (EPISODE, "scene.too_many", 64, lambda: episode(props=rows(65, kind="mug"))),
    "duration": (
        EPISODE,
        "json.out_of_range",
        600,
        lambda: episode(cues=rows(1, type="pause", durationSec=601)),
    ),
    "line": (
        ("a.fountain", "compile", "a.fountain"),
        "cue.too_long",
        20000,
        lambda: HALL + "ADA\n" + "Yes, it is. " * 20000,
    ),
    "film": (
        EPISODE,
        "episode.too_long",
        5000000,
        lambda: episode(cues=rows(400, type="pause", durationSec=600)),
    ),
    "clips": (TABLE, "json.too_many", 1024, lambda: {"clips": chain(1024)}),
    "clip frames": (
        TABLE,
        "json.out_of_range",
        14400,
        lambda: {"clips": [{"name": "a", "frames": 14401}]},
    ),
    "clip bases": (TABLE, "clip.too_deep", 31, lambda: {"clips": chain(32)}),
    "joints": (RIG, "gltf.too_large", 2048, lambda: rig(nodes=[{}] * 2049)),
    "vertices": (
        RIG,
        "gltf.too_large",
        2000000,
        lambda: rig(
            nodes=[{"mesh": 0}],
            meshes=[{"primitives": [{"attributes": {"POSITION": 0}}]}],
            accessors=[{"componentType": 5126, "type": "VEC3", "count": 2000001}],
        ),
    ),
    "triangles": (
        RIG,
        "gltf.too_large",
        4000000,
        lambda: rig(
            nodes=[{"mesh": 0}],
            meshes=[{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 5}]}],
            accessors=[
                {"componentType": 5126, "type": "VEC3", "count": 3},
                {"componentType": 5125, "type": "SCALAR", "count": 4000003},
            ],
        ),
    ),
    "animation": (RIG, "gltf.too_large", 600, lambda: animated_rig(601)),
}


def assert_refused(run, code, limit):
    assert run.returncode == 1, run.stderr
    assert re.search(rf"error\[{code}\].*\b{limit}\b", run.stderr), run.stderr
    assert run.stdout == ""


@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_gives_it(capped, tmp_path, case):
    (name, *command), code, limit, make = PAST_A_LIMIT[case]
    content = make()
    (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
    assert_refused(capped(*command), code, limit)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_huge_file_is_refused_unread(capped, tmp_path):
    with open(tmp_path / "a.episode.json", "wb") as file:
        file.truncate(8192 * MB)
    assert_refused(capped(*EPISODE[1:]), "file.too_large", 256)


def test_a_huge_rig_is_refused_unread(capped, tmp_path):
    with open(tmp_path / "a.gltf", "wb") as file:
        file.truncate(8192 * MB)
    assert_refused(capped(*RIG[1:]), "file.unreadable", 512)


@pytest.mark.parametrize("size", ["4098x720", "14x720"])
def test_a_frame_is_of_a_size_that_any_device_can_draw(capped, kettle, size):
    assert_refused(capped("compile", kettle, "--size", size), "size.out_of_range", 4096)


ENORMOUS = {
    "paragraph": lambda: HALL + "ADA waves.\n" + "The room is old and grey.\n" * 20000,
    "floats": lambda: HALL + "ADA waves. " + "Everyone floats. They land. " * 3000,
    "sentence": lambda: HALL + "ADA waves, " + "nods and waves, " * 5000,
    "word": lambda: HALL + "é" * MB,
    "speeches": lambda: HALL + "ADA\nYes.\n\nBO\nNo.\n\n" * 2500,
}


@pytest.mark.parametrize("case", ENORMOUS)
def test_below_the_limits_an_enormous_script_is_directed(capped, tmp_path, case):
    (tmp_path / "a.fountain").write_text(ENORMOUS[case]())
    run = capped(*SCRIPT[1:])
    assert run.returncode == 0, run.stderr[-500:]
    assert json.loads(run.stdout)["scenes"][0]["cues"]


def test_a_scene_of_5000_cues_compiles(capped, tmp_path):
    cues = rows(5000, type="gesture", character="x0", gesture="wave")
    (tmp_path / "a.episode.json").write_text(json.dumps(episode(cues=cues)))
    run = capped(*EPISODE[1:])
    assert run.returncode == 0, run.stderr[-500:]
    assert len(json.loads(run.stdout)["scenes"][0]["cues"]) == 5000
