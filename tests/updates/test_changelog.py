"""The draft of a changelog."""

import json

import pytest

import nfogen

from support.sets import ENGLISH, header, road
from support.updates import TRAM, bus, release, setting, trailer


def draft(project, old, new, old_settings="", new_settings=""):
    project.write("old.grf", release(project, old, old_settings))
    project.write("new.grf", release(project, new, new_settings, 2))
    return nfogen.diff("old.grf", "new.grf", summary=True).summary


def bullets(text):
    """Each item of the draft, after its heading."""
    blocks = [block.splitlines() for block in text.split("### ")[1:]]
    return [f"{lines[0]} {line}" for lines in blocks for line in lines if line.startswith("- ")]


def trams(count, **properties):
    return "".join(bus(100 + number, misc_flags=TRAM, **properties) for number in range(count))


def stop(number, properties=""):
    layout = f"spritelayout plain_{number} {{ ground {{ sprite: 1313; }} }}"
    fields = f'class: "TEST"; name: string(STR_B); {properties}'
    blocks = f"property {{ {fields} }} graphics {{ default: plain_{number}; }}"
    return f"{layout} item(FEAT_ROADSTOPS, stop_{number}, {number}) {{ {blocks} }}"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            trams(6, running_cost_factor=9) + bus(200, misc_flags=TRAM, running_cost_factor=7),
            trams(6, running_cost_factor=5) + bus(200, misc_flags=TRAM, running_cost_factor=5),
            ["Changed - 7 trams: running cost lowered"],
        ),
        (
            trams(3),
            trams(3, speed="110 km/h", length=6, sound_effect=3),
            ["Changed - 3 trams: speed raised from 100 km/h to 110 km/h; sound and length changed"],
        ),
        (
            bus(100),
            bus(100, introduction_date="date(1940, 12, 1)"),
            ["Changed - Road vehicle Avenue: introduction moved earlier from 1950 to 1940"],
        ),
        (bus(100, "cost_factor: 9;"), bus(100, "cost_factor: 5;"), ["Changed - Road vehicle Avenue: price changed"]),
        (bus(100), trailer(100), ["Removed - 1 road vehicle: Avenue"]),
        ("disable_item(FEAT_ROADVEHS, 5);", bus(5, misc_flags=TRAM), ["Added - 1 tram: Avenue"]),
        ("", "disable_item(FEAT_ROADVEHS, 0, 9);", ["Removed - 10 default vehicles"]),
        ("disable_item(FEAT_ROADVEHS, 0, 9);", "", ["Added - 10 default vehicles"]),
        (
            bus(100),
            f"if (climate != CLIMATE_ARCTIC) {{ {bus(100)} }}",
            ["Changed - Road vehicle Avenue: availability changed"],
        ),
        (
            road("name: string(STR_A);"),
            road("name: string(STR_B);", label="BYWY"),
            ["Added - 1 road type: Byway", "Removed - 1 road type: Avenue"],
        ),
        (
            road("name: string(STR_A); speed_limit: 80 km/h;"),
            road("name: string(STR_A); speed_limit: 0;"),
            ["Changed - Road type Avenue: speed limit changed"],
        ),
        (
            stop(0),
            stop(0, "cost_multipliers: [9, 9];") + stop(1),
            ["Added - 1 stop: Byway", "Changed - Stop Byway: costs changed"],
        ),
        ("", "item(FEAT_TRAINS, engine, 200) { property { name: string(STR_A); } }", ["Added - 1 train: Avenue"]),
        ("", "disable_item(FEAT_AIRCRAFT, 0, 2);", ["Removed - 3 default aircraft"]),
        ("", "basecost { PR_BUILD_ROAD: 2; }", ["Changed - The set: prices changed"]),
        (
            "",
            "raw { -1 * 0 00 06 01 01 00 09 01 }",
            ["Changed - More that nfogen cannot describe: Action 0 of FEAT\\_BRIDGES"],
        ),
    ],
)
def test_changes_are_in_players_words(project, old, new, expected):
    assert bullets(draft(project, old, new)) == expected


def test_settings(project):
    found = draft(project, "", "", setting(0, "first"), setting(0, "first", 5) + setting(1, "second"))
    assert bullets(found) == ["Added - 1 setting: second", "Changed - Setting first: default changed"]


def test_translations_share_a_line_and_a_version_in_the_name_is_no_change(project):
    project.write("lang/english.lng", ENGLISH.replace("Test set", "Set 1.9"))
    project.write("old.grf", project.compile(road("name: string(STR_A);")).grf)
    project.write("lang/english.lng", ENGLISH.replace("Test set", "Set 1.10"))
    project.write("lang/german.lng", "##grflangid 0x02\nSTR_A :Allee\nSTR_DESC :Zum Testen\n")
    project.write("lang/brazil.lng", "##grflangid 0x37\nSTR_A :Avenida\n")
    found = nfogen.diff("old.grf", "main.nml", summary=True).summary
    assert bullets(found) == ["Changed - Translations: German and Brazilian Portuguese"]


def test_many_unlike_changes_fit_on_a_screen_and_none_is_dropped(project):
    words = {"power": "power", "weight": "weight", "cost_factor": "price", "vehicle_life": "lifetime"}
    words |= {"loading_speed": "loading speed", "refit_cost": "refit cost", "cargo_capacity": "capacity"}
    words |= {"running_cost_factor": "running cost", "model_life": "years on sale", "length": "length"}
    words |= {"reliability_decay": "reliability", "sound_effect": "sound", "cargo_age_period": "ageing of cargo"}
    units = {"power": "00 hp", "weight": " ton"}

    def fleet(*values):
        changes = [{name: f"{value}{units.get(name, '')}"} for name in words for value in values]
        return "".join(bus(100 + number, **change) for number, change in enumerate(changes))

    found = draft(project, fleet(5, 5), fleet(4, 6))
    assert len(bullets(found)) == 12 and all(word in found for word in words.values())


def test_names_stay_text_in_markdown(project):
    project.write("old.grf", project.compile("").grf)
    project.write("lang/english.lng", ENGLISH.replace("Avenue", "<b>*A*</b> [x](y) @you{}# z"))
    project.write("main.nml", header() + road("name: string(STR_A);"))
    result = project.run("diff", "--summary", "old.grf", "main.nml")
    assert bullets(result.stdout) == [r"Added - 1 road type: \<b\>\*A\*\</b\> \[x\](y) \@you \# z"]
    assert result.exit_code == 1
    assert (
        json.loads(project.run("diff", "--summary", "--json", "old.grf", "main.nml").stdout)["summary"] == result.stdout
    )
