"""A newcomer's slips: mistyped names, the wrong kind of file, and input from a pipe."""

import io
import json
import re
import socket
import subprocess
import zipfile

import pytest

SCRIPT = "INT. CAFÉ - DAY\n\nADA\nHello there.\n\nAda waves.\n"
FDX = """<?xml version="1.0" encoding="UTF-8"?>
<FinalDraft><Content>
<Paragraph Type="Scene Heading"><Text>INT. ROOM - DAY</Text></Paragraph>
<Paragraph Type="Character"><Text>ADA</Text></Paragraph>
<Paragraph Type="Dialogue"><Text>Hello there.</Text></Paragraph>
</Content></FinalDraft>
"""


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("rendre a", "render"),
        ("lsit sets", "list"),
        ("help exprot", "export"),
        ("--verison", "--version"),
        ("render a -o a.mp4 --draf", "--draft"),
        ("render a -o a.mp4 --szie=64x64", "--size"),
        ("render a -o a.mp4 -size 64x64", "--size"),
        ("edit a --udno", "--undo"),
        ("clip biuld a", "build"),
        ("export a -o b --format stem", "stems"),
        ("direct a --director modle", "model"),
        ("direct a --unplayed narate", "narrate"),
        ("direct a --model-api opena", "openai"),
        ("schema epsiode", "episode"),
        ("list gesture", "gestures"),
    ],
)
def test_a_mistyped_name_suggests_the_right_one(skit, tmp_path, typed, meant):
    assert f'did you mean "{meant}"?' in skit(*typed.split(), status=2, cwd=tmp_path).stderr


EPISODE = """{"schemaVersion": "1.7", "characters": [{"id": "ada"}], "scenes": [{
  "id": "s01", "set": "kitchen", "cast": [{"character": "ada", "at": "wall"}],
  "props": [{"id": "drink", "kind": "bottle"}],
  "cues": [
    {"type": "gesture", "id": "hello", "character": "ada", "gesture": "wave"},
    {"type": "prop", "id": "p", "character": "ada", "prop": "drink", "action": "take"},
    {"type": "sound", "id": "s", "sound": "thud", "at": {"after": "hello"}}]}]}"""


@pytest.mark.parametrize(
    "field",
    ["set", "character", "at", "kind", "type", "gesture", "prop", "action", "sound", "after"],
)
def test_a_mistyped_name_in_an_episode_suggests_the_right_one(skit, tmp_path, field):
    found = re.search(rf'"{field}": "(\w+)', EPISODE)
    path = tmp_path / "a.episode.json"
    path.write_text(f"{EPISODE[: found.end()]}x{EPISODE[found.end() :]}")
    assert f'did you mean "{found[1]}"?' in skit("compile", path, "--strict", status=1).stderr


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sheet a.episode.json --character adda -o a.png", "ada"),
        ("strip a.episode.json --cue helo -o a.png", "hello"),
        ('edit a.episode.json {"op":"set_flaot"}', "set_float"),
        ('edit a.episode.json {"op":"remove_cue","id":"helo"}', "hello"),
        ("clip build clips.json -o a.glb", "wave"),
        ("clip strip good.json helo -o a.png", "hello"),
    ],
)
def test_a_mistyped_name_for_a_command_suggests_the_right_one(skit, tmp_path, typed, meant):
    (tmp_path / "a.episode.json").write_text(EPISODE)
    (tmp_path / "clips.json").write_text('{"clips": [{"name": "hello", "base": "wvae"}]}')
    (tmp_path / "good.json").write_text('{"clips": [{"name": "hello", "base": "wave"}]}')
    assert f'did you mean "{meant}"?' in skit(*typed.split(), status=1, cwd=tmp_path).stderr


def test_a_name_that_is_like_none_gets_the_choices(skit, kettle):
    said = skit("export", "a", "-o", "b", "--format", "premiere", status=2).stderr
    assert "the choices are: srt, vtt, otio, stems, board" in said
    assert f"skit render {kettle}" in skit(kettle, status=2).stderr


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ('{"title": "A",\n}', "comma"),
        ('{"scenes": [1, ]}', "comma"),
        ('// mine\n{"title": "A"}', "comments"),
        ('```json\n{"title": "A"}\n```', "```"),
        ("{'title': 'A'}", "double quotes"),
        ('{"title": \u201cA\u201d}', "double quotes"),
        ('{"title": "a/', None),
    ],
)
def test_a_slip_in_json_is_told_how_to_be_put_right(skit, tmp_path, text, hint):
    (path := tmp_path / "a.episode.json").write_text(text)
    (found,) = skit.json("check", "--json", path, status=1)["diagnostics"]
    assert found["code"] == "json.syntax"
    assert hint in found["hint"] if hint else "hint" not in found


@pytest.mark.parametrize(
    ("typed", "near"),
    [("pilot", True), ("piolt.fountain", True), ("Pilot.fountian", True), ("plan.fountain", False)],
)
def test_a_missing_file_suggests_one_that_is_there(skit, tmp_path, typed, near):
    for name in ("pilot.fountain", "pilot.episode.json", "pilots.fountain"):
        (tmp_path / name).write_text(SCRIPT)
    hint = skit("check", tmp_path / typed, status=1).stderr.partition("hint: ")[2]
    assert hint == ('did you mean "pilot.fountain"?\n' if near else "")


def test_talk_that_is_typed_as_a_chat_is_no_title_page(skit, tmp_path):
    (path := tmp_path / "a.txt").write_text("Tom: Hello there.\nPriya: Go away!\n")
    assert skit.codes(path).count("script.not_a_cue") == 2
    path.write_text(f"Studio: Ours\nRevision: Blue\n\n{SCRIPT}")
    assert len(skit.json("parse", path)["titlePage"]) == 2


def test_a_show_can_be_checked_by_itself(skit, kettle, tmp_path):
    assert skit.codes(kettle.parent / "show.json") == []
    (tmp_path / "show.json").write_text('{"sets": [{"id": "den", "base": "kitchn"}]}')
    assert skit.codes(tmp_path / "show.json", status=1) == ["set.unknown_base"]


def zipped():
    with zipfile.ZipFile(data := io.BytesIO(), "w") as document:
        document.writestr("word/document.xml", SCRIPT)
    return data.getvalue()


NOT_SCRIPTS = {
    "a PDF": b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n%%EOF\n",
    "a Word document": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504),
    "a Word or other zipped": zipped(),
    "RTF": rb"{\rtf1\ansi INT. ROOM - DAY\par}",
    "UTF-16": SCRIPT.encode("utf-16"),
    "not UTF-8": SCRIPT.encode("utf-16-le"),
    "byte 0xC9": SCRIPT.encode("cp1252"),
}


@pytest.mark.parametrize("what", NOT_SCRIPTS)
@pytest.mark.parametrize("name", ["a.fountain", "a.docx", "a.episode.json"])
def test_a_file_that_is_not_text_is_told_how_to_be_saved(skit, tmp_path, what, name):
    (tmp_path / name).write_bytes(NOT_SCRIPTS[what])
    said = skit("check", tmp_path / name, status=1).stderr
    assert re.search(rf"{what}.*\n  hint: .*plain text.*UTF-8", said)


@pytest.mark.parametrize("name", ["a.fountain", "a.fdx", "a.episode.json", "a.timeline.json"])
def test_standard_input_gives_the_film_that_the_file_does(skit, tmp_path, name):
    (tmp_path / "a.fountain").write_text("\ufeff" + SCRIPT)
    (tmp_path / "a.fdx").write_text(FDX)
    (tmp_path / "show.json").write_text('{"style": {"characterStep": 3}}')
    skit("direct", "a.fountain", "-o", "a.episode.json", cwd=tmp_path)
    skit("compile", "a.fountain", "-o", "a.timeline.json", cwd=tmp_path)
    expected = skit.json("compile", name, cwd=tmp_path)
    assert expected["style"]["characterStep"] == 3
    for way in (
        '"$0" compile - -o - <$1',
        'cat $1 | "$0" compile /dev/stdin',
        '"$0" compile <(cat $1)',
    ):
        printed = subprocess.check_output(
            ["bash", "-c", way, skit, name], cwd=tmp_path, env=skit.env
        )
        assert json.loads(printed) == expected, way


def test_standard_input_may_be_a_socket_and_may_never_end(skit, tmp_path):
    def run(stdin, *words):
        return subprocess.run(
            [skit, *words], stdin=stdin, cwd=tmp_path, capture_output=True, text=True, check=False
        )

    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall(SCRIPT.encode())
        ours.shutdown(socket.SHUT_WR)
        assert run(theirs, "init", "-", "--update").returncode == 0
    assert json.loads((tmp_path / "show.json").read_text())["characters"][0]["id"] == "ada"
    with open("/dev/zero", "rb") as endless:
        assert "file.too_large" in run(endless, "parse", "-").stderr
    assert run(subprocess.DEVNULL, "edit", "-", "--list").returncode == 2
