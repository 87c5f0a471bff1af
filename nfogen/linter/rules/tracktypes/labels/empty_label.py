r"""A label is four zero bytes.

The game marks a free slot that way, so no type appears. The item's properties go to the next new type, which takes that
slot. Before OpenTTD 15, a tram type with this label disables the GRF, which is an error.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "\00\00\00\00"; } }
```

Fix: use four letters or digits.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
```

In the game: `GetRoadTypeByLabel` in `road.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import labels_in
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, type_labels
from nfogen.linter.finding import Finding
from nfogen.loader.game import Cause, Stage, Stop

SEVERITY = Severity.WARNING
_HINT = "Use four letters or digits."


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for grf in loaded.active:
        for value in type_labels(grf, Stage.RESERVATION):
            if not any(labels_in(value)[0]):
                message = "a label of four zero bytes marks a free slot, so this type never appears"
                yield Finding(message, value.place, _HINT)


def check_stop(loaded: LoadedGame, stop: Stop) -> Iterator[Finding]:
    if stop.cause is Cause.WRONG_KIND and stop.value and not any(labels_in(stop.value)[0]):
        message = f"a tram type's label of four zero bytes makes {loaded.game.scenario.target.name} disable this GRF"
        yield Finding(message, stop.place, _HINT, severity=Severity.ERROR)
