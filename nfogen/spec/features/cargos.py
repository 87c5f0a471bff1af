"""Cargoes. An item's ID is one of the game's slots, which all GRFs share."""

from nfogen.spec.features import FeatureId
from nfogen.spec.rows import Answer, Callback, Feature, Kind, Meaning, Property, Wire
from nfogen.spec.versions import V14

_NUMBER, _STRING, _FACTOR = Meaning(), Meaning(Kind.STRING), Meaning(steps_per_base=(0x100, 1))
_BIT, _LABEL, _CALLBACK_FLAGS, _UNITS, _ITEMS = 0x08, 0x17, 0x1A, 0x1B, 0x1C

_PROPERTIES = (
    Property(_BIT, "number", Wire.BYTE, _NUMBER, "Its bit for GRFs without a `cargotable`. 255 removes the cargo."),
    Property(0x09, "type_name", Wire.WORD, _STRING, "Its name."),
    Property(0x0A, "unit_name", Wire.WORD, _STRING, "Its name for one unit."),
    Property(0x0B, "", Wire.WORD, _STRING, "An amount with its unit.", overwrites=_UNITS),
    Property(0x0C, "", Wire.WORD, _STRING, "An amount with its name.", overwrites=_ITEMS),
    Property(0x0D, "type_abbreviation", Wire.WORD, _STRING, "Two letters, for the list of stations."),
    Property(0x0E, "sprite", Wire.WORD, _NUMBER, "Its icon: a base sprite, or `NEW_CARGO_SPRITE` for its graphics."),
    Property(0x0F, "weight", Wire.BYTE, Meaning(quantity="weight", steps_per_base=(16, 1)), "Of one unit."),
    Property(0x10, "penalty_lowerbound", Wire.BYTE, _NUMBER, "Periods of 2.5 days before its price begins to fall."),
    Property(0x11, "single_penalty_length", Wire.BYTE, _NUMBER, "Further periods before it falls twice as fast."),
    Property(
        0x12,
        "price_factor",
        Wire.DWORD,
        Meaning(steps_per_base=(1 << 21, 10 * 20 * 255), signed=True),
        "Pounds for carrying 10 units over 20 tiles, without delay.",
    ),
    Property(0x13, "station_list_colour", Wire.BYTE, _NUMBER, "An index into the palette."),
    Property(0x14, "cargo_payment_list_colour", Wire.BYTE, _NUMBER, "The same, for the graph of payments."),
    Property(0x15, "is_freight", Wire.BYTE, _NUMBER, "1 if the setting for the weight of freight applies."),
    Property(0x16, "cargo_classes", Wire.WORD, Meaning(Kind.FLAGS, names="CC_"), "A `bitmask()` of `CC_*`."),
    Property(_LABEL, "cargo_label", Wire.LABEL, Meaning(Kind.LABEL), "Four bytes by which other GRFs know it."),
    Property(0x18, "town_growth_effect", Wire.BYTE, Meaning(names="TOWNGROWTH_"), "What towns count it as."),
    Property(0x19, "town_growth_multiplier", Wire.WORD, _FACTOR, "The game ignores it."),
    Property(_CALLBACK_FLAGS, "", Wire.BYTE, _NUMBER, "Callbacks in use."),
    Property(_UNITS, "units_of_cargo", Wire.WORD, _STRING, 'An amount with its unit, as in "10 tonnes".'),
    Property(_ITEMS, "items_of_cargo", Wire.WORD, _STRING, 'An amount with its name, as in "10 tonnes of coal".'),
    Property(0x1D, "capacity_multiplier", Wire.WORD, _FACTOR, "How much a vehicle holds, where coal has 1."),
    Property(0x1E, "town_production_effect", Wire.BYTE, Meaning(names="TOWNPRODUCTION_"), "What houses make.", V14),
    Property(0x1F, "town_production_multiplier", Wire.WORD, _FACTOR, "How much of it houses make.", V14),
)

FEATURE = Feature(
    FeatureId.CARGOS,
    "FEAT_CARGOS",
    "cargo",
    _PROPERTIES,
    (),
    (Callback("profit", 0x39, Answer.NUMBER, flag=0), Callback("station_rating", 0x145, Answer.NUMBER, flag=1)),
    constants={
        "TOWNGROWTH_": "PASSENGERS MAIL=2 GOODS=5 WATER=9 FOOD=11 NONE=0xFF",
        "TOWNPRODUCTION_": "PASSENGERS MAIL=2 NONE=0xFF",
        "CARGO_CB_": "PROFIT=1 STATION_RATING",
    },
    unnamed_variables=frozenset(),
    prefix="cargo",
    reserves=True,
    only_reserves=True,
    has_default=True,
    callback_flags=(_CALLBACK_FLAGS,),
    ids=64,
    disable_property=_BIT,
    disable_value=0xFF,
    disable_also={_LABEL: bytes(4)},
    originals=27,
)
