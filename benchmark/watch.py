"""Times how soon the page of `nfogen preview --watch` follows a saved file, and prints a Markdown table.

It drives Chromium as the tests do, so run it with `PYTHONPATH=tests`.
"""

import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
from PIL import Image
from run import Bench, program

from support.browser import Chromium, chromium

PAUSE_SECONDS = 1.5  # Between two saves, in which the watch tidies up.
COST = re.compile(rb"^\s*(?:construction_cost|cost_factor)\s*:", re.MULTILINE)
IS_REDRAWN = """!window.isOld && document.querySelector("canvas") && [...document.querySelectorAll("[aria-busy]")]
    .every((canvas) => canvas.getBoundingClientRect().top > innerHeight)"""


class Delay(NamedTuple):
    """Seconds from a save until the browser has drawn the new pictures, and until lint has ended."""

    pictures: float
    lint: float


class Watch:
    """A running watch of a set's copy, and its first view in a browser."""

    def __init__(self, bench: Bench, process: subprocess.Popen[str], browser: Chromium) -> None:
        self._process, self._browser = process, browser
        self._wait_until_built()
        browser.open(bench.folder / "page" / "index.html")

    def follow(self, save: Callable[[], None]) -> Delay:
        time.sleep(PAUSE_SECONDS)
        self._browser.run("window.isOld = true")
        save()
        start = time.perf_counter()
        with ThreadPoolExecutor() as pool:
            built = pool.submit(self._wait_until_built)
            self._browser.wait(IS_REDRAWN)
            return Delay(time.perf_counter() - start, built.result() - start)

    def _wait_until_built(self) -> float:
        lines = []
        for line in self._process.stderr or ():
            lines.append(line)
            if line.startswith("Built at"):
                return time.perf_counter()
            if line.startswith("Failed at"):
                break
        raise click.ClickException(f"the watch failed:\n{''.join(lines)[-2000:]}")


def repaint(sheet: Path) -> None:
    """Swap two colours all over a sheet, so that many of its sprites change."""
    with Image.open(sheet) as image:
        counts = sorted(image.getcolors() or (), reverse=True)
        first, second, *_ = (index for _, index in counts if index not in (0, 255))
        swapped = {first: second, second: first}
        image.point(lambda index: swapped.get(index, index)).save(sheet)


def change_a_cost(source: Path, factor: int) -> None:
    """Change one line so that the GRF differs, and every scenario must be loaded again."""
    text, count = COST.subn(rb"\g<0> %d + 0 *" % factor, source.read_bytes(), 1)
    if not count:
        raise click.ClickException(f"{source.name} has no line with a cost")
    source.write_bytes(text)


def is_paletted(sheet: Path) -> bool:
    with Image.open(sheet) as image:
        return image.mode == "P" and len(image.getcolors() or ()) > 3


def delays(bench: Bench, nfogen: str) -> list[list[Delay]]:
    """For a saved sheet, and for a saved line."""
    sheet = next(each for each in bench.sheets() if is_paletted(each))
    source = bench.folder / bench.source
    command = [nfogen, "preview", bench.source, "-o", "page", "--watch"]
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    with chromium() as browser, subprocess.Popen(command, cwd=bench.folder, env=bench.environment, **pipes) as process:
        try:
            watch = Watch(bench, process, browser)
            return [
                [watch.follow(partial(repaint, sheet)) for _ in range(bench.repeats)],
                [watch.follow(partial(change_a_cost, source, n + 1)) for n in range(bench.repeats)],
            ]
        finally:
            process.terminate()


def cell(found: Sequence[Delay]) -> str:
    return f"{median(each.pictures for each in found):.2f} s ({median(each.lint for each in found):.2f} s)"


@click.command()
@click.argument("sets", nargs=-1)
@click.option("--beside", metavar="PROGRAM", help="Also time this other nfogen, such as an earlier release.")
@click.option("--repeats", default=5, show_default=True, help="The median of this many saves counts.")
def main(sets: tuple[str, ...], beside: str | None, repeats: int) -> None:
    """Measure SETS, which are named as for run.py. A cell has the time for the pictures, and then that for lint."""
    click.echo("| Set | Program | A sheet | A line |\n| --- | --- | --- | --- |")
    for name in sets or ("usual",):
        for nfogen in filter(None, (program("nfogen"), beside)):
            with tempfile.TemporaryDirectory() as scratch:
                bench = Bench(name, Path(scratch), repeats)
                click.echo(f"| {bench.name} | {nfogen} | {' | '.join(map(cell, delays(bench, nfogen)))} |")


if __name__ == "__main__":
    main()
