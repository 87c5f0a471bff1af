"""The syntax tree of NML. `at` is an offset into the source text.

`Name`, `Number` and `Text` are also the lexer's tokens, so they have the `type` that lark reads.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple


class Name:
    __slots__ = ("at", "name")
    type = "ATOM"

    def __init__(self, name: str, at: int) -> None:
        self.name = name
        self.at = at


class Number:
    __slots__ = ("at", "value")
    type = "ATOM"

    def __init__(self, value: int | float, at: int) -> None:
        self.value = value
        self.at = at


class LargeNumber(Number):
    """A number from 2 ** 31 up. Its `value` is its lowest 32 bits with a sign, and so differs from what is written."""

    __slots__ = ("written",)

    def __init__(self, value: int, written: int, at: int) -> None:
        super().__init__(value, at)
        self.written = written


class Text:
    """A string literal with its escapes as written, since in a path a backslash is not one."""

    __slots__ = ("at", "text")
    type = "ATOM"

    def __init__(self, text: str, at: int) -> None:
        self.text = text
        self.at = at


class Unary(NamedTuple):
    operator: str
    operand: "Expr"
    at: int


class Binary(NamedTuple):
    operator: str
    left: "Expr"
    right: "Expr"
    at: int


class Ternary(NamedTuple):
    guard: "Expr"
    yes: "Expr"
    no: "Expr"
    at: int


class Call(NamedTuple):
    """A call of a function, switch or template. `param[...]` and `var[...]` are calls of those names."""

    name: str
    arguments: list["Expr"]
    at: int


class Array(NamedTuple):
    items: list["Expr"]
    at: int


Expr = Name | Number | Text | Unary | Binary | Ternary | Call | Array


class Field(NamedTuple):
    """A line of a block: `key: value unit;`."""

    key: Expr
    value: Expr
    unit: str | None
    at: int


class NestedField(NamedTuple):
    """A line of a block with a block as its value: `key: { fields };`."""

    key: Expr
    fields: list["Field | NestedField"]
    at: int


Fields = list[Field | NestedField]


class Case(NamedTuple):
    """A line of a switch or of `graphics`:

    `low..high: result;`. The default has no `low`, and `return;` has no `result`.
    """

    low: Expr | None
    high: Expr | None
    result: Expr | None
    at: int


class Recolouring(NamedTuple):
    low: Expr
    high: Expr | None
    to_low: Expr
    to_high: Expr | None


class Recolour(NamedTuple):
    changes: list[Recolouring]
    at: int


SpriteLine = Array | Call | Recolour


class SpriteLabel(NamedTuple):
    """A name for a sprite, which a layout can use as its index. `line` counts the lines of the block."""

    name: str
    line: int
    at: int


class Setting(NamedTuple):
    name: Name
    fields: Fields


class SettingGroup(NamedTuple):
    number: Expr | None
    settings: list[Setting]
    at: int


class GrfBlock(NamedTuple):
    fields: Fields
    groups: list[SettingGroup]
    at: int


class Item(NamedTuple):
    arguments: list[Expr]
    body: list["Statement"]
    at: int


class Properties(NamedTuple):
    fields: Fields
    at: int


class Graphics(NamedTuple):
    """A `graphics` block or, with `wagon`, a `livery_override`."""

    wagon: Expr | None
    cases: list[Case]
    at: int


class Switch(NamedTuple):
    random: bool
    arguments: list[Expr]
    cases: list[Case]
    at: int


class Template(NamedTuple):
    name: Name
    parameters: list[Expr]
    sprites: list[SpriteLine]
    labels: list[SpriteLabel]
    at: int


class SpriteBlock(NamedTuple):
    """A block of sprites: `spriteset`, `alternative_sprites`, `replace`, `replacenew` or `font_glyph`."""

    keyword: str
    name: Name | None
    arguments: list[Expr]
    sprites: list[SpriteLine]
    labels: list[SpriteLabel]
    at: int


class SpriteGroup(NamedTuple):
    name: Name
    fields: Fields
    at: int


class LayoutPart(NamedTuple):
    """A `ground`, `building` or `childsprite`."""

    keyword: Name
    fields: Fields


class SpriteLayout(NamedTuple):
    name: Name
    parameters: list[Expr]
    parts: list[LayoutPart]
    at: int


class Produce(NamedTuple):
    """`by_cargo` has what is used and what is made. In the older form, `arguments` has the amounts too."""

    name: Name
    by_cargo: list[Fields]
    arguments: list[Expr]
    at: int


class TileLine(NamedTuple):
    """A line of a `tilelayout`: `x, y: tile;`."""

    x: Expr
    y: Expr
    tile: Expr


class TileLayout(NamedTuple):
    name: Name
    tiles: list[TileLine]
    fields: list[Field]
    at: int


class TableEntry(NamedTuple):
    label: Name | Text
    fallbacks: Array | None


class TableBlock(NamedTuple):
    keyword: str
    entries: list[TableEntry]
    at: int


class BaseCost(NamedTuple):
    fields: Fields
    at: int


class SnowLine(NamedTuple):
    """Each field is a day of the year and a height."""

    arguments: list[Expr]
    fields: Fields
    at: int


class NamePartBlock(NamedTuple):
    """One part of a town's name. Each piece is a call of `text` or of `town_names`."""

    pieces: list[Call]
    at: int


class TownNamesBlock(NamedTuple):
    arguments: list[Expr]
    fields: list[Field]
    parts: list[NamePartBlock]
    at: int


class Branch(NamedTuple):
    condition: Expr | None
    body: list["Statement"]
    at: int


class Conditional(NamedTuple):
    branches: list[Branch]
    at: int


class Loop(NamedTuple):
    condition: Expr
    body: list["Statement"]
    at: int


class Command(NamedTuple):
    """A one-line statement: `error`, `deactivate`, `engine_override`, `disable_item`, `sort` or `exit`."""

    keyword: str
    arguments: list[Expr]
    at: int


class Constant(NamedTuple):
    name: Name
    value: Expr
    at: int


class Assignment(NamedTuple):
    target: Expr
    value: Expr
    at: int


class Raw(NamedTuple):
    """A `raw` block. `text` is the NFO between the braces."""

    text: str
    text_at: int
    at: int


Statement = (
    GrfBlock
    | Item
    | Properties
    | Graphics
    | Switch
    | Template
    | SpriteBlock
    | SpriteGroup
    | SpriteLayout
    | Produce
    | TileLayout
    | TableBlock
    | BaseCost
    | SnowLine
    | TownNamesBlock
    | Conditional
    | Loop
    | Command
    | Constant
    | Assignment
    | Raw
)


def walk(statements: Sequence[Statement]) -> Iterator[Statement]:
    """Every statement in source order, those inside items, branches and loops too."""
    waiting = list(reversed(statements))
    while waiting:
        statement = waiting.pop()
        yield statement
        if isinstance(statement, (Item, Loop)):
            waiting += reversed(statement.body)
        elif isinstance(statement, Conditional):
            for branch in reversed(statement.branches):
                waiting += reversed(branch.body)
