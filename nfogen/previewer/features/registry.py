"""The features that the page shows."""

from collections.abc import Callable, Sequence
from typing import Protocol

from nfogen.loader.scenarios.dependence import Dependence
from nfogen.previewer.features.roadstops.collector import StopCollector
from nfogen.previewer.features.roadvehs.collector import VehicleCollector
from nfogen.previewer.features.tracktypes import TypeCollector
from nfogen.previewer.sampler import Collector
from nfogen.previewer.samples import Json, Samples
from nfogen.previewer.sprites.table import SpriteTable


class FeatureCollector(Collector, Protocol):
    """Gathers all that the page knows of one feature."""

    def json(self, samples: Samples, sprites: SpriteTable) -> Json:
        """Its keys of the page's `data`. It adds the sprites that it names to `sprites`."""


COLLECTORS: Sequence[Callable[[Dependence], FeatureCollector]] = (
    TypeCollector,
    VehicleCollector,
    StopCollector,
)
