"""The model of a built road vehicle gives the parts and capacities that the game does."""

import nfogen
from nfogen.chains.search import Finder
from nfogen.grf.container import read_container
from nfogen.grf.content import read_contents
from nfogen.loader.features.consists.building import consist_of, formations
from nfogen.loader.features.consists.designs import Designer
from nfogen.loader.features.consists.reader import Moment
from nfogen.loader.features.consists.rows import rows_of
from nfogen.loader.features.consists.states import State
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.targets import TARGETS

from support.linting import write_set
from support.vehicles import SETS, TABLE, bus, switch, trailer, with_parts

ANY_CARGO = {"cargo_allow_refit": "[PASS, MAIL, GOOD, COAL]"}
READS = (
    "position_in_consist + 3 * position_in_consist_from_end + 9 * num_vehs_in_consist",
    "position_in_vehid_chain + 3 * position_in_vehid_chain_from_end + 9 * num_vehs_in_vehid_chain",
    "position_in_articulated_veh + 5 * position_in_articulated_veh_from_end + vehicle_type_id",
    "cargo_type_in_veh + cargo_unit_weight + (cargo_classes & 0xFF) + count_veh_id(110)",
)
SOURCE = (
    TABLE
    + SETS
    + with_parts(110, 110, 111, 112)
    + switch("seats", "vehicle_type_id == 100 ? 0 : 1", f"0: return {READS[0]}; return {' + '.join(READS[1:])};")
    + trailer(110, "cargo_capacity: seats;", **ANY_CARGO)
    + trailer(111, cargo_capacity=0)
    + trailer(112, default_cargo_type="MAIL", cargo_capacity=21, **ANY_CARGO)
    + bus(100, "articulated_part: parts; cargo_capacity: seats;", **ANY_CARGO)
    + bus(101, default_cargo_type="GOOD", cargo_capacity=15, **ANY_CARGO)
)


def capacities(state):
    found = {}
    for position in range(len(state.parts)):
        if amount := state.capacity(position):
            label = state.cargo(position).decode()
            found[label] = found.get(label, 0) + amount
    return found


def test_parts_and_capacities_are_those_of_the_game(project, game):
    grf = nfogen.compile(*write_set(project, {"main.nml": SOURCE})).grf
    loaded = Loader([read_contents(read_container(grf))]).load(Scenario(target=TARGETS[game.target]))
    designs = {each.vehicle.id: each.design for each in Designer(rows_of(1)).designs(loaded, loaded.vehicles)}
    bought = game.vehicles(grf, ids=[100, 101]).by_id
    for number in (100, 101):
        (formation,) = formations(designs[number], Moment.NEW, Finder())
        parts, built = consist_of(designs[number], formation, designs).parts, bought[number]["built"]
        assert [part.vehicle.id for part in parts] == built["parts"]
        assert capacities(State(parts, Moment.NEW)) == built["capacity"]
        assert len(built["refits"]) == 4
        for label, refit in built["refits"].items():
            assert capacities(State(parts, Moment.NEW, label.encode())) == {label: refit["capacity"]}
