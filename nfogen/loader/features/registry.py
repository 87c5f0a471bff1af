"""Which features have a model."""

from functools import cache

from nfogen.loader.features.badges import Badges
from nfogen.loader.features.byrows import ByRows
from nfogen.loader.features.globalvars import Globals
from nfogen.loader.features.model import Model
from nfogen.loader.features.railtypes import RailTypes
from nfogen.loader.features.roadstops import RoadStops
from nfogen.loader.features.roadvehs import RoadVehicles
from nfogen.loader.features.tracktypes.model import TrackTypes
from nfogen.loader.game import Game, Grf
from nfogen.spec.features import FEATURE_NAMES, FeatureId

MODELS: dict[int, type[Model]] = {
    FeatureId.ROADTYPES: TrackTypes,
    FeatureId.TRAMTYPES: TrackTypes,
    FeatureId.BADGES: Badges,
    FeatureId.ROADVEHS: RoadVehicles,
    FeatureId.ROADSTOPS: RoadStops,
    FeatureId.TRAINS: ByRows,
    FeatureId.SHIPS: ByRows,
    FeatureId.AIRCRAFT: ByRows,
    FeatureId.RAILTYPES: RailTypes,
    FeatureId.OBJECTS: ByRows,
    FeatureId.STATIONS: ByRows,
    FeatureId.HOUSES: ByRows,
    FeatureId.AIRPORTS: ByRows,
    FeatureId.AIRPORTTILES: ByRows,
    FeatureId.CANALS: ByRows,
    FeatureId.CARGOS: ByRows,
    FeatureId.INDUSTRIES: ByRows,
    FeatureId.INDUSTRYTILES: ByRows,
    FeatureId.GLOBALVARS: Globals,
    FeatureId.SOUNDEFFECTS: Globals,
}


def start_models(game: Game) -> list[Model]:
    """Gives a new game one model of each class."""
    models = {kind: kind(game) for kind in dict.fromkeys(MODELS.values())}
    game.models = {feature: models[kind] for feature, kind in MODELS.items()}
    return list(models.values())


@cache
def is_by_rows(feature: int) -> bool:
    """Whether a feature is registered with the shared model, or with one that extends it."""
    return feature in MODELS and issubclass(MODELS[feature], ByRows)


def unmodelled_features(grf: Grf) -> list[str]:
    """The names of the features without a model of their own that a GRF has properties, graphics or names for."""
    records = [data for _, (data, *_) in grf.foreign if isinstance(data, bytes)]
    foreign = {data[1] for data in records if data[0] in (0x00, 0x03, 0x04)} - MODELS.keys()
    numbers = sorted(foreign | grf.row_features.keys())
    return [FEATURE_NAMES[each] if each < len(FEATURE_NAMES) else f"feature 0x{each:02X}" for each in numbers]
