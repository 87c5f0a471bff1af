"""A cache of parsed records, for commands that meet the same bytes many times."""

from nfogen.grf.actions import Action, parse_action
from nfogen.grf.actions.properties import STANDARD_PROPERTIES, PropertyTable
from nfogen.grf.fields import FormatError


class Parsed(dict[bytes, Action | None]):
    """Each record's action under one table of properties, or None if the record is malformed."""

    def __init__(self, properties: PropertyTable = STANDARD_PROPERTIES) -> None:
        self.properties = properties
        self._others: dict[PropertyTable, Parsed] = {}

    def __missing__(self, data: bytes) -> Action | None:
        try:
            self[data] = parse_action(data, self.properties)
        except FormatError:
            self[data] = None
        return self[data]

    def under(self, properties: PropertyTable) -> "Parsed":
        """The cache for a GRF with this table, in which the same bytes may mean something else."""
        return self if properties == self.properties else self._others.setdefault(properties, Parsed(properties))
