"""A vehicle is recoloured with something that is not a recolour sprite.

`colour_mapping` and the second argument of a stacked sprite want the number of a recolour sprite. `COLOUR_RED` is a
company colour's number, and as a sprite it is a letter. The game then paints the vehicle dark blue.

The rule also checks trains, ships and aircraft.

Example:

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; }
    graphics { colour_mapping: return COLOUR_RED; }
}
```

Fix: use a `PALETTE_*` constant, `palette_1cc()`, `palette_2cc()` or a sprite from `reserve_sprites()`.

```nml
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; }
    graphics { colour_mapping: return PALETTE_CC_RED; }
}
```

In the game: `GetEngineColourMap` in `vehicle.cpp`, and `HandleInvalidSpriteRequest` in `spritecache.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.formulas import Op, Symbolic, all_of, apply, each_case, negated
from nfogen.diagnostics import Severity
from nfogen.grf.content import EMPTY_SPRITE
from nfogen.linter.context.consists.cases import HandlerRun
from nfogen.linter.context.consists.results import as_ranges, results_outside, within
from nfogen.linter.context.consists.runs import STACK_REGISTER, Run
from nfogen.linter.context.consists.sprites import sets_drawn, sprites_of, stores_registers
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.finding import Finding
from nfogen.loader.control import FIRST_FREE_SPRITE
from nfogen.loader.features.consists.rows import CALLBACKS
from nfogen.loader.game import Game
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.operations import COUNT_REGISTER
from nfogen.spec.rows import Answer, Callback
from nfogen.spec.sprites import BASE_RECOLOURS, BASE_SPRITES

SEVERITY = Severity.WARNING
_ADD_COLOUR = CONSTANTS["CB_RESULT_COLOUR_MAPPING_ADD_CC"]
_PALETTE_BITS = 0xFFFF
_COLOURS = CALLBACKS["colour_mapping"]


def concerns(row: Callback) -> bool:
    return row.answer is Answer.GRAPHICS or row.number == _COLOURS.number


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    if use.question is _COLOURS:
        valid = _recolours(use.game)
        with_colour = (range(each.start + _ADD_COLOUR, each.stop + _ADD_COLOUR) for each in valid)
        for case in results_outside(use, [*valid, *with_colour]):
            yield _finding(use, case, use.subject, case.result % _ADD_COLOUR)
    elif use.is_drawn and use.traits.stacks_sprites and stores_registers(use):
        valid = _recolours(use.game)

        def is_wrong(run: Run) -> Symbolic:
            palette = each_case(run.outcome.left_in(STACK_REGISTER), lambda each: apply(Op.AND, each, _PALETTE_BITS))
            is_drawn = run.ends_in(lambda leaf: any(map(sprites_of, sets_drawn(leaf, use.in_purchase_list))))
            return all_of((negated(within(palette, valid)), is_drawn))

        for case in use.cases(is_wrong) if use.may(is_wrong) else ():
            palette = case.walk.registers[COUNT_REGISTER] & _PALETTE_BITS
            yield _finding(use, case, f"register 0x100 for a sprite of {use.name}", palette)


def _recolours(game: Game) -> list[range]:
    """The numbers that are recolour sprites, or may be. Those of the game's extra sprites differ between releases."""
    replaced = (
        each.offset + index
        for grf in game.grfs
        for each in grf.replacements
        if each.kind is None
        for index, sprite in enumerate(each.sprites)
        if isinstance(sprite, bytes) and sprite != EMPTY_SPRITE
    )
    return [range(1), *BASE_RECOLOURS, range(BASE_SPRITES, FIRST_FREE_SPRITE), *as_ranges(replaced)]


def _finding(use: HandlerUse, case: HandlerRun, subject: str, number: int) -> Finding:
    hint = "Use a `PALETTE_*` constant, `palette_1cc()`, `palette_2cc()` or a sprite from `reserve_sprites()`."
    if colour := names_for("COLOUR_").get(number):
        hint = f"For `{colour}`, write `PALETTE_CC_{colour.removeprefix('COLOUR_')}` or `palette_1cc({colour})`."
    if number >= FIRST_FREE_SPRITE:
        hint = "The set puts no `recolour_sprite` there. Check the offset from `reserve_sprites()`."
        message = f"{subject} gives a sprite{case.when} that is not one of the set's recolour sprites"
    else:
        message = f"{subject} gives {number}{case.when}, which is not a recolour sprite"
    return Finding(message, case.at, hint, use.name, related=case.related)
