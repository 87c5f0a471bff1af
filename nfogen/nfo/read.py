"""Builds a GRF from an NFO file: one of ours with its side file, or any other."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from nfogen.diagnostics import Diagnostic, InputError, Location, Problems, Severity, Source, SourceError
from nfogen.files.reader import MAX_BINARY_BYTES, Reader
from nfogen.grf.container import read_container
from nfogen.grf.content import SOUND, SOUND_INFO, Content, Sound, read_contents
from nfogen.grf.fields import FormatError
from nfogen.nfo.framing import Framing, StoredEntry, join
from nfogen.nfo.index import declared_palette, has_count
from nfogen.nfo.load_errors import NO_COUNT
from nfogen.nfo.pictures import PictureStore
from nfogen.nfo.sidecar import SUFFIX, Sidecar, read_sidecar
from nfogen.sheets.encode import read_file
from nfogen.sheets.model import SheetOptions
from nfogen.syntax.nfo_file import Entry, Include, Pseudo, Real, parse_nfo

_MAX_NAME_SIZE = 0xFF


class BuiltNfo:
    """A GRF that was built from NFO.

    `data` is the GRF, `files` the paths of all that was read, the NFO first, and `palette` that of its indices.
    """

    def __init__(
        self, data: bytes, entries: Sequence[Entry], files: tuple[str, ...], palette: str, problems: Problems
    ) -> None:
        self.data = data
        self.files = files
        self.palette = palette
        self.warnings: tuple[Diagnostic, ...] = tuple(problems.found)
        self._source = problems.source
        self._offsets = [entry.at for entry in entries]

    @cached_property
    def contents(self) -> list[Content]:
        return read_contents(read_container(self.data))

    @cached_property
    def locations(self) -> list[Location]:
        """The line of each entry."""
        return list(map(self._source.locate, self._offsets))


def read_nfo(path: str, reader: Reader, sheet_options: SheetOptions) -> BuiltNfo:
    """Builds the GRF of an NFO file. Raises `InputError` with every mistake found."""
    problems = Problems(Source(path, reader.read_text(path), line_markers=True))
    entries = parse_nfo(problems)
    problems.stop_on_errors()
    sidecar_path, sidecar = _find_sidecar(path, reader, problems)
    if not entries and not sidecar_path:
        raise InputError.at(Location(path), "the file holds no sprites")
    records = [bytes(entry.data) if isinstance(entry, Pseudo) else None for entry in entries]
    _check_sizes(entries, problems)
    if entries and not has_count(records):
        problems.warn(NO_COUNT, entries[0].at, "A NewGRF starts with `0 * 4 \\d0`; the number itself is not read.")
    paths = _find_files(entries, os.path.dirname(path), reader, problems)
    problems.stop_on_errors()
    palette = declared_palette(records)
    pictures = PictureStore(paths, palette, reader, sheet_options, problems)
    sounds = _read_sounds(entries, paths, sidecar, reader, problems)
    try:
        data = _build(entries, pictures, sounds, sidecar)
    except FormatError:  # An edit has outgrown container 1.
        data = _build(entries, pictures, sounds, Sidecar(Framing()))
    if sidecar.framing.damaged and read_container(data).damage:
        message, hint = "the decoded GRF was damaged, and so is this one", "Delete this file to leave the damage out."
        problems.found.append(Diagnostic(Severity.WARNING, message, Location(sidecar_path[0]), hint))
    files = tuple(dict.fromkeys((path, *sidecar_path, *paths.values())))
    return BuiltNfo(data, entries, files, sheet_options.palette or palette, problems)


def _build(entries: Sequence[Entry], pictures: PictureStore, sounds: dict[str, bytes], sidecar: Sidecar) -> bytes:
    images = pictures.store([line for entry in entries if isinstance(entry, Real) for line in entry.pictures], sidecar)
    stored: list[StoredEntry] = []
    for entry in entries:
        if isinstance(entry, Pseudo):
            stored.append(bytes(entry.data))
        elif isinstance(entry, Include):
            stored.append(sounds[entry.file] if sidecar.framing.version == 1 else [SOUND_INFO + sounds[entry.file]])
        else:
            stored.append([image for image in map(images.__getitem__, entry.pictures) if image is not None])
    return join(stored, sidecar.framing)


def _check_sizes(entries: Sequence[Entry], problems: Problems) -> None:
    """Reports pseudo-sprites that are empty or have a wrong size.

    Authors leave sizes for a tool to correct, so those that are wrong share one warning.
    """
    wrong = []
    for entry in entries:
        if isinstance(entry, Pseudo) and not entry.data:
            problems.add(SourceError("the pseudo-sprite has no bytes", entry.at, "An empty sprite is `00`."))
        elif isinstance(entry, Pseudo) and 0 < entry.claimed_size != len(entry.data):
            wrong.append(entry)
    if wrong:
        others = f", and {len(wrong) - 1} more sizes are wrong" if wrong[1:] else ""
        message = f"the size says {wrong[0].claimed_size}, but the pseudo-sprite has {len(wrong[0].data)} bytes{others}"
        problems.warn(message, wrong[0].at, "All its bytes are used. A size of 0 is never checked.")


def _named_files(entries: Sequence[Entry]) -> Iterator[tuple[str, int]]:
    for entry in entries:
        if isinstance(entry, Include):
            yield entry.file, entry.at
        elif isinstance(entry, Real):
            for line in entry.pictures:
                yield line.file, line.at
                if line.mask:
                    yield line.mask.file, line.mask.at


def _find_files(entries: Sequence[Entry], folder: str, reader: Reader, problems: Problems) -> dict[str, str]:
    paths: dict[str, str] = {}
    for name, at in _named_files(entries):
        if name not in paths:
            paths[name] = name
            with problems:
                paths[name] = _find_file(name, at, folder, reader)
    return paths


def _find_file(name: str, at: int, folder: str, reader: Reader) -> str:
    """The path of a sheet or a sound.

    grfcodec keeps an NFO in `sprites/`, and names its sheets from the folder above.
    """
    relative = name.replace("\\", "/")
    beside = os.path.join(folder, relative)
    for candidate in (beside, relative, os.path.normpath(os.path.join(folder, os.pardir, relative))):
        try:
            return reader.find(candidate)
        except FileNotFoundError:
            continue
        except OSError as error:
            raise SourceError(f"cannot read `{name}`: {error.strerror}", at) from error
    raise SourceError(f"there is no file `{name}`", at, lambda: reader.suggest(beside))


def _find_sidecar(path: str, reader: Reader, problems: Problems) -> tuple[tuple[str, ...], Sidecar]:
    """The side file's path, if there is one that can be used, and what it holds."""
    name = os.path.splitext(path)[0] + SUFFIX
    try:
        with suppress(FileNotFoundError):
            name = reader.find(name)
            return (name,), read_sidecar(reader.read_bytes(name))
    except (OSError, FormatError) as error:
        reason = f"cannot be read: {error.strerror}" if isinstance(error, OSError) else error
        hint = "The GRF is built without it: equal in content, but perhaps not in bytes."
        problems.found.append(Diagnostic(Severity.WARNING, f"the side file {reason}", Location(name), hint))
    return (), Sidecar()


def _read_sounds(
    entries: Sequence[Entry], paths: dict[str, str], sidecar: Sidecar, reader: Reader, problems: Problems
) -> dict[str, bytes]:
    sounds: dict[str, bytes] = {}
    size = 0
    for at, file in (entry for entry in entries if isinstance(entry, Include)):
        with problems:
            if file not in sounds:
                name = file.replace("\\", "/").rpartition("/")[2].encode("utf-8", "surrogateescape")
                name = sidecar.sound_names.get(file, name)[:_MAX_NAME_SIZE]
                sounds[file] = SOUND.build(Sound(name, read_file(reader, paths[file], at)))
            size += len(sounds[file])
        if size > MAX_BINARY_BYTES:
            problems.add(SourceError(f"the sounds are over the limit of {MAX_BINARY_BYTES >> 20} MiB in all", at))
            break
    problems.stop_on_errors()
    return sounds
