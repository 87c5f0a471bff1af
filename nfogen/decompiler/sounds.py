"""Action 11 as calls of `sound()`."""

from collections.abc import Sequence

from construct import ConstructError

from nfogen.compiler.lower.sounds import FULL_VOLUME
from nfogen.decompiler.analysis.flow import Step
from nfogen.decompiler.expressions.expr import Unliftable
from nfogen.decompiler.names import slug
from nfogen.grf.actions.graphics import Sounds
from nfogen.grf.actions.properties import Properties
from nfogen.grf.content import IMPORTED_SOUND, Content, Sound
from nfogen.spec.describe import quoted
from nfogen.spec.features.globalvars import GLOBALS
from nfogen.spec.features.soundeffects import FIRST_CUSTOM_SOUND, SOUNDS, VOLUME
from nfogen.spec.originals import BUILT_IN_LABELS

_SILENT_FEATURES = (GLOBALS.number, *BUILT_IN_LABELS)
_PERCENT = {percent * FULL_VOLUME // 100: percent for percent in range(101)}


def sound_file(sound: Sound, number: int) -> str:
    """The number keeps it apart from other files, and from the names that Windows reserves."""
    words = slug(sound.name.decode("latin-1").rsplit(".", 1)[0])
    return f"sounds/{words or 'sound'}_{number}.wav"


def is_about_sounds(step: Step) -> bool:
    action = step.unit.action
    return isinstance(action, Sounds) or (isinstance(action, Properties) and action.feature == SOUNDS.number)


class SoundList:
    """A compiler numbers the sounds anew, so they all stay raw if a raw record may play one."""

    def __init__(self, steps: Sequence[Step], kept: set[int], raw_groups: set[int]) -> None:
        self.files: dict[str, bytes] = {}
        self._sounds: dict[int, Content] = {}
        self._volumes: dict[int, int] = {}
        own = [step for step in steps if is_about_sounds(step)]
        raw = (step.unit.data for step in steps if step.entry in kept or step.entry in raw_groups)
        try:
            if any(len(data) > 1 and data[0] in (0x00, 0x02) and data[1] not in _SILENT_FEATURES for data in raw):
                raise Unliftable
            for step in own:
                self._read(step, kept)
        except (Unliftable, ConstructError):
            self._sounds.clear()
            kept |= {step.entry for step in own}

    def _read(self, step: Step, kept: set[int]) -> None:
        action = step.action
        if step.guard or step.patch or step.entry in kept or (isinstance(action, Sounds) and self._sounds):
            raise Unliftable
        if isinstance(action, Sounds):
            self._sounds = dict(enumerate(step.unit.payload, FIRST_CUSTOM_SOUND))
            for sound in self._sounds.values():
                if not isinstance(sound, Sound):
                    IMPORTED_SOUND.parse(sound if isinstance(sound, bytes) else b"")
            return
        for number, values, _ in action.properties:
            if number != VOLUME.number or action.unread or not all(value in _PERCENT for value in values):
                raise Unliftable
            self._volumes |= {sound: _PERCENT[value] for sound, value in enumerate(values, action.first)}

    def call(self, number: int) -> str | None:
        sound = self._sounds.get(number)
        volume = f", {self._volumes[number]}" if self._volumes.get(number, 100) != 100 else ""
        if isinstance(sound, bytes):
            imported = IMPORTED_SOUND.parse(sound)
            return f"import_sound({quoted(imported.grf_id)}, {imported.number}{volume})"
        if not isinstance(sound, Sound):
            return None
        file = sound_file(sound, number - FIRST_CUSTOM_SOUND + 1)
        self.files[file] = sound.data
        return f'sound("{file}"{volume})'
