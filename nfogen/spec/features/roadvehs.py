"""Road vehicles."""

from nfogen.spec.features import FeatureId, vehicles
from nfogen.spec.features.vehicles import ON_NEW_LOAD, ON_NEW_TYPE, WRAPS, changes, changes_in_both, up_to
from nfogen.spec.rows import Bit, Kind, Meaning, Property, Variable, Wire

IS_TRAM = Bit(0x1C, 0)
_IS_ROAD = IS_TRAM._replace(is_set=False)

_SPEED = Meaning(Kind.SPEED, quantity="speed", steps_per_kmh=2)

_PROPERTIES = (
    Property(
        0x05, "road_type", Wire.BYTE, Meaning(table="roadtype"), "An entry of the `roadtypetable`.", only_if=_IS_ROAD
    ),
    Property(
        0x05,
        "tram_type",
        Wire.BYTE,
        Meaning(table="tramtype"),
        "An entry of the `tramtypetable`; needs `ROADVEH_FLAG_TRAM`.",
        only_if=IS_TRAM,
    ),
    Property(0x08, "speed", Wire.BYTE, _SPEED._replace(saturates=True), "Top speed, up to 127 km/h."),
    Property(0x15, "speed", Wire.BYTE, _SPEED._replace(coarser_by=4), "Top speed above that, if it is a constant."),
    Property(0x13, "power", Wire.BYTE, Meaning(quantity="power", steps_per_base=(1, 10)), "In steps of 10 hp."),
    Property(0x14, "weight", Wire.BYTE, Meaning(quantity="weight", steps_per_base=(4, 1)), "In quarters of a ton."),
)

_CALLBACKS = (
    *vehicles.effect_callbacks(),
    *vehicles.capacity_callbacks("cargo_capacity", 0x0F, needs=0x0F),
    vehicles.ARTICULATED_PART,
    vehicles.cost_callback(0x11),
    vehicles.length_callback(0x23),
    changes("cargo_age_period", 0x22, renewed_by=ON_NEW_TYPE),
    *changes_in_both("running_cost_factor", 0x09, front_only=True, needs=0x0A),
    *changes_in_both("power", 0x13, front_only=True, renewed_by=ON_NEW_LOAD, results=up_to(0xFFFF // 10, WRAPS)),
    *changes_in_both("weight", 0x14, front_only=True, renewed_by=ON_NEW_LOAD),
    *changes_in_both("speed", 0x15, front_only=True, renewed_by=ON_NEW_TYPE, results=up_to(0xFFFF // 4, WRAPS)),
    *changes_in_both(
        "tractive_effort_coefficient", 0x18, front_only=True, renewed_by=ON_NEW_LOAD, results=up_to(0xFF, WRAPS)
    ),
)

_VARIABLES = (
    *vehicles.speed_variables(9155, 0x10000),
    *vehicles.track_variables("roadtype", _IS_ROAD),
    *vehicles.track_variables("tramtype", IS_TRAM),
    Variable("vehicle_is_in_depot", 0xE2, 0, 8, "In a depot.", then=(("==", 0xFE),)),
)


_SHARED = vehicles.vehicle(FeatureId.ROADVEHS, "road vehicle", _PROPERTIES, _CALLBACKS, _VARIABLES)
FEATURE = ROAD_VEHICLES = _SHARED._replace(
    constants={"ROADVEH_FLAG_": "TRAM 2CC AUTOREFIT=4 NO_BREAKDOWN_SMOKE=6 SPRITE_STACK"},
    unnamed_variables=vehicles.numbers(
        "61 80 81 84 85 8A 8B 8C 8D 90 91 92 93 94 95 96 97 99 9A 9B 9C 9D 9E A8 A9 B3 B5 B6 B7 B9 BB BD BE BF C1 "
        "C3 C4 C5 C7 C9 CC CD CF D0 D1 D2 D3 D4 D5 D6 D7 D8 D9 DA DC DD DE DF E4 E5 E6 E7 E8 E9 FA FB FF"
    ),
    changing_variables=vehicles.changing_variables("E2 E4 E5 E6 E7 E8 E9"),
    prefix="veh",
    first_free_id=88,
)
