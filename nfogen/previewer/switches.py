"""The chains of all items under all loads, as facts that the page can follow."""

from collections.abc import Hashable, Iterable

from nfogen.chains.nodes import Choice, Loads, Node, Read, Result, SpriteSet, children, choices_from, first_set
from nfogen.grf.actions.groups import SWITCH_WIDTHS, RandomSwitch, Term
from nfogen.loader.scenarios.dependence import Dependence
from nfogen.previewer.dependencies import record_of
from nfogen.previewer.samples import Fact, Json, Samples
from nfogen.previewer.sprites.table import SpriteTable
from nfogen.spec.operations import SwitchVariable

# A "set" or "switch" by its number, a "result", "loads" with its two lists of references, or None for a failure.
Reference = tuple[Hashable, ...] | None


class Switches:
    """Numbers the switches and sprite sets that some chains reach.

    What stays the same all through a game, such as a setting, is folded into the switch that reads it.
    Without `by_load`, a group with several sets counts as its first.
    """

    def __init__(self, dependence: Dependence, by_load: bool = False) -> None:
        self._by_load = by_load
        self.sets: dict[SpriteSet, int] = {}
        self.reads: set[int] = set()  # The variables that any of them reads.
        self._dependence = dependence
        self._numbers: dict[tuple[int, int], int] = {}
        self._roots: dict[Choice, int] = {}
        self._fixed: dict[int, list[dict[Read, int]]] = {}
        self._facts: list[Fact] | None = None  # Until the next load.

    def note_fixed(self, variables: list[dict[Read, int]], load: int) -> None:
        """Note, for each GRF, the variables that have one value all through this game."""
        self._fixed[load] = variables
        self._facts = None

    def note_root(self, root: Node, load: int) -> Reference:
        if isinstance(root, Choice):
            self._roots[root] = self._roots.get(root, 0) | load
        return self._reference(root)

    def inputs_of(self, nodes: Iterable[Node]) -> int:
        """What decides where an ID leads. A switch's own settings decide only what it does."""
        inputs = 0
        for node in nodes:
            if isinstance(node, SpriteSet):
                inputs |= self._dependence.records.get(record_of(node.place), 0)
            elif isinstance(node, Loads):
                inputs |= self._dependence.records.get(record_of(node.place), 0)
                inputs |= self.inputs_of((*node.loaded, *node.loading))
        return inputs

    def facts(self) -> list[Fact]:
        """What each switch does, by its number."""
        if self._facts is None:
            self._facts = self._gathered()
        return self._facts

    def _gathered(self) -> list[Fact]:
        found: dict[int, Fact] = {}
        partitions: dict[tuple[int, tuple[Term, ...]], dict[tuple[Hashable, ...], int]] = {}
        for choice, loads in self._reached().items():
            fact = found.setdefault(self._number(choice), Fact())
            action, grf = choice.action, choice.place.grf
            inputs = self._dependence.records.get(record_of(choice.place), 0) | self.inputs_of(choice.targets)
            targets = tuple(map(self._reference, choice.targets))
            self.reads.update(variable for variable, _ in choice.reads)
            if isinstance(action, RandomSwitch):
                fact.note((targets, (action.kind, action.distance), action.first_bit), inputs, loads)
                continue
            if (grf, action.terms) not in partitions:
                partitions[grf, action.terms] = self._folded(grf, action.terms)
            calls = tuple((number, self._reference(node)) for number, node in choice.procedures.items())
            ranges = tuple((each.low, each.high) for each in action.ranges)
            for terms, alike in partitions[grf, action.terms].items():
                row = targets, (action.kind,), None, 8 * SWITCH_WIDTHS[action.kind], terms, ranges, calls
                fact.note(row, inputs, loads & alike)
        return [found[number] for number in range(len(found))]

    def json(self, samples: Samples, sprites: SpriteTable, most: int, recolourable: bool = False) -> Json:
        """What the page's `Walk` needs. Of each set, only the first `most` sprites can be drawn."""
        switches = [samples.table(each) for each in self.facts()]
        sets = [
            [
                sprites.of_grf(each.place.grf, each.first + n, each.palette, recolourable)
                for n in range(min(len(each.sprites), most))
            ]
            for each in self.sets
        ]
        return {"switches": switches, "sets": sets, "reads": sorted(self.reads)}

    def _number(self, choice: Choice) -> int:
        return self._numbers.setdefault(record_of(choice.place), len(self._numbers))

    def _reference(self, node: Node) -> Reference:
        if isinstance(node, Loads) and self._by_load:
            return "loads", tuple(map(self._reference, node.loaded)), tuple(map(self._reference, node.loading))
        node = first_set(node)
        if isinstance(node, Choice):
            return "switch", self._number(node)
        if isinstance(node, SpriteSet) and node.sprites:
            return "set", self.sets.setdefault(node, len(self.sets))
        return ("result", node.value) if isinstance(node, Result) else None

    def _reached(self) -> dict[Choice, int]:
        """Each switch, and the loads in which a layer leads to it."""
        loads = dict.fromkeys(choices_from(*self._roots), 0) | self._roots
        for choice in sorted(loads, key=lambda each: record_of(each.place), reverse=True):
            for node in children(choice):
                loads[node] |= loads[choice]
        return loads

    def _folded(self, grf: int, terms: tuple[Term, ...]) -> dict[tuple[Hashable, ...], int]:
        """The terms as each load has them."""
        some = next(iter(self._fixed.values()))[grf]
        if all(term.variable == SwitchVariable.ALL_ONES or _fixed_value(term, some) is None for term in terms):
            return {tuple((*term, _fixed_value(term, some)) for term in terms): -1}
        found: dict[tuple[Hashable, ...], int] = {}
        for load, fixed in self._fixed.items():
            folded = tuple((*term, _fixed_value(term, fixed[grf])) for term in terms)
            found[folded] = found.get(folded, 0) | load
        return found


def _fixed_value(term: Term, fixed: dict[Read, int]) -> int | tuple[int, ...] | None:
    """The bits that the term reads. With a computed argument, the values for all arguments."""
    if term.variable == SwitchVariable.INDIRECT:
        return tuple(value for (variable, _), value in fixed.items() if variable == term.argument) or None
    value = fixed.get((term.variable, term.argument or 0))
    return None if value is None else value & term.mask << term.shift
