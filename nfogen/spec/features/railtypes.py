"""Rail types: the rows that they have beyond those of road and tram types."""

from nfogen.spec.features import FeatureId
from nfogen.spec.features.tracktypes import track_type
from nfogen.spec.rows import Kind, Layer, Meaning, Property, Wire

_SHARED = track_type(FeatureId.RAILTYPES, "rail")
_DIFFERENT = {
    # The order of the labels gives the types their slots, which are the default order of the build menu.
    "label": {"is_shared": True},
    "powered": {"doc": "Types on which its trains have power."},
    "speed_limit": {"value": Meaning(Kind.SPEED, quantity="speed", steps_per_kmh=1)},
}

_PROPERTIES = (
    *(row._replace(**_DIFFERENT.get(row.key, {})) for row in _SHARED.properties if not row.mapped_as),  # type: ignore[arg-type]
    Property(
        0x0E, "compatible_railtype_list", Wire.LABEL_LIST, Meaning(Kind.LABELS), "Types that its trains can enter."
    ),
    Property(0x11, "curve_speed_multiplier", Wire.BYTE, Meaning(), "Extra speed in curves: 0 for rail, 2 for maglev."),
    Property(0x12, "station_graphics", Wire.BYTE, Meaning(names="RAILTYPE_STATION_"), "Style of the game's stations."),
    Property(0x15, "acceleration_model", Wire.BYTE, Meaning(names="ACC_MODEL_"), "One of `ACC_MODEL_*`."),
)

_LAYERS = (
    Layer(0x00, "gui", 16, "Eight toolbar icons, then eight cursors.", on_tile=False),
    Layer(0x01, "track_overlay", 10, "The rails alone, for junctions and reservations."),
    Layer(0x02, "underlay", 16, "The track with its ballast."),
    Layer(0x03, "tunnels", 4, "The track in tunnel mouths."),
    Layer(0x04, "catenary_wire", 28, "The wires."),
    Layer(0x05, "catenary_pylons", 8, "The poles."),
    Layer(0x06, "bridge_surfaces", 6, "The track on spans and ramps."),
    Layer(0x07, "level_crossings", 10, "The track and four lights, for each direction."),
    Layer(0x08, "depots", 6, "Depot buildings."),
    Layer(0x09, "fences", 0, "8 fences, or 16 if the two sides of a tile differ."),
    Layer(0x0A, "tunnel_overlay", 8, "Tunnel portals: four bases, then four roofs."),
    Layer(0x0B, "signals", 8, "One signal in each direction. `extra_callback_info2` says which."),
    Layer(0x0C, "precombined", 63, "Every junction whole, with `RAILTYPE_FLAG_PRECOMBINED`."),
)

FEATURE = _SHARED._replace(
    properties=tuple(sorted(_PROPERTIES, key=lambda row: row.number)),
    layers=_LAYERS,
    constants={},
    ids=64,
    lists_all_variables=False,
    unnamed_variables=frozenset(),
    has_callback_info=True,
)
