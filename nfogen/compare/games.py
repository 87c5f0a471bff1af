"""Comparing what two GRFs do in one scenario after another."""

from collections.abc import Iterator, Sequence

from nfogen.compare import grfs, savegames
from nfogen.compare.chains.layers import LayerComparison
from nfogen.compare.chains.pairs import ChainComparison, Counterexample
from nfogen.compare.changes import Difference
from nfogen.compare.features.registry import item_comparisons
from nfogen.compare.glyphs import compare_glyphs
from nfogen.compare.pixels import Pixels
from nfogen.compare.townnames import compare_town_names
from nfogen.compare.unmodelled import compare_foreign
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.content import Content, count_record
from nfogen.loader.describe import choices_text
from nfogen.loader.game import Game, Status
from nfogen.loader.scenarios.inputs import ENGLISH, LANGUAGE, Scenario
from nfogen.loader.stages import Loader

_CONTENT = frozenset((*range(0x06), 0x0A, 0x0F, 0x11, 0x12, 0x13))  # By action.


class GameComparison:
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
        self._counterexamples: dict[object, list[Counterexample]] = {}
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
        layers = LayerComparison(self.chains, old, new, self._counterexamples)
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
        yield from compare_town_names(before, after)
        yield from compare_glyphs(before, after, self.pixels)
        yield from compare_foreign(before, after, self.pixels, self._parsed)

    def with_conditions(self, found: list[Difference], game: Game, narrow: bool) -> Iterator[Difference]:
        """Says when each difference shows. With `narrow`, a choice is named only if the difference needs it."""
        choices = game.scenario.choices
        remaining = {}
        for source in choices if narrow else ():
            scenario = game.scenario._replace(choices={key: value for key, value in choices.items() if key != source})
            scenario = scenario._replace(language=ENGLISH) if source == LANGUAGE else scenario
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
