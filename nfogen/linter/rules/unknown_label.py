"""A list names a label that no type has, and that looks like a slip.

The game drops such a label without a word, and a requirement vanishes with it. Naming other GRFs' labels is normal, so
only a near miss of one of the set's own is a warning. A label in a `requires` list is a note, and so are `ELRD` and
`RAIL`, which are not built in.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; powered_roadtype_list: ["GRLV"]; } }
```

Fix: correct the label.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; powered_roadtype_list: ["GRVL"]; } }
```

In the game: `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.labels import CUSTOMARY, labels_in
from nfogen.spec.describe import quoted

SEVERITY = Severity.WARNING


def check_game(trial: LoadedGame) -> Iterator[Finding]:
    for owner in trial.types:
        for label, value, reason in owner.dropped:
            vocabulary = trial.order.vocabularies[value.place.grf]
            if reason != "undefined" or label in vocabulary.own:
                continue
            effect = "this requirement vanishes" if value.key == "requires" else f"`{value.row.name}` drops it"
            if meant := vocabulary.meant(label, labels_in(value)):
                hint = f"Did you mean {quoted(meant)}?"
            elif value.key == "requires" or label in CUSTOMARY:
                hint = "It is not built in, and counts only if another GRF defines it."
            else:
                continue
            message, cause = f"no type has the label {quoted(label)}, so {effect}", (value.place.grf, label)
            yield Finding(message, value.place, hint, quoted(label), cause, severity=note_if(not meant))
