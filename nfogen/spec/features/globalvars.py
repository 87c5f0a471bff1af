"""The properties of the game as a whole: prices, currencies, translation tables and grammar."""

from nfogen.spec.features import FeatureId
from nfogen.spec.rows import Feature, Kind, Meaning, Property, Wire
from nfogen.spec.versions import V15

_NUMBER = Meaning()
_LABEL = Meaning(Kind.LABEL)
BASE_COST = Property(0x08, "basecost", Wire.BYTE, _NUMBER, "A price's power of two, plus 8.")
CARGO_TABLE = Property(0x09, "cargotable", Wire.LABEL, _LABEL, "Cargo labels.")
SNOW_LINE = Property(0x10, "snowline", Wire.SNOW_TABLE, _NUMBER, "The snow line's height on each day.")
ENGINE_OVERRIDE = Property(0x11, "engine_override", Wire.LABEL_PAIR, _LABEL, "A GRF, and the one that it changes.")
RAIL_TABLE = Property(0x12, "railtypetable", Wire.LABEL, _LABEL, "Rail type labels.")
GENDERS = Property(0x13, "genders", Wire.NAME_MAP, _NUMBER, "A language's genders.")
CASES = Property(0x14, "cases", Wire.NAME_MAP, _NUMBER, "A language's cases.")
PLURAL = Property(0x15, "plural", Wire.BYTE, _NUMBER, "A language's plural rule.")
ROAD_TABLE = Property(0x16, "roadtypetable", Wire.LABEL, _LABEL, "Road type labels.")
TRAM_TABLE = Property(0x17, "tramtypetable", Wire.LABEL, _LABEL, "Tram type labels.")
BADGE_TABLE = Property(0x18, "badgetable", Wire.TEXT, Meaning(Kind.TEXT), "Badge labels.", V15)
FEATURE = GLOBALS = Feature(
    FeatureId.GLOBALVARS,
    "FEAT_GLOBALVARS",
    "global setting",
    properties=(
        BASE_COST,
        CARGO_TABLE,
        Property(0x0A, "currency_name", Wire.WORD, Meaning(Kind.STRING), "A currency's name."),
        Property(0x0B, "currency_rate", Wire.DWORD, _NUMBER, "A currency's exchange rate."),
        Property(0x0C, "currency_options", Wire.WORD, _NUMBER, "A currency's separator and symbol position."),
        Property(0x0D, "currency_prefix", Wire.LABEL, _LABEL, "A currency's leading symbol."),
        Property(0x0E, "currency_suffix", Wire.LABEL, _LABEL, "A currency's trailing symbol."),
        Property(0x0F, "euro_year", Wire.WORD, _NUMBER, "When a currency becomes the euro."),
        SNOW_LINE,
        ENGINE_OVERRIDE,
        RAIL_TABLE,
        GENDERS,
        CASES,
        PLURAL,
        ROAD_TABLE,
        TRAM_TABLE,
        BADGE_TABLE,
    ),
    reserves=True,
)
