"""Which updates `release` refuses, and `diff --fail-on breaking` fails on."""

import json
from pathlib import Path

import pytest

import nfogen

from support.sets import road
from support.updates import UPDATES, bus, harmed_in, release, releases

CANAL = "raw { -1 * 0 00 05 01 01 00 09 01 }"
TRAIN = "item(FEAT_TRAINS, engine, 200) { property { name: string(STR_A); length: 8; } }"


@pytest.fixture(autouse=True)
def no_lint(project):
    project.write("nfogen.toml", "[lint]\nselect = []\n")


def checked(project, old, new):
    return nfogen.release(project.write("new.grf", new), previous=project.write("old.grf", old))


def test_release_refuses_what_harms_the_real_game(project, game):
    """It refuses for the sake of either game, and 13 is harmed by all that harms 15."""
    harmed = harmed_in(project, game, *releases(project, *UPDATES.values()))
    made = {name: checked(project, *releases(project, update)) for name, update in UPDATES.items()}
    refused = {name for name, each in made.items() if each.archive is None}
    only_in_13 = {name for name in refused if "before OpenTTD 15" in str(made[name].diagnostics)}
    assert harmed == (refused if game.version == 13 else refused - only_in_13)
    assert len(refused) >= 15 and len(made) - len(refused) >= 15
    assert all(each.saved_games == ("broken" if name in refused else "safe") for name, each in made.items())


@pytest.mark.parametrize(
    ("text", "version", "oldest", "refused", "saved_games", "diff_code"),
    [
        (bus(100), 2, 2, False, "safe", 0),
        (bus(100, speed="50 km/h"), 2, 2, True, "safe", 0),
        (bus(100, speed="50 km/h"), 3, 2, False, "safe", 0),
        (bus(100), 1, 1, True, "broken", 1),
        ("", 3, 2, True, "broken", 1),
        ("", 3, 3, False, "kept-out", 0),
        (bus(100) + CANAL, 3, 2, False, "unknown", 2),
        (CANAL, 3, 2, True, "broken", 1),
        (bus(100) + CANAL, 3, 3, False, "kept-out", 0),
        (bus(100) + CANAL, 2, 2, True, "unknown", 2),
    ],
)
def test_versions_and_breaks(project, text, version, oldest, refused, saved_games, diff_code):
    project.write("old.grf", release(project, bus(100), version=2, oldest=2))
    release(project, text, version=version, oldest=oldest)
    result = project.run("release", "main.nml", "--previous", "old.grf", "--json")
    facts = json.loads(result.stdout)
    assert (result.exit_code, facts["saved_games"], Path("release").exists()) == (refused, saved_games, not refused)
    assert ("can be updated to this release." in facts["changelog"]) == (saved_games == "safe")
    assert any("cannot judge" in each for each in facts["not_checked"]) == ("raw" in text)
    assert project.run("diff", "--fail-on", "breaking", "old.grf", "main.nml").exit_code == diff_code
    assert project.run("release", "main.nml", "--previous", "old.grf", "--force").exit_code == 0


def test_the_refusal_names_the_change_the_harm_and_the_line(project):
    project.write("old.grf", release(project, road(label="GONE"), version=4))
    release(project, "", version=4)
    project.write("main.nml", project.source.read_text().replace(" version", "\nversion").replace(" min_", "\nmin_"))
    version, harm = (each for each in nfogen.release("main.nml", previous="old.grf").diagnostics[:2])
    assert (version.location.line, version.hint) == (2, "Set `version: 5;`.")
    assert harm.location.line == 3 and harm.hint.startswith("Set `version: 5;` and `min_compatible_version: 5;`")
    assert [each.message for each in harm.related] == [
        "road type GONE: removed. For players: its tiles and vehicles in saved games become another type"
    ]


@pytest.mark.parametrize(
    ("new", "saved_games"),
    [("", "unknown"), (TRAIN.replace("length: 8", "length: 4"), "unknown"), (TRAIN.replace("STR_A", "STR_B"), "safe")],
)
def test_a_feature_without_rules_for_saved_games_is_not_called_safe(project, new, saved_games):
    made = checked(project, release(project, TRAIN), release(project, new, version=2))
    is_unknown = saved_games == "unknown"
    assert (made.saved_games, "train 200" in made.not_checked[0]) == (saved_games, is_unknown)
    result = project.run("diff", "--fail-on", "breaking", "old.grf", "new.grf")
    assert (result.exit_code, "not fully checked" in result.stdout) == (2 if is_unknown else 0, is_unknown)


def test_another_grf_id_is_refused(project):
    old = release(project, "")
    made = checked(project, old, release(project, "", version=2).replace(b"TS\1\1", b"TS\1\2"))
    assert made.archive is None and made.diagnostics[0].hint.startswith(r'For an update, set `grfid: "TS\01\01";`')


def test_letting_older_games_in_again_is_a_warning(project):
    made = checked(project, release(project, "", version=3, oldest=3), release(project, "", version=4, oldest=1))
    assert made.archive and made.diagnostics[0].hint == "Set `min_compatible_version: 3;` again."
    assert "games saved with a version below 3" in made.not_checked


def test_the_same_file_again_is_a_warning_about_its_checksum(project):
    made = checked(project, release(project, ""), release(project, ""))
    assert made.archive and any("each checksum only once" in each.message for each in made.diagnostics)


def test_without_a_previous_release_nothing_is_said_to_be_safe(project):
    release(project, "")
    made = nfogen.release("main.nml")
    assert (made.saved_games, made.changelog) == (None, None) and "no previous release" in made.not_checked[0]


def test_a_sampled_update_is_not_safe(project, monkeypatch):
    monkeypatch.setattr("nfogen.compare.sets.MAX_SCENARIOS", 1)
    old = release(project, f"if (param[0] == 7) {{ {bus(100)} }}")
    made = checked(project, old, release(project, f"if (param[0] == 8) {{ {bus(100)} }}", version=2))
    assert made.saved_games == "unknown" and "only some were tried" in made.not_checked[0]
    assert "may break saved games" in made.diagnostics[0].message and "Perhaps more" in made.changelog
    flags = ["diff", "--fail-on", "breaking", "old.grf", "new.grf"]
    assert (project.run(*flags).exit_code, project.run(*flags, "--strict").exit_code) == (0, 2)
