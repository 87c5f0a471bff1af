"""Badges: labels with an icon, which items of other features wear."""

from nfogen.spec.features import FEATURE_NAMES, FeatureId
from nfogen.spec.rows import Feature, Kind, Layer, Meaning, Property, Variable, Wire
from nfogen.spec.versions import V15

_WITHOUT_BADGES = ("CANALS", "BRIDGES", "GLOBALVARS", "CARGOS", "SOUNDEFFECTS", "SIGNALS", "BADGES")

FLAGS = Property(0x09, "flags", Wire.DWORD, Meaning(Kind.FLAGS, names="BADGE_FLAG_"), "A `bitmask()`.", V15)

FEATURE = BADGES = Feature(
    FeatureId.BADGES,
    "FEAT_BADGES",
    "badge",
    properties=(
        Property(0x08, "label", Wire.TEXT, Meaning(Kind.TEXT), "`class/name`, shared across GRFs.", V15),
        FLAGS,
        Property(-1, "name", Wire.NONE, Meaning(Kind.NAME), "The text shown for it.", V15),
    ),
    layers=tuple(
        Layer(int(each), each.name.lower(), 1, f"The icon for `{FEATURE_NAMES[each]}`.", V15)
        for each in FeatureId
        if each.name not in _WITHOUT_BADGES
    ),
    variables=(
        Variable("intro_date", 0x40, 0, 32, "The introduction date of what wears the badge.", V15, is_date=True),
    ),
    constants={
        "BADGE_FLAG_": "COPY_TO_RELATED_ENTITY NAME_LIST_STOP NAME_LIST_FIRST_ONLY USE_COMPANY_COLOUR NAME_SKIP"
    },
    prefix="badge",
    has_default=True,
    ids=64001,
    since=V15,
)
