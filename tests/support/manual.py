"""Does what a page of the manual tells its reader to do, in the current folder.

The sentence before a block of code says what the block is for. `Follower.follow` has the sentences that it knows.
"""

import os
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from support.sets import run

DOCS = Path(__file__).parents[2] / "docs"
PAGES = [DOCS.parent / "README.md", DOCS.parent / "examples/README.md", *sorted(DOCS.rglob("*.md"))]
_BLOCK = re.compile(r"(?ms)^```(\w+)\n(.*?)^```$")


class Block(NamedTuple):
    """A block of code, and the words between it and the block before."""

    words: str
    language: str
    text: str


def blocks(text):
    found, start = [], 0
    for match in _BLOCK.finditer(text):
        found.append(Block(" ".join(text[start : match.start()].split()), match[1], match[2]))
        start = match.end()
    return found


def commands(text):
    """The words of each command in a block, without the flags that need a browser or never end."""
    lines = (line.removeprefix("$ ") for line in text.splitlines() if re.match(r"(\$ )?(nfogen|cd) ", line))
    return [[word for word in shlex.split(line, comments=True) if word not in ("--open", "--watch")] for line in lines]


def tutorial_steps():
    """The text of each numbered step, by its title."""
    parts = re.split(r"(?m)^## (?:\d+\. )?(.*)\n", (DOCS / "tutorial.md").read_text(encoding="utf-8"))
    steps = dict(zip(parts[1::2], parts[2::2], strict=True))
    return {title: text for title, text in steps.items() if blocks(text)}


class Follower:
    """Edits files and runs commands as a page says. A block that it has no instruction for fails the test."""

    def __init__(self):
        self._found = None  # The file and the lines that the page last told it to find.
        self._printed = ""  # By the last command.

    def follow(self, text):
        for block in blocks(text):
            if block.language == "sh":
                self._run_commands(block)
            elif block.language == "text" and not block.words:
                self._compare(block.text)
            elif match := re.search(r"In `([^`]+)`, find (this line|these lines):$", block.words):
                self._find(Path(match[1]), block.text)
            elif match := re.search(r"Add this (above|below) (it|them):$", block.words):
                self._replace(block.text + "{found}" if match[1] == "above" else "{found}" + block.text)
            elif re.search(r"Replace (it|them) with this:$", block.words):
                self._replace(block.text)
            elif match := re.search(r"Add this at the end of `([^`]+)`:$", block.words):
                _write(Path(match[1]), _read(Path(match[1])) + block.text)
            elif match := re.search(r"(?:Replace all of|Make a file) `([^`]+)` with this:$", block.words):
                _write(Path(match[1]), block.text)
            else:
                assert block.words.endswith("For example:"), f"no instruction leads to this block: {block}"

    def run(self, *arguments, fails=False):
        """Runs nfogen, and returns what it prints."""
        result = run(*arguments)
        assert result.exit_code == (1 if fails else 0), (arguments, result.output)
        return result.output.replace(os.sep, "/")

    def _run_commands(self, block):
        for program, *arguments in commands(block.text):
            if program == "cd":
                os.chdir(*arguments)
            else:
                self._printed = self.run(*arguments, fails=block.words.endswith("fails:"))

    def _compare(self, shown):
        """A page shows only the lines that matter."""
        assert [line for line in shown.splitlines() if line not in self._printed.splitlines()] == [], self._printed

    def _find(self, path, lines):
        assert f"\n{_read(path)}".count(f"\n{lines}") == 1, f"{path} does not have this exactly once: {lines}"
        self._found = path, lines

    def _replace(self, template):
        path, lines = self._found
        changed = f"\n{_read(path)}".replace(f"\n{lines}", "\n" + template.replace("{found}", lines))
        _write(path, changed.removeprefix("\n"))


def _read(path):
    return path.read_text(encoding="utf-8")


def _write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
