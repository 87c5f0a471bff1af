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
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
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
            yield Finding(message, written.span(block.at), "Use it, or remove it.", about, (file.index, kind))
