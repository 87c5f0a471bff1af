"""A vehicle's callback computes a cost, a capacity or the like that does not fit into a result.

A result has 15 bits, and the game drops the rest. So 40000 becomes 7232, and -1 becomes 32767. The compiler refuses
such a constant. This rule finds the values that come from a setting or from a variable. It is a note if it takes a
setting that has no `max_value`.

The rule also checks trains, ships and aircraft.

Example:

```nml
switch(FEAT_ROADVEHS, SELF, price, (build_year - 1960) * 4) { return; }
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; introduction_date: date(1950, 1, 1); }
    graphics { cost_factor: price; }
}
```

Fix: keep the value from 0 to 32767, with `min()` and `max()`.

```nml
switch(FEAT_ROADVEHS, SELF, price, max(build_year - 1960, 1) * 4) { return; }
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; introduction_date: date(1950, 1, 1); }
    graphics { cost_factor: price; }
}
```

In the game: `DeterministicSpriteGroup::Resolve` in `newgrf_spritegroup.cpp`.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from nfogen.chains.arithmetic import signed
from nfogen.chains.evaluate import RESULT_BITS
from nfogen.chains.formulas import Symbolic, all_of, any_of, less
from nfogen.chains.nodes import COMPUTED, Choice, choices_from
from nfogen.chains.trace import computed_by, takes
from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import RESULT_SIZE, Switch
from nfogen.linter.context.consists.cases import HandlerRun
from nfogen.linter.context.consists.results import is_within
from nfogen.linter.context.consists.runs import Run, is_computing
from nfogen.linter.context.consists.uses import HandlerUse, is_amount
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.finding import Finding, Spot, note_if
from nfogen.loader.game import Grf, Overflow
from nfogen.spec.rows import Callback

SEVERITY = Severity.WARNING


def concerns(row: Callback) -> bool:
    return is_amount(row) and not row.is_signed


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    for value, at, case in (*_computed(use), *_patched(use)):
        kept = value & RESULT_BITS
        if not use.row.results or is_within(kept, use.row.results.valid):  # Else the result is rejected.
            yield Finding(
                f"{use.subject} computes {signed(value)}{case.when}, which the game takes as {kept}",
                at,
                f"A result is from 0 to {RESULT_BITS}. Limit the value with `min()` or `max()`.",
                use.name,
                (use.vehicle.grf, use.row.name),
                case.related,
                note_if(
                    LoadedGame(use.game, use.order).is_far_fetched(
                        use.handler.via, *(choice.place for choice, _ in case.walk.steps)
                    )
                ),
            )


def _computed(use: HandlerUse) -> Iterator[tuple[int, Spot, HandlerRun]]:
    """The values that a switch works out while the game runs."""
    if (settled := use.handler.settled) and settled.walk.last <= RESULT_BITS:
        return
    computing = [each for each in use.handler.switches if is_computing(each)]

    def overflows(run: Run) -> Symbolic:
        return any_of(_overflows(run, each) for each in computing)

    key = _computed, use.handler.course, use.in_purchase_list, use.game.version  # Several callbacks share a course.
    may_overflow = bool(computing) and use.order.memo.get(key, partial(use.may, overflows))
    for case in use.cases(overflows, computing) if may_overflow else ():
        yield case.walk.last, case.at, case


def _overflows(run: Run, choice: Choice) -> Symbolic:
    if (is_too_large := less(RESULT_BITS, computed_by(run.outcome, choice).value)) == 0:
        return 0
    branches = (n for n, target in enumerate(choice.targets) if choice.computes or target is COMPUTED)
    return all_of((is_too_large, any_of(takes(run.outcome, choice, each) for each in branches)))


def _patched(use: HandlerUse) -> Iterator[tuple[int, Spot, HandlerRun]]:
    """The values that the GRF works out while it loads."""
    if not use.grf.overflows or not (overflows := use.order.memo.of(_of_results, use.grf)):
        return
    via, switches = use.handler.via, choices_from(use.handler.node)
    entries = {via.entry, *(each.place.entry for each in switches)}
    for overflow in (each for entry in sorted(entries & overflows.keys()) for each in overflows[entry]):
        data = use.file.program.records[overflow.entry]
        action = use.file.program.parsed[data]
        if isinstance(action, Switch) and (branch := action.result_at(len(data) - overflow.offset)) is not None:
            part = ("default", 0) if branch == len(action.ranges) else ("range", branch)
            if (via.entry, via.part) == (overflow.entry, part):
                yield from ((overflow.value, via, case) for case in use.cases(lambda _: 1))
            for choice in (each for each in switches if each.place.entry == overflow.entry):
                test = partial(_takes, choice=choice, branch=branch)
                yield from ((overflow.value, choice.place_of(branch), case) for case in use.cases(test, [choice]))


def _of_results(grf: Grf) -> dict[int, list[Overflow]]:
    """By entry: the values that are too large for a place of a result's size."""
    found = defaultdict(list)
    for each in grf.overflows:
        if each.size == RESULT_SIZE:
            found[each.entry].append(each)
    return found


def _takes(run: Run, choice: Choice, branch: int) -> Symbolic:
    return takes(run.outcome, choice, branch)
