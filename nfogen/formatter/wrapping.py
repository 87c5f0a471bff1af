"""Breaks the lines that are too long.

Each round adds the outermost breaks that a long line allows. When a round adds none, a second run has nothing to add.
"""

from collections.abc import Sequence
from itertools import accumulate

from nfogen.formatter.breaks import break_before, complete_breaks, outer_indices
from nfogen.formatter.lines import Line, lines_of
from nfogen.formatter.pieces import Group, Piece, Shape
from nfogen.formatter.style import Style

_SWITCHES = ("SWITCH", "RANDOM_SWITCH")
_BEFORE_EXPRESSION = 3  # A switch's feature, scope and name.


def wrapped_lines(pieces: list[Piece], start: int, end: int, style: Style) -> list[Line]:
    """The final lines of some whole statements of the file."""
    while True:
        complete_breaks(pieces, start, end)
        lines = list(lines_of(pieces, start, end))
        wrapped = [_LongLine(pieces, line, style).wrap() for line in lines if _is_too_long(pieces, line, style)]
        if not any(wrapped):
            return lines


def code_width(pieces: Sequence[Piece], line: Line, style: Style) -> int:
    """How wide a line is without the comments at its end."""
    code = pieces[line.start : _end_of_code(pieces, line)]
    text = sum(len(each.space) + len(each.text) for each in code) - len(pieces[line.start].space)
    return line.level * style.indent_width + text if code else 0


def _end_of_code(pieces: Sequence[Piece], line: Line) -> int:
    end = line.end
    while end > line.start and pieces[end - 1].is_remark:
        end -= 1
    return end


def _is_too_long(pieces: list[Piece], line: Line, style: Style) -> bool:
    """Breaking a line gains little once the indent takes most of it."""
    has_room = line.level * style.indent_width <= style.line_length // 2
    if not has_room or code_width(pieces, line, style) <= style.line_length:
        return False
    return not any("\n" in each.text for each in pieces[line.start : _end_of_code(pieces, line)])


class _LongLine:
    def __init__(self, pieces: list[Piece], line: Line, style: Style) -> None:
        self._pieces, self._style = pieces, style
        self._start, self._end = line.start, _end_of_code(pieces, line)
        self._indent = line.level * style.indent_width
        self._columns = [0, *accumulate(len(each.space) + len(each.text) for each in pieces[self._start : self._end])]
        self._outer = list(outer_indices(pieces, self._start, self._end))

    def wrap(self) -> bool:
        """Returns whether a break was added."""
        outer = [self._pieces[index] for index in self._outer]
        groups = [each.group for each in outer if each.opens and each.group.closer < self._end and each.group.starts]
        if sum(self._open_out(each) for each in groups if each.shape is Shape.BLOCK):
            return True
        if any(each.is_start and each.around.rule == "sprites" for each in outer):
            return self._break_between_items(of_block=True)  # A sprite itself stays on one line.
        groups.sort(key=lambda group: self._width(group.opener, group.closer + 1), reverse=True)
        room = self._style.line_length - self._indent - self._style.indent_width
        is_group_first = bool(groups) and self._width(groups[0].opener, groups[0].closer + 1) > room
        # After a `+` at the start of one line, a `*` at the start of the next would mislead.
        first, others = outer[0].precedence, [each.precedence for each in outer[1:] if each.precedence is not None]
        is_group_first |= bool(groups) and first is not None and first < min(others, default=first)
        return (
            self._break_between_items(of_block=False)
            or (is_group_first and self._break_group(groups[0]))
            or self._break_at_operators()
            or any(map(self._break_group, groups))
        )

    def _width(self, start: int, end: int) -> int:
        return self._columns[end - self._start] - self._columns[start - self._start] - len(self._pieces[start].space)

    def _fits_up_to(self, end: int) -> bool:
        return self._indent + self._width(self._start, end) <= self._style.line_length

    def _open_out(self, group: Group) -> bool:
        first, closer = group.starts[0], group.closer
        if not (self._pieces[first].can_break and self._pieces[closer].can_break):
            return False
        return break_before(self._pieces, first) | break_before(self._pieces, closer)

    def _break_group(self, group: Group) -> bool:
        pieces, last = self._pieces, group.starts[-1]
        if group.closer - group.opener <= 2:
            return False  # One long name or string gains nothing.
        if group.shape is Shape.PARENTHESES:
            is_list_last = pieces[last].kind == "OPEN_BRACKET" and pieces[last].group.closer == group.closer - 1
            if is_list_last and pieces[last].group.starts and self._fits_up_to(last + 1):
                return self._open_out(pieces[last].group)
            is_switch = pieces[group.opener - 1].kind in _SWITCHES and len(group.starts) > _BEFORE_EXPRESSION
            if is_switch and self._fits_up_to(last) and break_before(pieces, last):
                break_before(pieces, group.closer)
                return True
        return self._open_out(group)

    def _break_between_items(self, of_block: bool) -> bool:
        """Simple items fill their lines. Others get a line each, if the line is all that their brackets hold."""
        pieces = self._pieces
        starts = [index for index in self._outer[1:] if pieces[index].is_start and pieces[index].can_break]
        starts = [index for index in starts if not pieces[index - 1].opens]
        starts = [index for index in starts if (pieces[index].around.shape is Shape.BLOCK) == of_block]
        if not starts:
            return False
        group = min((pieces[index].around for index in starts), key=lambda each: each.depth)
        starts = [index for index in starts if pieces[index].around is group]
        is_simple = not any(pieces[index].opens or pieces[index].precedence is not None for index in self._outer)
        if not is_simple and self._start == group.starts[0] and self._end == group.closer:
            return sum(break_before(pieces, index) for index in starts) > 0
        return self._fill(starts, is_hanging=group.opener >= self._start)

    def _break_at_operators(self) -> bool:
        pieces = self._pieces
        operators = {
            index: (pieces[index].group.depth, precedence)
            for index in self._outer[1:]
            if (precedence := pieces[index].precedence) is not None and pieces[index].can_break
        }
        loosest = min(operators.values(), default=None)
        return self._fill([index for index, each in operators.items() if each == loosest], is_hanging=True)

    def _fill(self, places: list[int], is_hanging: bool) -> bool:
        """Break at as few of some places as will do. Hanging lines may be indented once more than this one."""
        first, indent, has_changed = self._start, self._indent, False
        for place, end in zip(places, [*places[1:], self._end], strict=False):
            if indent + self._width(first, end) > self._style.line_length and break_before(self._pieces, place):
                first, has_changed = place, True
                indent = self._indent + (self._style.indent_width if is_hanging else 0)
        return has_changed
