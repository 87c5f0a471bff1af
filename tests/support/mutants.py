"""Pairs of sources that differ in one value, made from the rows. Each pair knows whether the change has an effect."""

import operator
import os
import re
from typing import NamedTuple

from nfogen.compiler.expressions.operators import FOLD
from nfogen.loader.features.registry import MODELS, is_by_rows
from nfogen.spec.dates import to_days
from nfogen.spec.features import ITEM_FEATURES, LAYOUT_FEATURES, PRODUCTION_FEATURES, FeatureId
from nfogen.spec.rows import WIRE_SIZES, Answer, Kind, Wire
from nfogen.spec.variables import (
    CARGO_AND_OFFSET,
    FEATURE_BITS,
    FORWARD_TILE_ARGUMENT,
    GLOBAL_VARIABLES,
    ID_AND_GRF,
    ID_LAYOUT_AND_GRF,
    RADIUS_AND_CRITERION,
    TILE_ARGUMENT,
)

from support.loading import setting, sprite_set

SETTINGS = setting("n", 100, 7) + setting("wide", 1_000_000) + "param { on { type: bool; } }"
LANGUAGE = "STR_C :With {STRING} and {COMMA}\n"
PRELUDE = (
    "cargotable { PASS, MAIL, COAL } roadtypetable { ROAD, HAUL } tramtypetable { ELRL, METR }\n"
    'railtypetable { MONO, MGLV } badgetable { "a/b", "a/c" }\n'
    + sprite_set("a", 8)
    + sprite_set("b", 8, 8)
    + "spritelayout tile_a { ground { sprite: a(0); } } spritelayout tile_b { ground { sprite: b(0); } }\n"
    + "produce(make_a, [PASS: 1;], [MAIL: 2;]) produce(make_b, [PASS: 1;], [MAIL: 3;])\n"
    + "tilelayout plan_a { rotation: 0; 0, 0: 1; 1, 0: 2; } tilelayout plan_b { rotation: 0; 0, 0: 1; 0, 1: 2; }\n"
)
FEATURES = [feature for number, feature in ITEM_FEATURES.items() if number in MODELS]
ROAD_VEHICLES = ITEM_FEATURES[FeatureId.ROADVEHS]
SAMPLE = 8  # Of each feature of the shared model, unless NFOGEN_ALL_MUTANTS is set.
ENTRIES = {
    "cargo": ("PASS", "MAIL"),
    "roadtype": ("ROAD", "HAUL"),
    "tramtype": ("ELRL", "METR"),
    "railtype": ("MONO", "MGLV"),
    "badge": ('"a/b"', '"a/c"'),
}
BOTH = 'spriteset(both, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] [8, 0, 8, 8, 0, 0] }'
OWN_VALUES = {
    "cargo_types": [f'[accept_cargo("COAL", produce_cargo("MAIL", {n})), produce_cargo("PASS", 9)]' for n in (1, 0.5)],
    "prod_multiplier": ("[3]", "[3, 1]"),
    "years_available": ("[1950, 2000]", "[1950, 2001]"),
    "building_flags": ("bitmask(HOUSE_FLAG_ANIMATE, HOUSE_FLAG_PROTECTED)", "bitmask(HOUSE_FLAG_ANIMATE)"),
    **dict.fromkeys(("disabled_platforms", "disabled_length"), ("bitmask(1, 8)", "bitmask(2, 8)")),
}
ARGUMENTS = {
    "": "",
    "number": "(3)",
    "offset": "(-1)",
    TILE_ARGUMENT: "(1, -1)",
    ID_AND_GRF: "(3)",
    ID_LAYOUT_AND_GRF: "(3, 1)",
    FORWARD_TILE_ARGUMENT: "(1, 12)",
    CARGO_AND_OFFSET: "(MAIL, 1, -1)",
    RADIUS_AND_CRITERION: "(9, 1)",
}
TEXTS = ("string(STR_A)", "string(STR_B)")


class Mutant(NamedTuple):
    """`text` has `@` where the two sources differ."""

    name: str
    text: str
    old: object
    new: object
    has_effect: bool = True

    def sources(self):
        return [PRELUDE + self.text.replace("@", str(value)) for value in (self.old, self.new)]


def item(feature, properties="", graphics="", only_if=None):
    """An item that the game takes, with these properties and graphics."""
    labels = [row for row in feature.properties if row.value.kind in (Kind.LABEL, Kind.TEXT)]
    needed = "".join(f'{row.name}: "{"a/b" if row.wire is Wire.TEXT else "ITEM"}"; ' for row in labels[:1])
    first = next((row.name for row in feature.properties if row.comes_first and not labels), "")
    needed += f"{first}: 1; " if first and not properties.startswith(first) else ""
    if only_if and only_if.is_set:
        needed += f"{feature.property_at(only_if.property).name}: {1 << only_if.bit}; "
    blocks = f"property {{ {needed}{properties} }} " if needed or properties else ""
    return f"item({feature.name}, it) {{ {blocks}{f'graphics {{ {graphics} }}' if graphics else ''} }}\n"


def switch(feature, on, cases, name="top", scope="SELF"):
    return f"switch({feature.name}, {scope}, {name}, {on}) {{ {cases} }}\n"


def leaf(feature, name):
    """The block of the prelude, a or b, that a chain of the feature can end in."""
    if feature.number in PRODUCTION_FEATURES:
        return f"make_{name}"
    return f"tile_{name}" if feature.number in LAYOUT_FEATURES else name


def drawn(feature, on, cases="1: a; b;", scope="SELF", only_if=None):
    """An item whose picture depends on an expression."""
    layer = "default" if feature.has_default else "underlay"
    cases = re.sub(r"\b([ab]);", lambda found: f"{leaf(feature, found[1])};", cases)
    return switch(feature, on, cases, scope=scope) + item(feature, "", f"{layer}: top;", only_if)


def properties(rng):
    for feature in FEATURES:
        named = {row.name: row for row in reversed(feature.properties) if row.value.kind is not Kind.ZERO}
        for row in (row for row in named.values() if row.name and row.in_game):
            name = f"{feature.noun}: {row.name}"
            yield Mutant(name, item(feature, f"{row.name}: @;", only_if=row.only_if), *values_for(rng, row))
            is_plain = row.wire in WIRE_SIZES and not row.value.table and not row.value.values
            if is_plain and row.value.kind in (Kind.NUMBER, Kind.DATE) and row.name not in OWN_VALUES:
                at = rng.randrange(100)
                yield Mutant(f"{name}, by a setting", item(feature, f"{row.name}: (n == @ ? 1 : 0) nfo;"), at, at + 1)


def values_for(rng, row):
    meaning = row.value
    if row.name in OWN_VALUES:
        return OWN_VALUES[row.name]
    if meaning.table:
        return ENTRIES[meaning.table] if row.wire in WIRE_SIZES else [f"[{each}]" for each in ENTRIES[meaning.table]]
    if meaning.values:
        return rng.sample(meaning.values, 2)
    match meaning.kind:
        case Kind.STRING | Kind.NAME:
            return TEXTS
        case Kind.LABEL | Kind.TEXT:
            return '"x/yy"', '"x/yz"'
        case Kind.LABELS:
            return '["AAAA", "BBBB"]', '["AAAA", "BBBC"]'
        case Kind.ANIMATION | Kind.BYTE_PAIR:
            return "[1, 4]", "[1, 5]"
        case Kind.PACKED:
            others = ", 1" * meaning.packed[-1].entry
            return [f"[{meaning.packed[0].allowed[index]}{others}]" for index in (0, 1)]
        case Kind.CARGO_AMOUNTS:
            return "[[PASS, 8], [MAIL, 2]]", "[[PASS, 8], [COAL, 2]]"
        case Kind.PLATFORM_LAYOUTS:
            return "[[[0, 2], [4, 4]]]", "[[[0, 2], [4, 6]]]"
        case Kind.TILE_LAYOUTS:
            return "[plan_a]", "[plan_b]"
        case Kind.CARGO_BITS if "list" in row.doc:
            return "[PASS]", "[MAIL]"
        case Kind.SHORTENING:
            return rng.sample(range(1, 9), 2)
    if row.wire not in WIRE_SIZES:
        return "[1, 2, 3, 4, 5, 6]", "[1, 2, 3, 4, 5, 7]"
    number = rng.randrange(1, 4)
    return f"{number} nfo", f"{number + 1} nfo"


def variables(rng):
    """A case moves off a value that its variable can have."""
    always_0 = ("current_callback", "last_computed_result")
    for feature in FEATURES:
        of_parent = feature.parent.variables if feature.parent else ()
        for row in (
            *(GLOBAL_VARIABLES if feature.callbacks else GLOBAL_VARIABLES[-2:]),
            *feature.variables,
            *of_parent,
        ):
            if not row.in_game:
                continue
            is_date = row.is_date and not row.then
            value = to_days(1900, 1, 1) + rng.randrange(50_000) if is_date else rng.randrange(min(row.mask, 3000) + 1)
            if row.name == "extra_callback_info2" and feature.number in PRODUCTION_FEATURES:
                value &= ~0xFF  # The low byte is 0 or 1.
            value = rng.choice(row.values) if row.values else 0 if row.name in always_0 else value
            value = {"difficulty_level": 3, "game_mode": 2}.get(row.name, value)
            for symbol, operand in row.then:
                value = int(FOLD[symbol](value, operand))
            argument = ARGUMENTS.get(row.argument)
            if argument is None:
                argument = '("{}")'.format(ENTRIES[row.argument][1].strip('"')) if row.argument in ENTRIES else "(1, 1)"
            scope = (
                rng.choice(("SELF", "PARENT")) if feature.sort_property else "PARENT" if row in of_parent else "SELF"
            )
            text = drawn(feature, f"{row.name}{argument} == @", scope=scope, only_if=row.only_if)
            yield Mutant(f"{feature.noun}: variable {row.name}", text, value, value + 1)
            if row.argument in ENTRIES:
                text = drawn(feature, f'{row.name}("@")', scope=scope, only_if=row.only_if)
                yield Mutant(
                    f"{feature.noun}: argument of {row.name}", text, *(e.strip('"') for e in ENTRIES[row.argument])
                )
            if row.table:
                yield Mutant(
                    f"{feature.noun}: {row.name} by label",
                    drawn(feature, f"{row.name} == @", scope=scope),
                    *ENTRIES[row.table],
                )


def callbacks(rng):
    for feature in FEATURES:
        for row in {row.name: row for row in feature.callbacks}.values():
            name, rest = (
                f"{feature.noun}: callback {row.name}",
                f"default: {leaf(feature, 'a')};",
            )
            uses_top = item(feature, "", f"{row.name}: top; {rest}")
            if row.answer is Answer.TRIGGER:
                chain = f"random_switch({feature.name}, SELF, top, @) {{ 1: return 0; 1: return 1; }}"
                yield Mutant(name, chain + uses_top, 1, 2)
                continue
            if row.answer is Answer.GRAPHICS:
                yield Mutant(name, item(feature, "", f"{row.name}: @;"), leaf(feature, "a"), leaf(feature, "b"))
                continue
            results = TEXTS if row.answer is Answer.TEXT else rng.sample(range(1, 9), 2)
            yield Mutant(name, item(feature, "", f"{row.name}: return @; {rest}"), *results)
            deep = switch(feature, "current_year + n", f"{rng.randrange(1900, 2100)}: return @; CB_FAILED;")
            yield Mutant(f"{name}, in one year", deep + uses_top, *results)
            if row.answer is Answer.TEXT:
                yield from _texts(name, feature, uses_top)


def _texts(name, feature, uses_top):
    gives = "return string(STR_C);"
    through_register = switch(feature, "STORE_TEMP(@ | current_year << 16, 0x100)", gives)
    yield Mutant(f"{name}, through a register", through_register + uses_top, *TEXTS)
    number = switch(feature, "[STORE_TEMP(string(STR_A), 0x100), STORE_TEMP(current_year + @, 0x101)]", gives)
    yield Mutant(f"{name}, a number in a register", number + uses_top, 1, 2)
    inner = switch(feature, "STORE_TEMP(text, 0x100)", gives, name="inner, text")
    yield Mutant(
        f"{name}, through an argument", inner + switch(feature, "n", "9: inner(@); CB_FAILED;") + uses_top, *TEXTS
    )


OPERATORS = {
    "{} + {}": operator.add,
    "{} - {}": operator.sub,
    "{} * {}": operator.mul,
    "{} / {}": operator.floordiv,
    "{} % {}": operator.mod,
    "{} & {}": operator.and_,
    "{} | {}": operator.or_,
    "{} ^ {}": operator.xor,
    "{} << {}": operator.lshift,
    "{} >> {}": operator.rshift,
    "{} >>> {}": operator.rshift,
    "{} < {}": operator.lt,
    "{} <= {}": operator.le,
    "{} > {}": operator.gt,
    "{} >= {}": operator.ge,
    "{} == {}": operator.eq,
    "{} != {}": operator.ne,
    "{} && {}": lambda x, k: bool(x and k),
    "{} || {}": lambda x, k: bool(x or k),
    "{} ? {} : 3": lambda x, k: k if x else 3,
    "!({} - {})": lambda x, k: x == k,
    "~({} + {})": lambda x, k: ~(x + k),
    "min({}, {})": min,
    "max({}, {})": max,
    "abs({} - {})": lambda x, k: abs(x - k),
    "hasbit({}, {})": lambda x, k: x >> k & 1,
    "bitmask({} & 7, {})": lambda x, k: 1 << (x & 7) | 1 << k,
    "getbits({}, {}, 2)": lambda x, k: x >> k & 3,
}
IN_SWITCHES_ONLY = {
    "CMP({}, {})": lambda x, k: (x >= k) + (x > k),
    "UCMP({}, {})": lambda x, k: (x >= k) + (x > k),
    "rotate({}, {}) & 0xFF": lambda x, k: x >> k,
}


def operators(rng):
    """An operand changes. Trying all values of the other one says whether that has an effect."""
    types, vehicles = FEATURES[0], ROAD_VEHICLES
    for form, compute in (OPERATORS | IN_SWITCHES_ONLY).items():
        for where, unknown, values in (("a switch", "cargo_subtype", range(256)), ("a condition", "n", range(101))):
            if form in OPERATORS or unknown != "n":
                old = rng.randrange(1, 7)
                goal = int(compute(rng.choice(values), old))
                has_effect = any((compute(x, old) == goal) != (compute(x, old + 1) == goal) for x in values)
                test = f"({form.format(unknown, '@')}) == {goal}"
                text = drawn(vehicles, test) if unknown != "n" else f"if ({test}) {{ {item(types, 'map_colour: 9;')} }}"
                yield Mutant(f"{form.format('x', 'k')} in {where}", text, old, old + 1, has_effect)


CONDITIONS = [
    ("n * 3 == @", 111, 114),
    ("n * 3 == @", 112, 113, False),
    ("n > @", 100, 101, False),
    ("wide % 9973 == 17 && wide > @", 997_316, 997_317),
    ("on && n == @", 40, 41),
    ("param[9] == @", 12_345, 12_346),
    ("param[@] == 1", 9, 10),
    ("param[8 + (n & 1)] == @", 5, 6),
    ("climate == @", 1, 2),
    ("traffic_side == @", 0, 1),
    ("game_mode == @", 0, 2),
    ("year_loaded > @", 1873, 1874),
    ("date_loaded > date(1950, @, 1)", 1, 6),
    ("date_loaded == date(2012, 2, @)", 28, 29),
    ("date_loaded > date(1900 + n, @, 1)", 3, 4),
    ("starting_year < @", 1960, 1961),
    ("@ < 1960", "starting_year", "year_loaded"),
    ("openttd_version >= version_openttd(15, @)", 1, 2),
    ("openttd_version >= version_openttd(@, 0)", 15, 16),
    ("ttd_platform == @", 1, 0),
    ("loading_stage == @", "LOADING_STAGE_ACTIVATE", "LOADING_STAGE_TEST"),
    *((f'{kind}_available("@")', "AAAA", "BBBB") for kind in ("roadtype", "tramtype", "railtype", "cargotype")),
    ('@_available("AAAA")', "roadtype", "tramtype"),
    ('cargotype_available("@")', "PASS", "MAIL"),
    ('roadtype_available("AAAA") && !roadtype_available("BBBB") && n == @', 3, 4),
    *((f'grf_{test}("ABC@")', "D", "E") for test in ("current_status", "future_status", "order_behind")),
    ('grf_future_status("ABCD", "\\FF\\FF\\FF\\@")', "00", "F0"),
    ('grf_@_status("ABCD")', "current", "future"),
    ('param["ABCD", 2] == @', 700, 701),
    ('param["ABCD", @] == 7', 2, 3),
    ('param["ABC@", 2] == 7', "D", "E"),
    ("@", "second_rocky_tileset", "train_width_32_px"),
    ("map_size > @", 1 << 17, 1 << 18),
    ("map_type == @", 0, 2),
    *((f"map_{edge}_edge == @", 128, 2048) for edge in ("x", "y", "min", "max")),
    ("freight_trains == @", 77, 78),
    ("plane_speed == @", 2, 3),
    ("max_height_level > @", 200, 201),
    ("map_seed % 1000 == @", 123, 124),
    *((f"{name} == @", 1, 0) for name, bits in FEATURE_BITS.items() if len(bits) == 1),
]


def conditions(rng):
    """Each condition of load time decides something, chosen from all that a condition can decide."""
    types, vehicles = FEATURES[0], ROAD_VEHICLES
    road, bus = item(types, "", "underlay: a;"), item(vehicles, "cargo_capacity: 9;", "default: a;")
    effects = {
        "a property": road + f"if (#) {{ {item(types, 'map_colour: 9;')} }}",
        "a computed property": item(vehicles, "cost_factor: (#) ? 4 : 5;"),
        "an else branch": bus + f"if (on) {{ }} else if (#) {{ }} else {{ {item(vehicles, 'cargo_capacity: 8;')} }}",
        "graphics": road + f"if (#) {{ {item(types, '', 'underlay: b;')} }}",
        "a name": bus + f"if (#) {{ {item(vehicles, 'name: string(STR_A);')} }}",
        "a switch": "chosen = #;" + drawn(types, "chosen && town_zone == 3"),
        "a message": "if (#) { error(WARNING, string(STR_A)); }",
        "the end": "if (#) { exit; }" + bus,
        "a price": "if (#) { basecost { PR_BUILD_ROAD: 1; } }",
        "a sprite": 'if (#) { replace(1313, "gfx/sheet.png") { [0, 0, 8, 8, 0, 0] } }',
        "another GRF": 'if (#) { deactivate("OTHR"); }',
        "an option": "desert_paved_roads = #;",
    }
    order = rng.sample(sorted(effects), len(effects))
    for number, (condition, *change) in enumerate(CONDITIONS):
        what = order[number % len(order)]
        what = "a property" if "on &&" in condition and what == "an else branch" else what
        yield Mutant(f"{condition} decides {what}", effects[what].replace("#", condition), *change)


def structure(rng):
    types, vehicles = FEATURES[0], ROAD_VEHICLES
    bus = item(vehicles, "", "default: top;")
    for scope in vehicles.random_scopes:
        scope += "(2)" if vehicles.random_scopes[scope].direction is not None else ""
        yield Mutant(
            f"a chance, for {scope}", f"random_switch(FEAT_ROADVEHS, {scope}, top) {{ @: a; 5: b; }}" + bus, 3, 11
        )
    yield Mutant("a distance", "random_switch(FEAT_ROADVEHS, FORWARD_SELF(@), top) { 1: a; 1: b; }" + bus, 1, 2)
    yield Mutant("a scope", drawn(vehicles, "cargo_count", scope="@"), "SELF", "PARENT")
    yield Mutant("another vehicle", drawn(vehicles, "[STORE_TEMP(@, 0x10F), var[0x61, 0, 0xFF, 0xF2]]"), 1, 2)
    yield Mutant("a computed argument", drawn(vehicles, "count_veh_id(cargo_subtype + @)"), 1, 2)
    yield Mutant("a computed register", drawn(vehicles, "[STORE_TEMP(1, direction), LOAD_TEMP(@)]"), 3, 4)
    yield Mutant("a sprite stack", drawn(vehicles, "STORE_TEMP(@, 0x100)", "a;"), 775, 776)
    called = switch(vehicles, "cargo_count * x", "0..@: return 1; return 0;", name="called, x")
    yield Mutant("a procedure", called + drawn(vehicles, "called(7) && called(direction)"), 699, 700)
    yield Mutant("a patched bound", drawn(types, "current_year", "0..(1900 + n * @): a; b;"), 2, 3)
    yield Mutant("a load", "spritegroup top { loaded: [a, @, b]; loading: [a]; }" + bus, "a", "b")
    yield Mutant("a cargo's graphics", item(vehicles, "", "@: a; default: b;"), "MAIL", "COAL")
    yield Mutant("a rotor", "item(FEAT_AIRCRAFT, it) { graphics { rotor: @; default: a; } }", "a", "b")
    yield Mutant("a list of tracks", "item(FEAT_TRAINS, it) { property { track_type: [0, @]; } }", 1, 2)
    yield Mutant("a livery", "item(FEAT_ROADVEHS, it) { graphics { a; } livery_override(@) { b; } }", 90, 91)
    livery = "item(FEAT_ROADVEHS, it) { graphics { a; } livery_override(90) { #; } }"
    first = f"if (n == 9) {{ {livery.replace('#', '@')} }}"
    yield Mutant("the first of two liveries", first + livery.replace("#", "a"), "a", "b")
    loop = "sum = 0; i = 0; while (i < n) { sum = sum + (i == @); i = i + 1; }"
    yield Mutant("a loop", loop + item(types, "map_colour: sum;"), 60, 61)
    yield Mutant("a message's number", 'if (n == 50) { error(NOTICE, INVALID_PARAMETER, "x", wide + @); }', 1, 2)
    masked = f"if (n == 31) {{ {item(vehicles, '', 'cost_factor: return @; default: a;')} }}"
    yield Mutant("a change behind two settings", f"if (on) {{ {masked} }}", 1, 2)
    yield Mutant("a case that never wins", drawn(types, "town_zone", "0..4: a; @: b; b;"), 2, 3, False)


def patches(rng):
    """Values of load time in records whose other bytes say how they are read."""
    industries, objects = ITEM_FEATURES[FeatureId.INDUSTRIES], ITEM_FEATURES[FeatureId.OBJECTS]
    places = {
        "the snow line": "snowline(equal) { 1: 9; 100: #; 200: n; }",
        "a base sprite": "spritelayout top { ground { sprite: (wide & 0xFFF) + #; } }" + item(objects, "", "top;"),
        "a palette": "spritelayout top { building { sprite: a(0); recolour_mode: RECOLOUR_REMAP;"
        " palette: base_sprite_2cc + (wide & 0xFF) + #; } }" + item(objects, "", "top;"),
        "an amount that is used": "produce(top, # - 30000, wide, 0, 0, 0);" + item(industries, "", "default: top;"),
        "an amount that is made": "produce(top, 0, 0, 0, wide + #, 0);" + item(industries, "", "default: top;"),
    }
    for name, text in places.items():
        at = rng.randrange(1000, 1_000_000)
        yield Mutant(f"{name}, at one value of a setting", text.replace("#", "(wide == @)"), at, at + 1)
        yield Mutant(f"{name}, computed otherwise", text.replace("#", "(@)"), "n * 2", "n + n", False)


def string_ids(rng):
    """A text changes, and its ID does not. Or the ID changes, and the text does not."""
    industries = ITEM_FEATURES[FeatureId.INDUSTRIES]
    chains = {
        "cargo_subtype_display": switch(industries, "0x800 + (# & 0x3FF)", "return;"),
        "random_prod_change": switch(industries, "STORE_TEMP(#, 0x100)", "return CB_RESULT_IND_PROD_HALF | 0x100;"),
        "monthly_prod_change": switch(industries, "STORE_TEMP(# | 9 << 16, 0x100)", "return 0x10F;"),
    }
    for name, chain in chains.items():
        text = chain + item(industries, "", f"{name}: top;")
        yield Mutant(f"the text of {name}", text.replace("#", "@"), *TEXTS)
        other = switch(industries, "STORE_TEMP(string(STR_B), 0x100)", "return string(STR_B);", name="other")
        other += item(industries, "", "extra_text_fund: other;").replace(", it)", ", first, 9)")
        text = text.replace("#", TEXTS[0]).replace(", it)", ", it, 1)")
        yield Mutant(f"the ID of the text of {name}", "@", other + text, text + other, False)


def layouts(rng):
    """Each field of a layout changes: as a constant, as a value of load time, and as one that a tile computes."""
    stops = ITEM_FEATURES[FeatureId.ROADSTOPS]
    numbers = {"ground": (), "building": ("xoffset", "yoffset", "zoffset"), "childsprite": ("xoffset", "yoffset")}
    for block, offsets in numbers.items():
        fields = {
            "a base sprite": "sprite: 1000 + #;",
            "a sprite of a set": "sprite: both(#);",
            "hiding": "sprite: a(0); hide_sprite: #;",
            "a palette": "sprite: a(0); recolour_mode: RECOLOUR_REMAP; palette: 775 + #;",
            **{name: f"sprite: a(0); {name}: #;" for name in offsets},
        }
        for name, field in fields.items():
            forms = {"@": (0, 1), "(n == @)": (40, 41), "(animation_frame == @)": rng.sample(range(250), 2)}
            for form, values in forms.items():
                text = f"{BOTH} spritelayout top {{ {block} {{ {field.replace('#', form)} }} }}"
                yield Mutant(f"{block}: {name} by {form}", text + item(stops, "", "default: top;"), *values)
    uses_top = item(stops, "", "default: top;")
    for field, old, new in (("xextent", 3, 4), ("yextent", 3, 4), ("zextent", 3, 4), ("always_draw", 0, 1)):
        yield Mutant(field, f"spritelayout top {{ building {{ sprite: a(0); {field}: @; }} }}" + uses_top, old, new)
    hidden = "building { sprite: a(0); hide_sprite: view < 9; } childsprite { sprite: a(0); xoffset: @; }"
    yield Mutant("the child of a hidden building", f"spritelayout top {{ {hidden} }}" + uses_top, 1, 2, False)
    passed = f"{BOTH} spritelayout inner(i) {{ ground {{ sprite: both(i); }} }}" + switch(
        stops, "view", "4: inner(@); tile_a;"
    )
    yield Mutant("an argument of a layout", passed + uses_top, 0, 1)
    yield Mutant("a store in the town", drawn(stops, "STORE_PERM(@, 3)", "a;", "PARENT"), 1, 2)
    yield Mutant("a nearby tile", drawn(stops, "nearby_tile_is_road_stop(@, 1)"), 0, -1)
    for entry in ("purchase", "MAIL"):
        yield Mutant(f"a stop's layout for {entry}", item(stops, "", f"{entry}: tile_@; default: tile_a;"), "a", "b")


def all_mutants(rng):
    mutants = [
        mutant
        for kind in (properties, variables, callbacks, operators, conditions, structure, layouts, patches, string_ids)
        for mutant in kind(rng)
    ]
    for feature in FEATURES if not os.environ.get("NFOGEN_ALL_MUTANTS") else ():
        own = [each for each in mutants if each.name.startswith(f"{feature.noun}: ")]
        if is_by_rows(feature.number) and len(own) > SAMPLE:
            left_out = set(map(id, rng.sample(own, len(own) - SAMPLE)))
            mutants = [each for each in mutants if id(each) not in left_out]
    return mutants
