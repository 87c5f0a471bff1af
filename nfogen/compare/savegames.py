"""Which changes break a game that was saved with the old release of a set.

A saved game holds each GRF's ID, version and parameters, each tile's type, and each vehicle's parts with their cargo
and capacity. The rest is worked out again from the new release. A rule returns why a change breaks it, or "".
The rules for a feature's items are in `features/savegames`.
"""

from collections.abc import Callable, Iterable

from nfogen.compare.changes import Difference
from nfogen.loader.game import Game, Grf, Status
from nfogen.loader.header import Header, Setting
from nfogen.loader.scenarios.inputs import Factor, Input, Scenario

GRF_ID_CHANGED = "saved games look for the old ID"
OVERRIDE_CHANGED = "saved vehicles stay under the GRF that they were bought from"


def confirmed(
    found: Iterable[Difference], old: Game, new: Game, compare_with: Callable[[Scenario], Iterable[Difference]]
) -> list[Difference]:
    """The differences between two games, with only those breaks that a saved game can meet.

    A saved game keeps its parameters, so it never sees a new default or a new setting's other values.
    `compare_with` compares `old` with the new release as loaded in another scenario.
    """
    found = list(found)
    saved = _saved_settings(old, new.grfs[0].header) if any(each.breaks_saves for each in found) else None
    if saved is None or saved == new.grfs[0].settings:
        return found
    scenario = new.scenario.choose({Input(Factor.SETTING, number): value for number, value in saved.items()})
    met = {(each.subject, each.aspect) for each in compare_with(scenario) if each.breaks_saves}
    return [each if (each.subject, each.aspect) in met else each._replace(breaks_saves="") for each in found]


def _saved_settings(old: Game, header: Header) -> dict[int, int]:
    """What the new release's settings are when it reads the parameters of the old one."""
    grf, parameters = old.grfs[0], dict[int, int]()
    for number, each in grf.header.settings.items():
        parameters[each.parameter] = parameters.get(each.parameter, 0) | grf.settings[number] << each.first_bit
    choices = old.scenario.choices
    parameters |= {each.number: value for each, value in choices.items() if each.factor is Factor.PARAMETER}
    return {n: (parameters.get(each.parameter, 0) & each.mask) >> each.first_bit for n, each in header.settings.items()}


def version_changed(old: Header, new: Header) -> str:
    return "the game takes no lower version in place of the old one" if new.version < old.version else ""


def oldest_version_changed(old: Header, new: Header) -> str:
    return "the game no longer loads it in place of the old version" if new.min_compatible_version > old.version else ""


def status_changed(old: Grf) -> str:
    return "saved games lose all that it defines" if old.status is Status.ACTIVE else ""


def deactivated_changed(old: Grf, new: Grf) -> str:
    return "saved games with that GRF lose all that it defines" if {*new.deactivates} - {*old.deactivates} else ""


def setting_added(old: Header, new: Header, setting: Setting) -> str:
    if _holds_others(old.settings.values(), setting):
        return "saved games hold another setting's value in its place"
    default = min(max(setting.default, setting.minimum), setting.maximum) if new.has_defaults else 0
    return f"saved games get 0 for it, not the default {default}" if default else ""


def setting_moved(old: Header, before: Setting, after: Setting) -> str:
    """Why a setting's new place breaks them. Other bits are harmless if they hold each saved value and no more."""
    stays = (before.parameter, before.first_bit) == (after.parameter, after.first_bit)
    if not stays or _used_bits(before) & ~after.mask:
        return "saved games hold its value in the old place"
    others = (each for each in old.settings.values() if each is not before)
    return "saved games hold another setting's value in its new bits" if _holds_others(others, after) else ""


def _used_bits(setting: Setting) -> int:
    return (1 << (setting.values.stop - 1).bit_length()) - 1 << setting.first_bit


def _holds_others(others: Iterable[Setting], setting: Setting) -> bool:
    return any(each.parameter == setting.parameter and _used_bits(each) & setting.mask for each in others)
