"""Where an Action 7 or 9 leads."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence


def skip_destination(entry: int, target: int, labels: Mapping[int, Sequence[int]], end: int) -> int:
    """The entry at which loading goes on after the skip at `entry`, or `end` if it skips all the rest.

    `labels` has the entries of each Action 10, ascending. The game takes the next one, or else the first.
    """
    if places := labels.get(target):
        return places[bisect_right(places, entry) % len(places)] + 1
    return min(entry + 1 + target, end) if target else end
