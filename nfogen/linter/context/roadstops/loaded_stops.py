"""The road stops of one loaded game."""

from functools import cached_property
from typing import NamedTuple

from nfogen.chains.nodes import Chain, Choice, choices_from
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.possible import possible_answers
from nfogen.linter.finding import Spot
from nfogen.loader.features.roadstops import RoadStop
from nfogen.loader.game import DEFAULT_LAYER, GivenValue
from nfogen.loader.strings import FIRST_GRF_STRING
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features.roadstops import ROAD_STOPS, StopProperty
from nfogen.spec.operations import PURCHASE_LAYER

CALLBACKS = {row.name: row for row in ROAD_STOPS.callbacks}
NO_CHANGE, ADVANCE, HALT = (CONSTANTS[f"CB_RESULT_{name}"] for name in ("DO_NOTHING", "NEXT_FRAME", "STOP_ANIMATION"))


class Frames(NamedTuple):
    """The frames that a stop can show. Without `is_exact`, its callbacks leave that open."""

    numbers: tuple[int, ...]
    is_exact: bool = True


class LoadedStops(LoadedGame):
    """What `check_road_stops` looks at."""

    @cached_property
    def stops(self) -> list[RoadStop]:
        return [stop for grf in self.active for stop in grf.road_stops.values()]

    @cached_property
    def listed(self) -> list[RoadStop]:
        """Those that have graphics, and so are in a class."""
        return [stop for stop in self.stops if DEFAULT_LAYER in stop.layers]

    def name(self, stop: RoadStop) -> str:
        """The stop as a message calls it."""
        text, noun = stop.name(self.game).strip(), "waypoint" if stop.is_waypoint else "stop"
        return f'the {noun} "{text}"' if text else f"{noun} {stop.id}"

    def item(self, stop: RoadStop) -> Spot:
        return self.file_of(stop.place).item_of(stop.place)

    def spot(self, stop: RoadStop, number: int) -> Spot:
        """Where it gets a property, or else its `item` block."""
        return stop.values[number].place if number in stop.values else self.item(stop)

    def has_its_class(self, stop: RoadStop) -> bool:
        """False if there was no room for the class that it asks for."""
        return stop.values[StopProperty.CLASS].stored in self.game.stop_classes

    def lack_of_text(self, value: GivenValue | None, name: str) -> str | None:
        """What is missing of a property that holds a string, such as "no `name`"."""
        if value is None:
            return f"no `{name}`"
        is_own = isinstance(value.stored, int) and value.stored >= FIRST_GRF_STRING
        return f"a `{name}` with no text" if is_own and not self.game.string(value) else None

    def switches(self, stop: RoadStop) -> list[Choice]:
        """All switches of a built stop."""
        return self.order.memo.of(choices_from, *(chain.root for chain in tile_chains(stop)))

    def results(self, stop: RoadStop, name: str) -> set[int | None]:
        """What a built stop may answer to a callback. None stands for a computed result."""
        chains = tile_chains(stop) if is_asked(stop, name) else ()
        return {each for chain in chains for each in possible_answers(self, chain.root, CALLBACKS[name].number).results}

    def frames(self, stop: RoadStop) -> Frames:
        starts = self.results(stop, "anim_control") if stop.number(StopProperty.ANIMATION_TRIGGERS) else set()
        orders = {each and each & 0xFF for each in starts} - {NO_CHANGE, HALT}
        if not orders:
            return Frames((0,))
        steps = {each and each & 0xFF for each in self.results(stop, "anim_next_frame")}
        named = {0, *(each for each in orders | steps if each is not None and each < NO_CHANGE)}
        last = stop.number(StopProperty.ANIMATION) & 0xFF
        return Frames(tuple(sorted({*named, *range(last + 1)})), None not in orders and steps <= {ADVANCE})


def tile_chains(stop: RoadStop) -> list[Chain]:
    """The chains that a built stop can follow. No cargo waits at a waypoint."""
    usual = stop.tile_chain()
    others = (chain for layer, chain in stop.layers.items() if layer not in (PURCHASE_LAYER, DEFAULT_LAYER))
    return list(dict.fromkeys((usual, *(() if stop.is_waypoint else others)))) if usual else []


def is_asked(stop: RoadStop, name: str) -> bool:
    flag = CALLBACKS[name].flag
    return flag is None or bool(stop.number(StopProperty.CALLBACK_FLAGS) >> flag & 1)
