"""What an expression stands for once its names are resolved.

A constant is a plain `int` (32 bits, signed), `float` or `str`, and an array is a `list`. Anything else is a
`Node`, which the game works out: while the GRF loads if `at_load`, else in a switch.
"""

from collections.abc import Callable
from typing import NamedTuple

from nfogen.diagnostics import SourceError
from nfogen.spec.rows import Feature, RandomScope
from nfogen.spec.versions import Version
from nfogen.syntax import ast


class Node:
    """A value that the game works out."""

    at_load = False
    pure = True  # It stores nothing.
    boolean = False
    size = 1


class Parameter(Node):
    """A parameter of this GRF, or from 0x80 a variable of the game."""

    at_load = True

    def __init__(self, number: "Number") -> None:
        self.number = number


class NamedParameter(Parameter):
    """A parameter that the source names by assigning to it. It gets a number only if something reads it."""

    def __init__(self, at: int) -> None:
        super().__init__(-1)
        self.at = at
        self.is_read = False
        self.under_target: int | None = None


class Special(Node):
    """Action D's reads of another GRF or of the game's settings, and its reservation of sprites."""

    at_load = True

    def __init__(self, number: "Number", data: int) -> None:
        self.number = number
        self.data = data


class Test(Node):
    """A condition of Action 9. The value is 1 if whether it holds equals `wanted`."""

    at_load = boolean = True

    def __init__(self, variable: int, condition: int, value: int, wanted: bool, mask: int | None = None) -> None:
        self.variable = variable
        self.condition = condition
        self.value = value
        self.wanted = wanted
        self.mask = mask


class Read(Node):
    """Bits of a switch variable."""

    def __init__(self, variable: int, argument: int | None = None, shift: int = 0, mask: int = 0xFFFFFFFF) -> None:
        self.variable = variable
        self.argument = argument
        self.shift = shift
        self.mask = mask


class Argument(Node):
    """A parameter of a switch that is called as a procedure, or of a layout."""

    def __init__(self, index: int) -> None:
        self.index = index
        self.given: list[Number] = []  # What each use of the switch passes.


class Operation(Node):
    """An operator with two operands. `operators.operate` makes it."""

    def __init__(self, operator: str, left: "Number", right: "Number") -> None:
        self.operator = operator
        self.left = left
        self.right = right


class Ternary(Node):
    """A `?:` whose guard is not a constant."""

    def __init__(self, guard: Node, yes: "Number", no: "Number") -> None:
        self.guard = guard
        self.yes = yes
        self.no = no


class String(Node):
    """A text from the language files: `string(NAME, arguments...)`."""

    def __init__(self, name: str, arguments: "list[Value]", at: int) -> None:
        self.name = name
        self.arguments = arguments
        self.at = at
        self.is_returned = False  # Whether a callback may compute it as its result.


class Reference(Node):
    """A block by its name, or with `arguments`, a call of it. With no block it is `CB_FAILED`."""

    def __init__(self, block: "Block | None", arguments: "list[Number] | None" = None, at: int = 0) -> None:
        self.at = at
        self.block = block
        self.arguments = arguments


Number = int | Node
Value = int | float | str | Node | list["Value"]
FAILED = Reference(None)


class Need(NamedTuple):
    """Something that older games lack."""

    version: Version
    what: str
    at: int
    is_variable: bool = False  # A switch fails on reading one, even where it does not use the value.


class Block:
    """Something that graphics can refer to."""

    feature: Feature | None = None
    pure = True

    def __init__(self, name: str, at: int) -> None:
        self.name = name
        self.at = at
        self.named = False  # Whether anything in the source names it.
        self.named_for: dict[int, Feature] = {}  # The features of the switches and items that do.
        self.used = False  # Whether an item's graphics reach it.
        self.references: list[Reference] = []


class Case(NamedTuple):
    """A range of a switch with its result. `result` is None for the value that the switch computed."""

    low: Number
    high: Number
    result: Number | None
    at: int


class SwitchBlock(Block):
    """A `switch` with its names resolved."""

    def __init__(self, name: str, at: int, feature: Feature, parent: bool) -> None:
        super().__init__(name, at)
        self.feature: Feature = feature
        self.parent = parent
        self.arguments: list[Argument] = []
        self.selector: Number = 0
        self.cases: list[Case] = []
        self.default = Case(0, 0, FAILED, at)
        self.alias: Number | None = None  # What it always gives, if that needs no switch.
        self.needs: list[Need] = []
        self.unknown_arguments: list[SourceError] = []

    def results(self) -> list[Number]:
        """All that it can give."""
        return [self.selector if case.result is None else case.result for case in (*self.cases, self.default)]


class WrittenPart(NamedTuple):
    """A `ground`, `building` or `childsprite`, with its fields by name in the source's order."""

    keyword: str
    fields: dict[str, ast.Field]
    at: int


class LayoutBlock(Block):
    """A `spritelayout`. `resolve` works out its values for a feature, once, and gives the calls among them."""

    def __init__(
        self, name: str, at: int, arguments: list[Argument], resolve: Callable[[Feature], list[Reference]]
    ) -> None:
        super().__init__(name, at)
        self.arguments = arguments
        self.resolve = resolve
        self.parameter_names: list[str] = []
        self.parts: list[WrittenPart] = []
        self.needs: list[Need] = []


class ProductionBlock(Block):
    """A `produce` block."""

    def __init__(self, name: str, at: int) -> None:
        super().__init__(name, at)
        self.needs: list[Need] = []


class RandomBlock(SwitchBlock):
    """A `random_switch` with its names resolved.

    Each case's `low` is its weight. `selector` is the distance along the consist, where the scope has one.
    """

    def __init__(self, name: str, at: int, feature: Feature, scope: RandomScope, parent: bool) -> None:
        super().__init__(name, at, feature, parent)
        self.scope = scope
        self.triggers = 0
        self.dependent: list[RandomBlock] = []
        self.independent: list[RandomBlock] = []
        self.bits: tuple[int, int] | None = None  # The first random bit and the number of results, once lowered.
