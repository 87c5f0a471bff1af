"""An alternate label is also a type's own label, so it is never used.

The game looks at alternates only when no type has the label. `ROAD` and `ELRL` always exist, so listing them does not
let their vehicles onto the type. It is a note if those can use it anyway, and for any other label.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; alternative_roadtype_list: ["ROAD"]; } }
```

Fix: to let ordinary vehicles use the type, add it to the powered list of `ROAD`.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; powered_roadtype_list: ["GRVL"]; } }
```

In the game: `GetRoadTypeByLabel` in `road.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import labels_in
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, value in loaded.values("alternative"):
        for other in filter(None, map(loaded.game.types.get, labels_in(value))):
            whose = "its own label" if other is owner else f"the label of another {other.kind} type"
            hint = f"Vehicles of {name(other)} can use this type only if the powered list of {name(other)} names it."
            yield Finding(
                f"the alternate {name(other)} of {name(owner)} is never used, since it is {whose}",
                value.place,
                "Remove it from the list." if other is owner else hint,
                f"{name(other)} of {name(owner)}",
                (value.place.grf, other is owner),
                ((other.claims[0].place, f"the label {name(other)}"),) if other.claims else (),
                note_if(not other.built_in or owner.label in other.lists["powered"]),
            )
