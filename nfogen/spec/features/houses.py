"""Houses. One of two or four tiles has an ID for each tile."""

from enum import IntEnum
from typing import NamedTuple

from nfogen.spec.features import FeatureId, tiles
from nfogen.spec.features.towns import TOWN
from nfogen.spec.notations import Notation, Notations
from nfogen.spec.operations import COUNT_REGISTER, LAST_SCRATCH_REGISTER, PURCHASE_LAYER, SwitchVariable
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
from nfogen.spec.variables import CARGO_AND_OFFSET, RADIUS_AND_CRITERION
from nfogen.spec.versions import V15


class HouseProperty(IntEnum):
    SUBSTITUTE = 0x08
    FLAGS = 0x09
    SHORT_YEARS = 0x0A
    POPULATION = 0x0B
    MAIL = 0x0C
    AVAILABILITY = 0x13
    OVERRIDE = 0x15
    PROBABILITY = 0x18
    MORE_FLAGS = 0x19
    CLASS = 0x1C
    MINIMUM_LIFE = 0x1F
    FIRST_YEAR = 0x21
    LAST_YEAR = 0x22


class HouseTile(NamedTuple):
    """One tile of a house. `number` is the value of `house_tile`, and `entry` its name in `graphics`."""

    number: int
    x: int
    y: int
    entry: str


NORTH, EAST = HouseTile(0, 0, 0, "graphics_north"), HouseTile(1, 0, 1, "graphics_east")
WEST, SOUTH = HouseTile(2, 1, 0, "graphics_west"), HouseTile(3, 1, 1, "graphics_south")
# These go by `HOUSE_SIZE_*`, which is also the bit of the northern tile's flags that gives the size.
TILES_OF_SIZE = {0: (NORTH,), 2: (NORTH, WEST), 3: (NORTH, EAST), 4: (NORTH, EAST, WEST, SOUTH)}
LARGE_ORIGINALS = {2: (74, 76, 87), 3: (7, 66, 68, 99), 4: (20, 32, 40)}  # Their northern tiles.
_ORIGINALS = 110
_LARGE_TILES = {
    first + n for size, each in LARGE_ORIGINALS.items() for first in each for n in range(len(TILES_OF_SIZE[size]))
}
SMALL_ORIGINALS = tuple(number for number in range(_ORIGINALS) if number not in _LARGE_TILES)
SIZE_BITS = sum(1 << size for size in TILES_OF_SIZE)

# Only the northern tile has the properties below. The others get these values.
ON_OTHER_TILES: dict[int, int] = {
    HouseProperty.CLASS: 0xFF,
    **dict.fromkeys((HouseProperty.SHORT_YEARS, HouseProperty.FIRST_YEAR, HouseProperty.LAST_YEAR), 0),
    **dict.fromkeys((HouseProperty.POPULATION, HouseProperty.MAIL, HouseProperty.MINIMUM_LIFE), 0),
    **dict.fromkeys((HouseProperty.AVAILABILITY, HouseProperty.PROBABILITY), 0),
}
FLAGS_OF_OTHER_TILES: dict[int, int] = {HouseProperty.FLAGS: 0x20, HouseProperty.MORE_FLAGS: 0xFE}
CALLBACKS_OF_THE_NORTH = ("construction_check", "destruction")
BASE_YEAR = 1920  # Of `SHORT_YEARS`.
LAST_OF_ALL_YEARS = 0xFFFF

# The game does not tell a tile which part of its house it is. So each tile's graphics begin by storing that here.
TILE_REGISTER = LAST_SCRATCH_REGISTER
_STORED = (
    *tiles.relative_position(SwitchVariable.REGISTER),
    Variable("house_tile", SwitchVariable.REGISTER, 16, 2, "One of `HOUSE_TILE_*`.", names="HOUSE_TILE_"),
    Variable("house_type_id", SwitchVariable.REGISTER, 20, 12, "The ID of the house's northern tile."),
)
_OF_ITS_CLASS = (
    Variable("same_class_count_town", 0x61, 16, 8, "How many houses of its `building_class` the town has."),
    Variable("same_class_count_map", 0x61, 24, 8, "The same for the whole map."),
)

_NUMBER = Meaning()
_ACCEPTANCE, _CARGO_TYPES = (0x0D, 0x0E, 0x0F), 0x1E
_ZONES_AND_CLIMATES = (
    PackedEntry(0, range(0x10000), 0xFFFF, 0),
    PackedEntry(1, range(0x10000), 0xF, 12),
    PackedEntry(1, range(0x10000), 0x800, 0),
)
_COLOURS = tuple(PackedEntry(index, range(16), 0xFF, 8 * index) for index in range(4))
_ANIMATION = (PackedEntry(0, range(2), 1, 7), PackedEntry(1, range(1, 129), 0x7F, 0, minus=1))
_FLAGS_DOC = "A `bitmask()` of `HOUSE_FLAG_*`."
_YEARS_DOC = "`[first, last]`: when towns build it. 0xFFFF or -1 is for ever."

_PROPERTIES = (
    Property(
        HouseProperty.SUBSTITUTE,
        "substitute",
        Wire.BYTE,
        _NUMBER,
        "An original house of the same size, whose values it starts with. It must come first.",
        comes_first=True,
    ),
    Property(HouseProperty.FLAGS, "building_flags", Wire.BYTE, Meaning(Kind.FLAGS, names="HOUSE_FLAG_"), _FLAGS_DOC),
    Property(
        HouseProperty.SHORT_YEARS,
        "",
        Wire.WORD,
        Meaning(Kind.BYTE_PAIR),
        "Years since 1920.",
        replaces=(HouseProperty.FIRST_YEAR, HouseProperty.LAST_YEAR),
    ),
    Property(HouseProperty.POPULATION, "population", Wire.BYTE, _NUMBER, "Inhabitants of the whole house."),
    Property(HouseProperty.MAIL, "mail_multiplier", Wire.BYTE, _NUMBER, "How much mail it makes."),
    Property(_ACCEPTANCE[0], "", Wire.BYTE, _NUMBER, "Passengers accepted.", overwrites=_CARGO_TYPES, accumulates=True),
    Property(_ACCEPTANCE[1], "", Wire.BYTE, _NUMBER, "Mail accepted.", overwrites=_CARGO_TYPES, accumulates=True),
    Property(_ACCEPTANCE[2], "", Wire.BYTE, _NUMBER, "Goods accepted.", overwrites=_CARGO_TYPES, accumulates=True),
    Property(0x10, "local_authority_impact", Wire.WORD, _NUMBER, "The rating that a company loses by removing it."),
    Property(0x11, "removal_cost_multiplier", Wire.BYTE, _NUMBER, "In 256ths of the base price."),
    Property(0x12, "name", Wire.WORD, Meaning(Kind.STRING), "Name in the land information."),
    Property(
        HouseProperty.AVAILABILITY,
        "availability_mask",
        Wire.WORD,
        Meaning(Kind.PACKED, packed=_ZONES_AND_CLIMATES),
        "`[zones, climates]`: a `bitmask()` of `TOWNZONE_*`, and one of `CLIMATE_*` and `ABOVE_SNOWLINE`.",
    ),
    Property(0x14, "", Wire.BYTE, _NUMBER, "Callbacks in use."),
    Property(
        HouseProperty.OVERRIDE,
        "override",
        Wire.BYTE,
        _NUMBER,
        "An original house of the same size, which it replaces.",
        is_shared=True,
    ),
    Property(0x16, "refresh_multiplier", Wire.BYTE, _NUMBER, "Its triggers act every 256 ticks, times this plus 1."),
    Property(0x17, "random_colours", Wire.DWORD, Meaning(Kind.PACKED, packed=_COLOURS), "A list of four `COLOUR_*`."),
    Property(
        HouseProperty.PROBABILITY,
        "probability",
        Wire.BYTE,
        Meaning(steps_per_base=(16, 1)),
        "How often towns choose it. An original house has 1.",
    ),
    Property(
        HouseProperty.MORE_FLAGS,
        "building_flags",
        Wire.BYTE,
        Meaning(Kind.FLAGS, names="HOUSE_FLAG_", first_bit=8),
        _FLAGS_DOC,
    ),
    Property(
        0x1A,
        "animation_info",
        Wire.BYTE,
        Meaning(Kind.PACKED, packed=_ANIMATION),
        "`[ANIMATION_LOOPING, frames]` or `[ANIMATION_NON_LOOPING, frames]`, with 1 to 128 frames.",
    ),
    Property(0x1B, "animation_speed", Wire.BYTE, _NUMBER, "A frame lasts 2 to this power, in ticks. From 2 to 16."),
    Property(HouseProperty.CLASS, "building_class", Wire.BYTE, _NUMBER, "A number for houses that count together."),
    Property(0x1D, "", Wire.BYTE, _NUMBER, "More callbacks in use."),
    Property(_CARGO_TYPES, "", Wire.DWORD, _NUMBER, "Three cargoes accepted.", accumulates=True),
    Property(HouseProperty.MINIMUM_LIFE, "minimum_lifetime", Wire.BYTE, _NUMBER, "Years before a town may replace it."),
    Property(
        0x20,
        "watched_cargo_types",
        Wire.BYTE_LIST,
        Meaning(Kind.INDICES, table="cargo"),
        "The cargoes for which `watched_cargo_accepted` is asked.",
        accumulates=True,
    ),
    Property(HouseProperty.FIRST_YEAR, "years_available", Wire.WORD, Meaning(element=0), _YEARS_DOC),
    Property(HouseProperty.LAST_YEAR, "years_available", Wire.WORD, Meaning(element=1), _YEARS_DOC),
    Property(
        0x23,
        "accepted_cargos",
        Wire.BYTE_PAIRS,
        Meaning(Kind.CARGO_AMOUNTS, entries=16),
        "Up to 16 of `[cargo, eighths]`, for each tile.",
        replaces=(_CARGO_TYPES,),
    ),
    tiles.badges(0x24),
)

_CALLBACKS = (
    Callback("random_trigger", 0x01, Answer.TRIGGER),
    Callback("construction_check", 0x17, Answer.NUMBER, flag=0, purchase=Purchase.ALSO, site_variables=frozenset()),
    Callback("anim_next_frame", 0x1A, Answer.NUMBER, flag=1),
    Callback("anim_control", 0x1B, Answer.NUMBER, flag=2),
    Callback("construction_anim", 0x1C, Answer.NUMBER, flag=3),
    Callback("colour", 0x1E, Answer.NUMBER, flag=4, purchase=Purchase.ALSO),
    Callback("cargo_amount_accept", 0x1F, Answer.NUMBER, flag=5, purchase=Purchase.ALSO),
    Callback("anim_speed", 0x20, Answer.NUMBER, flag=6),
    Callback("destruction", 0x21, Answer.NUMBER, flag=7),
    Callback("cargo_type_accept", 0x2A, Answer.NUMBER, flag=8, purchase=Purchase.ALSO),
    Callback("cargo_production", 0x2E, Answer.NUMBER, flag=9, purchase=Purchase.ALSO),
    Callback("protection", 0x143, Answer.NUMBER, flag=10),
    Callback("watched_cargo_accepted", 0x148, Answer.NUMBER),
    Callback("name", 0x14D, Answer.TEXT, purchase=Purchase.ALSO),
    Callback("foundations", 0x14E, Answer.NUMBER, flag=11),
    Callback("autoslope", 0x14F, Answer.NUMBER, flag=12),
)

_COUNTS = (
    Variable("old_house_count_town", 0x60, 0, 8, "How many of an original house the town has."),
    Variable("old_house_count_map", 0x60, 8, 8, "The same for the whole map."),
    Variable("other_house_count_town", 0x61, 0, 8, "How many of a house of this GRF the town has."),
    Variable("other_house_count_map", 0x61, 8, 8, "The same for the whole map."),
    Variable("other_class_count_town", 0x61, 16, 8, "How many houses of that house's class the town has."),
    Variable("other_class_count_map", 0x61, 24, 8, "The same for the whole map."),
)
_DELIVERIES = (
    Variable("cargo_accepted_nearby_ever", 0x64, 0, 1, "A station near the tile ever took some. x and y are optional."),
    Variable("cargo_accepted_nearby_last_month", 0x64, 1, 1, "It took some last month."),
    Variable("cargo_accepted_nearby_this_month", 0x64, 2, 1, "It took some this month."),
    Variable("cargo_accepted_nearby_last_bigtick", 0x64, 3, 1, "It took some in this period of 250 ticks."),
    Variable("cargo_accepted_nearby_watched", 0x64, 4, 1, "`watched_cargo_accepted` is being asked for this cargo."),
)
_WHOSE = "0x100 is added for this GRF, and 0x200 for another. -1 for no house."
_NEARBY = (
    *tiles.land_variables(0x62),
    Variable("animation_frame", 0x63, 0, 8, "0 unless it is a house."),
    Variable("house_id", 0x66, 0, 16, f"Its ID. {_WHOSE}", then=tiles.with_sign(16)),
    Variable("house_class", 0x66, 16, 16, f"Its class. {_WHOSE}", then=tiles.with_sign(16)),
    Variable("house_grfid", 0x67, 0, 32, "The ID of its GRF; 0 for an original house, and -1 for none."),
)
_VARIABLES = (
    Variable("construction_state", 0x40, 0, 2, "From 0 to 3, which is finished."),
    Variable("pseudo_random_bits", 0x40, 2, 2, "From 0 to 3, by the tile's place on the map."),
    Variable("age", 0x41, 0, 8, "In years, up to 255."),
    Variable("town_zone", 0x42, 0, 8, "One of `TOWNZONE_*`.", names="TOWNZONE_", values=range(5)),
    tiles.terrain_type(0x43),
    Variable("same_house_count_town", 0x44, 0, 8, "How many of this house the town has."),
    Variable("same_house_count_map", 0x44, 8, 8, "The same for the whole map."),
    Variable("generating_town", 0x45, 0, 1, "1 while the map is being made."),
    Variable("animation_frame", 0x46, 0, 8, "The frame that the tile shows."),
    Variable("x_coordinate", 0x47, 0, 16, "Of the tile, on the map."),
    Variable("y_coordinate", 0x47, 16, 16, "Of the tile, on the map."),
    Variable("random_bits", 0x5F, 8, 8, "The tile's random number."),
    *(row._replace(argument="number") for row in _COUNTS),
    *(row._replace(argument=CARGO_AND_OFFSET, registers=(COUNT_REGISTER,)) for row in _DELIVERIES),
    Variable(
        "nearest_house_matching_criterion",
        0x65,
        0,
        8,
        "Tiles to the nearest house that is like this one by a `SEARCH_HOUSE_BY_*`; 0 for none within the radius.",
        argument=RADIUS_AND_CRITERION,
    ),
    *tiles.nearby(_NEARBY),
    tiles.HAS_BADGE,
)

FEATURE = Feature(
    FeatureId.HOUSES,
    "FEAT_HOUSES",
    "house",
    _PROPERTIES,
    (Layer(PURCHASE_LAYER, "purchase", 0, "The layout in the list of houses that a player can place.", V15),),
    _CALLBACKS,
    _VARIABLES,
    random_scopes={"SELF": RandomScope(0x80, 8, triggers=True)},
    constants={
        "HOUSE_FLAG_": "NOT_SLOPED=1 ANIMATE=5 CHURCH STADIUM ONLY_SE PROTECTED SYNC_CALLBACK RANDOM_ANIMATION",
        "HOUSE_ACCEPT_": "GOODS FOOD/FIZZY_DRINKS=0x10",
        "HOUSE_SIZE_": "1X1 2X1=2 1X2 2X2",
        "HOUSE_TILE_": "NORTH EAST WEST SOUTH",
    },
    purchase_variables=frozenset(row.number for row in _VARIABLES),
    unnamed_variables=frozenset(),
    notations=Notations(
        results={
            **tiles.ANIMATION_RESULTS,
            "autoslope": tiles.AUTOSLOPE_RESULTS,
            "foundations": tiles.FOUNDATION_RESULTS,
            "cargo_production": Notation(("CB_RESULT_HOUSE_NO_MORE_PRODUCTION",)),
        },
        triggers=Notation(bit_names="TRIGGER_HOUSE_"),
    ),
    prefix="house",
    has_parent=True,
    parent=TOWN,
    has_default=True,
    callback_flags=(0x14, 0x1D),
    ids=4096,
    older_ids=0xFF,
    all_ids_since=V15,
    disable_property=HouseProperty.SUBSTITUTE,
    disable_value=0xFF,
    originals=_ORIGINALS,
    sizes={size: len(each) for size, each in TILES_OF_SIZE.items()},
    own_entries={tile.entry: "The layout of this tile, in place of the default." for tile in TILES_OF_SIZE[4]},
    provided_variables=(
        *(row._replace(implied=TILE_REGISTER) for row in _STORED),
        *(row._replace(implied="house_type_id") for row in _OF_ITS_CLASS),
    ),
)
