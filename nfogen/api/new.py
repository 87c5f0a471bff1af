"""Starting a new set."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from nfogen.diagnostics import InputError, Location
from nfogen.scaffold.extras import EXTRAS
from nfogen.scaffold.project import project_files


class Project(NamedTuple):
    """A new set, in memory."""

    grfid: bytes
    files: dict[str, bytes]  # By path within the folder, with forward slashes.


def new(folder: str | os.PathLike[str], *, extras: str | Iterable[str] = ()) -> Project:
    """Return the files of a working set that is named after `folder`, with a random GRF ID. Nothing is written.

    `extras` names what to add, as `--with` does: `["stop"]`.
    Raises `InputError` unless the folder is empty or does not exist, and `ValueError` for an unknown extra.
    """
    names = {extras} if isinstance(extras, str) else set(extras)
    if unknown := names - EXTRAS.keys():
        raise ValueError(f"unknown extra {min(unknown)!r}; choose from {', '.join(EXTRAS)}")
    path = os.fspath(folder) or os.curdir
    _require_empty(path)
    grfid = os.urandom(4)
    while grfid[0] in (0x00, 0xFF):  # The game keeps such IDs for itself.
        grfid = os.urandom(4)
    chosen = [name for name in EXTRAS if name in names]
    return Project(grfid, project_files(os.path.basename(os.path.abspath(path)), grfid, chosen))


def _require_empty(path: str) -> None:
    hint = "Name a folder that is empty or does not exist yet."
    try:
        entries = os.listdir(path)
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError.at(Location(path), f"cannot use this as a folder: {error.strerror}", hint) from error
    if entries:
        raise InputError.at(Location(path), f"the folder is not empty: it holds `{min(entries)}`", hint)
