"""What is settled about a GRF before it is written out. Each round adds to it, until nothing more is learnt."""

from collections.abc import Iterable, Mapping

from nfogen.spec.features import FEATURE_NAMES


class RawEntries(dict[int, str]):
    """The entries of records that stay raw, each with the reason that was found first."""

    def keep(self, entries: Iterable[int], why: str) -> None:
        for entry in entries:
            self.setdefault(entry, why)


class Plan:
    """Which records stay raw, and which parameters get a name."""

    def __init__(self, raw: Mapping[int, str]) -> None:
        self.raw = RawEntries(raw)
        self.also_raw = RawEntries()  # Actions 1 whose other sprite sets are still written as NML.
        self.named: set[int] = set()  # The parameters that are not folded into the expressions that read them.
        self.keeps_chunks = False  # Whether JGRPP's chunks stay raw, though the `grf` block may not.

    @property
    def size(self) -> int:
        return len(self.raw) + len(self.also_raw) + len(self.named) + self.keeps_chunks


def no_items(feature: int) -> str:
    """Why the records of a feature without items stay raw."""
    name = FEATURE_NAMES[feature] if feature < len(FEATURE_NAMES) else f"feature 0x{feature:02X}"
    return f"nfogen has no `item` for {name}"
