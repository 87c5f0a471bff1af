"""`nfogen decode`."""

import os
import shutil
from collections.abc import Mapping

import click

from nfogen.api.decode import DEFAULT_FORMAT, FORMATS, decode
from nfogen.cli.console import show
from nfogen.diagnostics import Diagnostic, InputError, Location, Severity
from nfogen.files.atomic import move_into_place
from nfogen.files.outputs import check_outputs
from nfogen.report.text import printable


@click.command("decode")
@click.argument("grf", type=click.Path())
@click.option("-o", "--output", type=click.Path(), metavar="DIR", help="The folder to write. [default: the GRF's name]")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    default=DEFAULT_FORMAT,
    show_default=True,
    help="The language to write.",
)
@click.option("--verify/--no-verify", default=True, help="Rebuild the result and compare it. [default: verify]")
@click.option("--force", is_flag=True, help="Replace files that are already in the folder.")
@click.pass_context
def command(ctx: click.Context, grf: str, output: str | None, format_name: str, verify: bool, force: bool) -> None:
    """Turn GRF, or the .tar that holds it, into text, sheets and sounds that compile again."""
    folder = output or os.path.splitext(os.path.basename(grf))[0]
    decoded = decode(grf, format=format_name, verify=verify)
    show(decoded.diagnostics)
    check_outputs([os.path.join(folder, name) for name in decoded.files], [grf])
    for name in decoded.files:
        _check_target(folder, name, force)
    if format_name == "nml":
        _check_surroundings(folder, decoded.files)
    _write_files(folder, decoded.files)
    main = os.path.join(folder, next(iter(decoded.files)))
    for line in (f"Wrote {main} and the files that it needs.", *"\n".join(decoded.report).split("\n")):
        click.echo(printable(line))
    if any(diagnostic.severity is Severity.ERROR for diagnostic in decoded.diagnostics):
        ctx.exit(1)


def _check_target(folder: str, name: str, force: bool) -> None:
    path = os.path.join(folder, name)
    inside = os.path.join(os.path.realpath(folder), "")
    if not os.path.join(os.path.realpath(os.path.dirname(path)), "").startswith(inside):
        message, hint = "the path leads out of the output folder", "Remove the link, or choose another folder."
    elif os.path.isdir(path):
        message, hint = "the output would replace a folder", "Choose another folder with `-o`."
    elif os.path.lexists(path) and not force:
        message, hint = "the file already exists", "Add `--force` to replace it, or choose another folder with `-o`."
    else:
        return
    raise InputError.at(Location(path), f"{message}, so nothing was written", hint)


def _check_surroundings(folder: str, files: Mapping[str, bytes]) -> None:
    """Refuse a folder that would build another GRF than was verified, and warn if a build from here would."""
    from nfogen.decompiler.verify.folder import shadowing_files, stray_files

    if stray := stray_files(files, folder):
        message = "the compiler would read this file with the decoded project, so nothing was written"
        hint = "Move it away, or choose another folder with `-o`. `--force` removes no file."
        raise InputError([Diagnostic(Severity.ERROR, message, Location(path), hint) for path in stray])
    if shadowing := shadowing_files(files, folder):
        more = f" and {len(shadowing) - 1} more" if len(shadowing) > 1 else ""
        message = f"a build from the current folder would use this file{more}, and may not give the same GRF"
        hint = f"Go into `{folder}` before you run `nfogen compile`."
        show([Diagnostic(Severity.WARNING, message, Location(shadowing[0]), hint)])


def _write_files(folder: str, files: Mapping[str, bytes]) -> None:
    """Write all files aside and then rename them, so that a full disk leaves an earlier result whole."""
    aside = os.path.join(folder, f".nfogen-{os.urandom(6).hex()}.tmp")
    path = folder
    try:
        os.makedirs(aside)
        for number, (name, data) in enumerate(files.items()):
            path = os.path.join(folder, name)
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(os.path.join(aside, str(number)), "xb") as file:
                file.write(data)
        for number, name in enumerate(files):
            path = os.path.join(folder, name)
            move_into_place(os.path.join(aside, str(number)), path)
    except OSError as error:
        raise InputError.at(Location(path), f"cannot write the file: {error.strerror}") from error
    finally:
        shutil.rmtree(aside, ignore_errors=True)
