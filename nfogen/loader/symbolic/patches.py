"""Records that Action 6 has patched with values that are not known."""

from collections.abc import Mapping
from typing import Any

from nfogen.chains.formulas import Symbolic, with_field
from nfogen.grf.actions import Action
from nfogen.grf.actions.control import Assign, Skip
from nfogen.grf.actions.groups import RandomSwitch, Switch
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.actions.properties import Properties
from nfogen.spec.features import FeatureId
from nfogen.spec.operations import SPECIAL, Condition, LoadVariable
from nfogen.spec.rows import WIRE_SIZES, Wire

Path = tuple[str | int, ...]  # From an action down to one of its numbers, by field names and indices.

_OF_SWITCHES = frozenset(("mask", "add", "divisor", "low", "high", "result", "default", "results"))


def with_formulas(data: bytes, patched: Mapping[int, Symbolic], parsed: Parsed) -> tuple[Any, int | None]:
    """A record's action, with formulas in the fields that these bytes are part of.

    If a byte decides more than a value, such as which parameter is read, its offset comes back too.
    """
    plain = action = parsed[data]
    for offset, byte in patched.items():
        # The field is the one that changes when the byte does.
        changed = parsed[data[:offset] + bytes((data[offset] ^ 1,)) + data[offset + 1 :]]
        found = _changes(plain, changed, ())
        path, bit = found[0] if len(found) == 1 else ((), 0)
        if plain is None or bit.bit_count() != 1 or not _is_value(plain, path, parsed):
            return None, offset
        action = _with_byte(action, path, bit.bit_length() - 1, byte)
    return action, None


def _number(value: Any) -> Any:
    return int.from_bytes(value, "little") if isinstance(value, bytes) and len(value) == 4 else value


def _changes(old: Any, new: Any, path: Path) -> list[tuple[Path, int]]:
    """Each number that differs, with the bits that do; or 0 for those, where it is not a number."""
    old, new = _number(old), _number(new)
    if old == new:
        return []
    if isinstance(old, tuple) and type(old) is type(new) and len(old) == len(new):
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
    return isinstance(action, Switch | RandomSwitch) and name in _OF_SWITCHES


def _with_byte(value: Any, path: Path, shift: int, byte: Symbolic) -> Any:
    if not path:
        return with_field(_number(value), shift, 0xFF, byte)
    step, rest = path[0], path[1:]
    if isinstance(step, str):
        return value._replace(**{step: _with_byte(getattr(value, step), rest, shift, byte)})
    return (*value[:step], _with_byte(value[step], rest, shift, byte), *value[step + 1 :])
