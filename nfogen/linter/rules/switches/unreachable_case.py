"""A switch has a case that its variable never reaches.

`random_bits` of a type ends at 3, `town_zone` at 4, `enhanced_tunnels` is always 0, and a range that ends below its
start is empty. Ranges are compared without sign, so one from a negative to a positive number is empty too. A value
that a setting's window does not offer is a note.

Example:

```nml
spriteset(plain, "roads.png") { tiles_6() }
spriteset(rare, "roads.png") { tiles_6() }
switch(FEAT_ROADTYPES, SELF, sheds, random_bits) { 4: rare; plain; }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { depots: sheds; } }
```

Fix: use values that the variable takes.

```nml
spriteset(plain, "roads.png") { tiles_6() }
spriteset(rare, "roads.png") { tiles_6() }
switch(FEAT_ROADTYPES, SELF, sheds, random_bits) { 3: rare; plain; }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { depots: sheds; } }
```

An editor offers to remove the case, or to swap the ends of a range.

In the game: `RoadTypeScopeResolver::GetVariable` in `newgrf_roadtype.cpp`.
"""

import re
from collections.abc import Iterator
from functools import partial

from nfogen.chains.arithmetic import signed
from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import Range, Switch
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Change, Offers, Site
from nfogen.linter.context.switches import cases_of, domain_of, range_text, remove_case
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING
_RANGE = re.compile(r"(-?\w+)(\s*\.\.\s*)(-?\w+)(?=\s*:)")


def check_file(file: LintedFile) -> Iterator[Finding]:
    for entry, action in file.actions(0x02, Switch):
        domain = domain_of(file, action)
        for place, case in cases_of(file, entry, action):
            about = f"the case {range_text(case)}"
            if case.low > case.high:
                hint = "Put the lower number first. Split a range from a negative to a positive number in two."
                yield Finding(
                    f"{about} is never taken, since it ends below its start",
                    place,
                    hint,
                    about,
                    fix=partial(_swap_ends, case),
                )
            elif domain and not domain.meets(case.low, case.high):
                message = f"{about} is never taken, since {domain.name} is {domain.text}"
                cause, mild = (
                    (file.index, domain.name, domain.text),
                    domain.is_setting or case.result == action.default,
                )
                yield Finding(
                    message,
                    place,
                    "Correct the case, or remove it.",
                    about,
                    cause,
                    severity=note_if(mild),
                    fix=remove_case,
                )


def _swap_ends(case: Range, site: Site) -> Offers:
    if signed(case.low) > signed(case.high) and (ends := _RANGE.match(site.text, site.at)):
        yield site.offer("Put the lower number first", Change(*ends.span(), f"{ends[3]}{ends[2]}{ends[1]}"))
