"""Numbers as the constants and functions that an author would write for them."""

from collections.abc import Callable
from functools import reduce

from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.decompiler.expressions.algebra import operate
from nfogen.decompiler.expressions.built_ins import GAME_SETTING_NAMES, label_of
from nfogen.decompiler.expressions.expr import WRITTEN, Expr, Value
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.notations import Notation
from nfogen.syntax.lexer import to_int32

OwnName = Callable[[int], str | None]
_EFFECT_KIND, _EFFECT_OFFSET, _NO_WAGON_POWER = 0x70, 0x0F, CONSTANTS["DISABLE_WAGON_POWER"]
_COLOURS = 16
_CURVES = range(-2, 3)
_LARGEST_STEP = 0x1000  # A number that is added to a computed one, beside a flag.


def written(text: str) -> Expr:
    return Expr(WRITTEN, text)


def name_for(number: int, notation: Notation) -> str | None:
    """One constant or call for the whole number, if there is one."""
    number &= ALL_BITS
    for name in notation.constants:
        if CONSTANTS[name] & ALL_BITS == number:
            return name
    if notation.names and number in names_for(notation.names):
        return names_for(notation.names)[number]
    if notation.function in _UNPACKED and (call := _UNPACKED[notation.function](number)):
        return call
    return bitmask(number, notation.bit_names) if notation.bit_names else None


def bitmask(number: int, prefix: str) -> str | None:
    """`bitmask()` of a family's constants, if each bit has one."""
    names, bits = names_for(prefix), [bit for bit in range(32) if number >> bit & 1]
    return f"bitmask({', '.join(names[bit] for bit in bits)})" if bits and all(bit in names for bit in bits) else None


def with_constants(value: Value, notation: Notation, own_name: OwnName = lambda _: None) -> Value:
    """The value, with names for the numbers that it can be, and for the flags that it adds.

    `own_name` gives those that the set itself defines, such as an item's.
    """
    match value:
        case int():
            return _number(value, notation, own_name)
        case Expr("then", (*effects, last)):
            return Expr("then", *effects, with_constants(last, notation, own_name))
        case Expr("?", (condition, yes, no)):
            return Expr("?", condition, *(with_constants(each, notation, own_name) for each in (yes, no)))
        case Expr("*", (Expr(boolean=True) as condition, int(number))):
            return Expr("*", condition, _number(number, Notation(flags=notation.flags), own_name))
        case Expr("|" | "+" as operator, (Expr() as left, Expr() as right)):
            return Expr(operator, *(with_constants(each, Notation(flags=notation.flags)) for each in (left, right)))
        case Expr("|" | "+" as operator, (Expr() as computed, int(number))):
            flags, rest = _without_flags(number, notation)
            if flags and rest < _LARGEST_STEP:
                return _joined(operator, [with_constants(operate(operator, computed, rest), notation), *flags])
            if operator == "+":
                return _sum(computed, number, notation)
    return value


def with_choices(value: Value, has_name: Callable[[int], object]) -> Value:
    """The value, with `?:` wherever a compiler has made a sum of a choice between two numbers that have names.

    A rebuild may give other numbers to strings, sounds and items, so such a sum would not hold.
    """
    match value:
        case Expr(boolean=True) if has_name(0) and has_name(1):
            return Expr("?", value, 1, 0)
        case Expr("+", (Expr(boolean=True) as condition, int(no))) if has_name(no) and has_name(no + 1):
            return Expr("?", condition, no + 1, no)
        case Expr("*", (Expr(boolean=True) as condition, int(yes))) if has_name(0) and has_name(yes):
            return Expr("?", condition, yes, 0)
        case Expr("+" | "-" as operator, (Expr("*", (Expr(boolean=True) as condition, int(step))), int(added))):
            no = added if operator == "+" else -added
            yes = to_int32(no + step)
            return Expr("?", condition, yes, no) if has_name(no) and has_name(yes) else value
        case Expr("then", (*effects, last)):
            return Expr("then", *effects, with_choices(last, has_name))
        case Expr("?", (condition, yes, no)):
            return Expr("?", condition, with_choices(yes, has_name), with_choices(no, has_name))
    return value


def _number(number: int, notation: Notation, own_name: OwnName) -> Value:
    if name := name_for(number, notation):
        return written(name)
    flags, rest = _without_flags(number, notation)
    mask = CONSTANTS[notation.signed_mask] if notation.signed_mask else 0
    if mask // 2 < rest <= mask:
        return _joined("|", [Expr("&", rest - mask - 1, written(notation.signed_mask)), *flags])
    if not flags:
        return number
    name = own_name(rest) or name_for(rest, notation)
    return _joined("|", [*([written(name)] if name else [rest] if rest else []), *flags])


def _without_flags(number: int, notation: Notation) -> tuple[list[Expr], int]:
    flags = [name for name in notation.flags if number & CONSTANTS[name] & ALL_BITS]
    return list(map(written, flags)), number & ALL_BITS & ~sum(CONSTANTS[name] & ALL_BITS for name in flags)


def _joined(operator: str, values: list[Value]) -> Value:
    return reduce(lambda left, right: Expr(operator, left, right), values)


def _sum(computed: Expr, number: int, notation: Notation) -> Value:
    """A computed number plus a constant one, which may be the first of a run of sprites."""
    is_two_colours = notation.function == "palette_2cc" and GAME_SETTING_NAMES.get(computed) == "base_sprite_2cc"
    if is_two_colours and 0 <= number < _COLOURS * _COLOURS:
        second, first = (names_for("COLOUR_")[each] for each in divmod(number, _COLOURS))
        return written(f"palette_2cc({first}, {second})")
    name = number > 0xFF and name_for(number, notation._replace(function="", bit_names=""))
    return Expr("+", written(name), computed) if name else Expr("+", computed, number)


def _visual_effect(number: int) -> str | None:
    effect = names_for("VISUAL_EFFECT_").get(number & _EFFECT_KIND)
    if not effect or number > 0xFF:
        return None
    arguments = f"{effect}, {(number & _EFFECT_OFFSET) - 8}"
    if number & _NO_WAGON_POWER:
        return f"visual_effect_and_powered({arguments}, DISABLE_WAGON_POWER)"
    return f"visual_effect({arguments})"


def _create_effect(number: int) -> str | None:
    sprite = names_for("EFFECT_SPRITE_").get(number & 0xFF)
    offsets = (str((number >> shift & 0xFF ^ 0x80) - 0x80) for shift in (8, 16, 24))
    return sprite and f"create_effect({sprite}, {', '.join(offsets)})"


def _curves(number: int) -> str | None:
    before, after = ((number >> shift & 0xF ^ 8) - 8 for shift in (0, 8))
    fits = not number & ~0x0F0F and before in _CURVES and after in _CURVES
    return f"vehicle_curv_info({before}, {after})" if fits else None


_UNPACKED: dict[str, Callable[[int], str | None]] = {
    "visual_effect": _visual_effect,
    "create_effect": _create_effect,
    "vehicle_curv_info": _curves,
    "str2number": lambda number: f"str2number({label_of(number)})" if 0 < number < ALL_BITS else None,
}
