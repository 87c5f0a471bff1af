"""Telling when two paths name one file, and reading files as the editor has them."""

import os
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache

from nfogen.diagnostics import InputError, Location
from nfogen.files.reader import MAX_TEXT_BYTES, Reader

SOURCE_ENDINGS = (".nml", ".pnml")
TEXT_ENDINGS = (*SOURCE_ENDINGS, ".lng", ".toml")


@lru_cache(maxsize=10_000)
def file_key(path: str) -> str:
    """What all paths of one file have in common, whatever their links, slashes and letter case."""
    with suppress(ValueError):  # A half-written name may hold characters that no path can.
        path = os.path.realpath(path)
    key = os.path.normcase(path)
    return key.lower() if sys.platform == "darwin" else key


def is_language_file(path: str) -> bool:
    return path.lower().endswith(".lng")


class UnsavedReader(Reader):
    """Reads the editor's text for a file that is open, even if it was never saved. The keys are from `file_key`."""

    def __init__(self, folders: Sequence[str], unsaved: Mapping[str, str]) -> None:
        super().__init__(folders)
        self.unsaved = unsaved

    def find(self, name: str) -> str:
        try:
            return super().find(name)
        except FileNotFoundError:
            for path in (os.path.join(folder, name.replace("\\", "/")) for folder in self.folders):
                if file_key(path) in self.unsaved:
                    return path
            raise

    def read_text(self, path: str) -> str:
        text = self.unsaved.get(file_key(path))
        if text is None:
            return super().read_text(path)
        self.paths_read.append(path)
        if len(text) > MAX_TEXT_BYTES:
            raise InputError.at(Location(path), f"the text is over the limit of {MAX_TEXT_BYTES >> 20} MiB")
        return text
