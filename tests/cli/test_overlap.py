"""A film's first scenes are drawn and encoded while its last are still being spoken."""

import json
import signal
import subprocess
from pathlib import Path

import pytest
from held_voice import HeldVoice
from studio_harness import until

SIZE = ("--size", "128x72")


@pytest.fixture
def voice(tmp_path):
    held = HeldVoice(tmp_path)
    yield held
    held.release()


def start_and_hold(skit, voice, *options):
    """A render that has put a segment in the cache, though its last line is unspoken."""
    command = [skit, "render", voice.script, "-o", "out/a.mp4", "--cache", "cache", *SIZE, *options]
    render = subprocess.Popen(
        command, cwd=voice.folder, env=skit.env | voice.env, stderr=subprocess.PIPE, text=True
    )
    voice.holder()
    until(lambda: list(voice.folder.glob("cache/segments/*/*.segment")), "a segment")
    return render


@pytest.mark.parametrize(
    "options",
    ["--jobs 1", "--jobs 3 --subtitles", "--jobs 2 --draft --frames 5:90"],
)
def test_a_scene_is_encoded_before_the_next_is_spoken_and_the_film_is_the_same(
    skit, voice, options
):
    render = start_and_hold(skit, voice, *options.split())
    voice.release()
    assert (render.communicate()[1], render.returncode) == ("", 0)

    whole, film = voice.folder / "a.timeline.json", voice.folder / "whole.mp4"
    skit("compile", voice.script, "-o", whole, *SIZE, env=voice.env)
    skit("render", whole, "-o", film, "--no-cache", *SIZE, *options.split(), env=voice.env)
    assert (voice.folder / "out" / "a.mp4").read_bytes() == film.read_bytes()


def test_a_voice_that_fails_in_a_late_scene_is_one_error_and_no_film(skit, voice):
    render = start_and_hold(skit, voice)
    voice.release(status=1)
    said = render.communicate()[1]
    assert render.returncode == 1
    assert said.count("error[") == 1
    assert 'a.fountain:11: error[piper.failed]: cannot say "Wait for me."' in said
    assert not list((voice.folder / "out").iterdir())


def test_an_interruption_stops_both_the_voice_and_the_drawing(skit, voice):
    render = start_and_hold(skit, voice)
    render.send_signal(signal.SIGINT)
    assert "interrupted" in render.communicate()[1]
    assert render.returncode == -signal.SIGINT
    assert not Path("/proc", str(voice.holder())).exists()
    assert not list((voice.folder / "out").iterdir())


def test_a_picture_that_cannot_be_drawn_does_not_wait_for_the_voices(skit, voice):
    env = voice.env | {"VK_ICD_FILENAMES": str(voice.folder / "none.json")}
    said = skit("render", voice.script, "-o", voice.folder / "a.mp4", env=env, status=1).stderr
    assert said.count("error[") == said.count("error[render.no_vulkan]") == 1


def test_a_range_may_start_on_the_last_frame_of_a_scene(skit, voice):
    """That frame shares a segment with the next scene's first, which it has to wait for."""
    voice.release()
    whole = voice.folder / "a.timeline.json"
    skit("compile", voice.script, "-o", whole, *SIZE, env=voice.env)
    last = json.loads(whole.read_text())["scenes"][0]["endFrame"] - 1
    options = ("--frames", f"{last}:{last + 9}", "--no-cache", "--stats", *SIZE)
    for source in voice.script, whole:
        stats = skit.json("render", source, "-o", voice.folder / "a.mp4", *options, env=voice.env)
        assert stats["encoded"] == [{"scene": 1, "startFrame": 0, "endFrame": 9}]
