"""A chain that ends in sprite layouts, followed for all states at once. It serves every feature that has layouts."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from nfogen.chains.evaluate import FAILED, TooComplex, Walk
from nfogen.chains.formulas import (
    Assignment,
    Domain,
    Op,
    Symbolic,
    all_of,
    any_of,
    apply,
    domains_in,
    equal,
    negated,
    parts_of,
    unknown_key,
    values_under,
)
from nfogen.chains.nodes import Chain, Choice, Layout, Leaf, Node, Produced, Read, SpriteSet
from nfogen.chains.search import Finder
from nfogen.chains.solver import Undecided
from nfogen.chains.symbolic import Drawn, Outcome, Registers
from nfogen.chains.trace import TracingWalk, computed_by, lacks_variable
from nfogen.grf.actions.layouts import LayoutSprite
from nfogen.grf.content import Content
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.words import listing
from nfogen.spec.operations import VARIABLES_WITH_ARGUMENT, SwitchVariable

TILE_SIZE = 16
ZERO = 0x80  # What `Piece.offset` gives for 0. Formulas have no sign, and offsets are from -128 on.
_MAX_FACTS = 4

ReadVariable = Callable[..., Symbolic | None]  # Takes a scope, a variable and its arguments.


class UnknownName(NamedTuple):
    """The name of an unknown: how a message calls it and its values.

    Without `is_exact`, it may have values that the game never gives. `is_always_said` names its usual value too.
    """

    words: str
    value_names: tuple[str, ...] = ()
    is_exact: bool = True
    is_always_said: bool = False


class Example(NamedTuple):
    """One state in which a condition holds, and what the chain does there.

    `facts` are words such as "`view` is 4". `via` is the last branch taken, or else the Action 3 entry.
    """

    facts: tuple[str, ...]
    is_sure: bool
    via: Place
    state: Assignment

    @property
    def when(self) -> str:
        """The facts as the end of a message."""
        return f", when {listing(self.facts, most=_MAX_FACTS)}" if self.facts else ""

    def value(self, formula: Symbolic) -> int:
        (found,) = values_under(self.state, formula)
        return found


class ReachedSprite(NamedTuple):
    """One sprite of a layout, with the registers that it gets on one way there. `shown` is when it is drawn."""

    layout: Layout
    position: int
    part: LayoutSprite
    registers: Registers
    shown: Symbolic
    first_of_set: int | None = None  # For a station, whose sprites' numbers count within their set: that of the first.

    @property
    def place(self) -> Place:
        return self.layout.place_of(self.position)

    def register(self, name: str) -> Symbolic:
        """The value of one of `LayoutSprite.registers`, or 0 if it has none."""
        number = self.part.registers.get(name)
        return 0 if number is None else self.registers.get((SwitchVariable.REGISTER, number), 0)

    def offset(self, axis: str) -> Symbolic:
        """A building's offset along "x", "y" or "z", counted from `ZERO`."""
        return apply(Op.AND, apply(Op.ADD, self.register(axis), getattr(self.part, axis) + ZERO), 0xFF)

    def step(self, name: str) -> Symbolic:
        """What is added to the number of its "sprite" or its "palette". A negative step is 0x8000 or more."""
        step = self.register(name)
        if self.first_of_set is not None and self.sprite_set(name):
            number = self.part.number if name == "sprite" else self.part.palette
            step = apply(Op.ADD, step, number - self.first_of_set & 0xFFFF)
        return apply(Op.AND, step, 0xFFFF)

    def sprite_set(self, name: str) -> SpriteSet | None:
        """The set that its "sprite" or its "palette" is from. None for a base sprite, and for an undefined set."""
        part = self.part
        is_from_set, number = (
            (part.is_from_set, part.number) if name == "sprite" else (part.is_palette_from_set, part.palette)
        )
        found = self.layout.sets[number] if is_from_set else None
        return found if isinstance(found, SpriteSet) else None

    def picks(self, name: str, is_wrong: Callable[[Content], bool]) -> Symbolic:
        """The condition under which its "sprite" or its "palette" is a wrong one of its set."""
        sprites = self.sprite_set(name)
        wrong = (number for number, each in enumerate(sprites.sprites if sprites else ()) if is_wrong(each))
        return any_of(equal(self.step(name), number) for number in wrong)


class LayoutUse:
    """What `check_layouts` looks at: one chain in one situation. `owner` is its item, as a message calls it.

    `runs` answers for the switches among `watched`. A chain that is too complex draws nothing, and `is_undecided`.
    Uses with equal `read` and no `watched` share the work on their procedures.
    """

    is_road_stop = False

    def __init__(
        self,
        owner: str,
        chain: Chain,
        file: LintedFile,
        fixed: Mapping[Read, Symbolic],
        read: ReadVariable,
        watched: Sequence[Choice] = (),
    ) -> None:
        self.owner, self.chain, self.file, self.fixed, self._read = owner, chain, file, fixed, read
        self.watched = watched
        self.is_undecided = False  # Whether some question about it got no answer.
        self._ways: list[tuple[Layout, Registers]] = []
        self._finder = file.memo.of(Finder)
        try:
            self.outcome = _Walk(self, {} if watched else file.memo.get((_Walk, read), dict)).follow(chain.root, {})
        except TooComplex:
            self.outcome, self.is_undecided, self._ways = Outcome(0, FAILED, {}), True, []

    def read(self, scope: int, variable: int, *arguments: Symbolic) -> Symbolic | None:
        return self._read(scope, variable, *arguments)

    def end(self, leaf: Leaf) -> Symbolic:
        """For the walk. So `outcome.end` is the condition under which there is no layout."""
        return int(not isinstance(leaf, Layout))

    def drawn(self, layout: Layout | Produced, registers: Registers) -> Sequence[Symbolic]:
        """For the walk. It numbers the ways to a layout from 1, so the outcome says which one a state takes."""
        if isinstance(layout, Produced):  # Only an industry can use one.
            return ()
        self._ways.append((layout, registers))
        return (len(self._ways),)

    def examples(self, fault: Callable[[ReachedSprite], Symbolic]) -> Iterator[tuple[ReachedSprite, Example]]:
        """Each sprite of a layout that is drawn with a fault in some state, once."""
        found: set[Place] = set()
        for way, piece in self.reached:
            if (is_faulty := fault(piece)) == 0 or piece.place in found:
                continue
            condition = all_of((piece.shown, is_faulty))
            with suppress(Undecided):  # Without the way there, the question is small, and many chains share it.
                if self._finder.find(condition) is None:
                    continue
            if example := self.example(all_of((equal(self.outcome.left_in(Drawn(0)), way), condition))):
                found.add(piece.place)
                yield piece, example

    @cached_property
    def reached(self) -> list[tuple[int, ReachedSprite]]:
        """Each sprite that may be drawn, after the number of the way to it."""
        ways = enumerate(self._ways, 1)
        return [(number, piece) for number, way in ways for piece in self.pieces(*way) if piece.shown != 0]

    def pieces(self, layout: Layout, registers: Registers) -> Iterator[ReachedSprite]:
        return reached_sprites(layout, registers)

    def runs(self, choice: Choice) -> Symbolic:
        """The condition under which a watched switch is run."""
        return any_of((computed_by(self.outcome, choice).when, lacks_variable(self.outcome, choice)))

    def is_never(self, condition: Symbolic) -> bool:
        return self.example(condition) is None and not self.is_undecided

    def example(self, condition: Symbolic) -> Example | None:
        try:
            state = self._finder.simplest(condition)
            return None if state is None else self._replayed(state)
        except (Undecided, TooComplex):
            self.is_undecided = True
            return None

    def _replayed(self, state: Assignment) -> Example:
        formulas: list[Symbolic] = []

        def read(scope: int, variable: int, argument: int) -> int | None:
            arguments = [argument] if variable in VARIABLES_WITH_ARGUMENT else []
            value = self.fixed.get((variable, argument if arguments else 0))
            value = self.read(scope, variable, *arguments) if value is None else value
            formulas.append(value or 0)
            return None if value is None else values_under(state, value)[0]

        walk = Walk(read)
        walk.follow(self.chain.root)
        is_sure = all(each.name.is_exact for each in domains_in(*formulas) if isinstance(each.name, UnknownName))
        via = walk.steps[-1].choice.place_of(walk.steps[-1].branch) if walk.steps else self.chain.place
        return Example(_words(state, formulas), is_sure, via, state)


class _Walk(TracingWalk):
    """Keeps what procedures give in a memory apart. They draw nothing, so other chains can use it."""

    def __init__(self, use: LayoutUse, procedures: dict[object, Outcome]) -> None:
        super().__init__(use, frozenset(use.watched), {})
        self._procedures = procedures

    def _call(self, procedure: Node, registers: Registers) -> Outcome:
        own, self._memory = self._memory, self._procedures
        outcome = super()._call(procedure, registers)
        self._memory = own
        return outcome


def reached_sprites(layout: Layout, registers: Registers) -> Iterator[ReachedSprite]:
    is_parent_shown: Symbolic = 1
    for index, part in enumerate(layout.action.parts):
        piece = ReachedSprite(layout, index, part, registers, 1)
        shown = negated(equal(piece.register("draw"), 0)) if "draw" in part.registers else 1
        if not part.is_from_set:  # Base sprite 0 stands for none.
            shown = all_of((shown, 1 if part.number else negated(equal(piece.step("sprite"), 0))))
        if part.extent:
            is_parent_shown = shown
        yield piece._replace(shown=all_of((is_parent_shown, shown)))


def _words(state: Assignment, formulas: Sequence[Symbolic]) -> tuple[str, ...]:
    """What is special about a state, among the unknowns that were read."""
    said: dict[Hashable, str] = {}
    for part in parts_of(*formulas):
        if part.domain:
            key = unknown_key(part.domain, values_under(state, *part.operands))
            if words := _fact_words(part.domain, state.get(key, part.domain.usual)):
                said[key] = words
    return tuple(dict.fromkeys(said.values()))


def _fact_words(domain: Domain, value: int) -> str:
    fact = domain.name
    if not isinstance(fact, UnknownName) or (value == domain.usual and not fact.is_always_said):
        return ""
    return f"{fact.words} is {fact.value_names[value] if value < len(fact.value_names) else value}"
