"""What JGRPP answers to a GRF's feature tests. OpenTTD leaves every result at 0."""

from collections.abc import Iterable

from nfogen.grf.actions import Action
from nfogen.grf.actions.control import Skip
from nfogen.grf.actions.extensions import Extensions, ResultPlace
from nfogen.grf.actions.properties import Properties
from nfogen.loader.scenarios.inputs import Factor, Input, Scenario
from nfogen.spec.jgrpp import VERSIONS, FeatureTest
from nfogen.spec.operations import Condition, LoadVariable
from nfogen.spec.rows import Wire

BIT_VARIABLES = (LoadVariable.PLATFORM, LoadVariable.PALETTE)


def version_input(test: FeatureTest) -> Input:
    """The input for the version of a feature. Its default is the version that we know, and later ones are higher."""
    return Input(Factor.JGRPP_FEATURE, label=test.name)


def result_bits(extensions: Extensions, scenario: Scenario, variable: int) -> int:
    """The bits that tests and mappings set in a variable."""
    places = (place for place in extensions.tests if place.variable == variable)
    return sum(1 << place.number for place in places if is_set(extensions, scenario, place))


def is_set(extensions: Extensions, scenario: Scenario, place: ResultPlace) -> bool:
    tests = extensions.tests.get(place, ()) if scenario.target.is_jgrpp else ()
    return any(test.holds_for(scenario.choices.get(version_input(test), test.known_version)) for test in tests)


def value_tested(action: Skip) -> ResultPlace | None:
    """The result that a skip asks about, if it compares `TEST_RESULTS` with one."""
    compares = action.variable == LoadVariable.TEST_RESULTS and action.condition in (Condition.EQUAL, Condition.UNEQUAL)
    return ResultPlace(action.variable, action.value) if compares and action.value else None


def open_inputs(extensions: Extensions, variable: int, bits: int) -> list[Input]:
    """The inputs behind these bits of a variable, where a later release of JGRPP may answer otherwise."""
    by_value = variable == LoadVariable.TEST_RESULTS
    places = (each for each in extensions.tests if each.variable == variable and (by_value or bits >> each.number & 1))
    return [version_input(test) for place in places for test in extensions.tests[place] if not test.is_settled]


def versions_to_try(source: Input, extensions: Iterable[Extensions]) -> list[int]:
    """The version of a feature that we know, and then each later one at which the answer to a test changes."""
    known = FeatureTest(source.label).known_version
    tests = (
        test for each in extensions for tests in each.tests.values() for test in tests if test.name == source.label
    )
    bounds = {bound for test in tests for bound in (test.lowest, test.highest + 1)}
    return [known, *sorted(bound for bound in bounds if bound > known and bound in VERSIONS)]


def is_unread(extensions: Extensions, data: bytes, action: Action) -> bool:
    """Whether a mapping that nfogen does not know may give a record another meaning in JGRPP."""
    if data[0] <= 0x03 and data[1] in extensions.unread_features:
        return True
    numbers = [each.number for each in action.properties] if isinstance(action, Properties) else []
    rows = (extensions.mapped.get((data[1], number)) for number in numbers)
    return any(row and row.wire is Wire.UNKNOWN for row in rows)
