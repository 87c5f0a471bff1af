"""Mangled sources compile or get an `InputError`."""

import random

import pytest

import nfogen

from support.fuzzing import mangled
from support.grfs import rounds
from support.sets import ENGLISH, actions, header

SETTINGS = "param 1 { cost { type: int; max_value: 9; names: { 0: string(STR_A); }; } } param { on { type: bool; } }"
SOURCE = (
    header(SETTINGS)
    + r"""
    const W = 4; n = cost * 2; engine_override("ABCD"); cargotable { PASS } badgetable { "a/b" }
    roadtypetable { ROAD, X: [ELRD, "ROAD"] } basecost { PR_RUNNING: n; }
    template t(x) { [x, 0, W, 4, -1, 0, NOCROP] [] }
    spriteset(s, "gfx/sheet.png") { t(1) t(2) }
    alternative_sprites(s, ZOOM_LEVEL_IN_2X, BIT_DEPTH_32BPP, "gfx/sheet.png", "gfx/sheet.png") { t(3) t(4) }
    spritegroup g { loaded: [s]; loading: s; }
    switch(FEAT_ROADTYPES, SELF, p, a, [STORE_TEMP(a, 1), var[0x60, 0, 3, 1] ? abs(a) : 2]) { 0..n: return; 5; }
    random_switch(FEAT_ROADTYPES, SELF, r) { 1: s; 2: p(town_zone); }
    random_switch(FEAT_ROADVEHS, BACKWARD_SELF(n), q) { 1: g; 1: return string(S, 1); }
    if (on && climate != 1) { error(NOTICE, string(STR_A), "x", n); } else if (n > int(1.5)) { exit; } else {
        replace a(n, "gfx/sheet.png") { t(0) recolour_sprite { 1..2: 3..4; } } replacenew(TRAMWAY) { [] }
    }
    while (n < 3) { n = min(n + 1, param["ABCD", 0]); }
    item(FEAT_ROADTYPES, i, 3) {
        property { label: "A\01CD"; name: string(S, 2, string(STR_B)); speed_limit: n km/h; badges: ["a/b"]; }
        if (roadtype_available("ABCD")) { graphics { gui: r; } }
    }
    item(FEAT_ROADVEHS, v) {
        property { name: string(STR_A); speed: 1.5 mph; length: 4; introduction_date: date(n, 2, 3); }
        graphics { PASS: q; length: n; sound_effect: sound("main.nml", 5); g; } livery_override(v) { s; }
    }
    sort(FEAT_ROADVEHS, [v, 1]); disable_item(FEAT_ROADVEHS, 1, 2); deactivate("ABCD");
"""
)
LANGUAGE = (
    ENGLISH + '##plural 0\n##gender m w\n##case c\n##map_case c d\nS :{G=m}{COMMA}{P a ""}{G x y}{1:STRING.c}\\41{}\n'
)
LANGUAGE += "S.c :{COMMA}{STRING}\\U20AC\n"
STOPS = (
    header(SETTINGS)
    + r"""
    cargotable { PASS } badgetable { "a/b" } n = cost * 2;
    template t(x) { first: [x, 0, 4, 4, -1, 0] [] }
    spriteset(s, "gfx/sheet.png") { t(1) last: [0, 0, 4, 4, 0, 0] } spriteset(tint) { recolour_sprite { 1: 2; } }
    switch(FEAT_ROADSTOPS, PARENT, town, [STORE_PERM(population, 1), LOAD_PERM(n, "ABCD")]) { return; }
    spritelayout plain { ground { sprite: n; } }
    spritelayout full(a, b) {
        ground { sprite: GROUNDSPRITE_NORMAL + slope_to_sprite_offset(tile_slope); hide_sprite: on; }
        building { sprite: s(last); xoffset: a; zoffset: -3; xextent: 4; }
        childsprite { sprite: 1; recolour_mode: RECOLOUR_REMAP; palette: tint(b); }
        childsprite { sprite: 1 ? s(first + town()) : s; yoffset: LOAD_TEMP(2); always_draw: 1; }
    }
    random_switch(FEAT_ROADSTOPS, TILE, r, bitmask(TRIGGER_ROAD_STOP_NEW_CARGO)) { 1: plain; 2: full(view, town()); }
    switch(FEAT_ROADSTOPS, SELF, w, nearby_tile_view(-1, n) + cargo_rating(PASS)) { 0: r; 1: CB_FAILED; full(1, 0); }
    item(FEAT_ROADSTOPS, i, 3) {
        property { class: "\FFWAY"; name: string(STR_A); animation_info: [1, 4]; }
        property { cost_multipliers: [n, 2]; heights: [1, 2]; }
        graphics { availability: has_badge("a/b"); anim_speed: 2; purchase: plain; PASS: full(0, 0); w; }
    }
"""
)


@pytest.mark.parametrize(
    ("name", "text"),
    [("main.nml", SOURCE), ("main.nml", STOPS), ("lang/english.lng", LANGUAGE)],
    ids=["nml", "layouts", "lng"],
)
def test_no_input_crashes(project, name, text):
    project.write("main.nml", text if name == "main.nml" else SOURCE)
    project.write("lang/english.lng", LANGUAGE)
    assert nfogen.compile("main.nml").grf
    outcomes = set()
    for seed in rounds(500):
        project.write(name, mangled(random.Random(seed), text))
        try:
            outcomes.add(bool(actions(nfogen.compile("main.nml").grf)))
        except nfogen.InputError as error:
            assert all(each.location for each in error.diagnostics if each.severity == "error")
            outcomes.add(False)
    assert outcomes == {True, False}
