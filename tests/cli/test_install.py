"""Installs Skit, moves the tree, and builds programs against it from outside the checkout."""

import json
import os
import re
import shlex
import subprocess

import pytest

GAME = r"""#include <skit/figure.h>
#include <stdio.h>

int main(void)
{
    SkitDiags *diags = skit_diags_new();
    SkitClips *clips = skit_clips_open(&(SkitClipsDesc){.size = sizeof(SkitClipsDesc)}, diags);
    SkitFigureDesc desc = {.size = sizeof desc, .name = "npc_carl_seated", .title = "Carl"};
    SkitFigure *carl = clips ? skit_figure_new(clips, &desc, diags) : NULL;
    if (!carl)
        return fputs(skit_diags_text(diags, SKIT_ERROR), stderr), 1;
    skit_figure_die(carl, 10.0, true);
    skit_figure_update(carl, 12.5);
    char text[100];
    skit_figure_describe(carl, text, sizeof text);
    printf("%s Pallor %.1f.\n", text, skit_figure_pallor(carl));
    skit_figure_free(carl);
    skit_clips_close(clips);
    skit_diags_free(diags);
}
"""
GAME_SAYS = "Carl sits dead against the wall, head dropped. Pallor 0.5.\n"

FILM = r"""#include <skit/figure.h>
#include <skit/skit.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    SkitDiags *diags = skit_diags_new();
    SkitProjectDesc desc = {.size = sizeof desc, .input = argv[argc - 1]};
    SkitProject *project = skit_project_open(&desc, diags);
    SkitClips *clips = skit_clips_open(&(SkitClipsDesc){.size = sizeof(SkitClipsDesc)}, diags);
    if (!project || !clips || !skit_baked_new(clips, "walk", diags))
        return 1;
    fputs(skit_project_episode_json(project), stdout);
}
"""

FRAMES = r"""#include <skit/figure.h>
#include <stdio.h>

int main(void)
{
    SkitDiags *diags = skit_diags_new();
    SkitClips *clips = skit_clips_open(&(SkitClipsDesc){.size = sizeof(SkitClipsDesc)}, diags);
    SkitFigureDesc desc = {.size = sizeof desc, .name = "npc_carl_seated", .wounded = true};
    SkitFigure *carl = skit_figure_new(clips, &desc, diags);
    SkitBaked *blink = skit_baked_new(clips, "blink", diags);
    SkitMatrix joints[64];
    float point[3] = {0};
    char text[100];
    fputs("FRAMES\n", stderr);
    for (int frame = 0; frame < 12; frame++) {
        if (frame == 1)
            skit_figure_die(carl, 0.2, true);
        skit_figure_update(carl, frame * 0.2);
        skit_figure_matrices(carl, joints);
        skit_figure_push_out(carl, point, 0.3f);
        skit_figure_search_prompt(carl, point);
        skit_figure_blood(carl, SKIT_BLOOD_STAIN, &(SkitBlood){0});
        skit_figure_describe(carl, text, sizeof text);
        skit_baked_blend(blink, 0.1f, blink, 0.3f, 0.5f, joints);
    }
    fputs("FRAMES\n", stderr);
}
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done


class Installed:
    def __init__(self, prefix):
        self.prefix = prefix
        self.libraries = next(prefix.rglob("libskit.so")).parent
        self.env = {
            **os.environ,
            "PKG_CONFIG_LIBDIR": str(self.libraries / "pkgconfig"),
            "LD_LIBRARY_PATH": str(self.libraries),
        }

    def flags(self, *modules):
        return shlex.split(run("pkg-config", "--cflags", "--libs", *modules, env=self.env).stdout)

    def build(self, folder, source, *modules):
        (folder / "main.c").write_text(source)
        strict = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
        run("cc", *strict, "main.c", "-Wl,--no-as-needed", *self.flags(*modules), cwd=folder)
        return folder / "a.out"


@pytest.fixture(scope="module")
def installed(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", root / "build", "--prefix", folder / "first")
    return Installed((folder / "first").rename(folder / "moved"))


def test_a_twenty_line_game_links_the_motion_kit_and_nothing_of_the_film(installed, tmp_path):
    assert len(GAME.splitlines()) <= 20
    program = installed.build(tmp_path, GAME, "skit-motion")
    assert run(program, env=installed.env).stdout == GAME_SAYS
    linked = run("ldd", program, env=installed.env).stdout
    assert f"libskit-motion.so.0 => {installed.libraries}" in linked
    assert not re.search(r"lib(vulkan|av|sw|x264|cairo|pango|flite|espeak|xml|skit\.)", linked)


@pytest.mark.parametrize("modules", ["skit", "skit skit-motion", "skit-motion skit"])
def test_a_program_directs_a_script_with_libskit_alone_or_with_both(
    installed, tmp_path, skit, kettle, modules
):
    program = installed.build(tmp_path, FILM, *modules.split())
    assert run(program, kettle, env=installed.env).stdout == skit("direct", kettle).stdout


def test_the_example_directs_edits_checks_renders_and_exports_as_the_commands_do(
    installed, tmp_path, root, skit
):
    program = installed.build(tmp_path, (root / "examples/api/retake.c").read_text(), "skit")
    script = tmp_path / "a.fountain"
    script.write_text("INT. HALL - DAY\n\nADA\nUp.\n\nAda floats for a second.\n")
    op = '{"op": "set_float", "id": "a01u1", "heightM": 0.75}'
    env = {**skit.env, **installed.env, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    run(program, script, "api/a", op, env=env, cwd=tmp_path)

    episode = tmp_path / "cli" / "a.episode.json"
    skit("direct", script, "-o", episode)
    skit("edit", episode, op)
    cues = json.loads(episode.read_text())["scenes"][0]["cues"]
    assert [cue["heightM"] for cue in cues if cue["type"] == "float"] == [0.75]
    skit("render", episode, "-o", episode.with_name("a.mp4"), "--size", "320x180")
    for name in ("a.srt", "a.otio", "a-stems/", "a.pdf"):
        skit("export", episode, "-o", f"{episode.parent}/{name}", "--size", "320x180")
    for name in ("a.episode.json", "a.mp4", "a.srt", "a.otio", "a-stems/ada.wav", "a.pdf"):
        assert (tmp_path / "api" / name).read_bytes() == (episode.parent / name).read_bytes(), name


@pytest.mark.parametrize("compiler", ["cc -x c -std=c99", "c++ -x c++ -std=c++11"])
def test_each_header_compiles_alone(installed, compiler):
    headers = installed.prefix / "include"
    strict = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    run(*compiler.split(), *strict, "-I", headers, *headers.glob("skit/*.h"))


def test_a_cpp_program_links_every_function(installed, tmp_path):
    headers = list(installed.prefix.glob("include/skit/*.h"))
    source = "".join(f"#include <skit/{header.name}>\n" for header in headers)
    source += "".join(f"auto use_{name} = {name};\n" for name in declared(headers))
    (tmp_path / "main.cpp").write_text(source + "int main() {}\n")
    run("c++", "main.cpp", *installed.flags("skit"), cwd=tmp_path)


def declared(headers):
    text = "".join(header.read_text() for header in headers)
    return set(re.findall(r"^SKIT_API [^(;]*?(skit_\w+)\(", text, re.MULTILINE))


def exported(library):
    return set(run("nm", "-D", "--defined-only", "-j", library).stdout.split())


def test_the_libraries_export_what_their_headers_declare_and_no_more(installed):
    headers = installed.prefix / "include" / "skit"
    motion = [headers / f"{name}.h" for name in ("diagnostics", "clips", "baked", "figure")]
    assert exported(installed.libraries / "libskit-motion.so") == declared(motion)
    assert exported(installed.libraries / "libskit.so") == declared(headers.glob("*.h"))


def test_the_commands_call_nothing_that_a_program_cannot(installed, root):
    objects = list((root / "build" / "CMakeFiles" / "skit.dir" / "src").rglob("*.o"))
    called = set(run("nm", "--undefined-only", "-j", *objects).stdout.split())
    own = set(run("nm", "--defined-only", "-j", *objects).stdout.split())
    ours = {name for name in called - own if name.startswith("skit_")}
    assert {"skit_project_render", "skit_project_export"} <= ours
    assert ours <= exported(installed.libraries / "libskit.so")


def test_a_frame_calls_only_the_c_library(installed, tmp_path):
    program = installed.build(tmp_path, FRAMES, "skit-motion")
    # Told not to remember what it binds, the loader reports every call between libraries.
    env = {**installed.env, "LD_DEBUG": "bindings", "LD_BIND_NOT": "1"}
    setting_up, frames, _ = (
        set(re.findall(r"file \S*libskit-motion\S* \[\d+\] to \S*/lib([\w-]+)", part))
        for part in run(program, env=env).stderr.split("FRAMES\n")
    )
    assert "jansson" in setting_up
    assert frames - {"skit-motion"} == {"c", "m"}


def test_the_installed_command_stands_alone(installed, skit, kettle):
    command = installed.prefix / "bin" / "skit"
    assert "libskit" not in run("ldd", command).stdout
    assert run(command, "parse", kettle).stdout == skit("parse", kettle).stdout


def test_a_program_written_for_the_first_release_still_works(installed, tmp_path, root, skit):
    frozen = root / "tests" / "frozen"
    program = installed.build(tmp_path, (frozen / "program.c").read_text(), "skit")
    episode = tmp_path / "tea.episode.json"
    episode.write_bytes((frozen / "tea-1.6.episode.json").read_bytes())
    assert (
        run(program, episode, env={**skit.env, **installed.env}, cwd=tmp_path).stdout == "0.5 0\n"
    )
    assert json.loads(episode.read_text())["schemaVersion"] == "1.7"
    assert "Who else?" in (tmp_path / "film.srt").read_text()
    assert (tmp_path / "film.mp4").stat().st_size > 1000
