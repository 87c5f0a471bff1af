"""A switch's cases, and the values that it can compute."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from nfogen.chains.arithmetic import signed
from nfogen.chains.evaluate import WIDTH_MASKS
from nfogen.chains.variables import Situation
from nfogen.grf.actions.groups import Range, Switch, Term
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.words import listing
from nfogen.loader.scenarios.environment import GLOBAL
from nfogen.loader.scenarios.inputs import RELEASES
from nfogen.spec.features import FEATURES
from nfogen.spec.operations import LoadVariable, SwitchOp, SwitchVariable
from nfogen.spec.originals import CLIMATES
from nfogen.spec.rows import Variable
from nfogen.spec.variables import GLOBAL_VARIABLES

_CLIMATE = LoadVariable.CLIMATE - GLOBAL
_PARENT_SCOPE = 2  # A bit of a switch's kind.
_PLACEHOLDER = (1, 0)  # nmlc's range for a switch that has only a default.


class SwitchValues(NamedTuple):
    """The values that a switch can compute, ascending."""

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


def cases_of(file: LintedFile, entry: int, action: Switch) -> Iterator[tuple[Place, Range]]:
    """The cases that the author wrote: none that take values from settings, or that a compiler made up."""
    span = file.span(Place(file.index, entry))
    if file.is_patched(entry) or (not span and [(each.low, each.high) for each in action.ranges] == [_PLACEHOLDER]):
        return
    for index, case in enumerate(action.ranges):
        place = Place(file.index, entry, ("range", index))
        if not span or file.span(place) != span:
            yield place, case


def remove_case(site: Site) -> Offers:
    yield site.offer("Remove this case", site.remove_line(site.at))


def range_text(case: Range) -> str:
    return str(signed(case.low)) if case.low == case.high else f"{signed(case.low)}..{signed(case.high)}"


def domain_of(file: LintedFile, action: Switch) -> SwitchValues | None:
    *earlier, last = action.terms
    if last.adjust:
        return None
    if not earlier:
        return _of_variable(file, action, last._replace(mask=last.mask & WIDTH_MASKS[action.kind]))
    if last.variable == SwitchVariable.ALL_ONES and not last.shift and last.mask:
        is_unsigned = len(earlier) == 1 and not earlier[0].adjust and earlier[0].mask <= WIDTH_MASKS[action.kind] >> 1
        if last.operator == SwitchOp.AND:
            return SwitchValues("the value", range(last.mask + 1))
        if last.operator == SwitchOp.UNSIGNED_MODULO or (last.operator == SwitchOp.MODULO and is_unsigned):
            return SwitchValues("the remainder", range(last.mask))
    return None


def _of_variable(file: LintedFile, action: Switch, term: Term) -> SwitchValues | None:
    feature = FEATURES.get(action.feature)
    row = _rows(action.feature, bool(action.kind & _PARENT_SCOPE)).get((term.variable, term.shift, term.mask))
    name = f"`{row.name}`" if row else "the value"
    if term.variable == _CLIMATE:
        return SwitchValues("`climate`", _bits_read(term, range(len(CLIMATES))))
    is_own = not (feature and feature.has_parent and action.kind & _PARENT_SCOPE)  # A parent may be another feature.
    if feature and is_own and (listed := Situation(feature.number, RELEASES[-1]).values(term.variable)):
        return SwitchValues(name, _bits_read(term, listed))
    if term.variable == SwitchVariable.PARAMETER and term.argument not in file.assigned_parameters:
        for setting in file.program.header.settings.values():
            if (setting.parameter, setting.mask) == (term.argument, term.mask << term.shift) and setting.values:
                return SwitchValues("the setting", setting.values, True) if setting.first_bit == term.shift else None
    if row and row.values and not row.then and (is_own or row in GLOBAL_VARIABLES):
        return SwitchValues(name, row.values)
    return SwitchValues(name, range(term.mask + 1))


@cache
def _rows(number: int, of_parent: bool) -> Mapping[tuple[int, int, int], Variable]:
    """A feature's variables, by number, shift and mask."""
    rows = (*(FEATURES[number].variables_of(of_parent) if number in FEATURES else ()), *GLOBAL_VARIABLES)
    return {(row.number, row.shift, row.mask): row for row in reversed(rows)}


def _bits_read(term: Term, values: Sequence[int]) -> list[int]:
    return sorted({value >> term.shift & term.mask for value in values})
