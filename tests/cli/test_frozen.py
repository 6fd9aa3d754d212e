"""Files as released versions wrote them. They are never renewed, and must always open whole.

The frozen Timeline is drawn by test_reference.py, the saved figure is loaded by the unit tests, and
test_install.py builds the frozen program.
"""

import json
import math
import re
from pathlib import Path

import pytest

FROZEN = Path(__file__).resolve().parents[1] / "frozen"
SHOW = FROZEN / "tea.show.json"
EPISODES = sorted(FROZEN.glob("*.episode.json"))


def holds(whole, part):
    """Whether all of `part` is in `whole`, which may have gained fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_there_is_an_episode_of_each_version(root):
    page = (root / "docs" / "episodes.md").read_text()
    versions = set(re.findall(r"^\| (1\.\d+) \|", page, re.MULTILINE))
    assert versions == {json.loads(path.read_text())["schemaVersion"] for path in EPISODES}


@pytest.mark.parametrize("path", EPISODES, ids=lambda path: path.name)
def test_an_episode_plays_every_cue_and_knows_that_it_is_unedited(skit, path):
    scenes = json.loads(path.read_text())["scenes"]
    timed = skit.json("compile", path, "--show", SHOW)["scenes"]
    for scene, played in zip(scenes, timed, strict=True):
        assert {cue["id"] for cue in scene["cues"]} <= {cue["id"] for cue in played["cues"]}
    assert skit.json("edit", path, "--list", "--json", "--show", SHOW)["changes"] == []


def test_a_show_keeps_all_that_it_says(skit, tmp_path):
    script = tmp_path / "a.fountain"
    script.write_text("INT. DEN\n\nMAUREEN\nTea?\n")
    assert holds(skit.json("init", script, "--show", SHOW), json.loads(SHOW.read_text()))


def test_a_clip_table_gives_the_same_motion(skit):
    lines = skit("clip", "sample", FROZEN / "nod.clips.json", "doze").stdout.splitlines()
    first, last = (json.loads(lines[i])["joints"] for i in (0, -1))
    assert len(lines) == 13
    assert last["hips"]["position"][1] - first["hips"]["position"][1] == pytest.approx(
        0.1, abs=1e-3
    )
    cosine = sum(
        a * b for a, b in zip(first["head"]["rotation"], last["head"]["rotation"], strict=True)
    )
    assert math.degrees(2 * math.acos(abs(cosine))) == pytest.approx(40.3, abs=0.2)
