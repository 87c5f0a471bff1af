"""Finding the scenarios that change the outcome, within a budget.

Inputs that meet in one property, message or path of a chain are tried in all their combinations. Those that never meet
vary side by side in the same scenario, so a few dozen loads cover most sets.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import product
from math import prod
from random import Random

from nfogen.chains.arithmetic import ALL_ONES, signed
from nfogen.chains.variables import UNSETTLED
from nfogen.loader.game import Game, Status
from nfogen.loader.jgrpp import versions_to_try
from nfogen.loader.scenarios import environment
from nfogen.loader.scenarios.inputs import PLAYER_FACTORS, RELEASES, USUAL, Factor, Input, Scenario
from nfogen.loader.stages import Loader
from nfogen.spec.dates import MAX_YEAR, from_days
from nfogen.spec.originals import CLIMATES, SETTING_FEATURE_BITS

_WHOLE_RANGE = 16  # A setting with more values is tried at its ends and around the numbers that it meets.
_MAX_VALUES = 48
_CROSSED = 3
_MAX_COMBINATIONS = 1024  # Of one group of inputs; past that they are drawn at random.
_MAX_OUTSIDE_COMBINATIONS = 32  # The same for a group with other GRFs or the like in it, each first tried alone.
_MAX_GROUPS = 500  # More are merged into one.
MAX_REPEATED = 1_000_000  # Entries that loops may go back over, in all scenarios together.
_USUAL_YEARS = (1700, 1920, 1950, 2050)

Choices = dict[Input, int]


class Explorer:
    """Yields scenarios for some loaders side by side: one for lint, two for diff.

    Inputs that `base` chooses stay as they are. `undeclared` also varies parameters that the game's window does not
    offer. Inputs are varied only where they meet one of the factors `only_with`. Unless `thorough`, a
    setting with many values joins all combinations at its default and its ends only, and has each other value once.

    After `games()` is exhausted, `tried` is how many were loaded and `covered` whether nothing was left out.
    """

    def __init__(
        self,
        loaders: Sequence[Loader],
        base: Scenario,
        budget: int,
        factors: Collection[Factor] = PLAYER_FACTORS,
        undeclared: bool = False,
        only_with: Collection[Factor] = tuple(Factor),
        thorough: bool = False,
    ) -> None:
        self._loaders, self.base, self._budget = loaders, base, budget
        self._factors, self._undeclared = factors, undeclared
        self._random = Random(0)
        self.tried = self._repeated = 0
        self.sampled: set[Input] = set()  # Inputs with values or combinations that were left out.
        groups = {self._group(loader, mask) for loader in loaders for mask in set(loader.dependence.joint.values())}
        self._fatal = {self._group(loader, mask) for loader in loaders for mask in loader.dependence.fatal} - {()}
        groups = {group for group in groups if any(source.factor in only_with for source in group)}
        if len(groups) + len(self._fatal) > _MAX_GROUPS:
            groups, self._fatal = {tuple(sorted(set().union(*groups)))}, set()
        groups |= self._fatal if groups else set()
        self._fatal &= groups
        self.values = {source: self._values(source) for source in sorted(set().union(*groups))}  # Default first.
        self._wide = set() if thorough else {each for each in self.sampled if each.factor is Factor.SETTING}
        members = {group: set(group) for group in groups if group}
        widest = [group for group, own in members.items() if not any(own < other for other in members.values())]
        self._left = {group: self._combinations(group) for group in sorted({*widest, *self._fatal})}
        self._harmless: dict[tuple[Input, ...], set[tuple[int, ...]]] = {group: set() for group in self._fatal}

    @property
    def covered(self) -> bool:
        return not self.sampled

    def games(self) -> Iterator[list[Game]]:
        """One game for each loader. The first scenario is `base`."""
        first = self._load({})
        stops = _stops(first)
        self._mark({}, True)
        yield first
        while self.tried < self._budget and self._repeated < MAX_REPEATED and any(self._left.values()):
            parts = self._next_parts()
            choices = {source: value for part in parts for source, value in part.items()}
            games = self._load(choices)
            # A GRF that stops early hides the rest, so what else was chosen must be tried again.
            ran_through = _stops(games) <= stops
            self._mark(choices, ran_through)
            if not ran_through:
                self._retire(parts[0])
            yield games
        self.sampled.update(source for group, left in self._left.items() if left for source in group)

    def changes(self, scenario: Scenario) -> Choices:
        """Where a scenario differs from `base` and the defaults."""
        return {source: value for source, value in scenario.choices.items() if source not in self.base.choices}

    def _load(self, choices: Choices) -> list[Game]:
        self.tried += 1
        scenario = self.base.choose({key: value for key, value in choices.items() if value != self.values[key][0]})
        games = [loader.load(scenario) for loader in self._loaders]
        self._repeated += sum(game.repeated for game in games)
        return games

    def _pick(self, group: tuple[Input, ...], choices: Choices) -> tuple[int, ...]:
        return tuple(choices.get(source, self.values[source][0]) for source in group)

    def _mark(self, choices: Choices, ran_through: bool) -> None:
        for group, left in self._left.items() if ran_through else ():
            left.pop(self._pick(group, choices), None)
            if group in self._harmless:
                self._harmless[group].add(self._pick(group, choices))

    def _retire(self, part: Choices) -> None:
        self._left[tuple(part)].pop(tuple(part.values()), None)

    def _next_parts(self) -> list[Choices]:
        """Combinations still to try that agree with each other. One that may stop a GRF goes alone."""
        for group in sorted(self._fatal):
            if self._left[group]:
                return [dict(zip(group, next(iter(self._left[group])), strict=True))]
        parts: list[Choices] = []
        chosen: Choices = {}
        groups = [group for group, left in self._left.items() if left]
        self._random.shuffle(groups)
        for group in groups:
            fixed = [(index, chosen[source]) for index, source in enumerate(group) if source in chosen]
            for combination in self._left[group]:
                if all(combination[index] == value for index, value in fixed):
                    part = dict(zip(group, combination, strict=True))
                    if self._is_harmless(chosen | part):
                        parts.append(part)
                        chosen |= part
                        break
                    if not parts:
                        return [part]
        return parts

    def _is_harmless(self, choices: Choices) -> bool:
        return all(self._pick(group, choices) in harmless for group, harmless in self._harmless.items())

    def _group(self, loader: Loader, mask: int) -> tuple[Input, ...]:
        return tuple(sorted(source for source in loader.dependence.members(mask) if self._varies(loader, source)))

    def _varies(self, loader: Loader, source: Input) -> bool:
        if source.factor not in self._factors or source in self.base.choices:
            return False
        header = loader.programs[source.grf].header
        if source.factor is Factor.SETTING:
            return (
                Input(Factor.PARAMETER, header.settings[source.number].parameter, source.grf) not in self.base.choices
            )
        return source.factor is not Factor.PARAMETER or self._undeclared or source.number < header.parameter_count

    def _combinations(self, group: tuple[Input, ...]) -> dict[tuple[int, ...], None]:
        values = [self.values[source] for source in group]
        outside = [index for index, source in enumerate(group) if source.factor not in PLAYER_FACTORS]
        limit = _MAX_OUTSIDE_COMBINATIONS if outside else _MAX_COMBINATIONS
        crossed = [
            each[:_CROSSED] if source in self._wide else each for source, each in zip(group, values, strict=True)
        ]
        if prod(map(len, crossed)) <= limit:
            combinations = list(product(*crossed))
            for index in range(max(map(len, values))) if crossed != values else ():
                if any(len(few) <= index < len(each) for few, each in zip(crossed, values, strict=True)):
                    combinations.append(tuple(each[index % len(each)] for each in values))
            self._random.shuffle(combinations)
            return dict.fromkeys(combinations)
        self.sampled.update(group)
        usual = tuple(each[0] for each in values)
        singles = [(*usual[:index], value, *usual[index + 1 :]) for index in outside for value in values[index]]
        return dict.fromkeys(singles + [tuple(map(self._random.choice, values)) for _ in range(limit)])

    def _values(self, source: Input) -> list[int]:
        usual = USUAL.get(source, 0)
        match source.factor:
            case Factor.SETTING:
                return self._setting_values(source)
            case Factor.PARAMETER | Factor.OTHER_PARAMETER:
                self.sampled.add(source)
                others = [1, 2, 3, *self._near_constants(source), self._random.randrange(4, 250)]
            case Factor.YEAR:
                self.sampled.add(source)
                others = [*(year for n in self._near_constants(source) for year in _as_years(n)), *_USUAL_YEARS]
            case Factor.GAME_SETTING:
                self.sampled.add(source)
                row = environment.GAME_SETTINGS[source.number]
                usual, others = row.usual, list(row.others)
            case Factor.GAME_VARIABLE:
                usual, others = UNSETTLED[source.number], [0, 1, 2]
            case Factor.RELEASE:
                usual, others = RELEASES.index(self.base.version), list(range(len(RELEASES)))
            case Factor.JGRPP_FEATURE:
                programs = (program for loader in self._loaders for program in loader.programs)
                usual, *others = versions_to_try(source, (program.header.extensions for program in programs))
            case Factor.FEATURE_BIT:
                usual, others = SETTING_FEATURE_BITS[source.number], [0, 1]
            case _:
                others = list(range({Factor.CLIMATE: len(CLIMATES), Factor.OTHER_GRF: 3}.get(source.factor, 2)))
        return list(dict.fromkeys((usual, *others)))[:_MAX_VALUES]

    def _setting_values(self, source: Input) -> list[int]:
        headers = (loader.programs[source.grf].header for loader in self._loaders)
        settings = [header.settings[source.number] for header in headers if source.number in header.settings]
        ranges = [setting.values for setting in settings if setting.values]
        values = [settings[0].default]
        for allowed in ranges:
            if allowed.stop - allowed.start <= _WHOLE_RANGE:
                values += allowed
                continue
            self.sampled.add(source)
            near = (value for value in self._near_constants(source) if value in allowed)
            values += (
                allowed[0],
                allowed[-1],
                *near,
                *(self._random.randint(allowed[0], allowed[-1]) for _ in range(3)),
            )
        return list(dict.fromkeys(values))[:_MAX_VALUES]

    def _near_constants(self, source: Input) -> list[int]:
        """The numbers that an input meets, and their neighbours. Those met with the fewest other inputs come first."""
        found = sorted(
            (mask.bit_count(), abs(signed(number)))
            for loader in self._loaders
            for mask, numbers in loader.dependence.constants.items()
            if mask & loader.dependence.inputs.get(source, 0)
            for number in numbers
        )
        return [number + step & ALL_ONES for _, number in found for step in (0, 1, -1) if number + step >= 0]


def _as_years(number: int) -> list[int]:
    """A constant may be a year or a date."""
    if 500 <= number < 10_000:
        return [number]
    year = from_days(number)[0] if 200_000 <= number < MAX_YEAR // 4 else None
    return [] if year is None else [year, year + 1]


def _stops(games: list[Game]) -> set[tuple[int, int]]:
    return {
        (side, grf.index) for side, game in enumerate(games) for grf in game.grfs if grf.status is not Status.ACTIVE
    }
