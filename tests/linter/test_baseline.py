"""A baseline hides today's findings, and no others."""

import json
import random
import shutil
from pathlib import Path

import pytest

import nfogen
from nfogen.diagnostics import InputError
from nfogen.linter.engine import baseline
from nfogen.linter.engine.baseline import Baseline

from support.grfs import rounds
from support.linting import write_set
from support.sets import road

SLOW = "speed_limit: 50;"
SPEEDS = ["speed-without-unit"]
WRITTEN = """{
  "nfogen-baseline": 1,
  "findings": [
    {"file": "../lang/english.lng", "rule": "unused-string", "block": "", "text": "STR_OLD", "severity": "note", "names": ["STR_OLD"]},
    {"file": "../main.nml", "rule": "speed-without-unit", "block": "item type_AVNU", "text": "speed_limit: 50", "severity": "warning", "names": ["speed_limit"]}
  ]
}
"""  # noqa: E501


def record(project, text, **files):
    write_set(project, {"main.nml": text, **files})
    assert project.run("lint", "main.nml", "--write-baseline", "known.json").exit_code == 0


def new_findings(project, text, select=SPEEDS):
    write_set(project, {"main.nml": text})
    return nfogen.lint("main.nml", baseline="known.json", select=select).findings


def test_the_file_and_what_lint_says_of_it(project):
    write_set(project, {"main.nml": road(SLOW), "lang/english.lng": "STR_OLD :Old\n"})
    command = ("lint", "main.nml", "--strict", "--select", "speed-without-unit,unused-string")
    result = project.run(*command, "--write-baseline", "ci/known.json")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "Wrote 2 findings to ci/known.json.")
    assert Path("ci/known.json").read_bytes() == WRITTEN.encode()

    result = project.run(*command, "--baseline", "ci/known.json")
    assert result.exit_code == 0 and result.stdout.startswith("Left out 2 findings of the baseline.\nNo new findings.")
    assert json.loads(project.run(*command, "--baseline", "ci/known.json", "--format", "json").stdout)["baselined"] == 2

    project.write("nfogen.toml", "[lint]\nbaseline = 'ci\\known.json'\n")
    assert project.run(*command).exit_code == 0
    assert project.run(*command, "--no-baseline").exit_code == 1
    Path("ci/known.json").unlink()
    assert "no such baseline" in project.run(*command).stderr
    project.run(*command, "--write-baseline", "ci/known.json")
    assert Path("ci/known.json").read_text() == WRITTEN


def test_findings_stay_known_when_the_project_is_rearranged_and_checked_out_on_windows(project, monkeypatch):
    first, second = road("speed_limit: 40+10; sort_order: 99;"), road(SLOW, label="LANE")
    record(project, "#warning soon\n" + first + second, **{"lang/german.lng": "STR_GONE :Weg\n"})
    spread = first.replace("+", " /* a */ +\n").replace("{", "{\n\t").replace(",", " , ")
    write_set(project, {"main.nml": f"\n\n{second}// More\n#warning soon\n{spread}"})
    shutil.copytree(".", elsewhere := project.folder.with_name(project.folder.name + " elsewhere"))
    for path in (elsewhere / "main.nml", elsewhere / "known.json"):
        path.write_bytes(path.read_text().replace('"main.nml"', '"Main.NML"').replace("\n", "\r\n").encode("utf-8-sig"))
    monkeypatch.chdir(elsewhere / "gfx")
    linted = nfogen.lint("../main.nml", baseline=elsewhere / "known.json")
    assert linted.findings == () and linted.baselined == Path("../known.json").read_text().count('"rule"') >= 6


def test_a_new_place_of_a_folded_finding_is_reported_and_no_other(project):
    old = road(SLOW) + road(SLOW, label="LANE")
    record(project, old)
    (found,) = new_findings(project, road(SLOW, label="NEWW") + old)
    assert (found.location.line, found.related) == (2, ())
    (found,) = new_findings(project, road(SLOW, label="NEWW") + road(SLOW))
    assert found.location.line == 2
    assert len(new_findings(project, old.replace(SLOW, SLOW + SLOW, 1))) == 1


def test_a_new_call_of_a_macro_is_reported(project):
    macro = f"#define SLOW {SLOW}\n"
    record(project, macro + road("SLOW"))
    (found,) = new_findings(project, macro + road("SLOW", label="NEWW") + road("SLOW"))
    assert found.related[0].location.line == 3


def test_a_finding_that_gets_worse_is_new_and_one_that_gets_better_is_not(project):
    name, caption = "name: string(STR_A);", "toolbar_caption: string(STR_A);"
    record(project, road(name))
    assert not new_findings(project, road(name + caption), ["missing-string"])
    assert new_findings(project, road(caption), ["missing-string"])


def test_a_grf_and_sets_that_are_linted_separately(project):
    write_set(project, {"a.nml": road(SLOW), "b.nml": road(SLOW)})
    project.write("c.grf", nfogen.compile("a.nml").grf)
    command = ("lint", "--separately", "--strict", "a.nml", "b.nml", "c.grf")
    project.run(*command, "--write-baseline", "known.json")
    write_set(project, {"a.nml": "param[0] = climate;" + road(SLOW)})
    project.write("c.grf", nfogen.compile("a.nml").grf)
    assert project.run(*command, "--baseline", "known.json").exit_code == 0


def test_nothing_is_replaced_by_mistake(project):
    record(project, road(SLOW))
    recorded, source = Path("known.json").read_bytes(), Path("main.nml").read_bytes()
    result = project.run("lint", "main.nml", "--write-baseline", "main.nml")
    assert result.exit_code == 2 and "not a baseline" in result.stderr and Path("main.nml").read_bytes() == source
    write_set(project, {"main.nml": "broken"})
    for flag in ("--write-baseline", "--baseline"):
        result = project.run("lint", "main.nml", flag, "known.json")
        assert result.exit_code == 1 and "invalid-input" in result.stdout
    assert Path("known.json").read_bytes() == recorded


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "known.json:1:1: error: the baseline is not valid JSON"),
        (
            WRITTEN.replace('    {"file": "../main', '<<<<<<< HEAD\n{"file": "'),
            "5:1: error: the baseline is not valid JSON: it has a merge",
        ),
        (WRITTEN.replace(": 1,", ": 2,"), "written by a newer nfogen"),
        (WRITTEN.replace(": 1,", ": true,"), "not a baseline"),
        (WRITTEN.replace('"warning"', '"grave"'), "finding 2 of the baseline is damaged"),
        ("[]", "not a baseline"),
        pytest.param("[" * 1_000_000, "not a baseline", id="nested"),
        pytest.param("9" * 10_000, "not a baseline", id="long number"),
    ],
)
def test_a_bad_file_gets_a_clear_error(project, content, words):
    project.compile(road())  # Compiling raises Python's recursion limit.
    project.write("known.json", content)
    result = project.run("lint", "main.nml", "--baseline", "known.json")
    assert (result.exit_code, result.stdout) == (2, "") and words in result.stderr


def test_the_limit(project, monkeypatch):
    monkeypatch.setattr(baseline, "MAX_ENTRIES", 1)
    with pytest.raises(InputError, match="over the limit"):
        Baseline(str(project.write("known.json", WRITTEN))).read()


def test_a_damaged_file_is_read_or_refused(tmp_path):
    rng, path, outcomes = random.Random(0), tmp_path / "known.json", set()
    pieces = [b"", b"null", b"[]", b"{}", b'"', b"1e999", b"\xff\xfe", b"\0", b"\\ud800", b",", b"\n", b'[["a"]]']
    for _ in rounds(500):
        data = bytearray(WRITTEN.encode())
        at = rng.randrange(len(data))
        data[at : at + rng.choice((0, 1, 2, 9))] = rng.choice(pieces)
        path.write_bytes(data)
        try:
            known = Baseline(str(path))
            outcomes.add(all(known.knows(known.read())))
        except InputError as error:
            outcomes.add(error.diagnostics[0].location.file)
    assert outcomes == {True, str(path)}
