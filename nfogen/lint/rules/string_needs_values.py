"""A type's string has a code that prints a value.

The game passes no values to these strings. It adds the speed limit to `menu_text` and `toolbar_caption` by itself.

Example:

```text
# lang/english.lng
STR_STREET :Street ({COMMA} km/h)
```

```nml
item(FEAT_ROADTYPES, street) { property { label: "STRT"; name: string(STR_STREET); } }
```

Fix: remove the code, or give its value in the source.

```nml
item(FEAT_ROADTYPES, street) { property { label: "STRT"; name: string(STR_STREET, 50); } }
```

In the game: `GetRoadTypeDropDownList` in `road_gui.cpp`.
"""

import re
from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.lint.finding import Finding
from nfogen.lint.trial import Trial, name
from nfogen.spec.rows import Kind
from nfogen.spec.text import CODES

SEVERITY = Severity.WARNING
_VALUE_CODES = {code.text: word for word, code in CODES.items() if code.size}


def check_game(trial: Trial) -> Iterator[Finding]:
    pattern = re.compile("|".join(_VALUE_CODES))
    for owner in trial.types:
        for value in (each for each in owner.values.values() if each.row.value.kind is Kind.STRING):
            string = trial.game.string(value)
            if found := string and next(filter(None, map(pattern.search, string.text.values())), None):
                yield Finding(
                    f"`{value.key}` of {name(owner)} has `{{{_VALUE_CODES[found[0]]}}}`, "
                    "but the game gives it no value",
                    value.place,
                    "Remove the code, or give the value: `string(NAME, value)`.",
                    f"`{value.key}` of {name(owner)}",
                    (value.place.grf, found[0]),
                )
