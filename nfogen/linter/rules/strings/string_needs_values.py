"""A name or another fixed text has a code that prints a value.

The game passes no values to the strings of a type, a vehicle, a road stop, a setting or the `grf` block. It adds the
speed limit to a type's `menu_text` and `toolbar_caption` by itself. A string that pushes its own values is not
reported.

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

In the game: `GetRoadTypeDropDownList` in `road_gui.cpp`, and `FormatString` in `strings.cpp`.
"""

from collections.abc import Iterator, Mapping
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.codes import value_codes
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.roadstops.loaded_stops import LoadedStops
from nfogen.linter.context.roadveh_sales import Sales
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, Spot
from nfogen.loader.strings import GrfString, Text
from nfogen.spec.rows import Kind

SEVERITY = Severity.WARNING


def check_file(file: LintedFile) -> Iterator[Finding]:
    header = file.program.header
    for field, text in (("name", header.name), ("desc", header.description), ("url", header.url)):
        if header.place and (code := _code_in(text)):
            yield _finding(f"`{field}` of the set", code, file.header_field(field) or header.place, file.index)
    for setting in header.settings.values():
        for text in (setting.name, setting.description, *setting.value_names.values()):
            if code := _code_in(text):
                about, at = file.named_setting(setting)
                yield _finding(f"a text of the setting {about}", code, at, file.index)


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner in loaded.types:
        for value in (each for each in owner.values.values() if each.row.value.kind is Kind.STRING):
            if (string := loaded.game.string(value)) and (code := _code_in(string.text)):
                yield _finding(f"`{value.key}` of {name(owner)}", code, value.place, value.place.grf)


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    for grf in sales.active:
        names = grf.strings.names
        faulty = sales.order.memo.get((_faulty_names, id(names)), partial(_faulty_names, names))
        for vehicle in (*sales.for_sale, *sales.parents) if faulty else ():
            if vehicle.named_by == grf.index and (vehicle.feature, vehicle.id) in faulty:
                code, place = faulty[vehicle.feature, vehicle.id]
                yield _finding(f"`name` of {sales.name(vehicle)}", code, place, grf.index)


def check_road_stops(loaded: LoadedStops) -> Iterator[Finding]:
    for stop in loaded.listed:
        for value in (each for each in stop.values.values() if each.row.value.kind is Kind.STRING):
            if (string := loaded.game.string(value)) and (code := _code_in(string.text)):
                yield _finding(f"`{value.key}` of {loaded.name(stop)}", code, value.place, stop.grf)


def _faulty_names(names: Mapping[tuple[int, int], GrfString]) -> dict[tuple[int, int], tuple[str, Place]]:
    return {
        key: (codes[0], string.places[language])
        for key, string in names.items()
        for language, text in reversed(string.text.items())
        if (codes := value_codes(text))
    }


def _code_in(text: Text) -> str | None:
    return next((code for each in text.values() for code in value_codes(each)), None)


def _finding(about: str, code: str, at: Spot, grf: int) -> Finding:
    message = f"{about} has `{{{code}}}`, but the game gives it no value"
    return Finding(message, at, "Remove the code, or give the value: `string(NAME, value)`.", about, (grf, code))
