"""What diff says about how much it covered."""

import json

import pytest

from nfogen.chains import search
from nfogen.compare.sets import compare

from support.loading import IDENTITY, compiled, records, setting, sprite_set
from support.sets import header, road

WIDE = setting("n", 1_000_000)
SAME = "The sets behave the same.\nCompared in {}. Nothing was sampled.\n"


def run(project, old, new, *flags, settings=WIDE):
    project.write("old.nml", header(settings) + old)
    project.write("new.nml", header(settings) + new)
    return project.run("diff", *flags, "old.nml", "new.nml")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (road("sort_order: n * 2;"), road("sort_order: n + n;")),
        (f"if (n > 5) {{ {road()} }}", f"if (n <= 5) {{ }} else {{ {road()} }}"),
        (f"if (year_loaded >= 1950) {{ {road()} }}", f"if (date_loaded >= date(1950, 1, 1)) {{ {road()} }}"),
    ],
)
def test_other_code_for_the_same_is_proved_without_trying_values(project, old, new):
    done = run(project, old, new, "--strict")
    assert (done.exit_code, done.stdout) == (0, SAME.format("1 scenario"))


def test_sounds_behind_a_fatal_error_and_truth_values_are_no_obstacle(project):
    project.write("horn.wav", b"RIFF")
    start = 'if (!dynamic_engines) { error(FATAL, USED_WITH, "x"); exit; }'
    bus = 'item(FEAT_ROADVEHS, bus) { property { sound_effect: sound("horn.wav"); cost_factor: @; } }'
    forms = ('param["OTHR", 0] == 1 || param["OTHR", 1] == 2', '!(param["OTHR", 1] != 2 && param["OTHR", 0] != 1)')
    done = run(project, *(start + bus.replace("@", each) for each in forms), "--strict")
    assert (done.exit_code, done.stdout) == (0, SAME.format("1 scenario"))


def test_a_default_that_is_spelled_out_is_tried_at_every_value_that_matters(project):
    done = run(project, road(), road() + f"if (n == 77) {{ {road('speed_limit: 0;')} }}", "--strict")
    assert done.exit_code == 0 and done.stdout.startswith("The sets behave the same.")


def test_a_spent_budget_is_named(project):
    old, new = road(), road() + f"if (n == 77) {{ {road('speed_limit: 9;')} }}"
    assert run(project, old, new).exit_code == 1
    done = run(project, old, new, "--budget", "1")
    assert done.exit_code == 0
    assert done.stdout == "No difference was found.\nCompared in 1 scenario. Sampled, not covered: setting 0.\n"
    assert run(project, old, new, "--budget", "1", "--strict").exit_code == 2
    facts = json.loads(run(project, old, new, "--budget", "1", "--strict", "--json").stdout)
    assert (facts["verdict"], facts["sampled"]) == ("same", ["setting 0"])


def test_a_sprite_without_bounds_is_sampled_and_said_to_be(project):
    text = 'spritelayout top { ground { sprite: param[9] + @; } } item(FEAT_OBJECTS, o) { property { class: "TEST"; }'
    done = run(
        project, *(text.replace("@", each) + "graphics { top; } }" for each in ("n * 2", "n + n")), "--budget", 9
    )
    assert done.stdout.startswith("No difference was found.") and "that patches change" in done.stdout


def test_a_long_loop_is_sampled_and_said_to_be(project):
    loop = "i = 0; while (i < n) { i = i + 1; }"
    settings = setting("n", 2000)

    def compared(*forms):
        return run(project, *(loop + road(f"sort_order: {each};") for each in forms), "--budget", 9, settings=settings)

    done = compared("i & 1", "i % 2")
    assert done.stdout.startswith("No difference was found.") and "a long loop" in done.stdout
    assert compared("i", "i / 2").exit_code == 1


@pytest.mark.parametrize(("limit", "steps"), [("MAX_EFFORT", 10), ("MAX_TOTAL_EFFORT", 0)])
def test_a_question_that_is_too_hard_is_not_taken_for_a_no(project, monkeypatch, limit, steps):
    monkeypatch.setattr(search, limit, steps)
    chain = "switch(FEAT_ROADTYPES, SELF, top, {}) {{ 0..9: a; b; }}" + road(graphics="underlay: top;").replace(
        "{", "{{"
    ).replace("}", "}}")
    sets = sprite_set("a") + sprite_set("b", x=8)
    forms = "build_date % 97", "build_date - build_date / 97 * 97"
    found = compare(*(compiled(project, sets + chain.format(each)) for each in forms))
    assert found.same and found.sampled
    assert found.uncovered[-1] == "the variables that switches compute with (road type AVNU: underlay)"


def test_what_only_players_of_other_languages_load_is_compared():
    stop_english_in_arctic = ("09 83 01 03 01 01", "0B 03 01 03")
    old, new = (
        records(IDENTITY, *stop_english_in_arctic, "09 83 01 03 01 00", f"00 01 01 01 05 11 {cost}")
        for cost in ("10", "11")
    )
    (found,) = compare(old, new).differences
    assert found.aspect == "cost_factor" and "the climate is arctic" in found.when
