"""A switch compares the type on a tile with a label, but the GRF has no table of that kind.

Without a table the game answers with slot numbers, in which `ELRL` is 1, while NML takes `ELRL` for 0. The tests
`tile_powers_roadtype` and its kin are then always false.

Example:

```nml
spriteset(plain, "roads.png") { tiles_6() }
spriteset(railed, "roads.png") { tiles_6() }
switch(FEAT_ROADTYPES, SELF, deck, tramtype) { ELRL: railed; plain; }
item(FEAT_ROADTYPES, street) { property { label: "STRT"; } graphics { bridge_surfaces: deck; } }
```

Fix: add the table.

```nml
tramtypetable { ELRL }
spriteset(plain, "roads.png") { tiles_6() }
spriteset(railed, "roads.png") { tiles_6() }
switch(FEAT_ROADTYPES, SELF, deck, tramtype) { ELRL: railed; plain; }
item(FEAT_ROADTYPES, street) { property { label: "STRT"; } graphics { bridge_surfaces: deck; } }
```

In the game: `GetReverseRoadTypeTranslation` and `GetRoadTypeTranslation` in `newgrf_roadtype.cpp`.
"""

from collections.abc import Iterator

from nfogen.chains.nodes import Choice, Node, choices_from
from nfogen.diagnostics import Severity
from nfogen.grf.actions.groups import Switch
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.tracktypes.loaded_types import LoadedTypes
from nfogen.linter.finding import Finding
from nfogen.spec.features.tracktypes import TRACKS
from nfogen.spec.operations import SwitchVariable

SEVERITY = Severity.WARNING
_TYPE_UNDER_VEHICLE, _TILE_SUPPORTS = 0x4A, 0x63
_TRAM_BYTE = 8
_ELRL_IS_ONE = 'the game gives "ELRL" as 1 here, but the switch compares with 0'


def check_types(loaded: LoadedTypes) -> Iterator[Finding]:
    chains = [(chain, "") for owner in loaded.types for chain in owner.layers.values()]
    if any(file.memo.of(_reads_a_vehicles_type, file) for file in loaded.order.files):
        chains += [(chain, vehicle.kind) for vehicle in loaded.game.vehicles for chain in vehicle.layers.values()]
    for chain, vehicle_kind in chains:
        kind = vehicle_kind or "tram"
        if not loaded.game.grfs[chain.place.grf].tables.get(f"{kind}typetable"):
            yield from loaded.order.memo.of(_findings, chain.root, vehicle_kind, kind)


def _reads_a_vehicles_type(file: LintedFile) -> bool:
    terms = (term for _, action in file.actions(0x02, Switch) for term in action.terms)
    return any(term.variable in (_TYPE_UNDER_VEHICLE, _TILE_SUPPORTS) for term in terms)


def _findings(root: Node, vehicle_kind: str, kind: str) -> list[Finding]:
    wanted = (_TYPE_UNDER_VEHICLE, _TILE_SUPPORTS) if vehicle_kind else (TRACKS,)
    if not isinstance(root, Choice) or not any(variable in wanted for variable, _ in root.reads):
        return []
    hint = f"Add a `{kind}typetable` with the labels that the switches name."
    return [
        Finding(
            f"the GRF has no `{kind}typetable`, so {effect}", choice.place, hint, cause=(root.place.grf, kind, effect)
        )
        for choice in choices_from(root)
        if isinstance(choice.action, Switch) and (effect := _effect(choice.action, vehicle_kind))
    ]


def _effect(action: Switch, vehicle_kind: str) -> str | None:
    read = {"": (TRACKS, _TRAM_BYTE), "tram": (_TYPE_UNDER_VEHICLE, 0)}.get(vehicle_kind)
    for term, after in zip(action.terms, (*action.terms[1:], None), strict=True):
        if vehicle_kind and term.variable == _TILE_SUPPORTS:
            return "this test of the tile's type is always false"
        if (term.variable, term.shift) == read and term.mask == 0xFF:
            if after is None and any(
                each.low == each.high == 0 and each.result != action.default for each in action.ranges
            ):
                return _ELRL_IS_ONE
            if after and after.variable == SwitchVariable.ALL_ONES and not after.mask:
                return _ELRL_IS_ONE
    return None
