"""Which changes to road stops break saved games.

A saved station has the GRF ID and the item ID of each of its stops, and looks them up again when the game is loaded.
Its tiles keep their own view and kind. So a change of graphics, class, availability or flags harms no built stop.
"""

from nfogen.loader.features.roadstops import RoadStop
from nfogen.loader.game import DEFAULT_LAYER


def stop_removed(before: RoadStop) -> str:
    """Why it breaks them that a stop is gone. One that could never be built is in none."""
    if DEFAULT_LAYER not in before.layers:
        return ""
    return f"those in saved games become the game's own {'waypoint' if before.is_waypoint else 'stop'}"


def class_changed(before: RoadStop, after: RoadStop) -> str:
    """Why another class breaks them."""
    if before.is_waypoint == after.is_waypoint or DEFAULT_LAYER not in before.layers:
        return ""
    was, now = ("waypoints", "stop") if before.is_waypoint else ("stops", "waypoint")
    return f"those in saved games stay {was}, but are drawn as a {now}"
