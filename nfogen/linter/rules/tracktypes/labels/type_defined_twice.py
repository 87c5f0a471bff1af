"""Two GRFs set different values on one label.

They share one type: the later GRF's values and flags win, and the lists add up. It is a warning if both give a new
type a name, and a note if the later one only adjusts it, or for `ROAD` and `ELRL`.

Example:

```nml
// first.nml
item(FEAT_ROADTYPES, gravel) { property { label: "GRVL"; name: string(STR_GRAVEL); speed_limit: 30 km/h; } }
```

```nml
// second.nml
item(FEAT_ROADTYPES, grit) { property { label: "GRVL"; name: string(STR_GRIT); speed_limit: 70 km/h; } }
```

Fix: use another label, or load only one of the two.

```nml
// second.nml
item(FEAT_ROADTYPES, grit) { property { label: "GRIT"; name: string(STR_GRIT); speed_limit: 70 km/h; } }
```

In the game: `RoadTypeChangeInfo` in `newgrf/newgrf_act0_roadtypes.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes, name
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.words import listing
from nfogen.loader.game import Game, GivenValue
from nfogen.spec.rows import Kind

SEVERITY = Severity.WARNING


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    for owner in loaded.types if len(loaded.game.grfs) > 1 else ():
        latest: dict[str, GivenValue] = {}
        replaced: dict[tuple[int, int], list[tuple[GivenValue, GivenValue]]] = {}
        for value in (each for each in owner.history if each.row.value.kind is not Kind.LABELS):
            earlier, latest[value.key] = latest.get(value.key), value
            if earlier and earlier.place.grf != value.place.grf and _differ(loaded.game, earlier, value):
                replaced.setdefault((earlier.place.grf, value.place.grf), []).append((earlier, value))
        named_by = {value.place.grf for value in owner.history if value.key in ("name", "menu_text")}
        for grfs, pairs in replaced.items():
            claims = {claim.place.grf: claim.place for claim in owner.claims}
            first, second = (claims.get(value.place.grf, value.place) for value in pairs[0])
            keys = listing([f"`{value.row.name}`" for _, value in pairs])
            yield Finding(
                f"an earlier GRF defines {name(owner)} too, and this one replaces its {keys}",
                second,
                "The two share one type. Use another label, or load only one of them.",
                name(owner),
                grfs,
                ((first, "the earlier definition"),),
                note_if(owner.built_in or not named_by.issuperset(grfs)),
            )


def _differ(game: Game, one: GivenValue, other: GivenValue) -> bool:
    return game.text(one) != game.text(other) if one.row.value.kind is Kind.STRING else one.stored != other.stored
