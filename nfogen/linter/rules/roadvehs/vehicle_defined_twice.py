"""Two `item` blocks with different names have the same ID, and each gives it a `name`.

They are one vehicle to the game. The later block replaces what it sets, and the rest stays from the earlier one. It is
not reported if an `if` lets only one of the two run.

The rule also checks trains, ships and aircraft.

Example:

```nml
item(FEAT_ROADVEHS, bus, 100) { property { name: string(STR_BUS); climates_available: ALL_CLIMATES; } }
item(FEAT_ROADVEHS, coach, 100) { property { name: string(STR_COACH); climates_available: ALL_CLIMATES; } }
```

Fix: give each its own ID. To add to a vehicle, use its name again.

```nml
item(FEAT_ROADVEHS, bus, 100) { property { name: string(STR_BUS); climates_available: ALL_CLIMATES; } }
item(FEAT_ROADVEHS, coach, 101) { property { name: string(STR_COACH); climates_available: ALL_CLIMATES; } }
```

In the game: `GetNewEngine` in `newgrf.cpp`.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.roadveh_sales import Sales
from nfogen.linter.finding import Finding, Span
from nfogen.syntax import ast

SEVERITY = Severity.WARNING


class _Definition(NamedTuple):
    name: str
    span: Span


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    for file in sales.order.files:
        shared = sales.order.memo.of(_shared_ids, file, sales.feature.number)
        for vehicle in (each for each in sales.known if each.id in shared) if shared else ():
            ran = {file.item_of(value.place) for value in vehicle.history if value.place.grf == file.index}
            definitions = [each for each in shared[vehicle.id] if each.span in ran]
            for later in (each for each in definitions if each.name != definitions[0].name):
                yield Finding(
                    f"`{later.name}` has the ID {vehicle.id}, as `{definitions[0].name}` does, so it replaces that one",
                    later.span,
                    "Give each vehicle its own ID.",
                    f"`{later.name}`",
                    related=((definitions[0].span, "the earlier one"),),
                )


def _shared_ids(file: LintedFile, feature: int) -> dict[int, list[_Definition]]:
    """The blocks that name a vehicle, for each ID that is written in blocks of several names."""
    written, found = file.written, defaultdict(list)
    if written is None:
        return {}
    for line in written.properties.values():
        if line.feature == feature and line.row.name == "name" and (item := written.item_around(line.block)):
            name = item.arguments[1] if len(item.arguments) > 1 else None
            if isinstance(name, ast.Name) and (number := written.constant(name)) is not None:
                found[int(number)].append(_Definition(name.name, written.span(item.at)))
    return {number: blocks for number, blocks in found.items() if len({each.name for each in blocks}) > 1}
