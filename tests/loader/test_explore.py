from nfogen.loader.game import Status
from nfogen.loader.scenarios.explore import Explorer
from nfogen.loader.scenarios.inputs import CLIMATE, YEAR, Scenario

from support.loading import loaded, setting
from support.sets import road


def explore(project, text, settings="", budget=100, base=None):
    explorer = Explorer([loaded(project, text, settings)], base or Scenario(), budget)
    return explorer, [game for (game,) in explorer.games()]


def speeds(games, label=b"AVNU"):
    return {game.types[label].numbers["speed_limit"] for game in games if label in game.types}


def test_settings_that_change_nothing_cost_nothing(project):
    explorer, games = explore(project, road(), setting("unused", 9))
    assert (len(games), explorer.covered) == (1, True)


def test_settings_that_never_meet_vary_side_by_side(project):
    text = "".join(road(f"speed_limit: s{n} nfo;", label=f"RD0{n}") for n in range(8))
    explorer, games = explore(project, text, "".join(setting(f"s{n}", 4) for n in range(8)))
    assert (len(games), explorer.covered) == (5, True)
    assert all(speeds(games, b"RD0%d" % n) == set(range(5)) for n in range(8))


def test_settings_that_meet_are_tried_in_every_combination(project):
    inner = (
        f"if (climate == CLIMATE_TROPIC && traffic_side == TRAFFIC_SIDE_LEFT) {{ {road('speed_limit: (b + 1) nfo;')} }}"
    )
    explorer, games = explore(project, f"if (a == 2) {{ {inner} }}", setting("a", 2) + setting("b", 1))
    assert (speeds(games), explorer.covered) == ({1, 2}, True)


def test_a_fatal_value_does_not_hide_the_others(project):
    text = "if (a == 1) { error(FATAL, string(STR_A)); }" + road("speed_limit: b nfo;")
    explorer, games = explore(project, text, setting("a", 1) + setting("b", 5))
    active = [game for game in games if game.grfs[0].status is Status.ACTIVE]
    assert (len(games) - len(active), speeds(active), explorer.covered) == (1, set(range(6)), True)


def test_wide_settings_and_years_are_sampled_around_their_constants(project):
    text = f"if (wide == 777) {{ {road()} }} if (year_loaded == 1873) {{ {road(label='OLDR')} }}"
    explorer, games = explore(project, text, setting("wide", 100000))
    assert {b"AVNU", b"OLDR"} <= {label for game in games for label in game.types}
    assert YEAR in explorer.sampled and not explorer.covered


def test_the_budget_and_the_base_hold(project):
    text = road("speed_limit: (a + climate * 100) nfo;")
    explorer, games = explore(project, text, setting("a", 9), budget=4, base=Scenario({CLIMATE: 1}))
    assert (len(games), explorer.covered) == (4, False)
    assert {speed // 100 for speed in speeds(games)} == {1}


def test_a_wide_setting_meets_every_other_value_at_its_ends(project):
    text = road("speed_limit: (wide + a * 1000) nfo;") + f"if (wide == 77) {{ {road(label='RARE')} }}"
    _, games = explore(project, text, setting("wide", 500, 80) + setting("a", 3))
    assert speeds(games) >= {wide + a * 1000 for wide in (0, 80, 500) for a in range(4)}
    assert any(b"RARE" in game.types for game in games)


def test_settings_in_different_results_of_a_switch_vary_side_by_side(project):
    text = "item(FEAT_ROADVEHS, bus) { graphics { cost_factor: return 7 * a; running_cost_factor: return 9 * b; } }"
    explorer, games = explore(project, text, setting("a", 4) + setting("b", 4))
    assert (len(games), explorer.covered) == (5, True)
    assert all({game.grfs[0].settings[number] for game in games} == set(range(5)) for number in (0, 1))
