"""One loaded game, as the rules see it."""

from collections.abc import Sequence
from functools import cached_property

from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.memo import Memo
from nfogen.loader.game import Game, Grf, Status
from nfogen.loader.scenarios.inputs import USUAL, Factor, Scenario
from nfogen.loader.stages import Loader

_MAX_MEANT_VALUES = 1 << 30


class LoadOrder:
    """What all scenarios share."""

    def __init__(self, loader: Loader, files: Sequence[LintedFile]) -> None:
        self.loader, self.files = loader, files
        self.memo = Memo()

    def game(self, scenario: Scenario) -> Game:
        """The game of a further scenario. Several rules and findings ask for the same few."""
        choices = frozenset(scenario.choices.items() - USUAL.items())
        return self.memo.get((Game, choices), lambda: self.loader.load(scenario))


class LoadedGame:
    """One scenario's game, with the way back to the files. A feature adds its own questions in a subclass."""

    def __init__(self, game: Game, order: LoadOrder) -> None:
        self.game, self.order = game, order
        self.memo = Memo()  # For this game alone.

    def file_of(self, place: Place) -> LintedFile:
        return self.order.files[place.grf]

    @cached_property
    def active(self) -> list[Grf]:
        return [grf for grf in self.game.grfs if grf.status is Status.ACTIVE]

    def is_conditional(self, place: Place) -> bool:
        """Whether a setting has a say in a record."""
        inputs = self.order.loader.dependence.inputs_of(place.grf, place.entry)
        return any(each.factor in (Factor.SETTING, Factor.PARAMETER) for each in inputs)

    def is_far_fetched(self, *places: Place) -> bool:
        """Whether some records depend on a setting that has no upper limit, and that is not at its default."""
        inputs = (self.order.loader.dependence.inputs_of(each.grf, each.entry) for each in places)
        changed = frozenset().union(*inputs).intersection(self.game.scenario.choices)
        settings = (
            self.game.grfs[each.grf].header.settings[each.number] for each in changed if each.factor is Factor.SETTING
        )
        return any(len(each.values) > _MAX_MEANT_VALUES for each in settings)
