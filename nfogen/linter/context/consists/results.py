"""Looking for the results of a callback that lie outside some ranges."""

from collections.abc import Iterable, Iterator, Sequence

from nfogen.chains.evaluate import FAILED
from nfogen.chains.formulas import Symbolic, any_of, between, each_case, extent, negated
from nfogen.chains.nodes import Result
from nfogen.linter.context.consists.cases import HandlerRun
from nfogen.linter.context.consists.runs import Run
from nfogen.linter.context.consists.uses import HandlerUse


def possible_results(use: HandlerUse) -> list[int | None]:
    """All that a handler may give, and perhaps more. None stands for what depends on the game's state."""
    return [leaf.value for leaf in use.handler.leaves if isinstance(leaf, Result)]


def results_outside(use: HandlerUse, valid: Sequence[range]) -> Iterator[HandlerRun]:
    def is_outside(run: Run) -> Symbolic:
        return negated(within(run.outcome.result, (range(FAILED, FAILED + 1), *valid)))

    if any(result is None or not is_within(result, valid) for result in possible_results(use)) and use.may(is_outside):
        yield from use.cases(is_outside)


def is_within(number: int, ranges: Iterable[range]) -> bool:
    return any(number in each for each in ranges)


def within(value: Symbolic, ranges: Iterable[range]) -> Symbolic:
    filled = [each for each in ranges if each]

    def is_inside(case: Symbolic) -> Symbolic:
        low, high, _ = extent(case)
        return any_of(between(case, each[0], each[-1]) for each in filled if each.start <= high and low < each.stop)

    return each_case(value, is_inside)


def as_ranges(numbers: Iterable[int]) -> list[range]:
    found: list[range] = []
    for number in sorted(set(numbers)):
        start = found.pop().start if found and found[-1].stop == number else number
        found.append(range(start, number + 1))
    return found
