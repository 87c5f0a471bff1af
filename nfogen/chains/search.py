"""The search through states of the game, for whoever wants to know where a chain can go."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Outcome = TypeVar("Outcome")


def search(
    run: Callable[[Callable[[Key], int]], Outcome], values_of: Callable[[Key], Sequence[int]]
) -> Iterator[tuple[Mapping[Key, int], Outcome]]:
    """Calls `run` once for each combination of the values that it reads, and yields them with its outcome.

    `run` reads through the function that it is given. A variable gets its values only once a run reads it, so those
    on other branches multiply nothing. A variable that a state lacks may be anything.
    """
    waiting: list[dict[Key, int]] = [{}]

    def read(key: Key) -> int:
        if key not in state:
            first, *others = values_of(key)
            waiting.extend(state | {key: value} for value in reversed(others))
            state[key] = first
        return state[key]

    while waiting:
        state = waiting.pop()
        yield state, run(read)
