"""Comparing two GRFs over the scenarios that matter."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from nfogen.compare import grfs, savegames
from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.chains.pairs import ChainComparison
from nfogen.compare.changes import Difference
from nfogen.compare.features.registry import item_comparisons
from nfogen.compare.pixels import Pixels
from nfogen.compare.unmodelled import compare_foreign, same_entries
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.content import Content, count_record
from nfogen.loader.describe import choices_text, input_name
from nfogen.loader.game import Game, Status
from nfogen.loader.scenarios.explore import MAX_REPEATED, Explorer
from nfogen.loader.scenarios.inputs import PLAYER_FACTORS, Factor, Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.targets import DEFAULT_TARGET, TARGETS

MAX_SCENARIOS = 400
_MIN_SCENARIOS = 48
_RECURSION_LIMIT = 50_000  # A call for each switch along a chain.
_CONTENT = frozenset((*range(0x06), 0x0A, 0x0F, 0x11, 0x12, 0x13))  # By action.
_RECORDS_LOADED = 1_000_000  # Between those two, the budget is this many records over all loads.


class Comparison(NamedTuple):
    """What `compare` found. `sampled` names the inputs of which not every value or combination was tried."""

    differences: tuple[Difference, ...]
    scenarios: int
    sampled: tuple[str, ...]
    states_sampled: bool  # Some switch computes with a variable that has too many values to try.

    @property
    def same(self) -> bool:
        return not self.differences

    @property
    def judged(self) -> bool:
        return all(each.judged for each in self.differences)


def compare(
    old: Sequence[Content], new: Sequence[Content], target: str = DEFAULT_TARGET, budget: int | None = None
) -> Comparison:
    """Compares two GRFs, each given as its entries with the count first.

    `budget` is the most scenarios of settings to try.
    A quarter as many again try other GRFs, other releases and the game's own options.
    """
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))
    comparison = _GameComparison(old, new)
    if same_entries(old, new, comparison.pixels):
        return Comparison((), 0, (), False)
    records = sum(len(loader.programs[0].records) for loader in comparison.loaders)
    budget = budget or min(max(_RECORDS_LOADED // (records + 1), _MIN_SCENARIOS), MAX_SCENARIOS)
    base = Scenario(target=TARGETS[target])
    settings = Explorer(comparison.loaders, base, budget, undeclared=True, thorough=True)
    surroundings = Explorer(comparison.loaders, base, budget // 4 + 1, set(Factor), True, set(Factor) - PLAYER_FACTORS)
    headers = (loader.programs[0].header for loader in comparison.loaders)
    found: dict[tuple[str, str, bool], list[Difference]] = {}
    ever_active, spare_loads = False, budget
    for games in chain(settings.games(), islice(surroundings.games(), 1, None)):
        ever_active |= any(game.grfs[0].status is Status.ACTIVE for game in games)
        fresh = [each for each in comparison.differences(*games) if each.topic not in found]
        if fresh:
            spare_loads -= len(games[0].scenario.choices)
            is_quick = sum(game.repeated for game in games) * budget < MAX_REPEATED
            for each in comparison.with_conditions(fresh, games[0], narrow=spare_loads >= 0 and is_quick):
                found.setdefault(each.topic, []).append(each)
    differences = tuple(chain(grfs.compare_headers(*headers), *found.values()))
    if not ever_active and comparison.has_content():
        differences += (Difference("the GRFs", "", "their records differ, and the game loads neither", judged=False),)
    sampled = [input_name(games[0], source) for source in sorted(settings.sampled)]
    if not surroundings.covered:
        sampled.append("other GRFs and the game's own options")
    return Comparison(differences, settings.tried + surroundings.tried - 1, tuple(sampled), not comparison.chains.exact)


class _GameComparison:
    """Loads both GRFs, and finds their differences in one scenario after another."""

    def __init__(self, old: Sequence[Content], new: Sequence[Content]) -> None:
        self._parsed = Parsed()
        self.loaders = [Loader([_counted(each)], lenient=True, parsed=self._parsed) for each in (old, new)]
        self.pixels = Pixels(*(loader.programs[0].header.palette for loader in self.loaders))
        self.chains = ChainComparison(self.pixels)
        self._items = item_comparisons()
        self._shifts = [
            len(loader.programs[0].contents) - len(each) for loader, each in zip(self.loaders, (old, new), strict=True)
        ]
        self._replacements: dict[object, list[Difference]] = {}

    def has_content(self) -> bool:
        """Whether either GRF has more than a header, settings and messages."""
        programs = [loader.programs[0] for loader in self.loaders]
        return any(each.damage or any(data[0] in _CONTENT for data in each.records.values()) for each in programs)

    def differences(self, old: Game, new: Game) -> list[Difference]:
        def compare_with(scenario: Scenario) -> Iterator[Difference]:
            return self._differences(old, self.loaders[1].load(scenario))

        return savegames.confirmed(self._differences(old, new), old, new, compare_with)

    def _differences(self, old: Game, new: Game) -> Iterator[Difference]:
        before, after = old.grfs[0], new.grfs[0]
        yield from grfs.compare_loading(before, after)
        if before.status is not Status.ACTIVE or after.status is not Status.ACTIVE:
            return
        layers = LayerComparison(self.chains, old, new)
        for compare_items in self._items:
            yield from compare_items(old, new, layers)
        yield from grfs.compare_effects(old, new)
        key = tuple(
            tuple((each._replace(sprites=()), len(each.sprites)) for each in grf.replacements)
            for grf in (before, after)
        )
        if key not in self._replacements:
            self._replacements[key] = list(grfs.compare_replacements(before, after, self.pixels))
        yield from self._replacements[key]
        yield from compare_foreign(before, after, self.pixels, self._parsed)

    def with_conditions(self, found: list[Difference], game: Game, narrow: bool) -> Iterator[Difference]:
        """Says when each difference shows. With `narrow`, a choice is named only if the difference needs it."""
        choices = game.scenario.choices
        remaining = {}
        for source in choices if narrow else ():
            scenario = game.scenario._replace(choices={key: value for key, value in choices.items() if key != source})
            remaining[source] = {
                each.summary for each in self.differences(*(each.load(scenario) for each in self.loaders))
            }
        for each in dict.fromkeys(found):
            needed = {
                source: value for source, value in choices.items() if each.summary not in remaining.get(source, ())
            }
            old, new = (
                place and place._replace(entry=place.entry - shift)
                for place, shift in zip((each.old, each.new), self._shifts, strict=True)
            )
            yield each._replace(old=old, new=new, when=tuple(choices_text(game, needed or choices)))


def _counted(contents: Sequence[Content]) -> Sequence[Content]:
    """The entries with a count in front. nmlc writes none for a source without a `grf` block."""
    has_count = bool(contents) and isinstance(contents[0], bytes) and len(contents[0]) == len(count_record(0))
    return contents if has_count else [count_record(len(contents)), *contents]
