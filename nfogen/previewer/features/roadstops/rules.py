"""The rows of `spec/` that the page's scripts need in order to draw a stop."""

from nfogen.chains.variables import LAST_GLOBAL, PARENT, SELF, Situation
from nfogen.previewer.layouts import LAYOUT_RULES
from nfogen.previewer.samples import Json
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features.roadstops import KEPT_FLAGS, MENU_VALUES, ROAD_STOPS
from nfogen.spec.features.towns import TOWN
from nfogen.spec.targets import Target

_CONSTANTS = {
    "types": "RST_TYPE_",
    "drawFlags": "RST_DRAW_FLAG_",
    "flags": "RST_GENERAL_FLAG_",
    "tileClasses": "TILE_CLASS_",
    "facilities": "FACILITY_",
}


def stop_rules(target: Target) -> Json:
    """Numbers by their names in NML, and the variables that this release answers in each place."""

    def answered(scope: int, in_menu: bool) -> list[int]:
        situation = Situation(ROAD_STOPS.number, target.version, in_menu)
        return [number for number in range(LAST_GLOBAL + 1, 0x100) if situation.has(scope, number)]

    return {key: _constants(prefix) for key, prefix in _CONSTANTS.items()} | {
        "variables": {row.name: row.number for row in ROAD_STOPS.variables},
        "townVariables": {row.name: row.number for row in TOWN.variables},
        "onMap": {"own": answered(SELF, in_menu=False), "town": answered(PARENT, in_menu=False)},
        "inMenu": {"own": answered(SELF, in_menu=True), "town": answered(PARENT, in_menu=True)},
        "keptFlags": -1 if target.is_jgrpp else KEPT_FLAGS,
        "menuValues": MENU_VALUES,
        "availability": next((row.number, row.flag) for row in ROAD_STOPS.callbacks if row.name == "availability"),
        "layouts": LAYOUT_RULES,
    }


def _constants(prefix: str) -> dict[str, int]:
    return {name.removeprefix(prefix): value for name, value in CONSTANTS.items() if name.startswith(prefix)}
