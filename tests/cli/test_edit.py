"""skit edit, with set_float."""

import json

import jsonschema
import pytest


def scene(name):
    cues = [{"type": "pause", "id": f"{name}{i}", "durationSec": 2} for i in (1, 2, 3)]
    return {"id": name, "cast": [{"character": "ada"}, {"character": "bo"}], "cues": cues}


class Episode:
    def __init__(self, skit, path, *scenes):
        self.skit, self.path = skit, path
        people = [{"id": "ada"}, {"id": "bo"}]
        path.write_text(
            json.dumps({"schemaVersion": "1.6", "characters": people, "scenes": scenes})
        )

    def edit(self, *ops, status=0):
        texts = (json.dumps({"op": "set_float", **op}) for op in ops)
        return self.skit("edit", self.path, *texts, status=status).stderr

    def refuses(self, code, *ops):
        before = self.path.read_bytes()
        message = self.edit(*ops, status=1)
        assert f"[{code}]" in message
        assert self.path.read_bytes() == before
        return message

    def read(self):
        return json.loads(self.path.read_text())

    def cues(self, index=0):
        return {cue["id"]: cue for cue in self.read()["scenes"][index]["cues"]}


@pytest.fixture
def episode(skit, tmp_path):
    return Episode(skit, tmp_path / "e.episode.json", scene("a"))


def test_a_new_float_is_numbered_raises_the_version_and_is_seen(skit, episode):
    op = {"heightM": 1, "at": {"with": "a1", "offsetSec": 0.5}, "until": "a3"}
    jsonschema.validate({"op": "set_float", **op}, skit.json("schema", "edit"))
    episode.edit(op, {"characters": ["bo"]})
    assert list(episode.cues()) == ["a1", "u01", "a2", "a3", "u02"]
    assert episode.read()["schemaVersion"] == "1.7"
    timed = skit.json("compile", episode.path)["scenes"][0]
    assert {cue["id"]: cue["startFrame"] for cue in timed["cues"]}["u01"] == 12
    assert timed["actors"][0]["floats"][0]["endFrame"] == 96


def test_a_change_keeps_what_it_does_not_name(episode):
    episode.edit({"id": "up", "heightM": 1, "characters": ["bo"], "at": {"with": "a1"}})
    episode.edit({"id": "up", "landing": "settle"})
    cue = episode.cues()["up"]
    assert (cue["heightM"], cue["landing"], cue["characters"]) == (1, "settle", ["bo"])
    episode.edit({"id": "up", "characters": [], "at": {"after": "a2"}})
    assert "characters" not in episode.cues()["up"]
    assert episode.cues()["up"]["at"] == {"after": "a2"}
    assert list(episode.cues()) == ["a1", "a2", "up", "a3"]


def test_until_and_duration_replace_each_other(episode):
    episode.edit({"id": "up", "durationSec": 4, "at": {"with": "a1"}}, {"id": "up", "until": "a3"})
    assert "durationSec" not in episode.cues()["up"]
    episode.edit({"id": "up", "durationSec": 3})
    assert "until" not in episode.cues()["up"]


def test_a_float_that_something_is_timed_from_cannot_be_removed(episode):
    episode.edit({"id": "up"}, {"id": "again", "at": {"after": "up"}})
    assert "cue again" in episode.refuses("edit.in_use", {"id": "up", "remove": True})
    episode.edit({"id": "again", "remove": True}, {"id": "up", "remove": True})
    assert list(episode.cues()) == ["a1", "a2", "a3"]
    assert episode.read()["schemaVersion"] == "1.6"


def test_a_directed_float_is_held_by_its_wide_shot(skit, kettle, episode):
    skit("direct", kettle, "-o", episode.path, "--fresh")
    (up,) = (name for name, cue in episode.cues().items() if cue["type"] == "float")
    assert "shot " in episode.refuses("edit.in_use", {"id": up, "remove": True})


@pytest.mark.parametrize(
    "code, op",
    [
        ("json.out_of_range", {"heightM": 3}),
        ("json.unknown_field", {"colour": "red"}),
        ("json.unknown_choice", {"op": "set_flot"}),
        ("cue.unknown", {"until": "a9"}),
        ("cue.unknown", {"at": {"with": "a9"}}),
        ("cue.unknown", {"id": "u07", "remove": True}),
        ("character.unknown", {"characters": ["zed"]}),
        ("scene.unknown", {"scene": "z"}),
        ("edit.not_a_float", {"id": "a1"}),
    ],
)
def test_one_refused_op_leaves_the_bytes_alone(episode, code, op):
    episode.refuses(code, {"heightM": 1}, op)


def test_the_scene_may_be_left_out_where_only_one_fits(skit, tmp_path):
    episode = Episode(skit, tmp_path / "e.episode.json", scene("a"), scene("b"))
    episode.refuses("edit.which_scene", {"heightM": 1})
    episode.edit({"at": {"with": "b2"}}, {"id": "u01", "heightM": 2})
    assert episode.cues(1)["u01"]["heightM"] == 2
    assert "u01" not in episode.cues(0)


def test_an_edit_keeps_the_files_link_and_permissions(skit, episode, tmp_path):
    episode.path.chmod(0o640)
    link = tmp_path / "link.episode.json"
    link.symlink_to(episode.path)
    skit("edit", link, '{"op": "set_float"}')
    assert link.is_symlink() and "u01" in episode.cues()
    assert episode.path.stat().st_mode & 0o777 == 0o640
