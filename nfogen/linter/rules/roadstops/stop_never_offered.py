"""A road stop's flags and its availability contradict each other, so nobody can build it.

With both `RST_GENERAL_FLAG_BUILD_MENU_ROAD_ONLY` and `RST_GENERAL_FLAG_BUILD_MENU_TRAM_ONLY`, it is in neither menu. A
waypoint must be for all vehicles. The callback `availability` may allow it only where the flags or `availability_type`
do not. An `availability_type` that the game does not know crashes it when the build menu lists the stop. It is a note
if the callback always refuses, since that keeps an old stop for saved games.

Example:

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) {
    property { class: "STOP"; general_flags: bitmask(RST_GENERAL_FLAG_BUILD_MENU_ROAD_ONLY); }
    graphics { availability: return has_tram; default: plain; }
}
```

Fix: make them agree.

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) {
    property { class: "STOP"; general_flags: bitmask(RST_GENERAL_FLAG_BUILD_MENU_TRAM_ONLY); }
    graphics { default: plain; }
}
```

In the game: `IsRoadStopEverAvailable` and `IsRoadStopAvailable` in `road_gui.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadstops.loaded_stops import LoadedStops, is_asked
from nfogen.linter.context.roadstops.uses import is_always_refused, menu_states, stop_use
from nfogen.linter.finding import Cleared, Finding, Verdict, note_if
from nfogen.loader.features.roadstops import RoadStop, StopAbsence
from nfogen.spec.features.roadstops import StopProperty, StopType, StopView

SEVERITY = Severity.WARNING
_FAULTS = {
    StopAbsence.NO_MENU: (StopProperty.FLAGS, "Keep one of `..._ROAD_ONLY` and `..._TRAM_ONLY`, or neither."),
    StopAbsence.WAYPOINT_NOT_FOR_ALL: (StopProperty.AVAILABILITY, "Use `RST_AVAILABILITY_TYPE_ALL`."),
    StopAbsence.UNKNOWN_AVAILABILITY: (
        StopProperty.AVAILABILITY,
        "The build menu crashes on it. Use one of `RST_AVAILABILITY_TYPE_*`, without `bitmask()`.",
    ),
}


def check_road_stops(loaded: LoadedStops) -> Iterator[Verdict]:
    for stop in loaded.listed:
        if stop.absence in _FAULTS:
            about, (number, hint) = loaded.name(stop), _FAULTS[stop.absence]
            message, related = f"{about} cannot be built, since {stop.absence}", ((loaded.item(stop), "the stop"),)
            yield Finding(message, loaded.spot(stop, number), hint, about, (stop.grf, stop.absence), related)
        elif not stop.absence and is_asked(stop, "availability"):
            yield _of_callback(loaded, stop)


def _of_callback(loaded: LoadedStops, stop: RoadStop) -> Verdict:
    assert stop.menu_chain is not None
    states, about, place = menu_states(loaded, stop), loaded.name(stop), stop.menu_chain.place
    if not is_always_refused(loaded, stop, states):
        return Cleared(place, about, is_final=True)
    unbound = states._replace(menus=("road", "tram"), stop_types=tuple(StopType))
    is_meant = is_always_refused(loaded, stop, unbound)
    reason, hint = "always refuses it", "Remove the stop, unless it is kept for saved games."
    if not is_meant:
        reason = "allows it only where its class, flags or `availability_type` do not"
        hint = "Make the callback agree with the properties."
    elif (
        stop_use(loaded, stop, stop.menu_chain, states._replace(views=tuple(StopView)), "availability").outcome.result
        != 0
    ):
        is_meant, reason = False, "never allows it"
        hint = "The game asks it in the build menu, with no tile and with a `view` of 0."
    message, related = f"{about} cannot be built, since its `availability` {reason}", ((loaded.item(stop), "the stop"),)
    return Finding(message, place, hint, about, (stop.grf, reason), related, note_if(is_meant))
