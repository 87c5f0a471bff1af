"""Finds and reads the files that `#include` names."""

import os
from collections.abc import Sequence
from copy import copy

from nfogen.diagnostics import InputError, SourceError
from nfogen.files.reader import Reader
from nfogen.syntax.preprocess.limits import MAX_FILE_NAME
from nfogen.syntax.preprocess.places import File


class Includes:
    def __init__(self, reader: Reader, folders: Sequence[str]) -> None:
        self._reader = reader
        self._folders = tuple(folders)
        self._found: dict[tuple[str, tuple[str, ...]], str] = {}
        self._files: dict[str, File] = {}
        self._real_paths: dict[str, str] = {}
        self._once: set[str] = set()

    def paths(self) -> list[str]:
        return list(self._files)

    def only_once(self, path: str) -> None:
        self._once.add(self._real_path(path))

    def open(self, written: str, beside: str, at: int) -> File | None:
        """The file for `"name"` or `<name>` in the file `beside`, unless `#pragma once` has closed it."""
        here = os.path.dirname(beside)
        search = (written[1:-1], (*self._folders, here) if written[0] == "<" else (here, *self._folders))
        if search not in self._found:
            self._found[search] = self._find(*search, at)
        path = self._found[search]
        if self._once and self._real_path(path) in self._once:
            return None
        if path not in self._files:
            try:
                self._files[path] = File(path, self._reader.read_text(path))
            except InputError as error:
                cause = error.diagnostics[0]
                raise SourceError(f"`{path}`: {cause.message}", at, cause.hint or "Name a text file.") from error
        return self._files[path]

    def _find(self, name: str, folders: tuple[str, ...], at: int) -> str:
        if len(name) > MAX_FILE_NAME:
            raise SourceError(f"the file name is over the limit of {MAX_FILE_NAME} characters", at, "Shorten it.")
        # The reader's own folders are those for images and sounds.
        finder = copy(self._reader)
        finder.folders = folders
        try:
            path = finder.find(name)
        except FileNotFoundError as error:
            raise SourceError(f"cannot find the included file `{name}`", at, _hint(finder, name)) from error
        except OSError as error:
            raise SourceError(f"cannot include `{name}`: {error.strerror}", at, "Check the name.") from error
        tidy = os.path.normpath(path)
        # After a link to a folder, `..` does not lead back.
        return tidy if ".." not in path or self._real_path(tidy) == self._real_path(path) else path

    def _real_path(self, path: str) -> str:
        if path not in self._real_paths:
            self._real_paths[path] = os.path.realpath(path)
        return self._real_paths[path]


def _hint(finder: Reader, name: str) -> str:
    suggestion = finder.suggest(name)
    searched = ", ".join(f"`{folder or '.'}`" for folder in dict.fromkeys(finder.folders))
    return suggestion if suggestion.endswith("?") else f"It was looked for in {searched}. Add a folder with -I."
