"""Part of a GRF depends on something that lint cannot know, or is of a kind that it does not check.

A game setting or the map's size has no single answer. The other rules report only what holds whatever the answer is.
Trains, stations and other features get [only some of the rules](features.md). The note says what is left out.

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
from nfogen.grf.places import Place
from nfogen.linter.context.consists.uses import ConsistUse, HandlerUse
from nfogen.linter.context.layouts import LayoutUse
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.tiles.uses import TILE_FEATURES
from nfogen.linter.finding import Finding
from nfogen.loader.describe import input_name
from nfogen.spec.features import FEATURE_NAMES, FeatureId

SEVERITY = Severity.NOTE
_OF_VEHICLES: dict[int, str] = {
    FeatureId.TRAINS: "the track types, second heads or coupled wagons",
    FeatureId.SHIPS: "all states on the move",
    FeatureId.AIRCRAFT: "the rotors, capacities or states of flight",
}


def check_game(loaded: LoadedGame) -> Iterator[Finding]:
    for source, place in loaded.game.unknowns:
        what = input_name(loaded.game, source)
        message = f"lint cannot know {what}, so it is silent on all that depends on this"
        yield Finding(message, place, "Check that part in the game.", cause=(place.grf, what))
    for grf in loaded.active:
        if grf.foreign:
            message = "this GRF has records of a kind that lint does not know; those are not checked"
            yield Finding(message, grf.foreign[0][0], "Check that part in the game.", cause=grf.index)
        for feature, place in grf.row_features.items():
            at = loaded.order.memo.of(_first_records, loaded.file_of(place)).get(feature, place)
            name, left_out = FEATURE_NAMES[feature], _left_out(feature)
            message = f"lint does not check {left_out} of {name}"
            yield Finding(
                message, at, "Check that part in the game.", name, (grf.index, left_out), names_conditions=False
            )


def _first_records(file: LintedFile) -> dict[int, Place]:
    """Each feature's first Action 0, which is the same in every scenario."""
    return {action.feature: Place(file.index, entry) for entry, action in reversed(file.properties)}


def _left_out(feature: int) -> str:
    if feature in _OF_VEHICLES:
        return _OF_VEHICLES[feature]
    return (
        "the callbacks or the availability" if feature in TILE_FEATURES else "the callbacks, graphics or availability"
    )


def check_effort(use: LayoutUse) -> Iterator[Finding]:
    if use.is_undecided:
        message = f"the switches of {use.owner} are too complex, so they are not checked in full"
        yield Finding(message, use.chain.place, "Check them in the game.", use.owner, use.file.index)


def check_vehicle_effort(use: ConsistUse | HandlerUse) -> Iterator[Finding]:
    at = use.handler.via if isinstance(use, HandlerUse) else use.front.vehicle.place
    message = f"the switches of {use.name} are too complex, so they are not checked in full"
    yield Finding(message, at, "Check them in the game.", use.name, use.file.index)
