"""`nfogen preview`."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from nfogen.api.inputs import input_options
from nfogen.api.preview import Drawn, Previewer, find_base_set
from nfogen.cli.console import show, write_output
from nfogen.cli.options import source_options, target_option
from nfogen.cli.project import project_build
from nfogen.cli.watch import Adapter, FileQueries, watch, watch_option
from nfogen.diagnostics import Diagnostic, InputError, Location, Severity
from nfogen.diagnostics.words import counted
from nfogen.files.outputs import check_outputs
from nfogen.files.reader import Reader
from nfogen.previewer.page import GENERATOR, INDEX, STATUS, STATUS_START, index_page, status_script, waiting_page
from nfogen.previewer.sprites import atlas
from nfogen.report.text import printable

_NO_BASE_SET = Diagnostic(
    Severity.NOTE, "no base set was found, so the ground is plain", hint="Install OpenGFX, or name it with `--baseset`."
)


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@click.option("-o", "--output", metavar="DIR", default="preview", show_default=True, help="The folder to write into.")
@click.option("--baseset", metavar="PATH", help="The base set's .obg, .tar or folder, in place of the installed one.")
@click.option("--no-baseset", is_flag=True, help="Draw plain ground, so that the page holds only the set's own art.")
@click.option("--open", "open_browser", is_flag=True, help="Open the page in the browser.")
@watch_option
@target_option
@source_options
def command(files: tuple[str, ...], output: str, baseset: str | None, no_baseset: bool, **flags: Any) -> None:
    """Draw a set's types, vehicles and stops as a web page. Each FILE is an .nml, .pnml, .nfo, .grf or .tar file.

    Several are loaded together. Without FILE, it draws the set that `[build]` in nfogen.toml names.

    Exits with 0 when written, whatever lint finds; 1 for bad input or a failed write; 2 for bad usage.
    """
    if baseset and no_baseset:
        raise click.UsageError("Give either --baseset or --no-baseset.")
    watching, open_browser = flags.pop("watch"), flags.pop("open_browser")
    if not files:
        project = project_build(flags)
        if click.get_current_context().get_parameter_source("output") is ParameterSource.DEFAULT:
            output = os.path.join(project.folder, output)
    base_set = find_base_set(baseset or not no_baseset)
    folder = PageFolder(output, [*files, *(base_set.paths if base_set else ())], open_browser, watching)
    if not base_set and not no_baseset:
        show([_NO_BASE_SET])

    previewer = Previewer(base_set)

    def draw(adapt: Adapter) -> Drawn:
        if files:
            return previewer.draw(files, input_options(**flags), adapt)
        table = project_build(flags, adapt(Reader()))  # Again for each build, since a watch follows this file too.
        return previewer.draw([table.source], input_options(**table.arguments), adapt)

    if not watching:
        drawn = draw(folder.noting)
        folder.publish(drawn, drawn.lint())
        folder.replace_watched_page()
        return
    try:
        watch(partial(folder.refresh, draw))
    finally:
        folder.end_watch()


class PageFolder:
    """The output folder, which a watch writes again and again."""

    def __init__(self, path: str, inputs: Sequence[str], open_browser: bool, watching: bool) -> None:
        self._path, self._inputs, self._open_browser = path, inputs, open_browser
        self._index = os.path.join(path, INDEX)
        self._marks = {INDEX: GENERATOR, STATUS: STATUS_START} if watching else {INDEX: GENERATOR}
        self._readers: list[Reader] = []  # Of the latest build.
        self._build: str | None = None  # Of the page that a watch has written,
        self._findings: Sequence[Diagnostic] | None = None  # and its findings.
        self._written: set[str] = set()  # The files of the latest page.
        self._check(())

    def noting(self, reader: Reader) -> Reader:
        """Keep what this reader reads from being replaced."""
        self._readers.append(reader)
        return reader

    def publish(self, drawn: Drawn, findings: Sequence[Diagnostic], build: str | None = None) -> None:
        """Write the whole page, and say so."""
        self.write({**drawn.pictures, INDEX: index_page(drawn.facts, findings, build)})
        counts = {kind: sum(each.severity is kind for each in findings) for kind in Severity}
        found = ", ".join(counted(count, kind) for kind, count in counts.items() if count)
        click.echo(printable(f"Wrote {self._index}" + (f", which lists {found}." if found else ".")))
        if drawn.not_modelled:
            click.echo(f"It leaves out what nfogen does not model: {', '.join(drawn.not_modelled)}.")

    def refresh(self, draw: Callable[[Adapter], Drawn], queries: FileQueries) -> None:
        """One build of a watch. After an error the last good page stays.

        The pictures do not wait for lint, and nor do those of the next save.
        """
        build, self._readers = os.urandom(8).hex(), []
        try:
            drawn = draw(lambda reader: self.noting(queries.reader(reader)))
            self.write({**drawn.pictures, INDEX: index_page(drawn.facts, None, build)})
            self._build, self._findings = build, None
            self._write_status(status_script(build))
            self._findings = findings = drawn.lint(queries.check)
            self.publish(drawn, findings, build)
        except InputError as error:
            if self._build is None:
                self.write({INDEX: waiting_page(build)})
                self._build = build
            self._write_status(status_script(self._build, self._findings, error.diagnostics))
            raise
        self._write_status(status_script(build, self._findings))

    def end_watch(self) -> None:
        if self._build:
            self._write_status(status_script(self._build, self._findings, ended=True))

    def replace_watched_page(self) -> None:
        """Have a page that is still open from an earlier watch load the new one."""
        with suppress(OSError):
            if Path(self._path, STATUS).read_bytes().startswith(STATUS_START):
                self._write_status(status_script(None))

    def _check(self, names: Iterable[str]) -> None:
        """Refuse to replace an input, or a file that no preview wrote: a failed build may not have read it yet."""
        paths = [os.path.join(self._path, name) for name in dict.fromkeys((*self._marks, *names))]
        check_outputs(paths, [*self._inputs, *(path for reader in self._readers for path in reader.paths_read)])
        for name, mark in self._marks.items():
            path = os.path.join(self._path, name)
            with suppress(OSError), open(path, "rb") as file:
                if mark not in file.read(1024):
                    hint = "Choose another folder with `-o`."
                    raise InputError.at(Location(path), "the file is not a preview, so it was left alone", hint)

    def _write_status(self, script: bytes) -> None:
        self._check(())
        write_output(os.path.join(self._path, STATUS), script, make_folders=True)

    def write(self, files: Mapping[str, bytes]) -> None:
        """Replace the page. It comes last and pictures are named by their content, so the old one stays whole."""
        present = self._pictures()
        stale = [name for name in present if name not in files]
        self._check([*files, *stale])
        for name in sorted(files.keys() - self._written.intersection(present), key=lambda name: name == INDEX):
            write_output(os.path.join(self._path, name), files[name], make_folders=True)
        self._written = set(files)
        with suppress(OSError):
            for name in stale:
                os.remove(os.path.join(self._path, name))
        if self._open_browser:
            self._open_browser = False
            _open(self._index)

    def _pictures(self) -> list[str]:
        try:
            names = os.listdir(os.path.join(self._path, atlas.FOLDER))
        except OSError:
            return []
        return [f"{atlas.FOLDER}/{name}" for name in names if re.fullmatch(atlas.FILE_NAME, name)]


def _open(path: str) -> None:
    import webbrowser

    if not webbrowser.open(Path(path).resolve().as_uri()):
        show([Diagnostic(Severity.NOTE, "no browser was found", Location(path), "Open this file in one.")])
