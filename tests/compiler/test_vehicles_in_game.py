"""The game shows the trains, ships, aircraft and rail types of both compilers alike, and as the source says."""

from support.peers import nmlc_build
from support.sets import ENGLISH

NAMES = ("LOCO", "UNIT", "WAGON", "SHIP", "JET", "HELI")
SOURCE = """
cargotable { PASS, MAIL, COAL }
railtypetable { RAIL, NARO }
template view(x, y) { [x, y, 12, 8, -6, -6] }
template row(x, y) { view(x, y) view(x + 2, y) view(x + 4, y) view(x + 6, y) }
template four_rows(x) { row(x, 0) row(x, 8) row(x, 16) row(x, 24) }
spriteset(front, "gfx/sheet.png") { row(0, 0) row(0, 8) }
spriteset(rear, "gfx/sheet.png") { row(20, 0) row(20, 8) }
spriteset(coach, "gfx/sheet.png") { row(40, 0) row(40, 8) }
spriteset(track, "gfx/sheet.png") { four_rows(10) }
item(FEAT_RAILTYPES, narrow) {
    property { label: "NARO"; name: string(STR_A); speed_limit: 90 km/h; introduction_date: date(1900, 1, 1); }
    graphics { underlay: track; track_overlay: track; }
}
switch(FEAT_TRAINS, SELF, by_place, position_in_consist) { 0: front; rear; }
switch(FEAT_TRAINS, SELF, parts, extra_callback_info1) { 1: return loco; return CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_TRAINS, wagon) {
    property { name: string(STR_WAGON); COMMON sprite_id: SPRITE_ID_NEW_TRAIN; track_type: [RAIL, NARO]; power: 0;
        weight: 20 ton; cargo_capacity: 30; default_cargo_type: COAL; refittable_cargo_classes: bitmask(CC_BULK); }
    graphics { length: return 6; default: coach; }
}
item(FEAT_TRAINS, loco) {
    property { name: string(STR_LOCO); COMMON sprite_id: SPRITE_ID_NEW_TRAIN; track_type: NARO; speed: 161 km/h;
        power: 2000 hp; weight: 300 ton; tractive_effort_coefficient: 0.2; cost_factor: 40; length: 4;
        running_cost_base: RUNNING_COST_DIESEL; running_cost_factor: 90; engine_class: ENGINE_CLASS_DIESEL;
        visual_effect_and_powered: visual_effect_and_powered(VISUAL_EFFECT_DISABLE, 0, DISABLE_WAGON_POWER); }
    graphics { articulated_part: parts; purchase_power: return 2345; default: by_place; }
    livery_override(wagon) { default: front; }
}
item(FEAT_TRAINS, unit) {
    property { name: string(STR_UNIT); COMMON sprite_id: SPRITE_ID_NEW_TRAIN; track_type: RAIL; speed: 55 mph;
        power: 900 hp; dual_headed: 1; weight: 40 ton; cargo_capacity: 25; default_cargo_type: PASS;
        curve_speed_mod: -0.1; tractive_effort_coefficient: 0.3; cargo_allow_refit: [PASS, MAIL]; }
    graphics { default: by_place; }
}
item(FEAT_SHIPS, ferry) {
    property { name: string(STR_SHIP); COMMON speed: 200 km/h; ocean_speed_fraction: 0.5; acceleration: 3;
        cargo_capacity: 700; default_cargo_type: MAIL; is_refittable: 1; cargo_allow_refit: [MAIL, COAL]; }
}
item(FEAT_AIRCRAFT, jet) {
    property { name: string(STR_JET); COMMON aircraft_type: AIRCRAFT_TYPE_LARGE; speed: 800 mph; range: 500;
        passenger_capacity: 400; mail_capacity: 9; }
}
item(FEAT_AIRCRAFT, helicopter) {
    property { name: string(STR_HELI); COMMON aircraft_type: AIRCRAFT_TYPE_HELICOPTER; passenger_capacity: 9;
        sprite_id: SPRITE_ID_NEW_AIRCRAFT; }
    graphics { range: return 77; rotor: rear; default: front; }
}
""".replace(
    "COMMON",
    "climates_available: ALL_CLIMATES; introduction_date: date(1950, 1, 1); model_life: VEHICLE_NEVER_EXPIRES;",
)


def test_both_builds_give_the_same_values_and_picture(project, game_15):
    project.write("lang/english.lng", ENGLISH + "".join(f"STR_{name} :Test {name.lower()}\n" for name in NAMES))
    ours = game_15.trains(project.compile(SOURCE).grf, lanes=2)
    theirs = game_15.trains(nmlc_build(project.source), lanes=2)
    assert (ours.by_id, ours.complaints) == (theirs.by_id, theirs.complaints)
    assert ours.grfs == theirs.grfs
    assert list(ours.photo.differences(theirs.photo)) == []

    loco, unit, _, ship, jet, helicopter = (ours.by_id[f"Test {name.lower()}"] for name in NAMES)
    assert (loco["power"], loco["weight"], loco["built"]) == (2345, 300, {"parts": 2, "length": 16})
    assert (unit["max_speed"], unit["refits"], unit["built"]["length"]) == (88, ["MAIL", "PASS"], 22)
    assert (ship["max_speed"], ship["capacity"], ship["refits"]) == (199, 700, ["COAL", "MAIL"])
    assert (jet["plane_type"], jet["range"], helicopter["plane_type"], helicopter["range"]) == (3, 500**2, 0, 77**2)
    lanes = [ours.photo.image.crop(ours.photo.box(ours.photo.tile(name, 2, 0), above=8)) for name in ours.photo.labels]
    assert lanes[0].tobytes() != lanes[1].tobytes()
