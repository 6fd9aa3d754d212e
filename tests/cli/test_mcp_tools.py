"""What each of skit mcp's tools does and refuses, and how much it says."""

import base64
import json
import struct

import jsonschema
import pytest
from mcp_wire import META, SCRIPT, Wire, files_in, request

EPISODE = {"episode": "a.episode.json"}
REWRITE = {"op": "set_line", "id": "d01", "text": "Let go."}
MOST_BYTES = 24000


@pytest.fixture
def wire(skit, tmp_path):
    with Wire(skit, tmp_path, "--cache", skit.env["XDG_CACHE_HOME"] + "/skit") as running:
        running.call("direct_script", text=SCRIPT, script="a.fountain")
        yield running


def tools_of(wire):
    listed = wire.ask(request(1, "tools/list", _meta=META))["result"]["tools"]
    return {tool["name"]: tool for tool in listed}


def cues_of(outline):
    return [cue for scene in outline["scenes"] for cue in scene["cues"]]


def said(wire):
    return [cue["text"] for cue in cues_of(wire.call("read_outline", **EPISODE, find="line"))]


def pages(wire, name, **arguments):
    offset = 0
    while offset is not None:
        result = wire.result(name, **arguments, offset=offset)
        assert len(result["content"][0]["text"]) < MOST_BYTES
        yield result["structuredContent"]
        offset = result["structuredContent"].get("nextOffset")


def png_size(result):
    image = result["content"][0]
    assert (image["type"], image["mimeType"]) == ("image", "image/png")
    assert len(image["data"]) < 1_000_000
    return struct.unpack(">II", base64.b64decode(image["data"])[16:24])


def test_the_schemas_are_the_librarys(skit, wire):
    tools = tools_of(wire)
    for tool in tools.values():
        jsonschema.Draft202012Validator.check_schema(tool["inputSchema"])
    schema = tools["edit_episode"]["inputSchema"]
    assert schema["properties"]["ops"]["items"]["oneOf"] == skit.json("schema", "edit")["oneOf"]
    fits = jsonschema.Draft202012Validator(schema).is_valid
    high = {"op": "set_float", "id": "u1", "at": {"with": "d01"}, "heightM": 2}
    assert fits(EPISODE | {"ops": [high, REWRITE]})
    assert not fits(EPISODE | {"ops": [high | {"heightM": 3}]})
    assert not fits(EPISODE | {"ops": [high | {"at": {"during": "d01"}}]})


def test_tools_that_say_they_only_read_change_nothing(wire, tmp_path):
    needed = EPISODE | {"script": "a.fountain", "frame": 0, "kind": "sets"}
    before = {name: (tmp_path / name).read_bytes() for name in files_in(tmp_path)}
    readers = [tool for tool in tools_of(wire).values() if tool["annotations"]["readOnlyHint"]]
    assert len(readers) > 5
    for tool in readers:
        arguments = {key: needed[key] for key in tool["inputSchema"]["required"]}
        result = wire.result(tool["name"], **arguments)
        assert not result["isError"], result
        assert json.loads(result["content"][-1]["text"]) == result["structuredContent"]
    assert {name: (tmp_path / name).read_bytes() for name in files_in(tmp_path)} == before


def test_a_bad_call_is_a_result_that_names_its_fault(wire):
    for name, arguments, code in [
        ("check", {}, "argument.missing"),
        ("check", EPISODE | {"strict": True}, "argument.unknown"),
        ("check", {"episode": 7}, "argument.invalid"),
        ("check", {"episode": "a.episode.json\0"}, "argument.invalid"),
        ("check", {"episode": "none.episode.json"}, "file.unreadable"),
        ("direct_script", {}, "argument.missing"),
        ("direct_script", {"script": "a.fountain", "episode": "show.json"}, "argument.invalid"),
        ("direct_script", {"text": SCRIPT, "script": "run.sh"}, "argument.invalid"),
        ("edit_episode", EPISODE | {"ops": []}, "argument.invalid"),
        ("edit_episode", {"episode": "a.fountain", "ops": [REWRITE]}, "input.not_episode"),
        ("list_stock", {"kind": "teapots"}, "argument.invalid"),
        ("read_outline", EPISODE | {"scene": "s09"}, "scene.unknown"),
        ("read_outline", EPISODE | {"scene": 9}, "scene.out_of_range"),
        ("read_outline", EPISODE | {"character": "bo"}, "character.unknown"),
        ("read_screenplay", {"script": "a.episode.json"}, "input.not_script"),
        ("see_still", EPISODE | {"frame": 0.5}, "argument.invalid"),
        ("see_still", EPISODE | {"frame": 99999}, "frame.out_of_range"),
        ("see_still", EPISODE | {"frame": 0, "size": "big"}, "argument.invalid"),
        ("see_strip", EPISODE | {"cue": "d99"}, "cue.unknown"),
        ("render", EPISODE | {"output": "a.fountain"}, "output.unknown_kind"),
        ("export", EPISODE | {"format": "srt", "output": "a.fountain"}, "argument.invalid"),
    ]:
        assert wire.refusal(name, **arguments) == [code], (name, arguments)


def test_a_scene_is_known_by_its_id_or_its_number_and_null_is_nothing(wire):
    outlines = [wire.call("read_outline", **EPISODE, scene=s) for s in ("s01", 1, 1.0, "1", None)]
    assert all(outline == outlines[0] for outline in outlines)


def test_text_replaces_a_script_only_when_asked_and_sound(wire, tmp_path):
    script, other = tmp_path / "a.fountain", SCRIPT.replace("Hold on", "Voilà ☕")
    assert wire.refusal("direct_script", text=other, script="a.fountain") == ["script.exists"]
    wire.refusal("direct_script", text=" \n", script="a.fountain", replace=True)
    wire.call("direct_script", text=other, script="a.fountain", replace=True, dryRun=True)
    assert (script.read_text(), said(wire)) == (SCRIPT, ["Hold on."])
    wire.call("direct_script", text=other, **EPISODE, replace=True)
    assert wire.call("read_screenplay", script="a.fountain")["text"] == other
    assert said(wire) == ["Voilà ☕."]


def test_a_rewrite_keeps_edits_and_lists_those_that_it_cannot(wire):
    wire.call("edit_episode", **EPISODE, ops=[REWRITE])
    assert [change["id"] for change in wire.call("read_changes", **EPISODE)["changes"]] == ["d01"]
    longer = SCRIPT + "\nAda reconciles the accounts.\n"
    report = wire.call("direct_script", text=longer, **EPISODE, replace=True)
    assert (len(report["kept"]), said(wire)) == (1, ["Let go."])
    assert ("action.unplayed", 12) in [(row["code"], row["line"]) for row in report["diagnostics"]]
    mute = SCRIPT.replace("ADA\nHold on.\n", "")
    assert len(wire.call("direct_script", text=mute, **EPISODE, replace=True)["dropped"]) == 1


def test_an_edit_can_be_tried_undone_and_done_again(wire):
    assert wire.call("edit_episode", **EPISODE, ops=[REWRITE], dryRun=True)["changes"]
    wire.refusal("edit_episode", **EPISODE, ops=[REWRITE, {"op": "remove_cue", "id": "none"}])
    assert said(wire) == ["Hold on."]
    wire.call("edit_episode", **EPISODE, ops=[REWRITE])
    wire.call("undo_edit", **EPISODE)
    assert said(wire) == ["Hold on."]
    wire.call("undo_edit", **EPISODE, redo=True)
    assert said(wire) == ["Let go."]


def test_a_look_is_changed_by_the_stock_librarys_names(wire):
    hat = wire.call("list_stock", kind="wardrobe")["hat"][-1]
    wire.call("edit_episode", **EPISODE, ops=[{"op": "set_look", "character": "ada", "hat": hat}])
    (ada,) = wire.call("read_outline", **EPISODE, character="ada")["characters"]
    assert ada["look"]["hat"] == hat


def test_every_kind_of_stock_is_listed_briefly(skit, wire):
    for kind in tools_of(wire)["list_stock"]["inputSchema"]["properties"]["kind"]["enum"]:
        (page,) = pages(wire, "list_stock", kind=kind)
        assert sum(map(len, page.values())) == len(skit.json("list", kind))
    found = wire.call("list_stock", kind="verbs", find="CURTSY")["rows"]
    assert any("curtsy" in row["phrases"] for row in found)


def test_the_outline_has_the_timelines_frames_from_the_films_start(skit, wire, tmp_path):
    wire.call("direct_script", text=f"{SCRIPT}\n{SCRIPT}", script="b.fountain")
    skit("compile", tmp_path / "b.episode.json", "-o", tmp_path / "b.timeline.json")
    timed = json.loads((tmp_path / "b.timeline.json").read_text())["scenes"][1]
    for name in "b.timeline.json", "b.episode.json":
        outline = wire.call("read_outline", episode=name, scene="s02")
        jsonschema.validate(outline, tools_of(wire)["read_outline"]["outputSchema"])
        (scene,) = outline["scenes"]
        for key in "cues", "shots":
            assert [(row["id"], row["startFrame"] - timed["startFrame"]) for row in scene[key]] == [
                (row["id"], row["startFrame"]) for row in timed[key]
            ]
    close = {"op": "set_shot", "id": "mine", "size": "ECU", "at": {"with": "d01"}}
    wire.call("edit_episode", **EPISODE, ops=[close])
    shots = wire.call("read_outline", **EPISODE)["scenes"][0]["shots"]
    assert [(s["size"], s["cue"]) for s in shots if s.get("asked") == "mine"] == [("ECU", "d01")]


def test_a_long_script_comes_a_page_at_a_time_with_nothing_lost(skit, wire, tmp_path):
    scene = "INT. KITCHEN - DAY\n\nADA nods.\n\nAda reconciles the accounts once more.\n\n"
    text = scene * 190 + "Ada shrugs.\n\n" * 200 + "Ada floats.\n"
    report = wire.call("direct_script", text=text, script="b.fountain")
    assert (report["sceneCount"], report["moreDiagnostics"] > 100) == (190, True)
    assert len(json.dumps(report)) < MOST_BYTES / 4

    long = {"episode": "b.episode.json"}
    whole = json.loads((tmp_path / "b.episode.json").read_text())["scenes"]
    listed = [scene for page in pages(wire, "read_outline", **long) for scene in page["scenes"]]
    assert [scene["id"] for scene in listed] == [scene["id"] for scene in whole]
    last = list(pages(wire, "read_outline", **long, scene=190))
    assert len(last) > 1
    assert [c["id"] for page in last for c in cues_of(page)] == [c["id"] for c in whole[-1]["cues"]]
    (found,) = pages(wire, "read_outline", **long, find="float")
    assert [scene["number"] for scene in found["scenes"]] == [190]
    nods = pages(wire, "read_outline", **long, find="gesture")
    assert sum(cue["gesture"] == "nod" for page in nods for cue in cues_of(page)) == 190

    checked = pages(wire, "check", episode="b.fountain", find="action.unplayed")
    assert sum(len(page["diagnostics"]) for page in checked) == 190
    assert wire.refusal("see_strip", **long) == ["strip.too_long"]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_long_screenplay_is_read_back_whole(wire, tmp_path, ending):
    text = SCRIPT.replace("\n", ending) * 600
    (tmp_path / "b.fountain").write_bytes(text.encode())
    assert wire.call("read_screenplay", script="b.fountain", line=15)["text"].startswith(
        "ADA" + ending
    )
    read, line = [], 1
    while line:
        page = wire.call("read_screenplay", script="b.fountain", line=line)
        read.append(page["text"])
        line = page.get("nextLine")
    assert (len(read), "".join(read)) == (3, text)


def test_a_still_is_the_commands_own_unless_it_is_too_large_to_send(skit, wire, tmp_path):
    png = tmp_path / "still.png"
    skit("still", tmp_path / "a.episode.json", "--frame", 30, "--size", "320x180", "-o", png)
    image = wire.result("see_still", **EPISODE, frame=30, size="320x180")["content"][0]
    assert base64.b64decode(image["data"]) == png.read_bytes()
    width, height = png_size(wire.result("see_still", **EPISODE, frame=30, size="2560x2560"))
    assert 720 < width == height < 2560


def test_outputs_are_named_after_the_episode_and_the_part(wire, tmp_path):
    assert wire.call("export", **EPISODE, format="srt")["output"] == "a.srt"
    assert "Hold on." in (tmp_path / "a.srt").read_text()
    film = wire.call("render", **EPISODE, scene="s01", startFrame=2, endFrame=6, size="64x36")
    assert film["bytes"] == (tmp_path / "a-scene-1-from-2.mp4").stat().st_size
