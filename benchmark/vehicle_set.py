"""A generated set of road vehicles, 50,000 lines long, in the style of real ones: mostly switches and properties."""

from pathlib import Path

from type_sets import draw_sheets

LINES = 50_000
SHEETS = 8
CARGOES = ("PASS", "MAIL", "GOOD", "COAL", "WOOD", "OIL_")

HEADER = f"""grf {{
    grfid: "MS\\01\\02";
    name: string(STR_NAME);
    desc: string(STR_NAME);
    version: 1;
    min_compatible_version: 1;
    param {{ costs {{ type: int; min_value: 1; max_value: 4; def_value: 2; }} }}
}}
cargotable {{ {", ".join(CARGOES)} }}
roadtypetable {{ ROAD, WIRED: [ELRD, ROAD] }}
template views(y) {{
{chr(10).join(f"    [{72 * n + 12}, y + 4, {8 + 6 * (n % 4)}, 18, -{4 + 3 * (n % 4)}, -10]" for n in range(8))}
}}
"""

VEHICLE = """
spriteset({name}_empty, "gfx/{sheet}.png") {{ views(0) }}
spriteset({name}_full, "gfx/{sheet}.png") {{ views(52) }}
spriteset({name}_trailer, "gfx/{sheet}.png") {{ views(104) }}
spritegroup {name}_loads {{
    loaded: [{name}_empty, {name}_full];
    loading: [{name}_empty, {name}_full];
}}
random_switch(FEAT_ROADVEHS, SELF, {name}_livery, bitmask(TRIGGER_VEHICLE_SERVICE)) {{
    3: {name}_loads;
    1: {name}_full;
}}
switch(FEAT_ROADVEHS, SELF, {name}_part, position_in_consist % 2) {{
    0: {name}_livery;
    {name}_trailer;
}}
switch(FEAT_ROADVEHS, SELF, {name}_parts, extra_callback_info1) {{
    1..{parts}: return {name};
    return CB_RESULT_NO_MORE_ARTICULATED_PARTS;
}}
switch(FEAT_ROADVEHS, SELF, {name}_capacity, cargo_type_in_veh) {{
    PASS: return {capacity};
    MAIL: return {capacity} / 2;
    COAL..WOOD: return {capacity} / 3 + 1;
    return {capacity} / 4;
}}
switch(FEAT_ROADVEHS, PARENT, {name}_running, current_speed > 0 && !vehicle_is_in_depot) {{
    1: return {cost} * costs;
    return {cost} / 4;
}}
item(FEAT_ROADVEHS, {name}) {{
    property {{
        name: string(STR_{name});
        climates_available: ALL_CLIMATES;
        introduction_date: date({year}, 1, 1);
        model_life: 30;
        vehicle_life: 15;
        reliability_decay: 20;
        road_type: {road};
        sprite_id: SPRITE_ID_NEW_ROADVEH;
        speed: {speed} km/h;
        power: {power} kW;
        weight: {weight} ton;
        cost_factor: {cost} * costs;
        running_cost_base: RUNNING_COST_ROADVEH;
        cargo_capacity: {capacity};
        refittable_cargo_classes: bitmask(CC_PASSENGERS, CC_MAIL, CC_BULK);
        cargo_allow_refit: [GOOD, WOOD];
        misc_flags: bitmask(ROADVEH_FLAG_2CC);
    }}
    graphics {{
        articulated_part: {name}_parts;
        cargo_capacity: {name}_capacity;
        running_cost_factor: {name}_running;
        additional_text: string(STR_PARTS, {parts});
        purchase: {name}_full;
        default: {name}_part;
    }}
}}
"""


def write_set(folder: Path, lines: int = LINES) -> None:
    for part in ("gfx", "lang"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for number in range(SHEETS):
        draw_sheets(folder / "gfx" / str(number), "underlay", 1)
    count = -(-lines // VEHICLE.count("\n"))
    vehicles = [
        VEHICLE.format(
            name=f"bus{n}",
            sheet=n % SHEETS,
            parts=1 + n % 3,
            capacity=20 + n % 70,
            cost=10 + n % 50,
            year=1900 + n % 130,
            road=("ROAD", "WIRED")[n % 2],
            speed=40 + n % 110,
            power=50 + n % 300,
            weight=3 + n % 20,
        )
        for n in range(count)
    ]
    (folder / "set.nml").write_bytes((HEADER + "".join(vehicles)).encode())
    names = "".join(f"STR_bus{n} :Bus {n}\n" for n in range(count))
    text = f"##grflangid 0x01\nSTR_NAME :Vehicles\nSTR_PARTS :Trailers: {{COMMA}}\n{names}"
    (folder / "lang" / "english.lng").write_bytes(text.encode())
