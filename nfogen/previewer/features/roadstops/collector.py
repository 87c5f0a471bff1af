"""Gathers the facts of each road stop and waypoint."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from nfogen.grf.places import Place
from nfogen.loader.describe import label_text
from nfogen.loader.features.cargoes import Numbering, cargo_numbering
from nfogen.loader.features.roadstops import RoadStop
from nfogen.loader.features.tracktypes.tiles import track_index
from nfogen.loader.game import DEFAULT_LAYER, Game, GivenValue, Grf
from nfogen.loader.scenarios.dependence import Dependence
from nfogen.loader.scenarios.environment import fixed_variables
from nfogen.loader.scenarios.inputs import CLIMATE
from nfogen.loader.strings import plain
from nfogen.previewer.dependencies import record_inputs, value_inputs
from nfogen.previewer.features.roadstops.rules import stop_rules
from nfogen.previewer.layouts import LayoutSwitches
from nfogen.previewer.samples import Fact, Json, Samples
from nfogen.previewer.sprites.table import SpriteTable
from nfogen.spec.describe import displayed
from nfogen.spec.features.globalvars import BADGE_TABLE
from nfogen.spec.features.roadstops import NO_CARGO_LAYER, StopProperty
from nfogen.spec.operations import PURCHASE_LAYER
from nfogen.spec.rows import Kind, Property

# No cargo label is as long as these.
_SPECIAL_LAYERS = {DEFAULT_LAYER: "default", PURCHASE_LAYER: "purchase", NO_CARGO_LAYER: "no cargo"}


class _Summary(NamedTuple):
    """What the game works out from a stop's properties. The page has it by these names."""

    name: str
    label: str
    group: str  # The name of its class.
    absence: str | None
    waypoint: bool
    types: tuple[int, ...]
    views: tuple[int, ...]
    menus: tuple[str, ...]
    flags: int
    mode: int
    callbacks: int
    badges: tuple[str, ...]


class _Given(NamedTuple):
    row: Property
    text: str | None  # Of a string.
    stored: object
    place: Place


class _StopFacts:
    """The facts of one stop. `first` is the stop in the first load that has it."""

    def __init__(self, first: RoadStop) -> None:
        self.first = first
        self.exists, self.summary, self.layers, self.properties = Fact(always=True), Fact(), Fact(), Fact()


class StopCollector:
    """Gathers each stop's properties and layers, the chains behind those, and the tables of its GRF."""

    def __init__(self, dependence: Dependence) -> None:
        self._dependence = dependence
        self._switches = LayoutSwitches(dependence)
        self._stops: dict[tuple[int, int], _StopFacts] = {}
        self._tables: list[dict[str, Fact]] = [defaultdict(Fact) for _ in dependence.flows]
        self._headers: list[Json] = [{} for _ in dependence.flows]
        self._listed: dict[tuple[int, int], None] = {}  # In the order of the build menu.
        self._rules: Json = {}

    def note(self, game: Game, load: int) -> None:
        self._rules = self._rules or stop_rules(game.scenario.target)
        owners = [grf for grf in game.grfs if grf.road_stops]
        if not owners:
            return
        self._switches.note_fixed([fixed_variables(game, grf) for grf in game.grfs], load)
        for grf in owners:
            cargoes = cargo_numbering(game, grf)
            self._note_tables(game, grf, cargoes, load)
            for stop in grf.road_stops.values():
                facts = self._stops.setdefault((stop.grf, stop.id), _StopFacts(stop))
                facts.exists.note(True, record_inputs(self._dependence, [stop.place]), load)
                self._note_properties(game, stop, facts, load)
                self._note_layers(stop, facts, cargoes, load)
        self._listed |= {(stop.grf, stop.id): None for each in game.stop_classes.values() for stop in each.stops}

    def facts(self) -> Iterable[Fact]:
        for each in self._stops.values():
            yield from (each.exists, each.summary, each.layers, each.properties)
        for tables in self._tables:
            yield from tables.values()
        yield from self._switches.facts()

    def json(self, samples: Samples, sprites: SpriteTable) -> Json:
        return {
            "stops": [self._stop(self._stops[key], samples, sprites) for key in self._listed | self._stops],
            "stopChains": self._switches.layouts_json(samples, sprites),
            "stopGrfs": [
                header | {"tables": {name: samples.table(fact) for name, fact in tables.items()}}
                for header, tables in zip(self._headers, self._tables, strict=True)
            ],
            "stopRules": self._rules,
        }

    def _note_tables(self, game: Game, grf: Grf, cargoes: Numbering, load: int) -> None:
        header, tables = grf.header, self._tables[grf.index]
        self._headers[grf.index] = {"id": int.from_bytes(header.grf_id, "little"), "format": header.format_version}
        tracks = ((label_text(n), track_index(grf, each.kind, n, each.slot)) for n, each in game.types.items())
        tables["track"].note(tuple(tracks), 0, load)
        tables["badge"].note(tuple(map(label_text, grf.table(BADGE_TABLE.name))), 0, load)
        labels = tuple(label_text(label) if label else None for label in cargoes)
        tables["cargo"].note(labels, self._dependence.inputs.get(CLIMATE, 0), load)

    def _note_properties(self, game: Game, stop: RoadStop, facts: _StopFacts, load: int) -> None:
        naming = stop.stop_class.named_by
        inputs = value_inputs(self._dependence, [*stop.history, *([naming] if naming else ())])
        summary = _Summary(
            name=stop.name(game).strip(),
            label=label_text(stop.stop_class.label),
            group=stop.stop_class.name(game).strip(),
            absence=stop.absence,
            waypoint=stop.is_waypoint,
            types=stop.stop_types,
            views=stop.views,
            menus=stop.menus,
            flags=stop.number(StopProperty.FLAGS),
            mode=stop.number(StopProperty.DRAW_MODE),
            callbacks=stop.number(StopProperty.CALLBACK_FLAGS),
            badges=tuple(map(label_text, stop.badges)),
        )
        facts.summary.note(summary, inputs, load)
        facts.properties.note(tuple(_given(game, each) for each in stop.values.values() if each.row.name), inputs, load)

    def _note_layers(self, stop: RoadStop, facts: _StopFacts, cargoes: Numbering, load: int) -> None:
        layers, inputs = [], 0
        for number, chain in stop.layers.items():
            label = cargoes[number] if number < len(cargoes) else None
            if name := _SPECIAL_LAYERS.get(number) or (label and label_text(label)):
                root, own_inputs = self._switches.note_chain(chain, load)
                layers.append((name, root))
                inputs |= own_inputs
        facts.layers.note(tuple(layers), inputs, load)

    def _stop(self, facts: _StopFacts, samples: Samples, sprites: SpriteTable) -> Json:
        first = facts.first
        return {
            "grf": first.grf,
            "id": first.id,
            "line": sprites.line_at(first.place),
            "exists": samples.table(facts.exists),
            "summary": samples.table(facts.summary, _Summary._asdict),
            "layers": samples.table(facts.layers),
            "properties": samples.table(facts.properties, partial(self._property_rows, sprites)),
        }

    def _property_rows(self, sprites: SpriteTable, values: Sequence[_Given]) -> list[list[int]]:
        """The name, value and line of each, as numbers of texts."""
        rows = (
            (each.row.name, each.text or displayed(each.row, each.stored), sprites.line_at(each.place))
            for each in values
        )
        return [list(map(sprites.text, row)) for row in rows]


def _given(game: Game, value: GivenValue) -> _Given:
    text = game.text(value) if value.row.value.kind is Kind.STRING else None
    return _Given(value.row, plain(text) if text else None, value.stored, value.place)
