"""Road stops and their layouts come back as an author wrote them, from both compilers."""

import pytest

from nfogen.spec.features.roadstops import ROAD_STOPS
from nfogen.spec.variables import CARGO, TILE_ARGUMENT

from support.decompiling import SETS, Decompiled, from_both_compilers

SETTING = "param { steps { type: int; min_value: 0; max_value: 3; def_value: 1; } }"


def stop(graphics="default: tile;", properties=""):
    return f"""item(FEAT_ROADSTOPS, halt) {{
        property {{ class: "TEST"; name: string(STR_A); classname: string(STR_B); {properties} }}
        graphics {{ {graphics} }}
    }}"""


def test_every_field_of_a_layout(project):
    ground = "ground { sprite: GROUNDSPRITE_GRASS_3_3 + slope_to_sprite_offset(tile_slope); }"
    text = f"""{SETS}
        first = reserve_sprites(2);
        spritelayout tile {{
            {ground}
            childsprite {{ sprite: s1; always_draw: 1; xoffset: 200; yoffset: animation_frame; }}
            building {{
                sprite: s0(view % 4); recolour_mode: RECOLOUR_REMAP; palette: first + 1;
                hide_sprite: town_zone == TOWNZONE_EDGE; xoffset: -2; zoffset: steps; zextent: 9;
            }}
            building {{ sprite: 1420 + steps; recolour_mode: RECOLOUR_TRANSPARENT; palette: PALETTE_TRANSPARENT; }}
            building {{ sprite: first - 1; recolour_mode: RECOLOUR_REMAP; palette: s2(1); yoffset: view; }}
        }}
        {stop()}
    """
    for decompiled in from_both_compilers(project, text, SETTING):
        assert ground in decompiled
        assert (
            "childsprite { sprite: stop_avenue_child; always_draw: 1; xoffset: 200; yoffset: animation_frame; }"
            in decompiled
        )
        assert (
            "sprite: stop_avenue_building(view % 4); recolour_mode: RECOLOUR_REMAP; palette: value + 1;" in decompiled
        )
        assert "hide_sprite: town_zone == TOWNZONE_EDGE; xoffset: -2; zoffset: param_0;" in decompiled
        assert "sprite: GROUNDSPRITE_CONCRETE + param_0; recolour_mode: RECOLOUR_TRANSPARENT;" in decompiled
        assert "palette: PALETTE_TRANSPARENT;" in decompiled
        assert "sprite: value - 1; recolour_mode: RECOLOUR_REMAP; palette: stop_avenue_palettes(1);" in decompiled
        assert "TEMP" not in decompiled.source


def test_computed_fields_keep_their_order(project):
    """The build menu has no station, so the switch ends there and leaves the later registers at 0."""
    text = f"""cargotable {{ PASS }} {SETS}
        spritelayout tile {{
            building {{ hide_sprite: cargo_amount_waiting(PASS) > 9; sprite: s0(view & 1); }}
            ground {{ sprite: s1(2); }}
        }}
        {stop()}
    """
    for decompiled in from_both_compilers(project, text):
        assert "building { hide_sprite: cargo_amount_waiting(PASS) > 9; sprite: stop_avenue_building(" in decompiled
        assert "} ground { sprite: stop_avenue_ground(2); } }" in decompiled


def test_a_layout_with_parameters(project):
    text = f"""{SETS}
        spritelayout tile(index, colour) {{
            ground {{ sprite: s0(index + 1); recolour_mode: RECOLOUR_REMAP; palette: colour; }}
        }}
        switch(FEAT_ROADSTOPS, PARENT, by_town, is_city) {{ 1: tile(has_church, PALETTE_CC_RED); tile(2, 0); }}
        {stop("default: by_town; purchase: tile(view & 1, PALETTE_CRASH);")}
    """
    for decompiled in from_both_compilers(project, text):
        assert "spritelayout stop_avenue_layout(arg_index, arg_palette) {" in decompiled
        assert "stop_avenue_ground(arg_index + 1); recolour_mode: RECOLOUR_REMAP; palette: arg_palette;" in decompiled
        assert (
            "1: stop_avenue_layout(has_church, PALETTE_CC_RED); stop_avenue_layout(2, PALETTE_USE_DEFAULT);"
            in decompiled
        )
        assert "TEMP" not in decompiled.source


def test_registers_that_an_author_fills_stay_the_author_s(project):
    text = f"""{SETS}
        spritelayout tile {{ ground {{ sprite: s0(LOAD_TEMP(3)); hide_sprite: LOAD_TEMP(4); }} }}
        switch(FEAT_ROADSTOPS, SELF, fill, [STORE_TEMP(view & 1, 3), STORE_TEMP(has_tram, 4)]) {{ tile; }}
        {stop("default: fill;")}
    """
    for decompiled in from_both_compilers(project, text):
        assert "STORE_TEMP(has_tram, 4)]) { stop_avenue_layout; }" in decompiled
        assert "sprite: stop_avenue_ground(LOAD_TEMP(3));" in decompiled


def test_properties_and_callbacks_have_their_constants(project):
    fields = [
        "availability_type: RST_AVAILABILITY_TYPE_FREIGHT;",
        "draw_mode: bitmask(RST_DRAW_FLAG_BAY_ROAD);",
        "cargo_random_triggers: bitmask(MAIL);",
        "animation_info: [ANIMATION_LOOPING, 4];",
        "cost_multipliers: [8, 16];",
    ]
    control = "{ ANIM_TRIGGER_ROAD_STOP_VEH_ENTER: return CB_RESULT_START_ANIMATION; return CB_RESULT_DO_NOTHING; }"
    text = f"""cargotable {{ PASS, MAIL }}
        spritelayout tile {{ ground {{ sprite: 1; }} }}
        switch(FEAT_ROADSTOPS, SELF, control, getbits(extra_callback_info2, 0, 8)) {control}
        {stop("anim_control: control; anim_next_frame: CB_RESULT_NEXT_FRAME; availability: 1; tile;", " ".join(fields))}
    """
    for decompiled in from_both_compilers(project, text, SETTING):
        assert " ".join(fields) in decompiled
        assert control in decompiled
        assert "anim_next_frame: return CB_RESULT_NEXT_FRAME;" in decompiled


def test_pairs_from_a_setting(project):
    fields = "animation_info: [ANIMATION_LOOPING, steps + 2]; cost_multipliers: [8, steps];"
    text = "spritelayout tile { ground { sprite: 1; } }" + stop(properties=fields)
    assert fields.replace("steps", "param_0") in Decompiled(project.compile(text, SETTING).grf)


def reads_of(rows):
    arguments = {"": "", TILE_ARGUMENT: "(-1, 2)", CARGO: "(MAIL)", "badge": '("a/b")'}
    return [row.name + arguments[row.argument] for row in rows if not row.is_misnamed]


@pytest.mark.parametrize("scope", ["SELF", "PARENT"])
def test_every_variable_comes_back_by_name(project, scope):
    reads = reads_of(ROAD_STOPS.variables_of(scope == "PARENT"))
    reads += (
        ["nearby_tile_height(view - 2, -1)", "nearby_tile_height(0, getbits(view, 0, 4))", "!has_road"]
        if scope == "SELF"
        else ["LOAD_PERM(3)", "STORE_PERM(1, 2)"]
    )
    text = 'cargotable { PASS, MAIL } badgetable { "a/b" } spritelayout s0 { ground { sprite: 1; } }\n'
    for number, read in enumerate(reads):
        text += f"switch(FEAT_ROADSTOPS, {scope}, s{number + 1}, {read}) {{ 1: return 1; s{number}; }}\n"
    decompiled = Decompiled(project.compile(text + stop(f"default: s{len(reads)};")).grf)
    assert [read for read in reads if f", {read}) {{" not in decompiled] == []


def test_random_switches_of_the_tile_and_the_station(project):
    triggers = "bitmask(TRIGGER_ROAD_STOP_VEH_ARRIVES)"
    text = f"""{"".join(f"spritelayout t{n} {{ ground {{ sprite: {n}; }} }}" for n in (1, 2, 3))}
        random_switch(FEAT_ROADSTOPS, TILE, one, {triggers}) {{ 1: t1; 1: t2; }}
        random_switch(FEAT_ROADSTOPS, SELF, two) {{ 1: one; 3: t3; }}
        {stop("default: two;")}
    """
    decompiled = Decompiled(project.compile(text).grf)
    assert decompiled.level == "identical"
    assert f"random_switch (FEAT_ROADSTOPS, TILE, stop_avenue_v1_random, {triggers})" in decompiled


def test_a_layout_that_nml_cannot_say_takes_only_its_stop(project):
    odd = "raw {\n-1 * 0 02 14 07 41 \\dx0000C001 \\w0 \\d2 \\w0 00 00 80\n-1 * 0 03 14 01 05 00 \\w7\n}"
    text = 'item(FEAT_ROADSTOPS, odd, 5) { property { class: "TEST"; } }' + odd
    decompiled = Decompiled(project.compile(text + "spritelayout tile { ground { sprite: 1; } }" + stop()).grf)
    assert decompiled.raw_report.endswith("of stop_5): a layout's sprite is both transparent and recoloured.")
    assert "default: stop_avenue_layout;" in decompiled


def test_settings_that_share_a_bit_stay_nml(project):
    settings = "param 0 { a { type: int; } } param 0 { b { type: bool; bit: 0; } }"
    decompiled = Decompiled(project.compile("", settings).grf)
    assert decompiled.raw_report.endswith("no `raw` block. Two settings share a bit, which nmlc refuses.")
