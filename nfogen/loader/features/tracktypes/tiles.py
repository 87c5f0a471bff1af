"""What a layer's chain selects for one tile."""

from typing import NamedTuple

from nfogen.chains.evaluate import TooComplex, Walk
from nfogen.chains.nodes import RANDOM_BITS, Chain, Choice, Read, SpriteSet, first_set
from nfogen.chains.variables import SELF, UNSETTLED, Situation, date_variables
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.game import Game, Grf
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.tracktypes import BUILD_DATE, CROSSING, NO_TRACK, NOT_LISTED, TERRAIN, TOWN_ZONE, TRACKS
from nfogen.spec.originals import RAIL_LABELS
from nfogen.spec.versions import V15

GUI_LAYER = ROAD_TYPES.layers[0].number
# The variables that tell tiles apart, with all their values.
TILE_VALUES = {
    number: Situation(ROAD_TYPES.number, V15).values(number) for number in (TERRAIN, CROSSING, TOWN_ZONE, RANDOM_BITS)
}


class Tile(NamedTuple):
    """What a chain can tell of a tile. The defaults are what the toolbar sees. A date of None is the scenario's."""

    terrain: int = 0
    town_zone: int = 0
    crossing_closed: bool = False
    random_bits: int = 0
    date: int | None = None
    build_date: int | None = None
    road: TrackType | None = None
    tram: TrackType | None = None
    rail: bytes | None = None


def type_situation(game: Game) -> Situation:
    """The situation of every type's chains: tram types have the same variables as road types."""
    return Situation(ROAD_TYPES.number, game.scenario.version)


def fixed_type_variables(game: Game, grf: Grf) -> dict[Read, int]:
    return fixed_variables(game, grf) | type_situation(game).constants()


def track_index(grf: Grf, kind: str, label: bytes | None, slot: int) -> int:
    """A byte of the variable that names the types on a tile."""
    table = grf.table(f"{kind}typetable")
    if label is None or not table:
        return NO_TRACK if label is None else slot
    return table.index(label) if label in table else NOT_LISTED


def select(game: Game, chain: Chain, tile: Tile) -> SpriteSet | None:
    """The sprites that a type's layer has on this tile, if any."""
    grf = game.grfs[chain.place.grf]
    date = game.scenario.date if tile.date is None else tile.date
    variables = UNSETTLED | date_variables(date)
    variables |= {TERRAIN: tile.terrain, CROSSING: tile.crossing_closed, TOWN_ZONE: tile.town_zone}
    variables |= {RANDOM_BITS: tile.random_bits << 8, BUILD_DATE: date if tile.build_date is None else tile.build_date}
    if type_situation(game).has(SELF, TRACKS):
        road, tram = (
            track_index(grf, kind, each.label if each else None, each.slot if each else 0)
            for kind, each in (("road", tile.road), ("tram", tile.tram))
        )
        rail_slot = RAIL_LABELS.index(tile.rail) if tile.rail in RAIL_LABELS else len(RAIL_LABELS)
        variables[TRACKS] = road | tram << 8 | track_index(grf, "rail", tile.rail, rail_slot) << 16
    fixed = fixed_type_variables(game, grf) if isinstance(chain.root, Choice) else {}
    try:
        leaf = Walk(lambda _, number, argument: fixed.get((number, argument), variables.get(number))).follow(chain.root)
    except TooComplex:
        return None
    drawn = first_set(leaf)
    return drawn if isinstance(drawn, SpriteSet) and drawn.sprites else None
