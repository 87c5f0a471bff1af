"""`nfogen compile` as a function."""

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, InputError, Location, Severity
from nfogen.files.cache import Cache, user_cache_folder
from nfogen.files.reader import Reader
from nfogen.grf.content import Sound, write_contents
from nfogen.sheets.model import Picture, SheetOptions
from nfogen.spec.palettes import DOS, WINDOWS
from nfogen.spec.targets import DEFAULT_TARGET, TARGETS

PALETTES = {"ANY": None, "DEFAULT": DOS, "DOS": DOS, "LEGACY": WINDOWS, "WIN": WINDOWS}


class Compiled(NamedTuple):
    """A built GRF: its bytes, the warnings and notes, and every file that was read apart from the source."""

    grf: bytes
    diagnostics: tuple[Diagnostic, ...]
    dependencies: tuple[str, ...]


class Product(NamedTuple):
    """What a source, NML or NFO, can be turned into. Each form is made when it is asked for."""

    diagnostics: Sequence[Diagnostic]
    grf: Callable[[], bytes]
    nfo: Callable[[int], str]  # Takes the first sprite's number.
    dependencies: Callable[[], tuple[str, ...]]
    unused_strings: Callable[[], list[Diagnostic]] = list


def compile(
    source: str | os.PathLike[str],
    *,
    target: str = DEFAULT_TARGET,
    strict: bool = False,
    exact_units: bool = False,
    lang_dir: str | os.PathLike[str] = "lang",
    default_lang: str = "english.lng",
    custom_tags: str | os.PathLike[str] = "custom_tags.txt",
    defines: Mapping[str, str] | None = None,
    include_dirs: Sequence[str | os.PathLike[str]] = (),
    crop: bool = False,
    compress: bool = True,
    palette: str = "ANY",
    keep_32bpp: bool = True,
    keep_extra_zoom: bool = True,
    cache: bool | str | os.PathLike[str] = True,
) -> Compiled:
    """Compile a source in memory. Raises `InputError` for bad input, and with `strict` for a warning too.

    `cache` is the folder for encoded sprites: True for the user's own, False for none.
    """
    if target not in TARGETS or palette.upper() not in PALETTES:
        raise ValueError(f"target is one of {', '.join(TARGETS)}, and palette one of {', '.join(PALETTES)}")
    options = Options(
        target,
        exact_units,
        os.fspath(lang_dir),
        default_lang,
        os.fspath(custom_tags),
        defines or {},
        [os.fspath(folder) for folder in include_dirs],
        keep_32bpp,
        keep_extra_zoom,
        sheet_options(crop, compress, palette, cache),
    )
    path = os.fspath(source)
    product = produce(path, options, reader_for(path))
    if strict:
        check_strictly(product.diagnostics)
    return Compiled(product.grf(), tuple(product.diagnostics), product.dependencies())


def sheet_options(
    crop: bool,
    compress: bool,
    palette: str,
    cache: bool | str | os.PathLike[str],
    progress: Callable[[int, int], None] | None = None,
) -> SheetOptions:
    folder = user_cache_folder() if cache is True else cache and os.fspath(cache)
    return SheetOptions(crop, compress, PALETTES[palette.upper()], Cache(folder) if folder else None, progress)


def reader_for(source: str) -> Reader:
    """The reader for `compile`. Names count from the current folder, as with nmlc, and then from the source's."""
    return Reader(("", os.path.dirname(source)))


def check_strictly(diagnostics: Sequence[Diagnostic]) -> None:
    if any(each.severity is Severity.WARNING for each in diagnostics):
        raise InputError([*diagnostics, Diagnostic(Severity.ERROR, "there are warnings, and the build is strict")])


def produce(path: str, options: Options, reader: Reader) -> Product:
    try:
        product = (_from_nfo if path.lower().endswith(".nfo") else _from_nml)(path, options, reader)
    except InputError as error:
        raise InputError([*_shadowing(path, options, reader), *error.diagnostics]) from None
    return product._replace(diagnostics=[*_shadowing(path, options, reader), *product.diagnostics])


def _shadowing(source: str, options: Options, reader: Reader) -> list[Diagnostic]:
    """A warning if other files were taken in place of different ones beside the source."""
    folder = os.path.dirname(source)
    if folder == reader.folders[0]:
        return []
    from nfogen.files.shadowed import shadowed_files

    shadowed = shadowed_files(reader, source, options.lang_dir)
    if not shadowed:
        return []
    from nfogen.projectfile.build import ProjectSource

    more = f" and {len(shadowed) - 1} more" if len(shadowed) > 1 else ""
    whose, hint = "current folder's", f"To use the source's own files, go into `{folder}` and build there."
    if isinstance(source, ProjectSource):
        whose, hint = "project folder's", "Keep each file in only one of the two places."
    message = f"the build leaves out this file{more} beside the source, and takes the {whose}, which differ"
    return [Diagnostic(Severity.WARNING, message, Location(shadowed[0]), hint)]


def _from_nfo(path: str, options: Options, reader: Reader) -> Product:
    from nfogen.nfo.read import read_nfo

    built = read_nfo(path, reader, options.sheets)
    return Product(built.warnings, lambda: built.data, lambda _: reader.read_text(path), lambda: built.files[1:])


def _from_nml(path: str, options: Options, reader: Reader) -> Product:
    from nfogen.compiler.build import build

    built = build(path, options, reader)

    @functools.cache
    def found(name: str) -> str:
        try:
            return reader.find(name)
        except OSError:  # A Makefile may have a rule to make it.
            return name.replace("\\", "/")

    def nfo(first_number: int) -> str:
        from nfogen.nfo.write import nfo_text

        pictures = [tuple(map(with_paths, origin.pictures)) for origin in built.origins]
        sounds = {n: found(built.sounds[each]) for n, each in enumerate(built.contents) if isinstance(each, Sound)}
        return nfo_text(built.contents, pictures, sounds, first_number)

    def with_paths(picture: Picture) -> Picture:
        return picture._replace(file=found(picture.file), mask_file=picture.mask_file and found(picture.mask_file))

    def dependencies() -> tuple[str, ...]:
        assets = map(found, (*built.sheets, *built.sounds.values()))
        return tuple(dict.fromkeys([*assets, *built.includes, *built.languages.paths]))

    def unused_strings() -> list[Diagnostic]:
        default = built.languages.default
        return [
            Diagnostic(Severity.WARNING, f"the string `{name}` is not used", default.source.underline(phrase.at))
            for name, phrase in (default.phrases.items() if default else ())
            if default and name not in built.used_strings
        ]

    return Product(built.diagnostics, lambda: write_contents(built.contents), nfo, dependencies, unused_strings)
