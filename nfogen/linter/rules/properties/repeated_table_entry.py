"""A translation table has the same entry twice.

The name stands for one of the two places, but the game reports a type or cargo by its first, so a switch that compares
with the name can miss. One of the two was often meant to be another label.

Example:

```nml
roadtypetable { ROAD, ELRD, ROAD }
```

Fix: remove or correct one.

```nml
roadtypetable { ROAD, ELRD, HAUL }
```

An editor offers to remove the later one. The entries after it then get other numbers.

In the game: `GetReverseRoadTypeTranslation` in `newgrf_roadtype.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile, labels_in
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.finding import Finding, Spot
from nfogen.spec.describe import quoted
from nfogen.spec.features.globalvars import GLOBALS
from nfogen.spec.variables import TABLES
from nfogen.syntax import ast

SEVERITY = Severity.WARNING


def check_file(file: LintedFile) -> Iterator[Finding]:
    firsts: dict[tuple[object, str], Spot] = {}
    for table, keyword, label, at in _entries(file):
        if (first := firsts.setdefault((table, label), at)) is not at:
            message, related = f"{label} is in the `{keyword}` twice", ((first, "first here"),)
            yield Finding(
                message,
                at,
                "Remove or correct one.",
                label,
                (file.index, keyword),
                related,
                fix=partial(_remove, table),
            )


def _entries(file: LintedFile) -> Iterator[tuple[object, str, str, Spot]]:
    if written := file.written:
        for table in (each for each in written.statements if isinstance(each, ast.TableBlock)):
            for label, _ in table.entries:
                text = label.name if isinstance(label, ast.Name) else label.text
                yield table.at, table.keyword, f"`{text}`", written.span(label.at)
        return
    rows = [table.row for table in TABLES.values()]
    for entry, action in file.properties:
        if action.feature == GLOBALS.number and not file.is_patched(entry):
            for value in file.program.values(entry, file.program.records[entry], action):
                if value.row in rows and any(stored := labels_in(value)[0]):
                    yield value.place, value.row.name, quoted(stored), Place(file.index, entry, ("value", value.id))


def _remove(table: object, site: Site) -> Offers:
    block = next(each for each in site.written.statements if isinstance(each, ast.TableBlock) and each.at == table)
    index = [entry.label.at for entry in block.entries].index(site.at)
    yield site.offer("Remove this entry", *site.remove_item(block.at, index))
