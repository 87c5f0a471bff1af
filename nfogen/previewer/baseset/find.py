"""Finding sets of base graphics, loose or in a `.tar`."""

import configparser
import os
import sys
import tarfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from platformdirs import user_documents_dir

from nfogen.files.archive import MAX_MEMBERS
from nfogen.files.reader import MAX_BINARY_BYTES, Reader, to_text

_OPENGFX = "OGFX"
CLIMATE_FILES = (None, "arctic", "tropical", "toyland")
_NEEDED_FILES = ("base", "extra", *filter(None, CLIMATE_FILES))

_Files = Mapping[str, Callable[[], bytes]]  # Those of one folder, by their names in lower case.


class Candidate(NamedTuple):
    """A base set whose files are all there. None has been read yet."""

    path: str
    metadata: Mapping[str, str]
    names: Mapping[str, str]  # Of its files, by their role.
    files: _Files

    @property
    def paths(self) -> list[str]:
        """Its archive, or all files of its folder."""
        return [self.path, *map(str, _entries(Path(self.path)))]

    @property
    def rank(self) -> tuple[bool, int]:
        version = self.metadata.get("version", "")[:9]
        return self.metadata.get("shortname") == _OPENGFX, int(version) if version.isdecimal() else 0


def usual_folders() -> list[Path]:
    """Where the game, and the stores that ship it, keep base sets on this system."""
    home, variable = Path(os.path.expanduser("~")), os.environ.get
    steam = "Steam/steamapps/common/OpenTTD"
    folders = [Path(user_documents_dir(), "OpenTTD")]
    if sys.platform == "win32":
        programs = [Path(path) for name in ("ProgramFiles", "ProgramFiles(x86)") if (path := variable(name))]
        folders += [Path(variable("PUBLIC", "C:/Users/Public"), "Documents/OpenTTD")]
        folders += [path / name for path in programs for name in ("OpenTTD", steam, "GOG Galaxy/Games/OpenTTD")]
    elif sys.platform == "darwin":
        support, bundle = "Library/Application Support", "OpenTTD.app/Contents/Resources"
        folders += [Path("/", support, "OpenTTD"), Path("/Applications", bundle), home / support / steam / bundle]
    else:
        data = Path(variable("XDG_DATA_HOME") or home / ".local/share")
        folders += [
            data / "openttd",
            home / ".openttd",
            data / steam,
            home / "snap/openttd/current/.local/share/openttd",
        ]
        folders += [home / ".var/app/org.openttd.OpenTTD/data/openttd"]
        folders += [
            Path(root, name) for root in ("/usr/local/share", "/usr/share") for name in ("games/openttd", "openttd")
        ]
    return [folder / name for folder in folders for name in ("baseset", "content_download/baseset")]


def described_by(path: Path) -> Iterator[Candidate]:
    """The set of one `.obg` file, if it is whole."""
    return _described(str(path.parent), _listing(path.parent), [path.name.lower()])


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []


def _listing(folder: Path) -> _Files:
    return {path.name.lower(): partial(Reader().read_bytes, str(path)) for path in _entries(folder)}


def candidates_in(path: Path, depth: int) -> Iterator[Candidate]:
    if path.suffix.lower() == ".tar" and os.path.isfile(path):
        for files in _archived_folders(path):
            yield from _described(str(path), files, list(files))
    elif depth and os.path.isdir(path):
        files = _listing(path)
        yield from _described(str(path), files, list(files))
        for entry in _entries(path):
            yield from candidates_in(entry, depth - 1)


def _archived_folders(path: Path) -> list[_Files]:
    def read(member: tarfile.TarInfo) -> bytes:
        with path.open("rb") as file:
            file.seek(member.offset_data)
            return file.read(member.size)

    folders: dict[PurePosixPath, dict[str, Callable[[], bytes]]] = {}
    with suppress(tarfile.TarError, OSError, ValueError), tarfile.open(path, "r:") as archive:
        for member in islice(archive, MAX_MEMBERS):
            if member.isreg() and 0 <= member.size <= MAX_BINARY_BYTES:
                name = PurePosixPath(member.name)
                folders.setdefault(name.parent, {})[name.name.lower()] = partial(read, member)
    return list(folders.values())


def _described(path: str, files: _Files, names: Sequence[str]) -> Iterator[Candidate]:
    """The whole sets that the `.obg` files among `names` describe. The game also ships some of absent sets."""
    for name in (each for each in names if each.endswith(".obg")):
        parser = configparser.ConfigParser(strict=False, interpolation=None, allow_no_value=True, delimiters=("=",))
        try:
            parser.read_string("\n".join(line.strip() for line in to_text(files[name]()).split("\n")))
            metadata, roles = (
                {key: (value or "").strip('"') for key, value in parser.items(section)}
                for section in ("metadata", "files")
            )
        except (configparser.Error, OSError, UnicodeError):
            continue
        if all(roles.get(role, "").lower() in files for role in _NEEDED_FILES):
            yield Candidate(path, metadata, roles, files)
