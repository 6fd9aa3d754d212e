"""The examples and other people's screenplays, from the page to the samples."""

import math

import pytest


def floor_distance(a, b):
    return math.hypot(a[0] - b[0], a[2] - b[2])


def the_float(scene):
    (cue,) = (cue for cue in scene["cues"] if cue["type"] == "float")
    return cue


@pytest.mark.parametrize("name", ["marigold/kettle", "marigold/last-biscuit"])
def test_an_example_has_nothing_to_report(skit, root, name):
    assert skit.codes(root / "examples" / f"{name}.fountain") == ["action.share"]


def test_the_kettle_whistles_and_the_crew_hang_a_foot_up_until_the_thud(skit, kettle):
    timeline = skit.json("compile", kettle)
    (scene,) = timeline["scenes"]
    heard = {sound["sound"]: sound["frame"] for sound in scene["sounds"]}
    up = the_float(scene)
    assert 50 < timeline["frames"] / timeline["fps"] < 75
    assert heard["whistle"] < heard["hiccup"] <= up["startFrame"]
    assert heard["thud"] == up["endFrame"]

    samples = skit.samples(kettle, "--frames", f"{up['startFrame'] + 30}:{heard['thud'] + 1}")
    for hanging, falling, landed in zip(*(samples[i]["actors"] for i in (0, -2, -1)), strict=True):
        assert 0.23 < hanging["liftM"][1] < 0.38
        assert falling["liftM"][1] > 0 and landed["liftM"] == [0, 0, 0]
    assert len(samples[0]["actors"]) == 3


def plays_the_biscuit(skit, script, sitter, pusher, pushed):
    (scene,) = skit.json("compile", script)["scenes"]
    samples, up = skit.samples(script), the_float(scene)
    push, spin, *drifts = (cue for cue in scene["cues"] if cue["type"] == "drift")

    def at(frame, who):
        return next(actor for actor in samples[frame]["actors"] if actor["id"] == who)

    for who in pusher, pushed:
        moved = floor_distance(
            *(at(push[end], who)["position"] for end in ("startFrame", "endFrame"))
        )
        assert 0.4 < moved < 0.601
    facings = [
        at(frame, pushed)["facingDeg"] for frame in range(spin["startFrame"], spin["endFrame"])
    ]
    assert max(facings) - min(facings) > 300

    shelf = next(
        e["position"]
        for e in scene["set"]["elements"]
        if "shelf" in e["id"] or "shelf" in e.get("aliases", []) or "case" in e["id"]
    )
    down = [at(up["endFrame"], who)["position"] for who in (pusher, pushed)]
    assert len(drifts) == 2 and floor_distance(*down) >= 0.6
    assert all(floor_distance(point, shelf) < 1.7 for point in down)

    hanging = samples[up["endFrame"] - 12]
    assert at(up["endFrame"] - 12, sitter)["posture"] == "sit"
    assert at(up["endFrame"] - 12, sitter)["liftM"][1] > 0.2
    index = next(i for i, prop in enumerate(samples[0]["props"]) if prop["heldBy"] == sitter)
    assert hanging["props"][index]["heldBy"] is None
    assert hanging["props"][index]["position"][1] > 0.6
    assert samples[-1]["props"][index]["position"][1] == 0


def test_the_second_example_pushes_off_spins_drifts_and_lets_go(skit, kettle):
    plays_the_biscuit(skit, kettle.with_name("last-biscuit.fountain"), "captain", "otto", "chief")


def test_the_same_sentences_play_with_other_names_in_another_room(skit, kettle, tmp_path):
    text = kettle.with_name("last-biscuit.fountain").read_text()
    names = {"Captain": "Judge", "Otto": "Mina", "Chief": "Plumber", "BRIDGE": "KITCHEN"}
    for old, new in names.items():
        text = text.replace(old, new).replace(old.upper(), new.upper())
    script = tmp_path / "other.fountain"
    script.write_text(text)
    plays_the_biscuit(skit, script, "judge", "mina", "plumber")


def test_other_peoples_screenplays_compile_and_keep_to_the_grammar(skit, shared):
    shots = broken = spoken = close = 0
    for script in sorted((shared / "corpus" / "screenplays").glob("*.f[do]*")):
        codes = skit.codes(script)
        scenes = skit.json("compile", script)["scenes"]
        assert not [code for code in codes if code.startswith("staging.")], script.name
        assert script.stem != "big-fish" or len(scenes) >= 190
        assert script.stem != "brick-and-steel" or "grammar.speaker_hidden" not in codes
        broken += sum(code.startswith("grammar.") for code in codes)
        for scene in scenes:
            shots += len(scene["shots"])
            for line in scene.get("lines", []):
                for shot in scene["shots"]:
                    ends = (line["endFrame"], shot["endFrame"])
                    frames = max(min(ends) - max(line["startFrame"], shot["startFrame"]), 0)
                    spoken += frames
                    close += frames * (shot["size"] in ("ECU", "CU", "MCU", "MS"))
    assert shots > 1000 and broken < shots / 100
    assert close > 0.4 * spoken
