"""Airports. Each takes the paths of its aircraft from an original one, and can look otherwise."""

from nfogen.spec.features import FeatureId, tiles
from nfogen.spec.features.basestations import STATION_VARIABLES, UNNAMED_STATION_VARIABLES
from nfogen.spec.features.towns import TOWN
from nfogen.spec.operations import PURCHASE_LAYER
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
    Storage,
    Variable,
    Wire,
)
from nfogen.spec.versions import V15

_NUMBER = Meaning()
_YEARS = (PackedEntry(0, range(0x10000), 0xFFFF, 0), PackedEntry(1, range(-1, 0x10000), 0xFFFF, 16))

_PROPERTIES = (
    Property(
        0x08,
        "override",
        Wire.BYTE,
        _NUMBER,
        "The original airport that it replaces, and whose values it starts with. It must come first.",
        comes_first=True,
        is_shared=True,
    ),
    Property(
        0x0A,
        "layouts",
        Wire.ROTATED_TILE_LAYOUTS,
        Meaning(Kind.TILE_LAYOUTS, tiles=FeatureId.AIRPORTTILES),
        "A list of names of `tilelayout` blocks, each with a `rotation`.",
    ),
    Property(
        0x0C,
        "years_available",
        Wire.DWORD,
        Meaning(Kind.PACKED, packed=_YEARS),
        "`[first, last]`: when it can be built. 0xFFFF or -1 is for ever.",
    ),
    Property(0x0D, "ttd_airport_type", Wire.BYTE, Meaning(names="AIRPORTTYPE_"), "What `airport_type` gives for it."),
    Property(0x0E, "catchment_area", Wire.BYTE, _NUMBER, "In tiles, from 1 to 10."),
    Property(0x0F, "noise_level", Wire.BYTE, _NUMBER, "What it takes of a town's limit."),
    Property(0x10, "name", Wire.WORD, Meaning(Kind.STRING), "Name in the build menu."),
    Property(0x11, "maintenance_cost", Wire.WORD, _NUMBER, "In eighths of the base price."),
    tiles.badges(0x12),
)

FEATURE = AIRPORTS = Feature(
    FeatureId.AIRPORTS,
    "FEAT_AIRPORTS",
    "airport",
    _PROPERTIES,
    (Layer(PURCHASE_LAYER, "purchase", 1, "The picture in the build menu, in place of the default.", V15),),
    (
        Callback("additional_text", 0x155, Answer.TEXT, purchase=Purchase.ALSO),
        Callback("layout_name", 0x156, Answer.TEXT, purchase=Purchase.ALSO),
    ),
    (Variable("layout", 0x40, 0, 32, "Its place in `layouts`, from 0."), *STATION_VARIABLES),
    purchase_variables=frozenset((0x40, 0x7A)),
    unnamed_variables=UNNAMED_STATION_VARIABLES | {0x7C},
    prefix="airport",
    has_parent=True,
    parent=TOWN,
    storage=Storage.OWN,
    has_default=True,
    ids=128,
    disable_property=0x08,
    disable_value=0xFF,
    originals=10,
    refuses_early_properties=True,
)
