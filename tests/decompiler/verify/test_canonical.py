"""Which GRFs count as equivalent. Most pairs here look alike once IDs are renumbered, yet behave differently."""

import pytest

from nfogen.compare.pixels import Pixels
from nfogen.decompiler.analysis.records import read_records
from nfogen.decompiler.verify.canonical import is_equivalent
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.content import Sound
from nfogen.spec.palettes import DOS

from support.decompiling import IDENTITY, contents_of, from_records

SETS = ["01 12 02 01", b"\0", b"\0"]
SKIP_ONE = "09 00 01 02 00 01"


def group(number, sprite_set=0):
    return f"02 12 {number:02X} 01 00 \\w{sprite_set}"


def switch(number, result, feature=0x12):
    return f"02 {feature:02X} {number:02X} 81 40 00 FF 01 \\w{result} 00 00 \\wx8001"


def use(number, feature=0x12):
    return f"03 {feature:02X} 01 00 01 00 \\w{number} \\wx8000"


def equivalent(*grfs):
    old, new = (read_records(contents_of(from_records(IDENTITY, *each)), Parsed()) for each in grfs)
    return is_equivalent(old, new, Pixels(DOS, DOS))


# Each gives a GRF for two IDs.
SAME_WITH_ANY_IDS = {
    "plain": lambda a, b: [*SETS, group(a), group(b, 1), use(b)],
    "skipped with its user": lambda a, b: [*SETS, group(a), "09 00 01 02 00 02", group(b, 1), use(b)],
}
DEPENDS_ON_THE_IDS = {
    "a skipped group": lambda a, b: [*SETS, group(a), SKIP_ONE, group(b, 1), use(b)],
    "a loop": lambda a, b: [*SETS, group(b), "10 20", use(b), group(a, 1), "09 00 01 02 00 20"],
    "a patched skip": lambda a, b: [*SETS, group(a), "06 00 01 05 FF", "09 00 01 02 00 00", group(b, 1), use(b)],
    "a patched result": lambda a, b: [*SETS, group(a), group(b, 1), "06 00 02 06 FF", use(0x8000)],
    "a group without sets": lambda a, b: [switch(a, 0x8000), group(b), use(b)],
    "a feature without rows": lambda a, b: [switch(5, 0x8000, 0x0E), switch(b, 0x8002), use(5, 0x0E)],
    "a switch without ranges": lambda a, b: [*SETS, group(a), group(b, 1), "02 12 09 81 60 00 00 FF 00 \\w5", use(9)],
}


@pytest.mark.parametrize("name", SAME_WITH_ANY_IDS)
def test_ids_that_are_only_names_do_not_count(name):
    assert equivalent(SAME_WITH_ANY_IDS[name](5, 5), SAME_WITH_ANY_IDS[name](5, 6))


@pytest.mark.parametrize("name", DEPENDS_ON_THE_IDS)
def test_ids_count_where_they_choose_another_group(name):
    records = DEPENDS_ON_THE_IDS[name]
    assert equivalent([*records(5, 5), "04 01 7F 01 07 00"], [*records(5, 5), "04 01 7F 01 FF 07 00 00"])
    assert not equivalent(records(5, 5), records(5, 6))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([use(0x7FFF)], [use(0x8000)]),
        ([use(0x7FFE)], [use(0x7FFF)]),
        (["04 01 7F 01 00"], ["04 01 7F 01 00 00"]),
        ([b"\0\x12\1\1\0\x1a\7"], [b"\0\x12\1\1\0\x1a\7" + bytes(1 << 20)]),
        (["11 \\w1", b"\xfe\0ABCD\0\0"], ["11 \\w1", Sound(b"a.wav", b"\xfe\0ABCD\0\0")]),
    ],
    ids=["no group or a result", "special IDs", "no name or an empty one", "too long", "imported or own sound"],
)
def test_records_that_only_look_alike(old, new):
    assert not equivalent(old, new)
