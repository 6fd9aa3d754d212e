"""Every command in the manual and in --help works as it is written, and every link leads somewhere.

A page's commands run in order, in a copy of the example show. Only their cost is changed: pictures
are tiny, films are two frames long, and a farm stops short of Slurm.
"""

import json
import re
import shlex
import shutil
import signal
import subprocess
import urllib.request

import pytest
from conftest import ROOT

PAGES = ["README.md", *sorted(f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

# What is not run here, and the file that does it instead. Anything else must be a skit command.
ELSEWHERE = {
    r"scripts/demo": "scripts/try-in-bare-root",
    r"scripts/(test|build|setup-piper)": ".ci/run",
    r"cmake --install|export PKG_CONFIG_PATH|cc |\./retake": "tests/cli/test_install.py",
    r"llama-server|export SKIT_MODEL_KEY|skit .*--model-url": "tests/cli/test_model.py",
    r"SKIT_RENEW=1": "tests/cli/test_reference.py",
}
# These install or time other programs, and no test runs them.
BY_HAND = r"sudo apt install|bench/(speed|scaling)\.py"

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
}


def commands_in(text):
    """Each line of a shell block, and then each `skit ...` in the prose."""
    for language, block in FENCED.findall(text):
        lines = block.replace("\\\n", " ").splitlines()
        if language == "sh":
            yield from (line.strip() for line in lines if line.strip())
        elif language == "console":
            yield from (line.removeprefix("$ ") for line in lines if line.startswith("$ "))
    for span in re.findall(r"`([^`]+)`", FENCED.sub("", text)):
        if span.startswith("skit "):
            yield " ".join(PLACEHOLDERS.get(word, word) for word in span.split())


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
    if re.match("|".join([*ELSEWHERE, BY_HAND]), command):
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
    commands = [command for page in PAGES for command in commands_in((ROOT / page).read_text())]
    for pattern, instead in ELSEWHERE.items():
        assert any(re.match(pattern, command) for command in commands), pattern
        assert (ROOT / instead).is_file()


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
