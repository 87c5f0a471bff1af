"""A road stop has only part of what an animation needs, so it stands still.

Nothing starts by itself. An event in `animation_triggers` makes the game ask `anim_control`, whose answer starts the
animation. It then needs frames, from `animation_info` or `anim_next_frame`. A waypoint has only the events
`ANIM_TRIGGER_ROAD_STOP_250_TICKS` and `ANIM_TRIGGER_ROAD_STOP_TILELOOP`. It is a note if a stop reads `animation_frame`
and has nothing of an animation, since it may share its graphics with one that has.

Example:

```nml
spriteset(flags, "roads.png") { tiles_4() }
spritelayout flag { ground { sprite: flags(animation_frame); } }
item(FEAT_ROADSTOPS, stop) {
    property { class: "STOP"; animation_info: [ANIMATION_LOOPING, 4]; }
    graphics { anim_control: return CB_RESULT_START_ANIMATION; default: flag; }
}
```

Fix: add what is missing.

```nml
spriteset(flags, "roads.png") { tiles_4() }
spritelayout flag { ground { sprite: flags(animation_frame); } }
item(FEAT_ROADSTOPS, stop) {
    property {
        class: "STOP";
        animation_info: [ANIMATION_LOOPING, 4];
        animation_triggers: bitmask(ANIM_TRIGGER_ROAD_STOP_BUILT);
    }
    graphics { anim_control: return CB_RESULT_START_ANIMATION; default: flag; }
}
```

In the game: `TriggerRoadStopAnimation` in `newgrf_roadstop.cpp`, and `AnimationBase` in `newgrf_animation_base.h`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.roadstops.loaded_stops import ADVANCE, HALT, NO_CHANGE, LoadedStops, tile_chains
from nfogen.linter.context.roadstops.states import FRAME
from nfogen.linter.finding import Cleared, Finding, Verdict, note_if
from nfogen.loader.features.roadstops import RoadStop
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features.roadstops import StopProperty

SEVERITY = Severity.WARNING
_OF_WAYPOINTS = sum(1 << CONSTANTS[f"ANIM_TRIGGER_ROAD_STOP_{name}"] for name in ("250_TICKS", "TILELOOP"))
_SLOWEST = 16
_HINT = "An animation needs `animation_triggers`, an `anim_control` that starts it, and `animation_info`."
_PARTS = (StopProperty.ANIMATION, StopProperty.ANIMATION_TRIGGERS, StopProperty.ANIMATION_SPEED)


def check_road_stops(loaded: LoadedStops) -> Iterator[Verdict]:
    for stop in loaded.listed:
        is_meant = (
            stop.number(StopProperty.ANIMATION) & 0xFF
            or stop.number(StopProperty.ANIMATION_TRIGGERS)
            or any(loaded.results(stop, name) for name in ("anim_control", "anim_next_frame", "anim_speed"))
        )
        if not is_meant and not any((FRAME, 0) in each.own_reads for each in loaded.switches(stop)):
            continue
        about, item = loaded.name(stop), loaded.item(stop)
        lack = _lack(loaded, stop) if is_meant else "it reads `animation_frame` but has no animation"
        if lack is None:
            yield Cleared(item, about, is_final=True)  # A setting may switch it off.
            continue
        related = [(stop.values[each].place, "part of its animation") for each in _PARTS if each in stop.values]
        related += ((chain.place, "its graphics") for chain in tile_chains(stop)[:1])
        message = f"{about} never animates, since {lack}"
        yield Finding(message, item, _HINT, about, (stop.grf, lack), tuple(related), note_if(not is_meant))


def _lack(loaded: LoadedStops, stop: RoadStop) -> str | None:
    triggers = stop.number(StopProperty.ANIMATION_TRIGGERS)
    orders = {each and each & 0xFF for each in loaded.results(stop, "anim_control")}
    if not triggers:
        return "it has no `animation_triggers`"
    if not orders:
        return "it has no `anim_control`"
    if stop.is_waypoint and not triggers & _OF_WAYPOINTS:
        return "none of its `animation_triggers` happens at a waypoint"
    if _plays_sound(loaded, stop):
        return None
    if orders <= {NO_CHANGE, HALT}:
        return "its `anim_control` never starts it"
    has_frames = stop.number(StopProperty.ANIMATION) & 0xFF or loaded.results(stop, "anim_next_frame") - {ADVANCE, HALT}
    if not has_frames and orders <= {0, NO_CHANGE, ADVANCE, HALT}:
        return "it has no frames from `animation_info`"
    if stop.number(StopProperty.ANIMATION_SPEED) > _SLOWEST and not loaded.results(stop, "anim_speed"):
        return f"its `animation_speed` is above {_SLOWEST}, and a frame lasts 2 to that power in ticks"
    return None


def _plays_sound(loaded: LoadedStops, stop: RoadStop) -> bool:
    """The high bits of a result name a sound, which needs no frames."""
    return any(
        each and each >> 8 for name in ("anim_control", "anim_next_frame") for each in loaded.results(stop, name)
    )
