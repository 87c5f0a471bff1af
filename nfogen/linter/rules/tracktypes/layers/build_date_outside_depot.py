"""A layer other than `depots` depends on `build_date`.

Only depots remember when they were built. On any other tile it is today's date, so the whole network changes at once.

Example:

```nml
spriteset(old, "roads.png") { tiles_19() }
spriteset(modern, "roads.png") { tiles_19() }
switch(FEAT_ROADTYPES, SELF, surface, build_date) { 0..date(1949, 12, 31): old; modern; }
item(FEAT_ROADTYPES, street) { property { label: "STRT"; } graphics { underlay: surface; } }
```

Fix: write `current_date` if that is meant. For old tiles to stay old, make two types.

```nml
spriteset(old, "roads.png") { tiles_19() }
spriteset(modern, "roads.png") { tiles_19() }
switch(FEAT_ROADTYPES, SELF, surface, current_date) { 0..date(1949, 12, 31): old; modern; }
item(FEAT_ROADTYPES, street) { property { label: "STRT"; } graphics { underlay: surface; } }
```

An editor offers `current_date`.

In the game: `RoadTypeScopeResolver::GetVariable` in `newgrf_roadtype.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.expressions import parts_of
from nfogen.linter.context.site import Offers, Site, rename
from nfogen.linter.context.tracktypes.layers import LayerUse
from nfogen.linter.finding import Finding
from nfogen.spec.features.tracktypes import BUILD_DATE
from nfogen.syntax import ast

SEVERITY = Severity.WARNING


def check_layer(use: LayerUse) -> Iterator[Finding]:
    for choice in use.deciders(frozenset((BUILD_DATE,))) if use.layer.name not in ("depots", "gui") else ():
        yield Finding(
            f"`{use.layer.name}` of {use.owner} reads `build_date`, which is today's date outside depots",
            choice.place,
            "All tiles change at once. Write `current_date` if that is meant.",
            use.owner,
            choice.place.grf,
            ((use.chain.place, "the layer"),),
            fix=_use_current_date,
        )


def _use_current_date(site: Site) -> Offers:
    switches = (each for each in site.written.statements if isinstance(each, ast.Switch) and each.at == site.at)
    parts = (part for switch in switches for argument in switch.arguments for part in parts_of(argument))
    names = [each for each in parts if isinstance(each, ast.Name) and each.name == "build_date"]
    yield site.offer("Write `current_date`", *(rename(each, "current_date") for each in names))
