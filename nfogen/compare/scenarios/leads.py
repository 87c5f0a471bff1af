"""Where the effects of two GRFs can differ. Equal code gives equal formulas, and so no lead."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from functools import partial
from itertools import product
from typing import NamedTuple

from nfogen.chains.formulas import (
    Formula,
    Symbolic,
    all_of,
    any_of,
    equal,
    field,
    negated,
    parts_of,
)
from nfogen.chains.nodes import Node, Read
from nfogen.chains.variables import Situation
from nfogen.compare.chains.callbacks import questions
from nfogen.compare.chains.layers import Sides
from nfogen.compare.chains.pairs import ChainComparison
from nfogen.compare.chains.views import Question
from nfogen.compare.scenarios.effects import (
    UNSET,
    Act,
    ChainSlot,
    Effects,
    EffectTarget,
    constant_parts,
    varying_tables,
)
from nfogen.grf.actions.groups import Switch
from nfogen.loader.game import DEFAULT_LAYER, Stage
from nfogen.loader.jgrpp import is_unread
from nfogen.loader.program import Program
from nfogen.loader.scenarios.environment import GLOBAL
from nfogen.loader.scenarios.inputs import Input
from nfogen.loader.stages import is_unmodelled
from nfogen.loader.symbolic.guards import Guards
from nfogen.loader.symbolic.inputs import Inputs
from nfogen.loader.symbolic.run import trace
from nfogen.spec.features import FEATURES
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.rows import Bit, Feature
from nfogen.spec.variables import WRITABLE_VARIABLES


class Lead(NamedTuple):
    """A condition under which the two GRFs may behave differently.

    Two scenarios in which all of `context` have the same values give the same answer. `entries` are each side's records
    of the item concerned, if there is one.
    """

    condition: Symbolic
    context: Sequence[Symbolic]
    entries: tuple[set[int], set[int]] | None = None
    selection: Sequence[
        Symbolic
    ] = ()  # Each value of these is worth a look: one may break saved games, and another not.


class Leads:
    """Finds the leads for two GRFs. Raises `TooTangled`, `TooComplex` or `Undecided`."""

    def __init__(self, programs: Sequence[Program], inputs: Inputs, chains: ChainComparison) -> None:
        self._inputs, self._chains, self._differ = inputs, chains, chains.finder.differ
        self._extensions = [program.header.extensions for program in programs]
        guards = Guards()
        self._traces = traces = [trace(program, inputs, chains.finder, guards) for program in programs]
        varying = set[str]().union(*map(varying_tables, traces, programs))
        old, new = (
            constant_parts(each, program, varying, chains.finder, guards)
            for each, program in zip(traces, programs, strict=True)
        )
        self._sides = Sides(chains, (old, new), inputs.base.version, [each.fixed for each in traces])
        parts = zip(traces, programs, self._sides.meanings, strict=True)
        self._old, self._new = (Effects(*each, chains.pixels) for each in parts)
        self.both_run = all_of(negated(each.stopped) for each in traces)
        self._contexts: dict[tuple[int, int], list[Symbolic]] = {}
        for side in (self._old, self._new):
            for target, acts in (*((target, [act]) for target, act in side.last.items()), *side.ordered.items()):
                if target.item:
                    self._contexts.setdefault(target.item, [inputs.climate]).extend(_formulas(acts))

    def __iter__(self) -> Iterator[Lead]:
        old, new = self._old, self._new
        stops = [each.stopped for each in self._traces]
        yield Lead(self._differ(*stops), stops)
        for target in {**old.last, **new.last}:
            acts = old.last.get(target, UNSET), new.last.get(target, UNSET)
            lead = self._lead(target, self._between(*acts), _formulas(acts))
            yield lead._replace(selection=_formulas(acts)) if target in new.selections else lead
        for target in {**old.ordered, **new.ordered}:
            before, after = old.ordered.get(target, []), new.ordered.get(target, [])
            for condition in self._between_lists(before, after):
                yield self._lead(target, condition, _formulas([*before, *after]))
        for read in self._reads_that_count() if self.both_run != 0 else ():
            values = [each.fixed[read] for each in self._traces]
            yield self._lead(EffectTarget(None, read), self._differ(*values), values)
        for target in {**old.chains, **new.chains} if self.both_run != 0 else ():
            for condition in self._between_chains(target):
                yield self._lead(target, condition, [each for each in parts_of(condition) if _is_input(each)])

    def _lead(self, target: EffectTarget, condition: Symbolic, context: Sequence[Symbolic]) -> Lead:
        is_message = isinstance(target.part, tuple) and target.part[0] == "message"
        condition = condition if is_message else all_of((condition, self.both_run))
        if target.item is None or condition == 0:
            return Lead(condition, context)
        entries = self._old.entries.get(target.item, set()), self._new.entries.get(target.item, set())
        return Lead(condition, [*context, *self._contexts[target.item]], entries)

    def _between(self, old: Act, new: Act) -> Symbolic:
        in_values = any_of(map(self._differ, old.values, new.values))
        return any_of((self._differ(old.when, new.when), all_of((old.when, in_values))))

    def _between_lists(self, old: list[Act], new: list[Act]) -> Iterator[Symbolic]:
        """Acts that match are compared. Any other is a lead whenever it happens."""
        if old == new:
            return
        old_kinds, new_kinds = ([(act.what, len(act.values)) for act in acts] for acts in (old, new))
        for tag, old_start, old_end, new_start, new_end in SequenceMatcher(
            None, old_kinds, new_kinds, autojunk=False
        ).get_opcodes():
            before, after = old[old_start:old_end], new[new_start:new_end]
            yield from map(self._between, before, after) if tag == "equal" else (act.when for act in (*before, *after))

    def _reads_that_count(self) -> list[Read]:
        """The game's variables that a GRF may write, and what the switches of unmodelled features read."""
        terms = (
            term
            for each, extensions in zip(self._traces, self._extensions, strict=True)
            for event in each.events
            if isinstance(event.action, Switch)
            and (is_unmodelled(event.data, event.action) or is_unread(extensions, event.data, event.action))
            for term in event.action.terms
        )
        reads = [*((each - GLOBAL, 0) for each in WRITABLE_VARIABLES), *((t.variable, t.argument or 0) for t in terms)]
        return [read for read in dict.fromkeys(reads) if read in self._traces[0].fixed]

    def _between_chains(self, target: EffectTarget) -> Iterator[Symbolic]:
        item, slot = target
        assert item is not None and isinstance(slot, ChainSlot)
        if item not in self._old.entries or item not in self._new.entries:
            return
        old, new = _chain_for(self._old, item, slot), _chain_for(self._new, item, slot)
        for when, question, given in self._questions(FEATURES[item[0]], item, slot):
            if when != 0:
                divergence = self._chains.divergence(self._sides.views(question, given), old, new)
                yield all_of((divergence.condition, when))
        yield from self._between_layouts(item, slot, old, new)

    def _between_layouts(self, item: tuple[int, int], slot: ChainSlot, old: Node, new: Node) -> Iterator[Symbolic]:
        """When two chains leave other values in the registers of listed layouts. Other shapes are a lead already."""
        feature, _ = item
        for before, after in product(self._old.layouts.get(item, ()), self._new.layouts.get(item, ())):
            when = all_of((before.when, after.when))
            asked = after.layouts.drawings if when != 0 and before.layouts.shape == after.layouts.shape else ()
            for probe, in_purchase in product(asked, self._in_purchase(FEATURES[feature], item, slot)):
                views = self._sides.views(
                    Question(Situation(feature, self._inputs.base.version, in_purchase)), probe.given
                )
                first, second = before.layouts.chain(probe, old), after.layouts.chain(probe, new)
                yield all_of((self._chains.divergence(views, first, second).condition, when))

    def _in_purchase(self, feature: Feature, item: tuple[int, int], slot: ChainSlot) -> list[bool]:
        """Whether a slot's chain is asked in the purchase list. Without a chain of its own, that asks the default."""
        lacks_purchase = any(
            EffectTarget(item, ChainSlot(PURCHASE_LAYER)) not in side.chains for side in (self._old, self._new)
        )
        lacks_purchase = lacks_purchase and feature.layer_at(PURCHASE_LAYER) is not None
        return [False, True] if slot == ChainSlot(DEFAULT_LAYER) and lacks_purchase else [slot.layer == PURCHASE_LAYER]

    def _questions(
        self, feature: Feature, item: tuple[int, int], slot: ChainSlot
    ) -> Iterator[tuple[Symbolic, Question, Mapping[Read, int]]]:
        """All that the game may ask of a slot's chain, each with the condition under which it does."""

        def stored(side: Effects, number: int) -> Symbolic:
            (value,) = side.last.get(EffectTarget(item, (Stage.ACTIVATION, number)), UNSET).values
            return value

        version, layer = (
            self._inputs.base.version,
            feature.layer_at(slot.layer) if isinstance(slot.layer, int) else None,
        )
        if not feature.callbacks:
            situation = Situation(feature.number, version)
            given = situation.without_tile() if layer and not layer.on_tile else {}
            yield 1, Question(situation, sprites=layer.sprites if layer else 0), given
            return
        in_purchase = self._in_purchase(feature, item, slot)
        for when, holds in _cases(feature, partial(stored, self._new)):
            for row, question, given in (
                each for is_so in in_purchase for each in questions(Situation(feature.number, version, is_so, holds))
            ):
                byte = min((row.flag or 0) // 8, len(feature.callback_flags) - 1)  # The last may be wider.
                bit = (row.flag or 0) - 8 * byte
                sides = (self._old, self._new)
                is_on = (
                    1
                    if row.flag is None
                    else any_of(field(stored(each, feature.callback_flags[byte]), bit, 1) for each in sides)
                )
                yield all_of((when, is_on)), question, given


def _cases(feature: Feature, stored: Callable[[int], Symbolic]) -> Iterator[tuple[Symbolic, frozenset[Bit]]]:
    """Each combination of the bits that a feature's variables depend on, and when an item has it."""
    bits = sorted({row.only_if._replace(is_set=True) for row in feature.variables if row.only_if})
    for values in product((False, True), repeat=len(bits)):
        holds = [bit._replace(is_set=value) for bit, value in zip(bits, values, strict=True)]
        yield (
            all_of(equal(field(stored(each.property), each.bit, 1), int(each.is_set)) for each in holds),
            frozenset(holds),
        )


def _chain_for(side: Effects, item: tuple[int, int], slot: ChainSlot) -> Node:
    """The chain that the game asks in place of a slot's, which may have none."""
    order = (slot, slot._replace(layer=DEFAULT_LAYER), ChainSlot(slot.layer), ChainSlot(DEFAULT_LAYER))
    return next(
        (side.chains[EffectTarget(item, each)] for each in order if EffectTarget(item, each) in side.chains), None
    )


def _formulas(acts: Sequence[Act]) -> list[Symbolic]:
    return [value for act in acts for value in (act.when, *act.values) if not isinstance(value, int)]


def _is_input(part: Formula) -> bool:
    return part.domain is not None and isinstance(part.domain.name, Input)
