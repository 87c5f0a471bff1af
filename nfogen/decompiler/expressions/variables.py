"""The variables that a switch can name, and how to find them in its expression."""

from functools import cache
from typing import NamedTuple

from nfogen.decompiler.expressions.algebra import operate
from nfogen.decompiler.expressions.expr import READ, Expr, Value
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import Bit, Variable
from nfogen.spec.variables import GLOBAL_VARIABLES

_NMLC_ITEM_ID = 24, 0xFF  # The shift and mask of the highest provided variable, of which nmlc keeps only a byte.
_MOST_STEPS = 3  # Of a row's `then`.


class NamedRead(NamedTuple):
    """A variable as a switch reads it."""

    row: Variable
    argument: Value | None


class SwitchVariables:
    """The variables of one scope. `conditions` are those that hold for the item, such as being a tram."""

    def __init__(self, feature: int, parent: bool, conditions: frozenset[Bit]) -> None:
        rows = (*GLOBAL_VARIABLES, *ITEM_FEATURES[feature].variables_of(parent))
        self._rows = [row for row in rows if not row.is_misnamed and (row.only_if is None or row.only_if in conditions)]
        self._provided = sorted(ITEM_FEATURES[feature].provided_variables, key=lambda row: row.size)
        self._by_form: dict[Value, Variable] = {}
        for row in self._rows:
            value: Value = Expr(READ, row.number, None, row.shift, row.mask)
            for operator, operand in row.then:
                value = operate(operator, value, operand)
            self._by_form.setdefault(value, row)
            match row.then:
                case (("&", mask),):  # A compiler reads it with that mask.
                    self._by_form.setdefault(Expr(READ, row.number, None, row.shift, mask), row)

    def find(self, value: Value) -> NamedRead | None:
        """The variable that gives just this value."""
        form, argument = _without_argument(value, _MOST_STEPS)
        return NamedRead(self._by_form[form], argument) if form in self._by_form else None

    def holding(self, variable: int, shift: int, mask: int) -> Variable | None:
        """A variable that has these bits among its own, unchanged."""
        return _holding(self._rows, variable, shift, mask)

    def provided(self, variable: int, argument: Value | None, shift: int, mask: int) -> Variable | None:
        """The same, among the variables that a compiler provides."""
        rows = [row for row in self._provided if (row.number, row.implied) == (variable, argument)]
        if rows and (shift, mask) == _NMLC_ITEM_ID:
            return max(rows, key=lambda row: row.shift)._replace(shift=shift, size=mask.bit_length())
        return _holding(rows, variable, shift, mask)


switch_variables = cache(SwitchVariables)


def _holding(rows: list[Variable], variable: int, shift: int, mask: int) -> Variable | None:
    fitting = (row for row in rows if row.number == variable and not row.then)
    return next((row for row in fitting if 0 <= shift - row.shift <= row.size - mask.bit_length()), None)


def _without_argument(value: Value, steps: int) -> tuple[Value, Value | None]:
    match value:
        case Expr(operator, (variable, argument, shift, mask)) if operator == READ:
            return Expr(READ, variable, None, shift, mask), argument
        case Expr(operator, (Expr() as left, *constants)) if steps and all(isinstance(each, int) for each in constants):
            form, argument = _without_argument(left, steps - 1)
            return Expr(operator, form, *constants), argument
    return value, None
