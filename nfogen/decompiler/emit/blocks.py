"""A piece of the source, before it has its place among the branches."""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.decompiler.expressions.expr import Guard

INDENT = "    "
RAW = "raw"
_LINE_LENGTH = 100


class Statement(NamedTuple):
    """Some lines of source, with the conditions under which they run.

    `within` has the heads of the blocks around it, such as its item's. Neighbours share equal ones.

    `ahead` has lines that must stand before it and outside any `if`. A raw statement has `raw` in place of `lines`,
    and `why_raw`.
    """

    entry: int
    guard: Guard
    lines: Sequence[str] = ()
    within: tuple[str, ...] = ()
    ahead: Sequence[str] = ()
    raw: Sequence[GrfRecord] = ()
    why_raw: str = ""


def raw_statement(step: FlowStep, records: Sequence[GrfRecord], why: str) -> Statement:
    return Statement(step.entry, step.guard, within=(RAW,), raw=records, why_raw=why)


def indented(lines: Sequence[str]) -> list[str]:
    return [INDENT + line if line else line for line in lines]


def commented(line: str, comment: str) -> str:
    return f"{line}  // {comment}" if comment else line


def block(head: str, lines: Sequence[str], end: str = "}") -> list[str]:
    """Lines in braces. A head may end in a comment, after two spaces."""
    code, mark, comment = head.partition("  // ")
    return [f"{code} {{{mark}{comment}", *indented(lines), end]


def aligned(fields: Sequence[tuple[str, str]]) -> list[str]:
    width = max((len(name) for name, _ in fields), default=0) + 1
    return [f"{name + ':':{width}} {value};" for name, value in fields]


def wrapped(words: list[str]) -> list[str]:
    """Words separated by commas, in lines of a readable length."""
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + len(word) < _LINE_LENGTH:
            lines[-1] += f" {word},"
        else:
            lines.append(f"{word},")
    return [*lines[:-1], lines[-1][:-1]]
