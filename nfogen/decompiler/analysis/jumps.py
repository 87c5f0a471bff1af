"""Where each skip leads, and the runs of records that skips tie together."""

from collections.abc import Container, Sequence

from nfogen.decompiler.analysis.records import GrfRecord
from nfogen.grf.actions.control import Label, Skip
from nfogen.grf.skips import skip_destination


class Jumps:
    """The skips of a GRF. `destinations` has the entry that follows each skip, except for those that end the file."""

    def __init__(self, records: Sequence[GrfRecord]) -> None:
        self._records = records
        labels: dict[int, list[int]] = {}
        for record in records:
            if isinstance(record.action, Label):
                labels.setdefault(record.action.label, []).append(record.entry)
        self.destinations: dict[int, int] = {}
        end = records[-1].end if records else 0
        for record in records:
            entry, action = record.entry, record.action
            if isinstance(action, Skip) and (action.target or action.target in labels):
                self.destinations[entry] = skip_destination(entry, action.target, labels, end)
        starts = {end, *(record.entry for record in records)}
        # The skips that lead back, or in among the sprites of a record.
        self.irregular = {entry for entry, to in self.destinations.items() if to <= entry or to not in starts}

    def verbatim(self, raw_entries: Container[int]) -> set[int]:
        """The entries that must stay as they are, because a skip among them does."""
        clusters: list[tuple[int, int, bool]] = []
        spans = sorted((min(entry, to - 1), max(entry + 1, to), entry) for entry, to in self.destinations.items())
        for start, end, entry in spans:
            stays = entry in raw_entries or entry in self.irregular
            if clusters and start < clusters[-1][1]:
                first, last, others_stay = clusters.pop()
                start, end, stays = first, max(end, last), stays or others_stay
            clusters.append((start, end, stays))
        inside = {entry for start, end, stays in clusters if stays for entry in range(start, end)}
        return {record.entry for record in self._records if record.entry in inside}
