"""A draft is rougher than the film, and is the same film."""

import json
import re
import subprocess

PART = ("--size", "962x542", "--frames", "184:208")  # Across a cut, and large enough to be halved.


def ffmpeg(*args):
    command = ["ffmpeg", "-nostdin", "-v", "error", "-xerror", *args]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def test_a_draft_shows_the_films_frames_whatever_the_jobs(skit, root, tmp_path):
    script = root / "examples" / "marigold" / "kettle.fountain"
    stored = tmp_path / "a.timeline.json"
    skit("compile", script, "-o", stored)
    film, draft, alone = (tmp_path / f"{name}.mp4" for name in ("film", "draft", "alone"))
    skit("render", stored, "-o", film, *PART)
    skit("render", stored, "-o", draft, *PART, "--draft", "--jobs", 2, "--no-cache")
    skit("render", stored, "-o", alone, *PART, "--draft", "--jobs", 1, "--no-cache")
    assert draft.read_bytes() == alone.read_bytes()

    def likeness_db(late_frames):
        """The filter refuses pictures of different sizes."""
        graph = f"[1]tpad=start={late_frames}[film];[0][film]psnr=stats_file=-:shortest=1"
        stats = ffmpeg("-i", draft, "-i", film, "-lavfi", graph, "-an", "-f", "null", "-")
        return [float(db) for db in re.findall(r"psnr_y:(\S+)", stats)]

    # Calm bodies may be those of the drawing before, but never for two drawings running.
    on_time, late = likeness_db(0), likeness_db(2)
    assert len(on_time) == 24
    assert min(map(max, on_time, late)) > 24
    assert min(map(max, on_time, on_time[2:])) > 24


def test_the_second_segment_of_a_shot_owes_nothing_to_the_first(skit, tmp_path):
    cues = [{"type": "pause", "id": "p", "durationSec": 12}]
    scene = {"id": "s01", "set": "kitchen", "cast": [{"character": "ada"}], "cues": cues}
    episode = tmp_path / "a.episode.json"
    people = [{"id": "ada", "name": "Ada"}]
    episode.write_text(
        json.dumps({"schemaVersion": "1.6", "characters": people, "scenes": [scene]})
    )
    assert len(skit.json("compile", episode)["scenes"][0]["shots"]) == 1

    def frames(span):
        film = tmp_path / "a.mp4"
        options = ("--size", "960x540", "--draft", "--jobs", 1, "--no-cache", "--frames", span)
        skit("render", episode, "-o", film, *options)
        return re.findall(r"\b[0-9a-f]{32}\b", ffmpeg("-i", film, "-an", "-f", "framemd5", "-"))

    after_the_first = frames("230:288")[10:]
    assert len(set(after_the_first)) > 1
    assert after_the_first == frames("240:288")
