"""Reading image files. Only a sheet that is not in the cache gets here, so Pillow loads only then."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO

from PIL import Image, PcxImagePlugin, UnidentifiedImageError

from nfogen.grf.pure_codec import Sheet
from nfogen.spec.palettes import COLOURS, DOS, PALETTE_NAMES, TOYLAND_COLOURS, WINDOWS, WINDOWS_TO_DOS, nearest_colour

MAX_SHEET_PIXELS = 64_000_000
MAX_WRONG_COLOURS = 64  # Named for one sheet. With more, it was not painted for the palette at all.
BY_COLOUR = "C"  # In place of a palette: the sheet has neither of the game's, so its colours are looked up.

# Unless that plugin is imported, Pillow loads all its others to find it.
_FORMATS = ("PNG", "BMP", "GIF", PcxImagePlugin.PcxImageFile.format)
_PALETTES = {colours: name for table in (COLOURS, TOYLAND_COLOURS) for name, colours in table.items()}

Rectangle = tuple[int, int, int, int]


class SheetError(Exception):
    """A fault in an image file. `rectangle` is the index of the one at fault, if it is not the file as a whole."""

    def __init__(self, message: str, hint: str, rectangle: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.rectangle = rectangle


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except UnidentifiedImageError as error:
        raise SheetError("is not an image that can be read", "Save it as PNG or PCX.") from error
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise SheetError(f"is damaged ({error})", "Save it again from an image editor.") from error


def _too_large() -> SheetError:
    return SheetError(f"is over the limit of {MAX_SHEET_PIXELS:,} pixels", "Split it into several sheets.")


def open_sheet(data: bytes) -> Image.Image:
    """Open an image file, reading its header only.

    Call it from one thread: it silences a warning, which is global state.
    """
    with _decoding(), warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(BytesIO(data), formats=_FORMATS)
    if image.width * image.height > MAX_SHEET_PIXELS:
        raise _too_large()
    return image


def palette_of(image: Image.Image) -> str:
    if image.mode != "P" or image.palette is None:
        return BY_COLOUR
    colours = bytes(image.palette.palette)
    if image.palette.rawmode not in (None, "RGB"):
        with _decoding():
            colours = bytes(image.getpalette() or ())
    return _PALETTES.get(colours, BY_COLOUR)


def colour_sheet(image: Image.Image, with_alpha: bool = False) -> Sheet:
    mode = "RGBA" if with_alpha or image.has_transparency_data else "RGB"
    with _decoding():
        return _bytes_of(_converted(image, mode)), image.width, len(mode)


def _bytes_of(image: Image.Image) -> bytes | bytearray:
    """An image's pixels.

    Has Pillow decode straight into the result. `tobytes` would hold the largest sheets three times over.
    """
    if (image.format, image.mode) != ("PNG", "RGBA") or not getattr(image, "tile", None):
        return image.tobytes()
    pixels = bytearray(image.width * image.height * 4)
    image.im = mapped = Image.frombuffer("RGBA", image.size, pixels, "raw", "RGBA", 0, 1).im
    image.load()
    return pixels if image.im is mapped else image.tobytes()


def index_sheet(image: Image.Image, source: str, wanted: str, used: Sequence[Rectangle]) -> Sheet:
    with _decoding():
        pixels = _converted(image, "RGBA" if source == BY_COLOUR else "P").tobytes()
    if source == BY_COLOUR:
        pixels = _look_up_colours(pixels, image.width, WINDOWS if wanted == WINDOWS else DOS, used)
    elif (source, wanted) == (WINDOWS, DOS):
        pixels = pixels.translate(WINDOWS_TO_DOS)
    return pixels, image.width, 1


def _converted(image: Image.Image, mode: str) -> Image.Image:
    if image.mode == "I;16":  # Pillow would clip 16-bit grey instead of scaling it.
        image = image.point(lambda grey: grey / 256)
    return image if image.mode == mode else image.convert(mode)


class _Indices(dict[int, int]):
    """Palette indices by RGBA pixel, read as one number. `lacking` collects the visible ones that have no index."""

    def __init__(self) -> None:
        self.lacking: list[int] = []

    def __missing__(self, pixel: int) -> int:
        if _channels(pixel)[3]:
            self.lacking.append(pixel)
        self[pixel] = 0
        return 0


def _channels(pixel: int) -> bytes:
    channels = bytearray(4)
    memoryview(channels).cast("I")[0] = pixel
    return bytes(channels)


def _look_up_colours(rgba: bytes, width: int, palette: str, used: Sequence[Rectangle]) -> bytes:
    """The palette index of each pixel. Raises a group of `SheetError`, with one for each colour that has none.

    Only the sprites are looked up, so notes and guides between them may have any colour.
    """
    indices = _Indices()
    for colours in (TOYLAND_COLOURS[palette], COLOURS[palette]):
        opaque = b"".join(colours[at : at + 3] + b"\xff" for at in range(0, len(colours), 3))
        indices.update(zip(memoryview(opaque).cast("I"), range(256), strict=True))
    pixels = memoryview(rgba).cast("I")
    out = bytearray(len(pixels))
    errors: list[SheetError] = []
    for number, (x, y, across, down) in enumerate(used):
        for start in range(y * width + x, (y + down) * width, width):
            row = pixels[start : start + across]
            out[start : start + across] = map(indices.__getitem__, row)
            for pixel in indices.lacking:
                if len(errors) == MAX_WRONG_COLOURS:
                    message = f"has more than {MAX_WRONG_COLOURS} colours that the palette lacks"
                    errors.append(SheetError(message, "Convert it to the palette, or declare the sheet as 32bpp."))
                    raise ExceptionGroup(message, errors)
                place = x + list(row).index(pixel), start // width
                errors.append(_wrong_colour(place, _channels(pixel), palette, number))
            indices.lacking.clear()
    if errors:
        raise ExceptionGroup("has colours that the palette lacks", errors)
    return bytes(out)


def _wrong_colour(pixel: tuple[int, int], rgba: bytes, palette: str, rectangle: int) -> SheetError:
    colour = f"has colour #{rgba[:3].hex().upper()}"
    if rgba[3] != 0xFF:
        hint = "An 8bpp pixel is either opaque or fully transparent."
        return SheetError(f"{colour} with alpha {rgba[3]} at pixel {pixel}", hint, rectangle)
    index, nearest = nearest_colour(palette, rgba[:3])
    hint = f"The nearest is #{nearest.hex().upper()}, at index {index}. Repaint it, or declare the sheet as 32bpp."
    return SheetError(f"{colour} at pixel {pixel}, which the {PALETTE_NAMES[palette]} palette lacks", hint, rectangle)
