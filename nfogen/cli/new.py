"""`nfogen new`."""

import os
import shlex

import click

from nfogen.api.new import new
from nfogen.cli.console import write_output
from nfogen.report.text import printable
from nfogen.scaffold.extras import EXTRAS
from nfogen.scaffold.origin import install_url
from nfogen.scaffold.project import WORKFLOW

_NEXT = """\
  nfogen compile
  nfogen lint
  nfogen preview --open

Copy main.grf into OpenTTD's newgrf folder to play with it. The sprites to paint are in gfx."""


@click.command("new")
@click.argument("folder", metavar="DIR")
@click.option("--with", "extras", type=click.Choice(list(EXTRAS)), multiple=True, help="Also put this into the set.")
def command(folder: str, extras: tuple[str, ...]) -> None:
    """Start a set in DIR, with a road type, a tram type, a tram, and sprites to paint over.

    DIR must be empty or not exist yet.
    """
    project = new(folder, extras=extras)
    for name, data in project.files.items():
        write_output(os.path.join(folder, *name.split("/")), data, make_folders=True)
    click.echo(f"Started a set with the GRF ID {project.grfid.hex().upper()}. Next:\n")
    if os.path.abspath(folder) != os.getcwd():
        click.echo(printable(f"  cd {_quoted(folder)}"))
    click.echo(_NEXT)
    if not install_url():
        click.echo(f"To build on GitHub, write the URL of nfogen into {WORKFLOW}.")


def _quoted(folder: str) -> str:
    if folder.startswith("-"):
        folder = os.path.join(os.curdir, folder)
    return f'"{folder}"' if os.name == "nt" else shlex.quote(folder)
