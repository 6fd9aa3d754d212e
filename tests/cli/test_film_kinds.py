"""A render to WebM, GIF or PNGs, against the mp4 and the still."""

import json
import os
import re
import signal
import subprocess
import time

import pytest
from test_export import shown
from test_film import FPS, SAMPLE_RATE, SIZE, distance, pictures, probe, sound

SCRIPT = """\
INT. KITCHEN - DAY

ADA
Is it <b>tea</b> & cake?

DISSOLVE TO:

EXT. GARDEN - DAY

BO
Yes.
"""


@pytest.fixture(scope="module")
def stored(skit, tmp_path_factory):
    script = tmp_path_factory.mktemp("kinds") / "tea.fountain"
    script.write_text(SCRIPT)
    skit("compile", script, "-o", script.with_suffix(".timeline.json"), *SIZE)
    return script.with_suffix(".timeline.json")


@pytest.fixture(scope="module")
def frames(skit, stored):
    """Every frame, without loss."""
    skit("render", stored, "-o", stored.parent / "frames" / "%04d.png", *SIZE)
    return pictures(stored.parent / "frames" / "%04d.png")


def test_a_sequence_has_each_frame_as_a_still_draws_it(skit, stored, frames, tmp_path):
    count = json.loads(stored.read_text())["frames"]
    assert sorted(os.listdir(stored.parent / "frames")) == [f"{n:04}.png" for n in range(count)]
    for frame in (11, count - 1):
        skit("still", stored, "--frame", frame, "-o", tmp_path / "still.png", *SIZE)
        assert pictures(tmp_path / "still.png") == [frames[frame]]


@pytest.mark.parametrize(
    ("name", "span", "files"),
    [
        ("x.PNG", "9:11", ["x-0009.PNG", "x-0010.PNG"]),
        ("x.png", "9:10", ["x.png"]),
        ("50%s %d of %n.png", "9:11", ["50%s 9 of %n.png", "50%s 10 of %n.png"]),
    ],
)
def test_pngs_are_numbered_as_the_frames_were_asked_for(
    skit, stored, frames, tmp_path, name, span, files
):
    skit("render", stored, "-o", name, *SIZE, "--scene", 2, "--frames", span, cwd=tmp_path)
    assert set(os.listdir(tmp_path)) == set(files)
    start = json.loads(stored.read_text())["scenes"][1]["startFrame"]
    assert pictures((tmp_path / files[0]).rename(tmp_path / "first.png")) == [frames[start + 9]]


def test_frames_left_from_a_longer_film_are_a_warning(skit, stored, frames, tmp_path):
    (tmp_path / f"{len(frames)}.png").write_text("old")
    last = ("--frames", f"{len(frames) - 2}:")
    run = skit("render", stored, "-o", tmp_path / "%d.png", *SIZE, *last)
    assert "warning[output.old_frames]" in run.stderr


def delays_of(gif):
    """In hundredths of a second, as the file has them."""
    blocks = re.findall(rb"\x21\xf9\x04[\x04\x05](..).\x00\x2c", gif.read_bytes(), re.DOTALL)
    return [int.from_bytes(block, "little") for block in blocks]


def test_a_gif_loops_and_shows_each_drawing_on_time(skit, stored, frames, tmp_path):
    gif = tmp_path / "a.Gif"
    skit("render", stored, "-o", gif, *SIZE)
    assert b"NETSCAPE2.0\x03\x01\x00\x00" in gif.read_bytes()[:100]
    delays, images = delays_of(gif), pictures(gif)
    assert sum(delays) == pytest.approx(100 * len(frames) / FPS, abs=0.5)
    drawings = 1 + sum(a != b for a, b in zip(frames, frames[1:]))
    assert len(images) == len(delays) <= drawings + 1 < len(frames)
    starts = [round(sum(delays[:i]) * FPS / 100) for i in range(len(delays) + 1)]
    for image, start, end in zip(images, starts, starts[1:]):
        assert max(distance(image, frames[frame]) for frame in (start, end - 1)) < 4


def test_a_fast_gif_has_no_delay_that_a_browser_would_stretch(skit, tmp_path):
    (tmp_path / "show.json").write_text('{"style": {"fps": 60, "characterStep": 1}}')
    (tmp_path / "a.fountain").write_text("INT. HALL - DAY\n\nADA\nHello there, everybody.\n")
    skit("render", tmp_path / "a.fountain", "-o", tmp_path / "a.gif", *SIZE, "--frames", "0:60")
    delays = delays_of(tmp_path / "a.gif")
    assert (min(delays), sum(delays)) == (2, pytest.approx(100, abs=1))


def test_a_webm_is_the_film_in_vp9_and_opus(skit, stored, frames, tmp_path):
    webm, mp4 = tmp_path / "a.WebM", tmp_path / "a.mp4"
    skit("render", stored, "-o", webm, *SIZE, "--jobs", 2)
    skit("render", stored, "-o", mp4, *SIZE, "--draft")
    streams = probe(webm, "-show_streams")["streams"]
    assert [stream["codec_name"] for stream in streams] == ["vp9", "opus", "webvtt"]
    assert (streams[0]["color_space"], streams[0]["avg_frame_rate"]) == ("bt709", f"{FPS}/1")
    packets = probe(webm, "-select_streams", "v", "-show_packets")["packets"]
    assert [round(float(p["pts_time"]) * FPS, 1) for p in packets] == [*range(len(frames))]
    for ours, drawn in zip(pictures(webm), frames, strict=True):
        assert distance(ours[::7], drawn[::7]) < 12

    heard = sound(webm)
    assert len(heard) == len(frames) * SAMPLE_RATE // FPS
    assert distance(heard, sound(mp4)[: len(heard)]) < 0.03 < distance(heard, [0] * len(heard))
    assert shown(webm) == shown(mp4)
    assert shown(webm)[0][2] == "Is it <b>tea</b> & cake?"

    skit("render", stored, "-o", tmp_path / "b.webm", *SIZE, "--jobs", 1)
    assert (tmp_path / "b.webm").read_bytes() == webm.read_bytes()


@pytest.mark.parametrize("name", ["a.webm", "a.gif", "a.png"])
def test_subtitles_can_be_burnt_into_a_draft_of_each(skit, stored, frames, tmp_path, name):
    frame = json.loads(stored.read_text())["scenes"][0]["lines"][0]["startFrame"] + 4
    span = ("--frames", f"{frame}:{frame + 1}")
    skit("render", stored, "-o", tmp_path / name, *SIZE, *span, "--subtitles", "--draft")
    [picture], third = pictures(tmp_path / name), len(frames[frame]) // 3
    assert distance(picture[:third], frames[frame][:third]) < 10
    assert distance(picture[-third:], frames[frame][-third:]) > 15
    assert not probe(tmp_path / name, "-select_streams", "s", "-show_streams")["streams"]


@pytest.mark.parametrize("name", ["a.webm", "a.gif", "frames/%04d.png"])
def test_an_interrupted_render_leaves_nothing(skit, stored, tmp_path, name):
    command = [skit, "render", stored, "-o", tmp_path / name, "--size", "1920x1080", "--jobs", "1"]
    with subprocess.Popen(command, env=skit.env) as render:
        while render.poll() is None and not os.listdir(tmp_path):
            time.sleep(0.01)
        render.send_signal(signal.SIGINT)
    assert (render.returncode, os.listdir(tmp_path)) == (-signal.SIGINT, [])


@pytest.mark.parametrize("name", ["a.mov", "a", "a.gif/film"])
def test_another_ending_is_an_error_that_lists_ours(skit, stored, tmp_path, name):
    run = skit("render", stored, "-o", name, status=1, cwd=tmp_path)
    assert re.search(r"output\.unknown_kind.*\.mp4, \.webm, \.gif or \.png", run.stderr)
    assert not os.listdir(tmp_path)
