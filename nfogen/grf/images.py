"""One stored picture: a sprite at one zoom and colour depth."""

from typing import NamedTuple

from construct import Int16sl, Struct

from nfogen.grf.codec import unchunk, unpack
from nfogen.grf.container import V1_IMAGE_HEADER_SIZE, V1_SIZE_IS_STORED, Frame
from nfogen.grf.fields import Byte, Dword, FormatError, Word, packer
from nfogen.grf.pure_codec import chunks

RGB, ALPHA, INDEX, CHUNKED, RIGHT_TO_LEFT, NO_CROP = 0x01, 0x02, 0x04, 0x08, 0x10, 0x40

_V1_ALWAYS_SET = 0x01
_OFFSETS = ("x" / Int16sl, "y" / Int16sl)
_FIELDS = ("info" / Byte, "zoom" / Byte, "height" / Word, "width" / Word, *_OFFSETS)
_PLAIN_HEADER = packer(Struct(*_FIELDS))
_CHUNKED_HEADER = packer(Struct(*_FIELDS, "size" / Dword))
V1_HEADER = packer(Struct("height" / Byte, "width" / Word, *_OFFSETS))


class Image(NamedTuple):
    """A sprite's stored pixels at one zoom and colour depth.

    `info` has the bits of container 2, whichever container it came from. `size` is that of `data` unpacked.
    """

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
                return unchunk(data, self.width, self.height, self.depth, *self._chunk_fields())
        except ValueError as error:
            raise FormatError(str(error)) from error
        size = self.width * self.height * self.depth
        if len(data) < size:
            raise FormatError("the sprite has too few pixels")
        return data[:size]

    def coverage(self) -> bytes:
        """Which pixels of a chunked image lie in a chunk: FF for those, else 0. Its `pixels` must be readable."""
        covered = bytearray(self.width * self.height)
        data, _ = unpack(self.data, 0, self.size)
        for first, length, _ in chunks(data, self.width, self.height, self.depth, *self._chunk_fields()):
            covered[first : first + length] = b"\xff" * length
        return bytes(covered)

    def _chunk_fields(self) -> tuple[int, int]:
        """The size of a row's offset, and of a chunk's length."""
        return (2, 1) if self.narrow else (4 if self.size > 0xFFFF else 2, 2 if self.width > 256 else 1)


def pixel_size(info: int) -> int:
    return 3 * bool(info & RGB) + bool(info & ALPHA) + bool(info & INDEX)


def read_image(item: bytes) -> Image:
    """Read an image from an entry of the sprite section."""
    header = _CHUNKED_HEADER if item[:1] and item[0] & CHUNKED else _PLAIN_HEADER
    if len(item) < header.size:
        raise FormatError("the image is shorter than its header")
    info, zoom, height, width, x, y, *size = header.unpack_from(item)
    unpacked = size[0] if size else width * height * pixel_size(info)
    return Image(info, zoom, height, width, x, y, unpacked, item[header.size :])


def write_image(image: Image) -> bytes:
    return image_header(image) + image.data


def image_header(image: Image) -> bytes:
    info, zoom, height, width, x, y, size, _, _ = image
    if info & CHUNKED:
        return _CHUNKED_HEADER.pack(info, zoom, height, width, x, y, size)
    return _PLAIN_HEADER.pack(info, zoom, height, width, x, y)


def read_version_1_image(frame: Frame) -> Image:
    if len(frame.data) < V1_HEADER.size:
        raise FormatError("the image is shorter than its header")
    height, width, x, y = V1_HEADER.unpack_from(frame.data)
    declared = len(frame.data) if frame.size is None else frame.size
    size = width * height if frame.info & V1_SIZE_IS_STORED else declared - V1_IMAGE_HEADER_SIZE
    info = INDEX | frame.info & (CHUNKED | NO_CROP)
    return Image(info, 0, height, width, x, y, size, frame.data[V1_HEADER.size :], narrow=True)


def write_version_1_image(image: Image) -> Frame:
    """An image as a frame of container 1. Raises `FormatError` unless it is a small 8bpp image at normal zoom."""
    size, flags = V1_IMAGE_HEADER_SIZE + image.size, image.info & (CHUNKED | NO_CROP)
    wide_chunks = image.info & CHUNKED and image.width > 256 and not image.narrow
    if image.info != INDEX | flags or image.zoom or image.height > 0xFF or size > 0xFFFF or wide_chunks:
        raise FormatError("container 1 cannot hold the image")
    header = V1_HEADER.pack(image.height, image.width, image.x, image.y)
    return Frame(_V1_ALWAYS_SET | flags, header + image.data, size=size)
