"""Trains, houses and the other features that have only rows, in a changelog."""

from collections.abc import Iterator

from nfogen.loader.game import Game
from nfogen.loader.strings import plain
from nfogen.spec.features import FEATURES, VEHICLE_FEATURES
from nfogen.updates.features import roadvehs
from nfogen.updates.items import PlayerItem


def _vehicles(game: Game) -> Iterator[tuple[str, PlayerItem]]:
    for each in game.grfs[0].row_items.values():
        if each.feature in VEHICLE_FEATURES:
            feature, name = FEATURES[each.feature], plain(game.item_text(0, each.feature, each.id))
            on_offer = all(value.stored for value in each.values.values() if value.row.name == "climates_available")
            is_built_in = each.id < feature.first_free_id and not name and not each.layers
            noun = f"default {feature.noun}" if is_built_in else feature.noun
            yield f"{feature.noun} {each.id}", PlayerItem(noun, name, on_offer, is_built_in)


# All vehicles name their properties alike. Other items get by with the names that `diff` gives them.
VOCABULARY = roadvehs.VOCABULARY._replace(items=_vehicles)
