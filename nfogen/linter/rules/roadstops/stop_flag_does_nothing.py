"""A road stop has a flag or a random trigger that lacks what it works with.

OpenTTD 15 keeps only eight flags, so it ignores `RST_GENERAL_FLAG_DRAW_MODE_REGISTER` and takes `draw_mode`. In JGRPP
the graphics must then store the draw mode in register 0x100, or no road is drawn.

A trigger of a `random_switch` acts only if the stop has `cargo_random_triggers`, whatever the trigger. Random
bits in `anim_next_frame` are 0 without `RST_GENERAL_FLAG_RANDOM_ANIMATION`.

Example:

```nml
spritelayout empty { ground { sprite: GROUNDSPRITE_CONCRETE; } }
spritelayout busy { ground { sprite: GROUNDSPRITE_CLEARED; } }
random_switch(FEAT_ROADSTOPS, TILE, crowd, bitmask(TRIGGER_ROAD_STOP_VEH_LEAVES)) { 1: empty; 1: busy; }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { crowd; } }
```

Fix: add the other half.

```nml
cargotable { PASS }
spritelayout empty { ground { sprite: GROUNDSPRITE_CONCRETE; } }
spritelayout busy { ground { sprite: GROUNDSPRITE_CLEARED; } }
random_switch(FEAT_ROADSTOPS, TILE, crowd, bitmask(TRIGGER_ROAD_STOP_VEH_LEAVES)) { 1: empty; 1: busy; }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; cargo_random_triggers: bitmask(PASS); } graphics { crowd; } }
```

In the game: `TriggerRoadStopRandomisation` and `AnimateRoadStopTile` in `newgrf_roadstop.cpp`, and `DrawTile_Station`
in `station_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.nodes import Choice
from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import RandomSwitch, Switch
from nfogen.linter.context.possible import possible_answers
from nfogen.linter.context.roadstops.loaded_stops import CALLBACKS, LoadedStops, is_asked, tile_chains
from nfogen.linter.finding import Finding
from nfogen.loader.features.roadstops import RoadStop
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features.roadstops import StopProperty
from nfogen.spec.operations import SwitchOp, SwitchVariable
from nfogen.spec.rows import Bit

SEVERITY = Severity.WARNING
_FROM_REGISTER, _RANDOM = "RST_GENERAL_FLAG_DRAW_MODE_REGISTER", "RST_GENERAL_FLAG_RANDOM_ANIMATION"
_DRAW_MODE_REGISTER = 0x100


def check_road_stops(loaded: LoadedStops) -> Iterator[Finding]:
    for stop in loaded.listed:
        switches, flags = loaded.switches(stop), loaded.spot(stop, StopProperty.FLAGS)
        if _has(stop, _FROM_REGISTER) and not loaded.game.scenario.target.is_jgrpp:
            about = loaded.name(stop)
            message = f"OpenTTD ignores `{_FROM_REGISTER}` of {about}; only JGRPP reads it"
            yield Finding(message, flags, "Set `draw_mode`, or lint with `--target jgrpp`.", about, stop.grf)
        elif _has(stop, _FROM_REGISTER) and not any(map(_may_store_draw_mode, switches)):
            about = loaded.name(stop)
            message = f"{about} has `{_FROM_REGISTER}` but never stores a draw mode, so the mode is 0"
            yield Finding(message, flags, "Use `STORE_TEMP(mode, 0x100)`, or remove the flag.", about, stop.grf)
        if not stop.is_waypoint and not stop.number(StopProperty.CARGO_TRIGGERS):
            for choice in filter(_has_triggers, switches):
                about, related = loaded.name(stop), ((loaded.item(stop), "the stop"),)
                message = f"these triggers never act, since {about} has no `cargo_random_triggers`"
                yield Finding(message, choice.place, "Name a cargo there, with `bitmask()`.", about, related=related)
        if not _has(stop, _RANDOM) and (reader := _reader_of_random_bits(loaded, stop)):
            about = loaded.name(stop)
            message = f"`extra_callback_info1` is 0 in `anim_next_frame`, since {about} lacks `{_RANDOM}`"
            yield Finding(
                message, reader.place, "Add the flag to `general_flags`.", about, related=((flags, "the stop"),)
            )


def _has(stop: RoadStop, flag: str) -> bool:
    return stop.has(Bit(StopProperty.FLAGS, CONSTANTS[flag]))


def _has_triggers(choice: Choice) -> bool:
    return isinstance(choice.action, RandomSwitch) and bool(choice.action.triggers & 0x7F)


def _may_store_draw_mode(choice: Choice) -> bool:
    stores = (
        (each for each in choice.action.terms if each.operator == SwitchOp.STORE)
        if isinstance(choice.action, Switch)
        else ()
    )
    return any(each.variable != SwitchVariable.ALL_ONES or each.mask == _DRAW_MODE_REGISTER for each in stores)


def _reader_of_random_bits(loaded: LoadedStops, stop: RoadStop) -> Choice | None:
    """A switch that reads them for that callback alone. `anim_control` always gets some."""
    for chain in tile_chains(stop) if is_asked(stop, "anim_next_frame") else ():
        own, shared = (
            possible_answers(loaded, chain.root, CALLBACKS[name].number).switches
            for name in ("anim_next_frame", "anim_control")
        )
        for choice in own:
            if (SwitchVariable.CALLBACK_INFO, 0) in choice.own_reads and choice not in shared:
                return choice
    return None
