"""A case of `articulated_part` is never taken, so the part that it names is left off.

The game asks for part 1, then for part 2 and so on, and stops at the first that is not there. It never asks for part 0.
It asks only once, while the vehicle is bought, and `cargo_subtype` is then 0. So a refit cannot add or remove parts.

The rule also checks trains.

Example:

```nml
item(FEAT_ROADVEHS, trailer, 100) { property { length: 8; } }
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 0: return trailer; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { articulated_part: parts; } }
```

Fix: number the parts from 1, with no gap. To let a refit choose a trailer, always add it, and let the subtype decide
its sprites, its `length` and its capacity.

```nml
item(FEAT_ROADVEHS, trailer, 100) { property { length: 8; } }
switch(FEAT_ROADVEHS, SELF, parts, extra_callback_info1) { 1: return trailer; CB_RESULT_NO_MORE_ARTICULATED_PARTS; }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { articulated_part: parts; } }
```

In the game: `AddArticulatedParts` in `articulated_vehicles.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.nodes import Choice, Node, Result
from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import Switch
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.context.other_vehicles import vehicles_of
from nfogen.linter.context.switches import range_text
from nfogen.linter.finding import Finding
from nfogen.loader.features.consists.building import MAX_PARTS
from nfogen.loader.features.consists.rows import ARTICULATION
from nfogen.loader.features.consists.states import SUBTYPE
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.operations import SwitchVariable
from nfogen.spec.rows import Callback

SEVERITY = Severity.WARNING
_ENDS = (CONSTANTS["CB_RESULT_NO_MORE_ARTICULATED_PARTS"], 0xFF, 0x3FFF)  # The last two are of older formats.
_LOW_BYTE = 0xFF
_NUMBER_THEM = "Number the parts from 1, with no gap."


def concerns(row: Callback) -> bool:
    return row.number == ARTICULATION.number


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    if use.in_purchase_list or not use.handler.is_meant:
        return
    for choice in use.handler.switches:
        if isinstance(choice.action, Switch) and not use.file.is_patched(choice.place.entry):
            for branch, reason, hint in _lost_branches(use, choice, choice.action):
                if use.parts:
                    case = range_text(choice.action.ranges[branch])
                    message = f"the case {case} of {use.subject} is never taken, since {reason}"
                    related = ((use.handler.via, "the callback `articulated_part`"),)
                    yield Finding(message, choice.place_of(branch), hint, use.name, related=related)


def _lost_branches(use: HandlerUse, choice: Choice, switch: Switch) -> Iterator[tuple[int, str, str]]:
    """The number of each, with the reason and a hint."""
    term, *more_terms = switch.terms
    if more_terms or term.shift or term.adjust or term.mask & _LOW_BYTE != _LOW_BYTE:
        return

    def target_for(value: int) -> Node:
        taken = (n for n, case in enumerate(switch.ranges) if case.low <= value <= case.high)
        return choice.targets[next(taken, len(switch.ranges))]

    cases = [(n, case, choice.targets[n]) for n, case in enumerate(switch.ranges) if case.low <= case.high]
    if term.variable == SUBTYPE:
        hint = "Always add the part, and let the subtype decide its sprites, `length` and capacity."
        for branch, _, target in cases:
            if target != target_for(0) and (_gives_part(use, target) or _gives_part(use, target_for(0))):
                yield branch, "a vehicle gets its parts only once, while `cargo_subtype` is 0", hint
    elif term.variable == SwitchVariable.CALLBACK_INFO:
        end = next((n for n in range(1, MAX_PARTS) if not _gives_part(use, target_for(n))), MAX_PARTS)
        for branch, case, target in cases:
            if case.high == 0 and _gives_part(use, target) and not (end > 1 and _is_a_front(use, target)):
                yield branch, "the first part behind the front is number 1", _NUMBER_THEM
            elif case.low > end and _gives_part(use, target):
                yield branch, f"the game stops at number {end}, which has no part", _NUMBER_THEM


def _is_a_front(use: HandlerUse, target: Node) -> bool:
    """Some authors list the vehicle itself as part 0, for the sake of order. Its variants may share the switch."""
    vehicles = vehicles_of(use.game, use.order, use.vehicle.feature)
    return any(target == Result(each.id) and each.climates for each in vehicles)


def _gives_part(use: HandlerUse, target: Node) -> bool:
    nodes = [target]
    for node in nodes:
        nodes += (each for each in use.handler.switches[node] if each not in nodes) if isinstance(node, Choice) else ()
    return any(isinstance(each, Result) and each.value not in _ENDS for each in nodes)
