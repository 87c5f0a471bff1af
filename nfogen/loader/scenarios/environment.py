"""The variables that Actions 2, 6, 7, 9 and D all read from the game."""

from collections.abc import Sequence
from typing import NamedTuple

from nfogen.chains.arithmetic import ALL_ONES
from nfogen.chains.nodes import Read
from nfogen.chains.variables import DATE_VARIABLES
from nfogen.loader.game import Game, Grf
from nfogen.loader.header import Header
from nfogen.loader.jgrpp import BIT_VARIABLES, result_bits
from nfogen.loader.scenarios.inputs import CLIMATE, DRIVING_SIDE, MISC_BITS, RELEASE, YEAR, Scenario
from nfogen.spec.operations import LoadVariable, SwitchVariable
from nfogen.spec.variables import WRITABLE_VARIABLES

GLOBAL = 0x80  # Variable N of Action 2 is this plus N at load time.
INPUT_OF = {0x03: CLIMATE, 0x06: DRIVING_SIDE, 0x21: RELEASE} | dict.fromkeys(DATE_VARIABLES, YEAR)
_OPENTTD = 1
_CONSTANT = {0x0B: 0x02610566, 0x11: 0, 0x1A: ALL_ONES, 0x22: 3}
TRAFFIC_SIDE_BIT = 4


class SettingValues(NamedTuple):
    """The values of a game setting that Action D reads. `others` are enough to show whether a GRF depends on it."""

    usual: int
    others: tuple[int, ...]
    values: Sequence[int]


def _map_size(x: int, y: int) -> int:
    """From each edge's power of two, less 6."""
    shape = 1 if x == y else 0 if x > y else 2
    return shape << 24 | min(x, y) << 20 | max(x, y) << 16 | x << 12 | y << 8 | x + y


STARTING_YEAR = 0x0B
_MAP_SIZES = tuple(sorted(_map_size(x, y) for x in range(7) for y in range(7)))
GAME_SETTINGS = {
    0x0E: SettingValues(1, (4,), range(1, 256)),
    0x10: SettingValues(1, (2, 4), range(1, 5)),
    0x13: SettingValues(_map_size(2, 2), (_map_size(4, 1), _map_size(0, 3)), _MAP_SIZES),
    0x14: SettingValues(30, (15, 255), range(15, 256)),
    0x17: SettingValues(0, (0x5EED1234,), range(ALL_ONES + 1)),
}
SPRITE_BASES = {0x11: 5680, 0x15: 5413, 0x16: 5936}  # They move between releases; GRFs only add to them.


def settled_variables(scenario: Scenario, header: Header) -> dict[int, int]:
    """The variables that stay the same all through a game, by their number in Action 2."""
    results = {each: result_bits(header.extensions, scenario, each) for each in BIT_VARIABLES}
    return _CONSTANT | {
        LoadVariable.CLIMATE - GLOBAL: scenario.climate,
        LoadVariable.TRAFFIC_SIDE - GLOBAL: scenario.driving_side << TRAFFIC_SIDE_BIT,
        LoadVariable.PALETTE - GLOBAL: int(header.palette != "D") | results[LoadVariable.PALETTE],
        LoadVariable.PLATFORM - GLOBAL: _OPENTTD | results[LoadVariable.PLATFORM],
        LoadVariable.OPENTTD_VERSION - GLOBAL: scenario.version_number,
    }


def written_variable(game: Game, grf: Grf, variable: int) -> int:
    """One of the variables that a GRF can write, as it leaves it."""
    before = game.scenario.choices.get(MISC_BITS, 0) if variable == LoadVariable.MISC_BITS else 0
    return grf.variables.get(variable, before)


def fixed_variables(game: Game, grf: Grf) -> dict[Read, int]:
    """What all of a GRF's chains read alike, all through a game."""
    variables = settled_variables(game.scenario, grf.header)
    variables |= {variable - GLOBAL: written_variable(game, grf, variable) for variable in WRITABLE_VARIABLES}
    parameters = {(int(SwitchVariable.PARAMETER), number): grf.parameter(number) for number in range(0x100)}
    return {(number, 0): value for number, value in variables.items()} | parameters
