"""How `decode` checks a project, and what it says about it."""

from nfogen.decompiler.decode import decode_nml
from nfogen.decompiler.emit.statements import properties

from support.decompiling import Decompiled, switch
from support.peers import nmlc_build
from support.sets import road


def test_the_three_levels(project):
    assert Decompiled(project.compile(switch("town_zone")).grf).level == "identical"
    assert Decompiled(nmlc_build(project.source)).level == "equivalent"
    project.compile(f"if (fast) {{ {road()} }}", "param { fast { type: bool; def_value: 0; } }")
    verdict = decode_nml(nmlc_build(project.source), "test.grf", True).report[1]
    assert verdict.startswith("Verified: same behaviour.")
    assert "all settings were covered" in verdict


def test_the_report_says_what_was_sampled(project):
    project.compile(
        road("speed_limit: top km/h;"), "param { top { name: string(STR_A); max_value: 9999; def_value: 5; } }"
    )
    assert 'sampled the setting "Avenue"' in decode_nml(nmlc_build(project.source), "test.grf", True).report[1]


def test_a_record_that_decompiles_wrongly_becomes_raw(project, monkeypatch):
    describe = properties.describe
    monkeypatch.setattr(properties, "describe", lambda row, value: describe(row, 9 if value == 7 else value))
    decompiled = Decompiled(project.compile(road("sort_order: 7;") + road("sort_order: 3;", label="BYWY")).grf)
    assert decompiled.raw_report.startswith("1 of 4 records")
    assert "sort_order: 3;" in decompiled
