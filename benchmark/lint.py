"""Times `nfogen lint` beside a warm nmlc, and on the generated vehicle set at two sizes. Prints Markdown tables."""

import tempfile
from pathlib import Path

import click
import vehicle_set
from run import Bench, against

TIMES_THE_SIZE = (1, 10)


def beside_nmlc(name: str, repeats: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(name, Path(scratch), repeats)
        commands = ("nfogen", "lint", bench.source), bench.theirs
        for command in commands:  # This fills the caches.
            bench.once(*command)
        return f"| {bench.name} | {against(*bench.in_turn(*commands))} |"


def at_size(lines: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench("vehicles", Path(scratch), 1)
        vehicle_set.write_set(bench.folder, lines)
        return f"| {lines:,} | {bench.once('nfogen', 'lint', bench.source)} |"


@click.command()
@click.argument("sources", nargs=-1)
@click.option("--repeats", default=5, show_default=True, help="The best of this many runs counts.")
def main(sources: tuple[str, ...], repeats: int) -> None:
    """Measure SOURCES, each an .nml file in its set's folder. Without any, measure the generated set."""
    click.echo(f"| {'Set | `lint` / warm nmlc' if sources else 'Lines | `lint`'} |\n| --- | --- |")
    for name in sources:
        click.echo(beside_nmlc(name, repeats))
    for times in () if sources else TIMES_THE_SIZE:
        click.echo(at_size(times * vehicle_set.LINES))


if __name__ == "__main__":
    main()
