"""`[build]` in nfogen.toml, through the commands that read it."""

import json
import re
from pathlib import Path

import pytest
from PIL import Image

import nfogen
from nfogen.cli import watch
from nfogen.projectfile.build import KEYS

from support.sets import ENGLISH, header, road, sheet

TABLE = """[build]
source = "src/roads.pnml"
output = "build/out.grf"
target = "openttd-14"
lang_dir = "texts"
default_lang = "base.lng"
custom_tags = "tags.txt"
defines = { SPEED = 80, LABEL = '"AVNU"', WIDE = true }
include_dirs = ["include"]
crop = true
exact_units = true
"""
OPTIONS = {
    "target": "openttd-14",
    "lang_dir": "texts",
    "default_lang": "base.lng",
    "custom_tags": "tags.txt",
    "defines": {"SPEED": "80", "LABEL": '"AVNU"', "WIDE": "1"},
    "include_dirs": ["include"],
    "crop": True,
    "exact_units": True,
}
TYPE = """item(FEAT_ROADTYPES, a) { property { label: LABEL; name: string(STR_TAG); speed_limit: SPEED km/h; } }
item(FEAT_ROADTYPES, b) { property { label: "FAST"; speed_limit: param[0] mph; construction_cost: WIDE; } }
replace(1, "gfx/padded.png") { [0, 0, 16, 16, 0, 0] }
"""


def built(**changes):
    return nfogen.compile("src/roads.pnml", **(OPTIONS | changes)).grf


@pytest.fixture
def folder(project):
    padded = sheet((16, 16))
    padded.paste(Image.new("P", (16, 8)))
    project.write("gfx/padded.png", padded)
    project.write("nfogen.toml", TABLE)
    project.write("texts/base.lng", ENGLISH + "STR_TAG :{WORD}\n")
    project.write("tags.txt", "WORD :Boulevard\n")
    project.write("include/type.nml", TYPE)
    project.write("src/roads.pnml", header() + '#include "type.nml"\n')
    # A build from this folder must not take these.
    project.write("art/deep/texts/base.lng", "broken")
    project.write("art/deep/gfx/padded.png", sheet((16, 16), seed=5))
    project.write("art/nfogen.toml", "[lint]\n")
    return project.folder


@pytest.mark.parametrize("inside", [".", "src", "art/deep"])
def test_all_commands_see_the_same_set_from_any_folder(project, folder, monkeypatch, inside):
    expected = built()
    monkeypatch.chdir(inside)
    assert project.run("compile").exit_code == 0
    assert (folder / "build/out.grf").read_bytes() == expected
    facts = json.loads(project.run("info", "--json").stdout)
    assert facts["target"] == "openttd-14"
    assert [(each["name"], each["speed_limit"]) for each in facts["types"] if each["label"] == "AVNU"] == [
        ("Boulevard", 160)
    ]
    linted = json.loads(project.run("lint", "--format", "json").stdout)
    assert linted["scenarios"] and all(Path(each["file"]).is_file() for each in linted["findings"])
    assert project.run("diff", folder / "build/out.grf").stdout.endswith("Their records and pixels are equal.\n")
    assert project.run("preview", "--no-baseset").exit_code == 0
    assert b"Boulevard" in (folder / "preview/index.html").read_bytes()


@pytest.mark.parametrize(
    ("flags", "changes"),
    [
        (["-D", "SPEED=50"], {"defines": OPTIONS["defines"] | {"SPEED": "50"}}),
        (["--no-crop"], {"crop": False}),
        (["--no-exact-units"], {"exact_units": False}),
        (["-t", "other.txt"], {"custom_tags": "src/other.txt"}),
        (["-I", "own"], {"include_dirs": ["src/own"]}),
    ],
)
def test_flags_win_and_count_from_the_current_folder(project, folder, monkeypatch, flags, changes):
    project.write("src/other.txt", "WORD :Lane\n")
    project.write("src/own/type.nml", road())
    expected = built(**changes)
    assert expected != built()
    monkeypatch.chdir("src")
    assert project.run("compile", "--grf", "here.grf", *flags).exit_code == 0
    assert Path("here.grf").read_bytes() == expected
    assert not (folder / "build").exists()


def test_a_flag_with_the_default_value_wins_too(project, folder):
    assert json.loads(project.run("info", "--json", "--target", "openttd-15").stdout)["target"] == "openttd-15"


@pytest.mark.parametrize("settings", [TABLE, "[build]\nown_key = 1\n", "build = 3\n"])
def test_a_named_or_piped_source_does_not_read_the_table(project, settings):
    expected = project.compile(road()).grf
    project.write("nfogen.toml", settings)
    assert project.run("compile", "main.nml").exit_code == 0
    assert project.run("compile", "--grf", "piped.grf", input=project.source.read_bytes()).exit_code == 0
    assert Path("main.grf").read_bytes() == Path("piped.grf").read_bytes() == expected
    assert project.run("lint", "main.nml").exit_code == 0


@pytest.mark.parametrize("command", ["compile", "lint", "info", "preview"])
def test_without_a_table_a_source_is_needed(project, command):
    project.write("nfogen.toml", "[lint]\n")
    result = project.run(command)
    assert result.exit_code == 2 and "`[build]` table" in result.stderr


@pytest.mark.parametrize(
    ("settings", "place", "words"),
    [
        ("[lint]\n# sourse\n[build]\nsourse = 'a.nml'", "4:1", "Did you mean `source`?"),
        ("[build]\nlang-dir = 'lang'", "2:1", "Did you mean `lang_dir`?"),
        ("[Build]", "1:2", "Did you mean `build`?"),
        ("source = 'main.nml'", "1:1", "Write `[build]` above it."),
        ("build = 3", "1:1", "must be a table"),
        ("[build]\nsource = 'mian.nml'", "2:1", "Did you mean `main.nml`?"),
        ("[build]\nsource = 3", "2:1", "a name in quotes"),
        ("[build]\noutput = 'main.nml'", "2:1", "ends in `.grf`"),
        ("[build]\ntarget = 'openttd15'", "2:1", "Did you mean `openttd-15`?"),
        ("[build]\nsource =\xa0'main.nml'", "2:9", "no-break space"),
        ("[build]\nsource = \u201cmain.nml\u201d", "2:10", "plain quotes"),
        ("[build]\ncrop = 'yes'", "2:1", "true or false"),
        ("[build]\ndefines = ['A']", "2:1", "a table of texts"),
        ("[build]\ninclude_dirs = 'include'", "2:1", "a list of folders"),
        ('[build]\nsource = "src\\new.nml"', "2:1", "write `/` in place of `\\`"),
        ('[build]\nsource = "src\\main.nml"', "2:16", "write `/` in place of `\\`"),
    ],
)
def test_a_mistake_is_named_with_its_place(project, settings, place, words):
    project.compile(road())
    project.write("nfogen.toml", settings)
    result = project.run("compile")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"nfogen.toml:{place}: error: ") and words in result.stderr


@pytest.mark.parametrize(
    ("head", "part", "words"),
    [("", "#" * 20, "limit of 256 KiB"), ("", "a . 'b'.", "limit of 100 parts"), ("a = ", "[" * 12, "too deeply")],
)
def test_past_a_limit(project, head, part, words):
    project.write("nfogen.toml", f"[build]\n{head}{part * 20_000}c = 1")
    result = project.run("compile")
    assert result.exit_code == 1 and result.stderr.startswith("nfogen.toml:") and words in result.stderr


def test_a_file_as_windows_saves_it(project, folder):
    text = TABLE.replace('"src/roads.pnml"', "'SRC\\Roads.pnml'").replace('"build/out.grf"', "'build\\out.grf'")
    project.write("nfogen.toml", "\ufeff" + text.replace("\n", "\r\n"))
    assert project.run("compile").exit_code == 0
    assert Path("build/out.grf").read_bytes() == built()


def test_no_output_replaces_the_project_file(project, folder):
    result = project.run("compile", "--md5", "nfogen.toml")
    assert result.exit_code == 1 and "would replace the input" in result.stderr
    assert Path("nfogen.toml").read_text() == TABLE


def test_a_watch_follows_the_project_file(project, folder, monkeypatch):
    def change_once(queries):
        if "SPEED = 50" in Path("nfogen.toml").read_text():
            raise KeyboardInterrupt
        project.write("nfogen.toml", TABLE.replace("SPEED = 80", "SPEED = 50 "))
        assert queries.refresh()

    monkeypatch.setattr(watch, "_wait_for_change", change_once)
    assert project.run("compile", "--watch").exit_code == 0
    assert Path("build/out.grf").read_bytes() == built(defines=OPTIONS["defines"] | {"SPEED": "50"})


def test_the_manual_has_every_key():
    page = (Path(__file__).parents[2] / "docs/project-file.md").read_text()
    assert sorted(re.findall(r"(?m)^\| `(\w+)` \|", page)) == sorted(KEYS)
