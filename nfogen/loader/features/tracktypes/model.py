"""Slots, labels and properties of road types and tram types."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from nfogen.chains.nodes import Chain
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.actions.properties import Properties
from nfogen.grf.places import Place
from nfogen.loader.features.model import Model, table_labels
from nfogen.loader.game import Cause, Disabled, Game, GivenValue, Grf, Stage
from nfogen.loader.strings import FIRST_GRF_STRING, plain
from nfogen.spec.dates import MAX_YEAR, to_days
from nfogen.spec.features import FEATURES, FeatureId
from nfogen.spec.features.roadtypes import ROAD_TYPES
from nfogen.spec.features.tracktypes import FLAGS
from nfogen.spec.originals import BUILT_IN_TYPES, KIND_NAMES, KIND_VALUES, NEW_TYPE, SLOTS
from nfogen.spec.rows import Feature, Kind
from nfogen.spec.versions import V14, V15

LISTS = ("powered", "requires", "introduces", "alternative")
_LAST_DATE = to_days(MAX_YEAR, 12, 31)
_LAYER_VERSIONS = {layer.number: layer.since for layer in ROAD_TYPES.layers}


class Dropped(NamedTuple):
    """A label of a list that the game left out: "undefined", "alternate" (only that) or "other kind"."""

    label: bytes
    value: GivenValue
    reason: str


@dataclass(slots=True, eq=False)
class TrackType:
    """A road type or a tram type. Its numbers, values and `LISTS` go by their rows' keys."""

    slot: int
    label: bytes
    feature: Feature
    built_in: bool
    numbers: dict[str, int]  # Every numeric property, defaults included.
    lists: dict[str, dict[bytes, Place | None]]  # Who first added each label; None for the game.
    values: dict[str, GivenValue] = field(default_factory=dict)  # The last that a GRF gave, strings included.
    claims: list[GivenValue] = field(default_factory=list)  # Each `label` that named it during reservation.
    history: list[GivenValue] = field(default_factory=list)  # Every other property that reached it, in order.
    dropped: list[Dropped] = field(default_factory=list)
    layers: dict[int, Chain] = field(default_factory=dict)
    layer_history: list[tuple[int, Chain]] = field(default_factory=list)
    badges: tuple[bytes, ...] = ()

    @property
    def kind(self) -> str:
        return "tram" if self.feature.number == FeatureId.TRAMTYPES else "road"

    @property
    def flags(self) -> list[str]:
        return [name.lower() for bit, name in enumerate(FLAGS) if self.numbers["flags"] >> bit & 1]

    @property
    def introduction_date(self) -> int | None:
        date = self.numbers["introduction_date"]
        return date if date < _LAST_DATE else None

    def name(self, game: Game) -> str:
        """Its name as the scenario's player reads it, without codes."""
        value = self.values.get("name")
        if value is None:
            return KIND_NAMES[self.kind]
        if found := game.text(value):
            return plain(found, game.scenario.language)
        return "(undefined string)" if isinstance(value.stored, int) and value.stored >= FIRST_GRF_STRING else ""


class TrackTypes(Model):
    """The model of road types and tram types, which share one pool of slots and one set of labels."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._free_slot: TrackType | None = None
        for number, labels in game.scenario.target.built_in.items():
            for label in labels:
                _add_type(game, label, FEATURES[number], built_in=True).numbers.update(BUILT_IN_TYPES.get(label, {}))

    def enlist(self, grf: Grf) -> None:
        for number, labels in self.game.scenario.target.built_in.items():
            grf.types.update({(number, index): self.game.types[label] for index, label in enumerate(labels)})

    def check_ids(self, action: Properties, values: Sequence[GivenValue]) -> None:
        if values and action.first + action.ids > SLOTS:
            raise Disabled(Cause.ID_TOO_HIGH, values[0])

    def set_property(self, grf: Grf, value: GivenValue, first_id: int, stage: Stage) -> None:
        if stage is not Stage.RESERVATION:
            _change(self.game, grf, value)
        elif value.key == "label":
            self._claim(grf, value)
        elif value.key == "alternative":
            _add_alternates(grf, value)

    def set_graphics(self, grf: Grf, place: Place, action: Graphics, chains: Mapping[int, Chain]) -> None:
        known = {layer: chain for layer, chain in chains.items() if layer in _LAYER_VERSIONS}
        drawn = {layer: chain for layer, chain in known.items() if _LAYER_VERSIONS[layer] <= self.game.scenario.version}
        grf.newer_layers += [(chain, layer) for layer, chain in known.items() if layer not in drawn]
        for number in action.ids:
            if owner := grf.types.get((action.feature, number)):
                owner.layers.update(drawn)
                owner.layer_history += drawn.items()
            else:
                grf.unmapped_graphics.append((place, action.feature, number))

    def has_label(self, feature: int, label: bytes) -> bool | None:
        found = find_type(self.game, label)
        return found.feature.number == feature if found else None

    def _claim(self, grf: Grf, value: GivenValue) -> None:
        game, label = self.game, value.stored
        assert isinstance(label, bytes)
        owner = game.types.get(label)
        if owner and owner.feature.number != value.feature:
            raise Disabled(Cause.WRONG_KIND, value, owner.claims[0].place if owner.claims else None)
        if owner is None and len(game.types) >= SLOTS:
            grf.types.pop(value.item, None)
            return
        owner = owner or (self._new_type(label, value) if any(label) else self._claim_free_slot(value))
        owner.claims.append(value)
        grf.types[value.item] = owner

    def _claim_free_slot(self, value: GivenValue) -> TrackType:
        """What a label of zeros names: the first free slot. Before 15 such a slot counts as a road type."""
        if value.feature == FeatureId.TRAMTYPES and self.game.scenario.version < V15:
            raise Disabled(Cause.WRONG_KIND, value)
        if self._free_slot is None:
            feature, lists = FEATURES[value.feature], {key: dict[bytes, Place | None]() for key in LISTS}
            self._free_slot = TrackType(len(self.game.types), bytes(4), feature, False, dict(NEW_TYPE), lists)
        return self._free_slot

    def _new_type(self, label: bytes, value: GivenValue) -> TrackType:
        """Fills the first free slot. Items that named it by a label of zeros now mean the new type."""
        made = _add_type(self.game, label, FEATURES[value.feature], built_in=False)
        for grf in self.game.grfs if self._free_slot else ():
            grf.types.update({item: made for item, owner in grf.types.items() if owner is self._free_slot})
        self._free_slot = None
        return made


def _add_type(game: Game, label: bytes, feature: Feature, built_in: bool) -> TrackType:
    slot = len(game.types)
    made = game.types[label] = TrackType(slot, label, feature, built_in, {}, {key: {} for key in LISTS})
    made.numbers = NEW_TYPE | KIND_VALUES[made.kind] | {"sort_order": slot << 2 | 7}
    made.numbers |= {row.key: 0 for row in feature.properties if row.mapped_as} if game.scenario.target.is_jgrpp else {}
    made.lists["powered"][label] = made.lists["introduces"][label] = None
    return made


def _add_alternates(grf: Grf, value: GivenValue) -> None:
    owner = grf.types.get(value.item)
    if owner is None:
        grf.ignored.append(value)
        return
    owner.history.append(value)
    for label in _labels(value):
        owner.lists["alternative"].setdefault(label, value.place)


def _change(game: Game, grf: Grf, value: GivenValue) -> None:
    key, stored = value.key, value.stored
    owner = grf.types.get(value.item)
    if owner is None:
        claims = (each for each in grf.given[Stage.RESERVATION] if each.key == "label" and each.item == value.item)
        claim = next(claims, None)
        raise Disabled(Cause.NO_SLOT, claim) if claim else Disabled(Cause.NO_LABEL, value)
    if key in ("label", "alternative"):
        return
    owner.history.append(value)
    owner.values[key] = value
    if key in LISTS:
        _extend(game, owner, value)
    elif value.row.value.kind is Kind.LABEL_INDICES:
        owner.badges = table_labels(grf, value)
    elif isinstance(stored, int) and value.row.value.kind is not Kind.STRING:
        owner.numbers[key] = stored


def _extend(game: Game, owner: TrackType, value: GivenValue) -> None:
    members = owner.lists[value.key]
    one_kind = value.key == "powered" and game.scenario.version >= V14
    for label in _labels(value):
        other = game.types.get(label)
        if other is None:
            owner.dropped.append(Dropped(label, value, "alternate" if find_type(game, label) else "undefined"))
        elif one_kind and other.feature is not owner.feature:
            owner.dropped.append(Dropped(label, value, "other kind"))
        elif label not in members:
            members[label] = value.place


def _labels(value: GivenValue) -> tuple[bytes, ...]:
    return value.stored  # type: ignore[return-value]  # Its row has a list of labels.


def find_type(game: Game, label: bytes) -> TrackType | None:
    """The type that a vehicle or a test means by a label. Alternate labels count."""
    if label in game.types:
        return game.types[label]
    return next((each for each in game.types.values() if label in each.lists["alternative"]), None)
