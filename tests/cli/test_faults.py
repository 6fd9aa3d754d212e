"""When the machine, the user or another program fails Skit, nothing is lost and nothing left."""

import contextlib
import csv
import json
import os
import re
import resource
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest
from test_sound import make_sound
from test_voices import stand_in_piper

SCRIPT = "INT. ROOM - DAY\n\nADA\nHello there.\n\nAda waves.\n"
TABLE = {"clips": [{"name": "hello", "base": "wave"}]}
SMALL = "--size 64x36 --jobs 1"
FILM = f"render a.timeline.json {SMALL} --frames 0:12"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'
HASTY_ALARM = """#include <unistd.h>
unsigned alarm(unsigned sec) { return ualarm(sec ? 1000 : 0, 0); }
"""

# Each kind of output: the command, and a file of its own that an earlier run has left.
OUTPUTS = {
    "mp4": (f"{FILM} -o out/a.mp4", "a.mp4"),
    "gif": (f"{FILM} -o out/a.gif", "a.gif"),
    "webm": (f"{FILM} -o out/a.webm", "a.webm"),
    "pngs": (f"{FILM} -o out/%d.png", "0.png"),
    "still": (f"still a.timeline.json {SMALL} --frame 0 -o out/a.png", "a.png"),
    "strip": (f"strip a.timeline.json {SMALL} -o out/a.png", "a.png"),
    "sheet": ("sheet a.timeline.json -o out/a.png", "a.png"),
    "srt": ("export a.timeline.json -o out/a.srt", "a.srt"),
    "otio": ("export a.timeline.json -o out/a.otio", "a.otio"),
    "board": (f"export a.timeline.json {SMALL} -o out/a.pdf", "a.pdf"),
    "stems": ("export a.timeline.json --format stems -o out", "music.wav"),
    "direct": ("direct a.fountain -o out/a.json", "a.json"),
    "compile": ("compile a.fountain -o out/a.json", "a.json"),
    "sample": ("sample a.timeline.json -o out/a.jsonl", "a.jsonl"),
    "check": ("check a.fountain --json -o out/a.json", "a.json"),
    "lines": ("lines a.fountain -o out/a.csv", "a.csv"),
    "init": ("init a.fountain --update -o out/show.json", "show.json"),
    "edit": ("edit out/a.episode.json op.json", "a.episode.json"),
    "clip": ("clip build clips.json -o out/a.glb", "a.glb"),
}


def contents(folder):
    return {
        str(path.relative_to(folder)): path.is_dir() or path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.fixture(scope="module")
def documents(skit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")
    (folder / "a.fountain").write_text(SCRIPT)
    (folder / "clips.json").write_text(json.dumps(TABLE))
    (folder / "op.json").write_text('{"op": "set_float", "id": "u1", "heightM": 0.5}')
    skit("direct", "a.fountain", "-o", "a.episode.json", cwd=folder)
    skit("compile", "a.fountain", "-o", "a.timeline.json", cwd=folder)
    return folder


@pytest.fixture
def room(documents, tmp_path):
    folder = shutil.copytree(documents, tmp_path / "room")
    (folder / "out").mkdir()
    return folder


def with_earlier_output(room, kind):
    command, name = OUTPUTS[kind]
    earlier = (room / name).read_text() if kind == "edit" else '{"title": "Earlier"}'
    (room / "out" / name).write_text(earlier)
    return command.split(), contents(room / "out")


def run(skit, room, command, **options):
    return subprocess.run(
        command, cwd=room, env=skit.env, capture_output=True, text=True, check=False, **options
    )


def assert_one_error(ended, reason):
    assert ended.returncode == 1, ended.stderr
    assert re.search(rf"\bout(/\w\S*)?: error\[file.unwritable\].*{reason}", ended.stderr)
    assert ended.stderr.count("error[") == 1
    assert ".skit-draft" not in ended.stderr


@pytest.fixture(scope="module")
def may_mount(tmp_path_factory):
    trial = ["unshare", "-Urm", "mount", "-t", "tmpfs", "none", tmp_path_factory.mktemp("disk")]
    return subprocess.run(trial, capture_output=True, check=False).returncode == 0


# The disk lasts only as long as this shell, so what is on it at the end is copied off.
ON_A_FULL_DISK = """
mv out before && mkdir out && mount -t tmpfs -o size=64k none out && cp before/* out || exit 99
cat /dev/zero >out/filler 2>/dev/null
"$@"
status=$?
rm out/filler && cp -a out after && exit $status
"""


def limit_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (32, 32))


@pytest.mark.parametrize("kind", OUTPUTS)
def test_a_full_disk_spares_the_earlier_output(skit, room, may_mount, kind):
    words, before = with_earlier_output(room, kind)
    if may_mount:
        ended = run(skit, room, ["unshare", "-Urm", "sh", "-c", ON_A_FULL_DISK, "-", skit, *words])
    else:
        ended = run(skit, room, [skit, *words], preexec_fn=limit_files)
    assert_one_error(ended, "No space" if may_mount else "too large")
    assert contents(room / ("after" if may_mount else "out")) == before


def test_a_limit_on_the_size_of_files_is_an_error_and_no_crash(skit, room):
    words, before = with_earlier_output(room, "clip")
    assert_one_error(run(skit, room, [skit, *words], preexec_fn=limit_files), "too large")
    assert contents(room / "out") == before


@pytest.mark.parametrize("kind", OUTPUTS)
def test_an_unwritable_folder_is_named(skit, room, kind):
    words, before = with_earlier_output(room, kind)
    (room / "out").chmod(0o555)
    as_anybody = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    assert_one_error(run(skit, room, [*as_anybody, skit, *words]), "Permission denied")
    assert contents(room / "out") == before


def drafts(room):
    return list((room / "out").glob(".skit-draft*"))


def is_writing(work, room):
    """An mp4 is gathered in files that have no name, and has a draft only at its very end."""
    with contextlib.suppress(FileNotFoundError):
        held = [os.readlink(link) for link in Path(f"/proc/{work.pid}/fd").iterdir()]
        return any(name.startswith(f"{room}/out/") for name in held)
    return False


def start_long_work(skit, room, kind, under=()):
    """The command, once it has begun its output, with most of a five-minute film still to do."""
    episode = json.loads((room / "a.episode.json").read_text())
    scene = episode["scenes"][0]
    scene["cues"] += [{"type": "pause", "id": f"p{i}", "durationSec": 30} for i in range(10)]
    (room / "long.episode.json").write_text(json.dumps(episode))
    output = OUTPUTS[kind][0].partition("--format" if kind == "stems" else " -o")
    verb = OUTPUTS[kind][0].split()[0]
    command = [skit, verb, "long.episode.json", "--jobs", "1", *"".join(output[1:]).split()]
    work = subprocess.Popen(
        [*under, *command], cwd=room, env=skit.env, stderr=subprocess.PIPE, text=True
    )
    while not is_writing(work, room):
        assert work.poll() is None, work.stderr.read()
        time.sleep(0.002)
    return work


@pytest.mark.parametrize(
    ("kind", "stop"),
    [
        ("mp4", signal.SIGHUP),
        ("gif", signal.SIGTERM),
        ("webm", signal.SIGINT),
        ("pngs", signal.SIGINT),
        ("board", signal.SIGINT),
        ("stems", signal.SIGINT),
    ],
)
def test_an_interruption_is_said_and_spares_the_earlier_output(skit, room, kind, stop):
    _, before = with_earlier_output(room, kind)
    with start_long_work(skit, room, kind) as work:
        work.send_signal(stop)
        assert "interrupted" in work.stderr.read()
    assert work.returncode == -stop
    assert contents(room / "out") == before


def test_a_render_under_nohup_outlives_its_terminal(skit, room):
    with_earlier_output(room, "mp4")
    with start_long_work(skit, room, "mp4", under=["nohup"]) as work:
        work.send_signal(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            work.wait(timeout=0.5)
        work.terminate()
    assert work.returncode == -signal.SIGTERM


@pytest.mark.parametrize("kind", ["mp4", "gif", "webm", "pngs", "board", "stems"])
def test_the_next_run_clears_what_a_kill_left_but_not_what_is_under_way(skit, room, kind):
    _, before = with_earlier_output(room, kind)
    another_output = ("schema", "show", "-o", room / "out" / "schema.json")
    with start_long_work(skit, room, kind) as work:
        try:
            time.sleep(0.1)
            work.send_signal(signal.SIGSTOP)
            under_way = drafts(room)
            assert under_way or kind == "mp4"
            skit(*another_output)
            assert all(draft.exists() for draft in under_way)
        finally:
            work.kill()
    # A helper process that it had forked ends a moment after it.
    deadline = time.monotonic() + 20
    while drafts(room) and time.monotonic() < deadline:
        skit(*another_output)
    (room / "out" / "schema.json").unlink()
    assert contents(room / "out") == before


@pytest.mark.parametrize(
    "command",
    [
        "sample a.fountain --no-cache",
        "compile a.fountain --no-cache",
        "check a.fountain --json",
        "edit a.episode.json op.json --dry-run",
        "clip bench clips.json",
        "list sets",
    ],
)
@pytest.mark.parametrize("reason", ["Broken pipe", "No space"])
def test_standard_output_that_takes_nothing_is_an_error(skit, room, command, reason):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed, open("/dev/full", "wb") as full:
        ended = subprocess.run(
            [skit, *command.split()],
            cwd=room,
            env={**skit.env, "TMPDIR": str(room / "out")},
            stdout=closed if reason == "Broken pipe" else full,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    assert ended.returncode == 1
    assert f"cannot write to standard output: {reason}" in ended.stderr
    assert not contents(room / "out")


def test_the_next_run_clears_the_voices_that_a_kill_left(skit, room):
    script, env = stand_in_piper(room, "[ -e ../../killed ] || { : >../../killed; kill -9 $PPID; }")
    env["TMPDIR"] = str(room / "out")
    skit("check", script, "--no-cache", env=env, status=-signal.SIGKILL)
    assert len(list((room / "out").iterdir())) == 2
    skit("check", script, "--no-cache", env=env, status=1)
    assert not contents(room / "out")


@pytest.mark.parametrize("ending", ["kill -9 $$", "exec sleep 100"])
def test_a_voice_program_that_dies_or_hangs_leaves_nothing(skit, room, ending):
    _, before = with_earlier_output(room, "mp4")
    script, env = stand_in_piper(room, f"echo $$ >{room}/pid; : >1.wav; {ending}")
    (room / "tmp").mkdir()
    env |= {"TMPDIR": str(room / "tmp"), "SKIT_PIPER_PATIENCE_SEC": "0.5"}
    words = ("render", script, "--cache", "tmp", "-o", "out/a.mp4")
    assert "error[piper.failed]" in skit(*words, cwd=room, env=env, status=1).stderr
    assert contents(room / "out") == before
    assert not [
        path for path in (room / "tmp").rglob("*") if path.is_file() and path.stat().st_size
    ]
    assert not Path("/proc", (room / "pid").read_text().strip()).exists()


def test_a_built_in_voice_that_hangs_is_given_up(skit, room):
    """Each line's process sets itself an alarm. Here, every alarm rings within a millisecond."""
    (room / "hasty.c").write_text(HASTY_ALARM)
    subprocess.run(["cc", "-shared", "-fPIC", "-o", "hasty.so", "hasty.c"], cwd=room, check=True)
    (room / "a.fountain").write_text(SCRIPT.replace("Hello there.", "Hello there. " * 100))
    _, before = with_earlier_output(room, "mp4")
    words = ("render", "a.fountain", "--cache", "tmp", "-o", "out/a.mp4")
    ended = skit(*words, cwd=room, env={"LD_PRELOAD": str(room / "hasty.so")}, status=1)
    assert re.search(r"a.fountain:\d: error\[voice.failed\].*it took too long", ended.stderr)
    assert contents(room / "out") == before
    assert not [
        path for path in (room / "tmp").rglob("*") if path.is_file() and path.stat().st_size
    ]


@pytest.fixture
def furnished(skit, room):
    """A show with a file of each kind. It gives the name of its recording."""
    (room / "takes").mkdir()
    skit("still", "a.timeline.json", "--frame", 0, *SMALL.split(), "-o", "1.png", cwd=room)
    make_sound(room / "music.wav", "sine=d=0.2")
    show = {"logo": "1.png", "recordings": "takes", "music": [{"id": "m", "file": "music.wav"}]}
    (room / "show.json").write_text(json.dumps(show))
    (line,) = csv.DictReader(skit("lines", "a.fountain", cwd=room).stdout.splitlines())
    shutil.copy(room / "music.wav", room / line["file"])
    (room / "link.json").symlink_to("a.fountain")
    return line["file"]


def test_no_output_replaces_any_input(skit, room, furnished):
    skit("compile", "a.fountain", "-o", "out/b.timeline.json", cwd=room)
    skit("clip", "build", "clips.json", "-o", "rig.glb", cwd=room)
    before = contents(room)
    for command in (
        "direct a.fountain -o a.fountain",
        "parse a.fountain -o link.json",
        "parse a.fountain -o 1.png",
        "compile a.episode.json -o show.json",
        "check a.fountain --json -o music.wav",
        "still a.fountain --frame 0 -o out/../1.png",
        "sheet show.json -o 1.png",
        "render a.fountain -o %d.png",
        "export a.fountain --format stems -o .",
        f"lines a.fountain -o {furnished}",
        f"sample out/b.timeline.json --show show.json -o {furnished}",
        "clip build clips.json -o clips.json",
        "clip bench clips.json -o clips.json",
        "clip build clips.json --rig rig.glb -o rig.glb",
    ):
        assert "output.is_input" in skit(*command.split(), cwd=room, status=1).stderr, command
    assert "would be lost" in skit("init", "a.fountain", "-o", "1.png", cwd=room, status=1).stderr
    assert contents(room) == before
    for _ in range(2):
        skit("lines", "a.fountain", "-o", "takes/lines.csv", cwd=room)


def test_text_is_not_taken_for_orders_to_the_terminal(skit, room):
    orders = "\x1b]0;title\x07\x9b2J\x7f"
    episode = json.loads((room / "a.episode.json").read_text())
    line = next(cue for cue in episode["scenes"][0]["cues"] if cue["type"] == "line")
    line["text"] += orders
    (room / "a.episode.json").write_text(json.dumps(episode))
    (room / "clips.json").write_text(json.dumps({"clips": [{"name": "a", "base": orders}]}))
    (room / "b.fountain").write_text(SCRIPT.replace("there", orders))
    for status, *words in (
        (0, "parse", "b.fountain"),
        (0, "lines", "a.episode.json"),
        (0, "compile", "a.episode.json"),
        (0, "edit", "a.episode.json", "--list"),
        (1, "clip", "bench", "clips.json"),
        (1, "check", orders),
        (2, orders),
        (2, "check", f"--{orders}"),
    ):
        ended = skit(*words, cwd=room, status=status)
        assert not re.search("[\x00-\x08\x0b-\x1f\x7f-\x9f]", ended.stdout + ended.stderr), words
    stored = skit.json("direct", "a.episode.json", cwd=room)
    assert "Hello there.\x9b2J\x7f" in [cue.get("text") for cue in stored["scenes"][0]["cues"]]


def test_markup_in_a_script_is_drawn_as_it_was_typed(skit, room):
    def card(title):
        (room / "b.fountain").write_text(f"Title: {title}\n\n{SCRIPT}")
        words = ("still", "b.fountain", "--size", "320x180", "--frame", 24, "-o", "card.png")
        assert not skit(*words, cwd=room).stderr
        return (room / "card.png").read_bytes()

    assert len({card("A & B"), card("A &amp; B"), card("<span>A &amp; B</span>")}) == 3


@pytest.fixture
def address():
    """A listener of the test's own, which fails it if anything has connected."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/a"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_strangers_show_fetches_nothing(skit, room, address):
    def check(show, status):
        (room / "show.json").write_text(json.dumps(show))
        words = ("render", "b.fountain", *SMALL.split(), "--frames", "24:26", "-o", "a.mp4")
        return skit(*words, cwd=room, status=status, env={"no_proxy": "*"}).stderr

    (room / "b.fountain").write_text(f"Title: A\n\n{SCRIPT}")
    (room / "list.wav").write_text(
        f"#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n{address}.mp3\n#EXT-X-ENDLIST\n"
    )
    links = f'<style>@import url({address});</style><image href="{address}"/>'
    (room / "logo.svg").write_text(SVG.format(f'{links}<use href="{address}#a"/>'))
    assert "picture.links_out" in check({"logo": "logo.svg"}, 0)
    assert "sound.unreadable" in check({"music": [{"id": "m", "file": "list.wav"}]}, 1)
    for show in (
        {"logo": address},
        {"recordings": address},
        {"music": [{"id": "m", "file": address}]},
    ):
        assert "file.not_local" in check(show, 1)


@pytest.mark.parametrize(
    ("field", "code"), [("recording", "file.not_local"), ("piper", "voice.bad_model")]
)
def test_a_strangers_timeline_fetches_and_runs_nothing(skit, room, address, field, code):
    timeline = json.loads((room / "a.timeline.json").read_text())
    recipe = timeline["scenes"][0]["lines"][0]["recipe"]
    if field == "recording":
        recipe["recording"] = address
    else:
        recipe["voice"]["piper"] = "$(touch out/ran)"
    (room / "a.timeline.json").write_text(json.dumps(timeline))
    words = ("export", "a.timeline.json", "--format", "stems", "-o", "out")
    assert code in skit(*words, cwd=room, status=1, env={"no_proxy": "*"}).stderr
    assert not contents(room / "out")


@pytest.mark.parametrize("name", ["pipe:1", "$(touch ran) 'a\" ; b", "мой фильм/映画"])
def test_any_name_is_only_a_name(skit, room, name):
    (room / name).mkdir(parents=True)
    make_sound(room / name / "тема.wav", "sine=d=0.2")
    (room / name / "show.json").write_text(json.dumps({"music": [{"id": "m", "file": "тема.wav"}]}))
    options = (*SMALL.split(), "--show", f"{name}/show.json", "--cache", f"{name}/кэш")
    for ending in (".mp4", ".webm", ".gif", ".png"):
        words = ("render", "a.fountain", *options, "--frames", "0:1", "-o", name + ending)
        ended = skit(*words, cwd=room, env={"LC_ALL": "C"})
        assert not ended.stdout + ended.stderr
        assert (room / (name + ending)).stat().st_size
    assert any((room / name / "кэш").rglob("*.segment"))
    assert not (room / "ran").exists()
