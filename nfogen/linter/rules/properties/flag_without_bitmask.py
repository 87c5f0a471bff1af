"""A flag is used without `bitmask()`.

The constants are bit numbers. Bare, `ROADTYPE_FLAG_CATENARY` is 0 and sets nothing, and `ROADTYPE_FLAG_HIDDEN` is 3
and sets catenary and no level crossings. The same goes for a vehicle's flags, climates and cargo classes.

Example:

```nml
item(FEAT_ROADTYPES, motorway) { property { label: "MWAY"; roadtype_flags: ROADTYPE_FLAG_NO_HOUSES; } }
```

Fix: wrap the flags in `bitmask()`, with commas between them.

```nml
item(FEAT_ROADTYPES, motorway) { property { label: "MWAY"; roadtype_flags: bitmask(ROADTYPE_FLAG_NO_HOUSES); } }
```

In the game: `RoadTypeFlag` in `road.h`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.expressions import parts_of
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.written import WrittenSource
from nfogen.linter.finding import Finding
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.describe import describe
from nfogen.spec.originals import BUILT_IN_LABELS
from nfogen.spec.rows import Kind
from nfogen.syntax import ast

SEVERITY = Severity.WARNING
_JOINERS = ("|", "+", "^")


def check_file(file: LintedFile) -> Iterator[Finding]:
    written = file.written
    for line in written.properties.values() if written else ():
        row, field, span = line.row, line.field, line.span
        if row.value.kind is not Kind.FLAGS or not row.value.names or not written:
            continue
        families = ("ROADTYPE_FLAG_", "TRAMTYPE_FLAG_") if line.feature in BUILT_IN_LABELS else (row.value.names,)
        if bare := _bits(written, field.value, families):
            figure = written.constant(field.value)
            effect = "" if figure is None else f", so `{row.name}` is `{describe(row, int(figure) & 0xFFFF)}`"
            message = f"`{bare[0]}` is a bit number, and stands outside `bitmask()`{effect}"
            yield Finding(message, span, f"Write `bitmask({', '.join(bare)})`.")
        for call in (each for each in parts_of(field.value) if isinstance(each, ast.Call) and each.name == "bitmask"):
            for joined in (_bits(written, each, families) for each in call.arguments if isinstance(each, ast.Binary)):
                if len(joined) > 1:
                    message = f"`{joined[0]}` and `{joined[1]}` are joined into one bit number, which is another flag"
                    yield Finding(message, span, f"Use commas: `bitmask({', '.join(joined)})`.")


def _bits(written: WrittenSource, expr: ast.Expr, families: tuple[str, ...]) -> list[str]:
    """The bit numbers that get into the value as they are, also through a `const` or a named parameter."""
    found, waiting, followed = [], [expr], set()
    while waiting:
        match waiting.pop():
            case ast.Name(name=word) if word in CONSTANTS and word.startswith(families):
                found.append(word)
            case ast.Name(name=word) if word not in followed:
                followed.add(word)
                waiting += written.definitions.get(word, ())
            case ast.Binary(operator, left, right) if operator in _JOINERS:
                waiting += right, left
            case ast.Ternary(_, yes, no):
                waiting += no, yes
            case ast.Array(items):
                waiting += items
    return found
