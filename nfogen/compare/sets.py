"""Comparing two GRFs over the scenarios that matter."""

import sys
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from nfogen.chains.evaluate import TooComplex
from nfogen.chains.formulas import Assignment, values_under
from nfogen.chains.solver import Undecided
from nfogen.compare import grfs, jgrpp
from nfogen.compare.changes import Difference
from nfogen.compare.games import GameComparison
from nfogen.compare.scenarios.leads import Leads
from nfogen.compare.scenarios.search import follow_leads
from nfogen.compare.unmodelled import same_entries
from nfogen.grf.content import Content
from nfogen.loader.describe import input_name
from nfogen.loader.game import Game, Status
from nfogen.loader.scenarios.explore import MAX_REPEATED, Explorer
from nfogen.loader.scenarios.inputs import PLAYER_FACTORS, Factor, Input, Scenario
from nfogen.loader.symbolic.guards import TooTangled
from nfogen.loader.symbolic.inputs import Inputs
from nfogen.spec.targets import DEFAULT_TARGET, TARGETS

MAX_SCENARIOS = 400
_MIN_SCENARIOS = 48
_RECURSION_LIMIT = 50_000  # A call for each switch along a chain.
_RECORDS_LOADED = 1_000_000  # Between those two, the budget is this many records over all loads.


class Comparison(NamedTuple):
    """What `compare` found. `sampled` names what was not tried at every value that could matter."""

    differences: tuple[Difference, ...]
    scenarios: int
    sampled: tuple[str, ...]
    undecided: tuple[str, ...] = ()  # The chains about which a question was too hard to answer for every state.

    @property
    def uncovered(self) -> tuple[str, ...]:
        """In words, all that was only sampled."""
        if not self.undecided:
            return self.sampled
        first, *others = self.undecided
        more = f", and {len(others)} more" if others else ""
        return (*self.sampled, f"the variables that switches compute with ({first}{more})")

    @property
    def same(self) -> bool:
        return not self.differences

    @property
    def judged(self) -> bool:
        return all(each.judged for each in self.differences)


def compare(
    old: Sequence[Content], new: Sequence[Content], target: str = DEFAULT_TARGET, budget: int | None = None
) -> Comparison:
    """Compares two GRFs, each given as its entries with the count first. `budget` is the most scenarios to load."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    games = GameComparison(old, new)
    if same_entries(old, new, games.pixels):
        return Comparison((), 0, ())
    programs = [loader.programs[0] for loader in games.loaders]
    records = sum(len(program.records) for program in programs)
    budget = budget or min(max(_RECORDS_LOADED // (records + 1), _MIN_SCENARIOS), MAX_SCENARIOS)
    headers = [program.header for program in programs]
    targets = jgrpp.targets_to_load(TARGETS[target], headers)
    first, *in_jgrpp = searches = [_ScenarioSearch(games, Scenario(target=each), budget) for each in targets]
    sampled = dict.fromkeys(name for search in searches for name in search.run())
    differences = [*grfs.compare_headers(*headers), *first.differences]
    for search in in_jgrpp:
        differences += jgrpp.only_in_jgrpp(search.differences, first.differences)
    differences += jgrpp.compare_mappings(*headers)
    if not any(search.ever_active for search in searches) and games.has_content():
        differences.append(Difference("the GRFs", "", "their records differ, and the game loads neither", judged=False))
    scenarios = sum(len(search.tried) for search in searches)
    return Comparison(tuple(differences), scenarios, tuple(sampled), tuple(dict.fromkeys(games.chains.undecided)))


class _ScenarioSearch:
    """Chooses the scenarios in which two GRFs are compared, and collects the differences."""

    def __init__(self, games: GameComparison, base: Scenario, budget: int) -> None:
        self._games, self._base, self._budget, self._spare_loads = games, base, budget, budget
        self._topics: set[object] = set()
        self.differences: list[Difference] = []
        self.tried: dict[object, list[Difference]] = {}
        self._disabled: set[object] = set()  # The scenarios in which neither GRF runs.
        self._first = self._load(base)
        self._compare(self._first)

    @property
    def ever_active(self) -> bool:
        return len(self._disabled) < len(self.tried)

    def run(self) -> list[str]:
        """Returns the names of what was only sampled."""
        try:
            open_inputs = self._follow_leads()
        except TooTangled as reason:
            return [*self._sample(), f"all that reaches {reason}"]
        except (TooComplex, Undecided, RecursionError):
            return [*self._sample(), "all that reaches code which is too complex to follow"]
        if open_inputs is None:
            return []
        if not self.differences:
            self._sample()
        return [input_name(self._first[0], source) for source in sorted(open_inputs)] or ["code that differs"]

    def _follow_leads(self) -> set[Input] | None:
        programs, finder = [loader.programs[0] for loader in self._games.loaders], self._games.chains.finder
        inputs = Inputs([program.header for program in programs], self._base)
        leads = Leads(programs, inputs, self._games.chains)

        def compare_in(state: Assignment) -> list[Difference] | None:
            scenario = inputs.scenario(state)
            if _key(scenario) not in self.tried and len(self.tried) < self._budget:
                self._compare(self._load(scenario))
            # Where a model disables both for a reason of its own, nothing behind that could show.
            is_hidden = _key(scenario) in self._disabled and values_under(state, leads.both_run) == [1]
            return None if is_hidden and not self.tried[_key(scenario)] else self.tried.get(_key(scenario))

        if not self.ever_active and (running := finder.simplest(leads.both_run)):
            compare_in(running)
        return follow_leads(leads, finder, compare_in)

    def _sample(self) -> list[str]:
        """Spends what is left of the budget on a spread of scenarios. Returns the inputs that it does not cover."""
        loaders, left = self._games.loaders, self._budget - len(self.tried)
        settings = Explorer(loaders, self._base, left - left // 5 + 1, undeclared=True, thorough=True)
        surroundings = Explorer(loaders, self._base, left // 5 + 1, set(Factor), True, set(Factor) - PLAYER_FACTORS)
        for games in chain(settings.games(), surroundings.games()):
            if _key(games[0].scenario) not in self.tried:
                self._compare(games)
        return [input_name(self._first[0], source) for source in sorted(settings.sampled)]

    def _load(self, scenario: Scenario) -> list[Game]:
        return [loader.load(scenario) for loader in self._games.loaders]

    def _compare(self, games: list[Game]) -> None:
        scenario = games[0].scenario
        found = self.tried[_key(scenario)] = self._games.differences(*games)
        if all(game.grfs[0].status is not Status.ACTIVE for game in games):
            self._disabled.add(_key(scenario))
        if fresh := [each for each in found if each.topic not in self._topics]:
            self._topics.update(each.topic for each in fresh)
            self._spare_loads -= len(scenario.choices)
            is_quick = sum(game.repeated for game in games) * self._budget < MAX_REPEATED
            self.differences += self._games.with_conditions(fresh, games[0], narrow=self._spare_loads >= 0 and is_quick)


def _key(scenario: Scenario) -> object:
    return frozenset(scenario.choices.items())
