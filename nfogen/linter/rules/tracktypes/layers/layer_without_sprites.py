"""A layer's switch can end without sprites.

A switch with no default, a `return` or an empty set leaves the layer missing on those tiles. For `underlay`,
`bridge_surfaces` and `roadstops` the game then draws mouse cursors and letters. Any other layer is just left out there,
or falls back to the default, which is a note.

Example:

```nml
spriteset(plain, "roads.png") { tiles_19() }
spriteset(snowy, "roads.png") { tiles_19() }
switch(FEAT_ROADTYPES, SELF, ground, terrain_type) { TILETYPE_NORMAL: plain; TILETYPE_SNOW: snowy; }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { underlay: ground; } }
```

Fix: end every switch with a sprite set as its default.

```nml
spriteset(plain, "roads.png") { tiles_19() }
spriteset(snowy, "roads.png") { tiles_19() }
switch(FEAT_ROADTYPES, SELF, ground, terrain_type) { TILETYPE_SNOW: snowy; plain; }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { underlay: ground; } }
```

In the game: `GetCustomRoadSprite` in `newgrf_roadtype.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.nodes import Choice, SpriteSet, first_set
from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.tracktypes.layers import LayerUse
from nfogen.linter.finding import Finding, note_if
from nfogen.spec.operations import SwitchVariable

SEVERITY = Severity.ERROR
_ESSENTIAL = ("underlay", "bridge_surfaces", "roadstops")


def check_layer(use: LayerUse) -> Iterator[Finding]:
    is_essential = use.layer.name in _ESSENTIAL
    effect = "the game draws cursors and letters" if is_essential else "it is left out or falls back to the default"
    for end in use.reach.ends:
        drawn = first_set(end.leaf)
        if isinstance(drawn, SpriteSet) and drawn.sprites:
            continue
        for choice, place in _written_branches(use, end.via):
            about = f"`{use.layer.name}` of {use.owner}"
            if choice is None or use.witnesses.is_taken(choice, place):
                yield Finding(
                    f"{about} can end here without sprites, and then {effect}",
                    place,
                    "Give every switch a sprite set as its default, and use no `return`.",
                    about,
                    None if is_essential else (place.grf, use.layer.name),
                    ((use.chain.place, "the layer"),),
                    note_if(not is_essential),
                )


def _written_branches(use: LayerUse, via: Place) -> list[tuple[Choice | None, Place]]:
    """The branches to blame. A compiler fails through a switch of its own, so it is those that lead there."""
    last = use.switch_of(via)
    if last is None or not (last.own_reads == {(SwitchVariable.CALLBACK, 0)} or last.computes):
        return [(last, via)]
    leading = ((choice, branch) for choice, taken in use.reach.branches.items() for branch in sorted(taken))
    found: list[tuple[Choice | None, Place]] = [
        (each, each.place_of(n)) for each, n in leading if each.targets[n] is last
    ]
    return found or [(None, use.chain.place)]
