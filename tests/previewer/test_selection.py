"""The page picks the sprites and properties that the loader picks."""

from random import Random

import pytest

from nfogen.api.inputs import read_input
from nfogen.compiler.options import Options
from nfogen.grf.actions import build_action
from nfogen.grf.actions.groups import ADD_DIVIDE, ADD_MODULO, Range, Switch, Term
from nfogen.grf.content import count_record, write_contents
from nfogen.previewer import sampler as facts
from nfogen.spec.operations import SwitchOp

from support.selection import answers
from support.sets import header, road

SETTINGS = """
    param 0 { style { type: int; min_value: 0; max_value: 3; } }
    param 1 { cheap { type: bool; bit: 0; } wired { type: bool; bit: 1; } extra { type: bool; bit: 2; def_value: 1; } }
    param 2 { delay { type: int; min_value: 0; max_value: 4; } }
"""
FOUR_BY_FOUR = "".join(f"param {n} {{ p{n} {{ type: int; min_value: 0; max_value: 3; }} }}" for n in range(2))
SETS = "".join(f'spriteset(s{n}, "gfx/sheet.png") {{ [{n}, 0, 8, 8, 0, 0] }}\n' for n in range(6))
SOURCE = (
    SETS
    + """
    switch(FEAT_ROADTYPES, SELF, doubled, town_zone * 2 + style) { return; }
    switch(FEAT_ROADTYPES, SELF, stored, LOAD_TEMP(7) + doubled()) { 0..3: s0; 4..8: s1; s2; }
    random_switch(FEAT_ROADTYPES, SELF, any) { 1: s3; 1: s4; 2: s5; }
    switch(FEAT_ROADTYPES, SELF, by_year, [STORE_TEMP(terrain_type, 7), current_year - delay * 10]) {
        0..1939: stored; 1940..1979: any; s5;
    }
    switch(FEAT_ROADTYPES, SELF, by_side, traffic_side + level_crossing_status + climate) { 0: s0; 1: s1; 2: s2; s3; }
    switch(FEAT_ROADTYPES, SELF, by_age, build_date) { 0..date(1960, 1, 1): s1; return CB_FAILED; }
    switch(FEAT_ROADTYPES, SELF, by_tracks, roadtype) { AVNU: s4; s0; }
    roadtypetable { ROAD, AVNU }
    """
    + road(
        """construction_cost: 20 - 7 * cheap + style; roadtype_flags: wired; powered_roadtype_list: ["XTRA"];
        introduction_date: date(1900, 1, 1) + delay * 3653;""",
        "underlay: by_year; track_overlay: by_side; depots: by_age; tunnels: by_tracks;",
    )
    + "if (extra) {"
    + road('introduction_date: date(1920, 1, 1); requires_roadtype_list: ["AVNU"];', "gui: by_tracks;", "XTRA")
    + "} if (style == 2 && climate == CLIMATE_ARCTIC) { item(FEAT_ROADTYPES, type_AVNU) { graphics { depots: s3; } } }"
)


def ask(browser, page, name, count):
    browser.open(page(name))
    return list(answers(browser, [read_input(name, Options())], count))


def test_settings_combine_as_in_the_loader(browser, page, project):
    project.write("main.nml", header(SETTINGS) + SOURCE)
    found = ask(browser, page, "main.nml", 120)
    for choices, ours, expected, guessed in found:
        assert (ours, guessed) == (expected, False), choices
    assert len({ours["AVNU"]["layers"]["underlay"] for _, ours, _, _ in found}) == 6


@pytest.mark.parametrize(
    "source",
    [
        road("construction_cost: p0 * 4 + p1;"),
        road("construction_cost: 1 + (p0 * p1 == 9);"),  # All loads give the same.
        road() + "if (p0 * p1 == 9) {" + road(label="RARE") + "}",  # No load has the type.
    ],
    ids=["many values", "one value", "no value"],
)
def test_the_page_is_right_or_says_that_a_combination_was_not_loaded(browser, page, project, monkeypatch, source):
    monkeypatch.setattr(facts, "_MOST_LOADS", 2)
    monkeypatch.setattr(facts, "_FEWEST_LOADS", 2)
    project.write("main.nml", header(FOUR_BY_FOUR) + source)
    found = ask(browser, page, "main.nml", 50)
    assert all(guessed or ours == expected for _, ours, expected, guessed in found)
    assert not all(guessed for *_, guessed in found)
    choices = next(choices for choices, ours, expected, _ in found if ours != expected)
    browser.run(f"location.hash = new URLSearchParams({choices})")
    browser.wait("document.body.innerText.includes('nearest that were loaded: Setting 0, Setting 1.')")


def test_a_setting_that_renames_a_type_hides_no_value_of_another(browser, page, project):
    labels = (f'item(FEAT_ROADTYPES, street, 9) {{ property {{ label: "{each}"; }} }}' for each in ("OLDR", "NEWR"))
    source = "if (p0 == 1) {{ {} }} else {{ {} }}".format(*labels)
    source += "item(FEAT_ROADTYPES, street, 9) { property { construction_cost: p1; } }"
    project.write("main.nml", header(FOUR_BY_FOUR) + source)
    for choices, ours, expected, guessed in ask(browser, page, "main.nml", 30):
        assert (ours, guessed) == (expected, False), choices


def test_the_page_says_when_a_year_was_not_loaded(browser, page, project):
    project.write("main.nml", header() + road("construction_cost: starting_year / 20;"))
    found = ask(browser, page, "main.nml", 10)
    assert all(guessed or ours == expected for _, ours, expected, guessed in found)
    assert any(ours != expected for _, ours, expected, _ in found)
    project.write("main.nml", header() + road("construction_cost: starting_year < 1977 ? 1 : 2;"))
    assert all(
        (ours, guessed) == (expected, False) for _, ours, expected, guessed in ask(browser, page, "main.nml", 10)
    )


def test_settings_that_meet_only_in_a_switch_need_no_load_together(browser, page, project, monkeypatch):
    monkeypatch.setattr(facts, "_MOST_LOADS", 6)
    monkeypatch.setattr(facts, "_FEWEST_LOADS", 6)
    switches = """switch(FEAT_ROADTYPES, SELF, number, town_zone) { 0..1: return p0 * 2; return p1 + 1; }
        switch(FEAT_ROADTYPES, SELF, any, (number() + p0) * (town_zone + p1) % 3 + var[0x7F, 0, 1, 0]) {
            0: s0; 1: s1; 2: s2; s3;
        }"""
    project.write("main.nml", header(FOUR_BY_FOUR) + SETS + switches + road(graphics="underlay: any;"))
    for choices, ours, expected, guessed in ask(browser, page, "main.nml", 40):
        assert (ours, guessed) == (expected, False), choices


def random_switch(random):
    """Any operators at any width, and then a few bits of the outcome choose among eight sets."""
    kind, width = random.choice(((0x81, 8), (0x85, 16), (0x89, 32)))

    def term(operator):
        variable = random.choice((0x1A, 0x1A, 0x00, 0x01, 0x02, 0x1C, 0x23, 0x24, 0x40, 0x44, 0x5F, 0x7D))
        numbers = [random.choice((0, 1, 3, 2**width - 1, 2 ** (width - 1), random.getrandbits(width))) for _ in "abc"]
        adjusted = random.choice(((), (), (ADD_DIVIDE, *numbers[1:]), (ADD_MODULO, *numbers[1:])))
        return Term(
            operator, variable, 1 if variable == 0x7D else None, random.choice((0, 0, 3)), numbers[0], *adjusted
        )

    terms = [term(SwitchOp.ADD), *(term(random.randrange(len(SwitchOp) + 1)) for _ in range(random.randrange(1, 4)))]
    terms.append(Term(SwitchOp.UNSIGNED_MODULO, 0x1A, None, 0, 7))
    return build_action(Switch(0x12, 0x20, kind, tuple(terms), tuple(Range(n, n, n) for n in range(7)), 7))


def test_random_arithmetic_agrees_with_the_loader(browser, page, project):
    random = Random(0)
    records = [b"\x08\x08TEST\0\0", b"\x01\x12\x08\x01", *[b"\0"] * 8]
    records += [bytes((2, 0x12, n, 1, 0, n, 0)) for n in range(8)]
    for number in range(60):
        records.append(b"\x00\x12\x01\x01%c\x08R%03d" % (number, number))
        for layer in (0, 1, 2, 3, 4, 5, 6, 8, 10, 11):
            records += [random_switch(random), bytes((3, 0x12, 1, number, 1, layer, 0x20, 0, 0, 0))]
    project.write("random.grf", write_contents([count_record(len(records)), *records]))
    for choices, ours, expected, _ in ask(browser, page, "random.grf", 6):
        assert ours == expected, choices
        assert len({sprite for each in ours.values() for sprite in each["layers"].values()}) >= 7
