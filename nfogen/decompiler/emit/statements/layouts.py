"""`spritelayout`, for every feature that draws its tiles with one."""

from collections.abc import Callable

from nfogen.decompiler.analysis.folding import FoldedLayout
from nfogen.decompiler.analysis.graph import GraphNode
from nfogen.decompiler.analysis.layouts import LayoutField
from nfogen.decompiler.emit.blocks import aligned, block
from nfogen.decompiler.expressions.constants import with_constants
from nfogen.decompiler.expressions.expr import READ, parts_of
from nfogen.decompiler.expressions.names import Names
from nfogen.decompiler.expressions.switch_printer import SwitchPrinter
from nfogen.spec.notations import GROUND_SPRITES, NUMBERS, PALETTES_OR_DEFAULT, Notation
from nfogen.spec.operations import SwitchVariable

_NOTATIONS = {"sprite": GROUND_SPRITES, "palette": PALETTES_OR_DEFAULT, "recolour_mode": Notation(names="RECOLOUR_")}
_INLINE = 80  # Characters.


def parameter_names(layout: FoldedLayout) -> dict[int, str]:
    """A name for each parameter, by its register: after the first field that reads it."""
    names, given = {}, Names()
    for register in layout.parameters:
        field = _first_reader(layout, register)
        names[register] = given.unique(f"arg_{'index' if field.sprites else field.name.removesuffix('_sprite')}")
    return names


def argument_notations(layout: FoldedLayout) -> list[Notation]:
    """How to write each argument. One that is a field's whole value is written as that field is."""
    fields = [_first_reader(layout, register) for register in layout.parameters]
    return [_notation(field) if len(list(parts_of(field.value or 0))) == 1 else NUMBERS for field in fields]


def layout_lines(
    head: str, layout: FoldedLayout, printer: SwitchPrinter, set_name: Callable[[GraphNode], str]
) -> list[str]:
    lines: list[str] = []
    for part in layout.parts:
        fields = aligned([(field.name, _field_text(field, printer, set_name)) for field in part.fields])
        is_short = len(fields) == 1 and len(fields[0]) <= _INLINE
        lines += [f"{part.keyword} {{ {fields[0]} }}"] if is_short else block(part.keyword, fields)
    return block(f"spritelayout {head}", lines)


def _field_text(field: LayoutField, printer: SwitchPrinter, set_name: Callable[[GraphNode], str]) -> str:
    text = "" if field.value is None else printer.text(with_constants(field.value, _notation(field)))
    if field.sprites is None:
        return text
    return set_name(field.sprites) + (f"({text})" if text else "")


def _notation(field: LayoutField) -> Notation:
    return NUMBERS if field.sprites else _NOTATIONS.get(field.name, NUMBERS)


def _first_reader(layout: FoldedLayout, register: int) -> LayoutField:
    return next(
        field
        for part in layout.parts
        for field in part.fields
        for each in parts_of(field.value or 0)
        if each.operator == READ and each.arguments[:2] == (SwitchVariable.REGISTER, register)
    )
