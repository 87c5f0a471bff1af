"""`nfogen info` as a function."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nfogen.api.inputs import InputGrf, Path, input_options, read_input
from nfogen.diagnostics import Diagnostic, Location
from nfogen.loader.describe import input_name, label_text, notice_text, notices_shown
from nfogen.loader.features.roadvehs import Vehicle, top_speed
from nfogen.loader.features.tracktypes.availability import Arrival, arrivals, town_road
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.game import Game, Grf
from nfogen.loader.header import Setting
from nfogen.loader.scenarios.inputs import CLIMATE, DRIVING_SIDE, YEAR, Factor, Input, Scenario
from nfogen.loader.stages import Loader
from nfogen.loader.strings import plain
from nfogen.spec.dates import MAX_YEAR, from_days
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.languages import LANGUAGE_NUMBERS
from nfogen.spec.operations import DEFAULT_LANGUAGE, MESSAGE_SEVERITIES, PARAMETERS
from nfogen.spec.originals import CLIMATES, SLOTS
from nfogen.spec.targets import DEFAULT_TARGET, TARGETS

SIDES = ("left", "right")


class SettingInfo(NamedTuple):
    parameter: int
    name: str
    value: int
    value_name: str
    default: int
    minimum: int
    maximum: int


class MessageInfo(NamedTuple):
    severity: str
    text: str


class GrfInfo(NamedTuple):
    """`status` is "active", "disabled" or "rejected"; for the last two, `reason` and `location` say why and where."""

    file: str
    name: str
    grfid: str
    version: int
    status: str
    reason: str | None
    location: Location | None
    settings: tuple[SettingInfo, ...]
    messages: tuple[MessageInfo, ...]


class TypeInfo(NamedTuple):
    """Numbers are as stored. Dates are "YYYY-MM-DD"; `available_from` is None for a type that never arrives.

    `available` says whether companies can build it on the first day, which they never can if it is hidden.
    """

    label: str
    kind: str
    name: str
    speed_limit: int
    powered: tuple[str, ...]
    flags: tuple[str, ...]
    slot: int
    built_in: bool
    construction_cost: int
    maintenance_cost: int
    map_colour: int
    sort_order: int
    introduction_date: str | None
    requires: tuple[str, ...]
    introduces: tuple[str, ...]
    alternatives: tuple[str, ...]
    badges: tuple[str, ...]
    layers: tuple[str, ...]
    available: bool
    available_from: str | None
    introduced_by: str | None


class VehicleInfo(NamedTuple):
    """`absent` says why the game does not sell it. `speed` is stored in the unit of a type's speed limit."""

    id: int
    file: str
    name: str
    kind: str
    type: str | None
    drives_on: tuple[str, ...]
    speed: int | None
    introduction_date: str
    original: bool
    absent: str | None


class Info(NamedTuple):
    """`unknown` names what the GRFs read and nfogen had to assume."""

    grfs: tuple[GrfInfo, ...]
    types: tuple[TypeInfo, ...]
    vehicles: tuple[VehicleInfo, ...]
    slots_used: int
    slots: int
    town_road: str | None
    climate: str
    year: int
    target: str
    unknown: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]


def info(
    *files: Path,
    parameters: Mapping[int, int] | None = None,
    climate: str = "temperate",
    year: int = 2000,
    driving_side: str = "right",
    language: str = "english",
    target: str = DEFAULT_TARGET,
    exact_units: bool = False,
    lang_dir: Path = "lang",
    default_lang: str = "english.lng",
    custom_tags: Path = "custom_tags.txt",
    defines: Mapping[str, str] | None = None,
    include_dirs: Sequence[Path] = (),
) -> Info:
    """What the player gets from these GRFs or sources, in this load order. `parameters` are the first one's.

    Raises `InputError` for a file that cannot be read, and `ValueError` for a bad argument.
    """
    options = input_options(target, exact_units, lang_dir, default_lang, custom_tags, defines, include_dirs)
    if climate not in CLIMATES or driving_side not in SIDES:
        raise ValueError(f"climate is one of {', '.join(CLIMATES)}, and driving_side one of {', '.join(SIDES)}")
    if not 0 <= year <= MAX_YEAR or not all(0 <= number < PARAMETERS for number in parameters or ()):
        raise ValueError(f"year is from 0 to {MAX_YEAR}, and a parameter's number from 0 to {PARAMETERS - 1}")
    choices = {Input(Factor.PARAMETER, number): value for number, value in (parameters or {}).items()}
    choices |= {CLIMATE: CLIMATES.index(climate), YEAR: year, DRIVING_SIDE: SIDES.index(driving_side)}
    scenario = Scenario(choices, TARGETS[target], language_number(language))
    inputs = [read_input(file, options._replace(read_images=False)) for file in files]
    return _describe(Loader([each.contents for each in inputs]).load(scenario), inputs)


def language_number(language: str) -> int:
    """From a name such as "german", "de" or "de_DE", or a number such as "0x02"."""
    name = language.lower().replace("-", "_").removesuffix(".lng")
    if name in LANGUAGE_NUMBERS:
        return LANGUAGE_NUMBERS[name]
    try:
        number = int(name, 16 if name.startswith("0x") else 10)
    except ValueError:
        number = -1
    if not 0 <= number <= DEFAULT_LANGUAGE:
        raise ValueError(f"{language!r} is no language of the game; give a name such as german, de_DE or 0x02")
    return number


def _describe(game: Game, inputs: list[InputGrf]) -> Info:
    scenario, arrived = game.scenario, arrivals(game)
    vehicles = sorted(game.vehicles, key=lambda each: (each.grf, each.id))
    for_towns = town_road(game, scenario.date)
    return Info(
        tuple(_grf(game, grf, inputs[grf.index]) for grf in game.grfs),
        tuple(_type(game, each, arrived.get(each.label)) for each in game.types.values()),
        tuple(_vehicle(game, each, inputs[each.grf].path) for each in vehicles),
        len(game.types),
        SLOTS,
        label_text(for_towns.label) if for_towns else None,
        CLIMATES[scenario.climate],
        scenario.year,
        scenario.target.name,
        tuple(dict.fromkeys(input_name(game, each.input) for each in game.unknowns)),
        tuple(diagnostic for each in inputs for diagnostic in each.diagnostics),
    )


def _grf(game: Game, grf: Grf, source: InputGrf) -> GrfInfo:
    header, stop, language = grf.header, grf.stop, game.scenario.language
    return GrfInfo(
        source.path,
        plain(header.name, language),
        header.grf_id.hex().upper(),
        header.version,
        grf.status.value,
        stop.cause.value if stop else None,
        source.location_of(stop.place) if stop else None,
        tuple(_setting(each, grf.settings[number], language) for number, each in sorted(header.settings.items())),
        tuple(
            MessageInfo(MESSAGE_SEVERITIES[notice.severity].lower(), notice_text(notice))
            for notice in notices_shown(grf, language)
        ),
    )


def _setting(setting: Setting, value: int, language: int) -> SettingInfo:
    name = ("off", "on")[bool(value)] if setting.is_switch else plain(setting.value_names.get(value, {}), language)
    limits = setting.values.start, setting.values.stop - 1
    return SettingInfo(setting.parameter, plain(setting.name, language), value, name, setting.default, *limits)


def _type(game: Game, each: TrackType, arrival: Arrival | None) -> TypeInfo:
    def in_slot_order(key: str) -> tuple[str, ...]:
        return tuple(label_text(label) for label in game.types if label in each.lists[key])

    return TypeInfo(
        label_text(each.label),
        each.kind,
        each.name(game),
        each.numbers["speed_limit"],
        in_slot_order("powered"),
        tuple(each.flags),
        each.slot,
        each.built_in,
        each.numbers["construction_cost"],
        each.numbers["maintenance_cost"],
        each.numbers["map_colour"],
        each.numbers["sort_order"],
        None if each.introduction_date is None else _date(each.introduction_date),
        in_slot_order("requires"),
        in_slot_order("introduces"),
        tuple(map(label_text, each.lists["alternative"])),
        tuple(map(label_text, each.badges)),
        tuple(layer.name for layer in ROAD_TYPES.layers if layer.number in each.layers),
        arrival is not None and arrival.date <= game.scenario.date and "hidden" not in each.flags,
        _date(arrival.date) if arrival else None,
        _bringer(game, each, arrival) if arrival else None,
    )


def _bringer(game: Game, each: TrackType, arrival: Arrival) -> str | None:
    if arrival.vehicle:
        return f"vehicle {arrival.vehicle.name(game) or arrival.vehicle.id}"
    if arrival.with_vehicle:
        return "the game's own vehicles"
    return None if arrival.by is each else label_text(arrival.by.label)


def _vehicle(game: Game, vehicle: Vehicle, file: str) -> VehicleInfo:
    powered = vehicle.type.lists["powered"] if vehicle.type else {}
    label = vehicle.type.label if vehicle.type else vehicle.label
    return VehicleInfo(
        vehicle.id,
        file,
        vehicle.name(game),
        vehicle.kind,
        None if label is None else label_text(label),
        tuple(label_text(each) for each, other in game.types.items() if each in powered and other.kind == vehicle.kind),
        top_speed(vehicle),
        _date(vehicle.introduction_date),
        vehicle.original,
        vehicle.absence.value if vehicle.absence else None,
    )


def _date(days: int) -> str:
    return "{:04}-{:02}-{:02}".format(*from_days(days))
