"""What the page knows of road types and tram types."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from nfogen.chains.nodes import RANDOM_BITS, Choice
from nfogen.chains.variables import DATE_VARIABLES
from nfogen.grf.places import Place
from nfogen.loader.describe import label_text
from nfogen.loader.features.tracktypes.availability import Arrival, arrivals
from nfogen.loader.features.tracktypes.model import LISTS, TrackType
from nfogen.loader.features.tracktypes.tiles import fixed_type_variables, track_index
from nfogen.loader.game import Game, GivenValue
from nfogen.loader.scenarios.dependence import Dependence
from nfogen.loader.scenarios.inputs import CLIMATE
from nfogen.loader.strings import plain
from nfogen.previewer.dependencies import record_inputs, value_inputs
from nfogen.previewer.samples import Fact, Json, Samples
from nfogen.previewer.sprites.table import SpriteTable
from nfogen.previewer.switches import Reference, Switches
from nfogen.spec.dates import date_text, from_days
from nfogen.spec.describe import displayed
from nfogen.spec.features import tracktypes
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.tracktypes import EXTRA_FLAGS, FLAGS, NO_TRACK, TRACKS
from nfogen.spec.features.tramtypes import TRAM_TYPES
from nfogen.spec.originals import NO_DATE, RAIL_LABELS
from nfogen.spec.palettes import SCREEN_COLOURS
from nfogen.spec.rows import Kind, Property
from nfogen.spec.targets import Target

NO_TRACK_INDEX = NO_TRACK
TILE_VARIABLES = {
    "MONTH": DATE_VARIABLES[2],
    "TERRAIN": tracktypes.TERRAIN,
    "CROSSING": tracktypes.CROSSING,
    "BUILD_DATE": tracktypes.BUILD_DATE,
    "TOWN_ZONE": tracktypes.TOWN_ZONE,
    "TRACKS": tracktypes.TRACKS,
    "RANDOM_BITS": RANDOM_BITS,
}
_ROWS = {
    kind: {row.key: row for row in feature.properties if row.in_game and row.name != "label"}
    for kind, feature in (("road", ROAD_TYPES), ("tram", TRAM_TYPES))
}
LAYER_SIZES = {layer.name: layer.sprites for layer in ROAD_TYPES.layers}


def property_names(target: Target) -> dict[str, dict[str, str]]:
    """The properties that the page lists, by kind and key."""
    return {
        kind: {key: row.name for key, row in rows.items() if target.is_jgrpp or not row.mapped_as}
        for kind, rows in _ROWS.items()
    }


class _PropertyValue(NamedTuple):
    value: Any  # As stored, or as text or labels.
    place: Place | None


class _LayerValue(NamedTuple):
    root: Reference
    place: Place


class _ArrivalValue(NamedTuple):
    date: int
    by: bytes
    vehicle: str | None


@dataclass(slots=True)
class _Seen:
    """The properties that some loads give a type alike. Noting each for each load would be slow."""

    notes: list[tuple[Fact, Hashable, int]]
    sources: object  # Keeps alive what the key has the identities of.
    loads: int = 0


class TypeFacts:
    """The facts of one label. `first` is its type in the first load that has it."""

    def __init__(self, first: TrackType) -> None:
        self.first = first
        self.untouched = first.built_in
        self.exists, self.name, self.arrival, self.tracks = Fact(always=True), Fact(), Fact(), Fact()
        self.properties: dict[str, Fact] = defaultdict(Fact)
        self.layers: dict[str, Fact] = defaultdict(Fact)
        self.seen: dict[Hashable, _Seen] = {}

    def settle(self) -> None:
        """Bring `name` and `properties` up to date with what was seen."""
        for seen in self.seen.values():
            for fact, value, inputs in seen.notes if seen.loads else ():
                fact.note(value, inputs, seen.loads)
            seen.loads = 0


class TypeCollector:
    """Gathers each type's properties, layers and arrival, and the switches behind its layers."""

    def __init__(self, dependence: Dependence) -> None:
        self._switches = Switches(dependence)
        self._dependence = dependence
        self._types: dict[bytes, TypeFacts] = {}
        self._property_names: dict[str, dict[str, str]] = {}
        self._has_stops = False  # Their views draw wires in the chosen company colour.

    def note(self, game: Game, load: int) -> None:
        self._has_stops |= any(grf.road_stops for grf in game.grfs)
        self._property_names = self._property_names or property_names(game.scenario.target)
        self._switches.note_fixed([fixed_type_variables(game, grf) for grf in game.grfs], load)
        roots = (layer.root for each in game.types.values() for layer in each.layers.values())
        reads_tracks = any(isinstance(root, Choice) and (TRACKS, 0) in root.reads for root in roots)
        arriving = arrivals(game)
        for each in game.types.values():
            facts = self._types.setdefault(each.label, TypeFacts(each))
            facts.untouched &= not (each.history or each.layers)
            facts.exists.note(True, value_inputs(self._dependence, each.claims), load)
            self._note_properties(game, each, facts, load)
            self._note_layers(each, facts, load)
            self._note_arrival(game, each, arriving.get(each.label), load)
            if reads_tracks:
                indices = tuple(track_index(grf, each.kind, each.label, each.slot) for grf in game.grfs)
                rails = tuple(track_index(grf, "rail", RAIL_LABELS[0], 0) for grf in game.grfs)
                facts.tracks.note((indices, rails), 0, load)

    def facts(self) -> Iterable[Fact]:
        for each in self._types.values():
            each.settle()
            yield from (each.exists, each.name, each.tracks, each.arrival)
            yield from (*each.layers.values(), *each.properties.values())
        yield from self._switches.facts()

    def json(self, samples: Samples, sprites: SpriteTable) -> Json:
        return {
            "types": [self._type(each, samples, sprites) for each in sorted(self._types.values(), key=_menu_order)],
            "typeChains": self._switches.json(samples, sprites, max(LAYER_SIZES.values()), self._has_stops),
            "layers": LAYER_SIZES,
            "propertyNames": self._property_names,
        }

    def _note_properties(self, game: Game, owner: TrackType, facts: TypeFacts, load: int) -> None:
        tables = [grf.strings for grf in game.grfs]
        lists = (*map(tuple, owner.lists.values()), *((each.label, each.reason) for each in owner.dropped))
        key = (owner.kind, owner.badges, *lists, *map(id, (*tables, *owner.history)))  # The loader makes each once.
        if key not in facts.seen:
            facts.seen[key] = _Seen(list(self._properties(game, owner, facts)), (tables, owner.history))
        facts.seen[key].loads |= load

    def _properties(self, game: Game, owner: TrackType, facts: TypeFacts) -> Iterator[tuple[Fact, Hashable, int]]:
        """Each fact, with its value and its inputs."""
        history: dict[str, list[GivenValue]] = {}
        for each in owner.history:
            history.setdefault(each.key, []).append(each)
        for key, row in _ROWS[owner.kind].items():
            given = history.get(key, [])
            inputs, last = value_inputs(self._dependence, given), given[-1] if given else None
            value: Hashable = owner.numbers.get(key) if last or key != "sort_order" else None
            if key in LISTS:  # With the labels of absent types, or it would vary with each of those.
                absent = (each.label for each in owner.dropped if each.value.key == key and each.reason != "other kind")
                value = tuple(sorted({*owner.lists[key], *absent}))
            elif last and row.value.kind is Kind.STRING:
                string, text = game.string(last), game.text(last)
                inputs |= record_inputs(self._dependence, string.places.values()) if string else 0
                value = plain(text) if text else last.stored
            elif row.value.kind is Kind.LABEL_INDICES:
                value = owner.badges or None
            yield facts.properties[key], None if value is None else _PropertyValue(value, last and last.place), inputs
            if key == "name":
                yield facts.name, _title(game, owner), inputs

    def _note_layers(self, owner: TrackType, facts: TypeFacts, load: int) -> None:
        for layer in owner.feature.layers:
            given = owner.layers.get(layer.number)
            if given is None:
                facts.layers[layer.name].note(None, 0, load)
            else:
                root, inputs = self._switches.note_chain(given, load)
                facts.layers[layer.name].note(_LayerValue(root, given.place), inputs, load)

    def _note_arrival(self, game: Game, owner: TrackType, arrival: Arrival | None, load: int) -> None:
        related = {owner, *([arrival.by] if arrival else ())}
        related |= {game.types[label] for each in related for label in each.lists["requires"]}
        keys = ("introduction_date", "requires", "introduces")
        values = [value for each in related for value in (*each.claims, *each.history) if value.key in ("label", *keys)]
        if arrival is None:
            self._types[owner.label].arrival.note(None, value_inputs(self._dependence, values), load)
            return
        vehicle = arrival.vehicle
        inputs = value_inputs(self._dependence, [*values, *(vehicle.history if vehicle else ())])
        inputs |= self._dependence.inputs.get(CLIMATE, 0) if arrival.with_vehicle else 0
        with_vehicle = (vehicle.name(game) if vehicle else "") if arrival.with_vehicle else None
        self._types[owner.label].arrival.note(_ArrivalValue(arrival.date, arrival.by.label, with_vehicle), inputs, load)

    def _type(self, facts: TypeFacts, samples: Samples, sprites: SpriteTable) -> Json:
        def arrival(value: _ArrivalValue) -> Json:
            year, _, _ = from_days(value.date)
            return {"year": year, "date": date_text(value.date), "by": label_text(value.by), "vehicle": value.vehicle}

        def layer(value: _LayerValue) -> Json:
            return {"root": value.root, "grf": value.place.grf, "line": sprites.line_at(value.place)}

        facts.settle()
        first, table = facts.first, samples.table
        rows = _ROWS[first.kind]
        return {
            "label": label_text(first.label),
            "kind": first.kind,
            "untouched": facts.untouched,
            "exists": table(facts.exists),
            "name": table(facts.name),
            "arrival": table(facts.arrival, arrival),
            "tracks": table(facts.tracks),
            "properties": {
                key: table(each, partial(self._property, sprites, key, rows[key]))
                for key, each in facts.properties.items()
            },
            "layers": {name: table(each, layer) for name, each in facts.layers.items()},
        }

    def _property(self, sprites: SpriteTable, key: str, row: Property, given: _PropertyValue) -> Json:
        stored, place = given.value, given.place
        entry: Json = {"value": stored, "line": place and sprites.line_at(place)}
        if key in LISTS or row.value.kind is Kind.LABEL_INDICES:
            entry["value"] = [label_text(label) for label in stored]
        elif row.value.kind is Kind.FLAGS:
            names = EXTRA_FLAGS if row.mapped_as else FLAGS
            entry["value"] = [name for bit, name in enumerate(names) if stored >> bit & 1]
        elif row.value.kind is Kind.DATE:
            entry["value"] = date_text(stored) if stored <= NO_DATE >> 1 else "none"
        elif key == "map_colour":
            entry["colour"] = "#" + SCREEN_COLOURS[3 * stored : 3 * stored + 3].hex()
        elif isinstance(stored, int):
            entry["stored"] = stored
            entry["value"] = "none" if row.value.kind is Kind.SPEED and not stored else displayed(row, stored)
        return entry


def _menu_order(facts: TypeFacts) -> tuple[object, ...]:
    return facts.untouched, facts.first.kind, facts.first.numbers["sort_order"], facts.first.slot


def _title(game: Game, owner: TrackType) -> str:
    """A type's name, or failing that its entry in the build menu."""
    menu = owner.values.get("menu_text")
    text = game.text(menu) if menu and "name" not in owner.values else None
    return plain(text) if text else owner.name(game)
