"""The sounds that the set uses: Action 11, and their volumes."""

import os

from nfogen.compiler.context import Context
from nfogen.compiler.lower.properties import add_properties
from nfogen.compiler.output import Payload, Record
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.graphics import Sounds
from nfogen.grf.content import ImportedSound, Sound
from nfogen.sheets.encode import read_file
from nfogen.spec.features.soundeffects import SOUNDS, VOLUME

FULL_VOLUME = 128


def add_sounds(context: Context) -> None:
    uses = context.resolver.sounds
    entries: list[Sound | ImportedSound] = []
    for use, sound in uses.items():
        with context.problems:
            source, at = use.source, sound.at
            entries.append(read_sound(context, source, at) if isinstance(source, str) else ImportedSound(*source))
    first_at = min(sound.at for sound in uses.values())
    if (raw_at := context.out.claims.sounds_at) is not None:
        hint = "The game takes one list of sounds. Add this one to the raw list, and write its number here."
        error = SourceError("the set also has sounds in a `raw` block", first_at, hint)
        context.problems.add(error.also(raw_at, "announced here"))
    context.out.add(Record(Sounds(len(entries)), first_at))
    context.out.add(Payload(entries, first_at))
    for use, sound in uses.items():
        if use.volume != 100:
            add_properties(context, SOUNDS, sound.number, {VOLUME.number: [use.volume * FULL_VOLUME // 100]}, sound.at)


def read_sound(context: Context, name: str, at: int) -> Sound:
    data = read_file(context.reader, name, at)
    if not data:
        raise SourceError(f"`{name}` is empty", at, "Use a WAV file.")
    sound = Sound(os.path.basename(name.replace("\\", "/")).encode()[:0xFF], data)
    context.sound_files[sound] = name
    return sound
