"""Which inputs can change a record or a property, as a mask of `Dependence`."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from nfogen.grf.places import Place
from nfogen.loader.game import GivenValue
from nfogen.loader.scenarios.dependence import Dependence


def record_of(place: Place) -> tuple[int, int]:
    return place.grf, place.entry


def record_inputs(dependence: Dependence, places: Iterable[Place]) -> int:
    return reduce(or_, (dependence.records.get(record_of(place), 0) for place in places), 0)


def value_inputs(dependence: Dependence, values: Iterable[GivenValue]) -> int:
    """The inputs of some properties. A record may set several from several settings, so each has its own."""
    inputs = 0
    for value in values:
        own = dependence.joint.get((value.place.grf, value.feature, value.id, value.row.number))
        inputs |= record_inputs(dependence, [value.place]) if own is None else own
    return inputs
