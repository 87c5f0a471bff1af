"""Takes one GRF through the loading stages for all scenarios at once.

Both sides of a skip are run, each under its guard. The run always goes on at the lowest entry that is waiting, so the
two sides meet again as early as they can.
"""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from typing import Any, NamedTuple

from nfogen.chains.formulas import Symbolic, all_of, equal, negated, values_under
from nfogen.chains.nodes import Node, Read
from nfogen.chains.search import Finder
from nfogen.grf.actions import announced
from nfogen.grf.actions.control import Assign, Patch, Skip
from nfogen.grf.actions.graphics import Graphics, SpriteSets
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Identity, Message
from nfogen.loader import control
from nfogen.loader.game import DEFAULT_LAYER, Cause, Stage, Status
from nfogen.loader.program import Program
from nfogen.loader.scenarios.environment import GLOBAL
from nfogen.loader.symbolic.control import SymbolicControl
from nfogen.loader.symbolic.groups import SymbolicGroups
from nfogen.loader.symbolic.guards import ALWAYS, NEVER, Guard, Guards, TooTangled, value_of
from nfogen.loader.symbolic.inputs import Inputs
from nfogen.loader.symbolic.patches import MAX_VARIANTS, Unsettled, with_formulas
from nfogen.spec.features import feature_at
from nfogen.spec.operations import DEFAULT_LANGUAGE, PARAMETERS, SwitchVariable
from nfogen.spec.variables import WRITABLE_VARIABLES
from nfogen.spec.versions import FIRST, release_code

MAX_REPEATED = 50_000  # Records that loops may run again.
MAX_ROUNDS = 300  # Of loops whose end depends on the scenario.


class Event(NamedTuple):
    """A record that acts, and when. Its action has formulas in the fields that are patched with unknown values."""

    stage: Stage
    entry: int
    when: Symbolic
    data: bytes
    action: Any
    chains: Mapping[int, Node] = {}  # Of an Action 3, by layer.
    values: tuple[Symbolic, ...] = ()  # The parameters that a message shows.


class Trace(NamedTuple):
    """All that a GRF may do. Apart from messages, the events count only where it is not `stopped`."""

    events: list[Event]
    stopped: Symbolic
    fixed: dict[Read, Symbolic]  # What its chains read alike, all through a game.


def trace(program: Program, inputs: Inputs, finder: Finder, guards: Guards) -> Trace:
    """Raises `TooTangled`, or the finder's `Undecided`."""
    if program.damage or program.rejection is Cause.BAD_FORMAT:
        return Trace([], 1, {})
    run = _SymbolicRun(program, inputs, finder, guards)
    for stage in Stage:
        run.run(stage)
    read = run.control.read
    variables = inputs.settled_variables(program.header) | {n - GLOBAL: read(ALWAYS, n) for n in WRITABLE_VARIABLES}
    parameters = {(int(SwitchVariable.PARAMETER), number): read(ALWAYS, number) for number in range(PARAMETERS)}
    return Trace(run.events, run.stopped, {(number, 0): value for number, value in variables.items()} | parameters)


class _SymbolicRun:
    def __init__(self, program: Program, inputs: Inputs, finder: Finder, guards: Guards) -> None:
        self._program, self._inputs, self._finder, self._guards = program, inputs, finder, guards
        self.control = SymbolicControl(program, inputs, self._guards)
        self._groups = SymbolicGroups(program, self._guards, finder, inputs.base.version)
        self.events: list[Event] = []
        self._stopped = NEVER
        self._actions: list[object] = []  # The binder knows them by identity, so they must live on.
        self._waiting: dict[int, Guard] = {}
        self._order: list[int] = []
        self._identified = NEVER
        self._rounds: dict[int, list[Guard]] = {}  # By the entry that jumps back: its guards so far.

    @property
    def stopped(self) -> Symbolic:
        return self._guards.formula(self._stopped)

    def run(self, stage: Stage) -> None:
        self.control.stage = stage
        self.control.status = Status.NEW if stage is Stage.INITIALISATION else Status.INITIALISED
        self._identified, self._rounds = ALWAYS if self._program.header.place is None else NEVER, {}
        self._go_on(ALWAYS, 1)
        steps = len(self._program.contents) + MAX_REPEATED
        while self._order:
            steps -= 1
            if not steps:
                raise TooTangled("a long loop")
            entry = heappop(self._order)
            for guard, data, action in self._variants(self._waiting.pop(entry), entry):
                self._step(guard, entry, data, action)
        self._stop(self._guards.unless(ALWAYS, self._identified))

    def _go_on(self, guard: Guard, entry: int) -> None:
        end = len(self._program.contents)
        entry = self._program.next_acting[self.control.stage][min(entry, end)]
        if guard != NEVER and entry < end:
            if entry not in self._waiting:
                heappush(self._order, entry)
            self._waiting[entry] = self._guards.either(self._waiting.get(entry, NEVER), guard)

    def _stop(self, guard: Guard, condition: Symbolic = 1) -> None:
        self._stopped = self._guards.either(self._stopped, self._guards.both(guard, self._guards.of(condition)))

    def _variants(self, guard: Guard, entry: int) -> Iterator[tuple[Guard, bytes, Any]]:
        """The record at an entry, as patches may have left it. Its action is None if the game cannot read it."""
        data = self._program.contents[entry]
        if not isinstance(data, bytes):
            yield guard, b"", None
            return
        histories = self.control.patched.get(entry, {})
        patched = {offset: value_of(self._guards, each, guard) for offset, each in histories.items()}
        if not patched:
            yield guard, data, self._program.parsed[data]
            return
        waiting: list[tuple[Guard, dict[Symbolic, int]]] = [(guard, {})]
        values: dict[Symbolic, set[int]] = {}
        for _ in range(2 * MAX_VARIANTS):
            guard, settled = waiting.pop()
            try:
                known, action = with_formulas(data, patched, self._program.parsed, settled)
            except Unsettled as reason:
                if (state := self._finder.find(self._guards.formula(guard))) is not None:
                    (value,) = values_under(state, reason.decisive)
                    values.setdefault(reason.decisive, set()).add(value)
                    if len(values[reason.decisive]) > reason.max_cases:
                        break
                    has_it = self._guards.of(equal(reason.decisive, value))
                    waiting.append((self._guards.unless(guard, has_it), settled))
                    waiting.append((self._guards.both(guard, has_it), settled | {reason.decisive: value}))
            else:
                self._actions.append(action)
                yield guard, known, action
            if not waiting:
                return
        raise TooTangled("a record that patches change in too many ways")

    def _step(self, guard: Guard, entry: int, data: bytes, action: Any) -> None:
        stage, guards = self.control.stage, self._guards
        match action:
            case None:
                self._stop(guard)
                return
            case Skip():
                skips = guards.both(guard, guards.of(self.control.holds(guard, action)))
                to = self._program.destination(entry, action.target)
                if to > entry or self._may_repeat(skips, entry):
                    self._go_on(skips, to)
                guard = guards.unless(guard, skips)
            case Assign():
                self.control.assign(guard, entry, action)
            case Patch():
                self.control.patch(guard, entry, action)
            case Identity():
                self._stop(guards.both(guard, self._identified) if stage is Stage.INITIALISATION else NEVER)
                self._identified = guards.either(self._identified, guard)
                self.control.status = Status.INITIALISED if stage is Stage.INITIALISATION else Status.ACTIVE
            case Message():
                self._message(guard, entry, data, action)
            case _:
                self._define(guard, entry, data, action)
        self._go_on(guard, entry + 1 + announced(action))

    def _may_repeat(self, guard: Guard, entry: int) -> bool:
        """Whether any scenario takes a jump back once more."""
        earlier = self._rounds.setdefault(entry, [])
        if guard == NEVER or guard in earlier[-1:]:
            return guard != NEVER
        earlier.append(guard)
        if len(earlier) > MAX_ROUNDS:
            raise TooTangled("a long loop")
        is_checked = len(earlier).bit_count() == 1 or len(earlier) == MAX_ROUNDS  # A round in vain costs less.
        return not is_checked or self._finder.find(self._guards.formula(guard)) is not None

    def _message(self, guard: Guard, entry: int, data: bytes, action: Message) -> None:
        if not control.is_sent(action, self.control.stage):
            return
        numbers = control.message_parameters(action)
        values = tuple(self.control.read(guard, number) if number < PARAMETERS else 0 for number in numbers)
        when = self._guards.formula(self._guards.unless(guard, self._stopped))
        self.events.append(Event(self.control.stage, entry, when, data, action, values=values))
        for language in control.stopped_languages(action, self._program.header):
            self._stop(guard, 1 if language == DEFAULT_LANGUAGE else equal(self._inputs.language, language))

    def _define(self, guard: Guard, entry: int, data: bytes, action: Any) -> None:
        stage, chains = self.control.stage, {}
        if isinstance(action, Properties):
            self._stop(guard, self._lacks_a_property(action))
            if stage is Stage.RESERVATION:
                self.control.reserve(guard, action)
        elif stage is not Stage.ACTIVATION:
            pass
        elif isinstance(action, SpriteSets):
            self._groups.sprite_sets(guard, entry, action)
        elif data[0] == 0x02:
            self._groups.define(guard, entry, data, action)
        elif isinstance(action, Graphics):
            groups = {**{each.layer: each.group for each in action.layers}, DEFAULT_LAYER: action.default}
            chains = {layer: self._groups.find(guard, entry, group) for layer, group in groups.items()}
        self.events.append(Event(stage, entry, self._guards.formula(guard), data, action, chains))

    def _lacks_a_property(self, action: Properties) -> Symbolic:
        rows = [self._program.row(action.feature, each.number) for each in action.properties]
        newest = max((row.since for row in rows), default=FIRST)
        needs_jgrpp = action.ids and not self._inputs.base.target.is_jgrpp and any(row.mapped_as for row in rows)
        feature = feature_at(action.feature)
        if feature is None or (newest <= feature.since and not needs_jgrpp):
            return 0
        is_read = negated(self._inputs.is_older_than(release_code(feature.since)))
        return all_of((is_read, 1 if needs_jgrpp else self._inputs.is_older_than(release_code(newest))))
