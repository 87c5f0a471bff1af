"""Runs a GRF's load-time code on expressions, which gives each record its guard and the values that feed it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from nfogen.decompiler.analysis.history import LABELS
from nfogen.decompiler.analysis.jumps import Jumps
from nfogen.decompiler.analysis.machine import Machine
from nfogen.decompiler.analysis.paths import Reachability
from nfogen.decompiler.analysis.plan import Plan
from nfogen.decompiler.analysis.records import GrfRecord, with_patches
from nfogen.decompiler.expressions.expr import (
    SPECIAL,
    VARIABLE,
    Expr,
    Guard,
    Inexpressible,
    Value,
    all_of,
    any_of,
    conjuncts,
)
from nfogen.grf.actions.control import Assign, Deactivate, Label, Patch, Skip
from nfogen.grf.actions.graphics import SpriteSets
from nfogen.grf.actions.properties import Properties, PropertyTable
from nfogen.grf.actions.texts import Comment, Identity, Information, Message, Strings
from nfogen.grf.actions.uses import group_defined, parameters_used
from nfogen.spec.constants import CONSTANTS
from nfogen.spec.features import FEATURES, ITEM_FEATURES
from nfogen.spec.operations import PARAMETERS, SETTING_PARAMETERS, LoadVariable
from nfogen.spec.rows import Wire
from nfogen.spec.variables import TABLES

_MAX_HELD = 100
_IN_PLACE = ("?", "!", "abs", "hasbit", "min", "max")  # nmlc changes the target before it has read all of these.
_NOT_AT_FIRST = 7  # The game does not look at an Action 7 in its first pass.
_IN_FIRST_PASS = Expr("==", Expr(VARIABLE, LoadVariable.LOADING_STAGE, 0), CONSTANTS["LOADING_STAGE_INITIALIZE"])
_IRREGULAR = "a skip leads back, as in a loop, or in among a record's sprites"
_SKIPPED = "a raw skip leads past or to these records"
_PATCHES_CODE = "an Action 6 changes load-time code, or a record that cannot be read"
_LATE_SKIP = "an Action 7 does not skip in the game's first pass, and an `if` does"
_WITH_LABELS = frozenset(table.feature for table in TABLES.values() if table.absent is not None)


class FlowStep(NamedTuple):
    """A record that is written out, with its conditions.

    A skip is one only if it ends the file, and an Action D if its target has a name. `action` has a `Patched` for each
    field that `patch` writes. `values` has the parameters that it reads, or for an Action D the one that it writes.
    `scratch` has the scratch parameters that those came through.
    """

    record: GrfRecord
    action: Any
    guard: Guard
    values: Mapping[int, Value] = {}
    scratch: frozenset[int] = frozenset()
    patch: GrfRecord | None = None
    may_be_skipped: bool = False

    @property
    def entry(self) -> int:
        return self.record.entry


class Flow:
    """The steps of a GRF, found by running its load-time code on expressions.

    `pinned` has the parameters that raw load-time code uses. Records that are always skipped are left out.
    """

    def __init__(
        self, records: Sequence[GrfRecord], jumps: Jumps, plan: Plan, machine: Machine, properties: PropertyTable
    ) -> None:
        self._properties = properties
        self._jumps = jumps
        self._plan = plan
        self._machine = machine
        self.history = machine.history
        self.steps: list[FlowStep] = []
        self.pinned: set[int] = set()
        self._reach = Reachability()
        self._guard: Guard = ()
        self._late_skips: set[int] = set()
        self._patch: FlowStep | None = None
        verbatim = jumps.verbatim(plan.raw)
        plan.raw.keep(jumps.irregular, _IRREGULAR)
        plan.raw.keep(verbatim, _SKIPPED)
        for record, following in zip(records, [*records[1:], None], strict=False):
            self._reach.arrive(record.entry)
            self._guard = (
                self._with_first_pass() if isinstance(record.action, Assign | Deactivate) else self._reach.guard
            )
            machine.scratch_read.clear()
            if isinstance(record.action, Patch) and (record.entry in plan.raw or _stays_with(following, verbatim)):
                why = plan.raw.get(record.entry, _PATCHES_CODE)
                plan.raw.keep((record.entry, following.entry if following else record.entry), why)
            try:
                self._run(record, record.entry in verbatim)
            except Inexpressible as error:
                plan.raw.keep([record.entry], error.why)

    def _run(self, record: GrfRecord, is_verbatim: bool) -> None:
        action, patch, self._patch = record.action, self._patch, None
        if is_verbatim or (record.entry in self._plan.raw and isinstance(action, Assign | Skip | Patch)):
            self._add_raw(record, is_verbatim)
        elif 0 in self._guard and not isinstance(action, Information | Identity):
            self._check_dead(action)
        elif isinstance(action, Skip):
            self._skip(record, action)
        elif isinstance(action, Assign):
            self._assign(record, action)
        elif isinstance(action, Patch):
            self._patch = self._step(record, {each.parameter for each in action.changes})
            if any(change.size > 4 for change in action.changes):
                raise Inexpressible("an Action 6 writes more than four bytes at once")
        elif patch or record.entry in self._plan.raw or not isinstance(action, Label | Comment):
            self._record(record, patch)
        if _defines_label(action, self._properties):
            self.history.note_change(LABELS, record.entry)

    def _step(self, record: GrfRecord, read: set[int]) -> FlowStep:
        values = {number: self.history.as_of(self._machine.read(number, self._guard), record.entry) for number in read}
        scratch = frozenset(self._machine.scratch_read)
        return FlowStep(record, record.action, self._guard, values, scratch, may_be_skipped=bool(self._guard))

    def _add_raw(self, record: GrfRecord, is_verbatim: bool) -> None:
        used = [] if record.action is None else parameters_used(record.action)
        self.pinned.update(used)
        self._plan.named.update(used)
        self.steps.append(FlowStep(record, record.action, self._guard, may_be_skipped=is_verbatim or bool(self._guard)))
        if isinstance(record.action, Assign):
            self.history.note_change(record.action.target, record.entry)

    def _record(self, record: GrfRecord, patch: FlowStep | None) -> None:
        action = record.action
        used = set() if action is None else set(parameters_used(action))
        is_group = action is not None and group_defined(action) is not None
        if is_group:  # It reads these after loading.
            self._plan.named |= used
            self.pinned |= used if record.entry in self._plan.raw or record.data[1] not in ITEM_FEATURES else set()
        step = self._step(record, used)
        if patch:
            # nmlc skips the patch of a switch that is in a branch, but not the switch, which nothing else uses.
            is_nml_group = is_group and record.data[1] in ITEM_FEATURES and record.entry not in self._plan.raw
            if patch.guard != step.guard and not is_nml_group:
                self._plan.raw.keep((patch.entry, record.entry), "an Action 6 is skipped apart from its record")
            values, scratch = {**step.values, **patch.values}, step.scratch | patch.scratch
            step = step._replace(values=values, scratch=scratch, patch=patch.record)
            if record.entry not in self._plan.raw and (is_nml_group or not is_group):
                step = step._replace(action=with_patches(record.data, patch.action, values, self._properties))
        self.steps.append(step)
        if not (is_group or isinstance(action, SpriteSets | Strings | Message)):
            self._machine.end_statement()

    def _skip(self, record: GrfRecord, action: Skip) -> None:
        destination = self._jumps.destinations.get(record.entry)
        if self._reach.is_tangled:
            raise Inexpressible("its skips are too tangled for `if`")
        skips = self._machine.condition(action, self._guard)
        if skips == 0:
            return
        if destination is None:
            self.steps.append(FlowStep(record, action, (*self._guard, *conjuncts(skips))))
            return
        if action.action == _NOT_AT_FIRST:
            self._late_skips.add(record.entry)
        self._reach.skip(record.entry, destination, skips)

    def _assign(self, record: GrfRecord, action: Assign) -> None:
        machine, target = self._machine, action.target
        if action == Assign(target, 0, target, 0) and SETTING_PARAMETERS <= target < PARAMETERS:
            return  # It only makes the parameters count as set.
        held = self._held(action)
        value = machine.assigned(action, self._guard, held)
        if machine.is_scratch(target):
            machine.write(target, self._guard, value)
            return
        if held is not None:
            self.steps.pop()
        self.history.note_change(target, record.entry, replacing=held is not None)
        is_in_place = isinstance(value, Expr) and value.operator in _IN_PLACE
        self.steps.append(
            self._step(record, set())._replace(values={target: self.history.as_of(value, record.entry + is_in_place)})
        )

    def _check_dead(self, action: object) -> None:
        """Keeps the skips raw that seem to make a record dead, but do not.

        An Action 9 that only an Action 7 passes over still runs in the first pass.
        """
        if isinstance(action, Skip) and action.action != _NOT_AT_FIRST:
            self._plan.raw.keep(self._late_skips.intersection(self._reach.pending), _LATE_SKIP)

    def _with_first_pass(self) -> Guard:
        """The guard of a record that acts in the game's first pass, where no Action 7 skips."""
        pending = self._reach.pending
        late = [entry for entry in pending if entry in self._late_skips]
        if len(late) == len(pending) > 0:
            return conjuncts(any_of((all_of(self._reach.guard), _IN_FIRST_PASS)))
        self._plan.raw.keep(late, _LATE_SKIP)
        return self._reach.guard

    def _held(self, action: Assign) -> Value | None:
        """The value so far, if this action goes on with it.

        Compilers work a value out in the parameter that it is for.
        """
        earlier, target = self.steps[-1] if self.steps else None, action.target
        if not (earlier and isinstance(earlier.action, Assign) and earlier.guard == self._guard):
            return None
        value = earlier.values.get(target)
        is_short = isinstance(value, Expr) and value.size < _MAX_HELD and value.operator != SPECIAL
        goes_on = parameters_used(action).count(target) > 1 and not self.history.was_read(target)
        return value if is_short and goes_on else None


def _stays_with(target: GrfRecord | None, verbatim: set[int]) -> bool:
    """Whether a patch and the record after it must both stay raw."""
    if target is None or target.action is None or target.entry in verbatim:
        return True
    return isinstance(target.action, Skip | Assign | Patch | Label)


def _defines_label(action: object, properties: PropertyTable) -> bool:
    if not isinstance(action, Properties) or action.feature not in _WITH_LABELS:
        return False
    if action.feature not in FEATURES:
        return True
    rows = (properties.row(action.feature, each.number) for each in action.properties)
    return any(row and row.wire in (Wire.LABEL, Wire.LABEL_LIST) for row in rows)
