"""The `raw` statement."""

import pytest

import nfogen
from nfogen.grf.actions.control import Assign, Label, Skip
from nfogen.grf.actions.graphics import Graphics, SpriteSets
from nfogen.grf.actions.groups import SetGroup
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Strings
from nfogen.grf.content import Sound, Sprite
from nfogen.grf.images import INDEX, NO_CROP, RGB, RIGHT_TO_LEFT

from support.decompiling import IDENTITY, contents_of
from support.sets import actions, road, sheet, sprites

SPRITE = "-1 gfx/sheet.png 8bpp 0 0 8 4 -1 -2 normal"
SET = 'spriteset(icons, "gfx/sheet.png") { [0, 0, 4, 4, 0, 0] }\n'


def raw(*records):
    return "raw {\n" + "".join(f"  -1 * 0 {record}\n" for record in records) + "}\n"


def alone(project, text):
    project.write("main.nml", text)
    return nfogen.compile("main.nml")


def test_records_go_in_as_they_are(project):
    text = 'raw { -1 * 0 0C "a}b" // }\n  \\w258 ; }\n-1 * 0 FE }\nraw {}'
    assert contents_of(project.compile(text).grf)[-2:] == [b"\x0ca}b\x02\x01", b"\xfe"]


def test_raw_is_not_a_reserved_word(project):
    text = SET + "raw = 3; spritegroup raw_group { loaded: icons; }\n" + road("sort_order: raw;")
    assert project.compile(text).grf
    assert project.compile(road("sort_order: raw;"), "param { raw { type: int; } }").grf
    assert project.compile(SET + "spritegroup raw { loaded: icons; }\n" + road(graphics="gui: raw;")).grf


def test_sprites_masks_tables_and_sounds(project):
    project.write("gfx/colour.png", sheet().convert("RGB"))
    project.write("horn.wav", b"RIFF")
    text = f"""raw {{
        -1 * 0 0A 01 02 \\w100
        {SPRITE} nocrop
         | gfx/colour.png 32bpp 0 0 16 8 0 0 zi2 rtl
         | gfx/sheet.png mask 8 8
        -1 * 0 00 {"05 " * 256}
        -1 * 0 11 \\w1
        -1 ** horn.wav
    }}"""
    result = project.compile(text)
    ((plain, colour),) = sprites(result.grf)
    assert (plain.width, plain.x, plain.y, plain.info & NO_CROP) == (8, -1, -2, NO_CROP)
    assert (colour.zoom, colour.info & (RGB | INDEX | RIGHT_TO_LEFT)) == (2, RGB | INDEX | RIGHT_TO_LEFT)
    assert contents_of(result.grf)[-3::2] == [b"\0" + b"\5" * 256, Sound(b"horn.wav", b"RIFF")]
    assert "horn.wav" in result.dependencies


def test_a_raw_action_8_stands_for_the_grf_block(project):
    result = alone(project, raw(IDENTITY) + road("name: string(STR_A);"))
    assert not result.diagnostics
    assert [record[0] for record in contents_of(result.grf)[1:]] == [0x08, 0x04, 0x00]


def test_entry_0_takes_the_place_of_the_count(project):
    result = alone(project, f"raw {{\n{SPRITE.replace('-1', '0', 1)}\n{SPRITE}\n}}")
    assert [type(each) for each in contents_of(result.grf)] == [Sprite, Sprite]
    assert not result.diagnostics


def test_parameters_are_left_alone(project):
    text = (
        "mine = param[0] * 3 + 1;\n" + road("sort_order: mine + 1;") + raw("0D 7F 01 7E 7C", "06 7D 01 00 FF", "0C 00")
    )
    *own, _ = actions(project.compile(text).grf, Assign)
    assert {each.target for each in own if each.left != each.target} == {0x7B, 0x7A}


def test_labels_and_skip_counts_are_left_alone(project):
    long_branch = "if (param[0]) {" + road("sort_order: 1;") * 20 + "}"
    grf = project.compile(long_branch + raw("07 00 01 02 00 11", "10 10")).grf
    assert [each.label for each in actions(grf, Label)] == [0x12, 0x10]


def test_a_count_is_not_mistaken_for_a_raw_label(project):
    grf = project.compile("if (param[0]) {" + road() + "}" + raw("10 01")).grf
    assert [each.target for each in actions(grf, Skip)] == [0x10]


def test_a_branch_skips_a_raw_block_whole(project):
    grf = project.compile(f"if (param[0]) {{ raw {{\n-1 * 0 0A 01 01 \\w9\n{SPRITE}\n}} }}").grf
    assert [each.target for each in actions(grf, Skip)] == [2]


def test_string_ids_are_left_alone(project):
    grf = project.compile(road("name: string(STR_A);") + raw('04 12 FF 02 \\wxDC00 "a" 00 "b" 00')).grf
    assert [each.first for each in actions(grf, Strings)] == [0xDC02, 0xDC00]


def test_item_ids_are_left_alone(project):
    grf = project.compile(road() + raw('00 12 01 01 00 08 "RAWW"')).grf
    assert [each.first for each in actions(grf, Properties)] == [1, 0]


def test_sets_and_groups_are_left_alone_while_they_are_needed(project):
    groups = [f"02 12 {number:02X} 01 00 \\w0" for number in range(256)]
    uses = [f"03 12 01 00 01 00 \\w{number} \\w0" for number in range(256) if number != 77]
    text = raw("01 12 02 00", *groups) + SET + road(graphics="gui: icons;") + raw(*uses)
    grf = project.compile(text).grf
    assert actions(grf, SpriteSets)[1].first == 2
    assert actions(grf, SetGroup)[-1][1:3] == (77, (2,))
    assert actions(grf, Graphics)[0].layers == ((0, 77),)


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("raw {\n -1 * 0 0C\n -1 * 0 0C ?\n}", "`?` is not part of a byte", 4),
        ("raw { -1 * 0 0C; }", "never ends", 2),
        ("raw {\n -1 * 0\n}", "has no bytes", 3),
        ("raw {\n -1 gfx/none.png 8bpp 0 0 1 1 0 0 normal\n}", "there is no file", 3),
        ("item(FEAT_ROADTYPES, a) {\n raw { -1 * 0 0C } }", "cannot be inside an `item`", 3),
        ('raw { -1 * 0 11 \\w0 }\nparam[0] = sound("gfx/sheet.png");', "also has sounds", 3),
    ],
)
def test_mistakes_have_their_place(project, text, message, line):
    (error,) = project.errors(text)
    assert message in error.message
    assert error.location.line == line


def test_missing_sprites_are_a_warning(project):
    (warning,) = project.warnings(raw("0A 01 02 \\w9"))
    assert "2 short" in warning.message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_editors_save_it(project, encoding):
    text = f"raw {{\n-1 * 0 {IDENTITY}\n-1 * 0 0A 01 01 \\w9\n{SPRITE}\n}}\n"
    assert alone(project, text.replace("\n", "\r\n").encode(encoding)).grf == alone(project, text).grf


def test_it_passes_through_the_preprocessor(project):
    text = raw('0C "it\'s" \\b* 300 \\2+ \\wx0102')
    assert project.compile("#define UNUSED 1\n" + text).grf == project.compile(text).grf
