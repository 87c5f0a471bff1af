"""Every action, from bytes and to bytes."""

import random

import pytest

from nfogen.grf.actions import Opaque, announced, build_action, parse_action
from nfogen.grf.actions.control import Assign, Deactivate, Label, Patch, PatchField, Skip
from nfogen.grf.actions.graphics import (
    GlyphBlock,
    Glyphs,
    Graphics,
    LayerGroup,
    Replace,
    ReplaceBlock,
    ReplaceNew,
    Sounds,
    SpriteSets,
)
from nfogen.grf.actions.groups import RandomSwitch, Range, SetGroup, Switch, Term
from nfogen.grf.actions.layouts import LayoutSprite, listed_layout
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.actions.production import Amount, Production
from nfogen.grf.actions.properties import STANDARD_PROPERTIES, Properties, PropertyTable, PropertyValues
from nfogen.grf.actions.texts import BINARY, BRANCH, TEXT, Chunk, Comment, Identity, Information, Message, Strings
from nfogen.grf.actions.tile_lists import PlacedTile, TileLayout
from nfogen.grf.actions.townnames import TownNames
from nfogen.grf.fields import FormatError
from nfogen.spec.features import FEATURES
from nfogen.spec.rows import Meaning, Property, Wire

from support.grfs import RECORDS, mutated, rounds

INFO = Chunk(BRANCH, b"INFO", (Chunk(BINARY, b"PALS", data=b"D"), Chunk(TEXT, b"NAME", language=0x7F, text=b"A")))
ACTIONS = {
    "00 12 02 01 03 08 524F4144 14 A000": Properties(
        0x12, 3, 1, (PropertyValues(8, (b"ROAD",), 5), PropertyValues(0x14, (160,), 10))
    ),
    "00 01 01 02 FF0001 13 05 06": Properties(1, 256, 2, (PropertyValues(0x13, (5, 6), 7),)),
    "01 12 02 13": SpriteSets(0x12, 0, 2, 19),
    "01 01 00 05 FF0001 08": SpriteSets(1, 5, 256, 8),
    "02 01 07 02 01 0000 0100 0200": SetGroup(1, 7, (0, 1), (2,)),
    "02 12 01 81 40 00 FF 01 0200 03 04 0580": Switch(
        0x12, 1, 0x81, (Term(0, 0x40, None, 0, 0xFF),), (Range(2, 3, 4),), 0x8005
    ),
    "02 01 01 86 60 09 22 FF00 0A 1A 80 0300 0100 0200 00 0000": Switch(
        1, 1, 0x86, (Term(0, 0x60, 9, 2, 0xFF), Term(0x0A, 0x1A, None, 0, 3, 0x80, 1, 2)), (), 0
    ),
    "02 12 01 80 00 01 02 0300 0400": RandomSwitch(0x12, 1, 0x80, None, 0, 1, (3, 4)),
    "02 01 01 84 41 02 01 01 0300": RandomSwitch(1, 1, 0x84, 0x41, 2, 1, (3,)),
    "02 0A 01 03 0000": Opaque(bytes.fromhex("02 0A 01 03 0000")),
    "02 0A 01 02 01 05 80 00 81": Production(0x0A, 1, 2, (Amount(5, 0x80),), (), 0x81),
    "03 12 01 02 01 08 0500 0000": Graphics(0x12, False, (2,), (LayerGroup(8, 5),), 0),
    "03 01 81 FF0001 00 0700": Graphics(1, True, (256,), (), 7),
    "04 12 FF 02 00DC 4100 4200": Strings(0x12, 0x7F, True, 0xDC00, (b"A", b"B")),
    "04 01 02 01 FF0001 4100": Strings(1, 2, False, 256, (b"A",)),
    "04 07 02 01 FF 4100": Strings(7, 2, False, 255, (b"A",)),
    "05 0B 71": ReplaceNew(0x0B, 113, None),
    "05 8B 02 00": ReplaceNew(0x0B, 2, 0),
    "06 01 02 09 02 84 FF0001 FF": Patch((PatchField(1, 2, 9), PatchField(2, 4, 256, adds=True))),
    "07 83 01 02 03 04": Skip(7, 0x83, 1, 2, 3, None, 4),
    "09 85 04 00 78 01": Skip(9, 0x85, 4, 0, 0x78, None, 1),
    "09 88 08 06 01000000 FF000000 00": Skip(9, 0x88, 8, 6, 1, 0xFF, 0),
    "08 08 41420102 4E00 4400": Identity(8, b"AB\1\2", b"N", b"D"),
    "0A 01 02 3405": Replace((ReplaceBlock(2, 1332),)),
    "0B 03 7F FF 4100 4200 01": Message(3, 0x7F, 0xFF, b"A", b"B\0\1"),
    "0B 01 7F 06": Message(1, 0x7F, 6, None, b""),
    "0C 4869": Comment(b"Hi"),
    "0D 01 00 02 00": Assign(1, 0, 2, 0),
    "0D 01 81 02 FF 05000000": Assign(1, 1, 2, 0xFF, 5, if_unset=True),
    "0E 01 41420102": Deactivate((b"AB\1\2",)),
    "0F 00 00": TownNames(0, None, ()),
    "10 20 41": Label(0x20, b"A"),
    "11 0200": Sounds(2),
    "12 01 00 03 2000": Glyphs((GlyphBlock(0, 3, 0x20),)),
    "14 43494E464F 4250414C53 0100 44 544E414D45 7F 4100 00 00": Information((INFO,)),
}
TILES = (PlacedTile(0, 0, 300, is_own=True), PlacedTile(1, 0, 7), PlacedTile(0xFF, 0, 0xFF))
SAMPLES = {
    Wire.BYTE: 0xFE,
    Wire.WORD: 0xFEDC,
    Wire.DWORD: 0xFEDCBA98,
    Wire.EXTENDED_BYTE: 0x1234,
    Wire.LABEL: b"AB\0D",
    Wire.LABEL_PAIR: (b"ABCD", b"EFGH"),
    Wire.LABEL_LIST: (b"ABCD", b"EFGH", b"IJKL"),
    Wire.BYTE_LIST: (0, 255),
    Wire.LONG_BYTE_LIST: (1,) * 255,
    Wire.WORD_LIST: (1, 0xFFFF),
    Wire.THREE_BYTES: 0x010203,
    Wire.EIGHT_BYTES: tuple(range(8)),
    Wire.WORD_TABLE: ((1, 2, 3), (4, 5, 0xFFFF)),
    Wire.BYTE_PAIRS: ((1, 8), (2, 4)),
    Wire.TILE_LAYOUTS: (TileLayout(TILES), TileLayout((), original=(3, 1))),
    Wire.ROTATED_TILE_LAYOUTS: (TileLayout(TILES, 2),),
    Wire.PLATFORM_LAYOUTS: (((0, 2),), ((4,), (6,))),
    Wire.SPRITE_LAYOUTS: (
        listed_layout(LayoutSprite(1012), [LayoutSprite(1069, 0x41, draw_register=9, sprite_var10=3)]),
    ),
    Wire.SIMPLE_SPRITE_LAYOUTS: (bytes(4), bytes.fromhex("F4030000 000000 101002 2D040000 80")),
    Wire.TEXT: b"a/b",
    Wire.NAME_MAP: ((1, b"m"), (2, b"f")),
    Wire.SNOW_TABLE: bytes(range(128)) * 3,
}


def without_offsets(properties):
    return [(each.number, each.values) for each in properties]


@pytest.mark.parametrize(("text", "action"), ACTIONS.items())
def test_both_ways(text, action):
    parsed = parse_action(bytes.fromhex(text))
    assert (type(parsed), parsed) == (type(action), action)
    assert build_action(action) == bytes.fromhex(text)


@pytest.mark.parametrize("feature", FEATURES.values(), ids=lambda feature: feature.name)
def test_every_property_both_ways(feature):
    rows = [row for row in feature.properties if row.wire is not Wire.NONE and not row.mapped_as]
    values = tuple(PropertyValues(row.number, (SAMPLES[row.wire],) * 2) for row in rows)
    parsed = parse_action(build_action(Properties(feature.number, 1, 2, values)))
    assert without_offsets(parsed.properties) == without_offsets(values)


def test_reading_stops_at_an_unknown_property():
    parsed = parse_action(bytes.fromhex("00 12 03 01 00 1A 05 77 0102 14 0000"))
    assert (parsed.properties, parsed.unread) == ((PropertyValues(0x1A, (5,), 5),), bytes.fromhex("77 0102 14 0000"))


OWN_TABLE = PropertyTable(
    (
        (0x12, Property(0x77, "added", Wire.WORD, Meaning(), "A number that the standard rows lack.")),
        (0x12, Property(0x1A, "replaced", Wire.WORD, Meaning(), "In the standard rows this is a byte.")),
    )
)
OWN_RECORD = bytes.fromhex("00 12 03 01 00 77 0102 1A 0304 14 0500")


def test_a_grf_can_have_its_own_table_of_properties():
    parsed = parse_action(OWN_RECORD, OWN_TABLE)
    assert without_offsets(parsed.properties) == [(0x77, (0x201,)), (0x1A, (0x403,)), (0x14, (5,))]
    assert build_action(parsed, OWN_TABLE) == OWN_RECORD
    assert parse_action(bytes.fromhex("00 13 01 01 00 77 0102"), OWN_TABLE).unread == bytes.fromhex("77 0102")


def test_parsed_records_are_not_shared_between_tables():
    standard = Parsed()
    assert standard[OWN_RECORD].unread == OWN_RECORD[5:]
    own = standard.under(OWN_TABLE)
    assert own[OWN_RECORD] == parse_action(OWN_RECORD, OWN_TABLE)
    assert standard[OWN_RECORD].properties == ()
    assert standard.under(OWN_TABLE) is own
    assert standard.under(STANDARD_PROPERTIES) is standard


def test_trailing_bytes_and_the_width_of_an_extended_byte_are_dropped():
    assert parse_action(bytes.fromhex("01 12 02 FF1300 AA")) == SpriteSets(0x12, 0, 2, 19)


@pytest.mark.parametrize(
    ("text", "count"),
    [("01 12 02 13", 38), ("05 0B 71", 113), ("0A 02 02 0000 03 0000", 5), ("11 0200", 2), ("10 01", 0)],
)
def test_announced(text, count):
    assert announced(parse_action(bytes.fromhex(text))) == count


@pytest.mark.parametrize("text", ["", "00 12 01 01 00 14 A0", "02 12 01 89 40", "06 01 02", "14" + "4341414141" * 500])
def test_a_record_that_reads_past_its_end(text):
    with pytest.raises(FormatError):
        parse_action(bytes.fromhex(text))


def test_fuzz_whatever_is_read_is_written_and_read_alike():
    read = 0
    for seed in rounds(3000):
        rng = random.Random(seed)
        try:
            action = parse_action(mutated(rng, rng.choice(RECORDS)))
        except FormatError:
            continue
        read += 1
        again = parse_action(build_action(action))
        if isinstance(action, Properties):
            assert without_offsets(again.properties) == without_offsets(action.properties), seed
        else:
            assert again == action, seed
    assert read > 1000
