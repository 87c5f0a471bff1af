"""Action 11 as calls of `sound()`."""

from collections.abc import Sequence

from construct import ConstructError

from nfogen.compiler.lower.sounds import FULL_VOLUME
from nfogen.decompiler.analysis.flow import FlowStep
from nfogen.decompiler.analysis.graph import fixed_results
from nfogen.decompiler.analysis.plan import RawEntries
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import slug
from nfogen.grf.actions.graphics import Sounds
from nfogen.grf.actions.properties import Properties
from nfogen.grf.content import IMPORTED_SOUND, Content, Sound
from nfogen.spec.describe import quoted
from nfogen.spec.features import FEATURES
from nfogen.spec.features.soundeffects import FIRST_CUSTOM_SOUND, SOUNDS, VOLUME
from nfogen.spec.rows import Answer, Kind

_PERCENT = {percent * FULL_VOLUME // 100: percent for percent in range(101)}


def sound_file(sound: Sound, number: int) -> str:
    """The path of a sound's file.

    The number keeps it apart from other files, and from the names that Windows reserves.
    """
    words = slug(sound.name.decode("latin-1").rsplit(".", 1)[0])
    return f"sounds/{words or 'sound'}_{number}.wav"


def is_about_sounds(step: FlowStep) -> bool:
    action = step.record.action
    return isinstance(action, Sounds) or (isinstance(action, Properties) and action.feature == SOUNDS.number)


def _may_play_sounds(step: FlowStep, numbers: range) -> bool:
    """Whether a record may name a sound with one of these numbers. That of a feature without rows always may."""
    data, action = step.record.data, step.record.action
    if len(data) < 2 or data[0] not in (0x00, 0x02):
        return False
    feature = FEATURES.get(data[1])
    if feature is None or feature is SOUNDS:
        return True
    if data[0] == 0x02:
        results = fixed_results(step)
        is_asked = any(row.answer is Answer.SOUND for row in feature.callbacks)
        return is_asked and (results is None or any(each in numbers for each in results))
    playing = {row.number for row in feature.properties if row.value.kind is Kind.SOUND}
    if isinstance(action, Properties) and not action.unread:
        return any(each.number in playing for each in action.properties)
    return bool(playing)


class SoundList:
    """The sounds of a GRF, by their numbers.

    A compiler numbers the sounds anew, so they all stay raw if a raw record may play one.
    """

    def __init__(self, steps: Sequence[FlowStep], raw_entries: RawEntries, raw_groups: RawEntries) -> None:
        self.files: dict[str, bytes] = {}
        self._sounds: dict[int, Content] = {}
        self._volumes: dict[int, int] = {}
        own = [step for step in steps if is_about_sounds(step)]
        raw = (step for step in steps if step.entry in raw_entries or step.entry in raw_groups)
        count = sum(len(step.record.payload) for step in own)
        try:
            if any(_may_play_sounds(step, range(FIRST_CUSTOM_SOUND, FIRST_CUSTOM_SOUND + count)) for step in raw):
                raise Inexpressible("a raw record may play these sounds by their numbers")
            for step in own:
                self._read(step, raw_entries)
        except Inexpressible as error:
            self._sounds.clear()
            raw_entries.keep((step.entry for step in own), error.why)

    def _read(self, step: FlowStep, raw_entries: RawEntries) -> None:
        action = step.action
        if step.guard or step.patch or step.entry in raw_entries or (isinstance(action, Sounds) and self._sounds):
            raise Inexpressible("NML has one fixed list of sounds")
        if isinstance(action, Sounds):
            self._sounds = dict(enumerate(step.record.payload, FIRST_CUSTOM_SOUND))
            for sound in self._sounds.values():
                try:
                    if not isinstance(sound, Sound):
                        IMPORTED_SOUND.parse(sound if isinstance(sound, bytes) else b"")
                except ConstructError:
                    raise Inexpressible("a sound cannot be read") from None
            return
        for number, values, _ in action.properties:
            if number != VOLUME.number or action.unread or not all(value in _PERCENT for value in values):
                raise Inexpressible("NML can set only a sound's volume, in whole percent")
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
