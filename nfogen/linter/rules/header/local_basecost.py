"""A `basecost` for vehicles acts on none, since the set only hides some.

A price of vehicles changes for the whole game only if the GRF has no record for that kind. With any record,
even a `disable_item`, it counts for the GRF's own alone. It is a note if the set also changes some of the game's own
vehicles, since the price then counts for just those.

Example:

```nml
basecost { PR_RUNNING_ROADVEH: 2; }
disable_item(FEAT_ROADVEHS, 3);
```

Fix: put the two into separate GRFs.

```nml
basecost { PR_RUNNING_ROADVEH: 2; }
```

In the game: `FinalisePriceBaseMultipliers` in `newgrf.cpp`.
"""

from collections.abc import Iterator

from nfogen.diagnostics import Severity
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.finding import Finding, note_if
from nfogen.loader.game import Grf, Stage
from nfogen.spec.features import FeatureId
from nfogen.spec.features.globalvars import BASE_COST
from nfogen.spec.prices import PRICE_FEATURES, PRICES, UNCHANGED_PRICE

SEVERITY = Severity.WARNING
_NAMES = {number: name for name, number in PRICES.items()}
_CLIMATES = 0x06  # The same property for every kind of vehicle.


def check_game(loaded: LoadedGame) -> Iterator[Finding]:
    shared = {*loaded.game.overrides, *loaded.game.overrides.values()}  # These have their vehicles in common.
    for grf in (each for each in loaded.active if each.header.grf_id not in shared):
        file = loaded.order.files[grf.index]
        for value in (each for each in grf.globals.values() if each.row is BASE_COST and each.id in PRICE_FEATURES):
            feature = PRICE_FEATURES[value.id]
            if value.stored == UNCHANGED_PRICE or loaded.order.memo.of(_has_graphics, file, feature):
                continue
            only_hides = loaded.order.memo.of(_only_hides, file, feature)
            if (only_hides or _only_changes_originals(loaded, grf, feature)) and (first := _first_record(grf, feature)):
                about = f"`{_NAMES[value.id]}`"
                reach = "on no vehicle" if only_hides else "only on the vehicles that this set changes"
                yield Finding(
                    f"the base cost {about} acts {reach}, since a set that touches such vehicles keeps it to itself",
                    value.place,
                    "To change the price for the whole game, put the `basecost` into a GRF of its own.",
                    about,
                    grf.index,
                    ((first, "this makes it local"),),
                    note_if(not only_hides),
                )


def _records(file: LintedFile, action: int, feature: int) -> list[bytes]:
    return [data for data in file.program.records.values() if data[:2] == bytes((action, feature))]


def _has_graphics(file: LintedFile, feature: int) -> bool:
    return bool(_records(file, 0x03, feature))


def _only_hides(file: LintedFile, feature: int) -> bool:
    """Whether all its records of a feature only clear climates. It reads bytes, since not every feature has rows."""
    records = _records(file, 0x00, feature)
    return all(
        len(data) > 3 and data[2] == 1 and data.endswith(bytes((_CLIMATES,)) + bytes(data[3])) for data in records
    )


def _only_changes_originals(loaded: LoadedGame, grf: Grf, feature: int) -> bool:
    own = [each for each in loaded.game.vehicles if each.grf == grf.index and each.climates]
    return feature == FeatureId.ROADVEHS and bool(own) and all(each.original for each in own)


def _first_record(grf: Grf, feature: int) -> Place | None:
    """The first Action 0 of a feature that ran."""
    given = (value.place for value in grf.given[Stage.ACTIVATION] if value.feature == feature)
    start = bytes((0x00, feature))
    foreign = (place for place, (data, *_) in grf.foreign if isinstance(data, bytes) and data.startswith(start))
    return next(given, None) or next(foreign, None)
