"""A show's own pictures, and lettering, as they come out in a frame."""

import base64
import gzip
import json
import struct
import subprocess

import pytest

WIDTH, HEIGHT = 320, 180
SIZE = ("--size", f"{WIDTH}x{HEIGHT}")
MAGENTA, CYAN, GREEN, BLUE = "#FF00FF", "#00FFFF", "#00FF00", "#0000FF"
SCRIPT = """\
> The Den <

INT. DEN - DAY

ADA (V.O.)
Is it on?

The radio crackles.

ADA (V.O.)
It is.
"""


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{body}</svg>'


def disc(color):
    return svg(f'<circle cx="5" cy="5" r="5" fill="{color}"/>')


def ffmpeg(*arguments):
    command = ["ffmpeg", "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True).stdout


def pixels(path):
    raw = ffmpeg("-i", path, "-frames:v", 1, "-f", "rawvideo", "-pix_fmt", "rgb24", "-")
    return list(zip(raw[0::3], raw[1::3], raw[2::3], strict=True))


def places(picture, color):
    """The columns and rows of the pixels that are nearly this colour."""
    wanted = bytes.fromhex(color[1:])
    near = (all(abs(a - b) < 50 for a, b in zip(pixel, wanted, strict=True)) for pixel in picture)
    return [(i % WIDTH, i // WIDTH) for i, is_near in enumerate(near) if is_near]


@pytest.fixture
def script(tmp_path):
    (tmp_path / "off.svg").write_text(disc(MAGENTA))
    (tmp_path / "on.svg").write_text(disc(CYAN))
    (tmp_path / "sign.svg").write_text(disc(GREEN))
    ffmpeg("-f", "lavfi", "-i", "color=blue:60x20", "-frames:v", 1, tmp_path / "logo.png")
    states = [{"id": "off"}, {"id": "on", "words": ["crackle"], "picture": "on.svg"}]
    piece = {"shape": "picture", "picture": "sign.svg", "position": [0, 0.5, 0], "sizeM": [2, 1]}
    den = {
        "id": "den",
        "sizeM": [6, 6],
        "elements": [{"id": "table", "position": [1.4, 0, -1]}],
        "dressing": [{"kind": "sign", "position": [0.3, 1, -2.99]}],
        "props": [{"id": "radio", "on": "table"}],
    }
    show = {
        "logo": "logo.png",
        "props": [{"id": "radio", "sizeM": [0.4, 0.4], "picture": "off.svg", "states": states}],
        "furniture": [{"id": "sign", "sizeM": [2, 1, 0.01], "solid": False, "pieces": [piece]}],
        "sets": [den],
    }
    (tmp_path / "show.json").write_text(json.dumps(show))
    (tmp_path / "den.fountain").write_text(SCRIPT)
    return tmp_path / "den.fountain"


@pytest.fixture
def timeline(skit, script):
    """With every shot from the front, and the files that it was made from gone."""
    compiled = skit.json("compile", script)
    for shot in compiled["scenes"][0]["shots"]:
        shot["camera"] = {"position": [0, 1.5, 3], "target": [0, 1.5, 0], "fovDeg": 36}
        shot.pop("moves", None)
    for path in script.parent.iterdir():
        path.unlink()
    return compiled


def store(timeline, folder):
    path = folder / "den.timeline.json"
    path.write_text(json.dumps(timeline))
    return path


def still(skit, timeline, frame, folder):
    skit("still", store(timeline, folder), "--frame", frame, *SIZE, "-o", folder / "still.png")
    return pixels(folder / "still.png")


def extent(found):
    columns, rows = zip(*found, strict=True)
    return max(columns) - min(columns) + 1, max(rows) - min(rows) + 1


def first_line(timeline):
    return timeline["scenes"][0]["lines"][0]


def test_a_stored_timeline_shows_its_pictures_in_their_own_shapes(skit, timeline, tmp_path):
    width, height = extent(places(still(skit, timeline, 24, tmp_path), BLUE))
    assert width == pytest.approx(3 * height, abs=4)

    before = still(skit, timeline, first_line(timeline)["startFrame"], tmp_path)
    one_metre_px = HEIGHT / 0.65 / 6
    assert extent(places(before, GREEN)) == pytest.approx((one_metre_px, one_metre_px), abs=3)
    assert places(before, MAGENTA) and not places(before, CYAN)
    after = still(skit, timeline, timeline["frames"] - 1, tmp_path)
    assert places(after, CYAN) and not places(after, MAGENTA)


def test_an_svg_is_sharp_however_close_the_camera(skit, timeline, tmp_path):
    for shot in timeline["scenes"][0]["shots"]:
        shot["camera"] = {"position": [0.8, 1.5, -2.5], "target": [0.8, 1.5, -3], "fovDeg": 2}
        shot["size"] = "ELS"  # A closer size would fade the set's colours.
    picture = still(skit, timeline, first_line(timeline)["startFrame"], tmp_path)
    row = [red for red, _, _ in picture[HEIGHT // 2 * WIDTH :][100:220]]
    assert row[0] < 10 and row[-1] > 100
    assert sum(10 < red < row[-1] - 20 for red in row) <= 2


def test_an_svg_loads_no_other_file(skit, script, tmp_path):
    other = tmp_path / "on.svg"
    names = [other.name, other, other.as_uri()]
    links = (f'<image href="{name}" width="10" height="10"/>' for name in names)
    (tmp_path / "linked.svg").write_text(svg("".join(links)))
    (tmp_path / "show.json").write_text(json.dumps({"logo": "linked.svg"}))
    run = skit("still", script, "--frame", 24, *SIZE, "-o", tmp_path / "card.png")
    assert "picture.links_out" in run.stderr
    assert not places(pixels(tmp_path / "card.png"), CYAN)


def png_header(width, height):
    return b"\x89PNG\r\n\x1a\n" + struct.pack(">I4sII", 13, b"IHDR", width, height) + bytes(9)


@pytest.mark.parametrize(
    ("name", "contents", "code"),
    [
        ("missing.png", None, "picture.unreadable"),
        (".", None, "picture.unreadable"),
        ("../outside.png", None, "file.not_local"),
        ("file:sign.svg", None, "file.not_local"),
        ("empty.png", b"", "picture.invalid"),
        ("cut.png", png_header(8, 8), "picture.invalid"),
        ("vast.png", png_header(60000, 60000), "picture.invalid"),
        ("cut.svg", disc(GREEN)[:-9].encode(), "picture.invalid"),
        ("packed.svg", gzip.compress(disc(GREEN).encode()), "picture.invalid"),
        ("heavy.png", 17 << 20, "picture.too_large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_picture_names_its_field_and_file(skit, tmp_path, name, contents, code):
    if contents is not None:
        (tmp_path / name).write_bytes(bytes(contents))
    show = {"props": [{"id": "radio", "states": [{"id": "on", "picture": name}]}]}
    (tmp_path / "show.json").write_text(json.dumps(show))
    (tmp_path / "den.fountain").write_text(SCRIPT)
    said = skit("check", tmp_path / "den.fountain", status=1)
    said = said.stdout + said.stderr
    assert f"show.json:/props/0/states/0/picture: error[{code}]" in said
    assert name in said.split(code)[1]


def test_a_stored_timeline_must_hold_its_pictures_whole(skit, timeline, tmp_path):
    pictures = timeline["library"]["pictures"]
    pictures.pop()
    pictures[0]["base64"] = base64.b64encode(b"not a picture").decode()
    codes = skit.codes(store(timeline, tmp_path), status=1)
    assert codes == ["picture.invalid", "picture.unknown"]


def rows_of_subtitle(skit, timeline, folder):
    start = first_line(timeline)["startFrame"] + 4
    films = []
    for flags in ([], ["--subtitles"]):
        frames = ("--frames", f"{start}:{start + 2}")
        skit("render", store(timeline, folder), *frames, *SIZE, *flags, "-o", folder / "film.mp4")
        films.append(pixels(folder / "film.mp4"))
    pairs = enumerate(zip(*films, strict=True))
    return {i // WIDTH for i, (plain, burnt) in pairs if abs(sum(plain) - sum(burnt)) > 150}


def test_burnt_in_subtitles_keep_clear_of_a_caption(skit, timeline, tmp_path):
    assert min(rows_of_subtitle(skit, timeline, tmp_path)) > 0.8 * HEIGHT
    span = {key: first_line(timeline)[key] for key in ("startFrame", "endFrame")}
    timeline["scenes"][0]["captions"] = [{**span, "text": "Meanwhile"}]
    assert max(rows_of_subtitle(skit, timeline, tmp_path)) < 0.2 * HEIGHT


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("Ωж مرحبا שלום नमस्ते தமிழ் สวัสดี ሰላም 竜の巣 龙 안녕 🐉", 0),
        ("\U0003fff0 and \U0003fff1", 1),
    ],
    ids=["living scripts", "unassigned"],
)
def test_only_a_letter_that_no_font_has_draws_a_warning(skit, timeline, tmp_path, text, warnings):
    timeline["scenes"][0]["captions"][0]["text"] = text
    run = skit("still", store(timeline, tmp_path), "--frame", 24, *SIZE, "-o", tmp_path / "a.png")
    assert run.stderr.count("text.no_font") == run.stderr.count("apt install fonts-") == warnings
