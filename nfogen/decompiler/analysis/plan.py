"""What is settled about a GRF before it is written out. Each round adds to it, until nothing more is learnt."""

from collections.abc import Iterable


class Plan:
    """Which records stay raw, and which parameters get a name."""

    def __init__(self, raw: Iterable[int]) -> None:
        self.raw = set(raw)  # The entries of the records that stay raw.
        self.named: set[int] = set()  # The parameters that are not folded into the expressions that read them.
        self.keeps_chunks = False  # Whether JGRPP's chunks stay raw, though the `grf` block may not.

    @property
    def size(self) -> int:
        return len(self.raw) + len(self.named) + self.keeps_chunks
