"""None of a vehicle's climates has a cargo for it, so the game never sells it.

A vehicle needs its default cargo, or one that it refits to, even if its capacity is 0. It is a note if the vehicle asks
for a label or a class that only an industry set has. Lint says nothing if one of the files defines cargoes.

The rule also checks trains, ships and aircraft.

Example:

```nml
cargotable { FRUT }
item(FEAT_ROADVEHS, van) { property { default_cargo_type: FRUT; climates_available: bitmask(CLIMATE_TEMPERATE); } }
```

Fix: let it refit to a class of cargo, or sell it where its cargo is.

```nml
cargotable { FRUT }
item(FEAT_ROADVEHS, van) { property { default_cargo_type: FRUT; climates_available: bitmask(CLIMATE_TROPIC); } }
```

In the game: `CalculateRefitMasks` in `newgrf.cpp`.
"""

from collections.abc import Iterator
from functools import partial

from nfogen.diagnostics import Severity
from nfogen.linter.context.other_vehicles import vehicles_of
from nfogen.linter.context.roadveh_sales import NUMBER_OF, Sales
from nfogen.linter.finding import Finding, note_if
from nfogen.linter.words import listing
from nfogen.loader.features.roadvehs import (
    ALLOWED,
    BARRED,
    BARRED_CLASSES,
    CARGO,
    CLASSES,
    REFIT_MASK,
    REQUIRED_CLASSES,
    Vehicle,
    cargo_list,
)
from nfogen.loader.scenarios.inputs import CLIMATE
from nfogen.spec.describe import quoted
from nfogen.spec.originals import CARGOES, CLIMATES

SEVERITY = Severity.WARNING
_DECIDING = (CARGO, CLASSES, ALLOWED, REFIT_MASK, BARRED_CLASSES, REQUIRED_CLASSES, BARRED)
_OWN_LABELS = frozenset(each.label for each in CARGOES)


def check_all_sales(sales: Sales) -> Iterator[Finding]:
    climate = sales.game.scenario.climate
    for vehicle in sales.for_sale:
        if not vehicle.carried or vehicle.carried.default or not vehicle.climates >> climate & 1:
            continue
        if sales.rows.is_train and CARGO not in vehicle.values and _only_pulls(vehicle):
            continue
        key = (_has_cargo_elsewhere, vehicle.feature, vehicle.id, vehicle.climates, *map(vehicle.values.get, _DECIDING))
        if sales.order.memo.get(key, partial(_has_cargo_elsewhere, sales, vehicle)):
            continue
        named = cargo_list(sales.game, vehicle, CARGO) | cargo_list(sales.game, vehicle, ALLOWED)
        labels = sorted(named - cargo_list(sales.game, vehicle, BARRED))
        lack = f"none of its climates has {listing([*map(quoted, labels)], 'or')}" if labels else "no cargo fits it"
        is_mild, about = not _OWN_LABELS.issuperset(labels) or _wants_new_classes(vehicle), sales.name(vehicle)
        yield Finding(
            f"{about} is {'sold only with an industry set' if is_mild else 'never sold'}, since {lack}",
            sales.spot(vehicle, next((each for each in _DECIDING if each in vehicle.values), CARGO)),
            "Check `default_cargo_type`, `refittable_cargo_classes` and `climates_available`.",
            about,
            vehicle.grf,
            ((sales.item(vehicle), "the vehicle"),),
            note_if(is_mild),
            names_conditions=False,
        )


def _only_pulls(vehicle: Vehicle) -> bool:
    """OpenTTD 15 finds a cargo for such an engine, unless the set names one."""
    return bool(vehicle.number(NUMBER_OF["power"])) and not vehicle.number(NUMBER_OF["cargo_capacity"])


def _wants_new_classes(vehicle: Vehicle) -> bool:
    """Whether it asks for classes that some cargo could have, but that none of the game's own has."""
    any_of, all_of, none_of = map(vehicle.number, (CLASSES, REQUIRED_CLASSES, BARRED_CLASSES))
    fitting = (each for each in CARGOES if each.classes & any_of and each.classes & all_of == all_of)
    return bool(any_of & ~none_of) and all(each.classes & none_of for each in fitting)


def _has_cargo_elsewhere(sales: Sales, vehicle: Vehicle) -> bool:
    others = (n for n in range(len(CLIMATES)) if n != sales.game.scenario.climate and vehicle.climates >> n & 1)
    return any((vehicle.grf, vehicle.id) in sales.memo.of(_with_cargo, sales, climate) for climate in others)


def _with_cargo(sales: Sales, climate: int) -> set[tuple[int, int]]:
    game = sales.order.game(sales.game.scenario.choose({CLIMATE: climate}))
    vehicles = vehicles_of(game, sales.order, sales.feature.number)
    return {(each.grf, each.id) for each in vehicles if not each.carried or each.carried.default}
