"""The shapes of the rows that describe a feature."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from nfogen.spec.notations import Notations
from nfogen.spec.versions import FIRST, Version


class Wire(Enum):
    """How a property's value is laid out in Action 0."""

    BYTE = auto()
    WORD = auto()
    THREE_BYTES = auto()
    DWORD = auto()
    EXTENDED_BYTE = auto()
    LABEL = auto()
    LABEL_PAIR = auto()
    LABEL_LIST = auto()
    BYTE_LIST = auto()
    LONG_BYTE_LIST = auto()  # An extended byte counts it.
    WORD_LIST = auto()
    WORD_TABLE = auto()  # Two bytes count its rows and its columns.
    BYTE_PAIRS = auto()  # A byte counts them.
    TILE_LAYOUTS = auto()
    ROTATED_TILE_LAYOUTS = auto()
    PLATFORM_LAYOUTS = auto()
    SPRITE_LAYOUTS = auto()
    SIMPLE_SPRITE_LAYOUTS = auto()
    TEXT = auto()
    NAME_MAP = auto()
    SNOW_TABLE = auto()
    EIGHT_BYTES = auto()
    UNKNOWN = auto()  # Of a property that JGRPP maps and nfogen has no row for.
    NONE = auto()  # Written by another action.

    __hash__ = object.__hash__  # Enum's own is a call of Python, and tables are searched by these all the time.


WIRE_SIZES = {Wire.BYTE: 1, Wire.WORD: 2, Wire.THREE_BYTES: 3, Wire.DWORD: 4, Wire.LABEL: 4}
WIRE_MAX_ITEMS = {Wire.LABEL_LIST: 0xFF, Wire.BYTE_LIST: 0xFF, Wire.LONG_BYTE_LIST: 0xFFFF, Wire.WORD_LIST: 0xFFFF}


class Kind(Enum):
    """What a property's value means."""

    NUMBER = auto()
    FLAGS = auto()
    DATE = auto()
    SHORT_DATE = auto()  # In days since 1920.
    SPEED = auto()
    SHORTENING = auto()  # Written as a length in eighths, stored as what is missing from 8.
    ZERO = auto()  # Cleared whenever its namesake is set.
    STRING = auto()
    NAME = auto()  # A string that Action 4 gives to the item itself.
    LABEL = auto()
    LABELS = auto()
    TEXT = auto()
    INDICES = auto()  # A list of indices into a translation table.
    LABEL_INDICES = auto()  # The same, but written as labels.
    NUMBERS = auto()  # A list of plain numbers.
    BYTE_PAIR = auto()  # Written as `[low byte, high byte]`.
    ANIMATION = auto()  # Written as `[loops, frames]`. The low byte is the last frame, and the high one the status.
    CARGO_BITS = auto()  # A bit for each index of the `cargotable`.
    SOUND = auto()
    SOUNDS = auto()
    CARGO_FLOWS = auto()  # One of the lists that `accept_cargo` and `produce_cargo` fill.
    ITEM = auto()  # The ID of another item of the feature.
    COPY = auto()  # The ID of an item, from which the field that the row `overwrites` is taken as it is then.
    PACKED = auto()  # Written as a list of numbers, which share the bits of one.
    CARGO_AMOUNTS = auto()  # A list of `[cargo, amount]`.
    TILE_LAYOUTS = auto()  # Written as a list of names of `tilelayout` blocks.
    PLATFORM_LAYOUTS = auto()
    SPRITE_LAYOUTS = auto()  # The item's chains fill their registers, and give their sprite sets.


FULL_LENGTH = 8
ANIMATION_FRAMES = range(1, 254)  # The frame numbers above are results of callbacks.


class Bit(NamedTuple):
    """A condition on an item: whether one bit of one of its properties is set."""

    property: int
    bit: int
    is_set: bool = True

    def holds_for(self, stored: int) -> bool:
        return bool(stored >> self.bit & 1) == self.is_set


def applies(condition: Bit | None, stored: Callable[[int], object]) -> bool:
    """Whether a row is for an item. A property that is not a known number counts as 0."""
    if condition is None:
        return True
    value = stored(condition.property)
    return condition.holds_for(value if isinstance(value, int) else 0)


class PackedEntry(NamedTuple):
    """Where one entry of a written list is stored: less `minus`, its bits under `mask` go `shift` bits up."""

    entry: int
    allowed: range
    mask: int
    shift: int
    minus: int = 0


class Meaning(NamedTuple):
    """How a property's written value relates to the stored one."""

    kind: Kind = Kind.NUMBER
    signed: bool = False
    names: str = ""  # The prefix of the constants that name its values or bits.
    quantity: str = ""
    steps_per_base: tuple[int, int] = (1, 1)
    steps_per_kmh: float = 0
    saturates: bool = False  # Too large a value is stored as the largest.
    coarser_by: int = 1  # Stored in steps this many times larger, and only if its namesake saturates.
    only_above: int = 0  # Stored only for a constant above this, at which its namesake saturates.
    is_shortfall: bool = False  # Stored as what is missing from the largest number.
    bits: int = 0  # If its namesakes share out one number: the bits that this row stores, moved down by `shift`.
    shift: int = 0
    values: Sequence[int] = ()  # All that the game takes as such a shared number.
    for_several: bool | None = None  # Of two namesakes: whether this one stores a list that has not just one entry.
    element: int | None = None  # Which of `[first, second]` this row stores; a lone value is the first.
    table: str = ""  # The translation table that it indexes, as a key of `TABLES`.
    alternates: bool = False  # Its labels are further names of the item.
    special: str = ""  # A constant that names one value.
    entries: int = 0  # How long a list must be, if that is fixed. For pairs, how long it may be.
    choices: int = 0  # How many values it has, if JGRPP ignores the others.
    is_never_negative: bool = False  # To the game a negative constant means what 0 does, so it is stored as 0.
    first_bit: int = 0  # For flags: the written bit that is stored as bit 0.
    packed: tuple[PackedEntry, ...] = ()
    padding: int | None = None  # What fills up a written list that is too short.
    tiles: int = 0  # For tile layouts: the feature of their tiles.


class NewerValue(NamedTuple):
    """Values of a property that only later releases understand: those whose bits under `mask` are `bits`."""

    what: str
    mask: int
    bits: int
    since: Version


class Property(NamedTuple):
    """One property of Action 0.

    Rows that share a name are all written when it is set. A row without a name cannot be set from NML.
    """

    number: int
    name: str
    wire: Wire
    value: Meaning
    doc: str
    since: Version = FIRST
    in_game: bool = True  # False: only a draft had it, and the game disables a GRF that sets it.
    only_if: Bit | None = None  # Of rows that share a number: when the game reads it as this one.
    common_name: str = ""  # For a row that sibling features have under names of their own.
    mapped_as: bytes = b""  # For a property of JGRPP: the name that a GRF gives a number to.
    newer_values: tuple[NewerValue, ...] = ()
    is_shared: bool = False  # It changes something that items share, so the order among items counts.
    comes_first: bool = False  # The game ignores all that an item is given before it.
    overwrites: int | None = None  # Another property that sets the same field, so that the later of the two counts.
    clears: int | None = None  # Another property that becomes 0 when this one is set to 0.
    initial: int | None = None  # What every item has until it is set, if that is known.
    accumulates: bool = False  # It builds on what its field held, so every value counts, in its order.
    replaces: tuple[int, ...] = ()  # The fields of which it sets all too, so that their earlier values are lost.

    @property
    def field(self) -> int:
        """The number by which all properties go that set the same thing in the game."""
        return self.number if self.overwrites is None else self.overwrites

    @property
    def keeps_earlier(self) -> bool:
        """Whether an earlier value of its field may still count."""
        return self.accumulates or self.comes_first or self.is_shared or self.value.kind is Kind.LABELS

    @property
    def key(self) -> str:
        return self.common_name or self.name

    def is_ignored(self, stored: object) -> bool:
        """Whether JGRPP reads past a value of a mapped property. It is bytes if its length is wrong."""
        is_too_large = isinstance(stored, int) and 0 < self.value.choices <= stored
        return bool(self.mapped_as) and (isinstance(stored, bytes) or is_too_large)


class Layer(NamedTuple):
    """An entry of Action 3. `sprites` is how many the game draws from it, or 0 if that varies."""

    number: int
    name: str
    sprites: int
    doc: str
    since: Version = FIRST
    on_tile: bool = True  # False: the game asks without a tile, and the tile's variables are 0.


class Purchase(Enum):
    """Whether a callback is also asked in the purchase list."""

    NEVER = auto()
    ALSO = auto()
    ONLY = auto()
    UNLESS_SEPARATE = auto()  # Also, unless `purchase_<name>` is given.


class Answer(Enum):
    """What the game wants from a chain. Registers from 0x100 on count too: as numbers, or for a text as its stack."""

    GRAPHICS = auto()
    NUMBER = auto()
    ITEM = auto()  # The ID of an item of the same feature.
    TEXT = auto()
    SOUND = auto()
    TRIGGER = auto()  # Nothing, but the random switches on the way say which bits are drawn anew.


class ChangedBy(Enum):
    """What makes a variable change after an item is built."""

    TIME = auto()  # Anything that the game does not note: the date, driving, wear, the owner's choices.
    LOAD = auto()
    TRACK = auto()  # It drives onto another type.
    TRIGGER = auto()  # Random bits are drawn anew.


class Changing(NamedTuple):
    """Some bits of some variables that change after an item is built."""

    cause: ChangedBy
    numbers: frozenset[int]
    mask: int = 0xFFFFFFFF


class Results(NamedTuple):
    """The results that a callback may give, in words as an author writes them, and what the game does with others."""

    valid: tuple[range, ...]
    words: str
    otherwise: str


class Callback(NamedTuple):
    """A question that the game asks of an item's chain."""

    name: str
    number: int
    answer: Answer
    flag: int | None = None  # The bit that switches it on.
    changes: int | None = None  # For the property callback: the property's number.
    purchase: Purchase = Purchase.NEVER
    shortening: bool = False
    since: Version = FIRST
    cargo_variable: int | None = None  # The variable whose low byte is a `cargotable` index while it is asked.
    results: Results | None = None  # None if any number will do, or if `answer` says which.
    formats: range = range(9)  # The versions of the GRF format in which the game asks it.
    front_only: bool = False  # Articulated parts are not asked.
    sees_others: bool = True  # Whether it can read the variables of another part.
    reads_wagon: bool = False  # `SELF` is a wagon that is being attached, and not the vehicle that is asked.
    is_signed: bool = False
    has_text_stack: bool = False
    needs: int | None = None  # A property that must not be 0, or the game does not ask.
    renewed_by: frozenset[ChangedBy] | None = (
        None  # If the game caches the result: the changes after which it asks again.
    )
    # If the build menu's chain is asked about a tile: the variables that it then has too. It also has its parent.
    site_variables: frozenset[int] | None = None
    first_texts: tuple[int, ...] = (0,)  # For a text: each result that names the first of the callbacks' strings.
    has_message: bool = False  # Though its result is a number, register 0x100 can hold the ID of a text.


class Variable(NamedTuple):
    """What a switch can read: `size` bits from bit `shift`, then each step of `then`, as (operator, operand)."""

    name: str
    number: int
    shift: int
    size: int
    doc: str
    since: Version = FIRST
    then: tuple[tuple[str, int], ...] = ()
    argument: str = ""  # "number", "offset" (a signed byte), "x, y" (of a tile), or the table with its label.
    values: Sequence[int] = ()  # All that it can be, ascending, if that is less than its bits can hold.
    names: str = ""  # The prefix of the constants that name its values.
    bit_names: str = ""  # The same for its bits.
    table: str = ""  # The translation table that its value indexes.
    is_date: bool = False
    only_if: Bit | None = None  # Of rows that share their bits: when the game gives this one.
    in_game: bool = True  # False: nmlc takes it, but the game does not answer it.
    is_misnamed: bool = False  # It does not give what its name says, so using it gets its `doc` as a warning.
    registers: tuple[int, ...] = ()  # Those from which the game takes further arguments.
    implied: int | str | None = None  # An argument that the source does not give: a number, or another variable.
    takes_label: bool = False  # nmlc wants its cargo in quotes.

    @property
    def mask(self) -> int:
        return (1 << self.size) - 1


class RandomScope(NamedTuple):
    """Whose random bits a `random_switch` can use. `kind` is the type byte of its Action 2."""

    kind: int
    bits: int
    triggers: bool = False
    direction: int | None = None  # Set if the scope counts vehicles along the consist.
    older_bits: int = 0  # How many there were before `all_bits_since`.
    all_bits_since: Version = FIRST
    first_bit: int = 0


class Storage(Enum):
    """Whether a scope has the permanent registers of `STORE_PERM` and `LOAD_PERM`."""

    NONE = auto()
    OWN = auto()
    FOR_EACH_GRF = auto()  # `STORAGE_OWNER_REGISTER` says whose are meant.


class Parent(NamedTuple):
    """What `PARENT` reads, where that is another kind of thing than the item."""

    noun: str
    variables: tuple[Variable, ...]
    unnamed_variables: frozenset[int] = frozenset()  # The game answers these too.
    storage: Storage = Storage.NONE


class Feature(NamedTuple):
    """All rows of one feature. That is enough to compile it, decode it, and say how two GRFs differ in it."""

    number: int
    name: str
    noun: str
    properties: tuple[Property, ...] = ()
    layers: tuple[Layer, ...] = ()
    callbacks: tuple[Callback, ...] = ()
    variables: tuple[Variable, ...] = ()
    random_scopes: Mapping[str, RandomScope] = {}
    constants: Mapping[str, str] = {}  # Families of names, written as in `spec/constants.py`.
    older_callbacks: tuple[Callback, ...] = ()  # The game asks them, but NML has no name for them.
    purchase_variables: frozenset[int] = frozenset()  # Those that it has in the purchase list, beside the global ones.
    purchase_values: Mapping[int, int] = {}  # Those of them that have only one value there.
    lists_all_variables: bool = False  # Whether the game lacks every variable that has no row.
    unnamed_variables: frozenset[int] | None = None  # If known: all that the game answers beyond the rows.
    changing_variables: tuple[Changing, ...] = ()
    not_listed: int = 0xFF  # What a variable gives for a label that the GRF's table lacks.
    notations: Notations = Notations()
    prefix: str = "item"  # Of the names that decoding makes up for its items.
    reserves: bool = False  # Whether the game reads its properties while it reserves, too.
    has_parent: bool = False
    parent: Parent | None = None  # Without it, a parent has the feature's own variables.
    has_default: bool = False  # Whether Action 3's default entry is used.
    keeps_first_default: bool = False  # Whether a second default is ignored, and the first puts the item in a menu.
    by_cargo: bool = False
    own_livery: str = ""  # An entry of `graphics` that is short for a `livery_override` of the item itself.
    has_callback_info: bool = False  # Without callbacks: whether a layer is still asked with variables 10 and 18.
    views: tuple[str, ...] = ()  # The lists that a `spritegroup` must have, if any.
    callback_flags: tuple[int, ...] = ()  # The properties that hold them, low byte first.
    first_free_id: int = 0  # The IDs below are the game's own items.
    id_names: str = ""  # If the game gives each ID a fixed meaning: the prefix of the constants that name them.
    ids: int = 0  # How many items a GRF can have; 0 if NML has no `item` for it.
    sort_property: int | None = None
    disable_property: int | None = None
    since: Version = FIRST
    disable_value: int = 0
    disable_also: Mapping[int, int | bytes] = {}  # Further properties that `disable_item` sets.
    only_reserves: bool = False  # Whether the game reads its properties only while it reserves.
    originals: int = 0  # How many of its own items the game has, if they do not take up IDs.
    older_ids: int = 0  # How many IDs there were before `all_ids_since`.
    all_ids_since: Version = FIRST
    storage: Storage = Storage.NONE
    refuses_early_properties: bool = False  # A property before the one that `comes_first` disables the GRF.
    sizes: Mapping[int, int] = {}  # How many IDs an item takes, by the fourth argument of `item`.
    own_entries: Mapping[str, str] = {}  # Those of `graphics` that `compiler/lower/features/` reads, with their docs.
    provided_variables: tuple[Variable, ...] = ()  # Those that only work with what the compiler adds to an item.

    @property
    def a_noun(self) -> str:
        """The noun with its article, for messages: "a road type", "an object"."""
        return f"an {self.noun}" if self.noun[0] in "aeiou" else f"a {self.noun}"

    def is_reserved(self, row: Property) -> bool:
        """Whether a property has an effect while the game reserves."""
        return self.only_reserves or row.value.kind is Kind.LABEL or row.value.alternates

    def variables_of(self, parent: bool) -> tuple[Variable, ...]:
        """The variables of `SELF`, or of `PARENT`."""
        return self.parent.variables if parent and self.parent else self.variables

    def ids_in(self, version: Version) -> int:
        return self.ids if version >= self.all_ids_since or not self.older_ids else self.older_ids

    def disables(self, row: Property, stored: object) -> bool:
        """Whether a value switches one of the game's own items off, where any other would define an item."""
        return row.comes_first and (row.number, stored) == (self.disable_property, self.disable_value)

    def random_scope_name(self, kind: int, direction: int | None, first_bit: int) -> str:
        """The name of the scope that a random switch takes its bits from; empty if NML has none."""
        fitting = {
            name: row for name, row in self.random_scopes.items() if (row.kind, row.direction) == (kind, direction)
        }
        reached = {name: row.first_bit for name, row in fitting.items() if row.first_bit <= first_bit}
        return max(reached, key=reached.__getitem__, default="")

    def property_at(self, number: int) -> Property | None:
        return next((row for row in self.properties if row.number == number), None)

    def property_for(self, number: int, stored: Callable[[int], object]) -> Property | None:
        """The row that a number means for one item. `stored` gives the item's other properties, by number."""
        rows = (row for row in self.properties if row.number == number)
        return next((row for row in rows if applies(row.only_if, stored)), None)

    def callbacks_flagged(self, number: int, stored: int) -> list[Callback]:
        """The callbacks that a value of one of the `callback_flags` properties switches on."""
        flags = stored << 8 * self.callback_flags.index(number) if number in self.callback_flags else 0
        return [row for row in self.callbacks if row.flag is not None and flags >> row.flag & 1]

    def flags_of(self, stored: Callable[[int], int]) -> int:
        """All of an item's callback flags. `stored` gives its properties, by number."""
        return sum(stored(number) << 8 * index for index, number in enumerate(self.callback_flags))

    def layer_at(self, number: int) -> Layer | None:
        return next((row for row in self.layers if row.number == number), None)
