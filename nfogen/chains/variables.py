"""The model of variables: which ones the game answers in a situation, and what values they can have."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from nfogen.chains.nodes import RANDOM_BITS, Read
from nfogen.spec.dates import DAYS_TO_1920, from_days, to_days
from nfogen.spec.features import FEATURES
from nfogen.spec.operations import MORE_CALLBACK_INFO, SwitchVariable
from nfogen.spec.rows import Bit, Feature, Variable, applies
from nfogen.spec.variables import TABLES
from nfogen.spec.versions import Version

SELF, PARENT, RELATIVE = range(3)  # A relative scope also has the vehicle's direction and distance, from bit 8.
LAST_GLOBAL = 0x24
DATE_VARIABLES = (0x00, 0x01, 0x02, 0x23, 0x24)
# Those that follow the clock or the player's options, with a usual value.
UNSETTLED = {0x09: 0, 0x0A: 0, 0x0F: 0x080808, 0x12: 1, 0x1B: 0x3F, 0x20: 0xFF}
CHANGING_GLOBALS = frozenset((*DATE_VARIABLES, *UNSETTLED))
USUAL_DATE = to_days(2000, 1, 1)
_LAST_OLD_YEAR = 2090
_OF_CALLBACKS = (SwitchVariable.CALLBACK, SwitchVariable.CALLBACK_INFO, MORE_CALLBACK_INFO)


class StateKey(NamedTuple):
    """One value that a chain can read from the game."""

    scope: int
    number: int
    argument: int = 0


State = dict[StateKey, int]


def date_variables(date: int) -> dict[int, int]:
    year, month, day = from_days(date)
    day_of_year = date - to_days(year, 1, 1)
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return {
        0x00: max(date - DAYS_TO_1920, 0),
        0x01: min(max(year, 1920), _LAST_OLD_YEAR) - 1920,
        0x02: month - 1 | day - 1 << 8 | is_leap << 15 | day_of_year << 16,
        0x23: date,
        0x24: year,
    }


class Situation(NamedTuple):
    """Whose chain the game follows, and where: all that decides which variables there are."""

    feature_number: int
    version: Version
    in_purchase_list: bool = False
    holds: frozenset[Bit] = frozenset()  # The conditions of the feature's rows that the item meets.

    @property
    def feature(self) -> Feature:
        return FEATURES[self.feature_number]

    def rows(self, number: int) -> Sequence[Variable]:
        """The named parts of a variable."""
        return _rows(self).get(number, ())

    def has(self, scope: int, number: int) -> bool:
        """Whether the game answers a variable here, beyond those that are fixed for a whole game."""
        feature = self.feature
        if number in CHANGING_GLOBALS:
            return True
        if feature.lists_all_variables:
            is_known = any(row.since <= self.version for row in self.rows(number))
            return is_known and (scope == SELF or feature.has_parent)
        return not self.in_purchase_list or number in feature.purchase_variables or number <= LAST_GLOBAL

    def values(self, number: int) -> Sequence[int]:
        """Every value of a variable, if its rows list them."""
        return _listed_values(self).get(number, ())

    def usual(self, number: int) -> int:
        """The value that a variable has when nothing is said about it."""
        if number in DATE_VARIABLES:
            return _USUAL_DATE_VARIABLES[number]
        return USUAL_DATE if any(row.is_date for row in self.rows(number)) else 0

    def constants(self) -> dict[Read, int]:
        """The variables that have only one value here."""
        found = {number: values[0] for number, values in _listed_values(self).items() if len(values) == 1}
        if not self.feature.callbacks:
            found |= dict.fromkeys(map(int, _OF_CALLBACKS), 0)
        return {(number, 0): value for number, value in found.items()}

    def table_of_argument(self, number: int) -> str | None:
        return next((row.argument for row in self.rows(number) if row.argument in TABLES), None)


_USUAL_DATE_VARIABLES = date_variables(USUAL_DATE)


def item_situation(
    feature: Feature, version: Version, in_purchase_list: bool, stored: Callable[[int], object]
) -> Situation:
    """The situation of one item, whose properties `stored` gives by number."""
    holds = frozenset(row.only_if for row in feature.variables if row.only_if and applies(row.only_if, stored))
    return Situation(feature.number, version, in_purchase_list, holds)


def when_lacking(number: int) -> int | None:
    """What a chain reads from a variable that the game lacks. None makes a switch take its first case."""
    return 0 if number == RANDOM_BITS else None


@cache
def _rows(situation: Situation) -> Mapping[int, list[Variable]]:
    found: dict[int, list[Variable]] = {}
    for row in situation.feature.variables:
        if row.in_game and (row.only_if is None or row.only_if in situation.holds):
            found.setdefault(row.number, []).append(row)
    return found


@cache
def _listed_values(situation: Situation) -> Mapping[int, tuple[int, ...]]:
    """The values of whole variables. They are known only where the rows are complete: other bits could be anything."""
    return {
        number: tuple(map(sum, product(*([value << row.shift for value in row.values] for row in rows))))
        for number, rows in _rows(situation).items()
        if situation.feature.lists_all_variables and all(row.values for row in rows)
    }
