"""What diff says about road stops."""

import pytest

from nfogen.compare.sets import compare

from support.loading import changes, compiled, setting, sprite_set
from support.peers import nmlc_build
from support.sets import header

SETS = sprite_set("a", 2) + sprite_set("b", 2, 8) + "spritelayout plain { ground { sprite: 1420; } }\n"


def stop(number=0, properties="", graphics="plain;", label="STOP"):
    blocks = f'property {{ class: "{label}"; {properties} }}' + (f" graphics {{ {graphics} }}" if graphics else "")
    return f"item(FEAT_ROADSTOPS, stop_{number}, {number}) {{ {blocks} }}\n"


def with_layout(fields):
    return SETS + f"spritelayout top {{ ground {{ sprite: 1420; }} {fields} }}" + stop(graphics="purchase: plain; top;")


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("xoffset: 2;", "xoffset: 3;", "building 1: offsets (2, 0, 0) -> (3, 0, 0)"),
        ("xextent: 2;", "xextent: 3;", "building 1: extents (2, 16, 16) -> (3, 16, 16)"),
        ("", "hide_sprite: view == 4;", "sprites on the ground: 1 -> 0, where view is RST_VIEW_DRIVE_THROUGH_X"),
    ],
)
def test_a_layouts_change_is_named(project, old, new, change):
    layouts = (with_layout(f"building {{ sprite: a(0); {each} }}") for each in (old, new))
    assert changes(project, *layouts) == [("graphics", change)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("building { sprite: a(0); }", "building { sprite: a(1); }"),
        ("building { sprite: a(0); xoffset: 3; }", "building { sprite: a(0); xoffset: 3 + (view > 9); }"),
        ("building { sprite: a(0); }", "building { sprite: b(0); hide_sprite: 1; } building { sprite: a(0); }"),
    ],
)
def test_layouts_that_draw_the_same_are_the_same(project, old, new):
    found = compare(compiled(project, with_layout(old)), compiled(project, with_layout(new)))
    assert found.same and not found.uncovered


@pytest.mark.parametrize(
    ("new", "aspect", "breaks"),
    [
        (stop(0), "", True),
        (stop(0) + stop(1, graphics=""), "graphics", True),
        (stop(0) + stop(1, label="WAYP"), "class", True),
        (stop(0) + stop(1, label="OTHR"), "class", False),
        (stop(0) + stop(1, "availability_type: 0;"), "availability_type", False),
        (stop(1) + stop(0), "order in the build menu", False),
        (stop(0) + stop(1, "classname: string(STR_A);"), "classname", False),
        (stop(0) + stop(1) + stop(2), "", False),
    ],
)
def test_which_changes_break_saved_games(project, new, aspect, breaks):
    (found,) = compare(compiled(project, SETS + stop(0) + stop(1)), compiled(project, SETS + new)).differences
    assert (found.aspect, bool(found.breaks_saves)) == (aspect, breaks)


def test_the_first_default_counts_even_behind_a_setting(project):
    first = "spritelayout early { ground { sprite: @; } } if (n == 37) { " + stop(graphics="early;") + " }"
    old, new = (SETS + first.replace("@", sprite) + stop() for sprite in "12")
    (found, _) = changes(project, old, new, setting("n", 99))
    assert found == ("graphics", "the ground: base sprite 1 -> base sprite 2", "setting 0 is 37")


def test_a_default_that_is_spelled_out_and_another_table_are_no_difference(project):
    old = "cargotable { PASS, MAIL }" + SETS + stop(0, "cargo_random_triggers: bitmask(MAIL);")
    new = "cargotable { MAIL, PASS }" + SETS + stop(0, "cargo_random_triggers: bitmask(MAIL); animation_speed: 2;")
    assert changes(project, old, new) == []


def test_nmlcs_build_is_the_same_as_ours(project):
    fields = (
        "building { sprite: a(view & 1); xoffset: n; hide_sprite: town_zone < 2; } childsprite { sprite: 900 + n; }"
    )
    text, settings = with_layout(fields), setting("n", 9)
    project.write("theirs.grf", nmlc_build(project.write("main.nml", header(settings) + text)))
    done = project.run("diff", "--strict", "theirs.grf", "main.nml")
    assert (done.exit_code, done.stdout.splitlines()[0]) == (0, "The sets behave the same.")
