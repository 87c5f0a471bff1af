"""From the picture lines of an NFO to stored images: the side file's while they are unchanged, else newly encoded."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import accumulate

from PIL import Image

from nfogen.diagnostics import Problems, SourceError
from nfogen.files.reader import MAX_BINARY_BYTES, Reader
from nfogen.grf.images import NO_CROP, RIGHT_TO_LEFT
from nfogen.grf.pure_codec import Sheet, cut_out
from nfogen.nfo.framing import store_image
from nfogen.nfo.image_forms import form_of
from nfogen.nfo.sidecar import SheetPosition, Sidecar
from nfogen.sheets.encode import encode_pictures
from nfogen.sheets.model import Picture, SheetOptions
from nfogen.sheets.pack import MAX_DECODED_PIXELS
from nfogen.sheets.pixels import BY_COLOUR, SheetError, colour_sheet, index_sheet, open_sheet, palette_of
from nfogen.sheets.planes import RGBA_SIZE, Planes
from nfogen.spec.palettes import DOS, WINDOWS
from nfogen.syntax.nfo_file import FULL_COLOUR, PictureLine

_OPAQUE_OR_NOT = [0, *[0xFF] * 0xFF]

StoredImages = dict[PictureLine, bytes | None]


class PictureStore:
    """Turns picture lines into stored images.

    `paths` has the path of each file that the lines name, and `declared` the palette that the GRF declares.
    """

    def __init__(
        self, paths: Mapping[str, str], declared: str, reader: Reader, options: SheetOptions, problems: Problems
    ) -> None:
        self._paths = paths
        self._declared = declared
        self._reader = reader
        self._options = options
        self._problems = problems
        self._sources: dict[str, str] = {}
        self._all_windows = False

    def store(self, lines: list[PictureLine], sidecar: Sidecar) -> StoredImages:
        """The stored image for each line.

        Raises `FormatError` if the side file's container cannot hold them. Mistakes go to the problems.
        """
        self._check_area(lines)
        self._find_palettes(lines)
        stored = {} if self._options.crop else self._unchanged(lines, sidecar)
        by_palette: dict[str, dict[PictureLine, Picture]] = {}
        size = 0
        for line in lines:
            if line in stored:
                self._check_size(line, size := size + len(stored[line] or b""))
            else:
                by_palette.setdefault(self._target(_index_line(line)), {})[line] = self._picture(line)
        for palette, pictures in by_palette.items():
            options = self._options._replace(palette=palette)
            images = encode_pictures(pictures.values(), self._reader, options, self._problems).images
            self._problems.stop_on_errors()
            for line, picture in pictures.items():
                image = images[picture]
                if line.flags & RIGHT_TO_LEFT:
                    image = image._replace(info=image.info | RIGHT_TO_LEFT)
                self._check_size(line, size := size + len(image.data))
                stored[line] = store_image(image, sidecar.framing.version)
        return stored

    def _check_area(self, lines: list[PictureLine]) -> None:
        for line, area in zip(lines, accumulate(line.width * line.height for line in lines), strict=True):
            if area > MAX_DECODED_PIXELS:
                self._refuse(line, f"the pictures are over the limit of {MAX_DECODED_PIXELS:,} pixels in all")

    def _check_size(self, line: PictureLine, size: int) -> None:
        if size > MAX_BINARY_BYTES:
            self._refuse(line, f"the images are over the limit of {MAX_BINARY_BYTES >> 20} MiB in all")

    def _refuse(self, line: PictureLine, message: str) -> None:
        self._problems.add(SourceError(message, line.at, "Check the sizes of the rectangles."))
        self._problems.stop_on_errors()

    def _find_palettes(self, lines: list[PictureLine]) -> None:
        first_uses = {line.file: line for line in map(_index_line, reversed(lines)) if line}
        for file in first_uses:
            with suppress(OSError, SheetError):  # Encoding reports it.
                self._sources[file] = palette_of(self._open(file))
        self._all_windows = set(self._sources.values()) == {WINDOWS}
        if self._all_windows and self._declared == DOS and not self._options.palette:
            message = "the sheets have the Windows palette, but the game will read their indices as DOS"
            at = min(line.at for line in first_uses.values())
            self._problems.warn(message, at, "Add `--palette DOS` to convert them.")

    def _target(self, line: PictureLine | None) -> str:
        """The palette to encode a line in.

        Indices are taken as they are, as grfcodec takes them. Only a DOS set of mixed sheets is converted.
        """
        if self._options.palette:
            return self._options.palette
        if self._all_windows:
            return WINDOWS
        return DOS if line and self._sources.get(line.file) == DOS else self._declared

    def _picture(self, line: PictureLine) -> Picture:
        mask = line.mask or line
        files = self._paths[line.file], line.depth == FULL_COLOUR, self._paths[mask.file] if line.mask else None
        rectangle = line.x, line.y, line.width, line.height, mask.x, mask.y
        drawing = line.x_offset, line.y_offset, line.zoom, line.flags & NO_CROP
        return Picture(*files, *rectangle, *drawing, line.at, line.at)

    def _open(self, file: str) -> Image.Image:
        return open_sheet(self._reader.read_bytes(self._paths[file]))

    def _unchanged(self, lines: list[PictureLine], sidecar: Sidecar) -> StoredImages:
        sheets: dict[object, list[PictureLine]] = {}
        for line in lines:
            if SheetPosition(line.file, line.x, line.y) in sidecar.images:
                sheets.setdefault((line.file, line.depth, line.mask and line.mask.file), []).append(line)
        stored: StoredImages = {}
        with ThreadPoolExecutor(1) as pool:  # Compares one sheet while the next is decoded.
            comparing = pool.submit(dict[PictureLine, bytes | None])
            for group in sheets.values():
                with suppress(OSError, SheetError, ExceptionGroup):
                    colour, index = self._pixels(group)
                    stored |= comparing.result()
                    comparing = pool.submit(_same_as_stored, group, colour, index, sidecar)
            return stored | comparing.result()

    def _pixels(self, lines: list[PictureLine]) -> tuple[Sheet | None, Sheet | None]:
        colour = index = None
        if lines[0].depth == FULL_COLOUR:
            colour = colour_sheet(self._open(lines[0].file), with_alpha=True)
        if first := _index_line(lines[0]):
            image = self._open(first.file)
            used = [((line.mask or line).x, (line.mask or line).y, line.width, line.height) for line in lines]
            if any(x + width > image.width or y + height > image.height for x, y, width, height in used):
                raise SheetError("is too small", "")
            index = index_sheet(image, self._sources.get(first.file, BY_COLOUR), self._target(first), used)
        return colour, index


def _index_line(line: PictureLine) -> PictureLine | None:
    return line.mask if line.depth == FULL_COLOUR else line


def _same_as_stored(
    lines: Iterable[PictureLine], colour: Sheet | None, index: Sheet | None, sidecar: Sidecar
) -> StoredImages:
    same: StoredImages = {}
    for line in lines:
        place, mask = SheetPosition(line.file, line.x, line.y), line.mask or line
        form = form_of(sidecar.images[place], sidecar.framing.version)
        if form.line(place, None) != line._replace(at=0, mask=None):
            continue
        with suppress(ValueError):  # It lies outside the sheet.
            indices = index and cut_out(index, mask.x, mask.y, line.width, line.height)
            colours = colour and cut_out(colour, line.x, line.y, line.width, line.height)
            if indices == form.planes.indices and _look_alike(colours, form.planes):
                same[line] = sidecar.images[place]
    return same


def _look_alike(colours: bytes | None, planes: Planes) -> bool:
    """Whether the visible pixels are equal. Editors often change the colour of pixels that are fully transparent."""
    if colours is None or planes.colour is None or colours == planes.colour:
        return colours == planes.colour
    alpha = slice(RGBA_SIZE - 1, None, RGBA_SIZE)
    return colours[alpha] == planes.colour[alpha] and _visible(colours, planes) == _visible(planes.colour, planes)


def _visible(colours: bytes, planes: Planes) -> bytes:
    image = Image.frombytes("RGBA", (planes.width, planes.height), colours)
    cleared = Image.new("RGBA", image.size)
    cleared.paste(image, mask=image.getchannel("A").point(_OPAQUE_OR_NOT))
    return cleared.tobytes()
