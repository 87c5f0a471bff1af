"""Expressions as NML text that nmlc and nfogen read alike."""

from collections.abc import Callable

from nfogen.compiler.expressions.operators import ALL_BITS, FOLD
from nfogen.decompiler.expressions.algebra import operate
from nfogen.decompiler.expressions.built_ins import (
    ValueLimits,
    bit_name,
    built_ins,
    feature_test_of,
    special_name,
    test_name,
    value_name,
    variable_rows,
)
from nfogen.decompiler.expressions.expr import (
    CALL,
    READ,
    SPECIAL,
    TEST,
    VARIABLE,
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
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.jgrpp import GAME_BITS
from nfogen.spec.operations import PARAMETERS, LoadVariable, SwitchVariable
from nfogen.spec.variables import GLOBAL_VARIABLES, LOAD_BITS, LOAD_VARIABLES, TABLES
from nfogen.syntax.lexer import PRECEDENCE

Literal = Callable[[int], str]
_CHOICE, _SIGN, _ATOM = 0, PRECEDENCE["-"], 100
_FUNCTIONS = {name: name for name in ("min", "max", "abs", "date", "hasbit", "rotate", "CMP", "UCMP")} | {
    "store": "STORE_TEMP"
}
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
    """Prints the expressions of load-time code, or with a feature those of its switches.

    `stored` writes what a switch puts in a register.
    """

    def __init__(
        self, names: Names, limits: ValueLimits, feature: int | None = None, stored: Literal = number_text
    ) -> None:
        self._names = names
        self._limits = limits
        self._feature = feature
        self._stored = stored
        self._built_ins = built_ins(feature)

    def in_switch(self, feature: int, stored: Literal = number_text) -> "ExpressionPrinter":
        return ExpressionPrinter(self._names, self._limits, feature, stored)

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
        return self.text(value)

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
        return self._built_ins.get(value)

    def constant_for(self, subject: Value, value: int) -> str:
        """A constant that the subject is compared with."""
        name = self.name_of(subject) or ""
        row = variable_rows(self._feature).get(name)
        named = self._names.table_entry(row.table, value) if row and row.table else None
        return named or value_name(name, value, self._feature) or number_text(value)

    def _within(self, value: Value, level: int, literal: Literal) -> str:
        text, own = self._written(value, literal)
        return text if own >= level else f"({text})"

    def _written(self, value: Value, literal: Literal) -> tuple[str, int]:
        """The text, and how tightly it binds."""
        if isinstance(value, int):
            text = literal(value)
            return text, _SIGN if text.startswith("-") else _ATOM
        if name := self.name_of(value):
            return name, _ATOM
        if test := feature_test_of(value, self._names.extensions):
            return feature_test_text(test), _ATOM
        if value.operator == "!=" and (test := feature_test_of(negate(value), self._names.extensions)):
            return f"!{feature_test_text(test)}", _ATOM
        operator, arguments = value.operator, value.arguments
        if operator == "?":
            yes, no = (self._within(each, _CHOICE + 1, literal) for each in arguments[1:])
            return f"{self._within(arguments[0], _ATOM, number_text)} ? {yes} : {no}", _CHOICE
        if operator == "!" and arguments[0].operator == TEST:
            return self._test(arguments[0], wanted=False), _ATOM
        if operator in ("!", "~"):
            return operator + self._within(arguments[0], _ATOM, number_text), _ATOM
        if operator in ("&&", "||"):
            level = PRECEDENCE["&&"] + 1
            return f" {operator} ".join(self._within(each, level, number_text) for each in arguments), PRECEDENCE[
                operator
            ]
        if operator[0] == "u" and operator[1:] in _COMPARISONS:
            return self._written(_signed(value), literal)
        if operator in PRECEDENCE:
            return self._binary(value)
        return self._call(value, literal), _ATOM

    def _binary(self, value: Expr) -> tuple[str, int]:
        operator, (left, right) = value.operator, value.arguments
        level = PRECEDENCE[operator]
        is_plain = operator in _COMPARISONS or level >= _SIGN
        inner = max(level + (operator in _COMPARISONS), _SIGN) if is_plain else _ATOM

        def literal(constant: int) -> str:
            if operator in _COMPARISONS or (operator == "-" and constant > 0xFFFF):  # Dates are also subtracted.
                return self.constant_for(left, constant)
            return hexadecimal(constant) if operator in _BITWISE else number_text(constant)

        right_level = _SIGN if operator in _COMPARISONS else inner + is_plain
        return f"{self._within(left, inner, number_text)} {operator} {self._within(right, right_level, literal)}", level

    def _call(self, value: Expr, literal: Literal) -> str:
        operator, arguments = value.operator, value.arguments
        if operator == "store":
            return f"STORE_TEMP({self._stored_text(arguments[0])}, {self.text(arguments[1], hexadecimal)})"
        if operator in _FUNCTIONS:
            literal = literal if operator in ("min", "max") else number_text
            return f"{_FUNCTIONS[operator]}({', '.join(self.text(each, literal) for each in arguments)})"
        if operator == "then":
            return f"[{', '.join(map(self.text, arguments[:-1]))}, {self.text(arguments[-1], literal)}]"
        if operator == VARIABLE:
            return f"param[{arguments[0] if arguments[0] < PARAMETERS else hexadecimal(arguments[0])}]"
        if operator == CALL:
            return f"{arguments[0].name}()"
        if operator == READ:
            return self._read(*arguments)
        if operator == TEST:
            return self._test(value, wanted=True)
        if operator == SPECIAL and (name := special_name(value)):
            return name
        raise Inexpressible("it reads a value that NML has no name for")

    def _stored_text(self, value: Value) -> str:
        match value:
            case Expr("|" | "+" as operator, (other, int(constant))):
                parts = self._within(other, _ATOM, number_text), self._within(constant, _ATOM, self._stored)
                return f" {operator} ".join(parts)
        return self.text(value, self._stored)

    def _test(self, test: Expr, wanted: bool) -> str:
        call, is_true_if_held = test_name(test) or ("", True)
        return call if is_true_if_held == wanted else f"!{call}"

    def _read(self, variable: int, argument: Value | None, shift: int, mask: int) -> str:
        assert self._feature is not None
        if argument is None:
            return (
                self._part_of_variable(variable, shift, mask) or f"var[0x{variable:02X}, {shift}, {hexadecimal(mask)}]"
            )
        if variable == SwitchVariable.REGISTER and (shift, mask) == (0, ALL_BITS):
            return f"LOAD_TEMP({self.text(argument)})"
        for row in ITEM_FEATURES[self._feature].variables:
            is_it = (row.number, row.shift, (1 << row.size) - 1, row.then) == (variable, shift, mask, ())
            if is_it and row.argument == "number":
                return f"{row.name}({self.text(argument)})"
            if is_it and row.argument in TABLES and (label := self._names.quoted_entry(row.argument, argument)):
                return f"{row.name}({label})"
        return f"var[0x{variable:02X}, {shift}, {hexadecimal(mask)}, {self.text(argument)}]"

    def _part_of_variable(self, variable: int, shift: int, mask: int) -> str | None:
        assert self._feature is not None
        for row in (*GLOBAL_VARIABLES, *ITEM_FEATURES[self._feature].variables):
            first, count = shift - row.shift, mask.bit_length()
            if row.number != variable or row.then or row.argument or first < 0 or first + count > row.size:
                continue
            if mask == 1:
                return f"hasbit({row.name}, {bit_name(row, first)})"
            if mask and not mask & mask + 1:
                return f"getbits({row.name}, {first}, {count})"
            return f"({f'({row.name} >>> {first})' if first else row.name} & {hexadecimal(mask)})"
        return None


def _signed(comparison: Expr) -> Value:
    """An unsigned comparison with a constant, in NML's signed ones."""
    operator, (left, right) = comparison.operator[1:], comparison.arguments
    if operator in ("<", "<="):
        return negate(_signed(Expr("u>=" if operator == "<" else "u>", left, right)))
    parts = (operate("<", left, 0), operate(operator, left, right))
    return any_of(parts) if right >= 0 else all_of(parts)
