"""Gathers the facts of each road vehicle."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from nfogen.chains.nodes import Chain
from nfogen.grf.places import Place
from nfogen.loader.describe import label_text
from nfogen.loader.features import roadvehs as vehicles
from nfogen.loader.features.cargoes import Numbering, cargo_numbering
from nfogen.loader.features.purchase import (
    RUNNING_COST_BASE,
    VehicleKey,
    key_of,
    running_price,
    unset_properties,
)
from nfogen.loader.features.refits import Carried
from nfogen.loader.features.roadvehs import Vehicle
from nfogen.loader.features.tracktypes.tiles import track_index
from nfogen.loader.game import DEFAULT_LAYER, Game, GivenValue
from nfogen.loader.scenarios.dependence import Dependence
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.loader.scenarios.inputs import CLIMATE
from nfogen.previewer.dependencies import record_inputs, value_inputs
from nfogen.previewer.features.roadvehs.rules import VIEWS, vehicle_rules
from nfogen.previewer.features.roadvehs.tables import GrfTables
from nfogen.previewer.samples import Fact, Json, Samples
from nfogen.previewer.sprites.table import SpriteTable
from nfogen.previewer.switches import Reference, Switches
from nfogen.spec.describe import displayed
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.original_cargoes import CARGO_MEASURES
from nfogen.spec.original_vehicles import ORIGINAL_PICTURES
from nfogen.spec.originals import CLIMATES
from nfogen.spec.rows import Kind, Property

_CARGO_PROPERTIES = (
    *(vehicles.CARGO, vehicles.REFIT_MASK, vehicles.ALLOWED, vehicles.BARRED),
    *(vehicles.CLASSES, vehicles.BARRED_CLASSES, vehicles.REQUIRED_CLASSES),
)
_SPECIAL_LAYERS = {DEFAULT_LAYER: "default", PURCHASE_LAYER: "purchase"}  # No cargo label is as long.


class _Stored(NamedTuple):
    number: int
    place: Place


class _Layer(NamedTuple):
    cargo: str  # A label, or one of `_SPECIAL_LAYERS`.
    root: Reference
    leader: int | None = None  # The ID of the vehicle that it applies behind, for a livery override.


class _Cargoes(NamedTuple):
    default: bytes | None
    refits: frozenset[bytes]
    foreign: frozenset[bytes]  # Those that it names, and that only other sets define.


@dataclass(slots=True)
class _History:
    """The properties that some loads give a vehicle alike. Noting each for each load would be slow."""

    values: list[GivenValue]
    inputs: dict[int, int]  # By property number.
    loads: int = 0


class _VehicleFacts:
    """The facts of one vehicle. `first` is the vehicle in the first load that has it."""

    def __init__(self, first: Vehicle, scope: int) -> None:
        self.first, self.scope = first, scope
        self.named: dict[str, Fact] = defaultdict(Fact, exists=Fact(always=True))
        self.cargoes = Fact()
        self.histories: dict[tuple[int, ...], _History] = {}

    def properties(self) -> dict[Property, Fact]:
        found: dict[int, tuple[Property, Fact]] = {}
        for history in self.histories.values():
            for number, value in {each.row.number: each for each in history.values}.items():
                if isinstance(value.stored, int):
                    _, fact = found.setdefault(number, (value.row, Fact(always=True)))
                    fact.note(_Stored(value.stored, value.place), history.inputs[number], history.loads)
        return dict(found.values())


class VehicleCollector:
    """Gathers each vehicle's properties, cargoes and layers, and the switches behind those."""

    def __init__(self, dependence: Dependence) -> None:
        self._dependence = dependence
        self._switches = Switches(dependence, by_load=True)
        self._tables = [GrfTables(index, dependence) for index in range(len(dependence.flows))]
        self._vehicles: dict[VehicleKey, _VehicleFacts] = {}
        self._rules: Json = {}

    def note(self, game: Game, load: int) -> None:
        self._rules = self._rules or vehicle_rules(game.scenario.version)
        if not game.vehicles:
            return
        self._switches.note_fixed([fixed_variables(game, grf) for grf in game.grfs], load)
        for index in {each.grf for each in game.vehicles} | {each.named_by or 0 for each in game.vehicles}:
            self._tables[index].note(game, load)
        numberings = [cargo_numbering(game, grf) for grf in game.grfs]
        for vehicle in game.vehicles:
            facts = self._facts_of(game, vehicle)
            inputs = self._note_properties(vehicle, facts, load)
            self._note_settled(game, vehicle, facts, inputs, load)
            self._note_layers(vehicle, facts, numberings, load)
            self._note_cargoes(vehicle, facts, inputs, load)

    def facts(self) -> Iterable[Fact]:
        for each in self._vehicles.values():
            yield from (*each.named.values(), each.cargoes, *each.properties().values())
        for tables in self._tables:
            yield from tables.facts()
        yield from self._switches.facts()

    def json(self, samples: Samples, sprites: SpriteTable) -> Json:
        in_order = sorted(self._vehicles, key=lambda key: (key.grf_id[::-1], key.id))  # The game's, before any `sort`.
        return {
            "vehicles": [self._vehicle(self._vehicles[key], samples, sprites) for key in in_order],
            "vehicleChains": self._switches.json(samples, sprites, VIEWS, recolourable=True),
            "vehicleTables": [each.json(samples) for each in self._tables],
            "vehicleRules": self._rules,
        }

    def _facts_of(self, game: Game, vehicle: Vehicle) -> _VehicleFacts:
        key = key_of(game, vehicle)
        if key not in self._vehicles:
            sharing = (facts.scope for other, facts in self._vehicles.items() if other.grf_id == key.grf_id)
            self._vehicles[key] = _VehicleFacts(vehicle, next(sharing, vehicle.place.grf))
        return self._vehicles[key]

    def _note_properties(self, vehicle: Vehicle, facts: _VehicleFacts, load: int) -> dict[int, int]:
        """Returns the inputs of each property."""
        key = tuple(map(id, vehicle.history))  # The loader makes each value once.
        if key not in facts.histories:
            inputs: dict[int, int] = defaultdict(int)
            for value in vehicle.history:
                inputs[value.row.number] |= value_inputs(self._dependence, [value])
            facts.histories[key] = _History(vehicle.history, inputs)
        facts.histories[key].loads |= load
        return facts.histories[key].inputs

    def _note_settled(
        self, game: Game, vehicle: Vehicle, facts: _VehicleFacts, inputs: dict[int, int], load: int
    ) -> None:
        """What the game works out from the properties."""
        named, own = facts.named, vehicle.type
        climate = self._dependence.inputs.get(CLIMATE, 0)
        track = (
            (label_text(own.label), track_index(game.grfs[vehicle.grf], own.kind, own.label, own.slot)) if own else None
        )
        selling = _union(inputs, vehicles.TYPE, vehicles.CLIMATES, *_CARGO_PROPERTIES) | climate
        named["exists"].note(True, record_inputs(self._dependence, [vehicle.place]), load)
        named["grf"].note(vehicle.grf, 0, load)
        named["namedBy"].note(vehicle.named_by, 0, load)
        named["track"].note(track, inputs[vehicles.TYPE], load)
        named["absence"].note(_absence(vehicle), selling, load)
        named["date"].note(vehicle.introduction_date, _union(inputs, vehicles.DATE, vehicles.SHORT_DATE), load)
        named["runningPrice"].note(running_price(vehicle), inputs[RUNNING_COST_BASE], load)
        named["moves"].note(_moves(vehicle), inputs[vehicles.LISTED_BEFORE], load)
        named["badges"].note(tuple(map(label_text, vehicle.badges)), 0, load)

    def _note_layers(self, vehicle: Vehicle, facts: _VehicleFacts, numberings: list[Numbering], load: int) -> None:
        """Livery overrides come first, as the game looks at them first."""
        given: list[tuple[int | None, int, Chain]] = [(*key, chain) for key, chain in vehicle.overrides.items()]
        given += [(None, layer, chain) for layer, chain in vehicle.layers.items()]
        layers, inputs = [], 0
        for leader, layer, chain in given:
            if cargo := _layer_name(layer, numberings[chain.place.grf]):
                root, own_inputs = self._switches.note_chain(chain, load)
                layers.append(_Layer(cargo, root, leader))
                inputs |= own_inputs
        facts.named["layers"].note(tuple(layers), inputs, load)

    def _note_cargoes(self, vehicle: Vehicle, facts: _VehicleFacts, inputs: dict[int, int], load: int) -> None:
        """Cargoes that a GRF defines have no model. The vehicle then has just those that it names."""
        default, allowed = (vehicle.cargo_labels.get(each, frozenset()) for each in (vehicles.CARGO, vehicles.ALLOWED))
        carried = vehicle.carried or Carried(min(default or allowed or {b"PASS"}), allowed)
        cargoes = _Cargoes(carried.default, carried.refits, (default | allowed).difference(CARGO_MEASURES))
        deciding = _union(inputs, *_CARGO_PROPERTIES) | self._dependence.inputs.get(CLIMATE, 0)
        facts.cargoes.note(cargoes, deciding, load)

    def _vehicle(self, facts: _VehicleFacts, samples: Samples, sprites: SpriteTable) -> Json:
        def stored(row: Property, value: _Stored) -> tuple[int, ...]:
            """The number and, for the table of properties, its text and line."""
            if not row.name or row.value.table or row.value.kind in (Kind.ZERO, Kind.SOUND):
                return (value.number,)
            texts = row.name, displayed(row, value.number), sprites.line_at(value.place)
            return value.number, *map(sprites.text, texts)

        first = facts.first
        return {name: samples.table(fact) for name, fact in facts.named.items()} | {
            "id": first.id,
            "scope": facts.scope,
            "original": first.original,
            "picture": ORIGINAL_PICTURES[first.id] if first.original else 0,
            "line": sprites.line_at(_definition(first)),
            "unset": unset_properties(first),
            "cargoes": samples.table(facts.cargoes, _cargoes_json),
            "properties": {
                row.number: samples.table(fact, partial(stored, row)) for row, fact in facts.properties().items()
            },
        }


def _union(inputs: dict[int, int], *numbers: int) -> int:
    found = 0
    for number in numbers:
        found |= inputs[number]
    return found


def _definition(vehicle: Vehicle) -> Place:
    """Its first record, but for a `disable_item` that cleared its ID beforehand."""
    given = (value.place for value in vehicle.history if value.row.number != vehicles.CLIMATES)
    return next(given, vehicle.place)._replace(part=None)


def _moves(vehicle: Vehicle) -> tuple[tuple[object, ...], ...]:
    """Each `sort` that moves it: the GRF and entry that do so, and the ID that it goes before."""
    if vehicles.LISTED_BEFORE not in vehicle.values:
        return ()
    given = (value for value in vehicle.history if value.row.number == vehicles.LISTED_BEFORE)
    return tuple((value.place.grf, value.place.entry, value.stored) for value in given)


def _absence(vehicle: Vehicle) -> str | None:
    if vehicle.absence is vehicles.Absence.CLIMATE and not vehicle.climates & (1 << len(CLIMATES)) - 1:
        return "it has no climate"
    return vehicle.absence and vehicle.absence.value


def _layer_name(layer: int, numbering: Numbering) -> str | None:
    if layer in _SPECIAL_LAYERS:
        return _SPECIAL_LAYERS[layer]
    label = numbering[layer] if layer < len(numbering) else None
    return label_text(label) if label else None


def _cargoes_json(cargoes: _Cargoes) -> Json:
    return {
        "default": cargoes.default and label_text(cargoes.default),
        "refits": sorted(map(label_text, cargoes.refits)),
        "foreign": sorted(map(label_text, cargoes.foreign)),
    }
