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
    return [compare_types, compare_badges, Vehicles().compare, compare_stops, compare_row_items]
