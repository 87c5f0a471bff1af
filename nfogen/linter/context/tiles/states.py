"""The variables of an item that is drawn with layouts, as unknowns. Few are worked out, and the rest are not exact."""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.chains.formulas import ANY_VALUE, Symbolic, unknown, with_field
from nfogen.chains.nodes import RANDOM_BITS
from nfogen.chains.variables import LAST_GLOBAL, SELF, Situation, when_lacking
from nfogen.linter.context.layouts import UnknownName
from nfogen.spec.rows import Variable

_SLOPES = (*range(15), 23, 27, 29, 30)
_OF_ANY_VALUE = ("construction_state", "pseudo_random_bits")


class TileStates(NamedTuple):
    """All that decides what one item's chain can read."""

    situation: Situation
    views: int
    frames: int

    def read(self, scope: int, variable: int, *arguments: Symbolic) -> Symbolic | None:
        situation = self.situation
        if variable == RANDOM_BITS:
            return 0 if situation.in_purchase_list else self._random_bits(scope)
        if not situation.has(scope, variable):
            return when_lacking(variable)
        if situation.in_purchase_list and scope == SELF and variable in situation.feature.purchase_values:
            return situation.feature.purchase_values[variable]
        rows = situation.rows(variable, scope) if variable > LAST_GLOBAL else ()
        words = f"`{rows[0].name}`" if len(rows) == 1 else f"variable 0x{variable:02X}"
        value = unknown(
            UnknownName(words if scope == SELF else f"the parent's {words}", is_exact=False), ANY_VALUE, 0, *arguments
        )
        known = [(row, found) for row in rows if (found := self._values(row, scope == SELF and not arguments))]
        value = 0 if known and len(known) == len(rows) else value
        for row, (values, is_exact) in known:
            part = unknown(UnknownName(f"`{row.name}`", is_exact=is_exact), values, values[0], *arguments)
            value = with_field(value, row.shift, row.mask, part)
        return value

    def _random_bits(self, scope: int) -> Symbolic:
        if scope != SELF:
            return unknown(UnknownName("the parent's `random_bits`", is_exact=False))
        value: Symbolic = 0
        for row in self.situation.rows(RANDOM_BITS):
            if row.shift:  # The low byte has the triggers that wait.
                part = unknown(UnknownName(f"`{row.name}`"), range(row.mask + 1))
                value = with_field(value, row.shift, row.mask, part)
        return value

    def _values(self, row: Variable, is_own: bool) -> tuple[Sequence[int], bool] | None:
        """All that a variable can be, and whether a player can meet each value."""
        if is_own and row.name == "view":
            return range(self.views), True
        if is_own and row.name == "animation_frame":
            return range(self.frames), False
        if is_own and row.name in _OF_ANY_VALUE:
            return range(row.mask + 1), not self.situation.in_purchase_list
        if row.names == "SLOPE_":
            return _SLOPES, False
        return (row.values, False) if row.values and not row.then else None
