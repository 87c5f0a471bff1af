"""A vehicle has graphics, but its `sprite_id` does not switch them on.

The game uses a set's sprites only for a vehicle with `sprite_id: SPRITE_ID_NEW_ROADVEH`. Any other looks like one of
the game's own. Its callbacks work all the same. It is a note if a setting switches the graphics on.

The rule also checks trains, ships and aircraft.

Example:

```nml
spriteset(body, "roads.png") { tiles_8() }
item(FEAT_ROADVEHS, bus) { property { climates_available: ALL_CLIMATES; } graphics { default: body; } }
```

Fix: set the property, on articulated parts too.

```nml
spriteset(body, "roads.png") { tiles_8() }
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; sprite_id: SPRITE_ID_NEW_ROADVEH; }
    graphics { default: body; }
}
```

`--fix` does this where the item has no `sprite_id` at all. An editor offers to change one that it has.

In the game: `RoadVehicle::GetImage` in `roadveh_cmd.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.chains.nodes import Node
from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.sprites import draws, is_visible, may_draw, sprites_of
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.consists.designs import SPRITE_ID
from nfogen.spec.rows import Answer, Callback

SEVERITY = Severity.WARNING


def concerns(row: Callback) -> bool:
    return row.answer is Answer.GRAPHICS


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    is_unused = not use.is_drawn and may_draw(use, _is_a_picture)
    if is_unused and any(use.cases(lambda run: draws(run, use, _is_a_picture))):
        value, item = use.vehicle.values.get(SPRITE_ID), use.file.item_of(use.handler.via)
        is_a_choice = _depends_on_setting(use)
        yield Finding(
            f"{use.name} has graphics but no `sprite_id: {use.rows.new_sprite_id}`, so the game draws one of its own",
            value.place if value else item,
            "Set that property.",
            use.name,
            use.vehicle.grf,
            ((use.handler.via, "the graphics"), (item, "the vehicle")),
            note_if(is_a_choice),
            fix=partial(_set_sprite_id, use.rows.new_sprite_id, value is None and not is_a_choice),
        )


def _is_a_picture(node: Node) -> bool:
    return any(map(is_visible, sprites_of(node)))


def _depends_on_setting(use: HandlerUse) -> bool:
    loaded, number = LoadedGame(use.game, use.order), use.vehicle.id
    return any(
        loaded.is_conditional(use.handler.via._replace(entry=entry))
        for entry, action in use.file.properties
        if action.feature == use.vehicle.feature and action.first <= number < action.first + action.ids
        if any(use.rows.road_number(each.number) == SPRITE_ID for each in action.properties)
    )


def _set_sprite_id(name: str, is_certain: bool, site: Site) -> Offers:
    change = site.set_value(site.at, name) if site.field else site.add_property("sprite_id", name)
    yield site.offer(f"Set `sprite_id: {name}`", change, is_certain=is_certain)
