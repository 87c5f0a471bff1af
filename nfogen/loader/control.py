"""Actions 6, 7, 9, B, D and E for one GRF in one load."""

from collections.abc import Sequence

from nfogen.chains.arithmetic import ALL_ONES, ASSIGN_OPERATORS
from nfogen.chains.variables import UNSETTLED, date_variables
from nfogen.grf.actions.control import Assign, Deactivate, Patch, Skip
from nfogen.grf.actions.texts import Message
from nfogen.grf.places import Place
from nfogen.grf.text import decode_text
from nfogen.loader import jgrpp
from nfogen.loader.batches import Calculated, Calculation
from nfogen.loader.features.byrows import ByRows
from nfogen.loader.game import Cause, Disabled, Game, Grf, Notice, Overflow, SkipRun, Stage, Status, Stop, Unknown
from nfogen.loader.header import Header
from nfogen.loader.program import Program
from nfogen.loader.scenarios import environment
from nfogen.loader.scenarios.environment import GLOBAL
from nfogen.loader.scenarios.inputs import (
    ABSENT,
    DEFINED,
    LOADED_EARLIER,
    MISC_BITS,
    REMOVED,
    YEARS_PLAYED,
    Factor,
    Input,
    Scenario,
)
from nfogen.loader.strings import message_languages
from nfogen.spec import operations
from nfogen.spec.operations import CALLBACK_RESULT, IMMEDIATE, PARAMETERS, SPECIAL, AssignOp, Condition, LoadVariable
from nfogen.spec.originals import FIXED_FEATURE_BITS, LATER_FEATURE_BITS, SETTING_FEATURE_BITS, original_labels
from nfogen.spec.variables import GAME_SETTINGS, TABLES
from nfogen.spec.versions import FIRST, Version

FATAL = operations.MESSAGE_SEVERITIES.index("FATAL")
_SETTING_VERSIONS = {row.number: row.since for row in GAME_SETTINGS.values()}
FIRST_FREE_SPRITE = 6200  # About where the game's own sprites end.
_LAST_RESERVABLE_SPRITE = 16383
_EARLY = 0x80  # Of a message's severity: it counts during initialisation too.
_EQUALITIES: dict[int, bool] = {Condition.EQUAL: True, Condition.UNEQUAL: False}  # Most tests; taken first for speed.
_MASKS = {1: 0xFF, 2: 0xFFFF, 4: ALL_ONES}
FEATURE_OF_TEST: dict[int | None, int] = {table.absent: table.feature for table in TABLES.values()}
_GRF_TESTS = {
    Condition.GRF_ACTIVE: (Status.ACTIVE,),
    Condition.GRF_NOT_ACTIVE: (Status.NEW, Status.INITIALISED, Status.DISABLED),
    Condition.GRF_WILL_BE_ACTIVE: (Status.INITIALISED,),
    Condition.GRF_IS_OR_WILL_BE_ACTIVE: (Status.ACTIVE, Status.INITIALISED),
    Condition.GRF_NEVER_ACTIVE: (Status.DISABLED,),
}


class Shared:
    """What all GRFs of one load share, beyond the `Game`."""

    def __init__(self, defined_features: frozenset[int], scenario: Scenario) -> None:
        self.defined_features = defined_features  # Those that any GRF has an Action 0 for.
        self.misc_bits = scenario.choices.get(MISC_BITS, 0)
        self.next_sprite = FIRST_FREE_SPRITE


def label_input(action: Skip) -> Input:
    """The input that a test for a label reads. Conditions come in pairs, of which the odd one tests for absence."""
    return Input(Factor.LABEL, action.condition - 1 | 1, label=action.value.to_bytes(4, "little"))


def grf_input(action: Skip) -> Input:
    """The input that a test for another GRF reads. Its number has the bits of the ID that do not count."""
    return Input(Factor.OTHER_GRF, ~mask_of(action) & ALL_ONES, label=action.value.to_bytes(4, "little"))


def mask_of(action: Skip) -> int:
    return _MASKS.get(action.size, 0) if action.mask is None else action.mask


def assumed_status(stage: Stage, position: int) -> Status | None:
    """The status of a GRF that is not loaded here, but that a scenario puts somewhere in the list."""
    if position == ABSENT:
        return None
    order = (Status.NEW, Status.INITIALISED, Status.ACTIVE)
    return order[(stage is not Stage.INITIALISATION) + (position == LOADED_EARLIER)]


def grf_test(condition: int, status: Status | None) -> bool | None:
    """Whether a test holds for a GRF with this status, or for an absent one. None if the game ignores the test."""
    if status is None:
        return True if condition == Condition.GRF_NEVER_ACTIVE else None
    statuses = _GRF_TESTS.get(Condition(condition))
    return None if statuses is None else status in statuses


def has_feature_bit(bit: int, version: Version) -> bool:
    return LATER_FEATURE_BITS.get(bit, FIRST) <= version


def has_game_setting(number: int, version: Version) -> bool:
    return _SETTING_VERSIONS.get(number, FIRST) <= version


def is_sent(action: Message, stage: Stage) -> bool:
    return stage is not Stage.INITIALISATION or bool(action.severity & _EARLY)


def stopped_languages(action: Message, header: Header) -> Sequence[int]:
    """The languages of the players for whom a message stops the GRF. The default language stands for all."""
    return message_languages(action.language, header.format_version) if action.severity & ~_EARLY == FATAL else ()


def message_parameters(action: Message) -> bytes:
    """The numbers of the parameters that a message shows."""
    _, _, numbers = action.details.partition(b"\0")
    return numbers[:2]


class Control:
    """Runs the records that compute, test and stop. Each method takes a record's entry and its action."""

    def __init__(self, game: Game, grf: Grf, program: Program, shared: Shared) -> None:
        self.game, self.grf, self.program, self.shared = game, grf, program, shared
        self.stage = Stage.INITIALISATION
        self.patched: dict[int, bytes] = {}  # These last through the stages.
        self._parameters = grf.parameters
        self._overflows: list[Overflow] = []
        self._reserved: dict[int, int] = {}
        self._too_large: dict[int, int] = {}  # By parameter: a number that was made a callback's result, and lost bits.
        scenario = game.scenario
        variables = environment.settled_variables(scenario, grf.header)
        self._variables = variables | date_variables(scenario.date)

    def begin(self, stage: Stage) -> None:
        self.stage = stage
        self._overflows = self.grf.overflows if stage is Stage.ACTIVATION else []

    def calculate(self, batch: Calculation) -> bool:
        """Runs a batch, unless some of its parameters are not set yet."""
        parameters = self._parameters
        if len(parameters) < batch.parameter_count:
            return False
        key = batch.read(parameters)
        key = (key, *self._too_large.items()) if self._too_large else key
        if (found := batch.results.get(key)) is None:
            batch.results[key] = self._calculated(batch)
            return True
        for number, value in found.parameters:
            parameters[number] = value
        if found.too_large or self._too_large:
            self._too_large = dict(found.too_large)
        if found.patched is not None:
            self.patched[batch.end] = found.patched
            self._overflows += found.overflows
        return True

    def _calculated(self, batch: Calculation) -> Calculated:
        patched, earlier = None, len(self._overflows)
        for entry, action in batch.records:
            if isinstance(action, Assign):
                self.assign(entry, action)
            else:
                self.patch(entry, action)
                patched = self.patched[batch.end]
        written = [(number, self._parameters[number]) for number in batch.writes]
        return Calculated(written, dict(self._too_large), patched, self._overflows[earlier:])

    def patch(self, entry: int, action: Patch) -> None:
        contents = self.program.contents
        target = self.patched.get(entry + 1, contents[entry + 1] if entry + 1 < len(contents) else None)
        if not isinstance(target, bytes):
            return
        data, parameters = bytearray(target), self._parameters
        for parameter, size, offset, adds in action.changes:
            if parameter < len(parameters) and size <= 4 and not adds and offset + size <= len(data):
                value = parameters[parameter]
                data[offset : offset + size] = value.to_bytes(4, "little")[:size]
                if value >> 8 * size or parameter in self._too_large:
                    self._overflows.append(Overflow(entry + 1, offset, size, self._too_large.get(parameter, value)))
                continue
            if parameter < PARAMETERS and parameter + max(size - 1, 0) // 4 >= len(parameters):
                break
            for start in range(offset, min(offset + size, len(data)), 4):
                end = min(start + 4, offset + size, len(data))
                value = self._read(parameter + (start - offset) // 4 & 0xFF, entry)
                value += int.from_bytes(data[start:end], "little") if adds else 0
                data[start:end] = (value & ALL_ONES).to_bytes(4, "little")[: end - start]
        self.patched[entry + 1] = bytes(data)

    def skip(self, entry: int, action: Skip) -> int | None:
        """The entry to go on at, if not the next."""
        holds = self._holds(entry, action)
        to = self.program.destination(entry, action.target)
        self.grf.tests.append(SkipRun(entry, self.stage, action, holds, to))
        if not holds:
            return None
        if not action.target and 0 not in self.program.labels:
            expected = Status.INITIALISED if self.stage is Stage.INITIALISATION else Status.ACTIVE
            if self.grf.status is not expected:
                raise Disabled(Cause.SKIPPED_IDENTITY)
        return to

    def assign(self, entry: int, action: Assign) -> None:
        target, operation, left, right, data, if_unset = action
        parameters = self._parameters
        count = len(parameters)
        if if_unset and target < count:
            return
        if right == SPECIAL:
            left = self._read_special(entry, action)
        else:
            left = parameters[left] if left < count else data or 0 if left == IMMEDIATE else self._read(left, entry)
            if operation:
                right = (
                    parameters[right]
                    if right < count
                    else data or 0
                    if right == IMMEDIATE
                    else self._read(right, entry)
                )
        if self._too_large:
            self._too_large.pop(target, None)
        if operation:
            if operation not in ASSIGN_OPERATORS:
                return
            if data == CALLBACK_RESULT and operation == AssignOp.OR and min(left, right) >= CALLBACK_RESULT:
                self._too_large[target] = max(left, right)
            left = ASSIGN_OPERATORS[operation](left, right) & ALL_ONES
        if target < count:
            parameters[target] = left
        elif target < PARAMETERS:
            parameters += [*[0] * (target - count), left]
        else:
            self.grf.variables[target] = left
            if target == LoadVariable.MISC_BITS:
                self.shared.misc_bits = left

    def message(self, entry: int, action: Message) -> None:
        if not is_sent(action, self.stage):
            return
        severity = action.severity & ~_EARLY
        languages = tuple(message_languages(action.language, self.grf.header.format_version))
        data, _, _ = action.details.partition(b"\0")
        text = None if action.text is None else decode_text(action.text)
        values = tuple(map(self.grf.parameter, message_parameters(action)))
        place, level = Place(self.grf.index, entry), severity if severity <= FATAL else FATAL - 1
        notice = Notice(place, self.stage, level, languages, action.message, text, decode_text(data), values)
        self.grf.notices.append(notice)
        if {operations.DEFAULT_LANGUAGE, self.game.scenario.language} & set(stopped_languages(action, self.grf.header)):
            raise Disabled(Cause.FATAL_MESSAGE)

    def deactivate(self, entry: int, action: Deactivate) -> None:
        for grf_id in action.grf_ids:
            self.grf.deactivates.append(grf_id)
            other = self._find_grf(grf_id)
            if other and other is not self.grf and other.status is not Status.DISABLED:
                other.status = Status.DISABLED
                place = other.header.place or Place(other.index, 0)
                other.stop = Stop(Cause.BY_OTHER_GRF, place, self.stage, other=Place(self.grf.index, entry))

    def _guess(self, unknown: Input, entry: int, usual: int) -> int:
        if unknown in self.game.scenario.choices:
            return self.game.scenario.choices[unknown]
        self.game.unknowns.append(Unknown(unknown, Place(self.grf.index, entry)))
        return usual

    def _read(self, variable: int, entry: int) -> int:
        if variable < PARAMETERS:
            return self.grf.parameter(variable)
        number = variable - GLOBAL
        if number in self._variables:
            return self._variables[number]
        if number in UNSETTLED:
            unknown, usual = Input(Factor.GAME_VARIABLE, number), UNSETTLED[number]
            if variable == LoadVariable.GAME_MODE:  # What counts is how a game plays.
                return self.game.scenario.choices.get(unknown, usual)
            return self._guess(unknown, entry, usual)
        own: dict[int, int] = {
            LoadVariable.LOADING_STAGE: self.stage,
            LoadVariable.FEATURE_BITS: 0,
            LoadVariable.GRF_ID: 0,
            LoadVariable.TRAIN_Y_OFFSET: self.grf.variables.get(variable, 0),
            LoadVariable.MISC_BITS: self.shared.misc_bits,
        }
        return int(own.get(variable, ALL_ONES))

    def _read_special(self, entry: int, action: Assign) -> int:
        data = action.data or 0
        if data == operations.GAME_SETTING_DATA:
            if not has_game_setting(action.left, self.game.scenario.version):
                return 0
            if action.left in environment.GAME_SETTINGS:
                usual = environment.GAME_SETTINGS[action.left].usual
                return self._guess(Input(Factor.GAME_SETTING, action.left), entry, usual)
            if action.left == environment.STARTING_YEAR:
                return max(self.game.scenario.year - self.game.scenario.choices.get(YEARS_PLAYED, 0) - 1920, 0)
            return environment.SPRITE_BASES.get(action.left, 0)
        if data & 0xFF == 0xFF:
            return self._reserve(entry, action, data >> 16)
        grf_id = data.to_bytes(4, "little")
        other = self._find_grf(grf_id)
        if other is None:
            return self.game.scenario.choices.get(Input(Factor.OTHER_PARAMETER, action.left, label=grf_id), 0)
        if other.status is Status.DISABLED:
            return 0
        return other.header.version if action.left == SPECIAL else other.parameter(action.left)

    def _reserve(self, entry: int, action: Assign, count: int) -> int:
        if (action.data or 0) & 0xFFFF != operations.RESERVE_SPRITES_DATA:
            keeps_target = action.left in (2, 3) and self.stage is Stage.ACTIVATION
            return self.grf.parameter(action.target) if keeps_target else 0
        if self.stage is Stage.RESERVATION and action.left == 0:
            if self.shared.next_sprite + count > _LAST_RESERVABLE_SPRITE:
                raise Disabled(Cause.NO_SPRITE_SPACE)
            self._reserved[entry] = self.shared.next_sprite
            self.shared.next_sprite += count
        if self.stage is not Stage.ACTIVATION:
            return 0
        return self.shared.next_sprite if action.left else self._reserved.get(entry, 0)

    def _holds(self, entry: int, action: Skip) -> bool | None:
        variable, condition, value = action.variable, action.condition, action.value
        if action.size == 4 and variable < len(self._parameters) and condition in _EQUALITIES:
            return (self._parameters[variable] == value) == _EQUALITIES[condition]
        if len(self._parameters) <= variable < PARAMETERS or condition > Condition.HAS_TRAM_TYPE:
            return None
        if condition >= Condition.NO_CARGO:
            return self._has_label(entry, label_input(action)) != condition % 2
        if variable == LoadVariable.GRF_ID:
            return self._grf_test(action)
        if variable == LoadVariable.FEATURE_BITS and condition <= Condition.BIT_CLEAR:
            return self._feature_bit(entry, value) != condition
        if result := jgrpp.value_tested(action):
            return jgrpp.is_set(self.grf.header.extensions, self.game.scenario, result) == _EQUALITIES[condition]
        read = self._read(variable, entry)
        if condition <= Condition.BIT_CLEAR:
            return read >> (value & 31) & 1 != condition
        read &= mask_of(action)
        outcomes = (read == value, read != value, read < value, read > value)
        return outcomes[condition - Condition.EQUAL] if condition <= Condition.GREATER else None

    def _feature_bit(self, entry: int, bit: int) -> int:
        if not has_feature_bit(bit, self.game.scenario.version):
            return 0
        if bit in SETTING_FEATURE_BITS:
            return self._guess(Input(Factor.FEATURE_BIT, bit), entry, SETTING_FEATURE_BITS[bit])
        return bit in FIXED_FEATURE_BITS

    def _has_label(self, entry: int, test: Input) -> bool:
        scenario = self.game.scenario
        feature = FEATURE_OF_TEST[test.number]
        if (model := self.game.models.get(feature)) and not isinstance(model, ByRows):
            found = model.has_label(feature, test.label)
            if found is not None:
                return found
            return self.stage is not Stage.INITIALISATION and bool(scenario.choices.get(test))
        usual = test.label in original_labels(feature, scenario.climate)
        if feature in self.shared.defined_features and test not in scenario.choices:
            return bool(self._guess(test, entry, usual))
        return {DEFINED: True, REMOVED: False}.get(scenario.choices.get(test, 0), usual)

    def _grf_test(self, action: Skip) -> bool | None:
        if other := self._find_grf(action.value.to_bytes(4, "little"), mask_of(action)):
            return grf_test(action.condition, other.status)
        position = self.game.scenario.choices.get(grf_input(action), ABSENT)
        return grf_test(action.condition, assumed_status(self.stage, position))

    def _find_grf(self, grf_id: bytes, mask: int = ALL_ONES) -> Grf | None:
        wanted = int.from_bytes(grf_id, "little")
        for grf in self.game.grfs:
            if not (int.from_bytes(grf.header.grf_id, "little") ^ wanted) & mask and grf.status is not Status.REJECTED:
                return grf
        return None
