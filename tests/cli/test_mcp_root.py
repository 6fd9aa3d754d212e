"""skit mcp reads and writes only under --root. Each case works once its file is really inside."""

import json
import os
import shutil
import wave

import pytest
from mcp_wire import SCRIPT, Wire, files_in

OUTSIDE = "file.outside_root"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'
EDIT = [{"op": "set_line", "id": "d01", "text": "Let go."}]


@pytest.fixture
def inside(tmp_path):
    (tmp_path / "root").mkdir()
    (tmp_path / "root" / "a.fountain").write_text(SCRIPT)
    return tmp_path / "root"


@pytest.fixture
def outside(tmp_path):
    """Its name begins with the root's."""
    (tmp_path / "root-2").mkdir()
    (tmp_path / "root-2" / "a.fountain").write_text(SCRIPT)
    return tmp_path / "root-2"


@pytest.fixture
def wire(skit, inside):
    with Wire(skit, inside, "--size", "64x36") as running:
        yield running


def write_tone(path):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 16000, 0, "NONE", ""))
        sound.writeframes((b"\x00\x20" * 40 + b"\x00\xe0" * 40) * 200)


def move_out(path, outside):
    """Leaves a link in its place."""
    path.symlink_to(shutil.move(path, outside / f"moved-{path.name}"))


def test_no_tool_reads_a_path_that_leads_out(wire, inside, outside):
    wire.call("direct_script", script="a.fountain")
    shutil.copy(inside / "a.episode.json", outside)
    (inside / "door").symlink_to(outside)
    for name in "a.fountain", "a.episode.json":
        (inside / f"link-{name}").symlink_to(outside / name)
    ways = ["../root-2/", f"{outside}/", "door/", "link-", "door/../root-2/", "../nowhere/"]
    for way in ways:
        script, episode = {"script": f"{way}a.fountain"}, {"episode": f"{way}a.episode.json"}
        for name, arguments in [
            ("direct_script", script | {"episode": "b.episode.json"}),
            ("read_screenplay", script),
            ("edit_episode", episode | {"ops": EDIT}),
            ("see_still", episode | {"frame": 0}),
            ("export", episode | {"format": "srt", "output": "b.srt"}),
            ("render", episode | {"output": "b.mp4"}),
            *((name, episode) for name in ["undo_edit", "read_changes", "read_outline", "check"]),
            *((name, episode) for name in ["see_strip", "see_cast"]),
        ]:
            assert wire.refusal(name, **arguments) == [OUTSIDE], (way, name)
    assert wire.call("find_files")["files"] == ["a.episode.json", "a.fountain"]


def test_no_tool_writes_to_a_path_that_leads_out(wire, inside, outside):
    (inside / "door").symlink_to(outside)
    for name in "b.fountain", "b.episode.json", "b.mp4", "b.srt", "b":
        (inside / f"link-{name}").symlink_to(outside / name)
    script = {"episode": "a.fountain"}
    for way in ["../root-2/", f"{outside}/", "door/new/", "link-", "../root-2/new/../../root/"]:
        for name, arguments in [
            ("direct_script", {"text": SCRIPT, "script": f"{way}b.fountain"}),
            ("direct_script", {"script": "a.fountain", "episode": f"{way}b.episode.json"}),
            ("render", script | {"output": f"{way}b.mp4"}),
            ("export", script | {"format": "srt", "output": f"{way}b.srt"}),
            ("export", script | {"format": "stems", "output": f"{way}b"}),
            ("export", script | {"format": "stems", "output": f"{way}b/"}),
        ]:
            assert wire.refusal(name, **arguments) == [OUTSIDE], (way, arguments)
    assert [path.name for path in outside.iterdir()] == ["a.fountain"]


def test_files_that_go_with_an_output_are_held_too(wire, inside, outside):
    wire.call("direct_script", script="a.fountain")
    episode = {"episode": "a.episode.json"}
    film = episode | {"output": "frames/%04d.png", "endFrame": 2}
    cut = episode | {"format": "otio", "output": "cut.otio", "withMedia": True}
    for name, arguments, pattern in [
        ("export", episode | {"format": "stems"}, "a-stems/ada*"),
        ("render", film, "frames/0001.png"),
        ("export", cut, "cut.mp4"),
        ("edit_episode", episode | {"ops": EDIT}, ".a.episode.json.undo"),
    ]:
        wire.call(name, **arguments)
        (written,) = inside.glob(pattern)
        move_out(written, outside)
        written.write_text("somebody else's")
        assert wire.refusal(name, **arguments) == [OUTSIDE], name
        assert written.read_text() == "somebody else's"


def test_paths_and_links_that_stay_inside_work(skit, inside, tmp_path):
    (tmp_path / "alias").symlink_to(inside)
    (inside / "films").mkdir()
    (inside / "shelf").symlink_to("films")
    (inside / "b.fountain").symlink_to(inside / "a.fountain")
    with Wire(skit, tmp_path / "alias") as wire:
        for script in "b.fountain", "films/../a.fountain", f"{tmp_path}/alias/a.fountain":
            wire.call("direct_script", script=script, episode="shelf/new/a.episode.json")
    assert (inside / "films/new/a.episode.json").is_file()


def test_a_ring_of_links_is_refused(wire, inside):
    (inside / "b.fountain").symlink_to("b.fountain")
    assert wire.refusal("check", episode="b.fountain") == [OUTSIDE]


def test_a_pipe_is_not_waited_on(wire, inside):
    os.mkfifo(inside / "b.fountain")
    assert wire.refusal("check", episode="b.fountain") == ["file.unreadable"]


def furnish(skit, inside):
    """A show that names one of each kind of file. It gives the recording's path."""
    sign = {"shape": "picture", "picture": "art/sign.svg", "sizeM": [1, 1]}
    show = {
        "furniture": [{"id": "sign", "sizeM": [1, 1, 0.1], "pieces": [sign]}],
        "sounds": [{"id": "gong", "file": "gong.wav"}],
        "music": [{"id": "theme", "file": "theme.wav"}],
        "recordings": "takes",
    }
    (inside / "show.json").write_text(json.dumps(show))
    (inside / "a.fountain").write_text(f"{SCRIPT}\n[[music: theme]]\n\nA GONG.\n")
    (inside / "art").mkdir()
    (inside / "takes").mkdir()
    (inside / "art/sign.svg").write_text(SVG.format(""))
    take = inside / skit("lines", inside / "a.fountain").stdout.splitlines()[1].split('"')[1]
    for path in inside / "gong.wav", inside / "theme.wav", take:
        write_tone(path)
    cues = {"mouthCues": [{"start": 0, "end": 1, "value": "D"}]}
    take.with_suffix(".json").write_text(json.dumps(cues))


@pytest.mark.parametrize(
    ("input_name", "pattern"),
    [
        *(("a.fountain", name) for name in ["show.json", "art", "art/sign.svg", "takes"]),
        *(
            (input_name, pattern)
            for input_name in ["a.fountain", "a.timeline.json"]
            for pattern in ["gong.wav", "theme.wav", "takes/*.wav", "takes/*.json"]
        ),
    ],
)
def test_a_file_that_a_document_names_cannot_be_outside(
    skit, wire, inside, outside, input_name, pattern
):
    furnish(skit, inside)
    skit("compile", inside / "a.fountain", "-o", inside / "a.timeline.json")
    wire.call("check", episode=input_name)
    move_out(*inside.glob(pattern), outside)
    assert OUTSIDE in wire.refusal("check", episode=input_name)


def test_an_edit_does_not_read_a_show_that_is_outside(wire, inside, outside):
    (inside / "show.json").write_text("{}")
    wire.call("direct_script", script="a.fountain")
    move_out(inside / "show.json", outside)
    assert wire.refusal("edit_episode", episode="a.episode.json", ops=EDIT) == [OUTSIDE]
    assert wire.refusal("direct_script", text=SCRIPT, dryRun=True) == [OUTSIDE]


@pytest.mark.parametrize(
    ("show", "code"),
    [
        ({"music": [{"id": "theme", "file": "../root-2/theme.wav"}]}, "file.not_local"),
        ({"recordings": "../root-2"}, "file.not_local"),
        ({"characters": [{"id": "ada", "voice": {"piper": "../../model"}}]}, "voice.bad_model"),
    ],
)
def test_a_document_cannot_spell_a_way_out(wire, inside, outside, show, code):
    write_tone(outside / "theme.wav")
    (inside / "show.json").write_text(json.dumps(show))
    assert code in wire.refusal("check", episode="a.fountain")


def test_an_svg_draws_nothing_from_another_file(wire, inside, outside):
    red = '<rect width="9" height="9" fill="red"/>'
    (outside / "red.svg").write_text(SVG.format(red))
    (inside / "show.json").write_text('{"logo": "logo.svg"}')
    (inside / "a.fountain").write_text(f"Title: A\n\n{SCRIPT}")

    def title_card(body):
        (inside / "logo.svg").write_text(SVG.format(body))
        return wire.result("see_still", episode="a.fountain", frame=24, size="160x90")["content"][0]

    link = f'<image href="{(outside / "red.svg").as_uri()}" width="9" height="9"/>'
    assert title_card(link) == title_card("") != title_card(red)


@pytest.mark.parametrize("name", [".skit-cache", ".skit-cache/takes"])
def test_the_cache_cannot_be_a_way_out(wire, inside, outside, name):
    (inside / name).parent.mkdir(exist_ok=True)
    (inside / name).symlink_to(outside)
    assert wire.refusal("check", episode="a.fountain") == [OUTSIDE]
    assert [path.name for path in outside.iterdir()] == ["a.fountain"]


@pytest.mark.parametrize("options", [[], ["--no-cache"]])
def test_caches_and_temporary_files_stay_under_the_root(skit, inside, outside, options):
    elsewhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(outside))
    with Wire(skit, inside, *options, env=elsewhere | {"TMPDIR": str(outside / "none")}) as wire:
        wire.call("see_strip", episode="a.fountain")
        wire.call("render", episode="a.fountain", size="64x36")
    assert [path.name for path in outside.iterdir()] == ["a.fountain"]
    assert files_in(inside) == ["a.fountain", "a.mp4"]
    assert any((inside / ".skit-cache").iterdir()) == (not options)
