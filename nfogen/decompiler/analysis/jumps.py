"""Where each skip leads, and the runs of records that skips tie together."""

from collections.abc import Container, Sequence

from nfogen.decompiler.analysis.records import Unit
from nfogen.grf.actions.control import Label, Skip
from nfogen.grf.skips import skip_destination


class Jumps:
    """`destinations` has the entry that follows each skip, except for those that end the file."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units
        labels: dict[int, list[int]] = {}
        for unit in units:
            if isinstance(unit.action, Label):
                labels.setdefault(unit.action.label, []).append(unit.entry)
        self.destinations: dict[int, int] = {}
        end = units[-1].end if units else 0
        for entry, _, action, _ in units:
            if isinstance(action, Skip) and (action.target or action.target in labels):
                self.destinations[entry] = skip_destination(entry, action.target, labels, end)
        starts = {end, *(unit.entry for unit in units)}
        self._irregular = {entry for entry, to in self.destinations.items() if to <= entry or to not in starts}

    def verbatim(self, kept: Container[int]) -> set[int]:
        """The entries that must stay as they are, because a skip among them does."""
        clusters: list[tuple[int, int, bool]] = []
        spans = sorted((min(entry, to - 1), max(entry + 1, to), entry) for entry, to in self.destinations.items())
        for start, end, entry in spans:
            stays = entry in kept or entry in self._irregular
            if clusters and start < clusters[-1][1]:
                first, last, others_stay = clusters.pop()
                start, end, stays = first, max(end, last), stays or others_stay
            clusters.append((start, end, stays))
        inside = {entry for start, end, stays in clusters if stays for entry in range(start, end)}
        return {unit.entry for unit in self._units if unit.entry in inside}
