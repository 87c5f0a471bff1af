"""The names of a set: built in, and declared by the source."""

from collections.abc import Mapping
from functools import cache

from nfogen.compiler.expressions.operators import combine
from nfogen.compiler.expressions.values import FAILED, Block, NamedParameter, Number, Parameter, Special, Test, Value
from nfogen.compiler.jgrpp import JgrppRequests
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features import FEATURE_NAMES
from nfogen.spec.operations import GAME_SETTING_DATA, Condition, LoadVariable
from nfogen.spec.originals import LATER_FEATURE_BITS
from nfogen.spec.sprites import BIT_DEPTHS, ZOOM_LEVELS
from nfogen.spec.variables import FEATURE_BITS, GAME_SETTINGS, LOAD_BITS, LOAD_VARIABLES, TABLES, GameSetting
from nfogen.spec.versions import FIRST, Version
from nfogen.syntax.lexer import to_int32

# The load-time values that older releases read as 0.
NEWER_VALUES = {name: row.since for name, row in GAME_SETTINGS.items() if row.since > FIRST} | {
    name: LATER_FEATURE_BITS[bit] for name, bits in FEATURE_BITS.items() for bit in bits if bit in LATER_FEATURE_BITS
}


def bit_of(parameter: int, bit: int) -> Number:
    return combine("hasbit", Parameter(parameter), bit, 0)


def game_setting(row: GameSetting) -> Number:
    value = combine(">>>", Special(row.number, GAME_SETTING_DATA), row.shift, 0)
    value = combine("+", combine("&", value, to_int32((1 << row.size) - 1), 0), row.plus, 0)
    return combine("<<", 1, value, 0) if row.is_exponent else value


def _load_variable(variable: LoadVariable) -> Number:
    if variable != LoadVariable.TRAIN_Y_OFFSET:
        return Parameter(int(variable))
    return combine(">>", combine("<<", Parameter(int(variable)), 24, 0), 24, 0)  # A signed byte.


def _feature_bits(bits: tuple[int, ...]) -> Number:
    value: Number = 0
    for place, bit in enumerate(bits):
        test = Test(LoadVariable.FEATURE_BITS, Condition.BIT_CLEAR, bit, wanted=False)
        value = combine("|", value, combine("<<", test, place, 0), 0)
    return value


@cache
def _strong_built_ins() -> dict[str, Value]:
    return {
        **{name: _load_variable(variable) for name, variable in LOAD_VARIABLES.items()},
        **{name: bit_of(int(variable), bit) for name, (variable, bit) in LOAD_BITS.items()},
        **{name: game_setting(row) for name, row in GAME_SETTINGS.items()},
    }


@cache
def _weak_built_ins() -> dict[str, Value]:
    return {
        **{name: _feature_bits(bits) for name, bits in FEATURE_BITS.items()},
        **{name: number for number, name in enumerate(FEATURE_NAMES)},
        **ZOOM_LEVELS,
        **BIT_DEPTHS,
        "CB_FAILED": FAILED,
    }


class Symbols:
    """Looks up what a name means.

    One name can be declared as several kinds of thing; `_scopes` has nmlc's order for which one wins.
    """

    def __init__(self) -> None:
        self.constants: dict[str, Value] = {}
        self.switch_settings: dict[str, Value] = {}
        self.parameters: dict[str, NamedParameter] = {}
        self.tables = {kind: {name: n for n, name in enumerate(table.assumed)} for kind, table in TABLES.items()}
        self.items: dict[str, int] = {}
        self.number_settings: dict[str, Value] = {}
        self.blocks: dict[str, Block] = {}
        self.later_blocks: dict[str, int] = {}  # Switches and sprite groups that the passes have not reached.
        self.failed: set[str] = set()  # Names whose definition has an error, so that their uses need none.
        self.own_built_ins: dict[str, Value] = {}  # Those that this set must read in another way.
        self.jgrpp = JgrppRequests()
        self._scopes: tuple[Mapping[str, Value | Block], ...] = (
            self.constants,
            self.switch_settings,
            self.own_built_ins,
            _strong_built_ins(),
            CONSTANTS,
            self.parameters,
            *self.tables.values(),
            self.items,
            self.number_settings,
            self.blocks,
            _weak_built_ins(),
        )

    def find(self, name: str) -> Value | Block | None:
        for scope in self._scopes:
            if name in scope:
                return to_int32(CONSTANTS[name]) if scope is CONSTANTS else scope[name]
        return None

    def scopes_with(self, name: str) -> list[Mapping[str, Value | Block]]:
        """The scopes that have a name. `find` takes it from the first."""
        return [scope for scope in self._scopes if name in scope]

    def version_of(self, name: str, value: Value) -> Version | None:
        """The release that brought a value, if it is the built-in one of this name and older releases lack it."""
        is_built_in = name in NEWER_VALUES and value is (_strong_built_ins().get(name) or _weak_built_ins()[name])
        return NEWER_VALUES[name] if is_built_in else None

    def names(self) -> list[str]:
        return [name for scope in self._scopes for name in scope]
