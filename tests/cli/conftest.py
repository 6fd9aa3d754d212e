"""Black-box tests: they run build/skit as a user would."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from model_stand_in import Director, StandIn

ROOT = Path(__file__).resolve().parents[2]


class Skit:
    """The command. A call fails the test unless it exits with `status`."""

    path = ROOT / "build" / "skit"

    def __init__(self, cache):
        self.env = {**os.environ, "XDG_CACHE_HOME": str(cache)}

    def __call__(self, *args, status=0, env=None, cwd=None):
        run = subprocess.run(
            [self.path, *map(str, args)],
            capture_output=True,
            text=True,
            env={**self.env, **(env or {})},
            cwd=cwd,
            check=False,
        )
        assert run.returncode == status, run.stderr
        return run

    def __fspath__(self):
        return str(self.path)

    def __str__(self):
        return str(self.path)

    def json(self, *args, **options):
        return json.loads(self(*args, **options).stdout)

    def samples(self, *args):
        return [json.loads(line) for line in self("sample", *args).stdout.splitlines()]

    def codes(self, *args, status=0):
        found = self.json("check", "--json", *args, status=status)["diagnostics"]
        return [diagnostic["code"] for diagnostic in found]


@pytest.fixture(scope="session", autouse=True)
def hangups_are_heard():
    """Under nohup, every child would inherit an ignored SIGHUP. A handler is not inherited."""
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
        signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def skit(tmp_path_factory):
    return Skit(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("../shared is absent")
    return folder


@pytest.fixture(scope="session")
def kettle():
    return ROOT / "examples" / "marigold" / "kettle.fountain"


@pytest.fixture(scope="module")
def built_checkout(tmp_path_factory):
    """Somewhere for scripts/ to write its `out`. Its build is this one, which is already made."""
    folder = tmp_path_factory.mktemp("checkout")
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    for done in ("build", "install"):
        (folder / "scripts" / done).write_text("#!/bin/sh\n")
    (folder / "build").mkdir()
    for name in ("skit", "CPackConfig.cmake"):
        (folder / "build" / name).symlink_to(ROOT / "build" / name)
    return folder


@pytest.fixture
def server():
    """A stand-in for a language model's."""
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def direct(skit, server, tmp_path):
    """Directs a scene by that model."""
    return Director(skit, server, tmp_path)


@pytest.fixture(params=["openai", "anthropic"])
def api(request):
    return ["--model-api", request.param]
