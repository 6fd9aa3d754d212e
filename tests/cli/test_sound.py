"""The mix, as it is heard in the finished film."""

import array
import json
import math
import re
import shutil
import subprocess

import pytest

RATE, FPS = 48000, 24
SMALL = ("--size", "32x18", "--draft")


def ffmpeg(*args):
    command = ["ffmpeg", "-nostdin", "-hide_banner", *map(str, args)]
    return subprocess.run(command, capture_output=True, check=True)


def make_sound(path, source):
    ffmpeg("-f", "lavfi", "-i", source, path)


def heard(film, keep="anull", side=0):
    raw = ffmpeg("-i", film, "-af", f"pan=mono|c0=c{side},{keep}", "-f", "f32le", "-").stdout
    return array.array("f", raw)


def level_db(samples, start_sec, end_sec):
    part = samples[int(start_sec * RATE) : int(end_sec * RATE)]
    return 20 * math.log10(math.hypot(*part) / math.sqrt(len(part)) + 1e-9)


def lufs_and_true_peak(film):
    report = ffmpeg("-i", film, "-vn", "-af", "ebur128=peak=true", "-f", "null", "-").stderr
    summary = report.decode().rpartition("Summary")[2]
    return [float(re.search(rf"{name}: +(\S+)", summary)[1]) for name in ("I", "Peak")]


def write(folder, name, text, **show):
    (folder / "show.json").write_text(json.dumps(show))
    (folder / name).write_text(text)
    return folder / name


def episode(folder, cues, cast=({"character": "ada"},), **show):
    cues = [{"id": f"c{i}", **cue} for i, cue in enumerate(cues)]
    scene = {"id": "s01", "set": "room", "cast": cast, "cues": cues}
    whole = {"schemaVersion": "1.14", "characters": [{"id": "ada"}], "scenes": [scene]}
    return write(folder, "a.episode.json", json.dumps(whole), **show)


def render(skit, source):
    skit("render", source, "-o", source.parent / "film.mp4", *SMALL)
    return source.parent / "film.mp4"


def pause(seconds):
    return {"type": "pause", "durationSec": seconds}


def test_music_loops_through_a_cut_ducks_under_speech_and_fades(skit, tmp_path):
    make_sound(tmp_path / "theme.flac", "sine=11000:d=1")
    script = write(
        tmp_path,
        "a.fountain",
        "INT. ROOM - DAY\n\n[[music: Theme]] [[check this]]\n\nA long silence.\n\n"
        "EXT. DESERT - DAY\n\nA long silence.\n\nADA\nWe are a long way from home.\n\n"
        "[[music: fade 2]]\n\nA long silence.\n\nA long silence.\n",
        music=[{"id": "theme", "file": "theme.flac"}],
    )
    assert skit.json("direct", script)["schemaVersion"] == "1.14"
    timeline = skit.json("compile", script)
    assert re.fullmatch("[0-9a-f]{16}", timeline["library"]["music"][0]["hash"])
    scene = timeline["scenes"][1]
    cut, line, fade = (
        (scene["startFrame"] + frame) / FPS
        for frame in (0, scene["lines"][0]["startFrame"], scene["music"][0]["frame"])
    )
    music = heard(render(skit, script), "bandpass=11000:w=30")
    full = level_db(music, 0.2, 0.8)
    assert level_db(music, cut - 0.3, cut + 0.3) == pytest.approx(full, abs=0.5)
    assert level_db(music, line + 0.2, line + 1) == pytest.approx(full - 12, abs=0.5)
    assert level_db(music, fade + 1.5, fade + 1.7) < full - 20
    assert level_db(music, fade + 2.1, fade + 2.5) < full - 50


@pytest.mark.parametrize(
    "cues",
    [
        [{"type": "line", "character": "ada", "text": "Is anybody there?"}],
        [{"type": "sound", "sound": "ding"}, {"type": "sound", "sound": "shatter"}],
        [
            {"type": "music", "music": "din"},
            {"type": "sound", "sound": "gunshot"},
            {"type": "sound", "sound": "own"},
        ],
    ],
)
def test_any_film_is_at_minus_16_lufs_with_peaks_under_minus_1(skit, tmp_path, cues):
    make_sound(tmp_path / "din.wav", "anoisesrc=d=1:r=44100:seed=1,tremolo=4:1,volume=30dB")
    make_sound(tmp_path / "own.ogg", "anoisesrc=d=0.2:c=pink:a=0.01:seed=1")
    show = {
        "music": [{"id": "din", "file": "din.wav", "levelDb": -16}],
        "sounds": [{"id": "own", "file": "own.ogg", "levelDb": 6}],
    }
    lufs, peak = lufs_and_true_peak(render(skit, episode(tmp_path, cues, **show)))
    assert lufs == pytest.approx(-16, abs=0.5)
    assert peak < -1


def test_a_door_is_heard_from_its_side_over_quiet_room_tone(skit, tmp_path):
    door = {"id": "door", "position": [-3, 0, -1]}
    room = {"id": "room", "sizeM": [6, 6], "elements": [door]}
    cues = [pause(1), {"type": "use", "element": "door", "action": "knock"}, pause(1)]
    film = render(skit, episode(tmp_path, cues, sets=[room]))
    left, right = heard(film, side=0), heard(film, side=1)
    assert level_db(left, 1, 1.5) - level_db(right, 1, 1.5) > 3
    assert -66 < level_db(left, 0.3, 0.9) < -50


def steps_of(skit, folder, gait, *before):
    cues = [*before, {"type": "walk", "character": "ada", "to": "far", "gait": gait}]
    marks = [{"id": "near", "position": [-2, 0, 0]}, {"id": "far", "position": [2, 0, 0]}]
    room = {"id": "room", "base": "bare-room", "sizeM": [8, 8], "marks": marks}
    source = episode(folder, cues, [{"character": "ada", "at": "near"}], sets=[room])
    return source, skit.json("compile", source)["scenes"][0].get("footsteps", [])


@pytest.mark.parametrize("gait", ["walk", "run", "sneak", "march"])
def test_a_step_is_heard_as_each_foot_comes_down(skit, tmp_path, gait):
    source, steps = steps_of(skit, tmp_path, gait)
    points = [sample["actors"][0]["points"] for sample in skit.samples(source)]

    def height_m(frame, side):
        joints = (f"foot.{side}", f"toe.{side}")
        return min(points[frame][joint][1] - points[0][joint][1] for joint in joints)

    sides = ""
    for step in steps:
        frame, (x, _, z) = step["frame"], step["position"]
        side = min("LR", key=lambda s: math.dist(points[frame][f"foot.{s}"][::2], (x, z)))
        assert height_m(frame, side) < 0.007
        assert height_m(frame - 2, side) > height_m(frame, side)
        sides += side
    assert len(sides) >= 3
    assert "LL" not in sides and "RR" not in sides


def test_sneaking_is_soft_and_floating_is_silent(skit, tmp_path):
    walk, sneak = (steps_of(skit, tmp_path, gait)[1][0] for gait in ("walk", "sneak"))
    assert sneak["gain"] < 0.6 * walk.get("gain", 1)
    afloat = {"type": "float", "durationSec": 20}
    timed = {"type": "walk", "character": "ada", "to": "far", "at": {"with": "c0", "offsetSec": 1}}
    assert steps_of(skit, tmp_path, "walk", afloat, timed)[1] == []


@pytest.mark.parametrize("path", ["file:a.wav", "concat:a.wav|a.wav", "/a.wav", "../a.wav"])
def test_only_a_path_in_the_shows_folder_is_taken(skit, tmp_path, path):
    source = episode(tmp_path, [pause(1)], music=[{"id": "theme", "file": path}])
    assert skit.codes(source, status=1) == ["file.not_local"]


@pytest.mark.parametrize("text", [None, "", "RIFF", "ffconcat version 1.0\nfile real.wav\n"])
def test_a_missing_file_junk_or_a_playlist_is_an_error_that_names_it(skit, tmp_path, text):
    make_sound(tmp_path / "real.wav", "sine=d=0.1")
    if text is not None:
        (tmp_path / "theme.wav").write_text(text)
    source = episode(tmp_path, [pause(1)], music=[{"id": "theme", "file": "theme.wav"}])
    assert re.search(r"sound\.unreadable.*theme\.wav", skit("check", source, status=1).stderr)


def test_a_stored_timeline_moves_with_its_files_and_notices_a_change(skit, tmp_path):
    (tmp_path / "old").mkdir()
    make_sound(tmp_path / "old" / "own.wav", "sine=d=0.5")
    sounds = [{"id": "own", "file": "own.wav"}]
    source = episode(tmp_path / "old", [{"type": "sound", "sound": "own"}], sounds=sounds)
    skit("compile", source, "-o", tmp_path / "a.timeline.json")
    shutil.rmtree(tmp_path / "old")
    command = ("render", tmp_path / "a.timeline.json", "-o", tmp_path / "a.mp4", *SMALL)
    assert skit(*command, status=1).stderr.count("sound.unreadable") == 1
    make_sound(tmp_path / "own.wav", "sine=500:d=0.5")
    assert "sound.file_changed" in skit(*command).stderr


def test_a_note_plays_a_sound_and_an_unknown_name_is_a_warning(skit, tmp_path):
    text = "INT. ROOM - DAY\n\nADA\nHello. [[sound: doorbell]]\n\n[[music: something sad]]\n"
    script = write(tmp_path, "a.fountain", text)
    cues = skit.json("direct", script)["scenes"][0]["cues"]
    assert [cue.get("sound") for cue in cues] == [None, "doorbell"]
    assert "music.unknown" in skit.codes(script)


@pytest.mark.parametrize(
    ("note", "fade_sec"), [("stop", 0), ("Stop own alarm", 0), ("fade out own-alarm 2s", 2)]
)
def test_a_note_stops_or_fades_an_effect_from_an_earlier_scene(skit, tmp_path, note, fade_sec):
    make_sound(tmp_path / "own.wav", "sine=11000:d=20")
    script = write(
        tmp_path,
        "a.fountain",
        "INT. ROOM - DAY\n\n[[sound: own alarm]]\n\nINT. HALL - DAY\n\nA long silence.\n\n"
        f"A BANG. [[sound: {note}]]\n\nA long silence.\n\nA long silence.\n",
        sounds=[{"id": "own-alarm", "file": "own.wav"}],
    )
    assert skit.json("direct", script)["schemaVersion"] == "1.15"
    scene = skit.json("compile", script)["scenes"][1]
    at = (scene["startFrame"] + scene["hushes"][0]["frame"]) / FPS
    alarm = heard(render(skit, script), "bandpass=11000:w=30")
    full = level_db(alarm, 0.5, 1)
    assert level_db(alarm, at - 0.2, at) == pytest.approx(full, abs=1)
    if fade_sec:
        assert level_db(alarm, at + 0.9, at + 1.1) == pytest.approx(full - 12, abs=1)
    assert level_db(alarm, at + fade_sec + 0.2, at + fade_sec + 0.5) < full - 50


def pictures(film, width, height):
    raw = ffmpeg("-i", film, "-pix_fmt", "gray", "-f", "rawvideo", "-").stdout
    return [raw[at : at + width * height] for at in range(0, len(raw), width * height)]


def test_lips_are_shut_in_the_film_for_each_p_b_and_m(skit, tmp_path):
    """A frame shows shut lips if it is that of a film in which they never part."""
    script = write(tmp_path, "a.fountain", "ADA\nAh, pass all my art to a bar. [[shot: ECU]]\n")
    timeline = skit.json("compile", script)
    line = timeline["scenes"][0]["lines"][0]
    films = []
    for mouths in (line["mouths"], "A" * len(line["mouths"])):
        line["mouths"] = mouths
        stored = write(tmp_path, "a.timeline.json", json.dumps(timeline))
        frames = f"{line['startFrame']}:{line['endFrame']}"
        skit("render", stored, "-o", tmp_path / "a.mp4", "--size", "192x108", "--frames", frames)
        films.append(pictures(tmp_path / "a.mp4", 192, 108))
    apart = [
        sum(abs(a - b) > 40 for a, b in zip(*pair, strict=True))
        for pair in zip(*films, strict=True)
    ]
    shut = "".join("A" if pixels <= max(apart) / 50 else "." for pixels in apart)
    closures = [match.span() for match in re.finditer("A+", shut)]
    assert len(closures) == 3, shut

    # Shut lips muffle the voice, so each closure holds a moment quieter than the vowel after it.
    voice = heard(tmp_path / "a.mp4", "highpass=600")
    levels = [level_db(voice, frame / FPS, (frame + 1) / FPS) for frame in range(len(shut) - 1)]
    for start, end in closures:
        assert end - start >= 2
        assert min(levels[start:end]) < max(levels[end : end + 3]) - 6


def test_sound_and_picture_are_together_after_twenty_minutes(skit, tmp_path):
    """A card lifts, with a bang, after 120 segments. Each track is counted from its start."""
    card = {"type": "caption", "card": True, "text": ".", "durationSec": 600}
    cues = [card, card, {"type": "sound", "sound": "bang"}]
    room = {"id": "room", "sounds": {"day": "none"}}
    source = episode(tmp_path, cues, cast=[], sets=[room], style={"characterStep": 6})
    film, skipped = render(skit, source), 1200 * FPS - FPS // 2
    last = ("-vf", f"trim=start_frame={skipped},setpts=PTS-{skipped}/{FPS}/TB", "-s", "1x1")
    frames = ffmpeg(
        "-threads", 1, "-i", film, *last, "-pix_fmt", "gray", "-f", "rawvideo", "-"
    ).stdout
    samples = heard(film, f"atrim=start_sample={skipped * RATE // FPS},asetpts=N/SR/TB")
    seen = next(i for i, shade in enumerate(frames) if abs(shade - frames[0]) > 10)
    banged = next(i for i, sample in enumerate(samples) if abs(sample) > 0.1)
    assert seen == FPS // 2
    assert banged / RATE == pytest.approx(seen / FPS, abs=0.005)
