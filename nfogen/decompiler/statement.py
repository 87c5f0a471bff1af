"""A piece of the source, before it has its place among the branches."""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.decompiler.analysis.records import Unit
from nfogen.decompiler.expressions.expr import Guard

INDENT = "    "


class Statement(NamedTuple):
    """`within` has the heads of the blocks around it, such as its item's. Neighbours share equal ones.

    `ahead` has lines that must stand before it and outside any `if`. A raw statement has `raw` in place of `lines`.
    """

    entry: int
    guard: Guard
    lines: Sequence[str] = ()
    within: tuple[str, ...] = ()
    ahead: Sequence[str] = ()
    raw: Sequence[Unit] = ()


def indented(lines: Sequence[str]) -> list[str]:
    return [INDENT + line if line else line for line in lines]


def block(head: str, lines: Sequence[str], end: str = "}") -> list[str]:
    """A head may end in a comment, after two spaces."""
    code, mark, comment = head.partition("  // ")
    return [f"{code} {{{mark}{comment}", *indented(lines), end]


def aligned(fields: Sequence[tuple[str, str]]) -> list[str]:
    width = max((len(name) for name, _ in fields), default=0) + 1
    return [f"{name + ':':{width}} {value};" for name, value in fields]
