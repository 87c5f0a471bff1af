"""What each `--target` allows."""

from collections.abc import Mapping
from typing import NamedTuple

from nfogen.spec.features import FeatureId
from nfogen.spec.originals import BUILT_IN_LABELS, SLOTS
from nfogen.spec.rows import Feature, Property
from nfogen.spec.versions import FIRST, V1_11, V12, V13, V14, V15, Version


class Target(NamedTuple):
    """A release of the game, or an older document, whose limits a build keeps to.

    Rows newer than `version` are a warning under a released game, and an error under a document.
    `ids`, `flags` and `steps_per_kmh` are for the features in `built_in`. Other features keep what their rows say.
    """

    name: str
    version: Version
    document: str = ""  # Empty for a released game.
    ids: int = SLOTS  # For each of road types and tram types.
    built_in: Mapping[int, tuple[bytes, ...]] = BUILT_IN_LABELS
    flags: int = 5  # How many of a type's flags it has.
    steps_per_kmh: int | None = None  # Of a type's speed limit, where it differs from the game's.
    lacks_features: tuple[int, ...] = ()
    draft_properties: bool = False
    is_jgrpp: bool = False  # Whether it answers the feature tests and mappings of the patch pack.

    def ids_for(self, feature: Feature) -> int:
        return self.ids if feature.number in self.built_in else feature.ids

    def steps_per_kmh_for(self, feature: Feature, row: Property) -> float:
        own = self.steps_per_kmh if feature.number in self.built_in else None
        return own or row.value.steps_per_kmh

    def has_flags(self, feature: Feature, flags: int) -> bool:
        """Whether every bit of an item's flags exists. A released game ignores those that it does not know."""
        return not (self.document and feature.number in self.built_in and flags >> self.flags)


_FOUR_BUILT_IN: dict[int, tuple[bytes, ...]] = {
    FeatureId.ROADTYPES: (b"ROAD", b"ELRD"),
    FeatureId.TRAMTYPES: (b"RAIL", b"ELRL"),
}

TARGETS = {
    target.name: target
    for target in (
        Target("openttd-1.10", FIRST),
        Target("openttd-1.11", V1_11),
        Target("openttd-12", V12),
        Target("openttd-13", V13),
        Target("openttd-14", V14),
        Target("openttd-15", V15),
        Target("jgrpp", V15, is_jgrpp=True),
        Target("nrt-2017", FIRST, "the 2017 design", 15, _FOUR_BUILT_IN, flags=2, lacks_features=(FeatureId.BADGES,)),
        Target(
            "wiki-2019",
            FIRST,
            "the 2019 wiki page",
            64,
            _FOUR_BUILT_IN,
            steps_per_kmh=1,
            lacks_features=(FeatureId.BADGES,),
        ),
        Target(
            "draft",
            V15,
            "the early draft",
            16,
            steps_per_kmh=1,
            lacks_features=(FeatureId.TRAMTYPES,),
            draft_properties=True,
        ),
    )
}
DEFAULT_TARGET = "openttd-15"
JGRPP = TARGETS["jgrpp"]
