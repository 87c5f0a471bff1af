"""Every command meets damaged sets of each feature, and damaged project files, with a result or a message."""

import random
from pathlib import Path

import pytest

import nfogen

from support.fuzzing import ODD_VALUES, SOURCES, mangled, with_damaged_record
from support.grfs import rounds
from support.sets import header, road, run

ON_A_GRF = (
    "lint --budget 2 {}",
    "info {}",
    "diff --budget 2 --summary whole.grf {}",
    "preview --no-baseset {}",
)
PROJECT_FILE = """[build]
source = "main.nml"
output = "out/set.grf"
target = "openttd-14"
lang_dir = "lang"
default_lang = "english.lng"
custom_tags = "tags.txt"
defines = { A = 1, B = "x", C = true }
include_dirs = ["gfx"]
crop = true
exact_units = false
[lint]
select = ["year-as-date", "unused-string"]
ignore = ["unused-string"]
baseline = "known.json"
[lint.severity]
year-as-date = "error"
[fmt]
indent = "tab"
line_length = 100
"""
ODD_SETTINGS = (*ODD_VALUES, "{}", "[{}]", "{ a = [] }", "true", "nan", "1979-05-27", '"."', '"\\u0000"', '"a\\nb"')


def target_of(feature):
    return "jgrpp" if feature == "jgrpp" else "openttd-15"


def build_whole(project, feature):
    project.write("main.nml", SOURCES[feature])
    return project.write("whole.grf", nfogen.compile("main.nml", target=target_of(feature)).grf).read_bytes()


def run_on_grf(project, feature, grf):
    """Returns the exit code of `diff`. As NFO the GRF must come back whole, whatever its records say."""
    project.write("changed.grf", grf)
    results = [run(*line.format("changed.grf").split(), "--target", target_of(feature)) for line in ON_A_GRF]
    results.append(run("decode", "changed.grf", "--force"))
    assert all(each.output for each in results if each.exit_code)
    assert nfogen.decode("changed.grf", format="nfo").files
    return results[2].exit_code


@pytest.mark.parametrize("feature", SOURCES)
def test_a_mangled_source(project, feature):
    """What still compiles goes through the other commands now and then, since they take longer."""
    whole, outcomes = build_whole(project, feature), set()
    for seed in rounds(60):
        project.write("main.nml", mangled(random.Random(seed), SOURCES[feature]))
        try:
            grf = nfogen.compile("main.nml", target=target_of(feature)).grf
        except nfogen.InputError as error:
            assert all(each.location for each in error.diagnostics if each.severity == "error"), seed
            outcomes.add("refused")
        else:
            outcomes.add("compiled")
            if seed % 6 == 0 and grf != whole:
                run_on_grf(project, feature, grf)
    assert outcomes == {"refused", "compiled"}


@pytest.mark.parametrize("feature", SOURCES)
def test_a_damaged_record(project, feature):
    whole = build_whole(project, feature)
    codes = {run_on_grf(project, feature, with_damaged_record(random.Random(seed), whole)) for seed in rounds(5)}
    assert codes - {0}  # `diff` saw some of the damage.


def test_a_mangled_project_file(project):
    project.write("main.nml", header() + road("introduction_date: 1930;"))
    project.write("tags.txt", "")
    project.write("known.json", '{"nfogen-baseline": 1, "findings": []}')
    project.write("nfogen.toml", PROJECT_FILE)
    commands = (["compile", "-n"], ["lint"], ["fmt", "--check", "main.nml"])
    assert [run(*each).exit_code for each in commands] == [0, 1, 1]
    source, refused = Path("main.nml").read_bytes(), 0
    for seed in rounds(60):
        project.write("nfogen.toml", mangled(random.Random(seed), PROJECT_FILE, ODD_SETTINGS))
        results = [run(*each) for each in commands]
        assert all(each.output for each in results if each.exit_code), seed
        refused += any("nfogen.toml:" in each.output for each in results)
    assert refused > 30
    assert Path("main.nml").read_bytes() == source
