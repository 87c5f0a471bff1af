"""A road stop's callback gives a result that the game rejects.

`availability` takes 0 or 1, and `anim_speed` a number below 256. For any other result, the game tells the player that
the GRF is faulty. It is a note if that takes a variable whose values lint does not know exactly.

Example:

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { availability: company_colour1; plain; } }
```

Fix: keep the result in its range. A comparison gives 0 or 1.

```nml
spritelayout plain { ground { sprite: GROUNDSPRITE_CONCRETE; } }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { availability: company_colour1 != 0; plain; } }
```

In the game: `Convert8bitBooleanCallback` in `newgrf_commons.cpp`, and `AnimationBase` in `newgrf_animation_base.h`.
"""

from collections.abc import Iterator

from nfogen.chains.evaluate import RESULT_BITS
from nfogen.chains.formulas import between
from nfogen.diagnostics import Severity
from nfogen.linter.context.roadstops.uses import StopUse
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING
_LARGEST = {"availability": 1, "anim_speed": 0xFF}
_CHECKED_SINCE = 8  # Older formats use the low byte.


def check_stop_chain(use: StopUse) -> Iterator[Finding]:
    largest = _LARGEST.get(use.callback)
    if not largest or use.file.program.header.format_version < _CHECKED_SINCE:
        return
    if example := use.example(between(use.outcome.result, largest + 1, RESULT_BITS)):
        yield Finding(
            f"`{use.callback}` of {use.owner} gives {example.value(use.outcome.result)}{example.when}",
            example.via,
            f"The game takes 0 to {largest}, and reports any other result to the player.",
            use.owner,
            severity=note_if(not example.is_sure),
        )
