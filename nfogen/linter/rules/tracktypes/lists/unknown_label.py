"""A list names a label that no type has, and that looks like a slip.

The game drops such a label without a word, and a requirement vanishes with it. Naming other GRFs' labels is normal, so
only a near miss is a warning: of one of the set's own, or of the standard labels `ELRD`, `RAIL` and `HAUL`. Any other
label is a note in a `requires` list, and is not reported elsewhere.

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

An editor offers the label that the hint names.

In the game: `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.label_lists import written_label
from nfogen.linter.context.linted_file import labels_in
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.tracktypes.labels import known_labels
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes
from nfogen.linter.finding import Finding, note_if
from nfogen.spec.describe import quoted

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner in loaded.types:
        for label, value, reason in owner.dropped:
            known = known_labels(loaded, value.place.grf)
            if reason != "undefined" or label in known.own:
                continue
            effect = "this requirement vanishes" if value.key == "requires" else f"`{value.row.name}` drops it"
            if meant := known.meant(label, labels_in(value)):
                hint = f"Did you mean {quoted(meant)}?"
            elif value.key == "requires":
                hint = "It is not built in, and counts only if another GRF defines it."
            else:
                continue
            message, cause = f"no type has the label {quoted(label)}, so {effect}", (value.place.grf, label)
            fix = partial(_correct, label, meant) if meant else None
            yield Finding(message, value.place, hint, quoted(label), cause, severity=note_if(not meant), fix=fix)


def _correct(label: bytes, meant: bytes, site: Site) -> Offers:
    if listed := written_label(site, label):
        labels, index = listed
        yield site.offer(f"Write {quoted(meant)}", site.replace_item(labels.at, index, quoted(meant)))
