"""Rail stations and rail waypoints."""

from enum import IntEnum

from nfogen.spec.features import FeatureId, tiles
from nfogen.spec.features.basestations import STATION_VARIABLES, UNNAMED_STATION_VARIABLES
from nfogen.spec.features.towns import TOWN
from nfogen.spec.notations import Notation, Notations
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.rows import (
    Answer,
    Callback,
    Feature,
    Kind,
    Layer,
    Meaning,
    Property,
    Purchase,
    RandomScope,
    Variable,
    Wire,
)
from nfogen.spec.versions import V14, V15


class StationProperty(IntEnum):
    SIMPLE_SPRITE_LAYOUTS = 0x09
    COPY_SPRITE_LAYOUTS = 0x0A
    CALLBACK_FLAGS = 0x0B
    PLATFORMS = 0x0E
    COPY_PLATFORMS = 0x0F
    PYLONS = 0x11
    CARGO_TRIGGERS = 0x12
    FLAGS = 0x13
    NO_WIRES = 0x14
    BLOCKED = 0x15
    SPRITE_LAYOUTS = 0x1A
    TILE_FLAGS = 0x1E


# For each bit of `tile_flags`, the older property that has it for the first eight tile types.
TILE_FLAG_PROPERTIES = (StationProperty.PYLONS, StationProperty.NO_WIRES, StationProperty.BLOCKED)
OLDER_TILE_TYPES = 8
CUSTOM_FOUNDATIONS, EXTENDED_FOUNDATIONS = 3, 4  # Bits of `general_flags`. The second needs the first.

# The game follows the graphics once for each value of variable 10 that a layout names. 0 is for `DEFAULT`.
FOUNDATIONS_VAR10 = 2
SET_VAR10 = (1, 3, 4, 5, 6, 7)
FIRST_OF_SET = 0x42D  # In a layout, the number of the first sprite of the set that the graphics give.

_NUMBER, _STRING, _NUMBERS = Meaning(), Meaning(Kind.STRING), Meaning(Kind.NUMBERS)
_BITS, _FROM_ONE = Meaning(Kind.FLAGS), Meaning(Kind.FLAGS, first_bit=1)
_LAYOUTS = StationProperty.SPRITE_LAYOUTS
_OLDER = "A `bitmask()` of tile types from 0 to 7. `tile_flags` replaces it."

_PROPERTIES = (
    tiles.class_property(' `"WAYP"` makes it a waypoint.'),
    Property(
        StationProperty.SIMPLE_SPRITE_LAYOUTS,
        "",
        Wire.SIMPLE_SPRITE_LAYOUTS,
        Meaning(Kind.SPRITE_LAYOUTS),
        "Sprite layouts, without registers.",
        overwrites=_LAYOUTS,
    ),
    Property(
        StationProperty.COPY_SPRITE_LAYOUTS,
        "",
        Wire.EXTENDED_BYTE,
        Meaning(Kind.COPY),
        "Sprite layouts of the station.",
        overwrites=_LAYOUTS,
    ),
    Property(StationProperty.CALLBACK_FLAGS, "", Wire.BYTE, _NUMBER, "Callbacks in use."),
    Property(0x0C, "disabled_platforms", Wire.BYTE, _FROM_ONE, "A `bitmask()` of counts from 1 to 7; 8 is for more."),
    Property(0x0D, "disabled_length", Wire.BYTE, _FROM_ONE, "A `bitmask()` of lengths from 1 to 7; 8 is for longer."),
    Property(
        StationProperty.PLATFORMS,
        "station_layouts",
        Wire.PLATFORM_LAYOUTS,
        Meaning(Kind.PLATFORM_LAYOUTS),
        "For each size of station a list of platforms, each a list of even tile types. Or the name of a station.",
        accumulates=True,
    ),
    Property(
        StationProperty.COPY_PLATFORMS,
        "",
        Wire.EXTENDED_BYTE,
        Meaning(Kind.COPY),
        "Platforms of the station.",
        overwrites=StationProperty.PLATFORMS,
    ),
    Property(0x10, "cargo_threshold", Wire.WORD, _NUMBER, "Up to this much cargo is `little` in a `spritegroup`."),
    Property(StationProperty.PYLONS, "draw_pylon_tiles", Wire.BYTE, _BITS, _OLDER),
    Property(
        StationProperty.CARGO_TRIGGERS,
        "cargo_random_triggers",
        Wire.DWORD,
        Meaning(Kind.CARGO_BITS),
        "A list of entries of the `cargotable`. Without one, no random trigger acts.",
    ),
    Property(
        StationProperty.FLAGS,
        "general_flags",
        Wire.BYTE,
        Meaning(Kind.FLAGS, names="STAT_FLAG_"),
        "A `bitmask()` of `STAT_FLAG_*`. Extended foundations are also custom ones.",
    ),
    Property(StationProperty.NO_WIRES, "hide_wire_tiles", Wire.BYTE, _BITS, _OLDER),
    Property(StationProperty.BLOCKED, "non_traversable_tiles", Wire.BYTE, _BITS, _OLDER),
    *tiles.animation_properties(0x16, "ANIM_TRIGGER_STAT_"),
    Property(_LAYOUTS, "", Wire.SPRITE_LAYOUTS, Meaning(Kind.SPRITE_LAYOUTS), "Sprite layouts."),
    Property(0x1B, "", Wire.EIGHT_BYTES, _NUMBERS, "Heights of bridges. The game reads past it.", V14),
    Property(0x1C, "name", Wire.WORD, _STRING, "Name in the build menu. IDs below 255 have it in every release.", V14),
    Property(
        0x1D,
        "classname",
        Wire.WORD,
        _STRING,
        "Name of its class. The last one given counts. IDs below 255 have it in every release.",
        V14,
        is_shared=True,
    ),
    Property(
        StationProperty.TILE_FLAGS,
        "tile_flags",
        Wire.LONG_BYTE_LIST,
        _NUMBERS,
        "For each tile type, a `bitmask()` of `STAT_TILE_*`. Up to eight work in every release.",
        V15,
        replaces=TILE_FLAG_PROPERTIES,
    ),
    tiles.badges(0x1F),
    Property(
        0x20,
        "heights",
        Wire.LONG_BYTE_LIST,
        _NUMBERS,
        "For each tile type, how many levels above it a bridge must be; 0 allows none.",
        V15,
        accumulates=True,
    ),
    Property(
        0x21,
        "blocked_pillars",
        Wire.LONG_BYTE_LIST,
        _NUMBERS,
        "For each tile type, where a bridge gets no pillar, as a `bitmask()` of `BRIDGE_PILLAR_*`.",
        V15,
        accumulates=True,
    ),
)

_CALLBACKS = (
    Callback("availability", 0x13, Answer.NUMBER, flag=0, purchase=Purchase.ONLY),
    Callback("select_sprite_layout", 0x14, Answer.NUMBER, flag=1, purchase=Purchase.UNLESS_SEPARATE),
    Callback("purchase_select_sprite_layout", 0x14, Answer.NUMBER, flag=1, purchase=Purchase.ONLY),
    Callback("select_tile_type", 0x24, Answer.NUMBER, purchase=Purchase.ONLY, site_variables=frozenset()),
    Callback("anim_control", 0x140, Answer.NUMBER),
    Callback("anim_next_frame", 0x141, Answer.NUMBER, flag=2),
    Callback("anim_speed", 0x142, Answer.NUMBER, flag=3),
    Callback("tile_check", 0x149, Answer.TEXT, flag=4, purchase=Purchase.ONLY, site_variables=frozenset((0x67,))),
)
_OWN_ENTRIES = {
    "sprite_layouts": "A list of layouts, in pairs for the two directions. Or the name of a station above.",
    "prepare_layout": "Worked out before the layouts read their values, to fill registers.",
    "purchase_prepare_layout": "The same, in the build menu.",
    "custom_spritesets": "Up to six sprite sets or switches, for `CUSTOM(index, sprite)` in a layout.",
    "foundations": "The sprite set for `STAT_FLAG_CUSTOM_FOUNDATIONS`.",
}

# The argument of these variables says which tiles count as the platform, and so which variable is read.
_FROM_THE_ENDS = {"STATION": 0x40, "SECTION": 0x41, "DIRECTION": 0x49}
_FROM_THE_MIDDLE = {"STATION": 0x46, "SECTION": 0x47}
_PLATFORM_PARTS = (
    (_FROM_THE_ENDS, Variable("length", 0, 16, 4, "In tiles, up to 15.")),
    (_FROM_THE_ENDS, Variable("count", 0, 20, 4, "How many platforms there are, up to 15.")),
    (_FROM_THE_ENDS, Variable("position_from_start", 0, 0, 4, "Tiles from the platform's northern end.")),
    (_FROM_THE_ENDS, Variable("position_from_end", 0, 4, 4, "Tiles from its southern end.")),
    (_FROM_THE_ENDS, Variable("number_from_start", 0, 8, 4, "Platforms from the northern one.")),
    (_FROM_THE_ENDS, Variable("number_from_end", 0, 12, 4, "Platforms from the southern one.")),
    (_FROM_THE_MIDDLE, Variable("position_from_middle", 0, 0, 4, "From -8 to 7.", then=tiles.with_sign(4))),
    (_FROM_THE_MIDDLE, Variable("number_from_middle", 0, 4, 4, "From -8 to 7.", then=tiles.with_sign(4))),
)
_PLATFORMS = tuple(
    row._replace(name=f"platform_{row.name}(PLATFORM_SAME_{extent})", number=number)
    for numbers, row in _PLATFORM_PARTS
    for extent, number in numbers.items()
)
_NEARBY = (
    Variable("animation_frame", 0x66, 0, 32, "The frame of a tile of the same station; otherwise -1."),
    *tiles.land_variables(0x67),
    Variable("is_station", 0x68, 0, 32, "1 for a rail station. Test it before the next six.", then=(("!=", -1),)),
    Variable("original_gfx", 0x68, 8, 2, "1 for the game's own station.", then=(("==", 0),)),
    Variable("same_grf", 0x68, 8, 2, "1 for a station of this GRF.", then=(("==", 1),)),
    Variable("other_grf", 0x68, 8, 2, "1 for a station of another GRF.", then=(("==", 2),)),
    Variable("same_station", 0x68, 10, 1, "1 if it belongs to the same station."),
    Variable("perpendicular", 0x68, 11, 1, "1 if its track crosses this tile's direction."),
    Variable("tile_type", 0x68, 11, 3, "0, 2, 4 or 6, plus 1 if it is perpendicular."),
    Variable("grfid", 0x6A, 0, 32, "The ID of its GRF; 0 for the game's own station, and -1 for none."),
    Variable("station_id", 0x6B, 0, 16, "Its ID in this GRF; 0xFFFE for any other, and 0xFFFF for none.", V14),
)
_VARIABLES = (
    Variable("tile_type", 0x40, 24, 8, "Chosen when it was built. Odd numbers are for the second direction."),
    *_PLATFORMS,
    tiles.terrain_type(0x42),
    Variable("track_type", 0x42, 8, 8, "A `railtypetable` index; 255 for another.", table="railtype"),
    *tiles.company_variables(0x43),
    Variable("pbs_reserved", 0x44, 0, 1, "1 if a train has reserved the tile."),
    Variable("pbs_reserved_or_disabled", 0x44, 1, 1, "The same, but 1 in the build menu."),
    Variable("pbs_enabled", 0x44, 2, 1, "1, except in the build menu."),
    Variable("rail_continuation", 0x45, 0, 8, "A bit for each of eight tiles around whose track leads here."),
    Variable("rail_present", 0x45, 8, 8, "A bit for each of them that has any track."),
    Variable("animation_frame", 0x4A, 0, 8, "The frame that the tile shows."),
    Variable("random_bits_tile", 0x5F, 24, 4, "The tile's own random number."),
    *tiles.nearby(_NEARBY),
    *STATION_VARIABLES,
)
_MENU_VALUES = {**dict.fromkeys((0x40, 0x41, 0x46, 0x47, 0x49), 0x2110000), 0x42: 0, 0x44: 2}

FEATURE = Feature(
    FeatureId.STATIONS,
    "FEAT_STATIONS",
    "station",
    _PROPERTIES,
    (Layer(PURCHASE_LAYER, "purchase", 0, "The sprite set for `DEFAULT` in the build menu."),),
    _CALLBACKS,
    _VARIABLES,
    random_scopes={
        "SELF": RandomScope(0x80, 16, triggers=True),
        "TILE": RandomScope(0x80, 4, triggers=True, first_bit=16),
    },
    constants={
        "STAT_FLAG_": """
            DISTRIBUTED_CARGO_BY_PERIMETER/DISTRIBUTED_CARGO=1 RANDOM_ANIMATION CUSTOM_FOUNDATIONS EXTENDED_FOUNDATIONS
            DISTRIBUTED_CARGO_BY_AREA
        """,
        "STAT_TILE_": "PYLON NOWIRE BLOCKED",
        "STAT_ANIM_": "IS_BUILT CARGO_ARRIVES CARGO_REMOVED TRAIN_ENTERS TRAIN_LEAVES TRAIN_LOAD_UNLOAD 250_TICKS",
        "STAT_": "ALL_TILES=0xFF",
    },
    purchase_variables=frozenset((0x43, 0x7A, 0xFA, *_MENU_VALUES)),
    purchase_values=_MENU_VALUES,
    unnamed_variables=UNNAMED_STATION_VARIABLES | {0x82, 0x84, 0x86},
    notations=Notations(
        properties={"blocked_pillars": Notation(bit_names="BRIDGE_PILLAR_")},
        results={**tiles.ANIMATION_RESULTS, "tile_check": tiles.SITE_RESULTS},
        triggers=Notation(bit_names="TRIGGER_STATION_"),
    ),
    prefix="station",
    has_parent=True,
    parent=TOWN,
    has_default=True,
    keeps_first_default=True,
    by_cargo=True,
    views=("little", "lots"),
    callback_flags=(StationProperty.CALLBACK_FLAGS,),
    ids=0xFFFE,
    older_ids=0xFF,
    all_ids_since=V14,
    refuses_early_properties=True,
    own_entries=_OWN_ENTRIES,
)
