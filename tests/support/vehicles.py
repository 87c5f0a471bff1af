"""Sources of road vehicles that work, for tests that change one thing about them."""

WORKING = {
    "name": "string(STR_BUS)",
    "climates_available": "ALL_CLIMATES",
    "introduction_date": "date(1950, 1, 1)",
    "speed": "80 km/h",
    "power": "200 hp",
    "weight": "10 ton",
    "cargo_capacity": "40",
    "loading_speed": "5",
    "vehicle_life": "20",
    "cost_factor": "100",
    "running_cost_base": "RUNNING_COST_ROADVEH",
    "running_cost_factor": "90",
    "sprite_id": "SPRITE_ID_NEW_ROADVEH",
}
LAST = "CB_RESULT_NO_MORE_ARTICULATED_PARTS"
TABLE = "cargotable { PASS, MAIL, GOOD, COAL, BEER }\n"
SETS = "".join(
    f'spriteset({name}, "roads.png") {{ tiles_{count}() }} '
    for name, count in (("one", 1), ("four", 4), ("six", 6), ("eight", 8))
)


def bus(number=100, graphics="", **changes):
    """None leaves a property out, or the graphics. Unless those have a default, it is the set `eight` of `SETS`."""
    properties = " ".join(f"{key}: {value};" for key, value in (WORKING | changes).items() if value is not None)
    default = "" if "default:" in (graphics or "") else "default: eight;"
    block = "" if graphics is None else f"graphics {{ {graphics} {default} }}"
    return f"item(FEAT_ROADVEHS, bus_{number}, {number}) {{ property {{ {properties} }} {block} }}\n"


def trailer(number=101, graphics="", **changes):
    return bus(number, graphics, **(dict.fromkeys(("climates_available", "power", "name")) | changes))


def switch(name, selector, cases):
    return f"switch(FEAT_ROADVEHS, SELF, {name}, {selector}) {{ {cases} }}\n"


def with_parts(*parts):
    """The switch `parts`, which gives these IDs."""
    cases = " ".join(f"{position}: return {part};" for position, part in enumerate(parts, 1))
    return switch("parts", "extra_callback_info1", f"{cases} {LAST};")
