"""A handler followed in one state, with the branch to blame and the words for that state."""

from collections.abc import Callable, Iterator
from operator import add, and_, eq, floordiv, mul, sub, xor
from typing import NamedTuple

from nfogen.chains.evaluate import Step, Walk, switch_scope
from nfogen.chains.formulas import Assignment, Symbolic, domains_in, field, values_under
from nfogen.chains.handlers import Handler
from nfogen.chains.nodes import COMPUTED, Choice, Leaf, Result
from nfogen.chains.symbolic import as_read
from nfogen.chains.variables import OTHER, PARENT
from nfogen.grf.actions.groups import Switch, Term
from nfogen.grf.places import Place
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.finding import Spot
from nfogen.linter.words import listing
from nfogen.loader.describe import label_text
from nfogen.loader.features.consists.reader import PartReader
from nfogen.loader.features.consists.states import Guess
from nfogen.spec.constants import names_for
from nfogen.spec.dates import from_days
from nfogen.spec.features import FEATURES, VEHICLE_FEATURES
from nfogen.spec.features.roadvehs import ROAD_VEHICLES
from nfogen.spec.operations import SwitchVariable
from nfogen.spec.rows import Variable
from nfogen.spec.variables import CARGO, GLOBAL_VARIABLES

_OF_THE_CHAIN = (SwitchVariable.LAST_RESULT, SwitchVariable.ALL_ONES, SwitchVariable.PROCEDURE)
_NOT_OF_THE_STATE = (*_OF_THE_CHAIN, SwitchVariable.REGISTER, SwitchVariable.INDIRECT, 0x61)
_THEN: dict[str, Callable[[int, int], int]] = {
    "+": add,
    "-": sub,
    "*": mul,
    "/": floordiv,
    "&": and_,
    "^": xor,
    "==": eq,
}
_MAX_NAMED = 3


class BitsRead(NamedTuple):
    """Some bits of a variable that a switch read, and their value."""

    choice: Choice
    term: Term
    value: int


class HandlerRun(NamedTuple):
    """A handler followed in one state. `step` is the last branch that its author wrote, and `at` its place."""

    leaf: Leaf
    walk: Walk
    step: Step | None
    at: Place
    readings: tuple[BitsRead, ...]
    is_sure: bool  # False if it takes a guess about the game to get to an end that nobody wrote.
    reader: PartReader
    state: Assignment
    handler: Handler

    @property
    def result(self) -> int:
        assert isinstance(self.leaf, Result) and self.leaf.value is not None
        return self.leaf.value

    @property
    def related(self) -> tuple[tuple[Spot, str], ...]:
        name = self.handler.row.name
        return ((self.handler.via, f"the callback `{name}`" if name else "the graphics"),)

    @property
    def when(self) -> str:
        """The state in words, such as " (when `cargo_subtype` is 3)". Empty if it reads nothing."""
        words = list(dict.fromkeys(self._words(each) for each in self.readings))[-_MAX_NAMED:]
        return f" (when {listing(words)})" if words else ""

    def _words(self, reading: BitsRead) -> str:
        row, value = variable_row(reading.choice, reading.term), reading.value
        name = variable_name(reading.choice, reading.term)
        if row is None:
            return f"{name} is {value}"
        for operator, operand in row.then:
            value = int(_THEN[operator](value, operand))
        numbering = self.reader.state.parts[self.reader.position].frame.numbering
        if row.table == CARGO and value < len(numbering) and (label := numbering[value]):
            return f"{name} is {label_text(label)}"
        if row.is_date:
            return f"{name} is date{from_days(value)}"
        return f"{name} is {names_for(row.names).get(value, value) if row.names else value}"


def replay(handler: Handler, reader: PartReader, state: Assignment, file: LintedFile) -> HandlerRun:
    """Follows a handler in a state that the formulas gave."""
    is_guessed = False

    def read(scope: int, variable: int, argument: int) -> int | None:
        nonlocal is_guessed
        if (variable, argument) in handler.fixed:
            return handler.fixed[variable, argument]
        scope, variable, *arguments = as_read(ROAD_VEHICLES.number, scope, variable, argument)
        if (formula := reader.read(scope, variable, *arguments)) is None:
            return None
        is_guessed = is_guessed or (bool(scope & OTHER) and has_guess(formula))
        return values_under(state, formula)[0]

    walk = Walk(read)
    leaf = walk.follow(handler.node)
    readings = []
    for choice, term, formula in _terms_read(handler, reader, walk):
        is_guessed = is_guessed or has_guess(formula)
        readings.append(BitsRead(choice, term, values_under(state, formula)[0]))
    step = _written_step(walk.steps, handler.via, file)
    is_written = step is not None and _ends_as_written(step)
    at = step.choice.place_of(step.branch) if step else handler.via
    return HandlerRun(leaf, walk, step, at, tuple(readings), is_written or not is_guessed, reader, state, handler)


def has_guess(*values: Symbolic) -> bool:
    return any(isinstance(each.name, Guess) for each in domains_in(*values))


def variable_row(choice: Choice, term: Term) -> Variable | None:
    """The variable of NML that a term reads, if it reads just one."""
    feature = FEATURES[choice.action.feature] if choice.action.feature in VEHICLE_FEATURES else ROAD_VEHICLES
    rows = (*feature.variables, *GLOBAL_VARIABLES)
    return next(
        (row for row in rows if (row.number, row.shift, row.mask) == (term.variable, term.shift, term.mask)), None
    )


def variable_name(choice: Choice, term: Term, with_scope: bool = True) -> str:
    row = variable_row(choice, term)
    if term.variable == SwitchVariable.CALLBACK_INFO and not row:
        return f"byte {term.shift // 8} of `extra_callback_info1`"
    is_parent = isinstance(choice.action, Switch) and switch_scope(choice.action) == PARENT and term.variable >= 0x40
    name = f"`{row.name}`" if row else f"variable 0x{term.variable:02X}"
    return f"the first part's {name}" if is_parent and with_scope else name


def _terms_read(handler: Handler, reader: PartReader, walk: Walk) -> Iterator[tuple[Choice, Term, Symbolic]]:
    for choice, _ in walk.steps:
        if isinstance(action := choice.action, Switch):
            for term in action.terms:
                if term.variable not in _NOT_OF_THE_STATE and (term.variable, term.argument or 0) not in handler.fixed:
                    formula = reader.read(
                        *as_read(action.feature, switch_scope(action), term.variable, term.argument or 0)
                    )
                    if formula is None:
                        break
                    yield choice, term, field(formula, term.shift, term.mask)


def _written_step(steps: list[Step], via: Place, file: LintedFile) -> Step | None:
    """The last step that is not in a switch which a compiler adds to fail, or to return a computed value."""
    steps = list(steps)
    while steps and _is_added(steps[-1].choice):
        steps.pop()
    if steps and steps[-1].choice.computes:  # The switch behind `return a + b;` has the place of the block around it.
        own, before = steps[-1].choice.place, steps[-2].choice.place if len(steps) > 1 else via._replace(part=None)
        if file.span(own) and file.span(own) == file.span(before):
            steps.pop()
    return steps[-1] if steps else None


def _is_added(choice: Choice) -> bool:
    action = choice.action
    if not isinstance(action, Switch):
        return False
    read = {term.variable for term in action.terms}
    passes_on = SwitchVariable.LAST_RESULT in read or read == {SwitchVariable.PROCEDURE}
    is_wrapper = [(each.low, each.high) for each in action.ranges] in ([], [(0xFFFF, 0xFFFF)])
    return read == {SwitchVariable.CALLBACK} or (passes_on and is_wrapper and read.issubset(_OF_THE_CHAIN))


def _ends_as_written(step: Step) -> bool:
    """Whether a branch names its sprites or its result."""
    target = step.choice.targets[step.branch]
    return not (step.choice.computes or target is None or target is COMPUTED or isinstance(target, Choice))
