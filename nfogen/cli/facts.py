"""The output of `info` and `diff`: warnings on stderr, and the rest on stdout as text or JSON."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from nfogen.cli.console import show
from nfogen.report.facts import as_facts

if TYPE_CHECKING:
    from nfogen.api.diff import Diff
    from nfogen.api.info import Info


def show_facts(found: "Diff | Info", as_json: bool, render: Callable[[dict[str, Any]], str]) -> None:
    show(found.diagnostics)
    facts = as_facts(found)
    del facts["diagnostics"]
    if as_json:
        import json

        click.echo(json.dumps(facts, indent=2))
    else:
        click.echo(render(facts))
