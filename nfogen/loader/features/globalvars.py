"""The properties of the game as a whole, and of sounds."""

from nfogen.loader.features.model import Model
from nfogen.loader.game import Cause, Disabled, Game, GivenValue, Grf, Stage, Status
from nfogen.spec.features import FeatureId
from nfogen.spec.features.globalvars import BADGE_TABLE, ENGINE_OVERRIDE, SNOW_LINE
from nfogen.spec.originals import BUILT_IN_OVERRIDES
from nfogen.spec.variables import TABLES
from nfogen.spec.versions import V15

_TABLE_NUMBERS = frozenset(table.row.number for table in TABLES.values())


class Globals(Model):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        game.overrides.update(BUILT_IN_OVERRIDES)

    def set_property(self, grf: Grf, value: GivenValue, first_id: int, stage: Stage) -> None:
        if value.feature == FeatureId.GLOBALVARS and value.row.number in _TABLE_NUMBERS:
            self._extend_table(grf, value, first_id)
        elif value.row is ENGINE_OVERRIDE:
            if stage is Stage.RESERVATION:
                self._override(grf, value)
        elif value.row is SNOW_LINE:
            if stage is Stage.ACTIVATION:  # Only the first counts.
                grf.globals.setdefault((value.feature, value.row.number, value.id), value)
        elif stage is Stage.ACTIVATION:
            grf.globals[value.feature, value.row.number, value.id] = value

    def _extend_table(self, grf: Grf, value: GivenValue, first_id: int) -> None:
        name = value.row.name
        if value.id == 0:
            grf.tables[name] = []
            if value.row is not BADGE_TABLE and (overridden := self._shares_tables_with(grf)):
                overridden.tables[name] = grf.tables[name]
        elif first_id and (value.row is not BADGE_TABLE or value.id != len(grf.tables.get(name, ()))):
            raise Disabled(Cause.BAD_TABLE, value)
        grf.tables[name].append(value)

    def _shares_tables_with(self, grf: Grf) -> Grf | None:
        """From 15 on, an add-on's tables replace those of the GRF that it overrides."""
        target = self.game.overrides.get(grf.header.grf_id) if self.game.scenario.version >= V15 else None
        loaded = (each for each in self.game.grfs if each.status is not Status.REJECTED)
        return next((each for each in loaded if each.header.grf_id == target), None)

    def _override(self, grf: Grf, value: GivenValue) -> None:
        source, target = value.stored  # type: ignore[misc]  # Its row has two labels.
        assert isinstance(source, bytes) and isinstance(target, bytes)
        if any(target):
            self.game.overrides[source] = target
        else:
            self.game.overrides.pop(source, None)
        grf.globals[value.feature, value.row.number, int.from_bytes(source, "little")] = value
