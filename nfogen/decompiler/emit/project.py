"""From a GRF's records to the files of a project, for one choice of the records that stay raw."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.jgrpp import needs_own_chunks
from nfogen.decompiler.analysis.jumps import Jumps
from nfogen.decompiler.analysis.plan import Plan
from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.decompiler.emit.blocks import RAW, Statement, raw_statement
from nfogen.decompiler.emit.branches import Node, SourcePrinter, regroup, runs_in, statements_in
from nfogen.decompiler.emit.context import EmitContext
from nfogen.decompiler.emit.naming import assign_names, saved_name
from nfogen.decompiler.emit.raw_notes import raw_comments, raw_count, raw_report
from nfogen.decompiler.emit.resources.sounds import is_about_sounds
from nfogen.decompiler.emit.resources.strings import has_ids, names_items
from nfogen.decompiler.emit.statements import commands, jgrpp, properties
from nfogen.decompiler.emit.statements.globals import emit_globals
from nfogen.decompiler.emit.statements.graphics import GraphicsWriter
from nfogen.decompiler.emit.statements.header import grf_block
from nfogen.decompiler.emit.statements.raw import RawWriter
from nfogen.decompiler.expressions.expr import VARIABLE, Expr, Inexpressible, Value
from nfogen.grf.actions.control import Assign, Deactivate, Skip
from nfogen.grf.actions.graphics import Glyphs, Replace, ReplaceNew, SpriteSets
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Identity, Message, Strings
from nfogen.grf.content import Content
from nfogen.nfo.index import pseudo_sprites, read_header
from nfogen.sheets.pack import SheetPacker
from nfogen.spec.describe import quoted
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.features.globalvars import GLOBALS

MAIN = "main.nml"
_MAX_ROUNDS = 24
_SPRITE_BLOCKS = ("replace", "font_glyph")
_INTRODUCTION = f"// Decoded by nfogen. Build it with `nfogen compile {MAIN}`."
_OWN_CHUNKS = "nfogen does not know a mapping for JGRPP, or a raw record needs the numbers that they give out"
_UNUSED = "// Nothing in the GRF uses these sprite sets."


class DecodedProject(NamedTuple):
    """The files of a project, and how much of it is raw. `raw_reasons` are lines of the report."""

    files: dict[str, bytes]
    raw_records: int
    raw_blocks: int
    raw_reasons: list[str]
    statements: list[Statement]

    def entries_by_line(self) -> dict[int, int]:
        """For the lines of the source, counted from 1, the entry of the record that each was written for."""
        hoisted = {line.strip(): each.entry for each in self.statements for line in each.ahead if "gfx/" in line}
        own = ((line.strip(), each.entry) for each in self.statements for line in each.lines)
        entries, following = {}, next(own, None)
        for number, line in enumerate(map(str.strip, self.files[MAIN].decode().split("\n")), 1):
            if following and line == following[0]:
                entries[number], following = following[1], next(own, None)
            elif line in hoisted:
                entries[number] = hoisted[line]
        return entries


def write_project(
    contents: Sequence[Content], records: Sequence[GrfRecord], palette: str, raw_entries: Mapping[int, str]
) -> DecodedProject:
    """Writes a GRF as a project.

    Raises `Inexpressible` if the rounds do not settle, and `FormatError` for a damaged sprite.
    """
    plan, jumps, header = Plan(raw_entries), Jumps(records), read_header(pseudo_sprites(contents))
    for _ in range(_MAX_ROUNDS):
        context = EmitContext(records, jumps, header, palette, plan)
        if not context.is_settled:
            continue
        size = plan.size
        emitter = _Emitter(context)
        nodes = _regrouped(context, emitter.statements())
        unused = list(emitter.graphics.unused_sets())
        plan.keeps_chunks |= needs_own_chunks(header.extensions, context.flow.steps, plan.raw)
        if plan.size == size:
            return _project(context, nodes, unused, contents, palette)
    raise Inexpressible("its load-time code is too tangled")


def _regrouped(context: EmitContext, statements: list[Statement]) -> list[Node]:
    """The statements nested in branches, with earlier values saved where needed.

    Saving a value adds a statement, which may part a branch whose condition must then be saved too.
    """
    history, placed = context.flow.history, 0

    def as_of(condition: Value, first: int, last: int) -> Value:
        """The condition as a branch must write it.

        nmlc tests a parameter again for each part of a branch, so it must not change in between.
        """
        return history.as_of(condition, last if context.printer.tests_in_place(condition) else first)

    while True:
        nodes = regroup(statements, as_of)
        if placed == len(history.saved):
            return nodes
        for leaf, number in list(history.saved.items())[placed:]:
            index, guard = history.place_to_save(leaf, statements)
            line = f"{saved_name(context, leaf, number)} = {context.printer.text(leaf)};"
            statements.insert(index, Statement(statements[index].entry, guard, [line]))
            placed += 1


def _project(
    context: EmitContext, nodes: list[Node], unused: list[str], contents: Sequence[Content], palette: str
) -> DecodedProject:
    statements = [each for node in nodes for each in statements_in(node)]
    comments = {
        (first.entry, first.raw[0].data): [comment]
        for run in runs_in(nodes)
        for first, comment in raw_comments(run, context.names)
    }
    with SheetPacker("gfx/raw", palette) as packer:
        raw = RawWriter(contents, packer)

        def lines_of(statement: Statement) -> Sequence[str]:
            if not statement.raw:
                return statement.lines
            return [*comments.get((statement.entry, statement.raw[0].data), ()), *raw.lines(statement.raw)]

        printer = SourcePrinter(context.printer, lines_of)
        start = next((index for index, node in enumerate(nodes) if _has_sprites(node)), len(nodes))
        parts = [[_INTRODUCTION], printer.source(nodes[:start]), context.sprites.template_lines[:-1]]
        parts += printer.source(nodes[start:]), properties.empty_items(context, statements)
        parts += [[_UNUSED, *unused]] if unused else []
        raw_sheets = packer.finish()
    text = "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"
    files = {MAIN: text.encode(), **context.texts.files(), **context.sprites.files(), **raw_sheets}
    files |= context.sounds.files | raw.sounds
    reasons = raw_report(statements, context.names)
    return DecodedProject(files, raw_count(statements), printer.blocks[RAW], reasons, statements)


def _has_sprites(node: Node) -> bool:
    return any(each.ahead or (each.lines and each.lines[0].startswith(_SPRITE_BLOCKS)) for each in statements_in(node))


class _Emitter:
    """Hands each step to the writer for its kind."""

    def __init__(self, context: EmitContext) -> None:
        self._context = context
        self._raw_entries = context.plan.raw
        assign_names(context)
        self.graphics = GraphicsWriter(context)

    def statements(self) -> list[Statement]:
        statements: list[Statement] = []
        for _, run in groupby(self._context.flow.steps, key=self._run_key):
            steps = list(run)
            try:
                emitted = list(self._emit(steps))
            except Inexpressible as error:
                if steps[0].entry in self._raw_entries:  # What failed is a value that the raw record reads.
                    self._context.plan.named |= steps[0].scratch
                self._raw_entries.keep((step.entry for step in steps), error.why)
                continue
            if isinstance(steps[0].action, Strings) and len(emitted) == 1 and _goes_on(statements, emitted[0]):
                statements[-1] = properties.with_name(statements[-1], emitted[0])
            elif len(emitted) == 1 and jgrpp.is_mapped(self._context, steps[0]) and _goes_on(statements, emitted[0]):
                statements[-1] = properties.joined(statements[-1], emitted[0])
            else:
                statements += emitted
        return statements

    def _run_key(self, step: FlowStep) -> object:
        """A key that is equal for neighbours that become one statement."""
        action = step.action
        is_name = isinstance(action, Strings) and names_items(action)
        if step.entry not in self._raw_entries and (is_name or isinstance(action, Message) or _is_order(action)):
            return type(action), step.guard, is_name and action.first
        return step.entry

    def _emit(self, steps: list[FlowStep]) -> Iterator[Statement]:
        context, step = self._context, steps[0]
        if why := self._raw_entries.get(step.entry) or context.graph.needed_by_raw.get(step.entry):
            yield from self._raw(step, why)
        if step.entry in self._raw_entries or is_about_sounds(step) or isinstance(step.action, SpriteSets):
            return
        if step.entry in context.graph.nodes:
            yield from self.graphics.statements(context.graph.nodes[step.entry])
        elif has_ids(step):
            for data, why in context.strings.raw_parts(step):
                yield raw_statement(step, [step.record._replace(data=data)], why)
        elif step.entry in context.header_entries:
            if step.guard or step.patch:
                raise Inexpressible("the `grf` block cannot depend on a condition or a parameter")
            if context.plan.keeps_chunks and step.entry in context.header.extensions.entries:
                yield raw_statement(step, [jgrpp.chunks_of(step.record)], _OWN_CHUNKS)
            if isinstance(step.action, Identity):
                yield Statement(step.entry, (), grf_block(context.header, context.names, context.texts))
        else:
            yield from _statements(context, steps)

    def _raw(self, step: FlowStep, why: str) -> Iterator[Statement]:
        """A raw record. The parameters that the record reads are given their values first."""
        printer = self._context.printer
        for number, value in sorted(step.values.items()):
            is_itself = isinstance(value, Expr) and value.operator == VARIABLE and value.arguments[0] == number
            if not is_itself or number in self._context.names.parameters:
                yield Statement(step.entry, step.guard, [f"param[{number}] = {printer.text(value)};"])
        yield raw_statement(step, [*filter(None, [step.patch]), step.record], why)


def _is_order(action: object) -> bool:
    if not (isinstance(action, Properties) and action.feature in ITEM_FEATURES and action.ids == 1):
        return False
    return [each.number for each in action.properties] == [ITEM_FEATURES[action.feature].sort_property]


def _goes_on(statements: list[Statement], name: Statement) -> bool:
    """Whether a `property` block, such as one with an item's name, follows another of the same item."""
    if not (statements and statements[-1].lines and name.lines):
        return False
    last = statements[-1]
    return (last.guard, last.within, last.lines[0]) == (name.guard, name.within, name.lines[0])


def _statements(context: EmitContext, steps: list[FlowStep]) -> Iterable[Statement]:
    step = steps[0]
    match step.action:
        case Properties(feature=GLOBALS.number):
            return emit_globals(context, step)
        case Properties() if jgrpp.is_mapped(context, step):
            return properties.emit_properties(context, jgrpp.without_guard(context, step))
        case Properties():
            return (
                properties.emit_order(context, steps)
                if _is_order(step.action)
                else properties.emit_properties(context, step)
            )
        case Strings():
            return properties.emit_item_names(context, steps)
        case Message():
            return commands.emit_messages(context, steps)
        case Assign():
            return commands.emit_assignment(context, step)
        case Replace():
            return commands.emit_replace(context, step)
        case ReplaceNew():
            return commands.emit_replace_new(context, step)
        case Glyphs():
            return commands.emit_glyphs(context, step)
        case Skip():
            return [Statement(step.entry, step.guard, ["exit;"])]
        case Deactivate(grf_ids=grf_ids) if not step.patch:
            return [Statement(step.entry, step.guard, [f"deactivate({', '.join(map(quoted, grf_ids))});"])]
    if step.action is None:
        raise Inexpressible("the record cannot be read" if step.record.data else "no action announces the sprite")
    raise Inexpressible(f"NML has no statement for this Action {step.record.data[0]:X}")
