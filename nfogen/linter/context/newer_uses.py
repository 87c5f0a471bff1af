"""What a loaded GRF uses that its release of the game lacks, and passes over. For a source, the compiler says this."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from nfogen.chains.nodes import Chain, choices_from
from nfogen.grf.actions.control import Assign
from nfogen.grf.actions.groups import Switch
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.possible import Possible, possible_answers
from nfogen.loader.game import Grf, Stage
from nfogen.loader.strings import FIRST_GRF_STRING, GrfString
from nfogen.spec.features import FEATURES, FeatureId, feature_at
from nfogen.spec.operations import GAME_SETTING_DATA, SPECIAL, LoadVariable, SwitchVariable
from nfogen.spec.originals import LATER_FEATURE_BITS
from nfogen.spec.rows import Answer, Kind
from nfogen.spec.sprites import REPLACEMENTS
from nfogen.spec.text import CODES
from nfogen.spec.variables import FEATURE_BITS, GAME_SETTINGS
from nfogen.spec.versions import Version


class NewerUse(NamedTuple):
    what: str
    since: Version
    place: Place
    effect: str  # What an older release does.


def newer_uses(loaded: LoadedGame, grf: Grf) -> Iterator[NewerUse]:
    file, version = loaded.order.files[grf.index], loaded.game.scenario.version
    skipped = [range(each.entry + 1, each.to) for each in grf.tests if each.holds and each.stage is Stage.ACTIVATION]
    for use in file.memo.of(_in_records, file, version):
        if not any(use.place.entry in each for each in skipped):
            yield use
    for test in (each for each in grf.tests if each.action.variable == LoadVariable.FEATURE_BITS):
        since = LATER_FEATURE_BITS.get(test.action.value, version)
        for name in (name for name, bits in FEATURE_BITS.items() if since > version and test.action.value in bits):
            yield NewerUse(f"`{name}`", since, Place(grf.index, test.entry), "reads it as 0")
    for value in (each for each in grf.given[Stage.ACTIVATION] if each.row.newer_values):
        stored = int.from_bytes(value.stored, "little") if isinstance(value.stored, bytes) else value.stored
        for row in (row for row in value.row.newer_values if row.since > version):
            if isinstance(stored, int) and stored & row.mask == row.bits:
                yield NewerUse(row.what, row.since, value.place, "does not know it")
    yield from _string_codes(loaded, grf, version)
    for feature, chain in _chains(loaded, grf):
        if newer := file.memo.of(_newer_variables, feature, version):
            yield from _variables(possible_answers(loaded, chain.root, None), newer)


def _in_records(file: LintedFile, version: Version) -> list[NewerUse]:
    found = []
    settings = {row.number: (f"`{name}`", row.since) for name, row in GAME_SETTINGS.items()}
    for entry, action in file.actions(0x0D, Assign):
        if (action.right, action.data) == (SPECIAL, GAME_SETTING_DATA) and action.left in settings:
            found.append(NewerUse(*settings[action.left], Place(file.index, entry), "reads it as 0"))
    kinds = {row.number: (f"`{name}`", row.since) for name, row in REPLACEMENTS.items()}
    for entry, data in ((entry, data) for entry, data in file.program.records.items() if len(data) > 1):
        if data[0] == 0x05 and data[1] & 0x7F in kinds:
            found.append(NewerUse(*kinds[data[1] & 0x7F], Place(file.index, entry), "ignores these sprites"))
        elif data[0] == 0x00 and (feature := feature_at(data[1])):
            found.append(NewerUse(f"`{feature.name}`", feature.since, Place(file.index, entry), "ignores the item"))
    return [each for each in found if each.since > version]


def _chains(loaded: LoadedGame, grf: Grf) -> Iterator[tuple[int, Chain]]:
    for vehicle in loaded.game.vehicles:
        yield from ((FeatureId.ROADVEHS, chain) for chain in vehicle.layers.values() if chain.place.grf == grf.index)
    for stop in grf.road_stops.values():
        yield from ((FeatureId.ROADSTOPS, chain) for chain in stop.layers.values())
    for item in grf.row_items.values():
        yield from ((item.feature, chain) for chain in (*item.layers.values(), *item.overrides.values()))


def _newer_variables(feature: int, version: Version) -> dict[int, tuple[str, Version]]:
    """The variables of which a release has no part."""
    rows = FEATURES[feature].variables
    older = {row.number for row in rows if row.since <= version}
    return {row.number: (row.name, row.since) for row in reversed(rows) if row.number not in older}


def _variables(possible: Possible, newer: Mapping[int, tuple[str, Version]]) -> Iterator[NewerUse]:
    for choice in possible.switches:
        for name, since in (newer[number] for number, _ in sorted(choice.own_reads) if number in newer):
            yield NewerUse(f"the variable `{name}`", since, choice.place, "takes the switch's first case")


def _string_codes(loaded: LoadedGame, grf: Grf, version: Version) -> Iterator[NewerUse]:
    file = loaded.order.files[grf.index]
    for name, code in ((name, code) for name, code in CODES.items() if code.since > version):
        if file.memo.of(_has_bytes, file, code.text):
            places = [each.place for each in grf.notices if code.text in f"{each.text}{each.data}"]
            for string in _shown_strings(loaded, grf):
                places += (string.places[language] for language, text in string.text.items() if code.text in text)
            yield from (NewerUse(f"`{{{name}}}`", code.since, place, "leaves it out") for place in places)


def _has_bytes(file: LintedFile, text: str) -> bool:
    """Whether a text of the file may have a code. In UTF-8 too, an extended code ends in its two bytes."""
    wanted = bytes(ord(each) & 0xFF for each in text)
    return any(wanted in data for data in file.program.records.values() if data[0] in (0x04, 0x0B))


def _shown_strings(loaded: LoadedGame, grf: Grf) -> Iterable[GrfString]:
    """The strings that this game can show. A GRF defines all of them, even those for a newer release."""
    numbers = {each.stored for each in grf.given[Stage.ACTIVATION] if each.row.value.kind is Kind.STRING}
    for feature, chain in _chains(loaded, grf):
        for callback in FEATURES[feature].callbacks:
            if callback.answer is Answer.TEXT and callback.since <= loaded.game.scenario.version:
                possible = possible_answers(loaded, chain.root, callback.number)
                numbers |= {FIRST_GRF_STRING + each for each in possible.results if each is not None}
                numbers |= _constants(possible) if possible.results else set()
    return (*grf.strings.names.values(), *(each for number, each in grf.strings.by_id.items() if number in numbers))


def _constants(possible: Possible) -> set[int]:
    """The numbers that the switches may put on the text stack, whose words can be strings."""
    called = choices_from(*(node for choice in possible.switches for node in choice.procedures.values()))
    actions = (each.action for each in (*possible.switches, *called))
    terms = (term for action in actions if isinstance(action, Switch) for term in action.terms)
    masks = (term.mask for term in terms if term.variable == SwitchVariable.ALL_ONES)
    return {word for mask in masks for word in (mask & 0xFFFF, mask >> 16)}
