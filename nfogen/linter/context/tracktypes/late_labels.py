"""Tests for a label whose answer changes between the game's two runs through a GRF."""

from typing import NamedTuple

from nfogen.grf.places import Place
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.tracktypes.loaded_types import type_labels
from nfogen.loader.control import label_input
from nfogen.loader.features.tracktypes.model import find_type
from nfogen.loader.game import GivenValue, Grf, Stage
from nfogen.spec.operations import Condition


class LateLabel(NamedTuple):
    label: bytes
    test: Place
    definition: Place


def unreserved_labels(grf: Grf) -> list[GivenValue]:
    """The `label` lines of a GRF that the game skipped while it handed out slots, and ran afterwards."""
    reserved = {value.item for value in type_labels(grf, Stage.RESERVATION)}
    return [value for value in type_labels(grf, Stage.ACTIVATION) if value.item not in reserved]


def late_label(loaded: LoadedGame, place: Place) -> LateLabel | None:
    """A label that decides whether a record runs, and is first defined after its test."""
    deciding = loaded.order.loader.dependence.inputs_of(place.grf, place.entry)
    for test in reversed(loaded.game.grfs[place.grf].tests):
        if test.stage is Stage.ACTIVATION or test.entry > place.entry or test.action.condition < Condition.NO_ROAD_TYPE:
            continue
        source = label_input(test.action)
        owner = find_type(loaded.game, source.label)
        if source in deciding and owner and (owner.kind == "road") == (source.number == Condition.NO_ROAD_TYPE):
            definition = owner.lists["alternative"].get(source.label) or (not owner.built_in and owner.claims[0].place)
            if definition and (definition.grf, definition.entry) > (place.grf, test.entry):
                return LateLabel(source.label, Place(place.grf, test.entry), definition)
    return None
