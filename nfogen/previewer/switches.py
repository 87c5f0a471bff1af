"""The chains of all items under all loads, as facts that the page can follow."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from nfogen.chains.nodes import Chain, Choice, Loads, Node, Read, Result, SpriteSet, children, choices_from, first_set
from nfogen.grf.actions.groups import SWITCH_WIDTHS, RandomSwitch, Term
from nfogen.loader.scenarios.dependence import Dependence, PatchedSwitch
from nfogen.previewer.dependencies import record_inputs, record_of
from nfogen.previewer.samples import Fact, Json, Samples
from nfogen.previewer.sprites.table import SpriteTable
from nfogen.spec.operations import PARAMETERS, SwitchVariable

# A "set" or "switch" by its number, a "result", "loads" with its two lists of references, or None for a failure.
Reference = tuple[Hashable, ...] | None
_Variables = Sequence[Mapping[Read, int]]  # For each GRF.
_UNPATCHED = PatchedSwitch()


class _FixedRead(NamedTuple):
    """Some bits of a variable that may have one value all through a game."""

    grf: int
    variable: int
    argument: int
    bits: int

    def value_in(self, variables: _Variables) -> int | tuple[int, ...] | None:
        """With a computed argument, the values for all arguments."""
        known = variables[self.grf]
        if self.variable == SwitchVariable.INDIRECT:
            return tuple(value for (variable, _), value in known.items() if variable == self.argument) or None
        value = known.get((self.variable, self.argument))
        return None if value is None else value & self.bits


class _Row(NamedTuple):
    """What a switch does in some loads. Each of `patched` is a fact's number, its value and its inputs."""

    value: Hashable
    inputs: int
    patched: Sequence[tuple[int, Hashable, int]]


class _Facts(NamedTuple):
    """The facts of each kind, by their numbers. The page has them by these names."""

    switches: list[Fact]
    patched: list[Fact]
    fixed: list[Fact]


class Switches:
    """Numbers the switches and sprite sets that some chains reach.

    A setting that a switch reads is a fact of its own, and so is a result or a term that is patched while loading.
    Otherwise a switch with two of them would need a load for each combination.
    Without `by_load`, a group with several sets counts as its first.
    """

    def __init__(self, dependence: Dependence, by_load: bool = False) -> None:
        self._by_load = by_load
        self.sets: dict[SpriteSet, int] = {}
        self.reads: set[int] = set()  # The variables that any of them reads.
        self._dependence = dependence
        self._numbers: dict[tuple[int, int], int] = {}
        self._roots: dict[Choice, int] = {}
        self._starts: dict[Chain, tuple[Reference, int]] = {}
        self._rows: dict[Choice, _Row] = {}
        self._patched_numbers: dict[Hashable, int] = {}
        self._variables: dict[int, _Variables] = {}  # By load.
        self._fixed_reads: list[_FixedRead] = []
        self._fixed_numbers: dict[_FixedRead, int | None] = {}
        self._facts: _Facts | None = None  # Until the next load.

    def note_fixed(self, variables: _Variables, load: int) -> None:
        """Note, for each GRF, the variables that have one value all through this game."""
        self._variables[load] = variables
        self._facts = None

    def note_chain(self, chain: Chain, load: int) -> tuple[Reference, int]:
        """Note that a load has a layer with this chain. Returns its start, and the inputs that decide on that."""
        root = chain.root
        if isinstance(root, Choice):
            self._roots[root] = self._roots.get(root, 0) | load
        if chain not in self._starts:
            inputs = record_inputs(self._dependence, [chain.place]) | self.inputs_of([root])
            self._starts[chain] = self._reference(root), inputs
        return self._starts[chain]

    def inputs_of(self, nodes: Collection[Node]) -> int:
        """What decides where an ID leads. A switch's own settings decide only what it does."""
        inputs = 0
        for node in nodes:
            if isinstance(node, SpriteSet):
                inputs |= self._dependence.records.get(record_of(node.place), 0)
            elif isinstance(node, Loads):
                inputs |= self._dependence.records.get(record_of(node.place), 0)
                inputs |= self.inputs_of((*node.loaded, *node.loading))
            elif isinstance(node, Choice):
                inputs |= self._dependence.guards.get(record_of(node.place), 0)
        return inputs

    def facts(self) -> Iterable[Fact]:
        return (fact for facts in self._gathered() for fact in facts)

    def tables(self, samples: Samples) -> Json:
        """What the page's `Walk` needs to follow the switches."""
        kinds = self._gathered()._asdict()
        tables = {name: [samples.table(each) for each in facts] for name, facts in kinds.items()}
        return tables | {"reads": sorted(self.reads)}

    def json(self, samples: Samples, sprites: SpriteTable, most: int, recolourable: bool = False) -> Json:
        """The `tables` and the sprite sets. Of each set, only the first `most` sprites can be drawn."""
        tables = self.tables(samples)
        sets = [
            [
                sprites.of_grf(each.place.grf, each.first + n, each.palette, recolourable)
                for n in range(min(len(each.sprites), most))
            ]
            for each in self.sets
        ]
        return tables | {"sets": sets}

    def _gathered(self) -> _Facts:
        if self._facts is None:
            switches: dict[int, Fact] = defaultdict(Fact)
            patched: dict[int, Fact] = defaultdict(Fact)
            for choice, loads in self._reached().items():
                if choice not in self._rows:
                    self._rows[choice] = self._row(choice)
                row = self._rows[choice]
                switches[self._number(choice)].note(row.value, row.inputs, loads)
                for number, result, inputs in row.patched:
                    patched[number].note(result, inputs, loads)
            self._facts = _Facts(
                [switches[number] for number in range(len(switches))],
                [patched[number] for number in range(len(patched))],
                list(map(self._fixed_fact, self._fixed_reads)),
            )
        return self._facts

    def _row(self, choice: Choice) -> _Row:
        action, record = choice.action, record_of(choice.place)
        changes = self._dependence.patched_switches.get(record, _UNPATCHED)
        inputs = self._dependence.guards.get(record, 0) | changes.rest
        inputs |= self.inputs_of((*choice.targets, *choice.procedures.values()))
        patched: list[tuple[int, Hashable, int]] = []

        def with_references(kind: str, values: list[Hashable], inputs_by_index: Mapping[int, int]) -> Hashable:
            """The values, with each patched one made a fact of its own."""
            for index, own_inputs in inputs_by_index.items():
                number = self._patched_numbers.setdefault((record, kind, index), len(self._patched_numbers))
                patched.append((number, values[index], inputs | own_inputs))
                values[index] = "patched", number
            return tuple(values)

        targets = with_references("result", list(map(self._reference, choice.targets)), changes.results)
        self.reads.update(variable for variable, _ in choice.own_reads)
        if isinstance(action, RandomSwitch):
            return _Row((targets, (action.kind, action.distance), action.first_bit), inputs, patched)
        terms = with_references("term", [self._term(choice.place.grf, each) for each in action.terms], changes.terms)
        calls = tuple((number, self._reference(node)) for number, node in choice.procedures.items())
        ranges = tuple((each.low, each.high) for each in action.ranges)
        bits = 8 * SWITCH_WIDTHS[action.kind]
        return _Row((targets, (action.kind,), None, bits, terms, ranges, calls), inputs, patched)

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

    def _term(self, grf: int, term: Term) -> tuple[Hashable, ...]:
        """A term, and then the number of the fact with its value if that is the same all through a game."""
        if term.variable == SwitchVariable.ALL_ONES:
            return *term, None
        read = _FixedRead(grf, term.variable, term.argument or 0, term.mask << term.shift)
        if read not in self._fixed_numbers:
            is_fixed = read.value_in(next(iter(self._variables.values()))) is not None
            self._fixed_numbers[read] = len(self._fixed_reads) if is_fixed else None
            if is_fixed:
                self._fixed_reads.append(read)
        return *term, self._fixed_numbers[read]

    def _fixed_fact(self, read: _FixedRead) -> Fact:
        flow, fact = self._dependence.flows[read.grf], Fact()
        reads = [(read.variable, read.argument)]
        if read.variable == SwitchVariable.INDIRECT:
            reads = [(read.argument, argument) for argument in range(PARAMETERS)]
        inputs = reduce(or_, (flow.read_by_switch(*each, read.bits) for each in reads))
        for load, variables in self._variables.items():
            fact.note(read.value_in(variables), inputs, load)
        return fact
