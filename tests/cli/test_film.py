"""The mp4, the still and the strip, as FFmpeg's own tools find them."""

import json
import math
import os
import re
import resource
import signal
import subprocess
from array import array

import pytest

WIDTH, HEIGHT = 200, 114  # Neither is a whole number of macroblocks.
SIZE = ("--size", f"{WIDTH}x{HEIGHT}")
FPS, SAMPLE_RATE = 24, 48000
SCRIPT = """\
Title: Tea <for> two

INT. KITCHEN - DAY

ADA and BO wait.

ADA
Is it <b>tea</b> yet?

Bo waves.

BO
Not yet.

EXT. GARDEN - DAY

BO
Now it is.
"""


def output_of(*command):
    run = subprocess.run(list(map(str, command)), capture_output=True, check=True)
    assert not run.stderr
    return run.stdout


def probe(path, *options):
    return json.loads(output_of("ffprobe", "-v", "warning", "-of", "json", *options, path))


def decode(path, *options):
    return output_of("ffmpeg", "-v", "warning", "-i", path, *options, "-")


def pictures(path):
    raw = decode(path, "-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgb24")
    size = WIDTH * HEIGHT * 3
    return [raw[at : at + size] for at in range(0, len(raw), size)]


def sound(path):
    return array("f", decode(path, "-f", "f32le", "-ac", "1"))


def subtitles(path):
    """Start frame, end frame and text of each."""
    options = ("-map", "0:s", "-c:s", "text", "-f", "srt")
    found = re.findall(r"00:00:(\S+) --> 00:00:(\S+)\n(.+)", decode(path, *options).decode())
    return [
        (*(round(float(at.replace(",", ".")) * FPS) for at in times), text.strip())
        for *times, text in found
    ]


def distance(a, b):
    """The root of the mean squared difference."""
    return math.dist(a, b) / math.sqrt(len(a))


def loudness(samples, start_frame, end_frame):
    part = samples[start_frame * SAMPLE_RATE // FPS : end_frame * SAMPLE_RATE // FPS]
    return math.hypot(*part) / math.sqrt(len(part))


def starts_and_ends(timeline, kind):
    return [
        (scene["startFrame"] + span["startFrame"], scene["startFrame"] + span["endFrame"])
        for scene in timeline["scenes"]
        for span in scene[kind]
    ]


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "tea.fountain"
    path.write_text(SCRIPT)
    return path


@pytest.fixture(scope="module")
def stored(skit, script):
    path = script.with_name("tea.timeline.json")
    skit("compile", script, "-o", path, *SIZE)
    return path


@pytest.fixture(scope="module")
def timeline(stored):
    return json.loads(stored.read_text())


@pytest.fixture(scope="module")
def film(skit, script):
    path = script.with_suffix(".mp4")
    run = skit("render", script, "-o", path, *SIZE, "--jobs", 3)
    assert (run.stdout, run.stderr) == ("", "")
    return path


def test_the_tracks_are_what_any_player_takes(film, timeline):
    found = probe(film, "-show_streams", "-show_format")
    picture, audio, text = found["streams"]
    wanted = {
        "codec_name": "h264",
        "pix_fmt": "yuv420p",
        "width": WIDTH,
        "height": HEIGHT,
        "color_range": "tv",
        "color_space": "bt709",
        "color_transfer": "bt709",
        "color_primaries": "bt709",
        "avg_frame_rate": f"{FPS}/1",
    }
    assert {key: picture[key] for key in wanted} == wanted
    assert (audio["codec_name"], audio["channels"], text["codec_name"]) == ("aac", 2, "mov_text")
    assert audio["duration_ts"] == timeline["frames"] * SAMPLE_RATE // FPS
    assert float(found["format"]["duration"]) == pytest.approx(timeline["frames"] / FPS, abs=1e-3)
    assert found["format"]["tags"]["title"] == "Tea <for> two"
    assert film.read_bytes().index(b"moov") < film.read_bytes().index(b"mdat")


def test_every_frame_is_on_time_and_every_cut_is_a_key_frame(film, timeline):
    frames = probe(film, "-select_streams", "v", "-show_frames")["frames"]
    assert [round(float(f["pts_time"]) * FPS, 2) for f in frames] == [*range(timeline["frames"])]
    keys = [number for number, frame in enumerate(frames) if frame["key_frame"]]
    assert keys == [start for start, _ in starts_and_ends(timeline, "shots")]


def test_the_film_shows_what_a_still_shows_on_both_sides_of_a_cut(
    skit, stored, film, timeline, tmp_path
):
    shown = pictures(film)
    cut = timeline["scenes"][1]["startFrame"]
    for frame, other in ((cut - 1, cut), (cut, cut - 1)):
        skit("still", stored, "--frame", frame, "-o", tmp_path / "still.png", *SIZE)
        [still] = pictures(tmp_path / "still.png")
        assert distance(still, shown[frame]) < 12 < distance(still, shown[other])


def test_each_line_is_heard_and_subtitled_on_its_frames(film, timeline):
    lines = starts_and_ends(timeline, "lines")
    samples = sound(film)
    for start, end in lines:
        assert loudness(samples, start, end) > 0.03
    assert loudness(samples, lines[0][0] - 3, lines[0][0] - 1) < 0.005
    said = ["Is it <b>tea</b> yet?", "Not yet.", "Now it is."]
    assert [(start, text) for start, _, text in subtitles(film)] == [
        (start, text) for (start, _), text in zip(lines, said, strict=True)
    ]


def test_one_job_and_a_stored_timeline_give_the_same_bytes(skit, stored, film, tmp_path):
    skit("render", stored, "-o", tmp_path / "again.mp4", *SIZE, "--jobs", 1, "--no-cache")
    assert (tmp_path / "again.mp4").read_bytes() == film.read_bytes()


def test_the_bytes_do_not_depend_on_what_the_heap_held(skit, root, tmp_path):
    """x264 shows this only on some pictures, such as these."""
    stored = root / "tests/reference/frozen.timeline.json"
    films = set()
    for filling in ("85", "255"):
        options = ("--frames", "402:430", "--jobs", 1, "--no-cache", "-o", tmp_path / "a.mp4")
        skit("render", stored, *options, env={"MALLOC_PERTURB_": filling})
        films.add((tmp_path / "a.mp4").read_bytes())
    assert len(films) == 1


def test_a_range_from_mid_line_to_mid_line_is_that_part_of_the_film(
    skit, stored, film, timeline, tmp_path
):
    lines = starts_and_ends(timeline, "lines")
    start, end = lines[0][0] + 5, lines[-1][0] + 5
    part = tmp_path / "part.mp4"
    skit("render", stored, "-o", part, *SIZE, "--frames", f"{start}:{end}", "--no-cache")
    for ours, whole in zip(pictures(part), pictures(film)[start:end], strict=True):
        assert distance(ours[::7], whole[::7]) < 8
    first, count = start * SAMPLE_RATE // FPS, (end - start) * SAMPLE_RATE // FPS
    assert distance(sound(part)[:count], sound(film)[first : first + count]) < 0.01
    shown = subtitles(part)
    assert (len(shown), shown[0][0], shown[-1][1]) == (3, 0, end - start)


@pytest.mark.parametrize(
    ("before", "after", "options"), [(0, 1, []), (1, 1, []), (2, 2, ["--draft"])]
)
def test_a_film_of_very_few_frames_has_them_all(
    skit, stored, timeline, tmp_path, before, after, options
):
    cut = timeline["scenes"][1]["startFrame"]
    frames = f"{cut - before}:{cut + after}"
    skit("render", stored, "-o", tmp_path / "few.mp4", *SIZE, "--frames", frames, *options)
    assert len(pictures(tmp_path / "few.mp4")) == before + after


def test_a_take_that_has_changed_is_a_warning(skit, stored, timeline, tmp_path):
    recorded = timeline["scenes"][0]["lines"][0]["hash"]
    stale = tmp_path / "stale.timeline.json"
    stale.write_text(stored.read_text().replace(recorded, "0" * len(recorded)))
    run = skit("render", stale, "-o", tmp_path / "out.mp4", *SIZE, "--scene", 1, "--draft")
    assert run.stderr.count("warning[film.take_changed]") == 1


@pytest.mark.parametrize(
    "command", ["render -o out.mp4", "still --frame 0 -o out.png", "strip -o out.png"]
)
def test_without_vulkan_nothing_is_written(skit, stored, tmp_path, command):
    nowhere = {"VK_ICD_FILENAMES": str(tmp_path / "none.json")}
    run = skit(*command.split(), stored, *SIZE, status=1, env=nowhere, cwd=tmp_path)
    assert run.stderr.count("error[render.no_vulkan]") == 1
    assert not os.listdir(tmp_path)


def test_a_full_disk_is_one_error_and_spares_the_film_that_was_there(skit, stored, film, tmp_path):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (film.stat().st_size // 8,) * 2)

    out = tmp_path / "out.mp4"
    out.write_text("the one before")
    command = [skit, "render", stored, "-o", out, *SIZE]
    run = subprocess.run(
        command, env=skit.env, preexec_fn=limit_files, capture_output=True, text=True, check=False
    )
    assert (run.returncode, run.stderr.count("error[file.unwritable]")) == (1, 1)
    assert (os.listdir(tmp_path), out.read_text()) == (["out.mp4"], "the one before")


def test_a_strip_grows_with_its_frames(skit, stored, timeline, tmp_path):
    def columns_and_rows(*options):
        skit("strip", stored, "-o", tmp_path / "strip.png", *SIZE, *options)
        [picture] = probe(tmp_path / "strip.png", "-show_streams")["streams"]
        return picture["width"] // WIDTH, picture["height"] // (HEIGHT + 60)

    line = timeline["scenes"][0]["lines"][0]["id"]
    assert columns_and_rows("--cue", line) == (4, 2)
    assert columns_and_rows("--scene", 2) == (len(timeline["scenes"][1]["shots"]), 1)


def test_a_strip_of_too_many_shots_says_what_it_left_out(skit, tmp_path):
    script = tmp_path / "long.fountain"
    script.write_text("INT. HALL - DAY\n\nADA\nIn.\n\nEXT. YARD - DAY\n\nADA\nOut.\n\n" * 125)
    run = skit("strip", script, "-o", tmp_path / "strip.png", "--size", "128x72")
    assert "warning[strip.thinned]" in run.stderr
    [picture] = probe(tmp_path / "strip.png", "-show_streams")["streams"]
    assert picture["height"] // (72 + 58) == 240 // 6
