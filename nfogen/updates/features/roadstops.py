"""Road stops and waypoints in a changelog."""

from collections.abc import Iterator

from nfogen.loader.describe import label_text
from nfogen.loader.game import Game
from nfogen.updates.items import PlayerItem, Vocabulary, by_words


def _items(game: Game) -> Iterator[tuple[str, PlayerItem]]:
    for stop in game.grfs[0].road_stops.values():
        noun = "waypoint" if stop.is_waypoint else "stop"
        yield f"road {noun} {stop.id}", PlayerItem(noun, stop.name(game), stop.absence is None)
    for group in game.stop_classes.values():
        yield f"road stop class {label_text(group.label)}", PlayerItem("stop group", group.name(game))


_TOPICS = {
    "name": "name classname",
    "graphics": "graphics draw_mode cargo_random_triggers",
    "animation": "animation_info animation_speed animation_triggers anim_control anim_next_frame anim_speed",
    "availability": "availability availability_type",
    "place in the menu": "class order",
    "building rules": "general_flags",
    "room for bridges": "heights height blocked_pillars minimum_bridge_height disallowed_bridge_pillars",
    "costs": "cost_multipliers",
    "badges": "badges",
}
VOCABULARY = Vocabulary(_items, by_words(_TOPICS), {})
