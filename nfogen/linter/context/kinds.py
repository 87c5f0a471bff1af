"""The kinds of check that run in each scenario. This is where a feature tells the engine what its rules look at."""

from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from nfogen.linter.context.consists.fleet import consists, handlers, undecided
from nfogen.linter.context.loaded_game import LoadedGame, LoadOrder
from nfogen.linter.context.other_vehicles import all_sales
from nfogen.linter.context.roadstops.loaded_stops import LoadedStops
from nfogen.linter.context.roadstops.uses import asked_stops, drawn_stops
from nfogen.linter.context.roadveh_sales import Sales
from nfogen.linter.context.roadvehs import LoadedVehicles
from nfogen.linter.context.tiles.uses import drawn_tiles
from nfogen.linter.context.tracktypes.drawn_layers import drawn_layers
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes
from nfogen.loader.game import Game

Contexts = Callable[[Game, LoadOrder], Iterable[Hashable]]


class CheckKind(NamedTuple):
    """A function that rules may have, and what it is called with: once for each of a game's `contexts`.

    With `recurs`, the same context may come back in a later scenario. Its findings then count again, unchecked.
    """

    function: str
    contexts: Contexts
    recurs: bool = False
    climates: Callable[[Any], int] | None = None  # A mask of those in which a context can occur at all.
    topic: Callable[[Any], Hashable] | None = None  # What a rule's `concerns` is asked about a recurring context.


def _once(context: type[LoadedGame]) -> Contexts:
    return lambda game, order: [context(game, order)]


CHECK_KINDS = (
    CheckKind("check_layer", drawn_layers, recurs=True),
    CheckKind("check_types", _once(LoadedTypes)),
    CheckKind("check_vehicles", _once(LoadedVehicles)),
    CheckKind("check_sales", _once(Sales)),
    CheckKind("check_all_sales", all_sales),
    CheckKind("check_road_stops", _once(LoadedStops)),
    CheckKind("check_stop_chain", asked_stops, recurs=True),
    CheckKind("check_layouts", drawn_stops, recurs=True),
    CheckKind("check_layouts", drawn_tiles, recurs=True),
    CheckKind("check_effort", asked_stops, recurs=True),  # After the others have asked their questions.
    CheckKind("check_effort", drawn_tiles, recurs=True),
    CheckKind("check_consist", consists, recurs=True, climates=attrgetter("climates")),
    CheckKind("check_handler", handlers, recurs=True, climates=attrgetter("climates"), topic=attrgetter("row")),
    CheckKind("check_vehicle_effort", undecided),
    CheckKind("check_game", _once(LoadedGame)),
)
