"""The command line: a thin file for each command. Only this package prints, exits or writes output."""

import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TypeVar

import click

from nfogen import __version__
from nfogen.cli.console import show
from nfogen.diagnostics import Diagnostic, InputError, Severity
from nfogen.grf.slow_codec import CODEC_CLOCK

# Each is `command` in the module of that name, which loads only when it runs.
_COMMANDS = {
    "compile": "Build a GRF from NML or NFO.",
    "lint": "Find what compiles but breaks in the game.",
    "explain": "Describe a lint rule.",
    "fmt": "Give NML sources one layout.",
    "info": "Show what the player gets from some GRFs.",
    "diff": "Compare two sets by behaviour.",
    "decode": "Turn a GRF into NML or NFO.",
    "preview": "Draw a set's types, vehicles and stops as a web page.",
    "translations": "Show how far each language is, or start one.",
    "release": "Check an update, and pack it for players.",
    "new": "Start a new set.",
    "lsp": "Serve an editor, as a language server.",
}
_FAILURE_CODES: dict[str | None, int] = {"diff": 2, "fmt": 2, "lint": 2}  # For these, 1 is an answer.
_OUT_OF_MEMORY = (Diagnostic(Severity.ERROR, "there is not enough memory for this input"),)
_SLOW_CODEC = Diagnostic(
    Severity.NOTE,
    "this is slow because nfogen was installed without its fast sprite codec",
    hint="Connect to the internet, and install nfogen again with `pip install --force-reinstall --no-cache-dir`. "
    "Or use a wheel or the Windows program from a release. See Installing in the manual.",
)

_Result = TypeVar("_Result")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return _reported(partial(super().parse_args, ctx, args), ctx)  # `--help` and `--version` print here.

    def invoke(self, ctx: click.Context) -> object:
        return _reported(partial(super().invoke, ctx), ctx)


def _reported(run: Callable[[], _Result], ctx: click.Context) -> _Result:
    """Turn a failure into its message and an exit code."""
    diagnostics: Sequence[Diagnostic]
    try:
        return run()
    except InputError as error:
        diagnostics = error.diagnostics
    except MemoryError:
        diagnostics = _OUT_OF_MEMORY
    except OSError as error:
        if error.filename is not None:  # A stream has no name, and errors with files are all `InputError`s.
            raise
        diagnostics = [Diagnostic(Severity.ERROR, f"cannot write to standard output: {error.strerror}")]
        with suppress(OSError):
            sys.stdout.close()  # Or Python would try again as it exits.
    if diagnostics is _OUT_OF_MEMORY:
        gc.collect()  # Printing needs some of the memory that the command held.
    with suppress(OSError):
        show(diagnostics)
    ctx.exit(_FAILURE_CODES.get(ctx.invoked_subcommand, 1))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="nfogen")
def cli() -> None:
    """Make road types and tram types for OpenTTD, with their vehicles and stops.

    To begin, run `nfogen new my-roads`. `nfogen COMMAND --help` explains a command.
    """
    CODEC_CLOCK.start(partial(show, [_SLOW_CODEC]))


def main() -> None:
    gc.disable()  # A build makes many objects and next to no cycles.
    if sys.stdout is None:  # It is closed, and click would print nothing in silence. Writing to this one fails.
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    # Windows gives files and pipes a code page that lacks most of the world's letters.
    encoding = "utf-8" if os.name == "nt" and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        cli(prog_name="nfogen")
    except SystemExit as done:
        # All is written, and tearing the interpreter down would take a tenth of a warm build.
        if done.code in (0, 1) and not sys.stdout.closed:
            sys.stdout.flush()
            os._exit(int(done.code))
        raise
