"""The tiles that industries are made of."""

from nfogen.spec.features import FeatureId, tiles
from nfogen.spec.features.industries import INDUSTRIES, MAX_CARGOES
from nfogen.spec.rows import Answer, Callback, Feature, Kind, Meaning, Parent, Property, RandomScope, Variable, Wire

_CALLBACK_FLAGS, _ACCEPTED = 0x0E, 0x13
_PROPERTIES = (
    Property(
        0x08,
        "substitute",
        Wire.BYTE,
        Meaning(),
        "The original tile whose values it starts with. It must come first.",
        comes_first=True,
    ),
    Property(0x09, "override", Wire.BYTE, Meaning(), "An original tile that it replaces.", is_shared=True),
    *(
        Property(number, "", Wire.WORD, Meaning(), "One cargo accepted.", overwrites=_ACCEPTED, accumulates=True)
        for number in (0x0A, 0x0B, 0x0C)
    ),
    Property(0x0D, "land_shape_flags", Wire.BYTE, Meaning(Kind.FLAGS, names="LSF_"), "A `bitmask()` of `LSF_*`."),
    Property(_CALLBACK_FLAGS, "", Wire.BYTE, Meaning(), "Callbacks in use."),
    *tiles.animation_properties(0x0F, "ANIM_TRIGGER_INDTILE_", Wire.BYTE),
    Property(
        0x12,
        "special_flags",
        Wire.BYTE,
        Meaning(Kind.FLAGS, names="INDTILE_FLAG_"),
        "A `bitmask()` of `INDTILE_FLAG_*`.",
    ),
    Property(
        _ACCEPTED,
        "accepted_cargos",
        Wire.BYTE_PAIRS,
        Meaning(Kind.CARGO_AMOUNTS, signed=True, entries=MAX_CARGOES),
        "Up to 16 of `[cargo, eighths]`. A negative amount takes away from `INDTILE_FLAG_ACCEPT_ALL`.",
    ),
    tiles.badges(0x14),
)
_CALLBACKS = (
    Callback("random_trigger", 0x01, Answer.TRIGGER),
    Callback("anim_control", 0x25, Answer.NUMBER),
    Callback("anim_next_frame", 0x26, Answer.NUMBER, flag=0),
    Callback("anim_speed", 0x27, Answer.NUMBER, flag=1),
    Callback("cargo_amount_accept", 0x2B, Answer.NUMBER, flag=2),
    Callback("cargo_type_accept", 0x2C, Answer.NUMBER, flag=3),
    Callback("tile_check", 0x2F, Answer.TEXT, flag=4),
    Callback("foundations", 0x30, Answer.NUMBER, flag=5),
    Callback("autoslope", 0x3C, Answer.NUMBER, flag=6),
)
_NEARBY = (
    Variable("is_same_industry", 0x60, 8, 1, "1 if it is part of this industry."),
    *tiles.land_variables(0x60),
    Variable("animation_frame", 0x61, 0, 8, "255 unless it is part of this industry."),
    Variable("industrytile_id", 0x62, 0, 16, "Its ID in this GRF; 0xFFFF outside this industry."),
)
_VARIABLES = (
    Variable("construction_state", 0x40, 0, 2, "From 0 to 3, which is finished."),
    tiles.terrain_type(0x41),
    Variable("town_zone", 0x42, 0, 3, "One of `TOWNZONE_*`.", names="TOWNZONE_", values=range(5)),
    *tiles.relative_position(0x43),
    Variable("animation_frame", 0x44, 0, 8, "The frame that the tile shows."),
    Variable("random_bits", 0x5F, 8, 8, "The tile's random number."),
    *tiles.nearby(_NEARBY),
    tiles.HAS_BADGE,
)

FEATURE = Feature(
    FeatureId.INDUSTRYTILES,
    "FEAT_INDUSTRYTILES",
    "industry tile",
    _PROPERTIES,
    (),
    _CALLBACKS,
    _VARIABLES,
    random_scopes={"SELF": RandomScope(0x80, 8, triggers=True), "PARENT": RandomScope(0x83, 16, triggers=True)},
    constants={
        "INDTILE_FLAG_": "RANDOM_ANIMATION ACCEPT_ALL",
        "LSF_": """
            CANNOT_LOWER_NW_EDGE CANNOT_LOWER_NE_EDGE CANNOT_LOWER_SW_EDGE CANNOT_LOWER_SE_EDGE ONLY_ON_FLAT_LAND
            ALLOW_ON_WATER
        """,
    },
    unnamed_variables=frozenset(),
    prefix="industry_tile",
    has_parent=True,
    parent=Parent(
        INDUSTRIES.noun, INDUSTRIES.variables, INDUSTRIES.unnamed_variables or frozenset(), INDUSTRIES.storage
    ),
    has_default=True,
    callback_flags=(_CALLBACK_FLAGS,),
    ids=255,
)
