"""`nfogen translations`."""

import json
import os
from typing import Any

import click

from nfogen.api.translations import UnknownLanguage, translations
from nfogen.cli.console import write_output
from nfogen.cli.options import language_options
from nfogen.cli.project import given_flags
from nfogen.diagnostics import InputError, Location
from nfogen.diagnostics.words import counted
from nfogen.report.facts import as_facts
from nfogen.report.text import printable
from nfogen.report.translations import render_translations


@click.command()
@click.argument("language", required=False)
@click.option("--add", metavar="LANGUAGE", help="Start a file for a language, such as german or pt_BR.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@language_options
def command(language: str | None, add: str | None, as_json: bool, **flags: Any) -> None:
    """Show how far each translation is. With LANGUAGE, list the strings that need work.

    Exits with 0 when shown or written; 1 for bad input, a failed write or a language that has a file; 2 for bad usage.
    """
    if language is not None and add is not None:
        raise click.UsageError("Give either LANGUAGE or --add.")
    try:
        found = translations(language, add=add, **given_flags(flags))
    except UnknownLanguage as error:
        raise click.UsageError(printable(str(error))) from None
    for path, data in found.files.items():
        if os.path.lexists(path):
            raise InputError.at(Location(path), "the file already exists, so nothing was written")
        write_output(path, data)
    facts = as_facts(found) | {"files": list(found.files)}
    if as_json:
        click.echo(json.dumps(facts, indent=2))
    elif found.files:
        click.echo(printable(f"Wrote {facts['files'][0]}, with {counted(found.strings, 'string')} to translate."))
    else:
        click.echo(render_translations(facts, with_strings=language is not None))
