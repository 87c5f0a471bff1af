"""A road stop reads a variable that the game does not have there.

The build menu has no station, so it lacks the variables of cargoes and of the whole station. The callback
`availability` is asked there too. A switch that meets such a variable takes its first case, and the rest of its
expression is not run. A `PARENT` switch there makes the game look for the town of a tile that does not exist, which can
crash it. A waypoint lacks `cargo_accepted_ever` and its like on its tile too. It is a note if the switch only works out
the values of a layout in the menu, which are then 0.

Example:

```nml
spritelayout empty { ground { sprite: GROUNDSPRITE_CONCRETE; } }
spritelayout busy { ground { sprite: GROUNDSPRITE_CLEARED; } }
switch(FEAT_ROADSTOPS, SELF, by_crowd, cargo_amount_waiting(0)) { 50..4095: busy; empty; }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { default: by_crowd; } }
```

Fix: give the menu a `purchase` chain of its own, or test `drawn_in_gui` in an earlier switch.

```nml
spritelayout empty { ground { sprite: GROUNDSPRITE_CONCRETE; } }
spritelayout busy { ground { sprite: GROUNDSPRITE_CLEARED; } }
switch(FEAT_ROADSTOPS, SELF, by_crowd, cargo_amount_waiting(0)) { 50..4095: busy; empty; }
item(FEAT_ROADSTOPS, stop) { property { class: "STOP"; } graphics { purchase: empty; default: by_crowd; } }
```

In the game: `RoadStopScopeResolver::GetVariable` and `RoadStopResolverObject::GetTown` in `newgrf_roadstop.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.evaluate import switch_scope
from nfogen.chains.nodes import Choice, Layout
from nfogen.chains.variables import PARENT
from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import Switch, Term
from nfogen.linter.context.roadstops.uses import StopUse, variable_of
from nfogen.linter.finding import Finding, note_if

SEVERITY = Severity.WARNING
_HINT = "Give the stop a `purchase` chain without it, or test `drawn_in_gui` in an earlier switch."


def check_stop_chain(use: StopUse) -> Iterator[Finding]:
    for choice in use.watched:
        assert isinstance(choice.action, Switch)
        scope, term = switch_scope(choice.action), use.lacking_term(choice)
        rows = use.states.situation.rows(variable_of(term), scope) if term else ()
        if rows and all(row.since > use.states.situation.version for row in rows):
            continue  # That is for `needs-newer-game`.
        example = use.example(use.runs(choice))
        if example is None:
            continue
        where = "the callback `availability`" if use.callback == "availability" else "the build menu"
        hint = "Decide without it." if use.callback == "availability" else _HINT
        if use.in_menu and scope == PARENT:
            message = (
                f"{where} has no town for this `PARENT` switch of {use.owner}, and looking for one can crash the game"
            )
            yield Finding(message, choice.place, hint, use.owner, (use.file.index, where, PARENT))
        elif term:
            variable = _name(use, scope, term)
            if not use.in_menu or not use.states.on_tile().has(scope, variable_of(term)):
                where, hint = "the game", "A waypoint has no cargo." if rows else "Check the variable's number."
            is_mild = where == "the build menu" and _only_fills_layout(choice)
            effect = "this layout's values from there on are 0" if is_mild else "this switch takes its first case"
            message = f"{where} has no {variable} for {use.owner}, so {effect}"
            yield Finding(
                message, choice.place, hint, use.owner, (use.file.index, where, variable), (), note_if(is_mild)
            )


def _name(use: StopUse, scope: int, term: Term) -> str:
    rows = use.states.situation.rows(variable_of(term), scope)
    fitting = (row for row in rows if (row.shift, row.mask) == (term.shift, term.mask))
    return next((f"`{row.name}`" for row in fitting), use.states.name(scope, variable_of(term)))


def _only_fills_layout(choice: Choice) -> bool:
    return len(set(choice.targets)) == 1 and isinstance(choice.targets[0], Layout)
