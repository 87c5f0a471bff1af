"""`town_names`, `snowline` and `base_graphics`."""

from random import Random

import pytest

import nfogen
from nfogen.grf.actions.townnames import TownNames
from nfogen.grf.container import read_container
from nfogen.grf.content import Sprite, read_contents

from support.decompiling import Decompiled
from support.loading import changes, setting
from support.peers import nmlc_build
from support.sets import actions, header

NAMES = """
town_names(ends) { { text("ton", 3), text("b\\FCrg", 1), } }
town_names { styles: string(STR_A); { text("Green", 1), text("Zürich", 2) } { town_names(ends, 1), text("", 1) } }
"""
SPRITE = "[0, 0, 8, 8, 0, 0]"


def generated_names(rng):
    blocks = []
    for number in range(5):
        parts = []
        for _ in range(rng.randrange(1, 3)):
            count = rng.choice((1, 2, 5, 300, 700)) if number < 2 and not parts else rng.choice((1, 2, 3))
            pieces = [f'text("n{number}_{n}", {rng.randrange(1, 4)})' for n in range(count)]
            pieces += [f"town_names({each}, 1)" for each in ("b0", "b1", 0, "b3")[:number] if rng.random() < 0.3]
            parts.append(f"{{ {', '.join(pieces)} }}")
        styles = "styles: string(STR_A);" if number > 2 else ""
        blocks.append(f"town_names({0 if number == 2 else f'b{number}'}) {{ {styles} {' '.join(parts)} }}")
    return "\n".join(blocks)


def differences_from_nmlc(project, text, settings=""):
    project.write("theirs.grf", nmlc_build(project.write("main.nml", header(settings) + text)))
    found = nfogen.diff("theirs.grf", "main.nml")
    return [*found.changes, *found.sampled]


@pytest.mark.parametrize("seed", [1, 2, 5])
def test_every_seed_gives_the_name_that_it_gives_with_nmlc(project, seed):
    assert differences_from_nmlc(project, NAMES + generated_names(Random(seed))) == []


def test_a_block_is_stored_with_its_weights_and_bits(project):
    ends, style = actions(project.compile(NAMES).grf, TownNames)
    assert [(part.first_bit, part.bits) for part in (*ends.parts, *style.parts)] == [(0, 2), (2, 2), (4, 1)]
    assert [piece.reference for piece in style.parts[1].pieces] == [ends.id, None]
    assert (ends.styles, style.styles[-1].text) == (None, b"Avenue")


def test_diff_sees_other_names_and_decode_keeps_them(project):
    assert changes(project, NAMES, NAMES.replace('"ton", 3', '"ton", 2')) == [("names", "differ")]
    assert changes(project, NAMES, NAMES.replace("STR_A", "STR_B")) == [("styles", '"Avenue" -> "Byway"')]
    assert changes(project, NAMES, NAMES.replace("ends", "9")) == []
    assert "Action F: town_names" in Decompiled(project.compile(NAMES).grf)


def test_the_snow_line_is_that_of_nmlc(project):
    line = "snowline(linear) { day_of_year(2, 1): 0; 177: 255; day_of_year(10, 1): 50 snow%; 305: 18; }"
    assert differences_from_nmlc(project, line) == []


@pytest.mark.parametrize("height", [0, 3, 10])
def test_a_computed_snow_line_is_that_of_nmlc(project, height):
    text = f"param[3] = {height}; snowline(equal) {{ 40: 7; 200: param[3]; 300: (param[3] * 10) snow%; }}"
    assert differences_from_nmlc(project, text) == []


def test_diff_covers_a_snow_line_from_a_setting(project):
    line = "snowline(equal) { 40: 7; 200: param[0]; }"
    assert differences_from_nmlc(project, line, setting("n", 5)) == []
    project.write("main.nml", header(setting("n", 5)) + line.replace("param[0]", "param[0] == 4 ? 3 : param[0]"))
    assert nfogen.diff("theirs.grf", "main.nml").changes


def test_one_height_holds_all_year_and_the_first_line_counts(project):
    one, other = "snowline(equal) { 9: 40; }", "snowline(linear) { 9: 41; }"
    assert bytes([40] * 384) in project.compile(one).grf
    assert changes(project, one, one + other) == []
    assert [change for _, change in changes(project, one, other + one)] == ["its heights differ"]


def test_snow_is_still_a_name_before_a_modulo(project):
    assert project.compile("snow = 7; rest = snow%2;").grf


def test_a_base_set_is_its_sprites_alone(project):
    text = f'base_graphics(0, "gfx/sheet.png") {{ {SPRITE} {SPRITE} }}'
    text += f'base_graphics last(2, "gfx/sheet.png") {{ {SPRITE} }}'
    built = nfogen.compile(project.write("main.nml", text))
    assert [type(each) for each in read_contents(read_container(built.grf))] == [Sprite] * 3
    assert built.diagnostics == ()
    with pytest.raises(nfogen.InputError, match="starts at sprite 2, not at 3"):
        nfogen.compile(project.write("main.nml", text.replace("(2,", "(3,")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('town_names { { text("a", 128) } }', "from 0 to 127"),
        ('town_names { { text("a", 0) } }', "has the weight 0"),
        ('town_names { { txt("a", 1) } }', "cannot be part of a name"),
        ("town_names { { town_names(later, 1) } }", "no `town_names` block `later`"),
        ("town_names { styles: string(STR_A); }", "needs from 1 to 255 parts"),
        ('town_names(a) { { text("a", 1) } } town_names(a) { { text("a", 1) } }', "defined twice"),
        ("town_names { " + '{ text("a", 127), text("b", 127) }' * 5 + " }", "need 40 random bits"),
        ('town_names { { text("a", 1) } }' * 129, "at most 128"),
        ('if (1) { town_names { { text("a", 1) } } }', "cannot be inside"),
        ("snowline(curved) { 1: 1; }", "kind of snow line"),
        ("snowline(equal) { }", "no heights"),
        ("snowline(equal) { 366: 1; }", "from 1 to 365"),
        ("snowline(equal) { 1: 101 snow%; }", "from 0 to 100"),
        ("snowline(linear) { 1: climate; }", "constant"),
    ],
)
def test_mistakes_are_named(project, text, message):
    assert message in project.errors(text)[0].message
