"""The variables that Actions 2, 6, 7, 9 and D all read from the game."""

from nfogen.loader.arithmetic import ALL_ONES
from nfogen.loader.scenario import CLIMATE, DRIVING_SIDE, RELEASE, YEAR, Scenario
from nfogen.spec.dates import DAYS_TO_1920, from_days, to_days
from nfogen.spec.operations import LoadVariable

GLOBAL = 0x80  # Variable N of Action 2 is this plus N at load time.
DATE_VARIABLES = (0x00, 0x01, 0x02, 0x23, 0x24)
INPUT_OF = {0x03: CLIMATE, 0x06: DRIVING_SIDE, 0x21: RELEASE} | dict.fromkeys(DATE_VARIABLES, YEAR)
# Those that follow the clock or the player's options, with a usual value.
UNSETTLED = {0x09: 0, 0x0A: 0, 0x0F: 0x080808, 0x12: 1, 0x1B: 0x3F, 0x20: 0xFF}
_CONSTANT = {0x0B: 0x02610566, 0x11: 0, 0x1A: ALL_ONES, 0x1D: 1, 0x22: 3}
_TRAFFIC_SIDE_BIT = 4
_LAST_OLD_YEAR = 2090

# The game settings that Action D reads, each with its default and another value.
STARTING_YEAR = 0x0B
GAME_SETTINGS = {
    0x0E: (1, 4),
    0x10: (1, 2, 4),
    0x13: (0x01222204, 0x00144105, 0x02030303),
    0x14: (30, 15, 255),
    0x17: (0, 0x5EED1234),
}
SPRITE_BASES = {0x11: 5680, 0x15: 5413, 0x16: 5936}  # They move between releases; GRFs only add to them.


def date_variables(date: int) -> dict[int, int]:
    year, month, day = from_days(date)
    day_of_year = date - to_days(year, 1, 1)
    is_leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    return {
        0x00: max(date - DAYS_TO_1920, 0),
        0x01: min(max(year, 1920), _LAST_OLD_YEAR) - 1920,
        0x02: month - 1 | day - 1 << 8 | is_leap << 15 | day_of_year << 16,
        0x23: date,
        0x24: year,
    }


def settled_variables(scenario: Scenario, palette: str) -> dict[int, int]:
    """Those that stay the same all through a game, by their number in Action 2."""
    return _CONSTANT | {
        LoadVariable.CLIMATE - GLOBAL: scenario.climate,
        LoadVariable.TRAFFIC_SIDE - GLOBAL: scenario.driving_side << _TRAFFIC_SIDE_BIT,
        LoadVariable.PALETTE - GLOBAL: int(palette != "D"),
        LoadVariable.OPENTTD_VERSION - GLOBAL: scenario.version.number,
    }
