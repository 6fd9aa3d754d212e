"""skit edit and its file: dry runs, undo, kills, and two editors at once."""

import json
import random
import signal
import subprocess
import time

import pytest
from editing import Directed

RAISE = {"op": "set_float", "id": "a02u1", "heightM": 1}


@pytest.fixture
def episode(skit, tmp_path):
    return Directed(skit, tmp_path)


def add_pause(name):
    return json.dumps({"op": "add_cue", "scene": "s02", "type": "pause", "id": name})


def test_a_dry_run_shows_the_change_and_writes_nothing(skit, episode):
    before = episode.files()
    said = skit("edit", episode.path, json.dumps(RAISE), "--dry-run").stdout
    assert "s01: changed float a02u1: heightM 0.3 to 1" in said
    report = episode.run(json.dumps(RAISE), "--dry-run")
    assert report["changed"] and not report["written"]
    assert episode.files() == before
    assert episode.edit(RAISE)["changes"] == report["changes"]


def test_an_edit_that_changes_nothing_is_no_step(episode):
    before = episode.files()
    assert not episode.edit({**RAISE, "heightM": 0.3})["changed"]
    assert episode.files() == before


def test_ops_come_from_words_files_and_standard_input(skit, episode, tmp_path):
    ops = tmp_path / "ops.json"
    ops.write_bytes(f"\ufeff[{add_pause('p2')},\r\n{add_pause('p3')}]\r\n".encode())
    words = [skit, "edit", episode.path, add_pause("p1"), ops, "-"]
    subprocess.run(words, input=add_pause("p4").encode(), check=True)
    assert list(episode.cues(1))[-4:] == ["p1", "p2", "p3", "p4"]
    episode.refuses("file.unreadable", "missing.json")
    episode.refuses("json.syntax", "{op: 1}")
    episode.refuses("json.wrong_type", "[3]")
    skit("edit", episode.path, status=2)
    skit("edit", episode.path, "--undo", add_pause("p5"), status=2)
    assert "skit direct" in skit("edit", episode.script, add_pause("p5"), status=1).stderr


def test_undo_and_redo_restore_the_exact_bytes(episode):
    typed = json.dumps({"$schema": "episode.json", **episode.read()}, indent=1)
    episode.path.write_bytes(("\ufeff" + typed.replace("\n", "\r\n")).encode())
    states = [episode.path.read_bytes()]
    for op in (json.dumps(RAISE), add_pause("p")):
        episode.run(op)
        states.append(episode.path.read_bytes())
    assert episode.read()["$schema"] == "episode.json"
    episode.refuses("edit.nothing_to_redo", "--redo")
    assert episode.run("--undo", "--dry-run")["changes"][0]["action"] == "removed"
    for word, state in (("--undo", 1), ("--undo", 0), ("--redo", 1), ("--undo", 0)):
        report = episode.run(word)
        assert episode.path.read_bytes() == states[state]
        assert (report["canUndo"], report["canRedo"]) == (state > 0, True)
    episode.refuses("edit.nothing_to_undo", "--undo")
    assert not episode.run(add_pause("q"))["canRedo"]


def test_undo_never_loses_a_change_made_by_hand(episode):
    episode.edit(RAISE)
    episode.by_hand(lambda e: e.update(title="Mine"))
    mine = episode.path.read_bytes()
    episode.refuses("edit.changed_since", "--undo")
    episode.run(add_pause("p"))
    episode.run("--undo")
    assert episode.path.read_bytes() == mine
    episode.refuses("edit.changed_since", "--undo")
    episode.by_hand(lambda e: e.update(title="Ours"))
    episode.refuses("edit.changed_since", "--redo")


def test_the_history_is_as_private_as_the_episode_and_follows_no_link(episode, tmp_path):
    history, other = tmp_path / ".e.episode.json.undo", tmp_path / "other.txt"
    other.write_text("Not a history.")
    history.symlink_to(other)
    episode.path.chmod(0o600)
    assert episode.edit(RAISE)["canUndo"]
    assert other.read_text() == "Not a history."
    assert history.stat().st_mode & 0o777 == 0o600


def test_editors_at_once_all_land_and_can_all_be_undone(skit, episode):
    first, names = episode.path.read_bytes(), [f"p{i}" for i in range(8)]
    runs = [[skit, "edit", episode.path, add_pause(name)] for name in names]
    runs.insert(4, [skit, "direct", episode.script, "-o", episode.path])
    episode.script.write_text("\n" + episode.script.read_text())
    editors = [subprocess.Popen(run, stdout=subprocess.DEVNULL) for run in runs]
    assert [editor.wait() for editor in editors] == [0] * len(runs)
    assert set(names) <= set(episode.cues(1))
    for _ in runs:
        episode.run("--undo")
    assert episode.path.read_bytes() == first


def test_a_kill_in_mid_write_loses_nothing(skit, episode, tmp_path):
    """Each editor is killed once one of its drafts appears, at a different point after that."""
    rng, states, killed = random.Random(1), [episode.path.read_bytes()], 0
    for i in range(12):
        known = tmp_path.stat().st_mtime_ns
        run = [skit, "edit", episode.path, add_pause(f"p{i}")]
        editor = subprocess.Popen(run, stdout=subprocess.DEVNULL)
        while editor.poll() is None and tmp_path.stat().st_mtime_ns == known:
            time.sleep(0.0001)
        time.sleep(rng.uniform(0, 0.004) if i % 2 else 0)
        editor.kill()
        killed += editor.wait() == -signal.SIGKILL
        if episode.path.read_bytes() != states[-1]:
            assert f"p{i}" in episode.cues(1)
            states.append(episode.path.read_bytes())
    assert killed
    episode.edit(RAISE)
    assert sorted(episode.files()) == [".e.episode.json.undo", "e.episode.json", "s.fountain"]
    for state in reversed(states):
        episode.run("--undo")
        assert episode.path.read_bytes() == state


def test_a_kill_between_the_two_renames_leaves_the_edit_to_be_redone(episode):
    first = episode.path.read_bytes()
    episode.run(add_pause("p"))
    second = episode.path.read_bytes()
    episode.edit(RAISE)
    episode.path.write_bytes(second)  # The history has the step, and the episode does not.
    assert episode.run("--redo")["changes"][0]["id"] == "a02u1"
    episode.path.write_bytes(second)
    episode.run("--undo")
    assert episode.path.read_bytes() == first
