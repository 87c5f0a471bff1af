"""The state of one round of decompiling, which the writers of statements share."""

from collections.abc import Sequence
from functools import partial

from nfogen.decompiler.analysis.callback_flags import CallbackFlags
from nfogen.decompiler.analysis.flow import Flow
from nfogen.decompiler.analysis.graph import Graph
from nfogen.decompiler.analysis.header import header_records, why_no_block
from nfogen.decompiler.analysis.jumps import Jumps
from nfogen.decompiler.analysis.machine import Machine
from nfogen.decompiler.analysis.plan import Plan, no_items
from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.decompiler.analysis.registers import SourceRegisters
from nfogen.decompiler.emit.resources.languages import LanguageFiles
from nfogen.decompiler.emit.resources.sounds import SoundList
from nfogen.decompiler.emit.resources.sprites import SpriteWriter
from nfogen.decompiler.emit.resources.strings import NumberedStrings
from nfogen.decompiler.expressions.built_ins import ValueLimits
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import Names
from nfogen.decompiler.expressions.printer import ExpressionPrinter, number_text
from nfogen.decompiler.expressions.switch_printer import SwitchPrinter, SwitchScope
from nfogen.grf.actions.graphics import Glyphs, Replace, ReplaceNew
from nfogen.grf.actions.tile_lists import TileLayout
from nfogen.loader.header import Header
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import Feature, applies


class EmitContext:
    """The analysis of a GRF under one plan, and the names and resources made so far."""

    def __init__(self, records: Sequence[GrfRecord], jumps: Jumps, header: Header, palette: str, plan: Plan) -> None:
        self.header = header
        self.plan = plan
        self.names = Names()
        self.names.extensions = header.extensions
        self.names.masks_platform = bool(header.extensions.tests) and not plan.keeps_chunks
        self.header_entries = {record.entry for record in header_records(records)}
        earlier = (plan.raw[entry] for entry in sorted(self.header_entries) if entry in plan.raw)
        if why := next(earlier, "") or why_no_block(header, records):
            plan.raw.keep(self.header_entries, why)
        else:
            self.names.add_settings(header)
        self._registers = SourceRegisters(records)
        self.limits = ValueLimits(header)
        self.printer = ExpressionPrinter(self.names, self.limits)
        size = plan.size
        self.flow = Flow(records, jumps, plan, Machine(plan, self.limits), header.properties)
        self.is_settled = plan.size == size  # Otherwise the steps came from a plan that has changed since.
        steps = self.flow.steps
        self.graph = Graph(steps, plan)
        self.callback_flags = CallbackFlags(steps, plan.raw)
        self.sounds = SoundList(steps, plan.raw, self.graph.needed_by_raw)
        self.strings = NumberedStrings(steps, plan.raw, self.graph.needed_by_raw, header.properties)
        self.texts = LanguageFiles(self.names)
        replaced = [record.payload for record in records if isinstance(record.action, Replace | ReplaceNew | Glyphs)]
        self.sprites = SpriteWriter([*(node.sprites for node in self.graph.sets), *replaced], self.names, palette)
        self.item_titles: dict[str, str] = {}  # By the item's name in the source.
        self.item_words: dict[str, list[str]] = {}  # Those of its title, by the same name.
        self.items_named: dict[tuple[int, int], None] = {}  # Each needs an `item`, even if all else of it is raw.
        self.tile_layouts: dict[tuple[int, TileLayout], str] = {}  # Their names, by the tiles' feature too.
        self.item_bits: dict[tuple[int, int], dict[int, int]] = {}  # For each item and property, all bits ever set.

    def switch_printer(self, item: int, scope: SwitchScope) -> SwitchPrinter:
        """The printer for a switch or layout that this item reaches."""
        rows, bits = scope.feature, self.item_bits.get((scope.feature.number, item), {})
        conditions = frozenset(row.only_if for row in rows.variables if row.only_if and applies(row.only_if, bits.get))
        item_name = partial(self.item_name, rows.number)
        scope = scope._replace(
            conditions=conditions, stored=self._stored, item_name=item_name, register=self._registers.number
        )
        return SwitchPrinter(self.names, self.limits, scope)

    def _stored(self, value: int) -> str:
        """The text of a constant that goes into a register.

        A register of the text stack holds two words, and either may be a string.
        """
        words = value & 0xFFFF, value >> 16 & 0xFFFF
        texts = [self.strings.texts.get(word) for word in words]
        if not any(texts):
            return number_text(value)
        low, high = (self.texts.shared(t, "TEXT") if t else str(w) for t, w in zip(texts, words, strict=True))
        return f"({low} | ({high} << 16))" if words[1] else low

    def item_name(self, feature: int, item: int) -> str | None:
        """The name by which the source refers to an item, if the GRF has such an item."""
        if (feature, item) not in self.names.items or item >= ITEM_FEATURES[feature].ids:
            return None
        self.items_named[feature, item] = None
        return self.names.items[feature, item]

    def feature(self, number: int) -> Feature:
        """The rows of a feature that has items, with the properties that the GRF maps for itself."""
        if number not in ITEM_FEATURES:
            raise Inexpressible(no_items(number))
        return self.header.properties.feature(number)
