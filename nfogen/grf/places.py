"""Places in the GRFs of one load order."""

from typing import NamedTuple

# ("property", index), ("value", index), ("string", index), ("layer", number), ("range", index), ("default", 0),
# or ("sprite", index) of a layout.
Part = tuple[str, int]


class Place(NamedTuple):
    """An entry of a GRF, or a part of its record."""

    grf: int  # A position in the load order.
    entry: int  # The count is entry 0.
    part: Part | None = None
