"""A draft is rougher than the film, and is the same film."""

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

    # The filter refuses pictures of different sizes.
    compare = ("-lavfi", "psnr=stats_file=-:shortest=1", "-an", "-f", "null", "-")
    likeness_db = re.findall(r"psnr_y:(\S+)", ffmpeg("-i", draft, "-i", film, *compare))
    assert len(likeness_db) == 24
    assert min(map(float, likeness_db)) > 24
