"""Industries. Their tiles are a feature of their own, and their chains end in what is produced."""

from enum import IntEnum

from nfogen.spec.dates import DAYS_TO_1920
from nfogen.spec.features import FeatureId, tiles
from nfogen.spec.features.towns import TO_PERCENT, TOWN
from nfogen.spec.operations import COUNT_REGISTER, OLD_INPUTS, OLD_OUTPUTS
from nfogen.spec.rows import (
    Answer,
    Callback,
    Feature,
    Kind,
    Meaning,
    PackedEntry,
    Property,
    RandomScope,
    Storage,
    Variable,
    Wire,
)
from nfogen.spec.variables import CARGO, FORWARD_TILE_ARGUMENT, ID_AND_GRF, ID_LAYOUT_AND_GRF, TILE_ARGUMENT
from nfogen.spec.versions import V1_11

MAX_CARGOES = 16  # That it accepts, and that it produces.
MULTIPLIER_STEPS = 0x100
PRODUCTION_CALLBACKS = ("produce_cargo_arrival", "produce_256_ticks")  # By the low byte of variable 18.


class CargoProperty(IntEnum):
    """The properties that `cargo_types` sets."""

    OUTPUTS = 0x25
    INPUTS = 0x26
    RATES = 0x27
    MULTIPLIERS = 0x28


def _bytes(count: int) -> Meaning:
    packed = tuple(PackedEntry(index, range(0x100), 0xFF, 8 * index) for index in range(count))
    return Meaning(Kind.PACKED, packed=packed, padding=0xFF)


def _older(number: int, name: str, wire: Wire, value: Meaning, what: str, field: CargoProperty) -> Property:
    return Property(number, name, wire, value, f"{what} `cargo_types` replaces it.", overwrites=field, accumulates=True)


_NUMBER, _STRING, _FLOWS = Meaning(), Meaning(Kind.STRING), Meaning(Kind.CARGO_FLOWS)
_MULTIPLIERS = Meaning(
    Kind.PACKED,
    steps_per_base=(MULTIPLIER_STEPS, 1),
    packed=tuple(PackedEntry(index, range(0x10000), 0xFFFF, 16 * index) for index in range(OLD_OUTPUTS)),
    padding=0,
)
_FLOWS_DOC = (
    'A list of `produce_cargo("COAL", amount in 256 ticks)`, and of'
    ' `accept_cargo("IORE", produce_cargo("STEL", amount for each unit), ...)`.'
)

_PROPERTIES = (
    Property(
        0x08,
        "substitute",
        Wire.BYTE,
        Meaning(names="INDUSTRYTYPE_"),
        "The original industry whose values it starts with. It must come first.",
        comes_first=True,
    ),
    Property(0x09, "override", Wire.BYTE, Meaning(names="INDUSTRYTYPE_"), "One that it replaces.", is_shared=True),
    Property(
        0x0A,
        "layouts",
        Wire.TILE_LAYOUTS,
        Meaning(Kind.TILE_LAYOUTS, tiles=FeatureId.INDUSTRYTILES),
        "A list of names of `tilelayout` blocks.",
    ),
    Property(0x0B, "life_type", Wire.BYTE, Meaning(names="IND_LIFE_TYPE_"), "How its production changes."),
    Property(0x0C, "closure_msg", Wire.WORD, _STRING, "The news that it closes."),
    Property(0x0D, "prod_increase_msg", Wire.WORD, _STRING, "The news that it produces more."),
    Property(0x0E, "prod_decrease_msg", Wire.WORD, _STRING, "The news that it produces less."),
    Property(0x0F, "fund_cost_multiplier", Wire.BYTE, _NUMBER, "In 256ths of the base price."),
    _older(0x10, "prod_cargo_types", Wire.WORD, _bytes(OLD_OUTPUTS), "Up to two cargoes.", CargoProperty.OUTPUTS),
    _older(0x11, "accept_cargo_types", Wire.DWORD, _bytes(OLD_INPUTS), "Up to three cargoes.", CargoProperty.INPUTS),
    *(
        _older(0x12 + n, "prod_multiplier", Wire.BYTE, Meaning(element=n, padding=0), "Amounts.", CargoProperty.RATES)
        for n in range(OLD_OUTPUTS)
    ),
    Property(0x14, "min_cargo_distr", Wire.BYTE, _NUMBER, "How much must wait before it goes to a station."),
    Property(0x15, "random_sound_effects", Wire.BYTE_LIST, Meaning(Kind.SOUNDS), "A list of sounds."),
    Property(
        0x16,
        "conflicting_ind_types",
        Wire.THREE_BYTES,
        _bytes(3),
        "Up to three of `industry_type(IND_TYPE_OLD or IND_TYPE_NEW, ID)`, which it is not built near.",
    ),
    Property(0x17, "prob_map_gen", Wire.BYTE, _NUMBER, "How often a new map has it."),
    Property(0x17, "prob_random", Wire.BYTE, _NUMBER, "An older name for `prob_map_gen`."),
    Property(0x18, "prob_in_game", Wire.BYTE, _NUMBER, "How often one opens during a game."),
    Property(0x19, "map_colour", Wire.BYTE, _NUMBER, "An index into the palette."),
    Property(0x1A, "spec_flags", Wire.DWORD, Meaning(Kind.FLAGS, names="IND_FLAG_"), "A `bitmask()` of `IND_FLAG_*`."),
    Property(0x1B, "new_ind_msg", Wire.WORD, _STRING, "The news that one opens."),
    *(
        _older(
            0x1C + n,
            f"input_multiplier_{n + 1}",
            Wire.DWORD,
            _MULTIPLIERS,
            "What one unit gives of each product.",
            CargoProperty.MULTIPLIERS,
        )
        for n in range(OLD_INPUTS)
    ),
    Property(0x1F, "name", Wire.WORD, _STRING, "Its name."),
    Property(0x20, "prospect_chance", Wire.DWORD, Meaning(steps_per_base=(0xFFFFFFFF, 1)), "From 0 to 1."),
    Property(0x21, "", Wire.BYTE, _NUMBER, "Callbacks in use."),
    Property(0x22, "", Wire.BYTE, _NUMBER, "More callbacks in use."),
    Property(0x23, "remove_cost_multiplier", Wire.DWORD, _NUMBER, "In 256ths of the base price."),
    Property(0x24, "nearby_station_name", Wire.WORD, _STRING, "The name that a station beside it can get."),
    *(
        Property(number, "cargo_types", wire, _FLOWS, _FLOWS_DOC)
        for number, wire in zip(CargoProperty, (*[Wire.BYTE_LIST] * 3, Wire.WORD_TABLE), strict=True)
    ),
    tiles.badges(0x29),
)

_TEXT_WITHOUT_AMOUNT = 0x800
_CALLBACKS = (
    *(Callback(name, 0, Answer.GRAPHICS, flag=flag) for flag, name in enumerate(PRODUCTION_CALLBACKS, 1)),
    Callback("construction_probability", 0x22, Answer.NUMBER, flag=0),
    Callback("location_check", 0x28, Answer.TEXT, flag=3),
    Callback("random_prod_change", 0x29, Answer.NUMBER, flag=4, has_message=True),
    Callback("monthly_prod_change", 0x35, Answer.NUMBER, flag=5, has_message=True),
    Callback("cargo_subtype_display", 0x37, Answer.TEXT, flag=6, first_texts=(0, _TEXT_WITHOUT_AMOUNT)),
    Callback("extra_text_fund", 0x38, Answer.TEXT, flag=7),
    Callback("extra_text_industry", 0x3A, Answer.TEXT, flag=8),
    Callback("control_special", 0x3B, Answer.NUMBER, flag=9),
    Callback("stop_accept_cargo", 0x3D, Answer.NUMBER, flag=10),
    Callback("colour", 0x14A, Answer.NUMBER, flag=11),
    Callback("cargo_input", 0x14B, Answer.NUMBER, flag=12),
    Callback("cargo_output", 0x14C, Answer.NUMBER, flag=13),
    Callback("build_prod_change", 0x15F, Answer.NUMBER, flag=14),
)

_BY_CARGO = (
    Variable("produced_cargo_waiting", 0x69, 0, 32, "Made, and not yet at a station."),
    Variable("this_month_production", 0x6A, 0, 32, "Made in this month."),
    Variable("this_month_transported", 0x6B, 0, 32, "Given to stations in this month."),
    Variable("last_month_production", 0x6C, 0, 32, "Made in the last month."),
    Variable("last_month_transported", 0x6D, 0, 32, "Given to stations in the last month."),
    Variable("last_cargo_accepted_at", 0x6E, 0, 32, "The date of the last delivery.", is_date=True),
    Variable("incoming_cargo_waiting", 0x6F, 0, 32, "Delivered, and not yet used."),
    Variable("production_rate", 0x70, 0, 32, "Made in 256 ticks."),
    Variable("transported_last_month_pct", 0x71, 0, 32, "The percentage given to stations.", then=TO_PERCENT),
)
# The older names end in the product's place in the list: the first number, the size, and the newer name.
_BY_PRODUCT = {
    "produced_cargo_waiting": (0x8A, 16, "produced_cargo_waiting"),
    "production_rate": (0x8E, 8, "production_rate"),
    "produced_this_month": (0x94, 16, "this_month_production"),
    "transported_this_month": (0x98, 16, "this_month_transported"),
    "transported_last_month_pct": (0x9C, 8, "transported_last_month_pct"),
    "produced_last_month": (0x9E, 16, "last_month_production"),
    "transported_last_month": (0xA2, 16, "last_month_transported"),
}
_NEARBY = (
    Variable("industry_tile_id", 0x60, 0, 16, "Its ID in this GRF; 0xFFFF outside this industry."),
    Variable("random_bits", 0x61, 0, 8, "0 unless it is part of this industry."),
    *tiles.land_variables(0x62),
    Variable("animation_frame", 0x63, 0, 8, "255 unless it is part of this industry."),
)
_TO_TOWN = (
    Variable("town_manhattan_dist", 0x65, 0, 16, "Tiles from there to its town."),
    Variable("town_zone", 0x65, 16, 8, "One of `TOWNZONE_*`.", names="TOWNZONE_", values=range(5)),
    Variable("town_euclidean_dist", 0x66, 0, 16, "The square of the straight distance to its town."),
)
_OF_A_TYPE = (
    Variable("count", 0, 16, 8, "How many there are. The GRF ID is optional."),
    Variable("distance", 0, 0, 16, "Tiles to the nearest."),
)
_GRF_AND_FILTER = (COUNT_REGISTER, COUNT_REGISTER + 1)
_VARIABLES = (
    *(
        Variable(f"waiting_cargo_{n + 1}", 0x40 + n, 0, 16, "`incoming_cargo_waiting` replaces it.")
        for n in range(OLD_INPUTS)
    ),
    Variable("water_distance", 0x43, 0, 32, "Tiles to the nearest water, or to land for one that is built on water."),
    Variable("layout_num", 0x44, 0, 8, "Its place in `layouts`, from 1."),
    *(row._replace(name=row.name.replace("company", "founder")) for row in tiles.company_variables(0x45)[1:]),
    Variable("build_date", 0x46, 0, 32, "When it was built.", is_date=True),
    Variable("gs_disallows_prod_decrease", 0x47, 0, 1, "1 if a game script keeps it from making less.", V1_11),
    Variable("gs_disallows_prod_increase", 0x47, 1, 1, "1 if a game script keeps it from making more.", V1_11),
    Variable("gs_disallows_closure", 0x47, 2, 1, "1 if a game script keeps it open.", V1_11),
    Variable("random_bits", 0x5F, 8, 16, "Its random number."),
    *(row._replace(argument=FORWARD_TILE_ARGUMENT) for row in tiles.nearby(_NEARBY)),
    *(row._replace(argument=TILE_ARGUMENT) for row in _TO_TOWN),
    *(
        row._replace(name=f"industry_{row.name}", number=0x67, argument=ID_AND_GRF, registers=(COUNT_REGISTER,))
        for row in _OF_A_TYPE
    ),
    *(
        row._replace(
            name=f"industry_layout_{row.name}", number=0x68, argument=ID_LAYOUT_AND_GRF, registers=_GRF_AND_FILTER
        )
        for row in _OF_A_TYPE
    ),
    Variable(
        "industry_town_count",
        0x68,
        16,
        8,
        "How many there are in its town. The GRF ID is optional.",
        argument=ID_AND_GRF,
        registers=_GRF_AND_FILTER,
        implied=0x100,
    ),
    *(row._replace(argument=CARGO, takes_label=True) for row in _BY_CARGO),
    tiles.HAS_BADGE,
    *(
        Variable(
            f"{name}_{n + 1}",
            first + n * size // 8,
            0,
            size,
            f"`{newer}` replaces it.",
            then=TO_PERCENT if name.endswith("_pct") else (),
        )
        for name, (first, size, newer) in _BY_PRODUCT.items()
        for n in range(OLD_OUTPUTS)
    ),
    Variable("production_level", 0x93, 0, 8, "From 4 to 128. It starts at 16."),
    Variable("founder", 0xA7, 0, 8, "The company that funded it, or `FOUNDER_GAME`."),
    Variable("colour", 0xA8, 0, 8, "One of `COLOUR_*`.", names="COLOUR_"),
    Variable("counter", 0xAA, 0, 16, "Goes down by 1 in each tick."),
    Variable("build_type", 0xB3, 0, 2, "One of `BUILDTYPE_*`.", names="BUILDTYPE_"),
    Variable("last_accept_date", 0xB4, 0, 16, "Of the last delivery.", then=(("+", DAYS_TO_1920),), is_date=True),
)

FEATURE = INDUSTRIES = Feature(
    FeatureId.INDUSTRIES,
    "FEAT_INDUSTRIES",
    "industry",
    _PROPERTIES,
    (),
    _CALLBACKS,
    _VARIABLES,
    random_scopes={"SELF": RandomScope(0x80, 16)},
    constants={
        "IND_FLAG_": """
            PLANT_FIELDS_PERIODICALLY CUT_TREES BUILT_ON_WATER ONLY_IN_LARGE_TOWNS ONLY_IN_TOWNS BUILT_NEAR_TOWN
            PLANT_FIELDS_WHEN_BUILT NO_PRODUCTION_INCREASE BUILT_ONLY_BEFORE_1950 BUILT_ONLY_AFTER_1960
            AI_CREATES_AIR_AND_SHIP_ROUTES MILITARY_AIRPLANE_CAN_EXPLODE MILITARY_HELICOPTER_CAN_EXPLODE
            CAN_CAUSE_SUBSIDENCE AUTOMATIC_PRODUCTION_MULTIPLIER RANDOM_BITS_IN_PRODUCTION_CALLBACK
            DO_NOT_FORCE_INSTANCE_AT_MAP_GENERATION ALLOW_CLOSING_LAST_INSTANCE LONG_CARGO_TYPE_LISTS
            DO_NOT_CLAMP_PASSENGER_PRODUCTION
        """,
        "IND_TYPE_": "OLD NEW",
        "IND_LIFE_TYPE_": "BLACK_HOLE EXTRACTIVE ORGANIC PROCESSING=4",
        "IND_CREATION_": "GENERATION RANDOM FUND PROSPECT",
        "BUILDTYPE_": "UNKNOWN GAMEPLAY GENERATION EDITOR",
        "FOUNDER_": "GAME=16",
        "INDUSTRYTYPE_": """
            COAL_MINE POWER_PLANT SAWMILL FOREST OIL_REFINERY OIL_RIG TEMPERATE_FACTORY PRINTING_WORKS STEEL_MILL
            TEMPERATE_ARCTIC_FARM COPPER_ORE_MINE OIL_WELLS TEMPERATE_BANK FOOD_PROCESSING_PLANT PAPER_MILL GOLD_MINE
            TROPICAL_ARCTIC_BANK DIAMOND_MINE IRON_ORE_MINE FRUIT_PLANTATION RUBBER_PLANTATION WATER_WELL WATER_TOWER
            TROPICAL_FACTORY TROPICAL_FARM LUMBER_MILL CANDYFLOSS_FOREST SWEETS_FACTORY BATTERY_FARM COLA_WELLS
            TOY_SHOP TOY_FACTORY PLASTIC_FOUNTAIN FIZZY_DRINKS_FACTORY BUBBLE_GENERATOR TOFFE_QUARRY SUGAR_MINE
            UNKNOWN=0xFE TOWN
        """,
    },
    unnamed_variables=frozenset((0x64, 0x7C, *range(0x80, 0xAD), 0xB0)),
    prefix="industry",
    has_parent=True,
    parent=TOWN,
    storage=Storage.OWN,
    has_default=True,
    callback_flags=(0x21, 0x22),
    ids=128,
    disable_property=0x08,
    disable_value=0xFF,
    originals=37,
)
