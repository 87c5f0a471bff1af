"""The chains of road stops, each in the situations in which the game follows it."""

from collections.abc import Iterator
from functools import partial

from nfogen.chains.evaluate import switch_scope
from nfogen.chains.formulas import domains_in, equal, negated
from nfogen.chains.nodes import Chain, Choice, Read, choices_from
from nfogen.chains.variables import LAST_GLOBAL, PARENT, YEARS
from nfogen.grf.actions.groups import Switch, Term
from nfogen.linter.context.layouts import LayoutUse
from nfogen.linter.context.loaded_game import LoadOrder
from nfogen.linter.context.roadstops.loaded_stops import CALLBACKS, LoadedStops, is_asked, tile_chains
from nfogen.linter.context.roadstops.states import StopStates
from nfogen.loader.features.roadstops import RoadStop, stop_situation
from nfogen.loader.game import Game
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.loader.scenarios.inputs import CLIMATE
from nfogen.spec.features.globalvars import BADGE_TABLE, ROAD_TABLE, TRAM_TABLE
from nfogen.spec.features.roadstops import DRIVE_THROUGH_VIEWS, StopView
from nfogen.spec.features.tracktypes import TERRAINS_BY_CLIMATE
from nfogen.spec.operations import MORE_CALLBACK_INFO, SwitchVariable

_OF_SWITCHES = frozenset(SwitchVariable)


class StopUse(LayoutUse):
    """What `check_stop_chain` looks at. `callback` is the name of the one that is asked, or empty for the graphics."""

    is_road_stop = True

    def __init__(
        self,
        loaded: LoadedStops,
        stop: RoadStop,
        chain: Chain,
        states: StopStates,
        callback: str,
        fixed: dict[Read, int],
    ) -> None:
        self.states, self.callback = states, callback
        self.in_menu = states.situation.in_purchase_list
        watched = [each for each in loaded.order.memo.of(choices_from, chain.root) if self._may_fail(each)]
        super().__init__(loaded.name(stop), chain, loaded.file_of(chain.place), fixed, states.read, watched)

    def lacking_term(self, choice: Choice) -> Term | None:
        """The first term of a switch that reads a variable which the game lacks here."""
        if not isinstance(choice.action, Switch):
            return None
        scope = switch_scope(choice.action)
        for term in choice.action.terms:
            variable = variable_of(term)
            if variable > LAST_GLOBAL and variable not in _OF_SWITCHES and not self.states.has(scope, variable):
                return term
        return None

    def _may_fail(self, choice: Choice) -> bool:
        asks_for_town = isinstance(choice.action, Switch) and switch_scope(choice.action) == PARENT
        return (self.in_menu and asks_for_town) or self.lacking_term(choice) is not None


def variable_of(term: Term) -> int:
    return term.argument or 0 if term.variable == SwitchVariable.INDIRECT else term.variable


def drawn_stops(game: Game, order: LoadOrder) -> Iterator[StopUse]:
    """The graphics of each stop that can be built: on a tile, and in the build menu."""
    return (use for use in asked_stops(game, order) if not use.callback)


def asked_stops(game: Game, order: LoadOrder) -> Iterator[StopUse]:
    """The same, and the callbacks too. An object comes back for as long as nothing that it depends on changes."""
    loaded = LoadedStops(game, order)
    for stop in (each for each in loaded.listed if not each.absence):
        in_menu = menu_states(loaded, stop)
        if is_asked(stop, "availability"):
            yield _availability_use(loaded, stop, in_menu)
            in_menu = _where_available(loaded, stop, in_menu)
        on_tile = in_menu.on_tile()
        for chain in tile_chains(stop):
            yield stop_use(loaded, stop, chain, on_tile)
            for name in ("anim_control", "anim_next_frame", "anim_speed"):
                if loaded.results(stop, name):
                    yield stop_use(loaded, stop, chain, on_tile, name)
        if chain_in_menu := stop.menu_chain:
            # The waypoints' menu has one picture.
            shown = in_menu._replace(views=(StopView.DRIVE_THROUGH_X,)) if stop.is_waypoint else in_menu
            yield stop_use(loaded, stop, chain_in_menu, shown)


def is_always_refused(loaded: LoadedStops, stop: RoadStop, states: StopStates) -> bool:
    """Whether the callback `availability` gives 0 in all of some states."""
    use = _availability_use(loaded, stop, states)
    return loaded.order.memo.of(use.is_never, negated(equal(use.outcome.result, 0)))


def _where_available(loaded: LoadedStops, stop: RoadStop, states: StopStates) -> StopStates:
    """The states that `availability` leaves. A stop that it always refuses may still be in a saved game."""
    if is_always_refused(loaded, stop, states):
        return states
    types = (n for n in states.stop_types if not is_always_refused(loaded, stop, states._replace(stop_types=(n,))))
    menus = tuple(n for n in states.menus if not is_always_refused(loaded, stop, states._replace(menus=(n,))))
    asked = domains_in(_availability_use(loaded, stop, states).outcome.result)
    return states._replace(
        stop_types=tuple(types),
        menus=menus,
        views=states.views if "road" in menus else DRIVE_THROUGH_VIEWS,
        is_there_at_any_date=all(each.values != YEARS for each in asked),
    )


def _availability_use(loaded: LoadedStops, stop: RoadStop, states: StopStates) -> StopUse:
    """The game asks this callback with a `view` of 0, whatever the player has chosen."""
    assert stop.menu_chain is not None
    return stop_use(loaded, stop, stop.menu_chain, states._replace(views=(0,)), "availability")


def menu_states(loaded: LoadedStops, stop: RoadStop) -> StopStates:
    game = loaded.game
    grf = game.grfs[stop.grf]
    return StopStates(
        stop_situation(game, in_menu=True),
        _terrains(loaded),
        int.from_bytes(grf.header.grf_id, "little"),
        stop.id,
        stop.views,
        stop.stop_types,
        stop.menus,
        loaded.frames(stop),
        len(grf.tables.get(ROAD_TABLE.name, ())),
        len(grf.tables.get(TRAM_TABLE.name, ())),
        tuple(label in stop.badges for label in grf.table(BADGE_TABLE.name)),
    )


def _terrains(loaded: LoadedStops) -> tuple[int, ...]:
    """If no GRF asks for the climate, one scenario stands for all climates."""
    if CLIMATE in loaded.order.loader.dependence.inputs:
        return TERRAINS_BY_CLIMATE[loaded.game.scenario.climate]
    return tuple(sorted({terrain for each in TERRAINS_BY_CLIMATE for terrain in each}))


def stop_use(loaded: LoadedStops, stop: RoadStop, chain: Chain, states: StopStates, callback: str = "") -> StopUse:
    fixed = loaded.memo.of(_fixed, loaded.game, stop.grf, callback)
    reads = chain.root.reads if isinstance(chain.root, Choice) else ()
    key = (StopUse, chain, states, callback, *map(fixed.get, reads))
    return loaded.order.memo.get(key, partial(StopUse, loaded, stop, chain, states, callback, fixed))


def _fixed(game: Game, grf: int, callback: str) -> dict[Read, int]:
    asked: dict[Read, int] = {(SwitchVariable.CALLBACK, 0): CALLBACKS[callback].number if callback else 0}
    if callback not in ("anim_control", "anim_next_frame"):  # These two get random bits and the trigger.
        asked |= {(SwitchVariable.CALLBACK_INFO, 0): 0, (MORE_CALLBACK_INFO, 0): 0}
    return fixed_variables(game, game.grfs[grf]) | asked
