"""`nfogen explain`."""

import click

from nfogen.api.lint import explain


@click.command("explain")
@click.argument("rule", required=False)
def command(rule: str | None) -> None:
    """Print a lint rule's reason, an example and the fix. Without RULE, list the rules."""
    try:
        click.echo(explain(rule))
    except ValueError as error:
        raise click.UsageError(str(error)) from error
