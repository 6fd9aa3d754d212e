"""The limits in docs/limits.md. Past one, the refusal is quick and gives the limit."""

import base64
import json
import re
import resource
import struct
import subprocess
from pathlib import Path

import pytest
from mcp_wire import Wire

MB = 1 << 20
HALL = "INT. HALL - DAY\n\n"
LONG_LINE = "Yes, it is. " * 1667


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


def exits(count):
    return [{**row, "type": "exit", "character": row["id"]} for row in rows(count)]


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
    "line as it is directed": (SCRIPT, "cue.too_long", 20000, lambda: HALL + "ADA\n" + LONG_LINE),
    "line in an episode": (
        EPISODE,
        "cue.too_long",
        20000,
        lambda: episode(cues=rows(1, type="line", character="x0", text=LONG_LINE)),
    ),
    "line as it is said": (
        ("a.fountain", "compile", "a.fountain"),
        "cue.too_long",
        40000,
        lambda: HALL + "ADA\n" + "777,777,777 " * 1000,
    ),
    "people in a film": (
        EPISODE,
        "timeline.too_many",
        1024,
        lambda: episode(characters=1024, extras=1, cast=[{"character": "x0"}], cues=exits(1024)),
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


def numbered(row, count):
    return [{**row, "id": f"x{i}"} for i in range(count)]


@pytest.fixture(scope="module")
def documents(skit, tmp_path_factory):
    """An Episode of one line, and its Timeline, as text."""
    script = tmp_path_factory.mktemp("limits") / "a.fountain"
    script.write_text(HALL + "Ada holds a mug.\n\nADA\nYes.\n")
    return skit("direct", script).stdout, skit("compile", script).stdout


# The value at a place in a Timeline, and what to make of it.
PAST_A_LIMIT_IN_A_TIMELINE = {
    "scenes": ("json.too_many", 10000, lambda _: [{}] * 10001),
    "scenes/0/cues": ("json.too_many", 20000, lambda cues: numbered(cues[0], 20001)),
    "scenes/0/lines": ("json.too_many", 20000, lambda _: [{}] * 20001),
    "scenes/0/actors": ("json.too_many", 32, lambda actors: numbered(actors[0], 33)),
    "scenes/0/props": ("json.too_many", 64, lambda props: numbered(props[0], 65)),
    "scenes/0/lines/0/text": ("cue.too_long", 20000, lambda _: LONG_LINE),
    "scenes/0/lines/0/recipe/text": ("cue.too_long", 40000, lambda _: LONG_LINE * 2),
    "library/characters": ("json.too_many", 1024, lambda people: numbered(people[0], 1025)),
    "library/clips": ("json.too_many", 1024, lambda _: chain(1024)),
    "frames": ("json.out_of_range", 5000000, lambda _: 5000001),
}


@pytest.mark.parametrize("place", PAST_A_LIMIT_IN_A_TIMELINE)
def test_a_timeline_is_held_to_the_limits(capped, documents, tmp_path, place):
    code, limit, change = PAST_A_LIMIT_IN_A_TIMELINE[place]
    holder = timeline = json.loads(documents[1])
    *way, key = place.split("/")
    for step in way:
        holder = holder[int(step) if step.isdigit() else step]
    holder[key] = change(holder[key])
    (tmp_path / "a.timeline.json").write_text(json.dumps(timeline))
    assert_refused(capped("sample", "a.timeline.json"), code, limit)


def added_line(text):
    return {"op": "add_cue", "type": "line", "character": "ada", "text": text}


PAST_A_LIMIT_BY_OPS = {
    "line": ("cue.too_long", 20000, [added_line(LONG_LINE)]),
    "line as it is said": ("cue.too_long", 40000, [added_line("777,777,777 " * 1000)]),
    "duration": (
        "json.out_of_range",
        600,
        [{"op": "add_cue", "type": "pause", "durationSec": 601}],
    ),
    "props": ("scene.too_many", 64, rows(64, op="set_prop", kind="mug")),
    "film": ("episode.too_long", 5000000, rows(400, op="add_cue", type="pause", durationSec=600)),
}


@pytest.mark.parametrize("case", PAST_A_LIMIT_BY_OPS)
def test_ops_are_held_to_the_limits(capped, documents, tmp_path, case):
    code, limit, ops = PAST_A_LIMIT_BY_OPS[case]
    (tmp_path / "a.episode.json").write_text(documents[0])
    (tmp_path / "ops.json").write_text(json.dumps(ops))
    assert_refused(capped("edit", "a.episode.json", "ops.json"), code, limit)
    assert (tmp_path / "a.episode.json").read_text() == documents[0]


def test_an_op_cannot_add_the_cue_that_is_one_too_many(capped, tmp_path):
    (tmp_path / "a.episode.json").write_text(json.dumps(episode(cues=rows(20000, type="pause"))))
    run = capped("edit", "a.episode.json", '{"op": "add_cue", "type": "pause"}')
    assert_refused(run, "json.too_many", 20000)


def test_an_assistant_is_held_to_the_limits(skit, documents, tmp_path):
    (tmp_path / "a.episode.json").write_text(documents[0])
    stored = {"episode": "a.episode.json"}
    calls = [
        (
            "script.too_large",
            "direct_script",
            {"script": "b.fountain", "text": "a\n" * (4 * MB + 1)},
        ),
        ("cue.too_long", "direct_script", {"script": "c.fountain", "text": f"ADA\n{LONG_LINE}"}),
        ("size.out_of_range", "see_still", {**stored, "frame": 0, "size": "4098x720"}),
        ("size.out_of_range", "render", {**stored, "size": "4098x720"}),
    ]
    for code, _, ops in PAST_A_LIMIT_BY_OPS.values():
        calls.append((code, "edit_episode", {**stored, "ops": ops}))
    with Wire(skit, tmp_path) as wire:
        for code, tool, arguments in calls:
            assert code in wire.refusal(tool, **arguments), tool
    assert (tmp_path / "a.episode.json").read_text() == documents[0]


def test_pronunciations_cannot_swell_a_line(capped, tmp_path):
    show = {"pronunciations": [{"word": "yes", "say": "oh, yes " * MB}]}
    (tmp_path / "show.json").write_text(json.dumps(show))
    (tmp_path / "a.fountain").write_text(HALL + "ADA\n" + "Yes. " * 3000)
    assert_refused(capped("compile", "a.fountain"), "cue.too_long", 40000)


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


def test_thousands_of_edits_to_one_scene_outlive_a_rewrite(capped, tmp_path):
    script, path = tmp_path / "a.fountain", tmp_path / "a.episode.json"
    lines = [f"ADA\nYes, {name}.\n\n" for name in names(6000)]
    script.write_text(HALL + "".join(lines))
    assert capped("direct", script, "-o", path).returncode == 0
    edited = json.loads(path.read_text())
    cues = edited["scenes"][0]["cues"] = [c for c in edited["scenes"][0]["cues"] if "text" in c][
        ::2
    ]
    for i, line in enumerate(cues.copy()):
        line["text"] += " No."
        wave = {"type": "gesture", "gesture": "wave", "at": {"with": line["id"]}}
        cues.append({**wave, "id": f"u{i}", "character": "ada" if i % 2 else "nobody"})
    path.write_text(json.dumps(edited))

    script.write_text(HALL + "BO\nWell?\n\n" + "".join(lines))
    run = capped("direct", script, "-o", path)
    assert run.returncode == 0, run.stderr[-500:]
    assert run.stderr.count("warning[edit.dropped]") == 1500
    merged = json.loads(path.read_text())["scenes"][0]["cues"]
    said = {cue["id"]: cue["text"] for cue in merged if cue["type"] == "line"}
    assert list(said.values()) == ["Well?", *(line["text"] for line in cues[:3000])]
    waves = [said[cue["at"]["with"]] for cue in merged if cue.get("gesture") == "wave"]
    assert waves == [line["text"] for line in cues[1:3000:2]]


def test_one_of_500_people_is_restyled(capped, tmp_path):
    (tmp_path / "a.episode.json").write_text(json.dumps(episode(characters=500)))
    run = capped(
        "edit", "a.episode.json", '{"op": "set_look", "character": "x0", "hat": "flat-cap"}'
    )
    assert run.returncode == 0, run.stderr[-500:]
    edited = json.loads((tmp_path / "a.episode.json").read_text())
    assert edited["characters"][0]["look"] == {"hat": "flat-cap"}
