"""A type takes a slot, and is then skipped.

The game runs each GRF twice, and by the second time the type's own label exists. So a type inside a test that it is
absent gets a slot, but no properties or graphics.

Example:

```nml
if (!roadtype_available("ELRD")) {
    item(FEAT_ROADTYPES, wired) { property { label: "ELRD"; speed_limit: 80 km/h; } }
}
```

Fix: keep the first answer in a parameter.

```nml
if (loading_stage == LOADING_STAGE_RESERVE) { is_needed = !roadtype_available("ELRD"); }
if (is_needed) {
    item(FEAT_ROADTYPES, wired) { property { label: "ELRD"; speed_limit: 80 km/h; } }
}
```

In the game: `SkipIf` in `newgrf/newgrf_act7_9.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name, type_labels
from nfogen.linter.finding import Finding
from nfogen.loader.game import Stage

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    ran = {value.stored for grf in loaded.game.grfs for value in type_labels(grf, Stage.ACTIVATION)}
    for owner in loaded.types:
        if owner.built_in or owner.label in ran or owner.values or owner.layers:
            continue
        place = owner.claims[0].place
        yield Finding(
            f"{name(owner)} takes a slot, but the game skips this when it sets properties, so the type stays empty",
            place,
            "By then its own label exists. Keep the answer from `LOADING_STAGE_RESERVE` in a parameter.",
            name(owner),
        )
