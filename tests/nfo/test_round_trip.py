"""Odd files come back byte for byte, and edits take effect."""

import struct
from io import BytesIO

import pytest
from PIL import Image

from nfogen.diagnostics import InputError
from nfogen.grf.container import read_container
from nfogen.grf.content import Sound
from nfogen.nfo import write
from nfogen.nfo.decode import decode_nfo
from nfogen.spec.palettes import COLOURS, DOS, WINDOWS

from support.grfs import (
    COUNT,
    IDENTITY,
    RECORDS,
    START,
    built,
    chunked,
    container_1,
    container_2,
    decoded,
    image,
    old_image,
    seen,
    sound,
    with_sprites,
)

INDEXED = image(4, 16, 16, bytes(range(256)), x=-3)
OTHER = image(4, 3, 1, b"\5\5\5")
MASKED = image(7, 2, 1, b"RGB\xffM" + b"rgb\0\0", zoom=1)
OPAQUE = image(1, 2, 1, b"RGBrgb", zoom=2)
PLAIN = container_2(with_sprites([INDEXED, MASKED, OPAQUE], [OTHER]))
OLD = container_1(with_sprites([old_image(3, 2, 1, b"ab")], [old_image(1, 3, 1, b"cde")]), b"sum!")
TWO = bytes([1, 0x12, 1, 2])
ODD = {
    "shared id": container_2([*START, TWO, 7, 7], [(7, OTHER)]),
    "ids out of order": container_2([*START, TWO, 9, 3], [(3, OTHER), (9, INDEXED), (3, MASKED)]),
    "unused item": container_2([*START, TWO, 1, 2], [(1, OTHER), (5, b"spare"), (2, OTHER), (6, b"")]),
    "gap and trailer": container_2(with_sprites([OTHER]), gap=b"gap", trailer=b"signed"),
    "bytes after an image": container_2(with_sprites([OTHER + b"more"])),
    "wider than a sheet": container_2(with_sprites([OTHER], [image(4, 2001, 1, bytes(2001))], [OTHER])),
    "taller than a sheet": container_2(with_sprites([OTHER], [image(4, 1, 2001, bytes(2001))], [OTHER])),
    "right to left": container_2(with_sprites([image(0x14, 1, 1, b"a")])),
    "container 1": OLD,
    "container 1 without a checksum": container_1(START, b""),
}
UNLOADABLE = {
    "has no image in the sprite section": container_2([*START, TWO, 1, 2], [(1, OTHER)]),
    "shorter than its header": container_2(with_sprites([b"\4\0"])),
    "no zoom level 9": container_2(with_sprites([image(4, 1, 1, b"a", zoom=9)])),
    "cannot be 0 by 1 pixels": container_2(with_sprites([image(4, 0, 1, b"")])),
    "cannot be 65535 by 65535 pixels": container_2(with_sprites([image(4, 65535, 65535, b"a")])),
    "cut short": container_2(with_sprites([OTHER[:-1]])),
    "no Action 8": container_2([COUNT]),
    "not the count": container_2([[OTHER]]),
    "no action announces": container_2([*START, [OTHER]]),
    "announces 2 more": container_2([*START, TWO]),
    "Action 0 is cut short": container_2([*START, b"\0\x12\1\1\0\x14\1"]),
    "a road type has no property 77": container_2([*START, b"\0\x12\1\1\0\x77\1"]),
    "a road type has no property 11": container_2([*START, b"\0\x12\1\1\0\x11\1"]),
    "no GRF version 9": container_2([COUNT, b"\x08\x09AB\1\1a\0b\0"]),
    "no known compression": PLAIN[:14] + b"\1" + PLAIN[15:],
}


def edited(files, old, new):
    assert old in files["main.nfo"]
    return files | {"main.nfo": files["main.nfo"].replace(old, new, 1)}


def saved(files, name, change, **options):
    file = BytesIO()
    change(Image.open(BytesIO(files[name]))).save(file, "PNG", **options)
    return files | {name: file.getvalue()}


def dot(colour):
    def paint(sheet):
        sheet.putpixel((4, 4), colour)
        return sheet

    return paint


def items(grf):
    return [item.data for item in read_container(grf).section]


@pytest.mark.parametrize("grf", ODD.values(), ids=ODD)
def test_odd_files(grf):
    result = decode_nfo(grf, "test.grf", verify=True)
    assert (result.diagnostics, built(result.files).data) == ((), grf)


@pytest.mark.parametrize(("warning", "grf"), UNLOADABLE.items(), ids=list(UNLOADABLE))
def test_a_file_that_the_game_would_not_load_comes_back_with_a_warning(warning, grf):
    result = decode_nfo(grf, "test.grf", verify=True)
    assert [(each.severity, warning in each.message) for each in result.diagnostics] == [("warning", True)]
    assert built(result.files).data == grf


@pytest.mark.parametrize("grf", [PLAIN, OLD], ids=["container 2", "container 1"])
def test_a_changed_byte_changes_that_byte(grf):
    assert built(edited(decoded(grf), b'"Test"', b'"Best"')).data == grf.replace(b"Test", b"Best")


def test_an_added_record_leaves_the_images_as_they_were():
    result = built(edited(decoded(PLAIN), b"\n// Action 1:", b'-1 * 0 0C "new"\n//'))
    assert (result.contents[3], items(result.data)) == (b"\x0cnew", items(PLAIN))


def test_an_added_sprite_is_numbered_afresh():
    files = decoded(PLAIN)
    files["main.nfo"] += b"-1 sprites/8bpp-001.png 8bpp 5 4 2 1 0 0 normal\n"
    result = built(files)
    assert (result.contents[-1].images[0].pixels(), items(result.data)[:-1]) == (b"\1\2", items(PLAIN))


def test_a_changed_offset():
    sprite = built(edited(decoded(PLAIN), b" -3 ", b" -9 ")).contents[4].images[0]
    assert (sprite.x, sprite.pixels()) == (-9, bytes(range(256)))


@pytest.mark.parametrize(
    ("sheet", "colour", "position", "start"),
    [
        ("8bpp-001", 77, 0, b"M\1"),
        ("32bpp-masked-001", (1, 2, 3, 4), 1, b"\1\2\3\4M"),
        ("32bpp-masked-001-mask", 9, 1, b"RGB\xff\x09"),
    ],
)
def test_a_repainted_sprite_changes_and_no_other(sheet, colour, position, start):
    result = built(saved(decoded(PLAIN), f"sprites/{sheet}.png", dot(colour)))
    assert result.contents[4].images[position].pixels().startswith(start)
    assert [ours == theirs for ours, theirs in zip(items(result.data), items(PLAIN), strict=True)] == [
        index != position for index in range(4)
    ]


def test_repainting_one_of_two_sprites_that_shared_an_image():
    contents = built(saved(decoded(ODD["shared id"]), "sprites/8bpp-001.png", dot(9))).contents
    assert [sprite.images[0].pixels() for sprite in contents[4:]] == [b"\x09\5\5", b"\5\5\5"]


def test_container_1_stays_until_an_edit_outgrows_it():
    files = saved(decoded(OLD), "sprites/8bpp-001.png", dot(9))
    same, grown = built(files), built(edited(files, b"normal", b"zi2"))
    assert [read_container(each.data).version for each in (same, grown)] == [1, 2]
    for result in (same, grown):
        assert [sprite.images[0].pixels() for sprite in result.contents[4:]] == [b"\x09b", b"cde"]


def cleared(sheet):
    return Image.alpha_composite(Image.new("RGBA", sheet.size), sheet)


@pytest.mark.parametrize("start", [START, [COUNT, IDENTITY]], ids=["DOS", "Windows"])
@pytest.mark.parametrize(
    ("sheet", "change", "options"),
    [
        ("8bpp-001", lambda sheet: sheet, {"optimize": True}),
        ("8bpp-001", lambda sheet: sheet, {"transparency": 0}),
        ("8bpp-001", lambda sheet: sheet.convert("RGB"), {}),
        ("8bpp-001", lambda sheet: sheet.remap_palette(range(255, -1, -1)), {}),
        ("32bpp-masked-001-mask", lambda sheet: sheet.convert("RGBA"), {}),
        ("32bpp-masked-001", cleared, {}),
        ("32bpp-001", lambda sheet: sheet.convert("RGB"), {}),
        ("32bpp-001", lambda sheet: sheet.convert("RGB").quantize(), {}),
    ],
)
def test_a_sheet_saved_again_with_the_same_colours(start, sheet, change, options):
    grf = container_2([*start, TWO, [INDEXED, MASKED, OPAQUE], [OTHER]])
    assert built(saved(decoded(grf), f"sprites/{sheet}.png", change, **options)).data == grf


@pytest.mark.parametrize(("start", "palette"), [(START, DOS), ([COUNT, IDENTITY], WINDOWS), ([], DOS)])
def test_sheets_have_the_palette_that_the_game_uses(start, palette):
    sheet = Image.open(BytesIO(decoded(container_2([*start, [OTHER]]))["sprites/8bpp-001.png"]))
    assert bytes(sheet.getpalette()) == COLOURS[palette]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [(lambda data: data[:-1] + b"?", "is damaged"), (lambda data: data[:12] + b"\2" + data[13:], "format version 2")],
)
def test_an_unusable_side_file_is_left_out(spoil, message):
    files = decoded(PLAIN)
    result = built(files | {"main.kept": spoil(files["main.kept"])})
    assert message in result.warnings[0].message
    assert result.data != PLAIN
    assert seen(result.contents) == seen(built(files).contents)


def test_a_side_file_of_format_1_is_still_read():
    grf = container_2([COUNT, [OTHER]], gap=b"g", trailer=b"t")
    sidecar = bytes.fromhex("""
        6e666f67656e206b6570740a01008cb0ca1a731694b50f6445ba5203195f5ead3f48daaacca7c056af3a6ac519a50102000000000000
        000000000000000a00000000000000000000000000000200000000000000000000010000006703000000000000000000000100000074
        04fd00000000000000000004000000e903000005e90300000000000000000000000007040000000400000014000e0000007370726974
        65732f386270702d3030312e706e670400010003000000000003050505
    """)
    assert built(decoded(grf) | {"main.kept": sidecar}).data == grf


NAMES = [
    b"../../x.wav",
    b"/etc/x",
    b"..\\x.wav",
    b"C:x.wav",
    b"..",
    b"",
    b"NUL.wav",
    b"a\n1 * 1 00",
    b"\xe9.wav",
    b"a.",
]


@pytest.mark.parametrize("old", [False, True], ids=["container 2", "container 1"])
def test_sounds_become_files_with_harmless_names(old):
    sounds = [sound(name, bytes([number])) for number, name in enumerate([b"tram bell.wav", b"TRAM BELL.wav", *NAMES])]
    entries = [*START, struct.pack("<BH", 0x11, len(sounds)), *(each if old else [b"\xff" + each] for each in sounds)]
    grf = (container_1 if old else container_2)(entries)
    files = decoded(grf)
    renamed = ["sounds/sound.wav", *(f"sounds-{number}/sound.wav" for number in range(7, 16))]
    assert list(files)[2:] == ["sounds/tram bell.wav", "sounds-5/TRAM BELL.wav", *renamed]
    assert built(files).data == grf
    assert built({name: files[name] for name in files if name != "main.kept"}).contents[4] == Sound(
        b"tram bell.wav", b"\0"
    )


def test_comments_stop_before_the_text_is_too_long_to_read_back(monkeypatch):
    monkeypatch.setattr(write, "MAX_TEXT_BYTES", 12_000)
    grf = container_2([*START, *RECORDS])
    files = decoded(grf)
    assert b"Action 8" in files["main.nfo"].partition(b"no room for comments")[0]
    assert b"Action" not in files["main.nfo"].partition(b"no room for comments")[2]
    assert (len(files["main.nfo"]) < 12_000, built(files).data) == (True, grf)


@pytest.mark.parametrize(
    ("entries", "section", "message"),
    [
        ([1] * 200, [image(0x0C, 3600, 3600, chunked([[]], 2))], "sprite 155.*2,000,000,000 pixels"),
        ([1] * 500, [OTHER + bytes(1 << 20)], "sprite 400.*400 MiB"),
        ([b"\x0c" * 1000] * 17_000, [], "pseudo-sprites are over the limit of 16 MiB"),
    ],
    ids=["pixels", "images", "records"],
)
def test_limits(entries, section, message):
    with pytest.raises(InputError, match=message):
        decode_nfo(container_2([COUNT, *entries], [(1, item) for item in section]), "test.grf", verify=False)


def test_too_many_sprites():
    with pytest.raises(InputError, match=r"sprite 1000000.*over the limit of 1,000,000 sprites"):
        decode_nfo(container_1([COUNT])[:7] + b"\1\0\xff\0" * 1_000_001, "test.grf", verify=False)
