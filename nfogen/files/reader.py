"""Finding and reading input files. All of them go through a `Reader`; subclass it to supply unsaved text."""

import errno
import os
import stat
from collections.abc import Sequence

import webencodings

from nfogen.diagnostics import InputError, Location, did_you_mean

MAX_TEXT_BYTES = 64 << 20
MAX_BINARY_BYTES = 512 << 20


def to_text(data: bytes) -> str:
    """A file's text. Bytes that are not text become lone surrogates, so that only their use is an error."""
    text: str = webencodings.decode(data, "utf-8", errors="surrogateescape")[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


class Reader:
    """Looks for a name in each of `folders` in turn, forgiving backslashes and letter case."""

    def __init__(self, folders: Sequence[str] = ("",)) -> None:
        self.folders = tuple(dict.fromkeys(folders))
        self.paths_read: list[str] = []  # Even those that could not be used. No output may replace them.
        self._listings: dict[str, dict[str, list[str]]] = {}

    def find(self, name: str) -> str:
        """Return the path of a file or folder, or raise `OSError`."""
        name = name.replace("\\", "/")
        for folder in self.folders:
            path = os.path.join(folder, name)
            if os.path.exists(path):
                return path
            if found := self._find_ignoring_case(path):
                return found
        raise FileNotFoundError(errno.ENOENT, "no such file", name)

    def suggest(self, name: str) -> str:
        """A hint for a name that was not found."""
        folder, file = os.path.split(name.replace("\\", "/"))
        try:
            return did_you_mean(file, self.names_in(self.find(folder or ".")), "Check the name and its folder.")
        except OSError:
            return f"There is no folder `{folder}` in the current folder or beside the source."

    def names_in(self, folder: str) -> list[str]:
        return sorted(name for names in self._listing(folder).values() for name in names)

    def read_bytes(self, path: str, limit: int = MAX_BINARY_BYTES) -> bytes:
        status = os.stat(path)
        self.paths_read.append(path)
        if not stat.S_ISREG(status.st_mode):
            raise OSError(errno.EINVAL, "it is not a regular file", path)
        if status.st_size > limit:
            raise OSError(errno.EFBIG, f"it is over the limit of {limit >> 20} MiB", path)
        with open(path, "rb", buffering=0) as file:
            return file.readall()

    def read_text(self, path: str) -> str:
        """Read a text file, or raise `InputError`."""
        try:
            return to_text(self.read_saved(path))
        except UnicodeError as error:
            raise InputError.at(Location(path), "the file is damaged UTF-16", "Save it as UTF-8.") from error

    def read_saved(self, path: str) -> bytes:
        """Read a text file's bytes, or raise `InputError`."""
        try:
            return self.read_bytes(path, MAX_TEXT_BYTES)
        except OSError as error:
            raise InputError.at(Location(path), f"cannot read the file: {error.strerror}") from error

    def _listing(self, folder: str) -> dict[str, list[str]]:
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            for entry in os.listdir(folder or ".") if os.path.isdir(folder or ".") else ():
                listing.setdefault(entry.lower(), []).append(entry)
        return self._listings[folder]

    def _find_ignoring_case(self, path: str) -> str | None:
        missing = []
        while path and not os.path.exists(path):
            parent, name = os.path.split(path)
            if parent == path:
                return None
            missing.append(name)
            path = parent
        for name in reversed(missing):
            exact = os.path.exists(os.path.join(path, name))
            matches = [name] if exact else self._listing(path).get(name.lower(), ())
            if len(matches) > 1:
                choices = " and ".join(sorted(matches))
                raise OSError(errno.EINVAL, f"{choices} differ only in letter case, and neither is exact", name)
            if not matches:
                return None
            path = os.path.join(path, matches[0])
        return path
