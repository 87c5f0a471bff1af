"""One stored picture: a sprite at one zoom and colour depth."""

from typing import NamedTuple

from construct import Int16sl, Struct

from nfogen.grf.codec import unchunk, unpack
from nfogen.grf.container import V1_SIZE_IS_STORED, Frame
from nfogen.grf.fields import Byte, Dword, FormatError, Word, packer

RGB, ALPHA, INDEX, CHUNKED, RIGHT_TO_LEFT, NO_CROP = 0x01, 0x02, 0x04, 0x08, 0x10, 0x40

_OFFSETS = ("x" / Int16sl, "y" / Int16sl)
_FIELDS = ("info" / Byte, "zoom" / Byte, "height" / Word, "width" / Word, *_OFFSETS)
_PLAIN_HEADER = packer(Struct(*_FIELDS))
_CHUNKED_HEADER = packer(Struct(*_FIELDS, "size" / Dword))
V1_HEADER = packer(Struct("height" / Byte, "width" / Word, *_OFFSETS))


class Image(NamedTuple):
    """`info` has the bits of container 2, whichever container it came from. `size` is that of `data` unpacked."""

    info: int
    zoom: int
    height: int
    width: int
    x: int
    y: int
    size: int
    data: bytes
    narrow: bool = False  # Chunked as in container 1, whatever its width.

    @property
    def depth(self) -> int:
        """Bytes a pixel, in the order R, G, B, A, index."""
        return pixel_size(self.info)

    def pixels(self) -> bytes:
        """Plain rows from the top, or `FormatError`. What no chunk covers is zero."""
        try:
            data, _ = unpack(self.data, 0, self.size)
            if self.info & CHUNKED:
                offset_size = 4 if self.size > 0xFFFF and not self.narrow else 2
                field = 2 if self.width > 256 and not self.narrow else 1
                return unchunk(data, self.width, self.height, self.depth, offset_size, field)
        except ValueError as error:
            raise FormatError(str(error)) from error
        size = self.width * self.height * self.depth
        if len(data) < size:
            raise FormatError("the sprite has too few pixels")
        return data[:size]


def pixel_size(info: int) -> int:
    return 3 * bool(info & RGB) + bool(info & ALPHA) + bool(info & INDEX)


def read_image(item: bytes) -> Image:
    """From an entry of the sprite section."""
    header = _CHUNKED_HEADER if item[:1] and item[0] & CHUNKED else _PLAIN_HEADER
    if len(item) < header.size:
        raise FormatError("the image is shorter than its header")
    info, zoom, height, width, x, y, *size = header.unpack_from(item)
    unpacked = size[0] if size else width * height * pixel_size(info)
    return Image(info, zoom, height, width, x, y, unpacked, item[header.size :])


def write_image(image: Image) -> bytes:
    if image.info & CHUNKED:
        return _CHUNKED_HEADER.pack(*image[:7]) + image.data
    return _PLAIN_HEADER.pack(*image[:6]) + image.data


def read_version_1_image(frame: Frame) -> Image:
    height, width, x, y = V1_HEADER.unpack_from(frame.data)
    declared = len(frame.data) if frame.size is None else frame.size
    size = width * height if frame.info & V1_SIZE_IS_STORED else declared - V1_HEADER.size - Byte.sizeof()
    info = INDEX | frame.info & (CHUNKED | NO_CROP)
    return Image(info, 0, height, width, x, y, size, frame.data[V1_HEADER.size :], narrow=True)
