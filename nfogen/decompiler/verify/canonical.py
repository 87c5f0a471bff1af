"""Whether two GRFs have the same records and pixels, once the IDs that a compiler chooses are taken out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nfogen.compare.pixels import Pixels
from nfogen.compare.unmodelled import same_entries
from nfogen.decompiler.analysis.jumps import Jumps
from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.grf.actions import Action
from nfogen.grf.actions.control import Patch, Skip
from nfogen.grf.actions.graphics import Graphics, SpriteSets
from nfogen.grf.actions.groups import RandomSwitch, SetGroup, Switch
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Strings
from nfogen.grf.actions.uses import group_defined, groups_used
from nfogen.grf.content import Content, Sound
from nfogen.nfo.load_errors import MAX_RECORD_SIZE
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import CALLBACK_RESULT, SwitchVariable

_MAX_DEFINITIONS = 64
_Linking = SetGroup | Switch | RandomSwitch | Graphics


def is_equivalent(old: Sequence[GrfRecord], new: Sequence[GrfRecord], pixels: Pixels) -> bool:
    """Whether the game must treat two GRFs alike. False only means that it takes more to tell."""
    if [record.data for record in old] != [record.data for record in new]:
        renumbers = _can_renumber(old) and _can_renumber(new)
        if list(_canonical(old, renumbers)) != list(_canonical(new, renumbers)):
            return False
    return same_entries(_payloads(old), _payloads(new), pixels)


def _payloads(records: Sequence[GrfRecord]) -> list[Content]:
    """The sprites and sounds, each run after the number of its action. The game makes no use of a sound's name."""
    entries = (each for record in records if record.payload for each in (record.data[:1], *record.payload))
    return [each._replace(name=b"") if isinstance(each, Sound) else each for each in entries]


def _can_renumber(records: Sequence[GrfRecord]) -> bool:
    """Whether the records alone say which group each ID stands for. With a loop or an Action 6 they may not."""
    patched = (record for patch, record in pairwise(records) if isinstance(patch.action, Patch))
    is_computed = any(isinstance(each.action, Skip | SpriteSets) or _links_groups(each.action) for each in patched)
    return not is_computed and not Jumps(records).irregular


def _links_groups(action: Action | None) -> bool:
    return action is not None and (isinstance(action, Graphics) or group_defined(action) is not None)


class _Definition(NamedTuple):
    """A record that defines a group, or a feature's sprite sets."""

    entry: int
    feature: int
    certain_until: int  # From this entry on, loading may have come past it without running it.
    earlier: "_Definition | None" = None  # What had its ID before.


class _Groups:
    """Follows which definitions each group ID may stand for, as the records go by."""

    def __init__(self, records: Sequence[GrfRecord]) -> None:
        self._destinations = Jumps(records).destinations
        self._landings: set[int] = set()  # Of the skips that lead past the current record.
        self._end = records[-1].end if records else 0
        self._groups: dict[int, _Definition] = {}
        self._sets: dict[int, _Definition] = {}  # By feature.

    def meaning(self, number: int, user: GrfRecord) -> tuple[object, ...]:
        """The entries of the definitions that an ID may stand for, the latest first."""
        entries: list[object] = []
        definition = self._groups.get(number)
        if definition is None:
            return (f"undefined {number}",)  # Some such IDs have a meaning of their own.
        while definition:
            if len(entries) == _MAX_DEFINITIONS:
                return (object(),)  # Equal to nothing else.
            entries.append(definition.entry)
            # An older game skips the records of a feature that it lacks.
            if user.entry < definition.certain_until and definition.feature == user.data[1]:
                return tuple(entries)
            definition = definition.earlier
        return (*entries, "undefined")

    def note(self, record: GrfRecord) -> None:
        entry, action = record.entry, record.action
        self._landings = {each for each in self._landings if each > entry}
        until = min(self._landings, default=self._end)
        if entry in self._destinations:
            self._landings.add(self._destinations[entry])
        if isinstance(action, SpriteSets) and action.sets:
            self._sets[action.feature] = _Definition(entry, action.feature, until)
        elif action is not None and (number := group_defined(action)) is not None:
            feature = record.data[1]
            if not isinstance(action, Switch | RandomSwitch):  # The game skips it if the feature has no sprite sets.
                until = min(until, self._sets[feature].certain_until) if feature in self._sets else entry
            self._groups[number] = _Definition(entry, feature, until, self._groups.get(number))


def _canonical(records: Sequence[GrfRecord], renumbers: bool) -> Iterator[object]:
    """The records, in a form that can be compared.

    A field is known by its value, however wide it is written. With `renumbers`, a group is known by its definition.
    """
    groups, is_patched = _Groups(records), False
    for record in records:
        action = record.action
        if is_patched or action is None or len(record.data) > MAX_RECORD_SIZE:
            yield record.data
        elif isinstance(action, _Linking) and renumbers:
            used = _ids_used(action)
            yield _without_ids(action) if action.feature in ITEM_FEATURES else record.data
            yield [groups.meaning(number, record) for number in used]
        elif isinstance(action, Properties) and not action.unread:
            yield action._replace(properties=tuple(each._replace(offset=0) for each in action.properties))
        else:
            yield action if isinstance(action, SpriteSets | Strings) else record.data
        groups.note(record)
        is_patched = isinstance(action, Patch)


def _ids_used(action: _Linking) -> list[int]:
    """The groups that a record names. A switch without ranges takes its default when a variable is not there."""
    if isinstance(action, Switch) and not action.ranges and action.default < CALLBACK_RESULT:
        return [*groups_used(action), action.default]
    return groups_used(action)


def _without_ids(action: _Linking) -> object:
    def blank(result: int) -> int:
        return result if result >= CALLBACK_RESULT else 0

    match action:
        case SetGroup():
            return action._replace(id=0)
        case RandomSwitch():
            return action._replace(id=0, results=tuple(map(blank, action.results)))
        case Graphics():
            layers = tuple(each._replace(group=blank(each.group)) for each in action.layers)
            default = blank(action.default) if ITEM_FEATURES[action.feature].has_default else 0
            return action._replace(layers=layers, default=default)
    terms = tuple(
        term._replace(argument=0) if term.variable == SwitchVariable.PROCEDURE else term for term in action.terms
    )
    ranges = tuple(each._replace(result=blank(each.result)) for each in action.ranges)
    return action._replace(id=0, terms=terms, ranges=ranges, default=blank(action.default))
