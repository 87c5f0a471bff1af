"""Comparing what a GRF does beside its items: its header, messages, prices and replaced sprites."""

from collections.abc import Iterator

from nfogen.compare import savegames
from nfogen.compare.chains.ends import sprites_text
from nfogen.compare.changes import Difference, arrow, differences, members_change
from nfogen.compare.pixels import Pixels
from nfogen.compare.settings import compare_settings
from nfogen.compare.sounds import sound_of
from nfogen.compare.texts import language_name, text_change
from nfogen.compare.values import labels_change, property_text
from nfogen.grf.content import EMPTY_SPRITE, Content
from nfogen.grf.places import Place
from nfogen.loader.describe import notice_text, player_notices
from nfogen.loader.game import Game, GivenValue, Grf, Notice
from nfogen.loader.header import Header
from nfogen.loader.scenarios.environment import written_variable
from nfogen.loader.strings import or_empty
from nfogen.spec.describe import quoted
from nfogen.spec.features.globalvars import BADGE_TABLE, BASE_COST, ENGINE_OVERRIDE, GLOBALS
from nfogen.spec.features.soundeffects import OVERRIDE
from nfogen.spec.languages import LANGUAGE_NAMES
from nfogen.spec.operations import DEFAULT_LANGUAGE, MESSAGE_SEVERITIES
from nfogen.spec.prices import PRICES, UNCHANGED_PRICE
from nfogen.spec.rows import Kind, Wire
from nfogen.spec.sprites import REPLACEMENTS
from nfogen.spec.variables import LOAD_BITS, LOAD_VARIABLES
from nfogen.spec.versions import V15

_GRF = "the GRF"
_PRICE_NAMES = {number: name for name, number in PRICES.items()}
_REPLACEMENT_NAMES = {row.number: name for name, row in reversed(REPLACEMENTS.items())}
_LANGUAGE_PROPERTIES = ("genders", "cases", "plural")


def compare_headers(old: Header, new: Header) -> Iterator[Difference]:
    places = old.place, new.place
    for aspect, change, breaks in (
        ("grfid", arrow(quoted(old.grf_id), quoted(new.grf_id)), savegames.GRF_ID_CHANGED),
        (
            "min_compatible_version",
            arrow(old.min_compatible_version, new.min_compatible_version),
            savegames.oldest_version_changed(old, new),
        ),
    ):
        if change:
            yield Difference(_GRF, aspect, change, *places, breaks)
    changes = [
        ("name", text_change(old.name, new.name)),
        ("desc", text_change(or_empty(old.description), or_empty(new.description))),
        ("url", text_change(old.url, new.url)),
        ("version", arrow(old.version, new.version)),
        ("format version", arrow(old.format_version, new.format_version)),
        ("preferred colour depth", arrow(*(32 if each.wants_32bpp else 8 for each in (old, new)))),
        (
            "number of parameters",
            arrow(old.parameter_count, new.parameter_count) if old.settings.keys() == new.settings.keys() else "",
        ),
    ]
    for each in differences(_GRF, changes, *places):
        yield each._replace(breaks_saves=savegames.version_changed(old, new)) if each.aspect == "version" else each
    yield from compare_settings(old, new)


def compare_loading(old: Grf, new: Grf) -> Iterator[Difference]:
    """Whether it loads, and what it tells the player."""
    if old.status is not new.status:
        statuses = (f"{grf.status} ({grf.stop.cause})" if grf.stop else grf.status for grf in (old, new))
        places = old.stop and old.stop.place, new.stop and new.stop.place
        yield Difference(_GRF, "status", arrow(*statuses), *places, savegames.status_changed(old))
    languages = {language for notice in (*old.notices, *new.notices) for language in notice.languages}
    for language in sorted(languages, reverse=True):
        before, after = ([_said(each) for each in player_notices(grf, language)] for grf in (old, new))
        if before != after:
            aspect = "messages" if language == DEFAULT_LANGUAGE else f"messages in {language_name(language)}"
            lost, gained = (
                [each for each in player_notices(grf, language) if _said(each) not in others]
                for grf, others in ((old, after), (new, before))
            )
            change = arrow(_listed(lost), _listed(gained)) or "their order, number or colours differ"
            yield Difference(_GRF, aspect, change, lost[0].place if lost else None, gained[0].place if gained else None)
            return


def _said(notice: Notice) -> object:
    return notice.severity, notice.message, notice.text, notice.data, notice.values


def _listed(notices: list[Notice]) -> str:
    return ", ".join(f'{MESSAGE_SEVERITIES[each.severity]} "{notice_text(each)}"' for each in notices) or "none"


def compare_effects(old: Game, new: Game) -> Iterator[Difference]:
    before, after = old.grfs[0], new.grfs[0]
    if change := members_change(before.deactivates, after.deactivates, quoted):
        yield Difference(_GRF, "deactivate", change, breaks_saves=savegames.deactivated_changed(before, after))
    for variable in sorted(before.variables.keys() | after.variables.keys()):
        names = [name for name, number in LOAD_VARIABLES.items() if number == variable]
        names += [name for name, (number, _) in LOAD_BITS.items() if number == variable]
        change = arrow(written_variable(old, before, variable), written_variable(new, after, variable))
        yield from differences(_GRF, [(", ".join(names) or f"variable 0x{variable:X}", change)])
    if new.scenario.version >= V15 and after.header.grf_id in new.overrides:
        # The GRF that it overrides gets its tables, and reads them by index.
        for name in sorted((before.tables.keys() | after.tables.keys()) - {BADGE_TABLE.name}):
            change = labels_change(tuple(before.table(name)), tuple(after.table(name)))
            yield from differences(_GRF, [(name, change)])
    for key in sorted(key for key in before.globals.keys() | after.globals.keys() if key[0] == GLOBALS.number):
        yield from _global(old, new, before.globals.get(key), after.globals.get(key))
    sounds = [
        {value.stored: sound_of(grf, value.id) for value in grf.globals.values() if value.row is OVERRIDE}
        for grf in (before, after)
    ]
    yield from differences(_GRF, [("replaced sounds", "" if sounds[0] == sounds[1] else "differ")])


def _global(old: Game, new: Game, before: GivenValue | None, after: GivenValue | None) -> Iterator[Difference]:
    either = before or after
    assert either
    row = either.row
    if row.wire is Wire.SNOW_TABLE and before and after:
        change = "" if before.stored == after.stored else "its heights differ"
    elif row.value.kind is Kind.STRING:
        change = text_change(property_text(old, before), property_text(new, after))
    else:
        change = arrow(_global_text(before), _global_text(after))
    names = _PRICE_NAMES if row is BASE_COST else LANGUAGE_NAMES if row.name in _LANGUAGE_PROPERTIES else {}
    aspect = f"{row.name} {names.get(either.id, either.id)}" if row.wire is not Wire.LABEL_PAIR else row.name
    if change:
        breaks = savegames.OVERRIDE_CHANGED if row is ENGINE_OVERRIDE else ""
        yield Difference(_GRF, aspect, change, before and before.place, after and after.place, breaks)


def _global_text(value: GivenValue | None) -> str:
    if value is None:
        return "not set"
    stored = value.stored
    if isinstance(stored, int):
        return str(stored - UNCHANGED_PRICE if value.row is BASE_COST else stored)
    if isinstance(stored, bytes):
        return "set" if value.row.wire is Wire.SNOW_TABLE else quoted(stored)
    items = [quoted(each) if isinstance(each, bytes) else str(each) for each in stored]
    return ", ".join(sorted(items) if value.row.wire is Wire.NAME_MAP else items)


def compare_replacements(old: Grf, new: Grf, pixels: Pixels) -> Iterator[Difference]:
    before, after = _replaced(old), _replaced(new)
    for kind in sorted(before.keys() | after.keys(), key=lambda each: each or 0):
        sides = before.get(kind, {}), after.get(kind, {})
        changed = []
        for number in sorted(sides[0].keys() | sides[1].keys()):
            if number not in sides[0] or number not in sides[1]:
                changed.append((number, "now replaced" if number in sides[1] else "no longer replaced"))
            elif change := pixels.change(sides[0][number][0], sides[1][number][0]):
                changed.append((number, change))
        if changed:
            aspect = "replace" if kind is None else f"replacenew {_REPLACEMENT_NAMES.get(kind, kind)}"
            places = (Place(0, side[changed[0][0]][1]) if changed[0][0] in side else None for side in sides)
            yield from differences("the game's sprites", [(aspect, sprites_text(changed))], *places)


def _replaced(grf: Grf) -> dict[int | None, dict[int, tuple[Content, int]]]:
    """The sprite that ends up in each place, and its entry, by kind and number."""
    found: dict[int | None, dict[int, tuple[Content, int]]] = {}
    for each in grf.replacements:
        sprites = found.setdefault(each.kind, {})
        for index, sprite in enumerate(each.sprites):
            if sprite != EMPTY_SPRITE:
                sprites[each.offset + index] = sprite, each.first_entry + index
    return found
