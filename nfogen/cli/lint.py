"""`nfogen lint`."""

import os
from importlib import import_module
from typing import Any

import click

from nfogen.api.lint import Linted, lint
from nfogen.cli.console import show
from nfogen.cli.options import source_options, target_option
from nfogen.cli.project import files_or_project
from nfogen.diagnostics import InputError, Severity
from nfogen.linter.engine.config import Mistake
from nfogen.linter.run import DEFAULT_BUDGET
from nfogen.report.lint.text import findings_text

_FORMATS = ("text", "json", "github", "sarif")


def _names(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> list[str]:
    return [name for each in given for name in each.replace(",", " ").split()]


def _grades(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [each.partition("=") for each in _names(context, option, given)]
    if not all(equals for _, equals, _ in pairs):
        raise click.BadParameter("write RULE=error, RULE=warning or RULE=note.")
    return {name: grade for name, _, grade in pairs}


@click.command("lint")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(exists=True, dir_okay=False))
@click.option("--format", "form", type=click.Choice(_FORMATS), default="text", show_default=True, help="Of the output.")
@click.option("--strict", is_flag=True, help="Exit 1 on a warning too.")
@click.option("--all", "all_places", is_flag=True, help="Show every place of a repeated finding, and notes in full.")
@click.option("--separately", is_flag=True, help="Lint each FILE alone, not as a load order.")
@click.option("--select", metavar="RULE,...", multiple=True, callback=_names, help="Run only these rules.")
@click.option("--ignore", metavar="RULE,...", multiple=True, callback=_names, help="Do not report these rules.")
@click.option("--severity", metavar="RULE=LEVEL", multiple=True, callback=_grades, help="Re-grade a rule.")
@click.option("--config", metavar="FILE", type=click.Path(exists=True), help="In place of the nearest nfogen.toml.")
@click.option("--no-config", is_flag=True, help="Read no nfogen.toml.")
@click.option(
    "--budget", type=click.IntRange(1), default=DEFAULT_BUDGET, show_default=True, help="The most scenarios to try."
)
@target_option
@source_options
@click.pass_context
def command(
    context: click.Context,
    /,
    files: tuple[str, ...],
    form: str,
    strict: bool,
    select: list[str],
    config: str | None,
    no_config: bool,
    **options: Any,
) -> None:
    """Find what compiles but breaks in the game. Each FILE is a source or a GRF, and several are a load order.

    Without FILE, it lints the set that `[build]` in nfogen.toml names.

    Exits 1 on an error, and 2 on bad usage. `nfogen explain` lists the rules.
    """
    files, options = files_or_project(files, options)
    try:
        linted = lint(*files, select=select or None, config=config or not no_config, **options)
    except Mistake as error:
        raise click.UsageError(str(error)) from error
    except InputError as error:
        show(error.diagnostics)
        context.exit(2)
    click.echo(_render(linted, form, files[0], options["all_places"]))
    failing = (Severity.ERROR, Severity.WARNING) if strict else (Severity.ERROR,)
    context.exit(any(finding.severity in failing for finding in linted.findings))


def _render(linted: Linted, form: str, first_file: str, in_full: bool) -> str | bytes:
    """Programs get UTF-8, whatever the console's encoding."""
    if form == "text":
        return findings_text(linted, colour=not os.environ.get("NO_COLOR"), in_full=in_full)
    if form == "sarif":
        from nfogen.report.lint import sarif

        return sarif.render(linted, first_file).encode()
    rendered: str = import_module(f"nfogen.report.lint.{form}").render(linted)
    return rendered.encode(errors="backslashreplace")
