"""A layer is never drawn, because the type lacks what switches it on.

`track_overlay`, `tunnels`, `bridge_surfaces` and `roadstops` need an `underlay`, and the catenary layers need the
`CATENARY` flag. It is a note if some settings do switch it on.

Example:

```nml
spriteset(wires, "roads.png") { tiles_29() }
item(FEAT_ROADTYPES, wired) {
    property { label: "ELRD"; }
    graphics { catenary_front: wires; catenary_back: wires; }
}
```

Fix: add the flag or the underlay.

```nml
spriteset(wires, "roads.png") { tiles_29() }
item(FEAT_ROADTYPES, wired) {
    property { label: "ELRD"; roadtype_flags: bitmask(ROADTYPE_FLAG_CATENARY); }
    graphics { catenary_front: wires; catenary_back: wires; }
}
```

An editor offers to add the flag.

In the game: `DrawRoadOverlays` and `DrawRoadCatenary` in `road_cmd.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.tracktypes.layers import NEED_UNDERLAY, WIRES, lacking_for
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Cleared, Finding, Verdict

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Verdict]:
    for layer in (*NEED_UNDERLAY, *WIRES):
        for owner, chain in loaded.with_layer(layer):
            about = f"`{layer}` of {name(owner)}"
            if lacking := lacking_for(owner, layer):
                message = f"{about} is never drawn, since the type lacks {lacking}"
                hint = f"Add {lacking}, or remove the layer."
                fix = partial(_add_flag, owner.kind) if layer in WIRES else None
                yield Finding(message, chain.place, hint, about, (chain.place.grf, lacking), fix=fix)
            else:
                yield Cleared(chain.place, about)


def _add_flag(kind: str, site: Site) -> Offers:
    flag = f"{kind.upper()}TYPE_FLAG_CATENARY"
    yield site.offer(f"Add `{flag}`", site.add_flag(f"{kind}type_flags", flag))
