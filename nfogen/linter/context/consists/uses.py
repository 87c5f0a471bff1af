"""What the rules about callbacks, graphics and parts look at."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from nfogen.chains.evaluate import Step, TooComplex
from nfogen.chains.formulas import Assignment, Symbolic, all_of, field, negated, unknown
from nfogen.chains.handlers import Handler
from nfogen.chains.nodes import Choice
from nfogen.chains.search import Finder
from nfogen.chains.solver import Undecided
from nfogen.chains.trace import takes
from nfogen.chains.variables import Situation
from nfogen.grf.places import Place
from nfogen.linter.context.consists.cases import HandlerRun, replay
from nfogen.linter.context.consists.runs import (
    STACK_HEIGHT,
    STACK_REGISTER,
    AnyVehicle,
    PartRun,
    Run,
    followed,
    graphics_info,
)
from nfogen.linter.context.linted_file import LintedFile
from nfogen.linter.context.loaded_game import LoadOrder
from nfogen.linter.context.roadvehs import vehicle_name
from nfogen.loader.features.consists.building import Consist, asked_for
from nfogen.loader.features.consists.designs import (
    FOLLOW_FIGURES,
    FOLLOW_YEARS,
    SPRITE_ID,
    Design,
    FirstSeen,
    LayerSlot,
    situations,
)
from nfogen.loader.features.consists.reader import Moment, PartReader
from nfogen.loader.features.consists.rows import ARTICULATION, CALLBACKS, CHANGES, REFIT_CAPACITY, VehicleRows
from nfogen.loader.features.consists.states import FOLLOW_CARGO, SUBTYPE, State, Train
from nfogen.loader.features.roadvehs import Vehicle
from nfogen.loader.game import Game, Grf
from nfogen.spec.rows import Answer, Callback

_OWN_SPRITES = (0xFD, 0xFE, 0xFF)
_ASKED_OF_LISTED_PARTS = (CHANGES["cargo_capacity"], CALLBACKS["refit"])
_MAX_CASES = 12  # Of one rule in one handler.
_MAX_RUNS = 200
_LIMITS = (TooComplex, Undecided, RecursionError)


class Traits(NamedTuple):
    """What a rule may know of a vehicle at no cost. The first two have a bit for each handler's `index`."""

    switched_on: int
    asked: int
    has_own_sprites: bool
    stacks_sprites: bool


def is_amount(row: Callback) -> bool:
    """Whether a callback gives a cost, a capacity or the like."""
    return row.changes is not None or row.number == REFIT_CAPACITY.number


def traits_of(frame: FirstSeen) -> Traits:
    has_own_sprites = frame.vehicle.number(SPRITE_ID) in _OWN_SPRITES
    return Traits(frame.switched_on, frame.asked, has_own_sprites, frame.has_flag("ROADVEH_FLAG_SPRITE_STACK"))


class Part(NamedTuple):
    """A position in a consist. The other two are equal for consists with the same frames, with or without years."""

    consist: Consist
    position: int
    frames: Hashable
    timeless: Hashable

    def as_seen_by(self, handler: Handler) -> Hashable:
        """What is equal for parts between which a handler cannot tell."""
        if handler.variables & FOLLOW_FIGURES:
            return self.position, self.consist
        return self.position, self.frames if handler.variables & FOLLOW_YEARS else self.timeless


class Effort:
    """Notes that a question about something was too hard to answer."""

    is_undecided = False

    @contextmanager
    def trying(self) -> Iterator[None]:
        try:
            yield
        except _LIMITS:
            self.is_undecided = True


@dataclass(eq=False)
class ConsistUse(Effort):
    """What `check_consist` looks at: a vehicle on sale, in each form that it is built in and listed in."""

    front: Design
    built: tuple[Consist, ...]
    listed: tuple[Consist, ...]
    order: LoadOrder
    finder: Finder

    @cached_property
    def parts(self) -> list[tuple[tuple[Design, bool], Part]]:
        """Each part, after its design and whether it is in the purchase list."""
        found = []
        for is_listed, forms in ((False, self.built), (True, self.listed)):
            for consist in forms:
                frames = consist.condition, *[each.frame for each in consist.parts]
                timeless = consist.condition, *[each.frame.timeless for each in consist.parts]
                for position, design in enumerate(consist.parts):
                    found.append(((design, is_listed), Part(consist, position, frames, timeless)))
        return found

    @property
    def climates(self) -> int:
        return self.front.vehicle.climates

    @property
    def name(self) -> str:
        return vehicle_name(self.front.vehicle, self.front.frame.game)

    @property
    def file(self) -> LintedFile:
        return self.order.files[self.front.vehicle.grf]

    def find(self, state: State, condition: Symbolic) -> Assignment | None:
        with self.trying():
            return self.finder.simplest(state.possible(condition))
        return None

    def articulation(self, consist: Consist, position: int) -> HandlerRun | None:
        """How the callback comes to give the part at a position, or to end there."""
        state = asked_for(self.front, Moment.NEW, position)
        handler = self.front.handler(state.slot(0), ARTICULATION)
        found = self.find(state, consist.condition)
        if handler is None or found is None:
            return None
        return replay(handler, PartReader(state, 0, handler, position), found, self.file)


class Suspect(NamedTuple):
    """A handler as far as a rule sees it without asking about the vehicle."""

    handler: Handler
    in_purchase_list: bool
    traits: Traits
    token: int  # Equal in two games if what its results name is.


class FleetContext(NamedTuple):
    """What all handlers of one kind of vehicle share in one game."""

    game: Game
    order: LoadOrder
    rows: VehicleRows
    finder: Finder
    any_vehicle: AnyVehicle


class HandlerUse(Effort):
    """What `check_handler` looks at: a handler of one vehicle.

    A rule first looks at the handler, the traits and the GRF, and perhaps asks `may`. Only if those allow a fault does
    it ask for `cases` or `parts`, which are slow. If no rule does, the handler is sound for every vehicle.

    `question` is the row that road vehicles have for its callback, which is the same for all kinds of vehicle.
    """

    was_examined = False

    def __init__(
        self, suspect: Suspect, fleet: FleetContext, vehicle: Vehicle, slot: LayerSlot, parts: Sequence[Part]
    ) -> None:
        self.handler, self.in_purchase_list, self.traits = suspect.handler, suspect.in_purchase_list, suspect.traits
        self.game, self.order, self.rows = fleet.game, fleet.order, fleet.rows
        self._finder, self._any_vehicle = fleet.finder, fleet.any_vehicle
        self.vehicle, self.slot, self._parts = vehicle, slot, parts
        self.row, self.question = self.handler.row, self.rows.questions[self.handler.index]
        self.is_drawn = self.row.answer is Answer.GRAPHICS and self.traits.has_own_sprites

    @property
    def is_asked(self) -> bool:
        """False if a property keeps the game from asking."""
        return bool(self.traits.asked >> self.handler.index & 1)

    @property
    def climates(self) -> int:
        """A mask of those in which the vehicle is sold, alone or as a part."""
        return reduce(or_, (each.consist.parts[0].vehicle.climates for each in self._parts))

    @property
    def situation(self) -> Situation:
        """Which variables the handler has."""
        return situations(self.vehicle.feature, self.game.version, self.vehicle.kind == "tram")[self.in_purchase_list]

    @property
    def grf(self) -> Grf:
        return self.game.grfs[self.vehicle.grf]

    @property
    def file(self) -> LintedFile:
        return self.order.files[self.vehicle.grf]

    @property
    def name(self) -> str:
        return vehicle_name(self.vehicle, self.game)

    @property
    def subject(self) -> str:
        """The callback or the graphics, and whose they are."""
        return f"`{self.row.name}` of {self.name}" if self.row.name else self.name

    @property
    def parts(self) -> list[Part]:
        """Where the game asks this of the vehicle."""
        self.was_examined = True
        front_only = self.question not in _ASKED_OF_LISTED_PARTS if self.in_purchase_list else self.row.front_only
        return [each for each in self._parts if not (front_only and each.position)]

    def may(self, test: Callable[[Run], Symbolic], whole_stack: bool = True) -> bool:
        """False if a test of the outcome holds for no vehicle in any state."""
        with suppress(*_LIMITS):
            run = self._any_vehicle.run(self.handler, self.in_purchase_list, whole_stack and self._is_stacked)
            return not self._finder.is_plainly_never(test(run))
        return True

    def cases(
        self, test: Callable[[PartRun], Symbolic], watched: Collection[Choice] = (), with_guesses: bool = False
    ) -> Iterator[HandlerRun]:
        """States of the game in which a test of the outcome holds: one for each branch that is to blame.

        Unless `with_guesses`, one that is not `is_sure` is left out.
        """
        if not self.is_asked:
            return
        blamed: dict[Place, Step | None] = {}
        with self.trying():
            for run, reached in self._runs(watched):
                if (condition := all_of((reached, test(run)))) != 0:
                    cases = self._new_cases(run.reader, condition, blamed)
                    yield from (each for each in cases if each.is_sure or with_guesses)

    def _new_cases(
        self, reader: PartReader, condition: Symbolic, blamed: dict[Place, Step | None]
    ) -> Iterator[HandlerRun]:
        while len(blamed) < _MAX_CASES and None not in blamed.values():
            if steps := [step for step in blamed.values() if step]:
                outcome = followed(self.handler, reader, {step.choice for step in steps}).outcome
                condition = all_of((condition, *(negated(takes(outcome, *step)) for step in steps)))
            found = self._finder.simplest(reader.state.possible(condition))
            if found is None or (case := replay(self.handler, reader, found, self.file)).at in blamed:
                return
            blamed[case.at] = case.step
            yield case

    @property
    def _is_stacked(self) -> bool:
        return self.is_drawn and self.traits.stacks_sprites

    def _runs(self, watched: Collection[Choice]) -> Iterator[tuple[PartRun, Symbolic]]:
        """The handler in each state, and for each sprite of a stack, with the condition for getting there."""
        for part, state in islice(self._states(), _MAX_RUNS):
            reached = part.consist.condition
            for layer in range(STACK_HEIGHT if self._is_stacked else 1):
                reader = PartReader(state, part.position, self.handler, self._info(part, layer))
                yield (run := followed(self.handler, reader, watched, layer)), reached
                reached = all_of((reached, field(run.outcome.left_in(STACK_REGISTER), 31, 1)))
                if reached == 0:
                    break

    def _states(self) -> Iterator[tuple[Part, State]]:
        """The vehicle with each cargo for which the game follows this chain, as far as the handler can tell."""
        variables = self.handler.variables
        for part in self.parts:
            parts = part.consist.parts
            if self.in_purchase_list:
                states = [State(parts, Moment.PURCHASE_LIST)]
            elif self.question is ARTICULATION:
                states = [State(parts[:1], Moment.NEW)]
            else:
                refits = sorted(frozenset().union(*(each.frame.refits for each in parts if each.frame.carries)))
                trains = self._trains(parts[0].frame)
                states = [State(parts, Moment.LATER, each, train=train) for train in trains for each in (None, *refits)]
            seen = []
            for state in (each for each in states if each.slot(part.position) == self.slot):
                if not variables & FOLLOW_CARGO:
                    subtypes = state.subtypes if SUBTYPE in variables and state.refit else {0: 1}
                    if (subtypes, state.train) in seen:
                        continue
                    seen.append((subtypes, state.train))
                yield part, state
                if not variables:
                    return

    def _trains(self, front: FirstSeen) -> list[Train | None]:
        """None stands for a vehicle that runs alone, of which more is known."""
        if not self.rows.is_train:
            return [None]
        return [None, Train(self.slot.leader)] if front.is_engine else [Train(self.slot.leader)]

    def _info(self, part: Part, layer: int) -> Symbolic | None:
        """The value of `extra_callback_info1`, where it has a model."""
        if self.question is ARTICULATION:
            return unknown("part", range(1, len(part.consist.parts) + 1), 1)
        return graphics_info(self.in_purchase_list, layer) if self.row.answer is Answer.GRAPHICS else None
