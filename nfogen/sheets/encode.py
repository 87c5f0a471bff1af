"""Turns pictures into images: from the cache where it can, else a sheet at a time on all cores."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from nfogen.diagnostics import Problems, SourceError
from nfogen.files.reader import Reader
from nfogen.grf.fields import new_tuple
from nfogen.grf.images import CHUNKED, NO_CROP, RIGHT_TO_LEFT, Image, pixel_size
from nfogen.grf.pure_codec import SpriteCut
from nfogen.sheets.model import MIRRORED, EncodedSheets, Picture, SheetOptions
from nfogen.sheets.store import EncodedSheet, sheet_from_bytes, sheet_key, sheet_to_bytes
from nfogen.spec.palettes import ANY, DOS, WINDOWS

if TYPE_CHECKING:
    from nfogen.sheets.job import Colours, Job

_MAX_THREADS = 8  # Each holds a decoded sheet.


class _SourceSheet:
    """The pictures that share a file and a mask."""

    def __init__(self, first: Picture, shared: "WeakValueDictionary[str, Colours]") -> None:
        self.first = first
        self._shared = shared
        self.pictures: list[tuple[Picture, SpriteCut]] = []
        self.cuts: dict[SpriteCut, Picture] = {}
        self.key = b""
        self.encoded: EncodedSheet | None = None
        self.job: Job | None = None

    def look_up(self, reader: Reader, options: SheetOptions, use_cache: bool) -> None:
        first = self.first
        colour = read_file(reader, first.file, first.file_at) if first.full_colour else None
        index_file = first.mask_file if first.full_colour else first.file
        index = None if index_file is None else read_file(reader, index_file, first.file_at)
        if options.cache:
            self.key = sheet_key(colour or b"", index or b"", list(self.cuts), options.compress)
            if use_cache and (entry := options.cache.get(self.key)):
                self.encoded = sheet_from_bytes(entry)
                return
        from nfogen.sheets.job import Job

        self.encoded, self.job = None, Job(colour, index, self.cuts, self._shared)

    @property
    def palette(self) -> str:
        return self.encoded.source_palette if self.encoded else self.job.palette if self.job else ANY

    def run(self, palette: str, options: SheetOptions) -> None:
        assert self.job is not None
        self.encoded, self.job = self.job.run(palette, options.compress), None
        if options.cache:
            options.cache.put(self.key, sheet_to_bytes(self.encoded))


def read_file(reader: Reader, name: str, at: int) -> bytes:
    """Read a file that the source names at this offset."""
    try:
        return reader.read_bytes(reader.find(name))
    except FileNotFoundError as error:
        raise SourceError(f"there is no file `{name}`", at, lambda: reader.suggest(name)) from error
    except OSError as error:
        raise SourceError(f"cannot read `{name}`: {error.strerror}", at, "Check the name and the file.") from error


def encode_pictures(
    pictures: Iterable[Picture], reader: Reader, options: SheetOptions, problems: Problems
) -> EncodedSheets:
    """The image for each picture. Pictures that fail are reported to `problems` and left out."""
    sheets = _by_sheet(pictures, options.crop)
    for sheet in sheets:
        with problems:
            sheet.look_up(reader, options, use_cache=True)
    found = {sheet.palette for sheet in sheets} - {ANY}
    palette = options.palette or (ANY if not found else WINDOWS if found == {WINDOWS} else DOS)
    for sheet in sheets:
        with problems:
            if (sheet.palette, palette) == (DOS, WINDOWS):
                sheet.encoded = sheet.job = None
                message = (
                    f"`{sheet.first.mask_file or sheet.first.file}` has the DOS palette, but Windows was asked for"
                )
                raise SourceError(message, sheet.first.file_at, "Leave out `--palette`, or convert the image.")
            if sheet.encoded and sheet.palette != ANY and sheet.encoded.stored_palette != palette:
                sheet.look_up(reader, options, use_cache=False)
    if waiting := [sheet for sheet in sheets if sheet.job]:
        _run_jobs(waiting, palette, options, problems)
    images: dict[Picture, Image] = {}
    for sheet in sheets:
        _add_images(sheet, images, problems)
    return EncodedSheets(images, palette)


def _by_sheet(pictures: Iterable[Picture], crop: bool) -> list[_SourceSheet]:
    sheets: dict[object, _SourceSheet] = {}
    shared: WeakValueDictionary[str, Colours] = WeakValueDictionary()
    for picture in pictures:
        key, crops = (picture.file, picture.full_colour, picture.mask_file), crop and not picture.flags & NO_CROP
        cut = new_tuple(
            SpriteCut, (picture.x, picture.y, picture.width, picture.height, picture.mask_x, picture.mask_y, crops)
        )
        sheet = sheets.get(key) or sheets.setdefault(key, _SourceSheet(picture, shared))
        sheet.pictures.append((picture, cut))
        sheet.cuts.setdefault(cut, picture)
    return list(sheets.values())


def _run_jobs(sheets: list[_SourceSheet], palette: str, options: SheetOptions, problems: Problems) -> None:
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS))
    try:
        for done, future in enumerate([pool.submit(sheet.run, palette, options) for sheet in sheets], 1):
            with problems:
                future.result()
            if options.progress:
                options.progress(done, len(sheets))
    finally:
        pool.shutdown(cancel_futures=True)
    if options.cache:
        options.cache.trim()


def _add_images(sheet: _SourceSheet, images: dict[Picture, Image], problems: Problems) -> None:
    if sheet.encoded is None:
        return
    sheet_info, depth = sheet.encoded.info, pixel_size(sheet.encoded.info)
    by_cut = dict(zip(sheet.cuts, sheet.encoded.sprites, strict=True))
    for picture, cut in sheet.pictures:
        left, top, width, height, chunked_size, data = by_cut[cut]
        x, y = picture.x_offset + left, picture.y_offset + top
        if x > 0x7FFF or y > 0x7FFF:
            problems.add(SourceError("cropping moves the sprite's offset past 32767", picture.at, "Add `NOCROP`."))
        info, size = (sheet_info | CHUNKED, chunked_size) if chunked_size else (sheet_info, width * height * depth)
        if flags := picture.flags:
            info |= flags & NO_CROP | (RIGHT_TO_LEFT if flags >= MIRRORED else 0)
        images[picture] = new_tuple(Image, (info, picture.zoom, height, width, x, y, size, data, False))
