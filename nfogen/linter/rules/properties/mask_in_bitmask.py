"""`bitmask()` is around something that is not a bit number.

`NO_CLIMATE` is a whole mask already. It is 0, so `bitmask(NO_CLIMATE)` is the temperate climate, and
`bitmask(NO_CARGO_CLASS)` is passengers. The same goes for one `bitmask()` inside another, and for a property that takes
a single cargo, type or constant.

Example:

```nml
item(FEAT_ROADVEHS, trailer) { property { climates_available: bitmask(NO_CLIMATE); } }
```

Fix: leave `bitmask()` out.

```nml
item(FEAT_ROADVEHS, trailer) { property { climates_available: NO_CLIMATE; } }
```
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.written import WrittenProperty, WrittenSource
from nfogen.linter.finding import Finding
from nfogen.spec.describe import describe
from nfogen.spec.rows import Kind
from nfogen.syntax import ast

SEVERITY = Severity.WARNING
_MASKS = ("NO_CLIMATE", "ALL_CLIMATES", "NO_CARGO_CLASS", "ALL_CARGO_CLASSES", "ALL_NORMAL_CARGO_CLASSES")


def check_file(file: LintedFile) -> Iterator[Finding]:
    written = file.written
    for line in written.properties.values() if written else ():
        meaning = line.row.value
        if not written or not (meaning.kind is Kind.FLAGS or meaning.names or meaning.table):
            continue
        for call in written.bitmasks_in(line.field.value):
            if meaning.kind is Kind.NUMBER and call is line.field.value:
                message = f"`{line.row.name}` takes one value, but `bitmask()` makes another of it"
                yield Finding(f"{message}{_effect(written, line)}", line.span, "Leave `bitmask()` out.")
            for mask in filter(None, (_mask_name(written, each) for each in call.arguments)):
                message = f"`{mask}` is a mask already, and stands inside `bitmask()`{_effect(written, line)}"
                hint = f"Write `{mask}` by itself, and join masks with `|`."
                yield Finding(message, line.span, hint, cause=(file.index, mask))


def _mask_name(written: WrittenSource, expr: ast.Expr) -> str | None:
    if isinstance(expr, ast.Name):
        values = written.definitions.get(expr.name, ())
        return expr.name if expr.name in _MASKS or any(map(_is_mask, values)) else None
    return "bitmask(...)" if _is_mask(expr) else None


def _is_mask(expr: ast.Expr) -> bool:
    return expr.name == "bitmask" if isinstance(expr, ast.Call) else isinstance(expr, ast.Name) and expr.name in _MASKS


def _effect(written: WrittenSource, line: WrittenProperty) -> str:
    figure = written.constant(line.field.value)
    return "" if figure is None else f", so `{line.row.name}` is `{describe(line.row, int(figure))}`"
