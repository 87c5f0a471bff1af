"""`nfogen release`."""

import os
from typing import Any

import click

from nfogen.api.release import release
from nfogen.cli.console import show, write_output
from nfogen.cli.options import crop_option, source_options, target_option
from nfogen.cli.project import given_flags, project_build
from nfogen.files.outputs import check_outputs
from nfogen.report.release import release_json, release_text

_FOLDER = "release"


@click.command()
@click.argument("source", required=False)
@click.option("--previous", metavar="OLD", help="The last release, as a .grf or .tar, to check the update against.")
@click.option("-o", "--output", metavar="DIR", help=f"The folder to write into.  [default: {_FOLDER}]")
@click.option("--force", is_flag=True, help="Release in spite of lint's errors, the version or broken saved games.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@target_option
@crop_option
@source_options
@click.pass_context
def command(
    context: click.Context, /, source: str | None, previous: str | None, output: str | None, **flags: Any
) -> None:
    """Build and lint SOURCE, check the update, and write one .tar for the game and for BaNaNaS. Nothing is uploaded.

    Without SOURCE, it takes the set that `[build]` in nfogen.toml names.

    Exits with 0 when written; 1 when refused, for bad input or for a failed write; 2 for bad usage.
    """
    project_folder = project_build(flags).folder if source is None else ""
    made = release(source, previous=previous, force=flags["force"], **given_flags(flags))
    show(made.diagnostics)
    path = None
    if made.archive is not None:
        path = os.path.normpath(os.path.join(output or os.path.join(project_folder, _FOLDER), made.name))
        check_outputs([path], made.dependencies)
        write_output(path, made.archive, make_folders=True)
    if flags["as_json"]:
        click.echo(release_json(made, path))
    else:
        click.echo(release_text(made, path, flags["force"]))
    context.exit(0 if path else 1)
