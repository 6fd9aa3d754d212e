"""skit export, as the programs that take each format read it back."""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import wave
from array import array
from urllib.parse import unquote

import pytest
from test_film import FPS, SAMPLE_RATE, decode, distance, probe, starts_and_ends
from test_sound import ffmpeg, lufs_and_true_peak, make_sound

SMALL = ("--size", "64x36")
SCRIPT = """\
Title: Tea :) for \\ two

INT. KITCHEN - DAY

ADA and BO wait. [[music: theme]]

ADA
Is it tea yet?

BO ^
Not for an hour.

A door SLAMS.

EXT. GARDEN (THE FAR END - NIGHT

Bo waves.

BO
Now it is.
"""
AWKWARD = [
    "Is it <b>tea</b> or <font color=red>milk</font>?",
    "00:00:01,000 --> 00:00:02,000",
    "Fish & chips &amp; peas &#33; 1 < 2 > 0",
    "{\\an8}Up {y:i} here {curly} C:\\New\\hat\\n",
    "One.\n\n\nTwo.",
    "42",
    "NOTE this <!-- and --> <v Bo>that",
    "Привет, 世界",
]


def episode_of(folder, cues, characters=({"id": "ada"},), **scene):
    cues = [{"id": f"c{i}", **cue} for i, cue in enumerate(cues)]
    cast = [{"character": characters[0]["id"]}]
    scenes = [{"id": "s01", "set": "room", "cast": cast, "cues": cues, **scene}]
    path = folder / "a.episode.json"
    path.write_text(
        json.dumps({"schemaVersion": "1.6", "characters": characters, "scenes": scenes})
    )
    return path


def line(text, character="ada", **more):
    return {"type": "line", "character": character, "text": text, **more}


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    make_sound(folder / "music.wav", "sine=330:d=1")
    (folder / "show.json").write_text('{"music": [{"id": "theme", "file": "music.wav"}]}')
    (folder / "tea.fountain").write_text(SCRIPT)
    return folder / "tea.fountain"


@pytest.fixture(scope="module")
def timeline(skit, script):
    return skit.json("compile", script, *SMALL)


@pytest.fixture(scope="module")
def cut(skit, script, tmp_path_factory):
    """The .otio, with its film and stems, after the three have been moved."""
    folder = tmp_path_factory.mktemp("cut")
    skit("export", script, "-o", folder / "first" / "my #1 cut.otio", "--with-media", *SMALL)
    return (folder / "first").rename(folder / "moved") / "my #1 cut.otio"


def shown(path, *options):
    """Start frame, end frame and text of each subtitle, by way of the ASS that players draw."""
    found = []
    for row in decode(path, *options, "-f", "ass").decode().splitlines():
        if row.startswith("Dialogue:"):
            _, start, end, *_, text = row.split(",", 9)
            frames = [round(float(at.removeprefix("0:00:")) * FPS) for at in (start, end)]
            text = re.sub(r"(?<!\\){\\[^}]*}", "", text).replace("\\N", "\n")
            found.append((*frames, re.sub(r"\\([{}])", r"\1", text).replace("\u2060", "")))
    return found


@pytest.mark.parametrize("kind", ["srt", "vtt"])
def test_subtitles_show_what_was_written_when_it_is_said(skit, tmp_path, kind):
    source = episode_of(tmp_path, [*map(line, AWKWARD), {"type": "pause", "durationSec": 1}])
    skit("export", source, "--format", kind, "-o", tmp_path / f"a.{kind}")
    starts = [start for start, _ in starts_and_ends(skit.json("compile", source), "lines")]
    assert [(start, text) for start, _, text in shown(tmp_path / f"a.{kind}")] == [
        (start, " ".join(text.split())) for start, text in zip(starts, AWKWARD, strict=True)
    ]


def test_subtitles_are_those_in_the_film_and_a_scenes_count_from_its_start(
    skit, script, cut, timeline, tmp_path
):
    skit("export", script, "-o", tmp_path / "all.SRT", *SMALL)
    assert shown(tmp_path / "all.SRT") == shown(cut.with_suffix(".mp4"))
    skit("export", script, "-o", tmp_path / "two.vtt", "--scene", 2, *SMALL)
    [(start, _, text)] = shown(tmp_path / "two.vtt")
    assert (start, text) == (timeline["scenes"][1]["lines"][0]["startFrame"], "Now it is.")


def test_subtitles_past_the_hour_and_of_silence(skit, tmp_path):
    wait = [{"type": "caption", "card": True, "text": ".", "durationSec": 600}] * 6
    skit("export", episode_of(tmp_path, [*wait, line("Hello.")]), "-o", tmp_path / "a.srt")
    assert (tmp_path / "a.srt").read_text().startswith("1\n01:00:00,000 --> 01:00:0")
    run = skit("export", episode_of(tmp_path, wait[:1]), "-o", tmp_path / "a.vtt")
    assert "warning[export.no_lines]" in run.stderr
    assert (tmp_path / "a.vtt").read_text() == "WEBVTT\n\n"


def stereo(path):
    return array("f", ffmpeg("-i", path, "-f", "f32le", "-").stdout)


def test_stems_are_the_films_length_and_add_up_to_its_sound(cut, timeline, tmp_path):
    folder = cut.with_name(f"{cut.stem}-stems")
    names = ["ada.wav", "bo.wav", "effects.wav", "music.wav"]
    assert sorted(os.listdir(folder)) == names
    for name in names:
        with wave.open(str(folder / name)) as stem:
            assert stem.getparams()[:4] == (2, 3, SAMPLE_RATE, timeline["frames"] * 2000)
    stems = [stereo(folder / name) for name in names]
    assert all(max(stem) > 0.05 for stem in stems)
    total = array("f", map(sum, zip(*stems, strict=True)))
    film = stereo(cut.with_suffix(".mp4"))[: len(total)]
    # What is left is AAC's own error.
    assert distance(total, film) < 0.06 * distance(total, [0] * len(total))

    (tmp_path / "sum.raw").write_bytes(total)
    raw = ("-f", "f32le", "-ar", str(SAMPLE_RATE), "-ac", "2", "-i", tmp_path / "sum.raw")
    ffmpeg(*raw, tmp_path / "sum.wav")
    lufs, peak = lufs_and_true_peak(tmp_path / "sum.wav")
    assert (lufs, peak < -2) == (pytest.approx(-16, abs=0.5), True)

    start, end = starts_and_ends(timeline, "lines")[0]
    assert not any(stems[0][: start * 4000]) and not any(stems[0][end * 4000 :])


def test_any_speaker_gets_a_stem_of_their_own_with_a_safe_name(skit, tmp_path):
    ids = ["ada", "ADA", "../up", "music", "Con", "???", "!!!", "Зоя", "x" * 200]
    cues = [line("Hi.", who, offscreen=True) for who in ids]
    source = episode_of(tmp_path, cues, [{"id": who} for who in ids])
    skit("export", source, "--format", "stems", "-o", tmp_path / "stems")
    names = ["ada", "ada-2", "up", "music-voice", "con-voice", "voice", "voice-2", "зоя", "x" * 48]
    assert set(os.listdir(tmp_path / "stems")) == {f"{n}.wav" for n in [*names, "effects", "music"]}
    firsts = []
    for name in names:
        with wave.open(str(tmp_path / "stems" / f"{name}.wav")) as stem:
            firsts.append(re.search(b"[^\0]", stem.readframes(stem.getnframes())).start())
    assert firsts == sorted(set(firsts))


def test_a_stem_never_replaces_the_shows_own_music(skit, script):
    before = {path: path.read_bytes() for path in script.parent.iterdir()}
    run = skit("export", script, "-o", f"{script.parent}/", status=1)
    assert "music.wav: error[output.is_input]" in run.stderr
    assert {path: path.read_bytes() for path in script.parent.iterdir()} == before


def frames_of(time_range):
    assert time_range.duration.rate == FPS
    return time_range.start_time.value, time_range.end_time_exclusive().value


def test_the_cut_has_a_clip_for_each_shot_and_line_and_plays_its_files(cut, timeline):
    otio = pytest.importorskip("opentimelineio")
    read = otio.adapters.read_from_file(str(cut))
    assert (read.name, read.duration().value) == (timeline["title"], timeline["frames"])
    placed = {
        track.name: [frames_of(clip.range_in_parent()) for clip in track.find_clips()]
        for track in read.tracks
    }
    ada, bo, later = starts_and_ends(timeline, "lines")
    assert bo[0] < ada[1]
    whole = [(0, timeline["frames"])]
    shots = starts_and_ends(timeline, "shots")
    assert placed == {
        "Shots": shots,
        "Ada": [ada],
        "Bo": [bo, later],
        "Effects": whole,
        "Music": whole,
    }
    assert [track.kind for track in read.tracks] == ["Video"] + ["Audio"] * 4
    assert [clip.name for clip in read.tracks[2].find_clips()] == ["Not for an hour.", "Now it is."]
    assert [(marker.name, frames_of(marker.marked_range)) for marker in read.tracks.markers] == [
        (heading, (scene["startFrame"], scene["endFrame"]))
        for heading, scene in zip(re.findall(r"(?m)^..T\. .*", SCRIPT), timeline["scenes"])
    ]

    files = set()
    for clip in read.find_clips():
        assert frames_of(clip.source_range) == frames_of(clip.range_in_parent())
        assert [frames_of(clip.available_range())] == whole
        files.add(cut.parent / unquote(clip.media_reference.target_url))
    assert len(files) == 5
    for file in files:
        seconds = float(probe(file, "-show_format")["format"]["duration"])
        assert round(seconds * FPS) == timeline["frames"]


def test_lines_over_ones_own_get_another_track_and_media_may_be_anywhere(skit, tmp_path):
    otio = pytest.importorskip("opentimelineio")
    cues = [line("One two three four."), line("Five.", at={"with": "c0", "offsetSec": 0.5})]
    named = ("--film", "films/a:b.webm", "--stems", tmp_path / "edit" / "sound")
    skit("export", episode_of(tmp_path, cues), "-o", "edit/a.otio", *named, cwd=tmp_path)
    assert os.listdir(tmp_path / "edit") == ["a.otio"]
    read = otio.adapters.read_from_file(str(tmp_path / "edit" / "a.otio"))
    assert [track.find_clips()[0].media_reference.target_url for track in read.tracks] == [
        "../films/a%3Ab.webm",
        "sound/ada.wav",
        "sound/ada.wav",
        "sound/effects.wav",
    ]
    assert read.tracks[2].find_clips()[0].range_in_parent().start_time.value == FPS / 2


def poppler(tool, *args):
    if not shutil.which(tool):
        pytest.skip("poppler-utils is absent")
    run = subprocess.run([tool, *map(str, args)], capture_output=True, text=True, check=True)
    assert not run.stderr
    return run.stdout


def words_of(pdf):
    return " ".join(poppler("pdftotext", "-raw", pdf, "-").split())


def pictures_of(pdf):
    rows = [row.split() for row in poppler("pdfimages", "-list", pdf).splitlines()[2:]]
    return [(int(row[3]), int(row[4])) for row in rows if row[8] == "jpeg"]


def test_the_board_has_each_shot_over_its_words_and_is_the_same_each_time(
    skit, script, timeline, tmp_path
):
    skit("export", script, "-o", tmp_path / "a.pdf", *SMALL, "--jobs", 2)
    words = words_of(tmp_path / "a.pdf")
    wanted = ["Tea :) for \\ two", "INT. KITCHEN - DAY", "1.1", "ADA and BO wait."]
    wanted += ["ADA Is it tea yet?", "BO Not for an hour.", "A door SLAMS."]
    wanted += ["EXT. GARDEN (THE FAR END - NIGHT", "2.1", "Bo waves.", "BO Now it is."]
    assert re.search(".*".join(map(re.escape, wanted)), words), words
    for number, scene in enumerate(timeline["scenes"], 1):
        for place, shot in enumerate(scene["shots"], 1):
            label = re.search(rf"{number}\.{place} {shot['size']} .*?· (\S+) s", words)
            seconds = (shot["endFrame"] - shot["startFrame"]) / FPS
            assert float(label[1]) == pytest.approx(seconds, abs=0.051)
    assert pictures_of(tmp_path / "a.pdf") == [(768, 432)] * len(starts_and_ends(timeline, "shots"))
    info = poppler("pdfinfo", tmp_path / "a.pdf")
    assert "Tea :) for \\ two" in info and "Date" not in info

    skit("export", script, "-o", tmp_path / "b.pdf", *SMALL, "--jobs", 1)
    assert (tmp_path / "b.pdf").read_bytes() == (tmp_path / "a.pdf").read_bytes()


def test_an_upright_board_keeps_every_word_of_any_length_and_alphabet(skit, tmp_path):
    many = [f"w{number}" for number in range(900)]
    texts = ["<b>&amp;", "Привет", "お茶です", "नमस्ते", "Γεια", "office", "y" * 150]
    actions = [{"type": "action", "text": text, "durationSec": 0.1} for text in texts]
    source = episode_of(tmp_path, [*actions, {**actions[0], "text": " ".join(many)}])
    run = skit("export", source, "--format", "board", "-o", tmp_path / "a", "--size", "720x1280")
    assert not run.stderr
    words = words_of(tmp_path / "a")
    assert re.findall(r"\bw\d+", words) == many
    assert "".join(texts) in words.replace(" ", "")
    assert pictures_of(tmp_path / "a") == [(432, 768)]
    boxes = poppler("pdftotext", "-bbox", tmp_path / "a", "-")
    assert max(map(float, re.findall(r'yMax="([\d.]+)">w\d', boxes))) < 800


def test_a_board_of_one_scene_of_a_stored_timeline_keeps_its_number(skit, script, tmp_path):
    stored = tmp_path / "a.timeline.json"
    skit("compile", script, "-o", stored)
    skit("export", stored, "-o", tmp_path / "a.pdf", "--scene", 2)
    words = words_of(tmp_path / "a.pdf")
    assert re.search(r"- NIGHT.* 2\.1 .*BO Now it is\.", words) and "tea yet" not in words


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        ("-o a.txt", 2, "needs --format"),
        ("-o a.srt --format ass", 2, "the choices are: srt"),
        ("-o a.srt --with-media", 2, "are for --format otio"),
        ("-o a.srt --format vtt", 1, "output.unknown_kind"),
        ("-o a.mp4 --format srt", 1, "a name for a film"),
        ("-o a.srt --scene 3", 1, "scene.out_of_range"),
        ("-o a.episode.json --format srt", 1, "output.is_input"),
        ("-o a.episode.json/stems/", 1, "file.unwritable"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(skit, tmp_path, options, status, said):
    source = episode_of(tmp_path, [line("Hello.")])
    assert said in skit("export", source, *options.split(), status=status, cwd=tmp_path).stderr
    assert os.listdir(tmp_path) == [source.name]


@pytest.mark.parametrize(
    "command",
    [
        "export -o a.pdf",
        "export -o a/",
        "render -o a.gif",
        "render -o a.webm",
        "render -o a/%d.png",
    ],
)
def test_a_full_disk_is_one_error_and_leaves_nothing(skit, script, timeline, tmp_path, command):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    run = subprocess.run(
        [skit, *command.split(), script, *SMALL, "--scene", "2"],
        env=skit.env,
        cwd=tmp_path,
        preexec_fn=limit_files,
        capture_output=True,
        text=True,
        check=False,
    )
    assert (run.returncode, run.stderr.count("error[file.unwritable]")) == (1, 1), run.stderr
    assert not os.listdir(tmp_path)
