"""Trains: engines and wagons."""

from nfogen.spec.features import FeatureId, vehicles
from nfogen.spec.features.vehicles import NUMBER, ON_NEW_LOAD, ON_NEW_TYPE, WRAPS, changes, changes_in_both, up_to
from nfogen.spec.rows import Answer, Callback, Kind, Meaning, Property, Results, Variable, Wire
from nfogen.spec.versions import V12, V14, V15

_TRACK_TYPE = Meaning(table="railtype", for_several=False)
_TRACK_TYPES = Meaning(Kind.INDICES, table="railtype", for_several=True)
_POWER = Meaning(quantity="power")
_WEIGHT = Meaning(quantity="weight")
_LOW_WEIGHT = _WEIGHT._replace(bits=0xFF, values=range(0x500))  # The game ignores a high byte above 4.

_PROPERTIES = (
    Property(0x05, "track_type", Wire.BYTE, _TRACK_TYPE, "An entry of the `railtypetable`."),
    Property(0x34, "track_type", Wire.BYTE_LIST, _TRACK_TYPES, "A list of several.", V15, overwrites=0x05),
    Property(0x08, "ai_special_flag", Wire.BYTE, Meaning(names="AI_FLAG_"), "Whether AIs use it for passengers only."),
    Property(0x09, "speed", Wire.WORD, Meaning(Kind.SPEED, quantity="speed", steps_per_kmh=1), "0 means no limit."),
    Property(0x0B, "power", Wire.WORD, _POWER, "In hp. 0 makes it a wagon, with one head.", clears=0x13),
    Property(0x13, "dual_headed", Wire.BYTE, NUMBER, "1 if it is built with a second head at the rear."),
    Property(0x16, "weight", Wire.BYTE, _LOW_WEIGHT, "In tons, up to 1279."),
    Property(
        0x24,
        "weight",
        Wire.BYTE,
        _LOW_WEIGHT._replace(bits=0xFF00, shift=8),
        "Its high byte.",
        initial=0,
        accumulates=True,
    ),
    Property(0x18, "ai_engine_rank", Wire.BYTE, NUMBER, "The game reads past it."),
    Property(0x19, "engine_class", Wire.BYTE, Meaning(names="ENGINE_CLASS_"), "Sets the livery, sound and smoke."),
    Property(0x1B, "extra_power_per_wagon", Wire.WORD, _POWER, "What each powered wagon adds."),
    Property(0x22, "visual_effect_and_powered", Wire.BYTE, NUMBER, "From the function of that name."),
    Property(0x22, "effect_spawn_model_and_powered", Wire.BYTE, NUMBER, "When `create_effect` is asked."),
    Property(0x23, "extra_weight_per_wagon", Wire.BYTE, _WEIGHT, "What each powered wagon adds."),
    Property(0x25, "bitmask_vehicle_info", Wire.BYTE, NUMBER, "Bits that it adds to `bitmask_consist_info`."),
    Property(
        0x2E,
        "curve_speed_mod",
        Wire.WORD,
        Meaning(signed=True, steps_per_base=(256, 1)),
        "The share by which it is faster in curves: 0.1 is 10%.",
        V12,
    ),
)

_ATTACHING = Results((range(0x403),), "a string or one of `CB_RESULT_ATTACH_*`", "refuses the wagon")

_CALLBACKS = (
    *vehicles.effect_callbacks("_and_powered"),
    *vehicles.capacity_callbacks("cargo_capacity", 0x14, needs=0x14),
    vehicles.ARTICULATED_PART,
    Callback("can_attach_wagon", 0x1D, Answer.TEXT, results=_ATTACHING, front_only=True, reads_wagon=True),
    Callback("reverse_build_probability", 0x162, Answer.NUMBER, since=V14),
    vehicles.cost_callback(0x17),
    vehicles.length_callback(0x21),
    changes("bitmask_vehicle_info", 0x25, renewed_by=ON_NEW_TYPE),
    changes("cargo_age_period", 0x2B, renewed_by=ON_NEW_TYPE),
    changes("curve_speed_mod", 0x2E, since=V12, renewed_by=ON_NEW_TYPE, is_signed=True),
    *changes_in_both("speed", 0x09, front_only=True, renewed_by=ON_NEW_TYPE),
    *changes_in_both("power", 0x0B, front_only=True, renewed_by=ON_NEW_LOAD),
    *changes_in_both("running_cost_factor", 0x0D, front_only=True, needs=0x0E),
    *changes_in_both("weight", 0x16, front_only=True, renewed_by=ON_NEW_LOAD),
    *changes_in_both(
        "tractive_effort_coefficient", 0x1F, front_only=True, renewed_by=ON_NEW_LOAD, results=up_to(0xFF, WRAPS)
    ),
)

_VARIABLES = (
    *vehicles.speed_variables(0x4786, 0x10000),
    *vehicles.track_variables("railtype"),
    Variable("vehicle_is_in_depot", 0xE2, 7, 1, "In a depot."),
)

FEATURE = vehicles.vehicle(FeatureId.TRAINS, "train", _PROPERTIES, _CALLBACKS, _VARIABLES)._replace(
    first_free_id=116, prefix="train", changing_variables=vehicles.changing_variables("E2")
)
