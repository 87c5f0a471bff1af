"""Actions, between the bytes of a pseudo-sprite and named tuples.

Reading drops what the game ignores, such as trailing bytes and the width of an extended byte. Keep the
bytes where they must come back unchanged.
"""

from typing import Any, NamedTuple

from construct import ConstructError

from nfogen.grf.actions import control, graphics, groups, layouts, texts
from nfogen.grf.actions.control import Assign, Deactivate, Label, Patch, Skip
from nfogen.grf.actions.graphics import Glyphs, Graphics, Replace, ReplaceNew, Sounds, SpriteSets
from nfogen.grf.actions.groups import RandomSwitch, SetGroup, Switch
from nfogen.grf.actions.layouts import SpriteLayout
from nfogen.grf.actions.production import PRODUCTIONS, Production
from nfogen.grf.actions.properties import (
    STANDARD_PROPERTIES,
    Properties,
    PropertyTable,
    build_properties,
    parse_properties,
)
from nfogen.grf.actions.texts import Comment, Identity, Information, Message, Strings
from nfogen.grf.actions.townnames import TOWN_NAMES, TownNames
from nfogen.grf.fields import FormatError
from nfogen.spec.features import LAYOUT_FEATURES, PRODUCTION_FEATURES, FeatureId


class Opaque(NamedTuple):
    """An action that nfogen has no definition for, whole."""

    data: bytes


Action = (
    Properties
    | SpriteSets
    | SetGroup
    | SpriteLayout
    | Production
    | Switch
    | RandomSwitch
    | Graphics
    | Strings
    | ReplaceNew
    | Patch
    | Skip
    | Identity
    | Replace
    | Message
    | Comment
    | Assign
    | Deactivate
    | TownNames
    | Label
    | Sounds
    | Glyphs
    | Information
    | Opaque
)

_DEFINITIONS = {
    0x03: graphics.GRAPHICS,
    0x04: texts.STRINGS,
    0x05: graphics.REPLACE_NEW,
    0x06: control.PATCH,
    0x07: control.SKIP,
    0x08: texts.IDENTITY,
    0x09: control.SKIP,
    0x0A: graphics.REPLACE,
    0x0B: texts.MESSAGE,
    0x0C: texts.COMMENT,
    0x0D: control.ASSIGN,
    0x0E: control.DEACTIVATE,
    0x0F: TOWN_NAMES,
    0x10: control.LABEL,
    0x11: graphics.SOUNDS,
    0x12: graphics.GLYPHS,
    0x14: texts.INFORMATION,
}
_GROUPS = (groups.SET_GROUP, groups.RANDOM_SWITCH, layouts.SPRITE_LAYOUT)
_BY_TYPE = {record.kind: record for record in (*_DEFINITIONS.values(), *_GROUPS)}


def parse_action(data: bytes, properties: PropertyTable = STANDARD_PROPERTIES) -> Action:
    """The action in a pseudo-sprite. Raises `FormatError` if the action reads past its end."""
    if not data:
        raise FormatError("the record is empty")
    try:
        if data[0] == 0x00:
            return parse_properties(data, properties)
        definition = _definition_for(data)
        action: Action = definition.parse(data) if definition else Opaque(data)
    except ConstructError as error:
        raise FormatError(f"Action {data[0]:X} is cut short or malformed") from error
    return action


def _definition_for(data: bytes) -> Any:
    if data[0] == 0x01:
        return graphics.SPRITE_SETS
    if data[0] != 0x02:
        return _DEFINITIONS.get(data[0])
    feature, kind = (data[1], data[3]) if len(data) > 3 else (0, 0)
    if kind < 0x80 and feature >= len(FeatureId):  # JGRPP maps features there, and some have layouts.
        return None
    if kind in groups.SWITCH_WIDTHS:
        return groups.SWITCHES[groups.SWITCH_WIDTHS[kind]]
    if kind in groups.RANDOM_KINDS:
        return groups.RANDOM_SWITCH
    if feature in PRODUCTION_FEATURES:
        return PRODUCTIONS.get(kind)
    if kind >= 0x80:
        return None
    return layouts.SPRITE_LAYOUT if feature in LAYOUT_FEATURES else groups.SET_GROUP


def build_action(action: Action, properties: PropertyTable = STANDARD_PROPERTIES) -> bytes:
    if isinstance(action, Switch):
        definition = groups.SWITCHES[groups.SWITCH_WIDTHS[action.kind]]
    elif isinstance(action, Production):
        definition = PRODUCTIONS[action.version]
    elif isinstance(action, Properties):
        return build_properties(action, properties)
    elif isinstance(action, SpriteSets):
        fits = action.first == 0 and 0 < action.sets <= 0xFF
        definition = graphics.SHORT_SPRITE_SETS if fits else graphics.LONG_SPRITE_SETS
    elif isinstance(action, Opaque):
        return action.data
    else:
        definition = _BY_TYPE[type(action)]
    data: bytes = definition.build(action)
    return data


def announced(action: Action) -> int:
    """How many of the entries after an action are its sprites or sounds, and so not actions."""
    match action:
        case SpriteSets():
            return action.sets * action.size
        case ReplaceNew():
            return action.sprites
        case Replace() | Glyphs():
            return sum(block.sprites for block in action.blocks)
        case Sounds():
            return action.sounds
    return 0
