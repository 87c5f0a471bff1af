"""Which features the GRFs have that the page must leave out."""

from collections.abc import Iterable

from nfogen.loader.features.registry import unmodelled_features
from nfogen.loader.game import Game
from nfogen.previewer.samples import Fact
from nfogen.spec.features import FEATURE_NAMES, FeatureId


class UnmodelledCollector:
    """Gathers the names of the features without a model, from every load."""

    def __init__(self) -> None:
        self.names: set[str] = set()

    def note(self, game: Game, load: int) -> None:
        self.names.update(name for grf in game.grfs for name in unmodelled_features(grf))
        if any(grf.road_stops for grf in game.grfs):  # They have a model, but no pictures.
            self.names.add(FEATURE_NAMES[FeatureId.ROADSTOPS])

    def facts(self) -> Iterable[Fact]:
        return ()
