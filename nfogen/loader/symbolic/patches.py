"""Records that Action 6 has patched with values that are not known."""

from collections.abc import Iterator, Mapping
from typing import Any

from nfogen.chains.arithmetic import ALL_ONES
from nfogen.chains.formulas import Formula, Op, Symbolic, apply, field, with_field
from nfogen.grf.actions import Action
from nfogen.grf.actions.control import Assign, Skip
from nfogen.grf.actions.groups import RandomSwitch, Switch
from nfogen.grf.actions.layouts import LayoutSprite, SpriteLayout
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.actions.production import CONSTANT_AMOUNTS, Production
from nfogen.grf.actions.properties import Properties
from nfogen.spec.features import FeatureId
from nfogen.spec.features.globalvars import SNOW_LINE
from nfogen.spec.layouts import NUMBER_MASK, PALETTE_SHIFT
from nfogen.spec.operations import SPECIAL, Condition, LoadVariable
from nfogen.spec.rows import WIRE_SIZES, Wire

Path = tuple[str | int, ...]  # From an action down to one of its numbers, by field names and indices.

MAX_VARIANTS = 256  # Of a record in which a patch changes more than a value.
_MAX_SPRITE_CASES = 16  # A number without bounds runs over into its flags, and then names any of 16,384 sets.
_OF_SWITCHES = frozenset(("mask", "add", "divisor", "low", "high", "result", "default", "results"))
_NUMBER_BITS = NUMBER_MASK | NUMBER_MASK << PALETTE_SHIFT


class Unsettled(Exception):
    """Part of a patch decides more than a value, such as which parameter is read. Each of its values is a case."""

    def __init__(self, decisive: Formula, max_cases: int = MAX_VARIANTS) -> None:
        self.decisive, self.max_cases = decisive, max_cases


class PatchedSprite(LayoutSprite):
    """A layout's sprite with formulas for base sprites. Its `image` has only the flags."""

    number: Any = 0
    palette: Any = 0


def with_formulas(
    data: bytes, patched: Mapping[int, Symbolic], parsed: Parsed, settled: Mapping[Symbolic, int]
) -> tuple[bytes, Any]:
    """A record with the bytes that are known, and its action with formulas in the fields that others are part of.

    `settled` has the values of earlier `Unsettled` formulas. The action is None if the game cannot read it.
    """
    patched = {offset: settled.get(byte, byte) for offset, byte in patched.items()}
    known = bytearray(data)
    for offset, byte in patched.items():
        known[offset] = byte if isinstance(byte, int) else data[offset]
    formulas = {offset: byte for offset, byte in patched.items() if isinstance(byte, Formula)}
    action = _with_bytes(bytes(known), formulas, parsed)
    if formulas and isinstance(action, SpriteLayout):
        ground, *others = (_with_numbers(part, settled) for part in action.parts)
        action = action._replace(ground=ground, sprites=tuple(others))
    return bytes(known), action


def _with_numbers(part: LayoutSprite, settled: Mapping[Symbolic, int]) -> LayoutSprite:
    """Takes a patched `image` apart. Its flags and the numbers of sets must be constants."""

    def constant(value: Symbolic) -> int:
        if isinstance(value := settled.get(value, value), Formula):
            raise Unsettled(value, _MAX_SPRITE_CASES)
        return value

    image: Symbolic = part.image
    if isinstance(image, int):
        return part
    sprite = PatchedSprite(*part._replace(image=constant(apply(Op.AND, image, ALL_ONES ^ _NUMBER_BITS))))
    number, palette = (field(image, shift, NUMBER_MASK) for shift in (0, PALETTE_SHIFT))
    sprite.number = constant(number) if sprite.is_from_set else number
    sprite.palette = constant(palette) if sprite.is_palette_from_set else palette
    return sprite


def formulas_in(value: object) -> Iterator[Formula]:
    """The formulas in an action."""
    if isinstance(value, Formula):
        yield value
    if isinstance(value, PatchedSprite):
        yield from formulas_in((value.number, value.palette))
    for each in value if isinstance(value, tuple) else ():
        yield from formulas_in(each)


def _with_bytes(data: bytes, formulas: Mapping[int, Formula], parsed: Parsed) -> Any:
    plain = action = parsed[data]
    for offset, byte in formulas.items():
        # The field is the one that changes when the byte does.
        changed = parsed[data[:offset] + bytes((data[offset] ^ 1,)) + data[offset + 1 :]]
        found = _changes(plain, changed, ())
        path, bit = found[0] if len(found) == 1 else ((), 0)
        if plain is None or bit.bit_count() != 1 or not _is_value(plain, path, parsed):
            raise Unsettled(byte)
        action = _with_byte(action, path, bit.bit_length() - 1, byte)
    return action


def _number(value: Any) -> Any:
    return int.from_bytes(value, "little") if isinstance(value, bytes) and len(value) == 4 else value


def _changes(old: Any, new: Any, path: Path) -> list[tuple[Path, int]]:
    """Each number that differs, with the bits that do; or 0 for those, where it is not a number."""
    old, new = _number(old), _number(new)
    if old == new:
        return []
    if isinstance(old, tuple | bytes) and type(old) is type(new) and len(old) == len(new):
        steps = getattr(old, "_fields", range(len(old)))
        return [each for step, a, b in zip(steps, old, new, strict=True) for each in _changes(a, b, (*path, step))]
    return [(path, old ^ new if isinstance(old, int) and isinstance(new, int) else 0)]


def _is_value(action: Action, path: Path, parsed: Parsed) -> bool:
    name = next((step for step in reversed(path) if isinstance(step, str)), "")
    match action, path:
        case Assign(right=right), _:
            return name == "data" and right != SPECIAL
        case Skip(variable=variable, condition=condition), _:
            names_something = (
                variable in (LoadVariable.GRF_ID, LoadVariable.FEATURE_BITS, LoadVariable.TEST_RESULTS)
                or condition > Condition.GREATER
            )
            return name == "value" and not names_something
        case Properties(feature=feature, properties=properties), ("properties", int(index), "values", _):
            row = parsed.properties.row(feature, properties[index].number)
            is_item_label = row is not None and row.wire is Wire.LABEL and feature != FeatureId.GLOBALVARS
            return row is not None and row.wire in WIRE_SIZES and not is_item_label
        case Properties(feature=feature, properties=properties), ("properties", int(index), "values", _, _):
            return parsed.properties.row(feature, properties[index].number) is SNOW_LINE
        case SpriteLayout(), _:
            return name == "image"
        case Production(version=version), _:
            return version == CONSTANT_AMOUNTS and name in ("value", "again")
    return isinstance(action, Switch | RandomSwitch) and name in _OF_SWITCHES


def _with_byte(value: Any, path: Path, shift: int, byte: Symbolic) -> Any:
    if not path:
        number = _number(value)
        return with_field(number & ALL_ONES if isinstance(number, int) else number, shift, 0xFF, byte)
    step, rest = path[0], path[1:]
    if isinstance(step, str):
        return value._replace(**{step: _with_byte(getattr(value, step), rest, shift, byte)})
    return (*value[:step], _with_byte(value[step], rest, shift, byte), *value[step + 1 :])
