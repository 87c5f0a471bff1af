"""The registers from which a layout or a `produce` block takes its values."""

from collections.abc import Callable, Hashable

from nfogen.compiler.expressions.operators import ALL_BITS, is_pure, nodes_of
from nfogen.compiler.expressions.values import Argument, Node, Number, Operation, Parameter, Read, Reference, Ternary
from nfogen.compiler.lower.groups import GroupWriter
from nfogen.compiler.output import Group
from nfogen.spec.operations import SwitchVariable


class SharedRegisters:
    """Lets values that are written alike share a register. `store` puts a value into a new one.

    A missing variable ends the switch, and leaves the later registers at 0. Sets rely on that in the build menu.
    """

    def __init__(self, store: Callable[[Number], int]) -> None:
        self._store = store
        self._constants: dict[Hashable, int] = {}
        self._variables: dict[Hashable, int] = {}  # As in nmlc, these are 0 when they come again after a missing one.
        self.may_have_ended = False

    def of(self, value: Number) -> int:
        key, nodes = _key(value), list(nodes_of(value))
        known = self._variables if any(isinstance(node, Read | Argument) for node in nodes) else self._constants
        if key in known and is_pure(value):
            return known[key]
        if not is_pure(value):  # What it stores may change the values so far.
            self._constants.clear()
            self._variables.clear()
        if any(map(_may_be_missing, nodes)):
            self._variables.clear()
            self.may_have_ended = True
        known[key] = self._store(value)
        return known[key]


class RecordRegisters(SharedRegisters):
    """The registers of one Action 2, and the switch in front of it that fills them."""

    def __init__(self, writer: GroupWriter) -> None:
        super().__init__(self._stored)
        self._writer = writer
        self._stores: list[tuple[Number, int]] = []  # Values with their registers, in the source's order.

    def of(self, value: Number) -> int:
        """A register that holds the value when the game reads the record."""
        if isinstance(value, Read) and _key(value) == _key(Read(SwitchVariable.REGISTER, value.argument, 0, ALL_BITS)):
            return value.argument or 0
        if isinstance(value, Argument) and not self.may_have_ended:
            return self._writer.registers.first_argument + value.index
        return super().of(value)

    def leading_to(self, record: Group) -> Group:
        """The group that stands for the whole block."""
        return self._writer.finish(self._writer.storing(self._stores, record) if self._stores else record)

    def _stored(self, value: Number) -> int:
        register = self._writer.registers.take()
        self._stores.append((value, register))
        return register


def _may_be_missing(node: Node) -> bool:
    return isinstance(node, Read) and node.variable != SwitchVariable.REGISTER


def _key(value: Number) -> Hashable:
    """Something that is equal for two values which are written alike."""
    match value:
        case Read():
            return Read, value.variable, value.argument, value.shift, value.mask
        case Operation():
            return value.operator, _key(value.left), _key(value.right)
        case Ternary():
            return Ternary, _key(value.guard), _key(value.yes), _key(value.no)
        case Parameter():
            return Parameter, _key(value.number)
        case Reference():
            return value.block, *map(_key, value.arguments or ())
    return value
