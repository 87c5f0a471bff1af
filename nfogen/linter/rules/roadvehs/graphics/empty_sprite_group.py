"""A vehicle's Action 2 lists no sprite set.

The game skips such a group, and whatever uses it gets no sprites. Only NFO can say this: the compiler refuses it.

The rule also checks trains, ships and aircraft.

Example:

```nml
raw {
    -1 * 0  01 01 01 01
    -1 roads.png 8bpp 0 0 8 8 0 0 normal
    -1 * 0  02 01 00 00 00
}
```

Fix: list one set for driving and one for loading.

```nml
raw {
    -1 * 0  01 01 01 01
    -1 roads.png 8bpp 0 0 8 8 0 0 normal
    -1 * 0  02 01 00 01 01 00 00 00 00
}
```

In the game: `NewSpriteGroup` in `newgrf/newgrf_act2.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import SetGroup
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.finding import Finding
from nfogen.spec.features import VEHICLE_FEATURES

SEVERITY = Severity.WARNING


def check_file(file: LintedFile) -> Iterator[Finding]:
    for entry, action in file.actions(0x02, SetGroup):
        if action.feature in VEHICLE_FEATURES and not action.loaded and not action.loading:
            message = "this group lists no sprite set, so the game skips it"
            yield Finding(
                message, Place(file.index, entry), "List a set for driving and one for loading.", cause=file.index
            )
