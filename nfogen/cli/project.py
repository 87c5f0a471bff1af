"""What a command does when it names no source: it takes the project's."""

from collections.abc import Mapping, Sequence
from typing import Any

import click
from click.core import ParameterSource

from nfogen.files.reader import Reader
from nfogen.projectfile.build import OPTION_KEYS, BuildTable, NoProject, find_build_table


def given_flags(flags: Mapping[str, Any]) -> dict[str, Any]:
    """The flags that the user typed, of those that `[build]` has too."""
    source_of = click.get_current_context().get_parameter_source
    names = (name for name in (*OPTION_KEYS, "crop") if name in flags)
    return {name: flags[name] for name in names if source_of(name) is ParameterSource.COMMANDLINE}


def project_build(flags: Mapping[str, Any], reader: Reader | None = None) -> BuildTable:
    try:
        return find_build_table(given=given_flags(flags), reader=reader)
    except NoProject as error:
        raise click.UsageError(str(error)) from None


def files_or_project(files: Sequence[str], flags: Mapping[str, Any]) -> tuple[tuple[str, ...], dict[str, Any]]:
    """The files and flags as they are, or without files the project's source and options."""
    if files:
        return tuple(files), dict(flags)
    table = project_build(flags)
    return (table.source,), {**flags, **table.arguments}
