"""Turns a property's written value into what its rows in `spec/` store."""

from functools import cache

from nfogen.compiler.context import Context
from nfogen.compiler.expressions.checks import constant, dword, four_bytes, load_time, zero_ended
from nfogen.compiler.expressions.functions import BYTE, steps, within
from nfogen.compiler.expressions.operators import combine
from nfogen.compiler.expressions.values import Number, String, Value
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.properties import Stored
from nfogen.spec import units
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import ANIMATION_FRAMES, FULL_LENGTH, WIRE_MAX_ITEMS, WIRE_SIZES, Feature, Kind, Property, Wire
from nfogen.spec.units import RAW_UNIT, UNITS, Unit
from nfogen.syntax import ast

NUMBER_SIZES = WIRE_SIZES | {Wire.EXTENDED_BYTE: 2}  # The most bytes that a number can take.
Prepared = Number | Stored


@cache
def rows_by_name(feature: int) -> dict[str, list[Property]]:
    rows = ITEM_FEATURES[feature].properties
    return {name: [row for row in rows if row.name == name] for name in {row.name: None for row in rows} if name}


def shortening(length: Value, at: int) -> Number:
    return combine("-", FULL_LENGTH, within(length, at, "`length`", range(1, FULL_LENGTH + 1)), at)


class Conversion:
    """Turns a written value into what one row stores, or into None if that row is not written."""

    def __init__(self, context: Context, feature: Feature, row: Property, field: ast.Field) -> None:
        self._context = context
        self._feature = feature
        self._row = row
        self._field = field
        self._at = field.value.at
        self._steps_per_kmh = context.target.rules.steps_per_kmh_for(feature, row)

    def of(self, value: Value) -> Prepared | None:
        row, kind, at, unit = self._row, self._row.value.kind, self._at, self._field.unit
        if unit and unit != RAW_UNIT and UNITS[unit].quantity != row.value.quantity:
            fitting = [name for name, each in UNITS.items() if each.quantity == row.value.quantity]
            hint = f"Use {', '.join(fitting)} or {RAW_UNIT}." if fitting else "Remove the unit."
            raise SourceError(f"`{row.name}` cannot be given in {unit}", at, hint)
        if kind is Kind.ZERO:
            return 0
        if row.value.for_several is not None:
            entries: list[Value] = value if isinstance(value, list) else [value]
            if row.value.for_several != (len(entries) != 1):
                return None
            value = entries if row.value.for_several else entries[0]
        if kind in (Kind.TILE_LAYOUTS, Kind.PLATFORM_LAYOUTS, Kind.CARGO_AMOUNTS):
            return self._nested_list(value)
        if row.wire in WIRE_MAX_ITEMS:
            return self._list(value)
        if kind is Kind.TEXT:
            return zero_ended(value, at, "the label")
        if kind is Kind.LABEL and isinstance(value, str | int):
            label = four_bytes(value, at) if isinstance(value, str) else value.to_bytes(4, "little", signed=True)
            self._context.type_slots.add_label(self._feature, label, self._field.at)
            return dword(label)
        if kind in (Kind.STRING, Kind.NAME) and isinstance(value, String):
            self._context.languages.check(value)
            return value
        if kind is Kind.NAME or (kind is Kind.STRING and isinstance(value, str)):
            raise SourceError(f"`{row.name}` must be a string from a language file", at, "Write `string(STR_NAME)`.")
        if isinstance(value, String):
            raise SourceError(f"`{row.name}` takes a number, not a string", at, "Check the property's name.")
        if kind in (Kind.BYTE_PAIR, Kind.ANIMATION) and (unit != RAW_UNIT or isinstance(value, list)):
            return self._pair(value)
        if row.value.padding is not None and isinstance(value, list):
            count = len(row.value.packed) or 2
            value = [*value, *[row.value.padding] * (count - len(value))]
        if kind is Kind.PACKED and (unit != RAW_UNIT or isinstance(value, list)):
            return self._packed(value)
        if row.value.first_bit:
            allowed = range(1 << 8 * NUMBER_SIZES[row.wire] + row.value.first_bit)
            return combine(">>", within(load_time(value, at), at, f"`{row.name}`", allowed), row.value.first_bit, at)
        if row.value.element is not None:
            elements = value if isinstance(value, list) and len(value) == 2 else [value]
            return self._number(elements[row.value.element]) if row.value.element < len(elements) else None
        if row.value.bits:
            return self._bits(value)
        if row.value.is_shortfall:
            return self._shortfall(value)
        return self._number(shortening(value, at) if kind is Kind.SHORTENING else value)

    def _scaled(self, value: Value) -> Number:
        """A written value in the row's steps, whatever its size."""
        unit = UNITS[self._field.unit] if self._field.unit else None
        if isinstance(value, int | float):
            return units.to_steps(value, self._steps_per_base(unit), unit) if value >= 0 else -1
        return self._computed(load_time(value, self._at), unit)

    def _bits(self, value: Value) -> Number:
        """This row's share of a number that several rows store."""
        name, meaning, whole = self._row.name, self._row.value, self._scaled(value)
        largest = sum(row.value.bits for row in rows_by_name(self._feature.number)[name])
        if isinstance(whole, int) and whole not in meaning.values:
            if meaning.names or not 0 <= whole <= largest:
                allowed = f"one of `{meaning.names}*`" if meaning.names else f"from 0 to {largest}"
                raise SourceError(f"`{name}` must be {allowed}", self._at, "The GRF cannot store this value.")
            if meaning.shift:
                message = f"the game drops the high byte of a `{name}` above {meaning.values[-1]}"
                self._context.problems.warn(message, self._at, f"It takes {whole & 0xFF}. A callback can give more.")
        return steps(whole, self._at, ("&", meaning.bits), (">>", meaning.shift))

    def _shortfall(self, value: Value) -> Number:
        whole, largest = self._scaled(value), (1 << 8 * NUMBER_SIZES[self._row.wire]) - 1
        if isinstance(whole, int) and not 0 <= whole <= largest:
            raise SourceError(f"`{self._row.name}` must be from 0 to 1", self._at, "Write a half as `0.5`.")
        return combine("-", largest, whole, self._at)

    def _pair(self, value: Value) -> Number:
        """The two bytes of `[first, second]` as one word."""
        row, at, is_animation = self._row, self._at, self._row.value.kind is Kind.ANIMATION
        if not isinstance(value, list) or len(value) != 2:
            raise SourceError(f"`{row.name}` must be a list of two numbers", at, row.doc)
        first, second = (load_time(each, at) for each in value)
        if is_animation:
            low = combine("-", within(second, at, "the number of frames", ANIMATION_FRAMES), 1, at)
            high = within(first, at, "the first number, which says whether it loops,", range(2))
        else:
            low, high = (within(each, at, f"each number of `{row.name}`", BYTE) for each in (first, second))
        return steps(high, at, ("<<", 8), ("|", combine("&", low, 0xFF, at)))

    def _nested_list(self, value: Value) -> Stored:
        from nfogen.compiler.lower import tile_lists  # No road set has these.

        if self._row.value.kind is Kind.TILE_LAYOUTS:
            return tile_lists.tile_layouts(self._context, self._row, self._field.value)
        if self._row.value.kind is Kind.PLATFORM_LAYOUTS:
            return tile_lists.platform_layouts(self._context, value, self._at)
        return tile_lists.cargo_amounts(self._row, value, self._at)

    def _packed(self, value: Value) -> Number:
        row, at, count = self._row, self._at, self._row.value.packed[-1].entry + 1
        if not isinstance(value, list) or len(value) != count:
            raise SourceError(f"`{row.name}` must be a list of {count} numbers", at, row.doc)
        packed: Number = 0
        times = row.value.steps_per_base[0]
        value = [int(each * times) if times > 1 and isinstance(each, int | float) else each for each in value]
        for part in row.value.packed:
            entry = within(
                load_time(value[part.entry], at), at, f"number {part.entry + 1} of `{row.name}`", part.allowed
            )
            bits = steps(entry, at, ("-", part.minus), ("&", part.mask), ("<<", part.shift))
            packed = combine("|", packed, bits, at)
        return packed

    def _list(self, value: Value) -> tuple[int, ...] | tuple[bytes, ...]:
        row, expr = self._row, self._field.value
        if not isinstance(value, list):
            raise SourceError(f"`{row.name}` must be a list", self._at, "Write `[first, second]`.")
        if len(value) > WIRE_MAX_ITEMS[row.wire]:
            message = f"`{row.name}` can have at most {WIRE_MAX_ITEMS[row.wire]} entries, not {len(value)}"
            adds_up = row.value.kind is Kind.LABELS
            hint = "Set the property a second time: label lists add up." if adds_up else "Shorten the list."
            raise SourceError(message, self._at, hint)
        if row.mapped_as and len(value) != row.value.entries:
            message = f"`{row.name}` needs {row.value.entries} entries, not {len(value)}"
            raise SourceError(message, self._at, "Give one for each view.")
        places = [item.at for item in expr.items] if isinstance(expr, ast.Array) else [self._at] * len(value)
        items = list(zip(value, places, strict=True))
        if row.value.kind is Kind.LABELS:
            return tuple(four_bytes(item, at) for item, at in items)
        if row.value.kind is Kind.LABEL_INDICES:
            return tuple(self._context.resolver.table_index(row.value.table, item, at) for item, at in items)
        what = f"a {row.value.table}" if row.value.table else "an entry"
        allowed = range(0x10000 if row.wire is Wire.WORD_LIST else 0x100)
        return tuple(constant(item, at, what, allowed) for item, at in items)

    def _number(self, value: Value) -> Number | None:
        meaning, largest = self._row.value, (1 << 8 * NUMBER_SIZES[self._row.wire]) - 1
        unit = UNITS[self._field.unit] if self._field.unit else None
        if not isinstance(value, int | float):
            if self._row.wire is Wire.EXTENDED_BYTE:  # Its size depends on its value, so Action 6 cannot fill it.
                return constant(value, self._at, f"`{self._row.name}`")
            computed = self._computed(load_time(value, self._at), unit)
            if meaning.coarser_by > 1 or meaning.only_above:
                return None
            return combine("min", computed, largest, self._at) if meaning.saturates else computed
        if meaning.kind is Kind.FLAGS and value < 0 and not isinstance(self._field.value, ast.Number):
            value = int(value) & largest  # `~bitmask(...)` sets bits beyond the property's own.
        whole = self._constant(0 if value < 0 and meaning.is_never_negative and unit is None else value, unit, largest)
        if meaning.saturates:
            return min(whole, largest)
        whole = -(-whole // meaning.coarser_by)
        if meaning.only_above and whole <= meaning.only_above:
            return None
        if meaning.coarser_by > 1 and whole * meaning.coarser_by <= largest:
            return None
        if whole > largest == 0xFFFFFFFF:  # nmlc takes it, and sets have `prospect_chance: 10`.
            message = f"`{self._row.name}` does not fit in 32 bits, and is stored as {whole & largest}"
            self._context.problems.warn(message, self._at, self._row.doc)
            whole &= largest
        self._check(whole, largest, value)
        return whole

    def _steps_per_base(self, unit: Unit | None) -> tuple[int, int]:
        if unit is UNITS[RAW_UNIT]:
            return 1, 1
        is_speed = self._row.value.kind is Kind.SPEED
        return units.speed_steps_per_base(self._steps_per_kmh) if is_speed else self._row.value.steps_per_base

    def _constant(self, value: float, unit: Unit | None, largest: int) -> int:
        if value < 0 and not self._row.value.signed and largest < 0xFFFFFFFF:
            self._check(-1, largest, value)
        if value < 0 and not self._row.value.signed and self._steps_per_base(unit) != (1, 1):
            raise SourceError(f"`{self._row.name}` cannot be negative", self._at, self._row.doc)
        whole = units.to_steps(value, self._steps_per_base(unit), unit)
        if unit and unit.quantity == "speed" and whole < 1 << 20:
            return units.speed_steps(value, self._steps_per_kmh, unit)
        is_rounded = value >= 0 or (self._row.value.signed and unit is not UNITS[RAW_UNIT])
        return whole if is_rounded else int(value)

    def _computed(self, value: Number, unit: Unit | None) -> Number:
        times, divisor = units.scale(self._steps_per_base(unit), unit)
        rounded = steps(value, self._at, ("*", times), ("+", divisor // 2), ("/", divisor))
        if not (self._context.options.exact_units and unit and unit.quantity == "speed") or self._steps_per_kmh < 1:
            return rounded
        # What `speed_steps` finds for a constant: the nearest number that the game shows as the written figure.
        times, divisor = units.display_scale(unit)

        def lowest_showing(extra: int) -> Number:
            scaled = ("*", divisor), ("+", extra * divisor + times - 1), ("/", times)
            return steps(value, self._at, *scaled, ("*", int(self._steps_per_kmh)))

        highest = combine("-", lowest_showing(1), 1, self._at)
        return steps(rounded, self._at, ("min", highest), ("max", lowest_showing(0)))

    def _check(self, whole: int, largest: int, written: float) -> None:
        row, rules = self._row, self._context.target.rules
        lowest = -(largest + 1) // 2 if row.value.signed or largest == 0xFFFFFFFF else 0
        if not lowest <= whole <= largest:
            given = f"{written:.10g} {self._field.unit or ''}".strip()
            stored_as = f" (stored as {whole})" if whole != written and written >= 0 else ""
            message = f"`{row.name}` must be from {lowest} to {largest}, not {given}{stored_as}"
            raise SourceError(message, self._at, f"The game keeps it in {largest.bit_length()} bits.")
        if row.is_ignored(whole):
            message = f"JGRPP ignores the value {whole} of `{row.name}`"
            self._context.problems.warn(message, self._at, f"Use one of `{row.value.names}*`.")
        if row.value.kind is Kind.FLAGS and not rules.has_flags(self._feature, whole):
            self._context.target.refuse(f"bit {whole.bit_length() - 1} of `{row.name}`", self._at)
