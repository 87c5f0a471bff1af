"""The callback `articulated_part` gives an ID that no vehicle of the set has.

The game stops there, so this part and all later ones are left off. That also happens when a setting skips the part's
`item` block but not the vehicle's.

The rule also checks trains.

Example:

```nml
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1: return 100; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { articulated_part: parts; } }
```

Fix: define the part, and return it by its name.

```nml
item(FEAT_ROADVEHS, trailer, 100) { property { length: 8; } }
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1: return trailer; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { articulated_part: parts; } }
```

In the game: `GetNextArticulatedPart` in `articulated_vehicles.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.uses import ConsistUse
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING
_OLD_ENDS = (0xFF, 0x3FFF)  # Sets that were written for older formats end so, and it works.


def check_consist(use: ConsistUse) -> Iterator[Finding]:
    for consist in (each for each in use.built if each.missing is not None):
        if (case := use.articulation(consist, len(consist.parts))) and case.is_sure:
            yield Finding(
                f"`articulated_part` of {use.name} gives {consist.missing}{case.when}, but no vehicle has that ID",
                case.at,
                "The vehicle ends there. Define the part, or give `CB_RESULT_NO_MORE_ARTICULATED_PARTS`.",
                use.name,
                related=case.related,
                severity=note_if(consist.missing in _OLD_ENDS),
            )
