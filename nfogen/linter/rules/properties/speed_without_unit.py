"""A speed has no unit, so it is read as metres per second.

`speed_limit: 80` gives about 287 km/h. The same goes for a vehicle's `speed`. An expression that multiplies or divides,
or a sum with no figure in it, may be a conversion, and is a note. So is a GRF's speed limit that is a round number in
metres per second alone.

Example:

```nml
item(FEAT_ROADTYPES, street) { property { label: "STRT"; speed_limit: 50; } }
```

Fix: add `km/h`, `mph` or `m/s`.

```nml
item(FEAT_ROADTYPES, street) { property { label: "STRT"; speed_limit: 50 km/h; } }
```

An editor offers each of the three.

In the game: `GetRoadTypeDropDownList` in `road_gui.cpp` shows the limit.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.expressions import parts_of, spelling
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Change, Offers, Site
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if
from nfogen.spec.rows import Kind
from nfogen.spec.units import UNITS, displayed_speed, speed_steps
from nfogen.syntax import ast

SEVERITY = Severity.WARNING
_HINT = "Add a unit: `km/h`, `mph` or `m/s`."
_ROUND = 10
_USUAL_FIGURES = range(30, 201, _ROUND)


def check_file(file: LintedFile) -> Iterator[Finding]:
    written = file.written
    for each in written.properties.values() if written else ():
        row, field, span = each.row, each.field, each.span
        if row.value.kind is not Kind.SPEED or field.unit or not written:
            continue
        figure = written.constant(field.value)
        if figure != 0:
            effect = (
                "it is read as m/s" if figure is None else f"{figure:g} is read as m/s: about {figure * 3.6:.0f} km/h"
            )
            cause = (file.index, *spelling(field.value))
            yield Finding(
                f"`{row.name}` has no unit, so {effect}",
                span,
                _HINT,
                cause=cause,
                severity=note_if(_may_convert(field.value)),
                fix=_add_unit,
            )


def _may_convert(expr: ast.Expr) -> bool:
    parts = list(parts_of(expr))
    operators = {each.operator for each in parts if isinstance(each, ast.Binary)}
    has_figure = any(isinstance(each, ast.Number) and each.value for each in parts)
    return bool(operators & {"*", "/"}) or (isinstance(expr, ast.Binary) and not has_figure)


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, value in loaded.last("speed_limit"):
        file, steps = loaded.file_of(value.place), value.row.value.steps_per_kmh
        if file.build or file.is_patched(value.place.entry):
            continue
        figure = next((each for each in _USUAL_FIGURES if speed_steps(each, steps, None) == value.stored), None)
        kmh, mph = [displayed_speed(owner.numbers["speed_limit"], steps, UNITS[unit]) for unit in ("km/h", "mph")]
        if figure and kmh % _ROUND and mph % _ROUND:
            message = f"`speed_limit` of {name(owner)} is {kmh} km/h, which is what a bare {figure} gives in NML"
            yield Finding(message, value.place, _HINT, name(owner), value.place.grf, severity=Severity.NOTE)


def _add_unit(site: Site) -> Offers:
    _, end = site.value_range(site.at)
    for unit in ("km/h", "mph", "m/s"):
        yield site.offer(f"Add `{unit}`", Change(end, end, f" {unit}"))
