"""Formats an open file as `nfogen fmt` would, as changes that leave the other lines alone."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from nfogen.diagnostics import InputError
from nfogen.formatter.macros import macros_in
from nfogen.formatter.project import directives_around
from nfogen.formatter.style import style_for
from nfogen.formatter.text import format_text
from nfogen.server.analysis.projects import ProjectFinder
from nfogen.server.model.messages import Edited, FormatJob, Refused
from nfogen.server.model.paths import UnsavedReader
from nfogen.server.model.positions import Change, Lines, equal_ends


def format_file(job: FormatJob) -> Edited | Refused:
    reader, source = UnsavedReader((), job.unsaved), ProjectFinder(job.path, job.unsaved).best().source
    try:
        macros = macros_in(directives_around([job.path, source], reader))
        new = format_text(job.text, style_for(job.path, reader), name=job.path, macros=macros)
    except InputError as error:
        cause = error.diagnostics[0]
        return Refused(f"{cause.location}: {cause.message}")
    return Edited(tuple(_changes(Lines(job.path, job.text), new)))


def _changes(old: Lines, new: str) -> Iterator[Change]:
    """Only white space differs, so the texts are in step wherever both end a line after as many other characters."""
    old_ends, new_ends = _line_ends(old.text), _line_ends(new)
    in_step = [(end, new_ends[count]) for count, end in old_ends.items() if count in new_ends]
    for (start, new_start), (end, new_end) in pairwise([(0, 0), *in_step, (len(old.text), len(new))]):
        before, after = old.text[start:end], new[new_start:new_end]
        if before != after:
            head, tail = equal_ends(before, after)
            yield Change(old.span(start + head, end - tail), after[head : len(after) - tail])


def _line_ends(text: str) -> dict[int, int]:
    """The offset after each line feed, by how many characters other than white space come before it."""
    lines = text.split("\n")[:-1]
    counts = accumulate(len("".join(line.split())) for line in lines)
    return dict(zip(counts, accumulate(len(line) + 1 for line in lines), strict=True))
