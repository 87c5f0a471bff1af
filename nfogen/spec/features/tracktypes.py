"""The rows that road types and tram types share."""

from nfogen.spec.features import FEATURE_NAMES, FeatureId
from nfogen.spec.jgrpp import FIRST_MAPPED_ROW
from nfogen.spec.originals import SLOTS
from nfogen.spec.rows import Feature, Kind, Layer, Meaning, Property, RandomScope, Variable, Wire
from nfogen.spec.versions import V13, V15

FLAGS = ("CATENARY", "NO_LEVEL_CROSSING", "NO_HOUSES", "HIDDEN", "TOWN_BUILD")
EXTRA_FLAGS = ("NO_SCRIPT_BUILD", "NO_TOWN_MODIFY", "NO_TUNNELS", "NO_TRAIN_COLLISION")
COLLISION_MODES = ("NORMAL", "NONE", "ELEVATED")
TERRAIN, CROSSING, BUILD_DATE, TOWN_ZONE, TRACKS = 0x40, 0x42, 0x43, 0x44, 0x45
TERRAINS_BY_CLIMATE = ((0,), (0, 4), (0, 1, 2), (0,))
NOT_LISTED, NO_TRACK = 0xFE, 0xFF  # In `TRACKS`, in place of an index.

_NUMBER = Meaning()
_STRING = Meaning(Kind.STRING)
_SPEED = Meaning(Kind.SPEED, quantity="speed", steps_per_kmh=2)


def _properties(kind: str) -> tuple[Property, ...]:
    flags = Meaning(Kind.FLAGS, names=f"{kind.upper()}_FLAG_")

    def labels(number: int, key: str, doc: str) -> Property:
        meaning = Meaning(Kind.LABELS, alternates=key == "alternative")
        return Property(number, f"{key}_{kind}_list", Wire.LABEL_LIST, meaning, doc, common_name=key)

    return (
        Property(0x08, "label", Wire.LABEL, Meaning(Kind.LABEL), "Four bytes that name the type across GRFs."),
        Property(0x09, "toolbar_caption", Wire.WORD, _STRING, "Title of the build toolbar."),
        Property(0x0A, "menu_text", Wire.WORD, _STRING, "Entry in the build menu."),
        Property(0x0B, "build_window_caption", Wire.WORD, _STRING, "Title of the vehicle purchase window."),
        Property(0x0C, "autoreplace_text", Wire.WORD, _STRING, "Entry in the autoreplace filter."),
        Property(0x0D, "new_engine_text", Wire.WORD, _STRING, "Kind of vehicle, in news of a new one."),
        labels(0x0F, "powered", "Types that its vehicles can drive on."),
        Property(0x10, f"{kind}_flags", Wire.BYTE, flags, f"A `bitmask()` of `{flags.names}*`.", common_name="flags"),
        Property(0x13, "construction_cost", Wire.WORD, _NUMBER, "Price of a piece, in eighths of the base price."),
        Property(0x14, "speed_limit", Wire.WORD, _SPEED, "Top speed on this type; 0 means no limit."),
        Property(0x16, "map_colour", Wire.BYTE, _NUMBER, "Minimap colour, as a DOS palette index."),
        Property(0x17, "introduction_date", Wire.DWORD, Meaning(Kind.DATE, signed=True), "When it becomes available."),
        labels(0x18, "requires", "Types needed before the date counts."),
        labels(0x19, "introduces", "Types that arrive with this one."),
        Property(0x1A, "sort_order", Wire.BYTE, _NUMBER, "Place in the build menu, lowest first."),
        Property(0x1B, "name", Wire.WORD, _STRING, "Name in tile information and the infrastructure window."),
        Property(0x1C, "maintenance_cost", Wire.WORD, _NUMBER, "Factor of the infrastructure cost."),
        labels(0x1D, "alternative", "Labels that it stands in for."),
        Property(
            0x1E,
            "badges",
            Wire.WORD_LIST,
            Meaning(Kind.LABEL_INDICES, table="badge"),
            "Labels from the `badgetable`.",
            V15,
        ),
    )


def _jgrpp_properties(kind: str) -> tuple[Property, ...]:
    flags = Meaning(Kind.FLAGS, names=f"{kind.upper()}_EXTRA_FLAG_")
    mode = Meaning(names=f"{kind.upper()}_COLLISION_MODE_", choices=len(COLLISION_MODES))
    rows = (
        ("extra_flags", flags, f"A `bitmask()` of `{flags.names}*`."),
        ("collision_mode", mode, f"Which vehicles block each other: one of `{mode.names}*`."),
    )
    return tuple(
        Property(number, f"{kind}_{key}", Wire.BYTE, value, doc, common_name=key, mapped_as=f"roadtype_{key}".encode())
        for number, (key, value, doc) in enumerate(rows, FIRST_MAPPED_ROW)
    )


_LAYERS = (
    Layer(0x00, "gui", 12, "Six toolbar icons, then six cursors.", on_tile=False),
    Layer(0x01, "track_overlay", 19, "Markings or rails, drawn over the underlay."),
    Layer(0x02, "underlay", 19, "The surface. Without it, overlay, tunnels, bridges and stops are not drawn."),
    Layer(0x03, "tunnels", 4, "The surface in tunnel mouths.", V13),
    Layer(0x04, "catenary_front", 29, "Wires in front of vehicles."),
    Layer(0x05, "catenary_back", 29, "Poles and wires behind vehicles."),
    Layer(0x06, "bridge_surfaces", 6, "The surface on spans and ramps."),
    Layer(0x08, "depots", 6, "Depot buildings."),
)
_VARIABLES = (
    Variable("terrain_type", TERRAIN, 0, 8, "One of `TILETYPE_*`.", names="TILETYPE_", values=(0, 1, 2, 4)),
    Variable("enhanced_tunnels", 0x41, 0, 8, "Always 0.", values=(0,)),
    Variable(
        "level_crossing_status", CROSSING, 0, 8, "1 on a closed level crossing.", names="LEVEL_CROSSING_", values=(0, 1)
    ),
    Variable("build_date", BUILD_DATE, 0, 32, "The day a depot was built; today on any other tile.", is_date=True),
    Variable("town_zone", TOWN_ZONE, 0, 8, "One of `TOWNZONE_*`.", names="TOWNZONE_", values=range(5)),
    Variable("roadtype", TRACKS, 0, 8, "The tile's road type, as a `roadtypetable` index.", V15, table="roadtype"),
    Variable("tramtype", TRACKS, 8, 8, "The tile's tram type, as a `tramtypetable` index.", V15, table="tramtype"),
    Variable("railtype", TRACKS, 16, 8, "The crossing's rail type, as a `railtypetable` index.", V15, table="railtype"),
    Variable("random_bits", 0x5F, 8, 2, "0 to 3, fixed by the tile's position.", values=range(4)),
    Variable(
        "has_badge",
        0x7A,
        0,
        1,
        "Accepted, but the game does not answer it for types.",
        V15,
        argument="badge",
        in_game=False,
    ),
)


def track_type(number: FeatureId, kind: str) -> Feature:
    """The shared rows, under the names of one `kind`: "road" or "tram"."""
    return Feature(
        number,
        FEATURE_NAMES[number],
        f"{kind} type",
        _properties(f"{kind}type") + _jgrpp_properties(f"{kind}type"),
        _LAYERS,
        variables=_VARIABLES,
        constants={
            f"{kind.upper()}TYPE_FLAG_": " ".join(FLAGS),
            f"{kind.upper()}TYPE_EXTRA_FLAG_": " ".join(EXTRA_FLAGS),
            f"{kind.upper()}TYPE_COLLISION_MODE_": " ".join(COLLISION_MODES),
        },
        random_scopes={"SELF": RandomScope(0x80, bits=2)},
        prefix=kind,
        lists_all_variables=True,
        not_listed=NOT_LISTED,
        reserves=True,
        ids=SLOTS,
    )
