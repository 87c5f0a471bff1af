"""Comparing the settings that two GRFs offer the player."""

from collections.abc import Callable, Hashable, Iterator

from nfogen.compare import savegames
from nfogen.compare.changes import Difference, arrow, differences
from nfogen.compare.texts import text_change
from nfogen.loader.header import Header, Setting
from nfogen.loader.strings import or_empty, plain

# What shows that two settings are the same one, surest first. A new one in the middle renumbers all after it.
_MARKS: tuple[Callable[[Setting], Hashable], ...] = (
    lambda each: (plain(each.name), each.parameter, each.first_bit),
    lambda each: plain(each.name) or None,
    lambda each: (each.parameter, each.first_bit),
    lambda each: each.number,
)


def compare_settings(old: Header, new: Header) -> Iterator[Difference]:
    earlier = _earlier_numbers(old, new)
    for number, after in sorted(new.settings.items()):
        if number in earlier:
            yield from _changes(old, old.settings[earlier[number]], after)
        else:
            yield Difference(_subject(after), "", "added", None, after.place, savegames.setting_added(old, new, after))
    for number in sorted(old.settings.keys() - earlier.values()):
        yield Difference(_subject(old.settings[number]), "", "removed", old.settings[number].place)


def _earlier_numbers(old: Header, new: Header) -> dict[int, int]:
    """For each new setting that the old GRF has too, its number there."""
    found: dict[int, int] = {}
    for mark in _MARKS:
        for after in (each for each in new.settings.values() if each.number not in found and mark(each) is not None):
            free = (each for each in old.settings.values() if each.number not in found.values())
            if before := next((each for each in free if mark(each) == mark(after)), None):
                found[after.number] = before.number
    return found


def _subject(setting: Setting) -> str:
    return f'setting "{plain(setting.name)}"' if setting.name else f"setting {setting.number}"


def _changes(header: Header, old: Setting, new: Setting) -> Iterator[Difference]:
    subject, places = _subject(old), (old.place, new.place)
    if change := arrow(*(f"parameter {each.parameter}, bits 0x{each.mask:X}" for each in (old, new))):
        yield Difference(subject, "place", change, *places, savegames.setting_moved(header, old, new))
    changes = [
        ("position in the list", arrow(old.number + 1, new.number + 1)),
        ("name", text_change(old.name, new.name)),
        ("desc", text_change(or_empty(old.description), or_empty(new.description))),
        ("type", arrow(*("bool" if each.is_switch else "int" for each in (old, new)))),
        ("min_value", arrow(old.values.start, new.values.start)),
        ("max_value", arrow(old.values.stop - 1, new.values.stop - 1)),
        ("def_value", arrow(old.default, new.default)),
    ]
    for value in sorted(old.value_names.keys() | new.value_names.keys()):
        changes.append(
            (f"name of {value}", text_change(old.value_names.get(value, {}), new.value_names.get(value, {})))
        )
    yield from differences(subject, changes, *places)
