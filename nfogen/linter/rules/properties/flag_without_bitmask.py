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

`--fix` does this where the value has only flags and masks. An editor offers it where it has other numbers too.

In the game: `RoadTypeFlag` in `road.h`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.expressions import is_mask, parts_of
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Change, Offers, Site, rename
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
            yield Finding(message, span, f"Write `bitmask({', '.join(bare)})`.", fix=partial(_wrap, families))
        for call in (each for each in parts_of(field.value) if isinstance(each, ast.Call) and each.name == "bitmask"):
            for joined in (_bits(written, each, families) for each in call.arguments if isinstance(each, ast.Binary)):
                if len(joined) > 1:
                    message = f"`{joined[0]}` and `{joined[1]}` are joined into one bit number, which is another flag"
                    hint = f"Use commas: `bitmask({', '.join(joined)})`."
                    yield Finding(message, span, hint, fix=partial(_use_commas, families, call))


def _bits(written: WrittenSource, expr: ast.Expr, families: tuple[str, ...]) -> list[str]:
    """The bit numbers that get into the value as they are, also through a `const` or a named parameter."""
    found, waiting, followed = [], [expr], set()
    while waiting:
        for name in (each for each in _operands(waiting.pop()) if isinstance(each, ast.Name)):
            if _is_flag(name, families):
                found.append(name.name)
            elif name.name not in followed:
                followed.add(name.name)
                waiting += written.definitions.get(name.name, ())
    return found


def _wrap(families: tuple[str, ...], site: Site) -> Offers:
    assert site.field is not None
    value, title = site.field.value, "Put the flags into `bitmask()`"
    start, end = site.value_range(site.at)
    if (flags := _only_flags(value, families)) and not site.has_comment(start, end):
        yield site.offer(title, Change(start, end, f"bitmask({', '.join(flags)})"), is_certain=True)
        return
    operands = list(_operands(value))
    bare = [each for each in operands if isinstance(each, ast.Name) and _is_flag(each, families)]
    is_certain = all(each in bare or _is_mask(each) for each in operands)
    yield site.offer(title, *(rename(each, f"bitmask({each.name})") for each in bare), is_certain=is_certain)


def _use_commas(families: tuple[str, ...], call: ast.Call, site: Site) -> Offers:
    for index, argument in enumerate(call.arguments):
        if len(flags := _only_flags(argument, families)) > 1:
            change = site.replace_item(call.at, index, ", ".join(flags))
            if not site.has_comment(change.start, change.end):
                yield site.offer("Put commas between the flags", change, is_certain=True)


def _only_flags(expr: ast.Expr, families: tuple[str, ...]) -> list[str]:
    """The flags of a value that joins flags with `|` or `+`, and has nothing else."""
    parts = sorted(parts_of(expr), key=lambda part: part.at)
    flags = [each.name for each in parts if isinstance(each, ast.Name) and _is_flag(each, families)]
    joins = [each for each in parts if isinstance(each, ast.Binary) and each.operator in ("|", "+")]
    return flags if len(flags) + len(joins) == len(parts) else []


def _is_flag(name: ast.Name, families: tuple[str, ...]) -> bool:
    return name.name in CONSTANTS and name.name.startswith(families)


def _is_mask(expr: ast.Expr) -> bool:
    return is_mask(expr) or (isinstance(expr, ast.Number) and not expr.value)


def _operands(expr: ast.Expr) -> Iterator[ast.Expr]:
    """The parts that get into a value as they are."""
    waiting = [expr]
    while waiting:
        match part := waiting.pop():
            case ast.Binary(operator, left, right) if operator in _JOINERS:
                waiting += right, left
            case ast.Ternary(_, yes, no):
                waiting += no, yes
            case ast.Array(items):
                waiting += items
            case _:
                yield part
