"""A road type's powered list names a tram type, or the other way round.

From OpenTTD 14 the game ignores the label. Before, it lets those vehicles treat the other kind as their own. The
`requires` and `introduces` lists may mix the kinds.

Example:

```nml
item(FEAT_ROADTYPES, street) { property { label: "STRT"; powered_roadtype_list: ["ROAD", "ELRL"]; } }
```

Fix: remove it. Any tram track can be laid on any road.

```nml
item(FEAT_ROADTYPES, street) { property { label: "STRT"; powered_roadtype_list: ["ROAD"]; } }
```

An editor offers to remove it.

In the game: `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.label_lists import written_label
from nfogen.linter.context.linted_file import labels_in
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.spec.describe import quoted

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, value in loaded.values("powered"):
        for other in map(loaded.game.types.get, labels_in(value)):
            if other and other.feature is not owner.feature:
                yield Finding(
                    f"{name(other)} is a {other.kind} type, but it is in `{value.row.name}`",
                    value.place,
                    "Remove it. The game ignores it from OpenTTD 14, and mixes up the two kinds before that.",
                    name(other),
                    (value.place.grf, other.label),
                    ((other.claims[0].place, f"the {other.kind} type"),) if other.claims else (),
                    fix=partial(_remove, other.label),
                )


def _remove(label: bytes, site: Site) -> Offers:
    if listed := written_label(site, label):
        labels, index = listed
        yield site.offer(f"Remove {quoted(label)}", *site.remove_item(labels.at, index))
