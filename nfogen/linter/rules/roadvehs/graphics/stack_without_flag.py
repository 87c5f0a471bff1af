"""A vehicle's graphics ask for a further sprite, but it lacks `ROADVEH_FLAG_SPRITE_STACK`.

Without the flag the game ignores register 0x100. It draws only the first sprite of the stack, in the usual colours.

The rule also checks trains, ships and aircraft.

Example:

```nml
spriteset(body, "roads.png") { tiles_8() }
spriteset(load, "roads.png") { tiles_8() }
switch(FEAT_ROADVEHS, SELF, below, STORE_TEMP(CB_FLAG_MORE_SPRITES, 0x100)) { body; }
switch(FEAT_ROADVEHS, SELF, layers, getbits(extra_callback_info1, 8, 8)) { 0: below; load; }
item(FEAT_ROADVEHS, truck) {
    property { climates_available: ALL_CLIMATES; sprite_id: SPRITE_ID_NEW_ROADVEH; }
    graphics { default: layers; }
}
```

Fix: set the flag, on each part that has such graphics.

```nml
spriteset(body, "roads.png") { tiles_8() }
spriteset(load, "roads.png") { tiles_8() }
switch(FEAT_ROADVEHS, SELF, below, STORE_TEMP(CB_FLAG_MORE_SPRITES, 0x100)) { body; }
switch(FEAT_ROADVEHS, SELF, layers, getbits(extra_callback_info1, 8, 8)) { 0: below; load; }
item(FEAT_ROADVEHS, truck) {
    property {
        climates_available: ALL_CLIMATES; sprite_id: SPRITE_ID_NEW_ROADVEH;
        misc_flags: bitmask(ROADVEH_FLAG_SPRITE_STACK);
    }
    graphics { default: layers; }
}
```

`--fix` does this where `misc_flags` is missing, 0 or one `bitmask()`.

In the game: `GetCustomEngineSprite` in `newgrf_engine.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.chains.formulas import Symbolic, field
from nfogen.diagnostics import Severity
from nfogen.linter.context.consists.runs import STACK_REGISTER, Run
from nfogen.linter.context.consists.sprites import stores_registers
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.finding import Finding
from nfogen.loader.features.consists.designs import MISC_FLAGS
from nfogen.spec.operations import SwitchVariable
from nfogen.spec.rows import Answer, Callback

SEVERITY = Severity.WARNING


def concerns(row: Callback) -> bool:
    return row.answer is Answer.GRAPHICS


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    reads_layer = SwitchVariable.CALLBACK_INFO in use.handler.variables
    if not (use.is_drawn and reads_layer and not use.traits.stacks_sprites and stores_registers(use)):
        return
    if use.may(_asks_for_more) and (case := next(use.cases(_asks_for_more), None)):
        flags = use.vehicle.values.get(MISC_FLAGS)
        yield Finding(
            f"{use.name} has a stack of sprites but lacks `{use.rows.stack_flag}`, so only the first is drawn",
            flags.place if flags else use.file.item_of(use.handler.via),
            "Add the flag to `misc_flags`.",
            use.name,
            use.vehicle.grf,
            ((case.at, f"its first sprite{case.when}"),),
            fix=partial(_add_flag, use.rows.stack_flag),
        )


def _asks_for_more(run: Run) -> Symbolic:
    return field(run.outcome.left_in(STACK_REGISTER), 31, 1)


def _add_flag(flag: str, site: Site) -> Offers:
    # Flags that did not run in this scenario are not the ones to change.
    if site.field or not site.fields_named("misc_flags"):
        yield site.offer(f"Add `{flag}`", site.add_flag("misc_flags", flag), is_certain=True)
