"""A GRF that is loaded for all scenarios at once must do, in each scenario, what loading it there does."""

from random import Random

import pytest

from nfogen.chains.formulas import domains_in, values_under
from nfogen.chains.search import Finder
from nfogen.grf.actions import build_action
from nfogen.grf.actions.control import Assign, Label, Patch, PatchField, Skip
from nfogen.grf.actions.properties import Properties
from nfogen.loader.game import Stage, Status
from nfogen.loader.scenarios.inputs import Scenario
from nfogen.loader.stages import Loader
from nfogen.loader.symbolic.guards import Guards
from nfogen.loader.symbolic.inputs import Inputs
from nfogen.loader.symbolic.run import trace

from support.loading import IDENTITY, records

SOURCES = (0, 1, 2, 3, 3, 4, 0xFF, 0xFF, 0x83, 0x84, 0x86, 0x92, 0x9E, 0xA1, 0xA3, 0xA4)
NUMBERS = (0, 1, 1, 2, 3, 0x101, 2000, 0xFFFFFFFF)
OTHER, OWN, LABEL, COAL = (int.from_bytes(each, "little") for each in (b"OTHR", b"TS\1\1", b"AAAA", b"COAL"))


def step(rng):
    """A few records of load-time code, or a definition that shows what it did."""
    size, skipped = rng.choice((1, 2, 4)), rng.choice((1, 2, 4, 0x20, 0x21))
    number, target = rng.choice(NUMBERS), rng.choice((1, 2, 3, 4, 0x9E))
    patch = Patch((PatchField(rng.randrange(5), rng.choice((1, 2)), 6, rng.random() < 0.3),))
    kinds = [
        [
            Assign(
                target,
                rng.randrange(14),
                *rng.choices(SOURCES, k=2),
                number,
                rng.random() < 0.2,
            )
        ],
        [Assign(3, 0, rng.choice((0x0B, 0x0E, 0x13)), 0xFE, 0xFFFF), Assign(4, 0, 1, 0xFE, rng.choice((OTHER, OWN)))],
        [Assign(2, 0, 0, 0xFE, 0x000308FF)],
        [Skip(rng.choice((7, 9)), rng.choice(SOURCES), size, rng.randrange(6), number & 0xFF, None, skipped)],
        [Skip(9, 0x88, 4, rng.randrange(6, 11), rng.choice((OTHER, OWN)), None, skipped)],
        [
            Skip(
                9,
                0x83,
                4,
                rng.randrange(0x0B, 0x13),
                rng.choice((LABEL, COAL)),
                None,
                skipped,
            )
        ],
        [Skip(9, 0x85, 1, rng.randrange(2), rng.choice((0x0D, 0x0F, 0x81)), None, skipped)],
        [patch, Assign(3, 1, 3, 0xFF, 5)],
        [Assign(70, 7, 0, 0xFF, 3), Patch((PatchField(70, 1, 3),)), Assign(2, 0, 0, 0, None)],
        [patch, "00 01 01 01 05 22 3412"],
        [f"00 01 01 01 05 11 {rng.randrange(256):02x}"],
        ["00 12 01 01 05 08 41414141"],
        [f"0B {rng.choice(('03', '01', '01', '01'))} 7F 03"],
    ]
    return rng.choices(kinds, (6, 1, 1, 6, 1, 1, 1, 1, 1, 3, 3, 1, 1))[0]


def program(rng):
    actions = [*(each for _ in range(18) for each in step(rng)), Label(0x20), *step(rng), Label(0x20), Label(0x21)]
    return records(IDENTITY, *(each if isinstance(each, str) else build_action(each) for each in actions))


def some_state(rng, formulas):
    likely = (0, 0, 1, 2, 3, 1950)
    return {
        domain.name: rng.choice([value for value in likely if value in domain.values] + [rng.choice(domain.values)])
        for domain in domains_in(*formulas)
        if rng.random() < 0.6 and domain.values[0] != 0x120  # Older releases read other records.
    }


@pytest.mark.parametrize("seed", range(4))
def test_both_ways_of_loading_agree(seed):
    rng, active = Random(seed), 0
    for _ in range(25):
        loader = Loader([program(rng)])
        inputs = Inputs([loader.programs[0].header], Scenario())
        traced = trace(loader.programs[0], inputs, Finder(), Guards())
        events = [e for e in traced.events if e.stage is Stage.ACTIVATION and isinstance(e.action, Properties)]
        events = [event for event in events if event.action.feature == 1]
        values = [event.action.properties[0].values[0] for event in events]
        parameters = [traced.fixed[0x7F, number] for number in range(5)]
        conditions = [event.when for event in events]
        for _ in range(6):
            state = some_state(rng, [traced.stopped, *conditions, *values, *parameters])
            (grf,) = loader.load(inputs.scenario(state)).grfs
            if values_under(state, traced.stopped) == [1] or grf.status is not Status.ACTIVE:
                assert values_under(state, traced.stopped) == [grf.status is not Status.ACTIVE] or grf.stop.value
                continue
            active += 1
            acted = zip(events, values_under(state, *conditions), values_under(state, *values), strict=True)
            given = [(each.place.entry, each.stored) for each in grf.given[Stage.ACTIVATION] if each.feature == 1]
            assert [(event.entry, value) for event, runs, value in acted if runs] == given
            assert values_under(state, *parameters) == [grf.parameter(number) for number in range(5)]
    assert active > 60
