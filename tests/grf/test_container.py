"""Framing, and what the frames hold."""

import random
import struct

import pytest

from nfogen.grf.container import Damage, identifying_part, read_container, write_container
from nfogen.grf.content import Sound, Sprite, count_record, read_contents, write_contents
from nfogen.grf.fields import FormatError
from nfogen.grf.images import read_image, read_version_1_image, write_image, write_version_1_image
from nfogen.sheets.planes import planes_of

from support.grfs import COUNT, chunked, container_1, container_2, image, mutated, old_image, random_grf, rounds, sound

DOT = image(4, 1, 1, b"\7")


def test_container_2_byte_for_byte():
    grf = write_contents([count_record(2), Sprite((read_image(DOT),)), Sound(b"a", b"W")])
    assert grf == bytes.fromhex("""
        0000 475246 820D0A1A0A 20000000 00
        04000000 FF 02000000  04000000 FD 02000000  04000000 FD 03000000  00000000
        02000000 0C000000 04 00 0100 0100 0000 0000 01 07  03000000 06000000 FF FF 01 61 00 57  00000000
    """)
    assert identifying_part(grf) == grf[:46]


def test_contents():
    big = image(3, 1, 1, b"RGBA", zoom=1)
    contents = read_contents(
        read_container(container_2([COUNT, [DOT, b"\4\0", big], [b"\xff" + sound(b"a", b"W")], 9]))
    )
    assert contents == [COUNT, Sprite((read_image(DOT), read_image(big))), Sound(b"a", b"W"), Sprite(())]


@pytest.mark.parametrize("info", [0x01, 0x03])
def test_container_1_finds_the_end_of_an_image_from_either_size(info):
    grf = container_1([COUNT, [old_image(info, 2, 1, b"\5\6", x=-3, y=4)], b"\x0c"], b"sum!")
    container = read_container(grf)
    _, sprite, last = read_contents(container)
    assert (sprite.images[0].pixels(), sprite.images[0][2:6], last) == (b"\5\6", (1, 2, -3, 4), b"\x0c")
    assert (container.trailer, write_container(container), identifying_part(grf)) == (b"sum!", grf, grf)


def test_an_image_in_container_1_both_ways():
    stored = read_image(image(0x4C, 3, 1, chunked([[(1, 1, b"\7")]], 1), x=-1))
    assert read_version_1_image(write_version_1_image(stored)) == stored._replace(narrow=True)


@pytest.mark.parametrize(
    "item",
    [image(3, 1, 1, b"RGBA"), image(4, 1, 1, b"a", zoom=1), image(4, 1, 256, bytes(256)), image(12, 257, 1, bytes(6))],
)
def test_what_container_1_cannot_hold(item):
    with pytest.raises(FormatError):
        write_version_1_image(read_image(item))


@pytest.mark.parametrize(("width", "height"), [(256, 1), (257, 1), (300, 230)], ids=["narrow", "wide", "long offsets"])
def test_chunked_forms(width, height):
    row = [(1, 100, b"\1" * 100), (102, 127, b"\2" * 127), (229, width - 230, b"\3" * (width - 230))]
    item = image(0x0C, width, height, chunked([row] * height, 1 + (width > 256)))
    assert (
        read_image(item).pixels()
        == (b"\0" + b"\1" * 100 + b"\0" + b"\2" * 127 + b"\3" * (width - 230) + b"\0") * height
    )
    assert write_image(read_image(item)) == item


def test_without_alpha_only_the_chunks_are_opaque():
    planes = planes_of(read_image(image(0x0D, 3, 1, chunked([[(1, 2, b"\0\0\0\0RGBM")]], 1))))
    assert (planes.colour, planes.indices) == (b"\0\0\0\0" + b"\0\0\0\xff" + b"RGB\xff", b"\0\0M")


WHOLE = container_2([COUNT, b"\x0cabc", [DOT]])


@pytest.mark.parametrize(
    ("data", "damage"),
    [
        (b"", Damage("the file is not a GRF", 0, 0)),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), Damage("the file is not a GRF", 0, 0)),
        (WHOLE[:12], Damage("the file ends inside its header", 0, 12)),
        (WHOLE[:30], Damage("the file ends inside this sprite", 1, 24)),
        (WHOLE[:-6], Damage("the file ends inside the sprite section", 2, 46)),
        (
            WHOLE[:10] + struct.pack("<I", 999) + WHOLE[14:],
            Damage("the header's offset of the sprite section is wrong", 3, 42),
        ),
        (WHOLE[:14] + b"\1" + WHOLE[15:], Damage("the header names no known compression", 0, 14)),
        (container_1([COUNT, [old_image(1, 9, 1, bytes(9))]])[:20], Damage("the compressed data is cut short", 1, 7)),
    ],
)
def test_damage_has_a_sprite_and_an_offset(data, damage):
    assert read_container(data).damage == damage


def test_fuzz_no_byte_is_lost():
    for seed in rounds(600):
        rng = random.Random(seed)
        data = mutated(rng, random_grf(rng))
        container = read_container(data)
        assert len(read_contents(container)) == len(container.frames)
        assert write_container(container) == data or (container.damage and not container.frames), seed
