"""What every feature's model has in common."""

from collections.abc import Mapping, Sequence

from nfogen.chains.nodes import Chain
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.actions.properties import Properties
from nfogen.grf.places import Place
from nfogen.loader.game import Game, GivenValue, Grf, PropertyRecord, Stage
from nfogen.spec.variables import TABLES


class Model:
    """What the game does with the records of some features, during one load. A method may raise `Disabled`."""

    def __init__(self, game: Game) -> None:
        self.game = game

    def enlist(self, grf: Grf) -> None:
        """Prepares for a GRF, before it loads."""

    def check_ids(self, action: Properties, values: Sequence[GivenValue]) -> None:
        """Checks an Action 0, before its properties are set."""

    def set_property(self, grf: Grf, value: GivenValue, first_id: int, stage: Stage) -> None:
        """Takes one value of an Action 0, whose IDs begin at `first_id`."""

    def set_all(self, grf: Grf, record: PropertyRecord, stage: Stage) -> bool:
        """Does at once what `set_property` would do for each value of an Action 0. False if it leaves them to that."""
        return False

    def set_graphics(self, grf: Grf, place: Place, action: Graphics, chains: Mapping[int, Chain]) -> None:
        """Takes an Action 3. `chains` go by layer, with `DEFAULT_LAYER` for the default."""

    def set_name(self, grf: Grf, place: Place, feature: int, number: int) -> None:
        """Takes the news that an Action 4 names an item."""

    def has_label(self, feature: int, label: bytes) -> bool | None:
        """The answer to a load-time test, or None if no item has the label."""
        return None

    def settle(self, defined_features: frozenset[int]) -> None:
        """Works out what follows once all GRFs have loaded. `defined_features` are those that have any Action 0."""


def table_labels(grf: Grf, value: GivenValue) -> tuple[bytes, ...]:
    """The labels that a list of indices stands for, each once."""
    table = grf.table(TABLES[value.row.value.table].row.name)
    assert isinstance(value.stored, tuple)
    return tuple(dict.fromkeys(table[n] for n in value.stored if isinstance(n, int) and n < len(table)))
