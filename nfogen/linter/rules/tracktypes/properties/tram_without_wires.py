"""A tram type has no wires, perhaps by oversight.

Setting the flags of `ELRL` replaces them all, `CATENARY` included. A new tram type starts with no flags, and inherits
nothing from `ELRL`; it is a note if electric trams can use one that never sets its flags.

Example:

```nml
item(FEAT_TRAMTYPES, tramway) { property { label: "ELRL"; tramtype_flags: bitmask(TRAMTYPE_FLAG_NO_HOUSES); } }
```

Fix: set the flag. For no wires on a new type, write `tramtype_flags: 0;`.

```nml
item(FEAT_TRAMTYPES, tramway) {
    property { label: "ELRL"; tramtype_flags: bitmask(TRAMTYPE_FLAG_NO_HOUSES, TRAMTYPE_FLAG_CATENARY); }
}
```

An editor offers to set the flag.

In the game: `AllocateRoadType` and `DrawRoadCatenary` in `road_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Cleared, Finding, Verdict, note_if

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Verdict]:
    electric = loaded.game.types[b"ELRL"]
    hint = "Add `TRAMTYPE_FLAG_CATENARY` to `tramtype_flags`."
    if value := electric.values.get("flags"):
        if "catenary" in electric.flags:
            yield Cleared(value.place)
        elif "hidden" not in electric.flags:
            is_choice = loaded.is_conditional(value.place)
            message = 'these flags replace those of "ELRL", which loses its wires'
            yield Finding(message, value.place, hint, severity=note_if(is_choice), fix=_add_wires)
    for owner, place in loaded.new_types:
        if owner.kind == "tram" and "flags" not in owner.values and owner.label in electric.lists["powered"]:
            message = f"electric trams can use {name(owner)}, but it sets no flags, so it has no wires"
            yield Finding(message, place, hint, name(owner), place.grf, severity=Severity.NOTE, fix=_add_wires)


def _add_wires(site: Site) -> Offers:
    yield site.offer("Add `TRAMTYPE_FLAG_CATENARY`", site.add_flag("tramtype_flags", "TRAMTYPE_FLAG_CATENARY"))
