"""A set whose vehicles use most of what a vehicle's chains can do, for the preview's tests."""

from random import Random

from PIL import Image

from nfogen.spec.palettes import COLOURS, DOS, FIRST_COMPANY_SHADES, SECOND_COMPANY_SHADES

from support.sets import ENGLISH, header

BUS, ARTICULATED, TRAILER, TRAM, STACKED, DEEP, LORRY, VARIANT, ARCTIC, NO_SPRITES = range(100, 110)
RENAMED = 1  # One of the game's own.

TEXTS = """##plural 0
STR_BUS :City bus
STR_LONG :Bendy bus
STR_TRAILER :Trailer
STR_TRAM :{RED}Tram
STR_LORRY :Lorry
STR_MARK :{STRING} mark {COMMA}
STR_FACTS :{GOLD}{COMMA} door{P "" s}{}{VELOCITY}, {POWER}, {DATE_LONG}, {CARGO_LONG}, {STRING}, {CURRENCY}
STR_PLAIN : (plain)
STR_STRIPED : (striped)
"""


def vehicle(number, properties, graphics, more=""):
    usual = {
        "name": "string(STR_A)",
        "climates_available": "ALL_CLIMATES",
        "introduction_date": f"date({1830 + number}, 2, 3)",
        "model_life": "VEHICLE_NEVER_EXPIRES",
        "vehicle_life": 20,
        "sprite_id": "SPRITE_ID_NEW_ROADVEH",
        "speed": "80 km/h",
        "power": "200 hp",
        "weight": "9 ton",
        "cost_factor": number,
        "running_cost_base": "RUNNING_COST_ROADVEH",
        "running_cost_factor": 77,
        "loading_speed": 5,
        "cargo_capacity": 30,
        "default_cargo_type": "PASS",
        "cargo_allow_refit": "[PASS]",
    }
    written = "".join(f"{name}: {value};" for name, value in (usual | properties).items() if value is not None)
    return f"item(FEAT_ROADVEHS, v{number}, {number}) {{ property {{ {written} }} graphics {{ {graphics} }} {more} }}\n"


def switch(name, on, cases, scope="SELF"):
    return f"switch(FEAT_ROADVEHS, {scope}, {name}, {on}) {{ {cases} }}\n"


def _sets():
    """Every view of every set is other noise. Each set is one row of the sheet."""
    views = "".join(f"[{24 * view}, y, {14 + view}, 12, -8, {view - 9}]" for view in range(8))
    sets = "".join(f'spriteset(s{n}, "gfx/fleet.png") {{ views({12 * n}) }}\n' for n in range(8))
    deep = "".join(f"[{40 * view}, 0, 39, 30, -17, -19]" for view in range(8))
    four = "".join(f"[{9 * view}, 0, 9, 9, 0, -9]" for view in range(4))
    return f"""template views(y) {{ {views} }}
        {sets}
        alternative_sprites(s7, ZOOM_LEVEL_IN_2X, BIT_DEPTH_32BPP, "gfx/deep.png", "gfx/mask.png") {{ {deep} }}
        spriteset(four, "gfx/fleet.png") {{ {four} }}
    """


_STACK = "STORE_TEMP((getbits(extra_callback_info1, 8, 8) < 2 ? CB_FLAG_MORE_SPRITES : 0) | recolour_of_layer(), 0x100)"
_FACTS = """[
    STORE_TEMP(current_year < 1950 ? 1 : 3, 0x100), STORE_TEMP(80 | 150 << 16, 0x101),
    STORE_TEMP(date(1961, 3, 2), 0x102), STORE_TEMP(MAIL | 12 << 16, 0x103),
    STORE_TEMP(string(STR_BUS) | 1234 << 16, 0x104), STORE_TEMP(0, 0x105)
]"""
_NAME = "[STORE_TEMP(string(STR_LORRY) | 2 << 16, 0x100), STORE_TEMP(0, 0x101)]"

SOURCE = "".join(
    (
        header("param 0 { dear { type: bool; name: string(STR_A); } }"),
        "cargotable { PASS, MAIL, GOOD, COAL, BEER }\n",
        "basecost { PR_BUILD_VEHICLE_ROAD: 1; PR_RUNNING_TRAIN_DIESEL: -1; }\n",
        _sets(),
        "swap = reserve_sprites(1); replace(swap) { recolour_sprite { 20: 184; 60: 0; 0xC6..0xCD: 0x58..0x5F; } }\n",
        "spritegroup loads { loaded: [s0, s1, s2]; loading: [s3, s4]; }\n",
        switch("by_year", "build_year", "0..1949: s5; loads;"),
        switch("by_subtype", "cargo_subtype", "1: s6; by_year;"),
        switch(
            "liveries",
            "cargo_subtype",
            "0: return string(STR_PLAIN); 1: return string(STR_STRIPED); return CB_RESULT_NO_TEXT;",
        ),
        switch("facts", _FACTS, "return string(STR_FACTS);"),
        vehicle(
            BUS,
            {
                "name": "string(STR_BUS)",
                "cargo_allow_refit": "[PASS, MAIL, COAL, BEER]",
                "cost_factor": "50 + 50 * dear",
            },
            "default: by_subtype; MAIL: s4; purchase: s3; cargo_subtype_text: liveries; additional_text: facts;",
        ),
        switch(
            "bendy",
            "extra_callback_info1",
            f"1: return {TRAILER}; 2: return {TRAILER} + CB_RESULT_REVERSED_VEHICLE;"
            f"3: return {ARTICULATED}; return CB_RESULT_NO_MORE_ARTICULATED_PARTS;",
        ),
        switch("lengths", "position_in_consist", "0: return 5; 1: return 3; return 6;"),
        switch("by_place", "position_in_vehid_chain + num_vehs_in_consist", "4: s1; 5: s2; s3;"),
        switch("by_front", "vehicle_type_id", f"{ARTICULATED}: by_place; s0;", "PARENT"),
        switch("by_other", "[STORE_TEMP(-1, 0x10F), var[0x61, 0, 0xFFFF, 0xC6]]", f"{TRAILER}: s5; s4;"),
        vehicle(
            TRAILER,
            {"name": "string(STR_TRAILER)", "climates_available": "NO_CLIMATE", "cargo_allow_refit": "[PASS, GOOD]"},
            "default: by_front; length: lengths; cargo_capacity: return 11;",
        ),
        vehicle(
            ARTICULATED,
            {
                "name": "string(STR_LONG)",
                "cargo_allow_refit": "[PASS, GOOD]",
                "running_cost_base": "RUNNING_COST_DIESEL",
            },
            "default: by_other; articulated_part: bendy; length: lengths; speed: return 70; power: return 31;",
        ),
        switch(
            "tram_parts", "extra_callback_info1", f"1..2: return {TRAM}; return CB_RESULT_NO_MORE_ARTICULATED_PARTS;"
        ),
        vehicle(
            TRAM,
            {
                "name": "string(STR_TRAM)",
                "misc_flags": "bitmask(ROADVEH_FLAG_TRAM, ROADVEH_FLAG_2CC)",
                "length": 7,
                "speed": "140 km/h",
            },
            "default: s0; articulated_part: tram_parts;",
            f"livery_override({TRAM}) {{ default: s6; }}",  # It also ends the articulation after one part.
        ),
        switch(
            "recolour_of_layer",
            "getbits(extra_callback_info1, 8, 8)",
            "0: return 0; 1: return swap; return PALETTE_CC_YELLOW;",
        ),
        switch("stack", f"[{_STACK}, getbits(extra_callback_info1, 8, 8)]", "0: s1; 1: s2; four;"),
        vehicle(
            STACKED, {"misc_flags": "bitmask(ROADVEH_FLAG_SPRITE_STACK)", "running_cost_base": None}, "default: stack;"
        ),
        vehicle(
            DEEP,
            {"running_cost_base": "RUNNING_COST_NONE", "model_life": 20},
            "default: s7; colour_mapping: return palette_2cc(COLOUR_RED, COLOUR_GREEN);",
        ),
        vehicle(
            LORRY,
            {"name": "string(STR_LORRY)", "default_cargo_type": "GOOD", "cargo_allow_refit": "[GOOD, COAL, PASS]"},
            "default: s2; colour_mapping: return PALETTE_CRASH; cost_factor: return 300;",
        ),
        switch("marked", _NAME, "return string(STR_MARK);"),
        vehicle(VARIANT, {"name": "string(STR_LORRY)", "variant_group": LORRY}, "default: s3;"),
        "if (openttd_version >= version_openttd(14, 0)) {",
        f"item(FEAT_ROADVEHS, v{VARIANT}) {{ graphics {{ default: s3; name: marked; }} }} }}\n",
        vehicle(ARCTIC, {"climates_available": "bitmask(CLIMATE_ARCTIC)"}, "default: s0;"),
        vehicle(NO_SPRITES, {"sprite_id": None}, "default: s0;"),
        f"item(FEAT_ROADVEHS, renamed, {RENAMED}) {{ property {{ name: string(STR_B); power: 300 hp; }} }}\n",
        "disable_item(FEAT_ROADVEHS, 4, 6);\n",
        f"sort(FEAT_ROADVEHS, [{TRAM}, {BUS}]);\n",
    )
)


def _noise(size, colours, random):
    image = Image.new("P", size)
    image.putpalette(COLOURS[DOS])
    image.putdata(random.choices(colours, k=size[0] * size[1]))
    return image


def write(project):
    """Writes main.nml and its files."""
    random, shades = Random(0), [*FIRST_COMPANY_SHADES, *SECOND_COMPANY_SHADES]
    deep = Image.frombytes("RGB", (320, 30), random.randbytes(320 * 30 * 3))
    deep.putalpha(Image.frombytes("1", deep.size, random.randbytes(320 * 30 // 8)).convert("L"))
    project.write("gfx/fleet.png", _noise((192, 96), [0, 20, 60, 150] * 4 + shades, random))
    project.write("gfx/mask.png", _noise(deep.size, [0] * 8 + shades, random))
    project.write("gfx/deep.png", deep)
    project.write("lang/english.lng", ENGLISH + TEXTS)
    project.write("main.nml", SOURCE)
