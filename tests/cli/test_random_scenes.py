"""Whatever cues a scene has, in whatever order, it compiles to a Timeline that reads back."""

import json
import random

import pytest

PEOPLE = ["ada", "bo", "cy", "di"]
PROPS = ["mug", "book", "kettle"]
PLACES = ["door", "chair", "table", "shelf", "spot", "centre", "wall"]
SHOW = {
    "sets": [
        {
            "id": "den",
            "sizeM": [7, 7],
            "elements": [
                {"id": "door", "position": [-2, 0, -3.5]},
                {"id": "chair", "position": [-2.4, 0, -1]},
                {"id": "table", "position": [2.3, 0, -1.4]},
                {"id": "shelf", "position": [0.6, 0, -3.2]},
            ],
            "marks": [{"id": "spot", "position": [0, 0, 0]}],
        }
    ]
}


def random_cue(rng):
    pick, anywhere = rng.choice, PEOPLE + PROPS + PLACES
    actions = ["take", "put", "give", "throw", "drop", "use", "let_go"]
    postures = ["stand", "sit", "sit_floor", "crouch", "kneel", "lie", "lean"]
    kind, fields = pick(
        [
            ("line", {"text": pick(["Yes.", "Not at all, I am afraid."])}),
            ("enter", {}),
            ("exit", {}),
            ("walk", {"to": pick(anywhere)}),
            ("turn", {"target": pick([*anywhere, "away"])}),
            ("look", {"target": pick([*anywhere, "up"])}),
            ("posture", {"posture": pick(postures), **pick([{}, {"on": pick(PLACES)}])}),
            ("gesture", {"gesture": pick(["nod", "hug", "punch"]), "target": pick(anywhere)}),
            ("gesture", {"gesture": "arms_crossed", "held": True}),
            ("expression", {"expression": "sad"}),
            ("prop", {"prop": pick(PROPS), "action": pick(actions), "target": pick(anywhere)}),
            ("prop", {"prop": pick(PROPS), "action": pick(actions), "target": pick(PEOPLE)}),
            ("use", {"element": pick(PLACES), "action": pick(["open", "close", "knock"])}),
            ("float", {"props": pick([True, False]), "durationSec": rng.uniform(0.5, 6)}),
            ("drift", {pick(["away", "toward"]): pick(anywhere), "spin": pick([0, 0, 1])}),
            (pick(["wound", "look", "look", "die"]), {}),
        ]
    )
    return {"type": kind, **({} if kind == "float" else {"character": pick(PEOPLE)}), **fields}


def random_scene(rng, name):
    cues = []
    for i in range(30):
        cues.append({"id": f"c{i}", **random_cue(rng)})
        if i and rng.random() < 0.5:
            anchor = {rng.choice(["with", "after"]): f"c{rng.randrange(max(i - 4, 0), i)}"}
            cues[-1]["at"] = {**anchor, "offsetSec": round(rng.uniform(-1, 1), 2)}
    sizes = ["ECU", "CU", "MS", "LS", "ELS"]
    return {
        "id": name,
        "set": "den",
        "cast": [{"character": who, "stays": rng.random() < 0.3} for who in rng.sample(PEOPLE, 3)],
        "props": [{"id": prop} for prop in PROPS],
        "cues": cues,
        "shots": [
            {"id": f"s{i}", "size": rng.choice(sizes), "at": {"with": rng.choice(cues)["id"]}}
            for i in range(2)
        ],
    }


@pytest.mark.parametrize("seed", range(6))
def test_a_jumble_of_cues_gives_a_timeline_that_reads_back(skit, tmp_path, seed):
    rng = random.Random(seed)
    episode = {
        "schemaVersion": "1.13",
        "characters": [{"id": who} for who in PEOPLE],
        "scenes": [random_scene(rng, f"s{i}") for i in range(25)],
    }
    (tmp_path / "show.json").write_text(json.dumps({**SHOW, "style": {"characterStep": seed + 1}}))
    (tmp_path / "a.episode.json").write_text(json.dumps(episode))
    timeline = tmp_path / "a.timeline.json"
    skit("compile", tmp_path / "a.episode.json", "-o", timeline)
    assert skit("compile", timeline).stdout == timeline.read_text()
