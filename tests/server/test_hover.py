"""What hover says."""

import base64
import io
import re

import pytest
from PIL import Image

from nfogen.compiler.names.meanings import Meaning, NameKind
from nfogen.server.answers.descriptions import describe
from nfogen.server.answers.pictures import MAX_BYTES
from nfogen.spec.features import ITEM_FEATURES

from support.sets import header, sheet

TEXT = f"""#define TWICE(x) (2 * x)
#define NAME plain
#define UNUSED retire_early: 1;
{header("param { wet { type: bool; } }")}
const fast = TWICE(40) + 1;
cargotable {{ PASS, MAIL }}
template tile(left) {{ [left, 4, 8, 6, 0, 0] }}
spriteset(plain, "gfx/sheet.png") {{ tile(3) tile(16) }}
switch(FEAT_ROADVEHS, SELF, by_age, /* 🚌 */ age_in_days + wet) {{ NAME; }}
item(FEAT_ROADVEHS, bus, 200) {{
    property {{ name: string(STR_A); speed: fast km/h; variant_group: bus;
        refittable_cargo_classes: bitmask(CC_BULK); }}
    graphics {{ cargo_capacity: return 3; MAIL: by_age; }}
}}
item(FEAT_ROADTYPES, lane) {{ graphics {{ underlay: plain; }} }}
"""
CASES = {
    "sp¦eed:": ["Property of a road vehicle", "Top speed", "`km/h`", "Works in OpenTTD 1.10"],
    "¦variant_group": ["listed under", "Needs OpenTTD 13.0"],
    "cargo_capacity¦:": ["Callback of a road vehicle", "after a refit"],
    "under¦lay": ["Layer of a road type", "19 sprites"],
    "age_in¦_days": ["Variable of a road vehicle"],
    "CC_BU¦LK": ["CC_BULK = 4"],
    "bitm¦ask": ["bitmask(bit, ...)"],
    "fa¦st km/h": ["const fast = (2 * 40) + 1", "Value: 81 (0x51)"],
    "group: b¦us": ["item(FEAT_ROADVEHS, bus, 200)", "ID: 200"],
    "MA¦IL:": ["Label", "Index: 1"],
    "+ w¦et": ["Setting"],
    "[le¦ft": ["Argument of", "template tile(left)"],
    "by_¦age; }": ["switch(FEAT_ROADVEHS, SELF, by_age, age_in_days + wet)"],
    "STR¦_A": ["Avenue", "german.lng"],
    "TWI¦CE(40)": ["Expands to", "(2 * 40)"],
    "{ NA¦ME": ["Expands to", "2 sprites"],
    "define TWI¦CE": ["#define TWICE(x) (2 * x)"],
    "retire¦_early": ["Property of a road vehicle"],
}


def picture_in(text):
    return Image.open(io.BytesIO(base64.b64decode(re.search(r"\(data:image/png;base64,(.*)\)", text)[1])))


@pytest.mark.parametrize("is_changed", [False, True], ids=["from the index", "while every line is being checked"])
def test_each_kind_of_name_is_described(project, editor, is_changed):
    project.write("lang/german.lng", "##grflangid 0x02")
    editor.open("main.pnml", TEXT)
    cases = dict(CASES)
    if is_changed:
        editor.type("main.pnml", TEXT, TEXT.replace("\n", " \n"), wait=False)
        del cases["[le¦ft"]
        cases |= {"TWI¦CE(40)": ["#define TWICE"], "{ NA¦ME": ["#define NAME plain"]}
    texts = {place: editor.hover("main.pnml", place) or "" for place in cases}
    assert {place: [each for each in parts if each in texts[place]] for place, parts in cases.items()} == cases
    assert editor.hover("main.pnml", "/* ¦🚌") is None


def test_a_sprite_set_shows_its_sprites(editor):
    editor.open("main.pnml", TEXT)
    shown = picture_in(editor.hover("main.pnml", "underlay: pl¦ain"))
    expected = sheet().crop((3, 4, 11, 10))
    for y, x in ((y, x) for y in range(6) for x in range(8)):
        colour = expected.convert("RGB").getpixel((x, y)) if expected.getpixel((x, y)) else (128, 128, 128)
        assert shown.getpixel((4 + 2 * x, 4 + 2 * y)) == colour
    assert shown.size == (44, 20)
    assert picture_in(editor.hover("main.pnml", "gfx/sh¦eet")).size == (72, 40)
    editor.requests.shows_pictures = False
    assert "data:" not in editor.hover("main.pnml", "underlay: pl¦ain")


def test_a_picture_is_small_whatever_its_sprites(project, editor):
    project.write("gfx/noise.png", Image.merge("RGB", [Image.effect_noise((128, 256), 90) for _ in "RGB"]))
    sprites = "".join(f"[0, {4 * n}, 128, 128, 0, 0]" for n in range(32))
    editor.open("main.nml", f'spriteset(a, "gfx/noise.png") {{ {sprites} }} spriteset(b, "gone.png") {{ [0, 0] }}')
    assert MAX_BYTES / 10 < len(editor.hover("main.nml", "(¦a")) < MAX_BYTES * 1.4
    assert editor.hover("main.nml", "(¦b").endswith("1 sprite")


def test_a_text_stays_text(project, editor):
    project.write("lang/english.lng", "STR_A :``` ![a](b) <b>")
    editor.open("main.nml", "a = string(STR_A);")
    assert editor.hover("main.nml", "ST¦R_A").startswith("````text\n``` ![a](b) <b>\n````")


def test_a_translator_sees_the_original(project, editor):
    project.write("main.nml", header())
    project.write("lang/german.lng", "##grflangid 0x02\nSTR_B :{BLUE}Weg")
    editor.open("lang/german.lng")
    assert "Byway" in editor.hover("lang/german.lng", "ST¦R_B")
    assert editor.hover("lang/german.lng", "BL¦UE") == "Makes the text blue."


def test_every_row_has_a_description():
    for number, feature in ITEM_FEATURES.items():
        rows = {
            NameKind.PROPERTY: feature.properties,
            NameKind.ENTRY: (*feature.layers, *feature.callbacks),
            NameKind.VARIABLE: feature.variables,
            NameKind.PARENT_VARIABLE: feature.variables_of(True),
        }
        for kind, row in ((kind, row) for kind, own in rows.items() for row in own if row.name):
            assert feature.a_noun in describe(Meaning(kind, row.name.partition("(")[0], number))
