"""Each command as a user runs it, and what bad input gets."""

import json
import os
import pty
import random
import re
import signal
import subprocess
import time

import jsonschema
import pytest

EPISODE = {
    "schemaVersion": "1.7",
    "title": "Tea",
    "characters": [{"id": "ada", "name": "Ada"}, {"id": "bo", "name": "Bo"}],
    "scenes": [
        {
            "id": "s01",
            "set": "kitchen",
            "cast": [{"character": "ada"}, {"character": "bo", "posture": "sit"}],
            "props": [{"id": "mug", "kind": "mug", "heldBy": "ada"}, {"id": "book"}],
            "cues": [
                {"type": "line", "id": "d01", "character": "ada", "text": "Hold on."},
                {"type": "action", "id": "a01", "text": "They float.", "durationSec": 3},
                {"type": "float", "id": "f", "until": "s", "at": {"with": "a01", "offsetSec": 0.4}},
                {"type": "sound", "id": "s", "sound": "thud"},
            ],
        }
    ],
}
SCRIPT = "INT. ROOM - DAY\n\nADA enters.\n\nADA\nHello.\n\nBO\nHello.\n"


def write(path, content):
    path.write_text(content if isinstance(content, str) else json.dumps(content))
    return path


def changed(pointer, value):
    """The episode, with one value replaced."""
    episode = json.loads(json.dumps(EPISODE))
    *steps, last = (int(step) if step.isdigit() else step for step in pointer.split("/")[1:])
    holder = episode
    for step in steps:
        holder = holder[step]
    holder[last] = value
    return episode


def test_each_stage_can_be_stored_and_gives_the_same_film(skit, kettle, tmp_path):
    show = ("--show", kettle.with_name("show.json"))
    episode, timeline = tmp_path / "k.episode.json", tmp_path / "k.timeline.json"
    skit("direct", kettle, "-o", episode)
    skit("compile", episode, *show, "-o", timeline, "--no-cache", "--jobs", 1)
    assert skit("direct", kettle).stdout == episode.read_text()
    assert skit("compile", kettle).stdout == timeline.read_text()
    assert skit("compile", timeline).stdout == timeline.read_text()
    assert skit("sample", timeline).stdout == skit("sample", kettle).stdout
    for source, name in (kettle, "a.png"), (timeline, "b.png"):
        skit("still", source, "--frame", 800, "--size", "320x180", "-o", tmp_path / name)
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_frames_sampled_in_any_order_are_the_same(skit, tmp_path):
    timeline = tmp_path / "t.timeline.json"
    skit("compile", write(tmp_path / "t.episode.json", EPISODE), "-o", timeline)
    in_order = skit("sample", timeline).stdout.splitlines()
    for frame in random.Random(1).sample(range(len(in_order)), 12):
        alone = skit("sample", timeline, "--frames", f"{frame}:{frame + 1}").stdout
        assert alone.strip() == in_order[frame]


def test_a_sample_has_the_documented_fields(skit, tmp_path):
    sample = skit.samples(write(tmp_path / "t.episode.json", EPISODE), "--frames", "3:4")[0]
    assert sample.keys() == {"frame", "scene", "shot", "camera", "actors", "props"}
    ada, bo = sample["actors"]
    assert (sample["frame"], ada["posture"], bo["posture"]) == (3, "stand", "sit")
    assert ada["shadow"] == {"scale": 1, "darkness": 1}
    assert len(ada["points"]) == 23
    assert ada["points"]["crown"][1] > ada["points"]["eyes"][1] > ada["points"]["hips"][1]
    assert 0 < ada["screen"]["crown"][1] < ada["screen"]["eyes"][1] < 1
    assert [prop["heldBy"] for prop in sample["props"]] == ["ada", None]


@pytest.mark.parametrize(
    "kind, command",
    [("script", "parse"), ("show", "init"), ("episode", "direct"), ("timeline", "compile")],
)
def test_what_skit_writes_fits_its_schema(skit, kettle, kind, command):
    schema = skit.json("schema", kind)
    jsonschema.Draft202012Validator.check_schema(schema)
    jsonschema.validate(skit.json(command, kettle), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({**skit.json(command, kettle), "nonsense": 1}, schema)


@pytest.mark.parametrize(
    "kind, least, known",
    [
        ("sets", 20, "kitchen"),
        ("props", 50, "mug"),
        ("gestures", 100, "shrug"),
        ("expressions", 12, "sad"),
        ("sounds", 40, "thud"),
        ("voices", 3, "slt"),
        ("verbs", 100, "thought"),
    ],
)
def test_the_stock_library_is_listed(skit, kind, least, known):
    ids = [row["id"] for row in skit.json("list", kind)]
    assert len(ids) >= least and known in ids


def test_init_writes_the_casting_that_the_film_had_anyway(skit, tmp_path):
    script = write(tmp_path / "a.fountain", SCRIPT)
    before = skit("sample", script).stdout
    skit("init", script, "-o", tmp_path / "show.json")
    assert skit("sample", script).stdout == before


def test_init_update_adds_people_and_places_and_changes_nothing_else(skit, tmp_path):
    show = {
        "characters": [{"id": "bo", "pronouns": "he"}],
        "sets": [{"id": "room", "sizeM": [6, 5]}],
    }
    path = write(tmp_path / "show.json", show)
    script = write(tmp_path / "b.fountain", SCRIPT + "\nEXT. PARK - DAY\n\nCY\nHi.\n")
    assert "--update" in skit("init", script, "-o", path, status=1).stderr
    assert json.loads(path.read_text()) == show

    skit("init", script, "--update")
    updated = json.loads(path.read_text())
    assert [row["id"] for row in updated["characters"]] == ["bo", "ada", "cy"]
    assert [row["id"] for row in updated["sets"]] == ["room", "park"]
    assert (updated["characters"][0], updated["sets"][0]) == (
        show["characters"][0],
        show["sets"][0],
    )
    skit("init", script, "--update")
    assert json.loads(path.read_text()) == updated


@pytest.mark.parametrize(
    "name, content, code",
    [
        ("gone.fountain", None, "file.unreadable"),
        ("empty.fountain", b" \n", "file.empty"),
        ("noise.fountain", b"%PDF\x00\x01\xff", "file.binary"),
        (
            "old.fountain",
            "ADA\nCaf\u00e9.".encode("latin-1"),
            "old.fountain:2: error[file.not_utf8]",
        ),
        ("wide.fountain", SCRIPT.encode("utf-16"), "file.not_utf8"),
        ("a.docx", SCRIPT.encode(), "input.unknown_kind"),
        ("cut.episode.json", b'{\n"title": ', "cut.episode.json:2: error[json.syntax]"),
    ],
)
def test_a_bad_file_is_named_and_leaves_the_old_output_alone(skit, tmp_path, name, content, code):
    if content:
        (tmp_path / name).write_bytes(content)
    film = write(tmp_path / "out.mp4", "the last good film")
    assert code in skit("render", tmp_path / name, "-o", film, status=1).stderr
    assert film.read_text() == "the last good film"
    assert {path.name for path in tmp_path.iterdir()} <= {name, "out.mp4"}


@pytest.mark.parametrize(
    "pointer, value, code",
    [
        ("/scenes/0/cues/2/hieghtM", 1, "json.unknown_field"),
        ("/scenes/0/cues/2/heightM", 9, "json.out_of_range"),
        ("/scenes/0/cues/2/landing", "crash", "json.unknown_choice"),
        ("/scenes/0/cues/0/type", "yodel", "json.unknown_choice"),
        ("/scenes/0/cues/0/character", "adda", "character.unknown"),
        ("/scenes/0/cues/2/at/with", "a99", "cue.unknown"),
        ("/scenes/0/cast", 3, "json.wrong_type"),
        ("/schemaVersion", "1.99", "version.too_new"),
        ("/schemaVersion", "2.0", "version.too_new"),
    ],
)
def test_a_fault_in_an_episode_is_placed_by_its_pointer(skit, tmp_path, pointer, value, code):
    path = write(tmp_path / "bad.episode.json", changed(pointer, value))
    assert f"{path}:{pointer}: error[{code}]" in skit("compile", path, status=1).stderr


def test_versions_are_compared_as_two_integers(skit, tmp_path):
    path = tmp_path / "v.episode.json"
    assert "version.too_low" in skit.codes(write(path, changed("/schemaVersion", "1.6")), status=1)
    assert skit.codes(write(path, changed("/schemaVersion", "1.10"))) == []


def test_a_timeline_that_was_altered_is_refused_not_crashed_on(skit, tmp_path):
    timeline = skit.json("compile", write(tmp_path / "t.episode.json", EPISODE))
    leaves, rng = [], random.Random(7)

    def gather(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            leaves.append((value, key))
            if isinstance(value[key], (dict, list)):
                gather(value[key])

    gather(timeline["scenes"])
    gather(timeline["library"]["characters"])
    refused = 0
    for holder, key in rng.sample(leaves, 60):
        old = holder[key]
        holder[key] = {str: "zz", list: [], dict: {}}.get(type(old), rng.choice([0, -1, 900]))
        path = write(tmp_path / "t.timeline.json", timeline)
        run = subprocess.run([skit.path, "check", path], capture_output=True, check=False)
        assert run.returncode in (0, 1), (key, holder[key], run.stderr)
        refused += run.returncode
        holder[key] = old
    assert refused > 15


def test_strict_fails_on_a_warning_and_writes_nothing(skit, tmp_path):
    path = write(tmp_path / "w.episode.json", changed("/scenes/0/cues/2/until", "never"))
    assert "warning[float.until_unknown]" in skit("compile", path).stderr
    assert skit("compile", path, "--strict", status=1).stdout == ""
    skit("render", path, "--strict", "-o", tmp_path / "out.mp4", status=1)
    assert not (tmp_path / "out.mp4").exists()


def test_check_ends_with_the_share_of_action_that_is_played(skit, tmp_path):
    script = write(tmp_path / "a.fountain", SCRIPT + "\nBo yodels. The room is cold.\n")
    assert skit("check", script).stderr.endswith("1 of 2 sentences of action are played: 50%\n")


@pytest.mark.parametrize(
    "args",
    [
        [],
        ["rendre", "a.fountain"],
        ["render", "a.fountain"],
        ["render", "a.fountain", "-o", "a.mp4", "--size", "big"],
        ["render", "a.fountain", "-o", "a.mp4", "--frames", "9:3"],
        ["still", "a.fountain", "-o", "a.png"],
        ["parse", "a.fountain", "--draft"],
        ["list", "hats"],
    ],
)
def test_bad_usage_exits_with_two(skit, args):
    assert skit(*args, status=2).stderr


def test_a_frame_scene_or_cue_that_is_not_there_is_named(skit, kettle, tmp_path):
    out = ("-o", tmp_path / "a.png")
    assert "frame.out_of_range" in skit("still", kettle, "--frame", 99999, *out, status=1).stderr
    assert "scene.out_of_range" in skit("strip", kettle, "--scene", 2, *out, status=1).stderr
    assert "cue.unknown" in skit("strip", kettle, "--cue", "nope", *out, status=1).stderr


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_leaves_nothing(skit, kettle, tmp_path):
    ours, theirs = pty.openpty()
    command = [skit.path, "render", kettle, "-o", tmp_path / "out.mp4"]
    with subprocess.Popen(command, stderr=theirs, env=skit.env) as run:
        os.close(theirs)
        shown, deadline = b"", time.monotonic() + 120
        while not re.search(rb"frames .* left", shown):
            assert time.monotonic() < deadline
            shown += os.read(ours, 4096)
        run.send_signal(signal.SIGINT)
        assert run.wait() == -signal.SIGINT
    os.close(ours)
    assert list(tmp_path.iterdir()) == []
