"""What stays raw: as little as possible, and always with its reason."""

import pytest

from nfogen.grf.content import write_contents

from support.decompiling import IDENTITY, SETS, Decompiled, contents_of, differences, from_records
from support.peers import nmlc_build

HEADER = ('14 "C" "INFO" "B" "NPAR" \\w1 00 00 00', IDENTITY)
VAN = """item(FEAT_ROADVEHS, van, 91) {
    property { name: string(STR_B); sound_effect: sound("horn.wav"); }
    graphics { cargo_subtype_text: return string(STR_A); default: s1; }
}"""
UNSIGNED_SWITCH = "02 01 09 89 1A 20 \\dxFFFFFFFF 08 49 00 \\dxFFFFFFFF 01 \\wx8001 \\d1 \\d1 \\wx80FF"


def raw(*records):
    return "raw {\n" + "".join(f"-1 * 0 {each}\n" for each in records) + "}\n"


@pytest.fixture
def beside_a_van(project):
    """Decodes some source, with a vehicle that must come back as NML whatever that holds."""

    def decode(text):
        project.write("horn.wav", b"RIFF")
        decompiled = Decompiled(project.compile(SETS + text + VAN).grf)
        assert "cargo_subtype_text: return string(STR_AVENUE);" in decompiled
        assert 'name: string(STR_VEH_BYWAY_NAME); sound_effect: sound("sounds/horn_1.wav");' in decompiled
        return decompiled

    return decode


def reasons(decompiled):
    return decompiled.raw_report.split("\n")[1:]


def test_one_property_stays_raw_alone(beside_a_van):
    decompiled = beside_a_van(raw("00 01 03 01 5A 11 07 16 \\d5 0F 09"))
    why = "(properties of veh_90): NML has no name for property 0x16 of a road vehicle."
    assert reasons(decompiled) == [f"- 1 record {why}"]
    assert f"cost_factor: 7; cargo_capacity: 9; }} }} raw {{ // Raw {why}" in decompiled


def test_one_switch_takes_only_its_own_vehicle_s_graphics(beside_a_van):
    decompiled = beside_a_van(raw("00 01 02 01 5A 11 07 17 10", UNSIGNED_SWITCH, "03 01 01 5A 00 \\w9"))
    assert "cost_factor: 7;" in decompiled
    subjects = "properties of veh_90; sprite sets and switches; graphics of veh_90"
    assert reasons(decompiled) == [f"- 3 records ({subjects}): a switch computes without sign, and NML with."]


def test_a_callback_that_is_never_switched_on_becomes_a_comment(project):
    project.compile(SETS + "item(FEAT_ROADVEHS, bus) { graphics { refit: return 1; default: s0; } }")
    decompiled = Decompiled(grf := nmlc_build(project.source))  # nmlc does not set this callback's flag.
    assert not decompiled.has_raw
    assert "never switches it on, so the game does not ask. NML would. // refit: return 1; }" in decompiled
    assert differences(grf, nmlc_build(decompiled.save(project.folder / "out"))) == []


def with_flags(project, graphics, flags):
    """A vehicle's GRF, with other callback flags than its compiler gave it."""
    contents = contents_of(project.compile(SETS + f"item(FEAT_ROADVEHS, bus, 90) {{ graphics {{ {graphics} }} }}").grf)
    is_flags = lambda each: isinstance(each, bytes) and each[:4] == b"\0\1\1\1" and each[-2] == 0x17  # noqa: E731
    assert any(map(is_flags, contents))
    return write_contents([each[:-1] + bytes([flags]) if is_flags(each) else each for each in contents])


def test_a_flag_without_a_case_leads_to_the_default(project):
    decompiled = Decompiled(with_flags(project, "visual_effect: return 0; default: s0;", 0x21))
    assert not decompiled.has_raw
    assert "cargo_subtype_text: veh_90_sprites;" in decompiled


def test_flags_that_no_entry_gives_follow_the_graphics(project):
    decompiled = Decompiled(with_flags(project, "visual_effect: return 0; default: s0;", 0x03))
    why = "the GRF switches on other callbacks than its `graphics` block does"
    assert reasons(decompiled) == [f"- 1 record (properties of veh_90): {why}."]
    assert "default: veh_90_sprites;" in decompiled


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ("00 0E 01 01 00 12 49", "(properties): nfogen has no `item` for FEAT_SIGNALS."),
        ("0D 05 80 FF 00 \\d3", "(load-time code): NML cannot give a default to a parameter that is not set."),
        ("0F 00 00", "(town names): NML has no statement for this Action F."),
        ("03 12 01 00 01 00 \\w5 \\w0", "(graphics of road_0): a chain leads to a group or sprite set that is not"),
    ],
)
def test_the_report_and_the_block_give_the_reason(record, reason):
    decompiled = Decompiled(from_records(*HEADER, record))
    assert any(line.startswith(f"- 1 record {reason}") for line in reasons(decompiled))
    assert f"raw {{ // Raw {reason}" in decompiled


def test_a_grf_that_cannot_be_checked_says_what_stood_in_the_way():
    (reason,) = reasons(Decompiled(from_records(*HEADER, "00 01 01 01 00 F0 00")))
    assert "did not rebuild the same (the GRFs: their records differ, and the game loads neither)" in reason


def test_a_vehicle_can_name_one_that_is_all_raw(beside_a_van):
    text = "item(FEAT_ROADVEHS, bus, 89) { graphics { articulated_part: return 90; default: s0; } }"
    decompiled = beside_a_van(raw("00 01 01 01 5A 16 \\d5") + text)
    assert "articulated_part: return veh_90;" in decompiled


def test_the_command_prints_a_line_for_each_reason(project):
    project.write("set.grf", from_records(*HEADER, "0F 00 00"))
    assert "those.\n- 1 record (town names): NML has no" in project.run("decode", "set.grf").stdout


def test_an_old_date_becomes_a_date():
    decompiled = Decompiled(from_records(*HEADER, "00 01 01 01 5A 00 \\w366"))
    assert "introduction_date: date(1921, 1, 1);" in decompiled


def test_livery_overrides(project):
    text = f"""{SETS}
        item(FEAT_ROADVEHS, trailer, 90) {{ property {{ name: string(STR_B); }} graphics {{ default: s0; }} }}
        item(FEAT_ROADVEHS, bus, 91) {{
            graphics {{ default: s1; }}
            livery_override(trailer) {{ colour_mapping: return 1; default: s2; }}
        }}
    """
    for grf in (project.compile(text).grf, nmlc_build(project.source)):
        decompiled = Decompiled(grf)
        assert not decompiled.has_raw
        assert "default: veh_91_sprites; } livery_override(veh_byway) { colour_mapping: return 1;" in decompiled
    assert differences(grf, nmlc_build(decompiled.save(project.folder / "out"))) == []


def test_an_override_behind_several_vehicles_goes_to_each():
    sets = ("01 01 02 01", b"\0", b"\0", "02 01 00 01 01 \\w0 \\w0", "02 01 01 01 01 \\w1 \\w1")
    decompiled = Decompiled(from_records(*HEADER, *sets, "03 01 02 5A 5B 00 \\w0", "03 01 81 5C 00 \\w1"))
    assert not decompiled.has_raw
    assert decompiled.source.count("livery_override(veh_92)") == 2
