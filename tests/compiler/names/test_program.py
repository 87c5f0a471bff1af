"""What the checked program says about names, and that the compiler agrees."""

import re
import shutil
from pathlib import Path

import pytest

import nfogen
from nfogen.compiler.names.meanings import OF_THE_LANGUAGE, Meaning, NameKind
from nfogen.compiler.names.program import CheckedProgram
from nfogen.compiler.options import Options
from nfogen.diagnostics import Source
from nfogen.syntax.concrete_tokens import NAME, tokenize
from nfogen.syntax.repaired import Repaired

from support.sets import header

EXAMPLES = sorted((Path(__file__).parents[3] / "examples").glob("*/main.nml"))
SETTINGS = """
    param { x/*SETTING*/ { type: int/*WORD*/; names: { y/*CONSTANT*/: string(STR_A/*STRING*/); }; } }
    param { flag/*SETTING*/ { type: bool; } }
"""
# Few names, each with many meanings. A comment gives the kind of the name before it.
SHADOWS = """
cargotable { PASS/*LABEL*/, "COAL" }
roadtypetable { PASS: [ROAD/*WORD*/] }
item(FEAT_ROADVEHS, late/*ITEM*/, 200) {}
const early = late/*ITEM*/;
const late/*CONSTANT*/ = 3;
const y = 1;
const current_year/*CONSTANT*/ = 7;
const NOCROP/*CONSTANT*/ = 9;
const FATAL/*CONSTANT*/ = 1;
const feature = FEAT_ROADVEHS/*BUILT_IN*/;
z/*PARAMETER*/ = x/*SETTING*/ + late/*CONSTANT*/ + early + NOCROP/*CONSTANT*/ + inflation/*BUILT_IN*/;
flag/*PARAMETER*/ = 1;
traininfo_y_offset/*BUILT_IN*/ = flag/*SETTING*/;
if (z/*PARAMETER*/ == FATAL/*CONSTANT*/) { error(FATAL/*WORD*/, USED_WITH/*WORD*/, "a"); }
basecost { PR_BUILD_ROAD/*WORD*/: 1; y/*CONSTANT*/: 2; }

template y/*TEMPLATE*/(y/*ARGUMENT*/) { late/*SPRITE_LABEL*/: [y/*ARGUMENT*/, 0, 8, 8, 0, 0, NOCROP/*WORD*/] }
spriteset(set/*BLOCK*/, "gfx/sheet.png") { own/*SPRITE_LABEL*/: y/*TEMPLATE*/(y/*CONSTANT*/ + 1) [8, 0, 8, 8, 0, 0] }
replace choice/*REPLACEMENT*/(1313, "gfx/sheet.png") { y(16) }
alternative_sprites(choice/*REPLACEMENT*/, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "gfx/sheet.png") { y(24) }
alternative_sprites(set/*BLOCK*/, ZOOM_LEVEL_IN_2X, BIT_DEPTH_8BPP, "gfx/sheet.png") { y(32) y(40) }

switch(feature, SELF/*WORD*/, min/*BLOCK*/, y/*ARGUMENT*/, y/*ARGUMENT*/ + current_year/*VARIABLE*/) {
    y/*CONSTANT*/..current_year/*CONSTANT*/: return min/*FUNCTION*/(y/*ARGUMENT*/, z/*PARAMETER*/);
    default/*WORD*/: return y/*ARGUMENT*/;
}
switch(feature, SELF, z/*BLOCK*/, y/*ARGUMENT*/, y/*ARGUMENT*/ + cargotype("COAL")) { return; }
switch(feature, SELF, inflation/*BLOCK*/, z/*BLOCK*/(z/*PARAMETER*/) + PASS/*LABEL*/) { 1: set; return 2; }
random_switch(feature, BACKWARD_SELF/*WORD*/(y/*CONSTANT*/), first) { y/*CONSTANT*/: set; 1: inflation/*BLOCK*/; }
random_switch(feature, SELF, choice/*BLOCK*/) { independent/*WORD*/: first/*BLOCK*/; 1: first; 1: set; }
spritegroup loaded/*BLOCK*/ { loaded/*WORD*/: set; loading: set; }
item(feature, speed/*ITEM*/) {
    property { speed/*PROPERTY*/: speed/*ITEM*/; }
    graphics { speed/*ENTRY*/: return current_year/*VARIABLE*/; PASS/*LABEL*/: loaded; default: choice/*BLOCK*/; }
}

const tile_slope = 1;
spritelayout tile/*BLOCK*/(z/*ARGUMENT*/) {
    ground/*WORD*/ { sprite: set/*BLOCK*/(late/*SPRITE_LABEL*/ + z/*ARGUMENT*/); }
    building { sprite: set(own/*SPRITE_LABEL*/); xoffset: late/*CONSTANT*/ + tile_slope/*VARIABLE*/; }
}
switch(FEAT_OBJECTS, PARENT, by_town, population/*PARENT_VARIABLE*/) { 0: tile(0); tile/*BLOCK*/(1); }
item(FEAT_OBJECTS, object) { property { class: "TEST"; } graphics { by_town; } }

item(FEAT_INDUSTRYTILES, y/*ITEM*/) { property { substitute: 0; } }
tilelayout y/*TILE_LAYOUT*/ { 0, y/*CONSTANT*/: y/*ITEM*/; 1, 1: clear/*WORD*/; }
produce(made/*BLOCK*/, [PASS/*LABEL*/: y/*CONSTANT*/;], [COAL: production_level/*VARIABLE*/;])
item(FEAT_INDUSTRIES, mine) {
    property { substitute: 0; layouts: [y/*TILE_LAYOUT*/]; cargo_types: [accept_cargo/*WORD*/("PASS")]; }
    graphics { produce_256_ticks: made; }
}
town_names(y/*TOWN_NAMES*/) { { text("a", y/*CONSTANT*/), text("b", 1) } }
town_names { styles: string(STR_A); { town_names(y/*TOWN_NAMES*/, y/*CONSTANT*/) } }
"""


def checked(text):
    repaired = Repaired(text)
    return CheckedProgram(Source("main.nml", repaired.text), repaired.statements, Options())


def with_a_new_name_for_each_meaning(text):
    """If two names that the compiler tells apart were taken for one, or one for two, the result builds differently."""
    numbers, pieces, end = {}, [], 0
    for at, meaning, _ in checked(text).occurrences:
        if meaning.kind not in (*OF_THE_LANGUAGE, NameKind.LABEL, NameKind.STRING):
            pieces += text[end:at], f"name_{numbers.setdefault(meaning, len(numbers))}"
            end = at + len(meaning.name)
    return "".join(pieces) + text[end:]


def assert_the_compiler_agrees(source):
    text = source.read_text()
    program = checked(text)
    meanings = [program.meaning_at(token.start) for token in tokenize(text) if token.kind == NAME]
    assert None not in meanings
    assert [each.name for each in meanings if each.kind is NameKind.UNKNOWN] == []
    before = nfogen.compile(source).grf
    source.write_text(with_a_new_name_for_each_meaning(text))
    assert "name_5" in source.read_text()
    assert nfogen.compile(source).grf == before


def test_each_place_gives_a_name_its_kind():
    text = header(SETTINGS) + SHADOWS
    program = checked(text)
    marked = list(re.finditer(r"(\w+)/\*(\w+)\*/", text))
    assert [(each[1], program.meaning_at(each.start()).kind.name) for each in marked] == [m.groups() for m in marked]


def test_the_compiler_agrees_where_names_hide_each_other(project):
    assert_the_compiler_agrees(project.write("main.nml", header(SETTINGS) + SHADOWS))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.parent.name)
def test_the_compiler_agrees_on_the_examples(tmp_path, path):
    assert_the_compiler_agrees(shutil.copytree(path.parent, tmp_path / "set") / path.name)


def test_it_says_where_a_thing_is_used_and_what_it_is():
    text = 'const a = 2 * 4; spriteset(s, "a.png") { [a, 1, 2, 3, 0, 0] [] } template t(a) { [a, a] } b = a;'
    program, constant = checked(text), Meaning(NameKind.CONSTANT, "a")
    assert [(each.at, each.defined_by) for each in program.occurrences_of(constant)] == [(6, 0), (42, None), (94, None)]
    assert program.value_of(constant) == 8
    picture, blank = program.sprites_of(Meaning(NameKind.BLOCK, "s"))
    assert (picture.file, picture.x, picture.height, blank) == ("a.png", 8, 3, None)


@pytest.mark.parametrize(
    "definition",
    [
        "switch(FEAT_ROADVEHS, SELF, a, speed +) { 1 }",
        "switch(FEAT_NONE, SELF, a, 1) { 1; }",
        "const 1 = 2; const a = unknown;",
        "item(FEAT_ROADVEHS, a) { property { spe \n",
    ],
)
def test_a_name_keeps_its_meaning_when_its_definition_has_a_mistake(definition):
    text = f"{definition}\nif (a) {{}}"
    repaired = Repaired(text)
    program = checked(text)
    meaning = program.occurrences[-1].meaning
    found = [repaired.original(each.at) for each in program.occurrences_of(meaning)]
    assert found == [each.start() for each in re.finditer(r"\ba\b", text)]
