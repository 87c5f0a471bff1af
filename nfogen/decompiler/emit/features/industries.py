"""An industry's `cargo_types`, which stands for four properties."""

from collections.abc import Mapping
from typing import Any

from nfogen.decompiler.analysis.records import patches_in
from nfogen.decompiler.emit.blocks import indented
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import Names
from nfogen.spec.features.industries import MULTIPLIER_STEPS, CargoProperty
from nfogen.spec.rows import Kind, Property
from nfogen.spec.variables import CARGO

_OTHER_FORM = "`cargo_types` gives all four of its lists, with each cargo once"


def field_text(row: Property, stored: Mapping[int, Any], names: Names) -> str | None:
    if row.value.kind is not Kind.CARGO_FLOWS:
        return None
    lists = tuple(map(stored.get, CargoProperty))
    if None in lists or patches_in(lists):
        raise Inexpressible(_OTHER_FORM)
    outputs, inputs = (_labels(stored[each], names) for each in (CargoProperty.OUTPUTS, CargoProperty.INPUTS))
    rates, table = stored[CargoProperty.RATES], stored[CargoProperty.MULTIPLIERS]
    table = table if any(table) else [[0] * len(outputs)] * len(inputs)
    if len(table) != len(inputs) or any(len(each) != len(outputs) for each in (rates, *table)):
        raise Inexpressible(_OTHER_FORM)
    lines = [f"produce_cargo({label}, {rate})," for label, rate in zip(outputs, rates, strict=True)]
    for label, steps in zip(inputs, table, strict=True):
        made = (
            f", produce_cargo({each}, {n / MULTIPLIER_STEPS:.11g})" for each, n in zip(outputs, steps, strict=True) if n
        )
        lines.append(f"accept_cargo({label}{''.join(made)}),")
    return "\n".join(["[", *indented(lines), "]"]) if row.number == CargoProperty.OUTPUTS else ""


def _labels(cargoes: tuple[int, ...], names: Names) -> list[str]:
    labels = [label for each in cargoes if (label := names.quoted_entry(CARGO, each))]
    if len(labels) < len(cargoes):
        raise Inexpressible("a list has an entry that its translation table lacks")
    if len(set(labels)) < len(labels):
        raise Inexpressible(_OTHER_FORM)
    return labels
