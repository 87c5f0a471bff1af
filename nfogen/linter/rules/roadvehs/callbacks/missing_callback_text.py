"""A vehicle's callback gives a number that stands for a text which the set does not have.

A text callback's result is the number of a string. The player reads "(undefined string)". For `start_stop` any text is
a refusal, so the vehicle cannot be started.

The rule also checks trains, ships and aircraft.

Example:

```nml
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { start_stop: return 1; } }
```

Fix: return a `string()`, or `CB_RESULT_NO_TEXT` for none.

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; }
    graphics { start_stop: return CB_RESULT_NO_TEXT; }
}
```

In the game: `GetGRFStringID` in `newgrf_text.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.formulas import Symbolic, all_of, any_of, equal, negated
from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.results import as_ranges, possible_results, within
from nfogen.linter.context.consists.runs import STACK_REGISTER, Run
from nfogen.linter.context.consists.texts import string_number, text_results
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.finding import Finding
from nfogen.loader.features.consists.states import TEXT_IN_REGISTER
from nfogen.loader.strings import FIRST_GRF_STRING
from nfogen.spec.rows import Answer, Callback

SEVERITY = Severity.WARNING


def concerns(row: Callback) -> bool:
    return row.answer is Answer.TEXT


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    if any(each is None or _is_missing(use, each, {}) for each in possible_results(use)):
        numbers = use.grf.strings.by_id
        defined = as_ranges(each - FIRST_GRF_STRING for each in numbers)

        def has_no_text(run: Run) -> Symbolic:
            result, stored = run.outcome.result, run.outcome.left_in(STACK_REGISTER)
            directly = all_of((within(result, text_results(use)), negated(within(result, defined))))
            stored_wrongly = all_of((equal(result, TEXT_IN_REGISTER), negated(within(stored, as_ranges(numbers)))))
            return any_of((directly, stored_wrongly))

        for case in use.cases(has_no_text) if use.may(has_no_text) else ():
            if _is_missing(use, case.result, case.walk.registers):
                effect = "The vehicle cannot be started. " if use.row.name == "start_stop" else ""
                yield Finding(
                    f"{use.subject} gives {case.result}{case.when}, but the set has no text for that",
                    case.at,
                    f"{effect}Return a `string()`, or `CB_RESULT_NO_TEXT` for none.",
                    use.name,
                    related=case.related,
                )


def _is_missing(use: HandlerUse, result: int, registers: dict[int, int]) -> bool:
    number = string_number(use, result, registers)
    return number is not None and not use.grf.strings.find(number, use.game.scenario.version)
