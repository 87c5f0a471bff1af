"""An item without a label changes the game's own road or tramway.

ID 0 stands for `ROAD` or `ELRL` until it gets a label, and the first item of each kind has that ID. No type is added.
It is a note if the source writes the ID, if the item only adds to lists, or if a GRF gives it no name.

Example:

```nml
item(FEAT_ROADTYPES, gravel) { property { name: string(STR_GRAVEL); speed_limit: 40 km/h; } }
```

Fix: add the new type's label, or `label: "ROAD";` if that is meant.

```nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; name: string(STR_GRAVEL); speed_limit: 40 km/h; } }
```

An editor offers the second.

In the game: `GRFFile::GRFFile` in `newgrf.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.site import Offers, Site
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name, type_labels
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.game import GivenValue, Grf, Stage
from nfogen.spec.rows import Kind

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for grf in loaded.active:
        labelled = {value.item for stage in Stage for value in type_labels(grf, stage)}
        for (feature, number), owner in grf.types.items():
            key = feature, number
            if key in labelled:
                continue
            values = [each for each in owner.history if each.place.grf == grf.index and each.item == key]
            places = [each.place for each in values] or _graphics_of(loaded, grf, owner, number)
            if places:
                yield Finding(
                    f"this item has no `label`, so it changes the game's own {name(owner)} and adds no type",
                    loaded.file_of(places[0]).item_of(places[0]),
                    f"Add the new type's `label`, or `label: {name(owner)};` if that is meant.",
                    related=((places[0], f"this goes to {name(owner)}"),),
                    severity=note_if(_looks_meant(loaded.file_of(places[0]), places[0], values)),
                    fix=partial(_add_label, name(owner)),
                )


def _graphics_of(loaded: LoadedTypes, grf: Grf, owner: TrackType, number: int) -> list[Place]:
    program = loaded.order.files[grf.index].program
    places = [chain.place for _, chain in owner.layer_history if chain.place.grf == grf.index]
    actions = ((place, program.parsed[program.records[place.entry]]) for place in places)
    return [place for place, action in actions if isinstance(action, Graphics) and number in action.ids]


def _looks_meant(file: LintedFile, place: Place, values: list[GivenValue]) -> bool:
    span = file.span(place._replace(part=None))
    item = file.written and span and file.written.item_around(span.at)
    is_named = any(value.key in ("name", "menu_text") for value in values)
    if not item or len(item.arguments) > 2:
        return not is_named
    return bool(values) and all(value.row.value.kind is Kind.LABELS for value in values)


def _add_label(label: str, site: Site) -> Offers:
    yield site.offer(f"Add `label: {label}`", site.add_property("label", label, is_first=True))
