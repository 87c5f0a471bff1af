"""A type's flags have a bit that the game does not know.

Bits 0 to 4 are catenary, no level crossings, no houses, hidden and town building. The rest do nothing.

Example:

```nml
item(FEAT_ROADTYPES, motorway) { property { label: "MWAY"; roadtype_flags: bitmask(5); } }
```

Fix: use the `ROADTYPE_FLAG_` or `TRAMTYPE_FLAG_` constants.

```nml
item(FEAT_ROADTYPES, motorway) { property { label: "MWAY"; roadtype_flags: bitmask(ROADTYPE_FLAG_NO_HOUSES); } }
```

In the game: `RoadTypeFlag` in `road.h`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.linter.words import listing
from nfogen.spec.features.tracktypes import FLAGS

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, value in loaded.last("flags"):
        if bits := [str(bit) for bit in range(len(FLAGS), 8) if owner.numbers["flags"] >> bit & 1]:
            message = f"`{value.row.name}` of {name(owner)} sets bit {listing(bits)}, which the game ignores"
            hint = f"The flags are bits 0 to {len(FLAGS) - 1}: use the `{value.row.value.names}` constants."
            yield Finding(message, value.place, hint, name(owner), (value.place.grf, *bits))
