"""Gives each group one of the 256 IDs."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from nfogen.compiler.output import Group, Mark, Record, Step, Verbatim
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.control import Skip
from nfogen.grf.actions.uses import group_defined, groups_used
from nfogen.spec.operations import GROUP_IDS


class _StepRange(NamedTuple):
    first: int
    last: int


Spans = dict[int, list[_StepRange]]


def number_groups(steps: Sequence[Step]) -> None:
    """Give each group its ID.

    An ID is free again after its last use or, if that is in a loop, after the loop. ID 0 goes last.
    A group that no record defines stands for nothing. It gets 0, as with nmlc, unless that ID is needed.
    """
    last_use, raw_spans = _last_uses(steps), _raw_spans(steps)
    defined = {step.defines for step in steps if isinstance(step, Record) and step.defines}
    undefined = last_use.keys() - defined
    dying: dict[int, list[Group]] = {}
    for group, index in last_use.items():
        if group in defined:
            dying.setdefault(index, []).append(group)
    free = sorted(range(GROUP_IDS), key=lambda number: number not in raw_spans)
    for index, step in enumerate(steps):
        for group in dying.get(index, ()):
            free.append(group.id)
        if isinstance(step, Record) and step.defines:
            place, end = len(free) - 1, last_use.get(step.defines, index)
            while place >= 0 and free[place] in raw_spans and _overlaps(raw_spans[free[place]], index, end):
                place -= 1
            if place < 0:
                message = f"more than {GROUP_IDS} switches and sprite sets are waiting to be used here"
                raise SourceError(message, step.at, "Move each switch closer to the last block that uses it.")
            step.defines.id = free.pop(place) if step.defines in last_use else free[place]
    if any(group.id == 0 for group in defined):
        for group in undefined:
            group.id = GROUP_IDS


def _last_uses(steps: Sequence[Step]) -> dict[Group, int]:
    last_use: dict[Group, int] = {}
    in_loop: list[Group] = []
    loops = 0
    for index, step in enumerate(steps):
        if isinstance(step, Record):
            for field in step.fields:
                if type(field) is Group:
                    last_use[field] = index
                    if loops:
                        in_loop.append(field)
        elif isinstance(step, Mark):
            loops += step.loop - step.ends_loop
            while in_loop and not loops:
                last_use[in_loop.pop()] = index
    return last_use


def _raw_spans(steps: Sequence[Step]) -> Spans:
    """For each ID, the runs of steps in which raw records need it. A definition that may be skipped ends none."""
    spans: Spans = {}
    has_skips = False
    for index, step in enumerate(steps):
        if not isinstance(step, Verbatim) or step.action is None:
            continue
        has_skips |= isinstance(step.action, Skip)
        for number in groups_used(step.action):
            runs = spans.setdefault(number, [_StepRange(-1, index)])
            runs[-1] = runs[-1]._replace(last=index)
        if (defined := group_defined(step.action)) is not None:
            runs = spans.setdefault(defined, [])
            runs.append(_StepRange(runs.pop().first if runs and (step.in_branch or has_skips) else index, index))
    return spans


def _overlaps(runs: list[_StepRange], start: int, end: int) -> bool:
    before = bisect_right(runs, end, key=lambda run: run.first)
    return before > 0 and runs[before - 1].last >= start
