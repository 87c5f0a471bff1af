"""A tram type is flagged for towns to build.

Towns only build road types, so the flag does nothing. `TRAMTYPE_FLAG_NO_HOUSES` is not reported: it counts up to
OpenTTD 14, and later versions treat every tram type as if it had it.

Example:

```nml
item(FEAT_TRAMTYPES, light_rail) { property { label: "LITE"; tramtype_flags: bitmask(TRAMTYPE_FLAG_TOWN_BUILD); } }
```

Fix: remove the flag.

```nml
item(FEAT_TRAMTYPES, light_rail) { property { label: "LITE"; tramtype_flags: bitmask(); } }
```

`--fix` does this where the flag stands in the property's own `bitmask()`.

In the game: `GetTownRoadType` and `RoadTypesAllowHouseHere` in `town_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.expressions import parts_of
from nfogen.linter.context.site import Offers, Site, is_name
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.syntax import ast

SEVERITY = Severity.WARNING
_FLAGS = ("TRAMTYPE_FLAG_TOWN_BUILD", "ROADTYPE_FLAG_TOWN_BUILD")


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, value in loaded.last("flags"):
        if owner.kind == "tram" and "town_build" in owner.flags:
            message = f"`TRAMTYPE_FLAG_TOWN_BUILD` does nothing on {name(owner)}, since towns build no tram types"
            yield Finding(message, value.place, "Remove the flag.", name(owner), value.place.grf, fix=_remove)


def _remove(site: Site) -> Offers:
    for call in parts_of(site.field.value) if site.field else ():
        if isinstance(call, ast.Call) and call.name == "bitmask":
            for index in (index for index, each in enumerate(call.arguments) if is_name(each, *_FLAGS)):
                yield site.offer("Remove the flag", *site.remove_item(call.at, index), is_certain=True)
