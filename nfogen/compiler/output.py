"""The entries of the GRF in order, while group IDs, labels and patched fields are still symbolic."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from nfogen.compiler.claims import Claims
from nfogen.compiler.sprites import Entry
from nfogen.diagnostics import SourceError
from nfogen.grf.actions import Action
from nfogen.grf.actions.control import Assign
from nfogen.grf.content import ImportedSound, Sound
from nfogen.grf.places import Part
from nfogen.spec.operations import PARAMETERS, SETTING_PARAMETERS, AssignOp


class Group:
    """An Action 2 that others can refer to. It, and all that it leads to, leave registers from `registers` alone."""

    __slots__ = ("first_argument", "id", "registers")

    def __init__(self) -> None:
        self.id = self.registers = self.first_argument = 0


class Slot:
    """A field that Action 6 fills from a parameter."""

    __slots__ = ("parameter", "size")

    def __init__(self, parameter: int, size: int) -> None:
        self.parameter = parameter
        self.size = size


Field = int | Group | Slot
Link = Callable[[Field], int]


class Record(NamedTuple):
    """A record of the GRF, to be built once groups have their IDs.

    `fields` lists every group and slot that `action` passes to the link.
    """

    action: Action | Callable[[Link], Action]
    at: int
    fields: Sequence[Field] = ()
    defines: Group | None = None
    parts: Mapping[Part, int] | None = None


class Mark:
    """A place to jump to. The start of a loop has `loop`; the mark that ends it has `ends_loop`."""

    __slots__ = ("at", "ends_loop", "loop")

    def __init__(self, at: int, loop: bool = False, ends_loop: bool = False) -> None:
        self.at = at
        self.loop = loop
        self.ends_loop = ends_loop


class Jump(NamedTuple):
    """An Action 9. Without a mark it skips the rest of the file."""

    variable: int
    condition: int
    value: int
    mask: int | None
    mark: Mark | None
    at: int


class Payload(NamedTuple):
    """The sprites or sounds that the record before them announces."""

    entries: Sequence[Entry | Sound | ImportedSound]
    at: int


class Verbatim(NamedTuple):
    """A record of a `raw` block. It has no `action` if it is malformed, or if another announces it."""

    data: bytes
    action: Action | None
    at: int
    in_branch: bool = False


class Section:
    """Steps that are added to after their place is fixed."""

    def __init__(self) -> None:
        self.steps: list[Step] = []


FlatStep = Record | Mark | Jump | Payload | Verbatim
Step = FlatStep | Section


class Output:
    """The steps that lowering adds to, and the parameters that it has taken."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.claims = Claims()
        self.depth = 0  # Of branches and loops.
        self.free_parameter = self.first_scratch = PARAMETERS - 1
        self.known_groups: dict[object, Group] = {}
        self._statement_start = 0
        self._highest_set = -1

    def add(self, step: Step) -> None:
        self.steps.append(step)

    def hoist(self, step: Step) -> None:
        """Add a step that must run whichever branch is taken."""
        if self.depth:
            self.steps.insert(self._statement_start, step)
            self._statement_start += 1
        else:
            self.add(step)

    def assigned(self, parameter: int) -> None:
        if not self.depth and parameter < PARAMETERS:
            self._highest_set = max(self._highest_set, parameter)

    def define(self, parameter: int, at: int) -> None:
        """Make sure that a parameter counts as set.

        Actions 6 and 9 do nothing with an unset parameter. Setting one makes all below it count as set.
        """
        is_scratch = self.free_parameter < parameter <= self.first_scratch
        if self._highest_set < parameter < PARAMETERS and not is_scratch:
            self._highest_set = PARAMETERS - 1
            self.hoist(Record(Assign(PARAMETERS - 1, AssignOp.COPY, PARAMETERS - 1, 0), at))

    @contextmanager
    def conditional(self) -> Iterator[None]:
        """Enclose code that may be skipped, with its jumps."""
        if not self.depth:
            self._statement_start = len(self.steps)
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    def forget_groups_after(self, count: int) -> None:
        while len(self.known_groups) > count:
            self.known_groups.popitem()

    def take_parameter(self, at: int) -> int:
        """A free parameter. Scratch parameters are a stack: restore `free_parameter` to give them back."""
        while self.free_parameter in self.claims.parameters:
            self.free_parameter -= 1
        if self.free_parameter < SETTING_PARAMETERS:
            message = f"more than {PARAMETERS - SETTING_PARAMETERS} named parameters and computed values are live here"
            raise SourceError(message, at, "Use `const` for fixed values, or split the block.")
        self.free_parameter -= 1
        return self.free_parameter + 1
