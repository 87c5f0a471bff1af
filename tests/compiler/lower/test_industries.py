"""What the rows cannot say about industries and cargoes."""

import pytest

from nfogen.api.inputs import grf_input
from nfogen.compare.sets import compare
from nfogen.grf.actions.production import BY_CARGO, CONSTANT_AMOUNTS, Amount, Production
from nfogen.grf.actions.properties import Properties

from support.loading import changes, setting
from support.peers import nmlc_build
from support.sets import actions

TABLE = "cargotable { PASS, COAL, STEL, GOOD }\n"


def industry(properties="", graphics=""):
    graphics = graphics and f"graphics {{ {graphics} }}"
    return f"item(FEAT_INDUSTRIES, mill) {{ property {{ substitute: 0; {properties} }} {graphics} }}"


def producing(arguments):
    end = "" if "[" in arguments else ";"
    return f"{TABLE}produce(make, {arguments}){end}" + industry(graphics="produce_256_ticks: make;")


def stored(project, text):
    found = actions(project.compile(text).grf, Properties)
    return {each.number: each.values for action in found if action.feature != 8 for each in action.properties}


def test_cargo_types_fills_four_properties(project):
    flows = 'accept_cargo("COAL", produce_cargo("STEL", 0.5)), accept_cargo("PASS"), produce_cargo("GOOD", 7)'
    found = stored(project, TABLE + industry(f"cargo_types: [{flows}];"))
    assert [found[n][0] for n in range(0x25, 0x29)] == [(2, 3), (1, 0), (0, 7), ((128, 0), (0, 0))]


def test_short_lists_are_filled_up(project):
    lists = "prod_cargo_types: [GOOD]; conflicting_ind_types: [industry_type(IND_TYPE_NEW, 2)];"
    found = stored(project, TABLE + industry(f"{lists} input_multiplier_1: [1.5];"))
    assert (found[0x10], found[0x16], found[0x1C]) == ((0xFF03,), (0xFFFF82,), (384,))


def test_disabling_a_cargo_removes_its_label_too(project):
    assert stored(project, "disable_item(FEAT_CARGOS, 3, 4);") == {0x08: (0xFF, 0xFF), 0x17: (bytes(4),) * 2}


def test_constant_amounts_need_no_registers(project):
    made = actions(project.compile(producing("-1, 2, 0, 40000, 5")).grf, Production)[0]
    assert (made.version, made.values) == (CONSTANT_AMOUNTS, (-1, 2, 0, 40000, 5, 0))


def test_a_register_is_read_in_place(project):
    made = actions(project.compile(producing("[], [GOOD: LOAD_TEMP(9);]")).grf, Production)[0]
    assert (made.version, made.inputs, made.outputs) == (BY_CARGO, (), (Amount(3, 9),))


@pytest.mark.parametrize(
    "arguments",
    [
        "1, 2, 3, 4, 5",
        "n, 0, 0, n * 2, 0, 1",
        "waiting_cargo_1, 0, LOAD_TEMP(3), waiting_cargo_1 * n, 0",
        '[COAL: incoming_cargo_waiting("COAL"); PASS: 0;], [STEL: LOAD_PERM(1) + n;], LOAD_TEMP(2)',
        "[], []",
    ],
)
def test_production_is_that_of_nmlc(project, arguments):
    ours = project.compile(producing(arguments), setting("n", 9)).grf
    found = compare(*(grf_input("main.grf", grf).contents for grf in (nmlc_build(project.source), ours)))
    assert not (found.differences or found.uncovered)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("1, 2, 3, 4, 5", "1, 2, 3, 4, 6"),
        ("1, 2, 3, 4, 5", "1, 2, 3, 4, 5, 1"),
        ("n == 7, 0, 0, 0, 0", "n == 8, 0, 0, 0, 0"),
        ("[COAL: 1;], []", "[PASS: 1;], []"),
        ("[COAL: 1;], []", "[], [COAL: 1;]"),
        ("[], [GOOD: counter == 999;]", "[], [GOOD: counter == 998;]"),
    ],
)
def test_diff_finds_other_production(project, old, new):
    found = changes(project, producing(old), producing(new), setting("n", 9))
    assert {aspect for aspect, *_ in found} == {"callback production"}


def test_diff_sees_a_tile_that_is_defined_too_late(project):
    tile = "item(FEAT_INDUSTRYTILES, yard) { property { substitute: 1; } }"
    mill = "tilelayout plan { 0, 0: yard; }" + industry("layouts: [plan];")
    assert [aspect for aspect, *_ in changes(project, tile + mill, mill + tile)] == ["layouts"]


def test_a_cargo_is_defined_while_the_game_reserves(project):
    def guarded(stage, weight):
        return f"if (loading_stage == {stage}) {{ item(FEAT_CARGOS, ore, 9) {{ property {{ weight: {weight}; }} }} }}"

    assert changes(project, *(guarded("LOADING_STAGE_ACTIVATE", weight) for weight in (1, 2))) == []
    assert changes(project, *(guarded("LOADING_STAGE_RESERVE", weight) for weight in (1, 2)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (producing("1, 2"), "produce(name"),
        (producing("[COAL: 1;]"), "two lists"),
        (producing("[COAL: 1; COAL: 2;], []"), "defined twice"),
        (producing("[WOOD: 1;], []"), "not in the `cargotable`"),
        (producing("0, 0, 0, -1, 0"), "from 0 to 65535"),
        (TABLE + industry("cargo_types: [COAL];"), "expected `accept_cargo"),
        (TABLE + industry('cargo_types: [produce_cargo("COAL", 256)];'), "from 0 to below 256"),
        (TABLE + industry("conflicting_ind_types: [1, 2, 3, 4];"), "3 numbers"),
        (industry("prospect_chance: -0.5;"), "cannot be negative"),
        ('spriteset(s, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] }' + industry(graphics="default: s;"), "no sprites"),
    ],
)
def test_mistakes_are_named(project, text, message):
    error = project.errors(text)[0]
    assert message in f"{error.message} {error.hint}"
