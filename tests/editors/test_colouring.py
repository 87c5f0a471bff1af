"""The files of editors/ are current, and the manual shows what is tried."""

import json
import re
import runpy
from pathlib import Path

import pytest

from support.manual import DOCS, blocks

EDITORS = Path(__file__).parents[2] / "editors"
SYNTAXES = EDITORS / "vscode" / "syntaxes"


def scope_at_start(text):
    """The scope and the text of the first rule that matches, as VS Code chooses it."""
    for rule in json.loads((SYNTAXES / "nml.json").read_text())["patterns"]:
        if match := re.match(rule.get("match") or rule["begin"], text):
            return rule["name"].removesuffix(".nml"), match[0]


def test_the_colouring_is_current():
    written = runpy.run_path(str(EDITORS / "colouring.py"))["files"]()
    assert {path.name: path.read_text() for path in SYNTAXES.iterdir()} == written, "run `make docs`"


@pytest.mark.parametrize(
    ("text", "scope", "matched"),
    [
        ("random_switch(", "storage.type", "random_switch"),
        ("roadtypetable {", "storage.type", "roadtypetable"),
        ("switches", "meta.name", "switches"),
        ("else {", "keyword.control", "else"),
        ("km/h;", "keyword.other.unit", "km/h"),
        ("speed_limit: 1", "variable.other.property", "speed_limit"),
        ("terrain_type)", "variable.language", "terrain_type"),
        ("bitmask(", "support.function", "bitmask"),
        ("ROADTYPE_FLAG_HIDDEN", "constant.language", "ROADTYPE_FLAG_HIDDEN"),
        ("0x1F..2", "constant.numeric", "0x1F"),
        (">>> 1", "keyword.operator", ">>>"),
        (" #define A", "keyword.control.directive", " #define"),
    ],
)
def test_each_kind_of_word_has_its_colour(text, scope, matched):
    assert scope_at_start(text) == (scope, matched)


def test_the_extension_has_the_files_that_it_names():
    package = json.loads((EDITORS / "vscode" / "package.json").read_text())
    languages, grammars = package["contributes"]["languages"], package["contributes"]["grammars"]
    assert (EDITORS / "vscode" / package["main"]).is_file()
    for language, grammar in zip(languages, grammars, strict=True):
        assert "comments" in json.loads((EDITORS / "vscode" / language["configuration"]).read_text())
        assert json.loads((EDITORS / "vscode" / grammar["path"]).read_text())["scopeName"] == grammar["scopeName"]


def test_the_manual_shows_the_lines_for_neovim():
    shown = [each.text for each in blocks((DOCS / "editors.md").read_text("utf-8")) if each.language == "lua"]
    assert shown == [(EDITORS / "neovim" / "nfogen.lua").read_text()]
