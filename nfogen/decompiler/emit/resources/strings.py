"""Strings that have IDs: which go to the language files, and which raw records still need."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from nfogen.compare.texts import comparable
from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.graph import fixed_results
from nfogen.decompiler.analysis.plan import RawEntries
from nfogen.decompiler.emit.resources.languages import NEEDS_DEFAULT, fits_language_files
from nfogen.grf.actions import build_action
from nfogen.grf.actions.groups import Switch
from nfogen.grf.actions.properties import Properties, PropertyTable
from nfogen.grf.actions.texts import Strings
from nfogen.grf.text import decode_text
from nfogen.loader.strings import FIRST_GRF_STRING, Text, inserted_ids, is_read, item_properties
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import CALLBACK_STRINGS, SwitchOp
from nfogen.spec.rows import Answer, Kind

_MAY_USE_STRINGS = (0x00, 0x02, 0x03, 0x13)
_NOT_PLAIN = "a language file holds only the GRF's own texts, under no condition"
_WORDS = re.compile(rb"(?s)(?=(.[\xd0-\xff]))")


def has_ids(step: FlowStep) -> bool:
    return isinstance(step.action, Strings) and step.action.generic and not names_items(step.action)


def names_items(action: Strings) -> bool:
    """Whether an Action 4 gives texts to items, by their IDs or by string IDs that stand for them."""
    return not action.generic or len(list(item_properties(action))) == len(action.texts) > 0


def _is_plain(step: FlowStep) -> bool:
    """Whether an Action 4 always defines strings of the GRF's own, with the texts that it holds."""
    return not (step.guard or step.patch) and step.action.first >= FIRST_GRF_STRING and is_read(step.action)


class NumberedStrings:
    """The strings of a GRF that have IDs. `texts` has the strings that NML can give, by their IDs."""

    def __init__(
        self, steps: Sequence[FlowStep], raw_entries: RawEntries, raw_groups: RawEntries, properties: PropertyTable
    ) -> None:
        defining = [step for step in steps if has_ids(step)]
        raw_entries.keep((step.entry for step in defining if not _is_plain(step)), _NOT_PLAIN)
        fixed = {number for step in defining if step.entry in raw_entries for number in _ids(step.record.action)}
        self.texts: dict[int, Text] = {}
        for step in (step for step in defining if step.entry not in raw_entries):
            for number, data in enumerate(step.action.texts, step.action.first):
                self.texts.setdefault(number, {})[step.action.language] = decode_text(data)
        unfit = {number for number, text in self.texts.items() if not fits_language_files(text)}
        inserted = {number for text in self.texts.values() for number in inserted_ids(text)}
        for number in fixed | unfit:
            self.texts.pop(number, None)
        names = (step.action for step in steps if isinstance(step.action, Strings) and not step.action.generic)
        self.name_records = Counter((each.feature, item) for each in names for item in _ids(each))  # By item.
        self._users: dict[object, set[tuple[int, int]]] = {}
        self._in_properties: set[int] = set()
        for step in steps:
            if isinstance(step.action, Properties) and step.entry not in raw_entries:
                self._add_users(step.action, properties)
        raw = [step for step in steps if step.entry in raw_entries or step.entry in raw_groups]
        self._needed = RawEntries()  # By the string's ID.
        self._needed.keep(unfit, NEEDS_DEFAULT)
        self._needed.keep(fixed, "a raw record gives this text in another language")
        self._needed.keep(inserted, "another text takes this one in by its number")
        self._needed.keep(self._needed_by(raw), "a raw record may use these texts by their numbers")

    def is_shared(self, number: int) -> bool:
        """Whether the properties of several items have this text."""
        return len(self._users[self._key(number)]) > 1

    def _key(self, number: int) -> object:
        return comparable(self.texts[number])

    def _add_users(self, action: Properties, properties: PropertyTable) -> None:
        for number, values, _ in action.properties:
            row = properties.row(action.feature, number)
            if action.feature in ITEM_FEATURES and row and row.value.kind is Kind.STRING:
                for index, value in enumerate(values):
                    if isinstance(value, int) and value in self.texts:
                        self._users.setdefault(self._key(value), set()).add((action.feature, action.first + index))
                        self._in_properties.add(value)

    def _needed_by(self, raw: list[FlowStep]) -> set[int]:
        """The IDs that must stay as they are.

        A raw record that may work an ID out keeps every string that is not plainly another's.
        """
        needed: set[int] = set()
        steps = [step for step in raw if step.record.data and step.record.data[0] in _MAY_USE_STRINGS]
        for step in steps:
            needed.update(int.from_bytes(word, "little") for word in _WORDS.findall(step.record.data))
            needed.update(_returned(step))
        if any(map(_may_compute_strings, steps)):
            needed.update(each for each in self.texts if each not in self._in_properties or each in CALLBACK_STRINGS[0])
        return needed

    def raw_parts(self, step: FlowStep) -> Iterator[tuple[bytes, str]]:
        """The records for those of its strings that must keep their IDs, each with the reason."""
        action = step.action
        for why, run in groupby(_ids(action), key=self._needed.get):
            numbers = list(run)
            part = action._replace(first=numbers[0], texts=tuple(action.texts[n - action.first] for n in numbers))
            if why:
                yield step.record.data if part == action else build_action(part), why


def _has_text_callbacks(step: FlowStep) -> bool:
    """Whether a record's feature may have one. A record without a known feature may."""
    data = step.record.data
    feature = ITEM_FEATURES.get(data[1]) if data[0] in (0x02, 0x03) and len(data) > 1 else None
    return feature is None or any(row.answer is Answer.TEXT for row in feature.callbacks)


def _returned(step: FlowStep) -> list[int]:
    """The IDs of the strings that a record's fixed results would stand for."""
    results, ids = fixed_results(step), CALLBACK_STRINGS[0]
    if not (results and _has_text_callbacks(step)):
        return []
    feature = ITEM_FEATURES.get(step.record.data[1])
    firsts = {0, *(first for row in (feature.callbacks if feature else ()) for first in row.first_texts)}
    return [ids[each - first] for each in results for first in firsts if each - first in range(len(ids))]


def _may_compute_strings(step: FlowStep) -> bool:
    action = step.record.action
    if step.record.data[0] == 0x00 or not _has_text_callbacks(step):
        return False
    stores = isinstance(action, Switch) and any(term.operator == SwitchOp.STORE for term in action.terms)
    return stores or fixed_results(step) is None


def _ids(action: object) -> range:
    assert isinstance(action, Strings)
    return range(action.first, action.first + len(action.texts))
