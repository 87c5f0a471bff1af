"""A vehicle's callback `power` gives 0.

With realistic acceleration, which is the default, such a vehicle creeps along at about 2 km/h. The result is in steps
of 10 hp, so a division can end at 0 too. It is not reported where the type under the vehicle decides.

Example:

```nml
switch(FEAT_ROADVEHS, SELF, pull, build_year) { 1950..1999: return 15; 2000..2100: return 25; return 0; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { power: pull; } }
```

Fix: give at least 1, or `CB_FAILED` to use the property.

```nml
switch(FEAT_ROADVEHS, SELF, pull, build_year) { 0..1999: return 15; return 25; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { power: pull; } }
```

In the game: `GroundVehicle::PowerChanged` in `ground_vehicle.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.formulas import Symbolic, equal
from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.cases import has_guess
from nfogen.linter.context.consists.results import possible_results
from nfogen.linter.context.consists.runs import Run
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.finding import Finding
from nfogen.loader.features.consists.designs import CHANGES

SEVERITY = Severity.WARNING


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    if use.row is CHANGES["power"] and not use.in_purchase_list and not all(possible_results(use)):
        for case in use.cases(_is_zero) if use.may(_is_zero) else ():
            yield Finding(
                f"{use.subject} gives 0{case.when}, so the vehicle can hardly move",
                case.at,
                "Give at least 1, which is 10 hp, or `CB_FAILED` to use the property.",
                use.name,
                related=case.related,
            )


def _is_zero(run: Run) -> Symbolic:
    return 0 if has_guess(run.outcome.result) else equal(run.outcome.result, 0)
