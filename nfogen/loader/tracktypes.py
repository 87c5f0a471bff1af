"""Slots, labels and properties of road types and tram types."""

from nfogen.loader.control import Disabled
from nfogen.loader.model import Cause, Dropped, Game, Grf, Stage, TrackType
from nfogen.loader.places import Value
from nfogen.spec.features import BADGE_TABLE, FEATURES
from nfogen.spec.originals import BUILT_IN_TYPES, KIND_VALUES, NEW_TYPE
from nfogen.spec.rows import Feature, Kind
from nfogen.spec.tracktypes import SLOTS
from nfogen.spec.versions import V14

LISTS = ("powered", "requires", "introduces", "alternative")


def add_built_in_types(game: Game) -> None:
    for number, labels in game.scenario.target.built_in.items():
        for label in labels:
            _add_type(game, label, FEATURES[number], built_in=True).numbers.update(BUILT_IN_TYPES.get(label, {}))


def map_built_in_types(game: Game, grf: Grf) -> None:
    for number, labels in game.scenario.target.built_in.items():
        grf.types.update({(number, index): game.types[label] for index, label in enumerate(labels)})


def _add_type(game: Game, label: bytes, feature: Feature, built_in: bool) -> TrackType:
    slot = len(game.types)
    made = game.types[label] = TrackType(slot, label, feature, built_in, {}, {key: {} for key in LISTS})
    made.numbers = NEW_TYPE | KIND_VALUES[made.kind] | {"sort_order": slot << 2 | 7}
    made.lists["powered"][label] = made.lists["introduces"][label] = None
    return made


def reserve(game: Game, grf: Grf, value: Value) -> None:
    if value.key == "label":
        _claim(game, grf, value)
    elif value.key == "alternative":
        owner = grf.types.get((value.feature, value.id))
        if owner is None:
            grf.ignored.append(value)
            return
        owner.history.append(value)
        for label in _labels(value):
            owner.lists["alternative"].setdefault(label, value.place)


def _claim(game: Game, grf: Grf, value: Value) -> None:
    label = value.stored
    assert isinstance(label, bytes)
    owner = game.types.get(label)
    if owner and owner.feature.number != value.feature:
        raise Disabled(Cause.WRONG_KIND, value, owner.claims[0].place if owner.claims else None)
    if owner is None and len(game.types) >= SLOTS:
        grf.types.pop((value.feature, value.id), None)
        return
    if not any(label):  # This marks a free slot, so the properties go nowhere.
        numbers = dict(NEW_TYPE)
        owner = TrackType(len(game.types), label, FEATURES[value.feature], False, numbers, {key: {} for key in LISTS})
    owner = owner or _add_type(game, label, FEATURES[value.feature], built_in=False)
    owner.claims.append(value)
    grf.types[value.feature, value.id] = owner


def change(game: Game, grf: Grf, value: Value) -> None:
    key, stored = value.key, value.stored
    owner = grf.types.get((value.feature, value.id))
    if owner is None:
        claims = (each for each in grf.given[Stage.RESERVATION] if each.key == "label" and each[-2:] == value[-2:])
        claim = next(claims, None)
        raise Disabled(Cause.NO_SLOT, claim) if claim else Disabled(Cause.NO_LABEL, value)
    if key in ("label", "alternative"):
        return
    owner.history.append(value)
    owner.values[key] = value
    if key in LISTS:
        _extend(game, owner, value)
    elif value.row.value.kind is Kind.BADGES:
        owner.badges = badge_labels(grf, value)
    elif isinstance(stored, int) and value.row.value.kind is not Kind.STRING:
        owner.numbers[key] = stored


def _extend(game: Game, owner: TrackType, value: Value) -> None:
    members = owner.lists[value.key]
    one_kind = value.key == "powered" and game.scenario.version >= V14
    for label in _labels(value):
        other = game.types.get(label)
        if other is None:
            owner.dropped.append(Dropped(label, value, "alternate" if game.find_type(label) else "undefined"))
        elif one_kind and other.feature is not owner.feature:
            owner.dropped.append(Dropped(label, value, "other kind"))
        elif label not in members:
            members[label] = value.place


def _labels(value: Value) -> tuple[bytes, ...]:
    return value.stored  # type: ignore[return-value]  # Its row has a list of labels.


def badge_labels(grf: Grf, value: Value) -> tuple[bytes, ...]:
    table = grf.table(BADGE_TABLE.name)
    assert isinstance(value.stored, tuple)
    return tuple(dict.fromkeys(table[n] for n in value.stored if isinstance(n, int) and n < len(table)))
