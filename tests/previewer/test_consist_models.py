"""The page builds a vehicle for the reader's choices, and lint for all choices at once. The two must agree."""

import pytest

from nfogen.api.inputs import read_input
from nfogen.chains.formulas import domains_in, values_under
from nfogen.chains.search import Finder
from nfogen.chains.variables import LAST_GLOBAL, SELF
from nfogen.compiler.options import Options
from nfogen.loader.features.consists.building import consist_of, formations
from nfogen.loader.features.consists.designs import Designer
from nfogen.loader.features.consists.reader import Moment
from nfogen.loader.features.consists.rows import rows_of
from nfogen.loader.features.consists.states import Guess, State
from nfogen.loader.stages import Loader
from nfogen.spec.features import FeatureId

from support import fleet_set
from support.fleet_set import switch, vehicle
from support.sets import Project

YEAR, COLOURS, BITS = 1971, (4, 6), 0x1234
DIRECTION, TRACK = 3, 1  # South-east, and its lane.
# Variable 0x61, the random bits and the registers are part of following a chain, which test_selection.py compares.
VARIABLES = [number for number in range(LAST_GLOBAL + 1, 0x100) if number not in (0x5F, 0x61, *range(0x7B, 0x80))]
ARGUMENT = fleet_set.TRAILER
MORE_VEHICLES = "".join(
    (
        switch("texts", "cargo_subtype", "0: string(STR_A); 1..2: string(STR_B); 3: string(STR_BUS); 0x400;"),
        switch("others", "cargo_subtype", "0: string(STR_A); 1: string(STR_LONG); 2..4: string(STR_BUS); 0x400;"),
        switch("seats", "cargo_subtype", "0: CB_FAILED; return 7 + cargo_subtype + cargo_unit_weight;"),
        switch("train", "extra_callback_info1", "1: 121; 2: 122; 3: 123; CB_RESULT_NO_MORE_ARTICULATED_PARTS;"),
        switch("dated", "build_year", "0..1970: CB_RESULT_NO_MORE_ARTICULATED_PARTS; train;"),
        vehicle(
            120,
            {"cargo_allow_refit": "[PASS, MAIL, COAL]"},
            "default: s0; articulated_part: dated; cargo_subtype_text: texts; cargo_capacity: seats;",
        ),
        vehicle(121, {"climates_available": 0, "cargo_capacity": 0}, "default: s0;"),
        vehicle(
            122,
            {"climates_available": 0, "cargo_allow_refit": "[PASS, COAL]"},
            "default: s0; cargo_subtype_text: others;",
        ),
        vehicle(
            123,
            {"climates_available": 0, "default_cargo_type": "GOOD", "cargo_allow_refit": "[GOOD, MAIL]"}
            | {"misc_flags": "bitmask(5)"},
            "default: s0;",
        ),
    )
)

_BUILD = """(numbers, argument, bits, direction) => fleetOf(chosenWorld()).sold.map((model) => {
    const read = (subject) => numbers.map((number) => subject.variable(number, argument, subject.model))
        .map((value) => (value === undefined ? null : value >>> 0));
    const refitted = (cargo, subtype) => {
        const consist = new Consist(model, bits);
        if (cargo) consist.refit(cargo, subtype);
        consist.direction = FACING_WEST;
        const fresh = consist.parts.map(read);
        Object.assign(consist, { activity: ACTIVITIES.driving, direction }).fill(50);
        const { parts, maxSpeed, allowedSpeed } = consist;
        const loads = parts.map((part) => part.amount);
        return { cargo: cargo?.label ?? null, subtype, maxSpeed, allowedSpeed, loads, fresh, driving: parts.map(read) };
    };
    const usual = new Consist(model, bits);
    const isOffered = (cargo) => !cargo.isForeign && usual.parts.some((part) => part.refitsTo(cargo));
    const refits = usual.cargoes.filter(isOffered);
    const subtypes = (cargo) => [...new Set([0, ...usual.subtypes(cargo).map(([number]) => number)])];
    return {
        id: model.id,
        parts: usual.parts.map((part) => part.model.id),
        listed: model.figures.parts.map((part) => [part.id, part.capacityOf(part)]),
        listedVariables: read(model),
        subtypes: Object.fromEntries(refits.map((cargo) => [cargo.label, subtypes(cargo)])),
        builds: [refitted(null, 0), ...refits.flatMap((cargo) => subtypes(cargo).map((each) => refitted(cargo, each)))],
    };
})"""


@pytest.fixture(scope="module")
def both(_chromium, page, tmp_path_factory):
    """What the page makes of each vehicle on sale, and the designs that lint has by their IDs."""
    project = Project(tmp_path_factory.mktemp("models"))
    fleet_set.write(project)
    project.write("main.nml", fleet_set.SOURCE + MORE_VEHICLES)
    _chromium.open(page(project.source), f"vehicles&year={YEAR}&colour1={COLOURS[0]}&colour2={COLOURS[1]}")
    game = Loader([read_input(project.source, Options()).contents]).load()
    designs = {
        each.vehicle.id: each.design for each in Designer(rows_of(FeatureId.ROADVEHS)).designs(game, game.vehicles)
    }
    return _chromium.call(_BUILD, VARIABLES, ARGUMENT, BITS, DIRECTION), designs


def chosen(build=None):
    """The page's choices, as values of the model's unknowns. The others have their usual values."""
    colours = {(f"colour {n}", is_later): each for n, each in enumerate(COLOURS, 1) for is_later in (False, True)}
    state = {"build year": YEAR, "year": YEAR, "direction": DIRECTION, (0xE2, True): TRACK} | colours
    if build:
        state |= {("load", position): load for position, load in enumerate(build["loads"])}
        state |= {"subtype": build["subtype"], "speed": build["allowedSpeed"]}
    return state


def value(formula, build=None):
    return values_under(chosen(build), formula)[0]


def parts_of(designs, number, moment):
    (formation,) = (each for each in formations(designs[number], moment, Finder()) if value(each.condition))
    return consist_of(designs[number], formation, designs).parts


def disagreements(state, position, shown, build=None):
    """The variables that only one side has, or whose values differ. The model may leave a value open."""
    design = state.parts[position]
    situation = design.frame.situations[state.moment is Moment.PURCHASE_LIST]
    for number, on_page in zip(VARIABLES, shown, strict=True):
        modelled = state.variable(position, number, [ARGUMENT], design) if situation.has(SELF, number) else None
        is_open = modelled is not None and any(isinstance(each.name, Guess) for each in domains_in(modelled))
        found = modelled if modelled is None or is_open else value(modelled, build)
        if on_page is None if is_open else found != on_page:
            yield state.moment.name, design.vehicle.id, hex(number), on_page, found


def test_parts_and_the_purchase_list(both):
    vehicles, designs = both
    assert [120, 121, 122, 123] in [each["parts"] for each in vehicles]
    for each in vehicles:
        assert [part.vehicle.id for part in parts_of(designs, each["id"], Moment.NEW)] == each["parts"]
        listed = State(parts_of(designs, each["id"], Moment.PURCHASE_LIST), Moment.PURCHASE_LIST)
        assert [[part.vehicle.id, value(listed.capacity(n))] for n, part in enumerate(listed.parts)] == each["listed"]
        assert list(disagreements(listed, 0, each["listedVariables"])) == []


def test_refits_and_subtypes(both):
    vehicles, designs = both
    assert vehicles[-1]["subtypes"] == {"PASS": [0, 3], "COAL": [0, 3], "MAIL": [0, 1, 3], "GOOD": [0]}
    for each in vehicles:
        parts = parts_of(designs, each["id"], Moment.NEW)
        refits = {label for part in parts if part.frame.carries for label in part.vehicle.carried.refits}
        offered = {label.decode(): State(parts, Moment.NEW, label).subtypes for label in refits}
        assert {label: [n for n in found if value(found[n])] for label, found in offered.items()} == each["subtypes"]


def test_every_variable_of_every_part_after_each_refit(both):
    vehicles, designs = both
    found = set()
    for each in vehicles:
        parts = parts_of(designs, each["id"], Moment.NEW)
        for build in each["builds"]:
            for moment, shown in ((Moment.NEW, build["fresh"]), (Moment.LATER, build["driving"])):
                state = State(parts, moment, build["cargo"] and build["cargo"].encode())
                assert value(state.top_speed(), build) == build["maxSpeed"], each["id"]
                found.update(
                    wrong for n, values in enumerate(shown) for wrong in disagreements(state, n, values, build)
                )
    assert sorted(found, key=str) == []
