"""The values and messages that only trains, ships and aircraft have."""

import pytest

from nfogen.grf.actions.properties import Properties

from support.sets import actions


def vehicle(feature, properties):
    return f"item(FEAT_{feature}, it) {{ property {{ {properties} }} }}"


@pytest.mark.parametrize(
    ("feature", "text", "wanted"),
    [
        ("TRAINS", "weight: 300 ton;", {0x16: 44, 0x24: 1}),
        ("TRAINS", "track_type: [MONO];", {0x05: 1}),
        ("TRAINS", "track_type: [RAIL, MONO];", {0x34: (0, 1)}),
        ("SHIPS", "speed: 255 nfo;", {0x0B: 255}),
        ("SHIPS", "speed: 256 nfo;", {0x0B: 255, 0x23: 256}),
        ("SHIPS", "canal_speed_fraction: 0.2;", {0x15: 204}),
        ("AIRCRAFT", "speed: 800 mph;", {0x0C: 100}),
        ("AIRCRAFT", "aircraft_type: AIRCRAFT_TYPE_LARGE;", {0x09: 2, 0x0A: 1}),
    ],
)
def test_what_is_stored(project, feature, text, wanted):
    (action,) = actions(project.compile(vehicle(feature, text)).grf, Properties)
    assert {each.number: each.values[0] for each in action.properties} == wanted


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (vehicle("TRAINS", "weight: 70000 ton;"), "from 0 to 65535"),
        (vehicle("TRAINS", "weight: -1;"), "from 0 to 65535"),
        (vehicle("SHIPS", "ocean_speed_fraction: 1.5;"), "from 0 to 1"),
        (vehicle("SHIPS", "power: 5;"), "a ship has no property `power`"),
        (vehicle("AIRCRAFT", "aircraft_type: 1;"), "one of `AIRCRAFT_TYPE_*`"),
        (vehicle("AIRCRAFT", "speed: 4000 km/h;"), "from 0 to 255"),
        ("item(FEAT_AIRCRAFT, it) { graphics { rotr: 1; } }", "`rotor`"),
        ("item(FEAT_AIRCRAFT, it) { graphics { 1; } livery_override(3) { rotor: 1; } }", "cannot be overridden"),
    ],
)
def test_errors(project, text, words):
    (error,) = project.errors(text)
    assert words in f"{error.message} {error.hint}"


def test_a_weight_that_the_game_cuts_is_a_warning(project):
    (warning,) = project.warnings(vehicle("TRAINS", "weight: 1464 ton;"))
    assert "above 1279" in warning.message and "takes 184" in warning.hint


@pytest.mark.parametrize(
    ("text", "release"),
    [(vehicle("TRAINS", "track_type: [RAIL, MONO];"), "15.0"), (vehicle("SHIPS", "speed: 200 km/h;"), "14.0")],
)
def test_a_value_that_needs_a_newer_game(project, text, release):
    (warning,) = project.warnings(text, target="openttd-13")
    assert f"needs OpenTTD {release}" in warning.message
