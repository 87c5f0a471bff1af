"""A switch's cases, and the values that it can compute."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nfogen.chains.arithmetic import signed
from nfogen.chains.evaluate import WIDTH_MASKS
from nfogen.grf.actions.groups import Range, Switch, Term
from nfogen.grf.places import Place
from nfogen.linter.context.loaded_game import listing
from nfogen.linter.subject import Subject
from nfogen.loader.features.tracktypes.tiles import TILE_VALUES
from nfogen.spec.features import FEATURES
from nfogen.spec.operations import SwitchOp, SwitchVariable
from nfogen.spec.originals import BUILT_IN_LABELS, CLIMATES
from nfogen.spec.variables import GLOBAL_VARIABLES

_ALWAYS_ZERO = 0x41
_OF_TYPES: dict[int, Sequence[int]] = {**TILE_VALUES, _ALWAYS_ZERO: (0,)}
_CLIMATE = 0x03
_CALENDAR = {"current_month": range(12), "current_day_of_month": range(31), "current_day_of_year": range(366)}
_PLACEHOLDER = (1, 0)  # nmlc's range for a switch that has only a default.


class Domain(NamedTuple):
    """`values` ascend."""

    name: str
    values: Sequence[int]
    is_setting: bool = False

    @property
    def text(self) -> str:
        first, last = self.values[0], self.values[-1]
        if first == last:
            return f"always {first}"
        is_gapless = isinstance(self.values, range) or last - first == len(self.values) - 1
        return f"from {first} to {last}" if is_gapless else listing([str(each) for each in self.values], "or")

    def meets(self, low: int, high: int) -> bool:
        if isinstance(self.values, range):
            return low <= self.values[-1] and self.values[0] <= high
        return any(low <= value <= high for value in self.values)


def cases_of(subject: Subject, entry: int, action: Switch) -> Iterator[tuple[Place, Range]]:
    """None of a switch that takes values from settings, or that a compiler made up."""
    span = subject.span(Place(subject.index, entry))
    if subject.is_patched(entry) or (not span and [each[1:] for each in action.ranges] == [_PLACEHOLDER]):
        return
    for index, case in enumerate(action.ranges):
        place = Place(subject.index, entry, ("range", index))
        if not span or subject.span(place) != span:
            yield place, case


def range_text(case: Range) -> str:
    return str(signed(case.low)) if case.low == case.high else f"{signed(case.low)}..{signed(case.high)}"


def domain_of(subject: Subject, action: Switch) -> Domain | None:
    *earlier, last = action.terms
    if last.adjust:
        return None
    if not earlier:
        return _of_variable(subject, action, last._replace(mask=last.mask & WIDTH_MASKS[action.kind]))
    if last.variable == SwitchVariable.ALL_ONES and not last.shift and last.mask:
        is_unsigned = len(earlier) == 1 and not earlier[0].adjust and earlier[0].mask <= WIDTH_MASKS[action.kind] >> 1
        if last.operator == SwitchOp.AND:
            return Domain("the value", range(last.mask + 1))
        if last.operator == SwitchOp.UNSIGNED_MODULO or (last.operator == SwitchOp.MODULO and is_unsigned):
            return Domain("the remainder", range(last.mask))
    return None


def _of_variable(subject: Subject, action: Switch, term: Term) -> Domain | None:
    feature = FEATURES.get(action.feature)
    rows = (*(feature.variables if feature else ()), *GLOBAL_VARIABLES)
    named = (row.name for row in rows if (row.number, row.shift, (1 << row.size) - 1) == (term.variable, *term[3:5]))
    word = next(named, "climate" if term.variable == _CLIMATE else "")
    name = f"`{word}`" if word else "the value"
    known = _OF_TYPES.get(term.variable) if action.feature in BUILT_IN_LABELS else None
    if known := range(len(CLIMATES)) if term.variable == _CLIMATE else known:
        return Domain(name, sorted({value >> term.shift & term.mask for value in known}))
    if term.variable == SwitchVariable.PARAMETER and term.argument not in subject.assigned_parameters:
        for setting in subject.program.header.settings.values():
            if (setting.parameter, setting.mask) == (term.argument, term.mask << term.shift) and setting.values:
                return Domain("the setting", setting.values, True) if setting.first_bit == term.shift else None
    return Domain(name, _CALENDAR.get(word, range(term.mask + 1)))
