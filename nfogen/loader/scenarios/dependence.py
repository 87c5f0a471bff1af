"""Which inputs can change which records, found without loading. A set of inputs is an integer with a bit for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from operator import or_
from typing import NamedTuple

from nfogen.chains.arithmetic import ALL_ONES
from nfogen.chains.binding import references_of
from nfogen.chains.variables import DATE_VARIABLES, UNSETTLED
from nfogen.grf.actions import Action
from nfogen.grf.actions.control import Assign, Patch, Skip
from nfogen.grf.actions.extensions import RESULT_VARIABLES
from nfogen.grf.actions.graphics import Graphics
from nfogen.grf.actions.groups import RESULT_SIZE, RandomSwitch, Switch
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Message
from nfogen.loader.control import FATAL, grf_input, label_input, message_parameters
from nfogen.loader.game import Stage
from nfogen.loader.jgrpp import BIT_VARIABLES, open_inputs
from nfogen.loader.program import Program
from nfogen.loader.scenarios import environment
from nfogen.loader.scenarios.environment import GLOBAL
from nfogen.loader.scenarios.inputs import CLIMATE, YEAR, Factor, Input
from nfogen.spec import operations
from nfogen.spec.features import FEATURES, FeatureId
from nfogen.spec.operations import IMMEDIATE, PARAMETERS, SPECIAL, AssignOp, Condition, LoadVariable, SwitchVariable
from nfogen.spec.originals import SETTING_FEATURE_BITS

_MAX_PATHS = 64  # A chain with more kinds of path than this counts as one path through all their inputs.
# The variables of a switch that inputs decide once and for all.
_READ_WHILE_LOADING = {*environment.INPUT_OF, *(each - GLOBAL for each in BIT_VARIABLES)} - {*DATE_VARIABLES}
# Nothing happens where a setting equals the number that it is multiplied with, or the register that it is stored in.
_MULTIPLICATIONS = (AssignOp.MULTIPLY, AssignOp.UNSIGNED_MULTIPLY)
_NO_COMPARISONS = (operations.SwitchOp.MULTIPLY, operations.SwitchOp.STORE)
_OPERANDS = range(1, 5)  # The bytes of an Action D that name its parameters.


class PatchedSwitch(NamedTuple):
    """The inputs of a switch that an Action 6 changes: of results and of terms by their numbers, and of all else."""

    rest: int = 0
    results: Mapping[int, int] = {}
    terms: Mapping[int, int] = {}


class Dependence:
    """For some GRFs that load together: the inputs that they read, and where those meet."""

    def __init__(self, programs: Sequence[Program]) -> None:
        self.inputs: dict[Input, int] = {}
        self.records: dict[tuple[int, int], int] = {}  # By GRF and entry: what decides whether and how it acts.
        self.guards: dict[tuple[int, int], int] = {}  # The same, for whether it acts at all.
        self.patched_switches: dict[tuple[int, int], PatchedSwitch] = {}
        self.constants: dict[int, set[int]] = {}  # The numbers that each set of inputs is combined or compared with.
        self.fatal: set[int] = set()  # The sets that decide whether a GRF stops.
        self.joint: dict[object, int] = {}  # Sets that meet in one value: a property, a message, a path of a chain.
        self.labels = 0  # What decides which labels exist.
        self._changed_by: dict[int, frozenset[tuple[int, int]]] = {}
        self.flows = [_Flow(self, program) for program in programs]
        for stage in Stage:
            for flow in self.flows:
                flow.run(stage)

    def bit(self, source: Input) -> int:
        return self.inputs.setdefault(source, 1 << len(self.inputs))

    def members(self, mask: int) -> frozenset[Input]:
        return frozenset(source for source, bit in self.inputs.items() if mask & bit)

    def records_changed_by(self, source: Input) -> frozenset[tuple[int, int]]:
        bit = self.inputs.get(source, 0)
        if bit not in self._changed_by:
            self._changed_by[bit] = frozenset(record for record, mask in self.records.items() if mask & bit)
        return self._changed_by[bit]

    def inputs_of(self, grf: int, entry: int) -> frozenset[Input]:
        return self.members(self.records.get((grf, entry), 0))

    def note(self, mask: int, *numbers: int) -> None:
        if mask:
            self.constants.setdefault(mask, set()).update(numbers)

    def join(self, key: object, mask: int) -> None:
        self.joint[key] = self.joint.get(key, 0) | mask


class _Flow:
    """Walks one GRF in order, merging what each parameter may hold wherever a skip lands."""

    def __init__(self, result: Dependence, program: Program) -> None:
        self.result, self.program, self.index = result, program, program.index
        self.fields: dict[int, list[tuple[int, int]]] = {}
        for number, setting in program.header.settings.items():
            bit = result.bit(Input(Factor.SETTING, number, self.index))
            self.fields.setdefault(setting.parameter, []).append((setting.mask, bit))
        self.masks = [sum(bit for _, bit in self.fields.get(number, ())) for number in range(PARAMETERS)]
        for number in range(operations.SETTING_PARAMETERS):
            self.masks[number] = self.masks[number] or result.bit(Input(Factor.PARAMETER, number, self.index))
        self.written: set[int] = set()
        self.stops = 0
        self.paths: dict[int, set[int]] = {}  # By Action 2 ID: the inputs along each path below it.
        self.sets = 0

    def run(self, stage: Stage) -> None:
        program = self.program
        landings: dict[int, tuple[int, list[int]]] = {}  # Skips still open: what decides them, and the parameters.
        guard = patch = looped = 0
        acting, landing = program.next_acting[stage], len(program.contents)
        for entry, data in program.records.items():
            if entry >= landing:
                for to in [to for to in landings if to <= entry]:
                    self.masks = list(map(or_, self.masks, landings.pop(to)[1]))
                guard = _union(mask for mask, _ in landings.values()) | looped
                landing = min(landings, default=len(program.contents))
            own, patch = patch, 0
            if acting[entry] != entry:
                continue
            action = program.parsed[data]
            if isinstance(action, Assign):
                self._assign(entry, action, guard, own)
            elif isinstance(action, Patch):
                patch = _union(map(self._read, _patched_from(action))) | guard
                if program.records.get(entry + 1, b"")[:1] == b"\x0d":
                    self._patch_operands(action, patch)
                    patch |= _union(self.masks) if any(each.offset in _OPERANDS for each in action.changes) else 0
            elif isinstance(action, Skip):
                mask = self._test(action) | own | guard
                to = program.destination(entry, action.target)
                if to <= entry:  # A loop may carry anything anywhere.
                    looped |= mask | _union(self.masks[number] for number in self.written)
                earlier, held = landings.get(to, (0, None))
                landings[to] = mask | earlier, list(map(or_, self.masks, held) if held else self.masks)
                landing = min(landing, to)
                guard |= mask | looped
            elif action is not None:
                self._record(entry, data, action, guard, own)
        for _, held in landings.values():
            self.masks = list(map(or_, self.masks, held))

    def read_by_switch(self, variable: int, argument: int, bits: int) -> int:
        """The inputs of some bits of a variable that stays the same all through a game."""
        if variable == SwitchVariable.PARAMETER and argument < PARAMETERS:
            return self._read(argument, bits)
        return self._read(variable + GLOBAL) if variable in _READ_WHILE_LOADING else 0

    def _patch_operands(self, action: Patch, mask: int) -> None:
        if any(change.offset == _OPERANDS[0] for change in action.changes):
            self.masks = [each | mask for each in self.masks]

    def _read(self, variable: int, bits: int = ALL_ONES) -> int:
        if variable in self.fields and variable not in self.written:
            return sum(bit for mask, bit in self.fields[variable] if mask & bits)
        if variable < PARAMETERS:
            return self.masks[variable]
        if variable in RESULT_VARIABLES:
            return _union(map(self.result.bit, open_inputs(self.program.header.extensions, variable, bits)))
        number = variable - GLOBAL
        if number in UNSETTLED:
            return self.result.bit(Input(Factor.GAME_VARIABLE, number))
        return self.result.bit(environment.INPUT_OF[number]) if number in environment.INPUT_OF else 0

    def _assign(self, entry: int, action: Assign, guard: int, patch: int) -> None:
        data = action.data or 0
        if action.right == SPECIAL:
            mask = self._special(action.left, data)
        else:
            sources = (action.left,) if action.operation == AssignOp.COPY else (action.left, action.right)
            bits = data if action.operation == AssignOp.AND and IMMEDIATE in sources else ALL_ONES
            mask = _union(self._read(source, bits) for source in sources if source != IMMEDIATE)
            if IMMEDIATE in sources and action.operation not in _MULTIPLICATIONS:
                self.result.note(mask, data)
        mask |= guard | patch
        if action.target < PARAMETERS:
            self.masks[action.target] = mask | (self.masks[action.target] if action.if_unset else 0)
            self.written.add(action.target)
        else:
            self.result.records[self.index, entry] = mask
            self.result.join((self.index, "variable", action.target), mask)

    def _special(self, number: int, data: int) -> int:
        if data == operations.GAME_SETTING_DATA:
            if number == environment.STARTING_YEAR:
                return self.result.bit(YEAR)
            return self.result.bit(Input(Factor.GAME_SETTING, number)) if number in environment.GAME_SETTINGS else 0
        if data & 0xFF == 0xFF:
            return 0
        grf_id = data.to_bytes(4, "little")
        if other := self._other(grf_id):
            return other.stops | (other._read(number) if number < PARAMETERS else 0)
        return self.result.bit(Input(Factor.OTHER_PARAMETER, number, label=grf_id))

    def _other(self, grf_id: bytes) -> "_Flow | None":
        return next((flow for flow in self.result.flows if flow.program.header.grf_id == grf_id), None)

    def _test(self, action: Skip) -> int:
        result = self.result
        if action.condition >= Condition.NO_CARGO:
            test = label_input(action)
            return result.bit(test) | (result.bit(CLIMATE) if test.number == Condition.NO_CARGO else result.labels)
        if action.variable == LoadVariable.GRF_ID:
            grf_id = action.value.to_bytes(4, "little")
            other = self._other(grf_id)
            return other.stops if other else result.bit(grf_input(action))
        if action.variable == LoadVariable.FEATURE_BITS:
            return result.bit(Input(Factor.FEATURE_BIT, action.value)) if action.value in SETTING_FEATURE_BITS else 0
        is_bit = action.condition <= Condition.BIT_CLEAR
        value = 1 << (action.value & 31) if is_bit else action.value
        mask = self._read(action.variable, value if is_bit else ALL_ONES)
        result.note(mask, value)
        return mask

    def _record(self, entry: int, data: bytes, action: Action, guard: int, patch: int) -> None:
        result, mask = self.result, guard | patch
        if isinstance(action, Message):
            mask |= _union(self._read(n) for n in message_parameters(action) if n < PARAMETERS)
            if action.severity & 0x7F == FATAL:
                result.fatal.add(guard)
                self.stops |= guard
        if data[0] == 0x01:
            self.sets = mask
        elif data[0] == 0x02 and len(data) > 2:
            patched = self._patched_results(entry, action, patch)
            if patch:
                result.patched_switches[self.index, entry] = patched
            own = guard | patched.rest | _union(patched.terms.values())
            mask |= self._group(data[2], action, own, guard, set(patched.results.values()))
        elif isinstance(action, Graphics):
            has_default = action.feature not in FEATURES or FEATURES[action.feature].has_default
            for layer, group in (*action.layers, (None, action.default)):
                if layer is not None or has_default or not action.layers:
                    key = (self.index, action.feature, action.ids, "layer", layer)
                    result.join(key, mask)
                    for path in self.paths.get(group, ()):
                        result.join((key, path), path | result.joint[key])
        elif isinstance(action, Properties):
            self._properties(entry, action, guard, patch)
        else:
            result.join((self.index, "sprites", data[1:]) if data[0] in (0x05, 0x0A) else (self.index, entry), mask)
        if guard:
            result.guards[self.index, entry] = result.guards.get((self.index, entry), 0) | guard
        if mask:
            result.records[self.index, entry] = result.records.get((self.index, entry), 0) | mask

    def _properties(self, entry: int, action: Properties, guard: int, patch: int) -> None:
        before = self.program.parsed[self.program.records[entry - 1]] if patch else None
        changes = before.changes if isinstance(before, Patch) else ()
        starts = [each.offset for each in action.properties]
        for index, each in enumerate(action.properties):
            end = starts[index + 1] if index + 1 < len(starts) else ALL_ONES
            own = [change for change in changes if each.offset <= change.offset < end or change.offset < starts[0]]
            mask = guard | _union(map(self._read, _patched_from(Patch(tuple(own)))))
            self.result.join((self.index, action.feature, action.first, each.number), mask)
            if each.values and isinstance(each.values[0], bytes) and action.feature != FeatureId.GLOBALVARS:
                self.result.labels |= mask
        if _goes_by_climate(action.feature):
            self.result.join(CLIMATE, self.result.bit(CLIMATE))

    def _patched_results(self, entry: int, action: Action, patch: int) -> PatchedSwitch:
        before = self.program.parsed[self.program.records[entry - 1]] if patch else None
        if not (isinstance(before, Patch) and isinstance(action, Switch)):
            return PatchedSwitch(patch)
        size, results, rest = len(self.program.records[entry]), {}, 0
        terms: dict[int, int] = {}
        for change in before.changes:
            mask = _union(map(self._read, _patched_from(Patch((change,)))))
            if change.size == RESULT_SIZE and (branch := action.result_at(size - change.offset)) is not None:
                results[branch] = mask
            elif (term := action.term_at(size - change.offset, change.size)) is not None:
                terms[term] = terms.get(term, 0) | mask
            else:
                rest |= mask
        return PatchedSwitch(rest | patch & ~_union((*results.values(), *terms.values())), results, terms)

    def _group(self, number: int, action: Action, mask: int, guard: int, below: set[int]) -> int:
        if isinstance(action, Switch):
            for term in action.terms:
                mask |= self.read_by_switch(term.variable, term.argument or 0, term.mask << term.shift)
            if mask != guard:
                terms = (term for term in action.terms if term.operator not in _NO_COMPARISONS)
                constants = (term.mask for term in terms if term.variable == SwitchVariable.ALL_ONES)
                self.result.note(
                    mask, *constants, *(bound for each in action.ranges for bound in (each.low, each.high))
                )
        if isinstance(action, Switch | RandomSwitch):
            references = references_of(action)
            count = len(action.ranges) + 1 if isinstance(action, Switch) else len(references)
            mask |= _union(path for called in references[count:] for path in self.paths.get(called, ()))
            below = below.union(*(self.paths.get(each, ()) for each in references[:count]))
        else:
            mask |= self.sets
        paths = {mask | path for path in below} or {mask}
        self.paths[number] = paths if len(paths) <= _MAX_PATHS else {_union(paths)}
        return mask


@cache
def _goes_by_climate(feature: int) -> bool:
    return feature in FEATURES and any(row.value.names == "CLIMATE_" for row in FEATURES[feature].properties)


def _patched_from(action: Patch) -> Iterator[int]:
    return (each.parameter + extra & 0xFF for each in action.changes for extra in range((each.size + 3) // 4))


def _union(masks: Iterable[int]) -> int:
    total = 0
    for mask in masks:
        total |= mask
    return total
