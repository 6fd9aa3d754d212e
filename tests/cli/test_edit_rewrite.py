"""skit direct, onto an episode that has been edited."""

import json
import shutil

import pytest
from editing import KITCHEN, OFFICE, Directed

RAISE = {"op": "set_float", "id": "a02u1", "heightM": 1, "landing": "settle"}
FLOATS = "Everyone floats a foot off the floor.\n\n"
OPENING = KITCHEN.replace(
    "Ada waves.", "Bo shrugs.\n\nADA\nAre you there?\n\nBO\nYes.\n\nAda waves."
)


@pytest.fixture
def episode(skit, tmp_path):
    return Directed(skit, tmp_path)


def say(cue, text, scene="s01"):
    return {"op": "set_line", "scene": scene, "id": cue, "text": text}


def lines(episode, index=0):
    return [cue["text"] for cue in episode.cues(index).values() if cue["type"] == "line"]


def the_float(episode, index=0):
    (found,) = (cue for cue in episode.cues(index).values() if cue["type"] == "float")
    return found


def test_an_unedited_episode_becomes_what_is_directed_afresh(skit, episode):
    assert sorted(episode.files()) == ["e.episode.json", "s.fountain"]
    report = episode.direct(OFFICE + OPENING)
    assert (report["kept"], report["dropped"], report["stderr"]) == ([], [], "")
    assert episode.path.read_text() == skit("direct", episode.script).stdout


def test_the_same_script_leaves_an_edited_episode_alone(episode):
    episode.edit(RAISE, {"op": "move_cue", "scene": "s01", "id": "a01", "after": "d04"})
    before = episode.files()
    assert not episode.direct(KITCHEN + OFFICE)["changed"]
    assert episode.files() == before


def test_edits_follow_their_paragraphs_through_several_rewrites(skit, episode):
    episode.edit(
        RAISE,
        say("d04", "No."),
        {"op": "add_cue", "id": "d05", "type": "sound", "sound": "thud", "at": {"after": "d03"}},
        {"op": "set_shot", "scene": "s01", "id": "mine", "size": "CU", "at": {"with": "d02"}},
        {"op": "remove_cue", "scene": "s01", "id": "a01g1"},
        {"op": "set_start", "scene": "s01", "character": "bo", "posture": "sit"},
        {"op": "set_voice", "character": "bo", "rate": 1.5},
    )
    renamed = OPENING.replace("KITCHEN - DAY", "LIVING ROOM - NIGHT")
    for text, index in ((OPENING + OFFICE, 0), (OFFICE + OPENING, 1), (OFFICE + renamed, 1)):
        report = episode.direct(text)
        assert (len(report["kept"]), report["dropped"]) == (7, [])
        cues, scene = episode.cues(index), episode.read()["scenes"][index]
        assert (the_float(episode, index)["id"], the_float(episode, index)["heightM"]) == (
            "a03u1",
            1,
        )
        assert lines(episode, index)[1::2] == ["Yes.", "Yes.", "No."]
        assert cues["d05-2"]["at"] == {"after": "d05"} and "sure" in cues["d05"]["text"]
        assert {shot["id"]: shot["at"] for shot in scene["shots"]}["mine"] == {"with": "d04"}
        assert [cue["gesture"] for cue in cues.values() if "gesture" in cue] == ["shrug"]
        assert {"character": "bo", "posture": "sit"} in scene["cast"]
    skit("compile", episode.path)


def test_an_edit_whose_paragraph_is_gone_is_listed_and_the_rewrite_can_be_undone(episode):
    nod = {"type": "gesture", "character": "bo", "gesture": "nod", "at": {"with": "a02u1"}}
    episode.edit(RAISE, {"op": "add_cue", **nod}, say("d02", "Of course."))
    before, cut = episode.path.read_bytes(), KITCHEN.replace(FLOATS, "") + OFFICE
    episode.direct(cut, "--strict", status=1)
    assert len(episode.direct(cut, "--dry-run")["dropped"]) == 2
    assert episode.path.read_bytes() == before

    report = episode.direct(cut)
    assert [edit["id"] for edit in report["dropped"]] == ["a02u1", "u01"]
    assert report["dropped"][0]["after"]["heightM"] == 1
    assert report["stderr"].count("warning[edit.dropped]") == 2
    assert "heightM 0.3 to 1" in report["stderr"]
    assert "Of course." in lines(episode)
    assert episode.run("--undo")["directed"]
    assert episode.path.read_bytes() == before


def test_where_both_change_a_line_the_script_stands_and_the_edit_is_listed(episode):
    episode.edit({**say("d03", "Sure?"), "manner": "whisper"}, RAISE)
    text = KITCHEN.replace("quite sure about that", "certain").replace("a foot", "two feet")
    report = episode.direct(text + OFFICE)
    line = episode.cues()["d03"]
    assert (line["text"], line["manner"]) == ("Are you certain?", "whisper")
    assert (the_float(episode)["heightM"], the_float(episode)["landing"]) == (0.6, "settle")
    assert [edit["why"] for edit in report["dropped"]] == ["the script has changed it too"] * 2
    assert '"Sure?"' in report["stderr"]


def test_an_edit_that_is_then_written_into_the_script_is_played_once(episode):
    more = {"op": "add_cue", "scene": "s02", "type": "line", "character": "bo", "text": "Today."}
    episode.edit(more, say("d02", "We would.", "s02"))
    report = episode.direct(KITCHEN + OFFICE.replace("both ", "") + "BO\nToday.\n")
    assert report["dropped"] == []
    assert lines(episode, 1)[1:] == ["We would.", "Today."]


def test_a_repeated_reply_stays_with_what_it_answers(episode):
    def script(*questions):
        asked = (f"ADA\n{question}?\n\nBO\nYes.\n\n" for question in questions)
        return "INT. OFFICE - DAY\n\n" + "".join(asked)

    episode.direct(script("Tea", "Milk", "Sugar"))
    episode.edit(say("d02", "Tea, yes."), say("d06", "Two lumps."))
    report = episode.direct(script("Sugar", "Milk"))
    assert lines(episode) == ["Sugar?", "Two lumps.", "Milk?", "Yes."]
    assert [edit["id"] for edit in report["dropped"]] == ["d02"]


def test_a_cut_paragraph_stays_cut_until_it_is_rewritten(episode):
    episode.edit({"op": "remove_cue", "id": "d03", "force": True})
    episode.direct(OPENING + OFFICE)
    assert not any("sure" in line for line in lines(episode))
    report = episode.direct(OPENING.replace("quite sure", "really sure") + OFFICE)
    assert "Are you really sure about that?" in lines(episode)
    assert [edit["action"] for edit in report["dropped"]] == ["removed"]


def test_an_edit_that_names_what_is_gone_is_dropped_alone(skit, episode):
    walk = {"op": "add_cue", "scene": "s01", "type": "walk", "character": "bo", "to": "fridge"}
    after = {"op": "add_cue", "type": "pause", "at": {"after": "u01"}}
    episode.edit(walk, after, RAISE, {"op": "set_look", "character": "ada", "hat": "none"})
    text = KITCHEN.replace("INT. KITCHEN", "EXT. PARK") + OFFICE
    report = episode.direct(text.replace("ADA", "EVE").replace("Ada", "Eve"))
    assert {edit["id"] for edit in report["dropped"]} == {"ada", "u01", "u02"}
    assert "fridge" in report["stderr"] and the_float(episode)["heightM"] == 1
    skit("compile", episode.path)


def test_a_line_keeps_its_edit_when_its_speaker_is_renamed_or_it_moves_alone(episode):
    episode.edit(say("d03", "Sure?"), say("d02", "Us too.", "s02"))
    moved = "ADA\nWe both would.\n\n"
    episode.direct(KITCHEN + moved + OFFICE.replace(moved, ""))
    episode.direct((KITCHEN + moved + OFFICE.replace(moved, "")).replace("ADA", "EVE"))
    assert lines(episode)[2:] == ["Sure?", "Yes.", "Us too."]
    assert episode.cues()["d03"]["character"] == "eve"


def test_an_edit_that_the_new_script_cannot_live_with_is_dropped(skit, episode):
    episode.edit({"op": "set_scene", "scene": "s01", "set": "park"}, RAISE)
    report = episode.direct(KITCHEN + "Bo walks to the fridge.\n\n" + OFFICE)
    assert [edit["kind"] for edit in report["dropped"]] == ["scene"]
    assert the_float(episode)["heightM"] == 1
    skit("compile", episode.path)


def test_edits_by_hand_survive_in_a_copy_that_has_no_history(skit, episode, tmp_path):
    def change(e):
        e["title"] = "Mine"
        kitchen, office = e["scenes"]
        next(cue for cue in kitchen["cues"] if cue["id"] == "a02u1")["heightM"] = 0.9
        kitchen["cues"].append({"type": "caption", "id": "later", "text": "Later"})
        del office["cues"][0]
        e["scenes"] = [office, {"id": "s03", "cast": [], "cues": [kitchen["cues"][-1]]}, kitchen]

    episode.by_hand(change)
    (tmp_path / "clone").mkdir()
    episode.path = tmp_path / "clone" / "copy.episode.json"
    shutil.copy(tmp_path / "e.episode.json", episode.path)
    assert episode.direct(OPENING + OFFICE + OFFICE.replace("both", "all"))["dropped"] == []
    assert episode.read()["title"] == "Mine"
    order = [scene["id"] for scene in episode.read()["scenes"]]
    assert order == ["s02", "s03-2", "s01", "s03"]
    assert lines(episode, 0) == ["We both would."]
    assert the_float(episode, 2)["heightM"] == 0.9 and list(episode.cues(2))[-1] == "later"
    skit("compile", episode.path)


@pytest.mark.parametrize(
    "code, spoil",
    [
        ("edit.no_record", lambda text: json.dumps({**json.loads(text), "directed": "lost"})),
        ("edit.unreadable", lambda text: text.replace('"a01",', '"a01"', 1)),
    ],
)
def test_edits_that_cannot_be_told_are_not_overwritten(episode, code, spoil):
    episode.edit(RAISE)
    spoilt = spoil(episode.path.read_text())
    episode.path.write_text(spoilt)
    message = episode.direct(OPENING, status=1)["stderr"]
    assert f"[{code}]" in message and "--fresh" in message
    assert episode.path.read_text() == spoilt
    episode.direct(OPENING, "--fresh")
    episode.run("--undo")
    assert episode.path.read_text() == spoilt


def test_starting_afresh_lists_what_it_drops(skit, episode):
    episode.edit(RAISE)
    said = skit("direct", episode.script, "-o", episode.path, "--fresh").stdout
    assert said.startswith("dropped ") and "heightM" in said
    assert episode.path.read_text() == skit("direct", episode.script).stdout


def test_a_feature_keeps_an_edit_to_every_tenth_line(skit, shared, episode):
    text = (shared / "corpus" / "screenplays" / "big-fish.fountain").read_text()
    episode.direct(text)

    def every_line(e):
        return [cue for scene in e["scenes"] for cue in scene["cues"] if cue["type"] == "line"]

    def change(e):
        for cue in every_line(e)[::10]:
            cue["text"] += " Edited."

    episode.by_hand(change)
    wanted = [cue["text"] for cue in every_line(episode.read())]
    added = "\n\nA clock ticks.\n\nCLERK\nYes.\n\nINT. CORRIDOR - DAY\n\nNobody.\n\nINT."
    assert episode.direct(text.replace("\n\nINT.", added))["dropped"] == []
    now = every_line(episode.read())
    assert [cue["text"] for cue in now if cue["character"] != "clerk"] == wanted


def test_a_film_from_the_script_warns_of_edits_that_lie_beside_it(skit, episode):
    episode.path = episode.path.rename(episode.script.with_suffix(".episode.json"))
    assert "edit.not_used" not in skit.codes(episode.script)
    episode.edit(RAISE)
    words = ("--size", "64x36", "--frames", "0:1", "-o", episode.path.with_name("a.mp4"))
    assert skit("render", episode.script, *words).stderr.count("s.episode.json has 1 edit,") == 1
    assert "edit.not_used" not in skit.codes(episode.path)
    assert not episode.direct(OPENING)["stderr"]
