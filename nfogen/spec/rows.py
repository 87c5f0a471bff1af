"""The shapes of the rows that describe a feature."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from nfogen.spec.versions import FIRST, Version


class Wire(Enum):
    """How a property's value is laid out in Action 0."""

    BYTE = auto()
    WORD = auto()
    DWORD = auto()
    EXTENDED_BYTE = auto()
    LABEL = auto()
    LABEL_PAIR = auto()
    LABEL_LIST = auto()
    BYTE_LIST = auto()
    WORD_LIST = auto()
    TEXT = auto()
    NAME_MAP = auto()
    SNOW_TABLE = auto()
    NONE = auto()  # Written by another action.


WIRE_SIZES = {Wire.BYTE: 1, Wire.WORD: 2, Wire.DWORD: 4, Wire.LABEL: 4}
WIRE_MAX_ITEMS = {Wire.LABEL_LIST: 0xFF, Wire.BYTE_LIST: 0xFF, Wire.WORD_LIST: 0xFFFF}


class Kind(Enum):
    """What a property's value means."""

    NUMBER = auto()
    FLAGS = auto()
    DATE = auto()
    SPEED = auto()
    SHORTENING = auto()  # Written as a length in eighths, stored as what is missing from 8.
    ZERO = auto()  # Cleared whenever its namesake is set.
    STRING = auto()
    NAME = auto()  # A string that Action 4 gives to the item itself.
    LABEL = auto()
    LABELS = auto()
    TEXT = auto()
    INDICES = auto()
    BADGES = auto()


FULL_LENGTH = 8


class Value(NamedTuple):
    kind: Kind = Kind.NUMBER
    signed: bool = False
    names: str = ""  # The prefix of the constants that name its values or bits.
    quantity: str = ""
    steps_per_base: tuple[int, int] = (1, 1)
    steps_per_kmh: int = 0
    saturates: bool = False  # Too large a value is stored as the largest.
    coarser_by: int = 1  # Stored in steps this many times larger, and only if its namesake saturates.
    element: int | None = None  # Which of `[first, second]` this row stores; a lone value is the first.


class Property(NamedTuple):
    """Rows that share a name are all written when it is set. A row without a name cannot be set from NML."""

    number: int
    name: str
    wire: Wire
    value: Value
    doc: str
    since: Version = FIRST
    in_game: bool = True  # False: only a draft had it, and the game disables a GRF that sets it.


class Layer(NamedTuple):
    """An entry of Action 3. `sprites` is how many the game draws from it, or 0 if that varies."""

    number: int
    name: str
    sprites: int
    doc: str
    since: Version = FIRST


class Purchase(Enum):
    """Whether a callback is also asked in the purchase list."""

    NEVER = auto()
    ALSO = auto()
    ONLY = auto()
    UNLESS_SEPARATE = auto()  # Also, unless `purchase_<name>` is given.


class Callback(NamedTuple):
    name: str
    number: int
    flag: int | None = None  # The bit that switches it on.
    changes: int | None = None  # For the property callback: the property's number.
    purchase: Purchase = Purchase.NEVER
    shortening: bool = False


class Variable(NamedTuple):
    """`size` bits of a variable from bit `shift`, then each step of `then`, as (operator, operand)."""

    name: str
    number: int
    shift: int
    size: int
    doc: str
    since: Version = FIRST
    then: tuple[tuple[str, int], ...] = ()
    argument: str = ""  # "number", "offset" (a signed byte), or the table that holds its label.


class RandomScope(NamedTuple):
    kind: int
    bits: int
    triggers: bool = False
    direction: int | None = None  # Set if the scope counts vehicles along the consist.


class Feature(NamedTuple):
    number: int
    name: str
    noun: str
    properties: tuple[Property, ...] = ()
    layers: tuple[Layer, ...] = ()
    callbacks: tuple[Callback, ...] = ()
    variables: tuple[Variable, ...] = ()
    random_scopes: Mapping[str, RandomScope] = {}
    has_parent: bool = False
    has_default: bool = False  # Whether Action 3's default entry is used.
    by_cargo: bool = False
    views: tuple[str, ...] = ()  # The lists that a `spritegroup` must have, if any.
    callback_flags: tuple[int, ...] = ()  # The properties that hold them, low byte first.
    first_free_id: int = 0  # The IDs below are the game's own items.
    ids: int = 0
    sort_property: int | None = None
    disable_property: int | None = None
    since: Version = FIRST

    def property_at(self, number: int) -> Property | None:
        return next((row for row in self.properties if row.number == number), None)

    def layer_at(self, number: int) -> Layer | None:
        return next((row for row in self.layers if row.number == number), None)
