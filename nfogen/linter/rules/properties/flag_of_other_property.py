"""A flag stands in a property that it is not for.

A flag is only a bit number, so it sets whichever flag has that number there. `ROADVEH_FLAG_TRAM` in `extra_flags` makes
no tram, but switches off the news message.

Example:

```nml
item(FEAT_ROADVEHS, tram) { property { extra_flags: bitmask(ROADVEH_FLAG_TRAM); } }
```

Fix: move it to its own property.

```nml
item(FEAT_ROADVEHS, tram) { property { misc_flags: bitmask(ROADVEH_FLAG_TRAM); } }
```

An editor offers to move it.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Offers, Site, is_name
from nfogen.linter.finding import Finding
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features import ITEM_FEATURES
from nfogen.spec.rows import Kind, Property
from nfogen.syntax import ast

SEVERITY = Severity.WARNING


def check_file(file: LintedFile) -> Iterator[Finding]:
    written = file.written
    for line in written.properties.values() if written else ():
        row = line.row
        for call in written.bitmasks_in(line.field.value) if written and row.value.kind is Kind.FLAGS else ():
            for word in (each.name for each in call.arguments if isinstance(each, ast.Name) and each.name in CONSTANTS):
                if home := _home(word, row, line.feature):
                    message = f"`{word}` is for `{home.name}`, and in `{row.name}` it is just bit {CONSTANTS[word]}"
                    cause, fix = (file.index, word, row.name), partial(_move, call, word, home.name)
                    yield Finding(message, line.span, f"Move it to `{home.name}`.", cause=cause, fix=fix)


def _home(word: str, row: Property, feature: int) -> Property | None:
    """The other property that a flag is for. Some flags have a namesake here, with the same number."""
    if not row.value.names or word.startswith(row.value.names):
        return None
    for other in ITEM_FEATURES[feature].properties:
        if other.value.kind is Kind.FLAGS and other.value.names and word.startswith(other.value.names):
            namesake = row.value.names + word.removeprefix(other.value.names)
            return None if CONSTANTS.get(namesake) == CONSTANTS[word] else other
    return None


def _move(call: ast.Call, flag: str, home: str, site: Site) -> Offers:
    if site.field and site.field.value is call:
        index = next(index for index, each in enumerate(call.arguments) if is_name(each, flag))
        yield site.offer(f"Move `{flag}` to `{home}`", *site.remove_item(call.at, index), site.add_flag(home, flag))
