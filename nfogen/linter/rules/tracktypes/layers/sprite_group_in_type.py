"""A layer uses a `spritegroup` with several sets.

Such a group goes by how full a vehicle is. A type always gets the first set.

Example:

```nml
spriteset(old, "roads.png") { tiles_6() }
spriteset(modern, "roads.png") { tiles_6() }
spritegroup sheds { loaded: [old, modern]; }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { depots: sheds; } }
```

Fix: choose with a `switch` or a `random_switch`.

```nml
spriteset(old, "roads.png") { tiles_6() }
spriteset(modern, "roads.png") { tiles_6() }
random_switch(FEAT_ROADTYPES, SELF, sheds) { 1: old; 1: modern; }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { depots: sheds; } }
```

In the game: `ResolverObject::ResolveReal` in `newgrf_spritegroup.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.nodes import Loads
from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.layers import LayerUse
from nfogen.linter.finding import Finding

SEVERITY = Severity.WARNING


def check_layer(use: LayerUse) -> Iterator[Finding]:
    for group in (end.leaf for end in use.reach.ends if isinstance(end.leaf, Loads)):
        if (count := len({*group.loaded, *group.loading})) > 1:
            message = f"this `spritegroup` has {count} sets, but `{use.layer.name}` of {use.owner} only ever uses one"
            hint = "Choose among them with a `switch` or a `random_switch`."
            yield Finding(message, group.place, hint, use.owner, related=((use.chain.place, "the layer"),))
