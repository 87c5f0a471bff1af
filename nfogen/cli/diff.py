"""`nfogen diff`."""

import os
from typing import Any

import click

from nfogen.api.diff import Compared, Diff, as_diff, compare_inputs
from nfogen.api.inputs import input_options, read_input, reader_beside
from nfogen.cli.facts import show_facts
from nfogen.cli.options import source_options, target_option
from nfogen.cli.project import files_or_project
from nfogen.projectfile.build import OPTION_KEYS
from nfogen.report.diff import render_diff, render_summary
from nfogen.report.text import printable
from nfogen.updates.verdict import unjudged

_EXIT_CODES = {"same": 0, "different": 1, "unknown": 2}


@click.command()
@click.argument("old", metavar="OLD")
@click.argument("new", metavar="[NEW]", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--summary", is_flag=True, help="Print the draft of a changelog, in place of each difference.")
@click.option(
    "--fail-on",
    type=click.Choice(["difference", "breaking"]),
    default="difference",
    show_default=True,
    help="With breaking, exit 1 only if the change breaks saved games that can load it.",
)
@click.option("--html", metavar="DIR", help="Also write a page with what changed, before and after.")
@click.option("--baseset", metavar="PATH", help="The base set for that page, in place of the installed one.")
@click.option("--no-baseset", is_flag=True, help="Draw plain ground on that page.")
@click.option("--budget", type=click.IntRange(1), metavar="N", help="Try at most this many scenarios.")
@click.option("--strict", is_flag=True, help="Exit 2 if no difference was found but something was only sampled.")
@target_option
@source_options
@click.pass_context
def command(context: click.Context, /, old: str, new: str | None, **flags: Any) -> None:
    """Compare two sets by what the game does with them. Each is a .grf, .tar, .nml, .pnml or .nfo file.

    Without NEW, it takes the set that `[build]` in nfogen.toml names.

    Exits with 0 when the same, 1 when different, and 2 for a file that cannot be read or records that cannot be judged.
    """
    if flags["baseset"] and flags["no_baseset"]:
        raise click.UsageError("Give either --baseset or --no-baseset.")
    (new,), flags = files_or_project([] if new is None else [new], flags)
    options = input_options(**{key: flags[key] for key in OPTION_KEYS})
    readers = reader_beside(old), reader_beside(new)
    before, after = read_input(old, options, readers[0]), read_input(new, options, readers[1])
    compared = compare_inputs(before, after, options.target, flags["budget"])
    if flags["html"] is not None:
        _write_page(compared, [path for reader in readers for path in reader.paths_read], flags)
    found = as_diff(compared, flags["summary"])
    show_facts(found, flags["as_json"], render_summary if flags["summary"] else render_diff)
    if flags["fail_on"] == "breaking":
        context.exit(_code_for_breaks(compared, flags["strict"]))
    context.exit(_code_for_differences(found, flags["strict"]))


def _write_page(compared: Compared, inputs: list[str], flags: dict[str, Any]) -> None:
    from nfogen.api.diff_page import make_diff_page
    from nfogen.api.preview import find_base_set
    from nfogen.cli.preview import PageFolder
    from nfogen.previewer.page import INDEX

    base_set = find_base_set(flags["baseset"] or not flags["no_baseset"])
    all_inputs = [*inputs, *(base_set.paths if base_set else ())]
    folder = PageFolder(flags["html"], all_inputs, open_browser=False, watching=False)
    folder.write(make_diff_page(compared, base_set))
    click.echo(printable(f"Wrote {os.path.join(flags['html'], INDEX)}"), err=True)


def _code_for_differences(found: Diff, strict: bool) -> int:
    is_unsure = strict and found.verdict == "same" and found.sampled
    return _EXIT_CODES["unknown" if is_unsure else found.verdict]


def _code_for_breaks(compared: Compared, strict: bool) -> int:
    if compared.saved_games == "unknown" and (strict or unjudged(compared.differences)):
        return _EXIT_CODES["unknown"]
    return _EXIT_CODES["different" if compared.saved_games == "broken" else "same"]
