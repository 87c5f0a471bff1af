"""The search through states of the game.

`search` goes through all states, where they are few. `Finder` looks for one in which a condition holds, however many
there are: it uses `search` where it can, and the solver where it must.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from math import prod
from random import Random
from typing import TypeVar

from nfogen.chains.formulas import Assignment, Domain, Formula, Op, Symbolic, choose, compute, equal, negated, parts_of
from nfogen.chains.solver import Solver, Undecided

MAX_EFFORT = 10_000_000  # Of the solver, for one question: some seconds.
MAX_HARD_QUESTIONS = 4  # After this many without an answer, each further one gets only a short try.
MAX_TOTAL_EFFORT = 300_000_000  # For all questions of one `Finder`. Later ones get only guesses.
_SHORT_EFFORT = 1_000_000
_MAX_COMPUTED = 5_000  # Formulas worked out in trying every state, before the solver is quicker.
_GUESSES = 64

Key = TypeVar("Key", bound=Hashable)
Outcome = TypeVar("Outcome")


def search(
    run: Callable[[Callable[[Key], int]], Outcome], values_of: Callable[[Key], Sequence[int]]
) -> Iterator[tuple[Mapping[Key, int], Outcome]]:
    """Calls `run` once for each combination of the values that it reads, and yields them with its outcome.

    `run` reads through the function that it is given. A variable gets its values only once a run reads it, so those
    on other branches multiply nothing. A variable that a state lacks may be anything.
    """
    waiting: list[dict[Key, int]] = [{}]

    def read(key: Key) -> int:
        if key not in state:
            first, *others = values_of(key)
            waiting.extend(state | {key: value} for value in reversed(others))
            state[key] = first
        return state[key]

    while waiting:
        state = waiting.pop()
        yield state, run(read)


class Finder:
    """Answers questions about formulas, and remembers the answers."""

    def __init__(self) -> None:
        self._answers: dict[Formula, Assignment | None] = {}
        self._differences: dict[tuple[Symbolic, Symbolic], Symbolic] = {}
        self._undecided: set[Formula] = set()
        self._solver = Solver()

    def find(self, condition: Symbolic) -> Assignment | None:
        """A state in which a condition holds, or None if there is none. Raises `Undecided`."""
        if isinstance(condition, int):
            return {} if condition else None
        if condition in self._undecided:
            raise Undecided
        if condition not in self._answers:
            self._answers[condition] = self._find(parts_of(condition))
        return self._answers[condition]

    def simplest(self, condition: Symbolic) -> Assignment | None:
        """The same, but with no unknown further from its usual value than the others make necessary."""
        found = self.find(condition)
        return _simplified(parts_of(condition), found) if found else found

    def is_plainly_never(self, condition: Symbolic) -> bool:
        """Whether a condition holds in no state, if that can be told without the solver."""
        if isinstance(condition, int):
            return not condition
        return _are_few(parts_of(condition)) and self.find(condition) is None

    def differ(self, old: Symbolic, new: Symbolic) -> Symbolic:
        """The condition under which two values differ. A choice that both make alike is looked through."""
        if old == new:
            return 0
        if (old, new) not in self._differences:
            self._differences[old, new] = self._differ(old, new)
        return self._differences[old, new]

    def _differ(self, old: Symbolic, new: Symbolic) -> Symbolic:
        if isinstance(old, Formula) and isinstance(new, Formula) and old.op is new.op is Op.CHOOSE:
            (condition, old_yes, old_no), (other, new_yes, new_no) = old.operands, new.operands
            if self._is_never(self.differ(condition, other)):
                return choose(condition, self.differ(old_yes, new_yes), self.differ(old_no, new_no))
        return negated(equal(old, new))

    def _is_never(self, condition: Symbolic) -> bool:
        try:
            return self.find(condition) is None
        except Undecided:
            return False

    def _find(self, parts: list[Formula]) -> Assignment | None:
        if _holds(parts, {}):
            return {}
        if _are_few(parts):
            return _first_of_all(parts)
        try:
            if self._solver.spent >= MAX_TOTAL_EFFORT or self._solver.has_timed_out:
                raise Undecided
            is_hopeful = len(self._undecided) < MAX_HARD_QUESTIONS
            return self._solver.solve(parts, MAX_EFFORT if is_hopeful else _SHORT_EFFORT)
        except Undecided:
            if found := _guessed(parts):
                return found
            self._undecided.add(parts[-1])
            raise


def _are_few(parts: Sequence[Formula]) -> bool:
    return prod(len(part.domain.values) for part in parts if part.domain) * len(parts) <= _MAX_COMPUTED


def _holds(parts: Sequence[Formula], assignment: Assignment) -> bool:
    return bool(compute(parts, lambda key, domain: assignment.get(key, domain.usual))[parts[-1]])


def _first_of_all(parts: Sequence[Formula]) -> Assignment | None:
    domains: dict[Hashable, Domain] = {}

    def run(read: Callable[[Hashable], int]) -> int:
        def value_of(key: Hashable, domain: Domain) -> int:
            domains[key] = domain
            return read(key)

        return compute(parts, value_of)[parts[-1]]

    return next((state for state, holds in search(run, lambda key: domains[key].values) if holds), None)


def _guessed(parts: Sequence[Formula]) -> Assignment | None:
    random = Random(0)
    state: dict[Hashable, int] = {}
    for _ in range(_GUESSES):
        state.clear()
        if compute(parts, lambda key, domain: state.setdefault(key, random.choice(domain.values)))[parts[-1]]:
            return state
    return None


def _simplified(parts: Sequence[Formula], found: Assignment) -> Assignment:
    domains: dict[Hashable, Domain] = {}
    compute(parts, lambda key, domain: found.get(key, domains.setdefault(key, domain).usual))
    state = {key: found[key] for key, domain in domains.items() if found.get(key, domain.usual) != domain.usual}

    def takes(key: Hashable, value: int) -> bool:
        """Gives an unknown this value, if the condition still holds then."""
        if value not in domains[key].values or not _holds(parts, state | {key: value}):
            return False
        state[key] = value
        return True

    for key in list(state):
        takes(key, domains[key].usual)
    for key in [key for key, value in state.items() if value != domains[key].usual]:
        usual = domains[key].usual
        if any(takes(key, value) for value in (usual, *domains[key].likely)):
            continue
        for bit in reversed(range(state[key].bit_length())) if usual == 0 else ():  # It may hold several fields.
            if state[key] >> bit & 1:
                takes(key, state[key] ^ 1 << bit)
        while abs(state[key] - usual) > 1:
            middle = (state[key] + usual) // 2
            usual = usual if takes(key, middle) else middle
    return {key: value for key, value in state.items() if value != domains[key].usual}
