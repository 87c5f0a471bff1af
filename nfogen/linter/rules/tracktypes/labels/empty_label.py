r"""A label is four zero bytes.

The game marks a free slot that way, so no type appears.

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
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, type_labels
from nfogen.linter.finding import Finding
from nfogen.loader.game import Stage

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for grf in loaded.active:
        for value in type_labels(grf, Stage.RESERVATION):
            if not any(labels_in(value)[0]):
                message = "a label of four zero bytes marks a free slot, so this type never appears"
                yield Finding(message, value.place, "Use four letters or digits.")
