"""A GRF as records: each action with the sprites or sounds that it announces."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from construct import ConstructError

from nfogen.decompiler.expressions.algebra import operate
from nfogen.decompiler.expressions.expr import Inexpressible, Value
from nfogen.grf.actions import Action, announced, parse_action
from nfogen.grf.actions.control import Patch
from nfogen.grf.actions.graphics import Graphics, Sounds
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.actions.properties import Properties, PropertyTable
from nfogen.grf.content import SOUND, Content, count_record
from nfogen.grf.fields import FormatError
from nfogen.nfo.index import pseudo_sprites, read_header
from nfogen.syntax.lexer import to_int32

_MARKERS = 120
_ODD_PATCH = "an Action 6 changes a part of the record that NML cannot compute"
# The fields for which NML takes an expression.
_COMPUTED_FIELDS = (
    *("PropertyValues.values", "ReplaceBlock.first", "Message.severity", "LayerGroup.group", "Graphics.default"),
    *("Term.mask", "Term.add", "Term.divisor", "Range.result", "Range.low", "Range.high", "Switch.default"),
    *("RandomSwitch.results", "LayoutSprite.image"),
)


class GrfRecord(NamedTuple):
    """An action with the sprites or sounds that it announces.

    `entry` is its place in the GRF. A malformed record has no `action`; a stray sprite has no `data` either.
    """

    entry: int
    data: bytes
    action: Action | None
    payload: Sequence[Content] = ()

    @property
    def end(self) -> int:
        return self.entry + bool(self.data) + len(self.payload)

    @property
    def items(self) -> list[tuple[int, int]]:
        """The feature and ID of each item that it gives properties or graphics to."""
        match action := self.action:
            case Properties():
                return [(action.feature, item) for item in range(action.first, action.first + action.ids)]
            case Graphics():
                return [(action.feature, item) for item in action.ids]
        return []


class Patched(NamedTuple):
    """In place of a field of an action: Action 6 writes this value into its first `size` bytes."""

    value: Value
    size: int


def has_count(contents: Sequence[Content]) -> bool:
    return isinstance(contents[0], bytes) and len(contents[0]) == len(count_record(0))


def read_records(contents: Sequence[Content], parsed: Parsed) -> list[GrfRecord]:
    """The records of a GRF, read under its own table of properties."""
    parsed = parsed.under(read_header(pseudo_sprites(contents)).properties)
    records = [] if has_count(contents) else [GrfRecord(0, b"", None, contents[:1])]
    entry = 1
    while entry < len(contents):
        data = contents[entry]
        if isinstance(data, bytes) and data:
            action = parsed[data]
            payload = contents[entry + 1 : entry + 1 + (0 if action is None else announced(action))]
            records.append(GrfRecord(entry, data, action, payload))
        else:
            records.append(GrfRecord(entry, b"", None, [data]))
        entry = records[-1].end
    return records


def with_sounds(contents: Sequence[Content], parsed: Parsed) -> list[Content]:
    """The entries, with sounds as `Sound`.

    Container 1 keeps its sounds among the records, where container 2 does not look.
    """
    changed = list(contents)
    for record in read_records(contents, parsed):
        for entry, data in enumerate(record.payload if isinstance(record.action, Sounds) else (), record.entry + 1):
            try:
                changed[entry] = SOUND.parse(data) if isinstance(data, bytes) else data
            except ConstructError:
                continue
    return changed


def field_value(field: int | Patched, size: int) -> Value:
    """What a field of this many bytes holds. NML cuts a computed value to the field's size too."""
    if not isinstance(field, Patched):
        return to_int32(field)
    return field.value if field.size == size else operate("&", field.value, (1 << 8 * field.size) - 1)


def with_patches(data: bytes, patch: Patch, values: Mapping[int, Value], properties: PropertyTable) -> Any:
    """The action, with a `Patched` for each field that the patch writes.

    Only the definitions know the layout. So the record is read twice, with two different marks in each patched place.
    """
    first, second = bytearray(data), bytearray(data)
    marked: dict[tuple[bytes, bytes], Patched] = {}
    for number, (parameter, size, offset, adds) in enumerate(patch.changes):
        if not 0 < size <= 4 or offset + size > len(data) or number >= _MARKERS**2:
            raise Inexpressible(_ODD_PATCH)
        place = slice(offset, offset + size)
        first[place], second[place] = bytes([1 + number % _MARKERS] * size), bytes([0x80 + number // _MARKERS] * size)
        added = to_int32(int.from_bytes(data[place], "little")) if adds else 0
        marked[bytes(first[place]), bytes(second[place])] = Patched(operate("+", values[parameter], added), size)
    try:
        action = _merged(parse_action(bytes(first), properties), parse_action(bytes(second), properties), marked)
    except FormatError:
        raise Inexpressible(_ODD_PATCH) from None
    if marked:
        raise Inexpressible(_ODD_PATCH)
    return action


def _merged(first: Any, second: Any, marked: dict[tuple[bytes, bytes], Patched], field: str = "") -> Any:
    if first == second:
        return first
    if type(first) is type(second) and isinstance(first, tuple) and len(first) == len(second):
        fields = [f"{type(first).__name__}.{name}" for name in getattr(first, "_fields", ())] or [field] * len(first)
        parts = zip(first, second, fields, strict=True)
        return tuple.__new__(type(first), [_merged(one, other, marked, name) for one, other, name in parts])
    if type(first) is type(second) and isinstance(first, int | bytes) and field in _COMPUTED_FIELDS:
        one, other = (each if isinstance(each, bytes) else each.to_bytes(4, "little") for each in (first, second))
        if len(one) == 4 and (found := marked.pop((one.rstrip(b"\0"), other.rstrip(b"\0")), None)):
            return found
    raise Inexpressible(_ODD_PATCH)


def patches_in(value: object) -> list[Patched]:
    if isinstance(value, Patched):
        return [value]
    return [found for each in value for found in patches_in(each)] if isinstance(value, tuple) else []
