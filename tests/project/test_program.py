"""The check of the program that needs no Python runs only when that is built, so this keeps it complete."""

import runpy
from pathlib import Path

import click

from nfogen.cli import cli


def test_it_runs_every_command():
    lines = runpy.run_path(str(Path(__file__).parents[2] / "distribution" / "check_program.py"))["COMMANDS"]
    assert {"new", "lsp", *(line.split()[0] for line in lines)} == set(cli.list_commands(click.Context(cli)))
