"""Expressions as NML text that nmlc and nfogen read alike."""

from collections.abc import Callable

from nfogen.compiler.expressions.operators import ALL_BITS, FOLD
from nfogen.decompiler.expressions.algebra import operate
from nfogen.decompiler.expressions.built_ins import (
    GAME_SETTING_NAMES,
    LOAD_TIME_ROWS,
    ValueLimits,
    feature_test_of,
    special_name,
    test_name,
    value_name,
)
from nfogen.decompiler.expressions.expr import (
    SPECIAL,
    TEST,
    VARIABLE,
    WRITTEN,
    Expr,
    Inexpressible,
    Value,
    all_of,
    any_of,
    negate,
)
from nfogen.decompiler.expressions.names import Names
from nfogen.loader.header import Setting
from nfogen.spec.describe import feature_test_text
from nfogen.spec.jgrpp import GAME_BITS
from nfogen.spec.operations import PARAMETERS, LoadVariable
from nfogen.spec.rows import Variable
from nfogen.spec.variables import LOAD_BITS, LOAD_VARIABLES
from nfogen.syntax.lexer import PRECEDENCE

Literal = Callable[[int], str]
_CHOICE, _SIGN, ATOM = 0, PRECEDENCE["-"], 100
_FUNCTIONS = {name: name for name in ("min", "max", "abs", "date", "hasbit", "rotate", "CMP", "UCMP")}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_DIRECT_TESTS = ("==", "!=", "<=", ">=", "u<=", "u>=", "hasbit")
_BITWISE = ("&", "|", "^")
_LOAD_NAMES: dict[int, str] = {number: name for name, number in LOAD_VARIABLES.items()}
_BIT_NAMES: dict[tuple[int, int], str] = {place: name for name, place in LOAD_BITS.items()}


def number_text(value: int) -> str:
    return str(value) if -0x10000 < value < 1_000_000 else hexadecimal(value)


def hexadecimal(value: int) -> str:
    return str(value) if 0 <= value < 10 else f"0x{value & ALL_BITS:02X}"


class ExpressionPrinter:
    """Prints the expressions of load-time code. `SwitchPrinter` adds what only a switch can read and do."""

    def __init__(self, names: Names, limits: ValueLimits) -> None:
        self._names = names
        self._limits = limits

    def without_settings(self) -> "ExpressionPrinter":
        names = Names()
        names.parameters, names.extensions = self._names.parameters, self._names.extensions
        return ExpressionPrinter(names, self._limits)

    def text(self, value: Value, literal: Literal = number_text) -> str:
        """An expression as NML. `literal` writes the constants that the value itself can be."""
        return self._written(value, literal)[0]

    def operand(self, value: Value) -> str:
        return self._within(value, _SIGN + 1, number_text)

    def condition(self, value: Value) -> str:
        """The condition of an `if`.

        In an `if`, `>=` and `<=` compare with a constant unsigned. Elsewhere they are signed.
        """
        match value:
            case Expr("u<=" | "u>=" as operator, (left, right)):
                return self._binary(Expr(operator[1:], left, right))[0]
            case Expr("<=" | ">=" as operator, (left, int(right))):
                if right < 0 or not self._limits.is_never_negative(left):
                    return self.text(operate(operator[0], left, operate("+", right, 1 if operator == "<=" else -1)))
        return self.text(Expr("==", value, 1) if self._has_two_names(value) else value)

    def tests_in_place(self, condition: Value) -> bool:
        """Whether nmlc tests the parameter itself, and not a copy of it."""
        match condition:
            case Expr(operator, (Expr(leaf) as left, _)) if operator in _DIRECT_TESTS and leaf == VARIABLE:
                return not (self.setting_of(left) or self.setting_of(condition))
            case Expr("!", (operand,)):
                return self.tests_in_place(operand)
        return False

    def can_follow_else(self, condition: Value) -> bool:
        """Whether a condition is safe in an `else if`.

        In an `else if`, nmlc zeroes what is tested once a branch is taken, and still makes the test.
        """
        match condition:
            case Expr("!"):
                return False
            case Expr(operator, (_, int(right))) if operator in _DIRECT_TESTS and FOLD[operator.lstrip("u")](
                0, right & ALL_BITS
            ):
                return False
        return not self.tests_in_place(condition)

    def setting_of(self, value: Value) -> Setting | None:
        match value:
            case Expr("hasbit", (Expr(operator, (number, _)), int(bit))) if operator == VARIABLE:
                return self._names.switches.get((number, bit))
            case Expr(operator, (number, _)) if operator == VARIABLE:
                return self._names.numbers.get(number)
        return None

    def name_of(self, value: Value) -> str | None:
        if setting := self.setting_of(value):
            return self._names.settings[setting.number]
        match value:
            case Expr("hasbit", (Expr(operator, (number, _)), int(bit))) if operator == VARIABLE:
                return _BIT_NAMES.get((number, bit))
            case Expr("&", (Expr(operator, (LoadVariable.PLATFORM, _)), mask)) if operator == VARIABLE:
                return _LOAD_NAMES[LoadVariable.PLATFORM] if mask == GAME_BITS and self._names.masks_platform else None
            case Expr(operator, (number, _)) if operator == VARIABLE:
                return _LOAD_NAMES.get(number) or self._names.parameters.get(number)
        return GAME_SETTING_NAMES.get(value)

    def row_of(self, value: Value) -> Variable | None:
        return LOAD_TIME_ROWS.get(self.name_of(value) or "")

    def constant_for(self, subject: Value, value: int) -> str:
        """A constant that the subject is compared with."""
        return value_name(self.name_of(subject) or "", self.row_of(subject), value) or number_text(value)

    def bits_of(self, subject: Value, mask: int) -> str:
        """A constant that the subject is masked with."""
        return hexadecimal(mask)

    def _has_two_names(self, value: Value) -> bool:
        """Whether it is one bit whose two values have constants, and so no truth value."""
        row = self.row_of(value)
        return row is not None and row.size == 1 and bool(row.names)

    def _within(self, value: Value, level: int, literal: Literal) -> str:
        text, own = self._written(value, literal)
        return text if own >= level else f"({text})"

    def _written(self, value: Value, literal: Literal) -> tuple[str, int]:
        """The text, and how tightly it binds."""
        if isinstance(value, int):
            text = literal(value)
            return text, _SIGN if text.startswith("-") else ATOM
        if name := self.name_of(value):
            return name, ATOM
        if test := feature_test_of(value, self._names.extensions):
            return feature_test_text(test), ATOM
        if value.operator == "!=" and (test := feature_test_of(negate(value), self._names.extensions)):
            return f"!{feature_test_text(test)}", ATOM
        operator, arguments = value.operator, value.arguments
        if operator == "?":
            yes, no = (self._within(each, _CHOICE + 1, literal) for each in arguments[1:])
            return f"{self._within(arguments[0], ATOM, number_text)} ? {yes} : {no}", _CHOICE
        if operator == "!" and arguments[0].operator == TEST:
            return self._test(arguments[0], wanted=False), ATOM
        if operator == "!" and self._has_two_names(arguments[0]):
            return self._binary(Expr("==", arguments[0], 0))
        if operator in ("!", "~"):
            return operator + self._within(arguments[0], ATOM, number_text), ATOM
        if operator in ("&&", "||"):
            level = PRECEDENCE["&&"] + 1
            return f" {operator} ".join(self._within(each, level, number_text) for each in arguments), PRECEDENCE[
                operator
            ]
        if operator[0] == "u" and operator[1:] in _COMPARISONS:
            return self._written(_signed(value), literal)
        if operator in PRECEDENCE:
            return self._binary(value)
        return self._call(value, literal), ATOM

    def _binary(self, value: Expr) -> tuple[str, int]:
        operator, (left, right) = value.operator, value.arguments
        level = PRECEDENCE[operator]
        is_plain = operator in _COMPARISONS or level >= _SIGN
        inner = max(level + (operator in _COMPARISONS), _SIGN) if is_plain else ATOM

        def literal(constant: int) -> str:
            if operator in _COMPARISONS or (operator == "-" and constant > 0xFFFF):  # Dates are also subtracted.
                return self.constant_for(left, constant)
            return self.bits_of(left, constant) if operator in _BITWISE else number_text(constant)

        left_level = level if isinstance(left, Expr) and left.operator == operator in _BITWISE else inner
        right_level = _SIGN if operator in _COMPARISONS else inner + is_plain
        sides = self._within(left, left_level, number_text), self._within(right, right_level, literal)
        return f" {operator} ".join(sides), level

    def _call(self, value: Expr, literal: Literal) -> str:
        operator, arguments = value.operator, value.arguments
        if operator == WRITTEN:
            return str(arguments[0])
        if operator in _FUNCTIONS:
            literal = literal if operator in ("min", "max") else number_text
            return f"{_FUNCTIONS[operator]}({', '.join(self.text(each, literal) for each in arguments)})"
        if operator == VARIABLE:
            return f"param[{arguments[0] if arguments[0] < PARAMETERS else hexadecimal(arguments[0])}]"
        if operator == TEST:
            return self._test(value, wanted=True)
        if operator == SPECIAL and (name := special_name(value)):
            return name
        raise Inexpressible("it reads a value that NML has no name for")

    def _test(self, test: Expr, wanted: bool) -> str:
        call, is_true_if_held = test_name(test) or ("", True)
        return call if is_true_if_held == wanted else f"!{call}"


def _signed(comparison: Expr) -> Value:
    """An unsigned comparison with a constant, in NML's signed ones."""
    operator, (left, right) = comparison.operator[1:], comparison.arguments
    if operator in ("<", "<="):
        return negate(_signed(Expr("u>=" if operator == "<" else "u>", left, right)))
    parts = (operate("<", left, 0), operate(operator, left, right))
    return any_of(parts) if right >= 0 else all_of(parts)
