"""The chains that draw the items of the features with layouts, other than road stops."""

from collections.abc import Iterator
from functools import partial

from nfogen.chains.nodes import Chain, Choice, Read
from nfogen.chains.variables import Situation
from nfogen.grf.actions.layouts import ListedLayout
from nfogen.linter.context.layouts import LayoutUse
from nfogen.linter.context.loaded_game import LoadedGame, LoadOrder
from nfogen.linter.context.possible import possible_answers
from nfogen.linter.context.tiles.states import TileStates
from nfogen.linter.context.tiles.stations import StationUse, sprite_var10
from nfogen.loader.features.byrows import RowItem
from nfogen.loader.game import DEFAULT_LAYER, Game, GivenValue, Grf
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.spec.features import FEATURES, LAYOUT_FEATURES, FeatureId
from nfogen.spec.operations import MORE_CALLBACK_INFO, PURCHASE_LAYER, SwitchVariable
from nfogen.spec.rows import Kind

TILE_FEATURES = frozenset((*LAYOUT_FEATURES, FeatureId.STATIONS)) - {FeatureId.ROADSTOPS}
_GRAPHICS: dict[Read, int] = dict.fromkeys(
    ((SwitchVariable.CALLBACK, 0), (SwitchVariable.CALLBACK_INFO, 0), (MORE_CALLBACK_INFO, 0)), 0
)
_SEPARATE_GROUND = 1  # A flag of stations, and the value of variable 10 for their ground then.
_HOUSE_FRAMES = 0x7F
_FIRST_ORDER = 0xFD  # From here on, a callback's result says whether to start or stop, and is no frame.
_CHOOSING_FRAMES = ("anim_control", "anim_next_frame", "construction_anim", "watched_cargo_accepted")


def drawn_tiles(game: Game, order: LoadOrder) -> Iterator[LayoutUse]:
    """Each chain on a tile, and in the build menu. An object comes back while nothing that it depends on changes."""
    loaded = LoadedGame(game, order)
    for grf in loaded.active:
        items = [item for item in grf.row_items.values() if item.feature in TILE_FEATURES]
        fixed = fixed_variables(game, grf) | _GRAPHICS if items else {}
        for item in items:
            views, frames = _views(item), _frames(loaded, item)
            for chain, in_menu in _chains(item):
                states = order.memo.of(TileStates, Situation(item.feature, game.version, in_menu), views, frames)
                yield from _uses(order, grf, item, chain, states, fixed)


def _uses(
    order: LoadOrder, grf: Grf, item: RowItem, chain: Chain, states: TileStates, fixed: dict[Read, int]
) -> Iterator[LayoutUse]:
    file = order.files[grf.index]
    owner = f"{FEATURES[item.feature].noun} {item.id}"
    key = (chain, states, *map(fixed.get, chain.root.reads if isinstance(chain.root, Choice) else ()))
    if item.feature != FeatureId.STATIONS:
        yield order.memo.get((LayoutUse, *key), partial(LayoutUse, owner, chain, file, fixed, states.read))
    elif (value := _listed_layouts(item)) and isinstance(value.stored, tuple):
        layouts = [each for each in value.stored if isinstance(each, ListedLayout)]
        ground = _number(item, "general_flags") & _SEPARATE_GROUND
        for var10 in sorted({sprite_var10(part, n, ground) for each in layouts for n, part in enumerate(each.parts)}):
            asked = fixed | {(int(SwitchVariable.CALLBACK_INFO), 0): var10}
            use = partial(StationUse, owner, chain, file, asked, states.read, layouts, value.place, ground)
            yield order.memo.get((StationUse, id(value), ground, var10, *key), use)


def _chains(item: RowItem) -> Iterator[tuple[Chain, bool]]:
    """Each with whether the build menu follows it."""
    feature = FEATURES[item.feature]
    for layer, chain in item.layers.items():
        if layer == PURCHASE_LAYER and feature.layer_at(layer):
            yield chain, True
        elif layer == DEFAULT_LAYER or feature.by_cargo:
            yield chain, False


def _listed_layouts(item: RowItem) -> GivenValue | None:
    return next(
        (each.given for each in reversed(item.history) if each.given.row.value.kind is Kind.SPRITE_LAYOUTS), None
    )


def _number(item: RowItem, name: str) -> int:
    return next((item.number(row.number) for row in FEATURES[item.feature].properties if row.name == name), 0)


def _views(item: RowItem) -> int:
    views = _number(item, "num_views")
    return views if views in (2, 4) else 1


def _frames(loaded: LoadedGame, item: RowItem) -> int:
    """How many frames its animation has, with those that a callback names. A computed one is taken to be among them."""
    numbers = [row.number for row in FEATURES[item.feature].callbacks if row.name in _CHOOSING_FRAMES]
    answers = (possible_answers(loaded, chain.root, number) for chain in item.layers.values() for number in numbers)
    named = [result & 0xFF for each in answers for result in each.results if result is not None]
    last = _number(item, "animation_info") & (_HOUSE_FRAMES if item.feature == FeatureId.HOUSES else 0xFF)
    return max([last, *(frame for frame in named if frame < _FIRST_ORDER)]) + 1
