"""Exit codes, formats, and the three ways to configure rules."""

import json
import re
import shutil
from pathlib import Path

import pytest

import nfogen
from nfogen.api.lint import lint
from nfogen.linter.engine.registry import all_rules
from nfogen.report.lint.text import findings_text

from support.linting import ALL_STRINGS, write_set
from support.sets import road

ROOT = Path(__file__).parents[2]
SOUND = ALL_STRINGS + " introduction_date: date(1900, 1, 1);"
WARNING = road(SOUND + " speed_limit: 50;")
ERROR = 'spriteset(short, "roads.png") { tiles_4() }\n' + road(SOUND, "depots: short;")
NOTE = road(SOUND + " speed_limit: 80 nfo;")


def run(project, text, *arguments, name="main.nml"):
    write_set(project, {name: text})
    return project.run("lint", *arguments, name)


def graded(project, text, *arguments):
    output = json.loads(run(project, text, "--format", "json", *arguments).stdout)
    return [(each["rule"], each["severity"]) for each in output["findings"]]


@pytest.mark.parametrize(
    ("text", "plain", "strict"), [(road(SOUND), 0, 0), (NOTE, 0, 0), (WARNING, 0, 1), (ERROR, 1, 1), ("item(", 1, 1)]
)
@pytest.mark.parametrize("form", ["text", "json", "github", "sarif"])
def test_exit_codes(project, text, plain, strict, form):
    for arguments, code in (((), plain), (("--strict",), strict)):
        result = run(project, text, "--format", form, *arguments)
        assert (result.exit_code, result.stderr) == (code, "") and result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--ignore", "short-layers"], "Did you mean `short-layer`?"),
        (["--severity", "short-layer=fatal"], "error, warning or note"),
        (["--severity", "short-layer"], "RULE=error"),
        (["--ignore", "invalid-input"], "always an error"),
        (["--format", "xml"], "sarif"),
        (["--budget", "0"], "--budget"),
        (["absent.nml"], "does not exist"),
    ],
)
def test_bad_usage_exits_2(project, arguments, words):
    result = run(project, ERROR, *arguments)
    assert (result.exit_code, result.stdout) == (2, "") and words in result.stderr


def test_text(project):
    assert run(project, 'item(FEAT_ROADTYPES) { property {\nlabel: "ROAD";\nspeed_limit: 50;\n} }').stdout == (
        "main.nml:4:1: warning[speed-without-unit]: `speed_limit` has no unit, so 50 is read as m/s: about 180 km/h\n"
        "     4 | speed_limit: 50;\n"
        "       | ^^^^^^^^^^^^^^^\n"
        "  hint: Add a unit: `km/h`, `mph` or `m/s`.\n\n"
        "1 warning. Tried 1 scenario, and no others matter.\n"
    )


def test_json_has_the_promised_keys_and_the_path_as_given(project):
    (found,) = json.loads(run(project, ERROR, "--format", "json", name="./src/../src/a b.nml").stdout)["findings"]
    assert found.keys() >= {"rule", "severity", "message", "hint", "file", "line", "column", "related"}
    assert (found["file"], found["line"]) == ("./src/../src/a b.nml", 3)
    assert [(each["file"], each["line"], each["message"]) for each in found["related"]] == [
        (found["file"], 2, "4 sprites")
    ]


def test_a_grf_among_sources_is_located_by_sprite_and_offset(project):
    first, second = write_set(project, {"first.nml": road(SOUND), "second.nml": road(SOUND + "map_colour: 1;")})
    data = nfogen.compile(second).grf.replace(b"\x00\x12", b"\x00\x13")
    project.write("second.grf", data)
    (found,) = json.loads(project.run("lint", "--format", "json", first, "second.grf").stdout)["findings"]
    assert (found["rule"], found["file"], found["line"]) == ("label-on-both-kinds", "second.grf", None)
    assert data[found["offset"] + 5 :].startswith(b"\x00\x13") and found["sprite"]
    assert (found["related"][0]["file"], found["related"][0]["line"]) == (first, 2)


def test_files_can_be_linted_separately(project):
    write_set(project, {"main.nml": road(SOUND)})
    shutil.copy("main.nml", "copy.nml")
    assert "same ID" in project.run("lint", "main.nml", "copy.nml").stdout
    assert project.run("lint", "--separately", "--strict", "main.nml", "copy.nml").exit_code == 0


def test_every_unreadable_file_is_a_finding(project):
    project.write("junk.grf", b"not a GRF")
    write_set(project, {"main.nml": road("colour: 1;")})
    found = lint("junk.grf", "main.nml", "absent.grf", select=["short-layer"]).findings
    assert [(each.rule, each.location.file) for each in found] == [
        ("invalid-input", name) for name in ("junk.grf", "main.nml", "absent.grf")
    ]


def test_github_keeps_names_and_messages_as_text(project):
    text = road(SOUND + 'powered_roadtype_list: ["%0AD"];').replace("AVNU", "%0Ad").replace("type_%0Ad", "odd")
    line, _ = run(project, text, "--format", "github", name="a,b%.nml").stdout.splitlines()
    assert re.fullmatch(
        r'::warning file=a%2Cb%25\.nml,line=2,col=\d+,endColumn=\d+,title=unknown-label::.*"%250AD".*%0A.*', line
    )


def test_sarif(project):
    result = run(project, ERROR + WARNING.replace("AVNU", "SLOW"), "--format", "sarif", name="my set.nml")
    log = json.loads(result.stdout)
    (only,) = log["runs"]
    assert (log["version"], only["tool"]["driver"]["name"]) == ("2.1.0", "nfogen")
    rules = only["tool"]["driver"]["rules"]
    assert all(rules[each["ruleIndex"]]["id"] == each["ruleId"] and each["message"]["text"] for each in only["results"])
    assert all(each["help"]["text"] == all_rules()[each["id"]].page for each in rules)
    first = only["results"][0]
    assert (first["ruleId"], first["level"]) == ("short-layer", "error")
    assert first["locations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "my%20set.nml"}
    assert first["locations"][0]["physicalLocation"]["region"]["startLine"] == 3
    assert first["relatedLocations"] == [
        {
            "id": 1,
            "message": {"text": "4 sprites"},
            "physicalLocation": {
                "artifactLocation": {"uri": "my%20set.nml"},
                "region": {"startLine": 2, "startColumn": 1, "endLine": 2, "endColumn": 30},
            },
        }
    ]


BOTH = ERROR + road(SOUND + "speed_limit: 50; sort_order: 1;", label="SLOW")
SHORT, BARE = ("short-layer", "error"), ("speed-without-unit", "warning")


@pytest.mark.parametrize(
    ("settings", "arguments", "expected"),
    [
        ("", [], [SHORT, BARE]),
        ('[lint]\nselect = ["short-layer"]', [], [SHORT]),
        ('[lint]\nignore = ["short-layer"]', [], [BARE]),
        ('\ufeff[lint.severity]\r\nshort-layer = "note"\r\n', [], [BARE, ("short-layer", "note")]),
        ('[lint]\nignore = ["short-layer"]', ["--select", "short-layer"], [SHORT]),
        ('[lint]\nignore = ["short-layer"]', ["--ignore", "speed-without-unit"], []),
        ('[lint]\nignore = ["short-layer"]', ["--no-config"], [SHORT, BARE]),
        ('[lint.severity]\nshort-layer = "note"', ["--severity", "short-layer=error"], [SHORT, BARE]),
        ("", ["--ignore", "short-layer,speed-without-unit"], []),
    ],
)
def test_settings_and_flags(project, settings, arguments, expected):
    project.write("nfogen.toml", settings)
    assert graded(project, BOTH, *arguments) == expected


def test_the_nearest_settings_file_above_the_source_counts(project):
    project.write("nfogen.toml", "[lint]\n")
    project.write("set/nfogen.toml", '[lint]\nignore = ["short-layer"]')
    assert run(project, ERROR, name="set/src/main.nml").exit_code == 0
    assert project.run("lint", "--config", "nfogen.toml", "set/src/main.nml").exit_code == 1


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('[lint]\n# short-layers\nignore = ["short-layers"]', "nfogen.toml:3:12: error: there is no rule"),
        ("[lint]\nignored = []", "Did you mean `ignore`?"),
        ('[lint]\nignore = "short-layer"', "must be a list"),
        ('ignore = ["short-layer"]', "under `[lint]`"),
        ("[lint.severity]\nshort-layer = [1]", "nfogen.toml:2:1: error: the severity"),
        ("[lint]\nignore = [short-layer]", "nfogen.toml:2:11: error: this is not valid TOML"),
    ],
)
def test_a_mistake_in_the_settings_exits_2_with_its_place(project, settings, words):
    project.write("nfogen.toml", settings)
    result = run(project, ERROR)
    assert result.exit_code == 2 and words in result.stderr


def test_the_compilers_warnings_follow_the_settings(project):
    text = 'replacenew(ONE_WAY_ROAD, "roads.png") { tiles_19() }'
    assert graded(project, text, "--severity", "compiler-warning=error") == [("compiler-warning", "error")]
    assert graded(project, text + " // nfogen: ignore[compiler-warning]") == []


def test_explain(project):
    assert project.run("explain", "short-layer").stdout.startswith("short-layer (error)\n\nA layer has fewer")
    assert [line.split()[0] for line in project.run("explain").stdout.splitlines()] == list(all_rules())
    result = project.run("explain", "shortlayer")
    assert result.exit_code == 2 and "Did you mean `short-layer`?" in result.stderr


@pytest.mark.parametrize("entry", re.findall(r"entry: nfogen (lint.*)", (ROOT / ".pre-commit-hooks.yaml").read_text()))
def test_the_hooks_commands_run(project, entry):
    write_set(project, {"main.nml": ERROR})
    result = project.run(*entry.split(), "main.nml")
    assert result.exit_code == 1 and "short-layer" in result.stdout


@pytest.mark.parametrize("source", sorted(ROOT.glob("examples/*/main.nml")), ids=lambda path: path.parent.name)
def test_the_examples_have_no_findings(source):
    assert lint(source).findings == ()


def test_a_new_project_has_no_findings(project):
    project.run("new", "fresh")
    assert lint("fresh/main.nml").findings == ()


def test_notes_come_last_in_one_line_and_all_shows_every_place(project):
    unused = "".join(f'spriteset(spare_{n}, "roads.png") {{ tiles_1() }}\n' for n in range(7))
    write_set(project, {"main.nml": unused + road("speed_limit: 50;")})
    rules = ["unused-block", "speed-without-unit"]
    brief, full = (nfogen.lint("main.nml", select=rules, all_places=each) for each in (False, True))
    assert [each.location.line for each in brief.findings] == [9, 2]
    assert [each.location.line for each in full.findings] == [9, *range(2, 9)]
    assert "likewise `spare_1`, `spare_2` and 4 more\n  (`--all`" in findings_text(brief)
    assert findings_text(full, in_full=True).count("hint: Use it, or remove it.") == 7
