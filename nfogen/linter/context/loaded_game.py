"""One loaded game, as the rules see it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from nfogen.chains.nodes import Chain
from nfogen.grf.places import Place
from nfogen.linter.facts import Facts
from nfogen.linter.labels import Vocabulary
from nfogen.linter.layers import LAYERS, can_be_built, chain_of
from nfogen.linter.subject import Subject
from nfogen.loader.features.tracktypes.availability import Arrival, arrivals, town_road
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.game import Game, GivenValue, Grf, Stage, Status
from nfogen.loader.scenarios.inputs import Factor
from nfogen.loader.stages import Loader
from nfogen.spec.dates import from_days
from nfogen.spec.describe import quoted
from nfogen.spec.originals import BUILT_IN_LABELS
from nfogen.spec.units import UNITS, shown_speed


class LoadOrder(NamedTuple):
    """What all scenarios share."""

    loader: Loader
    subjects: Sequence[Subject]
    vocabularies: Sequence[Vocabulary]
    facts: Facts


class LoadedGame:
    def __init__(self, game: Game, order: LoadOrder) -> None:
        self.game, self.order = game, order
        self.types = list(game.types.values())

    def subject(self, place: Place) -> Subject:
        return self.order.subjects[place.grf]

    @cached_property
    def active(self) -> list[Grf]:
        return [grf for grf in self.game.grfs if grf.status is Status.ACTIVE]

    @cached_property
    def new_types(self) -> list[tuple[TrackType, Place]]:
        """Each type that a GRF adds and fills in, with the place of its label."""
        ran = {value for grf in self.active for value in type_labels(grf, Stage.ACTIVATION)}
        claims = ((each, [claim for claim in each.claims if claim in ran]) for each in self.types if not each.built_in)
        kept = {owner for grf in self.active for owner in grf.types.values()}
        return [(owner, found[0].place) for owner, found in claims if found and owner in kept]

    def values(self, *keys: str) -> Iterator[tuple[TrackType, GivenValue]]:
        """Every time that a type is given one of these properties."""
        return ((owner, value) for owner in self.types for value in owner.history if value.key in keys)

    def last(self, key: str) -> Iterator[tuple[TrackType, GivenValue]]:
        """The value that counts, for each type that is given this property."""
        return ((owner, owner.values[key]) for owner in self.types if key in owner.values)

    def with_layer(self, layer: str) -> Iterator[tuple[TrackType, Chain]]:
        """Each type that can be built and has this layer."""
        for owner in self.types:
            if (chain := chain_of(owner, layer)) and LAYERS[layer] in owner.feature.layers and can_be_built(owner):
                yield owner, chain

    def is_conditional(self, place: Place) -> bool:
        """Whether a setting has a say in a record."""
        inputs = self.order.loader.dependence.inputs_of(place.grf, place.entry)
        return any(each.factor in (Factor.SETTING, Factor.PARAMETER) for each in inputs)

    def requires_itself(self, owner: TrackType) -> list[TrackType]:
        """The types of a circle of requirements that this one is in."""
        return [each for each in self.types if each in self._required[owner] and owner in self._required[each]]

    @cached_property
    def _required(self) -> dict[TrackType, set[TrackType]]:
        required = {each: {self.game.types[label] for label in each.lists["requires"]} for each in self.types}
        for middle in (each for each in self.types if required[each]):
            for found in required.values():
                found |= required[middle] if middle in found else set()
        return required

    def unreserved_labels(self, index: int) -> list[GivenValue]:
        """The `label` lines of a GRF that the game skipped while it handed out slots, and ran afterwards."""
        grf = self.game.grfs[index]
        reserved = {value[-2:] for value in type_labels(grf, Stage.RESERVATION)}
        return [value for value in type_labels(grf, Stage.ACTIVATION) if value[-2:] not in reserved]

    @cached_property
    def arrivals(self) -> dict[bytes, Arrival]:
        return arrivals(self.game)

    @cached_property
    def town_roads(self) -> dict[int, TrackType | None]:
        """What towns build from each date on at which that can change."""
        dates = {0, *(each.introduction_date or 0 for each in self.types if "town_build" in each.flags)}
        return {date: town_road(self.game, date) for date in sorted(dates)}


def type_labels(grf: Grf, stage: Stage) -> list[GivenValue]:
    return [value for value in grf.given[stage] if value.key == "label" and value.feature in BUILT_IN_LABELS]


def name(owner: TrackType) -> str:
    return quoted(owner.label)


def speed(owner: TrackType) -> str:
    value = owner.values.get("speed_limit")
    if value is None or not value.stored:
        return "no limit"
    return f"{shown_speed(owner.numbers[value.key], value.row.value.steps_per_kmh, UNITS['km/h'])} km/h"


def year(date: int) -> int:
    return from_days(date)[0]


def listing(words: Sequence[str], joint: str = "and", most: int = 6) -> str:
    if len(words) > most:
        return f"{', '.join(words[: most - 1])} {joint} {len(words) - most + 1} more"
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)
