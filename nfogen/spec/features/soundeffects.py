"""A GRF's own sounds."""

from nfogen.spec.features import FeatureId
from nfogen.spec.rows import Feature, Meaning, Property, Wire

FIRST_CUSTOM_SOUND = 73
VOLUME = Property(0x08, "volume", Wire.BYTE, Meaning(), "128 is full volume.")
PRIORITY = Property(0x09, "priority", Wire.BYTE, Meaning(), "Which sound wins when too many play.")
OVERRIDE = Property(0x0A, "override", Wire.BYTE, Meaning(), "The game's sound that it replaces.")

FEATURE = SOUNDS = Feature(FeatureId.SOUNDEFFECTS, "FEAT_SOUNDEFFECTS", "sound", (VOLUME, PRIORITY, OVERRIDE))
