"""The loading stages: each runs through all GRFs before the next begins."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any

from nfogen.chains.arithmetic import ALL_ONES
from nfogen.grf.actions import Action, Opaque, announced
from nfogen.grf.actions.graphics import Glyphs, Graphics, Replace, ReplaceNew, Sounds, SpriteSets
from nfogen.grf.actions.parsed import Parsed
from nfogen.grf.actions.properties import Properties
from nfogen.grf.actions.texts import Identity, Strings
from nfogen.grf.content import Content
from nfogen.grf.places import Place
from nfogen.loader.batches import MAX_RECORDS, Calculation, GroupBatch
from nfogen.loader.control import Control, Shared
from nfogen.loader.features.registry import MODELS, is_by_rows, start_models
from nfogen.loader.game import Cause, Disabled, Game, Grf, Stage, Status, Stop
from nfogen.loader.header import Header
from nfogen.loader.items import Items
from nfogen.loader.jgrpp import is_unread
from nfogen.loader.program import ANNOUNCERS, Program
from nfogen.loader.scenarios.dependence import Dependence
from nfogen.loader.scenarios.inputs import PARAMETERS_SET, Factor, Input, Scenario
from nfogen.spec.features import ITEM_FEATURES

MAX_JUMPED_BACK = 500_000  # Entries gone back over in one stage, before a loop counts as endless.
_FOREIGN_ACTIONS = (0x13,)
_DEFAULT = Scenario()


class Loader:
    """Loads one list of GRFs under any number of scenarios.

    With `lenient`, it also loads GRFs that have no ID, or one that the game keeps for base graphics.
    """

    def __init__(self, grfs: Sequence[Sequence[Content]], lenient: bool = False, parsed: Parsed | None = None) -> None:
        self.parsed = Parsed() if parsed is None else parsed
        self.programs = [Program(contents, index, self.parsed) for index, contents in enumerate(grfs)]
        self._lenient = lenient
        self._plain = [PlainRuns(each) for each in self.programs]
        records = (data for program in self.programs for data in program.records.values())
        self._defined_features = frozenset(data[1] for data in records if data[0] == 0x00 and len(data) > 1)

    @cached_property
    def dependence(self) -> Dependence:
        return Dependence(self.programs)

    def load(self, scenario: Scenario = _DEFAULT) -> Game:
        game = Game(scenario)
        shared, models = Shared(self._defined_features, scenario), start_models(game)
        runs = []
        for program, plain in zip(self.programs, self._plain, strict=True):
            grf = self._enlist(game, program)
            for model in models:
                model.enlist(grf)
            runs.append(_Run(Control(game, grf, program, shared), Items(game, grf, program), plain))
        for stage in Stage:
            for grf in game.grfs:
                grf.status = Status.INITIALISED if grf.status is Status.ACTIVE else grf.status
            for run in runs:
                run.run(stage)
        for grf in game.grfs:
            if grf.status in (Status.NEW, Status.INITIALISED):
                grf.status, grf.stop = Status.DISABLED, Stop(Cause.SKIPPED_IDENTITY, Place(grf.index, 0))
        for model in models:
            model.settle(self._defined_features)
        if game.unknowns:
            affected = {each: self.dependence.records_changed_by(each) for each in {u.input for u in game.unknowns}}
            game.unknowns = [unknown for unknown in dict.fromkeys(game.unknowns) if affected[unknown.input]]
            game.unsure = frozenset().union(*affected.values())
        return game

    def _enlist(self, game: Game, program: Program) -> Grf:
        header = program.header
        parameters = _parameters(header, program.index, game.scenario)
        padded = dict(enumerate(parameters))
        settings = {n: (padded.get(s.parameter, 0) & s.mask) >> s.first_bit for n, s in header.settings.items()}
        grf = Grf(program.index, header, parameters, settings, program.strings, given={stage: [] for stage in Stage})
        place = header.place or Place(program.index, 0)
        twin = next((other for other in game.grfs if other.header.grf_id == header.grf_id), None)
        rejection = program.rejection
        if rejection and not (rejection is not Cause.BAD_FORMAT and self._lenient):
            grf.status, grf.stop = Status.REJECTED, Stop(rejection, place)
        elif twin:
            grf.status, grf.stop = Status.REJECTED, Stop(Cause.ID_TAKEN, place, other=twin.header.place)
        elif program.damage:
            grf.status, grf.stop = Status.DISABLED, program.damage
        game.grfs.append(grf)
        return grf


def _parameters(header: Header, index: int, scenario: Scenario) -> list[int]:
    values: dict[int, int] = {}
    for number, setting in sorted(header.settings.items()):
        value = scenario.choices.get(Input(Factor.SETTING, number, index))
        if value is not None or header.has_defaults:
            bits = (setting.default if value is None else value) << setting.first_bit & setting.mask
            values[setting.parameter] = values.get(setting.parameter, 0) & ~setting.mask | bits
    for chosen, value in scenario.choices.items():
        if chosen.factor is Factor.PARAMETER and chosen.grf == index:
            values[chosen.number] = value & ALL_ONES
    count = max(max(values, default=-1) + 1, scenario.choices.get(PARAMETERS_SET, 0))
    return [values.get(number, 0) for number in range(count)]


class PlainRuns(dict[int, list[tuple[int, bytes, Action, int]]]):
    """From each entry on: the neighbouring Actions 0, 1, 3 and 4 that need no check, each with the entry behind it."""

    def __init__(self, program: Program) -> None:
        self._program = program

    def __missing__(self, first: int) -> list[tuple[int, bytes, Action, int]]:
        program, entry = self._program, first
        run = self[first] = []
        while (data := program.records.get(entry)) and len(run) < MAX_RECORDS:
            action = program.parsed[data]
            if not isinstance(action, Properties | SpriteSets | Graphics | Strings) or is_unmodelled(data, action):
                break
            run.append((entry, data, action, to := min(entry + 1 + announced(action), len(program.contents))))
            if to > entry + 1 and isinstance(program.contents[to - 1], bytes):  # A skip could run it as an Action 6.
                break
            entry = to
        return run


class _Run:
    """Takes one GRF through the stages."""

    def __init__(self, control: Control, items: Items, plain: PlainRuns) -> None:
        self._control, self._items, self._grf, self._program = control, items, control.grf, control.program
        extensions = self._program.header.extensions
        self._has_unread = control.game.scenario.target.is_jgrpp and bool(extensions.unknown)
        self._plain = plain
        self._controls: dict[int, Callable[[int, Any], int | None]] = {
            0x06: control.patch,
            0x07: control.skip,
            0x08: self._identity,
            0x09: control.skip,
            0x0B: control.message,
            0x0D: control.assign,
            0x0E: control.deactivate,
            0x0F: items.town_names,
        }
        self._definitions: dict[type[Action], Callable[[int, Any], None]] = {
            SpriteSets: items.sprite_sets,
            Graphics: items.graphics,
            Strings: items.strings,
            Replace: items.replace,
            ReplaceNew: items.replace,
            Glyphs: items.glyphs,
            Sounds: items.sounds,
        }

    def run(self, stage: Stage) -> None:
        grf, control, program = self._grf, self._control, self._program
        if grf.status is not (Status.NEW if stage is Stage.INITIALISATION else Status.INITIALISED):
            return
        control.begin(stage)
        if program.header.place is None:
            self._identity(0, None)
        following, batches, patched = program.next_acting[stage], program.batches, control.patched
        end = len(program.contents)
        entry, jumped_back = following[min(1, end)], 0
        takes_runs = stage is Stage.ACTIVATION and not self._has_unread
        try:
            while entry < end:
                batch = None if entry in patched else batches[entry]
                if isinstance(batch, Calculation) and control.calculate(batch):
                    to = batch.end
                elif isinstance(batch, GroupBatch) and _has_modelled_items(batch.feature) and not self._has_unread:
                    self._items.groups(batch)
                    to = batch.end
                elif takes_runs and entry not in patched and (run := self._plain[entry]):
                    for entry, data, action, to in run:  # noqa: B007  # The last `to` counts.
                        if isinstance(action, Properties):
                            self._items.properties(entry, data, action, stage)
                        else:
                            self._definitions[type(action)](entry, action)
                elif (to := self._record(entry, stage)) <= entry:
                    jumped_back += entry - to + 1
                    if jumped_back > MAX_JUMPED_BACK:
                        raise Disabled(Cause.ENDLESS)
                entry = following[to]
        except Disabled as stop:
            place = stop.value.place if stop.value else Place(grf.index, entry)
            grf.status, grf.stop = Status.DISABLED, Stop(stop.cause, place, stage, stop.value, stop.other)
        control.game.repeated += jumped_back

    def _record(self, entry: int, stage: Stage) -> int:
        """Runs one record. Returns the entry to go on at."""
        program, items = self._program, self._items
        data = self._control.patched.get(entry, program.contents[entry])
        if not isinstance(data, bytes):
            raise Disabled(Cause.UNEXPECTED_SPRITE)
        action = program.parsed[data]
        if action is None and not items.is_skipped(data):
            raise Disabled(Cause.MALFORMED)
        action = action or Opaque(data)
        is_active = stage is Stage.ACTIVATION
        may_be_unread = is_active and self._has_unread and not is_unmodelled(data, action)
        if may_be_unread and is_unread(program.header.extensions, data, action):
            items.foreign(entry, data, action)
        if run := self._controls.get(data[0]):
            to = run(entry, action)
            return entry + 1 if to is None else to
        if isinstance(action, Properties) and stage is not Stage.INITIALISATION:
            items.properties(entry, data, action, stage)
        if is_active:
            if is_unmodelled(data, action):
                items.foreign(entry, data, action)
            if data[0] == 0x02:
                items.group(entry, data, action)
            elif define := self._definitions.get(type(action)):
                define(entry, action)
        return min(entry + 1 + announced(action), len(program.contents)) if data[0] in ANNOUNCERS else entry + 1

    def _identity(self, entry: int, action: Identity | None) -> None:
        first = self._control.stage is Stage.INITIALISATION
        if first and self._grf.status is not Status.NEW:
            raise Disabled(Cause.SECOND_IDENTITY)
        self._grf.status = Status.INITIALISED if first else Status.ACTIVE


@cache
def _has_modelled_items(feature: int) -> bool:
    return feature in MODELS and feature in ITEM_FEATURES


def is_unmodelled(data: bytes, action: Action) -> bool:
    """Whether the models leave out what a record does. Rows alone do not say it."""
    if data[0] > 0x04:
        return data[0] in _FOREIGN_ACTIONS
    if data[0] == 0x00:
        return data[1] not in MODELS or (is_by_rows(data[1]) and isinstance(action, Properties) and bool(action.unread))
    if _has_modelled_items(data[1]):
        return data[0] == 0x03 and not data[2] and not is_by_rows(data[1])  # A callback of the whole feature.
    return not (isinstance(action, Strings) and action.generic)
