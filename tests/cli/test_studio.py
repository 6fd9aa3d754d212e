"""The studio's server: who it answers, and what it does to the user's files."""

import hashlib
import json
import signal
import socket
from pathlib import Path

import pytest
from held_voice import HeldVoice
from studio_harness import SCRIPT, Studio, until

FLOATING = SCRIPT + "\nEveryone floats.\n"


def script_in(folder, text=SCRIPT, name="tea.fountain"):
    path = folder / name
    path.write_text(text, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def idle(skit, tmp_path_factory):
    """One whose film is made, for tests that change nothing."""
    with Studio(skit, script_in(tmp_path_factory.mktemp("idle"))) as studio:
        studio.filmed()
        yield studio


@pytest.fixture
def studio(skit, tmp_path):
    with Studio(skit, script_in(tmp_path, FLOATING)) as running:
        yield running


def cut_after(studio, number):
    studio.state_when(lambda state: state["cut"] > number)
    return studio.ask("GET", "cut")


def cues_of(cut, kind):
    scenes = cut["outline"]["scenes"]
    return [cue for scene in scenes for cue in scene["cues"] if cue["type"] == kind]


def test_the_page_is_served_under_a_strict_policy(idle):
    page = idle.send("GET", f"/?token={idle.token}")
    assert page.status == 200
    policy = page.getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert page.getheader("Set-Cookie") is None
    assert b"://" not in page.data


def test_it_listens_on_loopback_alone(idle):
    rows = [row.split() for row in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    listening = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{idle.port:04X}")]
    assert listening == [f"0100007F:{idle.port:04X}"]


def test_nothing_is_served_without_the_token(idle):
    almost = idle.token[:-1] + ("0" if idle.token[-1] != "0" else "1")
    targets = ["/", "/?token=", "/script", "/main.js", "//script", f"/script?token={idle.token}"]
    for wrong in (almost, idle.token[:-1], idle.token + "0"):
        targets += [f"/?token={wrong}", f"/{wrong}/script"]
    assert {target: idle.send("GET", target).status for target in targets} == dict.fromkeys(
        targets, 403
    )


@pytest.mark.parametrize(
    ("header", "value", "status"),
    [
        ("Host", "localhost:{port}", 200),
        ("Host", "studio.example:{port}", 403),
        ("Host", "127.0.0.1.example:{port}", 403),
        ("Host", "127.0.0.1", 403),
        ("Origin", "http://127.0.0.1:{port}", 200),
        ("Origin", "http://studio.example", 403),
        ("Origin", "http://127.0.0.1:{port}0", 403),
        ("Origin", "null", 403),
    ],
)
def test_host_and_origin_must_be_its_own(idle, header, value, status):
    headers = {header: value.format(port=idle.port)}
    assert idle.send("GET", f"/{idle.token}/script", **headers).status == status
    if status == 403:
        body = json.dumps({"text": "Gone.", "base": idle.ask("GET", "script")["revision"]})
        assert idle.send("PUT", f"/{idle.token}/script", body, **headers).status == 403
        assert idle.path.read_text() == SCRIPT


def test_no_other_file_is_served(idle):
    for path in ["media/../../tea.fountain", "media/%2e%2e%2f%2e%2e%2ftea.fountain", "../http.c"]:
        assert idle.send("GET", f"/{idle.token}/{path}").status == 404


def test_a_malformed_request_is_refused(idle):
    for path in ["script", "wants"]:
        for body in ["", "{", "[]", '{"text": 1, "base": "", "scene": 0}', b'{"text": "\xff"}']:
            assert idle.send("PUT", f"/{idle.token}/{path}", body).status == 400
    assert idle.send("PUT", f"/{idle.token}/script", Content_Length=str(2**30)).status == 413
    assert idle.path.read_text() == SCRIPT


def test_the_film_is_served_in_ranges(idle):
    target = f"/{idle.token}/media/{idle.filmed()['reels']['0']}"
    film = idle.send("GET", target).data
    size = len(film)
    for asked, first, end in [
        ("10-19", 10, 20),
        ("100-", 100, size),
        ("-5", size - 5, size),
        (f"7-{size * 2}", 7, size),
    ]:
        part = idle.send("GET", target, Range=f"bytes={asked}")
        assert (part.status, part.data) == (206, film[first:end])
        assert part.getheader("Content-Range") == f"bytes {first}-{end - 1}/{size}"
    beyond = idle.send("GET", target, Range=f"bytes={size}-")
    assert (beyond.status, beyond.getheader("Content-Range")) == (416, f"bytes */{size}")
    for ignored in ["bytes=9-2", "bytes=0-1,5-6", "bytes=-", "lines=1-2"]:
        assert idle.send("GET", target, Range=ignored).data == film


def test_its_film_is_the_one_that_render_makes(skit, idle, tmp_path):
    skit("render", idle.path, "--size", "192x108", "--draft", "-o", tmp_path / "tea.mp4")
    served = idle.send("GET", f"/{idle.token}/media/{idle.filmed()['reels']['0']}")
    assert served.data == (tmp_path / "tea.mp4").read_bytes()


def test_a_script_changed_on_disk_is_not_overwritten(studio):
    base = studio.ask("GET", "script")["revision"]
    theirs = FLOATING.replace("Tea", "Gin")
    studio.path.write_text(theirs)
    conflict = studio.ask("PUT", "script", {"text": "Mine.", "base": base}, status=409)
    assert conflict["text"] == studio.path.read_text() == theirs

    names = [studio.ask("POST", "copy", {"text": text})["name"] for text in ("One.", "Two.")]
    assert [(studio.path.parent / name).read_text() for name in names] == ["One.", "Two."]
    studio.ask("PUT", "script", {"text": "Both.", "base": conflict["revision"]})
    assert studio.path.read_text() == "Both."

    studio.path.write_bytes(b"caf\xe9")
    unreadable = studio.ask("PUT", "script", {"text": "Mine.", "base": base}, status=409)
    studio.ask("PUT", "script", {"text": "Mine.", "base": unreadable["revision"]}, status=409)
    assert studio.path.read_bytes() == b"caf\xe9"


def test_a_broken_show_keeps_the_last_good_film(studio):
    good = studio.filmed()
    show = studio.path.parent / "show.json"
    show.write_text('{"style": ')
    until(lambda: "error" in [d["severity"] for d in studio.ask("GET", "report")["diagnostics"]])
    broken = studio.state_when(lambda state: not state["work"])
    assert (broken["cut"], broken["reels"]) == (good["cut"], good["reels"])
    assert "Only if it is hot." in studio.subtitles(good["reels"]["0"])
    show.unlink()
    cut_after(studio, good["cut"])


def test_the_scene_at_the_playhead_comes_first_and_a_save_cancels_the_rest(skit, tmp_path):
    long_scene = "INT. HALL - DAY\n\nAda waits.\n\n" + "Ada walks to the door. Ada sits.\n\n" * 150
    script = script_in(tmp_path, long_scene + SCRIPT)
    with Studio(skit, script, "--no-cache") as studio:
        studio.state_when(lambda state: (state["work"] or {}).get("stage") == "frames")
        studio.ask("PUT", "wants", {"scene": 2, "people": []})
        first = studio.state_when(lambda state: state["reels"])
        assert list(first["reels"]) == ["2"]

        studio.state_when(lambda state: state["work"]["job"] == "film")
        script.write_text(long_scene + SCRIPT.replace("hot", "green"))
        seen = set()
        state = studio.state_when(
            lambda state: seen.update(state["reels"]) or state["cut"] == 2 and state["reels"]
        )
        assert seen == {"2"}
        assert "Only if it is green." in studio.subtitles(state["reels"]["2"])

        assert studio.stop() == -signal.SIGINT
    assert [path.name for path in studio.temporary.iterdir()] == ["fetched.mp4"]


def test_a_scene_is_shown_while_a_later_one_is_still_being_spoken(skit, tmp_path):
    voice = HeldVoice(tmp_path)
    with Studio(skit, voice.script, env=voice.env) as studio:
        first = studio.state_when(lambda state: state["reels"])
        assert (first["cut"], first["scenesLeft"], list(first["reels"])) == (1, 1, ["1"])
        assert "Is it tea?" in studio.subtitles(first["reels"]["1"])
        voice.release()
        whole = studio.filmed()
        assert (whole["cut"], whole["scenesLeft"]) == (1, 0)
        assert len(studio.ask("GET", "cut")["outline"]["scenes"]) == 2
        film = tmp_path / "a.mp4"
        skit("render", voice.script, "--size", "192x108", "--draft", "-o", film, env=voice.env)
        served = studio.send("GET", f"/{studio.token}/media/{whole['reels']['0']}")
        assert served.data == film.read_bytes()

        voice.hold_again()
        voice.script.write_text(voice.script.read_text().replace("tea", "gin").replace("me", "us"))
        changed = studio.state_when(lambda state: state["cut"] == 2 and state["reels"])
        assert "Is it gin?" in studio.subtitles(changed["reels"]["1"])
        voice.release(status=1)
        stopped = studio.state_when(lambda state: not state["work"])
        assert (stopped["scenesLeft"], stopped["reels"]) == (1, changed["reels"])
        found = studio.ask("GET", "report")["diagnostics"]
        assert [row["code"] for row in found if row["severity"] == "error"] == ["piper.failed"]


def test_the_next_studio_clears_the_films_of_a_killed_one_but_not_of_a_running_one(skit, studio):
    studio.filmed()
    (running,) = studio.temporary.iterdir()
    with Studio(skit, studio.path) as killed:
        killed.filmed()
        killed.stop(signal.SIGKILL)
    assert len(list(studio.temporary.glob("**/*scene-0.mp4"))) == 2
    Studio(skit, studio.path).stop()
    assert list(studio.temporary.iterdir()) == [running]


def test_an_edit_lasts_through_rewrites_and_can_be_undone(studio):
    episode = studio.path.parent / "tea.episode.json"
    cut = cut_after(studio, 0)
    assert not episode.exists()
    ops = [{"op": "set_float", "id": cues_of(cut, "float")[0]["id"], "heightM": 0.8}]
    studio.ask("POST", "edit", {"ops": ops, "base": "another script"}, status=409)
    studio.ask("POST", "edit", {"ops": ops, "base": cut["revision"]})

    def wait_for(heights, text=None):
        if text:
            studio.path.write_text(text)
        revision = hashlib.sha256(studio.path.read_bytes()).hexdigest()
        until(
            lambda: (now := studio.ask("GET", "cut"))["revision"] == revision
            and [cue["heightM"] for cue in cues_of(now, "float")] == heights
        )
        return studio.ask("GET", "report")

    rewritten = FLOATING.replace("ADA\nTea?", "Ada waves.\n\nADA\nCoffee?")
    assert not wait_for([0.8], rewritten)["dropped"]
    assert "Coffee?" in episode.read_text()

    assert [change["kind"] for change in wait_for([], SCRIPT)["dropped"]] == ["cue"]
    assert not wait_for([0.8], rewritten)["dropped"]

    studio.ask("POST", "undo")
    wait_for([0.3])
    assert "Coffee?" in [cue["text"] for cue in cues_of(studio.ask("GET", "cut"), "line")]
    studio.ask("POST", "redo")
    wait_for([0.8])

    studio.stop()
    left = {path.name for path in studio.path.parent.iterdir()}
    assert left == {"tea.fountain", episode.name, f".{episode.name}.undo", "temporary"}


def test_a_refused_edit_says_why(studio):
    ops = [{"op": "set_look", "character": "ada", "hat": "saucepan"}]
    body = {"ops": ops, "base": cut_after(studio, 0)["revision"]}
    refusal = studio.ask("POST", "edit", body, status=422)
    assert "saucepan" in refusal["diagnostics"][0]["message"]


@pytest.mark.parametrize(("command", "kind"), [("direct", "episode"), ("compile", "timeline")])
def test_a_later_stage_is_never_rewritten_as_fountain(skit, idle, tmp_path, command, kind):
    path = tmp_path / f"tea.{kind}.json"
    skit(command, idle.path, "-o", path)
    before = path.read_bytes()
    with Studio(skit, path) as studio:
        cut = cut_after(studio, 0)
        studio.ask("PUT", "script", {"text": SCRIPT, "base": cut["revision"]}, status=405)
        assert path.read_bytes() == before
        ops = [{"op": "set_voice", "character": "ada", "rate": 1.5}]
        status = 200 if kind == "episode" else 405
        studio.ask("POST", "edit", {"ops": ops, "base": cut["revision"]}, status=status)
        assert (path.read_bytes() == before) == (kind == "timeline")


@pytest.mark.parametrize("by", [signal.SIGTERM, signal.SIGHUP])
def test_it_tidies_up_with_a_request_half_sent(studio, by):
    with socket.create_connection(("127.0.0.1", studio.port)) as waiting:
        waiting.sendall(b"GET /")
        assert studio.stop(by) == -by
    assert not list(studio.temporary.iterdir())


def test_what_stops_it_starting_is_said(skit, idle, tmp_path):
    assert "file.unreadable" in skit("studio", tmp_path / "absent.fdx", status=1).stderr
    taken = skit("studio", idle.path, "--port", idle.port, status=1)
    assert f"cannot listen on port {idle.port}" in taken.stderr
    skit("studio", idle.path, "--port", 70000, status=2)
