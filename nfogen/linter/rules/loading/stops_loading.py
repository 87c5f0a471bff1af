"""The GRF stops itself with a fatal message, so the player gets nothing from it.

A set may refuse an old game, a climate or a setting on purpose, so this is an error only if it stops in every scenario.
It is a note otherwise, and also if it asks for a GRF that was not among the files; lint that GRF along with it.

Example:

```nml
if (openttd_version > version_openttd(12, 0)) { error(FATAL, REQUIRES_OPENTTD, "12.0"); }
```

Fix: correct the test, or lint for the `--target` that the set is meant for.

```nml
if (openttd_version < version_openttd(12, 0)) { error(FATAL, REQUIRES_OPENTTD, "12.0"); }
```

In the game: `GRFLoadError` in `newgrf/newgrf_actb.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.tracktypes.late_labels import late_label
from nfogen.linter.finding import Cleared, Finding, note_if
from nfogen.linter.words import listing
from nfogen.loader.describe import input_name
from nfogen.loader.game import Cause, Stop
from nfogen.loader.scenarios.inputs import RELEASE, Factor

SEVERITY = Severity.ERROR
_OTHER_GRFS = (Factor.OTHER_GRF, Factor.OTHER_PARAMETER, Factor.LABEL)


def check_stop(loaded: LoadedGame, stop: Stop) -> Iterator[Finding]:
    if stop.cause not in (Cause.FATAL_MESSAGE, Cause.SKIPPED_IDENTITY) or late_label(loaded, stop.place):
        return
    inputs = loaded.order.loader.dependence.inputs_of(stop.place.grf, stop.place.entry)
    absent = sorted(input_name(loaded.game, each) for each in inputs if each.factor in _OTHER_GRFS)
    message, hint = "the GRF stops loading here", "Nothing else is checked in a scenario where it stops."
    if absent:
        hint = f"It looks for {listing(absent)}. Name the GRFs that it needs on the command line too."
    elif loaded.game.grfs[stop.place.grf].header.extensions.tests and not loaded.game.scenario.target.is_jgrpp:
        hint = "The GRF tests for features of JGRPP. If it needs that patch pack, use `--target jgrpp`."
    elif RELEASE in inputs:
        hint = f"It tests the game's version, and the target is {loaded.game.scenario.target.name}."
    yield Finding(message, stop.place, hint, severity=note_if(bool(absent)))


def check_game(loaded: LoadedGame) -> Iterator[Cleared]:
    for grf in loaded.active:
        yield from (Cleared(Place(grf.index, entry)) for entry in loaded.order.files[grf.index].stopping_entries)
