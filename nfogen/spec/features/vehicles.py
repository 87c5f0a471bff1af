"""The rows that trains, road vehicles, ships and aircraft share."""

from typing import Any

from nfogen.spec.features import FEATURE_NAMES, FeatureId
from nfogen.spec.notations import GRAPHICS, GRF_IDS, PALETTES, PALETTES_OR_DEFAULT, Notation, Notations
from nfogen.spec.operations import PROPERTY_CALLBACK, PURCHASE_LAYER, SwitchVariable
from nfogen.spec.rows import (
    FULL_LENGTH,
    Answer,
    Bit,
    Callback,
    ChangedBy,
    Changing,
    Feature,
    Kind,
    Layer,
    Meaning,
    Property,
    Purchase,
    RandomScope,
    Results,
    Variable,
    Wire,
)
from nfogen.spec.versions import V1_11, V13, V13_1, V14, V15

NUMBER = Meaning()
_FRACTION = Meaning(steps_per_base=(255, 1))
_CLASSES = Meaning(Kind.FLAGS, names="CC_")
_CLIMATES = Meaning(Kind.FLAGS, names="CLIMATE_", special="ALL_CLIMATES")
_CARGO = Meaning(table="cargo", special="DEFAULT_CARGO_FIRST_REFITTABLE")
_CARGOES = Meaning(Kind.INDICES, table="cargo")
_LIFE = Meaning(special="VEHICLE_NEVER_EXPIRES")
_BADGES = Meaning(Kind.LABEL_INDICES, table="badge")
_REFITS = ("refittable_cargo_classes", "non_refittable_cargo_classes", "cargo_allow_refit", "cargo_disallow_refit")

# The numbers in this file are for trains, road vehicles, ships and aircraft. "--" is for one that lacks the property.
_CALLBACK_FLAGS, _MORE_CALLBACK_FLAGS = "1E 17 12 14", "31 28 22 22"
_SORT, _DATE = "1A 20 1B 1B", "2A 1F 1A 1A"
_REFIT_CAPACITY = 0x15


def _number(feature: FeatureId, by_kind: str) -> int:
    return int(by_kind.split()[feature], 16)


def _properties(feature: FeatureId) -> list[Property]:
    stem = feature.name.removesuffix("S")
    sprite = Meaning(special=f"SPRITE_ID_NEW_{stem}")
    rows: list[Property] = [Property(-1, "name", Wire.NONE, Meaning(Kind.NAME), "Name in the purchase list.")]

    def row(by_kind: str, name: str, wire: Wire, value: Meaning, doc: str, **facts: Any) -> None:
        if by_kind.split()[feature] != "--":
            rows.append(Property(_number(feature, by_kind), name, wire, value, doc, **facts))

    date = _number(feature, _DATE)
    row("00 00 00 00", "", Wire.WORD, Meaning(Kind.SHORT_DATE), "Introduction, in days since 1920.", overwrites=date)
    row("02 02 02 02", "reliability_decay", Wire.BYTE, NUMBER, "How fast reliability falls; 20 is usual.")
    row("03 03 03 03", "vehicle_life", Wire.BYTE, NUMBER, "Years until a vehicle is old.")
    row("04 04 04 04", "model_life", Wire.BYTE, _LIFE, "Years on sale, or `VEHICLE_NEVER_EXPIRES`.")
    row("06 06 06 06", "climates_available", Wire.BYTE, _CLIMATES, "Where it is sold.")
    row("07 07 07 07", "loading_speed", Wire.BYTE, NUMBER, "Cargo units moved in each loading step.")
    row("0D 09 0F 0E", "running_cost_factor", Wire.BYTE, NUMBER, "Factor of the running cost base.")
    row("0E 0A -- --", "running_cost_base", Wire.DWORD, Meaning(names="RUNNING_COST_"), "One of `RUNNING_COST_*`.")
    row("12 0E 08 08", "sprite_id", Wire.BYTE, sprite, f"`{sprite.special}` for the set's own graphics.")
    row("14 0F -- --", "cargo_capacity", Wire.BYTE, NUMBER, "Units of cargo.")
    row("15 10 0C --", "default_cargo_type", Wire.BYTE, _CARGO, "An entry of the `cargotable`.")
    row("17 11 0A 0B", "cost_factor", Wire.BYTE, NUMBER, "Factor of the purchase price.")
    row("-- 12 10 12", "sound_effect", Wire.BYTE, Meaning(Kind.SOUND), "Departure sound: `SOUND_*` or `sound()`.")
    row(_CALLBACK_FLAGS, "", Wire.BYTE, NUMBER, "Callbacks in use.", initial=0)
    row("1F 18 -- --", "tractive_effort_coefficient", Wire.BYTE, _FRACTION, "From 0 to 1.")
    row("20 19 -- --", "air_drag_coefficient", Wire.BYTE, _FRACTION, "From 0 to 1.")
    row("1C 1A 13 15", "refit_cost", Wire.BYTE, NUMBER, "In fiftieths of the base price.")
    row("26 1B 16 16", "retire_early", Wire.BYTE, Meaning(signed=True), "Years by which it leaves the list early.")
    row("27 1C 17 17", "misc_flags", Wire.BYTE, Meaning(Kind.FLAGS, names=f"{stem}_FLAG_"), "A `bitmask()`.")
    any_of, all_of = _CLASSES._replace(element=0), _CLASSES._replace(element=1)
    # Once a vehicle was given any class, the game does not take it for one without refits again.
    row("28 1D 18 18", _REFITS[0], Wire.WORD, any_of, "It refits to cargo in any of these classes.", accumulates=True)
    row("32 29 25 23", _REFITS[0], Wire.WORD, all_of, "The cargo must be in all of these.", since=V15)
    row("29 1E 19 19", _REFITS[1], Wire.WORD, _CLASSES, "It does not refit to cargo in these classes.")
    row(_DATE, "introduction_date", Wire.DWORD, Meaning(Kind.DATE, signed=True), "The earliest day on sale.")
    row(_SORT, "", Wire.EXTENDED_BYTE, NUMBER, "The vehicle that it is listed before; see `sort`.")
    row("-- 21 1C --", "visual_effect", Wire.BYTE, NUMBER, "Smoke or sparks, from `visual_effect()`.")
    row("-- 21 1C --", "effect_spawn_model", Wire.BYTE, NUMBER, "When `create_effect` is asked.")
    row("2B 22 1D 1C", "cargo_age_period", Wire.WORD, NUMBER, "Ticks between ageing of the cargo.")
    row("21 23 -- --", "length", Wire.BYTE, Meaning(Kind.SHORTENING), "From 1 to 8.")
    row("2C 24 1E 1D", _REFITS[2], Wire.BYTE_LIST, _CARGOES, "Cargoes that it always refits to.", accumulates=True)
    row("2D 25 1F 1E", _REFITS[3], Wire.BYTE_LIST, _CARGOES, "Cargoes that it never refits to.")
    row(
        "2F 26 20 20", "variant_group", Wire.WORD, Meaning(Kind.ITEM), "The vehicle that it is listed under.", since=V13
    )
    row(
        "30 27 21 21",
        "extra_flags",
        Wire.DWORD,
        Meaning(Kind.FLAGS, names="VEHICLE_FLAG_"),
        "A `bitmask()`.",
        since=V13,
    )
    row(_MORE_CALLBACK_FLAGS, "", Wire.BYTE, NUMBER, "More callbacks in use.", since=V13_1, initial=0)
    row("33 2A 26 24", "badges", Wire.WORD_LIST, _BADGES, "Labels from the `badgetable`.", since=V15)
    for name in _REFITS:
        row("1D 16 11 13", name, Wire.DWORD, Meaning(Kind.ZERO), "The old refit mask, cleared.")
    return rows


def _in_order(rows: list[Property]) -> tuple[Property, ...]:
    """By number, with namesakes together. The cleared mask is written last."""
    first = {row.name: row.number for row in reversed(rows) if row.name}
    return tuple(sorted(rows, key=lambda row: (row.value.kind is Kind.ZERO, first.get(row.name, row.number))))


def up_to(last: int, otherwise: str) -> Results:
    return Results((range(last + 1),), f"0 to {last}", otherwise)


COMPLAINS = "logs that the set is faulty"
WRAPS = "keeps only its low bits"
ON_NEW_TYPE = frozenset({ChangedBy.TRACK})  # What makes the game work out anew the values that it keeps for a consist.
ON_NEW_LOAD = ON_NEW_TYPE | {ChangedBy.LOAD, ChangedBy.TRIGGER}  # The same, for those that follow its load.
_OLD_FORMATS, _NEW_FORMATS = range(8), range(8, 9)
_LENGTHS = Results((range(FULL_LENGTH),), f"1 to {FULL_LENGTH}", f"{COMPLAINS}, and makes the part 1 long")
_EFFECT_COUNTS = Results(
    tuple(range(flags, flags + 4) for flags in range(0, 0x8000, 0x2000)),
    "0 to 3, plus `CB_RESULT_CREATE_EFFECT_*`",
    WRAPS,
)
# Variable 0x61 is kept from every callback that changes a property, since parts could depend on each other.
_SEEING_OTHERS = (0x01, 0x1D, 0x2D, 0x31, 0x32, 0x160)

ARTICULATED_PART = Callback("articulated_part", 0x16, Answer.ITEM, flag=4, purchase=Purchase.ALSO, front_only=True)
_OLDER_LENGTH = Callback("length", 0x11, Answer.NUMBER, flag=1, formats=_OLD_FORMATS, renewed_by=ON_NEW_TYPE)


def changes(name: str, number: int, **facts: Any) -> Callback:
    """The callback that changes a property."""
    return Callback(name, PROPERTY_CALLBACK, Answer.NUMBER, changes=number, **facts)


def changes_in_both(name: str, number: int, **facts: Any) -> tuple[Callback, Callback]:
    """The same, with a twin for the purchase list."""
    row = changes(name, number, purchase=Purchase.UNLESS_SEPARATE, **facts)
    return row, row._replace(name=f"purchase_{name}", purchase=Purchase.ONLY)


def cost_callback(number: int) -> Callback:
    return changes("cost_factor", number, purchase=Purchase.ONLY, front_only=True)


def length_callback(number: int) -> Callback:
    return changes("length", number, shortening=True, results=_LENGTHS, formats=_NEW_FORMATS, renewed_by=ON_NEW_TYPE)


def capacity_callbacks(name: str, number: int, needs: int | None = None) -> tuple[Callback, ...]:
    after_refit = Callback(name, _REFIT_CAPACITY, Answer.NUMBER, flag=3, needs=needs)
    return after_refit, *changes_in_both(name, number, needs=needs)


def effect_callbacks(suffix: str = "", renewed_by: frozenset[ChangedBy] = ON_NEW_TYPE) -> tuple[Callback, ...]:
    row = Callback("", 0x10, Answer.NUMBER, flag=0, results=up_to(0xFF, COMPLAINS), renewed_by=renewed_by)
    return (
        row._replace(name=f"visual_effect{suffix}"),
        row._replace(name=f"effect_spawn_model{suffix}"),
        Callback("create_effect", 0x160, Answer.NUMBER, results=_EFFECT_COUNTS),
    )


def _callbacks(capacity: int | None) -> tuple[Callback, ...]:
    """`capacity` is the property without which it carries nothing, if there is one."""
    colours = Callback("colour_mapping", 0x2D, Answer.NUMBER, flag=6, purchase=Purchase.UNLESS_SEPARATE)
    in_list = Callback("", 0, Answer.TEXT, purchase=Purchase.ONLY, front_only=True, has_text_stack=True)
    refit = Callback("refit", 0x163, Answer.NUMBER, flag=9, purchase=Purchase.ONLY, since=V15, cargo_variable=0x18)
    amounts = up_to(0xFF, f"{COMPLAINS}, and uses the property")
    return (
        Callback("random_trigger", 0x01, Answer.TRIGGER),
        Callback("cargo_subtype_text", 0x19, Answer.TEXT, flag=5, needs=capacity),
        in_list._replace(name="additional_text", number=0x23),
        colours,
        colours._replace(name="purchase_colour_mapping", purchase=Purchase.ONLY),
        Callback("start_stop", 0x31, Answer.TEXT, front_only=True),
        Callback("every_32_days", 0x32, Answer.NUMBER, results=up_to(3, COMPLAINS)),
        Callback("sound_effect", 0x33, Answer.SOUND, flag=7, front_only=True),
        Callback("refit_cost", 0x15E, Answer.NUMBER, purchase=Purchase.ALSO, cargo_variable=0x10, needs=capacity),
        in_list._replace(name="name", number=0x161, flag=8, since=V13_1),
        refit._replace(results=up_to(2, COMPLAINS)),
        changes("loading_speed", 0x07, results=amounts, formats=_NEW_FORMATS, needs=capacity),
    )


def numbers(text: str) -> frozenset[int]:
    return frozenset(bytes.fromhex(text))


def changing_variables(own: str) -> tuple[Changing, ...]:
    """`own` has the numbers of the variables in which only this kind of vehicle says how it moves."""
    return (
        Changing(ChangedBy.TIME, numbers("00 01 02 09 0A 23 24")),  # The clock.
        Changing(ChangedBy.TIME, numbers(f"45 46 4C 62 97 9A 9B 9C 9D 9E 9F B2 B4 B5 B6 {own}")),  # Driving.
        Changing(ChangedBy.TIME, numbers("4B 92 93 C0 C1 C9 CA CB CC CD CE CF DC DD DE DF")),  # Age and wear.
        Changing(ChangedBy.TIME, numbers("48 8A 8B 8C 8D 90 91 94 95 96 BF D2 D3 D4 D5 D6 D7 D8 D9")),  # Its use.
        Changing(ChangedBy.TIME, numbers("43"), 0xFF << 24),  # The company's colours.
        Changing(ChangedBy.TIME, numbers("FE"), 1 << 1),  # Whether it unloads.
        Changing(ChangedBy.LOAD, numbers("BC BD BE")),
        Changing(ChangedBy.TRACK, numbers("4A 63 65")),
        Changing(ChangedBy.TRIGGER, numbers("5F FA FB")),
    )


def _signed(size: int) -> tuple[tuple[str, int], ...]:
    return ("^", 1 << size - 1), ("-", 1 << size - 1)


def speed_variables(times: int, divisor: int) -> tuple[Variable, ...]:
    """The speeds, with the fraction that takes this kind of vehicle's own unit to m/s."""
    then = (("*", times), ("/", divisor))
    return (
        Variable("current_max_speed", 0x4C, 0, 16, "With limits, in m/s; 0 for all parts but the first.", then=then),
        Variable("max_speed", 0x98, 0, 16, "In m/s.", then=then),
        Variable("current_speed", 0xB4, 0, 16, "In m/s.", then=then),
    )


def track_variables(kind: str, only_if: Bit | None = None) -> tuple[Variable, ...]:
    rows = (
        Variable(f"current_{kind}", 0x4A, 0, 8, f"The type under it, as a `{kind}table` index.", table=kind),
        Variable(f"tile_supports_{kind}", 0x63, 1, 1, "That type's vehicles can drive here.", V1_11, (), kind),
        Variable(f"tile_powers_{kind}", 0x63, 2, 1, "That type's vehicles have power here.", V1_11, (), kind),
        Variable(f"tile_is_{kind}", 0x63, 3, 1, "The tile has that very type.", V1_11, (), kind),
        Variable(f"tile_has_{kind}_badge", 0x65, 0, 1, "The tile's type has the badge.", V15, (), "badge"),
    )
    return tuple(row._replace(only_if=only_if) for row in rows)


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
    Variable("vehicle_is_potentially_powered", 0x4A, 8, 1, "It has power on this track. Always 1 for road vehicles."),
    Variable("tile_has_catenary", 0x4A, 9, 1, "The type under it has wires.", V1_11),
    Variable("date_of_last_service", 0x4B, 0, 32, "Days since year 0.", is_date=True),
    Variable("position_in_articulated_veh", 0x4D, 0, 8, "Articulated parts before this one."),
    Variable("position_in_articulated_veh_from_end", 0x4D, 8, 8, "Articulated parts after this one."),
    Variable("waiting_triggers", 0x5F, 0, 8, "Random triggers not yet used."),
    Variable("random_bits", 0x5F, 8, 16, "Its random number: 16 bits from OpenTTD 14, and 8 before."),
    Variable(
        "count_veh_id",
        0x60,
        0,
        8,
        "Parts with this ID. Only trains count those behind.",
        argument="number",
    ),
    Variable("other_veh_curv_info", 0x62, 0, 4, "Bend to another part.", then=_signed(4), argument="offset"),
    Variable("other_veh_is_hidden", 0x62, 7, 1, "Another part is in a depot or tunnel.", argument="offset"),
    Variable("other_veh_x_offset", 0x62, 8, 8, "Distance to another part.", then=_signed(8), argument="offset"),
    Variable("other_veh_y_offset", 0x62, 16, 8, "Distance to another part.", then=_signed(8), argument="offset"),
    Variable("other_veh_z_offset", 0x62, 24, 8, "Height over another part.", then=_signed(8), argument="offset"),
    Variable(
        "count_has_badge",
        0x64,
        0,
        8,
        "Parts with the badge. Only trains count those behind.",
        V15,
        argument="badge",
    ),
    Variable("has_badge", 0x7A, 0, 1, "It has the badge.", V15, argument="badge"),
    Variable("direction", 0x9F, 0, 8, "One of `DIRECTION_*`.", names="DIRECTION_"),
    Variable("vehicle_is_hidden", 0xB2, 0, 1, "In a depot or tunnel."),
    Variable("vehicle_is_stopped", 0xB2, 1, 1, "Stopped by the player."),
    Variable("vehicle_is_crashed", 0xB2, 7, 1, "Crashed."),
    Variable("cargo_capacity", 0xBA, 0, 16, "Units that fit."),
    Variable("cargo_count", 0xBC, 0, 16, "Units on board."),
    Variable("age_in_days", 0xC0, 0, 16, "Days since it was bought."),
    Variable("max_age_in_days", 0xC2, 0, 16, "Days until it is old."),
    Variable("vehicle_type_id", 0xC6, 0, 16, "Its item ID."),
    Variable("vehicle_is_flipped", 0xC8, 1, 1, "Only trains can be flipped."),
    Variable("breakdowns_since_last_service", 0xCA, 0, 8, "A count."),
    Variable("vehicle_is_broken", 0xCB, 0, 8, "Broken down.", then=(("==", 1),)),
    Variable("reliability", 0xCE, 0, 16, "In percent.", then=(("*", 101), ("/", 0x10000))),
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
        "visual_effect_and_powered": Notation(function="visual_effect"),
        **dict.fromkeys(("effect_spawn_model", "effect_spawn_model_and_powered"), _SPAWN_MODELS),
    },
    variables={
        "grfid": GRF_IDS,
        "curv_info": Notation(function="vehicle_curv_info"),
        "current_railtype": Notation(("RAILTYPE_OTHER_GRF", "RAILTYPE_NO_RAIL")),
        "current_roadtype": Notation(("ROADTYPE_OTHER_GRF", "ROADTYPE_NO_ROAD")),
        "current_tramtype": Notation(("TRAMTYPE_OTHER_GRF", "TRAMTYPE_NO_TRAM")),
        "waiting_triggers": Notation(bit_names="TRIGGER_VEHICLE_"),
    },
    results={
        "visual_effect": _SPAWN_MODELS._replace(function="visual_effect"),
        "visual_effect_and_powered": _SPAWN_MODELS._replace(function="visual_effect"),
        "can_attach_wagon": Notation(
            ("CB_RESULT_ATTACH_ALLOW_IF_RAILTYPES", "CB_RESULT_ATTACH_ALLOW", "CB_RESULT_ATTACH_DISALLOW")
        ),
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
_RANDOM_SCOPES = {
    "SELF": _RANDOM._replace(triggers=True),
    "PARENT": _RANDOM._replace(kind=0x83),
    "TILE": _RANDOM,
    "BACKWARD_SELF": _RANDOM._replace(kind=0x84, direction=0x00),
    "FORWARD_SELF": _RANDOM._replace(kind=0x84, direction=0x40),
    "BACKWARD_ENGINE": _RANDOM._replace(kind=0x84, direction=0x80),
    "BACKWARD_SAMEID": _RANDOM._replace(kind=0x84, direction=0xC0),
}


def vehicle(
    number: FeatureId,
    noun: str,
    properties: tuple[Property, ...],
    callbacks: tuple[Callback, ...],
    variables: tuple[Variable, ...],
) -> Feature:
    """The shared rows, together with those of one kind of vehicle."""
    capacity = next(row.needs for row in callbacks if row.number == _REFIT_CAPACITY)
    all_callbacks = sorted((*_callbacks(capacity), *callbacks), key=lambda row: (row.changes or 0, row.number))
    older = [Callback("loading_speed", 0x12, Answer.NUMBER, flag=2, formats=_OLD_FORMATS, needs=capacity)]
    return Feature(
        number,
        FEATURE_NAMES[number],
        noun,
        _in_order([*_properties(number), *properties]),
        (Layer(PURCHASE_LAYER, "purchase", 0, "The picture in the purchase list."),),
        tuple(row._replace(sees_others=row.number in _SEEING_OTHERS) for row in all_callbacks),
        tuple(sorted((*_VARIABLES, *variables), key=lambda row: (row.number, row.shift))),
        random_scopes=_RANDOM_SCOPES,
        older_callbacks=tuple(
            row._replace(sees_others=False)
            for row in ([_OLDER_LENGTH, *older] if any(row.shortening for row in callbacks) else older)
        ),
        purchase_variables=frozenset(bytes.fromhex("43 46 47 48 49 4B 7A 92 93 C4 C6 C7 DA F2")),
        notations=_NOTATIONS,
        has_parent=True,
        has_default=True,
        by_cargo=True,
        views=("loaded", "loading"),
        callback_flags=(_number(number, _CALLBACK_FLAGS), _number(number, _MORE_CALLBACK_FLAGS)),
        ids=0x10000,
        sort_property=_number(number, _SORT),
        disable_property=0x06,
    )
