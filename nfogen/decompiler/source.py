"""From a GRF's units to the files of a project, for one choice of the records that stay raw."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from nfogen.decompiler import commands, properties
from nfogen.decompiler.analysis.flow import Step
from nfogen.decompiler.analysis.jumps import Jumps
from nfogen.decompiler.analysis.records import Unit
from nfogen.decompiler.emit.context import Scene
from nfogen.decompiler.emit.naming import saved_name, survey
from nfogen.decompiler.expressions.expr import VARIABLE, Expr, Unliftable, Value
from nfogen.decompiler.graphics import GraphicsWriter
from nfogen.decompiler.header import grf_block, read_header
from nfogen.decompiler.plan import Plan
from nfogen.decompiler.raw import RawWriter
from nfogen.decompiler.sounds import is_about_sounds
from nfogen.decompiler.statement import Statement
from nfogen.decompiler.strings import has_ids
from nfogen.decompiler.tables import lift_globals
from nfogen.decompiler.tree import Node, Printer, regroup, statements_in
from nfogen.grf.actions.control import Assign, Deactivate, Skip
from nfogen.grf.actions.graphics import Replace, ReplaceNew, SpriteSets
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Identity, Message, Strings
from nfogen.grf.content import Content
from nfogen.sheets.pack import SheetPacker
from nfogen.spec.describe import quoted
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.features.globalvars import GLOBALS

MAIN = "main.nml"
_MAX_ROUNDS = 24
_RAW = ("raw",)
_INTRODUCTION = f"// Decoded by nfogen. Build it with `nfogen compile {MAIN}`."
_UNUSED = "// Nothing in the GRF uses these sprite sets."


class Project(NamedTuple):
    files: dict[str, bytes]
    raw_records: int
    raw_blocks: int


def write_project(contents: Sequence[Content], units: Sequence[Unit], palette: str, kept: Iterable[int]) -> Project:
    """Raises `Unliftable` if the rounds do not settle, and `FormatError` for a damaged sprite."""
    plan, jumps, header = Plan(kept), Jumps(units), read_header(units)
    for _ in range(_MAX_ROUNDS):
        scene = Scene(units, jumps, header, palette, plan)
        if not scene.is_settled:
            continue
        size = plan.size
        lifter = _Lifter(scene)
        nodes = _regrouped(scene, lifter.statements())
        unused = list(lifter.graphics.unused_sets())
        if plan.size == size:
            return _project(scene, nodes, unused, contents, palette)
    raise Unliftable


def _regrouped(scene: Scene, statements: list[Statement]) -> list[Node]:
    """Saving a value adds a statement, which may part a branch whose condition must then be saved too."""
    history, placed = scene.flow.history, 0

    def as_of(condition: Value, first: int, last: int) -> Value:
        """nmlc tests a parameter again for each part of a branch, so it must not change in between."""
        return history.as_of(condition, last if scene.wording.tests_in_place(condition) else first)

    while True:
        nodes = regroup(statements, as_of)
        if placed == len(history.saved):
            return nodes
        for leaf, number in list(history.saved.items())[placed:]:
            index, guard = history.place_to_save(leaf, statements)
            line = f"{saved_name(scene, leaf, number)} = {scene.wording.text(leaf)};"
            statements.insert(index, Statement(statements[index].entry, guard, [line]))
            placed += 1


def _project(scene: Scene, nodes: list[Node], unused: list[str], contents: Sequence[Content], palette: str) -> Project:
    with SheetPacker("gfx/raw", palette) as packer:
        raw = RawWriter(contents, packer)
        printer = Printer(scene.wording, lambda each: raw.lines(each.raw) if each.raw else each.lines)
        start = next((index for index, node in enumerate(nodes) if _has_sprites(node)), len(nodes))
        parts = [[_INTRODUCTION], printer.source(nodes[:start]), scene.gallery.template_lines[:-1]]
        parts += printer.source(nodes[start:]), [_UNUSED, *unused] if unused else []
        raw_sheets = packer.finish()
    text = "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"
    files = {MAIN: text.encode(), **scene.texts.files(), **scene.gallery.files(), **raw_sheets}
    records = sum(len(each.raw) for node in nodes for each in statements_in(node))
    return Project(files | scene.sounds.files | raw.sounds, records, printer.blocks[_RAW[0]])


def _has_sprites(node: Node) -> bool:
    return any(each.ahead or (each.lines and each.lines[0].startswith("replace")) for each in statements_in(node))


class _Lifter:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._kept = scene.plan.kept
        survey(scene)
        self.graphics = GraphicsWriter(scene)

    def statements(self) -> list[Statement]:
        statements: list[Statement] = []
        for _, run in groupby(self._scene.flow.steps, key=self._run_key):
            steps = list(run)
            try:
                lifted = list(self._lift(steps))
            except Unliftable:
                if steps[0].entry in self._kept:  # What failed is a value that the raw record reads.
                    self._scene.plan.named |= steps[0].scratch
                self._kept.update(step.entry for step in steps)
                continue
            if isinstance(steps[0].action, Strings) and len(lifted) == 1 and _goes_on(statements, lifted[0]):
                statements[-1] = properties.with_name(statements[-1], lifted[0])
            else:
                statements += lifted
        return statements

    def _run_key(self, step: Step) -> object:
        """Equal for neighbours that are lifted together."""
        action = step.action
        is_name = isinstance(action, Strings) and not action.generic
        if step.entry not in self._kept and (is_name or isinstance(action, Message) or _is_order(action)):
            return type(action), step.guard, is_name and action.first
        return step.entry

    def _lift(self, steps: list[Step]) -> Iterator[Statement]:
        scene, step = self._scene, steps[0]
        if step.entry in self._kept or step.entry in scene.graph.raw:
            yield from self._raw(step)
        if step.entry in self._kept or is_about_sounds(step) or isinstance(step.action, SpriteSets):
            return
        if step.entry in scene.graph.parts:
            yield from self.graphics.statements(scene.graph.parts[step.entry])
        elif has_ids(step):
            parts = [step.unit._replace(data=data) for data in scene.strings.raw_part(step)]
            yield from [Statement(step.entry, (), within=_RAW, raw=parts)] if parts else []
        elif step.entry in scene.header_entries:
            if step.guard or step.patch:
                raise Unliftable
            if isinstance(step.action, Identity):
                yield Statement(step.entry, (), grf_block(scene.header, scene.names, scene.texts))
        else:
            yield from _statements(scene, steps)

    def _raw(self, step: Step) -> Iterator[Statement]:
        """The parameters that the record reads are given their values first."""
        wording = self._scene.wording
        for number, value in sorted(step.values.items()):
            is_itself = isinstance(value, Expr) and value.operator == VARIABLE and value.arguments[0] == number
            if not is_itself or number in self._scene.names.parameters:
                yield Statement(step.entry, step.guard, [f"param[{number}] = {wording.text(value)};"])
        yield Statement(step.entry, step.guard, within=_RAW, raw=[*filter(None, [step.patch]), step.unit])


def _is_order(action: object) -> bool:
    if not (isinstance(action, Properties) and action.feature in ITEM_FEATURES and action.ids == 1):
        return False
    return [each.number for each in action.properties] == [ITEM_FEATURES[action.feature].sort_property]


def _goes_on(statements: list[Statement], name: Statement) -> bool:
    """Whether an item's name follows a `property` block of the same item."""
    if not (statements and statements[-1].lines and name.lines):
        return False
    last = statements[-1]
    return (last.guard, last.within, last.lines[0]) == (name.guard, name.within, name.lines[0])


def _statements(scene: Scene, steps: list[Step]) -> Iterable[Statement]:
    step = steps[0]
    match step.action:
        case Properties(feature=GLOBALS.number):
            return lift_globals(scene, step)
        case Properties():
            return (
                properties.lift_order(scene, steps)
                if _is_order(step.action)
                else properties.lift_properties(scene, step)
            )
        case Strings():
            return properties.lift_item_names(scene, steps)
        case Message():
            return commands.lift_messages(scene, steps)
        case Assign():
            return commands.lift_assignment(scene, step)
        case Replace():
            return commands.lift_replace(scene, step)
        case ReplaceNew():
            return commands.lift_replace_new(scene, step)
        case Skip():
            return [Statement(step.entry, step.guard, ["exit;"])]
        case Deactivate(grf_ids=grf_ids) if not step.patch:
            return [Statement(step.entry, step.guard, [f"deactivate({', '.join(map(quoted, grf_ids))});"])]
    raise Unliftable
