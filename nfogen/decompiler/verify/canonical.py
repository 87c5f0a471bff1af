"""Whether two GRFs have the same records and pixels, once the IDs that a compiler chooses are taken out."""

from collections.abc import Iterator, Sequence

from nfogen.compare.pixels import Pixels
from nfogen.compare.unmodelled import same_entries
from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.grf.actions.control import Patch
from nfogen.grf.actions.graphics import Graphics, SpriteSets
from nfogen.grf.actions.groups import RandomSwitch, SetGroup, Switch
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Strings
from nfogen.grf.actions.uses import group_defined, groups_used
from nfogen.grf.content import Content, Sound
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.operations import SwitchVariable


def is_equivalent(old: Sequence[GrfRecord], new: Sequence[GrfRecord], pixels: Pixels) -> bool:
    if [record.data for record in old] != [record.data for record in new] and list(_canonical(old)) != list(
        _canonical(new)
    ):
        return False
    return same_entries(_payloads(old), _payloads(new), pixels)


def _payloads(records: Sequence[GrfRecord]) -> list[Content]:
    """The sprites and sounds. The game makes no use of a sound's name."""
    return [each.data if isinstance(each, Sound) else each for record in records for each in record.payload]


def _canonical(records: Sequence[GrfRecord]) -> Iterator[object]:
    """The records, in a form that can be compared.

    A group is known by the place of its definition, and a field by its value, however wide it is written.
    """
    groups: dict[int, int] = {}
    is_patched = False
    for place, record in enumerate(records):
        action = record.action
        if isinstance(action, SetGroup | Switch | RandomSwitch | Graphics) and action.feature in ITEM_FEATURES:
            yield _renumbered(action, {number: -1 - groups.get(number, -2 - number) for number in groups_used(action)})
            yield is_patched and len(record.data)
        elif isinstance(action, Properties) and not (is_patched or action.unread):
            yield action._replace(properties=tuple(each._replace(offset=0) for each in action.properties))
        else:
            yield action if isinstance(action, SpriteSets | Strings) and not is_patched else record.data
        if action is not None and (number := group_defined(action)) is not None:
            groups[number] = place
        is_patched = isinstance(action, Patch)


def _renumbered(action: SetGroup | Switch | RandomSwitch | Graphics, places: dict[int, int]) -> object:
    def place(result: int) -> int:
        return places.get(result, result)

    match action:
        case SetGroup():
            return action._replace(id=0)
        case RandomSwitch():
            return action._replace(id=0, results=tuple(map(place, action.results)))
        case Graphics():
            layers = tuple(each._replace(group=place(each.group)) for each in action.layers)
            return action._replace(
                layers=layers, default=place(action.default) if ITEM_FEATURES[action.feature].has_default else 0
            )
    terms = tuple(
        term._replace(argument=place(term.argument or 0)) if term.variable == SwitchVariable.PROCEDURE else term
        for term in action.terms
    )
    ranges = tuple(each._replace(result=place(each.result)) for each in action.ranges)
    return action._replace(id=0, terms=terms, ranges=ranges, default=place(action.default))
