"""The lines that the breaks make, and how far each is indented."""

from collections.abc import Iterator
from typing import NamedTuple

from nfogen.formatter.pieces import Group, Piece, Shape
from nfogen.syntax.concrete_tokens import DIRECTIVE, END


class Line(NamedTuple):
    """The pieces from `start` up to `end`. `level` counts indents."""

    start: int
    end: int
    level: int


class _Open:
    """A group whose end is still to come, with the levels of its first line and of its current item."""

    def __init__(self, group: Group, level: int, hang: int) -> None:
        self.group, self.level = group, level
        self.inner = level + hang
        self.item = self.inner
        self.is_item_first_on_line = True


def lines_of(pieces: list[Piece], start: int, end: int) -> Iterator[Line]:
    """The lines of some whole statements of the file."""
    stack = [_Open(pieces[-1].group, -1, 1)]
    first, level, next_token = start, 0, start
    for index in range(start, end):
        piece, around = pieces[index], stack[-1]
        if piece.breaks or index == start:
            if index > start:
                yield Line(first, index, level)
            next_token = max(next_token, index)
            while pieces[next_token].is_remark:
                next_token += 1
            first, level = index, 0 if piece.kind == DIRECTIVE else _level(pieces[next_token], piece, around)
        if piece.is_start:
            around.item, around.is_item_first_on_line = level, next_token == index
        if piece.opens:
            is_braced = piece.kind == "LBRACE" and around.group.shape is Shape.BLOCK
            stack.append(_Open(piece.group, around.item if is_braced else level, _hang(pieces, piece.group)))
        elif piece.closes:
            stack.pop()
    yield Line(first, end, level)


def _hang(pieces: list[Piece], group: Group) -> int:
    """The rest of a statement's head goes further in than its block, unless a line with `) {` parts the two."""
    is_head = group.shape is Shape.PARENTHESES and pieces[group.closer + 1].kind == "LBRACE"
    return 2 if is_head and not pieces[group.closer].breaks else 1


def _level(token: Piece, first: Piece, around: _Open) -> int:
    """The level of a line, by its first token. Comments go with the token after them."""
    if token.closes:
        return around.inner if first.is_remark else around.level
    if token.is_start or token.kind in ("COMMA", END):
        return around.inner
    if around.group.shape is Shape.BLOCK:
        return around.item if token.kind in ("LBRACE", "ELSE") else around.item + 1
    if around.is_item_first_on_line and len(around.group.starts) > 1:
        return around.item + 1
    return around.inner
