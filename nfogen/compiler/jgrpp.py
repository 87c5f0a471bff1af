"""The feature tests and mapped properties that a source asks of JGRPP, and the errors for its other additions."""

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from itertools import count

from nfogen.compiler.expressions.checks import constant, expect_count, zero_ended
from nfogen.compiler.expressions.operators import combine
from nfogen.compiler.expressions.values import Number, Parameter, Test, Value
from nfogen.diagnostics import SourceError, did_you_mean
from nfogen.grf.actions.extensions import Extensions, ResultPlace, chunk_for_property, chunk_for_test, is_extension
from nfogen.grf.actions.texts import Chunk, Information
from nfogen.spec import jgrpp
from nfogen.spec.jgrpp import CAN_MAP_PROPERTIES, FEATURE_VERSIONS, RESULT_BITS, TEST_FUNCTION, FeatureTest
from nfogen.spec.operations import Condition, LoadVariable
from nfogen.spec.rows import Property
from nfogen.syntax import ast

TEST_FORM = f'{TEST_FUNCTION}("name", lowest, highest)'


class JgrppRequests:
    """Gives each test its result and each property its number. What `raw` blocks ask for is used again."""

    def __init__(self) -> None:
        self.chunks: list[Chunk] = []  # Those that the compiler must write.
        self.first_at = 0
        self._all = Extensions()
        self._results: dict[FeatureTest, ResultPlace] = {}

    def claim(self, action: Information) -> None:
        """Takes note of a `raw` record."""
        for chunk in filter(is_extension, action.nodes):
            self._all.read(chunk, 0)
        self._results = {test: place for place in self._all.tests if (test := self._all.test_at(*place))}

    @property
    def has_tests(self) -> bool:
        return bool(self._all.tests)

    def answer(self, test: FeatureTest, at: int) -> Number:
        """The value that is 1 if the test holds."""
        if test not in self._results:
            self._results[test] = self._free_result(test)
            self._add(chunk_for_test(test, self._results[test]), at)
        variable, number = self._results[test]
        if variable == LoadVariable.TEST_RESULTS:
            return Test(int(variable), Condition.UNEQUAL, number, wanted=False)
        return combine("hasbit", Parameter(int(variable)), number, at)

    def numbered(self, feature: int, row: Property, at: int) -> Property:
        """A mapped property's row, with the number that it has in this GRF."""
        own = {number: each for (owner, number), each in self._all.mapped.items() if owner == feature}
        number = next((number for number, each in own.items() if each is row), None)
        if number is None:
            number = next((each for each in jgrpp.MAPPED_NUMBERS if each not in own), None)
            if number is None:
                raise SourceError(f"no property number is free for `{row.name}`", at, "Map fewer in `raw` blocks.")
            self._add(chunk_for_property(row, feature, number), at)
        return row._replace(number=number)

    def _add(self, chunk: Chunk, at: int) -> None:
        self.first_at = self.first_at if self.chunks else at
        self.chunks.append(chunk)
        self._all.read(chunk, 0)

    def _free_result(self, test: FeatureTest) -> ResultPlace:
        bits = [jgrpp.MAPPING_BIT] if test == CAN_MAP_PROPERTIES else []
        for bit in (*bits, *range(jgrpp.FIRST_TEST_BIT, RESULT_BITS.stop)):
            if (place := ResultPlace(LoadVariable.PLATFORM, bit)) not in self._all.tests:
                return place
        values = (ResultPlace(LoadVariable.TEST_RESULTS, value) for value in count(jgrpp.FIRST_TEST_VALUE))
        return next(place for place in values if place not in self._all.tests)


def feature_test(arguments: list[Value], at: int) -> FeatureTest:
    """The test that a call of `extended_feature_test` makes."""
    expect_count(arguments, 1, 3, TEST_FORM, at)
    versions = (constant(each, at, "a version", jgrpp.VERSIONS) for each in arguments[1:])
    return FeatureTest(zero_ended(arguments[0], at, "the feature's name"), *versions)


def check_test(test: FeatureTest, at: int, warn: Callable[[str, int, str], None]) -> None:
    name = test.name.decode("latin-1")
    if test.name not in FEATURE_VERSIONS:
        hint = did_you_mean(name, map(bytes.decode, FEATURE_VERSIONS), "Check its spelling, unless it is a new one.")
        warn(f"nfogen knows no feature of JGRPP with the name {name!r}", at, hint)
    elif test.lowest > test.highest:
        warn("this test never holds", at, "Give the lowest version first, and then the highest.")
    elif test.name == jgrpp.WIDER_GROUP_IDS:
        warn("this test makes JGRPP read switches in a form that nfogen does not write", at, "Remove it.")


def may_make_tests(text: str, statements: Sequence[ast.Statement], is_mapped: Callable[[int, str], bool]) -> bool:
    """Whether a source may get feature tests. `is_mapped` takes an item's offset and a property's name."""
    items = (each for each in ast.walk(statements) if isinstance(each, ast.Item))
    return (TEST_FUNCTION in text and bool(re.search(rf"\b{TEST_FUNCTION}\b", text))) or any(
        isinstance(field.key, ast.Name) and is_mapped(item.at, field.key.name)
        for item in items
        for block in ast.walk(item.body)
        if isinstance(block, ast.Properties)
        for field in block.fields
    )


def other_addition(name: str, at: int, *kinds: str) -> SourceError | None:
    """The error for a name that only JGRPP's own compiler knows, if it is of one of these kinds."""
    for kind in kinds:
        if any(fnmatchcase(name, pattern) for pattern in jgrpp.other_names(kind)):
            message = f"`{name}` is a {kind} of the JGRPP patch pack, which nfogen does not support"
            return SourceError(message, at, "Remove it, or build the set with JGRPP's fork of nmlc.")
    return None


def refuse_other_addition(expr: ast.Expr, kind: str) -> None:
    if isinstance(expr, ast.Name | ast.Call) and (error := other_addition(expr.name, expr.at, kind)):
        raise error
