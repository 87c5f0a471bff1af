"""Branches, loops, settings and messages."""

import pytest

from nfogen.grf.actions import Deactivate, Message
from nfogen.grf.actions.control import Assign
from nfogen.loader.game import Status

from support.loaded import load, marked_sets, marker
from support.sets import actions, road

FILLER = "param[9] = 0;" * 20  # Long enough to need a label.


@pytest.mark.parametrize("filler", ["", FILLER])
def test_exactly_one_branch_of_a_long_chain_runs(project, filler):
    branches = [f"if (param[0] == {299 - n}) {{ param[1] = param[1] + {n}; {filler} }}" for n in range(300)]
    grf = project.compile(f"param[1] = 0; {' else '.join(branches)} else {{ param[1] = 999; }}").grf
    assert [load(grf, parameters=[n]).grfs[0].parameter(1) for n in (299, 150, 0, 300)] == [0, 149, 299, 999]


@pytest.mark.parametrize("condition", ["param[1] == 0", "param[1] != 1", "param[1] <= 3", "!param[1]"])
def test_a_later_branch_never_runs_after_an_earlier_one(project, condition):
    grf = project.compile(f"if (param[0]) {{ param[2] = 1; }} else if ({condition}) {{ param[2] = 2; }}").grf
    assert load(grf, parameters=[1, 0]).grfs[0].parameters[:3] == [1, 0, 1]
    assert load(grf, parameters=[0, 0]).grfs[0].parameters[:3] == [0, 0, 2]


def test_an_unset_parameter_reads_as_zero(project):
    assert load(project.compile("if (param[5] == 1) { param[0] = 1; }").grf).grfs[0].parameter(0) == 0


def test_empty_branches_do_not_skip_the_rest_of_the_file(project):
    grf = project.compile("if (param[0]) { if (param[1]) {} else {} } else {} param[2] = 7;").grf
    assert {load(grf, parameters=[a, b]).grfs[0].parameter(2) for a in (0, 1) for b in (0, 1)} == {7}


def test_nested_loops(project):
    text = f"""
        total = 0; i = 0;
        while (i < 4) {{
            j = 0; while (j < i) {{ if (j != 1) {{ total = total + i; {FILLER} }} j = j + 1; }} i = i + 1;
        }}
        param[0] = total;
    """
    assert load(project.compile(text).grf).grfs[0].parameter(0) == 1 + 2 + 3 + 3


def test_a_group_used_in_a_loop_keeps_its_id_for_every_round(project):
    text = marked_sets(3) + "switch(FEAT_ROADTYPES, SELF, pick, town_zone) { 0: s1; s0; }\n"
    text += f"i = 0; while (i < 2) {{ {road(graphics='underlay: pick;')} {road(graphics='gui: s2;', label='NEXT')} "
    layer = load(project.compile(text + "i = i + 1; }").grf).types[b"AVNU"].layers[2]
    assert marker(layer) == 1


@pytest.mark.parametrize("setting", [0, 1])
def test_a_set_first_used_in_a_skipped_branch_still_loads(project, setting):
    text = marked_sets(2) + f"if (param[0]) {{ {road(graphics='gui: s0; underlay: s1;')} }}"
    game = load(project.compile(text + road(graphics="underlay: s1;", label="LAST")).grf, parameters=[setting])
    assert marker(game.types[b"LAST"].layers[2]) == 1
    assert (b"AVNU" in game.types) == bool(setting)


def test_the_last_step_of_a_calculation_writes_its_target(project):
    steps = actions(project.compile("param[1] = (param[1] * 7 + 3) >> 8;").grf, Assign)
    assert [each.target == 1 for each in steps] == [False, False, True]


def test_scratch_parameters_are_reused(project):
    text = "".join(road(f"construction_cost: param[0] * {n} + 1; sort_order: param[0] + 2;") for n in range(200))
    assert load(project.compile(text).grf, parameters=[2]).types[b"AVNU"].numbers["construction_cost"] == 399


def test_settings(project):
    settings = """
        param { wide { type: bool; def_value: 1; } lit { type: bool; bit: 5; def_value: 1; } dark { type: bool; } }
        param 4 { cost { min_value: 2; max_value: 9; def_value: 7; names: { 2: string(STR_A); }; } }
    """
    grf = load(project.compile("param[9] = wide + 10 * lit + 100 * dark + 1000 * cost;", settings).grf).grfs[0]
    assert (grf.parameter(0), grf.parameter(4), grf.parameter(9)) == (0b100001, 7, 7011)


def test_table_fallbacks_and_availability(project):
    text = road() + 'roadtypetable { ROAD, BEST: [NONE, AVNU, ROAD], WORST: [NONE, "ROAD"] }\n'
    text += 'param[0] = roadtype_available("AVNU") + 2 * tramtype_available("AVNU") + 4 * !roadtype_available("NONE");'
    grf = load(project.compile(text).grf).grfs[0]
    assert (grf.table("roadtypetable"), grf.parameter(0)) == ([b"ROAD", b"AVNU", b"ROAD"], 5)


def test_other_grfs(project):
    other = project.compile("param[3] = 42;").grf.replace(b"TS\1\1", b"OT\1\1")
    text = r'param[0] = param["OT\01\01", 3]; param[1] = grf_future_status("OT\01\00", "\FF\FF\FF\00");'
    ours = project.compile(text + r'param[2] = grf_current_status("NO\01\01");').grf
    assert load(other, ours).grfs[1].parameters[:3] == [42, 1, 0]


@pytest.mark.parametrize(("setting", "status"), [(0, Status.ACTIVE), (1, Status.DISABLED)])
def test_fatal_error(project, setting, status):
    grf = project.compile('if (param[0]) { error(FATAL, USED_WITH, "this", param[0] + 1); }').grf
    assert load(grf, parameters=[setting]).grfs[0].status is status


def test_a_message_has_its_translations_before_the_fallback(project):
    project.write("lang/german.lng", "##grflangid 0x02\nSTR_A :Allee\n")
    messages = actions(project.compile("error(WARNING, string(STR_A), string(STR_B));").grf, Message)
    assert messages == [Message(1, 2, 0xFF, b"Allee", b"Byway\0"), Message(1, 0x7F, 0xFF, b"Avenue", b"Byway\0")]


def test_exit_and_deactivate(project):
    grf = project.compile('deactivate("ABCD"); if (param[0]) { exit; }' + road()).grf
    assert actions(grf, Deactivate) == [Deactivate((b"ABCD",))]
    assert [b"AVNU" in load(grf, parameters=[n]).types for n in (0, 1)] == [True, False]


def test_writing_a_bit_of_the_game(project):
    grf = project.compile("second_rocky_tileset = 1; desert_paved_roads = param[0];").grf
    assert [load(grf, parameters=[n]).grfs[0].variables[0x9E] for n in (0, 5)] == [0x40, 0x42]
