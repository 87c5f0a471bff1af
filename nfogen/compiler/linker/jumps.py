"""Gives each jump its target: a count of entries, or a label."""

from nfogen.compiler.claims import Claims
from nfogen.compiler.expressions.operators import ALL_BITS
from nfogen.compiler.output import FlatStep, Jump, Mark, Payload, Record, Slot, Verbatim
from nfogen.diagnostics import SourceError
from nfogen.grf.actions.control import Skip
from nfogen.spec.operations import Condition

_FIRST_LABEL = 0x10  # The game reads a count as a label if that label exists, so counts stay below this.
_SKIP_IN_ALL_STAGES = 9


def _entries_in(step: FlatStep) -> int:
    """How many entries of the GRF a step becomes. A mark counts as nothing, although it may become a label."""
    if isinstance(step, Record):
        return 1 + (Slot in map(type, step.fields))
    if isinstance(step, Payload):
        return len(step.entries)
    return isinstance(step, Jump | Verbatim)


def without_idle_jumps(steps: list[FlatStep]) -> list[FlatStep]:
    """Drop each jump over nothing, since a count of 0 skips the rest of the file."""
    needed: list[FlatStep] = []
    marks_next: set[Mark] = set()
    for step in reversed(steps):
        if isinstance(step, Mark):
            marks_next.add(step)
        elif isinstance(step, Jump) and step.mark in marks_next:
            continue
        elif marks_next and _entries_in(step):
            marks_next.clear()
        needed.append(step)
    return needed[::-1]


def jump_targets(steps: list[FlatStep], claims: Claims) -> tuple[dict[int, int], dict[Mark, int]]:
    """Work out the jumps: for each one's index its count or label, and the label of each mark that needs one."""
    if Jump not in map(type, steps):
        return {}, {}
    jumps = {index: step.mark for index, step in enumerate(steps) if isinstance(step, Jump) and step.mark}
    marks = {step: index for index, step in enumerate(steps) if isinstance(step, Mark)}
    sizes = [_entries_in(step) for step in steps]

    def is_far(start: int, mark: Mark) -> bool:
        between = range(start + 1, marks[mark])
        return len(between) >= _FIRST_LABEL or sum(sizes[index] or 1 for index in between) >= _FIRST_LABEL

    counts_are_labels = min(claims.labels, default=_FIRST_LABEL) < _FIRST_LABEL
    labelled = {mark for index, mark in jumps.items() if counts_are_labels or mark.loop or is_far(index, mark)}
    labels = _number_labels(steps, labelled, claims.labels | claims.skip_targets)
    for mark in labelled:
        sizes[marks[mark]] = 1
    counted = {index: labels.get(mark) or sum(sizes[index + 1 : marks[mark]]) for index, mark in jumps.items()}
    return counted, labels


def _number_labels(steps: list[FlatStep], labelled: set[Mark], taken: set[int]) -> dict[Mark, int]:
    """Give marks their labels.

    A jump goes to the next label of its number, so one is free again once passed. A loop's must be unique.
    """
    free = [label for label in range(0xFF, _FIRST_LABEL - 1, -1) if label not in taken]
    labels: dict[Mark, int] = {}

    def take(mark: Mark) -> None:
        if not free:
            message = f"more than {0x100 - _FIRST_LABEL} loops and nested long branches"
            raise SourceError(message, mark.at, "Flatten the nesting, or use fewer loops.")
        labels[mark] = free.pop()

    for step in steps:
        if isinstance(step, Mark) and step.loop and step in labelled:
            take(step)
    for step in steps:
        if isinstance(step, Jump) and step.mark in labelled and step.mark not in labels:
            take(step.mark)
        elif isinstance(step, Mark) and step in labels and not step.loop:
            free.append(labels[step])
    return labels


def skip_for(jump: Jump, target: int) -> Skip:
    value = jump.value & ALL_BITS
    size = 1 if jump.condition <= Condition.BIT_CLEAR else 4 if jump.mask is None else 8
    mask = None if jump.mask is None else jump.mask & ALL_BITS
    return Skip(_SKIP_IN_ALL_STAGES, jump.variable, size, jump.condition, value, mask, target)
