"""`nfogen info` as a function. What it says of a feature is in the module of that name."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nfogen.api.info.grfs import GrfInfo, describe_grf
from nfogen.api.info.roadstops import StopClassInfo, describe_stop_classes
from nfogen.api.info.roadvehs import VehicleInfo, describe_vehicles
from nfogen.api.info.tracktypes import TypeInfo, describe_types, town_road_label
from nfogen.api.inputs import InputGrf, Path, input_options, read_input
from nfogen.diagnostics import Diagnostic
from nfogen.loader.describe import input_name
from nfogen.loader.features.registry import unmodelled_features
from nfogen.loader.game import Game, Status
from nfogen.loader.scenarios.inputs import CLIMATE, DRIVING_SIDE, YEAR, Factor, Input, Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.dates import MAX_YEAR
from nfogen.spec.features import FEATURE_NAMES
from nfogen.spec.languages import LANGUAGE_NUMBERS, language_key
from nfogen.spec.operations import DEFAULT_LANGUAGE, PARAMETERS
from nfogen.spec.originals import CLIMATES, SLOTS
from nfogen.spec.targets import DEFAULT_TARGET, TARGETS

SIDES = ("left", "right")


class _InfoItems(NamedTuple):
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


class Info(_InfoItems):
    """What the player gets from a load order.

    `unknown` names what the GRFs read and nfogen had to assume. `not_modelled` names the features that they define
    and that are left out here. `item_counts` says how many items each of those has, if nfogen can read them.
    """

    not_modelled: tuple[str, ...] = ()
    stop_classes: tuple[StopClassInfo, ...] = ()
    item_counts: Mapping[str, int] = {}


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
    """The number of a language, from a name such as "german", "de" or "de_DE", or a number such as "0x02"."""
    name = language_key(language)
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
    scenario = game.scenario
    found = Info(
        tuple(describe_grf(grf, inputs[grf.index], scenario.language) for grf in game.grfs),
        describe_types(game),
        describe_vehicles(game, [each.path for each in inputs]),
        len(game.types),
        SLOTS,
        town_road_label(game),
        CLIMATES[scenario.climate],
        scenario.year,
        scenario.target.name,
        tuple(dict.fromkeys(input_name(game, each.input) for each in game.unknowns)),
        tuple(diagnostic for each in inputs for diagnostic in each.diagnostics),
    )
    found.not_modelled = tuple(dict.fromkeys(name for grf in game.grfs for name in unmodelled_features(grf)))
    counts = Counter(feature for grf in game.grfs if grf.status is Status.ACTIVE for feature, _ in grf.row_items)
    found.item_counts = {FEATURE_NAMES[feature]: count for feature, count in sorted(counts.items())}
    found.stop_classes = describe_stop_classes(game, [each.path for each in inputs])
    return found
