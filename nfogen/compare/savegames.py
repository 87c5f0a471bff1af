"""Which changes break a game that was saved with the old release of a set.

A saved game holds each GRF's ID, version and parameters, each tile's type, and each vehicle's parts with their cargo
and capacity. The rest is worked out again from the new release. A rule returns why a change breaks it, or "".
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

from nfogen.chains.evaluate import TooComplex, Walk
from nfogen.chains.nodes import Node, Result
from nfogen.compare.changes import Difference
from nfogen.loader.describe import label_text
from nfogen.loader.features import roadvehs
from nfogen.loader.features.roadvehs import Vehicle
from nfogen.loader.features.tracktypes.model import TrackType, find_type
from nfogen.loader.game import DEFAULT_LAYER, Game, Grf, Status
from nfogen.loader.header import Header, Setting
from nfogen.loader.scenarios.inputs import Factor, Input, Scenario
from nfogen.spec.features.roadvehs import IS_TRAM, ROAD_VEHICLES
from nfogen.spec.operations import PROPERTY_CALLBACK, PURCHASE_LAYER, SwitchVariable

GRF_ID_CHANGED = "saved games look for the old ID"
OVERRIDE_CHANGED = "saved vehicles stay under the GRF that they were bought from"
SLOT_MOVED = "before OpenTTD 15, saved tiles keep their slot and so change type"
TYPE_REMOVED = "its tiles and vehicles in saved games become another type"

_KIND_CHANGED = "it is now a {} vehicle, and the game cannot load a saved game that has it"
_LENGTH_CHANGED = "saved vehicles change length, so that they overlap or fall apart"
_LENGTH = next(row.number for row in ROAD_VEHICLES.properties if row.name == "length")
_ARTICULATED = next(1 << row.flag for row in ROAD_VEHICLES.callbacks if row.name == "articulated_part" and row.flag)
_OLDER_LENGTH = next(row.number for row in ROAD_VEHICLES.older_callbacks if row.name == "length")
_PROPERTY_CALLBACK_FORMAT = 8  # From this format version, the length comes from the callback for properties.


def confirmed(
    found: Iterable[Difference], old: Game, new: Game, compare_with: Callable[[Scenario], Iterable[Difference]]
) -> list[Difference]:
    """The differences between two games, with only those breaks that a saved game can meet.

    A saved game keeps its parameters, so it never sees a new default or a new setting's other values.
    `compare_with` compares `old` with the new release as loaded in another scenario.
    """
    found = list(found)
    saved = _saved_settings(old, new.grfs[0].header) if any(each.breaks_saves for each in found) else None
    if saved is None or saved == new.grfs[0].settings:
        return found
    scenario = new.scenario.choose({Input(Factor.SETTING, number): value for number, value in saved.items()})
    met = {(each.subject, each.aspect) for each in compare_with(scenario) if each.breaks_saves}
    return [each if (each.subject, each.aspect) in met else each._replace(breaks_saves="") for each in found]


def _saved_settings(old: Game, header: Header) -> dict[int, int]:
    """What the new release's settings are when it reads the parameters of the old one."""
    grf, parameters = old.grfs[0], dict[int, int]()
    for number, each in grf.header.settings.items():
        parameters[each.parameter] = parameters.get(each.parameter, 0) | grf.settings[number] << each.first_bit
    choices = old.scenario.choices
    parameters |= {each.number: value for each, value in choices.items() if each.factor is Factor.PARAMETER}
    return {n: (parameters.get(each.parameter, 0) & each.mask) >> each.first_bit for n, each in header.settings.items()}


def version_changed(old: Header, new: Header) -> str:
    return "the game takes no lower version in place of the old one" if new.version < old.version else ""


def oldest_version_changed(old: Header, new: Header) -> str:
    return "the game no longer loads it in place of the old version" if new.min_compatible_version > old.version else ""


def status_changed(old: Grf) -> str:
    return "saved games lose all that it defines" if old.status is Status.ACTIVE else ""


def deactivated_changed(old: Grf, new: Grf) -> str:
    return "saved games with that GRF lose all that it defines" if {*new.deactivates} - {*old.deactivates} else ""


def setting_added(old: Header, new: Header, setting: Setting) -> str:
    if _holds_others(old.settings.values(), setting):
        return "saved games hold another setting's value in its place"
    default = min(max(setting.default, setting.minimum), setting.maximum) if new.has_defaults else 0
    return f"saved games get 0 for it, not the default {default}" if default else ""


def setting_moved(old: Header, before: Setting, after: Setting) -> str:
    """More or fewer bits do no harm, as long as they hold each saved value and nothing else."""
    stays = (before.parameter, before.first_bit) == (after.parameter, after.first_bit)
    if not stays or _used_bits(before) & ~after.mask:
        return "saved games hold its value in the old place"
    others = (each for each in old.settings.values() if each is not before)
    return "saved games hold another setting's value in its new bits" if _holds_others(others, after) else ""


def _used_bits(setting: Setting) -> int:
    return (1 << (setting.values.stop - 1).bit_length()) - 1 << setting.first_bit


def _holds_others(others: Iterable[Setting], setting: Setting) -> bool:
    return any(each.parameter == setting.parameter and _used_bits(each) & setting.mask for each in others)


def renamed_types(old: Game, new: Game) -> dict[bytes, bytes]:
    """Each label that is gone, with the new label of its kind that has it as an alternative."""
    heirs = {label: find_type(new, label) for label in old.types if label not in new.types}
    return {
        label: heir.label
        for label, heir in heirs.items()
        if heir and heir.label not in old.types and heir.kind == old.types[label].kind
    }


def type_removed(new: Game, before: TrackType) -> str:
    """OpenTTD 15 finds a saved label among the alternatives too."""
    heir = find_type(new, before.label)
    return SLOT_MOVED if heir and heir.kind == before.kind else TYPE_REMOVED


def type_changed(old: Game, new: Game, before: TrackType, after: TrackType, key: str) -> str:
    """`key` is that of the property that differs."""
    if key == "powered":
        return _power_lost(old, new, before, after, "its vehicles")
    lost = [label for label in before.lists["alternative"] if not find_type(new, label)] if key == "alternative" else []
    return f"saved vehicles that ask for {_names(lost)} lose their type" if lost else ""


def _power_lost(old: Game, new: Game, before: TrackType, after: TrackType, who: str) -> str:
    """A type that is removed is a break of its own, so it does not count here."""
    heirs = [find_type(new, label) for label in before.lists["powered"] if old.types[label].kind == before.kind]
    lost = {each.label for each in heirs if each and each.kind == after.kind} - after.lists["powered"].keys()
    lost |= _powered_elsewhere(before) - _powered_elsewhere(after) - after.lists["powered"].keys()
    return f"{who} in saved games can no longer drive on {_names(sorted(lost))}" if lost else ""


def _powered_elsewhere(owner: TrackType) -> set[bytes]:
    """The labels in its powered list that only another GRF could define."""
    return {each.label for each in owner.dropped if each.value.key == "powered" and each.reason == "undefined"}


def _names(labels: Sequence[bytes]) -> str:
    return ", ".join(map(label_text, labels))


def vehicle_removed(old: Game, vehicle: Vehicle) -> str:
    """One that is sold in no climate may still be another's part, or have been sold by an earlier release."""
    may_be_owned = vehicle.climates or vehicle.layers or _is_trailer(old, vehicle)
    return "saved games may have this vehicle" if may_be_owned else ""


def _is_trailer(game: Game, vehicle: Vehicle) -> bool:
    """Whether it is there only to be a part of others: it is not for sale, in a set with articulated vehicles."""
    if vehicle.climates or (vehicle.original and not vehicle.layers):
        return False
    return any(roadvehs.callback_flags(each) & _ARTICULATED for each in game.vehicles)


def original_changed(old: Game, new: Game, after: Vehicle) -> str:
    """A saved game's own vehicles of that ID become this one."""
    own = roadvehs.untouched_original(old, after)
    reasons = (vehicle_changed(old, new, own, after, number) for number in (IS_TRAM.property, roadvehs.TYPE, _LENGTH))
    return next(filter(None, reasons), "")


def vehicle_changed(old: Game, new: Game, before: Vehicle, after: Vehicle, number: int) -> str:
    """`number` is that of the property that differs."""
    if number == _LENGTH:
        return length_changed(old, new, before, after)
    if number not in (IS_TRAM.property, roadvehs.TYPE) or _is_trailer(old, before):  # A trailer follows its front.
        return ""
    if before.kind == after.kind:
        return _vehicle_type_changed(old, new, before, after) if number == roadvehs.TYPE else ""
    return _KIND_CHANGED.format(after.kind) if number == IS_TRAM.property else ""


def _vehicle_type_changed(old: Game, new: Game, before: Vehicle, after: Vehicle) -> str:
    if before.type and after.type:
        return _power_lost(old, new, before.type, after.type, "these vehicles")
    if before.label is None:  # It had no type under any GRF, so it was never sold.
        return ""
    return "these vehicles in saved games may stand on a type that they can no longer drive on"


def length_changed(old: Game, new: Game, before: Vehicle, after: Vehicle) -> str:
    """For a change to the property or the callback. Only a length that is plainly the same as before is harmless."""
    lengths = _fixed_shortening(old, before), _fixed_shortening(new, after)
    return "" if None not in lengths and lengths[0] == lengths[1] else _LENGTH_CHANGED


def _fixed_shortening(game: Game, vehicle: Vehicle) -> int | None:
    """How much shorter than a whole vehicle it is, or None if that can vary."""
    is_older = game.grfs[vehicle.grf].header.format_version < _PROPERTY_CALLBACK_FORMAT
    question: Mapping[int, int] = {
        SwitchVariable.CALLBACK: _OLDER_LENGTH if is_older else PROPERTY_CALLBACK,
        SwitchVariable.CALLBACK_INFO: 0 if is_older else _LENGTH,
    }
    chains = [chain for layer, chain in vehicle.layers.items() if layer != PURCHASE_LAYER]
    roots = [chain.root for chain in (*chains, *vehicle.overrides.values())]
    if DEFAULT_LAYER not in vehicle.layers:
        roots.append(None)
    found = {_fixed_result(root, question, vehicle.number(_LENGTH)) for root in roots}
    return found.pop() if len(found) == 1 else None


def _fixed_result(root: Node, question: Mapping[int, int], on_failure: int) -> int | None:
    """A callback's result, or None if it depends on more than the question."""
    variables: set[int] = set()

    def read(scope: int, variable: int, argument: int) -> int:
        variables.add(variable)
        return question.get(variable, 0)

    try:
        leaf = Walk(read).follow(root)
    except TooComplex:
        return None
    if variables - question.keys():
        return None
    return leaf.value if isinstance(leaf, Result) else on_failure
