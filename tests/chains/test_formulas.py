"""Simplifying a formula must keep its value, and the solver must read it as we do."""

import signal
from random import Random

import pytest

from nfogen.chains.arithmetic import ALL_ONES
from nfogen.chains.formulas import (
    FOLD,
    Op,
    all_of,
    apply,
    choose,
    equal,
    extent,
    negated,
    parts_of,
    unknown,
    values_under,
)
from nfogen.chains.search import Finder
from nfogen.chains.solver import Solver, Undecided
from nfogen.chains.variables import DAYS_OF_YEAR, YEARS, date_formulas, date_variables
from nfogen.spec.dates import to_days

DOMAINS = {"bit": range(2), "small": range(3, 40), "word": range(1 << 16), "any": range(1 << 32), "few": (0, 2, 77)}
CONSTANTS = (0, 1, 2, 3, 8, 16, 31, 32, 0xFF, 0xFF00, 0xFFFF, 1 << 31, ALL_ONES, ALL_ONES - 6)


def generated(rng, state, depth):
    """A formula, and its value in a state, worked out without any simplification."""
    if not depth or rng.random() < 0.15:
        name = rng.choice((*DOMAINS, None, None, None))
        return (unknown(name, DOMAINS[name], DOMAINS[name][0]), state[name]) if name else (rng.choice(CONSTANTS),) * 2
    (left, first), (right, second) = generated(rng, state, depth - 1), generated(rng, state, depth - 1)
    if rng.random() < 0.2:
        test, holds = generated(rng, state, depth - 1)
        return choose(equal(test, 0), left, right), second if holds else first
    if rng.random() < 0.1:
        test, holds = generated(rng, state, depth - 1)
        guard = apply(Op.LESS, 0, test)
        halves = apply(Op.MULTIPLY, left, guard), apply(Op.MULTIPLY, right, apply(Op.XOR, guard, 1))
        return apply(Op.ADD, *halves), first if holds else second
    if rng.random() < 0.05:
        return apply(Op.AND, left, choose(equal(right, 0), 0, ALL_ONES)), first if second else 0
    op = rng.choice(list(FOLD))
    return apply(op, left, right), FOLD[op](first, second) & ALL_ONES


def some_state(rng):
    return {name: rng.choice((values[0], values[-1], rng.choice(values))) for name, values in DOMAINS.items()}


def test_a_simplified_formula_keeps_its_value_and_stays_in_its_extent():
    rng = Random(0)
    for _ in range(6000):
        state = some_state(rng)
        formula, expected = generated(rng, state, rng.randrange(2, 5))
        low, high, bits = extent(formula)
        assert values_under(state, formula) == [expected]
        assert low <= expected <= high and not expected & ~bits


@pytest.mark.parametrize(("op", "by"), [(Op.SIGNED_DIVIDE, 365), (Op.SIGNED_SHIFT_RIGHT, 15)])
def test_the_maximum_of_a_quotient_has_a_bound(op, by):
    quotient = apply(op, unknown("any"), by)
    at_least_1 = choose(apply(Op.SIGNED_LESS, quotient, 1), 1, quotient)
    assert extent(at_least_1).high == values_under({"any": ALL_ONES >> 1}, at_least_1)[0]


def test_the_solver_computes_the_same_values():
    rng, solver = Random(1), Solver()
    for _ in range(150):
        state = some_state(rng)
        formula, expected = generated(rng, state, 3)
        pinned = [equal(unknown(name, values, values[0]), state[name]) for name, values in DOMAINS.items()]
        wrong = all_of((*pinned, negated(equal(formula, expected))))
        assert wrong == 0 or solver.solve(parts_of(wrong), 10**7) is None


def test_one_value_in_four_thousand_million_is_found():
    wide = unknown("wide")
    assert Finder().simplest(equal(apply(Op.MULTIPLY, wide, 3), 3 * 987_654_321)) == {"wide": 987_654_321}


def test_the_simplest_state_leaves_alone_what_does_not_matter():
    year, packed = unknown("year", YEARS, 2000), unknown("packed")
    condition = all_of((apply(Op.LESS, year, 1950), equal(apply(Op.AND, packed, 0xFF00), 0x300)))
    assert Finder().simplest(apply(Op.OR, condition, all_of((condition, equal(unknown("other"), 5))))) == {
        "year": 1949,
        "packed": 0x300,
    }


def test_readings_with_equal_arguments_are_equal():
    index = unknown("index")
    differ = negated(equal(unknown("read", range(1 << 16), 0, index), unknown("read", range(1 << 16), 0, 7)))
    assert Finder().find(differ) is not None
    assert Finder().find(all_of((differ, equal(index, 7)))) is None


def hard_question():
    x, y = unknown("x"), unknown("y")
    whole = apply(Op.ADD, apply(Op.MULTIPLY, apply(Op.DIVIDE, x, y), y), apply(Op.MODULO, x, y))
    return all_of((negated(equal(whole, x)), negated(equal(y, 0))))


def test_a_question_that_is_too_hard_is_left_open():
    solver = Solver()
    for _ in range(2):
        with pytest.raises(Undecided):
            solver.solve(parts_of(hard_question()), 10_000)
    assert not solver.has_timed_out


def test_a_solver_that_ran_out_of_time_is_not_asked_again(monkeypatch):
    monkeypatch.setattr("nfogen.chains.solver.MAX_MILLISECONDS", 1)
    finder = Finder()
    with pytest.raises(Undecided):
        finder.find(hard_question())
    monkeypatch.setattr(Solver, "solve", lambda *_: pytest.fail("the solver was asked"))
    with pytest.raises(Undecided):
        finder.find(equal(apply(Op.MULTIPLY, unknown("wide"), 3), 3 * 987_654_321))


def test_ctrl_c_in_the_solver_reaches_the_program(monkeypatch):
    monkeypatch.setattr("z3.Solver.reason_unknown", lambda _: "interrupted from keyboard")
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            Solver().solve(parts_of(hard_question()), 10_000)
    finally:
        signal.signal(signal.SIGINT, earlier)


@pytest.mark.parametrize("year", [0, 1, 1900, 1919, 1920, 2000, 2023, 2024, 2100, 5_000_000])
def test_the_calendar_as_formulas_is_the_calendar(year):
    formulas = date_formulas(unknown("year", YEARS), unknown("day", DAYS_OF_YEAR))
    for day in (0, 30, 31, 58, 59, 60, 200, 333, 334, 335, 364, 365):
        expected = date_variables(min(to_days(year, 1, 1) + day, to_days(year, 12, 31)))
        assert values_under({"year": year, "day": day}, *formulas.values()) == [expected[n] for n in formulas]
