"""Says what stays raw and why, for the comments in `raw` blocks and for the report."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from nfogen.decompiler.emit.blocks import Statement
from nfogen.decompiler.expressions.names import Names

_MAX_NAMED = 3
_MAX_REASONS = 12
_SUBJECTS = {  # By action.
    0x00: "properties",
    0x03: "graphics",
    **dict.fromkeys((0x01, 0x02), "sprite sets and switches"),
    **dict.fromkeys((0x04, 0x13), "texts"),
    **dict.fromkeys((0x05, 0x0A), "replaced sprites"),
    **dict.fromkeys((0x06, 0x07, 0x09, 0x0D, 0x0E, 0x10), "load-time code"),
    **dict.fromkeys((0x08, 0x14), "the GRF's header"),
    0x0B: "messages",
    0x0C: "comments",
    0x0F: "town names",
    0x11: "sounds",
    0x12: "glyphs",
}


def raw_comments(statements: Sequence[Statement], names: Names) -> Iterator[tuple[Statement, str]]:
    """The first of each run of neighbours that are raw for one reason, with the comment for that run."""
    for why, grouped in groupby(statements, key=lambda each: each.why_raw):
        run = list(grouped)
        if why:
            yield run[0], f"// Raw ({_subjects(run, names)}): {why}."


def raw_report(statements: Iterable[Statement], names: Names) -> list[str]:
    """A line for each reason, in the GRF's order."""
    by_reason: dict[str, list[Statement]] = {}
    for statement in statements:
        if statement.raw:
            by_reason.setdefault(statement.why_raw, []).append(statement)
    lines = []
    for why, group in list(by_reason.items())[:_MAX_REASONS]:
        count = raw_count(group)
        lines.append(f"- {count:,} {'record' if count == 1 else 'records'} ({_subjects(group, names)}): {why}.")
    if len(by_reason) > _MAX_REASONS:
        lines.append("- The comments in the `raw` blocks give the other reasons.")
    return lines


def raw_count(statements: Iterable[Statement]) -> int:
    """How many records are raw, in whole or in part."""
    return len({record.entry for statement in statements for record in statement.raw})


def _subjects(statements: Sequence[Statement], names: Names) -> str:
    items: dict[str, dict[str, None]] = {}
    for record in (statement.raw[-1] for statement in statements):
        subject = _SUBJECTS.get(record.data[0], "unknown records") if record.data else "stray sprites"
        items.setdefault(subject, {}).update((names.items[key], None) for key in record.items if key in names.items)
    return "; ".join(f"{subject} of {_listed(list(own))}" if own else subject for subject, own in items.items())


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MAX_NAMED:,} more" if len(names) > _MAX_NAMED else ""
    return ", ".join(names[:_MAX_NAMED]) + more
