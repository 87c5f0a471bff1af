"""A type's menu entry starts with a colour.

The NewGRF specification forbids that, though the game loads it.

Example:

```text
# lang/english.lng
STR_STREET_MENU :{RED}Street construction
```

```nml
item(FEAT_ROADTYPES, street) { property { label: "STRT"; menu_text: string(STR_STREET_MENU); } }
```

Fix: remove the code.

```text
# lang/english.lng
STR_STREET_MENU :Street construction
```

In the game: `GetRoadTypeDropDownList` in `road_gui.cpp`, which does not check it.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding
from nfogen.spec.text import COLOUR_CODES

SEVERITY = Severity.NOTE
_COLOURS = {code.text: word for word, code in COLOUR_CODES.items()}


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, value in loaded.last("menu_text"):
        string = loaded.game.string(value)
        for colour in (_COLOURS[text[0]] for text in (string.text.values() if string else ()) if text[:1] in _COLOURS):
            message = f"`menu_text` of {name(owner)} starts with the colour `{{{colour}}}`"
            yield Finding(
                message, value.place, "Remove it; the specification forbids that.", name(owner), value.place.grf
            )
