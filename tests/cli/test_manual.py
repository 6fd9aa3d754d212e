"""Every command in the manual and in --help works as it is written, and every link leads somewhere.

A page's commands run in order, in a copy of the example show. Only their cost is changed: pictures
are tiny, films are two frames long, and a farm stops short of Slurm. Benchmarks are given a tiny
script, the fuzzer two seconds, and apt only says what it would do.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import urllib.request
from pathlib import Path

import pytest
from conftest import ROOT

PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

PROGRAMS = r"skit |sudo |ffmpeg |cmake |bench/\w+\.py|build/\w+ |scripts/[\w-]+(\.py)?( |$)|\.ci/"

# What is not run here, and the file that does it instead.
ELSEWHERE = {
    r"scripts/(test|build|setup-piper|lint|install)|\.ci/run": ".ci/run",
    r"scripts/check_includes": "scripts/lint",
    r"scripts/package": "tests/cli/test_package.py",
    r"scripts/try-in-bare-root|SKIT_BARE_ROOT=1": "tests/cli/test_bare_root.py",
    r"cmake --install|export PKG_CONFIG_PATH|cc |\./retake": "tests/cli/test_install.py",
    r"llama-server|export SKIT_MODEL_KEY|skit .*--model-url": "tests/cli/test_model.py",
    r"SKIT_RENEW=1": "tests/cli/test_reference.py",
}
# Each of these has a test of its own below. Anything else must be a skit command.
APART = (
    r"sudo apt install|bench/(speed|scaling|speech)\.py|build/bench_motion|ffmpeg"
    r"|scripts/(demo|fuzz)"
)

TINY = "INT. ROOM - DAY\n\nOTTO\nGood morning.\n"
PLACEHOLDERS = {
    "SCRIPT": "kettle.fountain",
    "INPUT": "kettle.fountain",
    "EPISODE": "kettle.episode.json",
    "NAME.episode.json": "kettle.episode.json",
    "NAME.fountain": "kettle.fountain",
    "OP...": """'{"op": "set_float", "id": "a05u1", "heightM": 0.5}'""",
    "TABLE": "clips.json",
    "NAME": "dying",
    "[NAME...]": "dying",
    "FOLDER": ".",
    "[SCRIPT]": "pilot.fountain",
    "RIG": "hero.glb",
    "[CLIP]": "Sit_Floor_Idle",
    "FILM": "film.mp4",
    "[READER]": "figure",
    "[SECONDS]": "2",
}


def commands_in(text):
    """Each line of a shell block, and then each command in the prose."""
    for language, block in FENCED.findall(text):
        lines = block.replace("\\\n", " ").splitlines()
        if language == "sh":
            yield from (line.strip() for line in lines if line.strip())
        elif language == "console":
            yield from (line.removeprefix("$ ") for line in lines if line.startswith("$ "))
    for span in re.findall(r"`([^`]+)`", FENCED.sub("", text)):
        if re.match(PROGRAMS, span):
            yield " ".join(PLACEHOLDERS.get(word, word) for word in span.split())


COMMANDS = [command for page in PAGES for command in commands_in((ROOT / page).read_text())]


def each_use_of(program):
    """Runs a test on the words of each such command in the manual."""
    commands = [command for command in COMMANDS if command.startswith(program)]
    assert commands and re.match(APART, commands[0]), program
    uses = dict.fromkeys(tuple(shlex.split(command, comments=True)) for command in commands)
    return pytest.mark.parametrize("words", list(uses), ids=" ".join)


def is_only_a_name(words):
    """As in "`skit edit --undo` takes it back", which leaves the input to the reader."""
    rest = words[2:] if words[0] == "clip" else words[1:]
    return words[0] != "--help" and (not rest or (rest[0][0] == "-" and words[0] != "mcp"))


def cheaply(words):
    """The commands to run in its place. Of an option that is given twice, the last counts."""
    if words[0] in ("render", "join", "farm"):
        first = int(words[words.index("--frames") + 1].split(":")[0]) if "--frames" in words else 0
        words = [*words, "--frames", f"{first}:{first + 2}"]
    if words[0] in ("render", "join", "farm", "export", "strip", "still", "studio"):
        words = [*words, "--size", "64x36"]
    if words[0] == "farm":
        return [[*(word for word in words if word != "--wait"), "--dry-run"]]
    if "--shard" in words:
        count = int(words[words.index("--shard") + 1].split("/")[1])
        return [[*words, "--shard", f"{shard + 1}/{count}"] for shard in range(count)]
    return [words]


def visit_studio(skit, words, folder):
    with subprocess.Popen([skit, *words], cwd=folder, env=skit.env, stdout=subprocess.PIPE) as run:
        try:
            direct = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
            )
            with direct.open(run.stdout.readline().decode().strip()) as page:
                assert b"<html" in page.read()
        finally:
            run.send_signal(signal.SIGTERM)


def follow(skit, command, folder):
    if re.match("|".join([*ELSEWHERE, APART]), command):
        return
    local = re.sub(r"(?<= )(/shared|~)/", "./", command)
    words = shlex.split(local, comments=True)
    settings = {}
    while "=" in words[0]:
        settings.update([words.pop(0).split("=", 1)])
    assert words.pop(0) in ("skit", "build/skit"), f"nothing runs this: {command}"
    words, saved = (words[:-2], words[-1]) if words[-2:-1] == [">"] else (words, None)

    if is_only_a_name(words):
        described = skit(words[0], "--help").stdout
        assert all(word in described for word in words if word[0].islower() or word[0] == "-")
        return
    for cheap in cheaply(words):
        if cheap[0] == "studio":
            visit_studio(skit, cheap, folder)
            continue
        run = subprocess.run(
            [skit, *cheap],
            cwd=folder,
            env={**skit.env, **settings},
            input=b"",
            capture_output=True,
            check=False,
        )
        assert run.returncode == 0, f"{command}\n{run.stderr.decode()}"
        if saved:
            (folder / saved).write_bytes(run.stdout)
    if "-o" in words and words[0] != "farm":
        assert (folder / words[words.index("-o") + 1].replace("%04d", "0000")).exists(), command


@pytest.fixture(scope="module")
def belongings(skit, tmp_path_factory):
    """The example show, and the files that the manual supposes its reader to have."""
    folder = shutil.copytree(ROOT / "examples/marigold", tmp_path_factory.mktemp("manual") / "show")
    shutil.copytree(ROOT / "examples", folder / "examples")
    (folder / "cartoons").mkdir()
    for name in ("pilot.fountain", "my-script.fountain"):
        (folder / name).write_text("INT. ROOM - DAY\n\nOTTO\nHello.\n\nOtto waves.\n")
    show = json.loads((folder / "show.json").read_text())
    pictures = [{"picture": "art/gravity-sign.svg"}]
    show["characters"].append({"id": "rex", "creature": {"sizeM": [1, 1], "pictures": pictures}})
    (folder / "show.json").write_text(json.dumps(show))

    episode = skit.json("direct", folder / "kettle.fountain")
    wave = {"type": "gesture", "id": "g01", "character": "otto", "gesture": "wave"}
    episode["scenes"][0]["cues"].append(wave)
    (folder / "kettle.episode.json").write_text(json.dumps(episode))

    own = {"clips": [{"name": "Sit_Floor_Idle", "base": "idle_wounded_seated"}]}
    (folder / "clips.json").write_text(json.dumps(own))
    skit("clip", "build", "clips.json", "-o", "knight.glb", cwd=folder)
    shutil.copy(folder / "knight.glb", folder / "hero.glb")
    return folder


def table_for(command):
    """The table of docs/rigs.md, less the row that needs a rig where none is given."""
    table = json.loads(FENCED.search((ROOT / "docs/rigs.md").read_text())[2])
    return json.dumps(table if "--rig" in command else {"clips": table["clips"][:2]})


def follow_all(skit, commands, belongings, tmp_path):
    folder = shutil.copytree(belongings, tmp_path / "show")
    for command in dict.fromkeys(commands):
        (folder / "clips.json").write_text(table_for(command))
        if re.match(r"skit init .* -o show\.json", command):
            (folder / "show.json").unlink()  # It is for somebody who has no show yet.
        follow(skit, command, folder)


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_on_a_page_work(skit, belongings, tmp_path, page):
    follow_all(skit, commands_in((ROOT / page).read_text()), belongings, tmp_path)


def test_each_command_has_an_example_that_works(skit, belongings, tmp_path):
    names = re.findall(r"^  (\w+) ", skit("--help").stdout, re.MULTILINE)
    assert {"render", "list"} < set(names)
    examples = []
    for name in sorted(names, key=["init"].count):
        shown = skit("help", name).stdout.partition("\nExample:\n")[2]
        assert f"  skit {name} " in shown
        examples += re.findall(r"^  (skit .*)", shown, re.MULTILINE)
    follow_all(skit, examples, belongings, tmp_path)


def test_a_wrong_command_would_be_noticed(skit, belongings):
    for text in ("```sh\nmake film\n```", "`skit list hats`", "`skit edit --unpick`"):
        (command,) = commands_in(text)
        with pytest.raises(AssertionError):
            follow(skit, command, belongings)


def test_every_exception_is_still_needed():
    for pattern, instead in ELSEWHERE.items():
        assert any(re.match(pattern, command) for command in COMMANDS), pattern
        assert (ROOT / instead).is_file()


@pytest.fixture
def run_here(skit, belongings, tmp_path):
    """Runs a program of the checkout's, or the system's, with a tiny script for any it is given."""
    shutil.copy(belongings / "hero.glb", tmp_path)
    (tmp_path / "tiny.fountain").write_text(TINY)
    (tmp_path / "show.json").write_text("{}")

    def run(program, *words, statuses=(0,), env=None):
        scripts = ["tiny.fountain" for word in words if word.endswith(".fountain")]
        words = [*(word for word in words if not word.endswith(".fountain")), *scripts[:1]]
        ended = subprocess.run(
            [ROOT / program if "/" in program else program, *words],
            cwd=tmp_path,
            env={**skit.env, **(env or {})},
            capture_output=True,
            text=True,
            check=False,
        )
        assert ended.returncode in statuses, ended.stdout + ended.stderr
        return ended

    return run


@each_use_of("sudo apt install")
def test_apt_has_the_packages(run_here, words):
    if not any(Path("/var/lib/apt/lists").glob("*_Packages*")):
        pytest.skip("apt has no lists of packages: run apt update")
    plan = run_here(*words[1:], "--simulate", "--reinstall", env={"LC_ALL": "C"}).stdout
    for name in words[3:]:
        assert re.search(rf"^Inst {name} |^Reinstallation of {name} is not", plan, re.MULTILINE)


SPEED_ROWS = {
    "720p": ["720p over FFmpeg"],
    "1080p": ["1080p over FFmpeg"],
    "godot": ["speed over Godot's"],
    "edit": ["an edit over cold"],
    "draft": ["draft over default"],
    "tenfold": ["ten times: time", "ten times: memory"],
    "memory": ["peak memory, MB"],
}


@each_use_of("bench/speed.py")
def test_the_speed_benchmark_gives_each_row(run_here, words):
    """So short a film misses its targets, which is no fault here."""
    rows = [words[words.index("--row") + 1]] if "--row" in words else list(SPEED_ROWS)
    lacks_godot = "godot" in rows and not (shutil.which("godot3") and shutil.which("xvfb-run"))
    if lacks_godot:
        rows.remove("godot")
        words = [*words, *(f"--row={row}" for row in rows)]
    ended = run_here(*words, f"--cores={min(len(os.sched_getaffinity(0)), 2)}", statuses=(0, 1))
    assert ended.stderr == ""
    measures = re.findall(r"^  (.+?) +\d+\.\d\d  at .* (?:met|MISSED) ", ended.stdout, re.MULTILINE)
    assert measures == [measure for row in rows for measure in SPEED_ROWS[row]]
    assert ended.returncode == ("MISSED" in ended.stdout)
    if lacks_godot:
        pytest.skip("godot3 or xvfb is absent, so only the other rows were run")


@each_use_of("bench/scaling.py")
def test_the_scaling_benchmark_gives_the_rows_of_the_manuals_table(run_here, words):
    def inputs(table):
        names = re.findall(r"^\| (.+?) \| `\w+` \| [\d.]+ s, \d+ MB \|", table, re.MULTILINE)
        return [re.sub(r"\d[\d,]*", "N", name) for name in names]

    documented = inputs((ROOT / "docs/limits.md").read_text())
    assert inputs(run_here(*words, "--shrink=500").stdout) == [*documented[:-1], "tiny.fountain"]


# In Whisper's place, it hears one word wrongly in any sound that is not silence.
HARD_OF_HEARING = """
class WhisperProcessor:
    from_pretrained = classmethod(lambda cls, name: cls())

    def __call__(self, samples, **_):
        self.input_features = "Good mourning!" if max(samples) > 0.05 else ""
        return self

    def generate(self, features, **_):
        return features

    def batch_decode(self, tokens, **_):
        return [tokens]

WhisperForConditionalGeneration = WhisperProcessor
"""


@each_use_of("bench/speech.py")
def test_the_speech_benchmark_counts_what_is_misheard(run_here, tmp_path, words):
    (tmp_path / "transformers.py").write_text(HARD_OF_HEARING)
    ended = run_here(*words, "--engine=built_in", env={"PYTHONPATH": "."}, statuses=(1,))
    assert ended.stdout == "built_in: 1 errors in 2 words, 50.0%\n  Good mourning!\n"


@each_use_of("bench/speech.py")
def test_whisper_hears_the_speech_benchmarks_film(run_here, words):
    models = Path(os.getenv("XDG_CACHE_HOME", Path.home() / ".cache"), "huggingface")
    offline = {"HF_HUB_OFFLINE": "1", "HF_HOME": os.getenv("HF_HOME", str(models))}
    trial = "import torch, transformers as t; t.AutoConfig.from_pretrained('openai/whisper-base')"
    if run_here("python3", "-c", trial, env=offline, statuses=(0, 1)).returncode:
        pytest.skip("torch, transformers or a copy of whisper-base is absent")
    assert "0 errors in 2 words" in run_here(*words, "--engine=built_in", env=offline).stdout


@each_use_of("build/bench_motion")
def test_the_motion_benchmark_times_each_way(run_here, words):
    ways = re.findall(r"^(\S.*?) +\d+\.\d\d +\d+\.\d\d$", run_here(*words).stdout, re.MULTILINE)
    assert ways[:3] == ["baked, SIMD", "baked, scalar", "not baked"]


@each_use_of("ffmpeg")
def test_ffmpeg_encodes_a_film_again(run_here, words):
    run_here("build/skit", "render", "a.fountain", "--size=64x36", "--frames=0:2", "-o", "film.mp4")
    ended = run_here(*words)
    assert re.search(r"frame= *2 ", ended.stderr)


@each_use_of("scripts/demo")
def test_the_demo_makes_the_film_that_it_names(skit, built_checkout, words):
    example = built_checkout / "examples/marigold/kettle.fountain"
    example.parent.mkdir(parents=True)
    example.write_text(TINY)
    said = subprocess.check_output(words, cwd=built_checkout, env=skit.env, text=True)
    assert (built_checkout / said.split()[-1]).read_bytes()[4:8] == b"ftyp"


@each_use_of("scripts/fuzz ")
def test_the_fuzzer_finds_new_paths_through_a_reader(run_here, tmp_path, words):
    """The reader is one of the motion kit's, since the others take minutes to build."""
    if not (shutil.which("clang") and any(Path("/usr/lib").glob("llvm-*/**/libclang_rt.fuzzer*"))):
        pytest.skip("libFuzzer is absent: run scripts/install fuzz")
    said = run_here(*words, env={"FUZZ_CORPUS": str(tmp_path)}).stderr
    assert int(re.search(r"stat::number_of_executed_units: (\d+)", said)[1]) > 20
    assert int(re.findall(r" cov: (\d+)", said)[-1]) > 100
    assert any(not path.name.startswith("seed-") for path in (tmp_path / words[1]).iterdir())
    assert "figure" in run_here(words[0], "figures", statuses=(2,)).stderr


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES)
def test_the_links_on_a_page_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", FENCED.sub("", (ROOT / page).read_text()))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        assert target.exists(), link
        assert not anchor or anchor in anchors_in(target), link
