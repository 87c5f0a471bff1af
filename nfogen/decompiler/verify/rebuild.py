"""Compiles a decoded project in memory, and compares the result with the GRF that it came from."""

import posixpath
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nfogen.compare.pixels import Pixels
from nfogen.compare.sets import Comparison, compare
from nfogen.compiler.build import build
from nfogen.compiler.options import Options
from nfogen.decompiler.analysis.records import Unit, read_units
from nfogen.decompiler.source import MAIN
from nfogen.decompiler.verify.canonical import is_equivalent
from nfogen.diagnostics import InputError
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.content import Content, write_contents
from nfogen.nfo.decoded import DecodedReader

_MAX_NAMED = 3


class Verdict(NamedTuple):
    """If the project is not `faithful`, `sentence` says why not, and `suspects` are entries of the original."""

    faithful: bool
    sentence: str
    suspects: frozenset[int] = frozenset()


class Original(NamedTuple):
    data: bytes
    contents: Sequence[Content]
    units: Sequence[Unit]
    palette: str
    parsed: Parsed


class _ProjectReader(DecodedReader):
    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(files)
        self._names = list(files)

    def find(self, name: str) -> str:
        return super().find(name.replace("\\", "/"))

    def names_in(self, folder: str) -> list[str]:
        return sorted(posixpath.basename(name) for name in self._names if posixpath.dirname(name) == folder)


def verify(files: Mapping[str, bytes], original: Original) -> Verdict:
    try:
        rebuilt = build(MAIN, Options(), _ProjectReader(files)).contents
    except InputError as error:
        return Verdict(False, str(error).partition("\n")[0])
    if write_contents(rebuilt) == original.data:
        return Verdict(True, "identical. The source rebuilds the GRF byte for byte.")
    if is_equivalent(original.units, read_units(rebuilt, original.parsed), Pixels(original.palette, original.palette)):
        return Verdict(True, "equivalent. The source rebuilds the same records, IDs aside, and the same pixels.")
    comparison = compare(original.contents, rebuilt)
    if comparison.same:
        return Verdict(True, f"same behaviour. `diff` finds no difference in the rebuilt GRF; {_coverage(comparison)}.")
    first = comparison.differences[0]
    suspects = frozenset(each.old.entry for each in comparison.differences if each.old)
    return Verdict(False, " ".join(filter(None, (first.subject, first.aspect, first.change))), suspects)


def _coverage(comparison: Comparison) -> str:
    loads = f"{comparison.scenarios:,} load{'s' * (comparison.scenarios != 1)}"
    sampled = [*comparison.sampled, *["the values that switches compute with"] * comparison.states_sampled]
    if not sampled:
        return f"all settings were covered, in {loads}"
    more = f" and {len(sampled) - _MAX_NAMED} more" if len(sampled) > _MAX_NAMED else ""
    return f"{loads} sampled {', '.join(sampled[:_MAX_NAMED])}{more}, and covered the rest"
