"""The properties that switch callbacks on. NML cannot set them: a compiler works them out from `graphics`."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.actions.properties import Properties
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.features.globalvars import ENGINE_OVERRIDE, GLOBALS


class FlagByte(NamedTuple):
    """One of the properties that hold the flags, of one item."""

    feature: int
    item: int
    number: int


class _FlagValue(NamedTuple):
    step: FlowStep
    bits: int | None  # None if it is computed.


class CallbackFlags:
    """Pairs each value of such a property with the Action 3 whose `graphics` block stands for it."""

    def __init__(self, steps: Sequence[FlowStep], raw_entries: Mapping[int, str]) -> None:
        self._raw_entries = raw_entries
        self._values: dict[FlagByte, list[_FlagValue]] = {}
        self._roots: dict[tuple[int, int], list[FlowStep]] = {}
        self._changes_other_grf = False
        for step in steps:
            if isinstance(step.action, Graphics):
                for item in step.action.ids:
                    self._roots.setdefault((step.action.feature, item), []).append(step)
            elif isinstance(step.action, Properties):
                self._add_values(step, step.action)

    def _add_values(self, step: FlowStep, action: Properties) -> None:
        numbers = ITEM_FEATURES[action.feature].callback_flags if action.feature in ITEM_FEATURES else ()
        for each in action.properties:
            self._changes_other_grf |= (action.feature, each.number) == (GLOBALS.number, ENGINE_OVERRIDE.number)
            for item, bits in enumerate(each.values, action.first) if each.number in numbers else ():
                value = _FlagValue(step, bits if isinstance(bits, int) else None)
                self._values.setdefault(FlagByte(action.feature, item, each.number), []).append(value)

    def is_left_to_graphics(self, byte: FlagByte, step: FlowStep) -> bool:
        """Whether the value that this step gives can be left out."""
        values = self._values[byte]
        if all(each.bits == 0 for each in values) and not self._changes_other_grf:
            return True
        roots = (root for root in self._roots.get((byte.feature, byte.item), ()) if root.entry not in self._raw_entries)
        return any((own := self._paired(byte, root)) and own.step is step for root in roots)

    def why_raw(self, byte: FlagByte) -> str:
        """Why a value cannot be left out. Raw graphics need theirs, and so share their reason."""
        reasons = (self._raw_entries.get(root.entry) for root in self._roots.get((byte.feature, byte.item), ()))
        return next(filter(None, reasons), "no `graphics` block stands for these callback flags")

    def ever_set(self, byte: FlagByte) -> int:
        """All bits that may be set at some time."""
        bits = 0xFF if self._changes_other_grf else 0
        for each in self._values.get(byte, ()):
            bits |= 0xFF if each.bits is None else each.bits
        return bits

    def wanted(self, byte: FlagByte, root: FlowStep, compiled: int) -> int | None:
        """The value that must hold after a `graphics` block for which a compiler writes `compiled`, if one must."""
        if own := self._paired(byte, root):
            return own.bits
        if not compiled:
            return None
        earlier = [each for each in self._values.get(byte, ()) if each.step.entry < root.entry]
        if not earlier and not self._changes_other_grf:
            return 0
        if not earlier or earlier[-1].bits is None or not set(earlier[-1].step.guard) <= set(root.guard):
            raise Inexpressible("`graphics` would replace callback flags that depend on a condition or on another GRF")
        return earlier[-1].bits

    def _paired(self, byte: FlagByte, root: FlowStep) -> _FlagValue | None:
        """The last value since the item's previous Action 3, or the only one after its last."""
        entries = [each.entry for each in self._roots[byte.feature, byte.item]]
        previous = max((entry for entry in entries if entry < root.entry), default=0)
        values = [each for each in self._values.get(byte, ()) if each.step.entry > previous]
        near = [each for each in values if each.step.entry < root.entry]
        if not near and len(values) == 1 and root.entry == entries[-1]:
            near = values
        fits = near and near[-1].bits is not None and set(near[-1].step.guard) == set(root.guard)
        return near[-1] if fits else None
