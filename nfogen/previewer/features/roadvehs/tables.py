"""What all vehicles of one GRF share: its translation tables, prices and texts."""

from collections import defaultdict
from collections.abc import Iterable

from nfogen.loader.describe import label_text
from nfogen.loader.features.cargoes import cargo_numbering
from nfogen.loader.features.purchase import price_for
from nfogen.loader.features.tracktypes.model import find_type
from nfogen.loader.game import Game, Grf
from nfogen.loader.scenarios.dependence import Dependence
from nfogen.loader.scenarios.inputs import CLIMATE
from nfogen.previewer.dependencies import value_inputs
from nfogen.previewer.samples import Fact, Json, Samples
from nfogen.previewer.texts import TextCollector
from nfogen.spec.features import FeatureId
from nfogen.spec.features.globalvars import BADGE_TABLE
from nfogen.spec.original_vehicles import BASE_PRICES


class GrfTables:
    """The facts of one GRF. They stay empty if it has no vehicles."""

    def __init__(self, index: int, dependence: Dependence) -> None:
        self._index, self._dependence = index, dependence
        self._tables: dict[str, Fact] = defaultdict(Fact)
        self._prices: dict[int, Fact] = defaultdict(Fact)
        self._texts = TextCollector(FeatureId.ROADVEHS, dependence)
        self._header: Json = {}

    def note(self, game: Game, load: int) -> None:
        grf = game.grfs[self._index]
        self._header = {"id": int.from_bytes(grf.header.grf_id, "little"), "format": grf.header.format_version}
        self._texts.note(grf.strings, game.scenario.version, load)
        self._tables["cargo"].note(_texts(cargo_numbering(game, grf)), self._dependence.inputs.get(CLIMATE, 0), load)
        self._tables["badge"].note(_texts(grf.table(BADGE_TABLE.name)), 0, load)
        for kind in ("road", "tram"):
            self._tables[kind].note(_texts(_types_by_index(game, grf, kind)), 0, load)
        for index in BASE_PRICES:
            price = price_for(game, grf, index)
            self._prices[index].note((price.pounds, price.shift), value_inputs(self._dependence, price.given), load)

    def facts(self) -> Iterable[Fact]:
        return (*self._tables.values(), *self._prices.values(), *self._texts.facts())

    def json(self, samples: Samples) -> Json:
        return self._header | {
            "tables": {name: samples.table(fact) for name, fact in self._tables.items()},
            "prices": {index: samples.table(fact) for index, fact in self._prices.items()},
            **self._texts.json(samples),
        }


def _texts(labels: Iterable[bytes | None]) -> tuple[str | None, ...]:
    return tuple(label_text(label) if label else None for label in labels)


def _types_by_index(game: Game, grf: Grf, kind: str) -> list[bytes | None]:
    """The type that each number means in a variable's argument. Without a table, the number is its slot."""
    table = grf.table(f"{kind}typetable")
    types = [find_type(game, label) for label in table] if table else list(game.types.values())
    return [each.label if each and each.kind == kind else None for each in types]
