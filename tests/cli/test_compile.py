"""`nfogen compile`: nmlc's flags, exit codes and output files."""

import hashlib
import os
import subprocess
import sys

import pytest

import nfogen

from support.sets import header, road

SOURCE = header() + 'replace(1313, "gfx/sheet.png") { [0, 0] }\n' + road("name: string(STR_A);")


@pytest.fixture
def grf(project):
    project.write("main.nml", SOURCE)
    return nfogen.compile("main.nml").grf


def written(project):
    return sorted(path.name for path in project.folder.iterdir() if path.is_file() and path.name != "main.nml")


@pytest.mark.parametrize(
    ("flags", "files"),
    [
        ([], ["main.grf"]),
        (["--grf", "a.grf"], ["a.grf"]),
        (["--grf=a.grf", "-o", "b.GRF", "-n"], ["a.grf", "b.GRF"]),
        (["-M"], ["main.dep"]),
        (["-M", "--grf", "a.grf"], ["a.dep", "a.grf"]),
        (["--nfo", "a.nfo"], ["a.nfo"]),
        (["--md5", "a.md5", "-p", "DOS", "-l", "lang", "--default-lang", "english.lng"], ["a.md5", "main.grf"]),
    ],
)
def test_outputs(project, grf, flags, files):
    result = project.run("compile", *flags, "main.nml")
    assert (result.exit_code, result.output, written(project)) == (0, "", files)
    assert all((project.folder / name).read_bytes() == grf for name in files if name.lower().endswith(".grf"))


def test_md5_leaves_out_the_images(project, grf):
    project.run("compile", "--md5", "sum", "main.nml")
    identifying = grf[: 14 + int.from_bytes(grf[10:14], "little")]
    assert (project.folder / "sum").read_text() == hashlib.md5(identifying).hexdigest() + "\n"


def test_make_rules_need_no_images_and_keep_names_as_text(project):
    project.write("part.pnml", 'replace(1313, "new $art#1.png") { [0, 0] }')
    project.write("main.pnml", header() + '#include "part.pnml"\n')
    assert project.run("compile", "-M", "--MF", "rules", "--MT", "my set.grf", "main.pnml").exit_code == 0
    assert (project.folder / "rules").read_text().splitlines() == [
        r"my\ set.grf: new\ $$art\#1.png",
        r"my\ set.grf: part.pnml",
        r"my\ set.grf: lang/english.lng",
    ]


def test_defines_and_include_folders(project, grf):
    project.write("parts/all.pnml", SOURCE.replace("1313", "FIRST + ONE - 1"))
    project.write("top.pnml", "#include <all.pnml>\n")
    assert project.run("compile", "-DFIRST=1313", "-D", "ONE", "-I", "parts", "top.pnml").exit_code == 0
    assert (project.folder / "top.grf").read_bytes() == grf


def test_standard_input(project, grf):
    assert project.run("compile", "--grf", "piped.grf", input=SOURCE).exit_code == 0
    assert (project.folder / "piped.grf").read_bytes() == grf


def test_a_flag_without_meaning_says_so(project, grf):
    result = project.run("compile", "--clear-orphaned", "--verbosity", "1", "main.nml")
    assert result.exit_code == 0
    assert "`--clear-orphaned` has no effect" in result.stderr
    assert "`--verbosity` has no effect" in result.stderr


def test_warnings_quiet_and_strict(project, grf):
    assert "STR_B" in project.run("compile", "--list-unused-strings", "main.nml").stderr
    assert project.run("compile", "--list-unused-strings", "--quiet", "main.nml").output == ""
    (project.folder / "main.grf").unlink()
    assert project.run("compile", "--list-unused-strings", "--strict", "main.nml").exit_code == 1
    assert written(project) == []


@pytest.mark.parametrize(
    "arguments",
    [[], ["a.nml", "b.nml"], ["main.nml", "-o", "x.txt"], ["main.nml", "--grf", "main.nml"], ["--target=9"]],
)
def test_bad_usage(project, grf, arguments):
    assert project.run("compile", *arguments).exit_code == 2


@pytest.mark.parametrize(
    "arguments", [["gone.nml"], ["gfx"], ["main.nml", "--grf", "no/x.grf"], ["main.nml", "--grf=gfx"]]
)
def test_bad_paths(project, grf, arguments):
    result = project.run("compile", *arguments)
    assert (result.exit_code, "error" in result.stderr, written(project)) == (1, True, [])


def test_a_failed_build_leaves_the_old_output(project, grf):
    project.run("compile", "main.nml")
    project.write("main.nml", SOURCE + "oops")
    result = project.run("compile", "main.nml")
    assert (result.exit_code, result.stdout, "main.nml:4:" in result.stderr) == (1, "", True)
    assert (project.folder / "main.grf").read_bytes() == grf


def test_the_bytes_do_not_depend_on_the_process(project, grf):
    for seed in "12":
        subprocess.run(
            [sys.executable, "-m", "nfogen", "compile", "main.nml"], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        assert (project.folder / "main.grf").read_bytes() == grf


def test_a_console_that_is_not_utf8(project):
    project.write("main.nml", header() + road(label="道路"))
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    done = subprocess.run([sys.executable, "-m", "nfogen", "compile", "main.nml"], env=environment, capture_output=True)
    assert (done.returncode, b"main.nml:2:" in done.stderr, b"Traceback" in done.stderr) == (1, True, False)


def test_quiet_also_hides_the_warnings_of_a_failed_build(project):
    project.write("lang/german.lng", "##grflangid 0x02\nSTR_OLD :Alt\n")
    project.write("main.nml", SOURCE + "param[0] = oops;")
    loud, quiet = (project.run("compile", *flags, "main.nml").stderr for flags in ([], ["--quiet"]))
    assert ("STR_OLD" in loud, "STR_OLD" in quiet, "oops" in quiet) == (True, False, True)


def test_version(project):
    assert project.run("compile", "--version").stdout == f"nfogen, version {nfogen.__version__}\n"


def test_an_nml_output_is_accepted_and_not_written(project, grf):
    result = project.run("compile", "-o", "a.grf", "-o", "a.nml", "main.nml")
    assert (result.exit_code, "`-o a.nml` has no effect" in result.stderr, written(project)) == (0, True, ["a.grf"])
