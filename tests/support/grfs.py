"""GRFs made by hand or at random, with an encoder of their own, so that their bytes are not the ones nfogen writes."""

import os
import struct

from nfogen.grf.container import SIGNATURE
from nfogen.grf.content import Sprite
from nfogen.nfo.decode import decode_nfo
from nfogen.nfo.decoded import DecodedReader
from nfogen.nfo.read import read_nfo
from nfogen.sheets.model import SheetOptions
from nfogen.sheets.planes import planes_of

COUNT = bytes(4)
DOS_PALETTE = b"\x14CINFOBPALS\x01\x00D\x00\x00"
IDENTITY = b"\x08\x08TS\x01\x01Test\0For tests\0"
START = [COUNT, DOS_PALETTE, IDENTITY]

# One or more of each action, as a road and tram set with a vehicle has them.
RECORDS = [
    bytes.fromhex(text)
    for text in """
        00 12 05 01 FF0000 08 41564E55 1B 00DC 14 A000 17 51B30A00 0F 02 41564E55 524F4144
        00 13 02 02 00 08 5241494C 454C524C 10 01 08
        00 01 08 01 FF5800 1C 01 05 01 08 64 13 0F 14 2A 24 02 0001 17 10 20 FF5900
        00 08 01 02 00 09 50415353 4D41494C
        00 08 01 02 00 17 5241494C 454C524C
        00 08 02 01 07 13 01 6D00 02 6600 00 15 06
        00 08 01 01 02 08 0A
        00 08 01 01 00 18 612F6200
        00 12 01 01 00 1E 0100 0000
        00 00 02 01 05 09 6400 0B 1000
        01 12 00 FF0200 00 FF1300
        02 12 07 01 00 0000
        02 01 08 02 01 0000 0100 0200
        02 12 09 89 44 20 FF000000 00 7F 02 40 FF000000 01000000 03000000 01 0700 02000000 04000000 0580
        02 01 0A 85 10 00 FF00 01 6480 1500 1500 0800
        02 01 0B 85 0C 00 FFFF 02 0A00 3600 3600 0180 1600 1600 0800
        02 01 0C 84 41 81 02 02 0800 0800
        02 12 0D 80 00 00 02 0700 0900
        02 0F 0E 00 00000000 00000000 00 00 00 00 00
        03 12 01 00 02 02 0900 08 0700 0000
        03 01 01 FF5800 02 FF 0800 01 0800 0B00
        04 12 FF 01 00DC 4176656E756500
        04 12 82 01 00DC C39E 53747261C39F65 EE8288 00
        04 01 7F 01 FF5800 5472616D00
        05 8B 00 04
        06 01 02 FF1100 02 84 05 FF
        07 83 01 02 01 02
        09 00 04 0F 524F4144 10
        09 88 08 06 54530101 FFFFFF00 00
        07 85 01 00 78 01
        0A 01 00 2105
        0B 03 7F FF 4F6C6400 313300 01
        0C 68656C6C6F
        0D 01 01 00 FF FEFFFFFF
        0D 02 00 13 FE FFFF0000
        0E 01 41420102
        0F 00 00
        10 10
        11 0000
        12 01 00 00 2000
        14 43494E464F 544E414D45 7F 4100 4350415241 4300000000 424C494D49 0800 0000000005000000 00 00 00 00
        00 14 04 01 00 08 54455354 0E 0301 13 02 0102 15 0810
        02 14 0F 42 3405 0000 0100 07 0080 0080 3E00 01 FE 03 10 04 08 80 81 82 83 84 0100 0040 3000 C8 02 80 85 86
    """.strip().splitlines()
]


def rounds(usual):
    """NFOGEN_FUZZ=100 makes every fuzz test run 100 times as long."""
    return range(usual * int(os.environ.get("NFOGEN_FUZZ", "1")))


def literals(data):
    """Compression that saves nothing, with the runs of 128 that nfogen never writes."""
    return b"".join(bytes([len(data[at : at + 128]) % 128]) + data[at : at + 128] for at in range(0, len(data), 128))


def chunked(rows, field):
    """`rows` has the chunks of each row, as (column, length, pixels)."""
    bodies = []
    for row in rows:
        row, body = row or [(0, 0, b"")], b""
        for number, (column, length, pixels) in enumerate(row, 1):
            last = (number == len(row)) << 8 * field - 1
            body += (length | last).to_bytes(field, "little") + column.to_bytes(field, "little") + pixels
        bodies.append(body)
    size = 4 if sum(map(len, bodies)) + 2 * len(rows) > 0xFFFF else 2
    offsets = [size * len(rows) + sum(map(len, bodies[:row])) for row in range(len(rows))]
    return b"".join([*(offset.to_bytes(size, "little") for offset in offsets), *bodies])


def image(info, width, height, data, zoom=0, x=0, y=0):
    """An item of the sprite section. `data` is plain pixels, or what `chunked` gives."""
    size = struct.pack("<I", len(data)) if info & 8 else b""
    return struct.pack("<BBHHhh", info, zoom, height, width, x, y) + size + literals(data)


def old_image(info, width, height, data, x=0, y=0):
    """A whole frame of container 1."""
    packed = literals(data)
    return struct.pack("<HBBHhh", 8 + len(packed if info & 2 else data), info, height, width, x, y) + packed


def sound(name, data=b"RIFF...."):
    return b"\xff" + bytes([len(name)]) + name + b"\0" + data


def container_1(entries, trailer=bytes(4)):
    """An entry is a pseudo-sprite, or a list with what `old_image` gives."""
    frames = (each[0] if isinstance(each, list) else struct.pack("<HB", len(each), 0xFF) + each for each in entries)
    return b"".join(frames) + b"\0\0" + trailer


def container_2(entries, section=None, gap=b"", trailer=b""):
    """An entry is a pseudo-sprite, a list of items, or an ID of the given `section` of (ID, item)."""
    frames, items = bytearray(), list(section or [])
    for number, each in enumerate(entries, 1000):
        if isinstance(each, list):
            items += [(number, item) for item in each]
            each = number
        data, info = (each, 0xFF) if isinstance(each, bytes) else (struct.pack("<I", each), 0xFD)
        frames += struct.pack("<IB", len(data), info) + data
    frames += bytes(4) + gap
    body = b"".join(struct.pack("<II", number, len(item)) + item for number, item in items)
    return SIGNATURE + struct.pack("<IB", len(frames) + 1, 0) + frames + body + bytes(4) + trailer


def with_sprites(*sprites):
    """The entries of a GRF that the game loads."""
    return [*START, bytes([1, 0x12, 1, len(sprites)]), *sprites]


def random_pixels(rng, info, old=False):
    """A width, a height, and the unpacked data."""
    depth = 3 * (info & 1) + (info >> 1 & 1) + (info >> 2 & 1)
    width, height = rng.choice((1, 2, 7, 31, 130, 257, 301)), rng.randint(1, 5)
    if not info & 8:
        return width, height, rng.randbytes(width * height * depth)
    field, rows = 2 if width > 256 and not old else 1, []
    for _ in range(height):
        row, column = [], rng.randint(0, 3)
        while column < min(width, 256**field) and rng.random() < 0.8:
            length = rng.randint(1, min(width - column, 127))
            row.append((column, length, rng.randbytes(length * depth)))
            column += length + rng.randint(0, 40)
        rows.append(row)
    return width, height, chunked(rows, field)


def random_grf(rng):
    """A whole GRF in either container, of records, sprites and sounds."""
    old, entries = rng.random() < 0.3, list(START)
    for _ in range(rng.randint(1, 6)):
        entries += rng.sample(RECORDS, 4)
        sprites = [_random_sprite(rng, old) for _ in range(rng.randint(0, 2))]
        entries += [bytes([0x0A, 1, len(sprites), 0, 1]), *sprites]
    if rng.random() < 0.3:
        noise = sound(b"horn.wav", rng.randbytes(20))
        entries += [b"\x11\x02\x00", noise if old else [b"\xff" + noise], b"\xfe\0AB\1\2\3\0"]
    return container_1(entries) if old else container_2(entries, trailer=rng.randbytes(rng.choice((0, 0, 3))))


def _random_sprite(rng, old):
    if rng.random() < 0.2:
        return rng.choice((b"\0", b"\0" + rng.randbytes(256)))
    offsets = {"x": rng.randint(-32768, 32767), "y": rng.randint(-40, 40)}
    if old:
        info = rng.choice((0x01, 0x03, 0x09, 0x41, 0x49))
        return [old_image(info, *random_pixels(rng, 4 | info & 8, old), **offsets)]
    infos = [rng.choice((4, 4, 3, 7, 1, 5, 2, 6)) | rng.choice((0, 8, 0x48)) for _ in range(rng.randint(1, 3))]
    return [image(info, *random_pixels(rng, info), zoom=rng.randint(0, 5), **offsets) for info in infos]


def mutated(rng, data, tokens=(b"\0", b"\xff", b"\xff\xff\xff\x7f", b"\x80", bytes(4))):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 4))):
        at, token, choice = rng.randint(0, len(data)), rng.choice(tokens), rng.random()
        if choice < 0.45:
            data[at : at + 1] = rng.randbytes(1)
        elif choice < 0.7:
            data[at : at + len(token)] = token
        elif choice < 0.85:
            data[at:at] = token
        else:
            del data[at : at + rng.choice((1, 2, 8, len(data)))]
    return bytes(data)


def decoded(grf):
    """The files of a GRF that is whole."""
    result = decode_nfo(grf, "test.grf", verify=False)
    assert [each for each in result.diagnostics if each.severity == "error"] == []
    return result.files


def built(files, **options):
    return read_nfo("main.nfo", DecodedReader(files), SheetOptions(**options))


def seen(contents):
    """What the game makes of each entry, however it is stored."""
    return [[_seen(each) for each in entry.images] if isinstance(entry, Sprite) else entry for entry in contents]


def _seen(stored):
    width, height, colour, indices = planes_of(stored)
    pixels = indices
    if colour:
        masks = indices or bytes(width * height)
        pixels = [colour[4 * at + 3] and (colour[4 * at : 4 * at + 4], masks[at]) for at in range(width * height)]
    return stored.zoom, stored.x, stored.y, width, height, pixels
