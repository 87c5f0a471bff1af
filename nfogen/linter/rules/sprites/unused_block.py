"""A sprite set, switch or sprite group is never used.

It does no harm, since the compiler leaves it out, but often something was meant to name it. Blocks that only an unused
block names are not reported again.

Example:

```nml
spriteset(sheds, "roads.png") { tiles_6() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } }
```

Fix: use it, or remove it.

```nml
spriteset(sheds, "roads.png") { tiles_6() }
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; } graphics { depots: sheds; } }
```

An editor offers to remove it, with its `alternative_sprites`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.written import WrittenSource
from nfogen.linter.finding import Finding
from nfogen.syntax import ast

SEVERITY = Severity.NOTE


def check_file(file: LintedFile) -> Iterator[Finding]:
    written = file.written
    if written is None:
        return
    kinds: dict[type, str] = {ast.Switch: "switch", ast.SpriteGroup: "sprite group", ast.SpriteLayout: "sprite layout"}
    kinds[ast.Produce] = "`produce` block"
    kind_at = {each.at: kinds[type(each)] for each in written.statements if type(each) in kinds}
    for block in written.build.symbols.blocks.values():
        if not block.named and not block.used:
            kind, about = kind_at.get(block.at, "sprite set"), f"`{block.name}`"
            message = f"the {kind} {about} is never used"
            fix = partial(_remove, block.name) if kind != kinds[ast.Produce] else None
            yield Finding(message, written.span(block.at), "Use it, or remove it.", about, (file.index, kind), fix=fix)


def _remove(name: str, site: Site) -> Offers:
    alternatives = site.file.memo.of(_alternatives, site.written).get(name, ())
    yield site.offer(f"Remove `{name}`", *map(site.remove_line, (site.at, *alternatives)))


def _alternatives(written: WrittenSource) -> dict[str, list[int]]:
    """Where each sprite set's `alternative_sprites` stand."""
    found: dict[str, list[int]] = {}
    for each in written.statements:
        match each:
            case ast.SpriteBlock(keyword="alternative_sprites", arguments=[ast.Name(name=name), *_]):
                found.setdefault(name, []).append(each.at)
    return found
