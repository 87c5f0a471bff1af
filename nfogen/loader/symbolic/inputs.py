"""Every input of a load as an unknown, and the way back from their values to a scenario."""

from collections.abc import Sequence

from nfogen.chains.formulas import (
    ANY_VALUE,
    Assignment,
    Domain,
    Op,
    Symbolic,
    any_of,
    apply,
    choose,
    equal,
    less,
    negated,
    unknown,
    unknown_in,
    with_field,
)
from nfogen.chains.variables import DAYS_OF_YEAR, UNSETTLED, YEARS, date_formulas, unsettled
from nfogen.grf.actions.extensions import ResultPlace
from nfogen.loader.header import Header
from nfogen.loader.jgrpp import BIT_VARIABLES, version_input
from nfogen.loader.scenarios import environment
from nfogen.loader.scenarios.environment import GLOBAL
from nfogen.loader.scenarios.inputs import (
    CLIMATE,
    DAY,
    DRIVING_SIDE,
    LANGUAGE,
    PARAMETERS_SET,
    RELEASE_NUMBER,
    RELEASES,
    USUAL,
    YEAR,
    YEARS_PLAYED,
    Factor,
    Input,
    Scenario,
)
from nfogen.spec.jgrpp import VERSIONS, FeatureTest
from nfogen.spec.languages import LANGUAGE_NAMES
from nfogen.spec.operations import PARAMETERS, SETTING_PARAMETERS, LoadVariable
from nfogen.spec.originals import CLIMATES
from nfogen.spec.versions import RELEASE_CODES, release_code, release_number

_KNOWN_RELEASES = tuple(release_code(each) + patch for patch in range(5) for each in reversed(RELEASES))


class Inputs:
    """The unknowns that some GRFs share, when each is loaded alone."""

    def __init__(self, headers: Sequence[Header], base: Scenario) -> None:
        self._headers, self.base = headers, base
        self.climate = unknown(CLIMATE, range(len(CLIMATES)), USUAL[CLIMATE])
        self.language = unknown(LANGUAGE, tuple(sorted(LANGUAGE_NAMES)), base.language)
        self._year = unknown(YEAR, YEARS, USUAL[YEAR])
        self._release = unknown_in(Domain(RELEASE_NUMBER, RELEASE_CODES, release_code(base.version), _KNOWN_RELEASES))

    def variables(self, header: Header) -> dict[int, Symbolic]:
        """What a GRF reads from the game while it loads, by the numbers of Action 2."""
        changing = {number: unsettled(Input(Factor.GAME_VARIABLE, number), number) for number in UNSETTLED}
        return self.settled_variables(header) | changing | date_formulas(self._year, unknown(DAY, DAYS_OF_YEAR))

    def settled_variables(self, header: Header) -> dict[int, Symbolic]:
        side = unknown(DRIVING_SIDE, range(2), USUAL[DRIVING_SIDE])
        settled: dict[int, Symbolic] = {**environment.settled_variables(self.base, header)}
        for place in (each for each in header.extensions.tests if each.variable in BIT_VARIABLES):
            number = place.variable - GLOBAL
            settled[number] = with_field(settled[number], place.number, 1, self.is_answered(header, place))
        return settled | {
            LoadVariable.CLIMATE - GLOBAL: self.climate,
            LoadVariable.TRAFFIC_SIDE - GLOBAL: apply(Op.SHIFT_LEFT, side, environment.TRAFFIC_SIDE_BIT),
            LoadVariable.OPENTTD_VERSION - GLOBAL: with_field(release_number(0), 20, 0xFFF, self._release),
        }

    def is_answered(self, header: Header, place: ResultPlace) -> Symbolic:
        """Whether one of JGRPP's tests sets a result."""
        return any_of(map(self._holds, header.extensions.tests.get(place, ()))) if self.base.target.is_jgrpp else 0

    def _holds(self, test: FeatureTest) -> Symbolic:
        if test.is_settled:
            return int(test.holds_for(test.known_version))
        version = unknown(version_input(test), VERSIONS[test.known_version :], test.known_version)
        return negated(any_of((less(version, test.lowest), less(test.highest, version))))

    def is_older_than(self, code: int) -> Symbolic:
        return less(self._release, code)

    def game_setting(self, number: int) -> Symbolic:
        if number in environment.GAME_SETTINGS:
            row = environment.GAME_SETTINGS[number]
            return unknown(Input(Factor.GAME_SETTING, number), row.values, row.usual)
        if number != environment.STARTING_YEAR:
            return environment.SPRITE_BASES.get(number, 0)
        earliest = apply(Op.ADD, unknown(YEARS_PLAYED, YEARS), 1920)
        return choose(less(self._year, earliest), 0, apply(Op.SUBTRACT, self._year, earliest))

    def parameters(self, header: Header) -> list[Symbolic]:
        """What a GRF's parameters hold before it runs."""
        declared = {setting.parameter for each in self._headers for setting in each.settings.values()}
        values = [
            unknown(Input(Factor.PARAMETER, number)) if number < SETTING_PARAMETERS and number not in declared else 0
            for number in range(PARAMETERS)
        ]
        for number, setting in sorted(header.settings.items()):
            mask = setting.mask >> setting.first_bit
            values[setting.parameter] = with_field(
                values[setting.parameter], setting.first_bit & 31, mask, self._setting(number)
            )
        return values

    def is_set(self, header: Header, number: int) -> Symbolic:
        """Whether a parameter counts as set before the GRF runs, because it or a later one has a value."""
        if header.has_defaults and any(each.parameter >= number for each in header.settings.values()):
            return 1
        listed = less(number, unknown(PARAMETERS_SET, range(SETTING_PARAMETERS + 1)))
        return any_of((listed, *(negated(equal(value, 0)) for value in self.parameters(header)[number:])))

    def scenario(self, state: Assignment) -> Scenario:
        """The scenario in which the inputs have these values. Other unknowns are left out."""
        choices = {source: value for source, value in state.items() if isinstance(source, Input)}
        for number in {number for header in self._headers for number in header.settings} if choices else ():
            if len(set(defaults := self._defaults(number))) > 1:  # Else each side would take its own.
                choices.setdefault(Input(Factor.SETTING, number), defaults[0])
        return self.base.choose(choices)._replace(language=choices.get(LANGUAGE, self.base.language))

    def _defaults(self, number: int) -> list[int]:
        return [each.settings[number].default for each in self._headers if number in each.settings]

    def _setting(self, number: int) -> Symbolic:
        """It can have every value that any of the GRFs offers."""
        offered = [each.settings[number].values for each in self._headers if number in each.settings]
        bounds = [*self._defaults(number), *(bound for each in offered if each for bound in (each[0], each[-1]))]
        return unknown(Input(Factor.SETTING, number), ANY_VALUE[min(bounds) : max(bounds) + 1], bounds[0])
