"""Road types and tram types in a changelog."""

from collections.abc import Iterator

from nfogen.loader.describe import label_text
from nfogen.loader.game import Game
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.updates.items import PlayerItem, Vocabulary, by_words


def _items(game: Game) -> Iterator[tuple[str, PlayerItem]]:
    for each in game.types.values():
        noun, label = each.feature.noun, label_text(each.label)
        yield f"{noun} {label}", PlayerItem(noun, each.name(game) or label)


_TOPICS = {
    "name": "name",
    "graphics": " ".join(layer.name for layer in ROAD_TYPES.layers),
    "menu texts": "toolbar_caption menu_text build_window_caption autoreplace_text new_engine_text",
    "compatible vehicles": "powered_roadtype_list powered_tramtype_list alternative_roadtype_list "
    "alternative_tramtype_list label",
    "availability": "requires_roadtype_list requires_tramtype_list introduces_roadtype_list introduces_tramtype_list",
    "building rules": "roadtype_flags tramtype_flags roadtype_extra_flags tramtype_extra_flags",
    "colour on the map": "map_colour",
    "place in the menu": "sort_order",
    "badges": "badges",
}
_AMOUNTS = {
    "speed limit": "speed_limit",
    "construction cost": "construction_cost",
    "maintenance cost": "maintenance_cost",
    "introduction": "introduction_date",
}
VOCABULARY = Vocabulary(_items, by_words(_TOPICS), by_words(_AMOUNTS))
