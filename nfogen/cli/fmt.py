"""`nfogen fmt`."""

import click

from nfogen.api.fmt import Formatted, fmt
from nfogen.cli.console import replace_sources, show, show_changes
from nfogen.diagnostics import Severity
from nfogen.diagnostics.words import counted
from nfogen.formatter.style import LINE_LENGTHS, TAB, mistake_in
from nfogen.report.text import printable


def _indent(_: click.Context, __: click.Parameter, given: str | None) -> int | str | None:
    value = int(given) if given and len(given) == 1 and given.isdecimal() else given
    if value is not None and (mistake := mistake_in("indent", value)):
        raise click.BadParameter(f"{mistake}.")
    return value


@click.command("fmt")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if a file would change.")
@click.option("--diff", is_flag=True, help="As --check, and show the changes.")
@click.option("--indent", metavar=f"N|{TAB}", callback=_indent, help="Spaces for each level, or tabs. Default: 4.")
@click.option(
    "--line-length", type=click.IntRange(LINE_LENGTHS[0], LINE_LENGTHS[-1]), help="Break longer lines. Default: 120."
)
@click.pass_context
def command(
    context: click.Context,
    files: tuple[str, ...],
    check: bool,
    diff: bool,
    indent: int | str | None,
    line_length: int | None,
) -> None:
    """Give NML sources one layout. Each FILE is a source, or a folder with sources.

    The options win over `[fmt]` in nfogen.toml. A file that does not parse is left alone, with a message.

    Exits 1 if --check finds a change, and 2 on bad usage or an error.
    """
    formatted = fmt(*files, indent=indent, line_length=line_length)
    show(formatted.diagnostics)
    if diff:
        show_changes(formatted.files)
    elif check:
        for path in formatted.files:
            click.echo(f"Would format {printable(path)}")
    else:
        replace_sources(formatted.files)
    click.echo(_summary(formatted, "Would format" if check or diff else "Formatted"), err=diff)
    has_failed = any(each.severity is Severity.ERROR for each in formatted.diagnostics)
    context.exit(2 if has_failed else int(bool(formatted.files) and (check or diff)))


def _summary(formatted: Formatted, verb: str) -> str:
    parts = [f"{verb} {counted(len(formatted.files), 'file')}."]
    if formatted.unchanged:
        parts.append(f"Already formatted: {counted(len(formatted.unchanged), 'file')}.")
    if formatted.diagnostics:
        parts.append(f"Left alone: {counted(len(formatted.diagnostics), 'file')}.")
    return " ".join(parts)
