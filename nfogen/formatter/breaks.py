"""Where lines start. The author's breaks stay, apart from those that the style has no place for."""

from bisect import bisect_right
from collections.abc import Iterator

from nfogen.formatter.pieces import Group, Piece, Shape
from nfogen.syntax.concrete_tokens import COMMENT, END, NAME

_LINT_COMMENT = "nfogen:"
_MOST_AT_TOP, _MOST_IN_BLOCK = 3, 2  # Two empty lines between statements, and one inside them.


def tidy_breaks(pieces: list[Piece]) -> None:
    """Drop the breaks that are not wanted, and put each statement of the file on its own line."""
    pinned = _pin_lines_with_lint_comments(pieces)
    is_first_inside = True
    for index, piece in enumerate(pieces):
        previous, written = pieces[index - 1], piece.breaks
        is_empty = piece.closes and piece.group.opener == index - 1
        if (piece.joins or is_empty) and not previous.is_remark and index not in pinned:
            piece.breaks = 0
        if is_first_inside or piece.closes or not (piece.is_start or piece.is_remark):
            piece.breaks = min(piece.breaks, 1)
        else:
            piece.breaks = min(piece.breaks, _MOST_IN_BLOCK if piece.around.depth else _MOST_AT_TOP)
        if index and previous.ends_line and previous.text.rstrip().endswith("\\"):
            piece.breaks = max(piece.breaks, min(written, 2))  # To the preprocessor, it takes in the next line.
        is_first_inside = piece.opens or (is_first_inside and index > 0 and piece.is_remark and not piece.breaks)
        is_list_end = piece.closes and piece.group.shape is not Shape.BLOCK and not previous.is_remark
        if is_list_end and piece.breaks and index not in pinned and not _has_own_break(pieces, piece.group):
            piece.breaks = 0
    for start in pieces[-1].group.starts:
        break_before(pieces, start)
    pieces[0].breaks = pieces[-1].breaks = 1


def _pin_lines_with_lint_comments(pieces: list[Piece]) -> set[int]:
    """Such a comment counts for its own line, so that line may neither be split nor joined to another."""
    pinned, first = set[int](), 0
    for index, piece in enumerate(pieces):
        if piece.breaks or piece.kind == END:
            if any(each.kind == COMMENT and _LINT_COMMENT in each.text for each in pieces[first:index]):
                pinned.update((first, index))
                for each in pieces[first + 1 : index]:
                    each.can_break = False
            first = index
    return pinned


def complete_breaks(pieces: list[Piece], start: int, end: int) -> None:
    """Add the breaks that others call for: a block or a list is either on one line, or is opened out."""
    last_break = -1
    for index in range(start, end):
        piece = pieces[index]
        if piece.breaks or "\n" in piece.text:
            last_break = index
        if not piece.closes:
            continue
        group = piece.group
        if group.shape is Shape.BLOCK and group.around:
            _complete_blocks(pieces, group.around, index, last_break)
        elif last_break > group.opener and group.starts and _is_opened_out(pieces, group):
            break_before(pieces, group.starts[0])
            break_before(pieces, index)


def _complete_blocks(pieces: list[Piece], around: Group, closer: int, last_break: int) -> None:
    """After a statement's last block: unless all of the statement is on one line, open out each of its blocks."""
    following = closer + 1
    while pieces[following].is_remark:
        following += 1
    start = around.starts[bisect_right(around.starts, closer) - 1]
    if pieces[following].kind != "ELSE" and last_break > start:
        for index in outer_indices(pieces, start, closer + 1):
            group = pieces[index].group
            if pieces[index].kind == "LBRACE" and group.closer > index + 1:
                _open_block(pieces, group)


def _open_block(pieces: list[Piece], block: Group) -> None:
    """Give each line of a block its own line of text. Only calls of templates may share one."""
    was_call = False
    for start in block.starts:
        is_call = block.rule == "sprites" and pieces[start].kind == NAME and pieces[start + 1].kind == "LPAR"
        if not (is_call and was_call):
            break_before(pieces, start)
        was_call = is_call
    break_before(pieces, block.closer)


def _is_opened_out(pieces: list[Piece], group: Group) -> bool:
    if group.shape is Shape.LIST:
        return _has_own_break(pieces, group)
    return starts_line(pieces, group.starts[0])


def _has_own_break(pieces: list[Piece], group: Group) -> bool:
    """Whether a line starts between the brackets, other than inside further brackets."""
    return any(pieces[index].breaks for index in outer_indices(pieces, group.opener + 1, group.closer))


def outer_indices(pieces: list[Piece], start: int, end: int) -> Iterator[int]:
    """The indices of a range. Of a pair of brackets within it, only the opening one counts."""
    index = start
    while index < end:
        yield index
        piece = pieces[index]
        index = piece.group.closer + 1 if piece.opens and piece.group.closer < end else index + 1


def starts_line(pieces: list[Piece], index: int) -> bool:
    """Whether a token has nothing but comments before it on its line."""
    while not pieces[index].breaks and index and pieces[index - 1].is_remark:
        index -= 1
    return bool(pieces[index].breaks) or not index


def break_before(pieces: list[Piece], index: int) -> bool:
    """Start a line with a token, if that is allowed. Returns whether this changed anything."""
    piece = pieces[index]
    if piece.breaks or not piece.can_break or (starts_line(pieces, index) and not piece.closes):
        return False
    piece.breaks = 1
    return True
