"""Moods, languages, actors' recordings and Piper, and the mouths that go with them."""

import csv
import json
import os
import re
from pathlib import Path

import pytest
from test_sound import episode, make_sound, write

ROOM = "INT. ROOM - DAY\n\n"
PIPER = {"id": "ada", "voice": {"piper": "en_US-john-medium"}}


def lines_of(skit, source, **options):
    return skit.json("compile", source, **options)["scenes"][0]["lines"]


def closures(line):
    return len(re.findall("A+", line["mouths"]))


def test_a_parenthetical_or_a_face_changes_the_voice(skit, tmp_path):
    directions = ["", "(sadly)\n", "(shouting)\n", "(whispering)\n", "(not shouting)\n"]
    text = "".join(f"ADA\n{direction}We are out of tea.\n\n" for direction in directions)
    script = write(tmp_path, "a.fountain", ROOM + text)
    plain, sad, shout, whisper, denied = (line["recipe"] for line in lines_of(skit, script))
    assert sad["voice"]["rate"] < plain["voice"]["rate"]
    assert sad["voice"]["pitchHz"] < plain["voice"]["pitchHz"] < shout["voice"]["pitchHz"]
    assert whisper["levelDb"] < 0 < shout["levelDb"]
    assert denied == plain

    say = {"type": "line", "character": "ada", "text": "We are out of tea."}
    face = {"type": "expression", "character": "ada", "expression": "sad", "until": "c3"}
    before, during, after = lines_of(skit, episode(tmp_path, [say, face, say, say]))
    assert during["durationSec"] > 1.05 * before["durationSec"]
    assert after["hash"] == before["hash"]


def test_other_languages_are_spoken_with_mouths_and_alike_every_time(skit, tmp_path):
    text = "Title: Thé\nLanguage: French\n\n" + ROOM + "ADA\nPapa a mis la pomme.\n\n" * 2
    script = write(tmp_path, "a.fountain", text)
    first, second = lines_of(skit, script)
    assert closures(first) >= 4
    assert first["hash"] == second["hash"]
    assert skit.json("compile", script, "--no-cache")["scenes"][0]["lines"][0] == first

    script = write(
        tmp_path,
        "a.fountain",
        ROOM + "ADA\nМы пошли в сад, а там был снег.\n\nADA\nMama is home.\n",
    )
    russian, english = lines_of(skit, script)
    assert russian["recipe"]["voice"]["language"] == "ru"
    assert closures(russian) >= 2
    assert len(set(russian["mouths"])) > 4
    assert "language" not in english["recipe"]["voice"]


def test_a_language_that_nobody_speaks_is_an_error_at_its_line(skit, tmp_path):
    script = write(tmp_path, "a.fountain", ROOM + "ADA\nHello.\n", language="../Elvish")
    assert "a.fountain:4: error[voice.unknown_language]" in skit("check", script, status=1).stderr


@pytest.fixture
def booked(skit, tmp_path):
    """A script of two lines, and the files that their recordings are to have."""
    (tmp_path / "takes").mkdir()
    text = ROOM + 'ADA\nMy "map" is by the boat.\n\nADA\nGo on.\n'
    script = write(tmp_path, "a.fountain", text, recordings="takes")
    rows = list(csv.DictReader(skit("lines", script).stdout.splitlines()))
    assert [row["text"] for row in rows] == ['My "map" is by the boat.', "Go on."]
    return script, [tmp_path / row["file"] for row in rows]


def test_a_recording_is_trimmed_timed_and_given_mouths(skit, booked):
    script, (first, _) = booked
    make_sound(
        first.with_suffix(".flac"), "flite=text=My map is by the boat:v=kal16,atempo=0.7,adelay=900"
    )
    assert "recording.missing" in skit.codes(script)
    script.write_text(script.read_text().replace(ROOM, ROOM + "BO\nWell?\n\n"))
    _, recorded, spoken = lines_of(skit, script)
    assert recorded["recipe"]["recording"].endswith(".flac")
    assert "recording" not in spoken["recipe"]
    assert 1.7 < recorded["durationSec"] < 2.8
    assert closures(recorded) == 5
    assert recorded["mouths"][0] == "A"


def test_rhubarbs_mouths_take_the_place_of_ours(skit, booked):
    script, (first, _) = booked
    make_sound(first, "sine=d=1,adelay=500")
    cues = [{"start": 0, "end": 1, "value": "G"}, {"start": 1, "end": 1.5, "value": "D"}]
    first.with_suffix(".json").write_text(json.dumps({"metadata": {}, "mouthCues": cues}))
    assert re.fullmatch("G{6,7}D{6,7}X?", lines_of(skit, script)[0]["mouths"])
    first.with_suffix(".json").write_text('{"mouthCues": [{"start": 0, "end": 1, "value": "Q"}]}')
    assert "recording.bad_mouth_cues" in skit.codes(script, status=1)


def test_a_bad_recording_is_an_error_that_names_the_line_and_the_file(skit, booked):
    script, (_, second) = booked
    second.write_text("not sound")
    said = skit("check", script, status=1).stderr
    assert re.search(rf"a.fountain:7: error\[recording.unreadable\].*Go on.*{second.name}", said)
    second.unlink()
    make_sound(second, "anullsrc=d=1")
    assert "recording.silent" in skit.codes(script, status=1)


def stand_in_piper(folder, body):
    """A home whose Piper is a shell script. It runs in the folder that it is to write to."""
    (folder / "voices").mkdir()
    (folder / "voices" / "en_US-john-medium.onnx").write_text(body)
    program = folder / "venv" / "bin" / "piper"
    program.parent.mkdir(parents=True)
    program.write_text(f"#!/bin/sh\n{body}\n")
    program.chmod(0o755)
    text = ROOM + "ADA\nFirst.\n\nADA\n--output-raw second.\n\nADA\nThird.\n"
    script = write(folder, "a.fountain", text, characters=[PIPER])
    return script, {"SKIT_PIPER_HOME": str(folder), "SKIT_PIPER_PATIENCE_SEC": "1"}


def test_piper_is_run_once_with_its_text_on_standard_input(skit, tmp_path):
    make_sound(tmp_path / "said.wav", "flite=text=Words")
    script, env = stand_in_piper(
        tmp_path,
        f'echo "$@" >> {tmp_path}/runs; n=8\n'
        f"while read -r line; do n=$((n + 1)); cp {tmp_path}/said.wav $n.wav; done",
    )
    env["SKIT_PIPER_PATIENCE_SEC"] = "100"
    assert lines_of(skit, script, env=env) == lines_of(skit, script, env=env)
    (run,) = (tmp_path / "runs").read_text().splitlines()
    assert "--noise-scale 0 --noise-w-scale 0" in run
    assert "second" not in run


@pytest.mark.parametrize("ending", ["echo out of memory >&2; exit 1", "exec sleep 100"])
def test_a_piper_that_dies_or_hangs_is_an_error_at_its_line(skit, tmp_path, ending):
    script, env = stand_in_piper(tmp_path, f": > 1.wav; : > 2.wav; {ending}")
    assert "a.fountain:7: error[piper.failed]" in skit("check", script, status=1, env=env).stderr


def test_a_missing_model_is_an_error_and_a_name_is_never_a_path(skit, tmp_path):
    script = write(tmp_path, "a.fountain", ROOM + "ADA\nHello.\n", voiceEngine="piper")
    said = skit("check", script, status=1, env={"SKIT_PIPER_HOME": str(tmp_path)}).stderr
    assert re.search(r"a.fountain:4: error\[piper.no_model\].*Hello.*\.onnx", said)
    write(tmp_path, "b.fountain", "", characters=[{"id": "ada", "voice": {"piper": "../x"}}])
    assert skit.codes(script, status=1) == ["voice.bad_model"]


def test_the_real_piper_says_a_line_alike_every_time(skit, tmp_path):
    data = Path(os.environ.get("XDG_DATA_HOME", Path.home() / ".local" / "share"))
    home = Path(os.environ.get("SKIT_PIPER_HOME", data / "skit" / "piper"))
    if not (home / "voices" / "en_US-john-medium.onnx").exists():
        pytest.skip("Piper is absent: run scripts/setup-piper en_US-john-medium")
    text = ROOM + "ADA\nMy map is by the boat.\n"
    script = write(tmp_path, "a.fountain", text, characters=[PIPER])
    (line,) = lines_of(skit, script)
    assert 1 < line["durationSec"] < 2.5
    assert closures(line) == 5
    assert skit.json("compile", script, "--no-cache")["scenes"][0]["lines"] == [line]


def test_casting_takes_only_the_piper_voices_that_are_installed(skit, tmp_path):
    text = ROOM + "MR. SMITH\nHello.\n\nMR. JONES\nHello.\n"
    script = write(tmp_path, "a.fountain", text, voiceEngine="piper")
    (tmp_path / "voices").mkdir()

    def cast_with(model):
        (tmp_path / "voices" / f"en_US-{model}-medium.onnx").touch()
        show = tmp_path / f"{model}.json"
        skit("init", script, "-o", show, env={"SKIT_PIPER_HOME": str(tmp_path)})
        cast = json.loads(show.read_text())["characters"]
        return [person["voice"]["piper"].split("-")[1] for person in cast]

    assert cast_with("john") == ["john", "john"]
    assert cast_with("bryce") == ["john", "bryce"]
