"""A tram type has an underlay but no overlay.

On a tile that also has road, the game draws the road's underlay and the tram's overlay, so the rails vanish there.

Example:

```nml
spriteset(ballast, "roads.png") { tiles_19() }
item(FEAT_TRAMTYPES, light_rail) { property { label: "LITE"; } graphics { underlay: ballast; } }
```

Fix: put the rails in `track_overlay`.

```nml
spriteset(ballast, "roads.png") { tiles_19() }
spriteset(rails, "roads.png") { tiles_19() }
item(FEAT_TRAMTYPES, light_rail) { property { label: "LITE"; } graphics { underlay: ballast; track_overlay: rails; } }
```

In the game: `DrawRoadOverlays` in `road_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.lint.finding import Finding
from nfogen.lint.layers import chain_of
from nfogen.lint.trial import Trial, name

SEVERITY = Severity.WARNING


def check_game(trial: Trial) -> Iterator[Finding]:
    for owner, underlay in trial.with_layer("underlay"):
        if owner.kind == "tram" and not chain_of(owner, "track_overlay"):
            message = f"{name(owner)} has an `underlay` but no `track_overlay`, so it has no rails where there is road"
            hint = "Put the rails in `track_overlay`."
            yield Finding(message, underlay.place, hint, name(owner), underlay.place.grf)
