"""Zoom levels, sprite flags, and the game's own sprites that a GRF can replace."""

from typing import NamedTuple

from nfogen.spec.versions import FIRST, V15, Version

ZOOM_LEVELS = {
    "ZOOM_LEVEL_NORMAL": 0,
    "ZOOM_LEVEL_IN_4X": 1,
    "ZOOM_LEVEL_IN_2X": 2,
    "ZOOM_LEVEL_OUT_2X": 3,
    "ZOOM_LEVEL_OUT_4X": 4,
    "ZOOM_LEVEL_OUT_8X": 5,
}
BIT_DEPTHS = {"BIT_DEPTH_8BPP": 8, "BIT_DEPTH_32BPP": 32}
SPRITE_FLAGS = {
    "CROP": 0,
    "NOCROP": 0x40,
    "ALPHA": 0,
    "NOALPHA": 0x100,
    "NOWHITE": 0,
    "WHITE": 0x200,
    "NOANIM": 0,
    "ANIM": 0x400,
}
BASE_SPRITES = 4896


class Replacement(NamedTuple):
    """A type of Action 5. A count of 0 means any."""

    number: int
    sprites: int
    takes_offset: bool = True
    since: Version = FIRST


REPLACEMENTS = {
    "SIGNALS": Replacement(0x04, 240),
    "PRE_SIGNAL": Replacement(0x04, 48),
    "PRE_SIGNAL_SEMAPHORE": Replacement(0x04, 112),
    "PRE_SIGNAL_SEMAPHORE_PBS": Replacement(0x04, 240),
    "CATENARY": Replacement(0x05, 48),
    "FOUNDATIONS_SLOPES_HALFTILES": Replacement(0x06, 90),
    "FOUNDATIONS_SLOPES": Replacement(0x06, 74, False),
    "TTDP_GUI": Replacement(0x07, 93, False),
    "TTDP_GUI_25": Replacement(0x07, 73, False),
    "CANALS": Replacement(0x08, 65),
    "ONE_WAY_ROAD": Replacement(0x09, 18),
    "COLOURMAP_2CC": Replacement(0x0A, 256),
    "TRAMWAY": Replacement(0x0B, 119),
    "SNOWY_TEMPERATE_TREES": Replacement(0x0C, 133, False),
    "COAST_TILES": Replacement(0x0D, 16, False),
    "COAST_TILES_BASEGFX": Replacement(0x0D, 10, False),
    "COAST_TILES_DIAGONAL": Replacement(0x0D, 18, False),
    "NEW_SIGNALS": Replacement(0x0E, 0, False),
    "SLOPED_RAILS": Replacement(0x0F, 12),
    "AIRPORTS": Replacement(0x10, 15),
    "ROAD_STOPS": Replacement(0x11, 8),
    "AQUEDUCTS": Replacement(0x12, 8),
    "AUTORAIL": Replacement(0x13, 55),
    "FLAGS": Replacement(0x14, 36),
    "OTTD_GUI": Replacement(0x15, 192),
    "AIRPORT_PREVIEW": Replacement(0x16, 9),
    "RAILTYPE_TUNNELS": Replacement(0x17, 16),
    "OTTD_RECOLOUR": Replacement(0x18, 1),
    "ROAD_WAYPOINTS": Replacement(0x19, 4, since=V15),
    "OVERLAY_ROCKS": Replacement(0x1A, 95, since=V15),
    "BRIDGE_DECKS": Replacement(0x1B, 24, since=V15),
}
