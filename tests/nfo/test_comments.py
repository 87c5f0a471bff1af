"""What the comments say."""

import pytest

from nfogen.grf.actions.properties import PropertyTable
from nfogen.loader.header import Header
from nfogen.spec.features import FEATURES
from nfogen.spec.rows import WIRE_SIZES, Meaning, Property, Wire

from support.grfs import RECORDS, START, container_2, decoded, image

DOT = [image(4, 1, 1, b"a")]


def text_of(*entries):
    return decoded(container_2([*START, *entries]))["main.nfo"].decode()


@pytest.fixture(scope="module")
def lines():
    return [" ".join(line.split()) for line in text_of(*RECORDS).splitlines()]


@pytest.mark.parametrize(
    "line",
    r"""
    "BPALS" 01 00 44 // palette: DOS
    2 * 21 08 08 "TS" 01 01 // GRF version 8, grfid: "TS\01\01"
    // Action 0: properties of road type 0 "AVNU", FEAT_ROADTYPES
    1B 00 DC // name: string 0xDC00 "Avenue"
    14 A0 00 // speed_limit: 80 km/h
    17 51 B3 0A 00 // introduction_date: date(1920, 1, 1)
    0F 02 "AVNUROAD" // powered_roadtype_list: ["AVNU", "ROAD"]
    // Action 0: properties of 2 tram types from ID 0, FEAT_TRAMTYPES
    08 // tramtype_flags[1]: bitmask(TRAMTYPE_FLAG_HIDDEN)
    // Action 0: properties of road vehicle 88 "Tram", FEAT_ROADVEHS
    05 01 // tram_type: "ELRL"
    13 0F // power: 150 hp
    14 2A // weight: 10.5 ton
    24 02 00 01 // cargo_allow_refit: ["PASS", "MAIL"]
    0E 03 01 // animation_info: [ANIMATION_LOOPING, 4]
    13 02 01 02 // heights: [1, 2]
    15 08 10 // cost_multipliers: [8, 16]
    // Action 2: spritelayout 0x0F, FEAT_ROADSTOPS
    34 05 00 00 01 00 // ground: base sprite 1332
    07 // drawn unless LOAD_TEMP(7) is 0
    00 80 00 80 3E 00 // building: spriteset 0, recoloured with spriteset 0
    01 FE 03 10 04 08 // at 1, -2, 3; extents 16, 4, 8
    84 // LOAD_TEMP(132) is added to the zoffset
    01 00 00 40 30 00 // childsprite: base sprite 1, always drawn
    C8 02 80 // at 200, 2
    86 // LOAD_TEMP(134) is added to the yoffset
    17 10 // callbacks in use: [articulated_part]
    "MAIL" // cargotable[1]: "MAIL"
    13 01 6D 00 02 66 00 00 // genders[7]: [1 "m", 2 "f"]
    08 0A // basecost PR_BUILD_ROAD: 2
    1E 01 00 00 00 // badges: ["a/b"]
    // Action 0: properties of train 5, FEAT_TRAINS
    00 00 01 00 // loaded: spriteset 0, spriteset 1
    44 20 FF 00 00 00 // town_zone
    00 7F 02 40 FF 00 00 00 01 00 00 00 03 00 00 00 // + ((param[2] & 0xFF) + 1) / 3
    07 00 02 00 00 00 04 00 00 00 // 2..4: group 0x07, from sprite 14
    05 80 // default: return 5
    64 80 15 00 15 00 // 0x15 (speed): return 100
    01 80 16 00 16 00 // 0x16 (articulated_part): return 1
    // Action 2: random_switch 0x0C, FEAT_ROADVEHS, FORWARD_SELF(1)
    // Action 2: spritelayout 0x0E, FEAT_OBJECTS
    02 09 00 // underlay: group 0x09, from sprite 16
    01 08 00 // cargo "MAIL": group 0x08, from sprite 15
    "ÞStraße" EE 82 88 00 // 0xDC00 "Straße{BLUE}"
    02 84 05 // add param[2] to 4 bytes at offset 5
    // Action 7: if climate == 1, skip 2 sprites, to sprite 32
    // Action 9: if !roadtype_available("ROAD"), jump to label 0x10, at sprite 40
    // Action 9: if GRF "TS\01\01" is active, skip the rest of the file
    // Action 7: if dynamic_engines is set, skip 1 sprite, to sprite 34
    // Action B: error(FATAL, ...), in the default language
    // Action D: param[1] = param[0] + -2
    // Action E: deactivate("AB\01\02")
    // Action F: town_names 0
    "BLIMI" 08 00 00 00 00 00 05 00 00 00 // limits: min_value 0, max_value 5
    """.strip().splitlines(),
)
def test_line(lines, line):
    assert line.strip() in lines


def test_whole_records_have_no_ignored_bytes(lines):
    assert [line for line in lines if "ignored" in line] == []
    assert text_of(b"\0\x12\1\1\0\x1a\5\xaa").endswith(" // ignored by the game\n")


def test_every_numeric_property_is_named():
    for feature in FEATURES.values():
        rows = {row.number: row for row in reversed(feature.properties) if row.wire in WIRE_SIZES and not row.mapped_as}
        records = [
            bytes([0, feature.number, 1, 1, 0, row.number]) + b"\2" * WIRE_SIZES[row.wire] for row in rows.values()
        ]
        text = text_of(*records)
        assert [row.name for row in rows.values() if f"// {row.name}" not in text] == []


def test_a_patch_names_its_property():
    assert "at offset 8, in speed_limit" in text_of(b"\6\0\2\x08\xff", b"\0\x12\2\1\0\x1a\5\x14\0\0")


def test_sprites_say_what_they_are_for():
    entries = [
        b"\1\x12\0\5\2\1",
        DOT,
        b"\0",
        b"\x0a\2\1\x34\5\1\0\1",
        DOT,
        bytes(257),
        b"\x11\1\0",
        b"\xfe\0AB\1\2\3\0",
    ]
    comments = [line.partition(" // ")[2] for line in text_of(*entries).splitlines()]
    assert {
        "spriteset 5, sprite 0",
        "spriteset 6, sprite 0: empty",
        "replaces sprite 1332",
        "replaces sprite 256: recolour_sprite",
        r'sound 73: import_sound("AB\01\02", 3)',
    } <= set(comments)


def test_a_string_cannot_start_a_line_of_its_own():
    words = "Þa\n9 * 1 00\r\u2028\u202e\x1a".encode()
    text = text_of(b"\4\x12\xff\1\0\xdc" + words + b"\0", b"\0\x12\1\1\0\x1b\0\xdc")
    assert all(line.isprintable() and not line.startswith("9") for line in text.split("\n"))


def test_records_are_read_under_the_grfs_own_table(monkeypatch):
    read_identity = Header.read_identity

    def with_a_table(header, *arguments):
        read_identity(header, *arguments)
        header.properties = PropertyTable(((0x12, Property(0xE0, "bumpiness", Wire.WORD, Meaning(), "")),))

    monkeypatch.setattr(Header, "read_identity", with_a_table)
    text = decoded(container_2([*START, bytes.fromhex("00 12 02 01 00 E0 0501 1A 07")]))["main.nfo"].decode()
    assert "// bumpiness: 261" in text
    assert "// sort_order: 7" in text
