"""A new type lacks one of its six strings, or a string has no text.

The game then uses the text of the built-in type, so the player sees a second "Road" or "Tramway". It is a warning for
`name` and `menu_text`, and a note for the other four and for a hidden type's name.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; toolbar_caption: string(STR_GRAVEL_TOOLBAR); } }
```

Fix: set all six.

```nml
item(FEAT_ROADTYPES, gravel) {
    property {
        label: "GRVL";
        name: string(STR_GRAVEL);
        menu_text: string(STR_GRAVEL_MENU);
        toolbar_caption: string(STR_GRAVEL_TOOLBAR);
        build_window_caption: string(STR_GRAVEL_PURCHASE);
        autoreplace_text: string(STR_GRAVEL_REPLACE);
        new_engine_text: string(STR_GRAVEL_NEWS);
    }
}
```

In the game: `AllocateRoadType` in `road_cmd.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.words import listing
from nfogen.loader.strings import FIRST_GRF_STRING
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.originals import KIND_NAMES
from nfogen.spec.rows import Kind

SEVERITY = Severity.WARNING
_PROMINENT = ("name", "menu_text")
_STRINGS = tuple(
    dict.fromkeys((*_PROMINENT, *(row.name for row in ROAD_TYPES.properties if row.value.kind is Kind.STRING)))
)


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner, place in loaded.new_types:
        is_hidden = "hidden" in owner.flags
        if missing := [key for key in (("name",) if is_hidden else _STRINGS) if key not in owner.values]:
            yield Finding(
                f"{name(owner)} has no {listing([f'`{key}`' for key in missing], 'or')}, "
                f'so it shows the text of the game\'s own "{KIND_NAMES[owner.kind]}" there',
                place,
                "Give it a string for each.",
                name(owner),
                (place.grf, *missing),
                severity=note_if(is_hidden or missing[0] not in _PROMINENT),
            )
    for owner, value in (each for key in _STRINGS for each in loaded.last(key)):
        if isinstance(value.stored, int) and value.stored >= FIRST_GRF_STRING and not loaded.game.string(value):
            message = f"`{value.key}` of {name(owner)} is string 0x{value.stored:04X}, which has no text"
            about = f"`{value.key}` of {name(owner)}"
            yield Finding(message, value.place, "Define the string with an Action 4.", about, value.place.grf)
