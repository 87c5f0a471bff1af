"""Which features have a model."""

from nfogen.loader.features.badges import Badges
from nfogen.loader.features.globalvars import Globals
from nfogen.loader.features.model import Model
from nfogen.loader.features.roadvehs import RoadVehicles
from nfogen.loader.features.tracktypes.model import TrackTypes
from nfogen.loader.game import Game
from nfogen.spec.features import FeatureId

MODELS: dict[int, type[Model]] = {
    FeatureId.ROADTYPES: TrackTypes,
    FeatureId.TRAMTYPES: TrackTypes,
    FeatureId.BADGES: Badges,
    FeatureId.ROADVEHS: RoadVehicles,
    FeatureId.GLOBALVARS: Globals,
    FeatureId.SOUNDEFFECTS: Globals,
}


def start_models(game: Game) -> list[Model]:
    """Gives a new game one model of each class."""
    models = {kind: kind(game) for kind in dict.fromkeys(MODELS.values())}
    game.models = {feature: models[kind] for feature, kind in MODELS.items()}
    return list(models.values())
