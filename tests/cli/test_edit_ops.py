"""skit edit: each op, on a directed episode."""

import json

import jsonschema
import pytest
from editing import Directed


@pytest.fixture(scope="module")
def schema(skit):
    found = skit.json("schema", "edit")
    jsonschema.Draft202012Validator.check_schema(found)
    return jsonschema.Draft202012Validator(found)


@pytest.fixture
def episode(skit, tmp_path, schema):
    return Directed(skit, tmp_path, schema=schema)


def test_a_batch_of_every_op_is_seen_in_the_timeline(skit, episode):
    report = episode.edit(
        {"op": "add_cue", "scene": "s01", "type": "pause", "durationSec": 5, "before": "d02"},
        {"op": "change_cue", "id": "a01g1", "scene": "s01", "gesture": "shrug"},
        {"op": "retime_cue", "id": "a01g1", "scene": "s01", "bySec": 0.5},
        {"op": "set_float", "id": "a02u1", "heightM": 0.5},
        {"op": "set_line", "id": "d02", "scene": "s01", "text": "Never.", "manner": "shout"},
        {"op": "set_shot", "size": "ECU", "subjects": ["bo"], "at": {"with": "u01"}},
        {"op": "remove_shot", "id": "a02u1-wide"},
        {"op": "set_start", "scene": "s01", "character": "bo", "posture": "sit"},
        {"op": "set_prop", "scene": "s01", "id": "mug", "heldBy": "ada"},
        {"op": "set_scene", "scene": "s01", "time": "night"},
        {"op": "set_look", "character": "Ada", "colors": {"main": "#112233"}},
        {"op": "set_voice", "character": "bo", "pitchHz": 301},
    )
    assert [new["id"] for new in report["newIds"]] == ["mug", "u01", "shot01"]
    (line,) = (change for change in report["changes"] if change["id"] == "d02")
    assert (line["before"]["text"], line["after"]["text"]) == ("Yes.", "Never.")
    assert 'text "Yes." to "Never."' in line["text"]

    timeline = skit.json("compile", episode.path)
    scene = timeline["scenes"][0]
    cues = {cue["id"]: cue for cue in scene["cues"]}
    assert cues["u01"]["endFrame"] - cues["u01"]["startFrame"] == 120
    assert cues["d02"]["startFrame"] == cues["u01"]["endFrame"]
    assert cues["a01g1"]["startFrame"] == cues["a01"]["startFrame"] + 12
    assert {s["startFrame"]: s["size"] for s in scene["shots"]}[cues["u01"]["startFrame"]] == "ECU"
    assert scene["time"] == "night"
    for word in ("Never.", "shrug", "#112233", '"pitchHz": 301'):
        assert word in json.dumps(timeline)


def test_null_resets_a_field_and_a_new_type_keeps_what_it_can(episode):
    episode.edit(
        {"op": "change_cue", "id": "a02u1", "until": None, "at": None},
        {"op": "change_cue", "id": "a01", "scene": "s01", "type": "caption"},
        {"op": "set_look", "character": "bo", "colors": {"main": "#112233", "hair": "#445566"}},
        {"op": "set_look", "character": "bo", "colors": {"main": None}},
    )
    assert not {"until", "at"} & set(episode.cues()["a02u1"])
    assert episode.cues()["a01"]["type"] == "caption"
    assert episode.cues()["a01"]["text"] == "Ada waves."
    assert episode.read()["characters"][1]["look"] == {"colors": {"hair": "#445566"}}


def test_the_version_rises_and_falls_with_the_cues(episode):
    episode.edit({"op": "add_cue", "scene": "s02", "id": "k", "type": "die", "character": "bo"})
    assert episode.read()["schemaVersion"] == "1.13"
    episode.edit({"op": "remove_cue", "id": "k"})
    assert episode.read()["schemaVersion"] == "1.7"


def test_adding_and_removing_a_float_gives_back_the_timeline(skit, episode):
    before = skit("compile", episode.path).stdout
    episode.edit({"op": "set_float", "scene": "s02", "at": {"with": "d01"}})
    assert skit("compile", episode.path).stdout != before
    episode.edit({"op": "set_float", "id": "u01", "remove": True})
    assert skit("compile", episode.path).stdout == before


def test_a_paragraph_moves_with_its_acts(episode):
    report = episode.edit({"op": "move_cue", "scene": "s01", "id": "d01", "after": "d04"})
    assert [c["id"] for c in report["changes"] if c["action"] == "moved"] == ["d01", "d01x1"]
    order = list(episode.cues())
    assert order[order.index("d04") :] == ["d04", "d01", "d01x1"]


def test_an_act_moves_alone_and_the_rest_keep_their_time(episode):
    episode.edit({"op": "move_cue", "id": "a03s1", "after": "d04"})
    assert not {"at", "from"} & set(episode.cues()["a03s1"])
    assert episode.cues()["a02u1"]["until"] == "a03s1"


def test_a_paragraph_moves_to_another_scene_with_its_shot(episode):
    episode.edit(
        {"op": "set_shot", "scene": "s01", "size": "MS", "at": {"with": "a01g1"}},
        {"op": "move_cue", "scene": "s01", "id": "a01", "toScene": "s02", "before": "d01"},
    )
    assert "a01" not in episode.cues()
    assert list(episode.cues(1))[:3] == ["u01", "u02", "d01"]
    assert episode.cues(1)["u02"]["at"] == {"with": "u01"}
    assert [shot["at"] for shot in episode.read()["scenes"][1]["shots"]] == [{"with": "u02"}]


def test_a_cue_that_is_retimed_takes_along_those_timed_from_it(episode):
    episode.edit({"op": "retime_cue", "scene": "s01", "id": "a01", "at": {"with": "d04"}})
    assert list(episode.cues())[-3:] == ["d04", "a01", "a01g1"]


def test_a_refusal_names_all_that_depends_on_the_cue(episode):
    episode.edit(
        {"op": "set_shot", "scene": "s01", "id": "in", "size": "MS", "at": {"after": "a03s1"}},
        {"op": "set_shot", "id": "a02u1-wide", "through": "a03s1"},
        {"op": "add_cue", "id": "echo", "type": "sound", "sound": "thud", "at": {"after": "a03s1"}},
    )
    message = episode.refuses("edit.in_use", {"op": "remove_cue", "id": "a03s1"})
    for name in (
        "cue a02u1 (lasts until",
        "cue echo (timed",
        "shot in (",
        "shot a02u1-wide (holds",
    ):
        assert name in message

    episode.edit({"op": "remove_cue", "id": "a03", "force": True})
    cues = episode.cues()
    assert not {"a03", "a03s1"} & set(cues) and "at" not in cues["echo"]
    assert cues["a02u1"]["until"] == "d04"


def test_a_batch_may_remove_a_cue_before_what_depends_on_it(episode):
    episode.edit({"op": "remove_cue", "id": "a02u1"}, {"op": "remove_shot", "id": "a02u1-wide"})
    assert episode.read()["schemaVersion"] == "1.6"


def test_a_second_shot_at_one_time_replaces_the_first(episode):
    at = {"op": "set_shot", "scene": "s02", "at": {"with": "d01"}}
    episode.edit({**at, "size": "CU"}, {**at, "size": "LS"})
    assert [shot["size"] for shot in episode.read()["scenes"][1]["shots"]] == ["LS"]


def test_a_line_takes_its_face_to_a_new_speaker(episode):
    episode.edit({"op": "set_line", "scene": "s01", "id": "d01", "character": "bo"})
    assert episode.cues()["d01x1"]["character"] == "bo"


def test_a_change_to_one_person_changes_nobody_else(skit, episode):
    ada, bo = skit.json("init", episode.path)["characters"]
    episode.edit(
        {"op": "set_look", "character": "ada", **bo["look"]},
        {"op": "set_voice", "character": "ada", **bo["voice"]},
    )
    now = skit.json("init", episode.path)["characters"]
    assert now[0]["look"] == bo["look"] != ada["look"]
    assert now[1] == bo


def test_each_listed_edit_can_be_reverted(episode):
    fresh = episode.read()
    episode.edit(
        {"op": "move_cue", "scene": "s01", "id": "a01", "after": "d04"},
        {"op": "remove_cue", "id": "a03", "force": True},
        {"op": "add_cue", "scene": "s02", "type": "pause"},
        {"op": "set_scene", "scene": "s02", "extras": 2},
        {"op": "set_voice", "character": "bo", "rate": 1.5},
        {"op": "set_start", "scene": "s01", "character": "ada", "remove": True},
    )
    edits = episode.run("--list")["changes"]
    names = [{key: edit[key] for key in ("kind", "scene", "id") if key in edit} for edit in edits]
    episode.edit(*({"op": "revert", **name} for name in names))
    assert episode.run("--list")["changes"] == []
    assert list(episode.cues()) == [cue["id"] for cue in fresh["scenes"][0]["cues"]]


GESTURE = {"op": "add_cue", "scene": "s01", "type": "gesture", "character": "bo", "gesture": "nod"}
BO = {"character": "bo"}


@pytest.mark.parametrize(
    "code, hint, op",
    [
        ("gesture.unknown", '"shrug"', {**GESTURE, "gesture": "shrugg"}),
        ("character.unknown", '"ada"', {**GESTURE, "character": "adda"}),
        ("place.unknown", '"fridge"', {**GESTURE, "target": "frige"}),
        ("json.missing_field", '"gesture"', {**GESTURE, "gesture": None}),
        ("json.unknown_field", '"target"', {**GESTURE, "targte": None}),
        ("json.unknown_field", "heightM", {**GESTURE, "heightM": 1}),
        ("json.duplicate_id", "change_cue", {**GESTURE, "id": "d01"}),
        ("cue.out_of_order", "d01", {**GESTURE, "after": "d04", "until": "d01"}),
        ("json.missing_field", "posture", {**GESTURE, "type": "posture", "gesture": None}),
        ("cue.out_of_order", "a02u1", {"op": "move_cue", "id": "a03", "before": "a02"}),
        ("edit.bad_place", "a03s1", {"op": "move_cue", "id": "a03", "after": "a03s1"}),
        ("cue.out_of_order", "a03", {"op": "retime_cue", "id": "a03", "at": {"with": "a03s1"}}),
        ("edit.which_scene", "s01", {"op": "set_line", "id": "d01", "text": "Hm."}),
        ("edit.not_a_line", "action", {"op": "set_line", "id": "a03", "text": "Hm."}),
        ("manner.unknown", '"shout"', {"op": "set_line", "id": "d04", "manner": "shuot"}),
        ("json.missing_field", "size", {"op": "set_shot", "scene": "s01"}),
        ("shot.unknown", "a02u1-wide", {"op": "remove_shot", "scene": "s01", "id": "sh01"}),
        ("place.unknown", "moon", {"op": "set_start", "scene": "s01", **BO, "at": "moon"}),
        ("shot.unknown", '"at"', {"op": "set_shot", "scene": "s01", "id": "sh02", "size": "CU"}),
        ("prop.unknown", '"mug"', {"op": "set_prop", "scene": "s01", "id": "mugg"}),
        ("set.unknown", '"office"', {"op": "set_scene", "scene": "s01", "set": "ofice"}),
        ("look.unknown_row", '"bald', {"op": "set_look", **BO, "hair": "baldng"}),
        ("voice.unknown", '"slt"', {"op": "set_voice", **BO, "name": "sltt"}),
        ("voice.unknown_language", "zz", {"op": "set_voice", **BO, "language": "zz"}),
        ("json.unknown_choice", '"move_cue"', {"op": "move_cu"}),
    ],
)
def test_a_refusal_points_at_the_op_and_leaves_nothing_behind(episode, code, hint, op):
    message = episode.refuses(code, {"op": "set_float", "id": "a02u1", "heightM": 1}, op)
    assert hint in message
    assert message.startswith("op 2") or code in ("voice.unknown_language", "cue.out_of_order")


def test_a_scene_cannot_be_filled_past_the_compilers_limit(episode):
    mugs = ({"op": "set_prop", "scene": "s02", "id": f"m{i}", "kind": "mug"} for i in range(65))
    episode.refuses("scene.too_many", *mugs)


def test_an_edit_warns_of_what_it_leaves_unplayed(skit, episode):
    op = json.dumps({"op": "set_start", "scene": "s01", "character": "ada", "remove": True})
    episode.refuses("cue.not_on_stage", op, "--strict")
    assert "[cue.not_on_stage]" in skit("edit", episode.path, op).stderr


def test_an_episode_with_a_fault_can_be_edited_and_mended(skit, episode):
    episode.path.write_text(episode.path.read_text().replace('"wave"', '"wibble"'))
    episode.edit({"op": "set_float", "id": "a02u1", "heightM": 1})
    episode.edit({"op": "change_cue", "scene": "s01", "id": "a01g1", "gesture": "nod"})
    skit("compile", episode.path)


def test_the_shows_own_names_are_known(episode, tmp_path):
    show = tmp_path / "other.json"
    show.write_text('{"characters": [{"id": "zed"}]}')
    op = {"op": "set_start", "scene": "s01", "character": "zed"}
    episode.refuses("character.unknown", op)
    episode.run(json.dumps(op), "--show", show)
