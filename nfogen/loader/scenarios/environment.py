"""The variables that Actions 2, 6, 7, 9 and D all read from the game."""

from nfogen.chains.arithmetic import ALL_ONES
from nfogen.chains.nodes import Read
from nfogen.chains.variables import DATE_VARIABLES
from nfogen.loader.game import Game, Grf
from nfogen.loader.scenarios.inputs import CLIMATE, DRIVING_SIDE, RELEASE, YEAR, Scenario
from nfogen.spec.operations import LoadVariable, SwitchVariable
from nfogen.spec.variables import WRITABLE_VARIABLES

GLOBAL = 0x80  # Variable N of Action 2 is this plus N at load time.
INPUT_OF = {0x03: CLIMATE, 0x06: DRIVING_SIDE, 0x21: RELEASE} | dict.fromkeys(DATE_VARIABLES, YEAR)
_CONSTANT = {0x0B: 0x02610566, 0x11: 0, 0x1A: ALL_ONES, 0x1D: 1, 0x22: 3}
_TRAFFIC_SIDE_BIT = 4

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


def settled_variables(scenario: Scenario, palette: str) -> dict[int, int]:
    """The variables that stay the same all through a game, by their number in Action 2."""
    return _CONSTANT | {
        LoadVariable.CLIMATE - GLOBAL: scenario.climate,
        LoadVariable.TRAFFIC_SIDE - GLOBAL: scenario.driving_side << _TRAFFIC_SIDE_BIT,
        LoadVariable.PALETTE - GLOBAL: int(palette != "D"),
        LoadVariable.OPENTTD_VERSION - GLOBAL: scenario.version.number,
    }


def fixed_variables(game: Game, grf: Grf) -> dict[Read, int]:
    """What all of a GRF's chains read alike, all through a game."""
    variables = settled_variables(game.scenario, grf.header.palette)
    variables |= {variable - GLOBAL: grf.variables.get(variable, 0) for variable in WRITABLE_VARIABLES}
    parameters = {(int(SwitchVariable.PARAMETER), number): grf.parameter(number) for number in range(0x100)}
    return {(number, 0): value for number, value in variables.items()} | parameters
