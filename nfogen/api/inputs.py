"""Turns a path into a GRF's entries, whether it names a GRF, an archive, NML or NFO."""

import os
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from nfogen.compiler.options import Options
from nfogen.diagnostics import Diagnostic, InputError, Location
from nfogen.files.archive import read_grf_bytes
from nfogen.files.cache import Cache, user_cache_folder
from nfogen.files.reader import Reader
from nfogen.grf.container import read_container
from nfogen.grf.content import Content, read_contents, write_contents
from nfogen.grf.places import Part, Place
from nfogen.projectfile.build import ProjectSource
from nfogen.sheets.model import SheetOptions
from nfogen.spec.targets import TARGETS

if TYPE_CHECKING:
    from nfogen.compiler.build import Build

Path = str | os.PathLike[str]


class InputGrf(NamedTuple):
    """A GRF that a command was given, read or built.

    `locate` takes an entry and a part. `build` is there for NML, and `diagnostics` are its compiler's warnings.
    """

    path: str
    contents: Sequence[Content]
    locate: Callable[[int, Part | None], Location]
    diagnostics: Sequence[Diagnostic] = ()
    build: "Build | None" = None
    data: bytes | None = None  # For a GRF or NFO, whose bytes hold more than their entries.

    def grf(self) -> bytes:
        return write_contents(self.contents) if self.data is None else self.data

    def location_of(self, place: Place) -> Location:
        return self.locate(place.entry, place.part) if place.entry < len(self.contents) else Location(self.path)


def input_options(
    target: str,
    exact_units: bool,
    lang_dir: Path,
    default_lang: str,
    custom_tags: Path,
    defines: Mapping[str, str] | None,
    include_dirs: Sequence[Path],
) -> Options:
    """The compiler's options, from the arguments that the public functions share, with the user's sprite cache."""
    if target not in TARGETS:
        raise ValueError(f"target is one of {', '.join(TARGETS)}")
    folders = [os.fspath(folder) for folder in include_dirs]
    names = os.fspath(lang_dir), default_lang, os.fspath(custom_tags)
    sheets = SheetOptions(cache=Cache(user_cache_folder()))
    return Options(target, exact_units, *names, defines or {}, folders, sheets=sheets)


def reader_beside(path: str) -> Reader:
    """The reader for one of several sources. They may be in several folders, so its own files come first."""
    return Reader(path.folders if isinstance(path, ProjectSource) else (os.path.dirname(path), ""))


def read_input(path: Path, options: Options, reader: Reader | None = None) -> InputGrf:
    """Read or build a file, by its ending. Raises `InputError`."""
    name = os.fspath(path)
    reader = reader or reader_beside(name)
    if isinstance(name, ProjectSource):
        options = options._replace(sheets=options.sheets._replace(crop=name.crop))
    ending = os.path.splitext(name)[1].lower()
    if ending in (".grf", ".tar"):
        return grf_input(name, read_grf_bytes(name, reader))
    if ending == ".nfo":
        from nfogen.nfo.read import read_nfo

        nfo = read_nfo(name, reader, options.sheets)
        return InputGrf(name, nfo.contents, lambda entry, _: nfo.locations[entry], nfo.warnings, data=nfo.data)
    from nfogen.compiler.build import build

    built = build(name, options, reader)
    return InputGrf(name, built.contents, built.locate, built.diagnostics, built)


def grf_input(name: str, data: bytes) -> InputGrf:
    container = read_container(data)
    if damage := container.damage:
        raise InputError.at(Location(name, sprite=damage.sprite, offset=damage.offset), damage.message)
    offsets = [frame.offset for frame in container.frames]
    return InputGrf(
        name, read_contents(container), lambda entry, _: Location(name, sprite=entry, offset=offsets[entry]), data=data
    )
