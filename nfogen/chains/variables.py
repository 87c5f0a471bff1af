"""The model of variables: which ones the game answers in a situation, and what values they can have."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

from nfogen.chains.formulas import ANY_VALUE, Op, Symbolic, apply, choose, equal, less, unknown, with_field
from nfogen.chains.nodes import OTHER_VEHICLE, RANDOM_BITS, Read
from nfogen.spec.dates import DAYS_TO_1920, MAX_YEAR, from_days, to_days
from nfogen.spec.features import FEATURES
from nfogen.spec.operations import MORE_CALLBACK_INFO, SwitchVariable
from nfogen.spec.rows import Bit, Feature, Variable, applies
from nfogen.spec.variables import TABLES
from nfogen.spec.versions import Version

SELF, PARENT, RELATIVE = range(3)  # A relative scope also has its direction, from bit 8.
OTHER = 0x10  # Added to a scope, for what `OTHER_VEHICLE` reads.
LAST_GLOBAL = 0x24
DATE_VARIABLES = (0x00, 0x01, 0x02, 0x23, 0x24)
# Those that follow the clock or the player's options, with a usual value.
UNSETTLED = {0x09: 0, 0x0A: 0, 0x0F: 0x080808, 0x12: 1, 0x1B: 0x3F, 0x20: 0xFF}
CHANGING_GLOBALS = frozenset((*DATE_VARIABLES, *UNSETTLED))
USUAL_YEAR = 2000
USUAL_DATE = to_days(USUAL_YEAR, 1, 1)
YEARS, DAYS_OF_YEAR = range(MAX_YEAR + 1), range(366)
_DATES = range(to_days(MAX_YEAR, 12, 31) + 1)
_UNSETTLED_VALUES = {0x09: range(1 << 16), 0x0A: range(1 << 16), 0x12: range(3), 0x1B: range(0x40), 0x20: range(0x100)}
_MONTH_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30)
_LAST_OLD_YEAR = 2090
_OF_CALLBACKS = (SwitchVariable.CALLBACK, SwitchVariable.CALLBACK_INFO, MORE_CALLBACK_INFO)


class StateKey(NamedTuple):
    """One variable of one scope, as the name of an unknown."""

    scope: int
    number: int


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
    site_variables: frozenset[int] | None = None  # As a `Callback` has them.
    sees_others: bool = True  # Whether the callback can read `OTHER_VEHICLE`.

    @property
    def feature(self) -> Feature:
        return FEATURES[self.feature_number]

    def rows(self, number: int, scope: int = SELF) -> Sequence[Variable]:
        """The named parts of a variable."""
        return _rows(self, scope & ~OTHER == PARENT).get(number, ())

    def has(self, scope: int, number: int) -> bool:
        """Whether the game answers a variable here, beyond those that are fixed for a whole game."""
        return _is_answered(self, scope, number)

    def _has(self, scope: int, number: int) -> bool:
        feature = self.feature
        if number in CHANGING_GLOBALS:
            return True
        if number == OTHER_VEHICLE and not self.sees_others:
            return False
        if number > LAST_GLOBAL and scope == PARENT and feature.parent:
            is_named = any(row.number == number for row in feature.parent.variables)
            has_parent = not self.in_purchase_list or self.site_variables is not None
            return has_parent and (is_named or number in feature.parent.unnamed_variables)
        if number in (self.site_variables or ()):
            return True
        if number > LAST_GLOBAL and feature.unnamed_variables is not None and number not in feature.unnamed_variables:
            is_known = any(row.since <= self.version for row in self.rows(number))
            return is_known and (not self.in_purchase_list or number in feature.purchase_variables)
        if feature.lists_all_variables:
            is_known = any(row.since <= self.version for row in self.rows(number))
            return is_known and (scope == SELF or feature.has_parent)
        return not self.in_purchase_list or number in feature.purchase_variables or number <= LAST_GLOBAL

    def values(self, number: int) -> Sequence[int]:
        """Every value of a variable, if its rows list them."""
        return _listed_values(self).get(number, ())

    def reading(self, scope: int, number: int, *arguments: Symbolic) -> Symbolic:
        """A variable that the game has here, as an unknown."""
        if number in DATE_VARIABLES:
            return _today()[number]
        if number in UNSETTLED:
            return unsettled(StateKey(SELF, number), number)
        if self.in_purchase_list and scope == SELF and number in self.feature.purchase_values:
            return self.feature.purchase_values[number]
        key, rows = StateKey(scope, number), self.rows(number, scope)
        if any(row.is_date and row.size == 32 and not row.then for row in rows):
            return unknown(key, _DATES, USUAL_DATE, *arguments)
        if values := self.values(number):
            return unknown(key, values, values[0], *arguments)
        value = unknown(key, ANY_VALUE, 0, *arguments)
        for row in (row for row in rows if row.values and not row.then):
            value = with_field(
                value, row.shift, row.mask, unknown((key, row.shift), row.values, row.values[0], *arguments)
            )
        return value

    def constants(self) -> dict[Read, int]:
        """The variables that have only one value here."""
        found = {number: values[0] for number, values in _listed_values(self).items() if len(values) == 1}
        if self.feature.has_callback_info:
            found[SwitchVariable.CALLBACK] = 0
        elif not self.feature.callbacks:
            found |= dict.fromkeys(map(int, _OF_CALLBACKS), 0)
        return {(number, 0): value for number, value in found.items()}

    def without_tile(self) -> dict[Read, int]:
        """What a layer reads that is asked for no tile."""
        return {(number, 0): 0 for number in _listed_values(self)}

    def table_of_argument(self, number: int, scope: int = SELF) -> str | None:
        return next((row.argument for row in self.rows(number, scope) if row.argument in TABLES), None)


_is_answered = cache(Situation._has)


def unsettled(name: Hashable, number: int) -> Symbolic:
    return unknown(name, _UNSETTLED_VALUES.get(number, ANY_VALUE), UNSETTLED[number])


def date_formulas(year: Symbolic, day_of_year: Symbolic) -> dict[int, Symbolic]:
    """`date_variables` for a date that is not known. Day 365 of a common year counts as its last."""

    def multiples_before(period: int) -> Symbolic:
        return apply(Op.DIVIDE, apply(Op.ADD, year, period - 1), period)

    def divides(period: int) -> Symbolic:
        return equal(apply(Op.MODULO, year, period), 0)

    def since(value: Symbolic, start: int) -> Symbolic:
        return choose(less(value, start), 0, apply(Op.SUBTRACT, value, start))

    is_leap = choose(divides(100), divides(400), divides(4))
    day_of_year = choose(less(day_of_year, 365), day_of_year, apply(Op.ADD, is_leap, 364))
    leap_days = apply(Op.SUBTRACT, apply(Op.ADD, multiples_before(4), multiples_before(400)), multiples_before(100))
    date = apply(Op.ADD, apply(Op.ADD, apply(Op.MULTIPLY, year, 365), leap_days), day_of_year)
    month_and_day = with_field(0, 8, 0x1F, day_of_year)
    for month, days_before in enumerate(accumulate(_MONTH_LENGTHS), 1):
        start = apply(Op.ADD, days_before, is_leap if month > 1 else 0)
        within = with_field(month, 8, 0x1F, apply(Op.SUBTRACT, day_of_year, start))
        month_and_day = choose(less(day_of_year, start), month_and_day, within)
    return {
        0x00: since(date, DAYS_TO_1920),
        0x01: since(choose(less(year, _LAST_OLD_YEAR), year, _LAST_OLD_YEAR), 1920),
        0x02: with_field(with_field(month_and_day, 15, 1, is_leap), 16, 0x1FF, day_of_year),
        0x23: date,
        0x24: year,
    }


@cache
def _today() -> dict[int, Symbolic]:
    return date_formulas(unknown("this year", YEARS, USUAL_YEAR), unknown("today", DAYS_OF_YEAR))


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
def _rows(situation: Situation, of_parent: bool = False) -> Mapping[int, list[Variable]]:
    found: dict[int, list[Variable]] = {}
    for row in situation.feature.variables_of(of_parent):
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
