"""The per-pixel work on sprites, for machines without the C extension. Both give the same bytes."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_SIDE = 32767
MAX_UNPACKED = 64 << 20
_MIN_MATCH, _MAX_MATCH, _MAX_DISTANCE, _MAX_LITERALS = 3, 16, 2047, 127
_SMALL = 2048  # Pixels. Above this, an RGBA sprite with any transparency is hardly ever smaller unchunked.
_VISIBLE_RUN = re.compile(rb"[^\0](?:\0{0,2}[^\0])*")  # A gap of two pixels is cheaper than a new chunk.

Sheet = tuple[bytes | bytearray, int, int]  # Pixels, width, and bytes a pixel: 0 for no sheet.
Encoded = tuple[int, int, int, int, int, bytes]  # Cropped left, top; width, height; size if chunked, else 0; data.


class SpriteCut(NamedTuple):
    """A sprite's rectangle in its colour sheet, and its corner in the sheet of palette indices."""

    x: int
    y: int
    width: int
    height: int
    index_x: int
    index_y: int
    crop: bool


def encode_sheet(colour: Sheet, index: Sheet, cuts: list[SpriteCut], compress: bool, /) -> list[Encoded]:
    """Cut sprites from an RGB(A) sheet, a sheet of palette indices or both, and store each in its smaller form."""
    if colour[2] not in (0, 3, 4) or index[2] not in (0, 1) or not colour[2] + index[2]:
        raise ValueError("no such pixel format")
    return [_encode(colour, index, cut, compress) for cut in cuts]


def unpack(data: bytes, at: int, size: int, /) -> tuple[bytes, int]:
    """Decompress `size` bytes from offset `at`. Also returns the offset after them."""
    if at < 0 or not 0 <= size <= MAX_UNPACKED:
        raise ValueError("the unpacked size is out of range")
    out = bytearray()
    while len(out) < size:
        code = data[at] if at < len(data) else 0
        copies = code >= 0x80
        length = 32 - (code >> 3) if copies else code or 128
        start, at = at + 1, at + 1 + (1 if copies else length)
        if at > len(data):
            raise ValueError("the compressed data is cut short")
        if length > size - len(out):
            raise ValueError("the compressed data is too long")
        if copies:
            distance = (code & 7) << 8 | data[start]
            if not 0 < distance <= len(out):
                raise ValueError("the compressed data refers to bytes before its start")
            first = len(out) - distance
            out += (out[first : first + length] * (length // distance + 1))[:length]
        else:
            out += data[start:at]
    return bytes(out), at


def unchunk(data: bytes, width: int, height: int, depth: int, offset_size: int, field: int, /) -> bytes:
    """Turn chunked rows into plain pixels. `field` is the size of a chunk's length, and of its column."""
    in_range = 0 <= width <= 0xFFFF and 0 <= height <= 0xFFFF and 0 <= depth <= 5
    if not in_range or width * height * depth > MAX_UNPACKED or offset_size not in (2, 4) or field not in (1, 2):
        raise ValueError("the unpacked size is out of range")
    out = bytearray(width * height * depth)
    for first, length, start in chunks(data, width, height, depth, offset_size, field):
        out[first * depth : (first + length) * depth] = data[start : start + length * depth]
    return bytes(out)


def chunks(
    data: bytes, width: int, height: int, depth: int, offset_size: int, field: int
) -> Iterator[tuple[int, int, int]]:
    """Find the chunks of an image. Each is its first pixel's number, its length, and its offset in `data`."""
    damaged = ValueError("a row of the sprite is damaged")
    if height * offset_size > len(data):
        raise damaged
    for y in range(height):
        at = int.from_bytes(data[y * offset_size : (y + 1) * offset_size], "little")
        room, last = width + 1, 0  # Chunks that overlap could make a few bytes cost hours.
        while not last:
            last, length = divmod(int.from_bytes(data[at : at + field], "little"), 1 << 8 * field - 1)
            x = int.from_bytes(data[at + field : at + 2 * field], "little")
            start, at = at + 2 * field, at + 2 * field + length * depth
            room -= length or 1
            if at > len(data) or x + length > width or room < 0:
                raise damaged
            yield y * width + x, length, start


def split_mask(pixels: bytes, /) -> tuple[bytes, bytes]:
    """Part pixels of five bytes into their RGBA colours and their palette indices."""
    if len(pixels) % 5:
        raise ValueError("the pixels are not whole")
    colours = bytearray(len(pixels) // 5 * 4)
    for channel in range(4):
        colours[channel::4] = pixels[channel::5]
    return bytes(colours), pixels[4::5]


def paste(sheet: bytearray, at: int, stride: int, pixels: bytes, length: int, /) -> None:
    """Copy rows of `length` bytes into a sheet: the first to offset `at`, and each next `stride` further."""
    whole = 0 < length <= stride and pixels and not len(pixels) % length
    if not whole or not 0 <= at <= len(sheet) - (len(pixels) // length - 1) * stride - length:
        raise ValueError("a sprite does not fit its sheet")
    for start in range(0, len(pixels), length):
        sheet[at : at + length] = pixels[start : start + length]
        at += stride


def _encode(colour: Sheet, index: Sheet, cut: SpriteCut, compress: bool) -> Encoded:
    x, y, width, height, index_x, index_y, crop = cut
    depth, transparent, alpha = colour[2] + index[2], colour[2] != 3, 3 if colour[2] else 0
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE) or width * height * depth > MAX_UNPACKED:
        raise ValueError("a sprite does not fit its sheet")
    pixels = bytearray(width * height * depth)
    for first, sheet, cut_x, cut_y in ((0, colour, x, y), (colour[2], index, index_x, index_y)):
        part = cut_out(sheet, cut_x, cut_y, width, height) if sheet[2] else b""
        for channel in range(sheet[2]):
            pixels[first + channel :: depth] = part[channel :: sheet[2]]
    rows = [bytes(pixels[row * width * depth : (row + 1) * width * depth]) for row in range(height)]
    left = top = 0
    if crop and transparent:
        left, top, width, height = _bounds([row[alpha::depth] for row in rows])
        rows = [row[left * depth : (left + width) * depth] for row in rows[top : top + height]]
    plain = b"".join(rows)
    try_plain = colour[2] != 4 or width * height <= _SMALL or 0 not in plain[alpha::depth]
    forms = [(0, _pack(plain, compress))] if try_plain else []
    if transparent:
        chunked = _chunk(rows, depth, alpha, 2)
        chunked = _chunk(rows, depth, alpha, 4) if len(chunked) > 0xFFFF else chunked
        forms.append((len(chunked), _pack(chunked, compress)))
    return left, top, width, height, *min(forms, key=lambda form: len(form[1]) + (4 if form[0] else 0))


def cut_out(sheet: Sheet, x: int, y: int, width: int, height: int) -> bytes:
    pixels, sheet_width, depth = sheet
    if x < 0 or y < 0 or x + width > sheet_width or (y + height) * sheet_width * depth > len(pixels):
        raise ValueError("a sprite does not fit its sheet")
    stride = sheet_width * depth
    starts = range(y * stride + x * depth, (y + height) * stride, stride)
    return b"".join([pixels[start : start + width * depth] for start in starts])


def _bounds(alphas: list[bytes]) -> tuple[int, int, int, int]:
    used = [y for y, row in enumerate(alphas) if any(row)]
    if not used:
        return len(alphas[0]) - 1, len(alphas) - 1, 1, 1
    left = min(len(row) - len(row.lstrip(b"\0")) for row in alphas)
    right = max(len(row.rstrip(b"\0")) for row in alphas)
    return left, used[0], right - left, used[-1] - used[0] + 1


def _chunk(rows: list[bytes], depth: int, alpha: int, offset_size: int) -> bytes:
    field = 2 if len(rows[0]) > 256 * depth else 1
    last = 1 << 8 * field - 1
    offsets, body = bytearray(), bytearray()
    for row in rows:
        offsets += (offset_size * len(rows) + len(body)).to_bytes(4, "little")[:offset_size]
        alphas, spans, end = row[alpha::depth], [], 0
        while run := _VISIBLE_RUN.search(alphas, end):
            end = run.start() + len(run[0][: last - 1].rstrip(b"\0"))
            spans.append((run.start(), end))
        for start, stop in spans or [(0, 0)]:
            body += (stop - start | (last if stop == end else 0)).to_bytes(field, "little")
            body += start.to_bytes(field, "little") + row[start * depth : stop * depth]
    return bytes(offsets + body)


def _pack(data: bytes, compress: bool) -> bytes:
    """Greedy LZ77: the longest match, and the nearest on a tie. A match may overlap its own output."""
    out = bytearray()
    at = pending = 0
    while compress and at + _MIN_MATCH <= len(data):
        length, found, start = _MIN_MATCH - 1, at, max(0, at - _MAX_DISTANCE)
        limit = min(_MAX_MATCH, len(data) - at)
        while length < limit and (longer := data.rfind(data[at : at + length + 1], start, at + length)) >= 0:
            found, length = longer, length + 1
            while length < limit and data[found + length] == data[at + length]:
                length += 1
        if found == at:
            at += 1
            continue
        out += _literals(data[pending:at])
        out += ((32 - length) << 11 | at - found).to_bytes(2, "big")
        pending = at = at + length
    return bytes(out + _literals(data[pending:]))


def _literals(data: bytes) -> bytes:
    runs = (data[start : start + _MAX_LITERALS] for start in range(0, len(data), _MAX_LITERALS))
    return b"".join(bytes((len(run),)) + run for run in runs)
