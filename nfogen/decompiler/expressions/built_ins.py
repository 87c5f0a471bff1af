"""NML's built-in names for the leaves of expressions, and for the values of variables."""

from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.decompiler.expressions.algebra import operate
from nfogen.decompiler.expressions.expr import SPECIAL, VARIABLE, Expr, Value
from nfogen.grf.actions.extensions import Extensions
from nfogen.loader.header import Header
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.dates import MAX_YEAR, from_days
from nfogen.spec.describe import quoted
from nfogen.spec.jgrpp import FeatureTest
from nfogen.spec.operations import GAME_SETTING_DATA, RESERVE_SPRITES_DATA, Condition, LoadVariable
from nfogen.spec.rows import Variable
from nfogen.spec.variables import (
    FEATURE_BITS,
    GAME_SETTINGS,
    GLOBAL_VARIABLES,
    GRF_TESTS,
    LOAD_VARIABLES,
    TABLES,
    GameSetting,
)
from nfogen.spec.versions import version_number
from nfogen.syntax.lexer import to_int32

# What the variables that only load-time code has say about their values.
_LOAD_ROWS = (
    Variable("climate", LoadVariable.CLIMATE, 0, 8, "", names="CLIMATE_"),
    Variable("loading_stage", LoadVariable.LOADING_STAGE, 0, 32, "", names="LOADING_STAGE_"),
    Variable("date_loaded", LoadVariable.DATE, 0, 32, "", is_date=True),
)
_PLATFORMS = {CONSTANTS[name]: name for name in ("PLATFORM_TTDPATCH", "PLATFORM_OPENTTD")}
_BYTE_VARIABLES = (LoadVariable.CLIMATE, LoadVariable.GAME_MODE, LoadVariable.PLATFORM, LoadVariable.DIFFICULTY)
_FIRST_REAL_DATE = 365 * 1000  # A smaller number is more likely a count of days.


class ValueLimits:
    """What the limits of the set's settings say about values."""

    def __init__(self, header: Header) -> None:
        self._byte_variables = set(_BYTE_VARIABLES).difference(place.variable for place in header.extensions.tests)
        self._largest = {
            setting.parameter: setting.maximum for setting in header.settings.values() if setting.mask == ALL_BITS
        }

    def is_never_negative(self, value: Value) -> bool:
        match value:
            case int():
                return value >= 0
            case Expr(boolean=True):
                return True
            case Expr("&", operands):
                return any(map(self.is_never_negative, operands))
            case Expr(operator, (number, 0)) if operator == VARIABLE:
                return number in LOAD_VARIABLES.values() or self._largest.get(number, ALL_BITS) < 1 << 31
        return False

    def masked(self, value: Value, mask: int) -> Value:
        """Applies a mask. A mask that keeps every bit that a variable can have is left out."""
        match value:
            case Expr(operator, (number, 0)) if operator == VARIABLE and mask in (0xFF, 0xFFFF):
                if number in self._byte_variables or self._largest.get(number, ALL_BITS) <= mask:
                    return value
        return operate("&", value, mask)


def label_of(value: int) -> str:
    return quoted((value & ALL_BITS).to_bytes(4, "little"))


def is_reservation(special: Expr) -> bool:
    return bool(special.arguments[0] == 0 and special.arguments[1] & 0xFFFF == RESERVE_SPRITES_DATA)


def special_name(special: Expr) -> str | None:
    number, data = special.arguments
    if is_reservation(special):
        return f"reserve_sprites({data >> 16})"
    if data != GAME_SETTING_DATA:
        return None if data & 0xFF == 0xFF else f"param[{label_of(data)}, {number}]"
    whole = ((name, row) for name, row in GAME_SETTINGS.items() if row.number == number and row.size == 32)
    return next((f"({name} - {row.plus})" if row.plus else name for name, row in whole), None)


def is_known_special(special: Expr) -> bool:
    number, data = special.arguments
    is_setting = data == GAME_SETTING_DATA and any(row.number == number for row in GAME_SETTINGS.values())
    return is_setting or special_name(special) is not None


def test_name(test: Expr) -> tuple[str, bool] | None:
    """The call or name that makes a test, and whether it is true when the test holds."""
    variable, condition, value, mask, _ = test.arguments
    if condition >= Condition.NO_CARGO:
        table = next((each for each in TABLES.values() if each.absent == condition), None)
        return (f"{table.function}_available({label_of(value)})", False) if table else None
    if variable == LoadVariable.FEATURE_BITS:
        return next(((name, True) for name, bits in FEATURE_BITS.items() if bits == (value,)), None)
    arguments = ", ".join(label_of(each) for each in (value, mask) if each is not None)
    return next(
        ((f"{name}({arguments})", is_) for name, (tested, is_) in GRF_TESTS.items() if tested == condition), None
    )


def feature_test_of(value: Value, extensions: Extensions) -> FeatureTest | None:
    """The test of JGRPP that holds just when the value is 1."""
    match value:
        case Expr("hasbit" | "==" as operator, (Expr(leaf, (variable, _)), int(number))) if leaf == VARIABLE:
            if (operator == "==") == (variable == LoadVariable.TEST_RESULTS):
                return extensions.test_at(variable, number & ALL_BITS)
    return None


def _setting_value(setting: GameSetting, shift: str) -> Value:
    value = operate(shift, Expr(SPECIAL, setting.number, GAME_SETTING_DATA), setting.shift)
    value = operate("+", operate("&", value, to_int32((1 << setting.size) - 1)), setting.plus)
    return operate("<<", 1, value) if setting.is_exponent else value


GAME_SETTING_NAMES = {
    _setting_value(row, shift): name for name, row in GAME_SETTINGS.items() for shift in (">>", ">>>")
}
LOAD_TIME_ROWS = {row.name: row for row in (*GLOBAL_VARIABLES, *_LOAD_ROWS)}


def value_name(variable: str, row: Variable | None, value: int) -> str | None:
    """How an author writes a value of a built-in variable, if not as a number."""
    if row and row.names:
        return names_for(row.names).get(value)
    if row and row.is_date and value >= _FIRST_REAL_DATE and from_days(value)[0] <= MAX_YEAR:
        return f"date{from_days(value)}"
    if variable == "openttd_version":
        return _version(value)
    return _PLATFORMS.get(value) if variable == "ttd_platform" else None


def _version(value: int) -> str | None:
    old = (value >> 28, value >> 24 & 0xF, value >> 20 & 0xF, value & 0xFFFFF)
    new = ((value >> 24) - 16, value >> 20 & 0xF)
    candidates = [new] if new[0] >= 12 else [old[:3], old]
    return next(
        (f"version_openttd{each}" for each in candidates if value >= 0 and version_number(*each) == value), None
    )
