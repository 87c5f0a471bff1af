"""When each variable changes. A value that is needed after its variable has changed is saved under another name."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Protocol

from nfogen.decompiler.expressions.expr import TEST, VARIABLE, Expr, Guard, Value
from nfogen.spec.operations import Condition

LABELS = -1  # In place of a variable: the labels that are defined so far.
_FIRST_SAVED = 0x100  # Beyond the parameters and variables of the game.


class Guarded(Protocol):
    """Anything that comes from an entry of the GRF, and runs under conditions."""

    @property
    def entry(self) -> int: ...

    @property
    def guard(self) -> Guard: ...


def _subject(leaf: Expr) -> int | None:
    if leaf.operator == VARIABLE:
        return int(leaf.arguments[0])
    return LABELS if leaf.operator == TEST and leaf.arguments[1] >= Condition.NO_CARGO else None


class History:
    """Notes where variables change and are read, to find the values that must be saved.

    `saved` has the number of the new parameter for each leaf that needs one.
    """

    def __init__(self) -> None:
        self._changes: dict[int, list[int]] = {}
        self._read_under: dict[Expr, Guard] = {}
        self.saved: dict[Expr, int] = {}

    def latest(self, subject: int) -> int:
        return self._changes.get(subject, [0])[-1]

    def note_change(self, subject: int, entry: int, replacing: bool = False) -> None:
        entries = self._changes.setdefault(subject, [])
        if replacing and entries:
            entries.pop()
        entries.append(entry)

    def note_read(self, leaf: Expr, guard: Guard) -> Expr:
        self._read_under[leaf] = tuple(each for each in self._read_under.get(leaf, guard) if each in guard)
        return leaf

    def was_read(self, number: int) -> bool:
        """Whether a variable was read since its latest change."""
        return Expr(VARIABLE, number, self.latest(number)) in self._read_under

    def as_of(self, value: Value, entry: int) -> Value:
        """The expression as it must be written at this entry."""
        if not isinstance(value, Expr):
            return value
        subject = _subject(value)
        if subject is None:
            parts = tuple(self.as_of(each, entry) for each in value.arguments)
            return value if parts == value.arguments else Expr(value.operator, *parts)
        entries = self._changes.get(subject, [])
        before = bisect_left(entries, entry)
        if value.arguments[-1] == (entries[before - 1] if before else 0):
            return value
        saved = Expr(VARIABLE, self.saved.setdefault(value, _FIRST_SAVED + len(self.saved)), 0)
        return Expr("!=", saved, 0) if value.boolean else saved

    def place_to_save(self, leaf: Expr, statements: Sequence[Guarded]) -> tuple[int, Guard]:
        """Where to save a value, as an index and a guard.

        That is before the change, outside as many branches as it takes to precede every use.
        """
        entries = self._changes[_subject(leaf) or 0]
        change = entries[bisect_right(entries, leaf.arguments[-1])]
        index = min(bisect_left(statements, change, key=lambda each: each.entry), len(statements) - 1)
        guard = tuple(each for each in self._read_under[leaf] if each in statements[index].guard)
        while index and statements[index - 1].entry > leaf.arguments[-1]:
            if not all(set(guard) < set(each.guard) for each in statements[index - 1 : index + 1]):
                break
            index -= 1
        return index, guard
