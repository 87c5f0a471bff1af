"""An earlier case of a switch takes values that a later one names.

The first match wins. It is a warning if the later case is never taken, and a note if it keeps some values.

Example:

```nml
spriteset(rural, "roads.png") { tiles_6() }
spriteset(urban, "roads.png") { tiles_6() }
spriteset(grand, "roads.png") { tiles_6() }
switch(FEAT_ROADTYPES, SELF, sheds, town_zone) { 2..4: urban; 4: grand; rural; }
item(FEAT_ROADTYPES, street) { property { label: "STRT"; } graphics { depots: sheds; } }
```

Fix: give each value one case.

```nml
spriteset(rural, "roads.png") { tiles_6() }
spriteset(urban, "roads.png") { tiles_6() }
spriteset(grand, "roads.png") { tiles_6() }
switch(FEAT_ROADTYPES, SELF, sheds, town_zone) { 2..3: urban; 4: grand; rural; }
item(FEAT_ROADTYPES, street) { property { label: "STRT"; } graphics { depots: sheds; } }
```

An editor offers to remove a case that is never taken.

In the game: `DeterministicSpriteGroup::Resolve` in `newgrf_spritegroup.cpp`.
"""

from collections.abc import Iterator
from itertools import pairwise

from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import Range, Switch
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.switches import cases_of, range_text, remove_case
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING


def check_file(file: LintedFile) -> Iterator[Finding]:
    for entry, action in file.actions(0x02, Switch):
        cases = [(place, case) for place, case in cases_of(file, entry, action) if case.low <= case.high]
        if all(one.high < other.low for one, other in pairwise(sorted((c for _, c in cases), key=lambda c: c.low))):
            continue
        for index, (place, case) in enumerate(cases):
            if met := [(at, each) for at, each in cases[:index] if each.low <= case.high and case.low <= each.high]:
                earlier_place, earlier = met[0]
                is_lost = _is_covered(case, [each for _, each in met])
                differs = any(each.result != case.result for _, each in met)
                about = f"the case {range_text(case)}"
                effect = "is never taken" if is_lost else "loses some of its values"
                yield Finding(
                    f"{about} overlaps the earlier {range_text(earlier)}, and so {effect}",
                    place,
                    "The first match wins. Give each value one case.",
                    about,
                    (file.index, is_lost, entry if is_lost and differs else 0),
                    ((earlier_place, "the earlier case"),),
                    note_if(not (is_lost and differs)),
                    fix=remove_case if is_lost else None,
                )


def _is_covered(case: Range, earlier: list[Range]) -> bool:
    free = case.low
    for each in sorted(earlier, key=lambda each: each.low):
        if each.low <= free <= each.high:
            free = each.high + 1
    return free > case.high
