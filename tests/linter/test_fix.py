"""`lint --fix` and `--diff` as users run them."""

import json
import os
from pathlib import Path

import pytest

from nfogen.api.lint import lint
from nfogen.diagnostics import Edit, Fix, InputError
from nfogen.files.editing import compatible, edited
from nfogen.linter.fixing import with_fixes_made

from support.linting import write_set
from support.sets import header, road

RULES = ("--select", "year-as-date,speed-without-unit,trailing-space,town-flag-on-tram")
YEAR = "introduction_date: 1965;"
DATE = "introduction_date: date(1965, 1, 1);"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes and links")


def test_fix_makes_what_is_certain_and_reports_the_rest(project):
    files = {"main.nml": road(f"{YEAR} speed_limit: 50; name: string(STR_A);"), "lang/english.lng": "STR_A :Way \t\n"}
    write_set(project, files)
    assert "`--fix` can make 2 fixes." in project.run("lint", "main.nml", *RULES).stdout
    findings = json.loads(project.run("lint", "main.nml", *RULES, "--format", "json").stdout)["findings"]
    assert [each["rule"] for each in findings if not each["fixable"]] == ["speed-without-unit"]

    result = project.run("lint", "main.nml", "--fix", "--strict", *RULES)
    assert result.exit_code == 1 and "`--fix` made 2 fixes in 2 files.\n1 warning." in result.stdout
    assert f"{DATE} speed_limit: 50;" in Path("main.nml").read_text() and f"{DATE} speed" in result.stdout
    assert "STR_A :Way\n" in Path("lang/english.lng").read_text()
    assert "--fix" not in project.run("lint", "main.nml", "--fix", *RULES).stdout


def test_diff_shows_a_patch_and_writes_nothing(project):
    before = f"{header()}{road(YEAR).strip()}".replace("\n", "\r\n")
    project.write("main.nml", before)
    result = project.run("lint", "main.nml", "--diff")
    first, second = before.split("\r\n")
    assert result.stdout_bytes.decode() == (
        f"--- main.nml\n+++ main.nml\n@@ -1,2 +1,2 @@\n {first}\r\n-{second}\n\\ No newline at end of file\n"
        f"+{second.replace(YEAR, DATE)}\n\\ No newline at end of file\n"
    )
    assert (result.exit_code, result.stderr) == (1, "`--fix` would make 1 fix in 1 file.\n")
    assert Path("main.nml").read_bytes() == before.encode()
    assert project.run("lint", "main.nml", "--diff", "--ignore", "year-as-date").exit_code == 0


@pytest.mark.parametrize(
    ("encoding", "mark"), [("utf-8", "\ufeff"), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff"), ("cp1252", "")]
)
def test_all_else_in_a_file_stays_as_it_was_saved(project, encoding, mark):
    text = f"{mark}{header()}// é\r\n#define A \\\r\n 1\r" + road(f"/* Straße */ {YEAR}\r\n")
    project.write("main.nml", text.encode(encoding))
    project.run("lint", "main.nml", "--fix", *RULES)
    assert Path("main.nml").read_bytes() == text.replace(YEAR, DATE).encode(encoding)


def test_a_new_line_gets_the_files_line_end():
    edit = Edit("a", 1, 2, 2, 1, "b\n", "x\ny\n")
    assert edited("a", b"ab\r\nc\r\n", [edit]) == b"ax\r\ny\r\nc\r\n"


@pytest.mark.parametrize(
    "text",
    [
        f"#define DATED {YEAR}\n" + road("DATED"),
        "#define YEAR 1965\n" + road("introduction_date: YEAR;"),
        "#define SAME(x) x\n" + road(f"SAME({YEAR})"),
        '# 1 "other.pnml"\n' + road(YEAR),
        "#define UNUSED\n#line 2\n" + road(YEAR),
        road(YEAR).replace("\n", " // nfogen: ignore\n"),
    ],
)
def test_text_from_a_macro_or_another_program_is_left_alone(project, text):
    write_set(project, {"main.nml": text})
    linted = lint("main.nml", fix=True, select=["year-as-date"])
    assert not linted.files and len(linted.findings) == ("ignore" not in text)


def included_twice(project, part, second="FEAT_TRAMTYPES", between=""):
    item = 'item({}) {{ property {{ label: "{}";\n#include "part.pnml"\n}} }}\n'
    project.write("part.pnml", part)
    write_set(project, {"main.nml": item.format("FEAT_TRAMTYPES", "AAAA") + between + item.format(second, "BBBB")})
    project.run("lint", "main.nml", "--fix")
    return Path("part.pnml").read_text()


def test_a_file_that_is_included_twice_is_fixed_once(project):
    assert included_twice(project, YEAR) == DATE
    assert included_twice(project, f"#ifndef SEEN\n#define SEEN\n{YEAR}\n#endif\n").count(DATE) == 1


def test_a_fix_is_not_made_if_only_one_inclusion_needs_it(project):
    flags = "FLAGS: bitmask(ROADTYPE_FLAG_TOWN_BUILD);"
    part = f"#ifndef FLAGS\n#define FLAGS tramtype_flags\n#endif\n{flags}"
    assert included_twice(project, part, "FEAT_ROADTYPES", "#undef FLAGS\n#define FLAGS roadtype_flags\n") == part
    assert "bitmask();" in included_twice(project, part)
    flags = "tramtype_flags: TRAMTYPE_FLAG_HIDDEN;"
    assert included_twice(project, flags, between="#define TRAMTYPE_FLAG_HIDDEN 8\n") == flags


def test_of_fixes_that_overlap_only_the_first_is_made():
    def fix(file, *place):
        return Fix("", (Edit(file, *place, "", ""),))

    fixes = [
        fix("a", 1, 5, 3, 2),
        fix("./a", 2, 1, 2, 2),
        fix("a", 3, 2, 3, 2),
        fix("a", 3, 3, 3, 4),
        fix("b", 2, 1, 2, 2),
    ]
    assert compatible([*fixes, fixes[-1]]) == [fixes[0], *fixes[3:]]


def test_a_fix_that_would_break_the_set_is_not_written(project):
    write_set(project, {"main.nml": "#define date nothing\n" + road(YEAR)})
    result = project.run("lint", "main.nml", "--fix")
    assert result.exit_code == 2 and "would not compile, so nothing was written" in result.stderr
    assert YEAR in Path("main.nml").read_text()


@pytest.mark.parametrize("round_of_the_save", [0, 1])
def test_a_file_that_is_saved_meanwhile_is_not_replaced(project, round_of_the_save):
    write_set(project, {"main.nml": road(YEAR + " name: string(STR_A);"), "lang/english.lng": "STR_A :Way \n"})
    rounds = [lint("main.nml", select=["trailing-space"]), lint("main.nml", select=["unused-block"])]

    def lint_while_the_user_saves(contents):
        if bool(contents) == round_of_the_save:
            project.write("lang/english.lng", "##grflangid 0x01\nSTR_A :Other\n")
        return rounds[bool(contents)]

    with pytest.raises(InputError, match="changed while"):
        with_fixes_made(lint_while_the_user_saves)


@posix_only
def test_a_link_stays_and_the_file_keeps_its_mode(project):
    real = project.write("real/source.nml", header() + road(YEAR))
    real.chmod(0o750)
    Path("main.nml").symlink_to(real)
    project.run("lint", "main.nml", "--fix", *RULES)
    assert Path("main.nml").is_symlink() and DATE in real.read_text() and real.stat().st_mode & 0o777 == 0o750
    assert os.listdir("real") == ["source.nml"]


def test_a_read_only_file_is_left_alone(project, monkeypatch):
    write_set(project, {"main.nml": road(YEAR)})
    monkeypatch.setattr(os, "access", lambda _, mode: mode != os.W_OK)  # The superuser may write to any file.
    result = project.run("lint", "main.nml", "--fix", *RULES)
    assert result.exit_code == 2 and "read-only" in result.stderr and YEAR in Path("main.nml").read_text()
