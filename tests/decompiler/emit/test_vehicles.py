"""Every property, callback and variable of the other vehicles and of rail types decodes to NML."""

import pytest

from nfogen.spec.features import ITEM_FEATURES, FeatureId

from support import every_name, mutants
from support.decompiling import Decompiled, from_both_compilers

WRITTEN = {
    "TRAINS": ["weight: 1279;", "track_type: [MONO, MGLV];", "curve_speed_mod: 0.3;", "can_attach_wagon:"],
    "SHIPS": ["speed: 499 km/h;", "ocean_speed_fraction: 0.7;"],
    "AIRCRAFT": ["aircraft_type: AIRCRAFT_TYPE_LARGE;", "aircraft_type: AIRCRAFT_TYPE_HELICOPTER;", "flight_state"],
    "RAILTYPES": ["speed_limit: 160 km/h;", "signals:", "acceleration_model: ACC_MODEL_"],
}


@pytest.mark.parametrize("name", WRITTEN)
def test_nothing_stays_raw(project, name):
    feature = ITEM_FEATURES[FeatureId[name]]
    items = every_name.Items(feature)
    for each in dict.fromkeys(row.name for row in feature.properties if row.name):
        every_name.add_property(items, each)
    shared = {
        row.name for row in (*ITEM_FEATURES[FeatureId.ROADVEHS].variables, *ITEM_FEATURES[FeatureId.ROADVEHS].callbacks)
    }
    for each in dict.fromkeys(row.name for row in (*feature.callbacks, *feature.layers) if row.name not in shared):
        every_name.add_callback(items, each)
    for each in (row.name for row in feature.variables if row.name not in shared or "speed" in row.name):
        every_name.add_variable(items, each, "SELF")
    decompiled = [Decompiled(project.compile(text, mutants.SETTINGS).grf) for text in items.sources()]
    assert [each.raw_report for each in decompiled if each.has_raw] == []
    assert [text for text in WRITTEN[name] if not any(text in each for each in decompiled)] == []


def test_a_computed_weight_a_choice_with_a_constant_and_fallbacks_come_back_as_nmlc_takes_them(project):
    text = """railtypetable { MONO, THIRD: ["3RDR", MONO], ANY: [MONO, RAIL] }
        item(FEAT_TRAINS, it) {
            property { weight: param[1] ton; track_type: ANY; }
            graphics { power: return current_year > 5 ? cargo_count : 100; }
        }"""
    for decoded in from_both_compilers(project, text):
        assert 'MONO, T001: ["3RDR", "MONO"], T002: ["MONO", "RAIL"]' in decoded
        assert "weight: param[1]" in decoded and "track_type: T002;" in decoded
        assert "(current_year > 5) ? cargo_count : 100" in decoded
