"""What NML can read about the game, in any switch and at load time."""

from typing import NamedTuple

from nfogen.spec.features import FeatureId
from nfogen.spec.features.globalvars import BADGE_TABLE, CARGO_TABLE, RAIL_TABLE, ROAD_TABLE, TRAM_TABLE
from nfogen.spec.operations import Condition, LoadVariable
from nfogen.spec.rows import Property, Variable
from nfogen.spec.versions import FIRST, V13, Version

GLOBAL_VARIABLES = (
    Variable("current_month", 0x02, 0, 8, "0 to 11.", values=range(12)),
    Variable("current_day_of_month", 0x02, 8, 5, "0 to 30.", values=range(31)),
    Variable("is_leapyear", 0x02, 15, 1, "1 in a leap year."),
    Variable("current_day_of_year", 0x02, 16, 9, "0 to 365.", values=range(366)),
    Variable("traffic_side", 0x06, 4, 1, "One of `TRAFFIC_SIDE_*`.", names="TRAFFIC_SIDE_"),
    Variable("animation_counter", 0x0A, 0, 16, "Counts ticks."),
    Variable("current_callback", 0x0C, 0, 16, "The callback being asked; 0 for graphics."),
    Variable("extra_callback_info1", 0x10, 0, 32, "Depends on the callback."),
    Variable("game_mode", 0x12, 0, 8, "One of `GAMEMODE_*`.", names="GAMEMODE_"),
    Variable("extra_callback_info2", 0x18, 0, 32, "Depends on the callback."),
    Variable("display_options", 0x1B, 0, 6, "Bits `DISPLAY_*`.", bit_names="DISPLAY_"),
    Variable("last_computed_result", 0x1C, 0, 32, "The value of the switch before."),
    Variable("snowline_height", 0x20, 0, 8, "255 without snow."),
    Variable("difficulty_level", 0x22, 0, 8, "Always `DIFFICULTY_CUSTOM`.", names="DIFFICULTY_"),
    Variable("current_date", 0x23, 0, 32, "Days since year 0.", is_date=True),
    Variable("current_year", 0x24, 0, 32, "The year."),
)

LOAD_VARIABLES = {
    "climate": LoadVariable.CLIMATE,
    "loading_stage": LoadVariable.LOADING_STAGE,
    "ttdpatch_version": LoadVariable.TTDPATCH_VERSION,
    "current_palette": LoadVariable.PALETTE,
    "traininfo_y_offset": LoadVariable.TRAIN_Y_OFFSET,
    "game_mode": LoadVariable.GAME_MODE,
    "ttd_platform": LoadVariable.PLATFORM,
    "openttd_version": LoadVariable.OPENTTD_VERSION,
    "difficulty_level": LoadVariable.DIFFICULTY,
    "date_loaded": LoadVariable.DATE,
    "year_loaded": LoadVariable.YEAR,
}
LOAD_BITS = {
    "traffic_side": (LoadVariable.TRAFFIC_SIDE, 4),
    "desert_paved_roads": (LoadVariable.MISC_BITS, 1),
    "train_width_32_px": (LoadVariable.MISC_BITS, 3),
    "second_rocky_tileset": (LoadVariable.MISC_BITS, 6),
}
WRITABLE_VARIABLES = (LoadVariable.TRAIN_Y_OFFSET, LoadVariable.MISC_BITS)


class GameSetting(NamedTuple):
    """A value that Action D reads from the game: `size` bits from bit `shift`, and `plus` added."""

    number: int
    shift: int = 0
    size: int = 32
    plus: int = 0
    is_exponent: bool = False
    since: Version = FIRST  # Older releases read it as 0.


GAME_SETTINGS = {
    "starting_year": GameSetting(0x0B, plus=1920),
    "freight_trains": GameSetting(0x0E),
    "plane_speed": GameSetting(0x10),
    "base_sprite_2cc": GameSetting(0x11),
    "map_type": GameSetting(0x13, 24, 2),
    "map_min_edge": GameSetting(0x13, 20, 4, 6, True),
    "map_max_edge": GameSetting(0x13, 16, 4, 6, True),
    "map_x_edge": GameSetting(0x13, 12, 4, 6, True),
    "map_y_edge": GameSetting(0x13, 8, 4, 6, True),
    "map_size": GameSetting(0x13, 0, 8, 12, True),
    "max_height_level": GameSetting(0x14),
    "base_sprite_foundations": GameSetting(0x15),
    "base_sprite_shores": GameSetting(0x16),
    "map_seed": GameSetting(0x17, since=V13),
}

# Bits of `LoadVariable.FEATURE_BITS`, lowest first.
FEATURE_BITS = {
    "long_bridges": (0x0F,),
    "gradual_loading": (0x2C,),
    "unified_maglev": (0x32, 0x33),
    "bridge_speed_limits": (0x34,),
    "newtrains": (0x37,),
    "newrvs": (0x38,),
    "newships": (0x39,),
    "newplanes": (0x3A,),
    "signals_on_traffic_side": (0x3B,),
    "electrified_railways": (0x3C,),
    "newhouses": (0x59,),
    "wagon_speed_limits": (0x5D,),
    "newindustries": (0x67,),
    "temperate_snowline": (0x6A,),
    "newcargos": (0x6B,),
    "dynamic_engines": (0x78,),
    "variable_runningcosts": (0x7E,),
    "inflation": (0x81,),
}

# For each function: the test, and what the function gives when the test holds.
GRF_TESTS = {
    "grf_current_status": (Condition.GRF_ACTIVE, True),
    "grf_future_status": (Condition.GRF_NEVER_ACTIVE, False),
    "grf_order_behind": (Condition.GRF_WILL_BE_ACTIVE, False),
}


class Table(NamedTuple):
    """A translation table. `function("LABEL")` gives an index; `assumed` holds when a set has no table."""

    row: Property
    feature: FeatureId  # Whose items have the labels.
    function: str
    absent: Condition | None
    assumed: tuple[str, ...] = ()
    fallbacks: bool = False
    bare_labels: bool = True  # Whether a label is a name in NML once the table lists it.

    @property
    def may_be_guarded(self) -> bool:
        """Whether it can stand inside an `if`. It must, to be hidden from the releases that lack it."""
        return self.row.since > FIRST


TILE_ARGUMENT = "x, y"  # The `argument` of a variable that reads a nearby tile.
ID_AND_GRF, CARGO_AND_OFFSET, RADIUS_AND_CRITERION = "ID, GRF ID", "cargo, x, y", "radius, criterion"
FORWARD_TILE_ARGUMENT, ID_LAYOUT_AND_GRF = "x from 0, y from 0", "ID, layout, GRF ID"
TILE_OFFSETS = range(-8, 8)


def tile_offsets(argument: int) -> tuple[int, int]:
    """The x and y in such a variable's argument, which has four bits for each."""
    return (argument & 0xF ^ 8) - 8, (argument >> 4 & 0xF ^ 8) - 8


CARGO = "cargo"  # The table whose indices are the entries of Action 3, in a feature that goes by cargo.
TABLES = {
    CARGO: Table(CARGO_TABLE, FeatureId.CARGOS, "cargotype", Condition.NO_CARGO),
    "badge": Table(BADGE_TABLE, FeatureId.BADGES, "badgetype", None, bare_labels=False),
    "railtype": Table(
        RAIL_TABLE, FeatureId.RAILTYPES, "railtype", Condition.NO_RAIL_TYPE, ("RAIL", "MONO", "MGLV"), True
    ),
    "roadtype": Table(ROAD_TABLE, FeatureId.ROADTYPES, "roadtype", Condition.NO_ROAD_TYPE, ("ROAD",), True),
    "tramtype": Table(TRAM_TABLE, FeatureId.TRAMTYPES, "tramtype", Condition.NO_TRAM_TYPE, ("ELRL",), True),
}
