"""A type's string has a code that prints a value.

The game passes no values to these strings. It adds the speed limit to `menu_text` and `toolbar_caption` by itself. A
string that pushes its own values is not reported.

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
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.spec.rows import Kind
from nfogen.spec.text import CODES

SEVERITY = Severity.WARNING
_VALUE_CODES = {code.text: word for word, code in CODES.items() if code.size}
_VALUE_CODE = re.compile("|".join(_VALUE_CODES))
_PUSH = CODES["PUSH_WORD"].text


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner in loaded.types:
        for value in (each for each in owner.values.values() if each.row.value.kind is Kind.STRING):
            string = loaded.game.string(value)
            if found := string and _VALUE_CODE.search(
                "".join(text for text in string.text.values() if _PUSH not in text)
            ):
                about, code = f"`{value.key}` of {name(owner)}", _VALUE_CODES[found[0]]
                message = f"{about} has `{{{code}}}`, but the game gives it no value"
                hint = "Remove the code, or give the value: `string(NAME, value)`."
                yield Finding(message, value.place, hint, about, (value.place.grf, code))
