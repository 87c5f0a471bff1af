"""The variables of a whole station, which its road stops, rail tiles and airport share."""

from nfogen.spec.dates import DAYS_TO_1920
from nfogen.spec.rows import Variable
from nfogen.spec.variables import CARGO
from nfogen.spec.versions import V15

_TO_PERCENT = (("*", 101), ("/", 256))

STATION_VARIABLES = (
    Variable("random_bits_station", 0x5F, 8, 16, "A random number that all of the station's tiles share."),
    Variable("cargo_amount_waiting", 0x60, 0, 32, "Units that wait, up to 4,095.", argument=CARGO),
    Variable("cargo_time_since_pickup", 0x61, 0, 32, "Since a vehicle came for it, in 185 ticks.", argument=CARGO),
    Variable("cargo_rating", 0x62, 0, 32, "In percent; 0 without a rating.", then=_TO_PERCENT, argument=CARGO),
    Variable("cargo_time_en_route", 0x63, 0, 32, "How long it has travelled, in 185 ticks.", argument=CARGO),
    Variable("cargo_last_vehicle_speed", 0x64, 0, 8, "Of the last vehicle that came for it.", argument=CARGO),
    Variable("cargo_last_vehicle_age", 0x64, 8, 8, "Of that vehicle, in years; 255 if none came.", argument=CARGO),
    Variable("cargo_accepted", 0x65, 3, 1, "The station takes this cargo.", argument=CARGO),
    Variable("cargo_accepted_ever", 0x69, 0, 1, "Some was ever delivered here.", argument=CARGO),
    Variable("cargo_accepted_last_month", 0x69, 1, 1, "Some was delivered last month.", argument=CARGO),
    Variable("cargo_accepted_this_month", 0x69, 2, 1, "Some was delivered this month.", argument=CARGO),
    Variable("cargo_accepted_bigtick", 0x69, 3, 1, "Some was delivered in this period of 250 ticks.", argument=CARGO),
    Variable("has_badge", 0x7A, 0, 1, "It has the badge.", V15, argument="badge"),
    Variable("had_vehicle_of_type", 0x8A, 1, 5, "Bits `HAD_VEHICLE_OF_TYPE_*`.", bit_names="HAD_VEHICLE_OF_TYPE_"),
    Variable("is_waypoint", 0x8A, 6, 1, "1 for a waypoint."),
    Variable("facilities", 0xF0, 0, 8, "What the station has, as bits `FACILITY_*`.", bit_names="FACILITY_"),
    Variable("airport_type", 0xF1, 0, 8, "One of `AIRPORTTYPE_*`, for the station's airport.", names="AIRPORTTYPE_"),
    Variable("build_date", 0xFA, 0, 16, "The day the station was built, from 1920 on.", then=(("+", DAYS_TO_1920),)),
)
UNNAMED_STATION_VARIABLES = frozenset((0x48, *range(0x8C, 0xED), 0xF2, 0xF3, 0xF6, 0xF7))
