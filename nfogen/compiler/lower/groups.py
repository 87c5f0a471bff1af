"""Writes one block's switches: its own, and the further ones that its results need."""

from collections.abc import Sequence
from itertools import repeat
from operator import attrgetter
from typing import Any

from nfogen.compiler.context import Context
from nfogen.compiler.expressions.operators import combine, nodes_of
from nfogen.compiler.expressions.texts import chooses_string
from nfogen.compiler.expressions.values import Case, LayoutBlock, Number, Read, Reference, String, Ternary
from nfogen.compiler.lower.loadtime import PendingRecord
from nfogen.compiler.lower.spritesets import set_group
from nfogen.compiler.lower.terms import Registers, TermWriter, WrittenGroup
from nfogen.compiler.output import Field, Group, Link, Record
from nfogen.compiler.sprites import SpriteList
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.groups import Range, Switch
from nfogen.grf.actions.layouts import LayoutSprite, SpriteLayout, shortest_layout
from nfogen.grf.actions.production import Production, no_production
from nfogen.grf.fields import new_tuple
from nfogen.spec.features import LAYOUT_FEATURES, PRODUCTION_FEATURES
from nfogen.spec.operations import CALLBACK_RESULT, CALLBACK_STRINGS, PARENT_SCOPE, SELF_SCOPE, SwitchVariable
from nfogen.spec.rows import Feature

CALLBACK = Read(SwitchVariable.CALLBACK, mask=0xFFFF)
LAST_RESULT = Read(SwitchVariable.LAST_RESULT)
_MAX_RANGES = 0xFF
_RANGE_PARTS = [("range", index) for index in range(_MAX_RANGES)]
_AT = attrgetter("at")
_RESULTS = range(-0x4000, 0x8000)


class GroupWriter:
    """Writes the Action 2 records of one block."""

    def __init__(
        self, context: Context, feature: Feature, references: Sequence[Reference], at: int, parameters: int = 0
    ) -> None:
        self._context = context
        self._feature = feature
        self.at = at
        self.parent = False
        floor = self._reached = 0
        for reference in references:
            registers = self._group_of(reference).registers
            if registers > self._reached:
                self._reached = registers
            if registers > floor and reference.arguments is not None:
                floor = registers
        self.registers = Registers(floor, parameters, at)

    def finish(self, group: Group) -> Group:
        group.first_argument = self.registers.first_argument
        group.registers = self.registers_reached
        return group

    @property
    def registers_reached(self) -> int:
        """The first register that is left alone by what has been written, and by all that it leads to."""
        return max(self._reached, self.registers.top)

    def switch(self, selector: Number, cases: Sequence[Case], default: Case) -> Group:
        if len(cases) > _MAX_RANGES:
            message = f"a switch can have at most {_MAX_RANGES} cases, not {len(cases)}"
            raise SourceError(message, self.at, "Join neighbours into ranges, or chain two switches.")
        with PendingRecord(self._context.out, self.at) as pending:
            terms = self._term_writer(pending)
            terms.evaluate(selector)
            parts = dict(zip(_RANGE_PARTS, map(_AT, cases), strict=False))
            parts["default", 0] = default.at
            if not cases and default.result is None:
                return self._add(pending, terms, [], CALLBACK_RESULT, parts)
            every = *cases, default
            values: list[Any] = [case.result for case in every]
            if None in values:
                computed = WrittenGroup(self.switch(LAST_RESULT, [], self.case(None)))
                values = [computed if value is None else value for value in values]
            *results, otherwise = map(self.result, repeat(pending), values, map(_AT, every))
            if not cases:  # Without a range the game would return the computed value.
                return self._add(pending, terms, [(otherwise, 0, 0)], pending.again(otherwise), parts)
            ranges = [
                (result, pending.field(case.low, 4), pending.field(case.high, 4))
                for result, case in zip(results, cases, strict=True)
            ]
            return self._add(pending, terms, ranges, otherwise, parts)

    def group_for(self, result: Number) -> Group:
        """A group that gives this result."""
        if isinstance(result, Reference):
            group = self._group_of(result)
            if not result.arguments:
                return group
            calls = (node for each in result.arguments for node in nodes_of(each) if isinstance(node, Reference))
            if isinstance(result.block, LayoutBlock) and not any(calls):  # A call could change the layout's registers.
                return self.storing([(each, n) for n, each in enumerate(result.arguments, group.first_argument)], group)
            return self._with_arguments(result.arguments, group)
        if isinstance(result, Ternary) and chooses_string(result):
            return self._procedure(result)
        return result.group if isinstance(result, WrittenGroup) else self.switch(result, [], self.case(None))

    def storing(self, values: Sequence[tuple[Number, int]], target: Group | None) -> Group:
        """A switch that stores each value in its register, and goes on to `target` or ends."""
        with PendingRecord(self._context.out, self.at) as pending:
            terms = self._term_writer(pending)
            terms.store_each(values)
            if target is None:
                return self._add(pending, terms, [], CALLBACK_RESULT)
            return self._add(pending, terms, [(pending.use(target), 0, 0)], target)

    def case(self, result: Number | None, value: int = 0) -> Case:
        return new_tuple(Case, (value, value, result, self.at))

    def result(self, pending: PendingRecord, value: Number, at: int) -> Field:
        """The field for a result: a group, or a callback's value."""
        if type(value) is Reference and not value.arguments:
            return pending.use(self._group_of(value))
        if isinstance(value, String):
            value = self._string_id(value, False) - CALLBACK_STRINGS[0].start
        if isinstance(value, int) and value not in _RESULTS:
            message = f"a result must be from {_RESULTS.start} to {_RESULTS.stop - 1}, not {value}"
            raise SourceError(message, at, "The game passes 15 bits.")
        if isinstance(value, int):
            return pending.field(value | CALLBACK_RESULT, 2)
        if value.at_load:
            return pending.field(combine("|", value, CALLBACK_RESULT, at), 2)
        return pending.use(self.group_for(value))

    def _term_writer(self, pending: PendingRecord) -> TermWriter:
        return TermWriter(pending, self.registers, self._procedure, self._string_id)

    def _add(
        self,
        pending: PendingRecord,
        terms: TermWriter,
        ranges: Sequence[tuple[Field, Field, Field]],
        default: Field,
        parts: dict[tuple[str, int], int] | None = None,
    ) -> Group:
        group, feature, kind = Group(), self._feature.number, PARENT_SCOPE if self.parent else SELF_SCOPE

        def make(link: Link) -> Switch:
            linked = [new_tuple(Range, (link(result), link(low), link(high))) for result, low, high in ranges]
            return new_tuple(Switch, (feature, link(group), kind, terms.linked(link), tuple(linked), link(default)))

        pending.add(make, group, parts)
        return group

    def _with_arguments(self, arguments: list[Number], callee: Group) -> Group:
        with PendingRecord(self._context.out, self.at) as pending:
            terms = self._term_writer(pending)
            terms.pass_arguments(arguments, callee)
            return self._add(pending, terms, [(pending.use(callee), 0, 0)], callee)

    def _procedure(self, value: Reference | Ternary | WrittenGroup) -> Group:
        if isinstance(value, WrittenGroup):
            return value.group
        if isinstance(value, Ternary):
            return self.switch(value.guard, [self.case(value.no)], self.case(value.yes))
        return self._group_of(value)

    def _string_id(self, string: String, is_stored: bool) -> int:
        return self._context.strings.id_of(
            string, self._feature.number, for_callback=string.is_returned or not is_stored
        )

    def _group_of(self, reference: Reference) -> Group:
        block = reference.block
        if isinstance(block, SpriteList):
            return set_group(self._context, block, self._feature, self.at)
        if block is None:
            return self._failure()
        return self._context.groups[block, self._feature.number]

    def _failure(self) -> Group:
        """The group for `CB_FAILED`.

        A callback fails when it ends at sprites, and graphics fail when they end at a number.
        """
        known, key = self._context.out.known_groups, ("failure", self._feature.number)
        if key not in known:
            sprites = WrittenGroup(self._any_graphics())
            known[key] = self.switch(CALLBACK, [self.case(0)], self.case(sprites))
        return known[key]

    def _any_graphics(self) -> Group:
        feature, group = self._feature, Group()
        empty: SpriteLayout | Production
        if feature.number in PRODUCTION_FEATURES:
            empty = no_production(feature.number)
        elif feature.number in LAYOUT_FEATURES:
            empty = shortest_layout(feature.number, 0, LayoutSprite(0), ())
        else:
            return set_group(self._context, None, feature, self.at)
        self._context.out.add(Record(lambda link: empty._replace(id=link(group)), self.at, defines=group))
        return group
