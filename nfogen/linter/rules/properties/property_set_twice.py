"""An item sets a property twice, so the first value is lost.

Lists of labels add up, and are not reported. Nor is a value inside an `if`, or in a later `item` block. The same value
twice is a note.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; construction_cost: 4; construction_cost: 8; } }
```

Fix: remove one, or correct its name.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; construction_cost: 4; maintenance_cost: 8; } }
```

An editor offers to remove either.

In the game: `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.expressions import spelling
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.finding import Finding, Span, Spot, note_if
from nfogen.loader.game import GivenValue
from nfogen.spec.originals import BUILT_IN_LABELS
from nfogen.spec.rows import Kind
from nfogen.syntax import ast

SEVERITY = Severity.WARNING
_HINT = "Remove one of the two, or correct its name."


def check_file(file: LintedFile) -> Iterator[Finding]:
    for word, first, second, is_same in _in_source(file) if file.build else _in_records(file):
        effect = "to the same value" if is_same else "and the first value is lost"
        message, related = f"`{word}` is set twice, {effect}", ((first, "first set here"),)
        fix = partial(_remove, first)
        yield Finding(message, second, _HINT, f"`{word}`", (file.index, word), related, note_if(is_same), fix=fix)


def _in_source(file: LintedFile) -> Iterator[tuple[str, Spot, Spot, bool]]:
    written = file.written
    assert written is not None
    latest: dict[tuple[int, int], ast.Field] = {}
    for each in written.properties.values():
        row, field, span, block = each.row, each.field, each.span, each.block
        if row.value.kind not in (Kind.LABEL, Kind.LABELS):
            earlier, latest[block, row.number] = latest.get((block, row.number)), field
            if earlier:
                is_same = (earlier.unit, spelling(earlier.value)) == (field.unit, spelling(field.value))
                yield row.name, written.span(earlier.at), span, is_same


def _in_records(file: LintedFile) -> Iterator[tuple[str, Spot, Spot, bool]]:
    for entry, action in file.properties:
        latest: dict[tuple[str, int], GivenValue] = {}
        if action.feature not in BUILT_IN_LABELS or file.is_patched(entry):
            continue
        for value in file.program.values(entry, file.program.records[entry], action):
            earlier, latest[value.key, value.id] = latest.get((value.key, value.id)), value
            if earlier and value.row.value.kind not in (Kind.LABEL, Kind.LABELS):
                yield value.row.name, earlier.place, value.place, earlier.stored == value.stored


def _remove(first: Spot, site: Site) -> Offers:
    if isinstance(first, Span):
        yield site.offer("Remove the earlier line", site.remove_line(first.at))
        yield site.offer("Remove this line", site.remove_line(site.at))
