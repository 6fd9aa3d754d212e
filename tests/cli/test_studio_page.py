"""The studio's page, in headless Chromium."""

import json
import random
import struct
from urllib.parse import urlsplit

import pytest
from held_voice import HeldVoice
from studio_browser import Keys, Page, faults_of, start_chromium
from studio_harness import SCRIPT, Studio, until

SAVE = Keys.CONTROL + "s"
UNDO = Keys.CONTROL + "z"
SELECT_LINE = (Keys.END, Keys.SHIFT + Keys.HOME)


@pytest.fixture(scope="module")
def chromium():
    driver = start_chromium()
    yield driver
    driver.quit()


@pytest.fixture
def visit(skit, chromium, tmp_path):
    """Opens a studio on a file with this content, and its page."""
    opened = []

    def start(content=SCRIPT, name="tea.fountain", env=None):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode())
        studio = Studio(skit, tmp_path / name, env=env)
        opened.append(studio)
        return studio, Page(chromium, studio)

    yield start
    faults = faults_of(chromium)
    chromium.get("about:blank")
    for studio in opened:
        studio.stop()
    assert not faults


def frame(page):
    return page.call("store.js", "m.store.frame")


def outline(studio):
    return studio.ask("GET", "cut")["outline"]


def cue_saying(studio, text):
    cues = [cue for scene in outline(studio)["scenes"] for cue in scene["cues"]]
    return next(cue for cue in cues if cue.get("text") == text)


def paste(page, text):
    page.run(
        """const clipboardData = new DataTransfer();
           clipboardData.setData('text/plain', arguments[0]);
           clipboardData.setData('text/html', '<h1>Markup</h1>');
           const init = { clipboardData, bubbles: true, cancelable: true };
           document.activeElement.dispatchEvent(new ClipboardEvent('paste', init));""",
        text,
    )


def test_a_line_is_clicked_rewritten_saved_and_played(visit):
    studio, page = visit()
    page.shows_cut(1)
    page.line("Only if it is hot.").click()
    assert frame(page) == cue_saying(studio, "Only if it is hot.")["startFrame"]
    assert page.lit() == ["BO", "Only if it is hot."]

    new = "Only in a bucket, with a straw."
    page.keys(*SELECT_LINE)
    page.keys(new)
    assert page.texts("#standing") == ["Not saved"]
    page.keys(SAVE)
    page.shows_cut(2)
    assert studio.path.read_text() == SCRIPT.replace("Only if it is hot.", new)
    line, fps = cue_saying(studio, new), outline(studio)["fps"]
    assert int(page.video()["currentTime"] * fps) == line["startFrame"]

    page.keys(Keys.CONTROL + Keys.ENTER)
    playing = until(lambda: frame(page) > line["startFrame"] + 2 and page.video())
    assert new in studio.subtitles(playing["name"])
    assert page.lit() == ["BO", new]


def test_another_editors_save_keeps_the_playhead_on_its_line(visit, tmp_path):
    studio, page = visit()
    page.shows_cut(1)
    page.line("Only if it is hot.").click()
    page.keys(Keys.ESCAPE)
    page.keys("...")
    before = frame(page)

    draft = tmp_path / "draft"
    draft.write_text("EXT. PARK - DAY\n\nBO\nOnly if it is fine.\n\n" + SCRIPT)
    draft.replace(studio.path)
    page.shows_cut(2)
    assert frame(page) == cue_saying(studio, "Only if it is hot.")["startFrame"] + 3 > before
    assert page.lit() == ["BO", "Only if it is hot."]

    page.keys(Keys.HOME, " ")
    until(lambda: page.lit() == ["ADA", "Tea?"], "the film to play on into its second scene")

    page.driver.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
    )
    page.keys("d")
    whole = studio.send("GET", f"/{studio.token}/media/{studio.filmed(1)['reels']['0']}").data
    film = tmp_path / "tea.mp4"
    until(lambda: film.exists() and film.read_bytes() == whole, "the download")


def test_notes_are_marked_in_place_and_text_stays_text(visit):
    markup = "<img src=x onerror=alert(1)>"
    action = "Ada waves. Bo recalibrates\nthe *manifold*."
    text = f"Title: {markup}\n\n{SCRIPT.replace('Tea?', markup)}\n{action}\n\n[[ unclosed\n"
    studio, page = visit(text)
    page.shows_cut(1)
    assert page.lines() == text.split("\n")
    assert page.texts("#title") == [markup]
    assert page.run("return document.querySelectorAll('main img').length") == 0

    underlined = """return [...CSS.highlights.get('unplayed')].map(
        ({ startContainer, startOffset, endContainer, endOffset }) =>
            [startContainer.data.slice(startOffset), endContainer.data.slice(0, endOffset)])"""
    assert page.run(underlined) == [["Bo recalibrates", "the *manifold"]]
    assert "end the note with ]]" in page.line("[[ unclosed").get_attribute("data-note")
    page.keys(Keys.F8)
    assert page.lit() == action.split("\n")

    studio.path.write_text("Title: Nothing\n")
    until(lambda: page.find("#fault").is_displayed(), "the error")
    assert "last good film" in page.find("#fault").text
    assert page.video()["name"].startswith("cut-1-")


def test_typing_undo_paste_and_input_methods_keep_the_files_form(visit):
    original = "\ufeff" + SCRIPT.replace("\n", "\r\n").replace("Tea?\r\n", "Tea?  \n")
    studio, page = visit(original)
    page.line("Only if it is hot.").click()
    page.keys(Keys.END, Keys.ENTER, Keys.ENTER, "ADA", Keys.SHIFT + Keys.ENTER)
    page.driver.execute_cdp_cmd(
        "Input.imeSetComposition", {"text": "おちゃ", "selectionStart": 3, "selectionEnd": 3}
    )
    page.driver.execute_cdp_cmd("Input.insertText", {"text": "お茶"})
    assert page.line("お茶").get_attribute("data-kind") == "dialogue"
    typed = page.lines()

    paste(page, "!\r\n\r\n  <b>Bo</b>  nods. ")
    assert page.lines() == [*typed[:-2], "お茶!", "", "  <b>Bo</b>  nods. ", ""]
    page.keys("X")
    assert page.lines()[-2] == "  <b>Bo</b>  nods. X"
    page.keys(UNDO, UNDO)
    assert page.lines() == typed
    page.keys(SAVE)
    expected = (original + "\r\nADA\r\nお茶\r\n").encode()
    until(lambda: studio.path.read_bytes() == expected, "the save")

    page.keys(*[UNDO] * 8)
    assert page.lines() == original[1:].replace("\r", "").split("\n")


def test_any_paste_over_any_selection_gives_the_text_that_it_should(visit):
    _, page = visit("")
    page.find("#script[contenteditable=true]").click()
    rng, text = random.Random(7), ""
    pieces = ["\n", "\n", "\n\n", "ADA", " ", "  ", "\t", "(low)", "INT. HALL", "a & b", "\u00a0"]
    select = "getSelection().setBaseAndExtent(...[...arguments].flatMap((at) => m.pointAt(...at)))"
    for _ in range(25):
        start = rng.randint(0, len(text))
        end = min(len(text), start + rng.choice([0, 0, 1, 5, 20]))
        points = [(text.count("\n", 0, i), i - text.rfind("\n", 0, i) - 1) for i in (start, end)]
        page.call("editor.js", select, *points)
        pasted = "".join(rng.choices(pieces, k=rng.randint(1, 6)))
        paste(page, pasted)
        before, text = text, text[:start] + pasted + text[end:]
        assert "\n".join(page.lines()) == text, (before, start, end, pasted)


def test_lines_are_set_as_skit_reads_them(skit, root, visit):
    _, page = visit()
    for script in sorted(root.glob("examples/**/*.fountain")):
        kinds = page.call("fountain.js", "m.classify(arguments[0])", script.read_text().split("\n"))
        read = {each["line"]: each["type"] for each in skit.json("parse", script)["elements"]}
        assert {line: kinds[line - 1] for line in read} == read


def test_combining_keeps_every_line_that_either_side_wrote(visit):
    _, page = visit()
    rng = random.Random(3)

    def rewrite(lines, author):
        lines = list(lines)
        for i in range(rng.randint(0, 3)):
            at = rng.randint(0, len(lines))
            lines[at : at + rng.randint(0, 2)] = [f"{author} {i}", ""][: rng.randint(0, 2)]
        return lines

    bases = [rng.choices(["", "", "ADA", "BO", *"abcdefgh"], k=12) for _ in range(300)]
    cases = [(base, rewrite(base, "mine"), rewrite(base, "theirs")) for base in bases]
    aligned = page.call("diff.js", "arguments[0].map((each) => m.alignThree(...each))", cases)
    combined = page.call("conflict.js", "arguments[0].map(m.combine)", aligned)
    for (base, mine, theirs), both in zip(cases, combined, strict=True):
        assert {*mine, *theirs} - {*base} <= {*both}
        if base in (mine, theirs):
            assert both == (theirs if mine == base else mine)


def test_a_conflict_loses_neither_version(visit):
    studio, page = visit()

    def clash(line, mine, theirs):
        page.line(line).click()
        page.keys(*SELECT_LINE)
        page.keys(mine)
        studio.path.write_text(theirs)
        until(lambda: page.find("#conflict-bar").is_displayed(), "the conflict")
        page.keys(SAVE)
        until(lambda: page.find("#conflict").is_displayed(), "the dialog")
        assert studio.path.read_text() == theirs

    clash("Tea?", "Milk?", SCRIPT.replace("Tea", "Gin").replace("hot", "cold"))
    assert page.texts("#differences td") == [
        "Milk?",
        "Gin?",
        "Only if it is hot.",
        "Only if it is cold.",
    ]
    page.find("#combine").click()
    both = SCRIPT.replace("Tea?", "Gin?\n/* In the studio:\nMilk?\n*/").replace("hot", "cold")
    until(lambda: studio.path.read_text() == both, "the combined script")

    clash("Gin?", "Rum?", SCRIPT)
    page.find("#set-aside").click()
    page.line("Tea?")
    assert studio.path.read_text() == SCRIPT
    assert (studio.path.parent / "tea.copy-1.fountain").read_text() == both.replace("Gin", "Rum")


def test_the_panels_work_from_the_keyboard(visit):
    studio, page = visit(SCRIPT + "\nEveryone floats.\n")
    page.shows_cut(1)

    def tab_to(key):
        for _ in range(30):
            if page.run("return document.activeElement.dataset.key") == key:
                return
            page.keys(Keys.TAB)
        pytest.fail(f"Tab never reaches {key}")

    def the_float():
        return next(c for c in outline(studio)["scenes"][0]["cues"] if c["type"] == "float")

    def settled(holds):
        until(holds, "the edit")
        until(
            lambda: page.call("store.js", "m.store.cut.number") == studio.ask("GET", "state")["cut"]
        )

    page.keys("t", Keys.DOWN, Keys.RIGHT)
    assert page.lit() == ["BO", "Only if it is hot."]
    page.keys(Keys.ENTER)
    assert page.texts("#panel h2") == ["Bo"]
    picture = page.find(".turnaround img[src]").get_attribute("src")
    sheet = studio.send("GET", urlsplit(picture).path).data
    assert struct.unpack(">II", sheet[16:24]) == (1920, 1200), "panels.css crops this by the pixel"
    tab_to("Hat")
    page.keys(Keys.END)
    hat = page.find("[data-key=Hat]").get_attribute("value")
    settled(lambda: outline(studio)["characters"][1]["look"]["hat"] == hat)
    until(lambda: page.find(".turnaround img").get_attribute("src") != picture, "a new picture")
    assert page.run("return document.activeElement.dataset.key") == "Hat"
    page.find("[data-key=Pace]").send_keys(Keys.END)
    settled(lambda: outline(studio)["characters"][1]["voice"]["rate"] == 2)

    page.keys("2")
    tab_to("Height")
    page.keys(Keys.RIGHT, Keys.RIGHT)
    settled(lambda: the_float()["heightM"] == 0.4)
    page.keys(UNDO)
    settled(lambda: the_float()["heightM"] < 0.4)

    page.keys("1")
    page.find("input[value=ECU]").send_keys(" ")
    settled(lambda: "ECU" in [shot["size"] for shot in outline(studio)["scenes"][0]["shots"]])
    until(lambda: page.texts("#panel h2") == ["Extreme close-up"], "the playhead's shot to change")
    assert "ECU" in json.dumps(
        json.loads((studio.path.parent / "tea.episode.json").read_text())["scenes"]
    )

    page.keys("4")
    assert "Bo's look and voice changed" in page.texts(".changes b")
    page.find("[aria-label*='character bo']").click()
    settled(lambda: outline(studio)["characters"][1]["voice"]["rate"] != 2)

    studio.path.write_text("INT. KITCHEN - DAY\n\nAda waves.\n")
    page.find(".dropped li")
    page.find("[data-key='Forget these']").click()
    until(lambda: not page.texts(".dropped li"), "the dropped edits to go")

    page.keys("?")
    assert page.find("#help").is_displayed()
    page.keys(Keys.ESCAPE)
    nodes = page.driver.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
    controls = [n for n in nodes if n["role"]["value"] in ("button", "slider", "textbox", "option")]
    assert len(controls) > 15
    assert all(control["name"]["value"] for control in controls)


FINAL_DRAFT = """<?xml version="1.0" encoding="UTF-8"?>
<FinalDraft DocumentType="Script"><Content>
<Paragraph Type="Scene Heading"><Text>INT. KITCHEN - DAY</Text></Paragraph>
<Paragraph Type="Character"><Text>ADA</Text></Paragraph>
<Paragraph Type="Dialogue"><Text>Tea?</Text></Paragraph>
<Paragraph Type="Character"><Text>BO</Text></Paragraph>
<Paragraph Type="Dialogue"><Text>Only if it is hot.</Text></Paragraph>
</Content></FinalDraft>
"""


@pytest.mark.parametrize(
    "name", ["tea.fdx", "one-line.fdx", "tea.episode.json", "tea.timeline.json"]
)
def test_other_inputs_are_shown_as_a_script_to_read(skit, visit, tmp_path, name):
    content = FINAL_DRAFT.replace("\n", "") if name == "one-line.fdx" else FINAL_DRAFT
    if name.endswith(".json"):
        (tmp_path / "source.fountain").write_text(SCRIPT)
        command = "direct" if "episode" in name else "compile"
        content = skit(command, tmp_path / "source.fountain").stdout
    studio, page = visit(content, name)
    page.line("Only if it is hot.").click()
    assert page.lit() == ["BO", "Only if it is hot."]
    assert frame(page) == cue_saying(studio, "Only if it is hot.")["startFrame"]
    page.keys("xq", SAVE)
    assert page.lines()[2:] == SCRIPT.splitlines()[2:]
    assert studio.path.read_text() == content


@pytest.mark.parametrize("content", [None, ""])
def test_a_new_script_is_invited_and_its_first_save_makes_a_film(visit, content):
    studio, page = visit(content)
    until(lambda: page.texts("#curtain-words") == ["Write a scene, then save"], "an invitation")
    assert not page.find("#fault").is_displayed()
    assert studio.path.exists() == (content is not None)
    page.find("#script").click()
    page.keys("ADA", Keys.ENTER, "Tea?", SAVE)
    page.shows_cut(1)
    assert studio.path.read_text().split() == ["ADA", "Tea?"]


def test_playing_waits_at_the_end_of_what_is_spoken_and_then_goes_on(visit, tmp_path):
    voice = HeldVoice(tmp_path)
    studio, page = visit(None, voice.script.name, voice.env)
    page.shows_cut(1)
    spoken = outline(studio)["frames"]
    page.keys(" ")
    until(lambda: page.run("return document.querySelector('video:not([hidden])').ended"))
    assert frame(page) == spoken - 1
    voice.release()
    until(lambda: frame(page) > spoken, "the second scene to play")


def test_the_playhead_finds_its_line_once_a_new_cut_has_grown_to_it(visit, tmp_path):
    voice = HeldVoice(tmp_path)
    voice.release()
    studio, page = visit(None, voice.script.name, voice.env)
    studio.filmed()
    until(lambda: page.call("store.js", "m.store.cut?.scenesLeft === 0"), "the whole cut")
    page.line("Wait for me.").click()
    voice.hold_again()
    added = "INT. HALL - DAY\n\nAda waves.\n\nINT. LOFT - DAY\n\nADA\nWait up.\n\n"
    voice.script.write_text(voice.script.read_text().replace("DISSOLVE TO:\n\n", added))
    page.shows_cut(2)
    assert len(outline(studio)["scenes"]) == 2
    voice.release()
    until(lambda: page.lit() == ["ADA", "Wait for me."], "the playhead's line")
