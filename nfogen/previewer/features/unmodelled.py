"""Which features the GRFs have that the page must leave out."""

from collections.abc import Iterable

from nfogen.loader.features.registry import unmodelled_features
from nfogen.loader.game import Game
from nfogen.previewer.samples import Fact


class UnmodelledCollector:
    """Gathers the names of the features without a model, from every load."""

    def __init__(self) -> None:
        self.names: set[str] = set()

    def note(self, game: Game, load: int) -> None:
        self.names.update(name for grf in game.grfs for name in unmodelled_features(grf))

    def facts(self) -> Iterable[Fact]:
        return ()
