"""The set uses something that the target's version of the game lacks, with no version test.

An unknown property, such as `badges` or a `badgetable` before OpenTTD 15, disables the GRF. So do the callbacks `name`
and `refit` before 13.1. The other cases are warnings: `tunnels` and `direction_markings` are ignored before 13, `refit`
is never asked before 15, and a switch on `roadtype`, `tramtype` or `railtype` takes its first case before 15. It also
finds `{FORCE}` before 14, `map_seed` before 13, and the variables, features and types of `replacenew` that the target
lacks. It is a note if the target loads the set, but the release before fails without saying what it needs.

Example, with `--target openttd-14`:

```nml
badgetable { "surface/gravel" }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; badges: ["surface/gravel"]; } }
```

Fix: put it inside a version test, or tell the player which version the set needs.

```nml
if (openttd_version < version_openttd(15, 0)) { error(FATAL, REQUIRES_OPENTTD, "15.0"); }
badgetable { "surface/gravel" }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; badges: ["surface/gravel"]; } }
```

In the game: `HandleChangeInfoResult` in `newgrf/newgrf_act0.cpp`, and `DeterministicSpriteGroup::Resolve` in
`newgrf_spritegroup.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.newer_uses import newer_uses
from nfogen.linter.context.tracktypes.layers import LayerUse
from nfogen.linter.finding import Finding
from nfogen.loader.game import Cause, Game, GivenValue, Stage, Stop
from nfogen.loader.scenarios.inputs import RELEASE, RELEASES
from nfogen.spec.features import FEATURES
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.tracktypes import TRACKS
from nfogen.spec.rows import Callback
from nfogen.spec.versions import V15, Version

SEVERITY = Severity.ERROR
COMPILER_SAYS = "needs OpenTTD .*, but the target is"


def check_stop(loaded: LoadedGame, stop: Stop) -> Iterator[Finding]:
    if value := _too_new(loaded.game, stop):
        (what, since), target = _cause(value), loaded.game.scenario.target.name
        message = f"{what} needs OpenTTD {since}, so {target} disables this GRF"
        yield Finding(message, stop.place, _hint(since))


def check_layer(use: LayerUse) -> Iterator[Finding]:
    # For a source, the compiler says this.
    for choice, variable in use.reach.unavailable.items() if use.file.build is None else ():
        if variable == TRACKS:
            message = f"the types on a tile can be read from OpenTTD {V15}; before, this switch takes its first case"
            yield Finding(message, choice.place, _hint(V15), cause=choice.place.grf, severity=Severity.WARNING)


def check_game(loaded: LoadedGame) -> Iterator[Finding]:
    scenario = loaded.game.scenario
    for grf in (each for each in loaded.active if loaded.order.files[each.index].build is None):
        for chain, layer in grf.newer_layers:
            row = ROAD_TYPES.layer_at(layer)
            assert row is not None
            message = f"the layer `{row.name}` needs OpenTTD {row.since}, so {scenario.target.name} ignores it"
            yield Finding(message, chain.place, _hint(row.since), cause=(grf.index, layer), severity=Severity.WARNING)
        for use in newer_uses(loaded, grf):
            message = f"{use.what} needs OpenTTD {use.since}, so {scenario.target.name} {use.effect}"
            yield Finding(message, use.place, _hint(use.since), cause=(grf.index, use.what), severity=Severity.WARNING)
        for value in grf.given[Stage.ACTIVATION]:
            for callback in (each for each in _callbacks(value) if each.since > scenario.version):
                name, since, target = callback.name, callback.since, scenario.target.name
                message = f"the callback `{name}` needs OpenTTD {since}, so {target} never asks it"
                yield Finding(message, value.place, _hint(since), cause=(grf.index, name), severity=Severity.WARNING)
    if scenario.version == RELEASES[-1]:
        for value in _fatal_in_the_release_before(loaded):
            message = f"`{value.row.name}` disables this GRF before OpenTTD {value.row.since}, with no word of why"
            yield Finding(message, value.place, _hint(value.row.since), severity=Severity.NOTE)


def _fatal_in_the_release_before(loaded: LoadedGame) -> list[GivenValue]:
    """The properties at which that release gives up. It is loaded once for each choice of the inputs that count."""
    loader, scenario = loaded.order.loader, loaded.game.scenario
    grfs = (grf for grf in loaded.active if loader.programs[grf.index].newest_property >= RELEASES[-1])
    given = (value for grf in grfs for value in grf.given[Stage.ACTIVATION])
    records = {(value.place.grf, value.place.entry) for value in given if value.row.since == RELEASES[-1]}
    if not records:
        return []
    dependence = loader.dependence
    masks = {*dependence.fatal, *(dependence.records.get(record, 0) for record in records)}
    deciding = {source for mask in masks for source in dependence.members(mask)}
    choices = frozenset((source, value) for source, value in scenario.choices.items() if source in deciding)

    def load() -> list[GivenValue]:
        older = loader.load(scenario.choose({RELEASE: len(RELEASES) - 2}))
        return [value for grf in older.grfs if grf.stop and (value := _too_new(older, grf.stop))]

    return loaded.order.memo.get((_fatal_in_the_release_before, frozenset(records), choices), load)


def _too_new(game: Game, stop: Stop) -> GivenValue | None:
    value = stop.value if stop.cause is Cause.UNKNOWN_PROPERTY else None
    return value if value and value.row.in_game and value.row.since > game.scenario.version else None


def _cause(value: GivenValue) -> tuple[str, Version]:
    """What the author wrote that leads to a property, and the release that brought it."""
    if callback := max(_callbacks(value), key=lambda row: row.since, default=None):
        return f"the callback `{callback.name}`", callback.since
    return f"`{value.row.name}`" if value.row.name else f"property 0x{value.row.number:02X}", value.row.since


def _callbacks(value: GivenValue) -> list[Callback]:
    stored = value.stored if isinstance(value.stored, int) else 0
    return FEATURES[value.feature].callbacks_flagged(value.row.number, stored)


def _hint(since: Version) -> str:
    test = f"openttd_version < version_openttd({since.major}, {since.minor})"
    return f"Skip it, or stop with `error(FATAL, REQUIRES_OPENTTD, ...)`, if `{test}`."
