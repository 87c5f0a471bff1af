"""What a source says and its records no longer show."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from nfogen.compiler.build import Build
from nfogen.compiler.expressions.resolve import Resolver
from nfogen.diagnostics import SourceError
from nfogen.linter.context.expressions import parts_of
from nfogen.linter.context.templates import TemplateCalls
from nfogen.linter.finding import Span
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import Property
from nfogen.syntax import ast


class WrittenProperty(NamedTuple):
    """One line of a `property` block.

    `block` is the `item` if the property is set whenever that is reached, or else its `property` block.
    """

    row: Property
    field: ast.Field
    feature: int
    span: Span
    block: int


class WrittenSource:
    """A source's statements, indexed for the rules."""

    def __init__(self, build: Build) -> None:
        self.build = build
        self.statements = list(ast.walk(build.statements))
        self._template_calls = TemplateCalls(self.statements)
        self._resolver = Resolver(build.symbols)
        self._items = [each for each in self.statements if isinstance(each, ast.Item)]
        self._item_of_block = {block.at: item for item in self._items for block in ast.walk([item])}
        headers = [each for each in self.statements if isinstance(each, ast.GrfBlock)]
        self.settings = [setting.name for each in headers for group in each.groups for setting in group.settings]
        fields = (field for each in headers for field in each.fields)
        self.header_fields = {each.key.name: self.span(each.at) for each in fields if isinstance(each.key, ast.Name)}
        self.definitions: dict[str, list[ast.Expr]] = {}  # Of constants and named parameters.
        for each in self.statements:
            match each:
                case ast.Constant(name=ast.Name(name=word)) | ast.Assignment(target=ast.Name(name=word)):
                    self.definitions.setdefault(word, []).append(each.value)
        self.properties = {each.field.at: each for item in self._items for each in self._properties(item)}

    def span(self, at: int) -> Span:
        return Span(self.build.source, at)

    def sprite_span(self, at: int, block: int, number: int) -> Span:
        """The place of a block's sprite, which may be written in a template."""
        return Span(self.build.source, at, self._template_calls.leading_to(block, number), block)

    def item_around(self, at: int) -> ast.Item | None:
        """The item at an offset, or the one around the `property` or `graphics` block there."""
        return self._item_of_block.get(at)

    def constant(self, expr: ast.Expr) -> float | None:
        try:
            value = self._resolver.value(expr)
        except SourceError:
            return None
        return value if isinstance(value, int | float) else None

    def bitmasks_in(self, expr: ast.Expr) -> Iterator[ast.Call]:
        """The calls of `bitmask()` in a value, also through a `const` or a named parameter."""
        waiting, followed = [expr], set()
        while waiting:
            for part in parts_of(waiting.pop()):
                if isinstance(part, ast.Call) and part.name == "bitmask":
                    yield part
                elif isinstance(part, ast.Name) and part.name not in followed:
                    followed.add(part.name)
                    waiting += self.definitions.get(part.name, ())

    def _properties(self, item: ast.Item) -> Iterator[WrittenProperty]:
        feature = int(self.constant(item.arguments[0]) or 0)
        direct = {each.at for each in item.body}
        for block in ast.walk(item.body):
            for field in block.fields if isinstance(block, ast.Properties) else ():
                key = field.key.name if isinstance(field.key, ast.Name) else self.constant(field.key)
                if isinstance(field, ast.Field) and (row := _rows(feature).get(key)):
                    scope = item.at if block.at in direct else block.at
                    yield WrittenProperty(row, field, feature, self.span(field.at), scope)


@cache
def _rows(feature: int) -> Mapping[object, Property]:
    """A feature's properties, by name and by number."""
    rows = ITEM_FEATURES[feature].properties if feature in ITEM_FEATURES else ()
    return {key: row for row in reversed(rows) for key in (row.name, row.number)}
