"""Canals, rivers and what stands in them. An item's ID says which of these pictures it gives."""

from nfogen.spec.features import FeatureId, tiles
from nfogen.spec.rows import Answer, Callback, Feature, Kind, Meaning, Property, RandomScope, Variable, Wire

_CALLBACK_FLAGS = 0x08

FEATURE = Feature(
    FeatureId.CANALS,
    "FEAT_CANALS",
    "canal",
    (
        Property(_CALLBACK_FLAGS, "", Wire.BYTE, Meaning(), "Callbacks in use."),
        Property(
            0x09,
            "graphic_flags",
            Wire.BYTE,
            Meaning(Kind.FLAGS, names="WATERFEATURE_"),
            "`bitmask(WATERFEATURE_ALTERNATIVE_SPRITES)` if the set begins with a sprite for flat ground.",
        ),
    ),
    (),
    (Callback("sprite_offset", 0x147, Answer.NUMBER, flag=0),),
    (
        Variable("tile_height", 0x80, 0, 8, "The level of the tile's lowest corner."),
        tiles.terrain_type(0x81),
        Variable("dike_map", 0x82, 0, 8, "A bit for each side without water.", bit_names="CANAL_DIRECTION_"),
        Variable("random_bits", 0x83, 0, 8, "The tile's random number."),
    ),
    random_scopes={"SELF": RandomScope(0x80, 8)},
    constants={
        "CANAL_DIRECTION_": "NORTHEAST SOUTHEAST SOUTHWEST NORTHWEST EAST SOUTH WEST NORTH",
        "WF_": "WATERCLIFFS LOCKS DIKES CANAL_GUI FLAT_DOCKS RIVER_SLOPE RIVERBANKS RIVER_GUI BUOY",
        "WATERFEATURE_": "ALTERNATIVE_SPRITES",
    },
    unnamed_variables=frozenset(),
    prefix="canal",
    has_default=True,
    callback_flags=(_CALLBACK_FLAGS,),
    ids=9,
    id_names="WF_",
)
