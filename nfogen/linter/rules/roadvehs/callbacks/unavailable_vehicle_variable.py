"""A vehicle's switch reads a variable that the game does not have there.

The game then abandons the switch and takes its first case, not its default.

- In the purchase list there is no vehicle yet. It has only the owner, the default cargo, the subtype 0, its ID and the
  date. A switch that also serves the built vehicle is reported only if the list then shows something else than a new
  vehicle does.
- `articulated_part` is asked in the purchase list, and then before the parts exist.
- Variable 0x61 reads another part. Only graphics, `colour_mapping`, `start_stop`, `every_32_days`, `create_effect` and
  `random_trigger` have it.

The rule also checks trains, ships and aircraft.

Example:

```nml
item(FEAT_ROADVEHS, trailer, 100) { property { length: 8; } }
switch(FEAT_ROADVEHS, SELF, parts, position_in_consist) { 0: return trailer; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { articulated_part: parts; } }
```

Fix: count parts with `extra_callback_info1`. Give the purchase list its own `purchase` and `purchase_*` entries.

```nml
item(FEAT_ROADVEHS, trailer, 100) { property { length: 8; } }
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1: return trailer; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { articulated_part: parts; } }
```

In the game: `VehicleScopeResolver::GetVariable` and `VehicleGetVariable` in `newgrf_engine.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.formulas import Symbolic, all_of, any_of, equal, negated
from nfogen.chains.nodes import OTHER_VEHICLE, RANDOM_BITS, Choice, choices_from
from nfogen.chains.trace import lacks_variable
from nfogen.chains.variables import LAST_GLOBAL, SELF, Situation
from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import Switch, Term
from nfogen.linter.context.consists.cases import has_guess, variable_name
from nfogen.linter.context.consists.runs import PartRun, followed
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.finding import Finding
from nfogen.loader.features.consists.reader import Moment
from nfogen.loader.features.consists.rows import ARTICULATION
from nfogen.spec.operations import PURCHASE_LAYER, SwitchVariable
from nfogen.spec.rows import Answer, Purchase

SEVERITY = Severity.WARNING
_ALWAYS = frozenset((RANDOM_BITS, *SwitchVariable))


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    variables = use.handler.variables - _ALWAYS
    is_graphics = use.row.answer is Answer.GRAPHICS
    if not variables or not (use.is_drawn if is_graphics else use.handler.is_meant or use.in_purchase_list):
        return
    situation = use.situation
    if OTHER_VEHICLE not in variables and all(situation.has(SELF, each) for each in variables):
        return
    here = situation._replace(sees_others=use.row.sees_others)
    lacking = {choice: term for choice in choices_from(use.handler.node) if (term := _lacking_term(choice, here))}
    if not lacking or not use.parts:
        return
    shared = _shared_with_built(use)
    watched = [each for each in lacking if each.computes or len(set(each.targets)) > 1]

    def matters(run: PartRun) -> Symbolic:
        alone = any_of(lacks_variable(run.outcome, each) for each in watched if each not in shared)
        also_built = any_of(lacks_variable(run.outcome, each) for each in watched if each in shared)
        return any_of((alone, also_built != 0 and all_of((also_built, _differs_from_new(use, run)))))

    for case in use.cases(matters, watched, with_guesses=True):
        steps = [choice for choice, _ in case.walk.steps if choice in watched]
        choice = next((each for each in steps if each not in shared), steps[0])
        where, hint = _explained(use, lacking[choice], here._replace(in_purchase_list=False))
        effect = "gives 0" if choice.computes else "takes its first case"
        message = f"the game has no {variable_name(choice, lacking[choice], False)} {where}, so this switch {effect}"
        yield Finding(message, choice.place, hint, use.name, (use.vehicle.grf, message), case.related)


def _lacking_term(choice: Choice, situation: Situation) -> Term | None:
    for term in choice.action.terms if isinstance(choice.action, Switch) else ():
        number = (term.argument or 0) if term.variable == SwitchVariable.INDIRECT else term.variable
        if number not in _ALWAYS and not situation.has(SELF, number):
            return term._replace(variable=number)
        inner = term.argument or 0
        if term.variable == OTHER_VEHICLE and (inner <= LAST_GLOBAL or not situation.has(SELF, inner)):
            return term
    return None


def _shared_with_built(use: HandlerUse) -> set[Choice]:
    """The switches of the purchase list that are there for the built vehicle's sake."""
    is_for_list = use.handler.is_meant and (use.row.purchase is Purchase.ONLY or use.question is ARTICULATION)
    if is_for_list or not use.in_purchase_list:
        return set()
    return set(choices_from(*(chain.root for layer, chain in use.vehicle.layers.items() if layer != PURCHASE_LAYER)))


def _differs_from_new(use: HandlerUse, run: PartRun) -> Symbolic:
    """When the same handler gives something else for a new vehicle, whose random bits are 0 as in the list."""
    reader = run.reader.at(Moment.NEW)
    listed, new = run.outcome, followed(use.handler, reader).outcome
    is_same = equal(listed.end, new.end) if use.is_drawn else equal(listed.result, new.result)
    if has_guess(is_same):
        return 0
    positions = range(len(reader.state.parts))
    return all_of((negated(is_same), *(equal(reader.variable(each, RANDOM_BITS, ()), 0) for each in positions)))


def _explained(use: HandlerUse, term: Term, built: Situation) -> tuple[str, str]:
    name = use.row.name
    if use.question is ARTICULATION:
        return "while it puts a vehicle together", "Count the parts with `extra_callback_info1`."
    if term.variable == OTHER_VEHICLE and not use.row.sees_others:
        return f"in the callback `{name}`", "Read the first part with a `PARENT` switch."
    if term.variable == OTHER_VEHICLE and not use.in_purchase_list:
        return f"for variable 0x{term.argument:02X}", "Read that variable without 0x61."
    if not built.has(SELF, term.variable):
        return f"in {use.game.scenario.target.name}", "Use a variable that this kind of vehicle has."
    if use.row.purchase is Purchase.UNLESS_SEPARATE:
        return "in the purchase list", f"Give the list a `purchase_{name}` that does without it."
    if use.is_drawn:
        return "in the purchase list", "Give the list `purchase` graphics that do without it."
    return "in the purchase list", "The vehicle does not exist yet. Use a variable of its model, or the date."
