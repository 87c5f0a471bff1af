"""Actions 1 and 2 for all scenarios at once: what each ID may stand for."""

from collections import defaultdict
from typing import Any

from nfogen.chains.binding import references_of
from nfogen.chains.formulas import Formula, Op, all_of, apply, less
from nfogen.chains.nodes import Conditional, Node, Result
from nfogen.chains.search import Finder
from nfogen.grf.actions import Action
from nfogen.grf.actions.graphics import SpriteSets
from nfogen.grf.actions.groups import RandomSwitch, Switch
from nfogen.grf.places import Place
from nfogen.loader.program import Program
from nfogen.loader.symbolic.guards import Guard, Guards, TooTangled, Writes
from nfogen.spec.operations import CALLBACK_RESULT
from nfogen.spec.versions import V15, Version


class SymbolicGroups:
    """The sprite sets and groups of one GRF. Each method takes the guard under which its record runs."""

    def __init__(self, program: Program, guards: Guards, finder: Finder, version: Version) -> None:
        self._program, self._guards, self._finder = program, guards, finder
        self._dialect = program.header.format_version, version >= V15
        self._sets: dict[tuple[int, int], Writes[Node]] = defaultdict(lambda: Writes(guards, None))
        self._groups: dict[int, Writes[Node]] = defaultdict(lambda: Writes(guards, None))

    def sprite_sets(self, guard: Guard, entry: int, action: SpriteSets) -> None:
        for number, sprites in self._program.binder.sprite_sets(entry, action).items():
            self._sets[action.feature, number].write(guard, sprites)

    def define(self, guard: Guard, entry: int, data: bytes, action: Action) -> None:
        if isinstance(action, Switch | RandomSwitch):
            known = {each: self.find(guard, entry, each) for each in references_of(action)}
            node = self._program.binder.bind(entry, action, known, self._dialect)
        else:
            node = self._of_sets(guard, entry, data[1], action)
        self._groups[data[2]].write(guard, node)

    def find(self, guard: Guard, entry: int, reference: Any) -> Node:
        """What a record under a guard means by a group's ID, or by a patched callback result."""
        if isinstance(reference, Formula):
            is_group = all_of((less(reference, CALLBACK_RESULT), self._guards.formula(guard)))
            if self._finder.find(is_group) is not None:
                raise TooTangled("a group that is chosen by a patch")
            return Result(apply(Op.AND, reference, CALLBACK_RESULT - 1))  # type: ignore[arg-type]  # A formula here.
        *later, (_, node) = self._groups[reference].cases(guard)
        for written, each in reversed(later):
            node = self._either(entry, written, each, node)
        return node

    def _of_sets(self, guard: Guard, entry: int, feature: int, action: Action) -> Node:
        """A basic group. If its sets depend on the scenario, it is bound once for each case."""
        known = {}
        for number in references_of(action):
            (written, known[number]), *others = self._sets[feature, number].cases(guard)
            if others:
                cases = self._guards.both(guard, written), self._guards.unless(guard, written)
                return self._either(entry, written, *(self._of_sets(each, entry, feature, action) for each in cases))
        return self._program.binder.bind(entry, action, known, self._dialect)

    def _either(self, entry: int, guard: Guard, yes: Node, no: Node) -> Node:
        return yes if yes == no else Conditional(Place(0, entry), self._guards.formula(guard), yes, no)
