"""What the page tells about the loaded GRFs, under every combination of settings that changes it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import reduce
from itertools import chain
from operator import or_

from nfogen.chains.nodes import Choice
from nfogen.grf.places import Place
from nfogen.loader.features.roadvehs import CLIMATES, TYPE
from nfogen.loader.features.tracktypes.availability import Arrival, arrivals
from nfogen.loader.features.tracktypes.model import LISTS, TrackType
from nfogen.loader.features.tracktypes.tiles import track_index
from nfogen.loader.game import Game, GivenValue, Status
from nfogen.loader.scenarios.explore import Explorer
from nfogen.loader.scenarios.inputs import CLIMATE, Scenario
from nfogen.loader.stages import Loader
from nfogen.loader.strings import plain
from nfogen.previewer.defaults import Slot, depot_has_track, replaced_slots, replacements
from nfogen.previewer.samples import Fact, Samples
from nfogen.previewer.switches import Switches
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.tracktypes import TRACKS
from nfogen.spec.features.tramtypes import TRAM_TYPES
from nfogen.spec.originals import RAIL_LABELS
from nfogen.spec.rows import Kind
from nfogen.spec.variables import LOAD_BITS

_LOADS_TIMES_RECORDS = 500_000  # The budget of each of the two passes,
_FEWEST_LOADS, _MOST_LOADS = 48, 512  # within these bounds.
SHOWN_PROPERTIES = {
    kind: {row.key: row for row in feature.properties if row.in_game and row.name != "label"}
    for kind, feature in (("road", ROAD_TYPES), ("tram", TRAM_TYPES))
}


class TypeFacts:
    def __init__(self, first: TrackType) -> None:
        self.first = first
        self.untouched = first.built_in
        self.exists, self.name, self.arrival, self.tracks = Fact(always=True), Fact(), Fact(), Fact()
        self.properties: dict[str, Fact] = defaultdict(Fact)  # The stored value or text, and its place.
        self.layers: dict[str, Fact] = defaultdict(Fact)


class Survey:
    """Loads the GRFs often enough to know each fact under each combination of its inputs, within a budget."""

    def __init__(self, loader: Loader, base: Scenario) -> None:
        self._loader, self._base, self._dependence = loader, base, loader.dependence
        records = sum(len(program.records) for program in loader.programs)
        budget = max(_FEWEST_LOADS, min(_MOST_LOADS, _LOADS_TIMES_RECORDS // (records + 1)))
        explorer = Explorer([loader], base, budget)
        self.samples = Samples(explorer.values, self._dependence.inputs)
        self.switches = Switches(self._dependence)
        self.types: dict[bytes, TypeFacts] = {}
        self.vehicles: dict[tuple[int, int], Fact] = defaultdict(lambda: Fact(always=True))
        self.replaced: dict[Slot, Fact] = defaultdict(lambda: Fact(always=True))
        self.stops = [Fact() for _ in loader.programs]
        self.depot_has_track, self.paved_desert = Fact(always=True), Fact(always=True)
        games = (game for (game,) in explorer.games())
        self.first = next(games)
        for game in chain([self.first], games):
            self._note(game)
        self.switch_facts = self._fill_gaps(budget)

    def _fill_gaps(self, budget: int) -> list[Fact]:
        while True:
            switches = self.switches.facts()
            wanted = self.samples.missing([*self._other_facts(), *switches])[:budget]
            if not wanted:
                return switches
            budget -= len(wanted)
            for choices in wanted:
                self._note(self._loader.load(self._base.choose(choices)))

    def _other_facts(self) -> Iterable[Fact]:
        yield from (*self.vehicles.values(), *self.replaced.values(), self.depot_has_track, self.paved_desert)
        for each in self.types.values():
            yield from (each.exists, each.name, each.tracks, *each.layers.values(), *each.properties.values())
        yield from (each.arrival for each in self.types.values())

    def _inputs(self, places: Iterable[Place]) -> int:
        return reduce(or_, (self._dependence.records.get(place[:2], 0) for place in places), 0)

    def _value_inputs(self, values: Iterable[GivenValue]) -> int:
        """A record may set several properties from several settings, so each has its own."""
        joint, inputs = self._dependence.joint, 0
        for value in values:
            own = joint.get((value.place.grf, value.feature, value.id, value.row.number))
            inputs |= self._inputs([value.place]) if own is None else own
        return inputs

    def _note(self, game: Game) -> None:
        load = self.samples.add(game.scenario.choices, sum(grf.status is not Status.ACTIVE for grf in game.grfs))
        self.switches.note_game(game, load)
        for grf, fact in zip(game.grfs, self.stops, strict=True):
            fact.note(grf.stop and (grf.stop.cause, grf.stop.place), self._dependence.flows[grf.index].stops, load)
        roots = (layer.root for each in game.types.values() for layer in each.layers.values())
        reads_tracks = any(isinstance(root, Choice) and (TRACKS, 0) in root.reads for root in roots)
        arriving = arrivals(game)
        for each in game.types.values():
            facts = self.types.setdefault(each.label, TypeFacts(each))
            facts.untouched &= not (each.history or each.layers)
            facts.exists.note(True, self._value_inputs(each.claims), load)
            self._note_properties(game, each, facts, load)
            self._note_layers(each, facts, load)
            self._note_arrival(game, each, arriving.get(each.label), load)
            if reads_tracks:
                indices = tuple(track_index(grf, each.kind, each.label, each.slot) for grf in game.grfs)
                rails = tuple(track_index(grf, "rail", RAIL_LABELS[0], 0) for grf in game.grfs)
                facts.tracks.note((indices, rails), 0, load)
        self._note_vehicles(game, load)
        self._note_defaults(game, load)

    def _note_properties(self, game: Game, owner: TrackType, facts: TypeFacts, load: int) -> None:
        history: dict[str, list[GivenValue]] = {}
        for value in owner.history:
            history.setdefault(value.key, []).append(value)
        for key, row in SHOWN_PROPERTIES[owner.kind].items():
            given = history.get(key, [])
            inputs, last = self._value_inputs(given), given[-1] if given else None
            shown: Hashable = owner.numbers.get(key) if last or key != "sort_order" else None
            if key in LISTS:  # With the labels of absent types, or it would vary with each of those.
                absent = (each.label for each in owner.dropped if each.value.key == key and each.reason != "other kind")
                shown = tuple(sorted({*owner.lists[key], *absent}))
            elif last and row.value.kind is Kind.STRING:
                string, text = game.string(last), game.text(last)
                inputs |= self._inputs(string.places.values()) if string else 0
                shown = plain(text) if text else last.stored
            elif row.value.kind is Kind.LABEL_INDICES:
                shown = owner.badges or None
            facts.properties[key].note(None if shown is None else (shown, last and last.place), inputs, load)
        facts.name.note(_title(game, owner), facts.properties["name"].inputs, load)

    def _note_layers(self, owner: TrackType, facts: TypeFacts, load: int) -> None:
        for layer in owner.feature.layers:
            given = owner.layers.get(layer.number)
            if given is None:
                facts.layers[layer.name].note(None, 0, load)
                continue
            inputs = self._inputs([given.place]) | self.switches.inputs_of([given.root])
            facts.layers[layer.name].note((self.switches.note_root(given.root, load), given.place), inputs, load)

    def _note_arrival(self, game: Game, owner: TrackType, arrival: Arrival | None, load: int) -> None:
        related = {owner, *([arrival.by] if arrival else ())}
        related |= {game.types[label] for each in related for label in each.lists["requires"]}
        keys = ("introduction_date", "requires", "introduces")
        values = [value for each in related for value in (*each.claims, *each.history) if value.key in ("label", *keys)]
        if arrival is None:
            self.types[owner.label].arrival.note(None, self._value_inputs(values), load)
            return
        vehicle = arrival.vehicle
        inputs = self._value_inputs([*values, *(vehicle.history if vehicle else ())])
        inputs |= self._dependence.inputs.get(CLIMATE, 0) if arrival.with_vehicle else 0
        with_vehicle = (vehicle.name(game) if vehicle else "") if arrival.with_vehicle else None
        self.types[owner.label].arrival.note((arrival.date, arrival.by.label, with_vehicle), inputs, load)

    def _note_vehicles(self, game: Game, load: int) -> None:
        for vehicle in game.vehicles:
            deciding = (value for value in vehicle.history if value.row.number in (TYPE, CLIMATES))
            inputs = self._value_inputs(deciding) | self._dependence.inputs.get(CLIMATE, 0)
            name = vehicle.name(game) or f"Vehicle {vehicle.id}"
            shown = (name, vehicle.type.label) if vehicle.type and not vehicle.absence else None
            self.vehicles[vehicle.place.grf, vehicle.id].note(shown, inputs, load)

    def _note_defaults(self, game: Game, load: int) -> None:
        slots: dict[Slot, tuple[tuple[int, int], int]] = {}
        has_track = None
        for block in replacements(game):
            inputs = self._inputs([block.place])
            slots |= {slot: ((block.place.grf, entry), inputs) for slot, entry in replaced_slots(block)}
            if (answer := depot_has_track(block)) is not None:
                has_track = answer, inputs
        for slot, (entry, inputs) in slots.items():
            self.replaced[slot].note(entry, inputs, load)
        if has_track:
            self.depot_has_track.note(*has_track, load)
        variable, bit = LOAD_BITS["desert_paved_roads"]
        if paving := [grf.index for grf in game.grfs if grf.variables.get(variable, 0) >> bit & 1]:
            self.paved_desert.note(True, self._dependence.joint.get((paving[0], "variable", variable), 0), load)


def _title(game: Game, owner: TrackType) -> str:
    """Its name, or failing that its entry in the build menu."""
    menu = owner.values.get("menu_text")
    text = game.text(menu) if menu and "name" not in owner.values else None
    return plain(text) if text else owner.name(game)
