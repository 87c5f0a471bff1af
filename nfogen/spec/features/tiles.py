"""The rows that features have in common whose items stand on tiles."""

from collections.abc import Iterable

from nfogen.spec.notations import Notation
from nfogen.spec.rows import Kind, Meaning, Property, Variable, Wire
from nfogen.spec.variables import TILE_ARGUMENT
from nfogen.spec.versions import V15

HAS_BADGE = Variable("has_badge", 0x7A, 0, 1, "It has the badge.", V15, argument="badge")
ANIMATION_RESULTS = {
    "anim_control": Notation(("CB_RESULT_DO_NOTHING", "CB_RESULT_START_ANIMATION", "CB_RESULT_STOP_ANIMATION")),
    "anim_next_frame": Notation(("CB_RESULT_NEXT_FRAME", "CB_RESULT_STOP_ANIMATION")),
}
SITE_RESULTS = Notation(names="CB_RESULT_LOCATION_")
AUTOSLOPE_RESULTS = Notation(("CB_RESULT_AUTOSLOPE", "CB_RESULT_NO_AUTOSLOPE"))
FOUNDATION_RESULTS = Notation(("CB_RESULT_FOUNDATIONS", "CB_RESULT_NO_FOUNDATIONS"))


def nearby(rows: Iterable[Variable]) -> tuple[Variable, ...]:
    """Variables of one tile as those of a tile at an offset."""
    return tuple(row._replace(name=f"nearby_tile_{row.name}", argument=TILE_ARGUMENT) for row in rows)


def land_variables(number: int) -> tuple[Variable, ...]:
    """The parts of the variable that describes a tile's land."""
    return (
        Variable("slope", number, 0, 5, "One of `SLOPE_*`.", names="SLOPE_"),
        Variable("is_water", number, 9, 1, "1 for water or coast."),
        Variable("terrain_type", number, 10, 3, "One of `TILETYPE_*`.", names="TILETYPE_"),
        Variable("water_class", number, 13, 2, "One of `WATER_CLASS_*`.", names="WATER_CLASS_"),
        Variable("height", number, 16, 8, "The level of its lowest corner."),
        Variable("class", number, 24, 4, "One of `TILE_CLASS_*`.", names="TILE_CLASS_"),
    )


def terrain_type(number: int, size: int = 8) -> Variable:
    return Variable("terrain_type", number, 0, size, "One of `TILETYPE_*`.", names="TILETYPE_", values=(0, 1, 2, 4))


def relative_position(number: int) -> tuple[Variable, ...]:
    """Where a tile lies, from the northern corner of what it is part of."""
    return (
        Variable("relative_x", number, 0, 8, "Tiles from the northern corner, to the south-west."),
        Variable("relative_y", number, 8, 8, "Tiles from the northern corner, to the south-east."),
        Variable("relative_pos", number, 0, 16, "Both in one number. Compare it with `relative_coord(x, y)`."),
    )


def company_variables(number: int) -> tuple[Variable, ...]:
    return (
        Variable("company_num", number, 0, 8, "The owner."),
        Variable("company_type", number, 16, 2, "One of `PLAYERTYPE_*`.", names="PLAYERTYPE_"),
        Variable("company_colour1", number, 24, 4, "One of `COLOUR_*`.", names="COLOUR_"),
        Variable("company_colour2", number, 28, 4, "One of `COLOUR_*`.", names="COLOUR_"),
    )


def with_sign(size: int) -> tuple[tuple[str, int], ...]:
    """The steps that make the highest of so many bits a sign."""
    return ("^", 1 << size - 1), ("-", 1 << size - 1)


def animation_properties(first: int, triggers: str, triggers_wire: Wire = Wire.WORD) -> tuple[Property, ...]:
    """The three properties from `first` on. `triggers` is the prefix of the constants for the last."""
    frames = "`[ANIMATION_LOOPING, frames]` or `[ANIMATION_NON_LOOPING, frames]`, with 1 to 253 frames."
    when = f"When `anim_control` is asked, as a `bitmask()` of `{triggers}*`."
    return (
        Property(first, "animation_info", Wire.WORD, Meaning(Kind.ANIMATION), frames),
        Property(first + 1, "animation_speed", Wire.BYTE, Meaning(), "A frame lasts 2 to this power, in ticks."),
        Property(first + 2, "animation_triggers", triggers_wire, Meaning(Kind.FLAGS, names=triggers), when),
    )


def badges(number: int) -> Property:
    meaning = Meaning(Kind.LABEL_INDICES, table="badge")
    return Property(number, "badges", Wire.WORD_LIST, meaning, "Labels from the `badgetable`.", V15)


def class_property(more: str = "") -> Property:
    doc = f"Four bytes that name its group in the build menu. It must come first.{more}"
    return Property(0x08, "class", Wire.LABEL, Meaning(Kind.LABEL), doc, comes_first=True, is_shared=True)
