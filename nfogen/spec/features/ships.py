"""Ships."""

from nfogen.spec.features import FeatureId, vehicles
from nfogen.spec.features.vehicles import NUMBER, ON_NEW_LOAD, changes, changes_in_both
from nfogen.spec.rows import Kind, Meaning, Property, Variable, Wire
from nfogen.spec.versions import V14

_SPEED = Meaning(Kind.SPEED, quantity="speed", steps_per_kmh=2)
_SHARE = Meaning(steps_per_base=(255, 1), is_shortfall=True)

_PROPERTIES = (
    Property(0x09, "is_refittable", Wire.BYTE, NUMBER, "1 if it can be refitted."),
    Property(0x0B, "speed", Wire.BYTE, _SPEED._replace(saturates=True), "Top speed, up to 127 km/h."),
    Property(
        0x23,
        "speed",
        Wire.WORD,
        _SPEED._replace(only_above=0xFF),
        "Top speed above that, if it is a constant.",
        V14,
        overwrites=0x0B,
    ),
    Property(0x0D, "cargo_capacity", Wire.WORD, NUMBER, "Units of cargo."),
    Property(0x14, "ocean_speed_fraction", Wire.BYTE, _SHARE, "Its share of the top speed at sea, from 0 to 1."),
    Property(0x15, "canal_speed_fraction", Wire.BYTE, _SHARE, "The same on canals and rivers."),
    Property(0x24, "acceleration", Wire.BYTE, NUMBER, "Speed gained in a tick, in halves of a km/h.", V14),
)

_CALLBACKS = (
    *vehicles.effect_callbacks(renewed_by=ON_NEW_LOAD),
    *vehicles.capacity_callbacks("cargo_capacity", 0x0D),
    vehicles.cost_callback(0x0A),
    changes("cargo_age_period", 0x1D, renewed_by=ON_NEW_LOAD),
    *changes_in_both("speed", 0x0B, renewed_by=ON_NEW_LOAD),
    *changes_in_both("running_cost_factor", 0x0F),
)

_VARIABLES = (*vehicles.speed_variables(0x23C3, 0x10000), Variable("vehicle_is_in_depot", 0xE2, 7, 1, "In a depot."))

FEATURE = vehicles.vehicle(FeatureId.SHIPS, "ship", _PROPERTIES, _CALLBACKS, _VARIABLES)._replace(
    first_free_id=11, prefix="ship", changing_variables=vehicles.changing_variables("")
)
