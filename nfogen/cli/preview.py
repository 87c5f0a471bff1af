"""`nfogen preview`."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from nfogen.api.inputs import input_options
from nfogen.api.preview import Preview, find_base_set, make_preview
from nfogen.cli.console import show, write_output
from nfogen.cli.options import source_options, target_option
from nfogen.cli.watch import Adapter, watch, watch_option
from nfogen.diagnostics import Diagnostic, InputError, Location, Severity
from nfogen.previewer.page import GENERATOR, INDEX, STATUS, status_script, waiting_page
from nfogen.previewer.sprites import atlas
from nfogen.report.text import counted, printable

_NO_BASE_SET = Diagnostic(
    Severity.NOTE, "no base set was found, so the ground is plain", hint="Install OpenGFX, or name it with `--baseset`."
)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="DIR", default="preview", show_default=True, help="The folder to write into.")
@click.option("--baseset", metavar="PATH", help="The base set's .obg, .tar or folder, in place of the installed one.")
@click.option("--no-baseset", is_flag=True, help="Draw plain ground, so that the page holds only the set's own art.")
@click.option("--open", "open_browser", is_flag=True, help="Open the page in the browser.")
@watch_option
@target_option
@source_options
def command(files: tuple[str, ...], output: str, baseset: str | None, no_baseset: bool, **flags: Any) -> None:
    """Draw the road and tram types of some .nml, .pnml, .nfo, .grf or .tar files, loaded in this order, as a web page.

    Exits with 0 when written, whatever lint finds; 1 for bad input or a failed write; 2 for bad usage.
    """
    if baseset and no_baseset:
        raise click.UsageError("Give either --baseset or --no-baseset.")
    watching, folder = flags.pop("watch"), _Folder(output, flags.pop("open_browser"))
    base_set = find_base_set(baseset or not no_baseset)
    if not base_set and not no_baseset:
        show([_NO_BASE_SET])
    make = partial(make_preview, files, input_options(**flags), base_set)
    if not watching:
        folder.publish(make())
        return
    try:
        watch(partial(folder.refresh, make))
    finally:
        folder.end_watch()


class _Folder:
    """The output folder, which a watch writes again and again."""

    def __init__(self, path: str, open_browser: bool) -> None:
        self._path, self._open_browser = path, open_browser
        self._index = os.path.join(path, INDEX)
        self._build: str | None = None  # Of the page that a watch has written.
        with suppress(OSError), open(self._index, "rb") as file:
            if GENERATOR not in file.read(1024):
                hint = "Choose another folder with `-o`."
                raise InputError.at(Location(self._index), "the file is not a preview, so it was left alone", hint)

    def publish(self, preview: Preview) -> None:
        self._write(preview.files)
        counts = {kind: sum(each.severity is kind for each in preview.findings) for kind in Severity}
        found = ", ".join(counted(count, kind) for kind, count in counts.items() if count)
        click.echo(printable(f"Wrote {self._index}" + (f", which lists {found}." if found else ".")))

    def refresh(self, make: Callable[[Adapter, str], Preview], adapt: Adapter) -> None:
        """One build of a watch. After an error the last good page stays, with the error on top."""
        build = os.urandom(8).hex()
        try:
            self.publish(make(adapt, build))
        except InputError as error:
            if self._build is None:
                self._write({INDEX: waiting_page(build)})
                self._build = build
            self._write_file(STATUS, status_script(self._build, error.diagnostics))
            raise
        self._build = build
        self._write_file(STATUS, status_script(build))

    def end_watch(self) -> None:
        if self._build:
            self._write_file(STATUS, status_script(None))

    def _write_file(self, name: str, data: bytes) -> None:
        write_output(os.path.join(self._path, name), data, make_folders=True)

    def _write(self, files: Mapping[str, bytes]) -> None:
        """Replace the page. It comes last and pictures are named by their content, so the old one stays whole."""
        for name in sorted(files, key=lambda name: name == INDEX):
            self._write_file(name, files[name])
        with suppress(OSError):
            for path in Path(self._path, atlas.FOLDER).iterdir():
                if re.fullmatch(atlas.FILE_NAME, path.name) and f"{atlas.FOLDER}/{path.name}" not in files:
                    path.unlink()
        if self._open_browser:
            self._open_browser = False
            _open(self._index)


def _open(path: str) -> None:
    import webbrowser

    if not webbrowser.open(Path(path).resolve().as_uri()):
        show([Diagnostic(Severity.NOTE, "no browser was found", Location(path), "Open this file in one.")])
