"""`nfogen lint`."""

import os
from importlib import import_module
from typing import Any

import click

from nfogen.api.lint import Linted, lint
from nfogen.cli.console import replace_sources, show, show_changes, write_output
from nfogen.cli.options import source_options, target_option
from nfogen.cli.project import files_or_project
from nfogen.diagnostics import InputError, Severity
from nfogen.linter.engine.config import Mistake
from nfogen.linter.engine.registry import INVALID_INPUT
from nfogen.linter.run import DEFAULT_BUDGET
from nfogen.report.lint.text import findings_text, fixes_text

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
@click.option(
    "--format",
    "form",
    type=click.Choice(_FORMATS),
    default="text",
    show_default=True,
    help="How to print the findings.",
)
@click.option("--strict", is_flag=True, help="Exit 1 on a warning too.")
@click.option("--all", "all_places", is_flag=True, help="Show every place of a repeated finding, and notes in full.")
@click.option("--fix", is_flag=True, help="Make the fixes that are certain, and report what is left.")
@click.option("--diff", is_flag=True, help="Only show what --fix would change. Exit 1 if there is a change.")
@click.option("--baseline", metavar="FILE", type=click.Path(), help="Report only findings that this file lacks.")
@click.option("--no-baseline", is_flag=True, help="Do not use the baseline that nfogen.toml names.")
@click.option("--write-baseline", metavar="FILE", type=click.Path(dir_okay=False), help="Record today's findings.")
@click.option("--separately", is_flag=True, help="Lint each FILE alone, not together with the others.")
@click.option("--select", metavar="RULE,...", multiple=True, callback=_names, help="Run only these rules.")
@click.option("--ignore", metavar="RULE,...", multiple=True, callback=_names, help="Do not report these rules.")
@click.option(
    "--severity",
    metavar="RULE=LEVEL",
    multiple=True,
    callback=_grades,
    help="Make a rule an error, a warning or a note.",
)
@click.option(
    "--config",
    metavar="FILE",
    type=click.Path(exists=True),
    help="Take the settings from this file, not from the nearest nfogen.toml.",
)
@click.option("--no-config", is_flag=True, help="Read no nfogen.toml.")
@click.option(
    "--budget",
    type=click.IntRange(1),
    metavar="N",
    default=DEFAULT_BUDGET,
    show_default=True,
    help="Try at most this many mixes of settings, climate and year.",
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
    fix: bool,
    diff: bool,
    baseline: str | None,
    no_baseline: bool,
    **options: Any,
) -> None:
    """Find what compiles but breaks in the game. Each FILE is a source or a GRF. Several are loaded together.

    Without FILE, it lints the set that `[build]` in nfogen.toml names.

    Exits with 0 when it finds no error, 1 when it does, and 2 for bad usage. `nfogen explain` lists the rules.
    """
    if options["write_baseline"] is not None and (fix or diff):
        raise click.UsageError("Run --fix first, and then --write-baseline.")
    if diff and form != "text":
        raise click.UsageError("--diff prints a patch, so it takes no --format.")
    files, options = files_or_project(files, options)
    try:
        settings = {"config": config or not no_config, "baseline": baseline or not no_baseline}
        linted = lint(*files, select=select or None, fix=fix or diff, **{**options, **settings})
    except Mistake as error:
        raise click.UsageError(str(error)) from error
    except InputError as error:
        show(error.diagnostics)
        context.exit(2)
    if diff and not any(finding.rule == INVALID_INPUT for finding in linted.findings):
        show_changes(linted.files)
        click.echo(fixes_text(linted, "would make"), err=True)
        context.exit(bool(linted.files))
    if fix:
        replace_sources(linted.files)
    elif content := linted.files.get(options["write_baseline"]):
        write_output(options["write_baseline"], content, make_folders=True)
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
