"""What decoding gives, in any format."""

import errno
from collections.abc import Mapping
from typing import NamedTuple

from nfogen.diagnostics import Diagnostic
from nfogen.files.reader import MAX_BINARY_BYTES, Reader


class Decoded(NamedTuple):
    """The result of decoding.

    `files` are by relative path, with `/`, the main text first. `report` is sentences for the user.

    An error among `diagnostics` means that the GRF is damaged, or that the files do not rebuild it.
    """

    files: dict[str, bytes]
    report: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]


class DecodedReader(Reader):
    """Reads decoded files before they are written, and nothing from disk."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__()
        self._files = files

    def find(self, name: str) -> str:
        if name not in self._files:
            raise FileNotFoundError(errno.ENOENT, "no such file", name)
        return name

    def read_bytes(self, path: str, limit: int = MAX_BINARY_BYTES) -> bytes:
        data = self._files[self.find(path)]
        if len(data) > limit:
            raise OSError(errno.EFBIG, f"it is over the limit of {limit >> 20} MiB", path)
        return data
