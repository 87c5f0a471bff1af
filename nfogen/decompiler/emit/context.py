"""The state of one round of decompiling, which the writers of statements share."""

from collections.abc import Sequence

from nfogen.decompiler.analysis.flow import Flow
from nfogen.decompiler.analysis.graph import Graph
from nfogen.decompiler.analysis.header import fits_a_block, header_records
from nfogen.decompiler.analysis.jumps import Jumps
from nfogen.decompiler.analysis.machine import Machine
from nfogen.decompiler.analysis.plan import Plan
from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.decompiler.emit.resources.languages import LanguageFiles
from nfogen.decompiler.emit.resources.sounds import SoundList
from nfogen.decompiler.emit.resources.sprites import SpriteWriter
from nfogen.decompiler.emit.resources.strings import NumberedStrings
from nfogen.decompiler.expressions.built_ins import ValueLimits
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import Names
from nfogen.decompiler.expressions.printer import ExpressionPrinter
from nfogen.grf.actions.graphics import Glyphs, Replace, ReplaceNew
from nfogen.loader.header import Header
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import Feature


class EmitContext:
    """The analysis of a GRF under one plan, and the names and resources made so far."""

    def __init__(self, records: Sequence[GrfRecord], jumps: Jumps, header: Header, palette: str, plan: Plan) -> None:
        self.header = header
        self.plan = plan
        self.names = Names()
        self.names.extensions = header.extensions
        self.names.masks_platform = bool(header.extensions.tests) and not plan.keeps_chunks
        self.header_entries = {record.entry for record in header_records(records)}
        if self.header_entries & plan.raw or not fits_a_block(header, records):
            plan.raw |= self.header_entries
        else:
            self.names.add_settings(header)
        self.limits = ValueLimits(header)
        self.printer = ExpressionPrinter(self.names, self.limits)
        size = plan.size
        self.flow = Flow(records, jumps, plan, Machine(plan, self.limits), header.properties)
        self.is_settled = plan.size == size  # Otherwise the steps came from a plan that has changed since.
        steps = self.flow.steps
        self.graph = Graph(steps, plan.raw)
        self.sounds = SoundList(steps, plan.raw, self.graph.needed_by_raw)
        self.strings = NumberedStrings(steps, plan.raw, self.graph.needed_by_raw, header.properties)
        self.texts = LanguageFiles(self.names)
        replaced = [record.payload for record in records if isinstance(record.action, Replace | ReplaceNew | Glyphs)]
        self.sprites = SpriteWriter([*(node.sprites for node in self.graph.sets), *replaced], self.names, palette)
        self.item_titles: dict[str, str] = {}  # By the item's name in the source.
        self.item_bits: dict[tuple[int, int], dict[int, int]] = {}  # For each item and property, all bits ever set.

    def feature(self, number: int) -> Feature:
        """The rows of a feature that has items, with the properties that the GRF maps for itself."""
        if number not in ITEM_FEATURES:
            raise Inexpressible
        return self.header.properties.feature(number)
