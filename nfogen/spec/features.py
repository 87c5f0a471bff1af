"""Every feature's number, and the rows of those that nfogen knows."""

from nfogen.spec.rows import Feature, Kind, Layer, Property, Value, Variable, Wire
from nfogen.spec.tracktypes import ROAD_TYPES, TRAM_TYPES
from nfogen.spec.vehicles import ROAD_VEHICLES
from nfogen.spec.versions import V15

FEATURE_NAMES = tuple(
    f"FEAT_{name}"
    for name in """
        TRAINS ROADVEHS SHIPS AIRCRAFT STATIONS CANALS BRIDGES HOUSES GLOBALVARS INDUSTRYTILES INDUSTRIES CARGOS
        SOUNDEFFECTS AIRPORTS SIGNALS OBJECTS RAILTYPES AIRPORTTILES ROADTYPES TRAMTYPES ROADSTOPS BADGES
    """.split()  # noqa: SIM905
)
VEHICLE_FEATURES = range(4)
LAYOUT_FEATURES = (0x07, 0x09, 0x0A, 0x0F, 0x11, 0x14)  # Their basic Action 2 is not a list of sprite sets.
_WITHOUT_BADGES = (0x05, 0x06, 0x08, 0x0B, 0x0C, 0x0E, 0x15)

BADGES = Feature(
    0x15,
    "FEAT_BADGES",
    "badge",
    properties=(
        Property(0x08, "label", Wire.TEXT, Value(Kind.TEXT), "`class/name`, shared across GRFs.", V15),
        Property(0x09, "flags", Wire.DWORD, Value(Kind.FLAGS, names="BADGE_FLAG_"), "A `bitmask()`.", V15),
        Property(-1, "name", Wire.NONE, Value(Kind.NAME), "The text shown for it.", V15),
    ),
    layers=tuple(
        Layer(number, name.removeprefix("FEAT_").lower(), 1, f"The icon for `{name}`.", V15)
        for number, name in enumerate(FEATURE_NAMES)
        if number not in _WITHOUT_BADGES
    ),
    variables=(Variable("intro_date", 0x40, 0, 32, "The introduction date of what wears the badge.", V15),),
    has_default=True,
    ids=64001,
    since=V15,
)

_NUMBER = Value()
_LABEL = Value(Kind.LABEL)
BASE_COST = Property(0x08, "basecost", Wire.BYTE, _NUMBER, "A price's power of two, plus 8.")
CARGO_TABLE = Property(0x09, "cargotable", Wire.LABEL, _LABEL, "Cargo labels.")
ENGINE_OVERRIDE = Property(0x11, "engine_override", Wire.LABEL_PAIR, _LABEL, "A GRF, and the one that it changes.")
RAIL_TABLE = Property(0x12, "railtypetable", Wire.LABEL, _LABEL, "Rail type labels.")
GENDERS = Property(0x13, "genders", Wire.NAME_MAP, _NUMBER, "A language's genders.")
CASES = Property(0x14, "cases", Wire.NAME_MAP, _NUMBER, "A language's cases.")
PLURAL = Property(0x15, "plural", Wire.BYTE, _NUMBER, "A language's plural rule.")
ROAD_TABLE = Property(0x16, "roadtypetable", Wire.LABEL, _LABEL, "Road type labels.")
TRAM_TABLE = Property(0x17, "tramtypetable", Wire.LABEL, _LABEL, "Tram type labels.")
BADGE_TABLE = Property(0x18, "badgetable", Wire.TEXT, Value(Kind.TEXT), "Badge labels.", V15)
GLOBALS = Feature(
    0x08,
    "FEAT_GLOBALVARS",
    "global setting",
    properties=(
        BASE_COST,
        CARGO_TABLE,
        Property(0x0A, "currency_name", Wire.WORD, Value(Kind.STRING), "A currency's name."),
        Property(0x0B, "currency_rate", Wire.DWORD, _NUMBER, "A currency's exchange rate."),
        Property(0x0C, "currency_options", Wire.WORD, _NUMBER, "A currency's separator and symbol position."),
        Property(0x0D, "currency_prefix", Wire.LABEL, _LABEL, "A currency's leading symbol."),
        Property(0x0E, "currency_suffix", Wire.LABEL, _LABEL, "A currency's trailing symbol."),
        Property(0x0F, "euro_year", Wire.WORD, _NUMBER, "When a currency becomes the euro."),
        Property(0x10, "snowline", Wire.SNOW_TABLE, _NUMBER, "The snow line's height on each day."),
        ENGINE_OVERRIDE,
        RAIL_TABLE,
        GENDERS,
        CASES,
        PLURAL,
        ROAD_TABLE,
        TRAM_TABLE,
        BADGE_TABLE,
    ),
)

FIRST_CUSTOM_SOUND = 73
VOLUME = Property(0x08, "volume", Wire.BYTE, _NUMBER, "128 is full volume.")
SOUNDS = Feature(
    0x0C,
    "FEAT_SOUNDEFFECTS",
    "sound",
    properties=(
        VOLUME,
        Property(0x09, "priority", Wire.BYTE, _NUMBER, "Which sound wins when too many play."),
        Property(0x0A, "override", Wire.BYTE, _NUMBER, "The game's sound that it replaces."),
    ),
)

ITEM_FEATURES = {feature.number: feature for feature in (ROAD_TYPES, TRAM_TYPES, ROAD_VEHICLES, BADGES)}
FEATURES = ITEM_FEATURES | {GLOBALS.number: GLOBALS, SOUNDS.number: SOUNDS}
