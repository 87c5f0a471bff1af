"""The text around a finding, and the changes that rules make to it."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from nfogen.diagnostics import Fix, Source
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.finding import Span
from nfogen.syntax import ast
from nfogen.syntax.extents import words

_REST_OF_LINE = re.compile(r"[ \t]*(?://[^\n]*)?(?=\n|\Z)")
_BLANK_TO_LINE_END = re.compile(r"[ \t]*(?=\n|\Z)")
_BLANKS = re.compile(r"[ \t]*")
_MAX_INDENT = 200
_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


class Change(NamedTuple):
    """New text for a range of offsets. They count in the finding's source, unless `source` is another."""

    start: int
    end: int
    new: str
    source: Source | None = None


class Offer(NamedTuple):
    """A fix at an offset. If its text was read several times, the fix is certain only if each reading offers it."""

    fix: Fix
    at: int
    readings: int


Offers = Iterator[Offer | None]


class Listed(NamedTuple):
    """An item between brackets. `comma` is the offset of the comma after it."""

    start: int
    end: int
    comma: int | None


class Site:
    """Where a finding stands in a source or a language file. A method gives None where the text has another form."""

    def __init__(self, file: LintedFile, span: Span) -> None:
        assert file.written is not None
        self.file, self.written = file, file.written
        self.source, self.text, self.at = span.source, span.source.text, span.at

    def offer(self, title: str, *changes: Change | None, is_certain: bool = False) -> Offer | None:
        """The fix that makes all these changes. There is none if one of them touches text from a macro."""
        edits = [each and (each.source or self.source).edit(each.start, each.end, each.new) for each in changes]
        if not changes or not changes[0] or not all(edits):
            return None
        start, readings = changes[0].start, (changes[0].source or self.source).readings(changes[0].start)
        return Offer(Fix(title, tuple(filter(None, edits)), is_certain), start, readings)

    # What stands here

    @cached_property
    def field(self) -> ast.Field | None:
        """The property that the finding is at."""
        line = self.written.properties.get(self.at)
        return line.field if line else None

    @cached_property
    def item(self) -> ast.Item | None:
        return self.file.memo.of(_items_by_offset, self.file).get(self.at)

    def fields_named(self, name: str) -> list[ast.Field]:
        """The lines of the item that set a property."""
        fields = (field for block in self._property_blocks for field in block.fields)
        return [each for each in fields if isinstance(each, ast.Field) and is_name(each.key, name)]

    @property
    def _property_blocks(self) -> list[ast.Properties]:
        return [each for each in ast.walk(self.item.body if self.item else ()) if isinstance(each, ast.Properties)]

    def value_range(self, line: int) -> tuple[int, int]:
        """The start and end of what follows the colon in a line of a block, with its unit."""
        tokens = self._line_tokens(line)
        colon = next(index for index, each in enumerate(tokens) if each[1] == ":")
        return tokens[colon + 1].start(1), tokens[-2].end()

    def has_comment(self, start: int, end: int) -> bool:
        return any(each.string[each.start() : each.start(1)].strip() for each in words(self.text, start, end))

    def _line_tokens(self, at: int) -> list[re.Match[str]]:
        """The tokens up to the `;` of a line, or the `}` of a statement."""
        tokens, depth = [], 0
        for token in words(self.text, at):
            tokens.append(token)
            depth += _DEPTH.get(token[1], 0)
            if token[1] in (";", "}") and depth <= 0:
                break
        return tokens

    def _indent_before(self, at: int) -> str | None:
        """The blanks before an offset, if its line has nothing else there."""
        _, line_end, before = self.text[max(at - _MAX_INDENT, 0) : at].rpartition("\n")
        return before if line_end and not before.strip() else None

    # Lines of a block

    def set_value(self, line: int, value: str) -> Change:
        return Change(*self.value_range(line), value)

    def remove_line(self, at: int) -> Change:
        """Remove a line of a block, or a statement. A comment after it stays."""
        end, indent = self._line_tokens(at)[-1].end(), self._indent_before(at)
        if indent is not None and (rest := _BLANK_TO_LINE_END.match(self.text, end)):
            whole = Change(at - len(indent) - 1, rest.end(), "")
            if self.source.edit(whole.start, whole.end, whole.new):
                return whole
        return Change(at, self._past_blanks(end), "")

    def add_property(self, name: str, value: str, is_first: bool = False) -> Change | None:
        """Add a property to the item's first `property` block outside any `if`, unless the item has it."""
        block = next((each for each in self._property_blocks if self.item and each in self.item.body), None)
        if block is None or self.fields_named(name):
            return None
        line, brace = f"{name}: {value};", self._line_tokens(block.at)[-1].start(1)
        inner = self._indent_before(block.fields[0].at) if block.fields else None
        if is_first and block.fields:
            return Change(block.fields[0].at, block.fields[0].at, f"{line} " if inner is None else f"{line}\n{inner}")
        if (outer := self._indent_before(brace)) is None:
            return Change(brace, brace, f"{line} ")
        return Change(brace - len(outer), brace - len(outer), f"{outer + '    ' if inner is None else inner}{line}\n")

    def add_flag(self, name: str, flag: str) -> Change | None:
        """Set a flag in a property of the item."""
        match self.fields_named(name):
            case []:
                return self.add_property(name, f"bitmask({flag})")
            case [ast.Field(value=ast.Call(name="bitmask") as call)] if not any(
                is_name(each, flag) for each in call.arguments
            ):
                return self.append(call.at, flag)
            case [ast.Field(value=ast.Number(value=0)) as field]:
                return self.set_value(field.at, f"bitmask({flag})")
        return None

    def move_here(self, name: str) -> Change | None:
        """Move a property, which the item sets once and further down in the same block, up to the finding's line."""
        moved = self.fields_named(name)
        blocks = (each for each in self._property_blocks if self.field in each.fields)
        if len(moved) != 1 or moved[0].at < self.at or not any(moved[0] in each.fields for each in blocks):
            return None
        start, end = moved[0].at, self._line_tokens(moved[0].at)[-1].end()
        passed, indent, rest = (
            self.text[self.at : start],
            self._indent_before(start),
            _REST_OF_LINE.match(self.text, end),
        )
        if indent is not None and rest:
            return Change(self.at, rest.end(), f"{self.text[start : rest.end()]}\n{indent}{passed.rstrip()}")
        return Change(self.at, end, f"{self.text[start:end]} {passed.rstrip(' ')}")

    # Lists. `at` is the offset of a call, an array or a table.

    def listed(self, at: int) -> list[Listed]:
        _, items, _ = self._listed(at)
        return items

    def append(self, at: int, new: str) -> Change:
        opener, items, _ = self._listed(at)
        return Change(items[-1].end, items[-1].end, f", {new}") if items else Change(opener + 1, opener + 1, new)

    def replace_item(self, at: int, index: int, new: str) -> Change:
        item = self.listed(at)[index]
        return Change(item.start, item.end, new)

    def remove_item(self, at: int, index: int) -> list[Change]:
        """Remove an item with one comma."""
        items = self.listed(at)
        item = items[index]
        if item.comma is not None:
            return [Change(item.start, item.end, ""), Change(item.comma, self._past_blanks(item.comma + 1), "")]
        if index and (comma := items[index - 1].comma) is not None:
            return [Change(comma, self._past_blanks(comma + 1), ""), Change(item.start, item.end, "")]
        return [Change(item.start, item.end, "")]

    def unwrap(self, call: ast.Call) -> list[Change]:
        """Leave only the argument of a call that has one."""
        opener, (item,), closer = self._listed(call.at)
        comma = [] if item.comma is None else [Change(item.comma, item.comma + 1, "")]
        return [Change(call.at, opener + 1, ""), *comma, Change(closer, closer + 1, "")]

    def _listed(self, at: int) -> tuple[int, list[Listed], int]:
        """The offset of the opening bracket, the items, and the offset of the closing bracket."""
        tokens = words(self.text, at)
        opener = next(each for each in tokens if each[1] in _DEPTH).start(1)
        items: list[Listed] = []
        depth, start, end = 0, None, opener
        for token in tokens:
            depth += _DEPTH.get(token[1], 0)
            if depth >= 0 and (depth or token[1] != ","):
                start, end = token.start(1) if start is None else start, token.end()
                continue
            if start is not None:
                items.append(Listed(start, end, token.start(1) if token[1] == "," else None))
            if depth < 0:
                return opener, items, token.start(1)
            start = None
        raise AssertionError("a list that parsed has its closing bracket")

    def _past_blanks(self, at: int) -> int:
        blanks = _BLANKS.match(self.text, at)
        return blanks.end() if blanks else at


def is_name(expr: ast.Expr, *names: str) -> bool:
    return isinstance(expr, ast.Name) and expr.name in names


def rename(name: ast.Name, new: str) -> Change:
    return Change(name.at, name.at + len(name.name), new)


def _items_by_offset(file: LintedFile) -> dict[int, ast.Item]:
    """The item around each offset that a finding can have in one."""
    found: dict[int, ast.Item] = {}
    for item in (each for each in (file.written.statements if file.written else ()) if isinstance(each, ast.Item)):
        for block in ast.walk([item]):
            found[block.at] = item
            if isinstance(block, ast.Properties | ast.Graphics):
                lines = block.fields if isinstance(block, ast.Properties) else block.cases
                found |= {line.at: item for line in lines}
    return found
