"""A load that reuses the work of earlier ones must give the game that running each record gives."""

from dataclasses import is_dataclass
from random import Random

import pytest

from nfogen.chains.nodes import Choice, Layout, Loads, SpriteSet, UnreadGroup
from nfogen.grf.actions import build_action
from nfogen.grf.actions.control import Assign, Label, Patch, PatchField, Skip
from nfogen.loader.batches import Batches, Calculation, GroupBatch
from nfogen.loader.features.byrows import ByRows
from nfogen.loader.features.roadvehs import RoadVehicles
from nfogen.loader.game import GivenValue, Status
from nfogen.loader.scenarios.inputs import CLIMATE, RELEASE, RELEASES, Factor, Input, Scenario
from nfogen.loader.stages import Loader, PlainRuns
from nfogen.spec.rows import Feature, Property
from nfogen.spec.targets import Target

from support.loading import IDENTITY, records

TRAINS, ROADVEHS, OBJECTS, ROADSTOPS = 0x00, 0x01, 0x0F, 0x14
NUMBERS = (0, 1, 2, 3, 0x100, 0x8000, 0x12345)
LEFT_OUT = ("models", "header", "read_strings")


def assignment(rng):
    left, right = rng.choices((0, 1, 2, 3, 4, 0xFF, 0x83, 0x84), (3, 3, 3, 3, 3, 6, 1, 1), k=2)
    operation = rng.choice((0, 1, 2, 3, 7, 8, 8, 13))
    return Assign(rng.choice((2, 3, 4)), operation, left, right, rng.choice(NUMBERS), rng.random() < 0.1)


def group(rng, feature):
    first, second, own = (f"{rng.randrange(4):02x}" for _ in range(3))
    switch = f"89 {rng.choice(('0C', '40', f'7E {second}'))} 00 FF000000 01 {first}00 01000000 02000000 {second}00"
    layout = f"00 {rng.randrange(2):02x}000080 00000000 00 00 10 10 10"
    leaf = layout if feature in (OBJECTS, ROADSTOPS) else f"01 01 {rng.randrange(2):02x}00 {rng.randrange(2):02x}00"
    return f"02 {feature:02x} {own} {rng.choice((switch, switch, leaf))}"


def step(rng):
    """A few records, of which any may be patched, or be where a skip lands."""
    feature = rng.choice((TRAINS, ROADVEHS, ROADVEHS, OBJECTS, ROADSTOPS))
    vehicle, item = rng.choice((TRAINS, ROADVEHS)), f"{rng.randrange(2):02x}"
    field = PatchField(rng.randrange(5), rng.choice((1, 2)), rng.choice((2, 6, 6, 6, 10)), rng.random() < 0.15)
    condition = rng.choice((0, 1, 2, 3, 0x83)), 4, rng.choice((2, 3)), rng.randrange(2), None
    kinds = [
        [assignment(rng) for _ in range(rng.randint(1, 4))],
        [Assign(3, 0, rng.choice((0x0E, 0x11, 0x16)), 0xFE, 0xFFFF)],
        [Assign(4, 8, rng.randrange(4), 0xFF, 0x8000), Patch((field._replace(parameter=4),)), group(rng, ROADVEHS)],
        [assignment(rng), Patch((field,)), f"00 {vehicle:02x} 02 01 {item} 06 0F 04 {rng.randrange(9):02x}"],
        [Patch((field._replace(offset=5),)), assignment(rng), assignment(rng)],
        [Skip(rng.choice((7, 9)), *condition, 0x20), *(group(rng, feature) for _ in range(2)), Label(0x20)],
        [Skip(9, *condition, rng.randint(1, 3)), assignment(rng), assignment(rng), group(rng, feature)],
        [group(rng, feature) for _ in range(rng.randint(1, 5))],
        [Skip(9, *condition, 0x20), f"01 {feature:02x} 02 01", b"\0", b"\0", Label(0x20)],
        [f"03 {vehicle:02x} 01 {item} 01 FF {rng.randrange(4):02x}00 {rng.randrange(4):02x}00"],
        [f"00 01 03 02 {item} 10 00 01 00 0100 0200 1F 00000B00 01000B00", f"00 00 01 01 {item} 15 01"],
        [f"00 08 01 02 00 09 {rng.choice((b'PASSMAIL', b'COALGOOD')).hex()}"],
        [f"00 0F 02 01 {item} 08 41414141 0B 0F", f"03 0F 01 {item} 00 {rng.randrange(4):02x}00"],
        [f"00 0F 01 02 {item} 0D 01 02"],
    ]
    return rng.choice(kinds)


def program(rng):
    actions = [each for _ in range(30) for each in step(rng)]
    return records(IDENTITY, *(each if isinstance(each, str | bytes) else build_action(each) for each in actions))


def scenario(rng):
    choices = {
        Input(Factor.PARAMETER, number): rng.choice((0, 1, 0x8000)) for number in range(rng.choice((0, 2, 5, 5)))
    }
    return Scenario(choices | {CLIMATE: rng.randrange(2), RELEASE: rng.choice((0, len(RELEASES) - 1))})


class Plain:
    """Turns games into nested tuples, which are equal for two loaders that make the same of a GRF."""

    def __init__(self):
        self._numbers, self._of_choice = {}, {}

    def __call__(self, value):
        if isinstance(value, GivenValue):
            return value.place, value.id, value.stored
        if isinstance(value, Feature | Property | Target):
            return value.name
        if isinstance(value, list | tuple | dict):
            return tuple(map(self, value.items() if isinstance(value, dict) else value))
        if isinstance(value, Choice):
            if value not in self._of_choice:
                parts = value.place, value.action, self(value.targets), self(value.procedures), value.reads
                self._of_choice[value] = self._numbers.setdefault(parts, len(self._numbers))
            return self._of_choice[value]
        if isinstance(value, Loads | Layout | SpriteSet | UnreadGroup) or is_dataclass(value):
            return tuple(self(getattr(value, name)) for name in value.__slots__ if name not in LEFT_OUT)
        return value


@pytest.mark.parametrize("seed", range(3))
def test_reused_work_gives_the_same_game(seed, monkeypatch):
    rng, active, kept = Random(seed), 0, {Calculation: 0, GroupBatch: 0}
    for _ in range(12):
        contents, scenarios = program(rng), [scenario(rng) for _ in range(6)]
        loader, plain = Loader([contents]), Plain()
        games = [loader.load(each) for each in (*scenarios, *scenarios)]
        with monkeypatch.context() as one_by_one:
            one_by_one.setattr(Batches, "__missing__", lambda *_: None)
            one_by_one.setattr(PlainRuns, "__missing__", lambda *_: [])
            one_by_one.setattr(ByRows, "set_all", lambda *_: False)
            one_by_one.setattr(RoadVehicles, "set_all", lambda *_: False)
            expected = [plain(Loader([contents], parsed=loader.parsed).load(each)) for each in scenarios]
        assert [plain(game) for game in games] == [*expected, *expected]
        active += sum(game.grfs[0].status is Status.ACTIVE for game in games)
        for batch in filter(None, loader.programs[0].batches.values()):
            kept[type(batch)] += len(batch.results) > 1
    assert active > 40
    assert min(kept.values()) > 30
