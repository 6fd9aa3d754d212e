"""What is installed beside the command, and the .deb of it all."""

import json
import re
import shutil
import subprocess

import pytest


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def deb(built_checkout):
    if not shutil.which("dpkg-shlibdeps") or not shutil.which("file"):
        pytest.skip("dpkg-dev or file is absent")
    run(built_checkout / "scripts" / "package")
    return next(built_checkout.glob("out/skit_*.deb"))


@pytest.fixture(scope="module")
def usr(deb):
    run("dpkg-deb", "-x", deb, deb.parent / "tree")
    return deb.parent / "tree" / "usr"


def commands(skit):
    return re.findall(r"^  ([a-z]+) ", skit("--help").stdout, re.MULTILINE)


def test_it_depends_on_what_is_linked_and_on_what_is_loaded_by_name(deb):
    depends = run("dpkg-deb", "-f", deb, "Depends")
    for package in ("libvulkan1", "libavcodec", "libflite1", "vulkan-icd", "fonts-quicksand"):
        assert package in depends


def test_apt_can_install_it_with_all_that_it_depends_on(deb):
    assert re.search(
        r"^Inst skit ", run("apt", "install", "--simulate", "--reinstall", deb), re.MULTILINE
    )


def test_it_holds_both_libraries_with_their_headers(usr):
    for name in ("skit", "skit-motion"):
        assert next(usr.rglob(f"lib{name}.so.0")).resolve().is_file()
        assert next(usr.rglob(f"{name}.pc")).is_file()
    assert (usr / "include" / "skit" / "skit.h").is_file()


def test_its_command_draws_its_example(usr, skit, kettle, tmp_path):
    example = usr / "share" / "skit" / "examples" / "marigold" / "kettle.fountain"
    options = ("--frame", "90", "--size", "320x180", "-o")
    run(usr / "bin" / "skit", "still", example, *options, tmp_path / "a.png", env=skit.env)
    skit("still", kettle, *options, tmp_path / "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_it_has_every_schema(usr, skit):
    kinds = skit("schema", "?", status=2).stderr.split("are: ")[1].strip().split(", ")
    for kind in kinds:
        stored = usr / "share" / "skit" / "schemas" / f"{kind}.schema.json"
        assert json.loads(stored.read_text()) == skit.json("schema", kind)


def test_the_manual_page_has_every_command(usr, skit):
    page = (usr / "share" / "man" / "man1" / "skit.1").read_text()
    assert re.findall(r"^\\fB([a-z]+)\\fR", page, re.MULTILINE) == commands(skit)


def test_the_shell_completes_commands_options_and_kinds(usr, skit):
    def complete(*words):
        script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _skit "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}" """
        completion = usr / "share" / "bash-completion" / "completions" / "skit"
        return run("bash", "-c", script, "-", completion, skit, *words).split()

    assert complete("") == commands(skit)
    assert complete("render", "--dr") == ["--draft"]
    assert complete("list", "ges") == ["gestures"]
    assert complete("clip", "be") == ["bench"]
    assert complete("render", "my") == []
