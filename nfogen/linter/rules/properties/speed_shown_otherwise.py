"""A speed from a setting shows in the game as another number.

The compiler chooses the stored number of a constant speed so that the game shows the written figure. A computed speed
is only rounded, as nmlc does it, so 80 km/h shows as 79.

Example:

```nml
grf {
    grfid: "ABCD"; name: string(STR_NAME); desc: string(STR_DESC); version: 1; min_compatible_version: 1;
    param { limit { type: int; min_value: 30; max_value: 120; def_value: 80; } }
}
item(FEAT_ROADTYPES, street) { property { label: "STRT"; speed_limit: limit km/h; } }
```

Fix: compile and lint with `--exact-units`, or let the setting choose among constants.

```nml
grf {
    grfid: "ABCD"; name: string(STR_NAME); desc: string(STR_DESC); version: 1; min_compatible_version: 1;
    param { has_limit { type: bool; } }
}
item(FEAT_ROADTYPES, street) { property { label: "STRT"; } if (has_limit) { property { speed_limit: 80 km/h; } } }
```

In the game: `ConvertKmhishSpeedToDisplaySpeed` in `strings.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.finding import Finding
from nfogen.loader.game import GivenValue, Stage
from nfogen.spec.rows import Kind
from nfogen.spec.units import UNITS, displayed_speed, scale, speed_steps, speed_steps_per_base

SEVERITY = Severity.NOTE
_HINT = "Compile with `--exact-units` to have the game show the written figure."
_ROUND = 5  # Of the figures that are not a default, a player is likely to choose the multiples of this.
_SHOWN_UNITS = ("km/h", "mph")


def check_game(loaded: LoadedGame) -> Iterator[Finding]:
    for grf in loaded.active:
        file = loaded.order.files[grf.index]
        entries = loaded.order.memo.of(_patched_speeds, file)
        for value in grf.given[Stage.ACTIVATION] if entries else ():
            if value.place.entry not in entries or value.row.value.kind is not Kind.SPEED:
                continue
            message = _mismatch(file, value, only_round=bool(loaded.game.scenario.choices))
            if message and file.is_computed(value) and loaded.is_conditional(value.place):
                yield Finding(message, value.place, _HINT, cause=grf.index, names_conditions=False)


def _patched_speeds(file: LintedFile) -> set[int]:
    """The records in which a source's computed speeds may be."""
    if not file.build or file.build.options.exact_units or file.target.steps_per_kmh:
        return set()
    patched = ((entry, action) for entry, action in file.properties if file.is_patched(entry))
    return {
        entry
        for entry, action in patched
        for value in file.program.values(entry, file.program.records[entry], action)
        if value.row.value.kind is Kind.SPEED and (field := file.written_as(value)) and field.unit in _SHOWN_UNITS
        if file.written and file.written.constant(field.value) is None
    }


def _mismatch(file: LintedFile, value: GivenValue, only_round: bool) -> str | None:
    field, stored, steps = file.written_as(value), value.stored, value.row.value.steps_per_kmh
    if not field or field.unit not in _SHOWN_UNITS or not isinstance(stored, int):
        return None
    unit = UNITS[field.unit]
    times, divisor = scale(speed_steps_per_base(steps), unit)
    figure, shown = round(stored * divisor / times), displayed_speed(stored, steps, unit)
    is_capped = value.row.value.saturates and stored == 0xFF
    if is_capped or (only_round and figure % _ROUND):
        return None
    if shown == figure or displayed_speed(speed_steps(figure, steps, unit), steps, unit) != figure:
        return None
    return f"`{value.row.name}` comes from a setting, so {figure} {field.unit} shows as {shown}; see `--exact-units`"
