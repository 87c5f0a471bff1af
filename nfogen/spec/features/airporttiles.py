"""The tiles that airports are made of."""

from nfogen.spec.features import FeatureId, tiles
from nfogen.spec.features.airports import AIRPORTS
from nfogen.spec.notations import Notations
from nfogen.spec.rows import Answer, Callback, Feature, Kind, Meaning, Parent, Property, RandomScope, Variable, Wire

_CALLBACK_FLAGS = 0x0E
_PROPERTIES = (
    Property(
        0x08,
        "substitute",
        Wire.BYTE,
        Meaning(),
        "The original tile that is drawn if the GRF is missing. It must come first.",
        comes_first=True,
    ),
    Property(0x09, "override", Wire.BYTE, Meaning(), "An original tile that it replaces.", is_shared=True),
    Property(_CALLBACK_FLAGS, "", Wire.BYTE, Meaning(), "Callbacks in use."),
    *tiles.animation_properties(0x0F, "ANIM_TRIGGER_APT_", Wire.BYTE),
    tiles.badges(0x12),
    Property(0xC7, "", Wire.NONE, Meaning(Kind.STRING), "Name in the land information."),
)
_CALLBACKS = (
    Callback("foundations", 0x150, Answer.NUMBER, flag=5),
    Callback("anim_control", 0x152, Answer.NUMBER),
    Callback("anim_next_frame", 0x153, Answer.NUMBER, flag=0),
    Callback("anim_speed", 0x154, Answer.NUMBER, flag=1),
)
_NEARBY = (
    Variable("is_same_airport", 0x60, 8, 1, "1 if it is part of this airport."),
    *tiles.land_variables(0x60),
    Variable("animation_frame", 0x61, 0, 8, "255 unless it is part of this airport."),
    Variable("airporttile_id", 0x62, 0, 16, "Its ID in this GRF; 0xFFFF outside this airport."),
)
_VARIABLES = (
    tiles.terrain_type(0x41),
    Variable("town_radius_group", 0x42, 0, 3, "One of `TOWNZONE_*`.", names="TOWNZONE_", values=range(5)),
    *tiles.relative_position(0x43),
    Variable("animation_frame", 0x44, 0, 8, "The frame that the tile shows."),
    Variable("random_bits_station", 0x5F, 8, 16, "A random number that all of the station's tiles share."),
    Variable("random_bits_tile", 0x5F, 24, 4, "The tile's own random number."),
    *tiles.nearby(_NEARBY),
    tiles.HAS_BADGE,
)

FEATURE = Feature(
    FeatureId.AIRPORTTILES,
    "FEAT_AIRPORTTILES",
    "airport tile",
    _PROPERTIES,
    (),
    _CALLBACKS,
    _VARIABLES,
    random_scopes={"SELF": RandomScope(0x80, 16), "TILE": RandomScope(0x80, 4, first_bit=16)},
    unnamed_variables=frozenset(),
    notations=Notations(
        results={**tiles.ANIMATION_RESULTS, "foundations": tiles.FOUNDATION_RESULTS},
        item_variables=("nearby_tile_airporttile_id",),
    ),
    prefix="airport_tile",
    has_parent=True,
    parent=Parent(AIRPORTS.noun, AIRPORTS.variables, AIRPORTS.unnamed_variables or frozenset(), AIRPORTS.storage),
    has_default=True,
    callback_flags=(_CALLBACK_FLAGS,),
    ids=255,
    refuses_early_properties=True,
)
