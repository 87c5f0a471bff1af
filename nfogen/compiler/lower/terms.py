"""A switch's expression as a chain of terms. The game keeps one running value, so the rest waits in registers."""

from collections.abc import Callable, Iterable

from nfogen.compiler.expressions.operators import ALL_BITS, SWAPPED, is_pure, size_of, truth
from nfogen.compiler.expressions.values import Argument, Node, Number, Operation, Read, Reference, String, Ternary
from nfogen.compiler.lower.loadtime import PendingRecord
from nfogen.compiler.output import Field, Group, Link
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.groups import Term
from nfogen.grf.fields import new_tuple
from nfogen.spec.operations import FIRST_SCRATCH_REGISTER, LAST_SCRATCH_REGISTER, SwitchOp, SwitchVariable

Op = SwitchOp
_ADD, _TAKE, _ALL_ONES = Op.ADD, Op.TAKE, SwitchVariable.ALL_ONES  # Python 3.11 is slow to find an enum's member.
# Each operator's instruction, then instructions on constants. A comparison gives 0, 1 or 2.
_INSTRUCTIONS: dict[str, tuple[SwitchOp, *tuple[tuple[SwitchOp, int], ...]]] = {
    "+": (Op.ADD,),
    "-": (Op.SUBTRACT,),
    "*": (Op.MULTIPLY,),
    "/": (Op.DIVIDE,),
    "%": (Op.MODULO,),
    "&": (Op.AND,),
    "|": (Op.OR,),
    "^": (Op.XOR,),
    "<<": (Op.SHIFT_LEFT,),
    ">>": (Op.SHIFT_RIGHT,),
    ">>>": (Op.UNSIGNED_SHIFT_RIGHT,),
    "min": (Op.MIN,),
    "max": (Op.MAX,),
    "rotate": (Op.ROTATE,),
    "store": (Op.STORE,),
    "store_permanent": (Op.STORE_PERMANENT,),
    "CMP": (Op.COMPARE,),
    "UCMP": (Op.UNSIGNED_COMPARE,),
    "hasbit": (Op.UNSIGNED_SHIFT_RIGHT, (Op.AND, 1)),
    "==": (Op.COMPARE, (Op.AND, 1)),
    "!=": (Op.COMPARE, (Op.AND, 1), (Op.XOR, 1)),
    "<": (Op.COMPARE, (Op.MIN, 1), (Op.XOR, 1)),
    "<=": (Op.COMPARE, (Op.XOR, 2), (Op.MIN, 1)),
    ">": (Op.COMPARE, (Op.SUBTRACT, 1), (Op.MAX, 0)),
    ">=": (Op.COMPARE, (Op.MIN, 1)),
}


class WrittenGroup(Node):
    """A group that is already in the output: as a result it is led to, and in an expression it is called."""

    def __init__(self, group: Group) -> None:
        self.group = group


class Registers:
    """The scratch registers of one block: above those of all that it calls, its arguments, then a stack."""

    def __init__(self, floor: int, arguments: int, at: int) -> None:
        self.first_argument = max(floor, FIRST_SCRATCH_REGISTER)
        self.next = self.top = self.first_argument
        self._at = at
        for _ in range(arguments):
            self.take()

    def take(self) -> int:
        if self.next >= LAST_SCRATCH_REGISTER:
            hint = "Split the expression, or call fewer switches inside each other."
            raise SourceError("this needs more registers than the game has", self._at, hint)
        self.next += 1
        self.top = max(self.top, self.next)
        return self.next - 1


class TermWriter:
    """Writes an expression as the terms of one switch.

    `procedure` gives the group to call for a reference, or for a choice whose branches store something.
    """

    def __init__(
        self,
        pending: PendingRecord,
        registers: Registers,
        procedure: Callable[[Reference | Ternary | WrittenGroup], Group],
        string_id: Callable[[String, bool], int],
    ) -> None:
        self._pending = pending
        self._registers = registers
        self._procedure = procedure
        self._string_id = string_id
        self._terms: list[Term] = []
        self._late: list[tuple[int, str, Field]] = []
        self._storing = 0

    def linked(self, link: Link) -> tuple[Term, ...]:
        if not self._late:
            return tuple(self._terms)
        terms = self._terms.copy()
        for index, name, field in self._late:
            value = link(field)
            terms[index] = (
                terms[index]._replace(mask=value) if name == "mask" else terms[index]._replace(argument=value)
            )
        return tuple(terms)

    def evaluate(self, value: Number) -> None:
        """Leave the value as the running value."""
        held = self._registers.next
        if _is_one_term(value):
            self._term(_TAKE, value)
        elif isinstance(value, Operation):
            self._operation(value)
        elif isinstance(value, Ternary) and is_pure(value.yes) and is_pure(value.no):
            self._choice(value)
        else:
            assert isinstance(value, Reference | Ternary | WrittenGroup)
            group = self._pending.use(self._procedure(value))
            self.pass_arguments((isinstance(value, Reference) and value.arguments) or [], group)
            self._late.append((len(self._terms), "argument", group))
            self._term(Op.TAKE, Read(SwitchVariable.PROCEDURE, 0))
        self._registers.next = held

    def pass_arguments(self, arguments: list[Number], callee: Group) -> None:
        """Store arguments in the registers where `callee` reads them.

        A later argument may call the same switch, so the computed ones wait in our own registers first.
        """
        held = self._registers.next
        values = [a if _is_one_term(a) or a is arguments[-1] else self._in_register(a) for a in arguments]
        for index in reversed(range(len(values))):
            self.evaluate(values[index])
            self._term(Op.STORE, callee.first_argument + index)
        self._registers.next = held

    def store_each(self, values: Iterable[tuple[Number, int]]) -> None:
        """Store values in their registers, in order. So a missing variable keeps only the later ones from being set."""
        for value, register in values:
            self.evaluate(value)
            self._term(Op.STORE, register)

    def _operation(self, operation: Operation) -> None:
        operator, left, right = operation.operator, operation.left, operation.right
        if operator == "then":
            self.evaluate(left)
            self.evaluate(right)
        elif operator == "keep":
            kept = self._in_register(left)
            self.evaluate(right)
            self.evaluate(kept)
        elif operator == "abs":
            magnitude = self._in_register(left)
            self._term(Op.MULTIPLY, -1)
            self._term(Op.MAX, magnitude)
        elif (operator, right) == ("!=", 0):
            self.evaluate(left)
            self._term(Op.UNSIGNED_MIN, 1)
        else:
            self._storing += operator == "store"
            operator, operand = self._operands(operator, left, right)
            instruction, *rest = _INSTRUCTIONS[operator]
            self._term(instruction, operand)
            self._storing -= operator == "store"
            for instruction, constant in rest:
                self._term(instruction, constant)

    def _operands(self, operator: str, left: Number, right: Number) -> tuple[str, Number]:
        """Leave one operand as the running value. Returns the operator that applies, and the other as one term."""
        if not _is_one_term(right):
            if size_of(left) <= size_of(right) or not (is_pure(left) and is_pure(right)):
                right = self._in_register(right)  # The right one first, as nmlc does; it shows when either stores.
            else:
                left = self._in_register(left)
                if operator in SWAPPED:
                    self.evaluate(right)
                    return SWAPPED[operator], left
                right = self._in_register(right)
        self.evaluate(left)
        return operator, right

    def _choice(self, choice: Ternary) -> None:
        """Evaluate a `?:`. The game cannot branch among terms, so this is `no + guard * (yes - no)`."""
        guard, yes, no = truth(choice.guard, self._pending.at), choice.yes, choice.no
        if isinstance(yes, int) and isinstance(no, int):
            self.evaluate(guard)
            self._term(Op.MULTIPLY, yes - no)
        else:
            if not is_pure(guard) or size_of(guard) >= size_of(no):
                guard = self._in_register(guard)
            no = no if _is_one_term(no) else self._in_register(no)
            guard = guard if _is_one_term(guard) else self._in_register(guard)
            self.evaluate(yes)
            self._term(Op.SUBTRACT, no)
            self._term(Op.MULTIPLY, guard)
        self._term(Op.ADD, no)

    def _in_register(self, value: Number) -> Read:
        """Evaluate into a register that stays ours until the enclosing `evaluate` ends."""
        self.evaluate(value)
        register = self._registers.take()
        self._term(Op.STORE, register)
        return Read(SwitchVariable.REGISTER, register)

    def _term(self, instruction: SwitchOp, value: Number) -> None:
        instruction = instruction if self._terms else _ADD
        if isinstance(value, Argument):
            value = Read(SwitchVariable.REGISTER, self._registers.first_argument + value.index)
        if isinstance(value, Read):
            term = instruction, value.variable, value.argument, value.shift, value.mask, 0, None, None
            self._terms.append(new_tuple(Term, term))
            return
        if isinstance(value, String):
            value = self._string_id(value, self._storing > 0)
        elif isinstance(value, Node):
            self._late.append((len(self._terms), "mask", self._pending.field(value, 4)))
            value = 0
        self._terms.append(new_tuple(Term, (instruction, _ALL_ONES, None, 0, value & ALL_BITS, 0, None, None)))


def _is_one_term(value: Number) -> bool:
    return isinstance(value, (int, Read, Argument, String)) or value.at_load
