"""The project that `nfogen decode` writes."""

import re
from pathlib import Path

import pytest
from PIL import Image

import nfogen
from nfogen.grf.container import Container, Frame, write_container
from nfogen.grf.content import Sound, count_record, write_contents
from nfogen.spec.palettes import WINDOWS
from nfogen.syntax.nfo import parse_data

from support.decompiling import IDENTITY, SETS, Decompiled, built_in, contents_of, differences, from_records, switch
from support.peers import nmlc_build
from support.sets import ENGLISH, road, sheet

EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.mark.parametrize("name", ["roads", "trolleybus"])
def test_the_examples_need_no_raw_block(name, tmp_path, monkeypatch):
    source = EXAMPLES / name / "main.nml"
    assert not Decompiled(built_in(source, monkeypatch)).has_raw
    decompiled = Decompiled(grf := nmlc_build(source))
    assert not decompiled.has_raw
    assert decompiled.source.count("\n") <= 3 * source.read_text().count("\n")
    assert differences(grf, nmlc_build(decompiled.save(tmp_path))) == []


def test_the_game_sees_no_difference(game, tmp_path, monkeypatch):
    grf = built_in(EXAMPLES / "tramway" / "main.nml", monkeypatch)
    assert game.differences(grf, nmlc_build(Decompiled(grf).save(tmp_path))) == []


def test_a_new_speed_and_a_repainted_sprite_are_the_only_changes(project, monkeypatch):
    text = switch("terrain_type", "TILETYPE_SNOW: s0; s1;") + road("speed_limit: 50 km/h;")
    project.write("old.grf", project.compile(text).grf)
    assert project.run("decode", "old.grf", "-o", "out").exit_code == 0
    source, picture = project.folder / "out/main.nml", project.folder / "out/gfx/road_avnu_roadstops.png"
    source.write_text(source.read_text().replace("50 km/h", "70 km/h"))
    with Image.open(picture) as image:
        image.putpixel((17, 5), 200)
        image.save(picture)
    project.write("new.grf", built_in(source, monkeypatch))
    speed, sprite = nfogen.diff("old.grf", "new.grf").changes
    assert (speed.aspect, speed.change) == ("speed_limit", "50 km/h (31 mph) -> 70 km/h (43 mph)")
    assert "roadstops" in sprite.aspect
    assert "1 pixel differs" in sprite.change


def test_names_come_from_labels_layers_and_cases(project):
    decompiled = Decompiled(project.compile(switch("terrain_type", "TILETYPE_SNOW: s0; s1;")).grf)
    assert list(decompiled.files) == ["main.nml", "lang/english.lng", "gfx/road_avnu_roadstops.png"]
    assert "template tmpl_roadstops(x, y) { [x, y, 8, 4, 0, 0] [x + 12, y, 8, 4, 0, 0]" in decompiled
    assert 'spriteset(road_avnu_roadstops_snow, "gfx/road_avnu_roadstops.png") { tmpl_roadstops(4, 4) }' in decompiled
    assert "terrain_type) { TILETYPE_SNOW: road_avnu_roadstops_snow; road_avnu_roadstops; }" in decompiled
    assert "roadstops: road_avnu_roadstops_by_terrain_type;" in decompiled


@pytest.mark.parametrize(
    "selector",
    [
        "(terrain_type == TILETYPE_SNOW) + (town_zone > TOWNZONE_EDGE) * 2",
        "(town_zone > TOWNZONE_EDGE) + (current_year > 1979) * 2 + (current_month > 5) * 4",
        "current_year <= 1950 || town_zone != TOWNZONE_CENTRE",
        "max(build_date - date(1979, 1, 1), 0)",
        "(town_zone >= TOWNZONE_OUTSKIRT) ? current_month : terrain_type",
        "abs(current_year - 2000)",
        "getbits(current_year, 1, 2)",
        "climate",
        "var[0x46, 2, 7]",
    ],
)
def test_a_switch_comes_back_as_written(project, selector):
    assert f", {selector}) {{" in Decompiled(project.compile(switch(selector)).grf)


def test_random_switches_keep_their_bits(project):
    text = f"""{SETS}
        random_switch(FEAT_ROADTYPES, SELF, one) {{ 1: s0; 1: s1; }}
        random_switch(FEAT_ROADTYPES, SELF, two) {{ independent: one; 1: one; 1: s2; }}
    """
    decompiled = Decompiled(project.compile(text + road(graphics="roadstops: two;")).grf)
    assert "independent: road_avnu_roadstops_v1_random;" in decompiled


def test_a_switch_with_parameters(project):
    text = "switch(FEAT_ROADTYPES, SELF, add, a, b, a * 2 + b) { return; }\n" + switch("add(town_zone, 1)")
    assert not Decompiled(project.compile(text).grf).has_raw


def test_alternatives_masks_and_replacements(project):
    project.write("gfx/colour.png", sheet().convert("RGBA"))
    text = f"""{SETS}
        alternative_sprites(s0, ZOOM_LEVEL_IN_2X, BIT_DEPTH_32BPP, "gfx/colour.png", "gfx/sheet.png") {{
            [0, 0, 8, 8, 0, 0] [] [8, 8, 8, 8, 0, 0, NOCROP] [8, 8, 8, 8, 0, 0, []]
        }}
        replace(1332, "gfx/sheet.png") {{ four(0) }}
        replacenew(TRAMWAY, "gfx/sheet.png", 4) {{ four(1) }}
        replace(775) {{ recolour_sprite {{ 0xC6..0xCD: 0x10..0x17; }} }}
    """
    decompiled = Decompiled(grf := project.compile(text + road(graphics="roadstops: s0;")).grf)
    assert (decompiled.level, decompiled.has_raw) == ("identical", False)
    assert 'replacenew new_tramway(TRAMWAY, "gfx/new_tramway.png", 4) { tmpl_roadstops(4, 4) }' in decompiled
    assert "recolour_sprite { 0xC6..0xCD: 0x10..0x17; }" in decompiled
    assert '"gfx/road_avnu_roadstops_32bpp_in_2x.png", "gfx/road_avnu_roadstops_32bpp_in_2x_mask.png")' in decompiled
    assert differences(grf, nmlc_build(decompiled.save(project.folder / "out"))) == []


def test_the_windows_palette_is_kept(project):
    project.write("gfx/sheet.png", sheet(palette=WINDOWS))
    text = switch("town_zone") + "replace(775) { recolour_sprite { 0x01: 0xC6; 0xC7: 0x02; } }"
    decompiled = Decompiled(project.compile(text).grf)
    assert (decompiled.level, decompiled.has_raw) == ("identical", False)


def test_a_short_set_keeps_the_sprites_that_follow_it(project):
    text = SETS + road(graphics="depots: s2; gui: s0; roadstops: s1;")
    assert Decompiled(project.compile(text).grf).level == "identical"


def test_languages_with_their_grammar(project):
    german = "##grflangid 0x02\n##plural 0\n##gender m f\n##case gen\nSTR_A :{G=f}{RED}Allée\nSTR_A.gen :der Allee\n"
    project.write("lang/german.lng", german)
    project.write("lang/english.lng", ENGLISH.replace(":Avenue", r": Avenue {{}1}{}\\ "))
    decompiled = Decompiled(project.compile(road("name: string(STR_A);")).grf)
    assert decompiled.level == "identical"
    assert decompiled.files["lang/english.lng"].decode().endswith("STR_ROAD_AVNU_NAME : Avenue {{}1}{}\\\\\\20\n")
    assert decompiled.files["lang/german.lng"].decode().split() == german.replace("STR_A", "STR_ROAD_AVNU_NAME").split()


def test_english_that_differs_from_the_fallback():
    strings = ['04 12 FF 01 \\wxDC00 "Road" 00', '04 12 81 01 \\wxDC00 "Lane" 00']
    decompiled = Decompiled(from_records(IDENTITY, *strings, '00 12 02 01 00 08 "AVNU" 1B \\wxDC00'))
    assert b":Road" in decompiled.files["lang/english.lng"]
    assert b":Lane" in decompiled.files["lang/english_GB.lng"]


def test_text_from_the_grf_stays_text():
    hostile = b'../../con"}*/\\\n#include "x"\r\x0a{STRING}\xff\\'
    records = [
        b"\x08\x08TS\1\1" + hostile + b"\0" + hostile + b"\0",
        b"\x04\x12\xff\x01\x00\xdc" + hostile + b"\0",
        b'\x00\x12\x02\x01\x00\x08/.\n"\x1b\x00\xdc',
        "01 12 01 01",
        b"\0",
        "02 12 00 01 00 \\w0",
        "03 12 01 00 01 00 \\w0 \\w0",
        "11 \\w1",
        Sound(hostile, b"RIFF"),
        "00 0E 01 01 00 12 49",
    ]
    decompiled = Decompiled(from_records(*records))
    assert 'label: "/.\\0A\\22";' in decompiled
    assert all(re.fullmatch(r"(\w+/)?\w+\.\w+", name) for name in decompiled.files)
    assert not any(line.lstrip().startswith("#") for line in decompiled.source.splitlines())


def test_vehicles_with_callbacks_and_sounds(project):
    project.write("horn.wav", b"RIFF")
    text = f"""cargotable {{ PASS, MAIL }} {SETS}
        switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) {{ 1: return bus; return 0x7FFF; }}
        switch(FEAT_ROADVEHS, SELF, short, position_in_consist) {{ 0: return 6; return 4; }}
        spritegroup doors {{ loaded: [s0]; loading: [s1]; }}
        item(FEAT_ROADVEHS, bus) {{
            property {{
                name: string(STR_A); speed: 162 km/h; cargo_allow_refit: [MAIL]; sound_effect: sound("horn.wav");
            }}
            graphics {{
                articulated_part: parts; length: short; power: return cargo_count * 2; additional_text: string(STR_B);
                MAIL: s2; purchase: s1; default: doors;
            }}
        }}
        item(FEAT_ROADVEHS, van) {{ property {{ name: string(STR_B); }} }}
        sort(FEAT_ROADVEHS, [van, bus]);
    """
    for grf in (project.compile(text).grf, nmlc_build(project.source)):
        decompiled = Decompiled(grf)
        assert not decompiled.has_raw
        assert 'speed: 162 km/h; cargo_allow_refit: [MAIL]; sound_effect: sound("sounds/horn_1.wav");' in decompiled
        assert "1: return veh_avenue; return CB_RESULT_NO_MORE_ARTICULATED_PARTS;" in decompiled
        assert "0: return 6; return 4;" in decompiled
        assert "power: return cargo_count * 2;" in decompiled
        assert "additional_text: return string(STR_BYWAY);" in decompiled
        assert "sort(FEAT_ROADVEHS, [ veh_byway, veh_avenue ]);" in decompiled


def test_other_features_stay_raw_beside_the_types(project):
    rail = 'raw {\n-1 * 0 04 0E FF 01 \\wxDC00 "Rail" 00\n-1 * 0 00 0E 02 01 00 08 "RAIL" 1B \\wxDC00\n}'
    decompiled = Decompiled(project.compile(f"if (climate == 1) {{ {rail} }}" + road("name: string(STR_A);")).grf)
    assert "if (climate == CLIMATE_ARCTIC) { raw {" in decompiled
    assert "name: string(STR_ROAD_AVNU_NAME);" in decompiled
    assert decompiled.raw_report.startswith("2 of 7 records stay as NFO, in 1 `raw` block. nmlc cannot read those.")


def test_a_group_of_an_unknown_kind_stays_raw():
    decompiled = Decompiled(
        from_records(IDENTITY, '00 12 01 01 00 08 "AVNU"', "02 12 05 90 00", "03 12 01 00 01 00 \\w5 \\w0")
    )
    assert decompiled.raw_report.startswith("3 of 4 records")


def test_base_graphics(project):
    picture = next(
        each for each in contents_of(project.compile(switch("town_zone")).grf) if not isinstance(each, bytes)
    )
    assert Decompiled(write_contents([picture, b"\0", picture])).level == "identical"


def test_container_1_with_a_sound():
    records = [
        count_record(3),
        parse_data(IDENTITY),
        b"\x11\1\0",
        b"\xff\5a.wav\0RIFF",
        parse_data("00 0E 01 01 00 12 49"),
    ]
    decompiled = Decompiled(write_container(Container(1, [Frame(0xFF, each) for each in records], [])))
    assert (decompiled.level, decompiled.files["sounds/a_1.wav"]) == ("equivalent", b"RIFF")
