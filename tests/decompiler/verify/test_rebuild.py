"""How `decode` checks a project, and what it says about it."""

import pytest

from nfogen.decompiler.decode import decode_nml
from nfogen.decompiler.emit.statements import properties
from nfogen.decompiler.verify import rebuild

from support.decompiling import IDENTITY, Decompiled, from_records, switch
from support.peers import nmlc_build
from support.sets import road


def test_the_three_levels(project):
    assert Decompiled(project.compile(switch("town_zone")).grf).level == "identical"
    assert Decompiled(nmlc_build(project.source)).level == "equivalent"
    project.compile(f"if (fast) {{ {road()} }}", "param { fast { type: bool; def_value: 0; } }")
    verdict = decode_nml(nmlc_build(project.source), "test.grf", True).report[1]
    assert verdict.startswith("Verified: same behaviour.")
    assert verdict.endswith("Nothing was sampled.")


@pytest.mark.parametrize(
    ("sampled", "undecided", "named"),
    [
        (('the setting "Avenue"',), (), 'the setting "Avenue".'),
        ((), ("x",), "the variables that switches compute with (x)."),
        (
            tuple("abcde"),
            tuple("xy"),
            "a; b; c; 2 more inputs; the variables that switches compute with (x, and 1 more).",
        ),
    ],
)
def test_what_was_sampled_is_named_and_not_called_verified(project, monkeypatch, sampled, undecided, named):
    compare = rebuild.compare
    monkeypatch.setattr(rebuild, "compare", lambda *grfs: compare(*grfs)._replace(sampled=sampled, undecided=undecided))
    grf = from_records(IDENTITY, "0C 00", '00 12 01 01 00 08 "AVNU"')
    verdict = decode_nml(grf, "test.grf", True).report[1]
    assert verdict.startswith("Checked in part: ")
    assert verdict.endswith(f"Sampled, not covered: {named}")


def test_a_record_that_decompiles_wrongly_becomes_raw(project, monkeypatch):
    describe = properties.describe
    monkeypatch.setattr(properties, "describe", lambda row, value: describe(row, 9 if value == 7 else value))
    decompiled = Decompiled(project.compile(road("sort_order: 7;") + road("sort_order: 3;", label="BYWY")).grf)
    assert decompiled.raw_report.startswith("1 of 4 records")
    assert "sort_order: 3;" in decompiled
    assert "// Raw (properties of road_avnu): as NML it would behave differently." in decompiled


def test_a_record_whose_nml_does_not_compile_becomes_raw_alone(project, monkeypatch):
    describe = properties.describe
    monkeypatch.setattr(properties, "describe", lambda row, value: "nothing" if value == 7 else describe(row, value))
    text = road("sort_order: 7;") + "item(FEAT_ROADVEHS, bus) { property { cost_factor: 3; } }"
    decompiled = Decompiled(project.compile(text).grf)
    count, reason = decompiled.raw_report.split("\n")
    assert count.startswith("1 of 4 records")
    assert reason.startswith("- 1 record (properties of road_avnu): its NML does not compile (")
    assert "cost_factor: 3;" in decompiled
