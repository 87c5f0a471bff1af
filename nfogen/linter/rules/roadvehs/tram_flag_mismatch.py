"""A vehicle has `tram_type` without the tram flag, or `road_type` with it.

The two are one property, and the flag decides which table the game reads. The vehicle gets the wrong type, or
disappears. In a GRF this shows only when the table that it reads is missing and the other is there.

Example:

```nml
tramtypetable { ELRL }
item(FEAT_ROADVEHS, tram) { property { tram_type: ELRL; climates_available: ALL_CLIMATES; } }
```

Fix: set the flag on trams, and only on them.

```nml
tramtypetable { ELRL }
item(FEAT_ROADVEHS, tram) {
    property { tram_type: ELRL; misc_flags: bitmask(ROADVEH_FLAG_TRAM); climates_available: ALL_CLIMATES; }
}
```

An editor offers to add the flag to a vehicle with `tram_type`.

In the game: `AfterLoadGRFs` in `newgrf.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadvehs import LoadedVehicles
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.tracktypes.loaded_types import name
from nfogen.linter.finding import Finding

SEVERITY = Severity.WARNING


def check_vehicles(loaded: LoadedVehicles) -> Iterator[Finding]:
    for vehicle, value, written_kind, about in loaded.mistyped:
        if written_kind != vehicle.kind:
            flag = "has" if vehicle.kind == "tram" else "lacks"
            effect = f"gets {name(vehicle.type)} from the `{vehicle.kind}typetable`" if vehicle.type else "disappears"
            yield Finding(
                f"{about} has a `{written_kind}_type` but {flag} `ROADVEH_FLAG_TRAM`, so it {effect}",
                value.place,
                "A tram has `tram_type` and `misc_flags: bitmask(ROADVEH_FLAG_TRAM)`; any other has `road_type`.",
                about,
                (vehicle.grf, written_kind),
                fix=_add_flag if written_kind == "tram" else None,
            )


def _add_flag(site: Site) -> Offers:
    yield site.offer("Add `ROADVEH_FLAG_TRAM`", site.add_flag("misc_flags", "ROADVEH_FLAG_TRAM"))
