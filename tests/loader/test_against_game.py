"""Generated sets, full of conditions and mistakes, must load as they do in the real game."""

import random

import pytest

from nfogen.api.info import info
from nfogen.grf.actions import build_action
from nfogen.grf.actions.control import Assign, Deactivate, Label, Patch, PatchField, Skip
from nfogen.grf.actions.properties import Properties, PropertyValues
from nfogen.grf.actions.texts import Identity, Message, Strings
from nfogen.grf.content import count_record, write_contents
from nfogen.spec.dates import to_days
from nfogen.spec.originals import CLIMATES

ROAD, TRAM = 0x12, 0x13
LABELS = {
    ROAD: [b"ROAD", *(b"RD%02d" % n for n in range(14))],
    TRAM: [b"ELRL", *(b"TR%02d" % n for n in range(8))],
}
ALL_LABELS = [*LABELS[ROAD], *LABELS[TRAM], b"ALT0", b"ALT1", b"NONE"]
GRF_IDS = [b"GEN%d" % n for n in range(4)]
YEARS = (1930, 1960, 1990, 2020)


def properties(feature, first, values):
    return Properties(feature, first, 1, tuple(PropertyValues(number, (value,)) for number, value in values.items()))


def arithmetic(rng):
    def source():
        return rng.choice((0, 1, 2, 3, 9, 0xFF, 0xFF, 0x83, 0x84, 0xA4, 0xA1))

    if rng.random() < 0.15:
        return Assign(rng.randrange(4), 0, rng.randrange(4), 0xFE, int.from_bytes(rng.choice(GRF_IDS), "little"))
    operation = rng.randrange(13)
    is_shift = operation in (5, 6)
    data = rng.randrange(-20, 20) if is_shift else rng.choice((0, 1, 7, -5, 300, 123456789))
    return Assign(
        rng.randrange(4), operation, source(), 0xFF if is_shift else source(), data % 2**32, rng.random() < 0.1
    )


def condition(rng, target):
    action, kind = rng.choice((9, 9, 7)), rng.random()
    if kind < 0.3:
        return Skip(
            action, 0x83, 4, rng.randrange(0x0F, 0x13), int.from_bytes(rng.choice(ALL_LABELS), "little"), None, target
        )
    if kind < 0.5:
        return Skip(action, 0x88, 4, rng.randrange(6, 11), int.from_bytes(rng.choice(GRF_IDS), "little"), None, target)
    variable = rng.choice((0, 1, 2, 3, 9, 0x83))
    return Skip(action, variable, rng.choice((1, 2, 4)), rng.randrange(6), rng.randrange(4), None, target)


def track_type(rng, number, risky):
    feature = rng.choice((ROAD, ROAD, TRAM))
    mistake = risky and rng.random() < 0.08
    values = {0x08: rng.choice(ALL_LABELS[:-3] if mistake else LABELS[feature]), 0x14: rng.randrange(300)}
    optional = {
        # Without a road that allows houses, the game cannot make a map.
        0x10: rng.choice((0, 1, 2, 8, 0x10, 0x13) if feature == ROAD else (0, 4, 5, 8)),
        0x0F: tuple(rng.sample(ALL_LABELS, 5)),
        0x17: to_days(rng.choice(YEARS), 1, 1),
        0x18: tuple(rng.sample(ALL_LABELS, 1)),
        0x19: tuple(rng.sample(ALL_LABELS, 2)),
        0x1B: 0xDC00 + number,
        0x1C: rng.randrange(100),
        0x1D: tuple(rng.sample(ALL_LABELS[-5:-1], 1)),
    }
    values |= {key: value for key, value in optional.items() if rng.random() < 0.55}
    actions = [Patch((PatchField(rng.randrange(4), 2, 11, rng.random() < 0.3),))] if rng.random() < 0.6 else []
    return properties(feature, number, {0x08: values[0x08]}), [*actions, properties(feature, number, values)]


def vehicle(rng, number, name):
    values = {0x06: rng.choice((15, 15, 3)), 0x1F: to_days(rng.choice(YEARS), 1, 1), 0x04: 0xFF, 0x08: 100, 0x0F: 10}
    values |= {0x1C: rng.randrange(2), 0x05: rng.choice((0, 1, 2, 3, 4, 0xFF))}
    values |= rng.choice(({}, {}, {0x10: rng.randrange(3)}, {0x24: (1, 2)}, {0x1D: 0x80}))
    return [properties(0x01, number, values), Strings(0x01, 0x7F, False, number, (name,))]


def generated_grf(rng, index):
    risky = rng.random() < 0.5
    actions = [Identity(8, GRF_IDS[index], b"Set %d" % index, b"")]
    actions.append(Strings(ROAD, 0x7F, True, 0xDC00, tuple(b"Type %d-%d" % (index, n) for n in range(8))))
    actions.append(Assign(rng.randrange(4), 0, 0xFF, 0, rng.randrange(4)))
    for table, feature in ((0x16, ROAD), (0x17, TRAM)):
        labels = tuple(rng.sample(LABELS[feature][:6] + ALL_LABELS[-4:], 4))
        actions += [Properties(0x08, 0, 4, (PropertyValues(table, labels),))] * (rng.random() < 0.85)
    actions.append(Properties(0x08, 0, 3, (PropertyValues(0x09, (b"PASS", b"IORE", b"TOYS")),)))
    for number in range(8):
        declaration, definition = track_type(rng, number, risky)
        actions += [] if risky else [declaration]
        block = [arithmetic(rng) for _ in range(rng.randrange(3))] + definition
        if risky and rng.random() < 0.05:
            block.append(rng.choice((Message(3, 0x7F, 0xFF, b"No", b"\0"), Deactivate((rng.choice(GRF_IDS),)))))
        block += vehicle(rng, 100 + number, b"Bus %d-%d" % (index, number)) if rng.random() < 0.4 else []
        guard = rng.choice(("none", "none", "count", "label"))
        actions += [condition(rng, len(block) if guard == "count" else 0x40)] * (guard != "none")
        actions += [*block, Label(0x40)]
    return write_contents([count_record(len(actions)), *map(build_action, actions)])


def check_against_game(game, folder, seed):
    rng = random.Random(seed)
    paths = [folder / f"{index}.grf" for index in range(3)]
    for index, path in enumerate(paths):
        path.write_bytes(generated_grf(rng, index))
    options = {"year": rng.choice((1945, 1975, 2000)), "climate": rng.choice(CLIMATES)}
    parameters = rng.choice(({}, {0: 1, 1: 2}))
    theirs = game.report(*paths, params=parameters, **options)
    ours = info(*paths, parameters=parameters, target=game.target, **options)

    assert [each.status for each in ours.grfs] == [each["status"] for each in theirs["grfs"]]
    assert [each.label for each in ours.types] == list(theirs["types"])
    for each in ours.types:
        real = theirs["types"][each.label]
        assert (each.kind, each.name, each.speed_limit) == (real["kind"], real["name"], real["max_speed"]), each
        assert (list(each.flags), each.maintenance_cost) == (real["flags"], real["maintenance_factor"]), each
        assert (list(each.powered), each.available) == (real["has_power_on"], real["available"]), each
    sold = {each.name: each.type for each in ours.vehicles if not each.absent}
    assert sold == {each["name"]: each["road_type"] for each in theirs["vehicles"] if each["name"].startswith("Bus ")}


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 6, 7])
def test_generated_sets_load_as_in_the_game(game, tmp_path, seed):
    check_against_game(game, tmp_path, seed)


def test_sets_that_leave_towns_no_road_yet_load_as_in_13(game_13, tmp_path):
    """15 refuses to make a map with them."""
    check_against_game(game_13, tmp_path, seed=5)
