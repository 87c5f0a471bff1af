"""The encoding of one sheet, or of one sheet and its mask."""

from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from threading import Lock

from PIL.Image import Image

from nfogen.diagnostics import SourceError
from nfogen.grf.codec import encode_sheet
from nfogen.grf.images import ALPHA, INDEX, RGB
from nfogen.grf.pure_codec import MAX_SIDE, MAX_UNPACKED, Sheet, SpriteCut
from nfogen.sheets.model import Picture
from nfogen.sheets.pixels import Rectangle, SheetError, colour_sheet, index_sheet, open_sheet, palette_of
from nfogen.sheets.store import EncodedSheet
from nfogen.spec.palettes import ANY

_NO_SHEET: Sheet = (b"", 0, 0)
_COLOUR_INFO = {0: 0, 3: RGB, 4: RGB | ALPHA}
_MAX_PIXEL_SIZE = 5
MAX_CUT_PIXELS = 256_000_000


class Colours:
    """A 32bpp sheet, decoded once for all the masks that go with it, and freed with the last of their jobs."""

    def __init__(self, file: bytes) -> None:
        self._sheet: Image | Sheet = open_sheet(file)
        self.size = self._sheet.size
        self._lock = Lock()

    def pixels(self) -> Sheet:
        with self._lock:
            if isinstance(self._sheet, Image):
                self._sheet = colour_sheet(self._sheet)
            return self._sheet


class Job:
    """Encodes the sprites of one sheet.

    Making one reads and checks the headers; `run` does the slow part, and may be called on any thread.
    """

    def __init__(
        self,
        colour: bytes | None,
        index: bytes | None,
        cuts: dict[SpriteCut, Picture],
        shared: MutableMapping[str, Colours],
    ) -> None:
        self._pictures = list(cuts.values())
        first = self._pictures[0]
        self._colour_name, self._index_name = first.file, first.mask_file or first.file
        self._colour = self._index = None
        self.palette = ANY
        if colour is not None:
            with self._reporting_errors_of(self._colour_name):
                self._colour = shared.get(first.file) or shared.setdefault(first.file, Colours(colour))
        if index is not None:
            with self._reporting_errors_of(self._index_name):
                self._index = open_sheet(index)
                self.palette = palette_of(self._index)
        whole = self._colour or self._index
        assert whole is not None
        width, height = whole.size
        self._cuts = [cut if cut.width else cut._replace(x=0, y=0, width=width, height=height) for cut in cuts]
        self._index_rectangles = [(cut.index_x, cut.index_y, cut.width, cut.height) for cut in self._cuts]
        colour_rectangles = [(cut.x, cut.y, cut.width, cut.height) for cut in self._cuts]
        self._check_bounds(self._colour, self._colour_name, colour_rectangles)
        self._check_bounds(self._index, self._index_name, self._index_rectangles)

    def run(self, palette: str, compress: bool) -> EncodedSheet:
        colour = index = _NO_SHEET
        if self._index is not None:  # First, since another thread may be busy with the colours.
            with self._reporting_errors_of(self._index_name):
                index = index_sheet(self._index, self.palette, palette, self._index_rectangles)
        if self._colour is not None:
            with self._reporting_errors_of(self._colour_name):
                colour = self._colour.pixels()
        self._colour = self._index = None  # Frees the decoded images.
        (_, _, colour_depth), (_, _, index_depth) = colour, index
        info = _COLOUR_INFO[colour_depth] | (INDEX if index_depth else 0)
        return EncodedSheet(info, self.palette, palette, encode_sheet(colour, index, self._cuts, compress))

    def _check_bounds(self, image: Image | Colours | None, name: str, rectangles: list[Rectangle]) -> None:
        if image is None:
            return
        sheet_width, sheet_height = image.size
        pixels = 0
        for (x, y, width, height), picture in zip(rectangles, self._pictures, strict=True):
            pixels += width * height
            if x < 0 or y < 0 or x + width > sheet_width or y + height > sheet_height:
                message = f"the sprite reaches to ({x + width}, {y + height}), outside `{name}`"
                hint = f"The image is {sheet_width} by {sheet_height} pixels."
            elif max(width, height) > MAX_SIDE or width * height * _MAX_PIXEL_SIZE > MAX_UNPACKED:
                message, hint = f"a sprite of {width} by {height} pixels is too large for the game", "Split it."
            elif pixels > MAX_CUT_PIXELS:
                message = f"the sprites of `{name}` are over the limit of {MAX_CUT_PIXELS:,} pixels in all"
                hint = "Check the sizes of the rectangles."
            else:
                continue
            raise _at_picture(message, hint, picture)

    @contextmanager
    def _reporting_errors_of(self, name: str) -> Iterator[None]:
        try:
            yield
        except SheetError as error:
            raise self._placed(name, error) from error
        except ExceptionGroup as group:
            errors = (each for each in group.exceptions if isinstance(each, SheetError))
            raise group.derive([self._placed(name, each) for each in errors]) from None

    def _placed(self, name: str, error: SheetError) -> SourceError:
        message = f"`{name}` {error.message}"
        if error.rectangle is None:
            return SourceError(message, self._pictures[0].file_at, error.hint)
        return _at_picture(message, error.hint, self._pictures[error.rectangle])


def _at_picture(message: str, hint: str, picture: Picture) -> SourceError:
    error = SourceError(message, picture.at, hint)
    return error if picture.at == picture.file_at else error.also(picture.file_at, "the image is named here")
