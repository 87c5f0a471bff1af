"""A type lists the ordinary road as powered, but no ordinary vehicle can drive on it.

A powered list says where the type's own vehicles may go, and works one way. Buses and lorries are of type `ROAD`, so
`ROAD` must list the new type; the same goes for trams and `ELRL`. Nothing is reported if a vehicle among the files can
enter, or for tram track that is meant to have no wires. It is a note if the type has a label or alternates that other
GRFs' vehicles may ask for, or if the set does add other types to that list, as with streets for pedestrians.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; powered_roadtype_list: ["ROAD"]; } }
```

Fix: add an item for `ROAD`. Lists add up, so this takes nothing away.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; powered_roadtype_list: ["ROAD"]; } }
item(FEAT_ROADTYPES, road) { property { label: "ROAD"; powered_roadtype_list: ["GRVL"]; } }
```

In the game: `HasPowerOnRoad` in `road.h`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.labels import CUSTOMARY, is_for_other_vehicles
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.spec.describe import quoted
from nfogen.spec.originals import BUILT_IN_LABELS

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    driven = {each for each in loaded.types if each.built_in} | {each.type for each in loaded.game.vehicles}
    entered = {label for each in driven if each for label in each.lists["powered"]}
    expected = {label for each in loaded.types if is_for_other_vehicles(each) for label in each.lists["powered"]}
    for owner, _ in loaded.new_types:
        usual = BUILT_IN_LABELS[owner.feature.number][0]
        place = owner.lists["powered"].get(usual)
        is_unwired = owner.kind == "tram" and "catenary" not in owner.flags and _is_meant_so(owner)
        if place and owner.label not in entered and "hidden" not in owner.flags and not is_unwired:
            adds_others = any(
                each and each.grf == place.grf for each in loaded.game.types[usual].lists["powered"].values()
            )
            yield Finding(
                f"{name(owner)} lists {quoted(usual)} as powered, but {quoted(usual)} does not list it, "
                "so ordinary vehicles cannot enter it",
                place,
                f"Add an item with `label: {quoted(usual)}; powered_{owner.kind}type_list: [{name(owner)}];`.",
                name(owner),
                (place.grf, usual),
                severity=note_if(adds_others or owner.label in expected),
            )


def _is_meant_so(owner: TrackType) -> bool:
    return "flags" in owner.values or owner.label in CUSTOMARY
