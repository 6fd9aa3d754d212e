"""Model sheets and line-ups."""

import json
import struct


def size_of(png):
    return struct.unpack(">II", png.read_bytes()[16:24])


def write_show(folder, characters):
    folder.mkdir(exist_ok=True)
    (folder / "show.json").write_text(json.dumps({"characters": characters}))
    return folder / "show.json"


def test_a_model_sheet_is_the_same_from_a_script_and_its_show(skit, kettle, tmp_path):
    show = kettle.parent / "show.json"
    sheets = []
    for source, who in [(kettle, "otto"), (show, "otto"), (show, "chief")]:
        skit("sheet", source, "--character", who, "-o", tmp_path / "sheet.png")
        assert size_of(tmp_path / "sheet.png") == (1920, 1200)
        sheets.append((tmp_path / "sheet.png").read_bytes())
    assert sheets[0] == sheets[1] != sheets[2]


def test_a_line_up_gains_a_row_for_each_ten_people(skit, tmp_path):
    sizes = []
    for count in (10, 20):
        show = write_show(tmp_path / str(count), [{"id": f"p{i}"} for i in range(count)])
        skit("sheet", show, "-o", tmp_path / "cast.png")
        sizes.append(size_of(tmp_path / "cast.png"))
    assert sizes[0][0] == sizes[1][0]
    assert sizes[1][1] > 1.8 * sizes[0][1]


def test_nobody_to_draw_is_an_error_and_writes_nothing(skit, kettle, tmp_path):
    out = tmp_path / "sheet.png"
    said = skit("sheet", kettle, "--character", "oto", "-o", out, status=1).stderr
    assert "character.unknown" in said and "otto" in said
    assert "sheet.nobody" in skit("sheet", write_show(tmp_path, []), "-o", out, status=1).stderr
    assert not out.exists()


def test_a_show_alone_makes_no_film(skit, kettle):
    assert "input.no_story" in skit("compile", kettle.parent / "show.json", status=1).stderr
