"""What is settled about a GRF before it is written out. A round of lifting adds to it, until nothing more is learnt."""

from collections.abc import Iterable


class Plan:
    def __init__(self, kept: Iterable[int]) -> None:
        self.kept = set(kept)  # The entries of the records that stay raw.
        self.named: set[int] = set()  # The parameters that are not folded into the expressions that read them.

    @property
    def size(self) -> int:
        return len(self.kept) + len(self.named)
