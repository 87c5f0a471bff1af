import pytest

from nfogen.compare.sets import compare
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.rows import Purchase

from support.loading import changes, compiled, setting, sprite_set
from support.peers import nmlc_build

SETS = "".join(sprite_set(name, 8, x) for name, x in (("a", 0), ("b", 8), ("c", 16)))
TABLES = (
    'cargotable { PASS, MAIL } roadtypetable { ROAD, HAUL } tramtypetable { ELRL, METR } badgetable { "a/b", "a/c" }'
)
TEXTS = ("string(STR_A)", "string(STR_B)")
VALUES = {
    "name": TEXTS,
    "speed": ("80 km/h", "200 km/h"),
    "power": ("100 hp", "110 hp"),
    "road_type": ("ROAD", "HAUL"),
    "tram_type": ("ELRL", "METR"),
    "default_cargo_type": ("PASS", "MAIL"),
    "cargo_allow_refit": ("[PASS]", "[PASS, MAIL]"),
    "cargo_disallow_refit": ("[PASS]", "[MAIL]"),
    "tractive_effort_coefficient": (0.3, 0.4),
    "air_drag_coefficient": (0.3, 0.4),
    "badges": ('["a/b"]', '["a/c"]'),
    "misc_flags": (2, 16),
}
CALLBACKS = {each.name: each for each in ROAD_VEHICLES.callbacks if each.name != "random_trigger"}


def bus(properties="", graphics="default: a;", before="", tables=TABLES, more=""):
    body = f"property {{ {properties} }} graphics {{ {graphics} }} {more}"
    return f"{tables} {SETS} {before} item(FEAT_ROADVEHS, bus) {{ {body} }}"


def switch(name, on, cases, scope="SELF"):
    return f"switch(FEAT_ROADVEHS, {scope}, {name}, {on}) {{ {cases} }}"


def aspects(project, old, new, settings=""):
    return [each[0] for each in changes(project, old, new, settings)]


@pytest.mark.parametrize("name", dict.fromkeys(row.name for row in ROAD_VEHICLES.properties if row.name))
def test_each_property_is_seen(project, name):
    flags = "misc_flags: bitmask(ROADVEH_FLAG_TRAM);" * (name == "tram_type")
    old, new = (bus(f"{flags} {name}: {value};") for value in VALUES.get(name, (1, 2)))
    assert aspects(project, old, new) == [name.replace("effect_spawn_model", "visual_effect")]


@pytest.mark.parametrize("name", CALLBACKS)
def test_each_callbacks_result_is_seen(project, name):
    is_text = name in ("name", "additional_text", "cargo_subtype_text", "start_stop")
    old, new = (bus(graphics=f"{name}: return {value}; default: a;") for value in (TEXTS if is_text else (1, 2)))
    found = changes(project, old, new)
    assert found and all(aspect.startswith("callback ") for aspect, _ in found)
    assert all("purchase list" in aspect for aspect, _ in found) == (CALLBACKS[name].purchase is Purchase.ONLY)
    assert {change for _, change in found} == {
        '"Avenue" -> "Byway"' if is_text else "7 -> 6" if name == "length" else "1 -> 2"
    }


@pytest.mark.parametrize(
    ("on", "old", "new", "scope"),
    [
        ("position_in_consist % 4", "1: return 5; return 6;", "2: return 5; return 6;", "SELF"),
        ("current_speed", "0..20: return 5; return 6;", "0..21: return 5; return 6;", "PARENT"),
        (
            "build_year > 1950 && cargo_subtype == 7 && direction == 3",
            "1: return 5; return 6;",
            "1: return 4; return 6;",
            "SELF",
        ),
        ("age_in_days", "return age_in_days / 365;", "return age_in_days / 366;", "SELF"),
        ("count_veh_id(90)", "2: return 1; return 0;", "3: return 1; return 0;", "SELF"),
    ],
)
def test_a_result_that_changes_in_one_state_is_seen(project, on, old, new, scope):
    old, new = (
        bus(graphics="every_32_days: s; default: a;", before=switch("s", on, cases, scope)) for cases in (old, new)
    )
    assert "callback every_32_days" in aspects(project, old, new)


@pytest.mark.parametrize(("callback", "is_seen"), [("colour_mapping", True), ("loading_speed", False)])
def test_another_vehicle_counts_only_where_the_game_lets_a_callback_read_it(project, callback, is_seen):
    other = "[STORE_TEMP(1, 0x10F), var[0x61, 0, 0xFFFF, 0xC6]]"
    old, new = (
        bus(graphics=f"{callback}: s; default: a;", before=switch("s", other, f"{number}: return 1; return 0;"))
        for number in (90, 91)
    )
    assert (f"callback {callback}" in aspects(project, old, new)) == is_seen


@pytest.mark.parametrize("changed", range(6))
def test_a_change_to_one_part_of_a_long_condition_is_seen(project, changed):
    parts = ("build_year > {}", "cargo_count == {}", "current_speed == {}", "age_in_days / 3 == {}")
    parts += ("cargo_capacity - 7 < {}", "cargo_subtype == {}")
    old, new = (
        " && ".join(part.format(20 + (index == raised)) for index, part in enumerate(parts)) for raised in (-1, changed)
    )
    old, new = (bus(graphics="default: s;", before=switch("s", on, "1: a; b;")) for on in (old, new))
    assert "graphics" in aspects(project, old, new)


def test_scope_procedures_and_settings_count(project):
    def source(scope="SELF", factor=3, era=2):
        called = f"switch(FEAT_ROADVEHS, {scope}, times, n, n * cargo_count) {{ return; }}"
        top = switch("s", f"times({factor}) + (era == {era})", "9: return 1; return 2;")
        return bus(graphics="loading_speed: s; default: a;", before=called + top)

    for new in (source(scope="PARENT"), source(factor=9), source(era=3)):
        assert "callback loading_speed" in aspects(project, source(), new, setting("era", 3))


def test_a_property_callback_cannot_read_another_vehicle(project):
    def source(callback, otherwise):
        read = switch("s", "[STORE_TEMP(1, 0x10F), var[0x61, 0, 0xFFFF, 0xC6]]", f"7: return 1; return {otherwise};")
        return bus(graphics=f"{callback}: s; default: a;", before=read)

    assert not aspects(project, source("loading_speed", 2), source("loading_speed", 3))
    assert "callback every_32_days" in aspects(project, source("every_32_days", 2), source("every_32_days", 3))


def test_the_vehicle_that_a_variable_is_read_from_counts(project):
    read = "STORE_TEMP({}, 0x10F), STORE_TEMP(var[0x61, 0, 0xFFFF, 0xC6], {})"
    old, new = (
        switch("s", f"[{read.format(n, 0)}, {read.format(3, 1)}, LOAD_TEMP(0) == LOAD_TEMP(1)]", "1: a; b;")
        for n in (1, 2)
    )
    old, new = (bus(graphics="default: s;", before=each) for each in (old, new))
    assert "graphics" in aspects(project, old, new)


@pytest.mark.parametrize(
    ("template", "aspect"),
    [
        (bus(graphics="default: %s; purchase: a;"), "graphics"),
        (bus(graphics="default: a; purchase: %s;"), "graphics in the purchase list"),
        (bus(graphics="default: a; MAIL: %s;"), "graphics for MAIL"),
        (
            bus(graphics="default: g; purchase: a;", before="spritegroup g { loaded: [a, a]; loading: [a, %s]; }"),
            "graphics",
        ),
        (bus(graphics="default: s; purchase: a;", before=switch("s", "motion_counter %% 8", "7: %s; a;")), "graphics"),
        (
            bus(graphics="default: r; purchase: a;", before="random_switch(FEAT_ROADVEHS, SELF, r) { 7: a; 1: %s; }"),
            "graphics",
        ),
        (bus(more="livery_override(5) { default: %s; }"), "graphics behind vehicle 88"),
    ],
)
def test_graphics_are_seen(project, template, aspect):
    assert aspects(project, template % "b", template % "c") == [aspect]


def test_random_triggers_and_the_text_stack_are_seen(project):
    random = "random_switch(FEAT_ROADVEHS, SELF, r, bitmask(TRIGGER_VEHICLE_%s)) { 1: a; 1: b; }"
    old, new = (bus(graphics="default: r;", before=random % name) for name in ("NEW_LOAD", "SERVICE"))
    assert aspects(project, old, new) == ["callback random_trigger"]
    stack = switch("s", "STORE_TEMP(%s, 0x100)", "return string(STR_A);")
    for values in ((1, 2), TEXTS):
        old, new = (bus(graphics="additional_text: s; default: a;", before=stack % value) for value in values)
        assert changes(project, old, new) == [
            ("callback additional_text in the purchase list", "register 0x100 differs")
        ]


@pytest.mark.parametrize("place", ["properties", "graphics"])
def test_sounds_count_by_their_content(project, place):
    for name, content in (("one", b"RIFF1"), ("copy", b"RIFF1"), ("two", b"RIFF2")):
        project.write(f"{name}.wav", content)
    old, copy, other, quiet = (
        bus(**{place: f"sound_effect: sound({arguments});" + " default: a;" * (place == "graphics")})
        for arguments in ('"one.wav"', '"copy.wav"', '"two.wav"', '"one.wav", 50')
    )
    assert aspects(project, old, copy) == []
    assert aspects(project, old, other)[0].endswith("sound_effect")
    assert aspects(project, old, quiet)[0].endswith("sound_effect")


def test_reordered_tables_and_strings_are_no_difference(project):
    chain = switch("s", 'cargo_type_in_veh == MAIL && tile_powers_roadtype("HAUL")', "1: b; a;")
    texts = "additional_text: return string(STR_A);", "cargo_subtype_text: return string(STR_B);"
    properties = "default_cargo_type: MAIL; cargo_allow_refit: [MAIL]; road_type: HAUL;"
    old = bus(properties, f"{texts[0]} {texts[1]} PASS: c; default: s;", chain)
    new = bus(
        properties,
        f"{texts[1]} {texts[0]} PASS: c; default: s;",
        chain,
        'cargotable { MAIL, PASS } roadtypetable { HAUL, ROAD } badgetable { "a/c", "a/b" }',
    )
    assert changes(project, old, new) == []


def test_the_order_of_sale_and_a_lost_vehicle_are_seen(project):
    both = bus() + "item(FEAT_ROADVEHS, van) { graphics { default: b; } }"
    assert aspects(project, both, both + "sort(FEAT_ROADVEHS, [van, bus]);") == ["order in the purchase list"]
    (lost,) = compare(compiled(project, both), compiled(project, bus())).differences
    assert (lost.subject, lost.change, bool(lost.breaks_saves)) == ("road vehicle 89", "removed", True)


def test_nmlcs_build_is_the_same_as_ours(project):
    chains = switch("part", "extra_callback_info1", "1..2: return 90; return CB_RESULT_NO_MORE_ARTICULATED_PARTS;")
    chains += switch("look", "position_in_consist > era ? build_year - 1900 : 0", "0..50: a; b;")
    graphics = "articulated_part: part; cargo_capacity: return 10 + era * cargo_subtype; MAIL: c; default: look;"
    project.compile(bus("name: string(STR_A); speed: 150 km/h;", graphics, chains), setting("era", 2))
    project.write("nmlc.grf", nmlc_build(project.source))
    assert project.run("diff", "nmlc.grf", "main.nml").exit_code == 0


def test_a_switch_that_only_stores_fails_in_the_purchase_list_as_with_nmlc(project):
    graphics = "cargo_capacity: seats; purchase: b; default: a;"
    sources = [
        bus("length: 8;", graphics, switch("seats", "[STORE_TEMP(9, 0), position_in_consist]", cases))
        for cases in ("return 7;", "1..0: return 7; return LOAD_TEMP(0) - 2;")
    ]
    assert [each[:2] for each in changes(project, *sources)] == [
        ("callback cargo_capacity in the purchase list", "no result -> 7")
    ]
    project.compile(sources[0])
    project.write("nmlc.grf", nmlc_build(project.source))
    assert project.run("diff", "nmlc.grf", "main.nml").exit_code == 0


def test_what_an_unanswered_callback_stores_is_no_difference(project):
    stores = switch("stack", "[STORE_TEMP(build_year, 0x100), 0]", "a;")
    graphics = "cargo_capacity: return 7; default: stack;"
    plain = switch("stack", "STORE_TEMP(build_year, 0x100)", "0: a; 1: b; a;").replace("1: b", "1..0: b")
    assert changes(project, bus("", graphics, stores), bus("", graphics, plain)) == []


def test_the_order_of_a_table_counts_in_an_add_on(project):
    old, new = (f'engine_override("BASE"); cargotable {{ {labels} }}' for labels in ("PASS, MAIL", "MAIL, PASS"))
    assert changes(project, old, new) == [("cargotable", "[PASS, MAIL] -> [MAIL, PASS]")]
