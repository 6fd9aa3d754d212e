"""Whatever the cache holds, and however the work is split, the film is the one a cold render makes.

Films are compared as bytes, which is stricter than comparing their frames and sound."""

import fcntl
import json
import os
import random
import shutil
import subprocess
import time

import pytest

SIZE = ("--size", "128x72")
SCRIPT = """\
> Tea <

INT. DEN - DAY

ADA
Is it tea?

BO
No.

EXT. GARDEN - DAY

The moon sulks.

BO
Now.

DISSOLVE TO:

INT. HALL - DAY

ADA
Good.
"""


def disc(color):
    body = f'<circle cx="5" cy="5" r="5" fill="{color}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{body}</svg>'


class Room:
    """A writer's folder: a script, its show, their art and a cache."""

    def __init__(self, skit, folder):
        self.skit, self.folder = skit, folder
        self.script, self.cache = folder / "tea.fountain", folder / "cache"
        self.film = folder / "tea.mp4"
        self.options = [*SIZE]

    def begin(self):
        piece = {"shape": "picture", "picture": "sign.svg", "position": [0, 1, 0], "sizeM": [5, 2]}
        sign = {"id": "sign", "sizeM": [5, 2, 0.01], "solid": False, "pieces": [piece]}
        den = {
            "id": "den",
            "sizeM": [6, 6],
            "dressing": [{"kind": "sign", "position": [0, 0, -2.99]}],
        }
        show = {"logo": "logo.svg", "furniture": [sign], "sets": [den]}
        self.script.write_text(SCRIPT)
        self.write("show.json", json.dumps(show))
        self.write("sign.svg", disc("green"))
        self.write("logo.svg", disc("blue"))

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def reword(self, old, new):
        assert old in self.script.read_text()
        self.script.write_text(self.script.read_text().replace(old, new, 1))

    def restyle(self, **fields):
        show = json.loads((self.folder / "show.json").read_text())
        self.write("show.json", json.dumps({**show, **fields}))

    def command(self, *options, name="render"):
        return [name, self.script, "-o", self.film, "--cache", self.cache, *self.options, *options]

    def render(self, *options, **how):
        """What it reused."""
        return self.skit.json(*self.command("--stats", *options), **how)

    def start(self, *options):
        command = [self.skit, *map(str, self.command(*options))]
        return subprocess.Popen(command, env=self.skit.env, stderr=subprocess.PIPE, text=True)

    def cold(self):
        path = self.folder / "cold.mp4"
        self.skit("render", self.script, "-o", path, "--no-cache", *self.options)
        return path.read_bytes()

    def segments(self):
        return sorted(self.cache.glob("segments/*/*.segment"))

    def size(self):
        return sum(path.stat().st_size for path in self.cache.rglob("*") if path.is_file())


@pytest.fixture(scope="module")
def first_draft(skit, tmp_path_factory):
    room = Room(skit, tmp_path_factory.mktemp("first"))
    room.begin()
    room.stats = room.render()
    return room


@pytest.fixture(scope="module")
def cold(first_draft):
    assert first_draft.stats["reused"] == 0
    return first_draft.film.read_bytes()


@pytest.fixture
def room(skit, first_draft, tmp_path):
    """With the first draft in its cache."""
    shutil.copytree(first_draft.folder, tmp_path / "room", ignore=shutil.ignore_patterns("*.mp4"))
    return Room(skit, tmp_path / "room")


def scenes_of(stats):
    return {segment["scene"] for segment in stats["encoded"]}


def test_nothing_is_drawn_again_for_what_does_not_show(room, cold):
    room.reword("INT. DEN", "/* A new line,\n\nand another. */\n\nINT. DEN")
    stats = room.render("--jobs", 1)
    assert (stats["reused"], stats["encoded"]) == (stats["segments"], [])
    assert room.film.read_bytes() == cold


def test_a_longer_line_redraws_its_own_scene_and_a_scene_shares_the_films_segments(room):
    room.reword("Is it tea?", "Is it time for tea, or must I wait?")
    assert scenes_of(room.render()) == {1}
    assert room.film.read_bytes() == room.cold()
    assert room.render("--scene", 2)["encoded"] == []
    room.reword("Now.", "Now it is.")
    assert scenes_of(room.render("--scene", 2)) == {2}


def test_a_scene_put_in_front_leaves_the_others_alone(room):
    room.reword("EXT. GARDEN", "EXT. STREET - NIGHT\n\nADA\nSoon.\n\nEXT. GARDEN")
    assert scenes_of(room.render()) == {2}


def random_edits(room, rng):
    def color():
        return f"#{rng.randrange(1 << 24):06X}"

    def cast():
        look = {"colors": {"main": color()}}
        room.restyle(characters=[{"id": rng.choice(["ada", "bo"]), "look": look}])

    words = " ".join(rng.sample(["hot", "weak", "my", "green", "more"], rng.randint(1, 3)))
    deed = rng.choice(["Bo waves.", "Ada jumps.", "Bo sits down.", "They float."])
    return [
        lambda: room.reword("tea?", f"{words} tea?"),
        lambda: room.reword("No.\n", f"No.\n\n{deed}\n"),
        lambda: room.reword("moon", rng.choice(["mood", "noon"])),
        lambda: room.reword("GARDEN - DAY", "GARDEN - NIGHT"),
        lambda: room.reword("Good.\n", "Good.\n\n> FADE OUT.\n"),
        lambda: room.write("sign.svg", disc(color())),
        lambda: room.write("logo.svg", disc(color())),
        lambda: room.restyle(style=rng.choice([{"groundShadow": "none"}, {"characterStep": 3}])),
        lambda: room.options.append("--subtitles"),
        lambda: room.options.append("--draft"),
        cast,
    ]


def by_shards(room, rng):
    count = rng.randint(2, 3)
    for shard in rng.sample(range(1, count + 1), count):
        room.render("--shard", f"{shard}/{count}")
    room.skit(*room.command(name="join"))


def after_a_kill(room, _):
    before = room.segments()
    with room.start("--jobs", 1) as render:
        while render.poll() is None and room.segments() == before:
            time.sleep(0.005)
        render.kill()
    room.render()


def test_random_edits_give_the_film_that_a_cold_render_does(room, cold):
    rng = random.Random(int(os.environ.get("SKIT_TEST_SEED", "1")))
    edits = random_edits(room, rng)
    ways = [lambda *_: room.render(), lambda *_: room.render("--jobs", 1), by_shards, after_a_kill]
    films = [cold]
    for number, edit in enumerate(rng.sample(edits, len(edits))):
        edit()
        ways[number % len(ways)](room, rng)
        films.append(room.film.read_bytes())
        assert room.cold() == films[-1] != films[-2], f"edit {edits.index(edit)}"


def test_a_killed_render_resumes_and_what_it_left_is_cleared(room, cold):
    shutil.rmtree(room.cache / "segments")
    with room.start("--jobs", 1) as render:
        while render.poll() is None and not room.segments():
            time.sleep(0.005)
        render.kill()
    kept = room.segments()
    assert not list(room.folder.glob(".*"))
    half_written = kept[0].with_suffix(".segment.A1B2C3")
    half_written.write_text("half")
    stats = room.render()
    assert 0 < len(kept) == stats["reused"] < stats["segments"]
    assert room.film.read_bytes() == cold
    assert not half_written.exists()
    assert not os.listdir(room.cache / "running")


def test_a_damaged_segment_is_noticed_and_made_again(room, cold):
    flipped, cut, emptied, swapped = room.segments()[:4]
    good = {path: path.read_bytes() for path in room.segments()}
    spoilt = bytearray(good[flipped])
    spoilt[len(spoilt) // 2] ^= 1
    flipped.write_bytes(spoilt)
    cut.write_bytes(good[cut][:-20])
    emptied.write_bytes(b"")
    swapped.write_bytes(good[cut])
    run = room.skit(*room.command("--stats"))
    assert run.stderr.count("warning[cache.damaged]") == 1
    assert len(json.loads(run.stdout)["encoded"]) == 4
    assert room.film.read_bytes() == cold
    assert {path: path.read_bytes() for path in room.segments()} == good


def test_renders_that_race_in_a_cache_too_small_for_them_all_make_the_film(room, cold):
    shutil.rmtree(room.cache)
    films = [room.folder / f"{number}.mp4" for number in range(3)]
    filler = room.cache / "takes" / f"{0:016x}.take"
    filler.parent.mkdir(parents=True)
    filler.write_bytes(bytes(2_000_000))
    renders = [room.start("-o", film, "--cache-limit", 1) for film in films]
    assert [(render.communicate()[1], render.returncode) for render in renders] == [("", 0)] * 3
    assert [film.read_bytes() for film in films] == [cold] * 3
    assert room.size() <= 1_000_000


def plant(path, size, days_ago):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(size))
    os.utime(path, (time.time() - days_ago * 86400,) * 2)
    return path


def segment_path(room, digit):
    return room.cache / "segments" / (digit * 2) / f"{digit * 32}-{digit * 16}.segment"


def test_the_least_recently_used_go_first_and_only_what_is_ours(room):
    used = [*room.segments(), *room.cache.glob("takes/*")]
    for path in used:
        os.utime(path, (0, 0))
    room_left = 1_000_000 - room.size()
    old = [
        plant(room.cache / "takes" / f"{1:016x}.take", room_left * 2 // 3, 3),
        plant(segment_path(room, "a"), room_left * 2 // 3, 2),
    ]
    newer = plant(segment_path(room, "b"), room_left * 2 // 3, 1)
    names = ["notes.txt", "takes/mine.take", "segments/aa/cut.segment", "running/shoes"]
    others = [plant(room.cache / name, 1_000_000, 9) for name in names]
    assert room.render("--cache-limit", 1)["encoded"] == []
    assert not any(path.exists() for path in old)
    assert all(path.exists() for path in [newer, *used, *others])


def test_what_a_running_render_has_used_is_spared(room):
    before = plant(segment_path(room, "a"), 2_000_000, 3)
    since = plant(segment_path(room, "b"), 2_000_000, 1)
    compile_it = ["compile", room.script, "--cache", room.cache, "--cache-limit", 1]
    with plant(room.cache / "running" / "skit-ABCDEF", 0, 2).open("r+") as marker:
        fcntl.flock(marker, fcntl.LOCK_EX)
        room.skit(*compile_it)
        assert (before.exists(), since.exists()) == (False, True)
    room.skit(*compile_it)
    assert not since.exists()


@pytest.mark.parametrize("blocked", ["", "takes", "segments"])
def test_a_cache_that_cannot_be_written_is_one_warning(room, cold, blocked):
    shutil.rmtree(room.cache / blocked)
    (room.cache / blocked).write_text("a file in the way")
    run = room.skit(*room.command())
    assert run.stderr.count("warning[cache.unwritable]") == 1
    assert room.film.read_bytes() == cold
    assert "error[" in room.skit(*room.command("--shard", "1/9"), status=1).stderr


def test_another_build_reuses_no_picture(room):
    notes = subprocess.run(["readelf", "-n", room.skit], capture_output=True, text=True, check=True)
    build = bytes.fromhex(notes.stdout.split("Build ID: ")[1].split()[0])
    other = room.folder / "skit"
    other.write_bytes(room.skit.path.read_bytes().replace(build, build[::-1]))
    other.chmod(0o755)
    command = [other, *map(str, room.command("--stats", "--scene", 2))]
    run = subprocess.run(command, env=room.skit.env, capture_output=True, check=True)
    assert json.loads(run.stdout)["reused"] == 0


def test_other_fonts_redraw_only_what_has_lettering(room):
    room.write("fonts.conf", "<fontconfig><dir>/usr/share/fonts</dir></fontconfig>")
    stats = room.render(env={"FONTCONFIG_FILE": str(room.folder / "fonts.conf")})
    assert 2 in scenes_of(stats)
    assert stats["reused"] > 0


def test_shards_split_the_film_and_a_join_names_what_is_missing(room, cold, first_draft):
    shutil.rmtree(room.cache / "segments")
    shards = [room.render("--shard", f"{shard}/2")["encoded"] for shard in (1, 2)]
    assert all(shards)
    by_time = sorted(shards[0] + shards[1], key=lambda segment: segment["startFrame"])
    assert by_time == first_draft.stats["encoded"]
    assert room.render("--shard", "99/99")["segments"] == 0
    assert not room.film.exists()

    lost, damaged = (next(room.cache.rglob(f"{shard[0]['name']}-*")) for shard in shards)
    lost.unlink()
    damaged.write_text("spoilt")
    said = room.skit(*room.command(name="join"), status=1).stderr
    assert said.count("error[join.missing_segment]") == 2
    for shard, fault in zip(shards, ["missing", "damaged"], strict=True):
        place = "{name} (scene {scene}, frames {startFrame}:{endFrame})".format(**shard[0])
        assert f"{place} is {fault}" in said
    assert not room.film.exists()

    assert [len(room.render("--shard", f"{shard}/2")["encoded"]) for shard in (1, 2)] == [1, 1]
    plant(room.cache / "model" / f"{0:064x}.json", 2_000_000, 1)
    trimming = ["compile", room.script, "--cache", room.cache, "--cache-limit", 1]
    room.skit(*trimming)
    no_driver = {"VK_ICD_FILENAMES": str(room.folder / "none.json")}
    room.skit(*room.command(name="join"), env=no_driver)
    assert room.film.read_bytes() == cold
    room.skit(*trimming)
    assert not room.segments()


@pytest.mark.parametrize(
    "words",
    [
        "render --shard 0/2",
        "render --shard 3/2",
        "render --shard 1",
        "render --shard 1/2 --no-cache",
        "join -o a.mp4 --no-cache",
        "join",
    ],
)
def test_a_shard_or_a_join_that_makes_no_sense_is_bad_usage(skit, kettle, words):
    skit(*words.split(), kettle, status=2)
