"""The text of a vehicle's callback has a code that gets no value.

`additional_text` and `name` take their values from the registers from 0x100 on. A code takes two or four bytes, and a
`{STRING}` also takes those of its own codes. What no switch stored prints as 0, or as nothing. `cargo_subtype_text` and
`start_stop` get no values at all.

The rule also checks trains, ships and aircraft.

Example:

```text
# lang/english.lng
STR_SEATS :Seats: {COMMA}
```

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; }
    graphics { additional_text: return string(STR_SEATS); }
}
```

Fix: store the value, or give a constant as in `string(STR_SEATS, 31)`.

```nml
switch(FEAT_ROADVEHS, SELF, seats, STORE_TEMP(31, 0x100)) { return string(STR_SEATS); }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { additional_text: seats; } }
```

In the game: `GetGRFStringWithTextStack` in `newgrf_text.cpp`.
"""

from collections.abc import Iterator, Mapping
from itertools import chain

from nfogen.chains.formulas import Symbolic, all_of, any_of, equal, negated
from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.results import possible_results
from nfogen.linter.context.consists.runs import Run
from nfogen.linter.context.consists.texts import Demand, demands, text_of
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.finding import Finding
from nfogen.loader.features.consists.states import NO_TEXT, TEXT_IN_REGISTER
from nfogen.loader.strings import FIRST_GRF_STRING
from nfogen.spec.operations import SwitchVariable
from nfogen.spec.rows import Answer, Callback

SEVERITY = Severity.WARNING


def concerns(row: Callback) -> bool:
    return row.answer is Answer.TEXT


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    results, settled = possible_results(use), use.handler.settled
    if settled and not any(each is not None and _unmet(use, each, settled.walk.registers) for each in results):
        return
    numbers = range(NO_TEXT) if None in results else [each for each in results if each is not None]
    needs = {result: found for result in numbers if (found := set(demands(use, result, {})))}
    open_ended = [result for result, found in needs.items() if any(each.code == "STRING" for each in found)]
    if not needs and TEXT_IN_REGISTER not in results:
        return

    def lacks_register(run: Run) -> Symbolic:
        def is_unset(demand: Demand) -> Symbolic:
            writes = (run.outcome.written.get((SwitchVariable.REGISTER, each)) for each in demand.registers)
            return negated(any_of(each.when for each in writes if each))

        result = run.outcome.result
        return any_of(all_of((equal(result, n), any_of(map(is_unset, found)))) for n, found in needs.items())

    def has_inner_text(run: Run) -> Symbolic:
        return any_of(equal(run.outcome.result, each) for each in (*open_ended, TEXT_IN_REGISTER))

    tests = [each for each in (lacks_register, has_inner_text) if use.may(each)]
    for case in chain.from_iterable(map(use.cases, tests)):
        if demand := _unmet(use, case.result, case.walk.registers):
            reason, hint = _explained(use, demand)
            message = f"the text of {use.subject} has `{{{demand.code}}}`, but {reason}{case.when}"
            yield Finding(message, case.at, hint, use.name, (use.vehicle.grf, demand.code, reason), case.related)


def _unmet(use: HandlerUse, result: int, registers: Mapping[int, int]) -> Demand | None:
    for demand in demands(use, result, registers):
        value = demand.value
        if value is None or (demand.code == "STRING" and value >= FIRST_GRF_STRING and not text_of(use, value)):
            return demand
    return None


def _explained(use: HandlerUse, demand: Demand) -> tuple[str, str]:
    if demand.value is not None:
        return f"gets 0x{demand.value:04X} for it, which is no string of the set", "Store a `string()` there."
    if not use.row.has_text_stack:
        return "the game gives this callback no values", "Remove the code, or give the value: `string(NAME, value)`."
    if not demand.registers:
        return "the game's registers for values end before it", "Use fewer values, or give some as constants."
    register = f"0x{min(demand.registers):X}"
    return f"nothing is stored in register {register} for it", f"Store its value: `STORE_TEMP(value, {register})`."
