"""Keeps a command's outputs from replacing its inputs, or each other."""

import os
import stat
from collections.abc import Hashable, Iterable

from nfogen.diagnostics import InputError, Location

_HINT = "Give the output another name."


def check_outputs(outputs: Iterable[str], inputs: Iterable[str | int]) -> None:
    """Raise `InputError` if an output is an input or another output, by whatever name. An input may be a descriptor."""
    read = {_identity(each): each for each in dict.fromkeys(inputs)}
    written: dict[Hashable, str] = {}
    for path in outputs:
        if (identity := _identity(path)) is None:
            continue
        if identity in read:
            name = "the standard input" if isinstance(read[identity], int) else f"the input `{read[identity]}`"
            raise InputError.at(Location(path), f"the output would replace {name}, so nothing was written", _HINT)
        if identity in written:
            message = f"the output would replace another output, `{written[identity]}`, so nothing was written"
            raise InputError.at(Location(path), message, _HINT)
        written[identity] = path


def _identity(file: str | int) -> Hashable:
    """Equal for all names of one file, even one that does not exist yet. None for a device or a pipe."""
    if not os.path.exists(file) and isinstance(file, str):
        file = os.path.realpath(file)  # As in writing, `missing/../name` is `name`.
    if os.path.exists(file):
        status = os.stat(file)
        if not stat.S_ISREG(status.st_mode):
            return None
        if status.st_ino:  # Some network drives have no file numbers.
            return status.st_dev, status.st_ino
    if isinstance(file, int):
        return None
    path = os.path.realpath(file)
    return path.casefold() if _ignores_case(os.path.dirname(path)) else path


def _ignores_case(folder: str) -> bool:
    """Whether the file system of a folder, which need not exist yet, ignores letter case."""
    while not os.path.exists(folder) and folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
    parent, name = os.path.split(folder)
    other = os.path.join(parent, name.swapcase())
    return os.name == "nt" or (other != folder and os.path.exists(other) and os.path.samefile(folder, other))
