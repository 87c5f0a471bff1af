"""The catalogue of features, and the way to the rows of each.

A feature has rows if this package has a module with its name, such as `roadvehs` for `FEAT_ROADVEHS`. The module's
`FEATURE` holds them. It is imported when the feature is first asked for.
"""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from importlib import import_module

from nfogen.spec.rows import Feature


class FeatureId(IntEnum):
    TRAINS = 0x00
    ROADVEHS = 0x01
    SHIPS = 0x02
    AIRCRAFT = 0x03
    STATIONS = 0x04
    CANALS = 0x05
    BRIDGES = 0x06
    HOUSES = 0x07
    GLOBALVARS = 0x08
    INDUSTRYTILES = 0x09
    INDUSTRIES = 0x0A
    CARGOS = 0x0B
    SOUNDEFFECTS = 0x0C
    AIRPORTS = 0x0D
    SIGNALS = 0x0E
    OBJECTS = 0x0F
    RAILTYPES = 0x10
    AIRPORTTILES = 0x11
    ROADTYPES = 0x12
    TRAMTYPES = 0x13
    ROADSTOPS = 0x14
    BADGES = 0x15


FEATURE_NAMES = tuple(f"FEAT_{each.name}" for each in FeatureId)

# What a reader of records must know of every feature, even of one without rows.
VEHICLE_FEATURES = frozenset((FeatureId.TRAINS, FeatureId.ROADVEHS, FeatureId.SHIPS, FeatureId.AIRCRAFT))
WIDE_ID_FEATURES = VEHICLE_FEATURES | {FeatureId.BADGES}  # Action 4 names their items by an extended byte.
LAYOUT_FEATURES = frozenset(  # Their basic Action 2 is a sprite layout.
    FeatureId[name] for name in ("HOUSES", "INDUSTRYTILES", "OBJECTS", "AIRPORTTILES", "ROADSTOPS")
)
STAGED_FEATURES = frozenset(  # Where a layout gives no index into a set, the stage of construction chooses.
    (FeatureId.HOUSES, FeatureId.INDUSTRYTILES)
)
PRODUCTION_FEATURES = frozenset((FeatureId.INDUSTRIES,))  # Their basic Action 2 says what is produced.
# By the high byte of a string's ID: the feature and the property that Action 4 sets for the item in the low byte.
ITEM_STRINGS = {
    0xC4: (FeatureId.STATIONS, 0x1D),
    0xC5: (FeatureId.STATIONS, 0x1C),
    0xC7: (FeatureId.AIRPORTTILES, 0xC7),
    0xC9: (FeatureId.HOUSES, 0x12),
}

# Those without rows of which NML takes an empty `item`. It only gives a name to an ID.
EMPTY_ITEM_FEATURES: dict[int, Feature] = {
    FeatureId.BRIDGES: Feature(FeatureId.BRIDGES, "FEAT_BRIDGES", "bridge", ids=16)
}

# The first word of the constants that a feature's rows define. That is its name in the singular, unless listed here.
_OTHER_STEMS: dict[FeatureId, tuple[str, ...]] = {
    FeatureId.ROADSTOPS: ("RST",),
    FeatureId.STATIONS: ("STAT",),
    FeatureId.CANALS: ("CANAL", "WF", "WATERFEATURE"),
    FeatureId.CARGOS: ("CARGO", "TOWNGROWTH", "TOWNPRODUCTION"),
    FeatureId.INDUSTRIES: ("IND", "INDUSTRYTYPE", "BUILDTYPE", "FOUNDER"),
    FeatureId.INDUSTRYTILES: ("INDTILE", "LSF"),
    FeatureId.OBJECTS: ("OBJ", "OBJECT"),
}
FEATURE_OF_STEM = {stem: each for each in FeatureId for stem in _OTHER_STEMS.get(each, (each.name.removesuffix("S"),))}


def has_own_code(feature: Feature) -> bool:
    """Whether a feature's items compile to more than their rows say."""
    return bool(feature.own_entries) or feature.number in PRODUCTION_FEATURES


def lists_layouts(feature: Feature) -> bool:
    """Whether a feature's sprite layouts are a property, whose registers its graphics fill."""
    return "sprite_layouts" in feature.own_entries


@cache
def feature_at(number: int) -> Feature | None:
    """A feature's rows, if it has any."""
    if not 0 <= number < len(FeatureId):
        return None
    name = f"{__name__}.{FeatureId(number).name.lower()}"
    try:
        feature: Feature = import_module(name).FEATURE
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return None
    return feature


class _Features(Mapping[int, Feature]):
    """The features with rows, by number. Going through it loads them all."""

    def __init__(self, with_items_only: bool) -> None:
        self._with_items_only = with_items_only

    def __contains__(self, number: object) -> bool:
        feature = feature_at(number)
        return feature is not None and (feature.ids > 0 or not self._with_items_only)

    def __getitem__(self, number: int) -> Feature:
        feature = feature_at(number)
        if feature is None or (self._with_items_only and not feature.ids):
            raise KeyError(number)
        return feature

    def __iter__(self) -> Iterator[int]:
        """Road and tram types come first, as the heart of the product."""
        numbers = dict.fromkeys((FeatureId.ROADTYPES, FeatureId.TRAMTYPES, *FeatureId))
        return (int(number) for number in numbers if number in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


FEATURES = _Features(with_items_only=False)
ITEM_FEATURES = _Features(with_items_only=True)  # Those that NML has an `item` for.
