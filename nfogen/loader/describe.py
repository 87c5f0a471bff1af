"""Scenarios, messages and labels in an author's words."""

from collections.abc import Mapping

from nfogen.loader.control import FATAL
from nfogen.loader.game import Game, Grf, Notice
from nfogen.loader.scenarios.inputs import DEFINED, ENGLISH, RELEASES, REMOVED, Factor, Input
from nfogen.loader.strings import plain
from nfogen.spec.constants import names_for
from nfogen.spec.describe import quoted
from nfogen.spec.languages import LANGUAGE_NAMES
from nfogen.spec.operations import BUILT_IN_MESSAGES, DEFAULT_LANGUAGE, Condition, LoadVariable
from nfogen.spec.originals import CLIMATES
from nfogen.spec.variables import FEATURE_BITS, GAME_SETTINGS, GLOBAL_VARIABLES, LOAD_BITS, TABLES
from nfogen.spec.versions import release_name

_POSITIONS = ("absent", "loaded earlier", "loaded later")
_GAME_MODE = 0x12


def label_text(label: bytes) -> str:
    return quoted(label)[1:-1]


def input_name(game: Game, source: Input) -> str:
    number = source.number
    owner = f" of GRF {source.grf + 1}" if len(game.grfs) > 1 else ""
    match source.factor:
        case Factor.SETTING:
            setting = game.grfs[source.grf].header.settings.get(number)
            name = plain(setting.name, game.scenario.language).strip() if setting else ""
            return f'the setting "{name}"{owner}' if name else f"setting {number}{owner}"
        case Factor.PARAMETER:
            return f"parameter {number}{owner}"
        case Factor.OTHER_GRF:
            return f"a GRF like {quoted(source.label)}" if number else f"GRF {quoted(source.label)}"
        case Factor.MISC_BITS:
            return "what earlier GRFs switched on"
        case Factor.DAY:
            return "the day of the year"
        case Factor.YEARS_PLAYED:
            return "the number of years played"
        case Factor.PARAMETERS_SET:
            return "the number of parameters that are set"
        case Factor.RELEASE_NUMBER:
            return "the release"
        case Factor.OTHER_PARAMETER:
            return f"parameter {number} of GRF {quoted(source.label)}"
        case Factor.JGRPP_FEATURE:
            return f"the version of the feature {quoted(source.label)}"
        case Factor.LABEL:
            kind = next(name for name, table in TABLES.items() if table.absent is Condition(number))
            return f"the {kind} {quoted(source.label)}"
        case Factor.GAME_SETTING:
            return next((f"`{name}`" for name, row in GAME_SETTINGS.items() if row.number == number), "a game setting")
        case Factor.FEATURE_BIT:
            return next((f"`{name}`" for name, bits in FEATURE_BITS.items() if number in bits), "a game setting")
        case Factor.GAME_VARIABLE:
            return next((f"`{row.name}`" for row in GLOBAL_VARIABLES if row.number == number), "a game variable")
    return "the " + source.factor.name.lower().replace("_", " ")


def choice_text(game: Game, source: Input, value: int) -> str:
    """One input's value in words, such as "the climate is arctic"."""
    text = str(value)
    match source.factor:
        case Factor.SETTING if setting := game.grfs[source.grf].header.settings.get(source.number):
            name = plain(setting.value_names.get(value, {}), game.scenario.language).strip()
            text = ("off", "on")[bool(value)] if setting.is_switch else f"{value} ({name})" if name else text
        case Factor.CLIMATE:
            text = CLIMATES[value]
        case Factor.DRIVING_SIDE:
            text = ("left", "right")[value]
        case Factor.RELEASE:
            text = f"OpenTTD {RELEASES[value]}"
        case Factor.RELEASE_NUMBER:
            text = f"OpenTTD {release_name(value)}"
        case Factor.MISC_BITS:
            named = (name for name, (of, bit) in LOAD_BITS.items() if of == LoadVariable.MISC_BITS and value >> bit & 1)
            text = " and ".join(f"`{name}`" for name in named) or text
        case Factor.LANGUAGE:
            text = LANGUAGE_NAMES[value]
        case Factor.DAY:
            text = str(value + 1)
        case Factor.OTHER_GRF:
            text = _POSITIONS[value]
        case Factor.LABEL:
            text = {DEFINED: "defined elsewhere", REMOVED: "removed by another GRF"}.get(value, "undefined")
        case Factor.GAME_VARIABLE if source.number == _GAME_MODE:
            text = names_for("GAMEMODE_")[value]
    return f"{input_name(game, source)} is {text}"


def choices_text(game: Game, choices: Mapping[Input, int]) -> list[str]:
    return [choice_text(game, source, value) for source, value in sorted(choices.items())]


def player_notices(grf: Grf, language: int) -> list[Notice]:
    """The messages that a player with this language gets, each once."""
    by_entry: dict[int, Notice] = {}
    for notice in grf.notices:
        if language in notice.languages or DEFAULT_LANGUAGE in notice.languages:
            by_entry[notice.place.entry] = notice
            if notice.severity == FATAL:
                break
    return list(by_entry.values())


def notice_text(notice: Notice) -> str:
    names = dict(enumerate(BUILT_IN_MESSAGES))
    text = names.get(notice.message, str(notice.message)) if notice.text is None else notice.text
    details = [each for each in (notice.data, *map(str, notice.values)) if each]
    return plain({ENGLISH: f"{text} ({', '.join(details)})" if details else text})
