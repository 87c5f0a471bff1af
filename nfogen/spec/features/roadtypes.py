"""Road types: the rows that they have beyond those of tram types."""

from nfogen.spec.features import FeatureId
from nfogen.spec.features.tracktypes import track_type
from nfogen.spec.rows import Kind, Layer, Meaning, Property, Wire
from nfogen.spec.versions import V13

_NUMBER = Meaning()
_LABELS = Meaning(Kind.LABELS)

_DRAFT_PROPERTIES = (
    Property(0x0E, "compatible_roadtype_list", Wire.LABEL_LIST, _LABELS, "Types to run on unpowered.", in_game=False),
    Property(0x11, "curve_speed_multiplier", Wire.BYTE, _NUMBER, "Extra speed in curves.", in_game=False),
    Property(0x12, "station_graphics", Wire.BYTE, _NUMBER, "Style of stops and depots.", in_game=False),
    Property(0x15, "acceleration_model", Wire.BYTE, _NUMBER, "How vehicles accelerate.", in_game=False),
)

_ROAD_LAYERS = (
    Layer(0x0A, "roadstops", 4, "The surface of bay stops."),
    Layer(0x0B, "direction_markings", 18, "One-way arrows.", V13),
)

_SHARED = track_type(FeatureId.ROADTYPES, "road")
FEATURE = ROAD_TYPES = _SHARED._replace(
    properties=_SHARED.properties + _DRAFT_PROPERTIES, layers=_SHARED.layers + _ROAD_LAYERS
)
