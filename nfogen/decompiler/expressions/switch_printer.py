"""The expressions of switches and layouts as NML text: variables, registers and calls."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.decompiler.expressions.built_ins import ValueLimits, label_of
from nfogen.decompiler.expressions.constants import bitmask, name_for, with_choices, with_constants, written
from nfogen.decompiler.expressions.expr import CALL, READ, Expr, Inexpressible, Value, negate, steps_of
from nfogen.decompiler.expressions.names import Names
from nfogen.decompiler.expressions.printer import ATOM, ExpressionPrinter, Literal, hexadecimal, number_text
from nfogen.decompiler.expressions.slopes import slope_offset
from nfogen.decompiler.expressions.variables import NamedRead, switch_variables
from nfogen.spec.constants import names_for
from nfogen.spec.notations import GRAPHICS, NUMBERS, Notation
from nfogen.spec.operations import OWN_GRF, SwitchVariable
from nfogen.spec.rows import Bit, Callback, Feature, Storage, Variable
from nfogen.spec.variables import (
    CARGO,
    FORWARD_TILE_ARGUMENT,
    ID_AND_GRF,
    RADIUS_AND_CRITERION,
    TABLES,
    TILE_ARGUMENT,
    tile_offsets,
)

_LOW_BYTE = 0xFF
_LOW_BITS = {FORWARD_TILE_ARGUMENT: 4, RADIUS_AND_CRITERION: 6}  # Of the first of two arguments that share a byte.


class SwitchScope(NamedTuple):
    """Where an expression stands, which decides its variables and constants."""

    feature: Feature
    parent: bool = False
    conditions: frozenset[Bit] = frozenset()  # Those that hold for the item.
    callback: Callback | None = None
    parameters: Mapping[int, str] = {}  # The names of a layout's parameters, by their registers.
    stored: Literal = number_text  # Writes a constant that goes into a register.
    item_name: Callable[[int], str | None] = lambda _: None
    constants: Mapping[Value, Value] = {}  # By register, for those in which the switch stores only one value.
    register: Callable[[Value], Value] = lambda number: number  # The number that one has in the source.


class SwitchPrinter(ExpressionPrinter):
    """Prints the expressions of one switch or layout."""

    def __init__(self, names: Names, limits: ValueLimits, scope: SwitchScope) -> None:
        super().__init__(names, limits)
        self._scope = scope
        self._notations = scope.feature.notations
        owner = scope.feature.parent if scope.parent and scope.feature.parent else scope.feature
        self._has_own_storage = owner.storage is Storage.OWN
        self._variables = switch_variables(scope.feature.number, scope.parent, scope.conditions)

    def name_of(self, value: Value) -> str | None:
        found = self._variables.find(value)
        return found.row.name if found and not found.row.argument else super().name_of(value)

    def row_of(self, value: Value) -> Variable | None:
        found = self._variables.find(value)
        return found.row if found else super().row_of(value)

    def subject_of(self, value: Expr) -> str | None:
        """The name of the variable that a value is, or is some bits of."""
        row = self.row_of(value)
        if not row and value.operator == READ:
            variable, _, shift, mask = value.arguments
            row = self._variables.holding(variable, shift, mask)
        return row.name if row else self.name_of(value)

    def constant_for(self, subject: Value, value: int) -> str:
        subject = steps_of(subject)[-1]
        row = self.row_of(subject)
        is_item = row and row.name in self._notations.item_variables and row.argument != "number"
        table = CARGO if self._is_cargo_asked_for(subject) else row.table if row else ""
        return (
            (self._scope.item_name(value) if is_item else None)
            or (self._names.table_entry(table, value) if table else None)
            or name_for(value, self._notation_of(subject))
            or super().constant_for(subject, value)
        )

    def bits_of(self, subject: Value, mask: int) -> str:
        prefix = self._notation_of(subject).bit_names
        return (prefix and bitmask(mask & ALL_BITS, prefix)) or hexadecimal(mask)

    def _notation_of(self, subject: Value) -> Notation:
        callback = self._scope.callback
        if callback and (key := (callback.name, _low_byte_of(subject) or 0)) in self._notations.information:
            return self._notations.information[key]
        row = self.row_of(subject)
        return self._notations.variables.get(row.name, Notation(bit_names=row.bit_names)) if row else NUMBERS

    def _is_cargo_asked_for(self, subject: Value) -> bool:
        callback, variable = self._scope.callback, _low_byte_of(subject)
        return callback is not None and variable is not None and variable == callback.cargo_variable

    def _written(self, value: Value, literal: Literal) -> tuple[str, int]:
        if isinstance(value, Expr):
            if (found := self._variables.find(value)) and (call := self._variable_text(found)):
                return call, ATOM
            opposite = self._variables.find(negate(value)) if value.operator in ("==", "!=", "<") else None
            if opposite and (call := self._variable_text(opposite)):
                return f"!{call}", ATOM
            value = slope_offset(value) or value
        return super()._written(value, literal)

    def _call(self, value: Expr, literal: Literal) -> str:
        operator, arguments = value.operator, value.arguments
        if operator == "store":
            register = self._scope.register(arguments[1])
            return f"STORE_TEMP({self._stored_text(*arguments)}, {self.text(register, hexadecimal)})"
        if operator == "store_permanent" and (self._has_own_storage or arguments[2:] == (OWN_GRF,)):
            return f"STORE_PERM({self.text(arguments[0])}, {self.text(arguments[1])})"
        if operator == "store_permanent":
            raise Inexpressible("`STORE_PERM` cannot store here, or not for this owner")
        if operator == "load_permanent":
            owner = "" if arguments[1] == OWN_GRF else f", {label_of(arguments[1])}"
            return f"LOAD_PERM({self.text(arguments[0])}{owner})"
        if operator == "then":
            return f"[{', '.join(map(self.text, arguments[:-1]))}, {self.text(arguments[-1], literal)}]"
        if operator == "hasbit" and isinstance(arguments[1], int):
            return f"hasbit({self.text(arguments[0])}, {_bit_name(self._notation_of(arguments[0]), arguments[1])})"
        if operator == "slope_to_sprite_offset":
            return f"{operator}({self.text(arguments[0])})"
        if operator == CALL:
            return f"{arguments[0].name}()"
        return self._read(*arguments) if operator == READ else super()._call(value, literal)

    def _stored_text(self, value: Value, register: Value) -> str:
        callback = self._scope.callback
        handed_over, notation = self._notations.registers.get(callback.name if callback else GRAPHICS, ((), NUMBERS))
        value = with_constants(value, notation) if isinstance(register, int) and register in handed_over else value
        return self.text(self._with_strings(value))

    def _with_strings(self, value: Value) -> Value:
        """A value for a register, with the names of the strings that either of its words can be."""

        def is_string(number: int) -> bool:
            return self._scope.stored(number) != number_text(number)

        match value := with_choices(value, is_string):
            case int() if is_string(value):
                return written(self._scope.stored(value))
            case Expr("|" | "+" as operator, parts):
                return Expr(operator, *map(self._with_strings, parts))
            case Expr("*", (Expr(boolean=True) as condition, word)):
                return Expr("*", condition, self._with_strings(word))
            case Expr("<<", (word, 16)):
                return Expr("<<", self._with_strings(word), 16)
            case Expr("?", (condition, *cases)):
                return Expr("?", condition, *map(self._with_strings, cases))
            case Expr("then", (*effects, last)):
                return Expr("then", *effects, self._with_strings(last))
        return value

    def _read(self, variable: int, argument: Value | None, shift: int, mask: int) -> str:
        """Bits that no variable gives by themselves."""
        if row := self._variables.provided(variable, argument, shift, mask):
            return (
                row.name
                if (shift, mask) == (row.shift, row.mask)
                else self._bits(row.name, shift - row.shift, mask, NUMBERS)
            )
        if variable == SwitchVariable.REGISTER and argument is not None:
            whole = self._scope.parameters.get(argument) if isinstance(argument, int) else None
            argument = self._scope.register(argument)
            if whole or (shift, mask) == (0, ALL_BITS):
                return self._bits(whole or f"LOAD_TEMP({self.text(argument)})", shift, mask, NUMBERS)
        if variable == SwitchVariable.PERMANENT and argument is not None and self._has_own_storage:
            return self._bits(f"LOAD_PERM({self.text(argument)})", shift, mask, NUMBERS)
        row = self._variables.holding(variable, shift, mask)
        if row and (name := self._variable_text(NamedRead(row, argument))):
            whole_row = Expr(READ, variable, argument, row.shift, row.mask)
            return self._bits(name, shift - row.shift, mask, self._notation_of(whole_row))
        more = "" if argument is None else f", {self.text(argument)}"
        return f"var[0x{variable:02X}, {shift}, {hexadecimal(mask)}{more}]"

    def _bits(self, name: str, first: int, mask: int, notation: Notation) -> str:
        if (first, mask) == (0, ALL_BITS):
            return name
        if mask == 1:
            return f"hasbit({name}, {_bit_name(notation, first)})"
        if not first and notation.bit_names and (named := bitmask(mask, notation.bit_names)):
            return f"({name} & {named})"
        if mask and not mask & mask + 1 and first + mask.bit_length() <= 32:
            return f"getbits({name}, {first}, {mask.bit_length()})"
        return f"({f'({name} >>> {first})' if first else name} & {hexadecimal(mask)})"

    def _variable_text(self, read: NamedRead) -> str | None:
        row, argument = read
        if not row.argument or argument is None:
            return None if row.argument else row.name
        text = self._argument_text(row, argument)
        return text and f"{row.name}({text})"

    def _argument_text(self, row: Variable, argument: Value) -> str | None:
        if row.argument == TILE_ARGUMENT:
            offsets = tile_offsets(argument) if isinstance(argument, int) else _computed_offsets(argument)
            return ", ".join(map(self.text, offsets)) if offsets else None
        if row.registers:  # The GRF has filled them. A compiler does so again, and must store the same.
            is_own = row.argument == ID_AND_GRF and [self._scope.constants.get(n) for n in row.registers] == [OWN_GRF]
            return self.text(argument) if is_own else None
        if row.argument in _LOW_BITS:
            second, first = divmod(argument, 1 << _LOW_BITS[row.argument]) if isinstance(argument, int) else (None, 0)
            is_valid = second is not None and (first or row.argument == FORWARD_TILE_ARGUMENT)
            return f"{first}, {second}" if is_valid else None
        if row.argument == "offset":
            match argument:
                case int():
                    return str((argument ^ 0x80) - 0x80)
                case Expr("&", (offset, 0xFF)):
                    return self.text(offset)
            return None
        if row.argument == CARGO and not row.takes_label:
            return self.text(argument, lambda index: self._names.table_entry(CARGO, index) or number_text(index))
        if row.argument in TABLES:
            return self._names.quoted_entry(row.argument, argument)
        if row.name in self._notations.item_variables:
            return self.text(argument, lambda item: self._scope.item_name(item) or number_text(item))
        return self.text(argument)


def _low_byte_of(value: Value) -> int | None:
    """The variable that a value is, or is the low byte of."""
    match value:
        case Expr("&", (whole, int(mask))) if mask == _LOW_BYTE:
            return _low_byte_of(whole)
        case Expr(operator, (int(variable), None, 0, int(mask))) if operator == READ and mask & _LOW_BYTE == _LOW_BYTE:
            return variable
    return None


def _bit_name(notation: Notation, bit: int) -> str:
    return names_for(notation.bit_names).get(bit, str(bit)) if notation.bit_names else str(bit)


def _computed_offsets(argument: Expr) -> tuple[Value, Value] | None:
    """The x and y of `(x & 15) | (y & 15) << 4`, of which one may be a constant."""
    x: Value | None = None
    y: Value | None = None
    for term in argument.arguments if argument.operator in ("|", "+") else (argument,):
        match term:
            case int() if term & 0xF == term and x is None:
                x = tile_offsets(term)[0]
            case int() if term & 0xF0 == term and y is None:
                y = tile_offsets(term)[1]
            case Expr("&", (offset, 0xF)) if x is None:
                x = offset
            case Expr("<<", (Expr("&", (offset, 0xF)), 4)) if y is None:
                y = offset
            case Expr(operator, (*_, 0xF)) if operator == READ and x is None:
                x = term
            case Expr("<<", (Expr(operator, (*_, 0xF)) as offset, 4)) if operator == READ and y is None:
                y = offset
            case _:
                return None
    return x or 0, y or 0
