"""What a name can mean."""

from enum import Enum
from typing import NamedTuple

NO_OWNER = -1


class NameKind(Enum):
    """A kind of thing that has a name. The value is its noun, for messages."""

    # The source declares these.
    CONSTANT = "constant"
    SETTING = "setting"
    PARAMETER = "parameter"
    LABEL = "label"
    ITEM = "item"
    BLOCK = "block"  # A switch, sprite set, sprite group, layout or `produce`.
    REPLACEMENT = "block of sprites"
    TEMPLATE = "template"
    TILE_LAYOUT = "tile layout"
    TOWN_NAMES = "block of town names"
    ARGUMENT = "argument"  # Of a switch, template or layout.
    SPRITE_LABEL = "sprite label"
    STRING = "string"
    # These are gone once the source is preprocessed.
    MACRO = "macro"
    MACRO_ARGUMENT = "macro argument"
    # NML has these.
    PROPERTY = "property"
    ENTRY = "entry of `graphics`"
    VARIABLE = "variable"
    PARENT_VARIABLE = "variable of the parent"
    FUNCTION = "function"
    BUILT_IN = "built-in name"
    WORD = "word of NML"  # One that has a meaning only in its place, such as `SELF` or `grfid`.
    UNKNOWN = "unknown name"


OF_THE_LANGUAGE = frozenset(
    NameKind[name] for name in ("PROPERTY", "ENTRY", "VARIABLE", "PARENT_VARIABLE", "FUNCTION", "BUILT_IN", "WORD")
)


class Meaning(NamedTuple):
    """The one thing that a name stands for. Two names mean the same if their meanings are equal.

    `owner` tells apart those of one kind and name. It is a feature's number for a row, a table's place in `TABLES` for
    a label, and the offset of a statement for what is local to it.
    """

    kind: NameKind
    name: str
    owner: int = NO_OWNER


class Occurrence(NamedTuple):
    """A name at an offset of the source. A definition has the offset of the statement that makes it."""

    at: int
    meaning: Meaning
    defined_by: int | None = None
