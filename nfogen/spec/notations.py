"""How authors write the numbers that NML has constants or functions for."""

from collections.abc import Mapping
from typing import NamedTuple


class Notation(NamedTuple):
    """The ways to write the numbers of one use, such as a callback's results. The first that fits is taken."""

    constants: tuple[str, ...] = ()
    names: str = ""  # The prefix of a family of constants.
    function: str = ""  # The built-in function that packs the number.
    bit_names: str = ""  # The prefix of the constants for a `bitmask()`.
    flags: tuple[str, ...] = ()  # Constants that are added to the rest, with `|`.
    signed_mask: str = ""  # The constant that cuts a negative rest to size.


NUMBERS = Notation()
GRAPHICS = ""  # In place of a callback's name.


class Notations(NamedTuple):
    """A feature's notations, beyond the families that its rows name. The keys are the names of rows."""

    properties: Mapping[str, Notation] = {}
    variables: Mapping[str, Notation] = {}
    results: Mapping[str, Notation] = {}
    information: Mapping[tuple[str, int], Notation] = {}  # By callback and variable: for its low byte.
    registers: Mapping[str, tuple[range, Notation]] = {}  # By callback: the registers that it hands to the game.
    item_variables: tuple[str, ...] = ()  # Their value is an item's ID or, if they take a number, that is.
    triggers: Notation = NUMBERS  # Of a `random_switch`.


_OTHER_PALETTES = """
    CC_DARK_BLUE TILE_RED_PULSATING SEL_TILE_RED SEL_TILE_BLUE BARE_LAND STRUCT_BLUE STRUCT_BROWN STRUCT_WHITE
    STRUCT_RED STRUCT_GREEN STRUCT_CONCRETE STRUCT_YELLOW TRANSPARENT STRUCT_GREY CRASH CHURCH_RED CHURCH_CREAM
"""
PALETTES = Notation(tuple(f"PALETTE_{name}" for name in _OTHER_PALETTES.split()), "PALETTE_CC_", "palette_2cc")
PALETTES_OR_DEFAULT = PALETTES._replace(constants=("PALETTE_USE_DEFAULT", *PALETTES.constants))
GROUND_SPRITES = Notation(names="GROUNDSPRITE_")
GRF_IDS = Notation(function="str2number")
