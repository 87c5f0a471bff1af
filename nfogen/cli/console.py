"""Printing diagnostics and writing files, for every command."""

import os
import stat
from collections.abc import Iterable, Mapping

import click

from nfogen.diagnostics import Diagnostic, InputError, Location
from nfogen.files.atomic import write_atomically


def show(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        from nfogen.report.text import render  # Most builds have nothing to say.

        click.echo(render(diagnostic, colour=not os.environ.get("NO_COLOR")), err=True)


def write_output(path: str, data: bytes, *, make_folders: bool = False, mode: int | None = None) -> None:
    try:
        if make_folders:
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        write_atomically(path, data, mode=mode)
    except OSError as error:
        hint = "Any earlier file of that name is unchanged."
        raise InputError.at(Location(path), f"cannot write the file: {error.strerror}", hint) from error


def replace_sources(contents: Mapping[str, bytes]) -> None:
    """Give the user's own files new contents. Each keeps its mode, and a link stays a link."""
    for path in contents:
        if not os.access(path, os.W_OK):  # Renaming would not mind.
            raise InputError.at(Location(path), "the file is read-only, so it was left alone", "Allow writing to it.")
    for path, data in contents.items():
        write_output(path, data, mode=stat.S_IMODE(os.stat(path).st_mode))


def show_changes(contents: Mapping[str, bytes]) -> None:
    """Print how new contents differ from the files."""
    from nfogen.files.reader import Reader
    from nfogen.report.changes import patch

    for path, data in contents.items():
        click.echo(patch(path, Reader().read_saved(path), data), nl=False)
