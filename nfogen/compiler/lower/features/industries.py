"""An industry's `cargo_types`, and its two callbacks for production."""

from collections.abc import Iterator

from nfogen.compiler.expressions.checks import expect_count
from nfogen.compiler.expressions.values import FAILED, Read
from nfogen.compiler.lower.features import DEFAULT, ItemCode, ItemGraphics
from nfogen.compiler.lower.groups import GroupWriter
from nfogen.compiler.lower.terms import WrittenGroup
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.properties import Stored
from nfogen.spec.features.industries import MAX_CARGOES, MULTIPLIER_STEPS, PRODUCTION_CALLBACKS
from nfogen.spec.rows import Kind, Property
from nfogen.spec.variables import CARGO
from nfogen.syntax import ast

_ACCEPT, _PRODUCE = "accept_cargo", "produce_cargo"
_REASON = Read(0x18, mask=0xFF)


class Industry(ItemCode):
    def stored_values(self, rows: list[Property], written: ast.Expr) -> list[Stored] | None:
        if rows[0].value.kind is not Kind.CARGO_FLOWS:
            return None
        if not isinstance(written, ast.Array):
            raise SourceError(f"`{rows[0].name}` must be a list", written.at, rows[0].doc)
        rates: dict[int, int] = {}  # By product, in the order in which they are first named.
        yields: dict[int, dict[int, int]] = {}  # By input and product.
        for entry in written.items:
            with self.context.problems:
                call, cargo = self._call(entry, (_ACCEPT, _PRODUCE))
                if call.name == _PRODUCE:
                    rates[cargo] = self._amount(call, 1, 0xFF)
                    continue
                products = yields.setdefault(cargo, {})
                for inner, product in (self._call(each, (_PRODUCE,)) for each in call.arguments[1:]):
                    rates.setdefault(product, 0)
                    products[product] = self._amount(inner, MULTIPLIER_STEPS, 0xFFFF)
        for verb, cargoes in (("accept", yields), ("produce", rates)):
            if len(cargoes) > MAX_CARGOES:
                message = f"an industry can {verb} at most {MAX_CARGOES} cargoes, not {len(cargoes)}"
                raise SourceError(message, written.at, "Remove some.")
        table = tuple(tuple(products.get(each, 0) for each in rates) for products in yields.values())
        return [tuple(rates), tuple(yields), tuple(rates.values()), table if any(map(any, table)) else ()]

    def _call(self, expr: ast.Expr, names: tuple[str, ...]) -> tuple[ast.Call, int]:
        if not isinstance(expr, ast.Call) or expr.name not in names or not expr.arguments:
            forms = " or ".join(f'`{name}("LABL", ...)`' for name in names)
            raise SourceError(f"expected {forms}", expr.at, "The label must be in the `cargotable`.")
        resolver, label = self.context.resolver, expr.arguments[0]
        return expr, resolver.table_index(CARGO, resolver.value(label), label.at)

    def _amount(self, call: ast.Call, steps: int, largest: int) -> int:
        expect_count(call.arguments, 2, 2, f'{_PRODUCE}("LABL", amount)', call.at)
        amount = self.context.resolver.value(call.arguments[1])
        if not isinstance(amount, int | float) or not 0 <= amount * steps < largest + 1:
            message = f"the amount must be a constant from 0 to below {(largest + 1) // steps}"
            raise SourceError(message, call.arguments[1].at, "For more, use a `produce` block.")
        return int(amount * steps)

    def graphics(self, writer: GroupWriter, given: ItemGraphics) -> Iterator[ItemGraphics]:
        """Both callbacks have the number 0, so a further switch tells them apart."""
        reasons = {name: index for index, name in enumerate(PRODUCTION_CALLBACKS)}
        asked = [(reasons[row.name], case) for row, case in given.callbacks if row.name in reasons]
        if asked:
            cases = [case._replace(low=reason, high=reason) for reason, case in asked]
            both = writer.case(
                WrittenGroup(writer.switch(_REASON, cases, given.layers.get(DEFAULT, writer.case(FAILED))))
            )
            callbacks = [(row, both if row.name in reasons else case) for row, case in given.callbacks]
            given = given._replace(callbacks=callbacks)
        yield given


CODE = Industry
