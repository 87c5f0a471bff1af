"""Aeroplanes and helicopters."""

from nfogen.spec.features import FeatureId, vehicles
from nfogen.spec.features.vehicles import NUMBER, ON_NEW_LOAD, ON_NEW_TYPE, changes, changes_in_both
from nfogen.spec.rows import Kind, Meaning, Property, Variable, Wire
from nfogen.spec.units import AIRCRAFT_STEPS_PER_KMH

_SPEED = Meaning(Kind.SPEED, quantity="speed", steps_per_kmh=AIRCRAFT_STEPS_PER_KMH)
_TYPE = Meaning(names="AIRCRAFT_TYPE_", values=(0, 2, 3))

_PROPERTIES = (
    # To make it a helicopter also clears the second, so their order counts.
    Property(0x09, "aircraft_type", Wire.BYTE, _TYPE._replace(bits=2), "One of `AIRCRAFT_TYPE_*`.", clears=0x0A),
    Property(0x0A, "aircraft_type", Wire.BYTE, _TYPE._replace(bits=1), "Whether it needs a large airport."),
    Property(0x0C, "speed", Wire.BYTE, _SPEED, "Top speed, in steps of 8 mph."),
    Property(0x0D, "acceleration", Wire.BYTE, NUMBER, "How fast it gains speed."),
    Property(0x0F, "passenger_capacity", Wire.WORD, NUMBER, "Passengers that fit."),
    Property(0x11, "mail_capacity", Wire.BYTE, NUMBER, "Bags of mail that fit beside them."),
    Property(0x1F, "range", Wire.WORD, NUMBER, "Tiles between two airports; 0 means no limit."),
)

_CALLBACKS = (
    *vehicles.capacity_callbacks("passenger_capacity", 0x0F),
    vehicles.cost_callback(0x0B),
    changes("cargo_age_period", 0x1C, renewed_by=ON_NEW_LOAD),
    *changes_in_both("speed", 0x0C, renewed_by=ON_NEW_LOAD),
    *changes_in_both("running_cost_factor", 0x0E),
    *changes_in_both("mail_capacity", 0x11),
    *changes_in_both("range", 0x1F, renewed_by=ON_NEW_TYPE),
)

_VARIABLES = (
    *vehicles.speed_variables(0x3939, 0x1000),
    Variable("flight_state", 0xE2, 0, 8, "Where it is between hangar, terminal and sky."),
    Variable("vehicle_is_in_depot", 0xE6, 0, 8, "In a hangar.", then=(("==", 0),)),
)

FEATURE = vehicles.vehicle(FeatureId.AIRCRAFT, "aircraft", _PROPERTIES, _CALLBACKS, _VARIABLES)._replace(
    constants={"AIRCRAFT_TYPE_": "HELICOPTER SMALL=2 LARGE"},
    first_free_id=41,
    prefix="aircraft",
    own_livery="rotor",
    changing_variables=vehicles.changing_variables(""),  # The game asks again whenever the state of flight changes.
)
