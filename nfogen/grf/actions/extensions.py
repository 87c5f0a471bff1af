"""JGRPP's chunks of Action 14, which test for its features and give numbers to its names. OpenTTD skips them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from construct import ConstructError

from nfogen.grf.actions.properties import STANDARD_PROPERTIES, PropertyTable
from nfogen.grf.actions.texts import BINARY, BRANCH, INFORMATION, TEXT, Chunk
from nfogen.spec import jgrpp
from nfogen.spec.features import FEATURES, FeatureId
from nfogen.spec.jgrpp import CAN_MAP_PROPERTIES, RESULT_BITS, FeatureTest
from nfogen.spec.operations import DEFAULT_LANGUAGE, LoadVariable
from nfogen.spec.rows import Meaning, Property, Wire

TEST, PROPERTY_MAP, VARIABLE_MAP, FEATURE_MAP, SPRITE_MAP = b"FTST", b"A0PM", b"A2VM", b"FIDM", b"A5TM"
EXTENSION_CHUNKS = (TEST, PROPERTY_MAP, VARIABLE_MAP, FEATURE_MAP, SPRITE_MAP)
RESULT_VARIABLES = (LoadVariable.PLATFORM, LoadVariable.PALETTE, LoadVariable.TEST_RESULTS)
_TAKEN_TO_HOLD = FeatureTest(b"", lowest=0)
_FIELD_SIZES = {b"MINV": 2, b"MAXV": 2, b"XPRP": 2, b"SVAL": 4} | dict.fromkeys(
    (b"SETP", b"SETT", b"FEAT", b"PROP", b"FTID"), 1
)


class ResultPlace(NamedTuple):
    """Where a GRF reads the answer to a test: a bit of a variable, or a value that `TEST_RESULTS` then equals."""

    variable: int
    number: int


@dataclass(slots=True)
class Extensions:
    """All that a GRF asks of JGRPP.

    A mapping that nfogen does not know is taken to succeed, since the GRF was made for a release that has it.
    """

    entries: list[int] = field(default_factory=list)  # The records that hold the chunks.
    tests: dict[ResultPlace, list[FeatureTest]] = field(default_factory=dict)  # Any one of them makes it true.
    mapped: dict[tuple[int, int], Property] = field(default_factory=dict)  # By feature and the GRF's number.
    unknown: list[tuple[int, Chunk]] = field(default_factory=list)  # Chunks whose effect is not modelled, by entry.
    unread_features: set[int] = field(default_factory=set)  # Those chunks change what their records mean.
    is_conditional: bool = False  # Load-time code above a chunk may skip it, or read its result too early.

    @property
    def properties(self) -> PropertyTable:
        return PropertyTable(tuple((owner, row._replace(number=n)) for (owner, n), row in self.mapped.items()))

    def test_at(self, variable: int, number: int) -> FeatureTest | None:
        """The one test that a result answers."""
        tests = self.tests.get(ResultPlace(variable, number), ())
        return tests[0] if len(tests) == 1 and tests[0] != _TAKEN_TO_HOLD else None

    def read(self, chunk: Chunk, entry: int) -> None:
        name, numbers = _fields(chunk)
        if chunk.id == TEST:
            plain = FeatureTest(name)
            test = FeatureTest(name, numbers.get(b"MINV", plain.lowest), numbers.get(b"MAXV", plain.highest))
            self._report(test, ResultPlace(LoadVariable.PLATFORM, numbers.get(b"SETP", 0)), numbers)
            is_known = name not in jgrpp.ACTING_TESTS
            self.unread_features.update(FeatureId if name == jgrpp.WIDER_GROUP_IDS else ())
        else:
            is_known = self._map(chunk.id, name, numbers)
            success = CAN_MAP_PROPERTIES if is_known and chunk.id == PROPERTY_MAP else _TAKEN_TO_HOLD
            self._report(success, ResultPlace(LoadVariable.PALETTE, numbers.get(b"SETT", 0)), numbers)
        if not is_known:
            self.unknown.append((entry, chunk))

    def _report(self, test: FeatureTest, bit: ResultPlace, numbers: dict[bytes, int]) -> None:
        if bit.number in RESULT_BITS:
            self.tests[bit] = [test]
        if value := numbers.get(b"SVAL"):
            self.tests.setdefault(ResultPlace(LoadVariable.TEST_RESULTS, value), []).append(test)

    def _map(self, kind: bytes, name: bytes, numbers: dict[bytes, int]) -> bool:
        """Takes a mapping, and says whether its effect is modelled."""
        feature = numbers.get(b"FTID" if kind == FEATURE_MAP else b"FEAT")
        if feature is None:
            return False
        if kind == FEATURE_MAP and jgrpp.SAME_FEATURES.get(name) == feature:
            return True
        number = numbers.get(b"PROP")
        is_free = bool(number) and STANDARD_PROPERTIES.row(feature, number or 0) is None
        if kind == PROPERTY_MAP and number and is_free and name and feature in FEATURES and b"XPRP" not in numbers:
            known = next((row for row in FEATURES[feature].properties if row.mapped_as == name), None)
            self.mapped[feature, number] = known or Property(
                number, "", Wire.UNKNOWN, Meaning(), "A property of JGRPP.", mapped_as=name
            )
            return known is not None
        is_town = kind == VARIABLE_MAP and feature >= len(FeatureId)
        self.unread_features.update(jgrpp.TOWN_CHILDREN if is_town else (feature,))
        return False


def is_extension(chunk: Chunk) -> bool:
    return chunk.kind == BRANCH and chunk.id in EXTENSION_CHUNKS


def read_extensions(entries: Iterable[object]) -> Extensions:
    """The chunks among a GRF's entries, whose first is the count. The patch pack reads them even after Action 8."""
    extensions, follows_code = Extensions(), False
    for entry, data in enumerate(entries):
        if not (entry and isinstance(data, bytes) and data):
            continue
        if data[0] != 0x14:
            follows_code = follows_code or _may_affect_chunks(data)
        elif chunks := _chunks(data):
            extensions.entries.append(entry)
            extensions.is_conditional = follows_code
            for chunk in chunks:
                extensions.read(chunk, entry)
    return extensions


def chunk_for_test(test: FeatureTest, result: ResultPlace) -> Chunk:
    plain = FeatureTest(test.name)
    numbers = {b"MINV": test.lowest} if test.lowest != plain.lowest else {}
    numbers |= {b"MAXV": test.highest} if test.highest != plain.highest else {}
    numbers[b"SETP" if result.variable == LoadVariable.PLATFORM else b"SVAL"] = result.number
    return _chunk(TEST, test.name, numbers)


def chunk_for_property(row: Property, feature: int, number: int) -> Chunk:
    return _chunk(PROPERTY_MAP, row.mapped_as, {b"FEAT": feature, b"PROP": number})


def _chunk(kind: bytes, name: bytes, numbers: dict[bytes, int]) -> Chunk:
    fields = (Chunk(BINARY, key, data=value.to_bytes(_FIELD_SIZES[key], "little")) for key, value in numbers.items())
    return Chunk(BRANCH, kind, (Chunk(TEXT, b"NAME", language=DEFAULT_LANGUAGE, text=name), *fields))


def _may_affect_chunks(data: bytes) -> bool:
    """Whether a record is an Action 6 or 9, or an Action D that reads a result."""
    return data[0] in (0x06, 0x09) or (data[0] == 0x0D and any(each in data[3:5] for each in RESULT_VARIABLES))


def _chunks(data: bytes) -> list[Chunk]:
    if any(name in data for name in EXTENSION_CHUNKS):
        with suppress(ConstructError):
            return [chunk for chunk in INFORMATION.parse(data).nodes if is_extension(chunk)]
    return []


def _fields(chunk: Chunk) -> tuple[bytes, dict[bytes, int]]:
    """A chunk's name and numbers. Like the patch pack, it ignores a number of the wrong size."""
    name, numbers = b"", {}
    for child in chunk.children or ():
        if child.id == b"NAME" and child.text is not None:
            name = child.text
        elif child.data is not None and len(child.data) == _FIELD_SIZES.get(child.id):
            numbers[child.id] = int.from_bytes(child.data, "little")
    return name, numbers
