"""Comparing what an industry uses up and produces."""

from collections.abc import Mapping

from nfogen.chains.arithmetic import signed
from nfogen.chains.formulas import Op, Symbolic, apply, values_under
from nfogen.chains.nodes import Leaf, Produced
from nfogen.chains.symbolic_terms import extended
from nfogen.compare.changes import Mismatch, arrow
from nfogen.grf.actions.production import CONSTANT_AMOUNTS

_WORD = 0xFFFF


def cargoes_of(leaf: Produced) -> object:
    """What its amounts are of. Two GRFs with other `cargotable`s differ anyway."""
    return tuple(tuple(each.cargo for each in side) for side in (leaf.action.inputs, leaf.action.outputs))


def amounts_of(leaf: Produced, registers: Mapping[int, Symbolic]) -> list[Symbolic]:
    """What is used, what is made, and whether the game asks again."""
    if leaf.action.version == CONSTANT_AMOUNTS:
        values, used = leaf.action.values, len(leaf.action.inputs)  # What is used has a sign.
        return [*(extended(apply(Op.AND, each, _WORD), _WORD) for each in values[:used]), *values[used:]]
    return [registers.get(each, 0) for each in leaf.action.values]


def production_change(old: Leaf, new: Leaf, registers: tuple[Mapping[int, int], Mapping[int, int]]) -> Mismatch | None:
    change = arrow(_text(old, registers[0]), _text(new, registers[1]))
    places = (each.place if isinstance(each, Produced) else None for each in (old, new))
    return Mismatch(change, *places) if change else None


def _text(leaf: Leaf, registers: Mapping[int, int]) -> str:
    if not isinstance(leaf, Produced):
        return "no production"
    values = (signed(each) for each in values_under({}, *amounts_of(leaf, registers)))
    used, made = (
        ", ".join(f"{next(values)}" + ("" if each.cargo is None else f" of cargo {each.cargo}") for each in side)
        for side in (leaf.action.inputs, leaf.action.outputs)
    )
    return f"uses [{used}], makes [{made}], again {next(values)}"
