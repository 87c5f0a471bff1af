"""Which cargoes a vehicle gets, and so whether it is sold, as the real game has it."""

import random

import pytest

from nfogen.grf.actions import build_action
from nfogen.grf.actions.properties import Properties, PropertyValues
from nfogen.grf.actions.texts import Identity, Strings
from nfogen.grf.container import read_container
from nfogen.grf.content import count_record, read_contents, write_contents
from nfogen.loader.scenarios.inputs import CLIMATE, Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.originals import CARGOES, CLIMATES
from nfogen.spec.targets import TARGETS

BASICS = {0x04: 0xFF, 0x06: 0x0F, 0x08: 100, 0x0F: 10, 0x13: 10, 0x14: 10, 0x1F: 700_000}
CLASSES = (0, 1, 2, 3, 4, 5, 6, 7, 13, 14)
BUS = "climates_available: ALL_CLIMATES; speed: 50 km/h; power: 90 hp; weight: 4 ton; cargo_capacity: 9;"
BUS += "name: string(STR_A); introduction_date: date(1950, 1, 1);"


def ours(grf, target, climate):
    scenario = Scenario({CLIMATE: CLIMATES.index(climate)}, TARGETS[target])
    vehicles = Loader([read_contents(read_container(grf))]).load(scenario).vehicles
    return {each.id: each.carried for each in vehicles if not each.absence}


def check_against_game(game, grf, climate="temperate"):
    """Returns the vehicles that are sold, each with its default cargo and the others that it refits to."""
    built = {number: each["built"] for number, each in game.vehicles(grf, climate=climate).by_id.items()}
    theirs = {number: (*each["capacity"], each["refits"].keys() - each["capacity"]) for number, each in built.items()}
    found = {
        number: (each.default.decode(), {label.decode() for label in each.refits - {each.default}})
        for number, each in ours(grf, game.target, climate).items()
    }
    assert found == theirs
    return found


def cargo_properties(rng, version):
    def classes(count):
        return sum(1 << bit for bit in rng.sample(CLASSES, rng.randrange(count)))

    def indices():
        return tuple(rng.sample(range(14), rng.randrange(4)))

    values = {0x10: rng.choice((0xFF, *range(14))), 0x16: rng.getrandbits(14) & rng.getrandbits(14), 0x1D: classes(4)}
    values |= {0x1E: classes(3), 0x24: indices(), 0x25: indices()} | ({0x29: classes(2)} if version >= 15 else {})
    return {number: value for number, value in values.items() if rng.random() < 0.35}


def generated_grf(rng, version, format_version, has_table):
    actions = [Identity(format_version, b"GEN0", b"Cargoes", b"")]
    if has_table:
        labels = tuple(rng.sample([each.label for each in CARGOES], 12))
        actions.append(Properties(0x08, 0, len(labels), (PropertyValues(0x09, labels),)))
    for number in (*range(0, 88, 3), *range(100, 134)):
        values = BASICS | (cargo_properties(rng, version) if number >= 100 or rng.random() < 0.2 else {})
        actions.append(Properties(0x01, number, 1, tuple(PropertyValues(n, (value,)) for n, value in values.items())))
        actions.append(Strings(0x01, 0x7F, False, number, (b"Truck",)))
    return write_contents([count_record(len(actions)), *map(build_action, actions)])


@pytest.mark.parametrize(
    ("climate", "format_version", "has_table"), [("temperate", 8, True), ("tropic", 7, False), ("arctic", 6, True)]
)
def test_generated_vehicles_carry_what_they_do_in_the_game(game, climate, format_version, has_table):
    grf = generated_grf(random.Random(climate), game.version, format_version, has_table)
    assert 20 < len(check_against_game(game, grf, climate)) < 64


def test_the_refit_callback_counts_from_15_on(project, game_15):
    answers = {
        100: ("refittable_cargo_classes: bitmask(CC_PASSENGERS);", "return 1"),
        101: ("refittable_cargo_classes: bitmask(CC_PASSENGERS);", "return 2"),
        102: ("default_cargo_type: TOYS;", "return extra_callback_info2 == COAL"),
        103: ("refittable_cargo_classes: bitmask(CC_BULK);", "return hasbit(extra_callback_info1, CC_POTABLE) ? 0 : 2"),
        104: ("", "return 2"),
        105: ("default_cargo_type: COAL;", "return vehicle_type_id == 105 && cargo_type_in_veh == COAL"),
        106: ("default_cargo_type: COAL;", "lacking"),
    }
    text = "cargotable { PASS, COAL, TOYS } switch(FEAT_ROADVEHS, SELF, lacking, grfid) { 1: return 1; return 0; }"
    for number, (properties, answer) in answers.items():
        graphics = f"graphics {{ refit: {answer}; }}"
        text += f"item(FEAT_ROADVEHS, bus_{number}, {number}) {{ property {{ {BUS} {properties} }} {graphics} }}"
    grf = project.compile(text).grf
    sold = check_against_game(game_15, grf)
    assert sold.keys() == answers.keys() - {101, 104}
    assert (sold[102], sold[103]) == (("COAL", set()), ("GRAI", set()))
    assert [len(others) for _, others in map(sold.get, (100, 105, 106))] == [10, 10, 10]
    assert ours(grf, "openttd-14", "temperate").keys() == answers.keys() - {102}
