"""Asks the Z3 solver for values that make a condition true. It is loaded only when a question needs it."""

import signal
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from threading import Event, Thread
from typing import Any

from nfogen.chains.formulas import ANY_VALUE, Assignment, Domain, Formula, Op, Symbolic, compute, unknown_key

MAX_MILLISECONDS = 60_000  # In case some part of the solver does not count its steps.
_INTERRUPTED = "interrupted from keyboard"
_WORD = "(_ BitVec 32)"
_OPERATORS = {
    Op.ADD: "(bvadd {0} {1})",
    Op.SUBTRACT: "(bvsub {0} {1})",
    Op.MULTIPLY: "(bvmul {0} {1})",
    Op.AND: "(bvand {0} {1})",
    Op.OR: "(bvor {0} {1})",
    Op.XOR: "(bvxor {0} {1})",
    Op.SHIFT_LEFT: "(bvshl {0} (bvand {1} #x0000001f))",
    Op.SHIFT_RIGHT: "(bvlshr {0} (bvand {1} #x0000001f))",
    Op.SIGNED_SHIFT_RIGHT: "(bvashr {0} (bvand {1} #x0000001f))",
    Op.DIVIDE: "(ite (= {1} #x00000000) {0} (bvudiv {0} {1}))",
    Op.MODULO: "(bvurem {0} {1})",
    Op.SIGNED_DIVIDE: "(ite (= {1} #x00000000) {0} (bvsdiv {0} {1}))",
    Op.SIGNED_MODULO: "(bvsrem {0} {1})",
    Op.EQUAL: "(= {0} {1})",
    Op.LESS: "(bvult {0} {1})",
    Op.SIGNED_LESS: "(bvslt {0} {1})",
}
_COMPARISONS = (Op.EQUAL, Op.LESS, Op.SIGNED_LESS)
_LOGIC = {Op.AND: "and", Op.OR: "or", Op.XOR: "xor", Op.CHOOSE: "ite"}


class Undecided(Exception):
    """A question is too hard to answer within the limit."""


class Solver:
    """Z3, and a count of its steps. Limits are in steps, so that an answer does not depend on the machine's speed."""

    def __init__(self) -> None:
        self._searching = self._reading = 0
        self.has_timed_out = False

    @property
    def spent(self) -> int:
        return self._searching + self._reading

    @cached_property
    def _context(self) -> Any:
        import z3

        return z3.Context()

    def solve(self, parts: Sequence[Formula], effort: int) -> Assignment | None:
        """Values under which the last of `parts_of` a condition holds, or None if there are none."""
        import z3

        solver = z3.SolverFor("QF_BV", ctx=self._context)
        solver.set(rlimit=effort)
        solver.from_string(script := "\n".join(_script(parts)))
        answer, start = _check_in_time(solver), self._searching
        self._reading += len(script)  # A character takes about as long as a step.
        self._searching = solver.statistics().get_key_value("rlimit count")  # Of the whole context.
        if answer == z3.unknown:
            if solver.reason_unknown() == _INTERRUPTED:  # Z3 takes Ctrl-C for itself while it works.
                signal.raise_signal(signal.SIGINT)
            self.has_timed_out |= self._searching - start < effort
            raise Undecided
        if answer == z3.unsat:
            return None
        model = solver.model()
        given = {each.name(): model[each].as_long() for each in model.decls() if z3.is_bv_value(model[each])}
        unknowns = (part for part in parts if part.domain)
        assignment: dict[object, int] = {}
        compute(parts, lambda key, domain: assignment.setdefault(key, _given(given, next(unknowns), domain)))
        return assignment


def _check_in_time(solver: Any) -> Any:
    """With Z3's own `timeout`, its build for Windows hangs under Wine."""

    def watch() -> None:
        while not has_ended.wait(MAX_MILLISECONDS / 1000):
            solver.interrupt()

    has_ended, watcher = Event(), Thread(target=watch, daemon=True)
    watcher.start()
    try:
        return solver.check()
    finally:
        has_ended.set()
        watcher.join()


def _given(given: dict[str, int], part: Formula, domain: Domain) -> int:
    return given.get(f"u{part.serial}", domain.usual)


def _script(parts: Sequence[Formula]) -> Iterator[str]:
    """The question in SMT-LIB. Text is many times quicker to make than the solver's own objects."""
    lets = []
    for part in parts:
        if part.domain:
            yield from _declared(part, part.domain)
        lets.append(f"(let ((f{part.serial} {_definition(part)}))")
    demands = " ".join((_truth(parts[-1]), *_same_arguments_same_value(parts)))
    yield f"(assert {' '.join(lets)} (and true {demands}){')' * len(lets)})"


def _declared(part: Formula, domain: Domain) -> Iterator[str]:
    name, values = f"u{part.serial}", domain.values
    yield f"(declare-const {name} {_WORD})"
    if not isinstance(values, range):
        yield f"(assert (or {' '.join(f'(= {name} {_word(value)})' for value in values)}))"
    elif values != ANY_VALUE:
        yield f"(assert (and (bvuge {name} {_word(values[0])}) (bvule {name} {_word(values[-1])})))"


def _same_arguments_same_value(parts: Sequence[Formula]) -> Iterator[str]:
    """Two readings of one variable agree where their computed arguments do."""
    readings: dict[object, list[Formula]] = {}
    for part in parts:
        if part.domain and part.operands:
            readings.setdefault(unknown_key(part.domain), []).append(part)
    for alike in readings.values():
        for first, second in combinations(alike, 2):
            pairs = list(zip(first.operands, second.operands, strict=True))
            if not any(isinstance(one, int) and isinstance(other, int) and one != other for one, other in pairs):
                same = " ".join(f"(= {_word(one)} {_word(other)})" for one, other in pairs)
                yield f"(=> (and true {same}) (= {_word(first)} {_word(second)}))"


def _is_truth(part: Formula) -> bool:
    """Whether it is written as true or false, which the solver handles better than 1 or 0."""
    if part.op in _LOGIC:
        return all(each <= 1 if isinstance(each, int) else each.extent.high <= 1 for each in part.operands)
    return part.op in _COMPARISONS


def _definition(part: Formula) -> str:
    if part.domain:
        return f"(bvand u{part.serial} {_word(part.extent.bits)})"
    if part.op in _LOGIC and _is_truth(part):
        return f"({_LOGIC[part.op]} {' '.join(map(_truth, part.operands))})"
    if part.op is Op.CHOOSE:
        condition, yes, no = part.operands
        return f"(ite {_truth(condition)} {_word(yes)} {_word(no)})"
    return _OPERATORS[part.op].format(*map(_word, part.operands))


def _word(value: Symbolic) -> str:
    if isinstance(value, int):
        return f"#x{value:08x}"
    return f"(ite f{value.serial} #x00000001 #x00000000)" if _is_truth(value) else f"f{value.serial}"


def _truth(value: Symbolic) -> str:
    if isinstance(value, int):
        return "true" if value else "false"
    return f"f{value.serial}" if _is_truth(value) else f"(= f{value.serial} #x00000001)"
