"""Where in the GRFs a value comes from."""

from typing import NamedTuple

from nfogen.grf.actions.properties import Stored
from nfogen.spec.rows import Property

Part = tuple[str, int]  # ("property", index), ("layer", number), ("range", index) or ("default", 0).


class Place(NamedTuple):
    grf: int  # A position in the load order.
    entry: int  # The count is entry 0.
    part: Part | None = None


class Value(NamedTuple):
    """One property that an Action 0 gives to one ID. `key` is its name without "roadtype", "tramtype" or "list"."""

    key: str
    stored: Stored
    place: Place
    row: Property
    feature: int
    id: int
