"""Action 3 as a `graphics` or `livery_override` block, which must switch on the same callbacks as the GRF."""

from collections.abc import Callable, Iterator, Sequence

from nfogen.decompiler.analysis.callback_flags import FlagByte
from nfogen.decompiler.analysis.entries import DEFAULT, GraphicsEntry
from nfogen.decompiler.analysis.graph import GraphNode
from nfogen.decompiler.emit.blocks import Statement, aligned, block
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.emit.statements.properties import item_head, raw_property
from nfogen.grf.actions.properties import PropertyValues
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import Callback, Purchase
from nfogen.spec.variables import CARGO

_SWITCHED_OFF = "// The GRF answers this callback but never switches it on, so the game does not ask. NML would."
_OTHER_FLAGS = "the GRF switches on other callbacks than its `graphics` block does"


class GraphicsBlock:
    """Writes one item's part of an Action 3. `text_of` gives what an entry leads to."""

    def __init__(
        self, context: EmitContext, root: GraphNode, item: int, text_of: Callable[[GraphicsEntry], str]
    ) -> None:
        self._context = context
        self._step = root.step
        self._feature = ITEM_FEATURES[root.feature]
        self._item = item
        self._text_of = text_of
        self._bytes = [FlagByte(root.feature, item, number) for number in self._feature.callback_flags]

    def statements(self, entries: Sequence[GraphicsEntry], owner: int) -> Iterator[Statement]:
        """The block, inside the item `owner`. Flags that it would get wrong follow it, raw."""
        context, step = self._context, self._step
        dead = [entry for entry in entries if entry.callback and self._is_switched_off(entry)]
        live = [entry for entry in entries if entry not in dead]
        wanted = {byte: context.callback_flags.wanted(byte, step, self._compiled(live, byte)) for byte in self._bytes}
        for byte, bits in wanted.items():
            live += self._through_default(live, byte.number, (bits or 0) & ~self._compiled(live, byte))
        lines = aligned([self._field(entry) for entry in live if not _goes_without_saying(entry, live)])
        for entry in dead:
            lines += [_SWITCHED_OFF, f"// {aligned([self._field(entry)])[0]}"]
        head = "graphics"
        if step.action.livery_override:
            head = f"livery_override({context.item_name(self._feature.number, self._item)})"
        yield Statement(step.entry, step.guard, block(head, lines), (item_head(context, self._feature.number, owner),))
        for byte, bits in wanted.items():
            compiled = self._compiled(live, byte)
            if bits is not None and (bits != compiled or (not bits and context.callback_flags.ever_set(byte))):
                yield raw_property(context, step, self._item, PropertyValues(byte.number, (bits,)), _OTHER_FLAGS)

    def _field(self, entry: GraphicsEntry) -> tuple[str, str]:
        cargo = self._context.names.table_entry(CARGO, entry.key) if isinstance(entry.key, int) else None
        return cargo or str(entry.key), self._text_of(entry)

    def _rows(self, entry: GraphicsEntry) -> list[Callback]:
        return [row for row in self._feature.callbacks if row.name == entry.key]

    def _is_switched_off(self, entry: GraphicsEntry) -> bool:
        flags = self._context.callback_flags
        ever_on = [
            row for byte in self._bytes for row in self._feature.callbacks_flagged(byte.number, flags.ever_set(byte))
        ]
        return all(row.flag is not None and row not in ever_on for row in self._rows(entry))

    def _compiled(self, entries: Sequence[GraphicsEntry], byte: FlagByte) -> int:
        """The value that a compiler gives to a property of flags, for these entries."""
        flags = {row.flag for entry in entries for row in self._rows(entry) if row.flag is not None}
        return sum(1 << flag for flag in flags) >> 8 * self._bytes.index(byte) & 0xFF

    def _through_default(self, entries: Sequence[GraphicsEntry], number: int, bits: int) -> list[GraphicsEntry]:
        """Entries that switch callbacks on, and lead where these go anyway: to the only layer."""
        layers = [entry for entry in entries if entry.callback is None]
        if [entry.key for entry in layers] != [DEFAULT]:
            return []
        rows = {row.flag: row for row in reversed(self._feature.callbacks_flagged(number, bits))}
        added = [GraphicsEntry(row.name, layers[0].result, row) for row in reversed(rows.values())]
        return [entry for entry in added if all(entry.key != each.key for each in entries)]


def _goes_without_saying(entry: GraphicsEntry, entries: Sequence[GraphicsEntry]) -> bool:
    callbacks = [each.callback for each in entries if each.callback]
    needing = [row for row in callbacks if entry.key == DEFAULT or row.purchase is Purchase.ONLY]
    return entry.is_implied and bool(needing)
