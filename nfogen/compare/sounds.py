"""Sounds in the form in which they are compared."""

from typing import NamedTuple

from nfogen.grf.content import Sound
from nfogen.loader.game import Grf
from nfogen.spec.features.soundeffects import FIRST_CUSTOM_SOUND, SOUNDS


def own_sounds(grf: Grf) -> range:
    return range(FIRST_CUSTOM_SOUND, FIRST_CUSTOM_SOUND + len(grf.sounds))


class ComparableSound(NamedTuple):
    """A sound without its number and its file's name."""

    data: object
    properties: tuple[tuple[int, object], ...]


def sound_of(grf: Grf, number: int) -> ComparableSound | int:
    """A GRF's own sound, whatever its number and file name; or the number of one of the game's."""
    if number not in own_sounds(grf):
        return number
    sound = grf.sounds[number - FIRST_CUSTOM_SOUND]
    if isinstance(sound, bytes):  # As container 1 stores it, or imported from another GRF.
        data: object = sound[sound[1] + 3 :] if sound[:1] == b"\xff" and len(sound) > 1 else sound
    else:
        data = sound.data if isinstance(sound, Sound) else sound
    values = ((row.number, grf.globals.get((SOUNDS.number, row.number, number))) for row in SOUNDS.properties)
    return ComparableSound(data, tuple((row, value.stored) for row, value in values if value))
