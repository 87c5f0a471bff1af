"""Part of a GRF depends on something that lint cannot know, or is of a kind that it does not check.

A game setting or the map's size has no single answer. The other rules report only what holds whatever the answer is.
Trains, stations and other features get [only some of the rules](features.md).

Example:

```nml
if (map_size > 65536) { item(FEAT_ROADTYPES, motorway) { property { label: "MWAY"; } } }
```

Fix: none is needed. To have the block checked, let the climate or a setting of the GRF decide.

```nml
if (climate == CLIMATE_TROPIC) { item(FEAT_ROADTYPES, motorway) { property { label: "MWAY"; } } }
```

In the game: `GetPatchVariable` in `newgrf/newgrf_actd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.uses import ConsistUse, HandlerUse
from nfogen.linter.context.layouts import LayoutUse
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.finding import Finding
from nfogen.linter.words import listing
from nfogen.loader.describe import input_name
from nfogen.loader.features.registry import unmodelled_features

SEVERITY = Severity.NOTE


def check_game(loaded: LoadedGame) -> Iterator[Finding]:
    for source, place in loaded.game.unknowns:
        what = input_name(loaded.game, source)
        message = f"lint cannot know {what}, so it is silent on all that depends on this"
        yield Finding(message, place, "Check that part in the game.", cause=(place.grf, what))
    for grf in loaded.active:
        places = [place for place, _ in grf.foreign] + list(grf.row_features.values())
        message = "this GRF has records that are not about roads, trams, their vehicles or stops; those are not checked"
        if not grf.foreign:
            names = listing(unmodelled_features(grf), "and") if places else ""
            message = f"lint has only some rules for {names}, and so misses most faults there"
        if places:
            yield Finding(message, places[0], "Check that part in the game.", cause=grf.index)


def check_effort(use: LayoutUse) -> Iterator[Finding]:
    if use.is_undecided:
        message = f"the switches of {use.owner} are too complex, so they are not checked in full"
        yield Finding(message, use.chain.place, "Check them in the game.", use.owner, use.file.index)


def check_vehicle_effort(use: ConsistUse | HandlerUse) -> Iterator[Finding]:
    at = use.handler.via if isinstance(use, HandlerUse) else use.front.vehicle.place
    message = f"the switches of {use.name} are too complex, so they are not checked in full"
    yield Finding(message, at, "Check them in the game.", use.name, use.file.index)
