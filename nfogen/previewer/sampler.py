"""Loads the GRFs under every combination of settings that changes something on the page."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain
from operator import or_
from typing import Protocol

from nfogen.loader.game import Game, Status, Stop
from nfogen.loader.scenarios.explore import Explorer
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.previewer.samples import Fact, Samples

_LOADS_TIMES_RECORDS = 500_000  # The budget of each of the two passes,
_FEWEST_LOADS, _MOST_LOADS = 48, 512  # within these bounds.


class Collector(Protocol):
    """Gathers the facts of one part of the page."""

    def note(self, game: Game, load: int) -> None:
        """Note what one load gives. `load` is its bit."""

    def facts(self) -> Iterable[Fact]:
        """All its facts so far. Further loads fill the gaps in them."""


class Sampler:
    """Loads the GRFs often enough to know each fact under each combination of its inputs, within a budget."""

    def __init__(self, loader: Loader, base: Scenario, collectors: Sequence[Collector]) -> None:
        self._loader, self._base, self._collectors = loader, base, collectors
        records = sum(len(program.records) for program in loader.programs)
        budget = max(_FEWEST_LOADS, min(_MOST_LOADS, _LOADS_TIMES_RECORDS // (records + 1)))
        explorer = Explorer([loader], base, budget)
        self.samples = Samples(explorer.values, loader.dependence.inputs)
        self.stops = [Fact() for _ in loader.programs]  # Why each GRF is disabled, if it is.
        # A record that no load has run leaves no fact. So the page must know under which choices there may be one.
        self.guards = {inputs: Fact() for inputs in sorted(set(loader.dependence.guards.values()))}
        games = (game for (game,) in explorer.games())
        self.first = next(games)
        for game in chain([self.first], games):
            self._note(game)
        self._fill_gaps(budget)

    def facts(self) -> Iterable[Fact]:
        return chain(self.guards.values(), *(each.facts() for each in self._collectors))

    def _fill_gaps(self, budget: int) -> None:
        guarding = reduce(or_, self.guards, 0)
        while wanted := self.samples.missing(self.facts(), guarding)[:budget]:
            budget -= len(wanted)
            for choices in wanted:
                self._note(self._loader.load(self._base.choose(choices)))

    def _note(self, game: Game) -> None:
        load = self.samples.add(game.scenario.choices, sum(grf.status is not Status.ACTIVE for grf in game.grfs))
        for grf, fact in zip(game.grfs, self.stops, strict=True):
            stop = grf.stop and Stop(grf.stop.cause, grf.stop.place)
            fact.note(stop, self._loader.dependence.flows[grf.index].stops, load)
        for inputs, fact in self.guards.items():
            fact.note(True, inputs, load)
        for each in self._collectors:
            each.note(game, load)
