"""The state of one round of lifting, shared by the parts that write statements."""

from collections.abc import Sequence

from nfogen.decompiler.analysis.flow import Flow
from nfogen.decompiler.analysis.graph import Graph
from nfogen.decompiler.analysis.jumps import Jumps
from nfogen.decompiler.analysis.machine import Machine
from nfogen.decompiler.analysis.records import Unit
from nfogen.decompiler.emit.sprites import Gallery
from nfogen.decompiler.expressions.built_ins import Vocabulary
from nfogen.decompiler.expressions.printer import Wording
from nfogen.decompiler.header import fits_a_block, header_units
from nfogen.decompiler.names import Names
from nfogen.decompiler.plan import Plan
from nfogen.decompiler.sounds import SoundList
from nfogen.decompiler.strings import StringTable
from nfogen.decompiler.texts import Texts
from nfogen.grf.actions.graphics import Replace, ReplaceNew
from nfogen.loader.header import Header


class Scene:
    def __init__(self, units: Sequence[Unit], jumps: Jumps, header: Header, palette: str, plan: Plan) -> None:
        self.header = header
        self.plan = plan
        self.names = Names()
        self.header_entries = {unit.entry for unit in header_units(units)}
        if self.header_entries & plan.kept or not fits_a_block(header, units):
            plan.kept |= self.header_entries
        else:
            self.names.add_settings(header)
        self.vocabulary = Vocabulary(header)
        self.wording = Wording(self.names, self.vocabulary)
        size = plan.size
        self.flow = Flow(units, jumps, plan, Machine(plan, self.vocabulary))
        self.is_settled = plan.size == size  # Otherwise the steps came from a plan that has changed since.
        steps = self.flow.steps
        self.graph = Graph(steps, plan.kept)
        self.sounds = SoundList(steps, plan.kept, self.graph.raw)
        self.strings = StringTable(steps, plan.kept, self.graph.raw)
        self.texts = Texts(self.names)
        replaced = [unit.payload for unit in units if isinstance(unit.action, Replace | ReplaceNew)]
        self.gallery = Gallery([*(part.sprites for part in self.graph.sets), *replaced], self.names, palette)
        self.item_titles: dict[str, str] = {}  # By the item's name in the source.
        self.trams: set[int] = set()  # The road vehicles that are trams.
