"""A handler followed in all states at once: for one part of one vehicle, or for any vehicle at all."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from nfogen.chains.formulas import ANY_VALUE, Op, Symbolic, apply, unknown, with_field
from nfogen.chains.handlers import Handler
from nfogen.chains.nodes import COMPUTED, OTHER_VEHICLE, Choice, Leaf, Read
from nfogen.chains.symbolic import Outcome, Registers
from nfogen.chains.trace import Leaves, TracingWalk
from nfogen.chains.variables import OTHER, Situation, when_lacking
from nfogen.grf.actions.groups import Switch, Term
from nfogen.loader.features.consists.reader import PartReader, PartWalk
from nfogen.spec.features.roadvehs import IS_TRAM, ROAD_VEHICLES
from nfogen.spec.operations import COUNT_REGISTER, SwitchVariable
from nfogen.spec.rows import Answer
from nfogen.spec.versions import Version

STACK_REGISTER = (int(SwitchVariable.REGISTER), COUNT_REGISTER)
STACK_HEIGHT = 8
ON_MAP = 0
_IMAGE_TYPES = {False: (ON_MAP, 0x10, 0x11, 0x12), True: (0x20, 0x21)}  # Once built, and in the purchase list.
_CARGO_WEIGHT = next(row for row in ROAD_VEHICLES.variables if row.name == "cargo_unit_weight")


@dataclass
class Run:
    """What a handler gives. `layer` counts the sprites of a stack."""

    outcome: Outcome
    leaves: Leaves
    layer: Symbolic = 0
    carries: bool = True

    def ends_in(self, holds: Callable[[Leaf], bool]) -> Symbolic:
        return self.leaves.is_one(self.outcome.end, holds)


@dataclass(kw_only=True)
class PartRun(Run):
    reader: PartReader


def followed(handler: Handler, reader: PartReader, watched: Iterable[Choice] = (), layer: int = 0) -> PartRun:
    outcome = PartWalk(reader, watched).follow(handler.node, {})
    return PartRun(outcome, reader.leaves, layer, reader.state.parts[reader.position].frame.carries, reader=reader)


def image_type(in_purchase_list: bool) -> Symbolic:
    """Where a vehicle is drawn: on the map, or in which window."""
    types = _IMAGE_TYPES[in_purchase_list]
    return unknown("image type", types, types[0])


def graphics_info(in_purchase_list: bool, layer: Symbolic) -> Symbolic:
    return with_field(image_type(in_purchase_list), 8, 0xFF, layer)


def is_computing(choice: Choice) -> bool:
    """Whether a switch may return what it computes."""
    return choice.computes or COMPUTED in choice.targets


class _Computing:
    def __contains__(self, choice: object) -> bool:
        return isinstance(choice, Choice) and is_computing(choice)


class AnyVehicle:
    """Follows handlers with every variable unknown, so that what it rules out is ruled out for all vehicles.

    It watches each switch that `is_computing`. Handlers share the work on switches that they have in common.
    """

    def __init__(self, feature: int, version: Version) -> None:
        self.fixed: Mapping[Read, Symbolic] = {}
        self._situation = Situation(feature, version, holds=frozenset((IS_TRAM,)))
        self._situations = {
            (in_list, sees_others): self._situation._replace(in_purchase_list=in_list, sees_others=sees_others)
            for in_list, sees_others in product((False, True), repeat=2)
        }
        self._info: Symbolic | None = None
        self._leaves = Leaves()
        self._memories: dict[object, dict[object, Outcome]] = {}

    def run(self, handler: Handler, in_purchase_list: bool, whole_stack: bool) -> Run:
        layer = unknown("layer", range(STACK_HEIGHT)) if whole_stack else 0
        self.fixed = handler.fixed
        self._situation = self._situations[in_purchase_list, handler.row.sees_others]
        self._info = graphics_info(in_purchase_list, layer) if handler.row.answer is Answer.GRAPHICS else None
        memory = self._memories.setdefault((self._situation, self._info), {})
        return Run(_AnyWalk(self, _Computing(), memory).follow(handler.node, {}), self._leaves, layer)

    def read(self, scope: int, variable: int, *arguments: Symbolic) -> Symbolic | None:
        if variable == SwitchVariable.CALLBACK_INFO and self._info is not None:
            return self._info
        if not self._situation.has(scope & ~OTHER, OTHER_VEHICLE if scope & OTHER else variable):
            return when_lacking(variable)
        return unknown((scope, variable), ANY_VALUE, 0, *arguments)

    def end(self, leaf: Leaf) -> Symbolic:
        return self._leaves.number(leaf)

    def drawn(self, layout: object, registers: Registers) -> Sequence[Symbolic]:
        return ()


class _AnyWalk(TracingWalk):
    """Knows that a cargo weighs something. Sets divide by that, and no bound would follow otherwise."""

    def _variable(self, action: Switch, term: Term, total: Symbolic, registers: Registers) -> Symbolic | None:
        row = _CARGO_WEIGHT
        if term.variable == row.number and (term.shift, term.mask) == (row.shift, row.mask):
            return apply(Op.SHIFT_LEFT, unknown(("weight", action.kind), range(1, row.mask + 1), 1), row.shift)
        return super()._variable(action, term, total, registers)
