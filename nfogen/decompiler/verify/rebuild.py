"""Compiles a decoded project in memory, and compares the result with the GRF that it came from."""

import posixpath
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nfogen.compare.pixels import Pixels
from nfogen.compare.sets import Comparison, compare
from nfogen.compiler.build import build
from nfogen.compiler.options import Options
from nfogen.decompiler.analysis.records import GrfRecord, read_records
from nfogen.decompiler.emit.project import MAIN
from nfogen.decompiler.verify.canonical import is_equivalent
from nfogen.diagnostics import InputError
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.content import Content, write_contents
from nfogen.nfo.decoded import DecodedReader

_MAX_NAMED = 3
_EQUIVALENT = "Verified: equivalent. The source rebuilds the same records, IDs aside, and the same pixels."


class Verification(NamedTuple):
    """What came of rebuilding a project.

    If the project is not `faithful`, `sentence` says why not, and `suspects` are entries of the original.
    """

    faithful: bool
    sentence: str
    suspects: frozenset[int] = frozenset()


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


def verify(files: Mapping[str, bytes], original: Original) -> Verification:
    try:
        rebuilt = build(MAIN, Options(), _ProjectReader(files)).contents
    except InputError as error:
        return Verification(False, str(error).partition("\n")[0])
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
    suspects = frozenset(each.old.entry for each in comparison.differences if each.old)
    return Verification(False, " ".join(filter(None, (first.subject, first.aspect, first.change))), suspects)


def _no_difference(comparison: Comparison) -> str:
    """The report for a comparison that found nothing. It says "Verified" only if nothing was sampled."""
    loads = f"{comparison.scenarios:,} {'load' if comparison.scenarios == 1 else 'loads'}"
    found = "`diff` finds no difference in the rebuilt GRF"
    sampled = list(comparison.sampled)
    if len(sampled) > _MAX_NAMED:
        sampled[_MAX_NAMED:] = [f"{len(sampled) - _MAX_NAMED} more inputs"]
    if comparison.states_sampled:
        sampled.append("the variables that switches compute with")
    if not sampled:
        return f"Verified: same behaviour. {found}; all settings were covered, in {loads}."
    return f"Checked in part: {found}, in {loads}. It did not try every value of {'; '.join(sampled)}."
