"""The callback `articulated_part` never says that there are no more parts.

The game asks for part 1, 2, 3 and so on, and gives up after 99. So the vehicle is built with 99 trailers.

The rule also checks trains.

Example:

```nml
item(FEAT_ROADVEHS, trailer, 100) { property { length: 8; } }
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; }
    graphics { articulated_part: return trailer; }
}
```

Fix: switch on `extra_callback_info1`, which is the part's number.

```nml
item(FEAT_ROADVEHS, trailer, 100) { property { length: 8; } }
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1: return trailer; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { articulated_part: parts; } }
```

In the game: `AddArticulatedParts` in `articulated_vehicles.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.uses import ConsistUse
from nfogen.linter.finding import Finding
from nfogen.loader.features.consists.building import MAX_PARTS

SEVERITY = Severity.WARNING


def check_consist(use: ConsistUse) -> Iterator[Finding]:
    for consist in use.built:
        if len(consist.parts) == MAX_PARTS and (case := use.articulation(consist, MAX_PARTS - 1)) and case.is_sure:
            yield Finding(
                f"`articulated_part` of {use.name} never ends{case.when}, so the game adds {MAX_PARTS - 1} parts",
                case.at,
                "Switch on `extra_callback_info1`, and give `CB_RESULT_NO_MORE_ARTICULATED_PARTS` as the default.",
                use.name,
                related=case.related,
            )
