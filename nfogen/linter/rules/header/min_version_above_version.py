"""`min_compatible_version` is above `version`.

Both count releases of the set, and not of the game. The game lowers the first to the second. So no release opens a
game that was saved with an earlier one, unless the player still has that.

Example:

```nml
grf {
    grfid: "ABCD"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 3;
    min_compatible_version: version_openttd(13, 0);
}
```

Fix: name the oldest release of the set whose saved games still work.

```nml
grf {
    grfid: "ABCD"; name: string(STR_NAME); desc: string(STR_DESC);
    version: 3;
    min_compatible_version: 1;
}
```

An editor offers the set's own `version`, which is what the game makes of it.

In the game: `ChangeGRFMinVersion` in `newgrf/newgrf_act14.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.grf.actions.texts import Information
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.finding import Finding

SEVERITY = Severity.WARNING
_FIELD = "min_compatible_version"


def check_file(file: LintedFile) -> Iterator[Finding]:
    version = file.program.header.version
    for entry, action in file.actions(0x14, Information):
        nodes = (node for branch in action.nodes if branch.id == b"INFO" for node in branch.children or ())
        for data in (node.data for node in nodes if node.id == b"MINV" and node.data):
            if (least := int.from_bytes(data, "little")) > version:
                yield Finding(
                    f"`{_FIELD}` is {least}, above the set's own `version` of {version}, so the game lowers it to that",
                    file.header_field(_FIELD) or Place(file.index, entry),
                    "Name the oldest `version` of this set whose saved games still work. It is not the game's version.",
                    fix=partial(_lower, version),
                )


def _lower(version: int, site: Site) -> Offers:
    if site.file.header_field(_FIELD):
        yield site.offer(f"Write {version}", site.set_value(site.at, str(version)))
