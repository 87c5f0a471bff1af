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
ZOOM_FACTORS = {0: 1, 1: 4, 2: 2, 3: 1 / 2, 4: 1 / 4, 5: 1 / 8}  # By level: its pixels for one at normal zoom.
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
ROAD_TILES = range(1313, 1370)  # Paved, plain and snowy, 19 of each.
BASE_RECOLOURS = (range(771, 805), range(1438, 1440))  # The recolour sprites among them.
FONTS = {"NORMAL": 0, "SMALL": 1, "LARGE": 2, "MONO": 3}
FONT_NAMES = {number: name for name, number in FONTS.items()}
CHARACTERS = 0x10000  # Those that Action 12 can give a glyph.


class ReplacementType(NamedTuple):
    """A type of Action 5. A count of 0 means any."""

    number: int
    sprites: int
    takes_offset: bool = True
    since: Version = FIRST


REPLACEMENTS = {
    "SIGNALS": ReplacementType(0x04, 240),
    "PRE_SIGNAL": ReplacementType(0x04, 48),
    "PRE_SIGNAL_SEMAPHORE": ReplacementType(0x04, 112),
    "PRE_SIGNAL_SEMAPHORE_PBS": ReplacementType(0x04, 240),
    "CATENARY": ReplacementType(0x05, 48),
    "FOUNDATIONS_SLOPES_HALFTILES": ReplacementType(0x06, 90),
    "FOUNDATIONS_SLOPES": ReplacementType(0x06, 74, False),
    "TTDP_GUI": ReplacementType(0x07, 93, False),
    "TTDP_GUI_25": ReplacementType(0x07, 73, False),
    "CANALS": ReplacementType(0x08, 65),
    "ONE_WAY_ROAD": ReplacementType(0x09, 18),
    "COLOURMAP_2CC": ReplacementType(0x0A, 256),
    "TRAMWAY": ReplacementType(0x0B, 119),
    "SNOWY_TEMPERATE_TREES": ReplacementType(0x0C, 133, False),
    "COAST_TILES": ReplacementType(0x0D, 16, False),
    "COAST_TILES_BASEGFX": ReplacementType(0x0D, 10, False),
    "COAST_TILES_DIAGONAL": ReplacementType(0x0D, 18, False),
    "NEW_SIGNALS": ReplacementType(0x0E, 0, False),
    "SLOPED_RAILS": ReplacementType(0x0F, 12),
    "AIRPORTS": ReplacementType(0x10, 15),
    "ROAD_STOPS": ReplacementType(0x11, 8),
    "AQUEDUCTS": ReplacementType(0x12, 8),
    "AUTORAIL": ReplacementType(0x13, 55),
    "FLAGS": ReplacementType(0x14, 36),
    "OTTD_GUI": ReplacementType(0x15, 192),
    "AIRPORT_PREVIEW": ReplacementType(0x16, 9),
    "RAILTYPE_TUNNELS": ReplacementType(0x17, 16),
    "OTTD_RECOLOUR": ReplacementType(0x18, 1),
    "ROAD_WAYPOINTS": ReplacementType(0x19, 4, since=V15),
    "OVERLAY_ROCKS": ReplacementType(0x1A, 95, since=V15),
    "BRIDGE_DECKS": ReplacementType(0x1B, 24, since=V15),
}
