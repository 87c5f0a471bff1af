"""Tram types, whose rows are all shared with road types."""

from nfogen.spec.features import FeatureId
from nfogen.spec.features.tracktypes import track_type

FEATURE = TRAM_TYPES = track_type(FeatureId.TRAMTYPES, "tram")
