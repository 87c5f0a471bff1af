"""`nfogen fmt` as users run it."""

import os
from pathlib import Path

import pytest

import nfogen

from support.sets import header

MESSY, TIDY = "if(a){\nb=1;}", "if (a) {\n    b = 1;\n}\n"


def test_check_diff_and_format(project):
    for name, text in {"src/a.pnml": MESSY, "src/B.NML": TIDY, "src/.git/c.nml": MESSY, "src/d.txt": MESSY}.items():
        project.write(name, text)
    path = os.path.join("src", "a.pnml")
    result = project.run("fmt", "--check", "src", "src/a.pnml")
    assert (result.exit_code, result.stdout) == (
        1,
        f"Would format {path}\nWould format 1 file. Already formatted: 1 file.\n",
    )
    result = project.run("fmt", "--diff", "src")
    assert result.exit_code == 1 and "+    b = 1;\n" in result.stdout and Path(path).read_text() == MESSY
    assert project.run("fmt", "src").exit_code == 0
    assert Path(path).read_text() == TIDY and Path("src/.git/c.nml").read_text() == MESSY
    assert project.run("fmt", "--check", "src").exit_code == 0


@pytest.mark.parametrize(("mark", "encoding"), [("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("", "cp1252")])
def test_the_encoding_and_line_ends_stay(project, mark, encoding):
    def saved(text):
        return f"{mark}// Straße\n{text}".replace("\n", "\r\n").encode(encoding)

    project.write("a.nml", saved(MESSY))
    project.run("fmt", "a.nml")
    assert Path("a.nml").read_bytes() == saved(TIDY)


@pytest.mark.skipif(os.name != "posix", reason="needs modes and links")
def test_a_link_stays_and_the_file_keeps_its_mode(project):
    real = project.write("real/a.nml", MESSY)
    real.chmod(0o640)
    Path("link.nml").symlink_to(real)
    project.run("fmt", "link.nml")
    assert Path("link.nml").is_symlink() and real.read_text() == TIDY and real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("name", "content", "code", "words"),
    [
        ("part.pnml", b"BUS(a)\nBUS(b)", 0, "part.pnml:1:6: warning: the file was left alone: expected `;`"),
        ("broken.nml", b"a = ;", 2, "broken.nml:1:5: error: the file was left alone: unexpected `;`"),
        ("english.lng", b"##grflangid  0x01", 2, "only NML can be formatted"),
        ("cut.nml", b"\xff\xfea\0=", 2, "damaged UTF-16"),
    ],
)
def test_a_file_that_cannot_be_formatted_is_left_alone_and_the_others_are_not(project, name, content, code, words):
    project.write(name, content)
    project.write("good.nml", MESSY)
    result = project.run("fmt", name, "good.nml")
    assert (result.exit_code, result.stdout) == (
        code,
        "Formatted 1 file. Left alone: 1 file.\n",
    ) and words in result.stderr
    assert Path(name).read_bytes() == content and Path("good.nml").read_text() == TIDY


def test_the_style_comes_from_the_project_file_or_a_flag(project):
    project.write("nfogen.toml", '[fmt]\nindent = "tab"\nline_length = 80\n')
    path = project.write("src/a.nml", MESSY)
    project.run("fmt", path)
    assert path.read_text() == TIDY.replace("    ", "\t")
    project.run("fmt", "--indent", "2", path)
    assert path.read_text() == TIDY.replace("    ", "  ")
    assert project.run("fmt", "--indent", "0", path).exit_code == 2
    with pytest.raises(ValueError, match="line_length"):
        nfogen.fmt(path, line_length=5)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("[fmt]\nline-length = 80", "Did you mean `line_length`?"),
        ("[fmt]\nindent = true", "nfogen.toml:2:1: error: `indent` must be a number of spaces"),
        ("[format]\nindent = 2", "The style goes under `[fmt]`."),
        ("fmt = 2", "must be a table"),
    ],
)
def test_a_mistake_in_the_project_file(project, table, words):
    project.write("nfogen.toml", table)
    result = project.run("fmt", project.write("a.nml", MESSY))
    assert result.exit_code == 2 and words in result.stderr and Path("a.nml").read_text() == MESSY


def test_a_set_whose_macros_see_its_layout_builds_the_same(project):
    project.write("nfogen.toml", '[build]\nsource = "main.pnml"\n')
    project.write("macros.h", "#define path(x) #x\n#define all(...) #__VA_ARGS__\n#define HERE __LINE__\n")
    project.write("main.pnml", f'#include "macros.h"\n{header()}#include "a.pnml"\n#include "b.pnml"\n')
    project.write("a.pnml", "replace(1,path(gfx/sheet)){[0,0]}error(NOTICE,USED_WITH,all(a,b));")
    project.write("gfx/sheet", Path("gfx/sheet.png").read_bytes())
    project.write("b.pnml", "param[0]=1;param[1]=HERE;")
    before = nfogen.compile("main.pnml").grf
    assert "Formatted 1 file" in project.run("fmt", "a.pnml").stdout
    assert "depends on `__LINE__`" in project.run("fmt", "b.pnml").stderr
    assert nfogen.compile("main.pnml").grf == before
