"""Runs nfogen beside nmlc and grfcodec, and prints Markdown tables. It reads peak memory as Linux and macOS give it."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click
import type_sets
import vehicle_set
from PIL import Image

GENERATED = (*type_sets.SIZES, "vehicles")
TABLES = ("compile", "commands", "diff", "grfcodec")
LONG_RUN = 5  # Seconds. A command that takes longer is run once.
Row = Sequence[str]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def program(name: str) -> str:
    found = shutil.which(name, path=os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]))
    if not found:
        raise click.ClickException(f"{name} is not installed")
    return found


class Bench:
    """A copy of one set, with a cache for each compiler."""

    def __init__(self, name: str, scratch: Path, repeats: int) -> None:
        self.folder = scratch / "set"
        self.repeats = repeats
        self.environment = os.environ | {"NFOGEN_CACHE_DIR": str(scratch / "cache"), "PYTHONDONTWRITEBYTECODE": ""}
        self.name, self.source = name, "set.nml"
        if name == "vehicles":
            vehicle_set.write_set(self.folder)
        elif name in type_sets.SIZES:
            type_sets.write_set(self.folder, type_sets.SIZES[name])
        else:
            source = Path(name).absolute()
            root = next((each for each in source.parents[:2] if (each / "lang").is_dir()), source.parent)
            self.name, self.source = source.stem, source.relative_to(root).as_posix()
            shutil.copytree(root, self.folder, ignore=shutil.ignore_patterns(".git", ".nmlcache"))

    def once(self, name: str, *arguments: str) -> Cost:
        """Time one run. A small process starts it, since a child's peak memory is never below its parent's."""
        report = self.folder / "cost.txt"
        command = [sys.executable, "-S", str(Path(__file__).with_name("measure.py")), str(report), program(name)]
        done = subprocess.run([*command, *arguments], cwd=self.folder, env=self.environment, capture_output=True)
        if done.returncode and not (arguments[0] == "lint" and done.returncode == 1):
            raise click.ClickException(f"{name} {' '.join(arguments)} failed:\n{done.stderr.decode()[-2000:]}")
        return Cost(*map(float, report.read_text().split()))

    def best(self, *command: str, before: Callable[[], None] = lambda: None) -> Cost:
        return self.in_turn(command, before=before)[0]

    def in_turn(self, *commands: Sequence[str], before: Callable[[], None] = lambda: None) -> list[Cost]:
        """The best run of each command. They take turns, since a machine's speed can change from minute to minute."""
        runs: list[list[Cost]] = [[] for _ in commands]
        for _ in range(self.repeats):
            for command, costs in zip(commands, runs, strict=True):
                if not costs or costs[0].seconds <= LONG_RUN:
                    before()
                    costs.append(self.once(*command))
        return [min(costs) for costs in runs]

    @property
    def ours(self) -> Sequence[str]:
        return "nfogen", "compile", "--quiet", "--grf", "ours.grf", self.source

    @property
    def theirs(self) -> Sequence[str]:
        return "nmlc", "--quiet", "--grf", "theirs.grf", self.source

    def compile(self, before: Callable[[], None] = lambda: None) -> Cost:
        return self.best(*self.ours, before=before)

    def add_line(self) -> None:
        with (self.folder / self.source).open("a") as source:
            source.write(f"\n// {time.time()}\n")

    def edit(self) -> None:
        """Add a line to the source, and change the bytes of one sheet in use."""
        self.add_line()
        for sheet in self.sheets()[:1]:
            with Image.open(sheet) as image:
                image.load()
            image.putpixel((0, 0), time.time_ns() % 200)
            image.save(sheet)

    def sheets(self) -> list[Path]:
        """The PNG files that the source uses."""
        self.once("nfogen", "compile", "-M", "--MF", "files.dep", "--quiet", self.source)
        names = [line.split(": ")[1].replace("\\", "") for line in (self.folder / "files.dep").read_text().splitlines()]
        return [self.folder / name for name in names if name.endswith(".png")]


def against(ours: Cost, theirs: Cost) -> str:
    return f"{ours.seconds:.2f} / {theirs.seconds:.2f} s = **{theirs.seconds / ours.seconds:.1f}**"


def compile_row(bench: Bench) -> Row:
    bench.once(*bench.ours)
    # Filling its cache costs nmlc a little, so a long cold run doubles as the one that fills it.
    their_cold = bench.once(*bench.theirs)
    if their_cold.seconds < 4 * LONG_RUN:
        cold, their_cold = bench.in_turn([*bench.ours, "--no-cache"], [*bench.theirs, "--no-cache"])
    else:
        cold = bench.best(*bench.ours, "--no-cache")
    warm, their_warm = bench.in_turn(bench.ours, bench.theirs, before=bench.add_line)
    sizes = [(bench.folder / name).stat().st_size for name in ("ours.grf", "theirs.grf")]
    edited = bench.compile(before=bench.edit)
    memory = f"{max(cold.megabytes, warm.megabytes):.0f} / {max(their_cold.megabytes, their_warm.megabytes):.0f} MB"
    return (
        against(cold, their_cold),
        against(warm, their_warm),
        f"{edited.seconds:.2f} s",
        memory,
        f"{sizes[0] / sizes[1]:.3f}",
    )


def commands_row(bench: Bench) -> Row:
    bench.compile()
    bench.once("nfogen", "compile", "--quiet", "-c", "--grf", "cropped.grf", bench.source)
    commands = (
        ("lint", bench.source),
        ("diff", "ours.grf", "cropped.grf"),
        ("decode", "ours.grf", "--format", "nfo", "--force", "-o", "as-nfo"),
        ("decode", "ours.grf", "--force", "-o", "as-nml"),
        ("preview", bench.source, "-o", "page"),
    )
    return [str(bench.best("nfogen", *command)) for command in commands]


def diff_row(bench: Bench) -> Row:
    bench.once(*bench.ours)
    their_cold, diff = bench.in_turn([*bench.theirs, "--no-cache"], ("nfogen", "diff", "theirs.grf", "ours.grf"))
    return [against(diff, their_cold)]


def grfcodec_row(bench: Bench) -> Row:
    bench.compile()
    their_decode = bench.best("grfcodec", "-s", "-d", "-o", "png", "ours.grf")
    decode = bench.best("nfogen", "decode", "ours.grf", "--format", "nfo", "--no-verify", "--force", "-o", "as-nfo")
    encode = bench.best("nfogen", "compile", "--quiet", "--no-cache", "--grf", "again.grf", "sprites/ours.nfo")
    return against(decode, their_decode), against(encode, bench.best("grfcodec", "-s", "-e", "-g2", "ours.grf"))


ROWS = {
    "compile": (compile_row, ("Cold", "Warm", "After a sheet changes", "Peak memory", "GRF size")),
    "commands": (commands_row, ("`lint`", "`diff`", "`decode` to NFO", "`decode` to NML", "`preview`")),
    "diff": (diff_row, ("`diff` / cold nmlc",)),
    "grfcodec": (grfcodec_row, ("Decode", "Encode")),
}


def rows(table: str, sets: Sequence[str], repeats: int) -> Iterator[Row]:
    measure, headings = ROWS[table]
    yield "Set", *headings
    yield ["---"] * (len(headings) + 1)
    for name in sets:
        with tempfile.TemporaryDirectory() as scratch:
            bench = Bench(name, Path(scratch), repeats)
            yield bench.name, *measure(bench)


@click.command()
@click.argument("sets", nargs=-1)
@click.option("--table", type=click.Choice(TABLES), default="compile", show_default=True)
@click.option("--repeats", default=5, show_default=True, help="The best of this many runs counts.")
def main(sets: tuple[str, ...], table: str, repeats: int) -> None:
    """Measure SETS: small, usual, large, code, vehicles, or the path of an .nml file in its set."""
    for row in rows(table, sets or GENERATED, repeats):
        click.echo(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
