"""Regroups guarded statements into `if`, `else` and the blocks that they share."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from nfogen.decompiler.emit.blocks import Statement, block, indented
from nfogen.decompiler.expressions.expr import Expr, Guard, Value, conjuncts, negate
from nfogen.decompiler.expressions.printer import ExpressionPrinter


class Branching(NamedTuple):
    """An `if` with its `else`."""

    condition: Value
    then: "list[Node]"
    otherwise: "list[Node]"


Node = Branching | list[Statement]  # A list is neighbours that are in the same outermost block.


def regroup(statements: Sequence[Statement], as_of: Callable[[Value, int, int], Value]) -> list[Node]:
    """Nests statements under their shared conditions.

    `as_of` gives a condition as it must be written for a branch with this first and last entry.
    """
    nodes: list[Node] = []
    start = 0
    while start < len(statements):
        first = statements[start]
        if not first.guard:
            last = nodes[-1] if nodes else None
            if isinstance(last, list) and first.within and last[0].within[:1] == first.within[:1]:
                last.append(first)
            else:
                nodes.append([first])
            start += 1
            continue
        middle = _run_end(statements, start, first.guard[:1])
        shared = tuple(each for each in first.guard if all(each in s.guard for s in statements[start:middle]))
        head, end = _head(statements, middle, shared)
        then = regroup(_without(statements[start:middle], head), as_of)
        otherwise = regroup(_without(statements[middle:end], _opposite(head)), as_of)
        nodes.append(Branching(as_of(_joined(head), first.entry, statements[middle - 1].entry), then, otherwise))
        start = end
    return nodes


def _joined(conditions: Guard) -> Value:
    return Expr("&&", *conditions) if len(conditions) > 1 else conditions[0]


def _opposite(conditions: Guard) -> Guard:
    return conjuncts(negate(_joined(conditions)))


def _run_end(statements: Sequence[Statement], start: int, conditions: Guard) -> int:
    while start < len(statements) and conditions and all(each in statements[start].guard for each in conditions):
        start += 1
    return start


def _head(statements: Sequence[Statement], middle: int, shared: Guard) -> tuple[Guard, int]:
    """As many of the shared conditions as give the `if` an `else`, and where that ends."""
    for count in range(len(shared), 0, -1):
        if (end := _run_end(statements, middle, _opposite(shared[:count]))) > middle:
            return shared[:count], end
    return shared, middle


def _without(statements: Sequence[Statement], known: Guard) -> list[Statement]:
    return [each._replace(guard=tuple(c for c in each.guard if c not in known)) for each in statements]


def runs_in(nodes: Sequence[Node]) -> Iterator[list[Statement]]:
    """The statements in the order in which they are printed, a list for each outermost block."""
    for node in nodes:
        yield from [node] if isinstance(node, list) else runs_in((*node.then, *node.otherwise))


def statements_in(node: Node) -> list[Statement]:
    return [statement for run in runs_in([node]) for statement in run]


class SourcePrinter:
    """Prints nested statements as lines of NML."""

    def __init__(self, printer: ExpressionPrinter, lines_of: Callable[[Statement], Sequence[str]]) -> None:
        self._printer = printer
        self._lines_of = lines_of
        self.blocks: Counter[str] = Counter()  # How often each head was written.

    def source(self, nodes: Sequence[Node]) -> list[str]:
        """The lines of these nodes. A blank line sets off whatever takes several lines."""
        lines: list[str] = []
        was_long = False
        for node in nodes:
            ahead = [line for statement in statements_in(node) for line in statement.ahead]
            own = [*ahead, *self._lines(node)]
            if lines and (was_long or len(own) > 1):
                lines.append("")
            lines += own
            was_long = len(own) > 1
        return lines

    def _lines(self, node: Node) -> list[str]:
        if isinstance(node, list):
            return self._nested(node, 0)
        lines = [f"if ({self._printer.condition(node.condition)}) {{", *self._body(node.then)]
        while len(node.otherwise) == 1 and isinstance(following := node.otherwise[0], Branching):
            if not self._printer.can_follow_else(following.condition):
                break
            node = following
            lines += [f"}} else if ({self._printer.condition(node.condition)}) {{", *self._body(node.then)]
        return [*lines, *(["} else {", *self._body(node.otherwise)] if node.otherwise else []), "}"]

    def _body(self, nodes: Sequence[Node]) -> list[str]:
        return indented([line for node in nodes for line in self._lines(node)])

    def _nested(self, statements: Sequence[Statement], depth: int) -> list[str]:
        lines: list[str] = []
        for head, run in groupby(statements, key=lambda each: each.within[depth : depth + 1]):
            if head:
                self.blocks[head[0]] += 1
                lines += block(head[0], self._nested(list(run), depth + 1))
            else:
                lines += (line for statement in run for line in self._lines_of(statement))
        return lines
