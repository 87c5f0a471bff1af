"""A vehicle's type cannot be found, so the vehicle disappears.

`road_type` and `tram_type` are places in a table, and the game has no default table, not even for `ROAD`. The vehicle
also vanishes if the place is past the table's end, or if the label there is of the other kind or undefined. An
undefined label may be another GRF's, so it is a note unless it narrowly misses one of the set's own.

Example:

```nml
item(FEAT_ROADVEHS, bus) { property { road_type: ROAD; climates_available: ALL_CLIMATES; } }
```

Fix: add the table, with fallbacks for labels that may be absent. For `ROAD`, leaving the property out works too.

```nml
roadtypetable { ROAD, WIRED: [ELRD, ROAD] }
item(FEAT_ROADVEHS, bus) { property { road_type: ROAD; climates_available: ALL_CLIMATES; } }
```

In the game: `AfterLoadGRFs` in `newgrf.cpp`, and `GetRoadTypeTranslation` in `newgrf_roadtype.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.roadvehs import LoadedVehicles
from nfogen.linter.context.tracktypes.labels import known_labels
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.roadvehs import Absence, Vehicle
from nfogen.spec.describe import quoted

SEVERITY = Severity.WARNING


def check_vehicles(loaded: LoadedVehicles) -> Iterator[Finding]:
    for vehicle, value, written_kind, about in loaded.mistyped:
        if written_kind != vehicle.kind or not (problem := _problem(loaded, vehicle)):
            continue
        reason, hint, mild = problem
        cause = (vehicle.grf, vehicle.kind, vehicle.absence, vehicle.label)
        yield Finding(f"{about} disappears, since {reason}", value.place, hint, about, cause, severity=note_if(mild))


def _problem(loaded: LoadedGame, vehicle: Vehicle) -> tuple[str, str, bool] | None:
    table, label = f"`{vehicle.kind}typetable`", quoted(vehicle.label or b"")
    match vehicle.absence:
        case Absence.NO_TABLE:
            return f"it names a type, but the GRF has no {table}", f"Add a {table}; the game has no default.", False
        case Absence.BEYOND_TABLE:
            return f"its type is past the end of the {table}", "Name an entry of the table.", False
        case Absence.WRONG_KIND:
            return f"{label} in the {table} is not a {vehicle.kind} type", "Correct the table's entry.", False
        case Absence.UNDEFINED_LABEL:
            if meant := known_labels(loaded, vehicle.grf).meant(vehicle.label or b""):
                return f"no type has the label {label}", f"Did you mean {quoted(meant)}?", False
            usual = "ELRL" if vehicle.kind == "tram" else "ROAD"
            hint = f"It is not built in. Lint along with a GRF that has it, or fall back: `NAME: [{label}, {usual}]`."
            return f"no type has the label {label}", hint, True
    return None
