"""What the JGRPP patch pack adds. The properties that it maps are rows of their features."""

from typing import NamedTuple

from nfogen.spec.features import FeatureId

# A property that a GRF maps by name has no number of its own, so its row has one that no record can hold.
FIRST_MAPPED_ROW = 0x100
MAPPED_NUMBERS = range(0xEF, 0x7F, -1)  # Those that a compiler gives out, in its order.

RESULT_BITS = range(4, 32)  # Of the variables that tests and mappings report in. The bits below are the game's own.
GAME_BITS = (1 << RESULT_BITS.start) - 1
MAPPING_BIT, FIRST_TEST_BIT, FIRST_TEST_VALUE = 4, 7, 0x80  # As JGRPP's own compiler uses them.
VERSIONS = range(0x10000)
TEST_FUNCTION = "extended_feature_test"


class FeatureTest(NamedTuple):
    """The question whether the patch pack has a feature, in a range of versions. One that it lacks has version 0."""

    name: bytes
    lowest: int = 1
    highest: int = VERSIONS[-1]

    def holds_for(self, version: int) -> bool:
        return self.lowest <= version <= self.highest

    @property
    def known_version(self) -> int:
        return FEATURE_VERSIONS.get(self.name, 0)

    @property
    def is_settled(self) -> bool:
        """Whether every later release of the patch pack gives the same answer as the one that we know."""
        always = self.lowest <= self.known_version and self.highest == VERSIONS[-1]
        return always or self.highest < max(self.known_version, self.lowest)


CAN_MAP_PROPERTIES = FeatureTest(b"property_mapping")
WIDER_GROUP_IDS = b"more_action2_ids"  # Testing for it changes how the patch pack reads Actions 2 and 3.
# Testing for one of these switches it on for the GRF.
ACTING_TESTS = frozenset((WIDER_GROUP_IDS, b"more_varaction2_types", b"multi_part_ships", b"town_zone_callback"))
SAME_FEATURES: dict[bytes, int] = {b"road_stops": FeatureId.ROADSTOPS}  # Mapping these to their own number is idle.
TOWN_CHILDREN = frozenset(  # Features whose switches can read a town.
    FeatureId[name] for name in ("STATIONS", "HOUSES", "INDUSTRIES", "OBJECTS", "ROADSTOPS")
)

_FEATURES_BY_VERSION = {
    1: """
        action0_bridge_availability_flags action0_bridge_pillar_flags action0_bridge_prop14
        action0_global_allow_rocks_in_desert action0_global_default_object_generate_amount
        action0_object_flood_resistant action0_object_use_land_ground action0_object_viewport_map_tile_type
        action0_railtype_disable_realistic_braking action0_railtype_extra_aspects action0_railtype_no_entry_signals
        action0_railtype_programmable_signals action0_railtype_recolour action0_roadtype_collision_mode
        action0_signals_extra_aspects action0_signals_no_entry_signals action0_signals_programmable_signals
        action0_signals_recolour action0_station_disallowed_bridge_pillars action0_station_prop1B
        action3_signals_custom_signal_sprites action5_misc_gui action5_no_entry_signals action5_programmable_signals
        action5_road_waypoints more_action2_ids more_bridge_types more_objects_per_grf more_stations_per_grf
        more_varaction2_types town_feature town_uncapped_variables town_zone_callback
        varaction2_airporttiles_airport_info varaction2_house_uncapped_building_counts
        varaction2_railtype_adjacent_crossing varaction2_railtype_signal_context varaction2_railtype_signal_side
        varaction2_railtype_signal_vertical_clearance varaction2_signals_signal_context
        varaction2_signals_signal_side varaction2_signals_signal_vertical_clearance
        varaction2_station_station_nearby_info_v2 varaction2_station_var42 varaction2_towns_town_xy
    """,
    2: """
        action0_global_extra_station_names action0_object_edge_foundation_mode action0_railtype_restricted_signals
        action0_roadtype_extra_flags action0_signals_restricted_signals action5_type_id_mapping feature_id_mapping
        feature_test new_landscape
    """,
    3: "action0_signals_style multi_part_ships property_mapping variable_mapping",
    10: "road_stops",
}
FEATURE_VERSIONS = {name.encode(): n for n, names in _FEATURES_BY_VERSION.items() for name in names.split()}

# The names that only JGRPP's own compiler knows, by what they are. A name that ends in `*` is a prefix.
_OTHER_NAMES = {
    "feature": "FEAT_GLOBALVARS FEAT_NEWLANDSCAPE FEAT_SIGNALS FEAT_TOWN",
    "scope": "BACKWARD_ENGINE BACKWARD_SAMEID BACKWARD_SELF FORWARD_SELF",
    "type of sprites": "MISC_GUI NO_ENTRY_SIGNAL PROGRAMMABLE_PRE_SIGNAL",
    "property": """
        allow_rocks_in_desert define_style disable_realistic_braking edge_foundation_mode enable_draw_snowy_rocks
        enable_no_entry_signals enable_programmable_pre_signals enable_recolour enable_restricted_signals
        enable_signal_recolour extra_aspects extra_station_name extra_station_names_probability flood_resistant
        lighthouse_generate_amount map_tile_subtype map_tile_type no_default_style transmitter_generate_amount
        use_land_ground
    """,
    "variable": """
        adjacent_crossing foundation_change_tile_slope foundation_tile_slope nearby_tile_is_plain_road
        nearby_tile_one_way_info nearby_tile_plain_road_info nearby_tile_road_bits nearby_tile_road_piece
        nearby_tile_road_stop_info_v2 nearby_tile_tram_bits nearby_tile_tram_piece num_houses_uncapped
        old_house_count_map_uncapped old_house_count_town_uncapped one_way_info one_way_info_inferred
        other_class_count_map_uncapped other_class_count_town_uncapped other_house_count_map_uncapped
        other_house_count_town_uncapped population_uncapped same_class_count_map_uncapped
        same_class_count_town_uncapped same_house_count_map_uncapped same_house_count_town_uncapped signal_context
        signal_context_info signal_context_is_second signal_context_is_tunnel signal_restriction_info signal_side
        signal_style signal_vertical_clearance town_zone_0_radius_square_uncapped town_zone_1_radius_square_uncapped
        town_zone_2_radius_square_uncapped town_zone_3_radius_square_uncapped town_zone_4_radius_square_uncapped
        x_coordinate y_coordinate
    """,
    "constant": """
        DIAGDIR_* EXTRA_STATION_NAME_FLAG_* GENERIC_CALLBACK NEW_LANDSCAPE_* OBJECT_EF_FLAG_*
        OBJECT_VIEWPORT_MAP_TILE_TYPE_* RAILTYPE_ADJACENT_CROSSING_* ROADBIT_*
        RST_GENERAL_FLAG_BUILD_MENU_DRAW_DISABLED_VIEWS RST_GENERAL_FLAG_NO_ONE_WAY_OVERLAY RST_OWI_*
        SIGNAL_CONTEXT_* SIGNAL_RESTRICTION_INFO_* SIGNAL_SIDE_* SIGNAL_TYPE_*
    """,
}


def other_names(kind: str) -> list[str]:
    """The patterns for one kind of name that JGRPP's compiler has and nfogen lacks."""
    return _OTHER_NAMES[kind].split()
