"""A string means its text however a callback comes by it."""

import pytest

from nfogen.chains.evaluate import Walk
from nfogen.chains.nodes import Result
from nfogen.grf.actions import Switch
from nfogen.loader.strings import plain

from support.loaded import load
from support.sets import ENGLISH, actions, road

A, B = "string(STR_A)", "string(STR_B)"
EARLY, LATE = 1900, 2000
ON_SALE = "property { name: string(STR_NAME); climates_available: ALL_CLIMATES; cargo_capacity: 1; }"
IS_LATE = "(current_year > 1950)"
NO_TEXT = 0x400


def switch(head, cases):
    return f"switch(FEAT_ROADVEHS, SELF, {head}) {{ {cases} }}\n"


PICK = switch(f"pick, {IS_LATE}", f"1: return {A}; return {B};")


def bus(result, callback="additional_text"):
    return f"item(FEAT_ROADVEHS, bus) {{ graphics {{ {callback}: {result}; }} }}"


class Asked:
    """The purchase list's text for a set's bus in one year."""

    def __init__(self, grf, year):
        game = load(grf)
        self._strings = game.grfs[0].strings.by_id
        self.walk = Walk(lambda _, variable, __: {0x0C: 0x23, 0x24: year}.get(variable, 0))
        self.end = self.walk.follow(game.vehicles[0].layers[0xFF].root)

    def text_of(self, number):
        return plain(self._strings[number].text)

    @property
    def text(self):
        return self.text_of(0xD000 + self.end.value)

    @property
    def arguments(self):
        register = self.walk.registers[0x100]
        return [self.text_of(word) if word >= 0xD000 else word for word in (register & 0xFFFF, register >> 16)]


@pytest.mark.parametrize(
    "text",
    [
        bus(f"return {IS_LATE} ? {A} : {B}"),
        bus(f"return current_year < 0 ? 0x400 : {IS_LATE} ? {A} : {B}"),
        bus(f"return {IS_LATE} * {A} + !{IS_LATE} * {B}"),
        bus(f"return [STORE_TEMP(5, 0x100), {IS_LATE} ? {A} : {B}]"),
        switch(f"top, {IS_LATE} ? {A} : {B}", "return;") + bus("top"),
        switch(f"top, {IS_LATE} ? {A} : {B}", "0: return 0x400; return;") + bus("top"),
        switch(f"either, a, b, {IS_LATE}", "1: return a; return b;") + bus(f"either({A}, {B})"),
        switch(f"either, a, b, {IS_LATE} ? a : b", "return;")
        + switch("outer, a, 0", f"either(a, {B});")
        + bus(f"outer({A})"),
        switch(f"last, {IS_LATE}", "1: return LOAD_TEMP(1); return LOAD_TEMP(3);")
        + switch(f"top, [STORE_TEMP({A}, 1), STORE_TEMP({B}, 2), STORE_TEMP(LOAD_TEMP(2), 3)]", "last;")
        + bus("top"),
        switch(f"top, [STORE_TEMP({B}, 0), STORE_TEMP({A}, 1), LOAD_TEMP({IS_LATE})]", "return;") + bus("top"),
        PICK + bus("return pick() + 0 * current_year"),
        PICK + bus(f"return {IS_LATE} ? pick() : {B}"),
        PICK + switch("same, a, a", "return;") + bus(f"same({IS_LATE} ? {A} : pick())"),
        switch("late, 0", f"return {IS_LATE} ? {A} : {B};") + switch("top, late()", "return;") + bus("top"),
    ],
)
def test_a_computed_result_is_its_text(project, text):
    grf = project.compile(text).grf
    assert [Asked(grf, year).text for year in (LATE, EARLY)] == ["Avenue", "Byway"]


def test_a_setting_can_choose_the_text(project):
    settings = "param { wide { type: bool; def_value: 1; } }"
    assert Asked(project.compile(bus(f"return wide ? {A} : {B}"), settings).grf, LATE).text == "Avenue"
    assert "`if` and `else`" in project.errors(road(f"name: wide ? {A} : {B};"), settings=settings)[0].hint


def test_numbers_and_failures_pass_beside_strings(project):
    text = switch("top, a, current_year", f"0: CB_FAILED; 0..1950: return {NO_TEXT}; return a;") + bus(f"top({A})")
    grf = project.compile(text).grf
    assert (Asked(grf, LATE).text, Asked(grf, EARLY).end) == ("Avenue", Result(NO_TEXT))
    assert not isinstance(Asked(grf, 0).end, Result)


def test_a_set_that_subtracts_the_first_id_itself_still_works(project):
    grf = project.compile(bus(f"return ({IS_LATE} ? {A} : {B}) - 0xD000")).grf
    assert [Asked(grf, year).text for year in (LATE, EARLY)] == ["Avenue", "Byway"]


@pytest.mark.parametrize(
    ("stored", "arguments"),
    [
        (f"{IS_LATE} ? {A} : {B}", ["Avenue", 0]),
        ("pick()", ["Avenue", 0]),
        ("pick() | 0xD000", ["Avenue", 0]),
        ("0xD000 + pick()", ["Avenue", 0]),
        (f"pick() | {B} << 16", ["Avenue", "Byway"]),
        ("7 + (pick() << 16)", [7, "Avenue"]),
        ("pick() + (pick() << 16)", ["Avenue", "Avenue"]),
        ("(pick() + 0xD000) + (pick() + 0xD000 << 16)", ["Avenue", "Avenue"]),
        ("(pick() + (pick() << 16)) + 0xD000D000", ["Avenue", "Avenue"]),
        (f"same({B})", ["Byway", 0]),
        (f"{IS_LATE} ? pick() : {B}", ["Avenue", 0]),
        ("same(7)", [7, 0]),
    ],
)
def test_the_text_stack_gets_the_ids_of_strings(project, stored, arguments):
    text = PICK + switch("same, a, a", "return;") + switch(f"top, STORE_TEMP({stored}, 0x100)", f"return {B};")
    assert Asked(project.compile(text + bus("top")).grf, LATE).arguments == arguments


def test_a_callback_that_computes_no_string_costs_no_more_than_any_other(project):
    text = switch(f"top, [STORE_TEMP({A}, 1), LOAD_TEMP(2) + (LOAD_TEMP(1) == 5)]", "return;")
    counts = [len(actions(project.compile(text + bus("top", name)).grf, Switch)) for name in ("name", "refit")]
    assert counts[0] == counts[1]


def test_the_game_shows_the_computed_texts(project, game_15):
    text = PICK + switch(f"either, a, b, {IS_LATE}", "1: return a; return b;")
    text += switch(f"stored, [STORE_TEMP({B}, 1), LOAD_TEMP(1)]", "return;")
    text += switch("stacked, STORE_TEMP(pick(), 0x100)", "return string(STR_NEW);")
    names = {f"return {IS_LATE} ? {A} : {B}": "Avenue", f"either({B}, {A})": "Byway", "stored": "Byway"}
    names["stacked"] = "New Avenue"
    text += "".join(f"item(FEAT_ROADVEHS) {{ {ON_SALE} graphics {{ name: {each}; }} }}" for each in names)
    project.write("lang/english.lng", ENGLISH + "STR_NEW :New {STRING}\n")
    bought = game_15.vehicles(project.compile(text).grf, year=LATE).by_id
    assert [each["name"] for _, each in sorted(bought.items())] == list(names.values())


def test_the_game_chooses_a_plural_by_the_number_before_it_in_any_order(project, game_15):
    orders = {
        'STR_1 :{1:UNSIGNED_WORD} seat{P "" s}, {0:UNSIGNED_WORD} door{P "" s}': "7 seats, 1 door",
        'STR_2 :{2:UNSIGNED_WORD}, {0:UNSIGNED_WORD}, {1:UNSIGNED_WORD} seat{P "" s}': "1, 1, 7 seats",
    }
    project.write("lang/english.lng", ENGLISH + "##plural 0\n" + "\n".join(orders))
    text = ""
    for number in 1, 2:
        stack = "[STORE_TEMP(1 | 7 << 16, 0x100), STORE_TEMP(1, 0x101)]"
        text += switch(f"top{number}, {stack}", f"return string(STR_{number});")
        text += f"item(FEAT_ROADVEHS) {{ {ON_SALE} graphics {{ name: top{number}; }} }}"
    bought = game_15.vehicles(project.compile(text).grf, year=LATE).by_id
    assert [each["name"] for _, each in sorted(bought.items())] == list(orders.values())
