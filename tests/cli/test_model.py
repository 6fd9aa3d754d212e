"""The model director: what it is asked, and what is made of its answers."""

import json
import random

import jsonschema
import pytest
from model_stand_in import (
    KEY,
    LAST_SCENE,
    SCENE,
    SHRUG,
    act,
    acts,
)


def lines_of(episode):
    cues = [cue for scene in episode["scenes"] for cue in scene["cues"]]
    return [cue for cue in cues if cue["type"] == "line"]


FLIGHT = acts(
    act("d01", "ada", "expression:worried"),
    act("a02", "ada", "walk:sneak", target="bo"),
    act("a02", "ada", "prop:give", target="bo", prop="mug"),
    act("a03", "(everyone)", "float", amount=45),
    act("a03", "bo", "drift:spin", amount=2),
    act("a04", "-", "sound:thud"),
    act("a04", "-", "land:drop"),
)


def test_acts_become_cues_of_their_paragraph(direct, api):
    cues = direct(FLIGHT, options=api)
    walk, give = cues["a02w1"], cues["a02h1"]
    assert direct.said == ""
    assert (walk["character"], walk["to"], walk["gait"]) == ("ada", "bo", "sneak")
    assert (walk["from"], walk["sourceLine"], walk["at"]) == ("a02", 9, {"with": "a02"})
    assert walk["key"] == cues["a02"]["key"] + ".w1"
    assert (give["action"], give["target"], give["at"]) == ("give", "bo", {"after": "a02w1"})
    assert cues["d01x1"]["expression"] == "worried"
    assert lines_of(direct.output) == lines_of(direct.heuristic)


def test_a_float_goes_wide_and_lands_on_its_thud(direct):
    cues = direct(FLIGHT)
    assert (cues["a03u1"]["heightM"], cues["a03u1"]["until"]) == (0.45, "a04s1")
    assert cues["a03v1"]["spin"] == 2
    assert direct.output["schemaVersion"] == "1.11"
    (wide,) = direct.output["scenes"][0]["shots"]
    assert (wide["size"], wide["at"]["with"]) == ("LS", "a03u1")

    timed = direct(command="compile", options=["--strict"])
    assert timed["a03u1"]["endFrame"] == timed["a04s1"]["startFrame"] >= timed["d03"]["endFrame"]


def test_a_car_brings_its_driver_on_and_takes_them_off(direct):
    direct.script.write_text(
        "EXT. PARK - DAY\n\nA car pulls up, ADA at the wheel.\n\nOff it goes.\n"
    )
    answer = acts(
        act("a01", "ada", "move:arrive", prop="car"),
        act("a02", "-", "move:leave", prop="car", amount=1),
    )
    cues = direct(answer)
    assert (cues["a01m1"]["characters"], cues["a02m1"]["fast"]) == (["ada"], True)
    direct(answer, command="compile", options=["--strict"])


def test_a_float_that_is_never_landed_outlasts_the_last_line(direct):
    direct.script.write_text(SCENE + "BO\nStill up here.\n")
    timed = direct(acts(act("a03", "bo", "float")), command="compile", options=["--strict"])
    assert timed["a03u1"]["endFrame"] >= timed["d04"]["endFrame"]


def test_the_model_is_told_the_scene_and_held_to_its_names(direct, api):
    direct(options=api)
    (request,) = direct.requests
    brief = request.body["system"] if request.anthropic else request.body["messages"][0]["content"]
    assert "Use float only when" in brief
    assert "drift:toward" in brief
    assert 'd01 ada (nervous) says "Is it safe?"' in request.question
    assert "mug, held by ada" in request.question
    assert request.body["model"] == "tiny"
    assert request.choices["who"] == ["-", "(everyone)", "ada", "bo"]
    assert {"float", "drift:away", "land:settle", "gesture:wave"} <= set(request.choices["does"])
    assert ("maxItems" in json.dumps(request.schema)) != request.anthropic
    assert "minimum" not in json.dumps(request.schema)
    jsonschema.validate(json.loads(FLIGHT), request.schema)


@pytest.mark.parametrize(
    ("path", "posted", "header"),
    [
        ("", "/v1/chat/completions", "Authorization"),
        ("/api/v1/", "/api/v1/chat/completions", "Authorization"),
        ("/v1/chat/completions?v=2", "/v1/chat/completions?v=2", "Authorization"),
        ("/v1/messages", "/v1/messages", "x-api-key"),
    ],
)
def test_the_address_says_where_to_post_and_in_which_api(direct, server, path, posted, header):
    direct(url=server.url + path)
    (request,) = direct.requests
    assert request.path == posted
    assert [name for name, value in request.headers.items() if KEY in value] == [header]


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("Certainly! Here it is:", "not valid JSON"),
        ("[]", "must be an object"),
        (acts(act("a01", "adda", "look")), "adda"),
        (acts(act("a01", "ada", "gesture:moonwalk")), "moonwalk"),
        (acts(act("a99", "ada", "look")), "a99"),
        (acts(act("d01", "ada", "look", text="Other words.")), "text"),
        (acts({"beat": "d01", "who": "bo", "does": "line"}), "line"),
        (acts(act("a01", "ada", "float", amount=9000)), "9000"),
        (acts(*[act("a01", "ada", "look")] * 99), "limit"),
        (acts(act("a01", "-", "walk")), "needs somebody"),
        (acts(act("a01", "ada", "prop:take")), "needs a prop"),
        (acts(act("a01", "ada", "prop:give", prop="mug", target="ada")), "somebody else"),
        (acts(act("a01", "ada", "use:open", target="bo")), "door"),
        (acts(act("a01", "ada", "drift:spin")), "on the floor"),
        (acts(act("a01", "ada", "float"), act("a02", "ada", "walk")), "in the air"),
        (acts(act("a01", "bo", "exit"), act("a01", "bo", "look")), "off stage"),
        (acts(act("a02", "bo", "die")), "alive"),
    ],
)
def test_the_model_is_told_what_was_wrong_and_may_put_it_right(direct, answer, told):
    cues = direct(answer, SHRUG, options=["--unplayed", "skip"])
    first, second = direct.requests
    assert told in second.question.removeprefix(first.question)
    assert [cue["id"] for cue in cues.values() if "from" in cue] == ["a01g1"]
    assert direct.said == ""


def test_capitals_and_order_are_forgiven(direct):
    cues = direct(acts(act("a02", "Bo", "Gesture:Nod"), act("A01", "ada", "posture:sit")))
    assert list(cues)[:5] == ["a01", "a01p1", "d01", "a02", "a02g1"]


def test_a_speaker_who_is_sent_off_finishes_the_line_and_comes_back(direct):
    cues = direct(acts(act("d01", "(everyone)", "exit")))
    assert cues["d02e0"]["implied"]
    timed = direct(command="compile", options=["--strict"])
    assert timed["d01e1"]["startFrame"] >= timed["d01"]["endFrame"]
    assert timed["d02e0"]["endFrame"] <= timed["d02"]["startFrame"]


def test_a_mug_that_is_drunk_from_is_picked_up_first(direct):
    put, drink = (
        act("a01", "ada", "prop:put", prop="mug"),
        act("a02", "bo", "gesture:drink", prop="mug"),
    )
    cues = direct(acts(put, drink))
    take = cues["a02h1"]
    assert (take["character"], take["action"], take["implied"]) == ("bo", "take", True)
    assert cues["a02g1"]["at"] == {"after": "a02h1"}


def test_somebody_with_no_more_lines_may_die(direct):
    cues = direct(acts(act("a03", "bo", "wound"), act("a04", "bo", "die")))
    assert (cues["a03k1"]["type"], cues["a04k1"]["type"]) == ("wound", "die")
    assert direct.output["schemaVersion"] == "1.13"


def test_what_the_writer_asks_for_in_notes_stands(direct):
    notes = "[[gesture: ada shrug]] [[shot: CU ada]] [[narrate]]"
    direct.script.write_text(SCENE.replace("BO waits.", f"BO waits. {notes}"))
    cues = direct(acts(act("a01", "bo", "gesture:nod")))
    assert (cues["a01g1"]["gesture"], cues["a01g2"]["gesture"]) == ("shrug", "nod")
    assert cues["a01d1"]["character"] == "narrator"
    assert [shot["size"] for shot in direct.output["scenes"][0]["shots"]] == ["CU"]
    direct(command="compile", options=["--strict"])


def test_action_is_captioned_only_while_neither_director_plays_it(direct):
    direct.script.write_text("INT. HALL - DAY\n\nADA\nSo.\n\nAda alphabetizes the archive.\n")
    assert direct()["a01c1"]["type"] == "caption"
    direct(command="check")
    assert "action.unplayed" in direct.said

    assert "a01c1" not in direct(SHRUG, options=["--model", "large"])
    direct(command="check", options=["--model", "large"])
    assert "action.unplayed" not in direct.said


def test_only_the_scene_that_the_model_fails_at_falls_back(direct):
    direct.script.write_text(SCENE + LAST_SCENE)
    direct("no", "no", "no", acts(act("a01", "cy", "gesture:bow")))
    first, second = direct.output["scenes"]
    assert len(direct.requests) == 4
    assert first == direct.heuristic["scenes"][0]
    assert [cue["gesture"] for cue in second["cues"] if "gesture" in cue] == ["bow"]
    assert direct.said.count("warning[") == 1
    assert "scene.fountain:1: warning[model.fell_back]" in direct.said


def test_whatever_is_chosen_from_the_menu_compiles_without_a_warning(direct, kettle):
    rng = random.Random(5)

    def at_random(request):
        families = {}
        for move in request.choices["does"]:
            families.setdefault(move.split(":")[0], []).append(move)
        rows = []
        for _ in range(3):
            row = {name: rng.choice(names) for name, names in request.choices.items()}
            row["does"] = rng.choice(rng.choice(list(families.values())))
            rows.append({**row, "amount": rng.randint(-3, 60), "meanwhile": rng.random() < 0.3})
        request.say(acts(*rows))

    direct.script.write_text(SCENE.replace("KITCHEN", "BRIDGE") * 60)
    show = ["--show", kettle.with_name("show.json")]
    direct(at_random, options=show)
    assert direct.said.count("warning[model.fell_back]") < 30
    assert lines_of(direct.output) == lines_of(direct.skit.json("direct", direct.script, *show))
    episode = direct.script.with_name("random.episode.json")
    episode.write_text(json.dumps(direct.output))
    direct.skit("compile", episode, *show, "--strict")
