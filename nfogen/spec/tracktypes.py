"""Road types and tram types."""

from nfogen.spec.rows import Feature, Kind, Layer, Property, RandomScope, Value, Variable, Wire
from nfogen.spec.versions import V13, V15

SLOTS = 63  # One pool for both kinds, over all loaded GRFs.
FLAGS = ("CATENARY", "NO_LEVEL_CROSSING", "NO_HOUSES", "HIDDEN", "TOWN_BUILD")

_NUMBER = Value()
_STRING = Value(Kind.STRING)
_LABELS = Value(Kind.LABELS)
_SPEED = Value(Kind.SPEED, quantity="speed", steps_per_kmh=2)


def _properties(kind: str) -> tuple[Property, ...]:
    flags = Value(Kind.FLAGS, names=f"{kind.upper()}_FLAG_")
    return (
        Property(0x08, "label", Wire.LABEL, Value(Kind.LABEL), "Four bytes that name the type across GRFs."),
        Property(0x09, "toolbar_caption", Wire.WORD, _STRING, "Title of the build toolbar."),
        Property(0x0A, "menu_text", Wire.WORD, _STRING, "Entry in the build menu."),
        Property(0x0B, "build_window_caption", Wire.WORD, _STRING, "Title of the vehicle purchase window."),
        Property(0x0C, "autoreplace_text", Wire.WORD, _STRING, "Entry in the autoreplace filter."),
        Property(0x0D, "new_engine_text", Wire.WORD, _STRING, "Kind of vehicle, in news of a new one."),
        Property(0x0F, f"powered_{kind}_list", Wire.LABEL_LIST, _LABELS, "Types that its vehicles can drive on."),
        Property(0x10, f"{kind}_flags", Wire.BYTE, flags, f"A `bitmask()` of `{flags.names}*`."),
        Property(0x13, "construction_cost", Wire.WORD, _NUMBER, "Price of a piece, in eighths of the base price."),
        Property(0x14, "speed_limit", Wire.WORD, _SPEED, "Top speed on this type; 0 means no limit."),
        Property(0x16, "map_colour", Wire.BYTE, _NUMBER, "Minimap colour, as a DOS palette index."),
        Property(0x17, "introduction_date", Wire.DWORD, Value(Kind.DATE, signed=True), "When it becomes available."),
        Property(0x18, f"requires_{kind}_list", Wire.LABEL_LIST, _LABELS, "Types needed before the date counts."),
        Property(0x19, f"introduces_{kind}_list", Wire.LABEL_LIST, _LABELS, "Types that arrive with this one."),
        Property(0x1A, "sort_order", Wire.BYTE, _NUMBER, "Place in the build menu, lowest first."),
        Property(0x1B, "name", Wire.WORD, _STRING, "Name in tile information and the infrastructure window."),
        Property(0x1C, "maintenance_cost", Wire.WORD, _NUMBER, "Factor of the infrastructure cost."),
        Property(0x1D, f"alternative_{kind}_list", Wire.LABEL_LIST, _LABELS, "Labels that it stands in for."),
        Property(0x1E, "badges", Wire.WORD_LIST, Value(Kind.BADGES), "Labels from the `badgetable`.", V15),
    )


_DRAFT_PROPERTIES = (
    Property(0x0E, "compatible_roadtype_list", Wire.LABEL_LIST, _LABELS, "Types to run on unpowered.", in_game=False),
    Property(0x11, "curve_speed_multiplier", Wire.BYTE, _NUMBER, "Extra speed in curves.", in_game=False),
    Property(0x12, "station_graphics", Wire.BYTE, _NUMBER, "Style of stops and depots.", in_game=False),
    Property(0x15, "acceleration_model", Wire.BYTE, _NUMBER, "How vehicles accelerate.", in_game=False),
)

_LAYERS = (
    Layer(0x00, "gui", 12, "Six toolbar icons, then six cursors."),
    Layer(0x01, "track_overlay", 19, "Markings or rails, drawn over the underlay."),
    Layer(0x02, "underlay", 19, "The surface. Without it, overlay, tunnels, bridges and stops are not drawn."),
    Layer(0x03, "tunnels", 4, "The surface in tunnel mouths.", V13),
    Layer(0x04, "catenary_front", 29, "Wires in front of vehicles."),
    Layer(0x05, "catenary_back", 29, "Poles and wires behind vehicles."),
    Layer(0x06, "bridge_surfaces", 6, "The surface on spans and ramps."),
    Layer(0x08, "depots", 6, "Depot buildings."),
)
_ROAD_LAYERS = (
    Layer(0x0A, "roadstops", 4, "The surface of bay stops."),
    Layer(0x0B, "direction_markings", 18, "One-way arrows.", V13),
)

_VARIABLES = (
    Variable("terrain_type", 0x40, 0, 8, "One of `TILETYPE_*`."),
    Variable("enhanced_tunnels", 0x41, 0, 8, "Always 0."),
    Variable("level_crossing_status", 0x42, 0, 8, "1 on a closed level crossing."),
    Variable("build_date", 0x43, 0, 32, "The day a depot was built; today on any other tile."),
    Variable("town_zone", 0x44, 0, 8, "One of `TOWNZONE_*`."),
    Variable("roadtype", 0x45, 0, 8, "The tile's road type, as a `roadtypetable` index.", V15),
    Variable("tramtype", 0x45, 8, 8, "The tile's tram type, as a `tramtypetable` index.", V15),
    Variable("railtype", 0x45, 16, 8, "The crossing's rail type, as a `railtypetable` index.", V15),
    Variable("random_bits", 0x5F, 8, 2, "0 to 3, fixed by the tile's position."),
    Variable("has_badge", 0x7A, 0, 1, "Accepted, but the game does not answer it for types.", V15, argument="badge"),
)

ROAD_TYPES = Feature(
    0x12,
    "FEAT_ROADTYPES",
    "road type",
    _properties("roadtype") + _DRAFT_PROPERTIES,
    _LAYERS + _ROAD_LAYERS,
    variables=_VARIABLES,
    random_scopes={"SELF": RandomScope(0x80, bits=2)},
    ids=SLOTS,
)
TRAM_TYPES = ROAD_TYPES._replace(
    number=0x13, name="FEAT_TRAMTYPES", noun="tram type", properties=_properties("tramtype"), layers=_LAYERS
)
BUILT_IN_LABELS = {ROAD_TYPES.number: (b"ROAD",), TRAM_TYPES.number: (b"ELRL",)}
