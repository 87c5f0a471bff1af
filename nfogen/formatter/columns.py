"""Lines up the numbers of sprites, and the comments at the ends of lines."""

import re
from collections.abc import Hashable, Iterator
from itertools import chain, zip_longest
from typing import NamedTuple

from nfogen.formatter.lines import Line
from nfogen.formatter.pieces import Group, Piece
from nfogen.formatter.style import Style
from nfogen.formatter.wrapping import code_width

_NUMBER = re.compile(r"-?\d\w*")
_WITH_RECTANGLE, _ONLY_OFFSETS = 6, 2  # How many numbers a sprite starts with.


class _Row(NamedTuple):
    """A line that is one sprite or one call of a template. `cells` has the text of each value that is lined up."""

    line: Line
    values: Group
    cells: list[str]
    is_labelled: bool


def line_up_sprites(pieces: list[Piece], lines: list[Line], style: Style) -> None:
    """The sprites of one block share their columns, and so do neighbouring calls of one template."""
    tables: dict[Hashable, list[_Row]] = {}
    template, run = "", 0
    for row in filter(None, (_row(pieces, line) for line in lines)):
        name = pieces[row.values.opener - 1].text if row.values.rule == "call" else ""
        template, run = name, run + (name != template)
        tables.setdefault((row.values.around, row.is_labelled, len(row.cells), run if name else 0), []).append(row)
    for rows in (each for each in tables.values() if len(each) > 1):
        pads = _pads(pieces, rows)
        widths = [code_width(pieces, row.line, style) for row in rows]
        padded = (width + sum(pad for _, pad in each) for width, each in zip(widths, pads, strict=True))
        if max(padded) <= style.line_length:
            for index, pad in chain(*pads):
                pieces[index].space += " " * pad


def line_up_comments(pieces: list[Piece], lines: list[Line], style: Style) -> None:
    """The `//` comments of neighbouring lines start in one column, unless that makes a line too long."""
    runs: list[list[Line]] = []
    for line in lines:
        *code, last = pieces[line.start : line.end]
        if code and last.text.startswith("//") and not any(each.is_remark for each in code):
            follows = runs and runs[-1][-1].end == line.start and pieces[line.start].breaks == 1
            if follows and runs[-1][-1].level == line.level:
                runs[-1].append(line)
            else:
                runs.append([line])
    for run in (each for each in runs if len(each) > 1):
        widths, comments = [code_width(pieces, line, style) for line in run], [pieces[line.end - 1] for line in run]
        widest = max(widths)
        if widest + max(len(each.space + each.text.rstrip()) for each in comments) <= style.line_length:
            for comment, width in zip(comments, widths, strict=True):
                comment.space += " " * (widest - width)


def _row(pieces: list[Piece], line: Line) -> _Row | None:
    first = pieces[line.start]
    if not first.is_start or first.around.rule != "sprites":
        return None
    values = next((each.group for each in pieces[line.start : line.end] if each.opens), None)
    if values is None or values.rule not in ("array", "call") or values.closer >= line.end or not values.starts:
        return None
    if any(each.is_remark for each in pieces[line.start : values.closer]):
        return None
    if not all(each.is_remark for each in pieces[values.closer + 1 : line.end]):
        return None
    cells = list(_cells(pieces, values))
    if values.rule == "array":
        cells = cells[: _WITH_RECTANGLE if len(cells) >= _WITH_RECTANGLE else _ONLY_OFFSETS]
    return (
        _Row(line, values, cells, pieces[line.start + 1].kind == "COLON")
        if all(pieces[start].can_break for start in values.starts)
        else None
    )


def _cells(pieces: list[Piece], values: Group) -> Iterator[str]:
    for start, end in zip_longest(values.starts, values.starts[1:], fillvalue=values.closer):
        yield "".join(each.space + each.text for each in pieces[start:end]).strip().removesuffix(",")


def _pads(pieces: list[Piece], rows: list[_Row]) -> list[list[tuple[int, int]]]:
    """For each row, the pieces that get more space before them, and how much.

    A column of plain numbers is lined up on the right, and any other on the left.
    """
    labels = [len(pieces[row.line.start].text) if row.is_labelled else 0 for row in rows]
    longest = max(labels)
    pads = [[(row.line.start + 2, longest - label)] if label else [] for row, label in zip(rows, labels, strict=True)]
    for column, cells in enumerate(zip(*(row.cells for row in rows), strict=True)):
        width, is_numeric = max(map(len, cells)), all(map(_NUMBER.fullmatch, cells))
        for row, cell, each in zip(rows, cells, pads, strict=True):
            padded = column if is_numeric else column + 1
            if padded < len(row.values.starts):
                each.append((row.values.starts[padded], width - len(cell)))
    return pads
