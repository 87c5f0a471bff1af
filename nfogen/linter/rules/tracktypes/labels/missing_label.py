"""A type has properties or graphics, but no label.

Only `label` ties an item to a type. Properties without it make the game disable the GRF, with nothing in its log.
Graphics without it are ignored, which is a warning. The item with ID 0 is an exception: see `edits-built-in-type`.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
item(FEAT_ROADTYPES, cobbles) { property { speed_limit: 40 km/h; } }
```

Fix: add the label.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
item(FEAT_ROADTYPES, cobbles) { property { label: "COBL"; speed_limit: 40 km/h; } }
```

In the game: `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`, and `RoadTypeMapSpriteGroupHandler` in
`newgrf/newgrf_act3.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.tracktypes.late_labels import unreserved_labels
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes
from nfogen.linter.finding import Cleared, Finding, Verdict
from nfogen.loader.game import Cause, Stop
from nfogen.spec.features import FEATURES

SEVERITY = Severity.ERROR


def check_stop(loaded: LoadedGame, stop: Stop) -> Iterator[Finding]:
    if (
        stop.cause is Cause.NO_LABEL
        and stop.value
        and stop.value not in unreserved_labels(loaded.game.grfs[stop.place.grf])
    ):
        yield Finding(
            f"this {FEATURES[stop.value.feature].noun} has properties but no `label`, so the game disables the GRF",
            loaded.file_of(stop.place).item_of(stop.place),
            "Add a `label`, under the same conditions as the other properties.",
            related=((stop.place, "its first property"),),
        )


def check_types(loaded: LoadedTypes) -> Iterator[Verdict]:
    for grf in loaded.active:
        file = loaded.order.files[grf.index]
        for place, feature, _ in grf.unmapped_graphics:
            message = f"this {FEATURES[feature].noun} has no `label`, so the game ignores its graphics"
            hint = "Add a `label`, or use the name of the item that has it."
            related = ((place, "its graphics"),)
            yield Finding(message, file.item_of(place), hint, related=related, severity=Severity.WARNING)
        places = {chain.place._replace(part=None) for each in loaded.types for _, chain in each.layer_history}
        yield from (Cleared(file.item_of(place)) for place in places if place.grf == grf.index)
