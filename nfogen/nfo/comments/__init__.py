"""The comments of annotated NFO, in NML's words. Each explainer cuts its record into lines and returns a title."""

from collections.abc import Callable
from typing import Any

from nfogen.grf import actions
from nfogen.grf.fields import FormatError
from nfogen.nfo.comments import control, groups, layouts, properties, sprites, texts
from nfogen.nfo.comments.lines import RecordLines, feature_name
from nfogen.nfo.comments.sprites import explain_sprite
from nfogen.nfo.index import GrfIndex, has_count

__all__ = ["bare_record", "explain_record", "explain_sprite"]

_WITH_FEATURE = range(5)
_UNREAD = {
    0x02: "an unknown kind of group",
    0x13: "translations of another GRF's strings",
}


def explain_record(index: int, grf: GrfIndex) -> tuple[str, list[tuple[str, str]]]:
    """A title, which may be empty, and the record's bytes as lines of text, each with its comment."""
    lines = RecordLines(index, grf)
    action, title = grf.actions.get(index), ""
    if not index and has_count(grf.records):
        title = "The number of sprites that follow. The game does not read it."
        lines.take_rest()
    elif action is None or (not has_count(grf.records) and sprites.stands_for_sprite(lines.data)):
        lines.take_rest(": ".join(filter(None, (explain_sprite(index, grf), sprites.stands_for_sprite(lines.data)))))
    else:
        title = f"Action {lines.data[0]:X}: {_EXPLAINERS[type(action)](action, lines)}"
        lines.take_rest("ignored by the game")
    return title, lines.found


def bare_record(index: int, grf: GrfIndex) -> tuple[str, list[tuple[str, str]]]:
    lines = RecordLines(index, grf)
    lines.take_rest()
    return "", lines.found


def _unread(action: actions.Opaque | FormatError, lines: RecordLines) -> str:
    lines.take_rest()
    number, rest = lines.data[0], lines.data[1:2]
    what = "cut short or malformed" if isinstance(action, FormatError) else _UNREAD.get(number, "unknown to the game")
    return f"{what}, {feature_name(rest[0])}" if number in _WITH_FEATURE and rest else what


_EXPLAINERS: dict[type, Callable[[Any, RecordLines], str]] = {
    actions.properties.Properties: properties.properties,
    actions.graphics.SpriteSets: sprites.sprite_sets,
    actions.groups.SetGroup: groups.set_group,
    actions.production.Production: groups.production,
    actions.layouts.SpriteLayout: layouts.sprite_layout,
    actions.groups.Switch: groups.switch,
    actions.groups.RandomSwitch: groups.random_switch,
    actions.graphics.Graphics: groups.graphics,
    actions.texts.Strings: texts.strings,
    actions.townnames.TownNames: texts.town_names,
    actions.graphics.ReplaceNew: sprites.replace_new,
    actions.control.Patch: control.patch,
    actions.control.Skip: control.skip,
    actions.texts.Identity: texts.identity,
    actions.graphics.Replace: sprites.replace,
    actions.texts.Message: texts.message,
    actions.texts.Comment: texts.comment,
    actions.control.Assign: control.assign,
    actions.control.Deactivate: control.deactivate,
    actions.control.Label: control.label,
    actions.graphics.Sounds: sprites.sounds,
    actions.graphics.Glyphs: sprites.glyphs,
    actions.texts.Information: texts.information,
    actions.Opaque: _unread,
    FormatError: _unread,
}
