"""A character who is drawn from the show's own pictures, one for each state."""

import json

import pytest
from test_art import SIZE, disc, pixels, places

COLORS = {
    "rest": "#FF00FF",
    "talk": "#00FFFF",
    "step-1": "#00FF00",
    "step-2": "#0000FF",
    "sit": "#FFFF00",
    "sit-talk": "#FF0000",
}
WHEN = {"talk": "talk", "step-1": "walk", "step-2": "walk", "sit": "sit_floor"}
WHEN["sit-talk"] = ["sit_floor", "talk"]
CUES = [
    {"type": "pause", "id": "rest", "durationSec": 1},
    {"type": "line", "id": "talk", "character": "blob", "text": "Ah, ah, ah."},
    {"type": "walk", "id": "walk", "character": "blob", "to": "door"},
    {"type": "posture", "id": "down", "character": "blob", "posture": "sit_floor"},
    {"type": "pause", "id": "sit", "durationSec": 1},
    {"type": "line", "id": "sit-talk", "character": "blob", "text": "Ah, ah, ah."},
]


def write_show(folder, pictures):
    creature = {"sizeM": [0.8, 0.8], "pictures": pictures}
    (folder / "show.json").write_text(
        json.dumps({"characters": [{"id": "blob", "creature": creature}]})
    )


@pytest.fixture
def episode(tmp_path):
    for name, color in COLORS.items():
        (tmp_path / f"{name}.svg").write_text(disc(color))
    rows = [{"picture": f"{name}.svg", "when": when} for name, when in WHEN.items()]
    write_show(tmp_path, [{"picture": "rest.svg"}, *rows])
    scene = {"id": "s01", "set": "room", "cast": [{"character": "blob"}], "cues": CUES}
    path = tmp_path / "blob.episode.json"
    path.write_text(json.dumps({"schemaVersion": "1.6", "scenes": [scene]}))
    return path


def test_each_state_shows_its_picture_from_a_timeline_alone(skit, episode, tmp_path):
    timeline = tmp_path / "blob.timeline.json"
    skit("compile", episode, "-o", timeline)
    for name in COLORS:
        (tmp_path / f"{name}.svg").unlink()
    (tmp_path / "show.json").unlink()
    cues = {cue["id"]: cue for cue in json.loads(timeline.read_text())["scenes"][0]["cues"]}
    actors = [
        json.loads(line)["actors"][0] for line in skit("sample", timeline).stdout.splitlines()
    ]

    def shown(frame):
        skit("still", timeline, "--frame", frame, *SIZE, "-o", tmp_path / "frame.png")
        picture = pixels(tmp_path / "frame.png")
        return {name for name, color in COLORS.items() if len(places(picture, color)) > 200}

    def middle(cue):
        return (cues[cue]["startFrame"] + cues[cue]["endFrame"]) // 2

    def open_mouthed(cue):
        frames = range(cues[cue]["startFrame"], cues[cue]["endFrame"])
        return next(frame for frame in frames if actors[frame]["mouth"] in "CD")

    for name in ("rest", "sit"):
        assert shown(middle(name)) == {name}
    for name in ("talk", "sit-talk"):
        assert shown(open_mouthed(name)) == {name}
    assert {*shown(middle("walk")), *shown(middle("walk") + 4)} == {"step-1", "step-2"}
    assert actors[0]["points"]["crown"][1] == pytest.approx(0.8)


def test_its_model_sheet_shows_every_picture(skit, episode, tmp_path):
    skit("sheet", tmp_path / "show.json", "--character", "blob", "-o", tmp_path / "sheet.png")
    picture = pixels(tmp_path / "sheet.png")[::97]
    assert all(places(picture, color) for color in COLORS.values())


@pytest.mark.parametrize(
    ("pictures", "code"),
    [
        ([{"picture": "talk.svg", "when": "talk"}], "creature.no_picture"),
        (
            [{"picture": "rest.svg"}, {"picture": "talk.svg", "when": "tlak"}],
            "creature.unknown_state",
        ),
        ([{"picture": "gone.svg"}], "picture.unreadable"),
    ],
)
def test_a_faulty_creature_is_named(skit, episode, tmp_path, pictures, code):
    write_show(tmp_path, pictures)
    assert f"error[{code}]" in skit("check", episode, status=1).stderr
