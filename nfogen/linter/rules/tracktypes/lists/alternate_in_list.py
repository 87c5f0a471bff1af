"""A list names an alternate label, which does not count there.

The powered, `requires` and `introduces` lists take only types' own labels. Nothing is reported if the list also has the
type that stands in. It is a note if that type is of the other kind or from another GRF.

Example:

```nml
item(FEAT_ROADTYPES, wired) { property { label: "WIRE"; alternative_roadtype_list: ["ELRD"]; } }
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; powered_roadtype_list: ["ELRD"]; } }
```

Fix: name the type's own label too.

```nml
item(FEAT_ROADTYPES, wired) { property { label: "WIRE"; alternative_roadtype_list: ["ELRD"]; } }
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; powered_roadtype_list: ["ELRD", "WIRE"]; } }
```

An editor offers to add it.

In the game: `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.tracktypes.labels import known_labels
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.tracktypes.model import find_type
from nfogen.spec.describe import quoted
from nfogen.syntax import ast

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner in loaded.types:
        for label, value, reason in owner.dropped:
            other = find_type(loaded.game, label) if reason == "alternate" else None
            if other is None or other.label in owner.lists[value.key]:
                continue
            place = other.lists["alternative"][label] or value.place
            is_switched_off = label in known_labels(loaded, value.place.grf).own
            yield Finding(
                f"{quoted(label)} is only an alternate of {name(other)}, "
                f"so `{value.row.name}` of {name(owner)} drops it",
                value.place,
                f"Alternates do not count in lists. Add {name(other)} if that type is meant.",
                f"{quoted(label)} in the list of {name(owner)}",
                (value.place.grf, other.label),
                ((place, "listed as an alternate"),),
                note_if(is_switched_off or place.grf != value.place.grf or other.kind != owner.kind),
                fix=partial(_add, other.label),
            )


def _add(label: bytes, site: Site) -> Offers:
    if site.field and isinstance(site.field.value, ast.Array):
        yield site.offer(f"Add {quoted(label)}", site.append(site.field.value.at, quoted(label)))
