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

`--fix` does this where the property itself has `bitmask()` around one name or mask. An editor offers it for other calls
with one argument.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.expressions import is_mask, parts_of
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.written import WrittenProperty, WrittenSource
from nfogen.linter.finding import Finding
from nfogen.spec.describe import describe
from nfogen.spec.rows import Kind
from nfogen.syntax import ast

SEVERITY = Severity.WARNING


def check_file(file: LintedFile) -> Iterator[Finding]:
    written = file.written
    for line in written.properties.values() if written else ():
        meaning = line.row.value
        if not written or not (meaning.kind is Kind.FLAGS or meaning.names or meaning.table):
            continue
        for call in written.bitmasks_in(line.field.value):
            fix = partial(_unwrap, call)
            if meaning.kind is Kind.NUMBER and call is line.field.value:
                message = f"`{line.row.name}` takes one value, but `bitmask()` makes another of it"
                yield Finding(f"{message}{_effect(written, line)}", line.span, "Leave `bitmask()` out.", fix=fix)
            for mask in filter(None, (_mask_name(written, each) for each in call.arguments)):
                message = f"`{mask}` is a mask already, and stands inside `bitmask()`{_effect(written, line)}"
                hint = f"Write `{mask}` by itself, and join masks with `|`."
                yield Finding(message, line.span, hint, cause=(file.index, mask), fix=fix)


def _mask_name(written: WrittenSource, expr: ast.Expr) -> str | None:
    if isinstance(expr, ast.Name):
        values = written.definitions.get(expr.name, ())
        return expr.name if any(map(is_mask, (expr, *values))) else None
    return "bitmask(...)" if is_mask(expr) else None


def _effect(written: WrittenSource, line: WrittenProperty) -> str:
    figure = written.constant(line.field.value)
    return "" if figure is None else f", so `{line.row.name}` is `{describe(line.row, int(figure))}`"


def _unwrap(call: ast.Call, site: Site) -> Offers:
    if site.field and len(call.arguments) == 1:
        (argument,) = call.arguments
        is_own = any(part is call for part in parts_of(site.field.value))  # A `const` may have other users.
        is_plain = is_mask(argument) or (
            isinstance(argument, ast.Name) and argument.name not in site.written.definitions
        )
        yield site.offer("Leave `bitmask()` out", *site.unwrap(call), is_certain=is_own and is_plain)
