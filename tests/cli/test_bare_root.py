"""The package and a fresh clone each work in a minimal Debian, so no dependency is hidden."""

import os
import shutil
import subprocess

import pytest


@pytest.mark.skipif(
    not os.getenv("SKIT_BARE_ROOT") or os.geteuid() != 0,
    reason="it takes ten minutes: set SKIT_BARE_ROOT=1, and run it as root",
)
def test_the_package_and_a_clone_render_the_same_film_in_a_bare_root(root, tmp_path):
    folder = tmp_path / "roots"
    try:
        subprocess.run([root / "scripts/try-in-bare-root", folder], check=True)
        names = ("deb/root/kettle.mp4", "clone/root/demo.mp4", "clone/root/kettle.mp4")
        (film,) = {(folder / name).read_bytes() for name in names}
        assert film[4:8] == b"ftyp"
        assert not (folder / "deb/usr/bin/gcc").exists()
        assert not (folder / "clone/root/skit").exists()
    finally:
        # pytest keeps its last few folders, and these are gigabytes.
        shutil.rmtree(folder, ignore_errors=True)
