"""The outline of each file of a source."""

import re
from collections.abc import Iterator, Sequence

from nfogen.server.analysis.reading import Reading
from nfogen.server.model.index import OutlineEntry
from nfogen.server.model.positions import Span
from nfogen.syntax import ast

_DELIMITER = re.compile(r'[^{};()/"]*+(?://[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*+"|(.))', re.DOTALL)
_KEYWORD = re.compile(r"\w*")


def outlines(reading: Reading) -> dict[str, list[OutlineEntry]]:
    """By path: the statements that the file holds, or that its macro calls make."""
    found: dict[str, list[OutlineEntry]] = {}
    for entry in dict.fromkeys(_Outliner(reading).entries(reading.program.statements)):
        found.setdefault(entry.whole.path, []).append(entry)
    return found


def keyword_at(text: str, at: int) -> str:
    word = _KEYWORD.match(text, at)
    return word[0] if word else ""


class _Outliner:
    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._parameters: set[str] = set()

    def entries(self, statements: Sequence[ast.Statement]) -> Iterator[OutlineEntry]:
        """An entry for each statement that defines something. An `if` only passes on those inside it."""
        for statement in ast.walk(statements):
            match statement:
                case ast.Item(arguments=[ast.Name() as feature, *rest]):
                    blocks = (
                        each for each in ast.walk(statement.body) if isinstance(each, ast.Properties | ast.Graphics)
                    )
                    children = [self._entry(each.at) for each in blocks]
                    yield self._entry(statement.at, rest[0] if rest else None, feature.name, children)
                case ast.GrfBlock(groups=groups):
                    names = (setting.name for group in groups for setting in group.settings)
                    yield self._entry(statement.at, children=[self._entry(n.at, n, keyword="setting") for n in names])
                case ast.Switch(arguments=[_, _, name, *_]) | ast.Constant(name) | ast.Template(name):
                    yield self._entry(statement.at, name)
                case ast.SpriteGroup(name) | ast.SpriteLayout(name) | ast.TileLayout(name) | ast.Produce(name):
                    yield self._entry(statement.at, name)
                case ast.SpriteBlock(keyword="spriteset" | "alternative_sprites", arguments=[name, *_]):
                    yield self._entry(statement.at, name)
                case ast.SpriteBlock():
                    yield self._entry(statement.at, statement.name)
                case ast.TownNamesBlock(arguments):
                    yield self._entry(statement.at, arguments[0] if arguments else None)
                case ast.TableBlock() | ast.BaseCost() | ast.SnowLine():
                    yield self._entry(statement.at)
                case ast.Assignment(target=ast.Name() as target) if target.name not in self._parameters:
                    self._parameters.add(target.name)
                    yield self._entry(statement.at, target, keyword="parameter")

    def _entry(
        self,
        at: int,
        name: ast.Expr | None = None,
        detail: str = "",
        children: Sequence[OutlineEntry] = (),
        keyword: str = "",
    ) -> OutlineEntry:
        reading = self._reading
        keyword = keyword or keyword_at(reading.text, at)
        start, end = reading.outside_macros(at), reading.end_outside_macros(self._end(at, keyword))
        selection = reading.word_span(start)
        whole = selection
        if end.path == start.path and end.offset > start.offset:
            whole = reading.lines[start.path].span(start.offset, end.offset)
        if isinstance(name, ast.Name) and _holds(whole, named := reading.word_span(reading.outside_macros(name.at))):
            selection = named
        inside = tuple(each for each in children if _holds(whole, each.whole))
        title, detail = (name.name, detail or keyword) if isinstance(name, ast.Name) else (keyword, detail)
        return OutlineEntry(title, keyword, detail, whole, selection if _holds(whole, selection) else whole, inside)

    def _end(self, at: int, keyword: str) -> int:
        """Where the statement ends that starts at an offset."""
        opening, closing = "()" if keyword == "produce" else "{}"
        depth = 0
        for match in _DELIMITER.finditer(self._reading.text, at):
            depth += (match[1] == opening) - (match[1] == closing)
            if not depth and match[1] in (closing, ";"):
                return match.end()
        return len(self._reading.text)


def _holds(outer: Span, inner: Span) -> bool:
    starts_inside = (outer.line, outer.start) <= (inner.line, inner.start)
    return outer.path == inner.path and starts_inside and (inner.end_line, inner.end) <= (outer.end_line, outer.end)
