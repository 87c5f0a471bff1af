"""Records that the loader does not model. They are the same only if their bytes, and all that they may use, are."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from nfogen.compare.changes import Difference
from nfogen.compare.glyphs import all_widths
from nfogen.compare.pixels import Pixels
from nfogen.compare.sounds import sound_of
from nfogen.compare.texts import comparable
from nfogen.grf.actions.groups import Switch
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.content import Content
from nfogen.grf.places import Place
from nfogen.loader.game import Grf
from nfogen.loader.strings import FIRST_GRF_STRING
from nfogen.spec.features import FEATURE_NAMES
from nfogen.spec.features.soundeffects import FIRST_CUSTOM_SOUND
from nfogen.spec.operations import CALLBACK_RESULT, SwitchVariable

_SUBJECT = "other records"


def same_entries(old: Sequence[Content], new: Sequence[Content], pixels: Pixels) -> bool:
    records = ([each if isinstance(each, bytes) else None for each in side] for side in (old, new))
    sprites = ((before, after) for before, after in zip(old, new, strict=True) if not isinstance(before, bytes))
    is_alike = next(records) == next(records) and all_widths(old) == all_widths(new)
    return is_alike and not any(pixels.change(*pair) for pair in sprites)


def compare_foreign(old: Grf, new: Grf, pixels: Pixels, parsed: Parsed) -> Iterator[Difference]:
    for before, after in zip_longest(old.foreign, new.foreign):
        if not (before and after and same_entries(before[1], after[1], pixels)):
            places = before and before[0], after and after[0]
            yield Difference(_SUBJECT, _name((after or before)[1][0]), "differs", *places, judged=False)
            return
    records = [(place, entries[0]) for place, entries in new.foreign if isinstance(entries[0], bytes)]
    if records:
        for what, place in _changed_uses(old, new, records, parsed):
            yield Difference(_SUBJECT, what, "differ, and these records may use them", None, place, judged=False)


def _name(data: Content) -> str:
    assert isinstance(data, bytes)
    has_feature = data[0] <= 0x04 and data[1] < len(FEATURE_NAMES)
    return f"Action {data[0]:X}" + (f" of {FEATURE_NAMES[data[1]]}" if has_feature else "")


def _changed_uses(
    old: Grf, new: Grf, records: list[tuple[Place, bytes]], parsed: Parsed
) -> Iterator[tuple[str, Place]]:
    first = records[0][0]
    if any(old.table(name) != new.table(name) for name in old.tables.keys() | new.tables.keys()):
        yield "translation tables", first
    numbers = range(FIRST_CUSTOM_SOUND, FIRST_CUSTOM_SOUND + max(len(old.sounds), len(new.sounds)))
    if any(sound_of(old, number) != sound_of(new, number) for number in numbers):
        yield "sounds", first
    joined = b"".join(data for _, data in records)
    for number in old.strings.by_id.keys() | new.strings.by_id.keys():
        before, after = (grf.strings.by_id.get(number) for grf in (old, new))
        if (before and comparable(before.text)) != (after and comparable(after.text)):
            as_result = number - FIRST_GRF_STRING | CALLBACK_RESULT
            if any((each & 0xFFFF).to_bytes(2, "little") in joined for each in (number, as_result)):
                yield "strings", first
                break
    for place, data in records:
        action = parsed[data]
        for term in action.terms if isinstance(action, Switch) else ():
            number = term.argument or 0
            if term.variable == SwitchVariable.PARAMETER and old.parameter(number) != new.parameter(number):
                yield "parameters", place
                return
