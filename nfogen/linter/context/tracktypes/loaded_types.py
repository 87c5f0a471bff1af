"""The road types and tram types of one loaded game."""

from collections.abc import Iterator
from functools import cached_property

from nfogen.chains.nodes import Chain
from nfogen.grf.places import Place
from nfogen.linter.context.loaded_game import LoadedGame
from nfogen.linter.context.tracktypes.layers import LAYERS, can_be_built, chain_of
from nfogen.loader.features.tracktypes.availability import Arrival, arrivals, town_road
from nfogen.loader.features.tracktypes.model import TrackType
from nfogen.loader.game import GivenValue, Grf, Stage
from nfogen.spec.describe import quoted
from nfogen.spec.originals import BUILT_IN_LABELS
from nfogen.spec.units import UNITS, displayed_speed


class LoadedTypes(LoadedGame):
    """What `check_types` looks at."""

    @cached_property
    def types(self) -> list[TrackType]:
        return list(self.game.types.values())

    @cached_property
    def new_types(self) -> list[tuple[TrackType, Place]]:
        """Each type that a GRF adds and fills in, with the place of its label."""
        if all(each.built_in for each in self.types):
            return []
        ran = {value for grf in self.active for value in type_labels(grf, Stage.ACTIVATION)}
        claims = ((each, [claim for claim in each.claims if claim in ran]) for each in self.types if not each.built_in)
        reachable = {owner for grf in self.active for owner in grf.types.values()}
        return [(owner, found[0].place) for owner, found in claims if found and owner in reachable]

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
    return f"{displayed_speed(owner.numbers[value.key], value.row.value.steps_per_kmh, UNITS['km/h'])} km/h"
