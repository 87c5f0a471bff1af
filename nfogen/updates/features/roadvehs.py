"""Road vehicles and trams in a changelog."""

from collections.abc import Iterator

from nfogen.loader.game import Game
from nfogen.updates.items import PlayerItem, Vocabulary, by_words


def _items(game: Game) -> Iterator[tuple[str, PlayerItem]]:
    for each in game.vehicles:
        name, on_offer = each.name(game), bool(each.climates)
        is_built_in = each.original and not name and (on_offer or not each.layers)
        if is_built_in:
            noun = "default vehicle"
        elif not on_offer and not name:
            noun = "trailer"
        else:
            noun = "tram" if each.kind == "tram" else "road vehicle"
        yield f"road vehicle {each.id}", PlayerItem(noun, name, on_offer, is_built_in)


_TOPICS = {
    "name": "name",
    "graphics": "graphics colour_mapping sprite_id",
    "cargoes": "default_cargo_type refittable_cargo_classes non_refittable_cargo_classes cargo_allow_refit "
    "cargo_disallow_refit refit",
    "refit options": "cargo_subtype_text",
    "description": "additional_text",
    "smoke and sparks": "visual_effect effect_spawn_model create_effect",
    "sound": "sound_effect",
    "length": "length",
    "trailers": "articulated_part",
    "road type": "road_type",
    "track type": "tram_type",
    "climates": "climates_available",
    "years on sale": "model_life retire_early",
    "reliability": "reliability_decay",
    "running cost": "running_cost_base",
    "ageing of cargo": "cargo_age_period",
    "place in the purchase list": "variant_group",
    "badges": "badges",
}
_AMOUNTS = {
    "speed": "speed",
    "power": "power",
    "weight": "weight",
    "capacity": "cargo_capacity",
    "price": "cost_factor",
    "running cost": "running_cost_factor",
    "refit cost": "refit_cost",
    "loading speed": "loading_speed",
    "lifetime": "vehicle_life",
    "tractive effort": "tractive_effort_coefficient",
    "air drag": "air_drag_coefficient",
    "introduction": "introduction_date",
}
VOCABULARY = Vocabulary(_items, by_words(_TOPICS), by_words(_AMOUNTS))
