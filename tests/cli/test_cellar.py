"""Plays examples/cellar with real key presses, on an X server of the test's own."""

import json
import math
import os
import queue
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import pytest

PATIENCE_SEC = 90
PLAYER_RADIUS_M = 0.24
LAP = ["hips", "shin.L", "shin.R", "foot.L", "foot.R"]
POOL = bytes.fromhex("3A2C7E")  # As the X server keeps it: blue, green, red.
STAIN = bytes.fromhex("3C2F8E")


class Cellar:
    """A running game. Each wait is for something that it reports, never for a length of time."""

    def __init__(self, process, env, screen):
        self.process, self.env, self.screen = process, env, screen
        self.reports = queue.Queue()
        threading.Thread(target=self.listen, daemon=True).start()
        self.first = self.until(lambda now: True)
        self.xdotool("search", "--sync", "--name", "The Cellar", "windowfocus", "--sync")

    def listen(self):
        with suppress(ValueError):  # A failing test closes the pipe under us.
            for line in self.process.stdout:
                self.reports.put(json.loads(line))
        self.reports.put(None)

    def through(self, wanted):
        """Every report from the last one read to the first that is wanted."""
        seen, deadline = [], time.monotonic() + PATIENCE_SEC
        while not seen or not wanted(seen[-1]):
            assert time.monotonic() < deadline, f"still waiting at {seen[-1]}"
            seen.append(self.reports.get(timeout=PATIENCE_SEC))
            assert seen[-1], "the game ended"
        return seen

    def until(self, wanted):
        return self.through(wanted)[-1]

    def xdotool(self, *args):
        subprocess.run(["xdotool", *args], env=self.env, check=True, timeout=PATIENCE_SEC)

    def press(self, key, wanted):
        self.xdotool("key", key)
        return self.until(wanted)

    def walk_into_carl(self):
        """Leans on him for a game second, and gives the reports of that second."""
        self.xdotool("keydown", "Left")
        met = self.until(lambda now: now["bumping"])
        pushing = self.through(lambda now: now["clock"] > met["clock"] + 1)
        self.xdotool("keyup", "Left")
        self.until(lambda now: not now["bumping"])
        return pushing

    def shows(self, colour):
        return self.screen.read_bytes().count(colour) > 50

    def quit(self):
        self.xdotool("key", "Escape")
        assert self.process.wait(PATIENCE_SEC) == 0


@pytest.fixture
def start(root, tmp_path):
    program = root / "build" / "cellar"
    if not program.exists():
        pytest.skip("the cellar was not built, as SDL2 is absent")
    for tool in ("Xvfb", "xdotool"):
        if not shutil.which(tool):
            pytest.skip(f"{tool} is absent")

    @contextmanager
    def running(command, **options):
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
            try:
                yield process
            finally:
                process.terminate()

    @contextmanager
    def game():
        with running([program, "--report", "--save", tmp_path / "save"], env=env) as process:
            yield Cellar(process, env, tmp_path / "Xvfb_screen0")

    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", tmp_path]
    with running([*server, "-screen", "0", "1024x576x24"]) as xvfb:
        display = xvfb.stdout.readline().strip()
        assert display, "Xvfb did not start"
        env = {
            **os.environ,
            "DISPLAY": f":{display}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_RENDER_DRIVER": "software",
            "SDL_FRAMEBUFFER_ACCELERATION": "0",
        }
        yield game


def assert_kept_off_his_lap(reports):
    for now in reports:
        nearest = min(math.dist(now["player"], now["joints"][joint][::2]) for joint in LAP)
        assert PLAYER_RADIUS_M < nearest < 0.8


def test_walk_up_to_carl_watch_him_die_search_him_pause_save_quit_and_load(start):
    with start() as game:
        assert (game.first["carl"], game.first["prompt"], game.first["items"]) == ("alive", "", 3)
        assert_kept_off_his_lap(game.walk_into_carl())
        assert game.shows(POOL) and game.shows(STAIN)

        game.until(lambda now: now["prompt"] == "Talk")
        dying = game.press("e", lambda now: now["carl"] == "dying")
        paused = game.press("p", lambda now: now["paused"])
        later = game.until(lambda now: now["frame"] > paused["frame"] + 30)
        assert {**later, "frame": 0} == {**paused, "frame": 0}

        dead = game.press("p", lambda now: now["pallor"] == 1)
        assert dead["clock"] - dying["clock"] == pytest.approx(5, abs=0.11)
        assert (dead["carl"], dead["eyesOpen"], dead["prompt"]) == ("dead", 0, "Search")
        for joint in LAP:
            assert math.dist(dead["joints"][joint], game.first["joints"][joint]) < 0.01

        game.press("e", lambda now: now["prompt"] == "Take")
        game.press("e", lambda now: now["items"] == 2)
        saved = game.press("F5", lambda now: now["notice"] == "Saved")
        game.quit()

    with start() as game:
        assert game.first["carl"] == "alive"
        loaded = game.press("F9", lambda now: now["notice"] == "Loaded")
        for fact in ("carl", "eyesOpen", "pallor", "items", "joints"):
            assert loaded[fact] == saved[fact]
        assert loaded["player"] == pytest.approx(saved["player"], abs=0.001)
        assert game.shows(POOL) and game.shows(STAIN)
        assert_kept_off_his_lap(game.walk_into_carl())
        game.quit()


def test_a_missing_or_spoilt_save_leaves_the_game_as_it_was(start, tmp_path):
    with start() as game:
        game.press("F9", lambda now: now["notice"] == "No save yet")
        game.press("F5", lambda now: now["notice"] == "Saved")
        save = tmp_path / "save"
        save.write_text(save.read_text()[:-20])
        now = game.press("F9", lambda now: now["notice"] == "Could not load")
        assert (now["carl"], now["items"], now["player"]) == ("alive", 3, game.first["player"])
        game.quit()
