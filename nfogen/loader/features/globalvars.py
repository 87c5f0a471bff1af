"""The properties of the game as a whole, and of sounds."""

from nfogen.loader.features.model import Model
from nfogen.loader.game import Cause, Disabled, GivenValue, Grf, Stage
from nfogen.spec.features import FeatureId
from nfogen.spec.features.globalvars import BADGE_TABLE, ENGINE_OVERRIDE
from nfogen.spec.variables import TABLES

_TABLE_NUMBERS = frozenset(table.row.number for table in TABLES.values())


class Globals(Model):
    def set_property(self, grf: Grf, value: GivenValue, first_id: int, stage: Stage) -> None:
        if value.feature == FeatureId.GLOBALVARS and value.row.number in _TABLE_NUMBERS:
            table = grf.tables.setdefault(value.row.name, [])
            if value.id == 0:
                table.clear()
            elif first_id and (value.row is not BADGE_TABLE or value.id != len(table)):
                raise Disabled(Cause.BAD_TABLE, value)
            table.append(value)
        elif value.row is ENGINE_OVERRIDE:
            source, target = value.stored  # type: ignore[misc]  # Its row has two labels.
            assert isinstance(source, bytes) and isinstance(target, bytes)
            self.game.overrides[source] = target
            grf.globals[value.feature, value.row.number, int.from_bytes(source, "little")] = value
        elif stage is Stage.ACTIVATION:
            grf.globals[value.feature, value.row.number, value.id] = value
