"""The rows of `spec/` that the page's scripts need in order to run a vehicle's callbacks."""

from nfogen.loader.describe import label_text
from nfogen.previewer.samples import Json
from nfogen.spec.constants import names_for
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.operations import PROPERTY_CALLBACK
from nfogen.spec.original_cargoes import CARGO_MEASURES
from nfogen.spec.original_vehicles import PICTURES, VEHICLE_PRICE
from nfogen.spec.originals import CARGO_SLOTS, CARGOES
from nfogen.spec.versions import Version

VIEWS = 8


def vehicle_rules(version: Version) -> Json:
    """Numbers by their names in NML. What this release lacks is left out."""
    callbacks = [row for row in ROAD_VEHICLES.callbacks if row.since <= version and row.number != PROPERTY_CALLBACK]
    known = {row.number for row in ROAD_VEHICLES.variables if row.since <= version}
    return {
        "properties": {row.name: row.number for row in reversed(ROAD_VEHICLES.properties) if row.name},
        "changed": {row.name: row.changes for row in ROAD_VEHICLES.callbacks if row.number == PROPERTY_CALLBACK},
        "callbacks": {row.name: (row.number, row.flag) for row in callbacks},
        "propertyCallback": PROPERTY_CALLBACK,
        "oldLengthCallback": next(row.number for row in ROAD_VEHICLES.older_callbacks if row.name == "length"),
        "callbackFlags": ROAD_VEHICLES.callback_flags,
        "flags": {name.removeprefix("ROADVEH_FLAG_"): bit for bit, name in names_for("ROADVEH_FLAG_").items()},
        "variables": {row.name: row.number for row in ROAD_VEHICLES.variables},
        "laterVariables": sorted({row.number for row in ROAD_VEHICLES.variables} - known),
        "purchaseVariables": sorted(ROAD_VEHICLES.purchase_variables),
        "cargoes": {
            label_text(each.label): {"bit": each.bit, "classes": each.classes_in(version)}
            | CARGO_MEASURES[each.label]._asdict()
            for each in CARGOES
        },
        "cargoSlots": [list(map(label_text, slots)) for slots in CARGO_SLOTS],
        "pictures": PICTURES,
        "vehiclePrice": VEHICLE_PRICE,
    }
