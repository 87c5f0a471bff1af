"""A property is worked out from a setting, and for some value of it does not fit.

Most properties have one byte, and the game keeps only that. So a `cost_factor` of 300 becomes 44. The compiler refuses
such a constant, but cannot know what a setting will be. It is a note if it takes a setting that has no `max_value`.

Example:

```nml
item(FEAT_ROADVEHS, bus) { property { cost_factor: 100 * (climate + 1); } }
```

Fix: limit the value, or use the callback of the same name, which takes up to 32767.

```nml
item(FEAT_ROADVEHS, bus) { property { cost_factor: min(100 * (climate + 1), 255); } }
```

In the game: `CfgApply` in `newgrf/newgrf_act6.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.arithmetic import signed
from nfogen.diagnostics import Severity
from nfogen.grf.actions.properties import Properties
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.finding import Finding, note_if
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import FULL_LENGTH, WIRE_SIZES, Kind

SEVERITY = Severity.WARNING


def check_game(loaded: LoadedGame) -> Iterator[Finding]:
    for grf in loaded.active:
        program = loaded.order.files[grf.index].program
        for entry, offset, size, number in grf.overflows:
            data = program.records[entry]
            if isinstance(action := program.parsed[data], Properties) and action.feature in ITEM_FEATURES:
                index = sum(each.offset <= offset for each in action.properties) - 1
                given = next(
                    (v for v in program.values(entry, data, action) if v.place.part == ("property", index)), None
                )
                if given is None or WIRE_SIZES.get(given.row.wire) != size:
                    continue
                meaning, mask = given.row.value, (1 << 8 * size) - 1
                value, kept = signed(number), signed(number, mask) if meaning.signed else number & mask
                if meaning.kind is Kind.SHORTENING:
                    value, kept = FULL_LENGTH - value, max(FULL_LENGTH - kept, 1)
                if value != kept and meaning.kind in (Kind.NUMBER, Kind.SPEED, Kind.SHORTENING):
                    unit = " in the game's own unit" if meaning.quantity else ""
                    yield Finding(
                        f"`{given.key}` comes to {value}{unit}, which the game takes as {kept}",
                        given.place,
                        "Limit the value with `min()` or `max()`, or narrow the setting.",
                        f"{ITEM_FEATURES[action.feature].noun} {given.id}",
                        (grf.index, action.feature, given.key),
                        severity=note_if(loaded.is_far_fetched(given.place)),
                    )
