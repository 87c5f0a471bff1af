"""Compiles a decoded project in memory, and compares the result with the GRF that it came from."""

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nfogen.compare.changes import Difference
from nfogen.compare.pixels import Pixels
from nfogen.compare.sets import Comparison, compare
from nfogen.compiler.build import Build, build
from nfogen.compiler.options import Options
from nfogen.decompiler.analysis.records import GrfRecord, read_records
from nfogen.decompiler.emit.project import MAIN, DecodedProject
from nfogen.decompiler.expressions.names import safe_in_comment
from nfogen.decompiler.verify.canonical import is_equivalent
from nfogen.diagnostics import InputError, Location, Severity
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.content import Content, write_contents
from nfogen.nfo.decoded import DecodedReader

_MAX_NAMED = 3
DIFFERS = "as NML it would behave differently"
_EQUIVALENT = "Verified: equivalent. The source rebuilds the same records, IDs aside, and the same pixels."


class Verification(NamedTuple):
    """What came of rebuilding a project.

    If the project is not `faithful`, `sentence` says why not, and `suspects` are entries of the original, with reasons.
    """

    faithful: bool
    sentence: str
    suspects: Mapping[int, str] = {}


class Original(NamedTuple):
    """The GRF that is being decoded, in the forms that the check needs."""

    data: bytes
    contents: Sequence[Content]
    records: Sequence[GrfRecord]
    palette: str
    parsed: Parsed


class _ProjectReader(DecodedReader):
    """Reads a decoded project from memory, as the compiler would from disk."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(files)
        self._names = list(files)

    def find(self, name: str) -> str:
        return super().find(name.replace("\\", "/"))

    def names_in(self, folder: str) -> list[str]:
        return sorted(posixpath.basename(name) for name in self._names if posixpath.dirname(name) == folder)


def verify(project: DecodedProject, original: Original) -> Verification:
    try:
        built = build(MAIN, Options(), _ProjectReader(project.files))
    except InputError as error:
        entries = project.entries_by_line()
        suspects = {
            entry: f"its NML does not compile ({safe_in_comment(each.message)})"
            for each in error.diagnostics
            if each.severity is Severity.ERROR and (entry := _entry_at(each.location, entries))
        }
        return Verification(False, str(error).partition("\n")[0], suspects)
    rebuilt = built.contents
    if write_contents(rebuilt) == original.data:
        return Verification(True, "Verified: identical. The source rebuilds the GRF byte for byte.")
    if is_equivalent(
        original.records, read_records(rebuilt, original.parsed), Pixels(original.palette, original.palette)
    ):
        return Verification(True, _EQUIVALENT)
    comparison = compare(original.contents, rebuilt)
    if comparison.same:
        return Verification(True, _no_difference(comparison))
    first = comparison.differences[0]
    suspects = dict.fromkeys(_entries_at_fault(comparison.differences, built, project), DIFFERS)
    return Verification(False, ": ".join(filter(None, first.summary)), suspects)


def _entry_at(location: Location | None, entries_by_line: Mapping[int, int]) -> int | None:
    return entries_by_line.get(location.line or 0) if location and location.file == MAIN else None


def _entries_at_fault(differences: Sequence[Difference], built: Build, project: DecodedProject) -> Iterator[int]:
    """An entry for each difference. For a chain that is its Action 3, since other items may share the rest."""
    entries = project.entries_by_line()
    for each in differences:
        old_root, _ = each.roots
        if place := old_root or each.old:
            yield place.entry
        elif each.new and (entry := _entry_at(built.locate(each.new.entry, each.new.part), entries)):
            yield entry


def _no_difference(comparison: Comparison) -> str:
    """The report for a comparison that found nothing. It says "Verified" only if nothing was sampled."""
    scenarios = f"{comparison.scenarios:,} {'scenario' if comparison.scenarios == 1 else 'scenarios'}"
    found = f"`diff` finds no difference in the rebuilt GRF. Compared in {scenarios}."
    sampled = list(comparison.sampled)
    if len(sampled) > _MAX_NAMED:
        sampled[_MAX_NAMED:] = [f"{len(sampled) - _MAX_NAMED} more inputs"]
    sampled = list(comparison._replace(sampled=tuple(sampled)).uncovered)
    if not sampled:
        return f"Verified: same behaviour. {found} Nothing was sampled."
    return f"Checked in part: {found} Sampled, not covered: {'; '.join(sampled)}."
