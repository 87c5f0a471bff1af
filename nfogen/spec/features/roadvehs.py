"""Road vehicles."""

from nfogen.spec.features import FeatureId
from nfogen.spec.notations import GRAPHICS, GRF_IDS, PALETTES, PALETTES_OR_DEFAULT, Notation, Notations
from nfogen.spec.operations import PROPERTY_CALLBACK, PURCHASE_LAYER, SwitchVariable
from nfogen.spec.rows import (
    Answer,
    Bit,
    Callback,
    Feature,
    Kind,
    Layer,
    Meaning,
    Property,
    Purchase,
    RandomScope,
    Variable,
    Wire,
)
from nfogen.spec.versions import V1_11, V13, V13_1, V14, V15

IS_TRAM = Bit(0x1C, 0)
_IS_ROAD = IS_TRAM._replace(is_set=False)
_KINDS = {"roadtype": _IS_ROAD, "tramtype": IS_TRAM}

_NUMBER = Meaning()
_SPEED = Meaning(Kind.SPEED, quantity="speed", steps_per_kmh=2)
_FRACTION = Meaning(steps_per_base=(255, 1))
_CLASSES = Meaning(Kind.FLAGS, names="CC_")
_CLIMATES = Meaning(Kind.FLAGS, names="CLIMATE_", special="ALL_CLIMATES")
_CARGO = Meaning(table="cargo", special="DEFAULT_CARGO_FIRST_REFITTABLE")
_SPRITE_ID = Meaning(special="SPRITE_ID_NEW_ROADVEH")
_CARGOES = Meaning(Kind.INDICES, table="cargo")
_REFITS = ("refittable_cargo_classes", "non_refittable_cargo_classes", "cargo_allow_refit", "cargo_disallow_refit")

_PROPERTIES = (
    Property(-1, "name", Wire.NONE, Meaning(Kind.NAME), "Name in the purchase list."),
    Property(0x00, "", Wire.WORD, Meaning(Kind.SHORT_DATE), "Introduction, in days since 1920."),
    Property(0x02, "reliability_decay", Wire.BYTE, _NUMBER, "How fast reliability falls; 20 is usual."),
    Property(0x03, "vehicle_life", Wire.BYTE, _NUMBER, "Years until a vehicle is old."),
    Property(
        0x04,
        "model_life",
        Wire.BYTE,
        Meaning(special="VEHICLE_NEVER_EXPIRES"),
        "Years on sale, or `VEHICLE_NEVER_EXPIRES`.",
    ),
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
    Property(0x06, "climates_available", Wire.BYTE, _CLIMATES, "Where it is sold."),
    Property(0x07, "loading_speed", Wire.BYTE, _NUMBER, "Cargo units moved in each loading step."),
    Property(0x08, "speed", Wire.BYTE, _SPEED._replace(saturates=True), "Top speed, up to 127 km/h."),
    Property(0x15, "speed", Wire.BYTE, _SPEED._replace(coarser_by=4), "Top speed above that, if it is a constant."),
    Property(0x09, "running_cost_factor", Wire.BYTE, _NUMBER, "Factor of the running cost base."),
    Property(0x0A, "running_cost_base", Wire.DWORD, Meaning(names="RUNNING_COST_"), "One of `RUNNING_COST_*`."),
    Property(0x0E, "sprite_id", Wire.BYTE, _SPRITE_ID, "`SPRITE_ID_NEW_ROADVEH` for the set's own graphics."),
    Property(0x0F, "cargo_capacity", Wire.BYTE, _NUMBER, "Units of cargo."),
    Property(0x10, "default_cargo_type", Wire.BYTE, _CARGO, "An entry of the `cargotable`."),
    Property(0x11, "cost_factor", Wire.BYTE, _NUMBER, "Factor of the purchase price."),
    Property(0x12, "sound_effect", Wire.BYTE, Meaning(Kind.SOUND), "Departure sound: `SOUND_*` or `sound()`."),
    Property(0x13, "power", Wire.BYTE, Meaning(quantity="power", steps_per_base=(1, 10)), "In steps of 10 hp."),
    Property(0x14, "weight", Wire.BYTE, Meaning(quantity="weight", steps_per_base=(4, 1)), "In quarters of a ton."),
    Property(0x17, "", Wire.BYTE, _NUMBER, "Callbacks in use."),
    Property(0x18, "tractive_effort_coefficient", Wire.BYTE, _FRACTION, "From 0 to 1."),
    Property(0x19, "air_drag_coefficient", Wire.BYTE, _FRACTION, "From 0 to 1."),
    Property(0x1A, "refit_cost", Wire.BYTE, _NUMBER, "In fiftieths of the base price."),
    Property(0x1B, "retire_early", Wire.BYTE, Meaning(signed=True), "Years by which it leaves the list early."),
    Property(0x1C, "misc_flags", Wire.BYTE, Meaning(Kind.FLAGS, names="ROADVEH_FLAG_"), "A `bitmask()`."),
    Property(0x1D, _REFITS[0], Wire.WORD, _CLASSES._replace(element=0), "It refits to cargo in any of these classes."),
    Property(0x29, _REFITS[0], Wire.WORD, _CLASSES._replace(element=1), "The cargo must be in all of these.", V15),
    Property(0x1E, _REFITS[1], Wire.WORD, _CLASSES, "It does not refit to cargo in these classes."),
    Property(0x1F, "introduction_date", Wire.DWORD, Meaning(Kind.DATE, signed=True), "The earliest day on sale."),
    Property(0x20, "", Wire.EXTENDED_BYTE, _NUMBER, "The vehicle that it is listed before; see `sort`."),
    Property(0x21, "visual_effect", Wire.BYTE, _NUMBER, "Smoke or sparks, from `visual_effect()`."),
    Property(0x21, "effect_spawn_model", Wire.BYTE, _NUMBER, "When `create_effect` is asked."),
    Property(0x22, "cargo_age_period", Wire.WORD, _NUMBER, "Ticks between ageing of the cargo."),
    Property(0x23, "length", Wire.BYTE, Meaning(Kind.SHORTENING), "From 1 to 8."),
    Property(0x24, _REFITS[2], Wire.BYTE_LIST, _CARGOES, "Cargoes that it always refits to."),
    Property(0x25, _REFITS[3], Wire.BYTE_LIST, _CARGOES, "Cargoes that it never refits to."),
    Property(0x26, "variant_group", Wire.WORD, Meaning(Kind.ITEM), "The vehicle that it is listed under.", V13),
    Property(0x27, "extra_flags", Wire.DWORD, Meaning(Kind.FLAGS, names="VEHICLE_FLAG_"), "A `bitmask()`.", V13),
    Property(0x28, "", Wire.BYTE, _NUMBER, "More callbacks in use.", V13_1),
    Property(
        0x2A, "badges", Wire.WORD_LIST, Meaning(Kind.LABEL_INDICES, table="badge"), "Labels from the `badgetable`.", V15
    ),
    *(Property(0x16, name, Wire.DWORD, Meaning(Kind.ZERO), "The old refit mask, cleared.") for name in _REFITS),
)


def _changes(name: str, number: int) -> tuple[Callback, Callback]:
    return (
        Callback(name, PROPERTY_CALLBACK, Answer.NUMBER, changes=number, purchase=Purchase.UNLESS_SEPARATE),
        Callback(f"purchase_{name}", PROPERTY_CALLBACK, Answer.NUMBER, changes=number, purchase=Purchase.ONLY),
    )


_CALLBACKS = (
    Callback("random_trigger", 0x01, Answer.TRIGGER),
    Callback("visual_effect", 0x10, Answer.NUMBER, flag=0),
    Callback("effect_spawn_model", 0x10, Answer.NUMBER, flag=0),
    Callback("cargo_capacity", 0x15, Answer.NUMBER, flag=3),
    Callback("articulated_part", 0x16, Answer.ITEM, flag=4, purchase=Purchase.ALSO),
    Callback("cargo_subtype_text", 0x19, Answer.TEXT, flag=5),
    Callback("additional_text", 0x23, Answer.TEXT, purchase=Purchase.ONLY),
    Callback("colour_mapping", 0x2D, Answer.NUMBER, flag=6, purchase=Purchase.UNLESS_SEPARATE),
    Callback("purchase_colour_mapping", 0x2D, Answer.NUMBER, flag=6, purchase=Purchase.ONLY),
    Callback("start_stop", 0x31, Answer.TEXT),
    Callback("every_32_days", 0x32, Answer.NUMBER),
    Callback("sound_effect", 0x33, Answer.SOUND, flag=7),
    Callback("refit_cost", 0x15E, Answer.NUMBER, purchase=Purchase.ALSO, cargo_variable=0x10),
    Callback("create_effect", 0x160, Answer.NUMBER),
    Callback("name", 0x161, Answer.TEXT, flag=8, purchase=Purchase.ONLY, since=V13_1),
    Callback("refit", 0x163, Answer.NUMBER, flag=9, purchase=Purchase.ONLY, since=V15, cargo_variable=0x18),
    Callback("loading_speed", PROPERTY_CALLBACK, Answer.NUMBER, changes=0x07),
    Callback("cost_factor", PROPERTY_CALLBACK, Answer.NUMBER, changes=0x11, purchase=Purchase.ONLY),
    Callback("cargo_age_period", PROPERTY_CALLBACK, Answer.NUMBER, changes=0x22),
    Callback("length", PROPERTY_CALLBACK, Answer.NUMBER, changes=0x23, shortening=True),
    *_changes("running_cost_factor", 0x09),
    *_changes("cargo_capacity", 0x0F),
    *_changes("power", 0x13),
    *_changes("weight", 0x14),
    *_changes("speed", 0x15),
    *_changes("tractive_effort_coefficient", 0x18),
)


def _signed(size: int) -> tuple[tuple[str, int], ...]:
    return ("^", 1 << size - 1), ("-", 1 << size - 1)


_TO_METRES_PER_SECOND = (("*", 9155), ("/", 0x10000))
_VARIABLES = (
    Variable("grfid", 0x25, 0, 32, "The ID of the GRF that defines the vehicle."),
    Variable("position_in_consist", 0x40, 0, 8, "Parts before this one."),
    Variable("position_in_consist_from_end", 0x40, 8, 8, "Parts after this one."),
    Variable("num_vehs_in_consist", 0x40, 16, 8, "All parts.", then=(("+", 1),)),
    Variable("position_in_vehid_chain", 0x41, 0, 8, "Parts with this ID directly before."),
    Variable("position_in_vehid_chain_from_end", 0x41, 8, 8, "Parts with this ID directly after."),
    Variable("num_vehs_in_vehid_chain", 0x41, 16, 8, "Length of the run of parts with this ID."),
    Variable("cargo_classes_in_consist", 0x42, 0, 8, "Classes of all cargo carried.", bit_names="CC_"),
    Variable("most_common_cargo_type", 0x42, 8, 8, "A `cargotable` index.", table="cargo"),
    Variable("most_common_cargo_subtype", 0x42, 16, 8, "The subtype of that cargo."),
    Variable("bitmask_consist_info", 0x42, 24, 8, "User bits of the parts; only trains set them."),
    Variable("company_num", 0x43, 0, 8, "The owner."),
    Variable("company_type", 0x43, 16, 2, "One of `PLAYERTYPE_*`.", names="PLAYERTYPE_"),
    Variable("company_colour1", 0x43, 24, 4, "One of `COLOUR_*`.", names="COLOUR_"),
    Variable("company_colour2", 0x43, 28, 4, "One of `COLOUR_*`.", names="COLOUR_"),
    Variable("airport_type", 0x44, 0, 8, "Only aircraft answer it."),
    Variable("aircraft_height", 0x44, 8, 8, "Only aircraft answer it."),
    Variable("curv_info", 0x45, 0, 12, "Compare with `vehicle_curv_info()`.", then=(("&", 0x0F0F),)),
    Variable("curv_info_prev_cur", 0x45, 0, 4, "Bend from the part before.", then=_signed(4)),
    Variable("curv_info_cur_next", 0x45, 8, 4, "Bend to the part after.", then=_signed(4)),
    Variable("curv_info_prev_next", 0x45, 16, 4, "Bend between both neighbours.", then=_signed(4)),
    Variable("motion_counter", 0x46, 8, 24, "Counts up as it moves."),
    Variable("cargo_type_in_veh", 0x47, 0, 8, "A `cargotable` index.", table="cargo"),
    Variable("cargo_unit_weight", 0x47, 8, 8, "In sixteenths of a ton."),
    Variable("cargo_classes", 0x47, 16, 16, "Classes of its cargo.", bit_names="CC_"),
    Variable("vehicle_is_available", 0x48, 0, 1, "On sale to everyone."),
    Variable("vehicle_is_testing", 0x48, 1, 1, "In an exclusive preview."),
    Variable("vehicle_is_offered", 0x48, 2, 1, "Being offered for a preview."),
    Variable("build_year", 0x49, 0, 32, "The year it was bought."),
    *(
        Variable(
            f"current_{kind}", 0x4A, 0, 8, f"The type under it, as a `{kind}table` index.", table=kind, only_if=bit
        )
        for kind, bit in _KINDS.items()
    ),
    Variable("vehicle_is_potentially_powered", 0x4A, 8, 1, "Always 1."),
    Variable("tile_has_catenary", 0x4A, 9, 1, "The type under it has wires.", V1_11),
    Variable("date_of_last_service", 0x4B, 0, 32, "Days since year 0.", is_date=True),
    Variable(
        "current_max_speed",
        0x4C,
        0,
        16,
        "With limits, in m/s; 0 for all parts but the first.",
        then=_TO_METRES_PER_SECOND,
    ),
    Variable("position_in_articulated_veh", 0x4D, 0, 8, "Articulated parts before this one."),
    Variable("position_in_articulated_veh_from_end", 0x4D, 8, 8, "Articulated parts after this one."),
    Variable("waiting_triggers", 0x5F, 0, 8, "Random triggers not yet used."),
    Variable("random_bits", 0x5F, 8, 16, "Its random number: 16 bits from OpenTTD 14, and 8 before."),
    Variable(
        "count_veh_id", 0x60, 0, 8, "1 if this part has the given ID; only trains count further.", argument="number"
    ),
    Variable("other_veh_curv_info", 0x62, 0, 4, "Bend to another part.", then=_signed(4), argument="offset"),
    Variable("other_veh_is_hidden", 0x62, 7, 1, "Another part is in a depot or tunnel.", argument="offset"),
    Variable("other_veh_x_offset", 0x62, 8, 8, "Distance to another part.", then=_signed(8), argument="offset"),
    Variable("other_veh_y_offset", 0x62, 16, 8, "Distance to another part.", then=_signed(8), argument="offset"),
    Variable("other_veh_z_offset", 0x62, 24, 8, "Height over another part.", then=_signed(8), argument="offset"),
    *(
        row._replace(only_if=bit)
        for kind, bit in _KINDS.items()
        for row in (
            Variable(f"tile_supports_{kind}", 0x63, 1, 1, "That type's vehicles can drive here.", V1_11, (), kind),
            Variable(f"tile_powers_{kind}", 0x63, 2, 1, "That type's vehicles have power here.", V1_11, (), kind),
            Variable(f"tile_is_{kind}", 0x63, 3, 1, "The tile has that very type.", V1_11, (), kind),
            Variable(f"tile_has_{kind}_badge", 0x65, 0, 1, "The tile's type has the badge.", V15, (), "badge"),
        )
    ),
    Variable(
        "count_has_badge", 0x64, 0, 8, "1 if this part has the badge; only trains count further.", V15, argument="badge"
    ),
    Variable("has_badge", 0x7A, 0, 1, "It has the badge.", V15, argument="badge"),
    Variable("max_speed", 0x98, 0, 16, "In m/s.", then=_TO_METRES_PER_SECOND),
    Variable("direction", 0x9F, 0, 8, "One of `DIRECTION_*`.", names="DIRECTION_"),
    Variable("vehicle_is_hidden", 0xB2, 0, 1, "In a depot or tunnel."),
    Variable("vehicle_is_stopped", 0xB2, 1, 1, "Stopped by the player."),
    Variable("vehicle_is_crashed", 0xB2, 7, 1, "Crashed."),
    Variable("current_speed", 0xB4, 0, 16, "In m/s.", then=_TO_METRES_PER_SECOND),
    Variable("cargo_capacity", 0xBA, 0, 16, "Units that fit."),
    Variable("cargo_count", 0xBC, 0, 16, "Units on board."),
    Variable("age_in_days", 0xC0, 0, 16, "Days since it was bought."),
    Variable("max_age_in_days", 0xC2, 0, 16, "Days until it is old."),
    Variable("vehicle_type_id", 0xC6, 0, 16, "Its item ID."),
    Variable("vehicle_is_flipped", 0xC8, 1, 1, "Only trains can be flipped."),
    Variable("breakdowns_since_last_service", 0xCA, 0, 8, "A count."),
    Variable("vehicle_is_broken", 0xCB, 0, 8, "Broken down.", then=(("==", 1),)),
    Variable("reliability", 0xCE, 0, 16, "In percent.", then=(("*", 101), ("/", 0x10000))),
    Variable("vehicle_is_in_depot", 0xE2, 0, 8, "In a depot.", then=(("==", 0xFE),)),
    Variable("cargo_subtype", 0xF2, 0, 8, "The subtype that it is refitted to."),
    Variable("vehicle_is_unloading", 0xFE, 1, 1, "Unloading."),
    Variable("vehicle_is_powered", 0xFE, 5, 1, "Only trains answer it."),
    Variable("vehicle_is_not_powered", 0xFE, 6, 1, "Only trains answer it."),
    Variable("vehicle_is_reversed", 0xFE, 8, 1, "Only trains answer it."),
    Variable("built_during_preview", 0xFE, 10, 1, "Bought in an exclusive preview."),
    Variable("train_is_driving_backwards", 0xFE, 11, 1, "Only trains answer it."),
)

_CLASS_SETS = Notation(("NO_CARGO_CLASS", "ALL_NORMAL_CARGO_CLASSES", "ALL_CARGO_CLASSES"))
_NO_TEXT = Notation(("CB_RESULT_NO_TEXT",))
_SPAWN_MODELS = Notation(names="EFFECT_SPAWN_MODEL_")
_NOTATIONS = Notations(
    properties={
        "climates_available": Notation(("NO_CLIMATE",)),
        **dict.fromkeys(_REFITS[:2], _CLASS_SETS),
        "visual_effect": Notation(function="visual_effect"),
        "effect_spawn_model": _SPAWN_MODELS,
    },
    variables={
        "grfid": GRF_IDS,
        "curv_info": Notation(function="vehicle_curv_info"),
        "current_roadtype": Notation(("ROADTYPE_OTHER_GRF", "ROADTYPE_NO_ROAD")),
        "current_tramtype": Notation(("TRAMTYPE_OTHER_GRF", "TRAMTYPE_NO_TRAM")),
        "waiting_triggers": Notation(bit_names="TRIGGER_VEHICLE_"),
    },
    results={
        "visual_effect": _SPAWN_MODELS._replace(function="visual_effect"),
        "articulated_part": Notation(("CB_RESULT_NO_MORE_ARTICULATED_PARTS",), flags=("CB_RESULT_REVERSED_VEHICLE",)),
        **dict.fromkeys(("cargo_subtype_text", "additional_text", "start_stop", "name"), _NO_TEXT),
        **dict.fromkeys(
            ("colour_mapping", "purchase_colour_mapping"), PALETTES._replace(flags=("CB_RESULT_COLOUR_MAPPING_ADD_CC",))
        ),
        "every_32_days": Notation(("CB_RESULT_32_DAYS_TRIGGER", "CB_RESULT_32_DAYS_COLOUR_MAPPING")),
        "sound_effect": Notation(("CB_RESULT_NO_SOUND",), "SOUND_"),
        "refit_cost": Notation(flags=("CB_RESULT_AUTOREFIT",), signed_mask="CB_RESULT_REFIT_COST_MASK"),
        "create_effect": Notation(flags=("CB_RESULT_CREATE_EFFECT_CENTER", "CB_RESULT_CREATE_EFFECT_NO_ROTATION")),
    },
    information={("sound_effect", SwitchVariable.CALLBACK_INFO): Notation(names="SOUND_EVENT_")},
    registers={
        GRAPHICS: (range(0x100, 0x101), PALETTES_OR_DEFAULT._replace(flags=("CB_FLAG_MORE_SPRITES",))),
        "create_effect": (range(0x100, 0x104), Notation(function="create_effect")),
    },
    item_variables=("vehicle_type_id", "count_veh_id"),
    triggers=Notation(bit_names="TRIGGER_VEHICLE_"),
)

_RANDOM = RandomScope(0x80, 16, older_bits=8, all_bits_since=V14)

FEATURE = ROAD_VEHICLES = Feature(
    FeatureId.ROADVEHS,
    "FEAT_ROADVEHS",
    "road vehicle",
    _PROPERTIES,
    (Layer(PURCHASE_LAYER, "purchase", 0, "The picture in the purchase list."),),
    _CALLBACKS,
    _VARIABLES,
    random_scopes={
        "SELF": _RANDOM._replace(triggers=True),
        "PARENT": _RANDOM._replace(kind=0x83),
        "TILE": _RANDOM,
        "BACKWARD_SELF": _RANDOM._replace(kind=0x84, direction=0x00),
        "FORWARD_SELF": _RANDOM._replace(kind=0x84, direction=0x40),
        "BACKWARD_ENGINE": _RANDOM._replace(kind=0x84, direction=0x80),
        "BACKWARD_SAMEID": _RANDOM._replace(kind=0x84, direction=0xC0),
    },
    constants={"ROADVEH_FLAG_": "TRAM 2CC AUTOREFIT=4 NO_BREAKDOWN_SMOKE=6 SPRITE_STACK"},
    older_callbacks=(
        Callback("length", 0x11, Answer.NUMBER, flag=1),
        Callback("loading_speed", 0x12, Answer.NUMBER, flag=2),
    ),
    purchase_variables=frozenset(bytes.fromhex("43 46 47 48 49 4B 7A 92 93 C4 C6 C7 DA F2")),
    notations=_NOTATIONS,
    prefix="veh",
    has_parent=True,
    has_default=True,
    by_cargo=True,
    views=("loaded", "loading"),
    callback_flags=(0x17, 0x28),
    first_free_id=88,
    ids=0x10000,
    sort_property=0x20,
    disable_property=0x06,
)
