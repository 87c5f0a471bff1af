"""Which changes to road vehicles break saved games."""

from collections.abc import Mapping

from nfogen.chains.evaluate import TooComplex, Walk
from nfogen.chains.nodes import Node, Result
from nfogen.compare.features.savegames.tracktypes import power_lost
from nfogen.loader.features import roadvehs
from nfogen.loader.features.roadvehs import Vehicle
from nfogen.loader.game import DEFAULT_LAYER, Game
from nfogen.spec.features.roadvehs import IS_TRAM, ROAD_VEHICLES
from nfogen.spec.operations import PROPERTY_CALLBACK, PURCHASE_LAYER, SwitchVariable

_KIND_CHANGED = "it is now a {} vehicle, and the game cannot load a saved game that has it"
_LENGTH_CHANGED = "saved vehicles change length, so that they overlap or fall apart"
_LENGTH = next(row.number for row in ROAD_VEHICLES.properties if row.name == "length")
_ARTICULATED = next(1 << row.flag for row in ROAD_VEHICLES.callbacks if row.name == "articulated_part" and row.flag)
_OLDER_LENGTH = next(row.number for row in ROAD_VEHICLES.older_callbacks if row.name == "length")
_PROPERTY_CALLBACK_FORMAT = 8  # From this format version, the length comes from the callback for properties.


def vehicle_removed(old: Game, vehicle: Vehicle) -> str:
    return "saved games may have this vehicle" if _may_be_owned(old, vehicle) else ""


def _may_be_owned(game: Game, vehicle: Vehicle) -> bool:
    """Whether a saved game can have it. One with graphics that is not for sale may be from an earlier release."""
    return bool(vehicle.climates or vehicle.layers) or _is_trailer(game, vehicle)


def _is_trailer(game: Game, vehicle: Vehicle) -> bool:
    """Whether it is there only to be a part of others: it is not for sale, in a set with articulated vehicles."""
    if vehicle.climates or (vehicle.original and not vehicle.layers):
        return False
    return any(roadvehs.callback_flags(each) & _ARTICULATED for each in game.vehicles)


def original_changed(old: Game, new: Game, after: Vehicle) -> str:
    """Why taking over one of the game's own vehicles breaks them: those in a saved game become this one."""
    own = roadvehs.untouched_original(old, after)
    reasons = (vehicle_changed(old, new, own, after, number) for number in (IS_TRAM.property, roadvehs.TYPE, _LENGTH))
    return next(filter(None, reasons), "")


def vehicle_changed(old: Game, new: Game, before: Vehicle, after: Vehicle, number: int) -> str:
    """Why a change to the property with this number breaks them."""
    if number == _LENGTH:
        return length_changed(old, new, before, after)
    if number not in (IS_TRAM.property, roadvehs.TYPE) or not _may_be_owned(old, before):
        return ""
    if _is_trailer(old, before):  # It runs on the type of its front.
        return ""
    if before.kind == after.kind:
        return _vehicle_type_changed(old, new, before, after) if number == roadvehs.TYPE else ""
    return _KIND_CHANGED.format(after.kind) if number == IS_TRAM.property else ""


def _vehicle_type_changed(old: Game, new: Game, before: Vehicle, after: Vehicle) -> str:
    if before.type and after.type:
        return power_lost(old, new, before.type, after.type, "these vehicles")
    if before.label is None:  # It had no type under any GRF, so it was never sold.
        return ""
    return "these vehicles in saved games may stand on a type that they can no longer drive on"


def length_changed(old: Game, new: Game, before: Vehicle, after: Vehicle) -> str:
    """Why a new length property or callback breaks them. Only a length that is plainly the same is harmless."""
    if not _may_be_owned(old, before):
        return ""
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
