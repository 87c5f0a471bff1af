"""A switch's chain of terms as one expression, with the compiler's scratch registers folded away."""

from collections.abc import Callable, Container, Sequence

from nfogen.chains.nodes import argument_registers
from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.decompiler.analysis.graph import GraphNode
from nfogen.decompiler.analysis.records import field_value
from nfogen.decompiler.expressions.algebra import operate, truth
from nfogen.decompiler.expressions.expr import CALL, READ, VARIABLE, Expr, Inexpressible, Value, parts_of
from nfogen.grf.actions.groups import ADD_DIVIDE, ADD_MODULO, SWITCH_WIDTHS, Term
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import SCRATCH_REGISTERS, STORAGE_OWNER_REGISTER, LoadVariable, SwitchOp, SwitchVariable
from nfogen.spec.rows import Storage
from nfogen.syntax.lexer import to_int32

Op = SwitchOp
_OPERATORS: dict[int, str] = {
    Op.ADD: "+",
    Op.SUBTRACT: "-",
    Op.MULTIPLY: "*",
    Op.DIVIDE: "/",
    Op.MODULO: "%",
    Op.MIN: "min",
    Op.MAX: "max",
    Op.AND: "&",
    Op.OR: "|",
    Op.XOR: "^",
    Op.ROTATE: "rotate",
    Op.COMPARE: "CMP",
    Op.UNSIGNED_COMPARE: "UCMP",
    Op.SHIFT_LEFT: "<<",
    Op.UNSIGNED_SHIFT_RIGHT: ">>>",
    Op.SHIFT_RIGHT: ">>",
}
_UNSIGNED: dict[int, str] = {
    Op.UNSIGNED_DIVIDE: "/",
    Op.UNSIGNED_MODULO: "%",
    Op.UNSIGNED_MIN: "min",
    Op.UNSIGNED_MAX: "max",
}
_ANY_WIDTH = (Op.AND, Op.OR, Op.XOR, Op.TAKE, Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.SHIFT_LEFT)
_ADJUSTMENTS = {ADD_DIVIDE: "/", ADD_MODULO: "%"}
# Load-time variables that a switch reads under the same number, less 0x80.
_FIXED = {
    each & 0x7F: int(each) for each in (LoadVariable.CLIMATE, LoadVariable.PLATFORM, LoadVariable.OPENTTD_VERSION)
}
_MAX_SIZE = 5000
_INDIRECT = "NML cannot read a variable with a computed argument in this way"


class SelectorReader:
    """Reads the terms of one switch as an expression.

    `masked` applies a mask, or leaves it out if it changes nothing.
    """

    def __init__(self, node: GraphNode, masked: Callable[[Value, int], Value]) -> None:
        self._node = node
        self._masked = masked
        self._registers: dict[int, Value] = {}

    def value(self) -> Value:
        switch = self._node.step.action
        width = SWITCH_WIDTHS[switch.kind]
        if width < 4 and any(term.operator not in _ANY_WIDTH or term.adjust for term in switch.terms):
            raise Inexpressible("a switch computes in 8 or 16 bits, and NML in 32")
        effects: list[Value] = []
        running: Value = 0
        is_held = False
        folded = _read_again(switch.terms)
        for index, term in enumerate(switch.terms):
            if index in folded and not (
                self._takes_registers(running) and _is_read_after_a_store(switch.terms, index, folded)
            ):
                self._registers[term.mask], is_held = running, True
                continue
            if index in folded:
                self._registers.pop(term.mask, None)
            if term.operator == Op.TAKE and term.variable == SwitchVariable.INDIRECT:
                running = _read(term.argument or 0, running, term)
            elif term.operator == Op.TAKE or not index:
                effects += [running] if isinstance(running, Expr) and not running.pure and not is_held else []
                running = self._operand(term, width)
            else:
                running = _applied(term.operator, running, self._operand(term, width))
            is_held = False
            if isinstance(running, Expr) and running.size > _MAX_SIZE:
                raise Inexpressible("a switch's expression is too long")
        if width < 4 and len(switch.terms) > 1:
            running = operate("&", running, (1 << 8 * width) - 1)
        steps = _with_storage([*effects, running]) if self._has_town_storage() else [*effects, running]
        return Expr("then", *steps) if len(steps) > 1 else steps[0]

    def _takes_registers(self, value: Value) -> bool:
        """Whether a value has a call or a variable that gets its arguments in registers."""
        feature, of_parent = self._node.feature, self._node.reads_parent
        reads = (each.arguments[0] for each in parts_of(value) if each.operator == READ)
        further = (argument_registers(feature, of_parent, each) for each in reads if each != SwitchVariable.PERMANENT)
        return any(further) or any(each.operator == CALL for each in parts_of(value))

    def _has_town_storage(self) -> bool:
        parent = ITEM_FEATURES[self._node.feature].parent
        return self._node.reads_parent and parent is not None and parent.storage is Storage.FOR_EACH_GRF

    def _operand(self, term: Term, width: int) -> Value:
        value = self._source(term, width)
        if not term.adjust:
            return value
        if term.adjust not in _ADJUSTMENTS or term.add is None or term.divisor is None:
            raise Inexpressible("a switch adjusts a variable in an unknown way")
        added = operate("+", value, field_value(term.add, width))
        return operate(_ADJUSTMENTS[term.adjust], added, field_value(term.divisor, width))

    def _source(self, term: Term, width: int) -> Value:
        variable, argument, mask = term.variable, term.argument, field_value(term.mask, width)
        if variable == SwitchVariable.INDIRECT:
            raise Inexpressible(_INDIRECT)
        whole: Value
        if variable == SwitchVariable.ALL_ONES:
            whole = -1
        elif variable == SwitchVariable.PARAMETER:
            whole = self._node.step.values.get(argument or 0, 0)
        elif variable == SwitchVariable.PROCEDURE:
            whole = Expr(CALL, self._node.uses[argument or 0])
        elif variable == SwitchVariable.REGISTER and argument in self._registers:
            whole = self._registers[argument]
        elif variable in _FIXED:
            whole = Expr(VARIABLE, _FIXED[variable], 0)
        elif isinstance(mask, int):
            return _read(variable, argument, term)
        else:
            whole = Expr(READ, variable, argument, 0, ALL_BITS)
        whole = operate(">>>", whole, term.shift)
        return self._masked(whole, mask) if isinstance(mask, int) else operate("&", whole, mask)


def _is_read_after_a_store(terms: Sequence[Term], index: int, folded: Container[int]) -> bool:
    """Whether a value waits in its register while another is stored, such as the argument of a later call."""
    register, has_stored = terms[index].mask, False
    for place, term in enumerate(terms[index + 1 :], index + 1):
        if term.operator == Op.STORE and (term.variable, term.mask) == (SwitchVariable.ALL_ONES, register):
            break
        if has_stored and (term.variable, term.argument) == (SwitchVariable.REGISTER, register):
            return True
        has_stored |= term.operator == Op.STORE and place not in folded
    return False


def _read(variable: int, argument: Value | None, term: Term) -> Expr:
    if not isinstance(term.mask, int):
        raise Inexpressible(_INDIRECT)
    return Expr(READ, variable, argument, term.shift, term.mask)


def _with_storage(steps: list[Value]) -> list[Value]:
    """The steps of a switch that uses a town's storage, without those that say whose it is.

    NML names the owner with each use, so that works only if there is one owner.
    """
    setters = [each for each in steps[:-1] if _sets_owner(each)]
    others = [each for each in steps if each not in setters]
    owners = {each.arguments[0] for each in setters if isinstance(each, Expr)}
    owner = owners.pop() if len(owners) == 1 and _sets_owner(steps[0]) else None
    if not isinstance(owner, int) or any(_sets_owner(part) for each in others for part in parts_of(each)):
        return steps

    def owned(value: Value) -> Value:
        if not isinstance(value, Expr):
            return value
        parts = [owned(each) for each in value.arguments]
        if value.operator == READ and (parts[0], *parts[2:]) == (SwitchVariable.PERMANENT, 0, ALL_BITS):
            return Expr("load_permanent", parts[1], owner)
        return Expr(value.operator, *parts, *([owner] if value.operator == "store_permanent" else []))

    changed = [owned(each) for each in others]
    return steps if changed == others else changed


def _sets_owner(value: Value) -> bool:
    return isinstance(value, Expr) and value.operator == "store" and value.arguments[1] == STORAGE_OWNER_REGISTER


def _applied(operator: int, left: Value, right: Value) -> Value:
    if operator == Op.STORE:
        return Expr("store", left, right)
    if operator == Op.STORE_PERMANENT:
        return Expr("store_permanent", left, right)
    if operator == Op.UNSIGNED_MIN and right == 1:
        return truth(left)
    if operator in _UNSIGNED:
        return _unsigned(operator, left, right)
    if operator not in _OPERATORS:
        raise Inexpressible(f"NML has no name for operator 0x{operator:02X} of a switch")
    return operate(_OPERATORS[operator], left, right)


def _unsigned(operator: int, left: Value, right: Value) -> Value:
    """An unsigned operation, where a signed one gives the same.

    NML has only the signed operators, which do for values without the top bit.
    """
    for value in (left, right):
        top = value if isinstance(value, int) else to_int32(value.arguments[-1]) if value.operator == READ else -1
        if top < 0:
            raise Inexpressible("a switch computes without sign, and NML with")
    return operate(_UNSIGNED[operator], left, right)


def _read_again(terms: Sequence[Term]) -> set[int]:
    """The terms that put a value in a scratch register for a later term to take."""
    found, wanted = set(), set()
    for index, term in reversed(list(enumerate(terms))):
        if term.variable == SwitchVariable.REGISTER and term.argument in SCRATCH_REGISTERS:
            wanted.add(term.argument)
        elif term.operator == Op.STORE and term.variable == SwitchVariable.ALL_ONES and term.mask in wanted:
            wanted.remove(term.mask)
            found.add(index)
    return found
