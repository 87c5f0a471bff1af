"""An expression has the same value as a constant, at load time and in a switch."""

import random

import pytest

from nfogen.spec.dates import to_days

from support.loaded import follow, load
from support.sets import road


def int32(value):
    return (value + 2**31) % 2**32 - 2**31


def towards_zero(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


FORMS = {
    "({} + {})": lambda a, b: a + b,
    "({} - {})": lambda a, b: a - b,
    "({} * {} % 1000)": lambda a, b: a * b - towards_zero(a * b, 1000) * 1000,
    "({} / ({} | 1))": lambda a, b: towards_zero(a, b | 1),
    "({} & {})": lambda a, b: a & b,
    "({} | {})": lambda a, b: a | b,
    "({} ^ {})": lambda a, b: a ^ b,
    "({} << ({} & 3))": lambda a, b: a << (b & 3),
    "({} >> ({} & 3))": lambda a, b: a >> (b & 3),
    "({} >>> (({} & 3) + 24))": lambda a, b: a % 2**32 >> (b & 3) + 24,
    "({} == {})": lambda a, b: a == b,
    "({} != {})": lambda a, b: a != b,
    "({} < {})": lambda a, b: a < b,
    "({} > {})": lambda a, b: a > b,
    "(({} <= {}) * 3)": lambda a, b: (a <= b) * 3,
    "(({} >= {}) * 3)": lambda a, b: (a >= b) * 3,
    "({} && {})": lambda a, b: bool(a and b),
    "({} || {})": lambda a, b: bool(a or b),
    "min({}, {})": min,
    "max({}, {})": max,
    "hasbit({}, {} & 7)": lambda a, b: a >> (b & 7) & 1,
    "getbits({}, 1, {} & 3)": lambda a, b: a >> 1 & (1 << (b & 3)) - 1,
    "abs({})": abs,
    "(-{})": lambda a: -a,
    "(~{})": lambda a: ~a,
    "(!{} * 2)": lambda a: 2 * (not a),
    "({} ? {} : {})": lambda a, b, c: b if a else c,
}


def generate(rng, leaves, depth):
    """Text and its value. Constants stand only on the right, so that nothing folds by the compile-time rules."""
    if depth == 0:
        return rng.choice(list(leaves.items()))
    form, function = rng.choice(list(FORMS.items()))
    parts = [generate(rng, leaves, rng.randrange(depth)) for _ in range(form.count("{}"))]
    if len(parts) > 1 and rng.random() < 0.3:
        parts[-1] = (str(number := rng.randrange(4)), number)
    return form.format(*(text for text, _ in parts)), int32(function(*(value for _, value in parts)))


@pytest.mark.parametrize("seed", range(6))
def test_generated_expressions_at_load_time(project, seed):
    rng = random.Random(seed)
    parameters = [rng.randint(-9, 9), rng.randint(-99, 99), 0]
    leaves = {f"param[{number}]": value for number, value in enumerate(parameters)}
    cases = [generate(rng, leaves, 5) for _ in range(50)]
    grf = project.compile("".join(f"param[{3 + n}] = {text};\n" for n, (text, _) in enumerate(cases))).grf
    loaded = load(grf, parameters=parameters).grfs[0]
    assert [(text, int32(loaded.parameter(3 + n))) for n, (text, _) in enumerate(cases)] == cases


@pytest.mark.parametrize("seed", range(6))
def test_generated_expressions_in_switches(project, seed):
    rng = random.Random(seed)
    zone, date, parameter = rng.randrange(5), rng.randint(-99, 99), rng.randint(-9, 9)
    leaves = {"town_zone": zone, "build_date": date, "param[0]": parameter, "twice(town_zone)": 2 * zone}
    leaves["difference(twice(8), difference(9, town_zone))"] = 100 + 16 - (100 + 9 - zone)
    cases = [generate(rng, leaves, 5) for _ in range(50)]
    text = "switch(FEAT_ROADTYPES, SELF, twice, x, x * 2) { return; }\n"
    text += "switch(FEAT_ROADTYPES, SELF, difference, x, y, 0) { 1: 0; return 100 + x - y; }\n"
    for n, (expression, value) in enumerate(cases):
        text += f"switch(FEAT_ROADTYPES, SELF, e{n}, {expression}) {{ {value}: 1; return 0; }}\n"
        text += road(graphics=f"underlay: e{n};", label=f"R{n:03}")
    types = load(project.compile(text).grf, parameters=[parameter]).types
    variables = {0x44: zone, 0x43: date % 2**32}
    assert [each for n, each in enumerate(cases) if not follow(types[b"R%03d" % n].layers[2], variables).value] == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1 + 2 * 3 - 4 / 2", 5),
        ("-7 / 2", -3),
        ("(-7) / 2", -4),
        ("24 / -2 * 3", -4),
        ("1 << 2 + 1", 8),
        ("6 & 3 == 3", 0),
        ("1 | 2 ^ 3 & 4", 3),
        ("!0 + 1", 2),
        ("0 ? 1 : 0 ? 2 : 3", 3),
        ("2 && 4", 1),
        ("0xFFFFFFFF", -1),
        ("-1 >>> 28", 15),
        ("1 << 40", 0),
        ("rotate(1, 1)", -(2**31)),
        ("UCMP(-1, 1) * 10 + CMP(-1, 1)", 20),
        ("int(2.9) + round(1.5 * 3) + int(sqrt(17))", 10),
        ("bitmask(0, 3) + bitmask()", 9),
        ("date(1900, 1, 1)", 693961),
        ("date(2000, 2, 29)", 730544),
        ("day_of_year(2, 1)", 32),
        ("version_openttd(1, 10, 0)", 0x1A080000),
        ("version_openttd(15, 0)", 0x1F000000),
        ('str2number("AB" + format_string("%02d", 7))', int.from_bytes(b"AB07", "little")),
        (r'str2number("ABC\6")', 0x06434241),
        ('roadtype("ROAD") + MGLV', 2),
        ("visual_effect(VISUAL_EFFECT_STEAM, -3)", 21),
        ("create_effect(EFFECT_SPRITE_STEAM, -1, 0, 2)", 0x0200FFF1),
        ("vehicle_curv_info(-1, 2)", 0x020F),
        ("palette_1cc(COLOUR_RED)", 779),
        ("num_corners_raised(SLOPE_STEEP_N)", 4),
    ],
)
def test_constants(project, text, value):
    assert int32(load(project.compile(f"param[0] = {text};").grf).grfs[0].parameter(0)) == value


@pytest.mark.parametrize("year", [1900, 1999, 2000, 2001, 2004])
def test_date_from_a_setting(project, year):
    days = [(1, 1), (1, 2), (2, 28), (3, 1), (12, 31)]
    text = "".join(f"param[{n}] = date(param[0], {month}, {day});" for n, (month, day) in enumerate(days, 1))
    first, *others = load(project.compile(text).grf, parameters=[year]).grfs[0].parameters[1:6]
    assert others == [to_days(year, *day) for day in days[1:]]
    assert first == to_days(year, 1, 1) - (year not in (2000, 2004))  # As nmlc has it.


def test_an_assignment_may_read_its_own_target(project):
    text = "param[1] = 5; param[1] = param[0] ? param[1] * 2 + param[1] : 0; param[param[0] + 1] = param[param[0]];"
    assert load(project.compile(text).grf, parameters=[1]).grfs[0].parameters[1:3] == [15, 15]


def test_stores_happen_in_order_and_only_in_the_branch_taken(project):
    text = """
        switch(FEAT_ROADTYPES, SELF, pick, [
            STORE_TEMP(1, 0), STORE_TEMP(2, 1), town_zone ? STORE_TEMP(30, 0) : STORE_TEMP(400, 1),
            LOAD_TEMP(0) + LOAD_TEMP(town_zone * 0 + 1)
        ]) { 0: 0; return; }
    """
    layer = load(project.compile(text + road(graphics="underlay: pick;")).grf).types[b"AVNU"].layers[2]
    assert [follow(layer, {0x44: zone}).value for zone in (0, 1)] == [401, 32]
