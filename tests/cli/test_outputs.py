"""No command replaces what it reads, and none ends in a traceback when it cannot print."""

import os
import subprocess
import sys
import wave

import pytest

from support.sets import header, road, sheet
from support.watching import watching

SOURCE = """#include "part.pnml"
spriteset(s, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] }
alternative_sprites(s, ZOOM_LEVEL_NORMAL, BIT_DEPTH_32BPP, "gfx/rgb.png", "gfx/mask.png") { [0, 0, 8, 8, 0, 0] }
item(FEAT_ROADVEHS, bus) { property { sound_effect: sound("horn.wav"); } graphics { default: s; } }
"""
INPUTS = (
    *("part.pnml", "gfx/sheet.png", "gfx/rgb.png", "gfx/mask.png", "horn.wav"),
    *("lang/english.lng", "lang/german.lng", "lang/broken.lng", "custom_tags.txt"),
)
NFOGEN = [sys.executable, "-m", "nfogen"]
unix = pytest.mark.skipif(os.name != "posix", reason="it needs Unix's links and devices")


@pytest.fixture(autouse=True)
def _set(project):
    project.write("main.nml", SOURCE)
    project.write("part.pnml", header() + road())
    project.write("gfx/rgb.png", sheet().convert("RGBA"))
    project.write("gfx/mask.png", sheet(seed=1))
    project.write("lang/german.lng", "##grflangid 0x02\n")
    project.write("lang/broken.lng", "no header\n")
    project.write("custom_tags.txt", "VERSION :1\n")
    with wave.open("horn.wav", "wb") as sound:
        sound.setparams((1, 1, 11025, 0, "NONE", ""))
        sound.writeframes(bytes(64))


def contents(project):
    return {path: path.read_bytes() for path in project.folder.rglob("*") if path.is_file()}


def assert_refused(project, *arguments, words="would replace the input"):
    before = contents(project)
    result = project.run(*arguments)
    assert (result.exit_code, words in result.stderr) == (1, True), result.output
    assert contents(project) == before


@pytest.mark.parametrize("flag", ["--grf", "--nfo", "--md5", "--MF"])
def test_compile_spares_every_file_that_it_reads(project, flag):
    for name in INPUTS:
        assert_refused(project, "compile", "main.nml", flag, name)


def test_a_refused_output_keeps_the_others_unwritten(project):
    assert_refused(project, "compile", "main.nml", "-M", "--nfo", "main.nfo", "--grf", "gfx/../part.pnml")


def test_a_file_that_was_found_in_another_letter_case(project):
    project.write("main.nml", SOURCE.replace("gfx/sheet.png", r"GFX\\Sheet.PNG"))
    for flag in ("--grf", "--MF"):
        assert_refused(project, "compile", "main.nml", flag, "gfx/sheet.png")


def test_two_kinds_of_output_need_two_names(project):
    assert_refused(project, "compile", "main.nml", "--grf", "same", "--nfo", "./same", words="another output")
    assert_refused(project, "compile", "main.nml", "--md5", "main.grf", words="another output")
    assert project.run("compile", "main.nml", "--grf", "same.grf", "-o", "./same.grf").exit_code == 0


@pytest.mark.parametrize(("form", "main"), [("nfo", "out/main.nfo"), ("nml", "out/main.nml")])
def test_the_files_of_a_decoded_folder(project, form, main):
    project.run("compile", "main.nml")
    assert project.run("decode", "main.grf", "--format", form, "-o", "out").exit_code == 0
    if form == "nfo":
        project.write("out/main.kept", "damaged")
    os.rename("lang", "elsewhere")
    paths = [each for each in contents(project) if each.is_relative_to(project.folder / "out") and not each.match(main)]
    assert {".png", ".wav"} < {each.suffix for each in paths}
    for path in paths:
        assert_refused(project, "compile", main, "--grf", path)


def test_a_source_on_standard_input(project):
    before = contents(project)
    with open("main.nml") as source:
        done = subprocess.run([*NFOGEN, "compile", "--grf", "main.nml"], stdin=source, capture_output=True, text=True)
    assert (done.returncode, "would replace the standard input" in done.stderr) == (1, True)
    assert contents(project) == before


def test_decode_spares_its_grf(project):
    project.run("compile", "main.nml", "--grf", "main.nfo")
    assert_refused(project, "decode", "main.nfo", "--format", "nfo", "-o", ".", "--force")


@unix
@pytest.mark.parametrize("name", ["main.nml", "gfx/mask.png", "nfogen.toml"])
def test_preview_does_not_write_through_a_link_to_an_input(project, name):
    project.write("nfogen.toml", "")
    project.write("part.pnml", header() + 'spriteset(t, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] }' + road("", "gui: t;"))
    project.run("preview", "main.nml", "--no-baseset")
    picture = next((project.folder / "preview/sprites").iterdir())
    picture.unlink()
    picture.symlink_to(project.folder / name)
    assert_refused(project, "preview", "main.nml", "--no-baseset")


def test_preview_does_not_remove_a_sheet_that_looks_like_its_own(project):
    name = f"preview/sprites/{'0' * 24}.png"
    project.write(name, sheet())
    project.write("main.nml", SOURCE.replace("gfx/sheet.png", name))
    assert_refused(project, "preview", "main.nml", "--no-baseset")


def test_a_watching_preview_spares_a_file_that_the_build_has_not_reached(project):
    project.write("main.nml", '#error not yet\n#include "status.js"')
    project.write("status.js", header())
    assert_refused(project, "preview", "main.nml", "--no-baseset", "--watch", "-o", ".", words="not a preview")


def test_a_watch_checks_each_build(project):
    with watching("compile", "main.nml", "--grf", "later.pnml") as next_build:
        assert "Built" in next_build()
        project.write("later.pnml", "// Mine.\n")
        project.write("main.nml", SOURCE + '#include "later.pnml"\n')
        assert "would replace the input" in next_build()
    assert (project.folder / "later.pnml").read_text() == "// Mine.\n"


COMMANDS = {
    "--help": 1,
    "--version": 1,
    "compile --help": 1,
    "lint main.grf": 2,
    "lint main.grf --format sarif": 2,
    "explain": 1,
    "info main.grf --json": 1,
    "diff main.grf main.grf": 2,
    "decode main.grf --format nfo": 1,
    "preview main.grf --no-baseset": 1,
    "new started": 1,
}


def run_with(redirection, line, **options):
    command = ["sh", "-c", f'"$@" {line} {redirection}', "sh", *NFOGEN]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, **options)


def assert_one_line(done, code):
    assert (done.returncode, len(done.stderr.splitlines())) == (code, 1), done.stderr
    assert done.stderr.startswith("error: cannot write to standard output: ")


@unix
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs /dev/full")
@pytest.mark.parametrize("line", COMMANDS)
def test_a_full_standard_output(project, line):
    project.run("compile", "part.pnml", "--grf", "main.grf")
    assert_one_line(run_with(">/dev/full", line), COMMANDS[line])


@unix
@pytest.mark.parametrize("line", ["--help", "diff main.grf main.grf"])
def test_a_closed_standard_output_or_pipe(project, line):
    project.run("compile", "part.pnml", "--grf", "main.grf")
    assert_one_line(run_with(">&-", line), COMMANDS[line])
    read, write = os.pipe()
    os.close(read)
    with open(write, "wb") as pipe:
        assert_one_line(run_with("", line, stdout=pipe), COMMANDS[line])


@unix
def test_a_command_that_prints_nothing_needs_no_standard_output(project):
    assert run_with(">&-", "compile --quiet part.pnml").returncode == 0
    assert (project.folder / "part.grf").is_file()


@pytest.mark.skipif(os.name != "nt", reason="other systems have a locale that says how to print")
def test_windows_pipes_get_utf_8(project):
    project.write("дорога 道.nml", "?")
    done = subprocess.run([*NFOGEN, "lint", "дорога 道.nml"], capture_output=True)
    assert "дорога 道.nml:1:1" in (done.stdout + done.stderr).decode("utf-8")
