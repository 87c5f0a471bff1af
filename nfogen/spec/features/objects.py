"""Objects: decorations of up to 15 by 15 tiles, such as lighthouses."""

from nfogen.spec.features import FeatureId, tiles
from nfogen.spec.features.towns import TOWN
from nfogen.spec.notations import Notation, Notations
from nfogen.spec.operations import PURCHASE_LAYER, STORAGE_OWNER_REGISTER
from nfogen.spec.rows import (
    Answer,
    Callback,
    Feature,
    Kind,
    Layer,
    Meaning,
    PackedEntry,
    Property,
    Purchase,
    RandomScope,
    Variable,
    Wire,
)
from nfogen.spec.variables import ID_AND_GRF
from nfogen.spec.versions import V14

_NUMBER, _STRING, _DATE = Meaning(), Meaning(Kind.STRING), Meaning(Kind.DATE)
_SIZE = Meaning(Kind.PACKED, packed=(PackedEntry(0, range(1, 16), 0xF, 0), PackedEntry(1, range(1, 16), 0xF, 4)))
_REMOVAL_COST, _CALLBACK_FLAGS = 0x14, 0x15

_PROPERTIES = (
    tiles.class_property(),
    Property(0x09, "classname", Wire.WORD, _STRING, "Name of its class. The last one given counts.", is_shared=True),
    Property(0x0A, "name", Wire.WORD, _STRING, "Name in the build menu."),
    Property(
        0x0B,
        "climates_available",
        Wire.BYTE,
        Meaning(Kind.FLAGS, names="CLIMATE_"),
        "A `bitmask()` of `CLIMATE_*`. Without it, the object is in no climate.",
    ),
    Property(0x0C, "size", Wire.BYTE, _SIZE, "`[x, y]`, from 1 to 15 tiles each."),
    Property(
        0x0D,
        "build_cost_multiplier",
        Wire.BYTE,
        _NUMBER,
        "Times the base price, for each tile. It sets the cost of removing too.",
        replaces=(_REMOVAL_COST,),
    ),
    Property(0x0E, "introduction_date", Wire.DWORD, _DATE, "From when it can be built."),
    Property(
        0x0F,
        "end_of_life_date",
        Wire.DWORD,
        _DATE._replace(is_never_negative=True),
        "Until when, if that is at least a year later. So 0 or 0xFFFFFFFF is for ever.",
    ),
    Property(0x10, "object_flags", Wire.WORD, Meaning(Kind.FLAGS, names="OBJ_FLAG_"), "A `bitmask()` of `OBJ_FLAG_*`."),
    *tiles.animation_properties(0x11, "ANIM_TRIGGER_OBJ_"),
    Property(_REMOVAL_COST, "remove_cost_multiplier", Wire.BYTE, _NUMBER, "Set it after `build_cost_multiplier`."),
    Property(_CALLBACK_FLAGS, "", Wire.WORD, _NUMBER, "Callbacks in use."),
    Property(0x16, "height", Wire.BYTE, _NUMBER, "In levels, for the build menu and for bridges above it."),
    Property(0x17, "num_views", Wire.BYTE, _NUMBER, "1, 2 or 4."),
    Property(0x18, "count_per_map256", Wire.BYTE, _NUMBER, "How many a new map of 256 by 256 tiles gets."),
    tiles.badges(0x19),
)

_OF_THE_SITE = frozenset((0x41, 0x45, 0x46, 0x60, 0x61, 0x62, 0x64))
_CALLBACKS = (
    Callback("tile_check", 0x157, Answer.TEXT, flag=0, purchase=Purchase.ONLY, site_variables=_OF_THE_SITE),
    Callback("anim_next_frame", 0x158, Answer.NUMBER, flag=1),
    Callback("anim_control", 0x159, Answer.NUMBER),
    Callback("anim_speed", 0x15A, Answer.NUMBER, flag=2),
    Callback("colour", 0x15B, Answer.NUMBER, flag=3),
    Callback("additional_text", 0x15C, Answer.TEXT, flag=4, purchase=Purchase.ONLY),
    Callback("autoslope", 0x15D, Answer.NUMBER, flag=5),
)

_OF_A_TYPE = (
    Variable("object_count", 0x64, 16, 8, "How many of a type there are. The GRF ID can be left out."),
    Variable("object_distance", 0x64, 0, 16, "Tiles to the nearest of a type, along both axes; 0xFFFF for none."),
)
_NEARBY = (
    Variable("object_type", 0x60, 0, 16, "Its ID in this GRF, or one of `OBJECT_TYPE_*`.", names="OBJECT_TYPE_"),
    Variable("object_view", 0x60, 16, 4, "Its view, if it is an object of this GRF."),
    Variable("random_bits", 0x61, 0, 8, "0 unless it is part of this object."),
    Variable("is_same_object", 0x62, 8, 1, "1 if it is part of this object."),
    *tiles.land_variables(0x62),
    Variable("animation_frame", 0x63, 0, 8, "0 unless it is part of this object."),
)
_VARIABLES = (
    *tiles.relative_position(0x40),
    tiles.terrain_type(0x41, size=3),
    Variable("tile_slope", 0x41, 8, 5, "One of `SLOPE_*`.", names="SLOPE_"),
    Variable("build_date", 0x42, 0, 32, "The day it was built.", is_date=True),
    Variable("animation_frame", 0x43, 0, 8, "The frame that the tile shows."),
    Variable("owner", 0x44, 0, 8, "The number of the company that owns it."),
    Variable("town_manhattan_dist", 0x45, 0, 16, "Tiles to its town, along both axes."),
    Variable("town_zone", 0x45, 16, 8, "One of `TOWNZONE_*`.", names="TOWNZONE_", values=range(5)),
    Variable("town_euclidean_dist", 0x46, 0, 16, "The lowest 16 bits of the straight distance to its town, squared."),
    Variable("colour", 0x47, 0, 8, "One of `COLOUR_*`. With two colours, 16 times the second is added."),
    Variable("view", 0x48, 0, 8, "The view that the player chose.", values=range(4)),
    Variable("random_bits", 0x5F, 8, 8, "The tile's own random number."),
    *tiles.nearby(_NEARBY),
    *(row._replace(argument=ID_AND_GRF, registers=(STORAGE_OWNER_REGISTER,)) for row in _OF_A_TYPE),
    tiles.HAS_BADGE,
)

FEATURE = Feature(
    FeatureId.OBJECTS,
    "FEAT_OBJECTS",
    "object",
    _PROPERTIES,
    (Layer(PURCHASE_LAYER, "purchase", 0, "The layout in the build menu."),),
    _CALLBACKS,
    _VARIABLES,
    random_scopes={"SELF": RandomScope(0x80, 8)},
    constants={
        "OBJ_FLAG_": """
            ONLY_SE IRREMOVABLE ANYTHING_REMOVE ON_WATER REMOVE_IS_INCOME NO_FOUNDATIONS ANIMATED ONLY_INGAME 2CC
            NOT_ON_LAND DRAW_WATER ALLOW_BRIDGE RANDOM_ANIMATION SCALE_BY_WATER
        """,
        "OBJ_ANIM_": "IS_BUILT PERIODIC SYNC",
        "OBJECT_TYPE_": "OTHER_GRF=0xFFFE NO_OBJECT",
    },
    purchase_variables=frozenset((0x42, 0x44, 0x48, 0x7A)),
    unnamed_variables=frozenset(),
    notations=Notations(
        results={
            **tiles.ANIMATION_RESULTS,
            "tile_check": tiles.SITE_RESULTS,
            "autoslope": tiles.AUTOSLOPE_RESULTS,
            "colour": Notation(names="COLOUR_"),
        },
        item_variables=("nearby_tile_object_type",),
    ),
    prefix="object",
    has_parent=True,
    parent=TOWN,
    has_default=True,
    callback_flags=(_CALLBACK_FLAGS,),
    ids=64000,
    older_ids=0xFF,
    all_ids_since=V14,
)
