"""A vehicle is to use the set's own graphics, but has none, or a branch of them ends in no sprite.

A switch with no default, a `return`, an empty set or a `spritegroup` with an empty list gives the game nothing to
draw. It then draws its own first bus, or for an ID below 88 the vehicle that had the ID. That may be meant if the
vehicle keeps its old name, and is then a note.

The rule also checks trains, ships and aircraft.

Example:

```nml
spriteset(body, "roads.png") { tiles_8() }
switch(FEAT_ROADVEHS, SELF, looks, build_year) { 0..1969: body; }
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; sprite_id: SPRITE_ID_NEW_ROADVEH; }
    graphics { default: looks; }
}
```

Fix: give the `graphics` block and every switch a default with sprites.

```nml
spriteset(body, "roads.png") { tiles_8() }
switch(FEAT_ROADVEHS, SELF, looks, build_year) { 0..1969: body; body; }
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; sprite_id: SPRITE_ID_NEW_ROADVEH; }
    graphics { default: looks; }
}
```

In the game: `RoadVehicle::GetImage` and `GetRoadVehIcon` in `roadveh_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.formulas import Symbolic, all_of, field, negated
from nfogen.chains.nodes import Loads, Node, SpriteSet
from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.cases import HandlerRun
from nfogen.linter.context.consists.runs import STACK_REGISTER, Run
from nfogen.linter.context.consists.sprites import draws, may_draw, sets_in, sprites_of
from nfogen.linter.context.consists.uses import ConsistUse, HandlerUse, traits_of
from nfogen.linter.context.roadvehs import vehicle_name
from nfogen.linter.finding import Finding, Spot, note_if
from nfogen.loader.describe import label_text
from nfogen.loader.features.consists.designs import DEFAULT_SLOT, SPRITE_ID
from nfogen.loader.features.consists.reader import Moment
from nfogen.loader.features.consists.states import State
from nfogen.loader.features.roadvehs import Vehicle
from nfogen.spec.rows import Answer, Callback

SEVERITY = Severity.WARNING


def concerns(row: Callback) -> bool:
    return row.answer is Answer.GRAPHICS


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    def draws_nothing(run: Run) -> Symbolic:
        goes_on = field(run.outcome.left_in(STACK_REGISTER), 31, 1) if use.traits.stacks_sprites else 0
        return 0 if run.layer else all_of((draws(run, use, _is_empty), negated(goes_on)))

    if not (use.is_drawn and may_draw(use, _is_empty) and use.may(draws_nothing, whole_stack=False)):
        return
    for case in use.cases(draws_nothing):
        where = " in the purchase list" if use.in_purchase_list else ""
        state = case.reader.state
        cargo = f" for {label_text(state.refit)}" if state.refit and not case.readings else ""
        yield Finding(
            f"{use.name} has no sprites{cargo}{where}{case.when}, so the game draws one of its own vehicles",
            case.at,
            "Give the `graphics` block and every switch a default with sprites, and use no `return` there.",
            use.name,
            related=(*_empty_parts(use, case), *case.related),
            severity=note_if(_keeps_its_looks(use.vehicle)),
        )


def check_consist(use: ConsistUse) -> Iterator[Finding]:
    for consist in use.built:
        for position, part in enumerate(consist.parts):
            if DEFAULT_SLOT not in part.chains and traits_of(part.frame).has_own_sprites:
                states = (State(consist.parts, Moment.NEW, each) for each in (None, *part.frame.refits))
                if any(each.slot(position) is None for each in states) or not (position or part.frame.purchase_slot):
                    name, vehicle = vehicle_name(part.vehicle, part.frame.game), part.vehicle
                    yield Finding(
                        f"{name} has `{part.frame.rows.new_sprite_id}` but no default graphics, "
                        "so the game draws one of its own",
                        vehicle.values[SPRITE_ID].place,
                        "Add a `graphics` block with a `default`.",
                        name,
                        vehicle.grf,
                        ((use.file.item_of(vehicle.values[SPRITE_ID].place), "the vehicle"),),
                        note_if(_keeps_its_looks(vehicle)),
                    )


def _is_empty(node: Node) -> bool:
    return not sprites_of(node)


def _keeps_its_looks(vehicle: Vehicle) -> bool:
    return vehicle.original and vehicle.named_by is None


def _empty_parts(use: HandlerUse, case: HandlerRun) -> Iterator[tuple[Spot, str]]:
    if isinstance(case.leaf, Loads):
        yield case.leaf.place, "this group lacks sprites"
    for each in sets_in(case, use):
        if isinstance(each, SpriteSet) and not each.sprites:
            yield use.file.spot_of(each), "this set is empty"
