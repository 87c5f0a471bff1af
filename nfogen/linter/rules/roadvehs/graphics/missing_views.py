"""A vehicle's sprite set lacks some of the 8 directions.

The game takes the direction modulo the number of sprites. So 8 are right, and so are 4 for a vehicle that looks the
same from both ends. With any other number below 8, it faces the wrong way on some roads. An empty `[]` is drawn as a
question mark. One sprite is enough for the purchase list and other windows, for a part that is not seen, and behind a
switch on `direction`.

The rule also checks trains, ships and aircraft.

Example:

```nml
spriteset(body, "roads.png") { tiles_6() }
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; sprite_id: SPRITE_ID_NEW_ROADVEH; }
    graphics { default: body; }
}
```

Fix: give all 8, from north to north-west.

```nml
spriteset(body, "roads.png") { tiles_8() }
item(FEAT_ROADVEHS, bus) {
    property { climates_available: ALL_CLIMATES; sprite_id: SPRITE_ID_NEW_ROADVEH; }
    graphics { default: body; }
}
```

In the game: `GetCustomEngineSprite` in `newgrf_engine.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.formulas import Symbolic, all_of, equal
from nfogen.chains.nodes import Node, SpriteSet
from nfogen.diagnostics import Severity
from nfogen.grf.content import EMPTY_SPRITE
from nfogen.grf.places import Place
from nfogen.linter.context.consists.runs import ON_MAP, Run, image_type
from nfogen.linter.context.consists.sprites import draws, is_visible, may_draw, sets_in, sprites_of
from nfogen.linter.context.consists.uses import HandlerUse
from nfogen.linter.finding import Finding, note_if
from nfogen.spec.constants import CONSTANTS, names_for
from nfogen.spec.rows import Answer, Callback

SEVERITY = Severity.WARNING
_VIEWS, _SYMMETRIC, _WEST = 8, 4, CONSTANTS["DIRECTION_WEST"]
_DIRECTION = 0x9F


def concerns(row: Callback) -> bool:
    return row.answer is Answer.GRAPHICS


def check_handler(use: HandlerUse) -> Iterator[Finding]:
    if not use.is_drawn:
        return

    def is_wrong(node: Node) -> bool:
        return _blank_view(node, use) is not None or (not use.in_purchase_list and _is_short(node))

    def draws_wrong(run: Run) -> Symbolic:
        return all_of((draws(run, use, is_wrong), 1 if use.in_purchase_list else equal(image_type(False), ON_MAP)))

    for case in use.cases(draws_wrong) if may_draw(use, is_wrong) and use.may(draws_wrong) else ():
        if any(each.term.variable == _DIRECTION for each in case.readings):
            continue
        for drawn in (each for each in sets_in(case, use) if isinstance(each, SpriteSet) and is_wrong(each)):
            at, count, view = use.file.spot_of(drawn), len(drawn.sprites), _blank_view(drawn, use)
            related = ((case.at, f"chosen here{case.when}"),)
            if view is None:
                yield Finding(
                    f"{use.name} needs {_VIEWS} sprites, one for each direction, but this set has {count}",
                    at,
                    f"It faces the wrong way on some roads. Give it {_VIEWS}, or {_SYMMETRIC} if both ends look alike.",
                    use.name,
                    (use.vehicle.grf, count),
                    related,
                    note_if(count == 1 and use.traits.stacks_sprites),
                )
            else:
                yield Finding(
                    f"{use.name} has `[]` for `{names_for('DIRECTION_')[view]}`, which is drawn as a question mark",
                    Place(drawn.place.grf, drawn.first + view % count),
                    "Use a transparent pixel of the sheet.",
                    use.name,
                    (use.vehicle.grf, EMPTY_SPRITE),
                    ((at, "in this set"), *related),
                )


def _is_short(node: Node) -> bool:
    sprites = sprites_of(node)
    return 0 < len(sprites) < _VIEWS and len(sprites) != _SYMMETRIC and any(map(is_visible, sprites))


def _blank_view(node: Node, use: HandlerUse) -> int | None:
    """The first direction that is drawn with `[]`."""
    if EMPTY_SPRITE not in (sprites := sprites_of(node)):
        return None
    views = (_WEST,) if use.in_purchase_list else range(_VIEWS)
    return next((each for each in views if sprites[each % len(sprites)] == EMPTY_SPRITE), None)
