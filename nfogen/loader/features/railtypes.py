"""Rail types: the shared model, but the IDs that have one label are one type."""

from nfogen.grf.places import Place
from nfogen.loader.features.byrows import ByRows, RowItem
from nfogen.loader.game import Cause, Disabled, Game, GivenValue, Grf, PropertyRecord, Stage
from nfogen.spec.features import FEATURES
from nfogen.spec.rows import Kind


class RailTypes(ByRows):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._first_ids: dict[tuple[int, object], int] = {}  # By GRF and label.
        self._owners: dict[tuple[int, int], int] = {}  # By GRF and ID: the first ID with the same label.

    def set_property(self, grf: Grf, value: GivenValue, first_id: int, stage: Stage) -> None:
        if value.id >= FEATURES[value.feature].ids:
            raise Disabled(Cause.ID_TOO_HIGH, value)
        is_label = value.row.value.kind is Kind.LABEL
        if stage is Stage.RESERVATION and is_label:
            self._owners[grf.index, value.id] = self._first_ids.setdefault((grf.index, value.stored), value.id)
        elif stage is Stage.ACTIVATION and (grf.index, value.id) not in self._owners:
            raise Disabled(Cause.NO_LABEL, value)
        if (stage is Stage.RESERVATION) == (is_label or value.row.value.alternates):
            super().set_property(grf, value, first_id, stage)
            if value.key == "toolbar_caption" and grf.header.format_version < 8:  # It is the name too.
                name = next(row for row in FEATURES[value.feature].properties if row.name == "name")
                super().set_property(grf, value._replace(key=name.key, row=name), first_id, stage)

    def set_all(self, grf: Grf, record: PropertyRecord, stage: Stage) -> bool:
        return False

    def item(self, grf: Grf, feature: int, number: int, place: Place, creates: bool = False) -> RowItem | None:
        owner = self._owners.get((grf.index, number))
        return None if owner is None else super().item(grf, feature, owner, place)
