"""Road stops and road waypoints."""

from enum import IntEnum

from nfogen.spec.constants import BRIDGE_PILLARS
from nfogen.spec.features import FeatureId, tiles
from nfogen.spec.features.basestations import STATION_VARIABLES, UNNAMED_STATION_VARIABLES
from nfogen.spec.features.towns import TOWN
from nfogen.spec.jgrpp import FIRST_MAPPED_ROW
from nfogen.spec.notations import GRAPHICS, GRF_IDS, Notation, Notations
from nfogen.spec.operations import MORE_CALLBACK_INFO, PURCHASE_LAYER
from nfogen.spec.rows import (
    Answer,
    Bit,
    Callback,
    Feature,
    Kind,
    Layer,
    Meaning,
    NewerValue,
    Property,
    Purchase,
    RandomScope,
    Variable,
    Wire,
)
from nfogen.spec.versions import V14, V15


class StopProperty(IntEnum):
    CLASS = 0x08
    AVAILABILITY = 0x09
    NAME = 0x0A
    CLASS_NAME = 0x0B
    DRAW_MODE = 0x0C
    CARGO_TRIGGERS = 0x0D
    ANIMATION = 0x0E
    ANIMATION_SPEED = 0x0F
    ANIMATION_TRIGGERS = 0x10
    CALLBACK_FLAGS = 0x11
    FLAGS = 0x12
    BRIDGE_HEIGHTS = 0x13
    BLOCKED_PILLARS = 0x14
    COSTS = 0x15
    BADGES = 0x16
    JGRPP_BRIDGE_HEIGHTS = FIRST_MAPPED_ROW
    JGRPP_BLOCKED_PILLARS = FIRST_MAPPED_ROW + 1
    JGRPP_HEIGHT = FIRST_MAPPED_ROW + 2


class StopView(IntEnum):
    """The values of `view`. A bay is named after the side of its entrance."""

    BAY_NE = 0
    BAY_SE = 1
    BAY_SW = 2
    BAY_NW = 3
    DRIVE_THROUGH_X = 4
    DRIVE_THROUGH_Y = 5


class StopType(IntEnum):
    """The values of `stop_type`."""

    BUS = 0
    TRUCK = 1
    WAYPOINT = 2


class Availability(IntEnum):
    PASSENGER = 0
    FREIGHT = 1
    ALL = 2


DRIVE_THROUGH_VIEWS = (StopView.DRIVE_THROUGH_X, StopView.DRIVE_THROUGH_Y)
DRIVE_THROUGH_ONLY, ROAD_ONLY, TRAM_ONLY = (Bit(StopProperty.FLAGS, bit) for bit in (3, 5, 6))
KEPT_FLAGS = 0xFF  # OpenTTD 15 stores the flags in a byte, so it never sees `DRAW_MODE_REGISTER`. JGRPP does.
NO_CARGO_LAYER = 0xFE  # Action 3's entry for a stop at which none of the cargoes with graphics waits.

DEFAULT_CLASS, WAYPOINT_CLASS = b"DFLT", b"WAYP"  # The game's own.
WAYPOINT_MARK = b"\xff"  # From 15 on, a class whose label begins so is for waypoints too.
CLASS_LIMITS = {V14: 0xFF, V15: 0xFFFF}  # For all GRFs together, with the game's two.
UNSET_VALUES: dict[int, int] = {  # Other numbers are 0.
    StopProperty.AVAILABILITY: Availability.ALL,
    StopProperty.DRAW_MODE: 0b11,
    StopProperty.ANIMATION: 0xFF00,
    StopProperty.ANIMATION_SPEED: 2,
    StopProperty.COSTS: 0x1010,
}

VIEW, STOP_TYPE, ROAD_TYPE, TRAM_TYPE, COMPANY, BADGE, BUILD_DATE = 0x40, 0x41, 0x43, 0x44, 0x47, 0x7A, 0xFA
NOTHING_THERE = 0xFFFFFFFF  # In place of a road type, a tram type or a nearby stop.
# The build menu has no tile and no station. These variables have one value there, whatever their argument.
MENU_VALUES = {
    **dict.fromkeys((0x42, 0x45, 0x46, 0x49, 0x5F, 0x67, 0xF0), 0),
    **dict.fromkeys((0x66, 0x68, 0x6A, 0x6B), NOTHING_THERE),
    0x50: 0x10,
}

_NUMBER = Meaning()
_STRING = Meaning(Kind.STRING)
_NUMBERS = Meaning(Kind.NUMBERS)
_WAYPOINTS = (
    NewerValue("a road waypoint", 0xFFFFFFFF, int.from_bytes(WAYPOINT_CLASS, "little"), V15),
    NewerValue("a road waypoint", 0xFF, int.from_bytes(WAYPOINT_MARK, "little"), V15),
)

_PROPERTIES = (
    Property(
        StopProperty.CLASS,
        "class",
        Wire.LABEL,
        Meaning(Kind.LABEL),
        'Four bytes that name its group in the build menu. It must come first. `"WAYP"`, or `\\FF` first, makes it a '
        "waypoint.",
        newer_values=_WAYPOINTS,
        comes_first=True,
    ),
    Property(
        StopProperty.AVAILABILITY,
        "availability_type",
        Wire.BYTE,
        Meaning(names="RST_AVAILABILITY_TYPE_"),
        "Who can use it: one of `RST_AVAILABILITY_TYPE_*`. A waypoint needs `ALL`, which is the default.",
    ),
    Property(StopProperty.NAME, "name", Wire.WORD, _STRING, "Name in the build menu."),
    Property(
        StopProperty.CLASS_NAME,
        "classname",
        Wire.WORD,
        _STRING,
        "Name of its class. The last one given counts.",
        is_shared=True,
    ),
    Property(
        StopProperty.DRAW_MODE,
        "draw_mode",
        Wire.BYTE,
        Meaning(Kind.FLAGS, names="RST_DRAW_FLAG_"),
        "Which surfaces are drawn, as a `bitmask()` of `RST_DRAW_FLAG_*`. The default has the first two.",
    ),
    Property(
        StopProperty.CARGO_TRIGGERS,
        "cargo_random_triggers",
        Wire.DWORD,
        Meaning(Kind.CARGO_BITS),
        "A `bitmask()` of entries of the `cargotable`. Without one, no random trigger acts.",
    ),
    Property(
        StopProperty.ANIMATION,
        "animation_info",
        Wire.WORD,
        Meaning(Kind.ANIMATION),
        "`[ANIMATION_LOOPING, frames]` or `[ANIMATION_NON_LOOPING, frames]`, with 1 to 253 frames.",
    ),
    Property(
        StopProperty.ANIMATION_SPEED,
        "animation_speed",
        Wire.BYTE,
        _NUMBER,
        "A frame lasts 2 to this power, in ticks. The default is 2.",
    ),
    Property(
        StopProperty.ANIMATION_TRIGGERS,
        "animation_triggers",
        Wire.WORD,
        Meaning(Kind.FLAGS, names="ANIM_TRIGGER_ROAD_STOP_"),
        "When `anim_control` is asked, as a `bitmask()` of `ANIM_TRIGGER_ROAD_STOP_*`.",
    ),
    Property(StopProperty.CALLBACK_FLAGS, "", Wire.BYTE, _NUMBER, "Callbacks in use."),
    Property(
        StopProperty.FLAGS,
        "general_flags",
        Wire.DWORD,
        Meaning(Kind.FLAGS, names="RST_GENERAL_FLAG_"),
        "A `bitmask()` of `RST_GENERAL_FLAG_*`.",
        newer_values=(NewerValue("`RST_GENERAL_FLAG_DRAW_MODE_REGISTER`", 0x100, 0x100, V15),),
    ),
    Property(
        StopProperty.BRIDGE_HEIGHTS,
        "heights",
        Wire.LONG_BYTE_LIST,
        _NUMBERS,
        "For each of the six views, how many levels above it a bridge must be; 0 allows none.",
        V15,
    ),
    Property(
        StopProperty.BLOCKED_PILLARS,
        "blocked_pillars",
        Wire.LONG_BYTE_LIST,
        _NUMBERS,
        "For each view, where a bridge gets no pillar, as a `bitmask()` of `BRIDGE_PILLAR_*`.",
        V15,
    ),
    Property(
        StopProperty.COSTS,
        "cost_multipliers",
        Wire.WORD,
        Meaning(Kind.BYTE_PAIR),
        "`[building, removing]`, in sixteenths of the base prices.",
    ),
    Property(
        StopProperty.BADGES,
        "badges",
        Wire.WORD_LIST,
        Meaning(Kind.LABEL_INDICES, table="badge"),
        "Labels from the `badgetable`.",
        V15,
    ),
)

# The game asks `availability` only without a station. Bits 8 to 14 of the next two results are a sound.
_FOR_EACH_VIEW = Meaning(Kind.NUMBERS, entries=len(StopView))
_JGRPP_PROPERTIES = (
    Property(
        StopProperty.JGRPP_BRIDGE_HEIGHTS,
        "minimum_bridge_height",
        Wire.BYTE_LIST,
        _FOR_EACH_VIEW,
        "As `heights`, with exactly six entries.",
        mapped_as=b"roadstop_min_bridge_height",
    ),
    Property(
        StopProperty.JGRPP_BLOCKED_PILLARS,
        "disallowed_bridge_pillars",
        Wire.BYTE_LIST,
        _FOR_EACH_VIEW,
        "As `blocked_pillars`, with exactly six entries of `RST_BRIDGE_PILLAR_FLAG_*`.",
        mapped_as=b"roadstop_disallowed_bridge_pillars",
    ),
    Property(
        StopProperty.JGRPP_HEIGHT,
        "height",
        Wire.BYTE,
        _NUMBER,
        "How many levels high its picture in the build menu is.",
        mapped_as=b"roadstop_height",
    ),
)
# JGRPP keeps one value for each of these pairs, so the later one replaces the other.
_PAIRS: dict[int, int] = {
    StopProperty.BRIDGE_HEIGHTS: StopProperty.JGRPP_BRIDGE_HEIGHTS,
    StopProperty.BLOCKED_PILLARS: StopProperty.JGRPP_BLOCKED_PILLARS,
}
REPLACED_BY_SETTING = _PAIRS | {mapped: own for own, mapped in _PAIRS.items()}

_CALLBACKS = (
    Callback("availability", 0x13, Answer.NUMBER, flag=0, purchase=Purchase.ALSO),
    Callback("anim_control", 0x140, Answer.NUMBER),
    Callback("anim_next_frame", 0x141, Answer.NUMBER, flag=1),
    Callback("anim_speed", 0x142, Answer.NUMBER, flag=2),
)

_IS_THERE = (("!=", -1),)
_OWN_TILE = (
    Variable("view", VIEW, 0, 8, "One of `RST_VIEW_*`.", names="RST_VIEW_", values=range(len(StopView))),
    Variable("stop_type", STOP_TYPE, 0, 8, "One of `RST_TYPE_*`.", names="RST_TYPE_", values=range(len(StopType))),
    Variable("terrain_type", 0x42, 0, 8, "One of `TILETYPE_*`.", names="TILETYPE_", values=(0, 1, 2, 4)),
    Variable("tile_slope", 0x42, 8, 5, "One of `SLOPE_*`.", names="SLOPE_"),
    Variable("has_road", ROAD_TYPE, 0, 32, "1 if the tile has a road.", then=_IS_THERE),
    Variable("road_type", ROAD_TYPE, 0, 8, "A `roadtypetable` index; 255 for no road, or another.", table="roadtype"),
    Variable("has_tram", TRAM_TYPE, 0, 32, "1 if the tile has a tramway.", then=_IS_THERE),
    Variable("tram_type", TRAM_TYPE, 0, 8, "A `tramtypetable` index; 255 for no tram, or another.", table="tramtype"),
    Variable("town_manhattan_dist", 0x45, 0, 16, "Tiles to the station's town, along both axes."),
    Variable("town_zone", 0x45, 16, 8, "One of `TOWNZONE_*`.", names="TOWNZONE_", values=range(5)),
    Variable("town_euclidean_dist", 0x46, 0, 32, "The straight distance to that town, squared."),
    *tiles.company_variables(COMPANY),
    Variable("animation_frame", 0x49, 0, 8, "The frame that the tile shows."),
    Variable("drawn_in_gui", 0x50, 4, 1, "1 in the build menu.", V15),
    Variable("waiting_triggers", 0x5F, 0, 8, "Random triggers not yet used.", bit_names="TRIGGER_ROAD_STOP_"),
    Variable("random_bits_tile", 0x5F, 24, 8, "The tile's own random number; 0 on a waypoint."),
)


def _owner(name: str, value: int, meaning: str) -> Variable:
    """One of three tests of whose stop a nearby tile has. nmlc mixes up their names, and sets are built with that."""
    doc = f"Despite its name, 1 for {meaning}."
    return Variable(name, 0x68, 8, 2, doc, then=(("==", value),), is_misnamed=True)


_NEARBY_TILE = (
    Variable("animation_frame", 0x66, 0, 32, "The frame of a stop of the same station; otherwise -1."),
    Variable("info", 0x67, 0, 32, "The next six values in one number."),
    *tiles.land_variables(0x67),
    Variable("road_stop_info", 0x68, 0, 32, "The next ten values in one number. Without a stop, all bits are set."),
    Variable("is_road_stop", 0x68, 0, 32, "1 for a stop or a waypoint. Test it before the next nine.", then=_IS_THERE),
    _owner("same_grf", 0, "one of the game's own stops"),
    _owner("other_grf", 1, "a stop of this GRF"),
    _owner("original_gfx", 2, "a stop of another GRF"),
    Variable("same_station", 0x68, 10, 1, "1 if it belongs to the same station."),
    Variable("different_view", 0x68, 11, 1, "1 if its view is not this tile's."),
    Variable("view", 0x68, 12, 4, "One of `RST_VIEW_*`.", names="RST_VIEW_"),
    Variable("is_drive_through", 0x68, 12, 4, "1 unless it is a bay.", then=((">=", int(DRIVE_THROUGH_VIEWS[0])),)),
    Variable("stop_type", 0x68, 16, 4, "One of `RST_TYPE_*`.", names="RST_TYPE_"),
    Variable("same_stop_type", 0x68, 20, 1, "1 if its `stop_type` is this tile's."),
    Variable("grfid", 0x6A, 0, 32, "The ID of its GRF; 0 for the game's own stops, and -1 for no stop."),
    Variable("road_stop_id", 0x6B, 0, 16, "Its ID in this GRF; 0xFFFE for any other stop, and 0xFFFF for no stop."),
)

_NOTATIONS = Notations(
    properties={"blocked_pillars": Notation(bit_names="BRIDGE_PILLAR_")},
    variables={"nearby_tile_grfid": GRF_IDS},
    results=tiles.ANIMATION_RESULTS,
    information={("anim_control", MORE_CALLBACK_INFO): Notation(names="ANIM_TRIGGER_ROAD_STOP_")},
    registers={GRAPHICS: (range(0x100, 0x101), Notation(bit_names="RST_DRAW_FLAG_"))},
    item_variables=("nearby_tile_road_stop_id",),
    triggers=Notation(bit_names="TRIGGER_ROAD_STOP_"),
)

FEATURE = ROAD_STOPS = Feature(
    FeatureId.ROADSTOPS,
    "FEAT_ROADSTOPS",
    "road stop",
    _PROPERTIES + _JGRPP_PROPERTIES,
    (Layer(PURCHASE_LAYER, "purchase", 0, "The layout in the build menu."),),
    _CALLBACKS,
    (
        *_OWN_TILE,
        *tiles.nearby(_NEARBY_TILE),
        *STATION_VARIABLES,
    ),
    random_scopes={
        "SELF": RandomScope(0x80, 16, triggers=True),
        "TILE": RandomScope(0x80, 8, triggers=True, first_bit=16),
    },
    constants={
        "RST_AVAILABILITY_TYPE_": " ".join(each.name for each in Availability),
        "RST_TYPE_": " ".join(each.name for each in StopType),
        "RST_VIEW_": " ".join(each.name for each in StopView),
        "RST_DRAW_FLAG_": "BAY_ROAD DRIVE_THROUGH_ROAD_OVERLAY WAYPOINT_GROUND",
        "RST_BRIDGE_PILLAR_FLAG_": BRIDGE_PILLARS,
        "RST_GENERAL_FLAG_": """
            RANDOM_ANIMATION NO_CATENARY=2 DRIVE_THROUGH_ONLY NO_AUTO_ROAD_CONNECTION BUILD_MENU_ROAD_ONLY
            BUILD_MENU_TRAM_ONLY DRAW_MODE_REGISTER=8
        """,
    },
    purchase_variables=frozenset((VIEW, STOP_TYPE, ROAD_TYPE, TRAM_TYPE, COMPANY, BADGE, BUILD_DATE, *MENU_VALUES)),
    purchase_values=MENU_VALUES,
    unnamed_variables=UNNAMED_STATION_VARIABLES,
    notations=_NOTATIONS,
    prefix="stop",
    has_parent=True,
    parent=TOWN,
    has_default=True,
    keeps_first_default=True,
    by_cargo=True,
    callback_flags=(StopProperty.CALLBACK_FLAGS,),
    ids=0xFFFE,
    since=V14,
)
