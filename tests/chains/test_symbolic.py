"""A chain that is followed for all states at once must give, in each state, what following it there gives."""

from random import Random
from typing import NamedTuple

import pytest

from nfogen.chains.evaluate import FAILED, Walk
from nfogen.chains.formulas import unknown, values_under
from nfogen.chains.nodes import Choice, Result
from nfogen.chains.symbolic import SymbolicWalk
from nfogen.grf.actions.groups import SWITCH_WIDTHS, RandomSwitch, Range, Switch, Term
from nfogen.grf.places import Place
from nfogen.spec.operations import SwitchOp

LACKING = 0x4F
VARIABLES = (0x40, 0x41, 0x1A, 0x1A, 0x1A, 0x1C, 0x7D, 0x7E, 0x7B, 0x60)
NUMBERS = (0, 1, 2, 3, 7, 0x80, 0xFF, 0x100, 0x101, 0xFFFF, 0x80000000, 0xFFFFFFFF)


class Reader(NamedTuple):
    fixed: dict

    def read(self, scope, variable, *arguments):
        return None if variable == LACKING else unknown((scope, variable), range(1 << 32), 0, *arguments)

    def end(self, leaf):
        return 0


def term(rng, mask, is_first):
    variable = LACKING if rng.random() < 0.02 else rng.choice(VARIABLES)
    argument = {0x7B: rng.choice((0x7D, 0x60)), 0x7D: rng.randrange(3), 0x7E: 0, 0x60: 1}.get(variable)
    operator = SwitchOp.ADD if is_first else rng.choice([*SwitchOp, SwitchOp.STORE, SwitchOp.STORE])
    adjust = rng.choice((0, 0, 0, 0x40, 0x80))
    add, divisor = (rng.choice(NUMBERS) & mask if adjust else None for _ in range(2))
    return Term(
        operator, variable, argument, rng.choice((0, 0, 0, 4)), rng.choice(NUMBERS) & mask, adjust, add, divisor
    )


def idiom(rng, mask):
    """Terms that the walk takes as one step, or that nearly are such."""
    first, second, other = (term(rng, mask, False) for _ in range(3))
    if rng.random() < 0.5:
        constants = (each._replace(variable=0x1A, argument=None, mask=rng.randrange(3)) for each in (second, other))
        return first._replace(operator=rng.choice((SwitchOp.COMPARE, SwitchOp.UNSIGNED_COMPARE))), *constants
    guard = second._replace(operator=SwitchOp.MULTIPLY, mask=rng.choice((1, 1, 3)))
    last = rng.choice((first, first, other))
    return first._replace(operator=SwitchOp.SUBTRACT), guard, last._replace(operator=SwitchOp.ADD)


def chain(rng):
    nodes = [None, Result(1), Result(2)]
    for entry in range(6):
        if rng.random() < 0.15:
            action = RandomSwitch(1, entry, 0x80, None, 0, rng.randrange(3), (0,) * 4)
            nodes.append(Choice(Place(0, entry), action, tuple(rng.choices(nodes, k=4)), {}))
            continue
        kind = rng.choice(list(SWITCH_WIDTHS))
        mask = (1 << 8 * SWITCH_WIDTHS[kind]) - 1
        terms = tuple(term(rng, mask, not index) for index in range(rng.randrange(1, 5)))
        terms += idiom(rng, mask) if rng.random() < 0.4 else ()
        ranges = tuple(Range(0, *sorted(rng.sample(NUMBERS, 2))) for _ in range(rng.randrange(3)))
        targets = tuple(rng.choices(nodes[-3:], k=len(ranges) + 1))
        nodes.append(Choice(Place(0, entry), Switch(1, entry, kind, terms, ranges, 0), targets, {0: rng.choice(nodes)}))
    return nodes[-1]


@pytest.mark.parametrize("seed", range(4))
def test_both_ways_of_following_a_chain_agree(seed):
    rng = Random(seed)
    for _ in range(150):
        root = chain(rng)
        outcome = SymbolicWalk(Reader({}), {}).follow(root, {})
        for _ in range(4):
            state = {}

            def read(scope, variable, argument, state=state):
                key = ((scope, variable), argument) if variable == 0x60 else (scope, variable)
                value = rng.choice((*NUMBERS, rng.getrandbits(32)))
                return None if variable == LACKING else state.setdefault(key, value)

            walk = Walk(read)
            leaf = walk.follow(root)
            registers = [outcome.left_in((0x7D, number)) for number in (0x100, 0x101)]
            expected = [walk.registers.get(number, 0) for number in (0x100, 0x101)]
            assert values_under(state, outcome.result, *registers) == [leaf.value if leaf else FAILED, *expected]
