"""Actions 6, 7, 9 and D for all scenarios at once."""

from collections import defaultdict
from functools import cache

from nfogen.chains.arithmetic import ALL_ONES
from nfogen.chains.formulas import (
    Op,
    Symbolic,
    all_of,
    any_of,
    apply,
    choose,
    equal,
    field,
    less,
    lookup,
    negated,
    unknown,
)
from nfogen.grf.actions.control import Assign, Patch, Skip
from nfogen.grf.actions.properties import Properties
from nfogen.loader import control
from nfogen.loader.game import Stage, Status
from nfogen.loader.jgrpp import value_tested
from nfogen.loader.program import Program
from nfogen.loader.scenarios.environment import GLOBAL
from nfogen.loader.scenarios.inputs import DEFINED, MISC_BITS, POSITIONS, REMOVED, Factor, Input
from nfogen.loader.symbolic.guards import ALWAYS, NEVER, Guard, Guards, Writes, value_of
from nfogen.loader.symbolic.inputs import Inputs
from nfogen.spec import operations
from nfogen.spec.features import FeatureId
from nfogen.spec.operations import IMMEDIATE, PARAMETERS, SPECIAL, AssignOp, Condition, LoadVariable
from nfogen.spec.originals import CLIMATES, FIXED_FEATURE_BITS, SETTING_FEATURE_BITS, original_labels
from nfogen.spec.rows import Kind
from nfogen.spec.variables import WRITABLE_VARIABLES

_OPERATORS: dict[int, Op] = {
    AssignOp.ADD: Op.ADD,
    AssignOp.SUBTRACT: Op.SUBTRACT,
    AssignOp.UNSIGNED_MULTIPLY: Op.MULTIPLY,
    AssignOp.MULTIPLY: Op.MULTIPLY,
    AssignOp.AND: Op.AND,
    AssignOp.OR: Op.OR,
    AssignOp.UNSIGNED_DIVIDE: Op.DIVIDE,
    AssignOp.DIVIDE: Op.SIGNED_DIVIDE,
    AssignOp.UNSIGNED_MODULO: Op.MODULO,
    AssignOp.MODULO: Op.SIGNED_MODULO,
}
_SHIFTS: dict[int, Op] = {AssignOp.UNSIGNED_SHIFT: Op.SHIFT_RIGHT, AssignOp.SHIFT: Op.SIGNED_SHIFT_RIGHT}


class SymbolicControl:
    """The parameters and patches of one GRF. Each method takes the guard under which its record runs."""

    def __init__(self, program: Program, inputs: Inputs, guards: Guards) -> None:
        self._program, self._header, self._inputs, self._guards = program, program.header, inputs, guards
        self.stage, self.status = Stage.INITIALISATION, Status.NEW
        self.patched: dict[int, dict[int, Writes[Symbolic]]] = {}  # By entry and offset.
        self.written: dict[int, Writes[Symbolic]] = defaultdict(lambda: Writes(guards, 0))  # Parameters and variables.
        self.written |= {n: Writes(guards, value) for n, value in enumerate(inputs.parameters(self._header))}
        self.written[LoadVariable.MISC_BITS] = Writes(guards, unknown(MISC_BITS, range(0x80)))
        self._variables = inputs.variables(self._header)
        self._assigned = [NEVER] * PARAMETERS  # When the GRF has set this parameter or a later one.
        self._is_given = cache(lambda number: inputs.is_set(self._header, number))
        self._labels: dict[bytes, dict[int, Guard]] = {}  # When an item of each feature has this label.
        self._next_sprite: Writes[Symbolic] = Writes(guards, control.FIRST_FREE_SPRITE)
        self._reserved: dict[int, Writes[Symbolic]] = defaultdict(lambda: Writes(guards, 0))

    def read(self, guard: Guard, variable: int) -> Symbolic:
        if variable < PARAMETERS or variable in WRITABLE_VARIABLES:
            return value_of(self._guards, self.written[variable], guard)
        if variable - GLOBAL in self._variables:
            return self._variables[variable - GLOBAL]
        if variable == LoadVariable.LOADING_STAGE:
            return int(self.stage)
        return 0 if variable in (LoadVariable.FEATURE_BITS, LoadVariable.GRF_ID) else ALL_ONES

    def patch(self, guard: Guard, entry: int, action: Patch) -> None:
        contents = self._program.contents
        data = contents[entry + 1] if entry + 1 < len(contents) else None
        if not isinstance(data, bytes):
            return
        patched = self.patched.setdefault(entry + 1, {})
        for parameter, size, offset, adds in action.changes:
            if parameter < PARAMETERS:
                guard = self._guards.both(
                    guard, self._guards.of(self._is_set(guard, parameter + max(size - 1, 0) // 4))
                )
            for start in range(offset, min(offset + size, len(data)), 4) if guard != NEVER else ():
                offsets = range(start, min(start + 4, offset + size, len(data)))
                histories = [patched.setdefault(each, Writes(self._guards, data[each])) for each in offsets]
                value = self.read(guard, parameter + (start - offset) // 4 & 0xFF)
                for index, history in enumerate(histories) if adds else ():
                    value = apply(
                        Op.ADD, value, apply(Op.SHIFT_LEFT, value_of(self._guards, history, guard), 8 * index)
                    )
                for index, history in enumerate(histories):
                    history.write(guard, field(value, 8 * index, 0xFF))

    def assign(self, guard: Guard, entry: int, action: Assign) -> None:
        target, operation, left, right, data, if_unset = action
        if if_unset and target < PARAMETERS:
            guard = self._guards.unless(guard, self._guards.of(self._is_set(guard, target)))
        if guard == NEVER or (operation and operation not in _OPERATORS and operation not in _SHIFTS):
            return

        def operand(source: int) -> Symbolic:
            return data or 0 if source == IMMEDIATE else self.read(guard, source)

        value = self._special(guard, entry, action) if right == SPECIAL else operand(left)
        if operation:
            value = _operate(operation, value, right if right == SPECIAL else operand(right))
        self.written[target].write(guard, value)
        for number in range(target, -1, -1) if target < PARAMETERS else ():
            earlier = self._assigned[number]
            self._assigned[number] = self._guards.either(earlier, guard)
            if self._assigned[number] == earlier:
                break

    def holds(self, guard: Guard, action: Skip) -> Symbolic:
        """The condition under which an Action 7 or 9 skips."""
        is_set = self._is_set(guard, action.variable) if action.variable < PARAMETERS else 1
        return all_of((is_set, self._test(guard, action)))

    def reserve(self, guard: Guard, action: Properties) -> None:
        """Notes the labels that an Action 0 gives to items, for later tests."""
        for number, values, _ in action.properties if action.feature != FeatureId.GLOBALVARS else ():
            row = self._program.parsed.properties.row(action.feature, number)
            for value in values if row and (row.value.kind is Kind.LABEL or row.value.alternates) else ():
                for label in value if isinstance(value, tuple) else (value,):
                    assert isinstance(label, bytes)
                    owners = self._labels.setdefault(label, {})
                    owners[action.feature] = self._guards.either(owners.get(action.feature, NEVER), guard)

    def _is_set(self, guard: Guard, number: int) -> Symbolic:
        if number >= PARAMETERS:
            return 0
        if self._guards.unless(guard, self._assigned[number]) == NEVER:
            return 1
        return any_of((self._is_given(number), self._guards.formula(self._assigned[number])))

    def _special(self, guard: Guard, entry: int, action: Assign) -> Symbolic:
        data = action.data or 0
        if data == operations.GAME_SETTING_DATA:
            is_known = control.has_game_setting(action.left, self._inputs.base.version)
            return self._inputs.game_setting(action.left) if is_known else 0
        if data & 0xFF == 0xFF:
            return self._reserve_sprites(guard, entry, action, data)
        grf_id = data.to_bytes(4, "little")
        if grf_id != self._header.grf_id:
            return unknown(Input(Factor.OTHER_PARAMETER, action.left, label=grf_id))
        if action.left == SPECIAL:
            return self._header.version
        return self.read(guard, action.left) if action.left < PARAMETERS else 0

    def _reserve_sprites(self, guard: Guard, entry: int, action: Assign, data: int) -> Symbolic:
        if data & 0xFFFF != operations.RESERVE_SPRITES_DATA:
            return self.read(guard, action.target) if action.left in (2, 3) and self.stage is Stage.ACTIVATION else 0
        first = value_of(self._guards, self._next_sprite, guard)
        if self.stage is Stage.RESERVATION and action.left == 0:
            self._reserved[entry].write(guard, first)
            self._next_sprite.write(guard, apply(Op.ADD, first, data >> 16))
        if self.stage is not Stage.ACTIVATION:
            return 0
        return first if action.left else value_of(self._guards, self._reserved[entry], guard)

    def _test(self, guard: Guard, action: Skip) -> Symbolic:
        variable, condition, value = action.variable, action.condition, action.value
        mask = control.mask_of(action)
        if condition > Condition.HAS_TRAM_TYPE:
            return 0
        if condition >= Condition.NO_CARGO:
            return equal(self._has_label(control.label_input(action)), 1 - condition % 2)
        if variable == LoadVariable.GRF_ID:
            return self._grf_test(action)
        if variable == LoadVariable.FEATURE_BITS and condition <= Condition.BIT_CLEAR:
            return equal(self._feature_bit(value), 1 - condition)
        if result := value_tested(action):
            return equal(self._inputs.is_answered(self._header, result), int(condition == Condition.EQUAL))
        read = self.read(guard, variable)
        if condition <= Condition.BIT_CLEAR:
            return equal(field(read, value, 1), 1 - condition)
        read = apply(Op.AND, read, mask)
        outcomes = (equal(read, value), negated(equal(read, value)), less(read, value), less(value, read))
        return outcomes[condition - Condition.EQUAL] if condition <= Condition.GREATER else 0

    def _feature_bit(self, bit: int) -> Symbolic:
        if not control.has_feature_bit(bit, self._inputs.base.version):
            return 0
        if bit in SETTING_FEATURE_BITS:
            return unknown(Input(Factor.FEATURE_BIT, bit), range(2), SETTING_FEATURE_BITS[bit])
        return int(bit in FIXED_FEATURE_BITS)

    def _has_label(self, test: Input) -> Symbolic:
        feature, built_in = control.FEATURE_OF_TEST[test.number], self._inputs.base.target.built_in
        if feature not in built_in:
            by_climate = {n: int(test.label in original_labels(feature, n)) for n in range(len(CLIMATES))}
            usual = lookup(self._inputs.climate, by_climate, 0)
            return lookup(unknown(test, range(REMOVED + 1)), {DEFINED: 1, REMOVED: 0}, usual)
        found = 0 if self.stage is Stage.INITIALISATION else unknown(test, range(DEFINED + 1))
        owners = self._labels.get(test.label, {}) | {
            n: ALWAYS for n, labels in built_in.items() if test.label in labels
        }
        for owner, guard in reversed(owners.items()):
            found = choose(self._guards.formula(guard), int(owner == feature), found)
        return found

    def _grf_test(self, action: Skip) -> Symbolic:
        if not (int.from_bytes(self._header.grf_id, "little") ^ action.value) & control.mask_of(action):
            return int(bool(control.grf_test(action.condition, self.status)))
        statuses = (control.assumed_status(self.stage, position) for position in POSITIONS)
        outcomes = {n: int(bool(control.grf_test(action.condition, status))) for n, status in enumerate(statuses)}
        return lookup(unknown(control.grf_input(action), POSITIONS), outcomes, 0)


def _operate(operation: int, left: Symbolic, right: Symbolic) -> Symbolic:
    if operation in _OPERATORS:
        return apply(_OPERATORS[operation], left, right)
    to_the_right = apply(_SHIFTS[operation], left, apply(Op.SUBTRACT, 0, right))
    return choose(apply(Op.SIGNED_LESS, right, 0), to_the_right, apply(Op.SHIFT_LEFT, left, right))
