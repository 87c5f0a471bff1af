"""`nfogen diff`."""

from typing import Any

import click

from nfogen.api.diff import Diff, diff
from nfogen.cli.console import show
from nfogen.cli.facts import show_facts
from nfogen.cli.options import source_options, target_option
from nfogen.cli.project import files_or_project
from nfogen.diagnostics import InputError
from nfogen.report.diff import render_diff, render_summary

_EXIT_CODES = {"same": 0, "different": 1, "unknown": 2}


@click.command()
@click.argument("old", metavar="A")
@click.argument("new", metavar="[B]", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--summary", is_flag=True, help="Print the draft of a changelog, in place of each difference.")
@click.option(
    "--fail-on",
    type=click.Choice(["difference", "breaking"]),
    default="difference",
    show_default=True,
    help="With breaking, exit 1 only if the change breaks saved games that can load it.",
)
@click.option("--budget", type=click.IntRange(1), metavar="N", help="Try at most this many scenarios.")
@click.option("--strict", is_flag=True, help="Exit 2 if no difference was found but something was only sampled.")
@target_option
@source_options
@click.pass_context
def command(
    context: click.Context, /, old: str, new: str | None, as_json: bool, strict: bool, fail_on: str, **options: Any
) -> None:
    """Compare two sets by what the game does with them. Each is a .grf, .tar, .nml, .pnml or .nfo file.

    Without B, it takes the set that `[build]` in nfogen.toml names.

    Exits with 0 when the same, 1 when different, and 2 for a file that cannot be read or records that cannot be judged.
    """
    (new,), options = files_or_project([] if new is None else [new], options)
    try:
        found = diff(old, new, **options)
    except InputError as error:
        show(error.diagnostics)
        context.exit(_EXIT_CODES["unknown"])
    show_facts(found, as_json, render_summary if options["summary"] else render_diff)
    context.exit(_code_for_breaks(found, strict) if fail_on == "breaking" else _code_for_differences(found, strict))


def _code_for_differences(found: Diff, strict: bool) -> int:
    is_unsure = strict and found.verdict == "same" and found.sampled
    return _EXIT_CODES["unknown" if is_unsure else found.verdict]


def _code_for_breaks(found: Diff, strict: bool) -> int:
    if found.saved_games == "unknown" and (strict or found.verdict == "unknown"):
        return _EXIT_CODES["unknown"]
    return _EXIT_CODES["different" if found.saved_games == "broken" else "same"]
