"""Each rule about saved games, as `diff` applies it and as the real game behaves."""

import pytest

from nfogen.api.inputs import grf_input
from nfogen.compare.sets import compare

from support.sets import road
from support.updates import ONLY_13, TRAM, UPDATES, bus, harmed_in, release, releases, setting


def differences(old, new):
    found = compare(grf_input("old.grf", old).contents, grf_input("new.grf", new).contents).differences
    return [each for each in found if each.aspect != "version" or each.breaks_saves]


def reasons(old, new):
    return [each.breaks_saves for each in differences(old, new) if each.breaks_saves]


@pytest.mark.parametrize("name", UPDATES)
def test_diff_knows_which_updates_do_harm(project, name):
    update = UPDATES[name]
    found = differences(*releases(project, update))
    breaks = [each.breaks_saves for each in found if each.breaks_saves]
    assert found
    assert len(breaks) == (1 if update.harms else 0), found
    assert any("before OpenTTD 15" in each for each in breaks) == (update.harms == ONLY_13)


def test_the_game_agrees(project, game):
    harmed = harmed_in(project, game, *releases(project, *UPDATES.values()))
    assert harmed == {name for name, update in UPDATES.items() if game.version in update.harms}


AS_TRAM = bus(100, misc_flags=TRAM)
FATAL = {
    "a bus that becomes a tram": (bus(100), AS_TRAM, 2, "now a tram vehicle"),
    "a tram that becomes a bus": (AS_TRAM, bus(100), 2, "now a road vehicle"),
    "a lower version": (bus(100), bus(100), 1, "no lower version"),
}


@pytest.mark.parametrize("name", FATAL)
def test_updates_after_which_a_game_does_not_load(project, game, name):
    before, after, version, words = FATAL[name]
    old, new = release(project, before, version=2), release(project, after, version=version)
    (reason,) = reasons(old, new)
    assert words in reason
    assert game.update(old, new, types=[]).outcome in ("aborts", "refuses")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("", "error(FATAL, string(STR_A));", "lose all that it defines"),
        ("", 'deactivate("OT\\01\\01");', "with that GRF lose all"),
        (bus(100), 'engine_override("OT\\01\\01");' + bus(100), "stay under the GRF"),
        (road(label="KIND"), 'item(FEAT_TRAMTYPES, t) { property { label: "KIND"; } }', "become another type"),
        ("", bus(3, misc_flags=TRAM), "now a tram vehicle"),
        ("", bus(3, "length: 4;"), "change length"),
        ("", bus(3, road_type="WEAK"), "no longer drive on ROAD"),
        (bus(100, "length: build_year & 7 | 1;"), bus(100, "length: build_year & 3 | 1;"), "change length"),
    ],
)
def test_further_breaks(project, old, new, words):
    (reason,) = set(reasons(release(project, old), release(project, new, version=2)))
    assert words in reason


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", bus(3)),
        ("", "disable_item(FEAT_ROADVEHS, 0, 9);"),
        ("disable_item(FEAT_ROADVEHS, 0, 9);", ""),
        ('deactivate("OT\\01\\01");', ""),
        (bus(100, "length: 6;"), bus(100, "length: 6;", length=3)),
    ],
)
def test_further_harmless_changes(project, old, new):
    found = differences(release(project, old), release(project, new, version=2))
    assert found and not any(each.breaks_saves for each in found)


def switches(*bits):
    """Settings of one parameter, each as its name, its bit and its default."""
    fields = "{0} {{ type: bool; name: string(STR_{3}); bit: {1}; def_value: {2}; }}"
    return f"param 0 {{ {' '.join(fields.format(*each, each[0].upper()) for each in bits)} }}"


FIRST, SECOND = setting("", "first"), setting("", "second")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (FIRST, FIRST + SECOND, []),
        (FIRST, SECOND, []),
        (FIRST + SECOND, FIRST, []),
        (setting(0, "first"), setting(1, "second") + setting(0, "first"), []),
        (FIRST, SECOND + FIRST, ["another setting's value in its place", "its value in the old place"]),
        (FIRST, FIRST + setting("", "second", 5, 5), ["get 0 for it, not the default 5"]),
        (switches(("first", 0, 1)), switches(("first", 0, 1), ("second", 1, 0)), []),
        (switches(("first", 0, 1)), switches(("first", 0, 1), ("second", 1, 1)), ["not the default 1"]),
        (switches(("first", 0, 0)), switches(("first", 1, 0)), ["its value in the old place"]),
        (setting(0, "first", high=1), switches(("first", 0, 0), ("second", 1, 0)), []),
        (switches(("first", 0, 0)), setting(0, "first"), []),
        (switches(("first", 0, 0), ("second", 1, 0)), setting(0, "first"), ["another setting's value in its new bits"]),
        (setting(0, "first", high=3), switches(("first", 0, 0)), ["its value in the old place"]),
    ],
)
def test_settings_break_by_their_parameter_and_bits(project, old, new, expected):
    found = reasons(release(project, "", old), release(project, "", new, 2))
    assert len(found) == len(expected), found
    assert all(words in reason for words, reason in zip(expected, found, strict=True))


def test_a_harmless_change_does_not_hide_a_break_under_another_setting(project):
    old = release(project, bus(100, road_type="THIN"), FIRST)
    text = f"if (first == 7) {{ {bus(100, road_type='WEAK')} }} else {{ {bus(100, road_type='WIDE')} }}"
    found = differences(old, release(project, text, FIRST, 2))
    assert [(each.change, bool(each.breaks_saves)) for each in found] == [
        ("THIN -> WIDE", False),
        ("THIN -> WEAK", True),
    ]


def test_a_renamed_type_is_compared_with_its_heir(project):
    new = road('alternative_roadtype_list: ["OLD1"]; construction_cost: 9;', label="NEW1")
    found = differences(release(project, road(label="OLD1")), release(project, new, version=2))
    assert {each.aspect for each in found} == {"label", "alternative_roadtype_list", "construction_cost"}


@pytest.mark.parametrize(
    ("new", "summary"), [("", "3 differences, of which 1 breaks saved games."), (bus(100), "2 differences.")]
)
def test_raising_the_oldest_version_is_no_further_break(project, new, summary):
    project.write("old.grf", release(project, bus(100)))
    project.write("new.grf", release(project, new, version=2, oldest=2))
    lines = project.run("diff", "old.grf", "new.grf").stdout.splitlines()
    assert lines[lines.index(summary) + 1].startswith("Saved games stay on the old release")
