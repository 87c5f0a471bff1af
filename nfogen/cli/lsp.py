"""`nfogen lsp`."""

import sys

import click


@click.command("lsp", context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
@click.option(
    "--stdio", is_flag=True, help="Talk over standard input and output. That is the only way, and the default."
)
@click.option("--worker", is_flag=True, hidden=True)
def command(stdio: bool, worker: bool) -> None:
    """Run the language server. An editor starts this command, and talks to it over standard input and output.

    Other flags that editors pass, such as --clientProcessId, are accepted and have no effect.
    """
    if worker:
        from nfogen.server.analysis.worker import work

        work()
    from nfogen.server.server import Server

    sys.exit(Server().run())
