"""Actions 0 to 5, A and 11 for one GRF in one load: what it defines."""

from functools import cache

from nfogen.grf.actions import Action, announced
from nfogen.grf.actions.graphics import Graphics, Replace, ReplaceNew, Sounds, SpriteSets
from nfogen.grf.actions.groups import SetGroup
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Strings
from nfogen.loader import tracktypes
from nfogen.loader.chains import Chain, Node
from nfogen.loader.control import Disabled
from nfogen.loader.model import DEFAULT_LAYER, Badge, Cause, Game, Grf, Replacement, Stage, Vehicle
from nfogen.loader.places import Place, Value
from nfogen.loader.program import RESERVED_FEATURES, Program
from nfogen.loader.vehicles import Fleet
from nfogen.spec.features import BADGE_TABLE, BADGES, ENGINE_OVERRIDE, FEATURES, GLOBALS
from nfogen.spec.rows import Kind
from nfogen.spec.tracktypes import ROAD_TYPES, SLOTS, TRAM_TYPES
from nfogen.spec.variables import TABLES
from nfogen.spec.vehicles import ROAD_VEHICLES
from nfogen.spec.versions import V15, Version

_TYPE_FEATURES = (ROAD_TYPES.number, TRAM_TYPES.number)
_TABLE_NUMBERS = frozenset(table.row.number for table in TABLES.values())
_TYPE_LAYERS = {layer.number: layer.since for layer in ROAD_TYPES.layers}


@cache
def _lacking_properties(version: Version, has_drafts: bool) -> dict[int, set[int]]:
    return {
        number: {row.number for row in feature.properties if row.since > version or not (row.in_game or has_drafts)}
        for number, feature in FEATURES.items()
    }


class Items:
    def __init__(self, game: Game, grf: Grf, program: Program, fleet: Fleet) -> None:
        self.game, self.grf, self.program, self.fleet = game, grf, program, fleet
        self._version = game.scenario.version
        self._dialect = grf.header.format_version, self._version >= V15
        self._lacking = _lacking_properties(self._version, game.scenario.target.draft_properties)
        self._sets: dict[int, dict[int, Node]] = {}
        self._groups: dict[int, Node] = {}
        self._badges: dict[int, Badge] = {}
        self._leaders: list[Vehicle] = []

    def properties(self, entry: int, data: bytes, action: Properties, stage: Stage) -> None:
        feature = FEATURES.get(action.feature)
        if feature is None or feature.since > self._version:
            return
        if stage is Stage.RESERVATION and action.feature not in RESERVED_FEATURES:
            return
        values = self.program.values(entry, data, action)
        is_type = action.feature in _TYPE_FEATURES
        if is_type and values and action.first + action.ids > SLOTS:
            raise Disabled(Cause.ID_TOO_HIGH, values[0])
        apply = tracktypes.reserve if stage is Stage.RESERVATION else tracktypes.change
        given = self.grf.given[stage]
        lacking = self._lacking[action.feature]
        for value in values:
            given.append(value)
            if lacking and value.row.number in lacking:
                raise Disabled(Cause.UNKNOWN_PROPERTY, value)
            if is_type:
                apply(self.game, self.grf, value)
            elif feature is ROAD_VEHICLES:
                self._vehicle_property(value)
            elif feature is BADGES:
                self._badge_property(value)
            else:
                self._global_property(value, action.first, stage)
        if action.unread:
            raise Disabled(Cause.UNKNOWN_PROPERTY)

    def sprite_sets(self, entry: int, action: SpriteSets) -> None:
        self._sets.setdefault(action.feature, {}).update(self.program.binder.sprite_sets(entry, action))

    def group(self, entry: int, data: bytes, action: Action) -> None:
        known = self._sets.get(data[1], {}) if type(action) is SetGroup else self._groups
        self._groups[data[2]] = self.program.binder.bind(entry, action, known, self._dialect)

    def graphics(self, entry: int, action: Graphics) -> None:
        parts = [(layer, group, ("layer", layer)) for layer, group in action.layers]
        chains = {
            layer: Chain(root, Place(self.grf.index, entry, part))
            for layer, group, part in (*parts, (DEFAULT_LAYER, action.default, ("default", 0)))
            if (root := self._groups.get(group)) is not None
        }
        if action.feature in _TYPE_FEATURES:
            self._type_graphics(entry, action, chains)
        elif action.feature == ROAD_VEHICLES.number:
            self._vehicle_graphics(entry, action, chains)
        elif action.feature == BADGES.number:
            for number in self._badges.keys() & action.ids:
                self._badges[number].layers.update(chains)

    def strings(self, entry: int, action: Strings) -> None:
        place = Place(self.grf.index, entry)
        self.grf.string_actions.append((place, action))
        for number in () if action.generic else range(action.first, action.first + len(action.texts)):
            if action.feature == ROAD_VEHICLES.number:
                self.fleet.vehicle(self.grf, number, place).named_by = self.grf.index
            elif action.feature == BADGES.number and number in self._badges:
                self._badges[number].name = self.grf.index, number

    def replace(self, entry: int, action: Replace | ReplaceNew) -> None:
        kind = action.kind if isinstance(action, ReplaceNew) else None
        blocks = action.blocks if isinstance(action, Replace) else ((action.sprites, action.offset or 0),)
        first = entry + 1
        for count, offset in blocks:
            sprites = tuple(self.program.contents[first : first + count])
            self.grf.replacements.append(Replacement(Place(self.grf.index, entry), kind, offset, first, sprites))
            first += count

    def sounds(self, entry: int, action: Sounds) -> None:
        self.grf.sounds += self.program.contents[entry + 1 : entry + 1 + action.sounds]

    def foreign(self, entry: int, data: bytes, action: Action) -> None:
        sprites = self.program.contents[entry + 1 : entry + 1 + announced(action)]
        self.grf.foreign.append((Place(self.grf.index, entry), (data, *sprites)))

    def _vehicle_property(self, value: Value) -> None:
        vehicle = self.fleet.vehicle(self.grf, value.id, value.place)
        vehicle.values[value.row.number] = value
        vehicle.history.append(value)
        if value.row.value.kind is Kind.BADGES:
            vehicle.badges = tracktypes.badge_labels(self.grf, value)

    def _badge_property(self, value: Value) -> None:
        if isinstance(value.stored, bytes):
            self._badges[value.id] = self.game.badges.setdefault(value.stored, Badge(value.stored, value.place))
        elif value.id not in self._badges:
            raise Disabled(Cause.NO_LABEL, value)
        elif isinstance(value.stored, int):
            self._badges[value.id].flags = value.stored

    def _global_property(self, value: Value, first: int, stage: Stage) -> None:
        if value.feature == GLOBALS.number and value.row.number in _TABLE_NUMBERS:
            table = self.grf.tables.setdefault(value.row.name, [])
            if value.id == 0:
                table.clear()
            elif first and (value.row is not BADGE_TABLE or value.id != len(table)):
                raise Disabled(Cause.BAD_TABLE, value)
            table.append(value)
        elif value.row is ENGINE_OVERRIDE:
            source, target = value.stored  # type: ignore[misc]  # Its row has two labels.
            assert isinstance(source, bytes) and isinstance(target, bytes)
            self.fleet.override(source, target)
            self.grf.globals[value.feature, value.row.number, int.from_bytes(source, "little")] = value
        elif stage is Stage.ACTIVATION:
            self.grf.globals[value.feature, value.row.number, value.id] = value

    def _type_graphics(self, entry: int, action: Graphics, chains: dict[int, Chain]) -> None:
        drawn = {n: chain for n, chain in chains.items() if n in _TYPE_LAYERS and _TYPE_LAYERS[n] <= self._version}
        self.grf.newer_layers += [(chain, n) for n, chain in chains.items() if n in _TYPE_LAYERS and n not in drawn]
        for number in action.ids:
            if owner := self.grf.types.get((action.feature, number)):
                owner.layers.update(drawn)
                owner.layer_history += drawn.items()
            else:
                self.grf.unmapped_graphics.append((Place(self.grf.index, entry), action.feature, number))

    def _vehicle_graphics(self, entry: int, action: Graphics, chains: dict[int, Chain]) -> None:
        vehicles = [self.fleet.vehicle(self.grf, number, Place(self.grf.index, entry)) for number in action.ids]
        for vehicle in vehicles:
            if action.livery_override:
                for leader in self._leaders:
                    for layer, chain in chains.items():
                        vehicle.overrides.setdefault((leader.id, layer), chain)
            else:
                vehicle.layers.update(chains)
                vehicle.grf = self.grf.index if DEFAULT_LAYER in chains else vehicle.grf
        if not action.livery_override:
            self._leaders = vehicles
