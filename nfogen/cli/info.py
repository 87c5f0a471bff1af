"""`nfogen info`."""

from typing import Any

import click

from nfogen.api.info import SIDES, info, language_number
from nfogen.cli.facts import show_facts
from nfogen.cli.options import source_options, target_option
from nfogen.cli.project import files_or_project
from nfogen.report.info import render_info
from nfogen.spec.dates import MAX_YEAR
from nfogen.spec.operations import PARAMETERS
from nfogen.spec.originals import CLIMATES


def _parameters(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[int, int]:
    parameters = {}
    for each in given:
        try:
            number, value = (int(part, 16 if "x" in part.lower() else 10) for part in each.split("="))
        except ValueError:
            raise click.BadParameter(f"{each!r} is not two numbers, such as 0=1") from None
        if not 0 <= number < PARAMETERS or not -(1 << 31) <= value < 1 << 32:
            raise click.BadParameter(f"in {each!r}, N must be below {PARAMETERS} and VALUE must fit in 32 bits")
        parameters[number] = value
    return parameters


def _language(_: click.Context, __: click.Parameter, given: str) -> str:
    try:
        language_number(given)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return given


@click.command(context_settings={"show_default": True})
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option(
    "--param",
    "parameters",
    metavar="N=VALUE",
    multiple=True,
    callback=_parameters,
    help="Set parameter N of the first GRF. They count from 0.",
)
@click.option("--climate", type=click.Choice(CLIMATES, False), default=CLIMATES[0], help="The game's climate.")
@click.option("--year", type=click.IntRange(0, MAX_YEAR), metavar="YEAR", default=2000, help="The game's first year.")
@click.option("--driving-side", type=click.Choice(SIDES, False), default=SIDES[1], help="Where vehicles drive.")
@click.option(
    "--language",
    default="english",
    metavar="NAME",
    callback=_language,
    help="The player's language, such as german or de_DE.",
)
@target_option
@source_options
def command(files: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Show what the player gets from some .grf, .tar, .nml, .pnml or .nfo files, loaded in this order.

    Without FILE, it shows the set that `[build]` in nfogen.toml names.

    Exits with 0 when shown, even if the game disables a GRF; 1 for a file that cannot be read; 2 for bad usage.
    """
    files, options = files_or_project(files, options)
    show_facts(info(*files, **options), as_json, render_info)
