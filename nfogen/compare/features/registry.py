"""The comparisons of items, in the order in which their differences are listed."""

from collections.abc import Callable, Iterator

from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.changes import Difference
from nfogen.compare.features.badges import compare_badges
from nfogen.compare.features.generic import compare_row_items
from nfogen.compare.features.roadstops import compare_stops
from nfogen.compare.features.roadvehs import Vehicles
from nfogen.compare.features.tracktypes import compare_types
from nfogen.loader.game import Game

ItemComparison = Callable[[Game, Game, LayerComparison], Iterator[Difference]]


def item_comparisons() -> list[ItemComparison]:
    """One for each model, and last the one for all other features. They serve one pair of GRFs, in all scenarios."""
    return [compare_types, compare_badges, Vehicles().compare, compare_stops, _without_rules_for_saves]


def _without_rules_for_saves(old: Game, new: Game, layers: LayerComparison) -> Iterator[Difference]:
    """Of a feature that has only rows, just a name or a picture is known to leave saved games whole."""
    for each in compare_row_items(old, new, layers):
        yield each._replace(saves_judged=each.aspect.partition(" ")[0] in ("name", "graphics"))
