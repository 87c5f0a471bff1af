"""A vehicle's callback gives no `power`, `weight` or `tractive_effort_coefficient`.

With realistic acceleration, which is the default, such a vehicle creeps along at about 2 km/h. Power is in steps of
10 hp, so a division can end at 0 too. Weight is in quarters of a ton, and the game counts only whole tons. It is not
reported where the type under the vehicle decides.

Example:

```nml
switch(FEAT_ROADVEHS, SELF, pull, build_year) { 1950..1999: return 15; 2000..2100: return 25; return 0; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { power: pull; } }
```

Fix: give at least 1, for the weight at least 4, or `CB_FAILED` to use the property.

```nml
switch(FEAT_ROADVEHS, SELF, pull, build_year) { 0..1999: return 15; return 25; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { power: pull; } }
```

In the game: `GroundVehicle::PowerChanged` in `ground_vehicle.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.formulas import Symbolic, less
from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.cases import has_guess
from nfogen.linter.context.consists.results import possible_results
from nfogen.linter.context.consists.runs import Run
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.finding import Finding
from nfogen.spec.rows import Callback

SEVERITY = Severity.WARNING
_LEAST = {"power": (1, "10 hp"), "weight": (4, "1 ton"), "tractive_effort_coefficient": (1, "1/255")}


def concerns(row: Callback) -> bool:
    return row.name in _LEAST


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    if use.in_purchase_list or not use.rows.is_road:
        return
    least, meaning = _LEAST[use.row.name]

    def is_too_low(run: Run) -> Symbolic:
        return 0 if has_guess(run.outcome.result) else less(run.outcome.result, least)

    if any(each is None or each < least for each in possible_results(use)) and use.may(is_too_low):
        for case in use.cases(is_too_low):
            yield Finding(
                f"{use.subject} gives {case.result}{case.when}, so the vehicle can hardly move",
                case.at,
                f"Give at least {least}, which is {meaning}, or `CB_FAILED` to use the property.",
                use.name,
                related=case.related,
            )
