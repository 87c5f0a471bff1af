"""Printing diagnostics and writing files, for every command."""

import os
from collections.abc import Iterable

import click

from nfogen.diagnostics import Diagnostic, InputError, Location
from nfogen.files.atomic import write_atomically


def show(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        from nfogen.report.text import render  # Most builds have nothing to say.

        click.echo(render(diagnostic, colour=not os.environ.get("NO_COLOR")), err=True)


def write_output(path: str, data: bytes, *, make_folders: bool = False) -> None:
    try:
        if make_folders:
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        write_atomically(path, data)
    except OSError as error:
        hint = "Any earlier file of that name is unchanged."
        raise InputError.at(Location(path), f"cannot write the file: {error.strerror}", hint) from error
