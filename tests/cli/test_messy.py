"""A script as people really save or type it gives the film that the clean one does."""

import json
import re
import subprocess
import unicodedata

import pytest

CLEAN = """INT. RENÉE'S CAFÉ - NIGHT

RENÉE (60s) sits at the counter, holding a mug. JO enters.

RENÉE
(dry)
You're late. I said "nine".

JO
It's 9.05.

Jo doesn't sit. Renée's jaw drops. They float 1.5 feet off the floor.

CUT TO:

EXT. STREET - DAY

Jo waves.
"""


def each_line(change):
    return "\n".join(change(line) if line else line for line in CLEAN.split("\n"))


def mixed_ends():
    ends = ("\r\n", "\r", "\r\n", "\n")
    return "".join(line + ends[i % 4] for i, line in enumerate(CLEAN.splitlines()))


SAVED = {
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": mixed_ends(),
    "no last line end": CLEAN.rstrip(),
    "trailing spaces": CLEAN.replace("\n", " \n"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0"),
    "tabs": each_line(lambda line: "\t" + line),
    "indented cues": each_line(lambda line: " " * 20 + line if line.isupper() else line),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "lower-case headings": each_line(lambda line: line.lower() if " - " in line else line),
    "a terminal's colours": each_line(lambda line: f"\x1b[1;38;5;208m{line}\x1b(B\x1b[m\x1b[K"),
    "a terminal's links": CLEAN.replace("nine", "\x1b]8;;file:///a\x1b\\nine\x1b]8;;\a"),
    "dashes in headings": CLEAN.replace(" - NIGHT", " \u2013 NIGHT").replace(" - ", "\u2014"),
    "a stray escape": CLEAN.replace("late", "\x1blate"),
    "a title page with no title": "Draft date: today\n\n" + CLEAN,
}


def film(skit, script, **options):
    """All that the renderer and the mixer are given, but for where it came from."""
    text = skit("compile", script, **options).stdout
    return json.loads(re.sub(r'"sourceLine": \d+', '"sourceLine": 0', text))


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode())
    return path


@pytest.fixture(scope="module")
def clean(skit, tmp_path_factory):
    timeline = film(skit, write(tmp_path_factory.mktemp("clean") / "a.fountain", CLEAN))
    assert len(timeline["scenes"]) == 2
    assert timeline["scenes"][0]["actors"][0]["floats"]
    return timeline


@pytest.mark.parametrize("how", SAVED)
def test_however_it_is_saved(skit, clean, tmp_path, how):
    assert film(skit, write(tmp_path / "a.fountain", SAVED[how])) == clean


def test_a_terminals_codes_in_an_episode_are_neither_said_nor_shown(skit, clean, tmp_path):
    text = skit("direct", write(tmp_path / "a.fountain", CLEAN)).stdout
    coloured = text.replace("late", r"\u001b[31mlate\u001b[0m")
    assert coloured != text
    assert film(skit, write(tmp_path / "a.episode.json", coloured)) == clean


@pytest.mark.parametrize("name", ["jo ", " jo", "jo\u00a0"])
def test_a_space_beside_an_id_is_pointed_out(skit, tmp_path, name):
    people = [{"id": "old jo"}, {"id": name, "age": "old"}]
    show = write(tmp_path / "show.json", json.dumps({"characters": people}))
    said = skit("direct", write(tmp_path / "a.fountain", CLEAN), "--show", show).stderr
    assert re.findall(r"json:(\S+): warning\[json\.stray_space", said) == ["/characters/1"]
    table = write(tmp_path / "clips.json", json.dumps({"clips": [{"name": name, "base": "wave"}]}))
    said = skit("clip", "build", table, "-o", tmp_path / "a.glb").stderr
    assert "/clips/0: warning[json.stray_space]" in said


def test_curly_quotes_are_kept_in_the_words_and_change_nothing_else(skit, clean, tmp_path):
    curly = CLEAN.replace("'", "\u2019").replace('"nine"', "\u201cnine\u201d")
    text = json.dumps(film(skit, write(tmp_path / "a.fountain", curly)), ensure_ascii=False)
    assert "You\u2019re" in text
    assert json.loads(re.sub("[\u201c\u201d]", r'\\"', text.replace("\u2019", "'"))) == clean


@pytest.mark.parametrize("name", ["A.FOUNTAIN", "my draft (2).Txt", "сценарий/脚本.spmd"])
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_whatever_it_is_called(skit, clean, tmp_path, name, locale):
    assert film(skit, write(tmp_path / name, CLEAN), env={"LC_ALL": locale}) == clean


@pytest.mark.parametrize("locale", ["de_DE", "tr_TR"])
def test_in_a_locale_with_decimal_commas(skit, clean, tmp_path, locale):
    made = subprocess.run(
        ["localedef", "-i", locale, "-f", "UTF-8", tmp_path / locale],
        capture_output=True,
        check=False,
    )
    if made.returncode:
        pytest.skip("the locales package is absent")
    env = {"LOCPATH": str(tmp_path), "LC_ALL": locale}
    point = subprocess.run(["locale", "decimal_point"], env=env, capture_output=True, check=True)
    assert point.stdout == b",\n"
    script = write(tmp_path / "a.fountain", CLEAN)
    assert film(skit, script, env={**env, "XDG_CACHE_HOME": str(tmp_path)}) == clean
