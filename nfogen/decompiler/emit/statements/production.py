"""`produce`: what an industry uses up and makes."""

from nfogen.decompiler.analysis.folding import FoldedProduction
from nfogen.decompiler.emit.blocks import indented
from nfogen.decompiler.expressions.expr import Inexpressible
from nfogen.decompiler.expressions.names import Names
from nfogen.decompiler.expressions.switch_printer import SwitchPrinter
from nfogen.grf.actions.production import BY_CARGO, Amount
from nfogen.spec.variables import CARGO


def production_lines(name: str, production: FoldedProduction, printer: SwitchPrinter, names: Names) -> list[str]:
    action, texts = production.action, iter(map(printer.text, production.values))
    if action.version != BY_CARGO:
        return [f"produce ({', '.join((name, *texts))});"]
    used, made = (
        " ".join(f"{label}: {next(texts)};" for label in _labels(side, names))
        for side in (action.inputs, action.outputs)
    )
    return [f"produce ({name},", *indented([f"[{used}],", f"[{made}],", next(texts)]), ")"]


def _labels(amounts: tuple[Amount, ...], names: Names) -> list[str]:
    labels = [label for each in amounts if (label := names.table_entry(CARGO, each.cargo or 0))]
    if len(set(labels)) < len(amounts):
        raise Inexpressible("`produce` names each cargo once, by its entry of the `cargotable`")
    return labels
